//! Writes a proof by whichever argument decided the position.

use std::fmt::Write;

use super::super::solver::{Analysis, Entry, Motion};
use super::super::{Gttt, Reason};
use super::checker::SIGNATURE;
use super::draft::too_long;
use super::reader::{LINE, LINES};
use super::strategist;
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::{joined, text};

pub(super) fn prove(game: &Gttt, search: &Search) -> Decided<String> {
    // Half of the memory is for the search's table, and half for the proof.
    let search = &search.split(2);
    let mut analysis = Analysis::new(search);
    let decision = analysis.decision(game)?;
    let mut text = header(game);
    match (decision.winner, decision.reason) {
        (None, Reason::Pairing(pairing)) if game.stones.is_empty() => {
            text += &format!("result draw\npairing {pairing}\n")
        }
        (None, Reason::Theorem2) if game.stones.is_empty() => text += "result draw\ntheorem-2\n",
        (None, _) => {
            let engine = analysis.engine(game).ok_or(Undecided(text!(
                "on a board too large to search whole, a draw can be proved only from the start",
                "全体を探索できない大きな盤では、引き分けを証明できるのは初期局面からだけです"
            )))?;
            let defenders = Vec::from_iter(game.contenders().into_iter().map(Colour::other));
            text += "result draw\n";
            text += &strategist::write(game, &defenders, false, engine, search)?;
        }
        (Some(winner), _) if let Some(engine) = analysis.engine(game) => {
            text += &won(winner, engine.length(game.question(winner))?);
            text += &strategist::write(game, &[winner], true, engine, search)?;
        }
        (Some(winner), _) => {
            let entries = analysis.entries(game, winner)?;
            text += &won(winner, entries.last().map_or(0, |last| last.claim.moves));
            text += "zones\n";
            entries.iter().for_each(|entry| write_entry(entry, winner, &mut text));
            if entries.len() > LINES - 10 || text.lines().any(|line| line.len() + 2 > LINE as usize)
            {
                return Err(too_long());
            }
        }
    }
    Ok(text + "end\n")
}

/// The lines that say what position a proof is about.
pub(super) fn header(game: &Gttt) -> String {
    let mut text = format!("{SIGNATURE}\n{}\n", game.game_line());
    for colour in Colour::BOTH.into_iter().filter(|_| game.sketch().is_none()) {
        let own = Vec::from_iter(
            game.stones.sorted().into_iter().filter(|stone| stone.1 == colour).map(|stone| stone.0),
        );
        text.extend((!own.is_empty()).then(|| format!("{} {}\n", colour.name(), cells(&own))));
    }
    text
}

pub(super) fn won(winner: Colour, moves: u32) -> String {
    format!("result {} within {moves}\n", winner.letter())
}

fn cells(cells: &[Cell]) -> String {
    joined(cells.iter().map(|cell| format!("{},{}", cell.x, cell.y)), " ")
}

fn write_entry(Entry { claim, play, next }: &Entry, winner: Colour, text: &mut String) {
    let mover = if claim.pace.is_ours { winner } else { winner.other() };
    let spare = claim.spare.map_or_else(|| "any".to_owned(), |spare| spare.to_string());
    let [own, other, zone] = claim.cells.each_ref().map(|listed| cells(listed));
    let used = |&(index, motion): &(usize, Motion)| match motion {
        Motion(0, (0, 0)) => (index + 1).to_string(),
        Motion(kind, (dx, dy)) => format!("{}:{kind}:{dx},{dy}", index + 1),
    };
    let (turn, moves) = (format!("{}{}", mover.letter(), claim.pace.left), claim.moves);
    let (play, next) = (cells(play.as_slice()), joined(next.iter().map(used), " "));
    let _ = writeln!(text, "{turn} {moves} {spare} | {own} | {other} | {zone} | {play} | {next}");
}
