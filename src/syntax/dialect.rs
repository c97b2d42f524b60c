use super::Rule;

/// One game's share of the grammar.
#[derive(Debug)]
pub(crate) struct Dialect {
    pub(crate) name: &'static str,
    /// A `game` line that works as it stands.
    pub(crate) sample_header: &'static str,
    pub(crate) sample_move: &'static str,
    /// An example of each statement that is the game's own, starting with its keyword.
    examples: &'static [&'static str],
    /// The words that its settings take.
    pub(crate) setting_words: &'static [&'static str],
    pub(super) names: &'static [Rule],
    pub(super) entries: Entries,
    pub(super) statement: Rule,
}

/// The rules that read all of a text's items, a batch of them, and one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entries {
    pub(super) all: Rule,
    pub(super) batch: Rule,
    pub(super) one: Rule,
}

impl Entries {
    pub(super) fn one_by_one(one: Rule) -> Self {
        Self { all: one, batch: one, one }
    }
}

const SHARED_EXAMPLES: [&str; 5] =
    ["title \"My game\"", "tag source \"…\"", "expect turns 3", "show board", "try { … }"];

impl Dialect {
    pub(crate) const PEBBLE: &Self = &Self {
        name: "pebble",
        sample_header: "game pebble cells 8 pebbles 4",
        sample_move: "A 0",
        examples: &[
            "cells 8",
            "pebbles 4",
            "def climb(base, n) { … }",
            "if n == 0 { … }",
            "else { … }",
            "for i in 0 to 7 { … }",
            "reverse { … }",
        ],
        setting_words: &[],
        names: &[Rule::pebble_name],
        entries: Entries {
            all: Rule::pebble_items,
            batch: Rule::pebble_batch,
            one: Rule::pebble_item,
        },
        statement: Rule::pebble_statement,
    };

    pub(crate) const GTTT: &Self = &Self {
        name: "gttt",
        sample_header: "game gttt board 4x4 animal Tippy",
        sample_move: "b2",
        examples: &[
            "board 4x3 torus",
            "animal Tippy",
            "line 3",
            "rules weak",
            "pairing \"></<>\"",
            "setup \"B../.W./...\"",
            "first ○",
        ],
        setting_words: &["torus", "infinite", "or", "strong", "weak"],
        names: &[Rule::gttt_name, Rule::torus_name],
        entries: Entries { all: Rule::gttt_items, batch: Rule::gttt_batch, one: Rule::gttt_item },
        statement: Rule::gttt_statement,
    };

    pub(crate) const REVERSI: &Self = &Self {
        name: "quantum-reversi",
        sample_header: "game quantum-reversi",
        sample_move: "(a1, b4)",
        examples: &["board 6x6", "chooser mover", "setup \"..../.WB./.BW./....\"", "first ○"],
        setting_words: &["opponent", "mover"],
        names: &[Rule::reversi_name],
        entries: Entries {
            all: Rule::reversi_items,
            batch: Rule::reversi_batch,
            one: Rule::reversi_item,
        },
        statement: Rule::reversi_statement,
    };

    pub(crate) const ALL: [&Self; 3] = [Self::PEBBLE, Self::GTTT, Self::REVERSI];

    /// Each word that can start a statement, with an example of that statement.
    pub(crate) fn keywords(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let examples = self.examples.iter().copied().chain(SHARED_EXAMPLES);
        examples.map(|example| (example.split_once(' ').map_or(example, |(word, _)| word), example))
    }

    /// An example of the statement that `keyword` starts.
    pub(crate) fn example(&self, keyword: &str) -> Option<&'static str> {
        self.keywords().find(|(word, _)| word.eq_ignore_ascii_case(keyword)).map(|found| found.1)
    }
}
