//! Finds the problem that a record answers, when it has no label such as `Q1`.
//!
//! Marking asks this when a student hands in whole records. It starts from all the problems, and
//! narrows them down by one clue after another. An `ask` wants a value and goals want moves, so the
//! last clue is whether the record claims that fact, or plays on.

use super::posed::spelled_demands;
use super::{Mark, Problem, Transcript};
use crate::play::{Demand, Depth};
use crate::text::{Records, Text, text};

/// How a record bears on one problem, which is given by its index.
pub(crate) enum RecordMatch {
    /// The record is to be marked as an answer to the problem.
    Answers(usize),
    /// The record seems meant for the problem, but cannot count. The mark says why.
    Misses(usize, Mark),
}

/// The problems that are still in the running, each with its index.
struct Shortlist<'a>(Vec<(usize, &'a Problem)>);

impl Shortlist<'_> {
    /// Keeps the problems that are `wanted`, unless none is, and says whether any was.
    fn prefer(&mut self, wanted: impl Fn(&Problem) -> bool) -> bool {
        let is_any_wanted = self.0.iter().any(|(_, problem)| wanted(problem));
        if is_any_wanted {
            self.0.retain(|(_, problem)| wanted(problem));
        }
        is_any_wanted
    }
}

/// Matches a record by its title, or else by its game, settings and opening moves. One record can
/// answer several problems along one line of play. An error says why it answers none.
pub(crate) fn match_record(text: &str, problems: &[Problem]) -> Result<Vec<RecordMatch>, Text> {
    let longest = problems.iter().max_by_key(|problem| problem.start.moves.len());
    let (Some(longest), Some(chunk)) = (longest, Records::of(text).last()) else {
        return Ok(Vec::new());
    };
    let opening = longest.start.moves.len();
    let limits = longest.answer_limits(0);
    let Some(record) = Transcript::read(&chunk, opening, &limits, Depth::Moves) else {
        return Ok(Vec::new());
    };

    let mut shortlist = Shortlist(problems.iter().enumerate().collect());
    let title = record.played.title();
    let has_title =
        shortlist.prefer(|problem| title.is_some() && problem.title.as_deref() == title);
    let has_start = shortlist.prefer(|problem| problem.start.departure(&record).is_none());
    if !has_title && !has_start {
        return near_misses(&record, shortlist);
    }

    let demands = spelled_demands(&record.played, &chunk);
    shortlist.prefer(|problem| problem.demands == demands);
    shortlist.prefer(|problem| match &problem.task.demand {
        Demand::Ask(query, _) => !problem.claims_about(query, &record).is_empty(),
        Demand::Goals(_) => record.length > problem.start.moves.len(),
    });
    Ok(matches(shortlist))
}

/// Decides what a record counts for among the problems that are left. It answers every `ask`. Of
/// the problems with goals, its moves are taken for the one that stands latest in the line of play,
/// and count for none if two stand there.
fn matches(shortlist: Shortlist<'_>) -> Vec<RecordMatch> {
    let (asks, mut goals): (Vec<_>, Vec<_>) =
        shortlist.0.into_iter().partition(|(_, problem)| problem.asks_for_value());
    let latest = goals.iter().map(|(_, problem)| problem.start.moves.len()).max();
    goals.retain(|(_, problem)| Some(problem.start.moves.len()) == latest);

    let mut matches: Vec<_> = asks.iter().map(|&(index, _)| RecordMatch::Answers(index)).collect();
    if let [(index, _)] = goals[..] {
        matches.push(RecordMatch::Answers(index));
        return matches;
    }
    for (index, _) in goals {
        let note = text!(
            "a record could answer this or another problem; give it a label or its title",
            "ほかの問題の解答とも読める棋譜があります。番号か題名を付けてください"
        );
        matches.push(RecordMatch::Misses(index, Mark::wrong(note)));
    }
    matches
}

/// The problems that a record comes closest to, though it starts as none of them does. Each gets a
/// mark that says what differs, so the student is told more than that there is no answer.
fn near_misses(
    record: &Transcript,
    mut shortlist: Shortlist<'_>,
) -> Result<Vec<RecordMatch>, Text> {
    let has_game = shortlist.prefer(|problem| record.played.game() == Some(problem.start.game));
    shortlist.prefer(|problem| problem.start.settings == record.settings);
    if has_game || shortlist.0.len() == 1 {
        let miss = |(index, problem): (usize, &Problem)| {
            RecordMatch::Misses(index, problem.judge_record(record))
        };
        return Ok(shortlist.0.into_iter().map(miss).collect());
    }
    let why = match record.fault() {
        Some(fault) => fault.message.clone(),
        None => text!("its game is that of no problem", "どの問題のゲームでもありません"),
    };
    Err(text!(
        "a record answers no problem: {why}",
        "どの問題の解答か分からない棋譜があります: {why}";
        why
    ))
}
