//! Draws problems for an *aim*, which is a `goal win`, `goal win in N` or `goal draw`.
//!
//! Each has just one move that keeps the aim, which is called its *key move*. That is *obvious* if
//! a beginner would try it first.

use rustc_hash::FxHashSet;

use super::random_game::RandomGame;
use super::selection::{Candidate, CandidateSource, Difficulty, Merit, legal_move_count};
use crate::play::Position;
use crate::search::{Decided, Key, Search};
use crate::syntax::{Action, Aim, Colour};

/// With no limit on the length of a win, only so many of a game's last moves are tried, since
/// earlier positions soon get too hard.
const LAST_MOVES: usize = 8;

/// Finds positions in which `player` has a key move.
pub(super) struct KeyMoveSource {
    start: Box<dyn Position>,
    player: Colour,
    aim: Aim,
    symmetries: Vec<Vec<usize>>,
    /// The positions that have been tried, up to symmetry.
    seen: FxHashSet<Key>,
}

impl CandidateSource for KeyMoveSource {
    /// Gives the earliest new problem in a random game.
    fn draw(&mut self, random: &mut fastrand::Rng, search: &Search) -> Decided<Option<Candidate>> {
        let RandomGame { mut moves, positions } = RandomGame::play(&*self.start, random, search)?;
        // A limit on the length of the win keeps each search short, so then every position is
        // tried.
        let first_tried = match self.aim {
            Aim::Win(Some(_)) => 0,
            Aim::Win(None) | Aim::Draw => moves.len().saturating_sub(LAST_MOVES),
        };
        for (played, position) in positions.iter().enumerate().skip(first_tried) {
            let is_players_move =
                position.decider() == Some(self.player) && position.chooser().is_none();
            if is_players_move
                && self.seen.insert(position.canonical_key(&self.symmetries))
                && let Some(key) = self.key_move(&**position, search)?
            {
                moves.truncate(played);
                let difficulty = Difficulty {
                    steps: self.moves_ahead(&**position, search)?,
                    has_hidden_key: !position.is_obvious(&key),
                    breadth: legal_move_count(&**position),
                };
                let merit = if difficulty.has_hidden_key { Merit::Good } else { Merit::Fair };
                return Ok(Some(Candidate { moves, merit, difficulty, answer: None }));
            }
        }
        Ok(None)
    }
}

impl KeyMoveSource {
    pub(super) fn new(start: Box<dyn Position>, player: Colour, aim: Aim) -> Self {
        Self { symmetries: start.symmetries(), start, player, aim, seen: FxHashSet::default() }
    }

    /// The one move that keeps the aim, if there are other moves to try and the player can do no
    /// better than the aim.
    fn key_move(&self, position: &dyn Position, search: &Search) -> Decided<Option<Action>> {
        let legal_moves = position.legal_moves().unwrap_or_default();
        let Some(aim_after_move) = self.aim.after_move() else { return Ok(None) };
        if legal_moves.len() < 2 {
            return Ok(None);
        }
        if let Some(higher) = self.higher_aim()
            && position.meets(higher, self.player, search)?
        {
            return Ok(None);
        }
        if !position.meets(self.aim, self.player, search)? {
            return Ok(None);
        }
        let mut key = None;
        for action in legal_moves {
            if let Some(after) = position.after(&action)
                && after.meets(aim_after_move, self.player, search)?
            {
                if key.is_some() {
                    return Ok(None);
                }
                key = Some(action);
            }
        }
        Ok(key)
    }

    /// The next better aim, which would spoil a problem if the player could reach it. For
    /// `win in 3` it is `win in 2`, and for `draw` it is `win`.
    fn higher_aim(&self) -> Option<Aim> {
        match self.aim {
            Aim::Draw => Some(Aim::Win(None)),
            Aim::Win(Some(_)) => self.aim.after_move(),
            Aim::Win(None) => None,
        }
    }

    /// How far a student must look ahead. A position that is beyond working out by hand counts as
    /// the hardest.
    fn moves_ahead(&self, position: &dyn Position, search: &Search) -> Decided<u64> {
        match self.aim {
            Aim::Win(Some(moves)) => Ok(moves),
            Aim::Win(None) | Aim::Draw => Ok(position.lookahead(search)?.unwrap_or(u64::MAX)),
        }
    }
}
