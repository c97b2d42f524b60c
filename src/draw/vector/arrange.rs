//! Drawings and text, put together.

use super::drawing::{Anchor, Drawing, MARGIN, text_width};
use super::paint::INK;

const CAPTION_SIZE: f64 = 14.0;
const CAPTION_LEADING: f64 = 19.0;
/// The most lines of a caption.
const CAPTION_LINES: usize = 6;

impl Drawing {
    /// The drawing under a caption, which is wrapped to its width.
    pub(crate) fn captioned(&self, caption: &str) -> Self {
        self.under(
            &wrap(
                caption,
                self.width.max(text_width(caption, CAPTION_SIZE).min(260.0)),
                CAPTION_LINES,
            ),
            0,
        )
    }

    /// The drawing under a caption of at most three lines of this width.
    pub(crate) fn labelled(&self, caption: &str, width: f64) -> Self {
        self.under(&wrap(caption, width, 3), 0)
    }

    /// At least `least` lines are left for the caption, so that panels in a row stay level.
    fn under(&self, lines: &[String], least: usize) -> Self {
        let top = lines.len().max(least) as f64 * CAPTION_LEADING + 4.0;
        let width = lines
            .iter()
            .map(|line| text_width(line, CAPTION_SIZE) + 18.0)
            .fold(self.width, f64::max);
        let mut whole = Self::new(width, top + self.height);
        for (row, line) in lines.iter().enumerate() {
            whole.text(
                (width / 2.0, (row as f64 + 0.5) * CAPTION_LEADING),
                line,
                CAPTION_SIZE,
                Anchor::Middle,
                INK,
            );
        }
        whole.place(((width - self.width) / 2.0, top), self);
        whole
    }

    /// Captioned panels in rows, about a page wide.
    pub(crate) fn panels(panels: &[(String, Self)]) -> Self {
        let wanted = |(caption, panel): &(String, Self)| {
            panel.width.max(text_width(caption, CAPTION_SIZE).min(130.0))
        };
        let width = panels.iter().map(wanted).fold(1.0, f64::max);
        let (pitch, gap) = (width + 20.0, 20.0);
        let columns = ((1100.0 / pitch) as usize).clamp(1, panels.len().max(1));
        let mut sheet = Self::new(columns as f64 * pitch, 0.0);
        for row in panels.chunks(columns) {
            let captions: Vec<_> =
                row.iter().map(|(caption, _)| wrap(caption, width, CAPTION_LINES)).collect();
            let (lines, top) = (captions.iter().map(Vec::len).max().unwrap_or(0), sheet.height);
            for (column, ((_, panel), caption)) in row.iter().zip(&captions).enumerate() {
                let panel = panel.under(caption, lines);
                sheet.place((column as f64 * pitch + (pitch - panel.width) / 2.0, top), &panel);
                sheet.height = sheet.height.max(top + panel.height + gap);
            }
        }
        sheet.height -= gap.min(sheet.height);
        sheet
    }

    /// Text that is wrapped to `width`, and set from the left.
    pub(crate) fn paragraph(text: &str, size: f64, width: f64) -> Self {
        let lines = wrap(text, width * CAPTION_SIZE / size, usize::MAX);
        let mut paragraph = Self::new(width, lines.len() as f64 * size * 1.4);
        for (row, line) in lines.iter().enumerate() {
            paragraph.text((0.0, (row as f64 + 0.5) * size * 1.4), line, size, Anchor::Start, INK);
        }
        paragraph
    }

    /// Drawings side by side, going on below where they would pass `width`.
    pub(crate) fn row(parts: &[Self], width: f64) -> Self {
        let (mut whole, mut corner) = (Self::default(), (0.0, 0.0));
        for part in parts {
            if corner.0 > 0.0 && corner.0 + part.width > width {
                corner = (0.0, whole.height + MARGIN);
            }
            whole.place(corner, part);
            (whole.width, whole.height) =
                (whole.width.max(corner.0 + part.width), whole.height.max(corner.1 + part.height));
            corner.0 += part.width + 2.0 * MARGIN;
        }
        whole
    }

    /// With another centred below it.
    pub(crate) fn above(&self, other: &Self) -> Self {
        let mut whole = Self::new(self.width.max(other.width), self.height + other.height + 4.0);
        whole.place(((whole.width - self.width) / 2.0, 0.0), self);
        whole.place(((whole.width - other.width) / 2.0, self.height + 4.0), other);
        whole
    }

    /// Drawings one under another.
    pub(crate) fn column(parts: &[Self]) -> Self {
        Self::row(parts, 0.0)
    }

    /// Drawings in columns no taller than `height`. One that is taller by itself is shrunk.
    pub(crate) fn pages(parts: &[Self], height: f64) -> Vec<Self> {
        let (mut pages, mut used) = (Vec::<Vec<Self>>::new(), height);
        for part in parts.iter().map(|part| part.scaled((height / part.height).min(1.0))) {
            used += MARGIN + part.height;
            match pages.last_mut().filter(|_| used <= height) {
                Some(page) => page.push(part),
                None => {
                    used = part.height;
                    pages.push(vec![part]);
                }
            }
        }
        pages.iter().map(|page| Self::column(page)).collect()
    }

    /// Each in the middle of the room that the largest takes, and at its foot.
    pub(crate) fn alike(parts: &[Self]) -> Vec<Self> {
        let (width, height) = parts
            .iter()
            .fold((0.0, 0.0), |most, part| (part.width.max(most.0), part.height.max(most.1)));
        let padded = |part: &Self| {
            let mut whole = Self::new(width, height);
            whole.place(((width - part.width) / 2.0, height - part.height), part);
            whole
        };
        parts.iter().map(padded).collect()
    }
}

/// Breaks at line feeds, at spaces where it can, and anywhere where it must.
fn wrap(text: &str, width: f64, most_lines: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for c in text.chars() {
        if c == '\n' {
            lines.push(String::new());
            continue;
        }
        let last = lines.len() - 1;
        lines[last].push(c);
        // A Japanese comma or stop hangs in the margin rather than start a line.
        if text_width(lines[last].trim_end().trim_end_matches(['、', '。']), CAPTION_SIZE)
            > width + 0.1
        {
            let cut = lines[last]
                .rfind(' ')
                .filter(|_| c.is_ascii())
                .map_or(lines[last].len() - c.len_utf8(), |space| space + 1);
            let rest = lines[last].split_off(cut);
            if lines.len() >= most_lines {
                lines[last].push('…');
                break;
            }
            lines.push(rest);
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
