//! Moves the page's cursor through a record's tree.

use super::protocol::{RecordState, TextCursor};
use super::{Playground, Served};
use crate::text::Text;
use crate::tools::editor::{DocumentRecord, TreeAtCaret};
use crate::tools::tree::{Destination, GameTree, Travel, TreeCursor};

/// The cursor that stands in the text for a position of a record's tree.
pub(super) fn text_cursor(
    record: &DocumentRecord<'_>,
    tree: &GameTree,
    cursor: TreeCursor,
) -> TextCursor {
    TextCursor::new(record.range(tree.span(cursor)).end, Some(tree.turn(cursor)))
}

/// The position at a destination. If the computer is to act there, it is the nearest position that
/// way in which the user is, or failing that the other way. The computer would only make the
/// record's next move again, so the cursor could not rest on its turn.
pub(super) fn find_users_turn(
    tree: &GameTree,
    from: TreeCursor,
    destination: Destination,
    travel: Travel,
) -> Result<TreeCursor, Text> {
    let found = tree.find(from, destination, travel)?;
    if !tree.awaits_opponent(found, travel) {
        return Ok(found);
    }
    if tree.turn(found) < tree.turn(from)
        && let Ok(earlier) = tree.find(found, Destination::Back, travel)
        && !tree.awaits_opponent(earlier, travel)
    {
        return Ok(earlier);
    }
    Ok(tree.find(found, Destination::Forward, travel).unwrap_or(found))
}

impl Playground {
    /// The cursor at a destination, or why there is none.
    pub(super) fn go(&self, state: &RecordState, destination: Destination) -> Served<TextCursor> {
        let record = state.record();
        match record.read(&self.reading_limits()) {
            Ok(TreeAtCaret { tree, cursor, .. }) => {
                let found = find_users_turn(&tree, cursor, destination, state.travel())?;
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
