//! `kifu check`.

use std::path::Path;

use crate::cli::arguments::{Check, CheckFormat};
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::{Input, Record, Unread};
use crate::cli::{Session, status};
use crate::play::{Context, Depth, Limits, record};
use crate::syntax::LineMemo;
use crate::text::{Style, Text, counted, printable, text};
use crate::tools::pipeline;
use crate::tools::problem::{Template, judge_answer};
use crate::tools::report::{Checked, SHEET_COLUMNS, Verdict, csv_row};

/// What a record adds to the output. It is made on a worker's thread.
enum Done {
    Nothing,
    Record { verdict: Verdict, result: String, diagnostics: String },
    Unread(Unread),
    WrongCall(Text),
}

struct Checker<'a> {
    arguments: &'a Check,
    problem: Option<Template>,
    limits: Limits,
    style: Style,
    error_style: Style,
}

impl Checker<'_> {
    /// Takes any more pieces of the record from `rest`.
    fn check(
        &self,
        Record { file, chunk }: &Record,
        rest: &mut dyn Iterator<Item = Result<Record, Unread>>,
        memo: &LineMemo,
    ) -> Done {
        let played = match &self.problem {
            Some(problem) => problem.mark(chunk, &self.limits),
            None => {
                record::play(chunk, Context::new(&self.limits, Depth::Claims).remembering(memo))
            }
        };
        let Some(mut played) = played else { return Done::Nothing };
        let mut goes_on = chunk.goes_on;
        while goes_on && let Some(piece) = rest.next() {
            let piece = match piece {
                Ok(piece) => piece.chunk,
                Err(unread) => return Done::Unread(unread),
            };
            goes_on = piece.goes_on;
            played.play_next_piece(piece, &self.limits);
        }
        let answer = match self
            .arguments
            .answer
            .as_ref()
            .map(|answer| judge_answer(&mut played, answer, &self.limits))
            .transpose()
        {
            Ok(answer) => answer,
            Err(why) => return Done::WrongCall(why),
        };
        let checked = Checked { file, chunk, played: &played, answer };
        let (result, diagnostics) = match self.arguments.format {
            CheckFormat::Text => (checked.line(self.style), checked.snippets(self.error_style)),
            CheckFormat::Json => (checked.json(self.style, ()), String::new()),
            CheckFormat::Csv => (checked.row(self.style.language), String::new()),
        };
        Done::Record { verdict: checked.verdict(), result, diagnostics }
    }
}

impl Session {
    pub(in crate::cli) fn check(&mut self, arguments: &Check) -> Result<(), CommandError> {
        let problem = arguments.against.as_deref().map(|path| self.problem(path)).transpose()?;
        let inputs = self.inputs(&arguments.sources);
        let console = &mut self.console;
        let checker = Checker {
            arguments,
            problem,
            limits: self.limits.clone(),
            style: console.style,
            error_style: console.error_style,
        };
        let is_sheet = arguments.format == CheckFormat::Csv;
        if is_sheet {
            console.print(&csv_row(SHEET_COLUMNS))?;
        }

        let (skipped, mut verdicts, mut unread) =
            (inputs.skipped.len() as u64, [0; Verdict::ALL.len()], 0);
        let may_cut: fn(&str) -> bool =
            if checker.problem.is_none() { record::may_be_long } else { |_| false };
        let mut pieces = inputs.pieces(self.encoding, arguments.sources.record, may_cut);
        // A record that comes in pieces is checked as they are read.
        let work = std::iter::from_fn(|| {
            Some(match pieces.next()? {
                Ok(first) if first.chunk.goes_on => {
                    Err(checker.check(&first, &mut pieces, &LineMemo::default()))
                }
                whole => whole.map_err(Done::Unread),
            })
        });
        pipeline::in_order(
            work,
            |record| 200 + record.as_ref().map_or(0, |record| record.chunk.text.len()),
            self.limits.budget.threads,
            |memo, record| {
                record.map_or_else(
                    |done| done,
                    |record| checker.check(&record, &mut std::iter::empty(), memo),
                )
            },
            |checked| match checked {
                Done::Nothing => Ok(()),
                Done::WrongCall(why) => Err(why.into()),
                Done::Record { verdict, result, diagnostics } => {
                    verdicts[verdict as usize] += 1;
                    console.raise(status(verdict));
                    console.complain(&diagnostics);
                    console
                        .print(&result)
                        .and_then(|()| if console.is_terminal { console.flush() } else { Ok(()) })
                }
                Done::Unread(Unread { file, why }) => {
                    unread += 1;
                    console.error(Status::Error, &why);
                    if is_sheet {
                        console.print(&csv_row([
                            &file,
                            "",
                            "",
                            "unreadable",
                            why.get(checker.style.language),
                        ]))
                    } else {
                        Ok(())
                    }
                }
            },
        )?;
        if arguments.format == CheckFormat::Text {
            console.say(&total(&verdicts, unread, skipped))?;
        }
        Ok(())
    }

    fn problem(&mut self, path: &Path) -> Result<Template, CommandError> {
        let mut problem = Template::default();
        for record in Input::at(path).records(None, None) {
            let Record { file, chunk } = &record.map_err(|unread| unread.why)?;
            if let Some(played) =
                &problem.add(chunk, &self.limits).filter(|played| played.errors > 0)
            {
                self.diagnose(&Checked { file, chunk, played, answer: None });
                return Err(text!(
                    "the problem itself has errors, so nothing was marked",
                    "問題そのものに誤りがあるため、採点しません"
                )
                .into());
            }
            if chunk.number > 0 && problem.asks_nothing() {
                let place = format!("{}:{}", printable(file), chunk.first_line);
                self.console.notice(&text!(
                    "{place} has no claim after its last move, so it asks for nothing; for `ask` and `goal`, use `kifu mark`",
                    "{place} には最後の手の後に主張がないため、何も問うていません。`ask` や `goal` の採点には `kifu mark` を使ってください"
                ));
            }
        }
        Ok(problem)
    }
}

fn skipped_files(count: u64) -> Text {
    let files = counted(count, "other file", "個のほかのファイル");
    text!("{files} skipped", "{files}は対象外"; files)
}

fn total(verdicts: &[u64], unread: u64, skipped: u64) -> Text {
    let (records, mut parts) = (counted(verdicts.iter().sum(), "record", "件の棋譜"), Vec::new());
    for (word, count) in
        Verdict::ALL.map(Verdict::word).iter().zip(verdicts).filter(|(_, count)| **count > 0)
    {
        parts.push(text!("{count} {word}", "{word} {count}"; word));
    }
    let files = counted(unread, "file", "個のファイル");
    parts.extend((unread > 0).then(|| text!("{files} unreadable", "{files}は読めず"; files)));
    parts.extend((skipped > 0).then(|| skipped_files(skipped)));
    parts.into_iter().fold(records, |all, part| text!("{all}, {part}", "{all}、{part}"; all, part))
}
