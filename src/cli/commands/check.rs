//! `kifu check`, which streams records through the interpreter on every thread.
//!
//! This thread reads the records and prints the results in order, and worker threads play them. A
//! record that is too long to hold comes in pieces, and is played on this thread as they are read.

use std::path::Path;

use crate::cli::arguments::{CheckArguments, CheckFormat};
use crate::cli::console::{CommandError, Console, Status};
use crate::cli::inputs::{Input, MayCut, NEVER_CUT, Record, Unread};
use crate::cli::{Session, status};
use crate::play::{Context, Depth, Limits, record};
use crate::syntax::LineMemo;
use crate::text::{Style, Text, counted, printable, text};
use crate::tools::marking::MarkSheet;
use crate::tools::pipeline;
use crate::tools::problem::{Template, judge_answer};
use crate::tools::report::{Checked, SHEET_COLUMNS, Verdict, csv_row};

/// About what a record costs apart from its text, in the bytes of text that would cost as much. The
/// pipeline sizes its batches by weight, so even an empty record must weigh something.
const RECORD_WEIGHT: usize = 200;

/// What a worker thread is given.
enum CheckJob {
    Record(Record),
    /// The work is already done. It is passed along so that the output keeps its order.
    Finished(CheckOutput),
}

/// What one record adds to the output.
enum CheckOutput {
    /// The text before a file's first record had only comments.
    Nothing,
    Record {
        verdict: Verdict,
        output: String,
        diagnostics: String,
    },
    Unread(Unread),
    /// The claim that `--answer` gave cannot be checked, which ends the command.
    WrongCall(Text),
}

/// All that a thread needs to check a record.
struct RecordChecker<'a> {
    arguments: &'a CheckArguments,
    /// What the teacher's file of `--against` asks of each record.
    template: Option<Template>,
    limits: Limits,
    style: Style,
    error_style: Style,
}

/// How many records got each verdict, and how many files gave none.
#[derive(Default)]
struct CheckTotals {
    verdicts: [u64; Verdict::ALL.len()],
    /// The inputs that could not be read, or not to their end.
    unread: u64,
    /// The files in folders that were passed over, as they are not `.kifr` files.
    skipped: u64,
}

impl Session {
    /// Checks every record, and prints a line for each. As text, a line of totals follows.
    pub(in crate::cli) fn check(&mut self, arguments: &CheckArguments) -> Result<(), CommandError> {
        let template = match &arguments.against {
            Some(path) => Some(self.read_template(path)?),
            None => None,
        };
        // `Template::mark` takes a record as one chunk, so with `--against` none comes in pieces.
        let may_cut: MayCut = if template.is_some() { NEVER_CUT } else { record::may_be_long };
        let checker = RecordChecker {
            arguments,
            template,
            limits: self.limits.clone(),
            style: self.console.style,
            error_style: self.console.error_style,
        };

        let inputs = self.inputs(&arguments.sources);
        let mut totals =
            CheckTotals { skipped: inputs.skipped.len() as u64, ..CheckTotals::default() };
        let mut pieces = inputs.pieces(self.encoding, arguments.sources.record, may_cut);
        if arguments.format == CheckFormat::Csv {
            self.console.print(&csv_row(SHEET_COLUMNS))?;
        }
        pipeline::in_order(
            std::iter::from_fn(|| checker.next_job(&mut pieces)),
            CheckJob::weight,
            self.limits.budget.threads,
            |memo, job| match job {
                CheckJob::Record(record) => checker.check(&record, &mut std::iter::empty(), memo),
                CheckJob::Finished(result) => result,
            },
            |result| report(result, arguments.format, &mut totals, &mut self.console),
        )?;
        if arguments.format == CheckFormat::Text {
            self.console.say(&totals.in_words())?;
        }
        Ok(())
    }

    /// Reads the teacher's file of `--against`. Each of its records gives a start, and the claims
    /// after its last move, which a student's record must then meet.
    fn read_template(&mut self, path: &Path) -> Result<Template, CommandError> {
        let mut template = Template::default();
        for record in Input::at(path).records(None, None) {
            let Record { file, chunk } = &record.map_err(|unread| unread.why)?;
            if let Some(played) = template.add(chunk, &self.limits)
                && played.errors > 0
            {
                self.diagnose(&Checked::new(file, chunk, &played));
                return Err(MarkSheet::problems_have_errors().into());
            }
            if chunk.number > 0 && template.asks_nothing() {
                let place = format!("{}:{}", printable(file), chunk.first_line);
                self.console.notice(&text!(
                    "{place} has no claim after its last move, so it asks for nothing; for `ask` and `goal`, use `kifu mark`",
                    "{place} には最後の手の後に主張がないため、何も問うていません。`ask` や `goal` の採点には `kifu mark` を使ってください"
                ));
            }
        }
        Ok(template)
    }
}

impl CheckJob {
    /// About how many bytes the job holds, by which the pipeline bounds its queues.
    fn weight(&self) -> usize {
        match self {
            Self::Record(record) => RECORD_WEIGHT + record.chunk.text.len(),
            Self::Finished(_) => RECORD_WEIGHT,
        }
    }
}

impl RecordChecker<'_> {
    /// Reads the next record. One that comes in pieces is too long to hold, so it is checked here,
    /// as its pieces are read.
    fn next_job(
        &self,
        pieces: &mut dyn Iterator<Item = Result<Record, Unread>>,
    ) -> Option<CheckJob> {
        Some(match pieces.next()? {
            Ok(first) if first.chunk.goes_on => {
                CheckJob::Finished(self.check(&first, pieces, &LineMemo::default()))
            }
            Ok(whole) => CheckJob::Record(whole),
            Err(unread) => CheckJob::Finished(CheckOutput::Unread(unread)),
        })
    }

    /// Checks a record, taking any further pieces of it from `rest`, and words the result. `memo`
    /// holds the moves of lines that were read before, so that they need not be parsed again.
    fn check(
        &self,
        record: &Record,
        rest: &mut dyn Iterator<Item = Result<Record, Unread>>,
        memo: &LineMemo,
    ) -> CheckOutput {
        let Record { file, chunk } = record;
        let played = match &self.template {
            Some(template) => template.mark(chunk, &self.limits),
            None => {
                record::play(chunk, Context::new(&self.limits, Depth::Claims).remembering(memo))
            }
        };
        let Some(mut played) = played else { return CheckOutput::Nothing };

        let mut goes_on = chunk.goes_on;
        while goes_on && let Some(piece) = rest.next() {
            let piece = match piece {
                Ok(piece) => piece.chunk,
                Err(unread) => return CheckOutput::Unread(unread),
            };
            goes_on = piece.goes_on;
            played.play_next_piece(piece, &self.limits);
        }

        let mut answer = None;
        if let Some(typed) = &self.arguments.answer {
            match judge_answer(&mut played, typed, &self.limits) {
                Ok(verdict) => answer = Some(verdict),
                Err(why) => return CheckOutput::WrongCall(why),
            }
        }

        let checked = Checked { file, chunk, played: &played, answer };
        let output = match self.arguments.format {
            CheckFormat::Text => checked.line(self.style),
            CheckFormat::Json => checked.json(self.style, ()),
            CheckFormat::Csv => checked.row(self.style.language),
        };
        // JSON and CSV hold the diagnostics themselves.
        let diagnostics = match self.arguments.format {
            CheckFormat::Text => checked.snippets(self.error_style),
            CheckFormat::Json | CheckFormat::Csv => String::new(),
        };
        CheckOutput::Record { verdict: checked.verdict(), output, diagnostics }
    }
}

/// Prints one result, and counts it.
fn report(
    result: CheckOutput,
    format: CheckFormat,
    totals: &mut CheckTotals,
    console: &mut Console,
) -> Result<(), CommandError> {
    match result {
        CheckOutput::Nothing => {}
        CheckOutput::WrongCall(why) => return Err(why.into()),
        CheckOutput::Record { verdict, output, diagnostics } => {
            totals.verdicts[verdict as usize] += 1;
            console.raise(status(verdict));
            console.complain(&diagnostics);
            console.print(&output)?;
            if console.is_terminal {
                console.flush()?;
            }
        }
        CheckOutput::Unread(Unread { file, why }) => {
            totals.unread += 1;
            console.error(Status::Error, &why);
            if format == CheckFormat::Csv {
                let why = console.style.word(&why);
                console.print(&csv_row([&file, "", "", "unreadable", &why]))?;
            }
        }
    }
    Ok(())
}

impl CheckTotals {
    /// The last line of the output, such as `3 records, 2 valid, 1 invalid`.
    fn in_words(&self) -> Text {
        let mut parts = vec![counted(self.verdicts.iter().sum(), "record", "件の棋譜")];
        for (verdict, count) in Verdict::ALL.into_iter().zip(self.verdicts) {
            if count > 0 {
                let word = verdict.word();
                parts.push(text!("{count} {word}", "{word} {count}"; word));
            }
        }
        if self.unread > 0 {
            let files = counted(self.unread, "file", "個のファイル");
            parts.push(text!("{files} unreadable", "{files}は読めず"; files));
        }
        if self.skipped > 0 {
            let files = counted(self.skipped, "other file", "個のほかのファイル");
            parts.push(text!("{files} skipped", "{files}は対象外"; files));
        }
        Text::join(parts, &text!(", ", "、"))
    }
}
