//! Reads the `.pg` format of Mayer-Eichberger and Saffidine, for `kifu import`.
//!
//! A file has sections such as `#positions`, which lists the cells, and `#blackwins`, which has one of
//! Black's sets on each line. Each stone is placed at a *time*, and `#blackturns` says which of the
//! `#times` are Black's. The file asks whether Black can win within them. `sections` splits a file up,
//! `order` finds the settings that give its times, and this file writes the record.

mod order;
mod sections;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Positional;
use super::names::is_cell_name;
use crate::model::{ImportDetail, Imported, Imports};
use crate::syntax::{Colour, Word};
use crate::text::{Code, Diagnostic, ForeignFile, Text, counted, joined, printable, quoted, text};
use order::TimeOrder;
use sections::{PgFile, Section};

impl Imports for Positional {
    fn formats() -> Text {
        text!(
            "positional games in Mayer-Eichberger and Saffidine's `.pg` format",
            "Mayer-Eichberger と Saffidine の `.pg` 形式のポジショナルゲーム"
        )
    }

    fn recognises(file: &ForeignFile) -> bool {
        PgFile::is_meant_by(&file.text)
    }

    fn import(file: &ForeignFile, _: ImportDetail) -> Result<Imported, Diagnostic> {
        let pg = PgFile::read(&file.text)?;
        let cells = ImportedCells::new(&pg)?;
        let order = TimeOrder::read(&pg)?;

        let mut record = comments_of(&file.text);
        record += &format!("game positional{}\n", order.settings()?);
        record += &cells.renamings();
        record += &format!("cells [{}]\n", joined(&cells.names, ", "));
        record += &sets(&pg, &cells)?;
        record += &setup(&pg, &cells)?;
        record += &question(&pg, &order, &cells)?;
        Ok(Imported { record, warnings: Vec::new() })
    }
}

/// The cells of a file, under names that a record can have.
struct ImportedCells<'a> {
    own_names: Vec<&'a str>,
    names: Vec<String>,
    indices: FxHashMap<&'a str, usize>,
}

impl<'a> ImportedCells<'a> {
    fn new(pg: &PgFile<'a>) -> Result<Self, Diagnostic> {
        let indices = pg.declared(Section::Positions)?;
        let own_names = Vec::from_iter(pg.words(Section::Positions).map(|word| word.text));
        let mut taken = FxHashSet::from_iter(own_names.iter().map(|&name| name.to_owned()));
        let mut names = Vec::new();
        for (number, &own) in (1..).zip(&own_names) {
            names.push(if is_cell_name(own) {
                own.to_owned()
            } else {
                new_name(own, number, &mut taken)
            });
        }
        Ok(Self { own_names, names, indices })
    }

    /// The index of the cell that `word` names.
    fn index(&self, word: &Word<'_>) -> Result<usize, Diagnostic> {
        self.indices.get(word.text).copied().ok_or_else(|| {
            let name = quoted(word.text);
            let message =
                text!("`#positions` does not list {name}", "{name} は `#positions` にありません");
            Diagnostic::new(Code::UNKNOWN_NAME, word.span, message).did_you_mean(
                word.text,
                word.span,
                &self.own_names,
            )
        })
    }

    /// The indices of the cells that `words` name, in their order and each once.
    fn indices<'w>(
        &self,
        words: impl Iterator<Item = &'w Word<'w>>,
    ) -> Result<Vec<usize>, Diagnostic> {
        let mut cells: Vec<usize> = words.map(|word| self.index(word)).collect::<Result<_, _>>()?;
        let mut seen = FxHashSet::default();
        cells.retain(|&cell| seen.insert(cell));
        Ok(cells)
    }

    fn listed(&self, cells: &[usize]) -> String {
        joined(cells.iter().map(|&cell| &self.names[cell]), ", ")
    }

    /// A comment for each cell whose name has been changed.
    fn renamings(&self) -> String {
        let mut comments = String::new();
        for (own, name) in self.own_names.iter().zip(&self.names).filter(|(own, name)| own != name)
        {
            comments += &format!("# The file calls {name} `{}`.\n", printable(own));
        }
        comments
    }
}

/// A name that is not yet `taken`, for the cell of this `number` whose `own` name is no cell's. For
/// example, `7` becomes `c7`, and `top`, if it is the third cell, becomes `top_3`.
fn new_name(own: &str, number: usize, taken: &mut FxHashSet<String>) -> String {
    let mut name = own.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert(0, 'c');
    }
    while !is_cell_name(&name) || !taken.insert(name.clone()) {
        name += &format!("_{number}");
    }
    name
}

/// The file's own lines of comment, which may draw its board, as comments of the record.
fn comments_of(text: &str) -> String {
    let mut comments = String::new();
    for comment in text.split(['\n', '\r']).filter_map(|line| line.trim().strip_prefix('%')) {
        let comment = comment.trim_start_matches('%').replace('\t', " ");
        if !comment.is_empty() {
            comments += &format!("#{}\n", printable(&comment));
        }
    }
    comments
}

/// A `set` statement for each different set. One that both players have takes no colour.
fn sets(pg: &PgFile<'_>, cells: &ImportedCells<'_>) -> Result<String, Diagnostic> {
    let read = |section| -> Result<Vec<Vec<usize>>, Diagnostic> {
        pg.lines(section).iter().map(|line| cells.indices(line.iter())).collect()
    };
    let sets = [read(Section::BlackWins)?, read(Section::WhiteWins)?];
    let unordered = |set: &Vec<usize>| BTreeSet::from_iter(set.iter().copied());
    let known = sets.each_ref().map(|sets| FxHashSet::from_iter(sets.iter().map(unordered)));

    let mut statements = String::new();
    let mut written = FxHashSet::default();
    for player in Colour::BOTH {
        for set in sets[player as usize].iter().filter(|set| written.insert(unordered(set))) {
            let is_shared = known[player.other() as usize].contains(&unordered(set));
            let owner = if is_shared { String::new() } else { format!("{player} ") };
            statements += &format!("set {owner}[{}]\n", cells.listed(set));
        }
    }
    Ok(statements)
}

/// The `setup` of the file's initial stones, if it has any.
fn setup(pg: &PgFile<'_>, cells: &ImportedCells<'_>) -> Result<String, Diagnostic> {
    let blacks = cells.indices(pg.words(Section::BlackInitials))?;
    let whites = cells.indices(pg.words(Section::WhiteInitials))?;
    let has_black = FxHashSet::from_iter(&blacks);
    for word in pg.words(Section::WhiteInitials) {
        if has_black.contains(&cells.index(word)?) {
            let name = quoted(word.text);
            let message = text!(
                "both players start with a stone on {name}",
                "{name} に両者の初期配置の石があります"
            );
            return Err(Diagnostic::new(Code::BAD_SETTING, word.span, message));
        }
    }

    let mut stones = Vec::new();
    for (colour, own) in Colour::BOTH.into_iter().zip([blacks, whites]) {
        stones.extend(own.into_iter().map(|cell| format!("{colour} {}", cells.names[cell])));
    }
    Ok(if stones.is_empty() { String::new() } else { format!("setup [{}]\n", stones.join(", ")) })
}

/// Comments that give the file's question, and any limit that it puts on the first move.
fn question(
    pg: &PgFile<'_>,
    order: &TimeOrder,
    cells: &ImportedCells<'_>,
) -> Result<String, Diagnostic> {
    let times = counted(order.times() as u64, "time", "手");
    let times = times.get(crate::text::Language::English);
    let moves = order.times_of(Colour::Black);
    let mut comments = format!(
        "# The file asks whether ● can win within its {times}, of which ● has {moves}.\n\
         # The answer is yes if `show best` gives `● in {moves}` or fewer.\n"
    );
    let first_moves = cells.indices(pg.words(Section::FirstMoves))?;
    if !first_moves.is_empty() {
        let first_moves = cells.listed(&first_moves);
        comments += &format!(
            "# The file's `#firstmoves` allows only these first moves: {first_moves}\n\
             # This record allows any, so its answer differs if only another move wins.\n"
        );
    }
    Ok(comments)
}
