//! Cuts a student's text into a name and answers, by its labels and its `game` lines.
//!
//! A *label* says which problem is answered. The three lines `name Ada`, `Q1 25` and `Q2 b2 a1`
//! give a `Paper` with a name and two sections. Nothing is marked here: `submission` takes the
//! sections to their problems.

use super::delimited::is_fence;
use crate::draw::{Edges, Picture};
use crate::text::{Folded, starts_record, without_invisible};
use crate::tools::problem::Problem;

/// The words that start a label. A word comes before any shorter one that it starts with.
const QUESTION_WORDS: [&str; 10] =
    ["question", "problem", "q", "Ｑ", "ｑ", "問題", "設問", "質問", "問", "第"];
/// The words that start a label only in a form, since in a file `Answer 25` gives a value.
const RESPONSE_WORDS: [&str; 4] = ["response", "answer", "解答", "回答"];
const NAME_WORDS: [&str; 4] = ["name", "氏名", "名前", "お名前"];
const ID_WORDS: [&str; 5] = ["id", "student id", "学籍番号", "学生番号", "出席番号"];

/// What one student wrote in a file, or in a cell of a form.
#[derive(Default)]
pub(super) struct Paper {
    pub(super) name: Option<String>,
    pub(super) id: Option<String>,
    /// None of these is blank.
    pub(super) sections: Vec<PaperSection>,
}

/// A stretch of a paper, from a label or a `game` line to the next.
#[derive(Default)]
pub(super) struct PaperSection {
    /// The number in the section's label, if it has one.
    pub(super) label: Option<usize>,
    /// Whether the section is a whole record, which starts with a `game` line.
    pub(super) is_record: bool,
    pub(super) text: String,
}

/// A label such as `Q2.` or `問２`.
pub(super) struct Label<'a> {
    pub(super) number: usize,
    /// The text that follows the label.
    pub(super) rest: &'a str,
}

/// Where a text was found, which decides whether a line such as `q2` may be a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PaperSource {
    /// A file, or a cell into which a whole paper was pasted.
    File,
    /// A cell in the column of one problem, where an answer needs no label.
    Cell,
}

/// Reads papers for one sheet of problems.
pub(super) struct PaperReader {
    /// The number of problems on the sheet.
    problems: usize,
    /// Whether `q2` may be a move on some problem's board, and not a label.
    has_column_q: bool,
}

impl PaperReader {
    pub(super) fn new(problems: &[Problem]) -> Self {
        // Column q is the seventeenth, and a board with no edges has every column.
        let has_column_q = |problem: &Problem| match problem.task.start.picture() {
            Picture::Grid(grid) => grid.edges == Edges::None || grid.columns.len() > 16,
            Picture::Tiling(tiling) => {
                tiling.tiles.iter().any(|tile| tile.name.as_str().starts_with(['q', 'Q']))
            }
            Picture::Track(_) | Picture::Network(_) => false,
        };
        Self { problems: problems.len(), has_column_q: problems.iter().any(has_column_q) }
    }

    /// The papers in a text. There is one, unless several have been pasted together, each under
    /// its own name.
    pub(super) fn read(&self, text: &str, source: PaperSource) -> Vec<Paper> {
        let text = without_invisible(text);
        let mut builder = PaperBuilder::default();
        for line in text.split_inclusive(['\n', '\r']).filter(|line| !is_fence(line)) {
            for line in self.restore_line_breaks(line) {
                if let Some(name) = field(line, &NAME_WORDS) {
                    builder.set_name(name);
                } else if let Some(id) = field(line, &ID_WORDS) {
                    builder.paper.id = Some(id.to_owned());
                } else if let Some(label) = self.label(line, &builder.section, source) {
                    builder.start_section(Some(label.number));
                    builder.add_line(label.rest);
                } else {
                    builder.add_line(line);
                }
            }
        }
        builder.finish()
    }

    /// The label that a line starts with, unless it is more likely a move in column q.
    fn label<'a>(
        &self,
        line: &'a str,
        section: &PaperSection,
        source: PaperSource,
    ) -> Option<Label<'a>> {
        let line = line.trim_start();
        let is_in_record = section.is_record && section.label.is_none() && line.is_ascii();
        let is_cell_of_moves = source == PaperSource::Cell && line.starts_with('q');
        if self.has_column_q && (is_in_record || is_cell_of_moves) {
            return None;
        }
        question_label(line)
    }

    /// Cuts a line such as `Q1 +1 +2 Q2 9` before each later label. A form's field for a short
    /// answer turns the line breaks of a pasted text into spaces. The line stays whole if what
    /// looks like a label could be a move in column q, or part of a comment.
    fn restore_line_breaks<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let mut latest = match question_label(line) {
            _ if self.has_column_q || line.contains('#') => return vec![line],
            Some(label) => label.number,
            None if field(line, &NAME_WORDS).is_some() => 0,
            None => return vec![line],
        };
        let mut pieces = Vec::new();
        let mut start = 0;
        for (offset, _) in line.match_indices(['Q', 'Ｑ', '問']) {
            let follows_space = line[..offset].ends_with(char::is_whitespace);
            if let Some(label) = question_label(&line[offset..])
                && follows_space
                && latest < label.number
                && label.number <= self.problems
            {
                pieces.push(&line[start..offset]);
                start = offset;
                latest = label.number;
            }
        }
        pieces.push(&line[start..]);
        pieces
    }
}

/// The papers that have been read so far, and the one that is being read.
#[derive(Default)]
struct PaperBuilder {
    finished: Vec<Paper>,
    paper: Paper,
    section: PaperSection,
    /// Whether the paper's name stood before its answers, so that another name starts another.
    is_name_on_top: bool,
}

impl PaperBuilder {
    /// Takes the value of a `name` line. A second, different name starts another student's paper if
    /// the first stood above its answers, and is otherwise ignored.
    fn set_name(&mut self, name: &str) {
        let has_answers = self.section.label.is_some()
            || self.section.is_record
            || self.paper.sections.iter().any(|section| section.label.is_some());
        match &self.paper.name {
            // `Name is on the envelope` is a sentence.
            _ if name.is_empty() || name.starts_with("is ") => {}
            None => {
                self.paper.name = Some(name.to_owned());
                self.is_name_on_top = !has_answers;
            }
            Some(earlier) if earlier != name && self.is_name_on_top && has_answers => {
                self.finish_paper();
                self.paper.name = Some(name.to_owned());
            }
            Some(_) => {}
        }
    }

    /// Ends the current section, which is dropped if it is blank, and starts one with this label.
    fn start_section(&mut self, label: Option<usize>) {
        let next = PaperSection { label, ..PaperSection::default() };
        let finished = std::mem::replace(&mut self.section, next);
        if !is_blank(&finished.text) {
            self.paper.sections.push(finished);
        }
    }

    /// Adds a line to the current section. A `game` line starts a section of its own.
    fn add_line(&mut self, line: &str) {
        if starts_record(line) {
            // A record that comes straight after a label keeps that label.
            let label = if is_blank(&self.section.text) { self.section.label } else { None };
            self.start_section(label);
            self.section.is_record = true;
        }
        self.section.text += line;
    }

    fn finish_paper(&mut self) {
        self.start_section(None);
        self.finished.push(std::mem::take(&mut self.paper));
    }

    fn finish(mut self) -> Vec<Paper> {
        self.finish_paper();
        self.finished
    }
}

/// Whether a cell is just the word that starts a `name` line.
pub(super) fn is_name_word(cell: &str) -> bool {
    field(cell, &NAME_WORDS) == Some("")
}

/// Whether a cell holds a student's pasted text, with a name or a second label. Such a cell
/// mentions a problem, but is no heading.
pub(super) fn is_whole_paper(cell: &str) -> bool {
    let has_later_label = cell.lines().skip(1).any(|line| question_label(line).is_some());
    let name = field(cell, &NAME_WORDS).unwrap_or_default();
    has_later_label || name.split_whitespace().any(|word| question_label(word).is_some())
}

/// Whether a text has nothing but comments. A spreadsheet's `#NAME?` is no comment.
fn is_blank(text: &str) -> bool {
    let is_comment = |line: &str| line.starts_with('#') && !is_formula_error(line);
    Folded::new(text).text().lines().map(str::trim).all(|line| line.is_empty() || is_comment(line))
}

/// Whether a line is a spreadsheet's error, such as `#NAME?` or `#VALUE!`.
fn is_formula_error(line: &str) -> bool {
    ["#NAME?", "#VALUE!", "#ERROR!", "#REF!", "#NUM!", "#NULL!", "#DIV/0!", "#N/A"].contains(&line)
}

/// The label that `text` starts with, such as `Q2`, `Question 2`, `問２` or `第2問`.
pub(super) fn question_label(text: &str) -> Option<Label<'_>> {
    label_after(text, &QUESTION_WORDS)
}

/// The label of a form that `text` starts with, such as `Response 2` or `解答 2`.
pub(super) fn response_label(text: &str) -> Option<Label<'_>> {
    label_after(text, &RESPONSE_WORDS)
}

/// The label at the start of `text`, made of one of `words` and a number. Bullets, bold marks,
/// brackets and punctuation round it are skipped, as in `- **Q2.**` or `【問２】`.
fn label_after<'a>(text: &'a str, words: &[&str]) -> Option<Label<'a>> {
    let is_space = |c: char| c.is_whitespace() && !['\n', '\r'].contains(&c);
    let text = text.trim_start();
    let text = text.strip_prefix("- ").unwrap_or(text).trim_start_matches(['*', '【', '・']);
    let (word, rest) = words.iter().find_map(|word| Some((*word, strip_word(text, word)?)))?;

    let digits = rest.trim_start_matches(|c| is_space(c) || c == '.');
    let mut rest = digits.trim_start_matches(|c| matches!(c, '0'..='9' | '０'..='９'));
    let number = Folded::new(&digits[..digits.len() - rest.len()]).text().parse().ok()?;
    if word == "第" {
        rest = rest.trim_start_matches(is_space).strip_prefix('問')?;
    }

    let rest = rest.trim_start_matches(|c| is_space(c) || c == '*' || c == '】');
    let rest = rest.strip_prefix(['.', ':', '．', '：', '。', ')', '）', '、']).unwrap_or(rest);
    Some(Label { number, rest: rest.trim_start_matches('*') })
}

/// The value that a line such as `name Ada` or `氏名：山田` gives, if it starts with one of
/// `words`. An English word needs a space or a colon after it, so that `idea` gives no id.
fn field<'a>(line: &'a str, words: &[&str]) -> Option<&'a str> {
    let line = line.trim();
    let value_after = |word: &&str| {
        let rest = strip_word(line, word)?;
        let value = rest.trim_start().trim_start_matches([':', '：']).trim_start();
        let is_set_apart = value.len() < rest.len() || rest.is_empty();
        (is_set_apart || !word.is_ascii()).then_some(value)
    };
    words.iter().find_map(value_after)
}

/// What follows `word` in `text`, if `text` starts with it in any case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
