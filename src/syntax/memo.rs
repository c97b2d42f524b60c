//! Remembers what the parser made of short lines that start with a move.
//!
//! A collection of games repeats a few thousand lines such as `7. ● b2`, and pest takes twenty
//! times as long to parse one as a hash table takes to find it. The grammar looks no further than
//! the end of a move's line, so the same text always gives the same move.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Action, Colour, Dialect, MoveBody, MoveStatement};
use crate::text::{Span, Spanned};

/// The most bytes of a line that is remembered, with its line feed.
const LONGEST_LINE: usize = 32;
/// The most lines that a memo holds, in about 4 MB. It then starts afresh.
const MOST_LINES: usize = 28_000;

/// The moves that some lines start with. A clone is a handle to the same memo, so whoever reads
/// many records can keep one and lend it to the [`super::Items`] of each.
#[derive(Clone, Default)]
pub(crate) struct LineMemo(Rc<RefCell<FxHashMap<LineKey, RememberedMove>>>);

/// The text from some place to the end of its line, in one dialect.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct LineKey {
    dialect: *const Dialect,
    /// The bytes of the line, its line feed, and then zeros. As two integers they are hashed and
    /// compared quickly, and need no allocation.
    text: [u128; 2],
}

/// A move whose offsets are counted from its own start, so that it can be recalled anywhere.
struct RememberedMove {
    number: Option<u64>,
    colour: Option<Colour>,
    action: Action,
    /// Where the action starts, after the number and colour.
    action_start: u8,
    length: u8,
}

impl LineKey {
    /// Gives the key of the line that `text` starts with, unless that is too long or has no end.
    #[inline]
    pub(super) fn new(text: &[u8], dialect: &Dialect) -> Option<Self> {
        let window = first_bytes(text);
        let (halves, _) = window.as_chunks::<16>();
        let first = u128::from_le_bytes(halves[0]);
        let second = u128::from_le_bytes(halves[1]);
        let text = match through_line_feed(first) {
            Some(line) => [line, 0],
            None => [first, through_line_feed(second)?],
        };
        Some(Self { dialect, text })
    }
}

/// Gives as many bytes of `text` as the longest line has, with zeros after its end.
#[inline]
fn first_bytes(text: &[u8]) -> [u8; LONGEST_LINE] {
    if let Some(bytes) = text.first_chunk() {
        return *bytes;
    }
    let mut bytes = [0; LONGEST_LINE];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}

/// Zeroes all that follows the first line feed among 16 little-endian bytes, if there is one. Every
/// move of a record comes here, and a call to search so few bytes would cost more than this does.
#[inline]
fn through_line_feed(bytes: u128) -> Option<u128> {
    const ONES: u128 = u128::from_le_bytes([1; 16]);
    let differences = bytes ^ u128::from_le_bytes([b'\n'; 16]);
    // This is Mycroft's test for a zero byte. Its lowest bit is the top bit of the first such byte.
    let found = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
    if found == 0 {
        return None;
    }
    let up_to_lowest_bit = found ^ (found - 1);
    Some(bytes & up_to_lowest_bit)
}

impl LineMemo {
    /// Gives the move that a line is known to start with, as if the line stood at `offset`.
    #[inline]
    pub(super) fn recall(&self, line: &LineKey, offset: usize) -> Option<MoveStatement> {
        let moves = self.0.borrow();
        let known = moves.get(line)?;
        let end = offset + usize::from(known.length);
        let body = Spanned {
            value: MoveBody::Plain(known.action.clone()),
            span: Span::new(offset + usize::from(known.action_start), end),
        };
        let span = Span::new(offset, end);
        Some(MoveStatement { span, number: known.number, colour: known.colour, body })
    }

    /// Says whether a line is remembered. `Batches` ends a batch before such a line, so that it can
    /// be recalled and need not be parsed.
    pub(super) fn knows(&self, line: &LineKey) -> bool {
        self.0.borrow().contains_key(line)
    }

    /// Notes that a line starts with `written`. A move with an expression in it is not kept.
    pub(super) fn remember(&self, line: LineKey, written: &MoveStatement) {
        let MoveBody::Plain(action) = &written.body.value else { return };
        // The move lies within its line, so these offsets fit in a byte.
        let start = written.span.start();
        let known = RememberedMove {
            number: written.number,
            colour: written.colour,
            action: action.clone(),
            action_start: (written.body.span.start() - start) as u8,
            length: (written.span.end() - start) as u8,
        };

        let mut moves = self.0.borrow_mut();
        if moves.len() == MOST_LINES {
            moves.clear();
        }
        moves.insert(line, known);
    }
}

#[cfg(test)]
mod tests {
    use super::LineMemo;
    use crate::play::DIALECTS;
    use crate::syntax::Items;
    use crate::text::Folded;

    #[test]
    fn a_remembered_line_reads_as_a_new_one_does() {
        let lines = [
            "1. ● b2",
            "A 0 +1",
            "A i",
            "(a1, b4) -> a1",
            "b2 x",
            "b2 の",
            "expect board",
            "1 | . |",
            "# b2",
            "",
            "２. b2",
            "try { b2",
            "} b2",
        ];
        let mut random = fastrand::Rng::with_seed(2);
        let memo = LineMemo::default();
        for _ in 0..2000 {
            let dialect = DIALECTS[random.usize(..DIALECTS.len())];
            let text: String =
                (0..6).flat_map(|_| [lines[random.usize(..lines.len())], "\n"]).collect();
            let source = Folded::new(&text);
            let remembered = Vec::from_iter(Items::new(&source, dialect).remembering(&memo));
            let fresh = Vec::from_iter(Items::new(&source, dialect));
            assert_eq!(format!("{remembered:?}"), format!("{fresh:?}"), "{text}");
        }
        assert!(memo.0.borrow().len() > 10);
    }
}
