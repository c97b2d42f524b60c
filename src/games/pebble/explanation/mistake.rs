//! Says why a move wastes turns, in either pebble game.
//!
//! The reason is read from a shortest clearing, by asking why the move cannot be brought to its
//! front. A pebble that is given up is still needed, and one that is put down is needed elsewhere
//! first, or not at all. A move's *place* is the cell or node that it changes.

use super::wording::{state_best, turns_in_words};
use crate::draw::Holding;
use crate::model::{ArgumentLine, Best, Explanations, FactValue, Outcome};
use crate::search::{Decided, Search};
use crate::text::{Text, text};

/// The most moves of best play that are looked through for a reason.
const MOST_MOVES: usize = 60;

/// What the explanation of a mistake needs to know of a pebble game.
pub(crate) trait Pebbling: Explanations {
    /// Gives the fewest turns after a move that is not best, given that so many `turns` were left
    /// before it. It gives `None` if the move is a dead end.
    fn turns_after_mistake(
        &self,
        mv: &Self::Move,
        turns: u64,
        search: &Search,
    ) -> Decided<Option<u64>>;

    /// Says whether a claim of `best` after a mistake can be checked.
    fn can_claim_any_best(&self) -> bool;

    /// Gives the beginning of a shortest clearing, with at `most` so many moves.
    fn first_best_moves(&self, most: usize, search: &Search) -> Decided<Vec<Self::Move>>;

    /// Says what the `other` move has to do with the place of `mv`.
    fn touch(&self, mv: &Self::Move, other: &Self::Move) -> Touch;

    /// Gives what a move leaves on its place.
    fn leaves(mv: &Self::Move) -> Holding;

    /// Gives the move that takes a put or a take back.
    fn undoing(mv: &Self::Move) -> Option<Self::Move>;

    /// Names a move's place, such as "cell 3".
    fn place_in_words(mv: &Self::Move) -> Text;

    /// Says whether every pebble is on the board.
    fn is_supply_empty(&self) -> bool;
}

/// What one move has to do with the place of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Touch {
    SamePlace,
    /// It needs a pebble on that place.
    NeedsPlace,
    Apart,
}

/// Why a move is a mistake.
struct MistakeReason {
    /// How many moves of best play it takes to see the reason.
    moves_shown: usize,
    /// What is said at the end of those moves.
    in_best_play: Text,
    /// What is said after the mistake.
    after_mistake: Text,
}

/// Plays a legal move, and shows what it wastes and why, or else that it wastes nothing.
pub(crate) fn explain<G: Pebbling>(
    line: &mut ArgumentLine<G>,
    mv: G::Move,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let action = game.write_as_shown(mv.clone());
    let Some(turns) = state_best(line, search)? else {
        line.play(mv);
        line.say(text!(
            "`{action}` is no mistake, since no move would help.",
            "`{action}` は悪手ではありません。どの手を選んでもクリアできないからです。"
        ));
        return G::explain_best(line, search);
    };
    let best_moves = game.best_moves(search)?;
    let shown = best_moves.iter().map(|best| game.write_as_shown(best.clone()));
    if (1..=MOST_MOVES).contains(&best_moves.len()) {
        line.claim("best-moves", FactValue::Moves(shown.collect()));
    }
    if best_moves.contains(&mv) {
        line.play(mv);
        line.say(text!(
            "`{action}` is no mistake, since it wastes no turn.",
            "`{action}` は悪手ではありません。手数の損はないからです。"
        ));
        return G::explain_best(line, search);
    }

    let best_play = game.first_best_moves(MOST_MOVES, search)?;
    let reason = find_reason(&game, &mv, &best_play);
    if reason.moves_shown > 0 {
        line.variation(|line| {
            line.play_all(&best_play[..reason.moves_shown]);
            line.claim_best(Best::Turns(turns - reason.moves_shown as u64));
            line.say(reason.in_best_play);
        });
    }
    let turns_after = game.turns_after_mistake(&mv, turns, search)?;
    line.play(mv.clone());
    if game.can_claim_any_best() {
        line.claim_best(turns_after.map_or(Best::Impossible, Best::Turns));
    }
    line.say(cost(&action.to_string(), game.turns() + turns, game.turns() + 1, turns_after));
    line.say(reason.after_mistake);
    if turns_after == Some(turns + 1) {
        take_back(line, &game, &mv, turns);
    }
    Ok(())
}

/// Says what a mistake costs the whole game, which could have taken `fewest` turns. It has now had
/// those that are `played`, and so many are `left`.
fn cost(action: &str, fewest: u64, played: u64, left: Option<u64>) -> Text {
    let Some(left) = left else {
        return text!(
            "`{action}` is a dead end: after it, the board cannot be cleared.",
            "`{action}` は悪手で、この後はクリアできなくなります。"
        );
    };
    let total = played + left;
    let wasted = turns_in_words(total - fewest);
    text!(
        "`{action}` wastes {wasted}: the game now takes {total} turns in all, where it could have taken {fewest}.",
        "`{action}` は {wasted}の損です。合計 {fewest} 手で済むところが、{total} 手になります。";
        wasted
    )
}

/// Undoes a mistake, if that restores the position `before` it, from which so many `turns` are
/// left.
fn take_back<G: Pebbling>(line: &mut ArgumentLine<G>, before: &G, mv: &G::Move, turns: u64) {
    let Some(undoing) = G::undoing(mv) else { return };
    let Some(restored) = line.game().after(undoing.clone()) else { return };
    if restored.picture(&[]) != before.picture(&[]) {
        return;
    }
    let action = before.write_as_shown(undoing.clone());
    line.play(undoing);
    if before.can_claim_any_best() {
        line.claim_best(Best::Turns(turns));
    }
    line.say(text!(
        "Nothing is better now than `{action}`, which only takes the mistake back.",
        "`{action}` で悪手を取り消すより良い手はありません。"
    ));
}

/// Finds the first point in `best_play` that shows what is wrong with playing `mv` before it.
fn find_reason<G: Pebbling>(game: &G, mv: &G::Move, best_play: &[G::Move]) -> MistakeReason {
    let place = G::place_in_words(mv);
    let is_put = G::leaves(mv) == Holding::Pebble;
    let is_whole_clearing = ends_cleared(game, best_play);
    let mut position = game.clone();
    let mut is_place_used = false;
    for (index, best) in best_play.iter().enumerate() {
        position = position.after(best.clone()).expect("best play is legal");
        let action = game.write_as_shown(best.clone());
        let touch = game.touch(mv, best);
        if touch == Touch::SamePlace {
            is_place_used = true;
            break;
        }
        if touch == Touch::NeedsPlace {
            return still_needed(index + 1, &place, &action.to_string());
        }
        let may_be_put_later = !is_whole_clearing || best_play[index..].contains(mv);
        if is_put && position.is_supply_empty() && may_be_put_later {
            return needed_elsewhere(index + 1, &place);
        }
    }

    let is_never_moved = !is_place_used && is_whole_clearing;
    let after_mistake = match G::leaves(mv) {
        Holding::Pebble if is_never_moved => text!(
            "Best play from here has no use for a pebble on {place}.",
            "ここからの最善の手順では、{place} に石を置く必要がありません。";
            place
        ),
        Holding::Nothing | Holding::Ghost if is_never_moved => text!(
            "The pebble on {place} was already where it must be in the end.",
            "{place} の石は、最後にあるべき場所にすでにありました。";
            place
        ),
        Holding::Ghost => text!(
            "A ghost goes only when {place} is pebbled again, and best play has no need of one here yet.",
            "幽霊を消すには {place} に石を置き直す必要があります。ここではまだ幽霊にする必要がありません。";
            place
        ),
        Holding::Pebble | Holding::Nothing => text!(
            "No shortest clearing from here begins with that move.",
            "ここからの最短の手順に、この手で始まるものはありません。"
        ),
    };
    let in_best_play = text!("This is best play.", "これが最善の手順です。");
    MistakeReason { moves_shown: best_play.len(), in_best_play, after_mistake }
}

/// Says whether some `moves` clear the board.
fn ends_cleared<G: Pebbling>(game: &G, moves: &[G::Move]) -> bool {
    let end = moves.iter().try_fold(game.clone(), |position, mv| position.after(mv.clone()));
    end.is_some_and(|end| end.outcome() == Outcome::Cleared)
}

/// The reason against giving up a pebble that the last of the moves shown, `action`, needs.
fn still_needed(moves_shown: usize, place: &Text, action: &str) -> MistakeReason {
    MistakeReason {
        moves_shown,
        in_best_play: text!(
            "Best play keeps the pebble on {place}, because `{action}` needs it.",
            "最善の手順では、{place} の石を残しておきます。`{action}` に必要だからです。";
            place
        ),
        after_mistake: text!(
            "The pebble on {place} has gone too soon: it was still needed for `{action}`.",
            "{place} の石を手放すのが早すぎました。まだ `{action}` に必要です。";
            place
        ),
    }
}

/// The reason against putting down a pebble, when the moves shown use the whole supply without it.
fn needed_elsewhere(moves_shown: usize, place: &Text) -> MistakeReason {
    MistakeReason {
        moves_shown,
        in_best_play: text!(
            "Best play gets here first, with every pebble in use and none on {place}.",
            "最善の手順では、先にこの局面へ進みます。石はすべて使われていて、{place} にはありません。";
            place
        ),
        after_mistake: text!(
            "The pebble on {place} is needed elsewhere first, so it has come too soon.",
            "{place} に石を置くのが早すぎました。その石は、先にほかの場所で必要になります。";
            place
        ),
    }
}
