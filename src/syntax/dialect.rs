//! Describes how one game is written, for the parser, the formatter, completion and help.

use super::node::Parse;
use super::{Colour, Grammar, MoveForm, POINTS, SettingForm, SettingKey, StartRule, TAG, TITLE};
use crate::text::{Folded, Text, text};

/// How one game is written.
#[derive(Debug)]
pub(crate) struct Dialect {
    /// The standard spelling of the name after `game`.
    pub(crate) name: &'static str,
    /// Gives the game's name in prose.
    pub(crate) title: fn() -> Text,
    pub(crate) grammar: Grammar,
    /// The game's own settings, in the order in which help lists them.
    pub(crate) settings: &'static [&'static SettingKey],
    /// The ways in which a move can be written.
    pub(crate) moves: &'static [&'static MoveForm],
    /// The settings that a strategy can read by name.
    pub(crate) constants: &'static [&'static str],
    /// A `game` line that works as it stands.
    pub(crate) sample_header: &'static str,
    /// A move to give as an example.
    pub(crate) sample_move: &'static str,
    /// More `game` lines, for the suite of random play.
    #[cfg(test)]
    pub(crate) other_samples: &'static [&'static str],
}

/// An example of each statement of a strategy, which starts with its keyword.
const STRATEGY_EXAMPLES: [&str; 5] = [
    "def climb(base, n) { … }",
    "if n == 0 { … }",
    "else { … }",
    "for i in 0 to 7 { … }",
    "reverse { … }",
];

/// An example of each statement that every game has, other than the settings.
const SHARED_EXAMPLES: [&str; 5] =
    ["expect turns 3", "show board", "try { … }", "ask best", "goal turns <= 9"];

impl Dialect {
    /// Lists the games' names in prose.
    pub(crate) fn titles(dialects: &[&Self]) -> Text {
        let mut titles = dialects.iter().map(|dialect| (dialect.title)());
        let last = titles.next_back().unwrap_or_else(|| Text::verbatim(""));
        match titles.reduce(|all, next| text!("{all}, {next}", "{all}、{next}"; all, next)) {
            Some(others) => text!("{others} and {last}", "{others}、{last}"; others, last),
            None => last,
        }
    }

    /// Chooses the simplest `game` line to give as an example.
    pub(crate) fn shortest_header(dialects: &[&Self]) -> &'static str {
        let headers = dialects.iter().map(|dialect| dialect.sample_header);
        headers.min_by_key(|header| header.len()).unwrap_or("game")
    }

    /// Gives the game's own settings, and then those that every game has.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static SettingKey> {
        self.settings.iter().copied().chain([&TITLE, &TAG, &POINTS])
    }

    /// Finds the setting called `name`, in any letter case.
    pub(crate) fn key(&self, name: &str) -> Option<&'static SettingKey> {
        self.keys().find(|key| key.name.eq_ignore_ascii_case(name))
    }

    /// Says whether the game's records name their own places, so that `c2` is a name like any other.
    pub(crate) fn declares_names(&self) -> bool {
        let declares =
            |key: &&SettingKey| matches!(key.form, SettingForm::Declaration | SettingForm::Set);
        self.settings.iter().any(declares)
    }

    /// Gives the setting by which a record names a place and gives its function, if the game has one.
    pub(super) fn declaration(&self) -> Option<&'static SettingKey> {
        self.settings.iter().copied().find(|key| matches!(key.form, SettingForm::Declaration))
    }

    /// Says whether the game's records can have `def`s and loops. A strategy computes only the
    /// forms of move that have a reverse, so a game with no such form has none.
    fn has_strategies(&self) -> bool {
        self.moves.iter().any(|form| form.reverse.is_some())
    }

    /// Gives each word that can start a statement, with an example of that statement, such as
    /// `show` and `show board`. The error for unreadable text takes its help from these.
    pub(crate) fn keywords(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let own = self.settings.iter().map(|key| key.example);
        let strategies = if self.has_strategies() { &STRATEGY_EXAMPLES[..] } else { &[] };
        let examples = own
            .chain(strategies.iter().copied())
            .chain([TITLE.example, TAG.example, POINTS.example])
            .chain(SHARED_EXAMPLES);
        examples.map(|example| {
            let keyword = example.split(' ').next().unwrap_or(example);
            (keyword, example)
        })
    }

    /// Gives an example of the statement that `keyword` starts.
    pub(crate) fn example(&self, keyword: &str) -> Option<&'static str> {
        let (_, example) = self.keywords().find(|(word, _)| word.eq_ignore_ascii_case(keyword))?;
        Some(example)
    }

    /// Gives the colour that a word spells, such as `●` or `B`, if it spells one. The grammar is
    /// asked, so that the workbench's commands and the editor accept the same spellings as a
    /// record.
    pub(crate) fn colour(&'static self, word: &str) -> Option<Colour> {
        let source = Folded::new(word);
        let length = source.text().len();
        let mut parse = Parse::new(&source, self);
        let colour = parse.run(StartRule::Colour, 0, length)?;
        (colour.end() == length).then(|| colour.colour())
    }
}
