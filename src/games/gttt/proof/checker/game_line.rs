//! Reads the `game` line of a proof, which has just this form:
//!
//! ```text
//! game gttt [board infinite | board WxH [torus | cylinder | mobius | klein]]
//!     (line N | animal A [or A]…) [rules weak] [stones (P | B P W P) opening Q]
//!     [setup "ROWS"] [first W]
//! ```
//!
//! The parser is written by hand, and not made from kifu's grammar, because the checker imports
//! nothing from the rest of kifu: a fault there must not make a false proof pass. It stays small by
//! taking only this order of settings, with one space between words. `proof/verification.rs` puts any
//! other spelling into this one first.
//!
//! A *diagram* is text such as `XX./.XX`. A *figure* here is no drawing, but the cells of one
//! animal or line that wins, in one orientation. A *shape* is a figure that has been turned or
//! mirrored, and shifted so that one of its cells is at the origin. The Domino, `XX`, is one figure
//! and has four shapes: the origin with each of its neighbours.

use std::collections::{BTreeMap, BTreeSet};

use super::game::{Coord, Dimensions, ProofGame, Topology};
use crate::hypergraph::proof::checker::{GameWords, Player, TurnOrder};

/// An animal that a `game` line can give by name.
pub(crate) struct NamedAnimal {
    pub(crate) short_name: &'static str,
    pub(crate) name: &'static str,
    /// Its diagram: its rows, with `/` between them and an `X` for each cell.
    pub(crate) shape: &'static str,
}

/// The animals of the torus paper, which is the game's source, in its order. The checker can import
/// no list, so this one is here, and the rest of kifu uses it too.
pub(crate) const NAMED_ANIMALS: [NamedAnimal; 22] = [
    NamedAnimal { short_name: "I1", name: "Monomino", shape: "X" },
    NamedAnimal { short_name: "I2", name: "Domino", shape: "XX" },
    NamedAnimal { short_name: "I3", name: "Tic", shape: "XXX" },
    NamedAnimal { short_name: "L3", name: "El", shape: "XX/X." },
    NamedAnimal { short_name: "I4", name: "Skinny", shape: "XXXX" },
    NamedAnimal { short_name: "L4", name: "Elly", shape: "XXX/X.." },
    NamedAnimal { short_name: "T4", name: "Knobby", shape: "XXX/.X." },
    NamedAnimal { short_name: "S4", name: "Tippy", shape: "XX./.XX" },
    NamedAnimal { short_name: "O4", name: "Fatty", shape: "XX/XX" },
    NamedAnimal { short_name: "F5", name: "F", shape: ".XX/XX./.X." },
    NamedAnimal { short_name: "I5", name: "I", shape: "XXXXX" },
    NamedAnimal { short_name: "L5", name: "L", shape: "XXXX/X..." },
    NamedAnimal { short_name: "N5", name: "N", shape: "XXX./..XX" },
    NamedAnimal { short_name: "P5", name: "P", shape: "XXX/XX." },
    NamedAnimal { short_name: "T5", name: "T", shape: "XXX/.X./.X." },
    NamedAnimal { short_name: "U5", name: "U", shape: "XXX/X.X" },
    NamedAnimal { short_name: "V5", name: "V", shape: "XXX/X../X.." },
    NamedAnimal { short_name: "W5", name: "W", shape: "XX./.XX/..X" },
    NamedAnimal { short_name: "X5", name: "X", shape: ".X./XXX/.X." },
    NamedAnimal { short_name: "Y5", name: "Y", shape: "XXXX/.X.." },
    NamedAnimal { short_name: "Z5", name: "Z", shape: "XX./.X./.XX" },
    NamedAnimal { short_name: "Snaky", name: "Snaky", shape: "XXXX./...XX" },
];

/// The most cells of a figure, and the most figures of a game.
const MOST: usize = 64;

/// The most columns or rows of a finite board.
const LONGEST_SIDE: usize = 26;

/// The game that `line` gives, or `None` if the line is not of the form above.
pub(super) fn read(line: &str) -> Option<ProofGame> {
    let mut words = GameWords::after_name(line, "gttt")?;

    let mut size = None;
    let mut topology = Topology::Plane;
    if words.skip("board") && !words.skip("infinite") {
        size = Some(read_size(words.word()?)?);
        topology = read_topology(&mut words);
    }

    let figures = read_figures(&mut words)?;

    let is_weak = words.skip("rules");
    if is_weak {
        words.require("weak")?;
    }

    let mut turns = TurnOrder::read(&mut words)?;

    let mut setup = BTreeMap::new();
    if words.skip("setup") {
        setup.extend(read_board(unquoted(words.word()?)?, size)?);
    }

    turns.read_first(&mut words)?;
    if words.word().is_some() {
        return None;
    }
    let shapes = shapes(&figures);
    Some(ProofGame {
        size,
        topology,
        smallest_shape: shapes.iter().map(Vec::len).min()? as u64,
        cells_of_shapes: shapes.iter().map(Vec::len).sum(),
        shapes,
        is_weak,
        turns,
        setup,
    })
}

/// Reads the word that may follow a board's size.
fn read_topology(words: &mut GameWords<'_>) -> Topology {
    if words.skip("torus") {
        Topology::Torus
    } else if words.skip("cylinder") {
        Topology::Cylinder
    } else if words.skip("mobius") {
        Topology::Mobius
    } else if words.skip("klein") {
        Topology::Klein
    } else {
        Topology::Plane
    }
}

/// The game on the empty board of `game` in which the animal that `word` gives wins.
pub(super) fn with_animal(game: &ProofGame, word: &str) -> Option<ProofGame> {
    let figure = read_animal(word)?;
    let smallest_shape = figure.len() as u64;
    let shapes = shapes(&[figure]);
    let cells_of_shapes = shapes.iter().map(Vec::len).sum();
    Some(ProofGame { shapes, smallest_shape, cells_of_shapes, setup: BTreeMap::new(), ..*game })
}

/// Reads `line N` or `animal A [or A]…`, and gives each figure that wins in one orientation.
fn read_figures(words: &mut GameWords<'_>) -> Option<Vec<Vec<Coord>>> {
    if words.skip("line") {
        let length = words.number(MOST)? as i64;
        let straight = (0..length).map(|x| Coord { x, y: 0 }).collect();
        let diagonal = (0..length).map(|x| Coord { x, y: x }).collect();
        return Some(vec![straight, diagonal]);
    }
    words.require("animal")?;
    let mut figures = vec![read_animal(words.word()?)?];
    while figures.len() < MOST && words.skip("or") {
        figures.push(read_animal(words.word()?)?);
    }
    Some(figures)
}

/// Reads a number from 1 to `most`.
fn read_number(word: &str, most: usize) -> Option<i64> {
    let number = word.parse().ok()?;
    (1..=most as i64).contains(&number).then_some(number)
}

/// Reads `WxH`.
fn read_size(word: &str) -> Option<Dimensions> {
    let (width, height) = word.split_once('x')?;
    let width = read_number(width, LONGEST_SIDE)?;
    let height = read_number(height, LONGEST_SIDE)?;
    Some(Dimensions { width, height })
}

fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix('"')?.strip_suffix('"')
}

/// Reads the name of an animal, or its diagram in quotes, and gives its figure.
fn read_animal(word: &str) -> Option<Vec<Coord>> {
    let named = NAMED_ANIMALS.iter().find(|named| named.short_name == word || named.name == word);
    let shape = match named {
        Some(named) => named.shape,
        None => unquoted(word)?,
    };
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(shape.split('/')) {
        for (x, symbol) in (0..).zip(row.chars()) {
            match symbol {
                'X' => cells.push(Coord { x, y }),
                '.' => {}
                _ => return None,
            }
        }
    }
    (1..=MOST).contains(&cells.len()).then_some(cells)
}

/// Reads rows of `B`, `W` and `.` with `/` between them, and gives their stones. The rows must have
/// the board's `size`, and on the infinite board they must make a rectangle.
fn read_board(rows: &str, size: Option<Dimensions>) -> Option<Vec<(Coord, Player)>> {
    let height = rows.split('/').count() as i64;
    let width = rows.split('/').next()?.len() as i64;
    if size.is_some_and(|size| size.width != width || size.height != height) {
        return None;
    }
    let mut stones = Vec::new();
    for (y, row) in (0..).zip(rows.split('/')) {
        if row.len() as i64 != width {
            return None;
        }
        for (x, symbol) in (0..).zip(row.bytes()) {
            match symbol {
                b'B' => stones.push((Coord { x, y }, Player::Black)),
                b'W' => stones.push((Coord { x, y }, Player::White)),
                b'.' => {}
                _ => return None,
            }
        }
    }
    Some(stones)
}

/// The distinct shapes of these `figures`: each figure in each of the eight orientations, with each
/// of its cells at the origin in turn. The placements through any cell of the board are then found
/// by putting each shape's origin there.
fn shapes(figures: &[Vec<Coord>]) -> Vec<Vec<Coord>> {
    let mut shapes = BTreeSet::new();
    for figure in figures {
        for origin in figure {
            for kind in 0..8 {
                let moved = |cell: &Coord| cell.shifted(-origin.x, -origin.y).turned(kind);
                let mut shape: Vec<Coord> = figure.iter().map(moved).collect();
                shape.sort_unstable();
                shapes.insert(shape);
            }
        }
    }
    shapes.into_iter().collect()
}
