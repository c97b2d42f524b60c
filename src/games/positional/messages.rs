//! What kifu says about this game, in English and in Japanese.

use super::Positional;
use super::rules::IllegalPositionalMove;
use crate::hypergraph::StoneGame;
use crate::hypergraph::messages::{occupied, turn_sentence, turn_sizes};
use crate::model::{Descriptions, MoveAttempt, game_over};
use crate::syntax::{Colour, Name};
use crate::text::{Code, Diagnostic, Span, Text, counted, joined, quoted, text};

/// The most cells, in all the sets together, that a problem's wording lists.
const MOST_CELLS_LISTED: usize = 400;

impl Descriptions for Positional {
    fn rules() -> Text {
        text!(
            "Players take turns to put a stone on an empty cell, which is written by its name, such as `a1` or `v12`.
Whoever first holds every cell of one of their sets wins. A full board is a draw.
`set [a1, a2]` is a set of both players, and `set ● [a1, a2]` is Black's alone.
Under `rules avoid`, completing a set loses. With `stones ● 1 ○ 2`, a turn of White's is two moves.
`tiling hexagons` and `place a1 (3, 2)` say how the cells are drawn.",
            "空いたマスに交互に石を置きます。マスは `a1` や `v12` のような名前で書きます。
自分の集合のどれか一つのマスを、先にすべて取ったほうが勝ちです。盤が埋まれば引き分けです。
`set [a1, a2]` は両者の集合、`set ● [a1, a2]` は黒だけの集合です。
`rules avoid` では集合を完成させたほうが負けです。`stones ● 1 ○ 2` なら、白は一回に二手打ちます。
マスの描き方は `tiling hexagons` や `place a1 (3, 2)` で指定します。"
        )
    }

    fn brief(&self) -> Text {
        let mut details = Vec::from_iter(turn_sizes(self));
        if self.is_avoidance() {
            details.push(text!("completing one loses", "完成させると負け"));
        }
        let add = |brief: Text, detail: Text| text!("{brief}, {detail}", "{brief}、{detail}"; brief, detail);
        details.into_iter().fold(self.size_in_words(), add)
    }

    fn summary(&self) -> Text {
        let size = self.size_in_words();
        let ending =
            if self.is_avoidance() { text!("loses", "負け") } else { text!("wins", "勝ち") };
        let turns = turn_sentence(self);
        let sets = self.sets_in_words();
        text!(
            "A game of {size}: the first to hold every cell of one of their sets {ending}.{turns}{sets}",
            "{size}のゲーム。自分の集合のどれかのマスを、先にすべて取ったほうが{ending}です。{turns}{sets}";
            size, ending, turns, sets
        )
    }

    fn objective(&self) -> Text {
        if self.is_avoidance() {
            return text!(
                "You lose if you take every cell of one of your sets.",
                "自分の集合のどれかのマスをすべて取ると負けです。"
            );
        }
        match Colour::BOTH.into_iter().filter(|&player| self.has_sets(player)).collect::<Vec<_>>()[..]
        {
            [only] => {
                let name = only.in_words();
                let other = only.other().in_words();
                text!(
                    "{name} must take every cell of one set, and {other} must stop that.",
                    "{name}は集合のどれかのマスをすべて取り、{other}はそれを防ぎます。";
                    name, other
                )
            }
            _ => text!(
                "Be the first to take every cell of one of your sets.",
                "自分の集合のどれかのマスを、先にすべて取れば勝ちです。"
            ),
        }
    }

    fn move_in_words(&self, cell: Name) -> Text {
        text!("play {cell}", "{cell} に打つ")
    }
}

impl Positional {
    fn size_in_words(&self) -> Text {
        size_in_words(self.stones.len(), self.terms.owned_sets().count())
    }

    /// Sentences that list the sets, each after a space, unless they are too many to read.
    fn sets_in_words(&self) -> Text {
        let cells: usize = self.terms.owned_sets().map(|(_, set)| set.len()).sum();
        if cells > MOST_CELLS_LISTED {
            return text!(
                " The sets are too many to list here.",
                "集合は多いため、ここでは省略します。"
            );
        }
        let mut sentences = text!("", "");
        for owner in [None, Some(Colour::Black), Some(Colour::White)] {
            let own = self.terms.owned_sets().filter(|&(whose, _)| whose == owner);
            let spelled = |(_, set)| format!("[{}]", joined(self.terms.cells.names_of(set), ", "));
            let sets = joined(own.map(spelled), ", ");
            if sets.is_empty() {
                continue;
            }
            let whose = owner.map_or(text!("both players", "両者"), Colour::in_words);
            sentences = text!(
                "{sentences} The sets of {whose} are {sets}.",
                "{sentences}{whose}の集合は {sets} です。";
                sentences, whose
            );
        }
        sentences
    }
}

/// Says how large a game is, as in "9 cells and 8 sets".
pub(super) fn size_in_words(cells: usize, sets: usize) -> Text {
    let cells = counted(cells as u64, "cell", "個");
    let sets = counted(sets as u64, "set", "個");
    text!("{cells} and {sets}", "マス {cells}、集合 {sets}"; cells, sets)
}

pub(super) fn no_such_cell(name: &dyn std::fmt::Display) -> Text {
    text!("the game has no cell `{name}`", "`{name}` というマスはありません")
}

/// The error for a `name`, at `span`, that no cell can have.
pub(super) fn bad_name(name: &str, span: Span) -> Diagnostic {
    let name = quoted(name);
    let message = text!("a cell cannot be called {name}", "{name} はマスの名前にできません");
    let help = text!(
        "a cell's name starts with a letter and has a digit, as `a1` and `edge_12` do",
        "マスの名前は、`a1` や `edge_12` のように、英字で始めて数字を含めます"
    );
    Diagnostic::new(Code::BAD_SETTING, span, message).help(help)
}

/// The error for a move that the rules have refused.
pub(super) fn explain(
    game: &Positional,
    illegal: IllegalPositionalMove,
    at: &MoveAttempt<'_, Name>,
) -> Diagnostic {
    match illegal {
        IllegalPositionalMove::GameOver => game_over(game, at),
        IllegalPositionalMove::Occupied(stone) => {
            occupied(stone.colour, stone.number.unwrap_or(0), at)
        }
        IllegalPositionalMove::NoSuchCell => {
            let error = at.error(Code::OFF_BOARD, no_such_cell(at.action));
            let span = at.editable.unwrap_or(at.span);
            error.did_you_mean(&at.action.to_string(), span, &game.terms.cells.spellings())
        }
    }
}
