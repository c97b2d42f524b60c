//! Checks a proof against every reply, with no search.
//!
//! This module is all that a proof asks you to trust. It imports nothing from the rest of kifu: it
//! reads the `game` line, builds the placements, and decides what must be proved. Beyond the rules,
//! it takes three known facts for granted, and only where each turn has one stone:
//!
//! - Erdős and Selfridge: a player to move can stop the other, if the placements still open to the
//!   other add up to less than 1, where one with n empty cells counts 2⁻ⁿ.
//! - The paper's Lemma 1: on an empty board, nobody can force three side by side in a row.
//! - The paper's Theorem 1: on an empty board the second player cannot force a win.

mod bitboard;
mod game;
mod strategy;
mod walls;
mod zones;

use bitboard::Bitboard;
pub(super) use game::Game;
pub(in crate::games::gttt) use game::NAMED;
use strategy::Strategy;
use walls::Walls;
use zones::Zones;

/// The first line of a proof. The number changes whenever the format does. Format 2 only adds to
/// format 1.
pub(super) const SIGNATURE: &str = "kifu-proof 2";
const EARLIER: &str = "kifu-proof 1";

/// `B` or `W`.
type Player = char;

fn other(player: Player) -> Player {
    if player == 'B' { 'W' } else { 'B' }
}

/// What a proof proves.
pub(super) struct Proved {
    /// The `game` line that was read, and any lines of stones.
    pub(super) game: String,
    pub(super) result: Claim,
    pub(super) method: Method,
}

#[derive(Clone, Copy)]
pub(super) enum Claim {
    /// With the most stones that the winner needs, if the proof says.
    Win(Player, Option<u64>),
    /// This player cannot win.
    Stopped(Player),
    Draw,
}

pub(super) enum Method {
    Pairing,
    Theorem2,
    /// With this many positions in all.
    Strategies(usize),
    /// With this many entries.
    Zones(usize),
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
    /// The pairs of a guard overlap or use a stone, or it leaves a placement open.
    BadPairs,
    /// The game ends badly for the strategist on this board.
    Lost(String),
    /// No line says what to do on this board.
    Missing(String),
    /// An entry's cells are not all on the board and apart, or its move is not one that it can
    /// make.
    BadEntry,
    /// Nothing serves after an entry's move and this reply; with none, after the move alone, or
    /// after a reply outside the zone.
    NotServed(Option<(i64, i64)>),
    /// The last entry does not serve at the start.
    NotTheStart,
}

/// Checks the proof that has these lines, each with its number. They are trimmed, and none is
/// blank.
pub(super) fn check(lines: impl Iterator<Item = (usize, String)>) -> Result<Proved, Fault> {
    let mut proof = Reader { lines, number: 0, line: String::new() };
    proof.advance();
    proof.take(if proof.line == EARLIER { EARLIER } else { SIGNATURE })?;
    let mut game = Game::read(&proof.line).ok_or_else(|| proof.expected("`game gttt …`"))?;
    let mut header = proof.advance();
    for (word, player) in [("black ", 'B'), ("white ", 'W')] {
        if let Some(cells) = proof.line.strip_prefix(word) {
            let cells = zones::cells(&game, cells).ok_or_else(|| proof.expected("`X,Y …`"))?;
            if cells.into_iter().any(|cell| game.setup.insert(cell, player).is_some()) {
                return Err((proof.number, Flaw::Illegal));
            }
            header = format!("{header}; {}", proof.advance());
        }
    }
    let player = |word: &str| word.parse().ok().filter(|player| ['B', 'W'].contains(player));
    let result = match Vec::from_iter(proof.line.split(' '))[..] {
        ["result", "draw"] => Some(Claim::Draw),
        ["result", "not", loser] => player(loser).map(Claim::Stopped),
        ["result", winner] => player(winner).map(|winner| Claim::Win(winner, None)),
        ["result", winner, "within", moves] => player(winner)
            .zip(moves.parse().ok())
            .map(|(winner, moves)| Claim::Win(winner, Some(moves))),
        _ => None,
    };
    let result = result.ok_or_else(|| proof.expected("`result B|W|draw`"))?;
    proof.advance();
    let has_strategy = proof.line.starts_with("strategy") || proof.line == "walls";
    let method = match result {
        Claim::Win(winner, within) if proof.line == "zones" => {
            proof.zones(&game, winner, within)?
        }
        Claim::Draw if game.is_fresh() && !has_strategy => proof.argument(&game)?,
        _ => proof.strategies(&game, result)?,
    };
    proof.take("end")?;
    if proof.line.is_empty() {
        Ok(Proved { game: header, result, method })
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

    fn zones(&mut self, game: &Game, winner: Player, within: Option<u64>) -> Result<Method, Fault> {
        let mut zones = Zones::new(game, winner);
        self.advance();
        while self.line.contains('|') {
            let entry = zones.read(&self.line).ok_or_else(|| {
                self.expected("`TURN MOVES SPARE | OWN | OTHER | ZONE | CELL | NEXT`")
            })?;
            zones.add(entry).map_err(|flaw| (self.number, flaw))?;
            self.advance();
        }
        zones
            .start(within.unwrap_or(u64::MAX))
            .map(Method::Zones)
            .ok_or((self.number, Flaw::NotTheStart))
    }

    /// A win needs the winner's strategy, and a draw one against each player who could win. By
    /// Theorem 1, the second player of a strong game from the empty board is not one.
    fn strategies(&mut self, game: &Game, result: Claim) -> Result<Method, Fault> {
        let (players, within) = match result {
            Claim::Win(winner, within) => (vec![winner], Some(within.unwrap_or(u64::MAX))),
            Claim::Stopped(loser) => (vec![other(loser)], None),
            Claim::Draw if game.is_weak => (vec!['W'], None),
            Claim::Draw if game.is_fresh() => (vec![other(game.first.0)], None),
            Claim::Draw => (vec![other(game.first.0), game.first.0], None),
        };
        let walls = self.walls(game)?;
        let mut positions = walls.known.len();
        for player in players {
            let (heading, mut strategy) =
                (self.number, Strategy::new(&walls, player, within.is_some()));
            self.take(&format!("strategy {player}"))?;
            while self.is_at_board() {
                let added = strategy.add(&self.line, self.number);
                added
                    .ok_or_else(|| self.expected("`BOARD CELL [MOVES | GUARD]`"))?
                    .map_err(|flaw| (self.number, flaw))?;
                positions += 1;
                self.advance();
            }
            strategy.check(heading, within.unwrap_or(u64::MAX))?;
        }
        Ok(Method::Strategies(positions))
    }

    fn walls<'a>(&mut self, game: &'a Game) -> Result<Walls<'a>, Fault> {
        let board = Bitboard::new(game).ok_or((self.number, Flaw::TooLarge))?;
        let (mut walls, has_any) = (Walls { board, known: Vec::new() }, self.take("walls").is_ok());
        while has_any && self.is_at_board() {
            let wall = walls
                .read(&self.line)
                .ok_or_else(|| self.expected("`BOARD | ATTACK REPLY GUARD | …`"))?;
            walls.add(wall).map_err(|flaw| (self.number, flaw))?;
            self.advance();
        }
        Ok(walls)
    }

    fn is_at_board(&self) -> bool {
        self.line.starts_with(['.', 'B', 'W'])
    }
}
