//! Tables that a game can compute, described so that any front end can ask for one.
//!
//! A game lists each kind of table as a `TableSubject`. `kifu table` and Python fill in its
//! `TableOptions` from what the user gave, and `tools/table` computes and prints the rows.
//!
//! A table has two layouts. As data, it is a list of rows, such as `cells, pebbles, turns`. For a
//! paper, it may be a *grid* of its first column against its second, in which each row is reduced
//! to a short *sign*, such as the number of turns, or `-` for impossible.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::draw::vector::{Drawing, Plot, PlotAxis, Series};
use crate::search::Budget;
use crate::syntax::Cell;
use crate::text::{Language, Text, quoted, text};

/// The most cells that a table may have.
const MOST_CELLS: u64 = 1_000_000;

/// A table that a game can compute.
pub(crate) struct TableSubject {
    /// The word by which a user asks for the table.
    pub(crate) name: &'static str,
    pub(crate) about: fn() -> Text,
    pub(crate) parameters: &'static [Parameter],
    /// Checks the options, and starts the table. The work is done as its rows are taken.
    pub(crate) table: fn(&TableOptions, &Budget) -> Result<Table, Text>,
    /// Draws the table's plot or other figure, if it has one.
    pub(crate) figure: Option<DrawTable>,
    /// Says why the record with this name has no rows. A table has this only if its rows come from
    /// records, by [`super::Tables::rows`].
    pub(crate) left_out: Option<fn(&str) -> Text>,
}

/// Draws a table as a figure. It is given rows only if they came from records. Any other table
/// works out what it draws from the options.
type DrawTable = fn(&TableOptions, &[Row], Language) -> Result<Drawing, Text>;

/// An option of a table.
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    /// What help calls the option's value, or `None` for a switch.
    pub(crate) value: Option<&'static str>,
    pub(crate) about: fn() -> Text,
}

/// The switch for a logarithmic axis across, which every plot has.
pub(crate) const LOG_X: Parameter = Parameter {
    name: "log-x",
    value: None,
    about: || text!("In a plot, a logarithmic axis across", "グラフの横軸を対数にする"),
};
/// The switch for a logarithmic axis upward, which every plot has.
pub(crate) const LOG_Y: Parameter = Parameter {
    name: "log-y",
    value: None,
    about: || text!("In a plot, a logarithmic axis upward", "グラフの縦軸を対数にする"),
};

/// Writes an option as the users of a front end do, from its name and perhaps a word for its value.
/// An error can then name a flag in the program, and a keyword argument in Python.
pub(crate) type SpellOption = fn(&str, Option<&str>) -> String;

/// The options that a user gave for a table, as text.
pub(crate) struct TableOptions {
    /// The text of each parameter that was given, by its name. A switch has an empty text.
    values: BTreeMap<&'static str, String>,
    spell: SpellOption,
}

impl TableOptions {
    /// Starts with no option given. Errors will name the options as `spell` does.
    pub(crate) fn new(spell: SpellOption) -> Self {
        Self { values: BTreeMap::new(), spell }
    }

    pub(crate) fn set(&mut self, parameter: &Parameter, text: String) {
        self.values.insert(parameter.name, text);
    }

    pub(crate) fn has(&self, parameter: &Parameter) -> bool {
        self.values.contains_key(parameter.name)
    }

    /// Reads a parameter's value, if it was given. The error of `read` says what it expected.
    pub(crate) fn get<T>(
        &self,
        parameter: &Parameter,
        read: impl FnOnce(&str) -> Result<T, Text>,
    ) -> Result<Option<T>, Text> {
        let Some(given) = self.values.get(parameter.name) else { return Ok(None) };
        match read(given) {
            Ok(value) => Ok(Some(value)),
            Err(why) => {
                let option = self.spelled(parameter.name);
                let given = quoted(given);
                Err(text!(
                    "`{option}` cannot be {given}: {why}",
                    "`{option}` に {given} は指定できません。{why}";
                    why
                ))
            }
        }
    }

    /// Refuses two parameters that exclude each other, if both were given.
    pub(crate) fn not_both(&self, one: &Parameter, other: &Parameter) -> Result<(), Text> {
        if !self.has(one) || !self.has(other) {
            return Ok(());
        }
        let one = self.spelled(one.name);
        let other = self.spelled(other.name);
        Err(text!(
            "give `{one}` or `{other}`, not both",
            "`{one}` と `{other}` は同時に指定できません"
        ))
    }

    /// Makes the error for a parameter that is required, and was not given.
    pub(crate) fn missing(&self, parameter: &Parameter) -> Text {
        let option = (self.spell)(parameter.name, parameter.value);
        text!("this table needs `{option}`", "この表には `{option}` が必要です")
    }

    /// Writes the option called `name` as the front end's users do.
    pub(crate) fn spelled(&self, name: &str) -> String {
        (self.spell)(name, None)
    }

    /// Plots some series, with the axes that [`LOG_X`] and [`LOG_Y`] ask for. The first of the
    /// `titles` is for the axis across.
    pub(crate) fn plot(
        &self,
        titles: [Text; 2],
        series: Vec<Series>,
        language: Language,
    ) -> Drawing {
        let [x_title, y_title] = titles.map(|title| title.get(language).to_owned());
        let x = PlotAxis { title: x_title, is_logarithmic: self.has(&LOG_X) };
        let y = PlotAxis { title: y_title, is_logarithmic: self.has(&LOG_Y) };
        Plot { x, y, series }.draw()
    }
}

/// Rows of data, and how a paper would lay them out.
pub(crate) struct Table {
    pub(crate) columns: &'static [&'static str],
    /// What the signs in the table's grid mean.
    pub(crate) legend: Option<Text>,
    /// Gives the cells of the shape that a column's heading names, such as an animal of gttt, if it
    /// names one. A typeset table draws that shape above the heading.
    pub(crate) shape: fn(&str) -> Option<Vec<Cell>>,
    /// The work for each row, in order.
    pub(crate) rows: Box<dyn Iterator<Item = Work>>,
    /// How the rows of an earlier run are read, if the table can go on from those.
    pub(crate) resumable: Option<Arc<dyn Resumable>>,
}

/// A table that can read its own rows back, so that a run need not repeat what an earlier one found.
pub(crate) trait Resumable: Send + Sync {
    /// The row that has these `entries`, and its place among the table's rows. There is none if the
    /// entries are malformed, or are those of another table.
    fn restore(&self, entries: &[&str]) -> Option<(usize, Row)>;

    /// Whether `row` says more than the `saved` one that has the same place.
    fn adds_to(&self, row: &Row, saved: &Row) -> bool;
}

/// The computation of one row, which may run on any thread.
pub(crate) type Work = Box<dyn FnOnce() -> Row + Send>;

impl Table {
    /// Makes a table of rows that are quick to compute.
    pub(crate) fn new(
        columns: &'static [&'static str],
        rows: impl Iterator<Item = Row> + 'static,
    ) -> Self {
        Self::computed(columns, rows, |row| row)
    }

    /// Makes a table with a row for each of `cases`. Each call of `row` is put off as a `Work`, so
    /// that slow rows can be computed side by side.
    pub(crate) fn computed<T: Send + 'static>(
        columns: &'static [&'static str],
        cases: impl Iterator<Item = T> + 'static,
        row: impl Fn(T) -> Row + Send + Sync + 'static,
    ) -> Self {
        let row = Arc::new(row);
        let work = move |case| -> Work {
            let row = row.clone();
            Box::new(move || row(case))
        };
        let rows = Box::new(cases.map(work));
        Self { columns, legend: None, shape: |_| None, rows, resumable: None }
    }
}

/// One row of data. If the table is printed as a grid, the row is one cell of that grid.
pub(crate) struct Row {
    /// One entry for each column.
    pub(crate) data: Vec<Datum>,
    /// The text that stands for the row in a grid, or `None` if the table is not printed as one.
    pub(crate) sign: Option<String>,
    /// A word that follows the first entry where that heads a line of a grid, since other lines have
    /// the same entry.
    pub(crate) qualifier: Option<&'static str>,
    /// Whether every question in the row was settled.
    pub(crate) is_decided: bool,
}

impl Row {
    pub(crate) fn new(data: impl Into<Vec<Datum>>) -> Self {
        Self { data: data.into(), sign: None, qualifier: None, is_decided: true }
    }

    /// Gives the row its [sign](Self::sign).
    pub(crate) fn signed(self, sign: impl ToString) -> Self {
        Self { sign: Some(sign.to_string()), ..self }
    }
}

/// One entry of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Datum {
    Number(u64),
    Word(String),
    Blank,
}

impl Datum {
    pub(crate) fn word(word: impl ToString) -> Self {
        Self::Word(word.to_string())
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word.clone(),
            Self::Blank => String::new(),
        }
    }
}

/// Refuses a table of more cells than the limit.
pub(crate) fn check_table_size(cells: u64) -> Result<(), Text> {
    if cells <= MOST_CELLS {
        return Ok(());
    }
    Err(text!(
        "a table can have at most {MOST_CELLS} cells, and this would have {cells}",
        "表のマスは {MOST_CELLS} 個までですが、これは {cells} 個になります"
    ))
}

/// Reads an option's list such as `1-4,7`, of numbers from 1 to `most`, and gives them ascending
/// and each once.
pub(crate) fn numbers(text: &str, most: u64) -> Result<Vec<u64>, Text> {
    numbers_from(1, text, most)
}

/// Does as [`numbers`], for numbers from `least` to `most`.
pub(crate) fn numbers_from(least: u64, text: &str, most: u64) -> Result<Vec<u64>, Text> {
    let mut all = Vec::new();
    for part in text.split(',') {
        let Some(range) = read_range(part, least..=most) else {
            return Err(text!(
                "expected a number or a range such as 1-10, from {least} to {most}",
                "{least} から {most} までの数か、1-10 のような範囲を書いてください"
            ));
        };
        let length = range.end() - range.start() + 1;
        check_table_size(all.len() as u64 + length)?;
        all.extend(range);
    }
    all.sort_unstable();
    all.dedup();
    Ok(all)
}

/// Reads `7` or `1-4`, if that is a range within `allowed` and is not empty.
fn read_range(text: &str, allowed: RangeInclusive<u64>) -> Option<RangeInclusive<u64>> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let from = from.trim().parse().ok()?;
    let to = to.trim().parse().ok()?;
    (allowed.contains(&from) && from <= to && allowed.contains(&to)).then_some(from..=to)
}
