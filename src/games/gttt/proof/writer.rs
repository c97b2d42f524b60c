//! Writes a proof by whichever argument decided the position.
//!
//! A proof is a header, a `result` line, an argument and `end`. The argument is a pairing or
//! Theorem 2 for a draw from the empty board, strategies where at most 128 cells are empty, or zones
//! for a win on a larger board.

use crate::games::gttt::solver::{EntryUse, GtttAnalysis, Motion, ZoneEntry};
use crate::games::gttt::{Gttt, Reason};
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::SIGNATURE;
use crate::hypergraph::proof::draft::{check_line_count, check_line_lengths, require_later_format};
use crate::hypergraph::proof::strategies::{self, check_provable, win_line};
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::{joined, text};

/// The nodes in which zones must be found, where a strategy can be written if they are not.
const NODES_FOR_ZONES: u64 = 1 << 20;

/// The whole text of a proof of who wins `game`.
pub(super) fn prove(game: &Gttt, search: &Search) -> Decided<String> {
    check_provable(game)?;
    // Half of the memory is for the search's table, and half for the proof.
    let search = &search.split(2);
    let mut analysis = GtttAnalysis::new(search);
    let decision = analysis.decision(game)?;
    let mut proof = header(game);
    match decision.winner {
        None => write_draw(&mut proof, game, &decision.reason, &mut analysis, search)?,
        Some(winner) => match analysis.whole_board(game) {
            Some(engine) => strategies::write_win(&mut proof, game, winner, engine, search)?,
            None => write_large_win(&mut proof, game, winner, &mut analysis, search)?,
        },
    }
    proof += "end\n";
    Ok(proof)
}

/// The lines that say what position a proof is about.
pub(crate) fn header(game: &Gttt) -> String {
    let mut lines = format!("{SIGNATURE}\n{}\n", game.game_line());
    // Stones that no `setup` can draw get lines of their own, such as `white 500,7`.
    if game.setup_diagram().is_none() {
        for colour in Colour::BOTH {
            let stones = game.stones.of(colour);
            if !stones.is_empty() {
                lines += &format!("{} {}\n", colour.name(), points(&stones));
            }
        }
    }
    lines
}

/// Adds the result and the argument of a draw, which was decided for this `reason`.
fn write_draw(
    proof: &mut String,
    game: &Gttt,
    reason: &Reason,
    analysis: &mut GtttAnalysis<'_>,
    search: &Search,
) -> Decided<()> {
    *proof += "result draw\n";
    match reason {
        Reason::Pairing(pairing) if game.stones.is_empty() => {
            *proof += &format!("pairing {pairing}\n");
        }
        Reason::Theorem2 if game.stones.is_empty() => *proof += "theorem-2\n",
        _ => {
            let attackers = game.contenders();
            if let Some(engine) = analysis.whole_board(game) {
                return strategies::write_defences(proof, game, &attackers, engine, search);
            }
            let Some(mut engine) = game.engine_of_empty_cells(search)? else {
                return Err(Undecided(text!(
                    "this draw has no proof, which needs a pairing of the empty board, or else from 1 to 128 empty cells",
                    "この引き分けは証明できません。空の盤のペアリングがあるか、空きマスが 1 個から 128 個までである必要があります"
                )));
            };
            require_later_format(proof);
            strategies::write_defences(proof, game, &attackers, &mut engine, search)?;
        }
    }
    Ok(())
}

/// Adds the result and the argument of a win on a board too large to search whole. Zones make a far
/// shorter proof than a strategy does, and so are tried first.
fn write_large_win(
    proof: &mut String,
    game: &Gttt,
    winner: Colour,
    analysis: &mut GtttAnalysis<'_>,
    search: &Search,
) -> Decided<()> {
    let engine = game.engine_of_empty_cells(search)?;
    let most_nodes = if engine.is_some() { NODES_FOR_ZONES } else { u64::MAX };
    match (analysis.zone_entries(game, winner, most_nodes), engine) {
        (Ok(entries), _) => write_zones(proof, winner, &entries),
        (Err(why), None) => Err(why),
        (Err(_), Some(mut engine)) => {
            require_later_format(proof);
            strategies::write_win(proof, game, winner, &mut engine, search)
        }
    }
}

/// Adds the result of a win, and the `entries` that prove it.
pub(crate) fn write_zones(
    proof: &mut String,
    winner: Colour,
    entries: &[ZoneEntry],
) -> Decided<()> {
    check_line_count(entries.len())?;
    let moves = entries.last().map_or(0, |last| last.claim.moves);
    *proof += &win_line(winner, moves);
    *proof += "zones\n";
    for entry in entries {
        *proof += &entry_line(entry, winner);
    }
    check_line_lengths(proof)
}

/// The line `TURN MOVES SPARE | OWN | OTHER | ZONE | CELL | NEXT`. For one,
/// `B1 2 any |  |  | -1,0 0,0 1,0 | 0,0 |` says that Black, with one stone left in this turn,
/// completes a placement within 2 stones by playing `0,0`, if those three cells are empty.
fn entry_line(entry: &ZoneEntry, winner: Colour) -> String {
    let claim = &entry.claim;
    let mover = if claim.turn.is_ours { winner } else { winner.other() };
    let turn = format!("{}{}", mover.letter(), claim.turn.left);
    let moves = claim.moves;
    let spare = match claim.spare {
        Some(spare) => spare.to_string(),
        None => "any".to_owned(),
    };
    let own = points(&claim.own);
    let other = points(&claim.other);
    let zone = points(&claim.zone);
    let cell = points(entry.cell.as_slice());
    let next = joined(entry.next.iter().map(citation), " ");
    format!("{turn} {moves} {spare} | {own} | {other} | {zone} | {cell} | {next}\n")
}

/// An earlier entry as `N`, or as `N:KIND:X,Y` if it is moved. `3:1:5,0` is the third entry, with x
/// negated and then shifted 5 columns.
fn citation(&EntryUse { index, motion }: &EntryUse) -> String {
    let number = index + 1;
    if motion == Motion::default() {
        return number.to_string();
    }
    format!("{number}:{}:{},{}", motion.kind, motion.dx, motion.dy)
}

/// Some cells as `X,Y X,Y …`.
fn points(cells: &[Cell]) -> String {
    joined(cells.iter().map(|cell| format!("{},{}", cell.x, cell.y)), " ")
}
