//! Reads a student's answer to one problem, and has it judged.
//!
//! An answer is a value alone, some moves alone, or a whole record.
//!
//! Marking, the workbench and the playground all come in here. A problem that ends with `ask` wants
//! a value, and one that ends with goals wants moves. A *remark* is a greeting or a sign-off round
//! the answer, such as `Thanks!`.

use super::judge::{exact_answer, exact_value};
use super::value::{TypedValue, ValueReader, is_spreadsheet_damage, without_ending};
use super::{Mark, Problem, Transcript, no_answer, several_answers};
use crate::model::Expected;
use crate::play::{Context, Demand, Depth, Limits, record};
use crate::text::limits::{ANSWER_STEPS, ANSWER_STEPS_A_TURN, STEPS};
use crate::text::{Kind, Records, Text, joined, starts_record, text, without_invisible};

/// An answer with its mark, and what a teacher should know of how it was read.
#[derive(Clone)]
pub(crate) struct MarkedAnswer {
    pub(crate) mark: Mark,
    /// The value or the moves in the standard spelling, so that two spellings of one answer are
    /// equal. What could not be read is given as it was typed.
    pub(crate) spelling: String,
    pub(crate) legibility: Legibility,
    /// The greetings and sign-offs that were passed over.
    pub(crate) remarks: Vec<String>,
}

/// Whether a text could be read as an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legibility {
    Read,
    /// The text tries to answer, as `25 or 27` does, but is not one value or a line of moves.
    Unreadable,
    /// The text offers no answer at all, as `I don't know` does not.
    Remark,
}

/// An answer that has been read, and is still to be judged.
enum ReadAnswer {
    Value(TypedValue),
    Record(Box<Transcript>),
    /// The note says why the text cannot be read.
    Unreadable(Text),
}

impl Problem {
    /// Marks a student's text, which may have remarks before and after the answer.
    pub(crate) fn mark_answer(&self, typed: &str) -> MarkedAnswer {
        let typed = without_invisible(typed);
        let (answer, remarks) = self.read_amid_remarks(&typed);
        let as_typed = || joined(typed.split_whitespace(), " ");

        let (mark, spelling) = match (&answer, &self.task.demand) {
            (ReadAnswer::Value(value), Demand::Ask(query, _)) => {
                (self.judge_value(query, &value.expected), spelling_of_value(&value.expected))
            }
            (ReadAnswer::Record(record), Demand::Ask(query, _)) => {
                let claimed = self.claimed_value(query, record).ok();
                (self.judge_record(record), claimed.as_ref().and_then(spelling_of_value))
            }
            (ReadAnswer::Record(record), Demand::Goals(_)) => {
                (self.judge_record(record), self.spelling_of_moves(record))
            }
            (ReadAnswer::Unreadable(note), _) => (Mark::wrong(note.clone()), None),
            (ReadAnswer::Value(_), Demand::Goals(_)) => unreachable!("only an ask reads a value"),
        };
        let legibility = match answer {
            ReadAnswer::Unreadable(_) if self.is_only_remarks(&typed) => Legibility::Remark,
            ReadAnswer::Unreadable(_) => Legibility::Unreadable,
            ReadAnswer::Value(_) | ReadAnswer::Record(_) => Legibility::Read,
        };
        MarkedAnswer { mark, spelling: spelling.unwrap_or_else(as_typed), legibility, remarks }
    }

    /// Gives just the mark of `mark_answer`. The workbench and the playground use it for a short
    /// answer, which is one that does not repeat the problem's record.
    pub(crate) fn mark_short(&self, typed: &str) -> Mark {
        self.mark_answer(typed).mark
    }

    /// Marks a whole record just as it stands, with no search for remarks. The workbench marks the
    /// moves that have been played on it in this way.
    pub(crate) fn mark_text(&self, record: &str) -> Mark {
        match self.transcript(record) {
            Some(record) => self.judge_record(&record),
            None => Mark::wrong(no_answer()),
        }
    }

    /// Whether `typed` can be read as an answer, right or wrong. The solver is not asked. Marking
    /// uses this to find which column of a form holds the answers.
    pub(crate) fn can_read(&self, typed: &str) -> bool {
        let (answer, _) = self.read_amid_remarks(&without_invisible(typed));
        !matches!(answer, ReadAnswer::Unreadable(_))
    }

    /// Whether `typed` is one exact value of the fact that is asked for, and not a bound or, for
    /// `best`, the winner alone. If such an answer is wrong, there is no more to say of it.
    pub(crate) fn is_exact_value(&self, typed: &str) -> bool {
        let Demand::Ask(query, _) = &self.task.demand else { return false };
        let value = self.value_reader().read(&query.to_string(), &without_invisible(typed));
        value.is_some_and(|value| exact_answer(query, &value.expected).is_ok())
    }

    /// The claim that `typed` makes, such as `expect best 25` for `25 moves`, if the problem asks
    /// for a value and `typed` is one. The workbench adds that claim to its record.
    pub(crate) fn claim_in(&self, typed: &str) -> Option<String> {
        let Demand::Ask(query, _) = &self.task.demand else { return None };
        let value = self.value_reader().read(&query.to_string(), &without_invisible(typed))?;
        Some(value.claim)
    }

    /// A reader of values in the position that the problem asks about.
    pub(super) fn value_reader(&self) -> ValueReader<'_> {
        ValueReader { interpreter: &*self.interpreter, limits: &self.limits }
    }

    /// Reads `typed` whole, or if that fails, without the remarks at its ends. Gives those too.
    fn read_amid_remarks(&self, typed: &str) -> (ReadAnswer, Vec<String>) {
        let whole = self.read_answer(typed);
        let may_have_remarks = match &whole {
            ReadAnswer::Value(_) => false,
            // A student's number in a signature can be read as a move that is off the board.
            ReadAnswer::Record(record) => record.fault().is_some() && !record.ran_out_of_steps(),
            ReadAnswer::Unreadable(_) => true,
        };
        if may_have_remarks {
            for trimmed in self.without_remarks(typed) {
                if !self.is_well_formed(trimmed.answer) {
                    continue;
                }
                let remarks = [trimmed.before, trimmed.after].map(str::trim);
                let remarks = remarks.into_iter().filter(|remark| !remark.is_empty());
                return (self.read_answer(trimmed.answer), remarks.map(str::to_owned).collect());
            }
        }
        (whole, Vec::new())
    }

    /// Reads all of `typed` as a value, or else plays it as moves or a record. An illegal move
    /// still leaves it readable, and is blamed when the answer is judged.
    fn read_answer(&self, typed: &str) -> ReadAnswer {
        // The first chunk is the text before any record, so a third chunk is a second record.
        if Records::of(typed).nth(2).is_some() {
            return ReadAnswer::Unreadable(several_answers());
        }
        if let (Demand::Ask(query, _), false) = (&self.task.demand, has_record(typed)) {
            let fact = query.to_string();
            let reader = self.value_reader();
            return match reader.read(&fact, typed) {
                Some(value) => ReadAnswer::Value(value),
                None => ReadAnswer::Unreadable(reader.unreadable(&fact, typed)),
            };
        }
        if is_spreadsheet_damage(typed) && typed.trim().starts_with('#') {
            return ReadAnswer::Unreadable(text!(
                "a spreadsheet took the moves for a formula, and lost them",
                "表計算ソフトが手順を数式とみなしたため、解答が失われています"
            ));
        }
        let Some(record) = self.transcript(&self.as_record(typed)) else {
            return ReadAnswer::Unreadable(no_answer());
        };
        match record.fault() {
            Some(fault) if fault.kind() == Kind::Syntax && has_record(typed) => {
                ReadAnswer::Unreadable(fault.message.clone())
            }
            Some(fault) if fault.kind() == Kind::Syntax => {
                let why = &fault.message;
                let example = self.interpreter.dialect().sample_move;
                ReadAnswer::Unreadable(text!(
                    "{why}; give only moves, in a form such as `{example}`",
                    "{why}。手だけを、`{example}` のような形で書いてください";
                    why
                ))
            }
            _ => ReadAnswer::Record(Box::new(record)),
        }
    }

    /// Whether `typed` is a value, or has no error of syntax. Its moves are not played.
    fn is_well_formed(&self, typed: &str) -> bool {
        if self.asks_for_value() && !has_record(typed) {
            return self.claim_in(typed).is_some();
        }
        let Some(chunk) = Records::of(&self.as_record(typed)).last() else { return false };
        let played = record::play(&chunk, Context::new(&self.limits, Depth::Syntax));
        played.is_some_and(|played| played.errors == 0)
    }

    /// Whether `typed` makes no attempt at an answer. Only its first 100 lines are tried, which
    /// bounds the work on a long text.
    fn is_only_remarks(&self, typed: &str) -> bool {
        !has_record(typed) && typed.lines().take(100).all(|line| self.is_remark(line))
    }

    /// `typed` if it is a whole record, and otherwise the problem's record with those moves added.
    fn as_record(&self, typed: &str) -> String {
        if has_record(typed) {
            return typed.to_owned();
        }
        format!("{}{}", self.text, without_ending(typed))
    }

    /// Plays the last record of `text`, with few enough steps that an endless loop ends soon.
    fn transcript(&self, text: &str) -> Option<Transcript> {
        let chunk = Records::of(text).last()?;
        let opening = self.start.moves.len();
        let play = |limits: &Limits| Transcript::read(&chunk, opening, limits, Depth::Moves);

        let usual = self.answer_limits(0);
        let record = play(&usual)?;
        if !record.ran_out_of_steps() {
            return Some(record);
        }
        // Some problems need millions of moves, so the solver is asked whether this is one.
        let generous = self.answer_limits(self.fewest_turns());
        // Playing it again is worth the time only with many more steps.
        if generous.steps > 2 * usual.steps { play(&generous) } else { Some(record) }
    }

    /// The limits for an answer that needs so many turns. A limit on steps that the teacher has
    /// chosen stands as it is. The default limit, `STEPS`, is taken to mean that none was chosen.
    pub(super) fn answer_limits(&self, turns: u64) -> Limits {
        let mut limits = self.limits.clone();
        if limits.steps == STEPS {
            let all_turns = turns.saturating_add(self.start.moves.len() as u64);
            let for_turns = all_turns.saturating_mul(ANSWER_STEPS_A_TURN);
            limits.steps = for_turns.saturating_add(ANSWER_STEPS).min(STEPS);
        }
        limits
    }

    /// The moves that follow the problem's own, if all of them could be played. If the transcript
    /// kept only the first of them, the length of the whole line follows.
    fn spelling_of_moves(&self, record: &Transcript) -> Option<String> {
        if record.fault().is_some() {
            return None;
        }
        let moves = record.moves.get(self.start.moves.len()..)?;
        let shown = moves.iter().map(|played| self.task.start.as_shown(&played.value));
        let mut spelling = joined(shown, " ");
        if record.length > record.moves.len() {
            spelling += &format!(" … ({})", record.length);
        }
        Some(spelling)
    }
}

/// Whether some line of `text` is a `game` line, so that the answer is a whole record.
fn has_record(text: &str) -> bool {
    text.split(['\n', '\r']).any(starts_record)
}

/// A value in the standard spelling, or `None` for a bound such as `<= 9`.
fn spelling_of_value(claimed: &Expected) -> Option<String> {
    exact_value(claimed).map(|value| value.to_string())
}
