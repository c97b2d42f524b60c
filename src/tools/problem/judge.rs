//! Judges an answer that has been read: a value, or the moves of a record.
//!
//! `answer` does the reading, and calls this. A problem's goals are of three kinds. An *aim*, such
//! as `goal win in 3`, must be kept by each of the student's moves. A *test*, such as
//! `goal turns <= 9`, must hold in the last position. `goal by-hand` forbids calls and loops. Each
//! `check_` function gives the mark as its error unless the answer passes, so that `?` stops at the
//! first failure.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use super::{Mark, Problem, Transcript, several_answers};
use crate::model::{Best, Expected, FactValue};
use crate::play::{Context, Demand, Depth, Goals, Position};
use crate::search::{Decided, Key, Search};
use crate::syntax::{Aim, Claim, Form, Labelled, Query};
use crate::text::{Remedy, Span, Text, quoted, text};

/// The time in which the fewest turns of a solitaire are looked for, to tell a long answer from an
/// endless one.
const FEWEST_TURNS_TIME: Duration = Duration::from_millis(500);

/// What the solver has said of a problem, so that nothing is searched twice for one class.
#[derive(Default)]
pub(super) struct SolverCache {
    /// The true value of the fact that is asked for.
    value: OnceCell<Decided<FactValue>>,
    /// The result of `Problem::fewest_turns`.
    fewest_turns: OnceCell<u64>,
    /// The solver's verdicts on the positions that students' moves have reached.
    answers: RefCell<BTreeMap<SolverQuestion, Decided<bool>>>,
}

/// A question about one position, which the solver answers with yes or no.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SolverQuestion {
    position: Key,
    /// A key leaves the number of turns out, and a goal may depend on that.
    turns: u64,
    about: GoalAsked,
}

/// The goal that a `SolverQuestion` is about.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum GoalAsked {
    /// Can the student's side still force this?
    Aim(Aim),
    /// Does the test with this index hold?
    Test {
        index: usize,
        /// The count that the test is about, if the position's key leaves that out.
        accrued: Option<u64>,
    },
}

impl Problem {
    /// Marks a whole record.
    pub(super) fn judge_record(&self, answer: &Transcript) -> Mark {
        if let Some(note) = self.why_not_played(answer) {
            return Mark::wrong(note);
        }
        let verdict = match &self.task.demand {
            Demand::Ask(query, _) => {
                self.claimed_value(query, answer).and_then(|value| self.check_value(query, &value))
            }
            Demand::Goals(goals) => self.check_goals(goals, answer),
        };
        verdict.err().unwrap_or(Mark::RIGHT)
    }

    /// Marks a value of the fact that is asked for.
    pub(super) fn judge_value(&self, query: &Query, claimed: &Expected) -> Mark {
        self.check_value(query, claimed).err().unwrap_or(Mark::RIGHT)
    }

    /// Why a record is not legal play from the problem's start, if it is not.
    fn why_not_played(&self, answer: &Transcript) -> Option<Text> {
        let departure = self.start.departure(answer);
        let has_other_settings =
            !answer.settings.is_empty() && answer.settings != self.start.settings;
        match answer.fault() {
            // A move that another board refuses is better blamed on the board.
            Some(_) if has_other_settings => departure.map(|departure| departure.note()),
            Some(_) if answer.ran_out_of_steps() => Some(endless_loop()),
            Some(fault) => Some(fault.message.clone()),
            None => departure.map(|departure| departure.note()),
        }
    }

    /// A record's claims about the fact that is asked for, at the place where it is asked.
    pub(super) fn claims_about<'a>(&self, query: &Query, answer: &'a Transcript) -> Vec<&'a Claim> {
        let fact = query.to_string();
        let mut claims = Vec::new();
        for statement in answer.claims_after(self.start.moves.len()) {
            if let Form::Claim(claim) = &statement.form
                && claim.query.to_string() == fact
            {
                claims.push(&**claim);
            }
        }
        claims
    }

    /// The one value that a record claims for the fact that is asked for. If it claims none, or two
    /// that differ, the error is the mark for that.
    pub(super) fn claimed_value(
        &self,
        query: &Query,
        answer: &Transcript,
    ) -> Result<Expected, Mark> {
        let mut interpreter = self.interpreter.fork();
        let mut claimed: Option<Expected> = None;
        for claim in self.claims_about(query, answer) {
            let mut context = Context::new(&self.limits, Depth::Moves);
            let stated = interpreter.stated(claim, &mut context);
            let value = stated.map_err(|error| Mark::wrong(error.message))?.expected;
            if claimed.is_some_and(|earlier| exact_value(&earlier) != exact_value(&value)) {
                return Err(Mark::wrong(several_answers()));
            }
            claimed = Some(value);
        }
        claimed.ok_or_else(|| {
            Mark::unfinished(text!(
                "the record has no `expect {query}` where the problem's moves end",
                "問題の手順の直後に `expect {query}` がありません"
            ))
        })
    }

    /// Checks that a value is exact, and is the true one.
    fn check_value(&self, query: &Query, claimed: &Expected) -> Result<(), Mark> {
        let value = exact_answer(query, claimed)?;
        let mut budget = self.limits.budget.clone();
        let is_right = match claimed.pairs() {
            Some(pairs) => {
                budget.spend(|search| self.task.start.flaw_in_pairs(pairs, search))?.is_none()
            }
            None => {
                let solve = || budget.spend(|search| self.task.value(query, search));
                claimed.admits(self.cache.value.get_or_init(solve).clone()?)
            }
        };
        if is_right {
            return Ok(());
        }
        let written = quoted(&value.to_string());
        Err(Mark::wrong(text!("`{query}` is not {written}", "答えは {written} ではありません")))
    }

    /// Checks the moves that follow the problem's own against each of its goals.
    fn check_goals(&self, goals: &Goals, answer: &Transcript) -> Result<(), Mark> {
        let opening = self.start.moves.len();
        let end = match answer.played.position() {
            Some(end) if answer.length > opening => end,
            _ => return Err(Mark::unfinished(text!("no move is played", "手がありません"))),
        };
        if goals.by_hand && answer.computed > opening {
            return Err(Mark::wrong(text!(
                "the moves must be written out, with no call or loop",
                "呼び出しや繰り返しを使わず、手を一つずつ書いてください"
            )));
        }
        if let Some(aim) = goals.aim {
            self.check_aim(aim, answer)?;
        }
        self.check_tests(goals, end)
    }

    /// Checks the goals that are claims about the last position.
    fn check_tests(&self, goals: &Goals, end: &dyn Position) -> Result<(), Mark> {
        // A bound that has been passed cannot be met by playing on, so that is reported first.
        let search = self.limits.budget.search();
        if let Some(index) = goals.tests.iter().position(|test| test.is_past(end, &search)) {
            return Err(Mark::wrong(self.unmet_test(index)));
        }
        for (index, test) in goals.tests.iter().enumerate() {
            let asked = GoalAsked::Test { index, accrued: test.accrued(end, &search) };
            if self.ask_solver(end, asked, |search| test.holds(end, search))? {
                continue;
            }
            let note = self.unmet_test(index);
            // An infinite board has no list of moves, and always has one more.
            let can_play_on = end.legal_moves().is_none_or(|moves| !moves.is_empty());
            return Err(if can_play_on { Mark::unfinished(note) } else { Mark::wrong(note) });
        }
        Ok(())
    }

    /// The note for an answer that fails the test with this index.
    fn unmet_test(&self, index: usize) -> Text {
        let written = self.written_tests().nth(index).unwrap_or_default();
        let goal = quoted(&written.replace('\n', " "));
        text!(
            "at the end of the moves, {goal} does not hold",
            "手順の終わりで {goal} が成り立ちません"
        )
    }

    /// Checks that each decision of the side that starts keeps `goal` against any defence. The
    /// other side's moves need no check, since nothing that it does can spoil a forced result.
    fn check_aim(&self, goal: Aim, answer: &Transcript) -> Result<(), Mark> {
        if answer.length > answer.moves.len() {
            return Err(Mark::wrong(text!(
                "the answer has too many moves to mark",
                "手数が多すぎて採点できません"
            )));
        }
        let mut position = self.task.start.copy();
        let Some(student) = position.decider() else { return Ok(()) };

        // A win within some moves has one move fewer left after each of the student's.
        let mut aim = goal;
        for played in &answer.moves[self.start.moves.len()..] {
            let label = position.label(played.value.clone());
            let is_students = position.decider() == Some(student);
            position = position.after(&played.value).expect("the same game has played this move");
            if !is_students {
                continue;
            }
            aim = aim.after_move().ok_or_else(|| Mark::wrong(thrown_away(goal, label.clone())))?;
            let solve = |search: &Search| position.meets(aim, student, search);
            if !self.ask_solver(&*position, GoalAsked::Aim(aim), solve)? {
                return Err(Mark::wrong(thrown_away(goal, label)));
            }
        }
        Ok(())
    }

    /// Asks the solver, unless it has been asked this before. Each question has the whole budget.
    fn ask_solver(
        &self,
        position: &dyn Position,
        about: GoalAsked,
        solve: impl FnOnce(&Search) -> Decided<bool>,
    ) -> Decided<bool> {
        let question = SolverQuestion { position: position.key(), turns: position.turns(), about };
        let mut answers = self.cache.answers.borrow_mut();
        let answer =
            answers.entry(question).or_insert_with(|| self.limits.budget.clone().spend(solve));
        answer.clone()
    }

    /// The fewest turns that clear a solitaire from the problem's position, or 0 if that is not
    /// quickly found. It sets how many steps a long answer is allowed. A solitaire is a game for
    /// one player.
    pub(super) fn fewest_turns(&self) -> u64 {
        *self.cache.fewest_turns.get_or_init(|| {
            let mut budget = self.limits.budget.at_most(FEWEST_TURNS_TIME);
            let best = budget.spend(|search| self.task.start.best(search));
            match best.map(|best| best.value) {
                Ok(Best::Turns(turns)) => turns,
                _ => 0,
            }
        })
    }
}

/// The value that a claim gives as the answer to `query`, or the mark for its not being exact.
pub(super) fn exact_answer(query: &Query, claimed: &Expected) -> Result<FactValue, Mark> {
    let Some(value) = exact_value(claimed) else {
        return Err(Mark::wrong(text!(
            "a bound is not the exact value",
            "範囲ではなく、正確な値が必要です"
        )));
    };
    if matches!(value, FactValue::Best(Best::Wins(_))) && query.name.value == "best" {
        return Err(Mark::wrong(text!(
            "the winner alone is not the exact value",
            "勝者だけでなく、正確な値が必要です"
        )));
    }
    Ok(value)
}

/// The value that a claim gives, unless it gives only a bound. A list is sorted, since its order
/// means nothing.
pub(super) fn exact_value(claimed: &Expected) -> Option<FactValue> {
    let mut value = claimed.clone().into_value(Span::default()).ok()?;
    match &mut value {
        FactValue::Numbers(numbers) => numbers.sort_unstable(),
        FactValue::Moves(moves) => moves.sort_unstable(),
        FactValue::Names(names) => names.sort_unstable(),
        _ => {}
    }
    Some(value)
}

/// The note for the move after which the student can no longer force the aim.
fn thrown_away(goal: Aim, mistake: Labelled) -> Text {
    match goal {
        Aim::Win(None) => {
            text!("`{mistake}` throws the win away", "`{mistake}` で勝ちを逃しています")
        }
        Aim::Win(Some(moves)) => text!(
            "after `{mistake}` the win in {moves} cannot be forced",
            "`{mistake}` の後では {moves} 手以内に勝てません"
        ),
        Aim::Draw => text!("`{mistake}` loses", "`{mistake}` では負けます"),
    }
}

/// The note for an answer that ran out of steps.
fn endless_loop() -> Text {
    let note = text!(
        "the answer was stopped after too many steps, and may loop for ever",
        "ステップ数が多すぎるため打ち切りました。繰り返しが終わらないのかもしれません"
    );
    note.advising(Remedy::MoreSteps, |option| {
        text!("`{option}` allows more", "`{option}` で上限を変えられます")
    })
}
