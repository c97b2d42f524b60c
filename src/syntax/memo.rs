//! Remembers what the parser made of short lines that start with a move.
//!
//! A collection of games repeats a few thousand lines such as `7. ● b2`, and pest takes twenty
//! times as long to parse one as a hash table takes to find it. The grammar looks no further than
//! the end of a move's line, so the same text always gives the same move.

use std::cell::RefCell;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Dialect, MoveBody, MoveStatement};
use crate::text::{Span, Spanned};

/// The most bytes of a line that is remembered.
const LONGEST: usize = 31;
/// The most lines that a thread remembers, in about 4 MB. It then starts afresh.
const LINES: usize = 28_000;

thread_local! {
    /// The moves have their spans counted from their own start.
    static MOVES: RefCell<FxHashMap<Line, MoveStatement>> = const { RefCell::new(FxHashMap::with_hasher(FxBuildHasher)) };
}

/// The text from some place to the end of its line, in one dialect.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Line {
    dialect: *const Dialect,
    /// With its line feed, and then zeros.
    text: [u128; 2],
}

impl Line {
    /// The line that `text` starts with, unless it is too long or has no end.
    #[inline]
    pub(super) fn starting(text: &[u8], dialect: &Dialect) -> Option<Self> {
        let length = memchr::memchr(b'\n', &text[..text.len().min(LONGEST + 1)])? + 1;
        let mut padded = [[0; 16]; 2];
        padded.as_flattened_mut()[..length].copy_from_slice(&text[..length]);
        Some(Self { dialect, text: padded.map(u128::from_le_bytes) })
    }

    /// The move that it starts with, as if it stood at `offset`.
    #[inline]
    pub(super) fn recall(&self, offset: usize) -> Option<MoveStatement> {
        MOVES.with_borrow(|moves| moves.get(self).map(|known| moved(known, offset)))
    }

    pub(super) fn is_known(&self) -> bool {
        MOVES.with_borrow(|moves| moves.contains_key(self))
    }

    /// Notes that it starts with `written`.
    pub(super) fn remember(self, written: &MoveStatement) {
        if let MoveBody::Plain(_) = written.body.value {
            MOVES.with_borrow_mut(|moves| {
                if moves.len() == LINES {
                    moves.clear();
                }
                moves.insert(self, moved(written, 0));
            });
        }
    }
}

/// The same move, starting at `offset`.
#[inline]
fn moved(written: &MoveStatement, offset: usize) -> MoveStatement {
    let shift = |span: Span| {
        Span::new(
            offset + span.start() - written.span.start(),
            offset + span.end() - written.span.start(),
        )
    };
    let body = Spanned { value: written.body.value.clone(), span: shift(written.body.span) };
    MoveStatement { span: shift(written.span), body, ..*written }
}

#[cfg(test)]
mod tests {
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
        for _ in 0..2000 {
            let dialect = DIALECTS[random.usize(..DIALECTS.len())];
            let text: String =
                (0..6).flat_map(|_| [lines[random.usize(..lines.len())], "\n"]).collect();
            let read = || format!("{:?}", Vec::from_iter(Items::new(&Folded::new(&text), dialect)));
            let remembered = read();
            let known = super::MOVES.take();
            assert_eq!(remembered, read(), "{text}");
            super::MOVES.set(known);
        }
        assert!(super::MOVES.take().len() > 10);
    }
}
