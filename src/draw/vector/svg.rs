//! A drawing as SVG.

use std::fmt::{self, Display, Formatter};

use super::drawing::{Drawing, MARGIN, Shape};
use super::paint::{Cap, Paint, SHADE};
use crate::draw::escaped;
use crate::text::joined;

/// A length to one decimal place, which is finer than print.
fn n(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn colour(grey: u8) -> String {
    if grey.is_multiple_of(17) {
        format!("#{0:x}{0:x}{0:x}", grey / 17)
    } else {
        format!("#{grey:02x}{grey:02x}{grey:02x}")
    }
}

impl Drawing {
    /// A whole SVG file.
    pub(crate) fn document(&self) -> String {
        self.element(r#" xmlns="http://www.w3.org/2000/svg""#)
    }

    /// The same, with a clear rectangle that has a `data-name` over each thing that can be tapped.
    pub(crate) fn named_document(&self) -> String {
        let target = |&((x, y), (width, height), name): &(_, _, _)| {
            let [x, y, width, height] = [x, y, width, height].map(n);
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"none\" pointer-events=\"all\" data-name=\"{name}\"/>\n"
            )
        };
        self.markup(
            r#" xmlns="http://www.w3.org/2000/svg""#,
            &self.targets.iter().map(target).collect::<String>(),
        )
    }

    /// An `svg` element with a white ground.
    pub(in crate::draw) fn element(&self, attributes: &str) -> String {
        self.markup(attributes, "")
    }

    fn markup(&self, attributes: &str, overlay: &str) -> String {
        let ((width, height), body) = (self.size(), joined(self.shapes.iter(), ""));
        format!(
            "<svg{attributes} width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{body}{overlay}</g>\n</svg>\n"
        )
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.radius > 0.0 {
            write!(f, r#"rx="{}" "#, n(self.radius))?;
        }
        let class = if self.fill == SHADE.fill { r#"class="shade" "# } else { "" };
        write!(f, r#"{class}fill="{}""#, self.fill.map_or("none".into(), colour))?;
        if let Some((grey, width)) = self.stroke {
            write!(f, r#" stroke="{}" stroke-width="{}""#, colour(grey), n(width))?;
        }
        if !self.dashes.is_empty() {
            write!(f, r#" stroke-dasharray="{}""#, joined(self.dashes, " "))?;
        }
        f.write_str(match self.cap {
            Cap::Butt => "",
            Cap::Round => r#" stroke-linecap="round""#,
            Cap::Square => r#" stroke-linecap="square""#,
        })
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Rect((x, y), (width, height), paint) => {
                let [x, y, width, height] = [x, y, width, height].map(n);
                writeln!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#)
            }
            &Self::Circle((x, y), radius, paint) => {
                writeln!(f, r#"<circle cx="{}" cy="{}" r="{}" {paint}/>"#, n(x), n(y), n(radius))
            }
            Self::Strokes(strokes, paint) => {
                f.write_str("<path d=\"")?;
                for (index, &(x, y)) in strokes.iter().flat_map(|stroke| stroke.iter().enumerate())
                {
                    write!(f, "{}{} {}", if index == 0 { 'M' } else { 'L' }, n(x), n(y))?;
                }
                writeln!(f, "\" {paint}/>")
            }
            Self::Text { at, text, size, anchor, paint } => {
                let ([x, y, size], anchor) =
                    ([at.0, at.1, *size].map(n), ["start", "middle", "end"][*anchor as usize]);
                writeln!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {paint}>{}</text>"#,
                    escaped(text)
                )
            }
            Self::Inset { at, scale, drawing } => {
                let [x, y, width, height] =
                    [at.0, at.1, drawing.width * scale, drawing.height * scale].map(n);
                write!(f, r#"<svg x="{x}" y="{y}" width="{width}" height="{height}""#)?;
                if *scale != 1.0 {
                    write!(f, r#" viewBox="0 0 {} {}""#, n(drawing.width), n(drawing.height))?;
                }
                writeln!(f, ">")?;
                drawing.shapes.iter().try_for_each(|shape| shape.fmt(f))?;
                writeln!(f, "</svg>")
            }
        }
    }
}
