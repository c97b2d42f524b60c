//! What is said of a record that has been played, as text, JSON and CSV.

mod json;
mod narrator;
mod sheet;

pub(crate) use json::json_line;
pub(crate) use narrator::{Narrator, position_text, shown_text};
pub(crate) use sheet::{SHEET_COLUMNS, csv_row};

use anstyle::AnsiColor;

use crate::play::Played;
use crate::text::{
    Chunk, Diagnostic, Language, Locator, Snippets, Style, Text, counted, plural, printable, text,
};

/// The most bytes of a title that a record's name quotes.
const TITLE_BYTES: usize = 200;

/// A record that has been played, and where it came from.
pub(crate) struct Checked<'a> {
    pub(crate) file: &'a str,
    pub(crate) chunk: &'a Chunk,
    pub(crate) played: &'a Played,
    /// `None` unless an answer was checked with the record. Then it says whether the answer is
    /// right, or holds `None` if that is undecided.
    pub(crate) answer: Option<Option<bool>>,
}

/// The one word that sums up a checked record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Valid,
    /// The record has no error, but the solver left a question open.
    Undecided,
    Invalid,
    /// The record is valid, and the answer that was checked with it is right.
    Right,
    /// The record is valid, and the answer that was checked with it is wrong.
    Wrong,
}

impl Verdict {
    pub(crate) const ALL: [Self; 5] =
        [Self::Valid, Self::Undecided, Self::Invalid, Self::Right, Self::Wrong];

    pub(crate) fn word(self) -> Text {
        match self {
            Self::Valid => text!("valid", "正常"),
            Self::Undecided => text!("undecided", "未決定"),
            Self::Invalid => text!("invalid", "誤り"),
            Self::Right => text!("right", "正解"),
            Self::Wrong => text!("wrong", "不正解"),
        }
    }

    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Invalid | Self::Wrong)
    }

    fn colour(self) -> AnsiColor {
        match self {
            Self::Valid | Self::Right => AnsiColor::Green,
            Self::Undecided => AnsiColor::Yellow,
            Self::Invalid | Self::Wrong => AnsiColor::Red,
        }
    }
}

impl<'a> Checked<'a> {
    /// A record of `file` with which no answer was checked.
    pub(crate) fn new(file: &'a str, chunk: &'a Chunk, played: &'a Played) -> Self {
        Self { file, chunk, played, answer: None }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if self.played.errors > 0 {
            return Verdict::Invalid;
        }
        match self.answer {
            Some(Some(false)) => Verdict::Wrong,
            Some(None) => Verdict::Undecided,
            _ if self.played.is_undecided() => Verdict::Undecided,
            Some(Some(true)) => Verdict::Right,
            None => Verdict::Valid,
        }
    }

    /// The diagnostics of each piece of the record, with the means to find their lines. Only a
    /// very long record has more than one piece.
    fn pieces(&self) -> impl Iterator<Item = (Locator<'_>, &[Diagnostic])> {
        let first = (self.chunk, &self.played.diagnostics);
        let later = self.played.later.iter().map(|(chunk, diagnostics)| (chunk, diagnostics));
        std::iter::once(first).chain(later).map(|(chunk, diagnostics)| {
            (Locator::new(&chunk.text, chunk.first_line), &diagnostics[..])
        })
    }

    /// The record's place, game and title.
    pub(crate) fn name(&self) -> String {
        let mut name = format!("{}:{}", printable(self.file), self.chunk.first_line);
        if let Some(game) = self.played.game() {
            name.push(' ');
            name += game;
        }
        if let Some(title) = self.played.title() {
            let title = printable(&title[..title.floor_char_boundary(TITLE_BYTES)]);
            name += &format!(" \"{title}\"");
        }
        name
    }

    /// The record's one line in the output of `check`.
    pub(crate) fn line(&self, style: Style) -> String {
        let verdict = self.verdict();
        let paint = verdict.colour().on_default().bold();
        let word = style.paint(paint, verdict.word().get(style.language));
        format!("{}: {word}{}\n", self.name(), self.counts(style))
    }

    /// The turns and claims of a valid record, or the errors of an invalid one, in parentheses.
    /// Beside an answer it is empty, so that it gives nothing away.
    fn counts(&self, style: Style) -> String {
        if self.answer.is_some() {
            return String::new();
        }
        let Some(position) = self.played.valid_position() else {
            let errors = counted(self.played.errors as u64, "error", "件のエラー");
            return style.say(&text!(" ({errors})", "（{errors}）"; errors));
        };
        let turns = position.turns();
        let claims = self.played.claims;
        // This is written for every record, and one language takes half the time of a `Text`.
        match style.language {
            Language::English => {
                format!(" ({turns} turn{}, {claims} claim{})", plural(turns), plural(claims))
            }
            Language::Japanese => format!("（{turns} 手、{claims} 件の主張）"),
        }
    }

    /// The diagnostics, each with the source that it points at.
    pub(crate) fn snippets(&self, style: Style) -> String {
        let mut text = String::new();
        for (locator, diagnostics) in self.pieces() {
            let mut snippets = Snippets::new(self.file, locator, style);
            text.extend(diagnostics.iter().map(|diagnostic| snippets.render(diagnostic)));
        }
        text
    }
}
