//! Tables that a game can compute, described so that any front end can ask for one.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::draw::vector::{Drawing, Plot, PlotAxis, Series};
use crate::search::Budget;
use crate::syntax::Cell;
use crate::text::{Language, Text, quoted, text};

/// The most cells that a table may have.
const CELLS: usize = 1_000_000;

/// What a table can be about.
pub(crate) struct TableSubject {
    pub(crate) name: &'static str,
    pub(crate) about: fn() -> Text,
    /// The arguments of a typical call.
    pub(crate) example: &'static str,
    pub(crate) parameters: &'static [Parameter],
    /// Checks the arguments. The work is done as the rows are taken.
    pub(crate) table: fn(&TableOptions, &Budget) -> Result<Table, Text>,
    pub(crate) figure: Option<DrawTable>,
    /// If the rows come from records, by [`super::Tables::rows`]: why the record with this name
    /// has none.
    pub(crate) left_out: Option<fn(&str) -> Text>,
}

/// It is given the rows that came from records.
type DrawTable = fn(&TableOptions, &[Row], Language) -> Result<Drawing, Text>;

/// An option of a table.
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    /// What to call its value in help; `None` for a switch.
    pub(crate) value: Option<&'static str>,
    pub(crate) about: fn() -> Text,
}

/// The options of every plot.
pub(crate) const LOG_X: Parameter = Parameter {
    name: "log-x",
    value: None,
    about: || text!("In a plot, a logarithmic axis across", "グラフの横軸を対数にする"),
};
pub(crate) const LOG_Y: Parameter = Parameter {
    name: "log-y",
    value: None,
    about: || text!("In a plot, a logarithmic axis upward", "グラフの縦軸を対数にする"),
};

/// The text that was given for each parameter. That of a switch is empty.
#[derive(Default)]
pub(crate) struct TableOptions(pub(crate) BTreeMap<&'static str, String>);

impl TableOptions {
    pub(crate) fn has(&self, parameter: &Parameter) -> bool {
        self.0.contains_key(parameter.name)
    }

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

    /// A parameter's value, if it was given. `read` says what it expected of one that it refuses.
    pub(crate) fn get<T>(
        &self,
        parameter: &Parameter,
        read: impl FnOnce(&str) -> Result<T, Text>,
    ) -> Result<Option<T>, Text> {
        let Some(given) = self.0.get(parameter.name) else { return Ok(None) };
        read(given).map(Some).map_err(|why| {
            let (name, given) = (parameter.name, quoted(given));
            text!(
                "`--{name}` cannot be {given}: {why}",
                "`--{name}` に {given} は指定できません。{why}";
                why
            )
        })
    }

    /// Refuses two parameters that exclude each other.
    pub(crate) fn not_both(&self, one: &Parameter, other: &Parameter) -> Result<(), Text> {
        let (both, one, other) = (self.has(one) && self.has(other), one.name, other.name);
        let refusal = text!(
            "give `--{one}` or `--{other}`, not both",
            "`--{one}` と `--{other}` は同時に指定できません"
        );
        if both { Err(refusal) } else { Ok(()) }
    }
}

impl Parameter {
    /// The error for a call without it.
    pub(crate) fn missing(&self) -> Text {
        let (name, value) = (self.name, self.value.unwrap_or_default());
        text!("this table needs `--{name} {value}`", "この表には `--{name} {value}` が必要です")
    }
}

/// Rows of data, and how a paper would lay them out.
pub(crate) struct Table {
    pub(crate) columns: &'static [&'static str],
    /// What the signs of its grid mean.
    pub(crate) legend: Option<Text>,
    /// The cells of the shape that a heading of its grid names, if it names one.
    pub(crate) shape: fn(&str) -> Option<Vec<Cell>>,
    pub(crate) rows: Box<dyn Iterator<Item = Work>>,
}

/// What computes a row, on any thread.
pub(crate) type Work = Box<dyn FnOnce() -> Row + Send>;

impl Table {
    pub(crate) fn new(
        columns: &'static [&'static str],
        rows: impl Iterator<Item = Row> + 'static,
    ) -> Self {
        Self::computed(columns, rows, |row| row)
    }

    /// With a row for each of `cases`, for rows that are worth computing side by side.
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
        Self { columns, legend: None, shape: |_| None, rows: Box::new(cases.map(work)) }
    }
}

pub(crate) struct Row {
    pub(crate) data: Vec<Datum>,
    /// In a table of two keys, the row's entry in a grid of the first against the second.
    pub(crate) sign: Option<String>,
    /// Whether every question in it was settled.
    pub(crate) is_decided: bool,
}

impl Row {
    pub(crate) fn new(data: impl Into<Vec<Datum>>) -> Self {
        Self { data: data.into(), sign: None, is_decided: true }
    }

    pub(crate) fn signed(self, sign: impl ToString) -> Self {
        Self { sign: Some(sign.to_string()), ..self }
    }
}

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
    if cells <= CELLS as u64 {
        return Ok(());
    }
    Err(text!(
        "a table can have at most {CELLS} cells, and this would have {cells}",
        "表のマスは {CELLS} 個までですが、これは {cells} 個になります"
    ))
}

/// Reads numbers and ranges, and gives them ascending and each once.
pub(crate) fn numbers(text: &str, most: u64) -> Result<Vec<u64>, Text> {
    let mut all = Vec::new();
    for part in text.split(',') {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        let range = from.trim().parse::<u64>().ok().zip(to.trim().parse().ok());
        let (from, to) =
            range.filter(|&(from, to)| 1 <= from && from <= to && to <= most).ok_or_else(|| {
                text!(
                    "expected a number or a range such as 1-10, from 1 to {most}",
                    "1 から {most} までの数か、1-10 のような範囲を書いてください"
                )
            })?;
        check_table_size(all.len() as u64 + (to - from + 1))?;
        all.extend(from..=to);
    }
    all.sort_unstable();
    all.dedup();
    Ok(all)
}
