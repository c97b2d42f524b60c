//! Results and tables as text, JSON and CSV.

mod json;
mod narrator;
mod sheet;

pub(crate) use narrator::{Narrator, position_text, shown_text};
pub(crate) use sheet::{SHEET_COLUMNS, csv_row};

use anstyle::AnsiColor;

use crate::play::Played;
use crate::text::{
    Chunk, Diagnostic, Language, Locator, Snippets, Style, Text, counted, plural, printable, text,
};

/// A record that has been played, and where it came from.
pub(crate) struct Checked<'a> {
    pub(crate) file: &'a str,
    pub(crate) chunk: &'a Chunk,
    pub(crate) played: &'a Played,
    /// Under `--answer`, whether the answer is right, if that is known.
    pub(crate) answer: Option<Option<bool>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Valid,
    Undecided,
    Invalid,
    Right,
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
}

impl Checked<'_> {
    pub(crate) fn verdict(&self) -> Verdict {
        match self.answer {
            _ if self.played.errors > 0 => Verdict::Invalid,
            Some(Some(false)) => Verdict::Wrong,
            Some(None) => Verdict::Undecided,
            _ if self.played.is_undecided() => Verdict::Undecided,
            Some(Some(true)) => Verdict::Right,
            None => Verdict::Valid,
        }
    }

    /// Each piece of the record that may have diagnostics, with those.
    fn pieces(&self) -> impl Iterator<Item = (Locator<'_>, &[Diagnostic])> {
        let later = self.played.later.iter().map(|(chunk, diagnostics)| (chunk, diagnostics));
        let all = [(self.chunk, &self.played.diagnostics)].into_iter().chain(later);
        all.map(|(chunk, diagnostics)| {
            (Locator::new(&chunk.text, chunk.first_line), &diagnostics[..])
        })
    }

    /// The record's place, game and title.
    pub(crate) fn name(&self) -> String {
        let mut name = format!("{}:{}", printable(self.file), self.chunk.first_line);
        name.extend(self.played.game().into_iter().flat_map(|game| [" ", game]));
        name.extend(
            self.played.title().map(|title| {
                format!(" \"{}\"", printable(&title[..title.floor_char_boundary(200)]))
            }),
        );
        name
    }

    /// The record's one line in the output of `check`.
    pub(crate) fn line(&self, style: Style) -> String {
        let verdict = self.verdict();
        let hue = match verdict {
            Verdict::Valid | Verdict::Right => AnsiColor::Green,
            Verdict::Undecided => AnsiColor::Yellow,
            Verdict::Invalid | Verdict::Wrong => AnsiColor::Red,
        };
        let detail = match self.played.valid_position() {
            _ if self.answer.is_some() => String::new(),
            // Not a `Text`: this is written for every record, and one language takes half the time.
            Some(position) => match (style.language, position.turns(), self.played.claims) {
                (Language::English, turns, claims) => {
                    format!(" ({turns} turn{}, {claims} claim{})", plural(turns), plural(claims))
                }
                (Language::Japanese, turns, claims) => format!("（{turns} 手、{claims} 件の主張）"),
            },
            None => {
                let errors = counted(self.played.errors as u64, "error", "件のエラー");
                style.say(&text!(" ({errors})", "（{errors}）"; errors))
            }
        };
        format!(
            "{}: {}{detail}\n",
            self.name(),
            style.paint(hue.on_default().bold(), verdict.word().get(style.language))
        )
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
