//! Joins the walls and strategies of many proofs into one.
//!
//! A proof that is too long for one machine is split into jobs, each of which writes a proof about
//! one later position. The planner hands those proofs to an `Assembly`, together with a proof of
//! one line for each move of the strategist's that leads to them.
//!
//! A line of a strategy is a board, with `/` between its rows, and then the *play* there. In a win,
//! `../.. a1 2` says to play `a1` and win within 2 stones. In a draw, the cell may be followed by
//! pairs of cells and the number of a wall, which together block the other player for good, as in
//! `B../.../... b2 a2-a3 #7`. The walls come before the strategies, one to a line, and are numbered
//! from 1 in that order. A wall's line also starts with a board, and may cite earlier walls.

use std::collections::BTreeMap;

use crate::syntax::Colour;

/// The walls and strategies that have been joined so far.
#[derive(Default)]
pub(super) struct Assembly {
    walls: Vec<String>,
    /// A win has one strategy, which is the winner's. A draw has one against each player who could
    /// win, and so may have two.
    strategies: Vec<JoinedStrategy>,
}

/// One player's strategy, with the lines of all the proofs that have been added to it.
struct JoinedStrategy {
    player: Colour,
    /// The play for each board, such as `a1 2` for `../..`.
    plays: BTreeMap<String, String>,
}

impl Assembly {
    /// Starts an empty strategy for `player`, which takes the lines of the proofs that are added
    /// from now on. A job's proof has only one strategy, so the planner calls this and then adds
    /// all the proofs in which `player` is the strategist.
    pub(super) fn begin_strategy(&mut self, player: Colour) {
        self.strategies.push(JoinedStrategy { player, plays: BTreeMap::new() });
    }

    /// Adds the walls of `proof`, and adds its strategy to the one that was begun last.
    pub(super) fn add(&mut self, proof: &str) {
        let earlier_walls = self.walls.len();
        let mut is_in_strategy = false;
        for line in proof.lines().map(str::trim) {
            is_in_strategy |= line.starts_with("strategy");
            // Only the lines of walls and strategies start with a board. The others, such as
            // `result` and `end`, are written once for the whole proof.
            if !line.starts_with(['.', 'B', 'W']) {
                continue;
            }
            let line = renumbered(line, earlier_walls);
            if !is_in_strategy {
                self.walls.push(line);
            } else if let Some(strategy) = self.strategies.last_mut() {
                strategy.add(&line);
            }
        }
    }

    /// The text of the joined proof from its walls to its `end`. The planner puts the header and
    /// the `result` line before it.
    pub(super) fn finish(self) -> String {
        let mut text = String::new();
        if !self.walls.is_empty() {
            text += "walls\n";
        }
        for wall in self.walls {
            text.extend([&wall, "\n"]);
        }
        for JoinedStrategy { player, plays } in self.strategies {
            text += &format!("strategy {}\n", player.letter());
            for (board, play) in plays {
                text.extend([&board, " ", &play, "\n"]);
            }
        }
        text + "end\n"
    }
}

impl JoinedStrategy {
    /// Adds a line. Two jobs may reach the same board, and the checker refuses a board that is
    /// listed twice. The line with the faster win is kept, since it meets the bound of either job.
    /// In a draw either line holds, and the first is kept.
    fn add(&mut self, line: &str) {
        let Some((board, play)) = line.split_once(char::is_whitespace) else { return };
        if self.plays.get(board).is_none_or(|earlier| moves(play) < moves(earlier)) {
            self.plays.insert(board.to_owned(), play.to_owned());
        }
    }
}

/// The most stones that the win of `play` takes, such as 2 for `a1 2`, by which two plays for one
/// board are compared. A play of a draw has no such number, and gets the largest.
fn moves(play: &str) -> u64 {
    let word = play.split_whitespace().nth(1).unwrap_or_default();
    word.parse().unwrap_or(u64::MAX)
}

/// The same line, with `earlier_walls` added to the number of each wall that it cites. Each proof
/// numbers its own walls from 1, but in the joined proof they follow those of the proofs before it.
/// After 10 earlier walls, `b2 a2-a3 #7` becomes `b2 a2-a3 #17`.
fn renumbered(line: &str, earlier_walls: usize) -> String {
    let mut pieces = line.split('#');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &piece[..piece.len() - rest.len()];
        let number: usize = digits.parse().unwrap_or_default();
        text += &format!("#{}{rest}", number + earlier_walls);
    }
    text
}
