//! Joins the walls and strategies of many proofs into one.

use std::collections::BTreeMap;

use crate::syntax::Colour;

/// The walls and strategies that have been joined so far.
#[derive(Default)]
pub(super) struct Assembly {
    walls: Vec<String>,
    strategies: Vec<JoinedStrategy>,
}

struct JoinedStrategy {
    player: Colour,
    /// What follows each board in its line.
    plays: BTreeMap<String, String>,
}

impl Assembly {
    pub(super) fn begin_strategy(&mut self, player: Colour) {
        self.strategies.push(JoinedStrategy { player, plays: BTreeMap::new() });
    }

    /// Adds the walls of `proof`, and adds its strategy to the one that was begun last.
    pub(super) fn add(&mut self, proof: &str) {
        let earlier_walls = self.walls.len();
        let mut is_in_strategy = false;
        for line in proof.lines().map(str::trim) {
            is_in_strategy |= line.starts_with("strategy");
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

    /// All of the proof that follows its `result` line.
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
    /// Adds a line. Of two lines for one board, the one with the faster win serves for both.
    fn add(&mut self, line: &str) {
        let Some((board, play)) = line.split_once(char::is_whitespace) else { return };
        if self.plays.get(board).is_none_or(|earlier| moves(play) < moves(earlier)) {
            self.plays.insert(board.to_owned(), play.to_owned());
        }
    }
}

/// The number in `CELL MOVES`, or the largest number if `play` has none.
fn moves(play: &str) -> u64 {
    let word = play.split_whitespace().nth(1).unwrap_or_default();
    word.parse().unwrap_or(u64::MAX)
}

/// The same line, for a proof in which so many `earlier_walls` come before those that it cites.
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
