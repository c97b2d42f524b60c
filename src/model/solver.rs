//! What a game's solver can be asked, and the values that it answers with.

use std::cmp::Ordering;
use std::fmt;

use super::{Continuation, Minimax, Outcome, Rules};
use crate::search::{Decided, Search};
use crate::syntax::{Aim, Colour};
use crate::text::{Text, counted, plural, text};

/// Perfect play. Every answer is computed, and is the same however many threads compute it.
///
/// Every method has a default that rests on plain [`Minimax`], so a small game needs only an empty
/// `impl`.
pub(crate) trait Solver: Rules {
    /// Returns the outcome of perfect play from here.
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        Minimax::new(search).value(self).map(Reasoned::plain)
    }

    /// Returns the value of a position in which the game has ended. By default a quicker win is a
    /// better one; a game that is won on points gives [`Best::Lead`] instead.
    fn final_value(&self) -> Best {
        match self.outcome() {
            Outcome::Won(winner) => Best::Within(winner, 0),
            Outcome::Cleared => Best::Turns(0),
            Outcome::Draw | Outcome::Open => Best::Draw,
        }
    }

    /// Says whether a win is counted in moves, so that a problem can ask for one within so many.
    fn wins_have_lengths(&self) -> bool {
        true
    }

    /// Does as [`Self::best`] does, but may give only the winner, as [`Best::Wins`]. A solver
    /// overrides this if it can find who wins sooner than how quickly or by how much.
    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.best(search)
    }

    /// Says whether `player` can force a win. This is asked once a proof has stopped the other player,
    /// so a solver overrides it if it can search for one player's win alone.
    fn can_force_a_win(&self, player: Colour, search: &Search) -> Decided<bool> {
        Ok(self.winner(search)?.value.winner() == Some(player))
    }

    /// Says whether `player` can force a win with at most `moves` more moves of their own. A solver
    /// overrides this if the bound lets it search less deeply.
    fn wins_within(&self, player: Colour, moves: u64, search: &Search) -> Decided<bool> {
        Ok(self.best(search)?.value.is_within(player, moves))
    }

    /// Says whether `player` can force `aim` against any defence. An *aim* is what a problem's
    /// `goal win`, `goal win in 3` or `goal draw` asks for, and a win meets the aim of a draw.
    fn meets(&self, aim: Aim, player: Colour, search: &Search) -> Decided<bool> {
        match aim {
            Aim::Win(Some(moves)) => self.wins_within(player, moves, search),
            Aim::Win(None) => Ok(self.winner(search)?.value.winner() == Some(player)),
            Aim::Draw => Ok(self.winner(search)?.value.winner() != Some(player.other())),
        }
    }

    /// Returns the first `wanted` legal moves that keep `aim` for the side that is to decide. A
    /// move keeps an aim if that side can still force it afterwards. `winning-moves` wants all such
    /// moves, and `unique` only two.
    fn keeping(&self, aim: Aim, wanted: usize, search: &Search) -> Decided<Vec<Self::Move>> {
        let Some(player) = self.decider() else { return Ok(Vec::new()) };
        let Some(aim_after) = aim.after_move() else { return Ok(Vec::new()) };
        let mut moves = Vec::new();
        for mv in self.legal_moves().unwrap_or_default() {
            if moves.len() == wanted {
                break;
            }
            if let Some(after) = self.after(mv.clone())
                && after.meets(aim_after, player, search)?
            {
                moves.push(mv);
            }
        }
        Ok(moves)
    }

    /// Returns the legal moves that keep [`Self::best`], in the order of [`Rules::legal_moves`].
    fn best_moves(&self, search: &Search) -> Decided<Vec<Self::Move>> {
        Minimax::new(search).best_moves(self)
    }

    /// Returns one move that keeps [`Self::best`], if there is any. A game whose moves cannot be
    /// listed has no [`Self::best_moves`], but may still find this.
    fn one_best_move(&self, search: &Search) -> Decided<Option<Self::Move>> {
        Ok(self.best_moves(search)?.into_iter().next())
    }

    /// Returns perfect play to the end, or `None` if it has no end.
    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<Self::Move>>> {
        let moves = Minimax::new(search).best_play(self)?;
        Ok(Some(moves.into()))
    }

    /// Returns a good move with no guarantee, found within the search's time. By default it is a
    /// best move if one is found, and otherwise the first legal move. Hints and the computer
    /// opponent use this when there is no time for an exact answer.
    fn guess(&self, search: &Search) -> Option<Self::Move> {
        let moves = match self.best_moves(search) {
            Ok(best_moves) => best_moves,
            Err(_) => self.legal_moves()?,
        };
        moves.into_iter().next()
    }

    /// Returns the best play to the end that is found in the search's time, with no guarantee, or
    /// `None` if the game has no such heuristic. `kifu solve --heuristic` asks for this.
    fn good_play(&self, _search: &Search) -> Option<Decided<Continuation<Self::Move>>> {
        None
    }
}

/// The outcome of perfect play: the fact `best`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Best {
    /// A game for one can be cleared in this many more turns, and no fewer.
    Turns(u64),
    /// A game for one cannot be cleared.
    Impossible,
    /// Neither player can force a win.
    Draw,
    /// This player wins, and needs this many more moves of their own, as in `● in 3`.
    Within(Colour, u64),
    /// This player wins, and ends with a lead of this many stones, as in `○ by 2`.
    Lead(Colour, u64),
    /// This player wins, and it is not said how quickly or by how much.
    Wins(Colour),
}

impl Best {
    /// Says whether this is a win for `player` in at most `most` moves of their own.
    pub(crate) fn is_within(self, player: Colour, most: u64) -> bool {
        matches!(self, Self::Within(winner, moves) if winner == player && moves <= most)
    }

    /// The value of a position, counted from before the move that `mover` made to reach it. For
    /// example, `● in 2` after a move of Black's was `● in 3` before it.
    pub(crate) fn with_move(self, mover: Option<Colour>) -> Self {
        match self {
            Self::Turns(turns) => Self::Turns(turns + 1),
            Self::Within(winner, moves) if mover == Some(winner) => Self::Within(winner, moves + 1),
            other => other,
        }
    }

    /// Gives a key that sorts values from the best for `player` to the worst. Its first part is
    /// `Less` for a win and `Greater` for a loss. The number then puts a quicker or larger win
    /// first, and a slower or smaller loss. `player` is `None` in a game for one.
    pub(crate) fn rank(self, player: Option<Colour>) -> (Ordering, i64) {
        let cost = match self {
            Self::Turns(turns) => return (Ordering::Less, turns as i64),
            Self::Impossible => return (Ordering::Greater, 0),
            Self::Draw => return (Ordering::Equal, 0),
            Self::Within(_, moves) => moves as i64,
            Self::Lead(_, lead) => -(lead as i64),
            Self::Wins(_) => i64::MAX,
        };
        if self.winner() == player { (Ordering::Less, cost) } else { (Ordering::Greater, -cost) }
    }

    /// Says the value in words, such as "White wins in 4 moves" or "21 more turns".
    pub(crate) fn in_words(self) -> Text {
        match self {
            Self::Turns(0) => text!("the board is cleared", "クリア済み"),
            Self::Turns(turns) => {
                let ending = plural(turns);
                text!("{turns} more turn{ending}", "あと {turns} 手")
            }
            Self::Impossible => text!("the board cannot be cleared", "クリアは不可能"),
            Self::Draw => text!("a draw", "引き分け"),
            Self::Within(winner, 0) | Self::Wins(winner) => {
                let winner = winner.in_words();
                text!("{winner} wins", "{winner}の勝ち"; winner)
            }
            Self::Within(winner, moves) => {
                let winner = winner.in_words();
                let moves = counted(moves, "move", "手");
                text!("{winner} wins in {moves}", "{winner}が {moves}で勝ち"; winner, moves)
            }
            Self::Lead(winner, lead) => {
                let winner = winner.in_words();
                let lead = counted(lead, "stone", "石");
                text!("{winner} wins by {lead}", "{winner}が {lead}差で勝ち"; winner, lead)
            }
        }
    }

    /// The turns in which a game for one can be cleared, if it can.
    pub(crate) fn turns(self) -> Option<u64> {
        match self {
            Self::Turns(turns) => Some(turns),
            _ => None,
        }
    }

    /// Who wins, if anyone does.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::Within(colour, _) | Self::Lead(colour, _) | Self::Wins(colour) => Some(colour),
            _ => None,
        }
    }
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turns(turns) => turns.fmt(f),
            Self::Impossible => f.write_str("impossible"),
            Self::Draw => f.write_str("draw"),
            Self::Within(colour, moves) => write!(f, "{colour} in {moves}"),
            Self::Lead(colour, lead) => write!(f, "{colour} by {lead}"),
            Self::Wins(colour) => colour.fmt(f),
        }
    }
}

/// A result, and what a reader should know about why it holds.
#[derive(Clone, Debug)]
pub(crate) struct Reasoned<T> {
    pub(crate) value: T,
    /// Why the value holds, if the solver can say. It becomes the help of a false claim, and a
    /// comment in the record that `kifu solve` writes.
    pub(crate) reason: Option<Text>,
    /// A setting that the record lacks, and that would let a reader check the reason, such as the
    /// `pairing "…"` behind a draw in gttt. `kifu solve` adds it to the record that it writes.
    pub(crate) setting: Option<String>,
}

impl<T> Reasoned<T> {
    pub(crate) fn plain(value: T) -> Self {
        Self::because(value, None)
    }

    pub(crate) fn because(value: T, reason: Option<Text>) -> Self {
        Self { value, reason, setting: None }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reasoned<U> {
        Reasoned { value: convert(self.value), reason: self.reason, setting: self.setting }
    }
}
