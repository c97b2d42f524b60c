//! Axes, and line plots.

use super::drawing::{Anchor, Drawing, FAINT, INK, OUTLINE, Point, THIN, text_width};

const SIZE: Point = (520.0, 320.0);
const TICK_SIZE: f64 = 12.0;
/// Room inside the axes, so that no marker is cut.
const INSET: f64 = 14.0;
/// A series with more points is thinned to this many, and one with a tenth as many has no markers.
const POINTS: usize = 400;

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

pub(crate) struct Series {
    pub(crate) label: String,
    /// From left to right.
    pub(crate) points: Vec<(u64, u64)>,
    /// Where across the points lie that are only bounds.
    pub(crate) hollow: Vec<u64>,
}

impl Series {
    pub(crate) fn new(label: String, points: Vec<(u64, u64)>) -> Self {
        Self { label, points, hollow: Vec::new() }
    }
}

pub(crate) struct Plot {
    pub(crate) titles: [String; 2],
    pub(crate) series: Vec<Series>,
}

/// A linear scale of whole numbers.
struct Scale {
    least: u64,
    most: u64,
    length: f64,
}

impl Scale {
    fn place(&self, value: u64) -> f64 {
        INSET
            + (value - self.least) as f64 / (self.most - self.least).max(1) as f64
                * (self.length - 2.0 * INSET)
    }

    /// Round numbers at least `spacing` apart.
    fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let step =
            round_step((self.most - self.least) as f64 * spacing / (self.length - 2.0 * INSET));
        (self.least.next_multiple_of(step)..=self.most)
            .step_by(step as usize)
            .map(|value| (self.place(value), value.to_string()))
            .collect()
    }
}

impl Plot {
    pub(crate) fn draw(&self) -> Drawing {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across = Scale {
            least: points().map(|p| p.0).min().unwrap_or(0),
            most: points().map(|p| p.0).max().unwrap_or(1),
            length: SIZE.0,
        };
        let up = Scale { least: 0, most: points().map(|p| p.1).max().unwrap_or(1), length: SIZE.1 };
        let frame = Frame {
            titles: self.titles.clone(),
            across: across.ticks(text_width(&across.most.to_string(), TICK_SIZE) + 24.0),
            up: up.ticks(32.0),
        };
        let beside = self
            .series
            .iter()
            .map(|series| text_width(&series.label, TICK_SIZE) + 8.0)
            .fold(0.0, f64::max);
        let mut area = Drawing::new(SIZE.0 + beside, SIZE.1);
        area.strokes(
            frame.up.iter().map(|&(y, _)| [(0.0, SIZE.1 - y), (SIZE.0, SIZE.1 - y)]),
            FAINT,
        );
        let is_sparse = self.series.iter().all(|series| series.points.len() <= POINTS / 10);
        let mut labelled: Vec<Point> = Vec::new();
        for series in &self.series {
            let stride = series.points.len().div_ceil(POINTS).max(1);
            let thinned = series
                .points
                .iter()
                .step_by(stride)
                .chain(series.points.last().filter(|_| stride > 1));
            let line: Vec<Point> =
                thinned.map(|&(x, y)| (across.place(x), SIZE.1 - up.place(y))).collect();
            area.strokes([line.clone()], r##"fill="none" stroke="#000" stroke-width="1.3""##);
            for (&point, (x, _)) in line.iter().zip(&series.points).filter(|_| is_sparse) {
                area.circle(point, 3.2, if series.hollow.contains(x) { OUTLINE } else { INK });
            }
            // A line is named beside the plot, if it reaches that far and the place is free.
            let Some(&(x, y)) = line.last().filter(|_| !series.label.is_empty()) else { continue };
            let (place, anchor) = if x > SIZE.0 - INSET - 1.0 {
                ((SIZE.0 + 6.0, y), Anchor::Start)
            } else {
                ((x.max(beside), (y - 12.0).max(8.0)), Anchor::End)
            };
            if labelled.iter().all(|other| {
                (other.0 - place.0).abs() > beside || (other.1 - place.1).abs() > TICK_SIZE
            }) {
                area.text(place, &series.label, TICK_SIZE, anchor, INK);
                labelled.push(place);
            }
        }
        frame.around(&area, beside)
    }
}
