//! The tables of the torus paper.

mod squares;
mod sweep;
mod winners;

use std::collections::BTreeSet;

use super::Gttt;
use super::animal::Animal;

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

pub(super) const ANIMALS: TableSubject = TableSubject {
    name: "animals",
    about: || text!("The animals and their shapes", "動物とその形"),
    example: "--animal-size 6 -o hexominoes.svg",
    parameters: &[NAMES, SIZE],
    table: |arguments, _| {
        let row = |animal: Animal| {
            let name = animal.known_as().map_or(Datum::Blank, |(_, name)| Datum::word(name));
            let cells = Datum::Number(animal.cells.len() as u64);
            Row::new([Datum::word(animal.label()), name, cells, Datum::word(animal.shape())])
        };
        Ok(Table::new(
            &["animal", "name", "cells", "shape"],
            animals(arguments)?.into_iter().map(row),
        ))
    },
    figure: Some(|arguments, _, _| {
        let panel = |(animal, number): (Animal, usize)| {
            let name =
                animal.known_as().map_or_else(|| number.to_string(), |(_, name)| name.to_owned());
            (name, vector::shape(&animal.cells))
        };
        Ok(Drawing::panels(
            &animals(arguments)?.into_iter().zip(1..).map(panel).collect::<Vec<_>>(),
        ))
    }),
    left_out: None,
};

pub(super) const PAIRINGS: TableSubject = TableSubject {
    name: "pairings",
    about: || {
        text!(
            "Whether each record's pairing blocks each animal",
            "各棋譜のペアリングが各動物を阻止するかどうか"
        )
    },
    example: "examples/gttt/pairings.kifr --animal-size 5",
    parameters: &[NAMES, SIZE],
    table: |arguments, _| {
        animals(arguments).map(|_| Table {
            shape,
            ..Table::new(&["pairing", "animal", "blocked"], std::iter::empty())
        })
    },
    figure: None,
    left_out: Some(|name| {
        text!(
            "{name} has no pairing, and is left out",
            "{name} にはペアリングがないため、表に入れません"
        )
    }),
};

/// Whether the game's pairing, if it has one, blocks each animal on the game's board.
pub(super) fn pairing_rows(
    game: &Gttt,
    title: Option<&str>,
    arguments: &TableOptions,
) -> Option<Vec<Row>> {
    let pairing = game.terms.pairing.as_ref()?;
    let name = title.map_or_else(|| pairing.to_string(), str::to_owned);
    let row = |animal: Animal| {
        let label = animal.label();
        let terms = Gttt::empty(game.terms.board, animal, false).terms;
        let blocked =
            terms.repeating(pairing.unit).all(|cells| pairing.is_covered_by(&cells, terms.board));
        Row::new([name.as_str(), &label, if blocked { "yes" } else { "no" }].map(Datum::word))
            .signed(if blocked { "yes" } else { "." })
    };
    Some(animals(arguments).ok()?.into_iter().map(row).collect())
}

/// The animals that the arguments ask for, each once.
fn animals(arguments: &TableOptions) -> Result<Vec<Animal>, Text> {
    arguments.not_both(&NAMES, &SIZE)?;
    let size = arguments.get(&SIZE, |text| Ok(sweep::count(text, LARGEST as u64)? as usize))?;
    let named = arguments.get(&NAMES, |text| text.split(',').map(animal).collect())?;
    let mut all: Vec<_> =
        named.or_else(|| size.map(Animal::of_size)).unwrap_or_else(Animal::all_named);
    let mut seen = BTreeSet::new();
    all.retain(|animal| size.is_some() || seen.insert(animal.label()));
    Ok(all)
}

fn shape(heading: &str) -> Option<Vec<Cell>> {
    animal(heading).ok().map(|animal| animal.cells)
}

fn animal(text: &str) -> Result<Animal, Text> {
    Animal::named(text.trim()).or_else(|| Animal::from_shape(text.trim())).ok_or_else(|| {
        text!(
            "expected a name from `kifu table animals`, or a connected shape such as XX./.XX",
            "`kifu table animals` にある名前か、XX./.XX のようなつながった図を書いてください"
        )
    })
}
