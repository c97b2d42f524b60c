//! Pictures for a terminal. A printed grid is a diagram: it pastes back into `expect board`.
//!
//! The functions here are methods of `Style`, which knows the language, and whether to use colour
//! or only ASCII. They return the text, and write nothing themselves.

mod tiling;

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style as AnsiStyle};

use super::picture::TrackSlot;
use super::words::hidden_stones;
use super::{Chart, Grid, Highlight, Holding, Network, Picture, Spot, Track, Vertex, shortened};
use crate::syntax::{Cell, Colour, Place};
use crate::text::{Style, Text, joined, text};

/// The width at which a track, or a layer of a network, goes on to another line.
const LINE_WIDTH: usize = 81;
/// A network with more nodes than this does not say what each needs.
const MOST_NODES_WITH_NEEDS: usize = 40;

impl Style {
    /// Prints a picture as lines, each of which ends in a line feed.
    pub(crate) fn picture(self, picture: &Picture) -> String {
        let body = match picture {
            Picture::Grid(grid) => return self.grid(grid),
            Picture::Tiling(tiling) => self.tiling(tiling),
            Picture::Track(track) => self.track(track),
            Picture::Network(network) => self.network(network),
        };
        body + &self.comment_line(picture.further())
    }

    /// Prints a board with its labels. Each row ends with a comment on its highlights.
    pub(crate) fn grid(self, grid: &Grid) -> String {
        let labels: Vec<String> = grid.columns.iter().map(|&x| grid.column_label(x)).collect();
        let mut widths: Vec<usize> = labels.iter().map(String::len).collect();
        for (index, spot) in grid.spots.iter().enumerate() {
            let column = index % labels.len();
            widths[column] = widths[column].max(printed_width(spot));
        }
        let margin = grid.rows.iter().map(|y| y.to_string().len()).max().unwrap_or(1) + 2;

        let padded = labels.iter().zip(&widths).map(|(label, width)| format!("{label:width$}"));
        let heading = self.dim(joined(padded, " ").trim_end());
        let mut out = format!("{:margin$}   {heading}\n", "");
        for (&y, row) in grid.rows.iter().zip(grid.spots.chunks(labels.len())) {
            out += &self.dim(&format!("{y:>margin$} |"));
            out += " ";
            for (spot, width) in row.iter().zip(&widths) {
                out += &self.spot(spot);
                out += &" ".repeat(width - printed_width(spot) + 1);
            }
            out += &self.dim("|");
            out += &self.highlights(grid, y, row);
            out += "\n";
        }
        out + &self.comment_line(hidden_stones(grid.hidden))
    }

    /// Prints a shape whose cells are counted from 0, and then a blank line. The REPL shows by this
    /// the animal that a problem is about.
    pub(crate) fn shape(self, cells: &[Cell]) -> String {
        let (width, height) = Cell::extent(cells);
        let mut out = String::new();
        for y in 0..height {
            let sign = |x| if cells.contains(&Cell::new(x, y)) { 'X' } else { '.' };
            out += &format!("      {}\n", joined((0..width).map(sign), " "));
        }
        out + "\n"
    }

    /// Prints one square: `●` or `○` for a stone, `.` if it is empty, or each of its quantum stones
    /// with the number of its move, as in `●1○2`.
    fn spot(self, spot: &Spot) -> String {
        let base = if spot.mark.is_some() { emphasis() } else { AnsiStyle::new() };
        let stone = |colour: Colour, label: String| {
            let hue = if colour == Colour::Black { AnsiColor::Cyan } else { AnsiColor::Yellow };
            self.paint(base.fg_color(Some(hue.into())), &self.notation(label))
        };
        let quantum_stone =
            |&(colour, number): &(Colour, u64)| stone(colour, format!("{colour}{number}"));
        match spot.stone {
            Some(ordinary) => stone(ordinary.colour, ordinary.colour.to_string()),
            None if spot.quantum.is_empty() => self.paint(base.dimmed(), "."),
            None => spot.quantum.iter().map(quantum_stone).collect(),
        }
    }

    /// Puts a row's highlights in words, as a comment, so that they show without colour too.
    fn highlights(self, grid: &Grid, y: i64, row: &[Spot]) -> String {
        let mut highlighted: BTreeMap<Highlight, Vec<Place>> = BTreeMap::new();
        for (&x, spot) in grid.columns.iter().zip(row) {
            if let Some(highlight) = spot.mark {
                highlighted.entry(highlight).or_default().push(grid.name(Cell::new(x, y)));
            }
        }
        self.comment_on_highlights(highlighted)
    }

    /// Prints the comment that lists the cells of each highlight, unless there are none.
    fn comment_on_highlights(self, highlighted: BTreeMap<Highlight, Vec<Place>>) -> String {
        if highlighted.is_empty() {
            return String::new();
        }
        let mut phrases = Vec::new();
        for (highlight, cells) in highlighted {
            phrases.push(format!("{}: {}", self.say(&highlight.word()), joined(cells, " ")));
        }
        self.dim(&format!("  # {}", phrases.join("; ")))
    }

    /// Prints the sign for what a cell or a node holds, which is one column wide.
    fn holding(self, holding: Holding) -> String {
        match holding {
            Holding::Nothing => self.dim("."),
            Holding::Pebble => {
                self.paint(AnsiColor::Cyan.on_default(), &self.notation(Colour::Black))
            }
            Holding::Ghost => "~".into(),
        }
    }

    /// Prints a track in as few rows as fit the line, all of about one length.
    fn track(self, track: &Track) -> String {
        let slots = track.slots();
        let digits = track.cells.to_string().len().min(5);
        let rows = slots.len().div_ceil(LINE_WIDTH / (digits + 1));
        slots.chunks(slots.len().div_ceil(rows)).map(|row| self.track_row(track, row)).collect()
    }

    /// Prints a line of numbers, a line of pebbles, and a pointer if the last move was in this row.
    fn track_row(self, track: &Track, row: &[TrackSlot]) -> String {
        let mut numbers = String::new();
        let mut pebbles = String::new();
        let mut pointer = String::new();
        for &slot in row {
            let TrackSlot::Cell { number, has_pebble } = slot else {
                numbers += " ...";
                pebbles += "    ";
                continue;
            };
            let label = number.to_string();
            numbers += &format!(" {label}");
            pebbles += &" ".repeat(label.len());
            pebbles += &self.holding(if has_pebble { Holding::Pebble } else { Holding::Nothing });
            if track.changed == Some(number) {
                pointer = format!(" {:>end$}\n", "^", end = numbers.len());
            }
        }
        format!(" {}\n {}\n{pointer}", self.dim(&numbers), pebbles.trim_end())
    }

    /// Prints a line for each layer, from the top. A small network says what each node needs, and
    /// `!` marks an output.
    fn network(self, network: &Network) -> String {
        let layers = network.layers();
        let top_layer = layers.iter().copied().max().unwrap_or(0);
        let mut out = String::new();
        for layer in (0..=top_layer).rev() {
            let mut used = 0;
            for (index, vertex) in network.shown.iter().enumerate() {
                if layers[index] != layer {
                    continue;
                }
                let name = shortened(&vertex.name) + if vertex.is_output { "!" } else { "" };
                let needs = needs_in_parentheses(network, vertex);
                let width = 4 + name.len() + needs.len();
                if used > 0 && used + width > LINE_WIDTH {
                    out += "\n  ";
                    used = 2;
                }
                used += width;

                let sign = self.holding(vertex.holds);
                let is_changed = network.changed == Some(index);
                let name =
                    self.paint(if is_changed { emphasis() } else { AnsiStyle::new() }, &name);
                out += &format!("  {sign} {name}{}", self.dim(&needs));
            }
            out.push('\n');
        }
        out
    }

    /// Prints a line of comment, if there is one to print.
    fn comment_line(self, comment: Option<Text>) -> String {
        match comment {
            Some(comment) => self.dim(&format!("  # {}", self.say(&comment))) + "\n",
            None => String::new(),
        }
    }

    /// Prints a chart, in which time runs to the right and cells upward.
    pub(crate) fn chart(self, chart: &Chart) -> String {
        // A row is labelled with the highest of its cells.
        let top_cell = |row: usize| ((row as u64 + 1) * chart.cells_per_row).min(chart.cells);
        let labels: Vec<String> = (0..chart.rows()).map(|row| chart.label(top_cell(row))).collect();
        let margin = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) + 2;
        let [edge, corner, axis] = if self.ascii { [":", "+", "-"] } else { ["│", "└", "─"] };

        let mut out = String::new();
        for (row, label) in labels.iter().enumerate().rev() {
            out += &self.dim(&format!("{label:>margin$} {edge}"));
            for column in 0..chart.columns() {
                out += &self.holding(chart.holding(column, row));
            }
            out += "\n";
        }
        for line in [
            format!("{corner}{}", axis.repeat(chart.columns())),
            format!(" {}", time_labels(chart)),
            format!(" {}", self.say(&legend(chart))),
        ] {
            out += &format!("{:margin$} {}\n", "", self.dim(&line));
        }
        out
    }
}

/// Returns the style of a highlighted square, or of the node that the last move changed.
fn emphasis() -> AnsiStyle {
    AnsiStyle::new().bold().underline()
}

/// Returns how many characters a spot is printed with, not counting the codes of its colours. The
/// columns of a board are padded by this.
fn printed_width(spot: &Spot) -> usize {
    Style::default().spot(spot).chars().count()
}

/// Returns the nodes that a vertex needs, as in `(a, b)`, or nothing if the network is large.
fn needs_in_parentheses(network: &Network, vertex: &Vertex) -> String {
    if vertex.needs.is_empty() || network.shown.len() > MOST_NODES_WITH_NEEDS {
        return String::new();
    }
    let names = vertex.needs.iter().map(|&need| shortened(&network.shown[need].name));
    format!("({})", joined(names, ", "))
}

/// Returns the line of times under a chart. Each starts in the column that it belongs to.
fn time_labels(chart: &Chart) -> String {
    let spacing = if chart.turns < 1000 { 5 } else { 12 };
    let mut line = String::new();
    for column in (0..chart.columns()).step_by(spacing) {
        let time = column as u64 * chart.turns_per_column;
        line = format!("{line:column$}{time}");
    }
    line
}

/// Says what a chart's axes are, and how far each has been merged.
fn legend(chart: &Chart) -> Text {
    let noun = chart.noun();
    match (chart.turns_per_column, chart.cells_per_row) {
        (1, 1) => text!("{noun}s upward, time to the right", "縦は{noun}、横は時間"; noun),
        (turns, cells) => text!(
            "{noun}s upward, {cells} a row; time to the right, {turns} a column",
            "縦は{noun}（1 行に {cells}）、横は時間（1 列に {turns}）"; noun
        ),
    }
}
