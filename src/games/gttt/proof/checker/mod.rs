//! Checks a proof of this game against every reply, with no search.
//!
//! This folder and the shared checker of strategies are all that a proof asks you to trust, and they
//! import nothing from the rest of kifu. The book's page "Proofs" defines the format. Its page "How the
//! solvers work" proves every fact that the checker relies on, and the comments here cite those facts
//! by name.
//!
//! | file | job |
//! | --- | --- |
//! | this one | reads a proof's position, and gives its argument to the part that checks it |
//! | `game`, `game_line` | the rules, and the line that gives their settings |
//! | `draws` | draws from the empty board, by a pairing or by Theorem 2 |
//! | `bitboard` | at most 128 cells as bits, for the checker of strategies |
//! | `zones`, `zone_entry` | wins on a board of any size |

mod bitboard;
mod draws;
mod game;
mod game_line;
mod zone_entry;
mod zones;

// A proof that has been accepted can also be played. That reads its lines with the checker's own
// types, so that what is played is what was checked.
pub(crate) use bitboard::{bit_position, cell_names};
pub(crate) use draws::ArrowTile;
pub(crate) use game::{Coord, Dimensions, ProofGame};
pub(crate) use game_line::{NAMED_ANIMALS, NamedAnimal};
pub(crate) use zone_entry::{WrittenEntry, ZoneClaim};
use zones::CheckedZones;

use crate::hypergraph::proof::checker::{
    Bitboard, Deadline, LineError, Player, ProofError, ProofLines, ProofResult, UNLIMITED,
    check_strategies, read_result,
};

/// What a proof has been found to prove.
pub(super) struct Proved {
    /// The `game` line that was read, and any lines of stones.
    pub(super) game: String,
    /// The rules and the starting position that those lines give.
    pub(super) rules: ProofGame,
    pub(super) result: ProofResult,
    pub(super) method: ProofMethod,
}

/// The kind of argument that a proof makes.
pub(super) enum ProofMethod {
    Pairing,
    Theorem2,
    Strategies { positions: usize, board: Box<Bitboard> },
    Zones { entries: usize },
}

/// Checks the lines between a proof's first and its `end`.
pub(super) fn check_body(
    lines: &mut ProofLines<'_>,
    deadline: &Deadline<'_>,
) -> Result<Proved, ProofError> {
    let (game, header) = read_position(lines)?;
    let result = read_result(lines)?;

    let has_strategies =
        ["strategy", "walls", "part"].iter().any(|word| lines.current().starts_with(word));
    let method = match result {
        ProofResult::Win { winner, within } if lines.current() == "zones" => {
            check_zones(lines, &game, winner, within.unwrap_or(UNLIMITED), deadline)?
        }
        ProofResult::Draw if game.is_fresh() && !has_strategies => {
            check_draw_from_the_start(lines, &game, deadline)?
        }
        _ => {
            let part = read_part(lines, &game)?;
            let board =
                game.bitboard(part.as_ref(), deadline).map_err(|error| lines.error(error))?;
            let positions = check_strategies(lines, &board, result, deadline)?;
            ProofMethod::Strategies { positions, board: Box::new(board) }
        }
    };
    Ok(Proved { game: header, rules: game, result, method })
}

/// Whether `line` is a `game` line in the one spelling that the checker reads. The caller respells
/// any other line before it hands it over.
pub(super) fn is_game_line(line: &str) -> bool {
    game_line::read(line).is_some()
}

/// Reads the `game` line and any lines of stones. Gives the game, and those lines as one. Lines
/// such as `white 500,7` give stones of the infinite board that no `setup` can draw.
fn read_position(lines: &mut ProofLines<'_>) -> Result<(ProofGame, String), ProofError> {
    let Some(mut game) = game_line::read(lines.current()) else {
        return Err(lines.expected("`game gttt …`"));
    };
    let mut header = lines.advance();
    for (prefix, player) in [("black ", Player::Black), ("white ", Player::White)] {
        let Some(words) = lines.current().strip_prefix(prefix) else { continue };
        let Some(cells) = zone_entry::read_cells(&game, words) else {
            return Err(lines.expected("`X,Y …`"));
        };
        for cell in cells {
            if game.setup.insert(cell, player).is_some() {
                return Err(lines.error(LineError::StoneTwice { x: cell.x + 1, y: cell.y + 1 }));
            }
        }
        header = format!("{header}; {}", lines.advance());
    }
    Ok((game, header))
}

/// Reads any line `part ANIMAL`, and gives the game in which that animal wins on the board of `game`.
fn read_part(
    lines: &mut ProofLines<'_>,
    game: &ProofGame,
) -> Result<Option<ProofGame>, ProofError> {
    let Some(animal) = lines.current().strip_prefix("part ") else { return Ok(None) };
    let Some(part) = game_line::with_animal(game, animal) else {
        return Err(lines.expected("`part ANIMAL`"));
    };
    lines.advance();
    Ok(Some(part))
}

/// Checks a draw from the empty board, by an argument that serves either player.
fn check_draw_from_the_start(
    lines: &mut ProofLines<'_>,
    game: &ProofGame,
    deadline: &Deadline<'_>,
) -> Result<ProofMethod, ProofError> {
    let method = if let Some(tile) = lines.current().strip_prefix("pairing ") {
        draws::check_pairing(game, tile, deadline).map_err(|error| lines.error(error))?;
        ProofMethod::Pairing
    } else if lines.current() == "theorem-2" {
        draws::check_theorem_2(game, deadline).map_err(|error| lines.error(error))?;
        ProofMethod::Theorem2
    } else {
        return Err(lines.expected("`strategy`, `pairing`, `theorem-2`"));
    };
    lines.advance();
    Ok(method)
}

/// Checks the line `zones` and its entries, which must show that `winner` wins `within` so many
/// stones.
fn check_zones(
    lines: &mut ProofLines<'_>,
    game: &ProofGame,
    winner: Player,
    within: u64,
    deadline: &Deadline<'_>,
) -> Result<ProofMethod, ProofError> {
    lines.require("zones")?;
    let mut zones = CheckedZones::new(game, winner, deadline);
    while lines.current().contains('|') {
        let Some(entry) = WrittenEntry::read(lines.current(), game, zones.count()) else {
            return Err(lines.expected("`TURN MOVES SPARE | OWN | OTHER | ZONE | CELL | NEXT`"));
        };
        zones.add(entry).map_err(|error| lines.error(error))?;
        lines.advance();
    }
    if !zones.last_serves_the_start(within) {
        return Err(lines.error(LineError::NotTheStart));
    }
    Ok(ProofMethod::Zones { entries: zones.count() })
}
