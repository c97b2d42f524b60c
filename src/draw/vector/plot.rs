//! Line plots.

use std::f64::consts::TAU;

use super::drawing::{Anchor, Drawing, Point, text_width};
use super::frame::{Frame, TICK_SIZE, round_step};
use super::paint::{FAINT, INK, OUTLINE, Paint};

const SIZE: Point = (520.0, 320.0);
/// Room inside the axes, so that no marker is cut.
const INSET: f64 = 14.0;
/// A series with more points is thinned to this many, and one with a tenth as many leaves the lines
/// no markers.
const POINTS: usize = 400;

/// Lines differ in their dashes, their markers' corners and their grey. A circle has no corners.
const DASHES: [&[u8]; 7] =
    [&[], &[7, 3], &[2, 3], &[9, 3, 2, 3], &[14, 4], &[4, 4], &[9, 3, 2, 3, 2, 3]];
const MARKERS: [(u32, f64); 5] = [(0, 0.0), (4, 0.125), (3, 0.75), (4, 0.0), (3, 0.25)];

pub(crate) struct Series {
    pub(crate) label: String,
    /// From left to right. Each coordinate is at least 1.
    pub(crate) points: Vec<(u64, u64)>,
    /// Where across the points lie that are only bounds.
    pub(crate) hollow: Vec<u64>,
    pub(crate) is_joined: bool,
}

impl Series {
    pub(crate) fn new(label: String, points: Vec<(u64, u64)>) -> Self {
        Self { label, points, hollow: Vec::new(), is_joined: true }
    }
}

pub(crate) struct Plot {
    /// Across, and up.
    pub(crate) titles: [String; 2],
    pub(crate) logarithmic: [bool; 2],
    pub(crate) series: Vec<Series>,
}

/// A scale of whole numbers.
struct Scale {
    least: u64,
    most: u64,
    is_logarithmic: bool,
    length: f64,
}

impl Scale {
    fn place(&self, value: u64) -> f64 {
        let distance = |value: u64| match self.is_logarithmic {
            true => (value as f64 / self.least as f64).ln(),
            false => (value - self.least) as f64,
        };
        INSET
            + distance(value) / distance(self.most).max(f64::MIN_POSITIVE)
                * (self.length - 2.0 * INSET)
    }

    /// Round numbers at least `spacing` apart.
    fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let room = (self.length - 2.0 * INSET) / spacing;
        let decades = (self.most as f64 / self.least.max(1) as f64).log10();
        let values = if self.is_logarithmic && decades > 1.0 {
            let digits: &[u64] = if 3.4 * decades < room { &[1, 2, 5] } else { &[1] };
            let powers = (0..19).step_by((decades / room).ceil() as usize);
            Vec::from_iter(
                powers.flat_map(|power| digits.iter().map(move |digit| digit * 10_u64.pow(power))),
            )
        } else {
            let step = round_step(
                (self.most - self.least) as f64 / room
                    * if self.is_logarithmic { 2.0 } else { 1.0 },
            );
            (self.least.next_multiple_of(step)..=self.most).step_by(step as usize).collect()
        };
        let shown = values.into_iter().filter(|value| (self.least..=self.most).contains(value));
        shown.map(|value| (self.place(value), value.to_string())).collect()
    }
}

fn marker(drawing: &mut Drawing, (x, y): Point, index: usize, paint: Paint) {
    let (corners, turn) = MARKERS[index % MARKERS.len()];
    let corner = |corner: u32| (TAU * (turn + f64::from(corner) / f64::from(corners))).sin_cos();
    match corners {
        0 => drawing.circle((x, y), 3.2, paint),
        _ => drawing.strokes(
            [(0..=corners + 1).map(corner).map(|(sin, cos)| (x + 4.4 * cos, y + 4.4 * sin))],
            paint,
        ),
    }
}

impl Plot {
    pub(crate) fn draw(&self) -> Drawing {
        let scale = |axis: usize, length| {
            let values = || {
                self.series
                    .iter()
                    .flat_map(|series| &series.points)
                    .map(|point| [point.0, point.1][axis])
            };
            let (is_logarithmic, most) = (self.logarithmic[axis], values().max().unwrap_or(1));
            let least = if axis == 1 && !is_logarithmic { 0 } else { values().min().unwrap_or(1) };
            Scale { least, most, is_logarithmic, length }
        };
        let (across, up) = (scale(0, SIZE.0), scale(1, SIZE.1));
        let frame = Frame {
            titles: self.titles.clone(),
            across: across.ticks(text_width(&across.most.to_string(), TICK_SIZE) + 24.0),
            up: up.ticks(32.0),
        };
        // The key stands to the right, in columns as tall as the plot.
        let rows = (SIZE.1 / 20.0) as usize;
        let named = self.series.iter().filter(|series| !series.label.is_empty());
        let pitch =
            named.map(|series| text_width(&series.label, TICK_SIZE) + 60.0).fold(0.0, f64::max);
        let beside = pitch * self.series.len().div_ceil(rows) as f64;
        let mut area = Drawing::new(SIZE.0 + beside, SIZE.1);
        area.strokes(
            frame.up.iter().map(|&(y, _)| [(0.0, SIZE.1 - y), (SIZE.0, SIZE.1 - y)]),
            FAINT,
        );
        let is_sparse = self.series.iter().all(|series| series.points.len() <= POINTS / 10);
        for (index, series) in self.series.iter().enumerate() {
            let stride = series.points.len().div_ceil(POINTS).max(1);
            let thinned = series
                .points
                .iter()
                .step_by(stride)
                .chain(series.points.last().filter(|_| stride > 1));
            let place = |&(x, y): &(u64, u64)| (across.place(x), SIZE.1 - up.place(y));
            let key = (
                SIZE.0 + (index / rows) as f64 * pitch + 28.0,
                (index % rows) as f64 * 20.0 + 10.0,
            );
            let has_key = !series.label.is_empty();
            if series.is_joined {
                let grey = [0x00, 0x70][index / DASHES.len() % 2];
                let sample = has_key.then(|| vec![(key.0 - 18.0, key.1), (key.0 + 18.0, key.1)]);
                let strokes = [thinned.map(place).collect()].into_iter().chain(sample);
                area.strokes(strokes, Paint::line(grey, 1.3).dashed(DASHES[index % DASHES.len()]));
            }
            if !series.is_joined || is_sparse {
                let paint =
                    |is_hollow: bool| if is_hollow || !series.is_joined { OUTLINE } else { INK };
                series.points.iter().for_each(|point| {
                    marker(&mut area, place(point), index, paint(series.hollow.contains(&point.0)))
                });
                has_key.then(|| marker(&mut area, key, index, paint(false)));
            }
            has_key.then(|| {
                area.text((key.0 + 24.0, key.1), &series.label, TICK_SIZE, Anchor::Start, INK)
            });
        }
        frame.around(&area, beside)
    }
}
