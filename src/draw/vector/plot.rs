//! Line plots of whole numbers, which are the figures of some subjects of `kifu table`. The key is
//! the legend beside a plot, which says which line is which.

use std::f64::consts::TAU;

use super::axes::{Axes, Axis, TICK_SIZE, Tick, round_step};
use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, longest, point};
use super::paint::{FAINT, INK, OUTLINE, Paint};

/// The size of the area inside the axes.
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 320.0;
/// The room that is left free inside the axes, so that no marker touches them.
const INSET: f64 = 14.0;
/// The height of a row of the key.
const KEY_ROW: f64 = 20.0;
/// The key stands to the right of the plot, in columns of this many rows.
const KEY_ROWS: usize = (HEIGHT / KEY_ROW) as usize;
/// The line of a series with more points is thinned to about this many.
const MOST_POINTS: usize = 400;
/// If any series has more points than this, no line has markers.
const MOST_MARKERS: usize = 40;

/// Lines differ in their dashes, their markers and their grey, each of which is taken in rotation.
const DASHES: [&[u8]; 7] =
    [&[], &[7, 3], &[2, 3], &[9, 3, 2, 3], &[14, 4], &[4, 4], &[9, 3, 2, 3, 2, 3]];
const MARKERS: [PlotMarker; 5] = [
    PlotMarker::Circle,
    PlotMarker::Polygon { corners: 4, rotation: 0.125 },
    PlotMarker::Polygon { corners: 3, rotation: 0.75 },
    PlotMarker::Polygon { corners: 4, rotation: 0.0 },
    PlotMarker::Polygon { corners: 3, rotation: 0.25 },
];
const GREYS: [u8; 2] = [0x00, 0x70];

/// One line of a plot, or one set of loose points.
pub(crate) struct Series {
    /// The series's name in the key. An empty one gives it no entry.
    pub(crate) label: String,
    /// The x and y of each point, from left to right. Each coordinate is at least 1.
    pub(crate) points: Vec<(u64, u64)>,
    /// The x of each point that is only a bound, and so has a hollow marker.
    pub(crate) hollow: Vec<u64>,
    /// Whether a line joins the points.
    pub(crate) is_joined: bool,
}

impl Series {
    /// Makes a line through points that are all exact.
    pub(crate) fn new(label: String, points: Vec<(u64, u64)>) -> Self {
        Self { label, points, hollow: Vec::new(), is_joined: true }
    }

    /// Returns the points that the line is drawn through, which include the first and the last.
    fn thinned(&self) -> Vec<(u64, u64)> {
        let stride = self.points.len().div_ceil(MOST_POINTS).max(1);
        let mut points: Vec<_> = self.points.iter().copied().step_by(stride).collect();
        if stride > 1 {
            points.extend(self.points.last());
        }
        points
    }
}

/// Some series on common axes.
pub(crate) struct Plot {
    pub(crate) x: PlotAxis,
    pub(crate) y: PlotAxis,
    pub(crate) series: Vec<Series>,
}

/// What is chosen of a plot's axis. Its range and its ticks follow from the points.
pub(crate) struct PlotAxis {
    pub(crate) title: String,
    pub(crate) is_logarithmic: bool,
}

impl Plot {
    /// Draws the series inside their axes, over a faint line at each tick of the vertical one.
    pub(crate) fn draw(&self) -> Drawing {
        let layout = PlotLayout::new(self);
        let x_spacing = text_width(&layout.x.most.to_string(), TICK_SIZE) + 24.0;
        let axes = Axes {
            x: Axis { title: self.x.title.clone(), ticks: layout.x.ticks(x_spacing) },
            y: Axis { title: self.y.title.clone(), ticks: layout.y.ticks(32.0) },
        };

        let key_width = layout.key_column_width * self.series.len().div_ceil(KEY_ROWS) as f64;
        let mut area = Drawing::new(WIDTH + key_width, HEIGHT);
        let levels = axes.y.ticks.iter().map(|tick| HEIGHT - tick.distance);
        area.strokes(levels.map(|y| [point(0.0, y), point(WIDTH, y)]), FAINT);
        for (index, series) in self.series.iter().enumerate() {
            layout.draw_series(&mut area, series, index);
        }
        axes.around(&area, key_width)
    }
}

/// What all the series of a plot share.
struct PlotLayout {
    x: Scale,
    y: Scale,
    key_column_width: f64,
    lines_have_markers: bool,
}

impl PlotLayout {
    fn new(plot: &Plot) -> Self {
        let points = plot.series.iter().flat_map(|series| &series.points);
        let (xs, ys): (Vec<u64>, Vec<u64>) = points.copied().unzip();
        let x = Scale::spanning(&xs, plot.x.is_logarithmic, WIDTH);
        let mut y = Scale::spanning(&ys, plot.y.is_logarithmic, HEIGHT);
        if !plot.y.is_logarithmic {
            y.least = 0;
        }

        let labels = plot.series.iter().map(|series| &series.label);
        let entries = labels.filter(|label| !label.is_empty());
        let key_column_width = longest(entries.map(|label| text_width(label, TICK_SIZE) + 60.0));
        let lines_have_markers =
            plot.series.iter().all(|series| series.points.len() <= MOST_MARKERS);
        Self { x, y, key_column_width, lines_have_markers }
    }

    fn place(&self, (x, y): (u64, u64)) -> Point {
        point(self.x.place(x), HEIGHT - self.y.place(y))
    }

    /// Returns the centre of the sample that the key shows for the series with `index`.
    fn key_sample(&self, index: usize) -> Point {
        let column = (index / KEY_ROWS) as f64;
        let row = (index % KEY_ROWS) as f64;
        point(WIDTH + column * self.key_column_width + 28.0, (row + 0.5) * KEY_ROW)
    }

    /// Draws the series with `index`, and its entry in the key.
    fn draw_series(&self, area: &mut Drawing, series: &Series, index: usize) {
        let has_entry = !series.label.is_empty();
        let sample = self.key_sample(index);

        if series.is_joined {
            let line: Vec<Point> = series.thinned().into_iter().map(|at| self.place(at)).collect();
            let mut strokes = vec![line];
            if has_entry {
                strokes.push(vec![sample.moved(-18.0, 0.0), sample.moved(18.0, 0.0)]);
            }
            let grey = GREYS[index / DASHES.len() % GREYS.len()];
            area.strokes(strokes, Paint::line(grey, 1.3).dashed(DASHES[index % DASHES.len()]));
        }

        if !series.is_joined || self.lines_have_markers {
            let marker = MARKERS[index % MARKERS.len()];
            let usual_paint = if series.is_joined { INK } else { OUTLINE };
            for &(x, y) in &series.points {
                let paint = if series.hollow.contains(&x) { OUTLINE } else { usual_paint };
                marker.draw(area, self.place((x, y)), paint);
            }
            if has_entry {
                marker.draw(area, sample, usual_paint);
            }
        }

        if has_entry {
            area.text(sample.moved(24.0, 0.0), &series.label, TextStyle::left(TICK_SIZE));
        }
    }
}

/// The sign that marks the points of a series.
#[derive(Clone, Copy)]
enum PlotMarker {
    Circle,
    /// A regular polygon, whose first corner is `rotation` of a turn clockwise from the right.
    Polygon {
        corners: u32,
        rotation: f64,
    },
}

impl PlotMarker {
    fn draw(self, drawing: &mut Drawing, centre: Point, paint: Paint) {
        let Self::Polygon { corners, rotation } = self else {
            drawing.circle(centre, 3.2, paint);
            return;
        };
        let corner = |index: u32| {
            let angle = TAU * (rotation + f64::from(index) / f64::from(corners));
            centre.moved(4.4 * angle.cos(), 4.4 * angle.sin())
        };
        // The first side is drawn twice, so that the first corner is mitred like the others.
        drawing.strokes([(0..=corners + 1).map(corner)], paint);
    }
}

/// A range of whole numbers, laid along an axis of some length.
struct Scale {
    least: u64,
    most: u64,
    is_logarithmic: bool,
    length: f64,
}

impl Scale {
    fn spanning(values: &[u64], is_logarithmic: bool, length: f64) -> Self {
        let least = values.iter().copied().min().unwrap_or(1);
        let most = values.iter().copied().max().unwrap_or(1);
        Self { least, most, is_logarithmic, length }
    }

    /// Returns the distance of a value along the axis.
    fn place(&self, value: u64) -> f64 {
        let past_least = |value: u64| {
            if self.is_logarithmic {
                (value as f64 / self.least as f64).ln()
            } else {
                (value - self.least) as f64
            }
        };
        // A range of one value has no span to divide by.
        let span = past_least(self.most).max(f64::MIN_POSITIVE);
        INSET + past_least(value) / span * (self.length - 2.0 * INSET)
    }

    /// Returns ticks at round numbers that are at least `spacing` apart.
    fn ticks(&self, spacing: f64) -> Vec<Tick> {
        let most_ticks = (self.length - 2.0 * INSET) / spacing;
        let decades = (self.most as f64 / self.least.max(1) as f64).log10();
        let mut values = if self.is_logarithmic && decades > 1.0 {
            logarithmic_ticks(decades, most_ticks)
        } else {
            self.even_ticks(most_ticks)
        };
        values.retain(|value| (self.least..=self.most).contains(value));
        let tick = |value: u64| Tick { distance: self.place(value), label: value.to_string() };
        values.into_iter().map(tick).collect()
    }

    /// Returns the multiples of a round step.
    fn even_ticks(&self, most_ticks: f64) -> Vec<u64> {
        // Even steps crowd together at the top of a logarithmic axis.
        let crowding = if self.is_logarithmic { 2.0 } else { 1.0 };
        let step = round_step((self.most - self.least) as f64 / most_ticks * crowding);
        (self.least.next_multiple_of(step)..=self.most).step_by(step as usize).collect()
    }
}

/// Returns powers of ten, with their doubles and fivefolds if an axis of so many `decades` has room.
fn logarithmic_ticks(decades: f64, most_ticks: f64) -> Vec<u64> {
    // The narrowest gap, that of a doubling, goes into a decade less than 3.4 times.
    let digits: &[u64] = if 3.4 * decades < most_ticks { &[1, 2, 5] } else { &[1] };
    let mut values = Vec::new();
    for power in (0..19).step_by((decades / most_ticks).ceil() as usize) {
        values.extend(digits.iter().map(|digit| digit * 10_u64.pow(power)));
    }
    values
}
