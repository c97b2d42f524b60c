//! Lays out a line of play as it is produced, so that a long one need not be held.

use std::fmt;

use crate::play::Playback;
use crate::syntax::Labelled;
use crate::text::Style;

/// How many of a solitaire's moves share a line when they are not numbered.
const MOVES_PER_LINE: u64 = 10;

/// Writes moves one after another. In a game for two, each turn has its number and its own line.
#[derive(Clone, Copy)]
pub(crate) struct MoveList {
    /// Whether a solitaire's moves are numbered too.
    numbers_solitaire: bool,
    written: u64,
}

impl MoveList {
    /// A list in which every turn is numbered.
    pub(crate) fn numbered() -> Self {
        Self { numbers_solitaire: true, written: 0 }
    }

    /// A list in which a solitaire's moves are packed ten to a line.
    pub(crate) fn packed() -> Self {
        Self { numbers_solitaire: false, written: 0 }
    }

    /// The text of the next move, which starts with whatever separates it from the last.
    pub(crate) fn piece(&mut self, label: Labelled) -> String {
        let is_solitaire = label.player.is_none();
        let is_numbered = label.action.is_turn() && (self.numbers_solitaire || !is_solitaire);
        let line_is_full = is_solitaire && self.written.is_multiple_of(MOVES_PER_LINE);
        let separator = if self.written == 0 {
            ""
        } else if is_numbered || line_is_full {
            "\n"
        } else {
            " "
        };
        self.written += 1;
        if is_numbered {
            format!("{separator}{label}")
        } else {
            format!("{separator}{}", label.action)
        }
    }

    /// The text that ends the list.
    pub(crate) fn end(self) -> &'static str {
        if self.written == 0 { "" } else { "\n" }
    }
}

/// Writes a whole line of play as a packed list.
pub(super) fn write_play(play: &Playback, style: Style, out: &mut dyn fmt::Write) -> fmt::Result {
    let mut list = MoveList::packed();
    for label in play() {
        out.write_str(&style.notation(list.piece(label)))?;
    }
    out.write_str(list.end())
}
