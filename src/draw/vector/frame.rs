//! Axes.

use super::drawing::{Anchor, Drawing, text_width};
use super::paint::{INK, THIN};

pub(super) const TICK_SIZE: f64 = 12.0;

/// The least of 1, 2, 5, 10, 20, … that is at least `least`.
pub(super) fn round_step(least: f64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}

/// Labelled axes.
pub(super) struct Frame {
    /// Across, and up.
    pub(super) titles: [String; 2],
    /// Each tick's distance from the bottom left corner, and its label.
    pub(super) across: Vec<(f64, String)>,
    pub(super) up: Vec<(f64, String)>,
}

impl Frame {
    /// The frame around all of `area` but a strip `beside` it on the right.
    pub(super) fn around(&self, area: &Drawing, beside: f64) -> Drawing {
        let widest = |ticks: &[(f64, String)]| {
            ticks.iter().map(|tick| text_width(&tick.1, TICK_SIZE)).fold(0.0, f64::max)
        };
        let (width, title) = (area.width - beside, text_width(&self.titles[0], 13.0));
        let (left, top) = ((widest(&self.up) + 10.0).max((title - width) / 2.0), 26.0);
        let bottom = top + area.height;
        let right = beside
            .max(widest(&self.across) / 2.0)
            .max((title - width) / 2.0)
            .max(text_width(&self.titles[1], 13.0) - left - width);
        let mut drawing = Drawing::new(left + width + right + 1.0, bottom + 44.0);
        drawing.place((left, top), area);
        drawing.rect((left, top), (width, area.height), THIN);
        let marks =
            self.across.iter().map(|&(x, _)| [(left + x, bottom), (left + x, bottom + 4.0)]);
        drawing.strokes(
            marks.chain(
                self.up.iter().map(|&(y, _)| [(left - 4.0, bottom - y), (left, bottom - y)]),
            ),
            THIN,
        );
        self.across.iter().for_each(|(x, label)| {
            drawing.text((left + x, bottom + 14.0), label, TICK_SIZE, Anchor::Middle, INK)
        });
        self.up.iter().for_each(|(y, label)| {
            drawing.text((left - 7.0, bottom - y), label, TICK_SIZE, Anchor::End, INK)
        });
        drawing.text(
            (left + width / 2.0, bottom + 35.0),
            &self.titles[0],
            13.0,
            Anchor::Middle,
            INK,
        );
        drawing.text((0.0, 9.0), &self.titles[1], 13.0, Anchor::Start, INK);
        drawing
    }
}
