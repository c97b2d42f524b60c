//! A length on paper or on the screen, as a user writes it: `8cm`, `3.5in` or `800px`.
//!
//! It is the value of `--width`.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use crate::text::{Text, text};

/// An amount with its unit, from a millimetre to [`Length::LONGEST_INCHES`]. It is displayed in the
/// form that CSS and SVG read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Length {
    amount: f64,
    unit: LengthUnit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct LengthUnit {
    name: &'static str,
    per_inch: f64,
}

const POINT: LengthUnit = LengthUnit { name: "pt", per_inch: 72.0 };
const PIXEL: LengthUnit = LengthUnit { name: "px", per_inch: 96.0 };
const UNITS: [LengthUnit; 5] = [
    LengthUnit { name: "cm", per_inch: 2.54 },
    LengthUnit { name: "mm", per_inch: 25.4 },
    LengthUnit { name: "in", per_inch: 1.0 },
    POINT,
    PIXEL,
];

impl Length {
    /// The longest side of a page of PDF. TeX's greatest dimension is only a little more.
    pub(crate) const LONGEST_INCHES: f64 = 200.0;

    pub(crate) fn inches(self) -> f64 {
        self.amount / self.unit.per_inch
    }

    /// Whether the length was given in `px`. A PNG then has exactly that many dots across.
    pub(crate) fn is_in_pixels(self) -> bool {
        self.unit == PIXEL
    }

    /// Returns the length in TeX's points, of which 72.27 make an inch. A length that was given in
    /// points is taken to mean those, so that a `\textwidth` of 345pt is met exactly.
    pub(super) fn tex_points(self) -> f64 {
        if self.unit == POINT { self.amount } else { self.inches() * 72.27 }
    }

    /// Returns this length multiplied by `factor`, in the same unit.
    pub(super) fn times(self, factor: f64) -> Self {
        Self { amount: self.amount * factor, unit: self.unit }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let unit = UNITS.into_iter().find(|unit| text.ends_with(unit.name))?;
        let amount = text.strip_suffix(unit.name)?.trim_end().parse().ok()?;
        Some(Self { amount, unit })
    }
}

impl FromStr for Length {
    type Err = Text;

    fn from_str(text: &str) -> Result<Self, Text> {
        let Some(length) = Self::parse(text) else {
            return Err(text!(
                "a width is a number with one of the units cm, mm, in, pt and px, such as 8cm",
                "幅は 8cm のように、数に単位 cm、mm、in、pt、px のどれかを付けて書きます"
            ));
        };
        if !(1.0 / 25.4..=Self::LONGEST_INCHES).contains(&length.inches()) {
            return Err(text!("a width must be from 1mm to 200in", "幅は 1mm から 200in までです"));
        }
        Ok(length)
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let amount = (self.amount * 1000.0).round() / 1000.0;
        write!(f, "{amount}{}", self.unit.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_can_say_an_inch() {
        for inch in ["1in", "2.54cm", "25.4 MM", "72pt", "96px"] {
            assert_eq!(inch.parse::<Length>().unwrap().inches(), 1.0, "{inch}");
        }
    }

    #[test]
    fn a_length_needs_a_unit_and_a_sensible_size() {
        for wrong in ["8", "cm", "8em", "0cm", "-1cm", "nanpx", "infin", "201in", "８cm"] {
            assert!(wrong.parse::<Length>().is_err(), "{wrong}");
        }
    }
}
