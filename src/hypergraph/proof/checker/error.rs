//! Why a proof is not accepted. The words for these reasons are chosen outside the checker.
//!
//! An *entry* is a line of a proof by zones. It *serves* in a position if its claim of a win covers
//! that position.

/// The first thing that was found wrong with a proof, and where.
pub(crate) struct ProofError {
    pub(crate) line: usize,
    pub(crate) error: LineError,
}

/// What is wrong with one line of a proof.
pub(crate) enum LineError {
    /// The line is not of the form that is `wanted`. `found` is empty at the end of the proof.
    Unexpected { wanted: String, found: String },
    /// Something follows the line `end`.
    AfterEnd,
    /// A pairing or Theorem 2 leaves a placement open.
    NotBlocked,
    /// A pairing's tile is no rectangle, or has more than so many rows or columns.
    BadTile { longest: usize },
    /// A strategy's board has more than 128 cells.
    TooLarge,
    /// A strategy lists this position twice.
    Repeated,
    /// The starting position has two stones on (`x`, `y`), counted from 1.
    StoneTwice { x: i64, y: i64 },
    /// A move or a reply is on a stone.
    OnAStone,
    /// A line makes a move, and claims that it needs no stone.
    NoMoves,
    /// An attack on a wall completes a placement, so that no reply can answer it.
    WinningAttack,
    /// The pairs of a guard overlap or use a stone, or the guard leaves a placement open.
    BadGuard,
    /// The game ends on this board, and not as the strategy must make it end.
    Lost { board: String },
    /// No line says what to do on this board.
    Missing { board: String },
    /// An entry lists a cell twice, or its move is not one that it can make.
    BadEntry,
    /// No entry serves after this entry's move and the reply on (`x`, `y`), counted from 1.
    ReplyNotServed { x: i64, y: i64 },
    /// No entry serves after this entry's move alone, or after a reply outside its zone.
    NotServed,
    /// The last entry does not serve the starting position.
    NotTheStart,
    /// The check was told to stop, and so the line may be right.
    Stopped,
}

impl LineError {
    pub(crate) fn on_line(self, line: usize) -> ProofError {
        ProofError { line, error: self }
    }
}
