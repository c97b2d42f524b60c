//! The tables of the torus paper. The two that need no solver are here, and the others have a file
//! each.
//!
//! Each `TableSubject` is one table of `kifu table`, and each `Parameter` is one of its options.
//! The *torus paper* is this game's source, which the book's page "Sources and errata" names.

mod grid;
mod squares;
mod sweep;
mod winners;

use std::collections::BTreeSet;

use super::{Animal, Gttt, Target, Terms};
use crate::draw::vector::{self, Drawing};
use crate::model::{Datum, Parameter, Row, Table, TableOptions, TableSubject};
use crate::syntax::Cell;
use crate::text::{Text, text};

pub(super) use squares::SQUARES;
pub(super) use winners::WINNERS;

/// The most cells of the animals that are listed by size.
const LARGEST: usize = 10;

const NAMES: Parameter = Parameter {
    name: "animals",
    value: Some("ANIMALS"),
    about: || {
        text!(
            "Names or shapes, such as F,Snaky,XX./.XX; where games are solved, T+W is either [default: the torus paper's 22]",
            "名前か図。F,Snaky,XX./.XX など。勝敗の表では T+W で「どちらでもよい」 [既定: 論文の 22 種]"
        )
    },
};

const SIZE: Parameter = Parameter {
    name: "animal-size",
    value: Some("N"),
    about: || {
        text!(
            "Every animal with this many cells, up to {LARGEST}",
            "この細胞数（{LARGEST} まで）のすべての動物"
        )
    },
};

/// The table that lists animals, which can also be a figure of them.
pub(super) const ANIMALS: TableSubject = TableSubject {
    name: "animals",
    about: || text!("The animals and their shapes", "動物とその形"),
    parameters: &[NAMES, SIZE],
    table: |options, _| animals_table(options),
    figure: Some(|options, _, _| animals_figure(options)),
    left_out: None,
};

/// A row for each animal: its label, its name if it has one, its number of cells and its shape.
fn animals_table(options: &TableOptions) -> Result<Table, Text> {
    let row = |animal: Animal| {
        let name = animal.known_as().map_or(Datum::Blank, |named| Datum::word(named.name));
        let cells = Datum::Number(animal.cells.len() as u64);
        Row::new([Datum::word(animal.label()), name, cells, Datum::word(animal.shape())])
    };
    Ok(Table::new(&["animal", "name", "cells", "shape"], animals(options)?.into_iter().map(row)))
}

/// A panel for each animal, under its name or else its number.
fn animals_figure(options: &TableOptions) -> Result<Drawing, Text> {
    let mut panels = Vec::new();
    for (index, animal) in animals(options)?.into_iter().enumerate() {
        let caption = match animal.known_as() {
            Some(named) => named.name.to_owned(),
            None => (index + 1).to_string(),
        };
        panels.push((caption, vector::shape(&animal.cells)));
    }
    Ok(Drawing::panels(&panels))
}

/// The table of which pairings block which animals. Its rows come from records, by
/// [`pairing_rows`].
pub(super) const PAIRINGS: TableSubject = TableSubject {
    name: "pairings",
    about: || {
        text!(
            "Whether each record's pairing blocks each animal",
            "各棋譜のペアリングが各動物を阻止するかどうか"
        )
    },
    parameters: &[NAMES, SIZE],
    table: |options, _| {
        // Wrong animals are refused here, before any record is read.
        animals(options)?;
        let table = Table::new(&["pairing", "animal", "blocked"], std::iter::empty());
        Ok(Table { shape, ..table })
    },
    figure: None,
    left_out: Some(|name| {
        text!(
            "{name} has no pairing, and is left out",
            "{name} にはペアリングがないため、表に入れません"
        )
    }),
};

/// Whether the game's pairing, if it has one, blocks each animal on the game's board. It does if
/// every placement contains a whole pair. Each row also has a sign, `yes` or `.`, for the grid of
/// pairings against animals.
pub(super) fn pairing_rows(
    game: &Gttt,
    title: Option<&str>,
    options: &TableOptions,
) -> Option<Vec<Row>> {
    let pairing = game.terms.pairing.as_ref()?;
    let name = match title {
        Some(title) => title.to_owned(),
        None => pairing.to_string(),
    };
    let mut rows = Vec::new();
    for animal in animals(options).ok()? {
        let label = animal.label();
        let terms = Terms::new(game.terms.board, Target::Animals(vec![animal]));
        let mut placements = terms.placements_up_to_shifts(pairing.unit);
        let is_blocked = placements.all(|cells| pairing.has_pair_in(&cells, terms.board));
        let word = if is_blocked { "yes" } else { "no" };
        let sign = if is_blocked { "yes" } else { "." };
        rows.push(Row::new([name.as_str(), &label, word].map(Datum::word)).signed(sign));
    }
    Some(rows)
}

/// The animals that the options ask for, each once.
fn animals(options: &TableOptions) -> Result<Vec<Animal>, Text> {
    options.not_both(&NAMES, &SIZE)?;
    if let Some(size) = options.get(&SIZE, |text| sweep::count(text, LARGEST as u64))? {
        return Ok(Animal::of_size(size as usize));
    }
    let named = options.get(&NAMES, |text| text.split(',').map(animal).collect())?;
    let mut animals = named.unwrap_or_else(Animal::all_named);
    let mut seen = BTreeSet::new();
    animals.retain(|animal| seen.insert(animal.label()));
    Ok(animals)
}

/// The cells of the animal that a `heading` names, so that a figure of the table can draw it.
fn shape(heading: &str) -> Option<Vec<Cell>> {
    animal(heading).ok().map(|animal| animal.cells)
}

/// Reads the name or the shape of an animal.
fn animal(text: &str) -> Result<Animal, Text> {
    Animal::named(text.trim()).or_else(|| Animal::from_shape(text.trim())).ok_or_else(|| {
        text!(
            "expected a name from `kifu table animals`, or a connected shape such as XX./.XX",
            "`kifu table animals` にある名前か、XX./.XX のようなつながった図を書いてください"
        )
    })
}
