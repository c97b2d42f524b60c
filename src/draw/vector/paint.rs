//! How an element is filled and outlined.

/// Figures are for print, so each colour is a grey, from 0 for black to 255 for white.
pub(super) type Grey = u8;

/// The fill and the outline of an element, either of which it may lack.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    pub(super) fill: Option<Grey>,
    pub(super) stroke: Option<Pen>,
    /// The lengths of the outline that are drawn and left out, in turn.
    pub(super) dashes: &'static [u8],
    pub(super) cap: LineCap,
    /// The radius of a rectangle's corners.
    pub(super) radius: f64,
}

/// The colour and width of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pen {
    pub(super) grey: Grey,
    pub(super) width: f64,
}

/// The shape of a line's ends, as in SVG.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineCap {
    Butt,
    Round,
    Square,
}

/// Solid black, for text and black stones.
pub(super) const INK: Paint = Paint::filled(0x00);
pub(super) const WHITE: Paint = Paint::filled(0xFF);
/// White with a black edge, as for a white stone.
pub(super) const OUTLINE: Paint = WHITE.edged(0x00, 1.4);
pub(super) const THIN: Paint = Paint::line(0x00, 1.0);
/// The ground of a highlighted cell. A page may give it a colour.
pub(super) const SHADE: Paint = Paint::filled(0xD9);
pub(super) const FAINT: Paint = Paint::line(0xCC, 0.7);

impl Paint {
    pub(super) const fn filled(grey: Grey) -> Self {
        Self { fill: Some(grey), stroke: None, dashes: &[], cap: LineCap::Butt, radius: 0.0 }
    }

    /// A stroke with no fill.
    pub(super) const fn line(grey: Grey, width: f64) -> Self {
        Self { fill: None, ..Self::filled(0).edged(grey, width) }
    }

    /// This paint with an outline added.
    pub(super) const fn edged(self, grey: Grey, width: f64) -> Self {
        Self { stroke: Some(Pen { grey, width }), ..self }
    }

    pub(super) const fn dashed(self, dashes: &'static [u8]) -> Self {
        Self { dashes, ..self }
    }

    pub(super) const fn capped(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    pub(super) const fn rounded(self, radius: f64) -> Self {
        Self { radius, ..self }
    }
}
