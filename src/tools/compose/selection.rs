//! Picks the problems of a sheet from *candidates*, which are positions drawn at random.
//!
//! A good candidate whose answer is rare on the sheet is *ideal*, and is taken at once. Any other
//! is *passed over*, and kept for when nothing better turns up.

use crate::model::FactValue;
use crate::play::Position;
use crate::search::{Decided, Search, Undecided};
use crate::syntax::Labelled;
use crate::text::text;

/// How many random games in a row may give nothing new.
const MOST_GAMES: u32 = 5000;

/// Draws the candidates for one kind of task.
pub(super) trait CandidateSource {
    /// Plays one random game, and gives a candidate from it, if it has one that is new.
    fn draw(&mut self, random: &mut fastrand::Rng, search: &Search) -> Decided<Option<Candidate>>;

    /// Gives how many candidates are passed over for one problem, in the hope of a better one. A
    /// source whose candidates come cheap can afford more.
    fn most_passed_over(&self) -> usize {
        8
    }
}

/// A position that could be set as a problem.
pub(super) struct Candidate {
    /// The moves that lead to it from the template's position.
    pub(super) moves: Vec<Labelled>,
    pub(super) merit: Merit,
    pub(super) difficulty: Difficulty,
    /// The value that is asked for, or for goals in a game for one, the length of an answer. A
    /// sheet repeats these as seldom as it can.
    pub(super) answer: Option<FactValue>,
}

/// How glad a teacher would be to set a candidate. The better merit is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    Good,
    /// There is something to work out, but a guess may well be right, or the position is not of the
    /// kind that was wanted.
    Fair,
    /// There is next to nothing to work out.
    Trivial,
}

/// How hard a problem is, among those of one template. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Difficulty {
    /// How many steps the answer takes, such as moves to look ahead or stones to turn over.
    pub(super) steps: u64,
    /// Whether the move that a beginner would try first is known to fail.
    pub(super) has_hidden_key: bool,
    /// How much there is to look through, such as the legal moves.
    pub(super) breadth: usize,
}

impl Merit {
    /// Lowers a good merit if `answer` lists none of the legal moves of `position`, or all of
    /// them. A question such as `ask best-moves` then has no right move to tell from a wrong one.
    pub(super) fn given_solved(self, answer: &FactValue, position: &dyn Position) -> Self {
        let FactValue::Moves(moves) = answer else { return self };
        if moves.is_empty() || moves.len() == legal_move_count(position) {
            self.max(Self::Fair)
        } else {
            self
        }
    }
}

/// Counts the legal moves of a position on a finite board.
pub(super) fn legal_move_count(position: &dyn Position) -> usize {
    position.legal_moves().unwrap_or_default().len()
}

/// The state of the picking, from one problem of a sheet to the next.
pub(super) struct Selection {
    source: Box<dyn CandidateSource>,
    random: fastrand::Rng,
    /// The candidates that have been drawn, and not picked.
    unused: Vec<Candidate>,
    /// The answers of the problems that have been picked.
    answers: Vec<FactValue>,
    /// How often an answer may already be on the sheet without a rarer one being looked for. It
    /// rises when none was found, since a fact such as `winner` has only a few values.
    repeats_allowed: usize,
}

impl Selection {
    pub(super) fn new(source: Box<dyn CandidateSource>, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { source, random, unused: Vec::new(), answers: Vec::new(), repeats_allowed: 0 }
    }

    /// Picks one more problem.
    pub(super) fn pick(&mut self, search: &Search) -> Decided<Candidate> {
        if !self.unused.iter().any(|candidate| self.is_ideal(candidate)) {
            self.draw_until_ideal(search)?;
        }
        let problem = self.take_best()?;
        self.repeats_allowed = self.repeats_allowed.max(self.repeats(&problem));
        self.answers.extend(problem.answer.clone());
        Ok(problem)
    }

    fn is_ideal(&self, candidate: &Candidate) -> bool {
        candidate.merit == Merit::Good && self.repeats(candidate) <= self.repeats_allowed
    }

    /// Draws candidates until one is ideal, or until enough have been passed over.
    fn draw_until_ideal(&mut self, search: &Search) -> Decided<()> {
        let most_kept = self.unused.len() + self.source.most_passed_over();
        for _ in 0..MOST_GAMES {
            search.check()?;
            let Some(candidate) = self.source.draw(&mut self.random, search)? else { continue };
            let is_ideal = self.is_ideal(&candidate);
            self.unused.push(candidate);
            if is_ideal || self.unused.len() == most_kept {
                break;
            }
        }
        Ok(())
    }

    /// Takes the candidate of the best merit, and among those, the latest with the rarest answer.
    fn take_best(&mut self) -> Decided<Candidate> {
        let latest_first = self.unused.iter().enumerate().rev();
        let best =
            latest_first.min_by_key(|(_, candidate)| (candidate.merit, self.repeats(candidate)));
        let Some((index, _)) = best else {
            return Err(Undecided(text!(
                "{MOST_GAMES} more random games gave no new problem",
                "ランダムな対局をさらに {MOST_GAMES} 局試しても、新しい問題は見つかりませんでした"
            )));
        };
        Ok(self.unused.remove(index))
    }

    /// Counts the problems so far that have the same answer as `candidate`.
    fn repeats(&self, candidate: &Candidate) -> usize {
        self.answers.iter().filter(|&answer| Some(answer) == candidate.answer.as_ref()).count()
    }
}
