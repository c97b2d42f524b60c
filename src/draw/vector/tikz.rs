//! A drawing as a TikZ picture.

use std::fmt::Write;

use super::drawing::{Anchor, Drawing, Point, Shape};
use super::paint::{Cap, Paint};
use crate::draw::latex;
use crate::text::joined;

/// Points to a pixel, unless the picture would then be larger than the text of an article's page.
const UNIT: f64 = 0.6;
const PAGE: Point = (340.0, 520.0);

/// Where a drawing's corner lies on the page, and its points to a pixel.
#[derive(Clone, Copy)]
struct View(Point, f64);

impl Drawing {
    /// A file to `\input`.
    pub(crate) fn tikz(&self) -> String {
        let view = View((0.0, 0.0), UNIT.min(PAGE.0 / self.width).min(PAGE.1 / self.height));
        let mut body = format!(
            "\\begin{{tikzpicture}}[x=1pt, y=-1pt]\n\\useasboundingbox (0,0) rectangle {};\n",
            view.at((self.width, self.height))
        );
        view.write(self, &mut body);
        latex::file("tikz", &(body + "\\end{tikzpicture}%\n"))
    }
}

fn colour(grey: u8) -> String {
    format!("black!{:.0}", f64::from(255 - grey) / 2.55)
}

impl View {
    fn at(self, (x, y): Point) -> String {
        format!("({:.2},{:.2})", self.0.0 + x * self.1, self.0.1 + y * self.1)
    }

    fn length(self, pixels: f64) -> String {
        format!("{:.2}pt", pixels * self.1)
    }

    fn options(self, Paint { fill, stroke, dashes, cap, radius }: Paint) -> String {
        let dash = |(index, &length): (usize, &u8)| {
            format!("{} {}", ["on", "off"][index % 2], self.length(length.into()))
        };
        let options = [
            fill.map(|grey| format!("fill={}", colour(grey))),
            stroke.map(|(grey, width)| {
                format!("draw={}, line width={}", colour(grey), self.length(width))
            }),
            (!dashes.is_empty()).then(|| {
                format!("dash pattern={}", joined(dashes.iter().enumerate().map(dash), " "))
            }),
            (cap != Cap::Butt)
                .then(|| format!("line cap={}", if cap == Cap::Round { "round" } else { "rect" })),
            (radius > 0.0).then(|| format!("rounded corners={}", self.length(radius))),
        ];
        joined(options.into_iter().flatten(), ", ")
    }

    fn write(self, drawing: &Drawing, out: &mut String) {
        for shape in drawing.shapes.iter() {
            let (paint, path) = match shape {
                &Shape::Rect((x, y), (width, height), paint) => (
                    paint,
                    format!("{} rectangle {}", self.at((x, y)), self.at((x + width, y + height))),
                ),
                &Shape::Circle(centre, radius, paint) => {
                    (paint, format!("{} circle ({})", self.at(centre), self.length(radius)))
                }
                Shape::Strokes(strokes, paint) => {
                    let stroke = |points: &Vec<Point>| {
                        joined(points.iter().map(|&point| self.at(point)), " -- ")
                    };
                    (*paint, joined(strokes.iter().map(stroke), "\n  "))
                }
                Shape::Text { at, text, size, anchor, paint } => {
                    let anchor = match anchor {
                        Anchor::Start => "base west",
                        Anchor::Middle => "base",
                        Anchor::End => "base east",
                    };
                    let (scale, ink, at, text) = (
                        size * self.1 / 10.0,
                        colour(paint.fill.unwrap_or(0)),
                        self.at(*at),
                        latex::escaped(text),
                    );
                    let _ = writeln!(
                        out,
                        r"\node[anchor={anchor}, inner sep=0, scale={scale:.3}, text={ink}, font=\sffamily\fontsize{{10}}{{12}}\selectfont] at {at} {{{text}}};"
                    );
                    continue;
                }
                Shape::Inset { at, scale, drawing } => {
                    let inner =
                        Self((self.0.0 + at.0 * self.1, self.0.1 + at.1 * self.1), self.1 * scale);
                    let _ = writeln!(
                        out,
                        r"\begin{{scope}}\clip {} rectangle {};",
                        self.at(*at),
                        inner.at((drawing.width, drawing.height))
                    );
                    inner.write(drawing, out);
                    out.push_str("\\end{scope}\n");
                    continue;
                }
            };
            let _ = writeln!(out, r"\path[{}] {path};", self.options(paint));
        }
    }
}
