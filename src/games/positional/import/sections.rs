//! Splits a `.pg` file into its sections. A `%` starts a comment.

use rustc_hash::FxHashMap;

use crate::syntax::{Word, lines_of_words};
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// A kind of section.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Section {
    Version,
    Times,
    BlackTurns,
    Positions,
    BlackWins,
    WhiteWins,
    BlackInitials,
    WhiteInitials,
    FirstMoves,
}

/// The word that starts each kind of section.
const HEADINGS: [(&str, Section); 9] = [
    ("#version", Section::Version),
    ("#times", Section::Times),
    ("#blackturns", Section::BlackTurns),
    ("#positions", Section::Positions),
    ("#blackwins", Section::BlackWins),
    ("#whitewins", Section::WhiteWins),
    ("#blackinitials", Section::BlackInitials),
    ("#whiteinitials", Section::WhiteInitials),
    ("#firstmoves", Section::FirstMoves),
];

impl Section {
    fn headed(word: &str) -> Option<Self> {
        let (_, section) =
            HEADINGS.iter().find(|(heading, _)| heading.eq_ignore_ascii_case(word))?;
        Some(*section)
    }

    pub(super) fn heading(self) -> &'static str {
        HEADINGS[self as usize].0
    }
}

/// The lines of words in each section of a file.
pub(super) struct PgFile<'a> {
    sections: FxHashMap<Section, Vec<Vec<Word<'a>>>>,
    /// The first heading, at which an error about a missing section points.
    start: Span,
}

impl<'a> PgFile<'a> {
    /// Whether `text` has a heading of this format. Any file might have a comment `#version`.
    pub(super) fn is_meant_by(text: &str) -> bool {
        let mut sections =
            lines_of_words(text, '%').filter_map(|line| Section::headed(line[0].text));
        sections.any(|section| section != Section::Version)
    }

    pub(super) fn read(text: &'a str) -> Result<Self, Diagnostic> {
        let mut sections: FxHashMap<Section, Vec<Vec<Word<'a>>>> = FxHashMap::default();
        let mut start = None;
        let mut current = None;
        for mut line in lines_of_words(text, '%') {
            let first = line[0];
            if first.text.starts_with('#') {
                let section = Section::headed(first.text).ok_or_else(|| unknown_heading(first))?;
                start.get_or_insert(first.span);
                current = Some(section);
                line.remove(0);
            }
            let Some(section) = current else {
                return Err(first.unreadable(text!(
                    "this stands before the first section, and is no comment, which would start with `%`",
                    "これは最初の節より前にあり、`%` で始まるコメントでもありません"
                )));
            };
            let lines = sections.entry(section).or_default();
            if !line.is_empty() {
                lines.push(line);
            }
        }
        Ok(Self { sections, start: start.unwrap_or_default() })
    }

    /// The lines of `section`, none of which is blank.
    pub(super) fn lines(&self, section: Section) -> &[Vec<Word<'a>>] {
        self.sections.get(&section).map_or(&[], Vec::as_slice)
    }

    pub(super) fn words(&self, section: Section) -> impl Iterator<Item = &Word<'a>> {
        self.lines(section).iter().flatten()
    }

    /// Fails unless the file has `section`, even an empty one.
    pub(super) fn require(&self, section: Section) -> Result<(), Diagnostic> {
        if self.sections.contains_key(&section) {
            return Ok(());
        }
        let heading = section.heading();
        let message = text!(
            "this `.pg` file has no section `{heading}`",
            "この `.pg` ファイルには `{heading}` の節がありません"
        );
        Err(Diagnostic::new(Code::MISSING_SETTING, self.start, message))
    }

    /// The index of each name that a required `section` declares. None may come twice.
    pub(super) fn declared(
        &self,
        section: Section,
    ) -> Result<FxHashMap<&'a str, usize>, Diagnostic> {
        self.require(section)?;
        let mut indices = FxHashMap::default();
        for (index, word) in self.words(section).enumerate() {
            if indices.insert(word.text, index).is_some() {
                let heading = section.heading();
                let name = quoted(word.text);
                let message =
                    text!("`{heading}` lists {name} twice", "`{heading}` に {name} が二度あります");
                return Err(Diagnostic::new(Code::REPEATED_NAME, word.span, message));
            }
        }
        Ok(indices)
    }
}

fn unknown_heading(word: Word<'_>) -> Diagnostic {
    let heading = quoted(word.text);
    let message = text!(
        "the `.pg` format has no section {heading}",
        "`.pg` 形式に {heading} という節はありません"
    );
    word.unreadable(message).one_of(word.text, &HEADINGS.map(|(heading, _)| heading))
}
