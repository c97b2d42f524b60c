//! Words the difference between a claimed board or list and the true one.
//!
//! `expected.rs` calls this to judge such a claim. In a claimed board, `q` stands for any quantum
//! stones, whatever their colours and numbers.

use std::fmt::Display;

use crate::draw::{Grid, Highlight, Spot};
use crate::syntax::{Cell, Colour};
use crate::text::{Code, Diagnostic, Span, Style, Text, joined, text};

/// The most entries of a list that a message gives.
const MOST_LISTED: usize = 12;
/// The longest side of a claimed board that a message draws.
const LONGEST_DRAWN: usize = 26;
/// The move number of the stand-in stone by which a `Spot` holds a `q`. No real move has it.
const UNNUMBERED: u64 = u64::MAX;

/// Gives the spot for `q` in a claimed board, which agrees with any quantum stones.
pub(super) fn unnumbered_quantum() -> Spot {
    Spot { quantum: vec![(Colour::Black, UNNUMBERED)], ..Spot::default() }
}

fn is_unnumbered_quantum(spot: &Spot) -> bool {
    matches!(spot.quantum[..], [(_, UNNUMBERED)])
}

/// Says whether one cell is as claimed. Highlights, and the move number of an ordinary stone, do
/// not count.
fn spots_agree(claimed: &Spot, actual: &Spot) -> bool {
    if is_unnumbered_quantum(claimed) {
        return !actual.quantum.is_empty();
    }
    let colour = |spot: &Spot| spot.stone.map(|stone| stone.colour);
    colour(claimed) == colour(actual) && claimed.quantum == actual.quantum
}

/// Gives the cells at which two boards of one size differ.
pub(super) fn differing_cells(claimed: &Grid, actual: &Grid) -> impl Iterator<Item = Cell> {
    let pairs = claimed.cells().zip(&actual.spots);
    pairs.filter_map(|((cell, claimed), actual)| (!spots_agree(claimed, actual)).then_some(cell))
}

/// Gives the error for the claim at `span`, if the boards differ. Its help draws them, with only
/// the differing cells highlighted.
pub(super) fn board_difference(
    mut claimed: Grid,
    mut actual: Grid,
    span: Span,
) -> Option<Diagnostic> {
    for spot in &mut actual.spots {
        spot.mark = None;
    }
    let (width, height) = actual.size();
    let (columns, rows) = claimed.size();

    let message = if claimed.size() == actual.size() {
        let cells: Vec<_> = differing_cells(&claimed, &actual).collect();
        if cells.is_empty() {
            return None;
        }
        claimed.mark(cells.clone(), Highlight::Differs);
        actual.mark(cells.clone(), Highlight::Differs);
        let cells = abridged(&cells);
        text!("the board differs from the claim at {cells}", "盤面が {cells} で主張と違います")
    } else {
        text!(
            "the board is {width}x{height}, and the diagram is {columns}x{rows}",
            "盤は {width}x{height} ですが、図は {columns}x{rows} です"
        )
    };

    let mut help = text!("the board is", "実際の盤面").then(&drawn(actual));
    if columns.max(rows) <= LONGEST_DRAWN {
        help = help.then(&text!("and the claim is", "主張")).then(&drawn(claimed));
    }
    Some(Diagnostic::new(Code::FALSE, span, message).help(help))
}

/// Draws a board as text. Each `q` is drawn as stone 0, which is as wide as any other stone, and
/// then gets its own letter back.
fn drawn(mut grid: Grid) -> Text {
    for spot in &mut grid.spots {
        if is_unnumbered_quantum(spot) {
            spot.quantum = vec![(Colour::Black, 0)];
        }
    }
    Text::each(|language| {
        let drawing = Style::plain(language).grid(&grid);
        drawing.replace("●0", "q ").trim_end().to_owned()
    })
}

/// Gives the error for the claim at `span` about the fact `name`, if the lists differ in more than
/// their order.
pub(super) fn list_difference<T: Ord + Display>(
    name: &str,
    claimed: &[T],
    actual: &[T],
    span: Span,
) -> Option<Diagnostic> {
    let sorted_claimed = sorted(claimed);
    let sorted_actual = sorted(actual);
    if sorted_claimed == sorted_actual {
        return None;
    }

    let missing = abridged(actual.iter().filter(|&entry| !has(&sorted_claimed, entry)));
    let extra = abridged(sorted_claimed.iter().filter(|&&entry| !has(&sorted_actual, entry)));
    let help = match (missing.is_empty(), extra.is_empty()) {
        (true, true) => {
            text!("the claim lists an entry twice", "主張に同じものが二度書かれています")
        }
        (false, true) => text!("the claim leaves out {missing}", "主張には {missing} が足りません"),
        (true, false) => text!("the claim should not have {extra}", "主張の {extra} は余分です"),
        (false, false) => text!(
            "the claim leaves out {missing}, and should not have {extra}",
            "主張には {missing} が足りず、{extra} が余分です"
        ),
    };

    let actual = abridged(actual);
    let claimed = abridged(&sorted_claimed);
    let message = text!(
        "`{name}` is [{actual}], not [{claimed}]",
        "`{name}` は [{claimed}] ではなく [{actual}] です"
    );
    Some(Diagnostic::new(Code::FALSE, span, message).help(help))
}

fn sorted<T: Ord>(entries: &[T]) -> Vec<&T> {
    let mut sorted: Vec<&T> = entries.iter().collect();
    sorted.sort_unstable();
    sorted
}

fn has<T: Ord>(sorted: &[&T], entry: &T) -> bool {
    sorted.binary_search(&entry).is_ok()
}

/// Lists the first few entries, with an ellipsis if there are more.
fn abridged(entries: impl IntoIterator<Item = impl Display>) -> String {
    let mut entries = entries.into_iter();
    let mut listed = joined(entries.by_ref().take(MOST_LISTED), ", ");
    if entries.next().is_some() {
        listed += ", …";
    }
    listed
}
