//! Drawings and text, put together: captions, paragraphs, rows, columns and pages.

use super::drawing::{Drawing, MARGIN, TextStyle, text_width};
use super::geometry::{Point, longest, point};

const CAPTION_SIZE: f64 = 14.0;
/// The distance from one line of a caption to the next.
const CAPTION_LEADING: f64 = 19.0;
/// The most lines of a caption.
const CAPTION_LINES: usize = 6;
/// The gap between a drawing and what stands directly above it.
const SMALL_GAP: f64 = 4.0;
/// The gap between two panels.
const PANEL_GAP: f64 = 20.0;

impl Drawing {
    /// The width at which a row of panels goes on below, which is about that of a page.
    pub(crate) const ROW_WIDTH: f64 = 1100.0;

    /// Returns the drawing under a caption. The caption is wrapped to the drawing's width, unless
    /// that is too narrow to read.
    pub(crate) fn captioned(&self, caption: &str) -> Self {
        let width = self.width.max(text_width(caption, CAPTION_SIZE).min(260.0));
        let lines = wrap(caption, width, CAPTION_LINES);
        self.under(&lines, lines.len())
    }

    /// Returns the drawing under a caption of at most three lines of `width`. The boards of a tree
    /// use this, since there one long caption would widen the room of every node.
    pub(crate) fn labelled(&self, caption: &str, width: f64) -> Self {
        let lines = wrap(caption, width, 3);
        self.under(&lines, lines.len())
    }

    /// Returns the drawing under some centred lines, for which `rows` rows are left.
    fn under(&self, lines: &[String], rows: usize) -> Self {
        let top = rows as f64 * CAPTION_LEADING + SMALL_GAP;
        let caption_width = longest(lines.iter().map(|line| text_width(line, CAPTION_SIZE) + 18.0));
        let width = self.width.max(caption_width);
        let mut whole = Self::new(width, top + self.height);
        for (row, line) in lines.iter().enumerate() {
            let at = point(width / 2.0, (row as f64 + 0.5) * CAPTION_LEADING);
            whole.text(at, line, TextStyle::centred(CAPTION_SIZE));
        }
        whole.place_centred(top, self);
        whole
    }

    /// Adds another drawing midway between the sides, with its top at `top`.
    fn place_centred(&mut self, top: f64, other: &Self) {
        self.place(point((self.width - other.width) / 2.0, top), other);
    }

    /// Arranges drawings, each under its caption, in columns of one width and in as many rows as
    /// they need. Each such drawing is a panel, such as the board after one move.
    pub(crate) fn panels(panels: &[(String, Self)]) -> Self {
        let mut width: f64 = 1.0;
        for (caption, panel) in panels {
            width = width.max(panel.width).max(text_width(caption, CAPTION_SIZE).min(130.0));
        }
        let pitch = width + PANEL_GAP;
        let columns = ((Self::ROW_WIDTH / pitch) as usize).clamp(1, panels.len().max(1));

        let mut whole = Self::new(columns as f64 * pitch, 0.0);
        let mut top = 0.0;
        for row in panels.chunks(columns) {
            let captions: Vec<_> =
                row.iter().map(|(caption, _)| wrap(caption, width, CAPTION_LINES)).collect();
            // Each caption gets the room of the longest, so that the panels stay level.
            let caption_rows = captions.iter().map(Vec::len).max().unwrap_or(0);
            for (column, (_, panel)) in row.iter().enumerate() {
                let panel = panel.under(&captions[column], caption_rows);
                let left = column as f64 * pitch + (pitch - panel.width) / 2.0;
                whole.place(point(left, top), &panel);
                whole.height = whole.height.max(top + panel.height);
            }
            top = whole.height + PANEL_GAP;
        }
        whole
    }

    /// Puts drawings of any sizes side by side, each under its caption, going on below where they
    /// would pass `width`. Each caption gets the room of the longest, so that the drawings stay level.
    pub(super) fn captioned_rows(parts: &[(String, Self)], width: f64) -> Self {
        let mut captions = Vec::new();
        for (caption, part) in parts {
            captions.push(wrap(caption, part.width.max(180.0), CAPTION_LINES));
        }
        let rows = captions.iter().map(Vec::len).max().unwrap_or(0);
        let mut captioned = Vec::new();
        for ((_, part), lines) in parts.iter().zip(&captions) {
            captioned.push(part.under(lines, rows));
        }
        Self::row(&captioned, width)
    }

    /// Sets text from the left, wrapped to `width`.
    pub(crate) fn paragraph(text: &str, size: f64, width: f64) -> Self {
        // `wrap` measures text at the captions' size, so the width is scaled to match.
        let lines = wrap(text, width * CAPTION_SIZE / size, usize::MAX);
        let leading = size * 1.4;
        let mut paragraph = Self::new(width, lines.len() as f64 * leading);
        for (row, line) in lines.iter().enumerate() {
            paragraph.text(point(0.0, (row as f64 + 0.5) * leading), line, TextStyle::left(size));
        }
        paragraph
    }

    /// Puts drawings side by side, going on below where they would pass `width`.
    pub(crate) fn row(parts: &[Self], width: f64) -> Self {
        let mut whole = Self::default();
        let mut corner = Point::default();
        for part in parts {
            if corner.x > 0.0 && corner.x + part.width > width {
                corner = point(0.0, whole.height + MARGIN);
            }
            whole.place(corner, part);
            whole.width = whole.width.max(corner.x + part.width);
            whole.height = whole.height.max(corner.y + part.height);
            corner.x += part.width + 2.0 * MARGIN;
        }
        whole
    }

    /// Returns the drawing with another centred below it.
    pub(crate) fn above(&self, other: &Self) -> Self {
        let other_top = self.height + SMALL_GAP;
        let mut whole = Self::new(self.width.max(other.width), other_top + other.height);
        whole.place_centred(0.0, self);
        whole.place_centred(other_top, other);
        whole
    }

    /// Puts drawings one under another, flush left.
    pub(crate) fn column(parts: &[Self]) -> Self {
        // In a row of no width, every part goes on below the one before.
        Self::row(parts, 0.0)
    }

    /// Puts drawings in columns no taller than `height`. One that is taller by itself is shrunk.
    pub(super) fn pages(parts: &[Self], height: f64) -> Vec<Self> {
        let mut pages: Vec<Vec<Self>> = Vec::new();
        let mut used = 0.0;
        for part in parts {
            let part = part.scaled((height / part.height).min(1.0));
            used += MARGIN + part.height;
            match pages.last_mut() {
                Some(page) if used <= height => page.push(part),
                _ => {
                    used = part.height;
                    pages.push(vec![part]);
                }
            }
        }
        pages.iter().map(|page| Self::column(page)).collect()
    }

    /// Pads drawings to one size. Each stands at the foot of that room, midway between the sides.
    /// Slides are padded so that the board does not jump from one to the next.
    pub(crate) fn padded_alike(parts: &[Self]) -> Vec<Self> {
        let width = longest(parts.iter().map(|part| part.width));
        let height = longest(parts.iter().map(|part| part.height));
        let padded = |part: &Self| {
            let mut whole = Self::new(width, height);
            whole.place_centred(height - part.height, part);
            whole
        };
        parts.iter().map(padded).collect()
    }
}

/// Breaks text of the captions' size into lines of `width`: at line feeds, at spaces where it can,
/// and anywhere where it must. Text that would wrap past `most_lines` ends with an ellipsis.
fn wrap(text: &str, width: f64, most_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for c in text.chars() {
        if c == '\n' {
            lines.push(std::mem::take(&mut line));
            continue;
        }
        line.push(c);
        // A Japanese comma or stop hangs in the margin rather than start a line.
        let measured = line.trim_end().trim_end_matches(['、', '。']);
        if text_width(measured, CAPTION_SIZE) <= width + 0.1 {
            continue;
        }
        // Japanese may be broken anywhere, so only an ASCII word goes down whole.
        let cut = match line.rfind(' ') {
            Some(space) if c.is_ascii() => space + 1,
            _ => line.len() - c.len_utf8(),
        };
        let rest = line.split_off(cut);
        if lines.len() + 1 >= most_lines {
            line.push('…');
            break;
        }
        lines.push(std::mem::replace(&mut line, rest));
    }
    lines.push(line);
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
