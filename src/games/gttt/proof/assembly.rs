//! Joins the walls and strategies of many proofs into one.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::syntax::Colour;

#[derive(Default)]
pub(super) struct Assembly {
    walls: Vec<String>,
    /// Each player's strategy, as what follows each board.
    strategies: Vec<(Colour, BTreeMap<String, String>)>,
}

impl Assembly {
    pub(super) fn begin_strategy(&mut self, player: Colour) {
        self.strategies.push((player, BTreeMap::new()));
    }

    /// Adds a proof's walls, and its strategy to the one in hand. Of two lines for a board, the
    /// faster serves both.
    pub(super) fn add(&mut self, proof: &str) {
        let (earlier, mut is_wall) = (self.walls.len(), true);
        let moves = |play: &str| play.split_whitespace().nth(1).and_then(|word| word.parse().ok());
        for line in proof.lines().map(str::trim) {
            is_wall &= !line.starts_with("strategy");
            if !line.starts_with(['.', 'B', 'W']) {
                continue;
            }
            let line = renumbered(line, earlier);
            if is_wall {
                self.walls.push(line);
            } else if let Some((_, lines)) = self.strategies.last_mut()
                && let Some((board, play)) = line.split_once(char::is_whitespace)
                && lines.get(board).is_none_or(|old| {
                    moves(play).unwrap_or(u64::MAX) < moves(old).unwrap_or(u64::MAX)
                })
            {
                lines.insert(board.to_owned(), play.to_owned());
            }
        }
    }

    /// All that follows the result.
    pub(super) fn finish(self) -> String {
        let mut text = String::from(if self.walls.is_empty() { "" } else { "walls\n" });
        self.walls.into_iter().for_each(|wall| _ = writeln!(text, "{wall}"));
        for (player, lines) in self.strategies {
            let _ = writeln!(text, "strategy {}", player.letter());
            lines.into_iter().for_each(|(board, play)| _ = writeln!(text, "{board} {play}"));
        }
        text + "end\n"
    }
}

/// The line, for a proof in which so many more walls come first.
fn renumbered(line: &str, earlier: usize) -> String {
    let mut pieces = line.split('#');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: usize = piece[..piece.len() - rest.len()].parse().unwrap_or_default();
        let _ = write!(text, "#{}{rest}", number + earlier);
    }
    text
}
