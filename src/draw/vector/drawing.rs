//! A drawing: rectangles, circles, lines and text at known places, ready for SVG or TikZ.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::geometry::{Point, Rect};
use super::paint::{INK, Paint};
use crate::syntax::Place;

/// The blank border of a finished figure, and the usual gap between its parts.
pub(super) const MARGIN: f64 = 12.0;

/// Some elements, and the room that they take, in pixels. A clone shares the elements, so one
/// drawing is cheap to place in another.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    /// The elements in the order of painting, so that each covers those before it.
    pub(super) elements: Arc<Vec<Element>>,
    /// The areas that can be tapped. They are not carried over when this drawing is placed in
    /// another.
    pub(super) targets: Vec<TapTarget>,
}

/// An area that can be tapped, and the cell or node that it stands for.
#[derive(Clone)]
pub(super) struct TapTarget {
    pub(super) area: Rect,
    pub(super) name: Place,
}

#[derive(Clone)]
pub(super) enum Element {
    Rect {
        area: Rect,
        paint: Paint,
    },
    Circle {
        centre: Point,
        radius: f64,
        paint: Paint,
    },
    /// Separate lines, each through its points.
    Strokes {
        strokes: Vec<Vec<Point>>,
        paint: Paint,
    },
    /// One line of text, which is anchored at a point on its baseline.
    Text {
        at: Point,
        text: String,
        style: TextStyle,
    },
    /// Another drawing, with its top left corner `at` a point.
    Inset {
        at: Point,
        scale: f64,
        drawing: Drawing,
    },
    /// Another drawing, without whatever passes its own edges. A cut is costly to render, so it is
    /// made only where it shows.
    Clipped {
        at: Point,
        drawing: Drawing,
    },
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub(super) size: f64,
    pub(super) anchor: Anchor,
    pub(super) paint: Paint,
}

/// The part of a line of text that stands at its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl TextStyle {
    pub(super) const fn left(size: f64) -> Self {
        Self { size, anchor: Anchor::Start, paint: INK }
    }

    pub(super) const fn centred(size: f64) -> Self {
        Self { size, anchor: Anchor::Middle, paint: INK }
    }

    pub(super) const fn right(size: f64) -> Self {
        Self { size, anchor: Anchor::End, paint: INK }
    }

    pub(super) const fn painted(self, paint: Paint) -> Self {
        Self { paint, ..self }
    }
}

/// Guesses a text's width. The guess is generous, since the reader's font is not known, and many
/// fonts draw a stone twice as wide as a letter.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let columns = text.width() + text.matches(['●', '○']).count();
    columns as f64 * size * 0.6
}

impl Drawing {
    pub(super) fn new(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// Estimates the drawing's size in bytes as SVG. Callers use it to refuse a figure that is too
    /// large, and to reserve memory, before any SVG is written.
    pub(crate) fn bytes(&self) -> usize {
        // An element's markup is taken to be 80 bytes, and each point of a line 12 more.
        let content = |element: &Element| match element {
            Element::Rect { .. } | Element::Circle { .. } => 0,
            Element::Strokes { strokes, .. } => 12 * strokes.iter().map(Vec::len).sum::<usize>(),
            Element::Text { text, .. } => text.len(),
            Element::Inset { drawing, .. } | Element::Clipped { drawing, .. } => drawing.bytes(),
        };
        self.elements.iter().map(|element| 80 + content(element)).sum()
    }

    /// Returns all the text of the drawing, run together, by which its fonts are chosen.
    pub(crate) fn words(&self) -> String {
        let words = |element: &Element| match element {
            Element::Rect { .. } | Element::Circle { .. } | Element::Strokes { .. } => {
                String::new()
            }
            Element::Text { text, .. } => text.clone(),
            Element::Inset { drawing, .. } | Element::Clipped { drawing, .. } => drawing.words(),
        };
        self.elements.iter().map(words).collect()
    }

    /// Returns the width and height of the finished figure, margins included.
    pub(crate) fn size(&self) -> (f64, f64) {
        ((self.width + 2.0 * MARGIN).ceil(), (self.height + 2.0 * MARGIN).ceil())
    }

    /// Returns each thing that can be tapped, with its left, top, width and height as fractions of
    /// the finished figure. The playground places its cells by these, at whatever size it shows the
    /// figure.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (Place, [f64; 4])> {
        let (width, height) = self.size();
        self.targets.iter().map(move |TapTarget { area, name }| {
            let Point { x, y } = area.corner.moved(MARGIN, MARGIN);
            (name.clone(), [x / width, y / height, area.width / width, area.height / height])
        })
    }

    /// Returns the drawing enlarged or shrunk by `scale`.
    pub(crate) fn scaled(&self, scale: f64) -> Self {
        let mut whole = Self::new(self.width * scale, self.height * scale);
        whole.add(Element::Inset { at: Point::default(), scale, drawing: self.clone() });
        whole
    }

    /// Notes that tapping `area` means `name`. That leaves no mark.
    pub(super) fn target(&mut self, area: Rect, name: Place) {
        self.targets.push(TapTarget { area, name });
    }

    pub(super) fn rect(&mut self, area: Rect, paint: Paint) {
        self.add(Element::Rect { area, paint });
    }

    pub(super) fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.add(Element::Circle { centre, radius, paint });
    }

    /// Adds separate lines, each through its points. One with fewer than two points is left out.
    pub(super) fn strokes<P: IntoIterator<Item = Point>>(
        &mut self,
        strokes: impl IntoIterator<Item = P>,
        paint: Paint,
    ) {
        let mut strokes: Vec<Vec<Point>> = strokes.into_iter().map(Vec::from_iter).collect();
        strokes.retain(|points| points.len() > 1);
        if !strokes.is_empty() {
            self.add(Element::Strokes { strokes, paint });
        }
    }

    /// Adds a line of text whose middle height is that of `at`.
    pub(super) fn text(&mut self, at: Point, text: &str, style: TextStyle) {
        // The middle of a digit or a capital is about 0.35 of the type's size above the baseline.
        let baseline = at.moved(0.0, style.size * 0.35);
        self.add(Element::Text { at: baseline, text: text.to_owned(), style });
    }

    /// Adds another drawing, with its top left corner `at` a point.
    pub(super) fn place(&mut self, at: Point, other: &Self) {
        self.add(Element::Inset { at, scale: 1.0, drawing: other.clone() });
    }

    /// Adds another drawing as [`Self::place`] does, but cut to its own size.
    pub(super) fn place_clipped(&mut self, at: Point, other: Self) {
        self.add(Element::Clipped { at, drawing: other });
    }

    fn add(&mut self, element: Element) {
        Arc::make_mut(&mut self.elements).push(element);
    }
}
