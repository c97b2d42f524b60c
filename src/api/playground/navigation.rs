//! Moves the page's cursor through a record's tree.

use super::protocol::{RecordState, TextCursor};
use super::{Playground, Served};
use crate::tools::editor::{DocumentRecord, TreeAtCaret};
use crate::tools::tree::{Destination, GameTree, TreeCursor};

/// The cursor that stands in the text for a position of a record's tree.
pub(super) fn text_cursor(
    record: &DocumentRecord<'_>,
    tree: &GameTree,
    cursor: TreeCursor,
) -> TextCursor {
    TextCursor::new(record.range(tree.span(cursor)).end, Some(tree.turn(cursor)))
}

impl Playground {
    /// The cursor at a destination. Against the computer, a step goes on to a position in which the
    /// user is to play.
    pub(super) fn go(&self, state: &RecordState, destination: Destination) -> Served<TextCursor> {
        let record = state.record();
        match record.read(&self.reading_limits()) {
            Ok(TreeAtCaret { tree, cursor, .. }) => {
                let found = tree.find(cursor, destination, state.travel())?;
                Ok(text_cursor(&record, &tree, found))
            }
            // Any text can be opened at its end, even one that names no game.
            Err(_) if matches!(destination, Destination::First | Destination::Last) => {
                Ok(state.cursor)
            }
            Err(reason) => Err(reason.into()),
        }
    }
}
