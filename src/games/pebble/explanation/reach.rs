//! Explains a board that has too few pebbles.
//!
//! The *reach* of a supply is the furthest cell on which it can leave a pebble alone. It is 1 for
//! one pebble, and each further pebble doubles it.

use super::super::optimum::{fewest_turns, pebbles_needed, reach};
use super::super::rules::PebbleMove;
use super::{MOST_MOVES, PebbleLine, claim_board, crossing};
use crate::search::{Decided, Search};
use crate::text::{joined, text};

/// The most supplies whose reach is listed.
const MOST_SUPPLIES: u64 = 8;

/// Explains why the board cannot be cleared, and on the empty board shows how far the pebbles get.
pub(super) fn explain(line: &mut PebbleLine, search: &Search) -> Decided<()> {
    let cells = line.game().cells;
    let pebbles = line.game().capacity();
    let furthest = reach(pebbles).expect("the reach is less than the length of the board");
    let needed = pebbles_needed(cells);
    if pebbles == 1 {
        line.say(text!(
            "A pebble can go on cell 2 only while another is on cell 1, so one pebble gets no further than cell 1.",
            "マス 2 に石を置くには、マス 1 にも石が必要です。石が 1 個では、マス 1 までしか進めません。"
        ));
    } else {
        say_why_reach_doubles(line, pebbles, furthest);
    }
    line.say(text!(
        "This board has {cells} cells, and so needs {needed} pebbles.",
        "この盤は {cells} マスなので、石が {needed} 個必要です。"
    ));

    if line.game().placed > 0 {
        line.say(text!(
            "Every move can be undone, so the moves so far have made no difference.",
            "どの手も元に戻せるので、ここまでの手順は結果に影響しません。"
        ));
    } else if pebbles > 1 && fewest_turns(furthest, pebbles).is_some_and(|all| all <= MOST_MOVES) {
        play_to_the_limit(line, pebbles, furthest, search)?;
    }
    Ok(())
}

fn say_why_reach_doubles(line: &mut PebbleLine, pebbles: u64, furthest: u64) {
    line.say(text!(
        "To get far, one pebble must wait on a middle cell while the others go on, and then be fetched back.",
        "遠くへ進むには、途中のマスに石を一つ残して先へ進み、あとでその石を回収するしかありません。"
    ));
    line.say(text!(
        "Both stretches are crossed with one pebble fewer, so each pebble added only doubles the length.",
        "前半も後半も一つ少ない石で渡ることになるので、石が一つ増えても、渡れる距離は 2 倍になるだけです。"
    ));
    if pebbles <= MOST_SUPPLIES {
        let reaches = joined((1..=pebbles).filter_map(reach), ", ");
        line.say(text!(
            "One pebble clears one cell, so the lengths go {reaches}, and {pebbles} pebbles clear at most {furthest} cells.",
            "石 1 個で 1 マスなので、距離は {reaches} と伸び、{pebbles} 個でクリアできるのは {furthest} マスまでです。"
        ));
    } else {
        let doublings = pebbles - 1;
        line.say(text!(
            "One pebble clears one cell, so {pebbles} pebbles clear at most 2^{doublings} = {furthest} cells.",
            "石 1 個で 1 マスなので、{pebbles} 個でクリアできるのは 2^{doublings} = {furthest} マスまでです。"
        ));
    }
}

/// Plays to the `furthest` cell, and shows what stops the pebbles from going one further.
fn play_to_the_limit(
    line: &mut PebbleLine,
    pebbles: u64,
    furthest: u64,
    search: &Search,
) -> Decided<()> {
    line.play_all(&crossing(0, furthest, pebbles, search)?);
    claim_board(line);
    line.say(text!(
        "A pebble is on cell {furthest} alone, and that is the longest board that {pebbles} pebbles clear.",
        "マス {furthest} だけに石が残りました。石 {pebbles} 個でクリアできるのはここまでです。"
    ));

    let next = furthest + 1;
    let others = pebbles - 1;
    let half = furthest / 2;
    line.play(PebbleMove { cell: next as i64, is_put: true });
    claim_board(line);
    line.say(text!(
        "Cell {next} can get a pebble, but while it keeps it, the one on cell {furthest} cannot be fetched back.",
        "マス {next} に石は置けますが、それを残したままでは、マス {furthest} の石を回収できません。"
    ));
    line.say(text!(
        "That would be a board of {furthest} cells for a supply of {others}, which clears at most {half}.",
        "残りの石 {others} 個で {furthest} マスを渡ることになりますが、渡れるのは {half} マスまでだからです。"
    ));
    Ok(())
}
