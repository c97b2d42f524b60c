//! New problems from a template.

use rustc_hash::FxHashSet;

use crate::model::Outcome;
use crate::play::{Demand, Played, Position};
use crate::search::{Budget, Decided, Key, Search, Undecided};
use crate::syntax::{Action, Aim, Colour, Labelled};
use crate::text::{Chunk, Text, text};
use crate::tools::format::tidy;
use crate::tools::solve::MoveList;

/// The random games in a row that may give nothing new.
const GAMES: u32 = 5000;
/// The problems with an obvious key that are passed over, in the hope of one without.
const PASSED_OVER: usize = 8;
/// With no limit on the length of a win, only so many of a game's last moves are tried, since
/// earlier positions soon get too hard.
const LAST_MOVES: usize = 8;

/// Finds problems by random play from a template's position. Every choice rests on the seed and on
/// exact answers.
pub(crate) struct Composer {
    head: String,
    start: Box<dyn Position>,
    player: Colour,
    aim: Aim,
    symmetries: Vec<Vec<usize>>,
    random: fastrand::Rng,
    /// The positions that have been tried, up to symmetry.
    seen: FxHashSet<Key>,
    /// Problems with an obvious key, for when no other turns up.
    spare: Vec<Vec<Labelled>>,
}

impl Composer {
    /// `played` is a valid record, whose goal has not been judged.
    pub(crate) fn new(chunk: &Chunk, played: &Played, seed: u64) -> Result<Self, Text> {
        let task = played
            .task()
            .filter(|task| matches!(&task.demand, Demand::Goals(goals) if goals.tests.is_empty()));
        let Some((task, aim, player)) =
            task.and_then(|task| Some((task, task.aim()?, task.start.decider()?)))
        else {
            return Err(text!(
                "the record must end with one of `goal win`, `goal win in N` and `goal draw`",
                "棋譜は `goal win`、`goal win in N`、`goal draw` のどれかで終わるようにします"
            ));
        };
        if task.start.is_endless() {
            return Err(text!(
                "the infinite board has no list of moves; give a size",
                "無限の盤では手を列挙できません。大きさを指定してください"
            ));
        }
        let (head, start) = (tidy(&chunk.text[..task.spans[0].start()], false), task.start.copy());
        let (symmetries, random) = (start.symmetries(), fastrand::Rng::with_seed(seed));
        Ok(Self {
            head,
            start,
            player,
            aim,
            symmetries,
            random,
            seen: FxHashSet::default(),
            spare: Vec::new(),
        })
    }

    /// The record of one more problem.
    pub(crate) fn next(&mut self, budget: &Budget, ascii: bool) -> Decided<String> {
        let moves = budget.clone().spend(|search| self.moves(search))?;
        let mut list = MoveList::new(true);
        let moves: String = moves.into_iter().map(|label| list.piece(label)).collect();
        Ok(tidy(&format!("{}{moves}{}goal {}\n", self.head, list.end(), self.aim), ascii))
    }

    fn moves(&mut self, search: &Search) -> Decided<Vec<Labelled>> {
        let most_spare = self.spare.len() + PASSED_OVER;
        for _ in 0..GAMES {
            match self.problem_in_a_game(search)? {
                Some((moves, false)) => return Ok(moves),
                Some((moves, true)) => self.spare.push(moves),
                None => {}
            }
            if self.spare.len() == most_spare {
                break;
            }
        }
        self.spare.pop().ok_or_else(|| {
            Undecided(text!(
                "{GAMES} more random games gave no new problem",
                "ランダムな対局をさらに {GAMES} 局試しても、新しい問題は見つかりませんでした"
            ))
        })
    }

    /// The moves to the earliest problem in one random game, and whether its key is obvious.
    fn problem_in_a_game(&mut self, search: &Search) -> Decided<Option<(Vec<Labelled>, bool)>> {
        let (mut positions, mut moves) = (vec![self.start.copy()], Vec::new());
        while let Some(last) = positions.last().filter(|last| last.outcome() == Outcome::Open)
            && let Some(action) = self.random.choice(last.legal_moves().unwrap_or_default())
        {
            search.check()?;
            moves.push(last.label(action));
            positions.extend(last.after(action));
        }
        let first = if matches!(self.aim, Aim::Win(Some(_))) {
            0
        } else {
            moves.len().saturating_sub(LAST_MOVES)
        };
        for (count, position) in positions.iter().enumerate().skip(first) {
            let is_ours = position.decider() == Some(self.player) && position.chooser().is_none();
            if is_ours
                && self.seen.insert(position.likeness(&self.symmetries))
                && let Some(key) = self.key(&**position, search)?
            {
                return Ok(Some((moves[..count].to_vec(), position.is_obvious(key))));
            }
        }
        Ok(None)
    }

    /// The one move that keeps the aim, if there are others to try and no more can be had.
    fn key(&self, position: &dyn Position, search: &Search) -> Decided<Option<Action>> {
        let more = if self.aim == Aim::Draw {
            Some(Aim::Win(None))
        } else {
            self.aim.after_move().filter(|&sooner| sooner != self.aim)
        };
        let (Some(left), legal @ [_, _, ..]) =
            (self.aim.after_move(), &position.legal_moves().unwrap_or_default()[..])
        else {
            return Ok(None);
        };
        if more.map_or(Ok(false), |more| position.meets(more, self.player, search))?
            || !position.meets(self.aim, self.player, search)?
        {
            return Ok(None);
        }
        let mut keys = Vec::new();
        for &action in legal {
            if keys.len() < 2
                && position
                    .after(action)
                    .map_or(Ok(false), |after| after.meets(left, self.player, search))?
            {
                keys.push(action);
            }
        }
        Ok(keys.pop().filter(|_| keys.is_empty()))
    }
}
