use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::draw::escaped;
use crate::syntax::Place;

pub(super) const INK: &str = r##"fill="#000""##;
pub(super) const OUTLINE: &str = r##"fill="#fff" stroke="#000" stroke-width="1.4""##;
pub(super) const THIN: &str = r##"fill="none" stroke="#000" stroke-width="1""##;
pub(super) const SHADE: &str = r##"class="shade" fill="#d9d9d9""##;
pub(super) const FAINT: &str = r##"fill="none" stroke="#ccc" stroke-width="0.7""##;

const CAPTION_SIZE: f64 = 14.0;
const CAPTION_LEADING: f64 = 19.0;
/// The most lines of a caption.
const CAPTION_LINES: usize = 6;
const MARGIN: f64 = 12.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Some SVG elements, and the room that they take.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    body: String,
    /// The corner, size and name of each thing that can be tapped.
    targets: Vec<(Point, Point, Place)>,
}

/// A length to one decimal place, which is finer than print.
pub(super) fn n(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// A generous guess at a text's width, since the reader's font is not known.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    (text.width() + text.matches(['●', '○']).count()) as f64 * size * 0.6
}

impl Drawing {
    pub(super) fn new(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.body.len()
    }

    pub(super) fn rect(&mut self, (x, y): Point, (width, height): Point, style: &str) {
        let _ = writeln!(
            self.body,
            r#"<rect x="{}" y="{}" width="{}" height="{}" {style}/>"#,
            n(x),
            n(y),
            n(width),
            n(height)
        );
    }

    /// Notes a thing that can be tapped. It leaves no mark, unless [`Self::with_names`] follows.
    pub(super) fn target(&mut self, corner: Point, size: Point, name: Place) {
        self.targets.push((corner, size, name));
    }

    /// Each thing that can be tapped, with its left, top, width and height as parts of the whole.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (Place, [f64; 4])> {
        let (width, height) = self.size();
        self.targets.iter().map(move |&((x, y), size, name)| {
            (name, [(x + MARGIN) / width, (y + MARGIN) / height, size.0 / width, size.1 / height])
        })
    }

    /// The width and height, margins included.
    pub(crate) fn size(&self) -> Point {
        ((self.width + 2.0 * MARGIN).ceil(), (self.height + 2.0 * MARGIN).ceil())
    }

    /// Lays a clear rectangle with a `data-name` over each target.
    pub(super) fn with_names(mut self) -> Self {
        for (corner, size, name) in std::mem::take(&mut self.targets) {
            self.rect(
                corner,
                size,
                &format!(r#"fill="none" pointer-events="all" data-name="{name}""#),
            );
        }
        self
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f64, style: &str) {
        let _ = writeln!(
            self.body,
            r#"<circle cx="{}" cy="{}" r="{}" {style}/>"#,
            n(x),
            n(y),
            n(radius)
        );
    }

    /// One path of separate strokes, each through its points.
    pub(super) fn strokes<P: IntoIterator<Item = Point>>(
        &mut self,
        strokes: impl IntoIterator<Item = P>,
        style: &str,
    ) {
        let mut path = String::new();
        for (index, (x, y)) in strokes.into_iter().flat_map(|stroke| stroke.into_iter().enumerate())
        {
            let _ = write!(path, "{}{} {}", if index == 0 { 'M' } else { 'L' }, n(x), n(y));
        }
        if !path.is_empty() {
            let _ = writeln!(self.body, r#"<path d="{path}" {style}/>"#);
        }
    }

    /// A line of text whose middle height is at `y`.
    pub(super) fn text(
        &mut self,
        (x, y): Point,
        text: &str,
        size: f64,
        anchor: Anchor,
        style: &str,
    ) {
        let anchor = ["start", "middle", "end"][anchor as usize];
        let (x, y, size, text) = (n(x), n(y + size * 0.35), n(size), escaped(text));
        let _ = writeln!(
            self.body,
            r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {style}>{text}</text>"#
        );
    }

    /// Adds another drawing, cut to its own size.
    pub(super) fn place(&mut self, (x, y): Point, other: &Self) {
        let (x, y, width, height) = (n(x), n(y), n(other.width), n(other.height));
        let _ = writeln!(
            self.body,
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n{}</svg>",
            other.body
        );
    }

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

    /// Drawings one under another.
    pub(crate) fn column(parts: &[Self]) -> Self {
        Self::row(parts, 0.0)
    }

    /// A whole SVG file.
    pub(crate) fn document(&self) -> String {
        self.element(r#" xmlns="http://www.w3.org/2000/svg""#)
    }

    /// An `svg` element with a white ground.
    pub(in crate::draw) fn element(&self, attributes: &str) -> String {
        let (width, height) = self.size();
        format!(
            "<svg{attributes} width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
            self.body
        )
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
