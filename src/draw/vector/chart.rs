//! Draws the chart of a pebble game, in which time runs to the right and the cells upward.

use super::axes::{Axes, Axis, TICK_SIZE, Tick, round_step};
use super::drawing::{Drawing, text_width};
use super::geometry::{Point, point};
use super::paint::{FAINT, INK, Paint, THIN};
use crate::draw::{Chart, Holding};
use crate::text::{Language, text};

/// Draws a chart. Pebbles are circles where there is room for them, and bars where there is not.
/// Ghosts are hollow circles, or thin bars.
pub(crate) fn chart(chart: &Chart, language: Language) -> Drawing {
    let layout = ChartLayout::new(chart);
    let mut area = Drawing::new(layout.width(), layout.height());
    layout.draw_grid_lines(&mut area);
    if layout.has_circles {
        layout.draw_circles(&mut area, Holding::Pebble, INK);
        layout.draw_circles(&mut area, Holding::Ghost, THIN);
    } else {
        layout.draw_bars(&mut area, Holding::Pebble, 0.8);
        layout.draw_bars(&mut area, Holding::Ghost, 0.15);
    }
    Axes { x: layout.time_axis(language), y: layout.cell_axis(language) }.around(&area, 0.0)
}

/// A chart, with the size that its squares are given.
struct ChartLayout<'a> {
    chart: &'a Chart,
    column_width: f64,
    row_height: f64,
    has_circles: bool,
}

impl<'a> ChartLayout<'a> {
    /// Fits the chart into 1000 by 400 pixels. Circles need true squares, and bars do not.
    fn new(chart: &'a Chart) -> Self {
        let widest = 1000.0 / chart.columns() as f64;
        let tallest = 400.0 / chart.rows() as f64;
        let side = widest.min(tallest).min(22.0);
        if side >= 9.0 {
            return Self { chart, column_width: side, row_height: side, has_circles: true };
        }
        let column_width = widest.min(12.0);
        let row_height = tallest.min(12.0);
        Self { chart, column_width, row_height, has_circles: false }
    }

    fn width(&self) -> f64 {
        self.chart.columns() as f64 * self.column_width
    }

    fn height(&self) -> f64 {
        self.chart.rows() as f64 * self.row_height
    }

    /// Returns the bottom left corner of a square. Rows are counted from the bottom.
    fn corner(&self, column: usize, row: usize) -> Point {
        point(column as f64 * self.column_width, self.height() - row as f64 * self.row_height)
    }

    /// Draws the lines between rows and between columns, where they are far enough apart.
    fn draw_grid_lines(&self, area: &mut Drawing) {
        let columns = self.chart.columns();
        let rows = self.chart.rows();
        let mut lines = Vec::new();
        if self.row_height >= 6.0 {
            lines.extend((0..rows).map(|row| [self.corner(0, row), self.corner(columns, row)]));
        }
        if self.has_circles {
            for column in 0..columns {
                lines.push([self.corner(column, 0), self.corner(column, rows)]);
            }
        }
        area.strokes(lines, FAINT);
    }

    fn draw_circles(&self, area: &mut Drawing, holding: Holding, paint: Paint) {
        let side = self.column_width;
        for row in 0..self.chart.rows() {
            for column in 0..self.chart.columns() {
                if self.chart.holding(column, row) == holding {
                    let centre = self.corner(column, row).moved(side / 2.0, -side / 2.0);
                    area.circle(centre, side * 0.36, paint);
                }
            }
        }
    }

    /// Draws a bar along each run of squares with `holding`. Its `thickness` is a fraction of a row.
    fn draw_bars(&self, area: &mut Drawing, holding: Holding, thickness: f64) {
        let mut bars = Vec::new();
        for row in 0..self.chart.rows() {
            let squares: Vec<Holding> =
                (0..self.chart.columns()).map(|column| self.chart.holding(column, row)).collect();
            let mut column = 0;
            for run in squares.chunk_by(|one, next| one == next) {
                if run[0] == holding {
                    let start = self.corner(column, row).moved(0.0, -self.row_height / 2.0);
                    bars.push([start, start.moved(run.len() as f64 * self.column_width, 0.0)]);
                }
                column += run.len();
            }
        }
        area.strokes(bars, Paint::line(0x00, self.row_height * thickness));
    }

    /// Makes the horizontal axis, with ticks at round turns, far enough apart for the longest
    /// label.
    fn time_axis(&self, language: Language) -> Axis {
        let chart = self.chart;
        let spacing = text_width(&chart.turns.to_string(), TICK_SIZE) + 14.0;
        let step = round_step(chart.turns as f64 * spacing / self.width());
        let tick = |turn: u64| Tick {
            distance: (turn as f64 + 0.5) / chart.turns_per_column as f64 * self.column_width,
            label: turn.to_string(),
        };
        Axis {
            title: text!("time (turns)", "時間（ターン）").get(language).to_owned(),
            ticks: (0..=chart.turns).step_by(step as usize).map(tick).collect(),
        }
    }

    /// Makes the vertical axis. It labels every cell if there is room, and otherwise round ones.
    fn cell_axis(&self, language: Language) -> Axis {
        let chart = self.chart;
        let spacing = 15.0;
        let step = round_step(chart.cells as f64 * spacing / self.height());
        let tick = |cell: u64| Tick {
            distance: (cell as f64 - 0.5) / chart.cells_per_row as f64 * self.row_height,
            label: chart.label(cell),
        };
        Axis {
            title: chart.noun().get(language).to_owned(),
            ticks: (step..=chart.cells).step_by(step as usize).map(tick).collect(),
        }
    }
}
