//! Checks whole records against a teacher's file, whose last claims must hold for each of them.
//!
//! This is `kifu check --against FILE`. The teacher's record has settings, perhaps some opening
//! moves, and then claims such as `expect result cleared`. A student's record must start in the
//! same way, and those claims are judged at its end. The first record of each file of answers is
//! held to the teacher's first, the second to the second, and so on.

use super::Transcript;
use super::start::{Departure, ProblemStart};
use crate::play::{Context, Depth, Limits, Played};
use crate::syntax::Statement;
use crate::text::{Chunk, Code, Diagnostic, Span, Text, counted, quoted, text};

/// What a teacher's file asks of each answer, record by record. No answer can change it.
#[derive(Default)]
pub(crate) struct Template {
    records: Vec<TemplateRecord>,
}

/// One record of the teacher's file.
struct TemplateRecord {
    start: ProblemStart,
    /// The claims that stand after its last move.
    claims: Vec<RequiredClaim>,
}

/// A claim of the teacher's that must hold at the end of an answer.
struct RequiredClaim {
    statement: Statement,
    /// The claim's first line, in backquotes.
    quoted: String,
}

impl Template {
    /// Adds the teacher's next record, and gives it as played. Its claims are not judged, since the
    /// last ones hold only for an answer. The comments before a file's first record give `None`.
    pub(crate) fn add(&mut self, chunk: &Chunk, limits: &Limits) -> Option<Played> {
        let record = Transcript::read(chunk, usize::MAX, limits, Depth::Moves)?;
        if let Some(start) = ProblemStart::of(&record) {
            let required = |statement: &Statement| {
                let first_line = statement.span.of(&chunk.text).lines().next().unwrap_or_default();
                RequiredClaim { statement: statement.clone(), quoted: quoted(first_line) }
            };
            let claims = record.claims_after(record.length).map(required).collect();
            self.records.push(TemplateRecord { start, claims });
        }
        Some(record.played)
    }

    /// Whether the latest record ends with no claim, so that any answer would pass.
    pub(crate) fn asks_nothing(&self) -> bool {
        self.records.last().is_some_and(|record| record.claims.is_empty())
    }

    /// Plays one record of an answer, and adds an error for each way in which it fails the problem.
    pub(crate) fn mark(&self, chunk: &Chunk, limits: &Limits) -> Option<Played> {
        let template = chunk.number.checked_sub(1).and_then(|index| self.records.get(index));
        let opening = template.map_or(0, |template| template.start.moves.len());
        let mut answer = Transcript::read(chunk, opening, limits, Depth::Claims)?;
        let header = answer.played.header;
        let end = answer.last_move.unwrap_or(header);

        if let Some(message) = self.wrong_number_of_records(chunk) {
            answer.played.add(Diagnostic::new(Code::NOT_THE_PROBLEM, header, message));
        }
        let Some(template) = template else { return Some(answer.played) };
        // An error has stopped the answer, so it has no end at which to judge the claims.
        if !answer.is_whole() {
            return Some(answer.played);
        }
        match template.start.departure(&answer) {
            None => template.judge_claims(&mut answer.played, end, limits),
            Some(Departure::Game(_) | Departure::Setting(_)) => {
                let message = text!(
                    "the game or its settings are not the problem's",
                    "ゲームまたは設定が問題と違います"
                );
                answer.played.add(Diagnostic::new(Code::NOT_THE_PROBLEM, header, message));
            }
            Some(Departure::Move { index, wanted }) => {
                let message = text!(
                    "an answer must begin with the problem's moves, and the next of those is `{wanted}`",
                    "解答は問題の手順で始めます。問題の次の手は `{wanted}` です"
                );
                let span = answer.moves.get(index).map_or(end, |played| played.span);
                answer.played.add(Diagnostic::new(Code::NOT_THE_PROBLEM, span, message));
            }
        }
        Some(answer.played)
    }

    /// The message for a record that is one too many, or that ends its file too soon.
    fn wrong_number_of_records(&self, chunk: &Chunk) -> Option<Text> {
        let wanted = counted(self.records.len() as u64, "record", "件");
        let number = chunk.number;
        if number > self.records.len() {
            Some(text!(
                "the problem has {wanted}, and this is number {number}",
                "問題の棋譜は {wanted}ですが、これは {number} 件目です";
                wanted
            ))
        } else if chunk.is_last && (1..self.records.len()).contains(&number) {
            Some(text!(
                "the problem has {wanted}, and this file ends after {number}",
                "問題の棋譜は {wanted}ですが、このファイルは {number} 件で終わっています";
                wanted
            ))
        } else {
            None
        }
    }
}

impl TemplateRecord {
    /// Judges the claims at the end of an answer. Each error points at `end`, in the answer.
    fn judge_claims(&self, answer: &mut Played, end: Span, limits: &Limits) {
        let Some(interpreter) = &answer.interpreter else { return };
        let mut interpreter = interpreter.fork();
        // These claims share the solver's time with the answer's own.
        let mut limits = Limits { budget: limits.budget.at_most(answer.time), ..*limits };
        for claim in &self.claims {
            let mut context = Context::new(&limits, Depth::Claims);
            interpreter.execute_alone(&claim.statement, &mut context);
            answer.claims += context.claims;
            limits.budget = context.budget;
            for found in context.log.finish() {
                let required = &claim.quoted;
                let why = found.message;
                let message = text!(
                    "the problem asks for {required}, and here {why}",
                    "問題の条件は {required} ですが、{why}";
                    why
                );
                let error = Diagnostic::new(found.code, end, message);
                answer.add(Diagnostic { help: found.help, ..error });
            }
        }
    }
}
