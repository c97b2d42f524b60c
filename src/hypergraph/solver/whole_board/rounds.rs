//! Decides a question for which either answer is likely, by giving several searches their turns.
//!
//! Short wins are found soonest by iterative deepening, and long ones by proof numbers. Draws are found by
//! searching to the end, or by showing that the attacker cannot even make a *part* of each set. So each
//! *round* gives all of these some nodes, and the next gives twice as many. A *share* is the nodes that each
//! thread may search in one try.

use super::engine::{FIRST_SHARE, LARGEST_SHARE};
use super::{WholeBoardEngine, WinQuestion};
use crate::hypergraph::solver::tree_search::{TableBits, UNLIMITED};
use crate::search::Decided;

/// The search that is likeliest to find the answer gets so many times the nodes of each other one.
const ODDS: u64 = 8;

/// The search by proof numbers joins in once the share is this large. Most questions are settled by then.
const FIRST_SHARE_OF_PROOF_NUMBERS: u64 = 1 << 14;

/// A win is taken to be likely while its proof number is below this. That of a draw soon passes it, but so may
/// that of a hard win, such as Qubic's. A wrong guess only gives the search that will succeed fewer nodes.
const HOPEFUL_PROOF_NUMBER: f32 = 10_000.0;

/// The searches for the answer to one question, as far as they have got.
pub(crate) struct SearchRounds<B> {
    whole: Searches<B>,
    /// The parts that the attacker has not been seen to make. They are listed after the first round,
    /// which settles most questions.
    parts: Option<Vec<Searches<B>>>,
    share: u64,
}

/// The searches of one question, about the game or about one of its parts.
struct Searches<B> {
    question: WinQuestion<B>,
    /// The most moves that a win may take.
    most: u32,
    /// No win takes fewer moves than this.
    moves: u32,
    /// Whether the attacker is known to win if the defender only blocks.
    has_weak_win: bool,
    /// Whether the last search by proof numbers has found a win likely.
    is_hopeful: bool,
}

impl<B: TableBits> SearchRounds<B> {
    /// Starts on whether the attacker wins within `most` moves of their own.
    pub(crate) fn new(question: WinQuestion<B>, most: u32) -> Self {
        Self { whole: Searches::new(question, most), parts: None, share: FIRST_SHARE }
    }

    pub(crate) fn question(&self) -> WinQuestion<B> {
        self.whole.question
    }

    /// Searches for one more round, and gives whether the attacker wins if that is now known.
    pub(crate) fn next(&mut self, engine: &mut WholeBoardEngine<'_, B>) -> Decided<Option<bool>> {
        let question = self.whole.question;
        let answer = self.search(engine).map_err(|why| engine.with_bound(why, question));
        self.share = (2 * self.share).min(LARGEST_SHARE);
        answer
    }

    fn search(&mut self, engine: &mut WholeBoardEngine<'_, B>) -> Decided<Option<bool>> {
        if let Some(wins) = self.whole.search(engine, self.share)? {
            return Ok(Some(wins));
        }
        // Whoever completes a set has made each of its parts.
        let question = self.whole.question;
        if self.whole.has_weak_win || question.part.is_some() {
            return Ok(None);
        }

        let start_part = |index| Searches::new(question.for_part(index), UNLIMITED);
        let all_parts = || (0..engine.board.parts().len()).map(start_part).collect();
        let parts: Vec<_> = self.parts.take().unwrap_or_else(all_parts);
        // The parts together get half of the nodes that the whole does.
        let share = (self.share / 2 / parts.len().max(1) as u64).max(FIRST_SHARE);
        let mut open_parts = Vec::new();
        for mut part in parts {
            match part.search(engine, share)? {
                Some(false) => {
                    engine.stopping_part = part.question.part;
                    return Ok(Some(false));
                }
                Some(true) => {}
                None => open_parts.push(part),
            }
        }
        self.parts = Some(open_parts);
        Ok(None)
    }
}

impl<B: TableBits> Searches<B> {
    fn new(question: WinQuestion<B>, most: u32) -> Self {
        Self { question, most, moves: 0, has_weak_win: false, is_hopeful: false }
    }

    /// Gives each search its turn. One of them gets `share` nodes, and the others fewer.
    fn search(
        &mut self,
        engine: &mut WholeBoardEngine<'_, B>,
        share: u64,
    ) -> Decided<Option<bool>> {
        let lesser_share = (share / ODDS).max(FIRST_SHARE);
        let share_if = |is_likeliest: bool| if is_likeliest { share } else { lesser_share };
        let is_limited = self.most < UNLIMITED;
        let expects_win = self.has_weak_win || self.is_hopeful || is_limited;
        let has_proof_numbers =
            !is_limited && self.question.turn.alternates() && share >= FIRST_SHARE_OF_PROOF_NUMBERS;

        if let Some(wins) = self.deepen(engine, share_if(expects_win && !has_proof_numbers))? {
            return Ok(Some(wins));
        }
        if has_proof_numbers
            && let Some(wins) = self.follow_proof_numbers(engine, share_if(expects_win))?
        {
            return Ok(Some(wins));
        }
        // A win that is found by searching to the end may be longer than `most`.
        let answer = engine.attempt(self.question, UNLIMITED, share_if(!expects_win))?;
        Ok(answer.filter(|&wins| !wins || !is_limited))
    }

    /// Searches by proof numbers. A win of the strong game is one of the weak, which is far easier to find,
    /// so that is looked for first.
    fn follow_proof_numbers(
        &mut self,
        engine: &mut WholeBoardEngine<'_, B>,
        share: u64,
    ) -> Decided<Option<bool>> {
        let question = if self.has_weak_win { self.question } else { self.question.weakened() };
        let report = engine.attempt_by_proof_numbers(question, share)?;
        self.is_hopeful = report.proof_number.is_some_and(|number| number < HOPEFUL_PROOF_NUMBER);
        if report.wins == Some(true) && question != self.question {
            self.has_weak_win = true;
            return self.follow_proof_numbers(engine, share);
        }
        Ok(report.wins)
    }

    /// Allows one more move after another, until some depth needs more than its `share`.
    fn deepen(
        &mut self,
        engine: &mut WholeBoardEngine<'_, B>,
        share: u64,
    ) -> Decided<Option<bool>> {
        let question = self.question;
        while let Some(wins) = engine.attempt(question, self.moves, share)? {
            if wins || self.moves >= self.most.min(WholeBoardEngine::<B>::MOST_MOVES) {
                return Ok(Some(wins));
            }
            engine.note_no_win_within(question, self.moves);
            if question.is_strong && !self.has_weak_win {
                let weak_answer = engine.attempt(question.weakened(), self.moves, share)?;
                self.has_weak_win = weak_answer == Some(true);
            }
            self.moves += 1;
            // An easy draw need not wait until every depth has failed.
            if self.moves.is_multiple_of(4)
                && engine.attempt(question, UNLIMITED, FIRST_SHARE)? == Some(false)
            {
                return Ok(Some(false));
            }
        }
        Ok(None)
    }
}
