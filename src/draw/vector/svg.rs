//! A drawing as SVG.

use std::fmt::{self, Display, Formatter};

use super::drawing::{Anchor, Drawing, Element, MARGIN, TapTarget, TextStyle};
use super::geometry::{Point, Rect};
use super::paint::{Grey, LineCap, Paint, Pen, SHADE};
use crate::draw::{Length, escaped};
use crate::text::joined;

const NAMESPACE: &str = r#" xmlns="http://www.w3.org/2000/svg""#;

impl Drawing {
    /// Makes a whole SVG file, of the drawing's own size.
    pub(crate) fn document(&self) -> String {
        self.element(NAMESPACE)
    }

    /// Makes a whole SVG file that is shown at `width`, which includes its blank border.
    pub(crate) fn document_of_width(&self, width: Length) -> String {
        let (own_width, own_height) = self.size();
        let height = width.times(own_height / own_width);
        self.markup(&format!(r#"{NAMESPACE} width="{width}" height="{height}""#), "")
    }

    /// Makes a whole SVG file in which a clear rectangle with a `data-name` lies over each thing
    /// that can be tapped. The library's `Game::svg` gives this, so that its user's page can tell
    /// which cell was tapped.
    pub(crate) fn named_document(&self) -> String {
        let mut overlay = String::new();
        for TapTarget { area, name } in &self.targets {
            overlay += &format!(
                "<rect {area} fill=\"none\" pointer-events=\"all\" data-name=\"{name}\"/>\n"
            );
        }
        self.markup(&self.with_own_size(NAMESPACE), &overlay)
    }

    /// Makes an `svg` element for a page. Each of the `attributes` starts with a space.
    pub(in crate::draw) fn element(&self, attributes: &str) -> String {
        self.markup(&self.with_own_size(attributes), "")
    }

    fn with_own_size(&self, attributes: &str) -> String {
        let (width, height) = self.size();
        format!(r#"{attributes} width="{width}" height="{height}""#)
    }

    /// Makes an `svg` element with a white ground, the drawing, and then the markup of `overlay`.
    fn markup(&self, attributes: &str, overlay: &str) -> String {
        let (width, height) = self.size();
        let body = joined(self.elements.iter(), "");
        format!(
            "<svg{attributes} viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{body}{overlay}</g>\n</svg>\n"
        )
    }

    fn write_elements(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.elements.iter().try_for_each(|element| element.fmt(f))
    }
}

/// Rounds a length to one decimal place, which is finer than print.
fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// Spells a grey in CSS, with three digits where those are enough.
fn colour(grey: Grey) -> String {
    if grey.is_multiple_of(0x11) {
        format!("#{0:x}{0:x}{0:x}", grey / 0x11)
    } else {
        format!("#{grey:02x}{grey:02x}{grey:02x}")
    }
}

/// Writes the attributes that place a rectangle.
impl Display for Rect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"x="{}" y="{}" "#, rounded(self.corner.x), rounded(self.corner.y))?;
        write!(f, r#"width="{}" height="{}""#, rounded(self.width), rounded(self.height))
    }
}

/// Writes the attributes that paint an element.
impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.radius > 0.0 {
            write!(f, r#"rx="{}" "#, rounded(self.radius))?;
        }
        // The class lets a page's style sheet give a highlighted cell a colour.
        if self.fill == SHADE.fill {
            f.write_str(r#"class="shade" "#)?;
        }
        match self.fill {
            Some(grey) => write!(f, r#"fill="{}""#, colour(grey))?,
            None => f.write_str(r#"fill="none""#)?,
        }
        if let Some(Pen { grey, width }) = self.stroke {
            write!(f, r#" stroke="{}" stroke-width="{}""#, colour(grey), rounded(width))?;
        }
        if !self.dashes.is_empty() {
            write!(f, r#" stroke-dasharray="{}""#, joined(self.dashes, " "))?;
        }
        f.write_str(match self.cap {
            LineCap::Butt => "",
            LineCap::Round => r#" stroke-linecap="round""#,
            LineCap::Square => r#" stroke-linecap="square""#,
        })
    }
}

/// Writes the attributes that set a line of text.
impl Display for TextStyle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let anchor = match self.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        write!(f, r#"font-size="{}" text-anchor="{anchor}" {}"#, rounded(self.size), self.paint)
    }
}

/// Writes the element's markup, which ends with a line feed.
impl Display for Element {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rect { area, paint } => writeln!(f, "<rect {area} {paint}/>"),
            Self::Circle { centre, radius, paint } => {
                write!(f, r#"<circle cx="{}" cy="{}" "#, rounded(centre.x), rounded(centre.y))?;
                writeln!(f, r#"r="{}" {paint}/>"#, rounded(*radius))
            }
            Self::Strokes { strokes, paint } => {
                f.write_str("<path d=\"")?;
                for points in strokes {
                    write_stroke(points, f)?;
                }
                writeln!(f, "\" {paint}/>")
            }
            Self::Text { at, text, style } => {
                write!(f, r#"<text x="{}" y="{}" "#, rounded(at.x), rounded(at.y))?;
                writeln!(f, "{style}>{}</text>", escaped(text))
            }
            Self::Inset { at, scale, drawing } => {
                write!(f, r#"<g transform="translate({} {})"#, rounded(at.x), rounded(at.y))?;
                if *scale != 1.0 {
                    write!(f, " scale({})", *scale as f32)?;
                }
                writeln!(f, "\">")?;
                drawing.write_elements(f)?;
                writeln!(f, "</g>")
            }
            Self::Clipped { at, drawing } => {
                // A nested `svg` element hides whatever passes its edges.
                writeln!(f, "<svg {}>", Rect::new(*at, drawing.width, drawing.height))?;
                drawing.write_elements(f)?;
                writeln!(f, "</svg>")
            }
        }
    }
}

/// Writes the part of a path that moves to the first point and draws lines through the others.
fn write_stroke(points: &[Point], f: &mut Formatter<'_>) -> fmt::Result {
    for (index, point) in points.iter().enumerate() {
        let command = if index == 0 { 'M' } else { 'L' };
        write!(f, "{command}{} {}", rounded(point.x), rounded(point.y))?;
    }
    Ok(())
}
