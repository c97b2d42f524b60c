use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::paint::Paint;
use crate::syntax::Place;

pub(super) const MARGIN: f64 = 12.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Some shapes, and the room that they take. Lengths are in pixels, with y downward.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) shapes: Arc<Vec<Shape>>,
    /// The corner, size and name of each thing that can be tapped.
    pub(super) targets: Vec<(Point, Point, Place)>,
}

#[derive(Clone)]
pub(super) enum Shape {
    /// A corner and a size.
    Rect(Point, Point, Paint),
    Circle(Point, f64, Paint),
    Strokes(Vec<Vec<Point>>, Paint),
    /// The point is on its baseline.
    Text {
        at: Point,
        text: String,
        size: f64,
        anchor: Anchor,
        paint: Paint,
    },
    /// Another drawing, cut to its own size.
    Inset {
        at: Point,
        scale: f64,
        drawing: Drawing,
    },
}

/// A generous guess at a text's width, since the reader's font is not known.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    (text.width() + text.matches(['●', '○']).count()) as f64 * size * 0.6
}

impl Drawing {
    pub(super) fn new(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// About what it takes as SVG.
    pub(crate) fn bytes(&self) -> usize {
        let bytes = |shape: &Shape| match shape {
            Shape::Rect(..) | Shape::Circle(..) => 0,
            Shape::Strokes(strokes, _) => 12 * strokes.iter().map(Vec::len).sum::<usize>(),
            Shape::Text { text, .. } => text.len(),
            Shape::Inset { drawing, .. } => drawing.bytes(),
        };
        self.shapes.iter().map(|shape| 80 + bytes(shape)).sum()
    }

    /// All that is written in it.
    pub(crate) fn words(&self) -> String {
        let words = |shape: &Shape| match shape {
            Shape::Rect(..) | Shape::Circle(..) | Shape::Strokes(..) => String::new(),
            Shape::Text { text, .. } => text.clone(),
            Shape::Inset { drawing, .. } => drawing.words(),
        };
        self.shapes.iter().map(words).collect()
    }

    /// The width and height, margins included.
    pub(crate) fn size(&self) -> Point {
        ((self.width + 2.0 * MARGIN).ceil(), (self.height + 2.0 * MARGIN).ceil())
    }

    /// Notes a thing that can be tapped. It leaves no mark.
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

    fn add(&mut self, shape: Shape) {
        Arc::make_mut(&mut self.shapes).push(shape);
    }

    pub(super) fn rect(&mut self, corner: Point, size: Point, paint: Paint) {
        self.add(Shape::Rect(corner, size, paint));
    }

    pub(super) fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.add(Shape::Circle(centre, radius, paint));
    }

    /// Separate strokes, each through its points.
    pub(super) fn strokes<P: IntoIterator<Item = Point>>(
        &mut self,
        strokes: impl IntoIterator<Item = P>,
        paint: Paint,
    ) {
        let strokes = Vec::from_iter(
            strokes.into_iter().map(Vec::from_iter).filter(|points| points.len() > 1),
        );
        if !strokes.is_empty() {
            self.add(Shape::Strokes(strokes, paint));
        }
    }

    /// A line of text whose middle height is at `y`.
    pub(super) fn text(
        &mut self,
        (x, y): Point,
        text: &str,
        size: f64,
        anchor: Anchor,
        paint: Paint,
    ) {
        self.add(Shape::Text {
            at: (x, y + size * 0.35),
            text: text.to_owned(),
            size,
            anchor,
            paint,
        });
    }

    /// Adds another drawing, cut to its own size.
    pub(super) fn place(&mut self, at: Point, other: &Self) {
        self.add(Shape::Inset { at, scale: 1.0, drawing: other.clone() });
    }

    pub(crate) fn scaled(&self, scale: f64) -> Self {
        let mut whole = Self::new(self.width * scale, self.height * scale);
        whole.add(Shape::Inset { at: (0.0, 0.0), scale, drawing: self.clone() });
        whole
    }
}
