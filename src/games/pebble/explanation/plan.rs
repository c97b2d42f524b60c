//! Explains the fewest turns from the empty board, by Knill's recurrence (see `optimum`).
//!
//! A clearing is *split* at a middle cell into three *parts*: the climb to that cell, the rest of
//! the way, and the undoing of the climb. Each part is a shorter board, and the last two have one
//! pebble fewer, since one waits on the middle cell and then on the last.

use super::super::optimum::{best_split, fewest_turns, reach};
use super::super::rules::Pebble;
use super::wording::{claim_turns, pebbles_in_words, turns_in_words};
use super::{MOST_MOVES, PebbleLine, bennett, claim_board, crossing, undone};
use crate::model::{Best, Rules, Solver};
use crate::search::{Decided, Search};
use crate::text::{Text, in_prose, text};

/// How many splits on each side of the best are compared with it, unless their numbers are long.
const NEIGHBOURS: u64 = 3;
/// The most turns of a clearing whose numbers count as short.
const MOST_SHORT_TURNS: u64 = 999;
/// The most moves that show how a clearing begins, if it is too long to show whole.
const MOST_OPENING_MOVES: u64 = 90;

/// A board's middle cell, and the turns of the three parts.
#[derive(Clone, Copy)]
pub(super) struct BoardSplit {
    middle: u64,
    climb: u64,
    rest: u64,
    undoing: u64,
}

impl BoardSplit {
    /// The split at `middle`, unless some part has too few pebbles.
    fn at(middle: u64, cells: u64, pebbles: u64) -> Option<Self> {
        Some(Self {
            middle,
            climb: fewest_turns(middle, pebbles)?,
            rest: fewest_turns(cells - middle, pebbles - 1)?,
            undoing: fewest_turns(middle, pebbles - 1)?,
        })
    }

    /// A best split of a board that can be cleared, and has more cells than pebbles.
    pub(super) fn best(cells: u64, pebbles: u64) -> Self {
        Self::at(best_split(cells, pebbles), cells, pebbles).expect("the board can be cleared")
    }

    fn turns(self) -> u64 {
        self.climb + self.rest + self.undoing
    }

    /// Gives the split and its sum as a sentence.
    pub(super) fn in_words(self) -> Text {
        let Self { middle, climb, rest, undoing } = self;
        let turns = self.turns();
        text!(
            "The best plan splits the board at cell {middle}, and its parts take {climb} + {rest} + {undoing} = {turns} turns.",
            "最善の方針は盤をマス {middle} で分けるもので、各段階の手数は {climb} + {rest} + {undoing} = {turns} 手です。"
        )
    }
}

/// Explains why the empty board takes so many `turns`.
pub(super) fn explain(line: &mut PebbleLine, turns: u64, search: &Search) -> Decided<()> {
    let cells = line.game().cells;
    let pebbles = line.game().capacity();
    if pebbles >= cells {
        return explain_straight(line, turns, search);
    }

    let split = BoardSplit::best(cells, pebbles);
    line.say(text!(
        "Going straight up takes too many pebbles. Knill proved that the fastest way then has three parts.",
        "石が足りず、まっすぐには進めません。このとき最も速いのは、三段階に分ける方法です（Knill の定理）。"
    ));
    line.say(text!(
        "Leave one pebble on a middle cell, go on from it to cell {cells}, and then fetch it back.",
        "途中のマスに石を一つだけ残し、そこからマス {cells} へ進み、最後に、残しておいた石を回収します。"
    ));
    line.say(split.in_words());
    line.say(other_splits(split, cells, pebbles, search)?);
    bennett::compare(line, turns);
    if turns <= MOST_MOVES {
        play_parts(line, split, search)
    } else {
        for sentence in parts_in_words(split, cells, pebbles) {
            line.say(sentence);
        }
        claim_parts(line, split);
        play_opening(line, split, search)
    }
}

/// Explains a board that has a pebble for every cell.
fn explain_straight(line: &mut PebbleLine, turns: u64, search: &Search) -> Decided<()> {
    let cells = line.game().cells;
    let back = cells - 1;
    if back > 0 {
        line.say(text!(
            "Every cell must get a pebble, and all but the last must give it back: {cells} + {back} = {turns} turns.",
            "どのマスにも一度は石を置き、最後のマス以外からは戻すので、{cells} + {back} = {turns} 手は必要です。"
        ));
        line.say(text!(
            "With a pebble for every cell that is enough: go straight up, and tidy from the top down.",
            "石がマスの数だけあれば、これで足ります。まっすぐ進み、上から順に片付けます。"
        ));
    }
    if turns > MOST_MOVES {
        return Ok(());
    }
    let moves = crossing(0, cells, cells, search)?;
    let (up, down) = moves.split_at(cells as usize);
    line.play_all(up);
    if back > 0 {
        claim_turns(line);
        line.say(text!(
            "Every cell has a pebble. The highest spare one goes back first, while the cell below has one.",
            "すべてのマスに石があります。一つ前のマスに石があるうちに、余分な石を上から戻します。"
        ));
    }
    line.play_all(down);
    line.claim_result();
    claim_turns(line);
    Ok(())
}

/// Says what the splits near the best one cost, or why there is no other.
fn other_splits(best: BoardSplit, cells: u64, pebbles: u64, search: &Search) -> Decided<Text> {
    let neighbours = if best.turns() <= MOST_SHORT_TURNS { NEIGHBOURS } else { 1 };
    let lowest = best.middle.saturating_sub(neighbours).max(1);
    let highest = (best.middle + neighbours).min(cells - 1);
    let mut others = Vec::new();
    for middle in (lowest..=highest).filter(|&middle| middle != best.middle) {
        search.check()?;
        others.extend(BoardSplit::at(middle, cells, pebbles));
    }
    // The splits that work lie side by side, so if none is near the best, there is none.
    if others.is_empty()
        && let Some(reach) = reach(pebbles - 1)
    {
        let fewer = pebbles - 1;
        return Ok(text!(
            "No other split works: the last two parts have only {fewer} pebbles, which cross at most {reach} cells.",
            "ほかの分け方はできません。後の二段階で使える石は {fewer} 個で、{reach} マスまでしか進めないからです。"
        ));
    }
    let middles = in_prose(others.iter().map(|split| split.middle));
    let costs = in_prose(others.iter().map(|split| split.turns()));
    Ok(match others.len() {
        1 => text!(
            "No split does better: that at cell {middles} takes {costs} turns.",
            "これより良い分け方はありません。マス {middles} で分けると {costs} 手です。";
            middles, costs
        ),
        _ => text!(
            "No split does better: those at cells {middles} take {costs} turns.",
            "これより良い分け方はありません。マス {middles} で分けると、それぞれ {costs} 手です。";
            middles, costs
        ),
    })
}

/// A sentence for each part, which says what it does and what it costs.
fn parts_in_words(split: BoardSplit, cells: u64, pebbles: u64) -> [Text; 3] {
    let middle = split.middle;
    let fewer = pebbles_in_words(pebbles - 1);
    let climb = turns_in_words(split.climb);
    let rest = turns_in_words(split.rest);
    let undoing = turns_in_words(split.undoing);
    [
        text!(
            "Part 1 leaves a pebble on cell {middle} alone. With all {pebbles} pebbles, that takes {climb}.",
            "第 1 段階では、マス {middle} だけに石を残します。{pebbles} 個の石をすべて使えて、{climb}かかります。";
            climb
        ),
        text!(
            "Part 2 goes on to cell {cells}, while a pebble waits on cell {middle}. With {fewer} left, that takes {rest}.",
            "第 2 段階では、マス {cells} へ進みます。マス {middle} の石は動かせないので、{fewer}で {rest}かかります。";
            fewer, rest
        ),
        text!(
            "Part 3 empties cell {middle}, while a pebble waits on cell {cells}. With {fewer} left, that takes {undoing}.",
            "第 3 段階では、マス {middle} の石を回収します。マス {cells} の石は動かせないので、{fewer}で {undoing}かかります。";
            fewer, undoing
        ),
    ]
}

/// Plays the three parts, each followed by its claims and its sentence.
fn play_parts(line: &mut PebbleLine, split: BoardSplit, search: &Search) -> Decided<()> {
    let cells = line.game().cells;
    let pebbles = line.game().capacity();
    let middle = split.middle;
    let parts = [
        crossing(0, middle, pebbles, search)?,
        crossing(middle, cells - middle, pebbles - 1, search)?,
        undone(&crossing(0, middle, pebbles - 1, search)?),
    ];
    for (moves, sentence) in parts.iter().zip(parts_in_words(split, cells, pebbles)) {
        line.play_all(moves);
        claim_board(line);
        claim_turns(line);
        line.say(sentence);
    }
    line.claim_result();
    Ok(())
}

/// Claims the turns of each part in a lemma, since the parts are too long to play.
fn claim_parts(line: &mut PebbleLine, split: BoardSplit) {
    let cells = line.game().cells;
    let pebbles = line.game().capacity();
    let mut claim = |sentence: Text, board: Pebble, turns: u64| {
        let game_line = format!("game pebble cells {} pebbles {}", board.cells, board.capacity());
        line.lemma(game_line, board, |line| {
            line.say(sentence);
            line.claim_best(Best::Turns(turns));
        });
    };
    claim(
        text!("Part 1 clears this board.", "第 1 段階は、この盤のクリアと同じです。"),
        Pebble::new(split.middle, Some(pebbles)),
        split.climb,
    );
    claim(
        text!("Part 2 clears this board.", "第 2 段階は、この盤のクリアと同じです。"),
        Pebble::new(cells - split.middle, Some(pebbles - 1)),
        split.rest,
    );
    claim(
        text!(
            "Part 3 plays a clearing of this board backwards.",
            "第 3 段階は、この盤をクリアする手順の逆です。"
        ),
        Pebble::new(split.middle, Some(pebbles - 1)),
        split.undoing,
    );
}

/// Shows how a long clearing begins: the climb is split again and again, until it is short.
fn play_opening(line: &mut PebbleLine, split: BoardSplit, search: &Search) -> Decided<()> {
    let pebbles = line.game().capacity();
    let mut inner = split;
    if split.middle > pebbles {
        let inner_middle = BoardSplit::best(split.middle, pebbles).middle;
        line.say(text!(
            "Each part is a shorter board, and is split in the same way: part 1 at cell {inner_middle}, and so on.",
            "各段階も短い盤なので、同じように分けていきます。第 1 段階はマス {inner_middle} で分けます。"
        ));
    }
    while inner.climb > MOST_OPENING_MOVES && inner.middle > pebbles {
        search.check()?;
        inner = BoardSplit::best(inner.middle, pebbles);
    }
    if inner.climb > MOST_OPENING_MOVES {
        return Ok(());
    }

    // The solver knows a long board's positions only if every move so far has been a best one.
    let is_known = line.game().turns() == 0;
    let middle = inner.middle;
    line.play_all(&crossing(0, middle, pebbles, search)?);
    claim_board(line);
    if is_known {
        line.claim_best(line.game().best(search)?.value);
    }
    let turns = turns_in_words(inner.climb);
    line.say(text!(
        "The whole clearing is too long to show. After {turns}, a pebble is on cell {middle} alone.",
        "全手順は長いので省きます。最初の {turns}で、マス {middle} だけに石を残します。";
        turns
    ));
    Ok(())
}
