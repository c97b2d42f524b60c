//! The record at a document's caret, opened for play, and the edits that play makes to the text.

use super::service::header_of;
use super::{Document, PlacedChunk, TextRange};
use crate::play::{DIALECTS, Depth, Limits, Played, Position};
use crate::syntax::{Dialect, Form, Header, Item, Items, Statement};
use crate::text::{Chunk, Diagnostic, Folded, Records, Span, Style, Text, breaks};
use crate::tools::format::tidy;
use crate::tools::tree::{GameTree, TreeCursor};
use crate::tools::workbench::{SilentObserver, Workbench, WorkbenchError};

/// The record of a document that holds the caret. Nothing of it has been played yet.
pub(crate) struct DocumentRecord<'a> {
    document: &'a Document,
    /// Where the record starts in the document.
    start: usize,
    pub(crate) chunk: Chunk,
    /// The caret's offset within the record.
    offset: usize,
    /// The turn that is wanted, if the caret is at a strategy.
    turn: Option<u64>,
}

/// A record's tree, and the position at the document's caret.
pub(crate) struct TreeAtCaret {
    pub(crate) tree: GameTree,
    pub(crate) cursor: TreeCursor,
    played: Played,
}

/// A record with a workbench at the caret, from which a board can be shown and play can go on.
pub(crate) struct OpenRecord<'a> {
    pub(crate) record: DocumentRecord<'a>,
    pub(crate) workbench: Workbench,
    /// The record's first error. Its claims are not judged.
    pub(crate) first_error: Option<Diagnostic>,
    style: Style,
}

/// A new text for a document, and the offset that its caret should have.
pub(crate) struct DocumentEdit {
    pub(crate) text: String,
    pub(crate) offset: usize,
}

impl<'a> DocumentRecord<'a> {
    /// The record that holds `offset`. The comments above a record count as its start. A `turn`
    /// picks among the moves of a strategy at that offset.
    pub(crate) fn at(document: &'a Document, offset: usize, turn: Option<u64>) -> Self {
        let holds_offset = |PlacedChunk { start, chunk }: &PlacedChunk| {
            chunk.is_last || (chunk.number > 0 && offset < start + chunk.own_length)
        };
        let PlacedChunk { start, chunk } =
            document.chunks().find(holds_offset).expect("a text has a last chunk");
        Self { document, start, chunk, offset: offset.saturating_sub(start), turn }
    }

    /// The game that the record names, if it names one.
    pub(crate) fn dialect(&self) -> Option<&'static Dialect> {
        header_of(&self.chunk).map(|header| header.dialect)
    }

    /// The range in the document of a span of this record.
    pub(crate) fn range(&self, span: Span) -> TextRange {
        self.document.range(self.start, span)
    }

    /// Plays the record once, for its tree. It fails only if the record names no game.
    pub(crate) fn read(&self, limits: &Limits) -> Result<TreeAtCaret, Text> {
        let (played, tree) = read_tree(&self.chunk, limits)?;
        let cursor = tree.at_offset(self.offset, self.turn);
        Ok(TreeAtCaret { tree, cursor, played })
    }

    /// Opens the record at the caret, or says why it has no position there.
    pub(crate) fn open(
        self,
        limits: &Limits,
        style: Style,
    ) -> Result<OpenRecord<'a>, WorkbenchError> {
        let TreeAtCaret { tree, cursor, played } = self.read(limits)?;
        if played.position().is_none() {
            return Err(why_no_position(&played).into());
        }
        let first_error = first_error(&played).cloned();
        let workbench = Workbench::at(tree, played, cursor, limits, style)?;
        Ok(OpenRecord { record: self, workbench, first_error, style })
    }

    /// The document after some settings have been changed, with its caret at the same position.
    pub(crate) fn with_settings(
        &self,
        settings: &str,
        limits: &Limits,
        style: Style,
    ) -> Result<DocumentEdit, WorkbenchError> {
        let old_text = self.chunk.own_text();
        let (mut workbench, _) =
            Workbench::open(old_text, Depth::Moves.into(), &mut SilentObserver, limits, style)?;
        workbench.set(settings)?;
        let new_text = workbench.text().trim_end().to_owned() + trailing_space(old_text);

        let old = self.read(limits)?;
        let new_chunk = Records::of(&new_text).last().expect("a text has a last chunk");
        let (_, new_tree) = read_tree(&new_chunk, limits)?;
        let cursor = old.tree.counterpart(old.cursor, &new_tree);
        Ok(self.replaced_by(&new_text, new_tree.span(cursor).end()))
    }

    /// The document as `formatted` spells it, with its caret at the same position.
    pub(crate) fn in_formatted(&self, formatted: String, limits: &Limits) -> DocumentEdit {
        let end_of_statement = match self.read(limits) {
            Ok(TreeAtCaret { tree, cursor, .. }) => tree.span(cursor).end(),
            Err(_) => 0,
        };
        let document = Document::new(formatted);
        let same_record = document.chunks().find(|placed| placed.chunk.number == self.chunk.number);
        let offset = same_record.map_or(0, |PlacedChunk { start, chunk }| {
            start + offset_after_tidying(self.chunk.own_text(), end_of_statement, chunk.own_text())
        });
        DocumentEdit { text: document.text, offset }
    }

    /// The document with another text for this record and for the comments above it, and with its
    /// caret at the end of that text.
    pub(crate) fn replaced_with_comments(&self, record: &str) -> DocumentEdit {
        let whole = &self.document.text;
        let before = &whole[..self.start - self.chunk.lead.len()];
        let after = &whole[self.start + self.chunk.own_text().trim_end().len()..];
        let record = record.trim_end();
        // With no blank line after it, a last comment would belong to the next record.
        let ends_with_comment = record.lines().last().is_some_and(|line| line.starts_with('#'));
        let space_after = &after[..after.len() - after.trim_start().len()];
        let needs_gap = ends_with_comment && !self.chunk.is_last && breaks(space_after) < 2;
        let gap = if needs_gap { "\n" } else { "" };
        DocumentEdit {
            text: [before, record, gap, after].concat(),
            offset: before.len() + record.len(),
        }
    }

    /// The document with another text for this record, and with its caret at `offset` in that text.
    fn replaced_by(&self, record: &str, offset: usize) -> DocumentEdit {
        let whole = &self.document.text;
        let after = &whole[self.start + self.chunk.own_length..];
        DocumentEdit {
            text: [&whole[..self.start], record, after].concat(),
            offset: self.start + offset,
        }
    }
}

impl OpenRecord<'_> {
    /// The position at the caret, or why there is none.
    pub(crate) fn position(&self) -> Result<&dyn Position, Text> {
        self.workbench.position()
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.workbench.interpreter().common_settings().title.as_deref()
    }

    /// The workbench, if no error stands before the end of the caret's line. Otherwise the tree
    /// lacks some of that line, so that it can be neither rewritten nor judged.
    pub(crate) fn sound_workbench(&self) -> Result<&Workbench, Text> {
        let tree = self.workbench.tree();
        let line_end = tree.end_of_line_in_source(tree[self.workbench.cursor().node].line);
        match &self.first_error {
            Some(error) if error.span.start() <= line_end => Err(error.in_words()),
            _ => Ok(&self.workbench),
        }
    }

    /// Lets `enter` add to the workbench at its cursor, and gives the document with that addition.
    /// The text before the caret's position stays as it was written, but a record that was in the
    /// standard spelling stays so.
    pub(crate) fn edit(
        mut self,
        enter: impl FnOnce(&mut Workbench) -> Result<(), WorkbenchError>,
    ) -> Result<DocumentEdit, WorkbenchError> {
        let workbench = self.sound_workbench()?;
        // The text is kept as it was written up to the end of this node, which is usually the last
        // move before the caret.
        let kept = workbench.tree().anchor(workbench.cursor());
        let old_size = workbench.tree().size();
        enter(&mut self.workbench)?;

        let tree = self.workbench.tree();
        let cursor = self.workbench.cursor();
        let old_text = self.record.chunk.own_text();
        // Nothing was added, as when a fact was only shown or a move only followed the record.
        if tree.size() == old_size {
            return Ok(self.record.replaced_by(old_text, tree.span(cursor).end()));
        }
        let (new_text, offset) = tree.edited_text(kept, cursor);
        let was_tidy = tidy(old_text, self.style).trim_end() == old_text.trim_end();
        if !was_tidy {
            return Ok(self.record.replaced_by(&new_text, offset));
        }
        let tidy_text =
            tidy(&new_text, self.style).trim_end().to_owned() + trailing_space(&new_text);
        Ok(self.record.replaced_by(&tidy_text, offset_after_tidying(&new_text, offset, &tidy_text)))
    }
}

/// Plays the last chunk of a text, or a record, for its tree.
fn read_tree(chunk: &Chunk, limits: &Limits) -> Result<(Played, GameTree), Text> {
    let (played, tree) = GameTree::read(chunk, limits).expect("the chunk is played or refused");
    match tree {
        Some(tree) => Ok((played, tree)),
        None => Err(why_no_position(&played)),
    }
}

fn first_error(played: &Played) -> Option<&Diagnostic> {
    played.diagnostics.iter().find(|found| found.kind().is_error())
}

fn why_no_position(played: &Played) -> Text {
    first_error(played).expect("only an error leaves a record without a position").in_words()
}

fn trailing_space(text: &str) -> &str {
    &text[text.trim_end().len()..]
}

/// Where the item that ends at `offset` of a record ends in the same record in the standard
/// spelling. Tidying respells items and moves them, but neither adds nor drops any.
fn offset_after_tidying(record: &str, offset: usize, tidy_record: &str) -> usize {
    let index = item_ends(record).partition_point(|&end| end < offset);
    item_ends(tidy_record).get(index).copied().unwrap_or(tidy_record.len())
}

/// Where a record's header ends, and then each of its items but the comments.
fn item_ends(record: &str) -> Vec<usize> {
    let source = Folded::new(record);
    let Ok(header) = Header::parse(&source, &DIALECTS) else { return Vec::new() };
    let mut ends = vec![header.span.end()];
    for item in Items::after(&source, &header) {
        if !matches!(item, Item::Statement(Statement { form: Form::Comment, .. })) {
            ends.push(item.span().end());
        }
    }
    ends
}
