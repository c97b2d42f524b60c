//! The labelled axes of a chart or a plot.

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Rect, longest, point};
use super::paint::THIN;

/// The size of a tick's label.
pub(super) const TICK_SIZE: f64 = 12.0;
const TICK_LENGTH: f64 = 4.0;
const TITLE_SIZE: f64 = 13.0;
/// The room above the plotted area, for the vertical axis's title.
const ROOM_ABOVE: f64 = 26.0;
/// The room below the plotted area, for the horizontal axis's labels and title.
const ROOM_BELOW: f64 = 44.0;

/// Returns the least of 1, 2, 5, 10, 20, … that is at least `least`. An axis has its ticks at the
/// multiples of such a step, so that their labels are round numbers.
pub(super) fn round_step(least: f64) -> u64 {
    // Five times 10¹⁸ is the last such step that fits a `u64`.
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}

pub(super) struct Axes {
    pub(super) x: Axis,
    pub(super) y: Axis,
}

pub(super) struct Axis {
    pub(super) title: String,
    pub(super) ticks: Vec<Tick>,
}

/// A labelled mark on an axis.
pub(super) struct Tick {
    /// The distance along the axis from the bottom left corner.
    pub(super) distance: f64,
    pub(super) label: String,
}

impl Axis {
    fn widest_label(&self) -> f64 {
        longest(self.ticks.iter().map(|tick| text_width(&tick.label, TICK_SIZE)))
    }
}

impl Axes {
    /// Draws the axes around `area`, except for a strip of `key_width` on its right. That strip
    /// holds a plot's key, which stands outside the frame.
    pub(super) fn around(&self, area: &Drawing, key_width: f64) -> Drawing {
        let width = area.width - key_width;
        let title_overhang = (text_width(&self.x.title, TITLE_SIZE) - width) / 2.0;
        let left = (self.y.widest_label() + 10.0).max(title_overhang);
        let room_right = longest([
            key_width,
            self.x.widest_label() / 2.0,
            title_overhang,
            text_width(&self.y.title, TITLE_SIZE) - left - width,
        ]);
        let bottom = ROOM_ABOVE + area.height;

        let mut drawing = Drawing::new(left + width + room_right + 1.0, bottom + ROOM_BELOW);
        let corner = point(left, ROOM_ABOVE);
        drawing.place(corner, area);
        drawing.rect(Rect::new(corner, width, area.height), THIN);

        let on_x = |tick: &Tick| point(left + tick.distance, bottom);
        let on_y = |tick: &Tick| point(left, bottom - tick.distance);
        let x_marks = self.x.ticks.iter().map(on_x).map(|at| [at, at.moved(0.0, TICK_LENGTH)]);
        let y_marks = self.y.ticks.iter().map(on_y).map(|at| [at.moved(-TICK_LENGTH, 0.0), at]);
        drawing.strokes(x_marks.chain(y_marks), THIN);
        for tick in &self.x.ticks {
            drawing.text(on_x(tick).moved(0.0, 14.0), &tick.label, TextStyle::centred(TICK_SIZE));
        }
        for tick in &self.y.ticks {
            drawing.text(on_y(tick).moved(-7.0, 0.0), &tick.label, TextStyle::right(TICK_SIZE));
        }

        let below = point(left + width / 2.0, bottom + 35.0);
        drawing.text(below, &self.x.title, TextStyle::centred(TITLE_SIZE));
        drawing.text(point(0.0, 9.0), &self.y.title, TextStyle::left(TITLE_SIZE));
        drawing
    }
}
