//! Checks a proof against every reply, with no search.
//!
//! This module is all that a proof asks you to trust. It imports nothing from the rest of kifu: it
//! reads the `game` line, builds the placements, and decides what must be proved. Beyond the rules,
//! it takes three known facts for granted: - Erdős and Selfridge: a player to move can stop the
//! other, if the placements still open to the
//!   other add up to less than 1, where one with n empty cells counts 2⁻ⁿ.
//! - The paper's Lemma 1: on an empty board, nobody can force three side by side in a row.
//! - The paper's Theorem 1: on an empty board the second player cannot force a win.

mod game;
mod strategy;

pub(super) use game::Game;
pub(in crate::games::gttt) use game::NAMED;
use strategy::Strategy;

/// The first line of a proof. The number changes whenever the format does.
pub(super) const SIGNATURE: &str = "kifu-proof 1";

/// `B` or `W`.
type Player = char;

fn other(player: Player) -> Player {
    if player == 'B' { 'W' } else { 'B' }
}

/// What a proof proves.
pub(super) struct Proved {
    /// The `game` line that was read.
    pub(super) game: String,
    /// `None` for a draw.
    pub(super) winner: Option<Player>,
    pub(super) method: Method,
}

pub(super) enum Method {
    Pairing,
    Theorem2,
    /// With this many positions in all.
    Strategies(usize),
}

/// A line's number, and what is wrong there.
pub(super) type Fault = (usize, Flaw);

pub(super) enum Flaw {
    /// `found` is empty at the end of the proof.
    Unexpected {
        wanted: String,
        found: String,
    },
    AfterEnd,
    /// A pairing or Theorem 2 leaves a placement open.
    NotStopped,
    /// A strategy's board has more than 128 cells.
    TooLarge,
    Repeated,
    /// The move is on a stone.
    Illegal,
    /// The pairs overlap, use a stone, or leave a placement open.
    BadPairs,
    /// The game ends badly for the strategist on this board.
    Lost(String),
    /// No line says what to do on this board.
    Missing(String),
}

/// Checks the proof that has these lines, each with its number. They are trimmed, and none is
/// blank.
pub(super) fn check(lines: impl Iterator<Item = (usize, String)>) -> Result<Proved, Fault> {
    let mut proof = Reader { lines, number: 0, line: String::new() };
    proof.advance();
    proof.take(SIGNATURE)?;
    let game = Game::read(&proof.line).ok_or_else(|| proof.expected("`game gttt …`"))?;
    let header = proof.advance();
    let winner = match proof.line.as_str() {
        "result draw" => None,
        "result B" => Some('B'),
        "result W" => Some('W'),
        _ => return Err(proof.expected("`result B|W|draw`")),
    };
    proof.advance();
    let method = match winner {
        None if game.is_empty() && !proof.line.starts_with("strategy") => proof.argument(&game)?,
        _ => proof.strategies(&game, winner)?,
    };
    proof.take("end")?;
    if proof.line.is_empty() {
        Ok(Proved { game: header, winner, method })
    } else {
        Err((proof.number, Flaw::AfterEnd))
    }
}

struct Reader<L> {
    lines: L,
    number: usize,
    /// Empty at the end of the proof.
    line: String,
}

impl<L: Iterator<Item = (usize, String)>> Reader<L> {
    /// Moves to the next line, and gives the one that it leaves.
    fn advance(&mut self) -> String {
        let next;
        (self.number, next) = self.lines.next().unwrap_or((self.number + 1, String::new()));
        std::mem::replace(&mut self.line, next)
    }

    fn expected(&self, wanted: &str) -> Fault {
        (self.number, Flaw::Unexpected { wanted: wanted.to_owned(), found: self.line.clone() })
    }

    fn take(&mut self, line: &str) -> Result<String, Fault> {
        if self.line == line {
            Ok(self.advance())
        } else {
            Err(self.expected(&format!("`{line}`")))
        }
    }

    /// A draw on the empty board, by an argument that serves either player.
    fn argument(&mut self, game: &Game) -> Result<Method, Fault> {
        let (holds, method) = match self.line.strip_prefix("pairing ") {
            Some(tile) => (game.is_blocked_by(tile), Method::Pairing),
            None if self.line == "theorem-2" => (game.needs_three_in_a_row(), Method::Theorem2),
            None => return Err(self.expected("`strategy`, `pairing`, `theorem-2`")),
        };
        if !holds {
            return Err((self.number, Flaw::NotStopped));
        }
        self.advance();
        Ok(method)
    }

    /// A win needs the winner's strategy, and a draw one against each player who could win. By
    /// Theorem 1, the second player of a strong game from the empty board is not one.
    fn strategies(&mut self, game: &Game, winner: Option<Player>) -> Result<Method, Fault> {
        let players = match winner {
            Some(winner) => vec![winner],
            None if game.is_weak => vec!['W'],
            None if game.is_empty() => vec![other(game.first)],
            None => vec![other(game.first), game.first],
        };
        let mut positions = 0;
        for player in players {
            let heading = self.number;
            let mut strategy =
                Strategy::new(game, player, winner.is_some()).ok_or((heading, Flaw::TooLarge))?;
            self.take(&format!("strategy {player}"))?;
            while self.line.starts_with(['.', 'B', 'W']) {
                let is_new = strategy
                    .add(&self.line, self.number)
                    .ok_or_else(|| self.expected("`BOARD CELL [CELL-CELL …]`"))?;
                if !is_new {
                    return Err((self.number, Flaw::Repeated));
                }
                positions += 1;
                self.advance();
            }
            strategy.check(heading)?;
        }
        Ok(Method::Strategies(positions))
    }
}
