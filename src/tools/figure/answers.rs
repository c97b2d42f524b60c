//! A sheet of model answers, from records in which each problem is followed by its answer, as the
//! solver writes them.

use super::{FigureRequest, handout};
use crate::draw::{Handout, HandoutSection};
use crate::play::{Context, Depth, Limits, Played, record};
use crate::text::{Chunk, Language, Text, text};
use crate::tools::problem::Problem;
use crate::tools::report::Checked;

/// The most of one answer that is printed, which fills a few pages.
const ANSWER_BYTES: usize = 8 << 10;

/// How the records of a file of problems answer them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswersWritten {
    /// The first record ends at its problem's position, and not every problem is answered.
    No,
    /// Every problem is followed by a claim, and none by a move. A teacher may write such claims
    /// only to check the problems, so they are not printed unless that is asked for.
    AsClaims,
    /// There are several problems, and some are followed by moves. So this is no sheet for students.
    AsMoves,
}

impl AnswersWritten {
    /// Looks at what follows each problem. Returns `None` if the records are not a sheet at all.
    pub(super) fn in_records(records: &[(&str, &Chunk)], limits: &Limits) -> Option<Self> {
        let mut sequels = Vec::new();
        for &(_, chunk) in records.iter().filter(|(_, chunk)| chunk.number > 0) {
            let Some(sequel) = Self::in_record(chunk, limits) else {
                // If the file began as a handout, making that will say what is wrong with this record.
                let first = *sequels.first()?;
                return (first != Self::AsMoves).then_some(Self::No);
            };
            sequels.push(sequel);
        }
        match sequels[..] {
            // One problem with its moves is drawn like any other game.
            [] | [Self::AsMoves] => None,
            _ if sequels.contains(&Self::AsMoves) => Some(Self::AsMoves),
            _ if sequels.contains(&Self::No) => Some(Self::No),
            _ => Some(Self::AsClaims),
        }
    }

    /// Returns `None` if a record poses no problem, or its moves cannot be played.
    fn in_record(chunk: &Chunk, limits: &Limits) -> Option<Self> {
        let played = record::play(chunk, Context::new(limits, Depth::Moves))?;
        let end = end_of_problem(&played)?;
        if played.errors > 0 {
            None
        } else if played.task().is_none() {
            Some(Self::AsMoves)
        } else if answer_text(chunk, end).starts_with("expect") {
            Some(Self::AsClaims)
        } else {
            Some(Self::No)
        }
    }
}

/// Makes the sheet, or `None` if any record has an error. Each record is shown to `hear`.
pub(super) fn sheet(
    records: &[(&str, &Chunk)],
    request: &FigureRequest,
    limits: &Limits,
    mut hear: impl FnMut(&Checked<'_>),
) -> Result<Option<Handout>, Text> {
    let mut sections = Vec::new();
    let mut is_sound = true;
    for &(file, chunk) in records {
        let Some(played) = &record::play(chunk, Context::new(limits, Depth::Claims)) else {
            continue;
        };
        let checked = Checked::new(file, chunk, played);
        hear(&checked);
        is_sound &= played.errors == 0;
        if !is_sound {
            continue;
        }
        let Some(section) = section(chunk, played, request, limits) else {
            let name = checked.name();
            return Err(text!(
                "{name} has no `ask` or `goal`, so it is no problem",
                "{name} には `ask` も `goal` もないため、問題ではありません"
            ));
        };
        sections.push(section);
    }
    let language = request.language;
    let title = text!("Model answers", "模範解答").get(language).to_owned();
    Ok(is_sound.then_some(Handout { language, title, instructions: None, sections }))
}

/// Poses a record's problem, and adds its answer and the position that the answer leads to.
fn section(
    chunk: &Chunk,
    played: &Played,
    request: &FigureRequest,
    limits: &Limits,
) -> Option<HandoutSection> {
    let language = request.language;
    let end = end_of_problem(played)?;
    let posed = Chunk { text: chunk.text[..end].to_owned(), own_length: end, ..chunk.clone() };
    let problem = Problem::read(&posed, limits)?;

    let before = request.picture(&problem.picture());
    let last = played.position()?.picture();
    let boards = if last == problem.shown.picture() {
        vec![before]
    } else {
        vec![
            before.captioned(text!("the problem", "問題図").get(language)),
            request.picture(&last).captioned(text!("at the end", "最終図").get(language)),
        ]
    };
    let answer = answer_lines(answer_text(chunk, end), language);
    Some(HandoutSection { answer, ..handout::section(&problem, boards, request) })
}

/// Returns the offset at which a record's last `ask` or `goal` ends.
fn end_of_problem(played: &Played) -> Option<usize> {
    let task = played.interpreter.as_ref()?.task()?;
    Some(task.spans.last()?.end())
}

/// Returns what a record has after the offset at which its problem ends.
fn answer_text(chunk: &Chunk, end_of_problem: usize) -> &str {
    let text = &chunk.own_text()[end_of_problem..];
    text.trim_start_matches(|c: char| c == ';' || c.is_whitespace()).trim_end()
}

/// Splits an answer into the lines to print. The first says that this is the answer.
fn answer_lines(answer: &str, language: Language) -> Vec<String> {
    let say = |text: Text| text.get(language).to_owned();
    if answer.is_empty() {
        return vec![say(text!("The record gives no answer.", "棋譜に解答がありません。"))];
    }
    let shown = &answer[..answer.floor_char_boundary(ANSWER_BYTES)];
    let mut lines = vec![say(text!("Answer:", "解答:"))];
    for line in shown.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
        // Every medium would drop an indent of ordinary spaces.
        let statement = line.trim_start_matches(' ');
        let indent = "\u{A0}".repeat(line.len() - statement.len());
        lines.push(indent + statement.strip_prefix("expect ").unwrap_or(statement));
    }
    if shown.len() < answer.len() {
        lines.push(say(text!("… The rest is too long to print.", "… 残りは長いため省略します。")));
    }
    lines
}
