//! A drawing as a TikZ picture. Points here are TeX's.

use super::drawing::{Anchor, Drawing, Element, TextStyle};
use super::geometry::{Point, Rect, point};
use super::paint::{Grey, LineCap, Paint, Pen};
use crate::draw::{Length, latex};
use crate::text::joined;

/// The scale of a figure, unless it would then be larger than the text of an article's page.
const POINTS_PER_PIXEL: f64 = 0.6;
const PAGE_WIDTH: f64 = 340.0;
const PAGE_HEIGHT: f64 = 520.0;
/// The tallest picture that leaves room on its page for some lines of text.
const HEIGHT_AMID_TEXT: f64 = 400.0;

impl Drawing {
    /// Makes a file to `\input`. The picture is `width` wide, or else fits an article's page. It
    /// has no blank border, since the document gives it room.
    pub(crate) fn tikz(&self, width: Option<Length>) -> String {
        let scale = match width {
            Some(width) => width.tex_points() / self.width,
            None => POINTS_PER_PIXEL.min(PAGE_WIDTH / self.width).min(PAGE_HEIGHT / self.height),
        };
        // An indent would push a picture that fills the line into the margin.
        latex::file("tikz", &format!("\\noindent{}", self.tikz_picture(scale)))
    }

    /// Makes a picture to stand between paragraphs, at `points_per_pixel` if it then fits a line of
    /// `width`, or of an article's page, and smaller if not.
    pub(in crate::draw) fn tikz_within(
        &self,
        points_per_pixel: f64,
        width: Option<Length>,
    ) -> String {
        let line = width.map_or(PAGE_WIDTH, Length::tex_points);
        let scale = points_per_pixel.min(line / self.width).min(HEIGHT_AMID_TEXT / self.height);
        self.tikz_picture(scale)
    }

    /// Makes the `tikzpicture`, at `scale` points to a pixel. Its y axis is turned to point down,
    /// as a drawing's does.
    fn tikz_picture(&self, scale: f64) -> String {
        let placement = Placement { origin: Point::default(), scale };
        let mut tikz = String::from("\\begin{tikzpicture}[x=1pt, y=-1pt]\n");
        tikz += &format!("\\useasboundingbox {};\n", placement.outline(self));
        placement.write(self, &mut tikz);
        tikz + "\\end{tikzpicture}%\n"
    }
}

/// Spells a grey as a percentage of black, such as `black!15`.
fn colour(grey: Grey) -> String {
    let percent_black = f64::from(255 - grey) / 2.55;
    format!("black!{percent_black:.0}")
}

/// Where a drawing lies in the TikZ picture. Every coordinate and length is converted through this,
/// since TikZ's own scaling would leave line widths and text as they were.
#[derive(Clone, Copy)]
struct Placement {
    /// The drawing's top left corner, in points.
    origin: Point,
    /// Points to a pixel of the drawing.
    scale: f64,
}

impl Placement {
    /// Appends a command for each of the drawing's elements to `tikz`.
    fn write(self, drawing: &Drawing, tikz: &mut String) {
        for element in drawing.elements.iter() {
            match element {
                Element::Rect { area, paint } => {
                    *tikz += &self.path(&self.rectangle(*area), *paint)
                }
                Element::Circle { centre, radius, paint } => {
                    let centre = self.coordinate(*centre);
                    let circle = format!("{centre} circle ({})", self.length(*radius));
                    *tikz += &self.path(&circle, *paint);
                }
                Element::Strokes { strokes, paint } => {
                    let lines = joined(strokes.iter().map(|points| self.line(points)), "\n  ");
                    *tikz += &self.path(&lines, *paint);
                }
                Element::Text { at, text, style } => *tikz += &self.node(*at, text, *style),
                Element::Inset { at, scale, drawing } => {
                    self.inset(*at, *scale).write(drawing, tikz);
                }
                Element::Clipped { at, drawing } => {
                    let inner = self.inset(*at, 1.0);
                    *tikz += &format!("\\begin{{scope}}\\clip {};\n", inner.outline(drawing));
                    inner.write(drawing, tikz);
                    *tikz += "\\end{scope}\n";
                }
            }
        }
    }

    /// Returns the placement of a drawing that is set into this one.
    fn inset(self, at: Point, scale: f64) -> Self {
        Self { origin: self.in_points(at), scale: self.scale * scale }
    }

    fn in_points(self, at: Point) -> Point {
        self.origin.moved(at.x * self.scale, at.y * self.scale)
    }

    fn coordinate(self, at: Point) -> String {
        let Point { x, y } = self.in_points(at);
        format!("({x:.2},{y:.2})")
    }

    fn length(self, pixels: f64) -> String {
        format!("{:.2}pt", pixels * self.scale)
    }

    fn rectangle(self, area: Rect) -> String {
        format!("{} rectangle {}", self.coordinate(area.corner), self.coordinate(area.far_corner()))
    }

    /// Returns the path round the whole of a drawing, for a bounding box or a clip.
    fn outline(self, drawing: &Drawing) -> String {
        self.rectangle(Rect::new(point(0.0, 0.0), drawing.width, drawing.height))
    }

    fn line(self, points: &[Point]) -> String {
        joined(points.iter().map(|&point| self.coordinate(point)), " -- ")
    }

    /// Makes the command that paints a path.
    fn path(self, path: &str, paint: Paint) -> String {
        let mut options = Vec::new();
        if let Some(grey) = paint.fill {
            options.push(format!("fill={}", colour(grey)));
        }
        if let Some(Pen { grey, width }) = paint.stroke {
            options.push(format!("draw={}, line width={}", colour(grey), self.length(width)));
        }
        if !paint.dashes.is_empty() {
            let dashes = ["on", "off"].iter().cycle().zip(paint.dashes);
            let dashes =
                dashes.map(|(pen, &length)| format!("{pen} {}", self.length(length.into())));
            options.push(format!("dash pattern={}", joined(dashes, " ")));
        }
        match paint.cap {
            LineCap::Butt => {}
            LineCap::Round => options.push("line cap=round".into()),
            LineCap::Square => options.push("line cap=rect".into()),
        }
        if paint.radius > 0.0 {
            options.push(format!("rounded corners={}", self.length(paint.radius)));
        }
        format!("\\path[{}] {path};\n", options.join(", "))
    }

    /// Makes the command that sets a line of text. It is set at 10 points and then scaled, since
    /// some of LaTeX's fonts come only in a few sizes.
    fn node(self, at: Point, text: &str, style: TextStyle) -> String {
        let anchor = match style.anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        let scale = style.size * self.scale / 10.0;
        let ink = colour(style.paint.fill.unwrap_or(0));
        let at = self.coordinate(at);
        let text = latex::escaped(text);
        format!(
            "\\node[anchor={anchor}, inner sep=0, scale={scale:.3}, text={ink}, \
             font=\\sffamily\\fontsize{{10}}{{12}}\\selectfont] at {at} {{{text}}};\n"
        )
    }
}
