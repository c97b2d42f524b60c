//! Explains the fewest turns from a position that already has pebbles.
//!
//! It says whether the moves so far have lost time, and what the limit on pebbles costs. Then it
//! plays a shortest clearing, and stops at each *milestone*: when a pebble stands alone, when the
//! last cell is reached, and when a pebble that was left behind has been fetched back.

use super::super::optimum::fewest_turns;
use super::super::rules::{Pebble, PebbleMove};
use super::mistake::Pebbling;
use super::plan::BoardSplit;
use super::wording::{claim_turns, cost_of_supply, turns_in_words};
use super::{MOST_MOVES, PebbleLine, claim_board, tidied};
use crate::model::{Best, FactValue, Outcome, Rules, Solver};
use crate::search::{Decided, Search};
use crate::text::{Text, in_prose, plural, text};

/// About the most milestones that are remarked on. One that comes too soon after the last is passed
/// over.
const MOST_MILESTONES: usize = 8;
/// How many moves are shown of a clearing that is too long to show whole.
const FIRST_MOVES: usize = 10;

/// Explains why so many `turns` are left.
pub(super) fn explain(line: &mut PebbleLine, turns: u64, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    say_time_lost(line, turns);
    if turns > MOST_MOVES {
        say_best_plan(line);
    }
    let unlimited = turns_with_no_limit(&game);
    if turns == unlimited {
        line.say(moves_that_must_be_made(&game, turns));
    } else {
        line.say(cost_of_supply(turns, unlimited, game.capacity()));
    }

    if turns <= MOST_MOVES {
        let moves = tidied(game.best_play(search)?.into_iter().flatten().collect());
        play_with_milestones(line, &moves);
    } else if turns > unlimited {
        let moves = game.first_best_moves(FIRST_MOVES, search)?;
        let left = Best::Turns(turns - moves.len() as u64);
        line.play_all(&moves);
        line.claim_best(left);
        line.say(text!(
            "A shortest clearing goes on like this. The rest of it is too long to show.",
            "最短の手順はこのように続きます。残りは長いので省きます。"
        ));
    }
    Ok(())
}

/// Compares a finished clearing with the shortest.
pub(super) fn judge_clearing(line: &mut PebbleLine) {
    let is_optimal = line.game().turns() == fewest_from_empty(line.game());
    line.claim("optimal", FactValue::YesNo(is_optimal));
    say_time_lost(line, 0);
    say_best_plan(line);
}

fn fewest_from_empty(game: &Pebble) -> u64 {
    fewest_turns(game.cells, game.capacity()).expect("the board can be cleared")
}

/// Says where the empty board is best split, unless it need not be.
fn say_best_plan(line: &mut PebbleLine) {
    let cells = line.game().cells;
    let pebbles = line.game().capacity();
    if pebbles < cells {
        line.say(BoardSplit::best(cells, pebbles).in_words());
    }
}

/// Compares the game, if it takes so many more `turns`, with the best from the empty board.
fn say_time_lost(line: &mut PebbleLine, turns: u64) {
    let fewest = fewest_from_empty(line.game());
    let lost = line.game().turns() + turns - fewest;
    if lost == 0 {
        line.say(text!(
            "No turn has been wasted so far, since the empty board takes {fewest} too.",
            "最初からの最短も {fewest} 手なので、ここまでに無駄な手はありません。"
        ));
    } else {
        line.say(text!(
            "The empty board takes {fewest}, so the moves so far have wasted {lost} turns.",
            "最初からの最短は {fewest} 手なので、ここまでに {lost} 手を損しています。"
        ));
    }
}

/// How many pebbles must be put down, however many there are. Every empty cell needs one, up to the
/// highest cell that must change.
fn empty_cells_to_fill(game: &Pebble) -> u64 {
    if !game.holds(game.cells) {
        return game.cells - game.placed;
    }
    spare_pebbles(game).last().unwrap_or(0) - (game.placed - 1)
}

/// The fewest turns with no limit on pebbles. Every pebble but one is taken back.
fn turns_with_no_limit(game: &Pebble) -> u64 {
    2 * empty_cells_to_fill(game) + game.placed - 1
}

/// Counts the moves that every clearing makes, which are all of the `turns`.
fn moves_that_must_be_made(game: &Pebble, turns: u64) -> Text {
    let puts = empty_cells_to_fill(game);
    let takes = turns - puts;
    if puts == 0 {
        text!(
            "All that is left is to take back each spare pebble, from the top down.",
            "あとは、余分な石を上から順に戻すだけです。"
        )
    } else {
        text!(
            "No move can be spared: every empty cell on the way needs a pebble ({puts}), and every spare pebble must go back ({takes}).",
            "省ける手はありません。途中の空いたマスに石を {puts} 個置き、{takes} 個戻す必要があります。"
        )
    }
}

/// Plays a whole clearing, and remarks on its milestones.
fn play_with_milestones(line: &mut PebbleLine, moves: &[PebbleMove]) {
    let shortest_stage = moves.len().div_ceil(MOST_MILESTONES);
    let mut last_milestone = line.game().clone();
    let mut stage_length = 0;
    // A *round* puts some pebbles down and then takes some back, so it ends with the board tidy.
    for round in moves.chunk_by(|earlier, later| earlier.is_put || !later.is_put) {
        line.play_all(round);
        stage_length += round.len();
        let game = line.game();
        if game.outcome() == Outcome::Cleared {
            break;
        }
        let reaches_end = game.holds(game.cells) && !last_milestone.holds(game.cells);
        if (reaches_end || stage_length >= shortest_stage)
            && let Some(sentence) = milestone(&last_milestone, game)
        {
            last_milestone = game.clone();
            stage_length = 0;
            claim_board(line);
            line.say(sentence);
        }
    }

    line.claim_result();
    claim_turns(line);
    let turns = turns_in_words(stage_length as u64);
    if stage_length < moves.len() {
        line.say(text!(
            "The rest takes {turns}, and the board is cleared.",
            "残りは {turns}で、クリアです。";
            turns
        ));
    }
}

/// Says what has been done since the position `before`, if that makes `now` a milestone.
fn milestone(before: &Pebble, now: &Pebble) -> Option<Text> {
    let last = now.cells;
    let turns = turns_in_words(now.turns() - before.turns());
    if !now.holds(last) {
        let highest = now.highest();
        return (now.placed == 1).then(|| {
            text!(
                "It takes {turns} to leave a pebble on cell {highest} alone, which frees the others to go on.",
                "{turns}でマス {highest} だけに石が残り、ほかの石を先へ進むのに使えます。";
                turns
            )
        });
    }

    let left_behind = pebbles_in_prose(&Vec::from_iter(spare_pebbles(now)));
    if !before.holds(last) {
        return Some(text!(
            "It takes {turns} to get this far. Cell {last} is reached, but {left_behind} must be fetched back.",
            "{turns}でここまで進みます。マス {last} に届きましたが、{left_behind}の回収が残っています。";
            turns, left_behind
        ));
    }
    let fetched = spare_pebbles(before).last()?;
    let is_tidy = spare_pebbles(now).all(|cell| cell < fetched && before.holds(cell));
    is_tidy.then(|| {
        text!(
            "It takes {turns} to fetch back the pebble on cell {fetched}, which leaves {left_behind}.",
            "{turns}でマス {fetched} の石を回収します。残るのは{left_behind}です。";
            turns, left_behind
        )
    })
}

/// The cells below the last that hold a pebble, in ascending order.
fn spare_pebbles(game: &Pebble) -> impl Iterator<Item = u64> {
    game.pebbled_cells().filter(|&cell| cell < game.cells)
}

/// Names the pebbles on some cells, as in "the pebbles on cells 4 and 6".
fn pebbles_in_prose(cells: &[u64]) -> Text {
    let ending = plural(cells.len() as u64);
    let cells = in_prose(cells);
    text!("the pebble{ending} on cell{ending} {cells}", "マス {cells} の石"; cells)
}
