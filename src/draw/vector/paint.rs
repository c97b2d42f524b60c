/// How a shape is filled and outlined. Figures are for print, so each colour is a grey, from 0 for
/// black.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    pub(super) fill: Option<u8>,
    /// With its width.
    pub(super) stroke: Option<(u8, f64)>,
    /// The lengths that are drawn and left out, in turn.
    pub(super) dashes: &'static [u8],
    pub(super) cap: Cap,
    /// The radius of a rectangle's corners.
    pub(super) radius: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cap {
    Butt,
    Round,
    Square,
}

pub(super) const INK: Paint = Paint::filled(0x00);
pub(super) const OUTLINE: Paint = Paint::filled(0xFF).edged(0x00, 1.4);
pub(super) const THIN: Paint = Paint::line(0x00, 1.0);
/// A page may give it a colour.
pub(super) const SHADE: Paint = Paint::filled(0xD9);
pub(super) const FAINT: Paint = Paint::line(0xCC, 0.7);

impl Paint {
    pub(super) const fn filled(grey: u8) -> Self {
        Self { fill: Some(grey), stroke: None, dashes: &[], cap: Cap::Butt, radius: 0.0 }
    }

    pub(super) const fn line(grey: u8, width: f64) -> Self {
        Self { fill: None, ..Self::filled(0).edged(grey, width) }
    }

    pub(super) const fn edged(self, grey: u8, width: f64) -> Self {
        Self { stroke: Some((grey, width)), ..self }
    }

    pub(super) const fn dashed(self, dashes: &'static [u8]) -> Self {
        Self { dashes, ..self }
    }

    pub(super) const fn capped(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    pub(super) const fn rounded(self, radius: f64) -> Self {
        Self { radius, ..self }
    }
}
