//! The sentences and claims that count turns, in both pebble games.
//!
//! `best` counts the turns that are left. A student compares whole games, so the sentences also
//! give the *total*, which adds the turns so far.

use crate::model::{ArgumentLine, Best, Explanations, FactValue, verdict};
use crate::search::{Decided, Search};
use crate::text::{Text, counted, text};

pub(crate) fn turns_in_words(turns: u64) -> Text {
    counted(turns, "turn", "手")
}

pub(crate) fn pebbles_in_words(pebbles: u64) -> Text {
    counted(pebbles, "pebble", "個の石")
}

/// States and claims `best`, and gives the turns that are left, unless the board cannot be cleared.
pub(crate) fn state_best<G: Explanations>(
    line: &mut ArgumentLine<G>,
    search: &Search,
) -> Decided<Option<u64>> {
    let best = line.game().best(search)?.value;
    line.say(best_in_words(best, line.game().turns()));
    line.claim_best(best);
    Ok(best.turns())
}

fn best_in_words(best: Best, played: u64) -> Text {
    let Best::Turns(left) = best else { return verdict(best) };
    let total = turns_in_words(played + left);
    if left == 0 {
        text!("The board has been cleared in {total}.", "{total}でクリアしています。"; total)
    } else if played == 0 {
        text!(
            "The board can be cleared in {total}, and no fewer.",
            "{total}でクリアでき、それより少ない手数ではできません。";
            total
        )
    } else {
        let more = best.in_words();
        text!(
            "The shortest clearing from here takes {more}, which makes {total} in all.",
            "ここからの最短は{more}で、合計 {total}になります。";
            more, total
        )
    }
}

/// Claims the turns that have been played.
pub(crate) fn claim_turns<G: Explanations>(line: &mut ArgumentLine<G>) {
    line.claim("turns", FactValue::Count(line.game().turns()));
}

/// Says how many of the `turns` that are left are owed to the supply, given that `unlimited` would
/// do with no limit on it.
pub(crate) fn cost_of_supply(turns: u64, unlimited: u64, supply: u64) -> Text {
    let extra = turns - unlimited;
    let unlimited = turns_in_words(unlimited);
    text!(
        "With pebbles to spare it would take {unlimited}. With a supply of only {supply}, it takes {extra} more.",
        "石が十分にあれば {unlimited}で済みますが、{supply} 個しかないので {extra} 手多くかかります。";
        unlimited
    )
}
