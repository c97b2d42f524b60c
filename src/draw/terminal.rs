//! Pictures for a terminal. A printed board is a diagram: it pastes back into `expect board`.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style as Paint};

use super::words::further;
use super::{Chart, Grid, Highlight, Holding, Network, Picture, Spot, Track, shortened};
use crate::syntax::{Cell, Colour, Place};
use crate::text::{Style, Text, joined, text};

/// The width at which a track goes on to another row.
const TRACK_COLUMNS: usize = 81;

impl Style {
    /// The picture as lines, each ending in a line feed.
    pub(crate) fn picture(self, picture: &Picture) -> String {
        match picture {
            Picture::Grid(grid) => self.grid(grid),
            Picture::Track(track) => self.track(track),
            Picture::Network(network) => self.network(network),
        }
    }

    pub(crate) fn grid(self, grid: &Grid) -> String {
        let width = grid.columns.len();
        let labels: Vec<_> = grid.columns.iter().map(|&x| grid.column_label(x)).collect();
        let mut widths: Vec<_> = labels.iter().map(String::len).collect();
        for (index, spot) in grid.spots.iter().enumerate() {
            let length = Self::default().spot(spot).chars().count();
            widths[index % width] = widths[index % width].max(length);
        }
        let margin = grid.rows.iter().map(|y| y.to_string().len()).max().unwrap_or(1) + 2;
        let heading =
            joined(labels.iter().zip(&widths).map(|(label, width)| format!("{label:width$}")), " ");
        let mut out = format!("{:margin$}   {}\n", "", self.dim(heading.trim_end()));
        for (&y, row) in grid.rows.iter().zip(grid.spots.chunks(width)) {
            let _ = write!(out, "{} ", self.dim(&format!("{y:>margin$} |")));
            for (spot, width) in row.iter().zip(&widths) {
                let padding = width - Self::default().spot(spot).chars().count();
                let _ = write!(out, "{}{:padding$} ", self.spot(spot), "");
            }
            let _ = writeln!(out, "{}{}", self.dim("|"), self.marks(grid, y, row));
        }
        out + &self.aside(further(grid.hidden))
    }

    /// A shape whose cells are counted from 0.
    pub(crate) fn shape(self, cells: &[Cell]) -> String {
        let (width, height) = Cell::extent(cells);
        let row = |y| {
            joined(
                (0..width).map(|x| if cells.contains(&Cell::new(x, y)) { 'X' } else { '.' }),
                " ",
            )
        };
        (0..height).map(|y| format!("      {}\n", row(y))).chain(["\n".into()]).collect()
    }

    fn spot(self, spot: &Spot) -> String {
        let marked =
            |paint: Paint| if spot.mark.is_some() { paint.bold().underline() } else { paint };
        let stone = |colour: Colour, number: &str| {
            let hue = if colour == Colour::Black { AnsiColor::Cyan } else { AnsiColor::Yellow };
            self.paint(marked(hue.on_default()), &self.notation(format!("{colour}{number}")))
        };
        match spot.stone {
            Some(classical) => stone(classical.colour, ""),
            None if spot.quantum.is_empty() => self.paint(marked(Paint::new().dimmed()), "."),
            None => spot
                .quantum
                .iter()
                .map(|(colour, number)| stone(*colour, &number.to_string()))
                .collect(),
        }
    }

    /// A row's marks in words, as a comment, so that they show without colour too.
    fn marks(self, grid: &Grid, y: i64, row: &[Spot]) -> String {
        let mut marked: BTreeMap<Highlight, Vec<Place>> = BTreeMap::new();
        for (&x, spot) in grid.columns.iter().zip(row) {
            if let Some(mark) = spot.mark {
                marked.entry(mark).or_default().push(grid.name(Cell::new(x, y)));
            }
        }
        let phrases = marked
            .iter()
            .map(|(mark, cells)| format!("{}: {}", self.say(&mark.word()), joined(cells, " ")));
        if marked.is_empty() {
            String::new()
        } else {
            self.dim(&format!("  # {}", joined(phrases, "; ")))
        }
    }

    fn counter(self, held: bool) -> String {
        if held {
            self.paint(AnsiColor::Cyan.on_default(), &self.notation(Colour::Black))
        } else {
            self.dim(".")
        }
    }

    fn track(self, track: &Track) -> String {
        let (slots, mut out) = (track.slots(), String::new());
        let widest = track.cells.to_string().len().min(5);
        let rows = slots.len().div_ceil(TRACK_COLUMNS / (widest + 1));
        for row in slots.chunks(slots.len().div_ceil(rows)) {
            let (mut numbers, mut counters, mut pointer) =
                (String::new(), String::new(), String::new());
            for &slot in row {
                let number = slot.map_or_else(|| "...".into(), |(cell, _)| cell.to_string());
                let counter = slot.map_or_else(|| " ".into(), |(_, held)| self.counter(held));
                let _ = write!(numbers, " {number}");
                let _ = write!(counters, "{:width$}{counter}", "", width = number.len());
                if slot.is_some_and(|(cell, _)| track.changed == Some(cell)) {
                    pointer = format!(" {:>end$}\n", "^", end = numbers.len());
                }
            }
            let _ = write!(out, " {}\n {}\n{pointer}", self.dim(&numbers), counters.trim_end());
        }
        out + &self.aside(further(track.hidden))
    }

    /// A line for each layer, from the top. A small network says what each node needs, and `!`
    /// marks an output.
    fn network(self, network: &Network) -> String {
        let (shown, layers, mut out) = (&network.shown, network.layers(), String::new());
        for layer in (0..=layers.iter().copied().max().unwrap_or(0)).rev() {
            let mut width = 0;
            for (index, vertex) in
                shown.iter().enumerate().filter(|&(index, _)| layers[index] == layer)
            {
                let needs =
                    joined(vertex.needs.iter().map(|&need| shortened(shown[need].name)), ", ");
                let needs = if needs.is_empty() || shown.len() > 40 {
                    String::new()
                } else {
                    format!("({needs})")
                };
                let name = shortened(vertex.name) + if vertex.is_output { "!" } else { "" };
                let length = 4 + name.len() + needs.len();
                if width > 0 && width + length > TRACK_COLUMNS {
                    (out, width) = (out + "\n  ", 2);
                }
                let sign = if vertex.holds == Holding::Ghost {
                    "~".into()
                } else {
                    self.counter(vertex.holds == Holding::Counter)
                };
                let paint = if network.changed == Some(index) {
                    Paint::new().bold().underline()
                } else {
                    Paint::new()
                };
                let _ = write!(out, "  {sign} {}{}", self.paint(paint, &name), self.dim(&needs));
                width += length;
            }
            out.push('\n');
        }
        out + &self.aside(network.further())
    }

    /// A comment on what a picture leaves out, if it leaves out any.
    fn aside(self, note: Option<Text>) -> String {
        note.map(|note| format!("{}\n", self.dim(&format!("  # {}", self.say(&note)))))
            .unwrap_or_default()
    }

    /// Time runs to the right and cells upward.
    pub(crate) fn chart(self, chart: &Chart) -> String {
        let label =
            |row: usize| chart.label(((row as u64 + 1) * chart.cells_per_row).min(chart.cells));
        let margin = (0..chart.rows()).map(|row| label(row).chars().count()).max().unwrap_or(0) + 2;
        let (edge, corner, axis) = if self.ascii { (':', '+', "-") } else { ('│', '└', "─") };
        let mut out = String::new();
        for row in (0..chart.rows()).rev() {
            let label = label(row);
            let squares: String = (0..chart.columns())
                .map(|column| {
                    if chart.haunted(column, row) {
                        "~".into()
                    } else {
                        self.counter(chart.filled(column, row))
                    }
                })
                .collect();
            let _ = writeln!(out, "{}{squares}", self.dim(&format!("{label:>margin$} {edge}")));
        }
        let mut times = String::new();
        for column in (0..chart.columns()).step_by(if chart.turns < 1000 { 5 } else { 12 }) {
            times = format!("{times:column$}{}", column as u64 * chart.turns_per_column);
        }
        let (turns, cells, [_, noun]) =
            (chart.turns_per_column, chart.cells_per_row, chart.nouns());
        let legend = match (turns, cells) {
            (1, 1) => text!("{noun} upward, time to the right", "縦は{noun}、横は時間"; noun),
            _ => text!(
                "{noun} upward, {cells} a row; time to the right, {turns} a column",
                "縦は{noun}（1 行に {cells}）、横は時間（1 列に {turns}）"; noun
            ),
        };
        let foot = [
            format!("{corner}{}", axis.repeat(chart.columns())),
            format!(" {times}"),
            format!(" {}", self.say(&legend)),
        ];
        out.extend(foot.map(|line| format!("{:margin$} {}\n", "", self.dim(&line))));
        out
    }
}
