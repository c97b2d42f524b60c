//! `--against`: a problem written as claims, which answers must match record by record.

use crate::play::{Context, Depth, Limits, MainLine, Observation, Played, record};
use crate::syntax::{Action, Form, Head, Labelled, Statement};
use crate::text::{Chunk, Code, Diagnostic, Span, counted, quoted, text};

/// What a teacher's file asks of each answer. Nothing in an answer can change it.
#[derive(Default)]
pub(crate) struct Template {
    parts: Vec<Part>,
}

/// One record of the problem.
struct Part {
    terms: Vec<(&'static str, String)>,
    moves: Vec<Action>,
    /// The claims after the last move, each with its text.
    claims: Vec<(Statement, String)>,
}

impl Template {
    /// Adds the next record. Its claims are not judged, since the last ones hold only for an
    /// answer.
    pub(crate) fn add(&mut self, chunk: &Chunk, limits: &Limits) -> Option<Played> {
        let (mut start, mut moves, mut claims) = (None, Vec::new(), Vec::new());
        let mut observer = MainLine::new(|note| match note {
            Observation::Start(position) => start = Some(position.terms()),
            Observation::Moved(_, Labelled { action, .. }, position, _) => {
                moves.push(position.standard(action))
            }
            _ => {}
        });
        let played = record::play_with(
            chunk,
            Context::new(limits, Depth::Moves).watched_by(&mut observer),
            |statement, _| match &statement.form {
                Form::Claim(_) | Form::Illegal(_) => {
                    claims.push((statement.clone(), statement.span.of(&chunk.text).to_owned()))
                }
                Form::Begin(head) if matches!(**head, Head::Try | Head::Def { .. }) => {}
                Form::Move(_) | Form::Call(_) | Form::Begin(_) => claims.clear(),
                _ => {}
            },
        );
        self.parts.extend(start.map(|terms| Part { terms, moves, claims }));
        played
    }

    /// Whether the latest record ends with no claim, so that any answer would pass.
    pub(crate) fn asks_nothing(&self) -> bool {
        self.parts.last().is_some_and(|part| part.claims.is_empty())
    }

    /// Plays one record of an answer, and adds an error for each way in which it fails the problem.
    pub(crate) fn mark(&self, chunk: &Chunk, limits: &Limits) -> Option<Played> {
        let part = chunk.number.checked_sub(1).and_then(|index| self.parts.get(index));
        let (mut same_settings, mut matched, mut stray, mut last_move) = (false, 0, None, None);
        let mut observer = MainLine::new(|note| match (note, part) {
            (Observation::Start(position), Some(part)) => {
                same_settings = part.terms == position.terms()
            }
            (Observation::Moved(span, Labelled { action, .. }, position, _), Some(part)) => {
                last_move = Some(span);
                match part.moves.get(matched).filter(|_| stray.is_none()) {
                    Some(&wanted) if wanted == position.standard(action) => matched += 1,
                    Some(_) => stray = Some(span),
                    None => {}
                }
            }
            _ => {}
        });
        let mut played =
            record::play(chunk, Context::new(limits, Depth::Claims).watched_by(&mut observer))?;
        let header = played.header;
        let wrong = |span, message| Diagnostic::new(Code::NOT_THE_PROBLEM, span, message);
        if chunk.number > self.parts.len()
            || (chunk.is_last && (1..self.parts.len()).contains(&chunk.number))
        {
            let (wanted, number) = (counted(self.parts.len() as u64, "record", "件"), chunk.number);
            played.add(wrong(
                header,
                match part {
                    Some(_) => text!(
                        "the problem has {wanted}, and this file ends after {number}",
                        "問題の棋譜は {wanted}ですが、このファイルは {number} 件で終わっています";
                        wanted
                    ),
                    None => text!(
                        "the problem has {wanted}, and this is number {number}",
                        "問題の棋譜は {wanted}ですが、これは {number} 件目です";
                        wanted
                    ),
                },
            ));
        }
        let is_whole =
            played.interpreter.as_ref().is_some_and(|interpreter| !interpreter.has_stopped());
        match part.filter(|_| is_whole).map(|part| (part, part.moves.get(matched))) {
            None => {}
            Some(_) if !same_settings => {
                played.add(wrong(
                    header,
                    text!(
                        "the game or its settings are not the problem's",
                        "ゲームまたは設定が問題と違います"
                    ),
                ));
            }
            Some((_, Some(wanted))) => {
                let message = text!(
                    "an answer must begin with the problem's moves, and the next of those is `{wanted}`",
                    "解答は問題の手順で始めます。問題の次の手は `{wanted}` です"
                );
                played.add(wrong(stray.or(last_move).unwrap_or(header), message));
            }
            Some((part, None)) => part.judge(&mut played, last_move.unwrap_or(header), limits),
        }
        Some(played)
    }
}

impl Part {
    /// Judges the claims at the end of the answer. What is wrong points at `end`, in the answer.
    fn judge(&self, played: &mut Played, end: Span, limits: &Limits) {
        let Some(mut interpreter) =
            played.interpreter.as_ref().map(|interpreter| interpreter.fork())
        else {
            return;
        };
        let mut limits = Limits { budget: limits.budget.at_most(played.time), ..*limits };
        for (claim, written) in &self.claims {
            let mut context = Context::new(&limits, Depth::Claims);
            interpreter.execute_alone(claim, &mut context);
            played.claims += context.claims;
            limits.budget = context.budget;
            for found in context.log.finish() {
                let (written, why) =
                    (quoted(written.lines().next().unwrap_or_default()), found.message);
                let message = text!(
                    "the problem asks for {written}, and here {why}",
                    "問題の条件は {written} ですが、{why}";
                    why
                );
                played.add(Diagnostic {
                    help: found.help,
                    ..Diagnostic::new(found.code, end, message)
                });
            }
        }
    }
}
