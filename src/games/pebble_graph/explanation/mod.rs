//! Says why a graph takes so many turns, or cannot be cleared.
//!
//! Every clearing makes the moves of the *straight* schedule, which pebbles no node twice. Any
//! further turns go on nodes that are *computed again*, because their pebbles were needed elsewhere
//! in between. `schedule` shows where that happens. Mistakes are explained as on a line of cells.

mod schedule;

use super::facts::FEWEST_PEBBLES;
use super::rules::{GraphMove, PebbleGraph};
use crate::draw::Holding;
use crate::games::pebble::explanation::mistake::{self, Pebbling, Touch};
use crate::games::pebble::explanation::wording::{
    cost_of_supply, pebbles_in_words, state_best, turns_in_words,
};
use crate::model::{
    ArgumentLine, AskedFact, Explanations, FactValue, Rules, Solver, explain_fact_plainly,
};
use crate::search::{Decided, Search};
use crate::text::{Text, in_prose, text};

/// The most nodes of a graph whose fewest pebbles are searched for, if a count has already shown
/// that the supply is too small.
const MOST_NODES_SEARCHED: usize = 21;

type GraphLine = ArgumentLine<PebbleGraph>;

impl Explanations for PebbleGraph {
    fn explain_best(line: &mut GraphLine, search: &Search) -> Decided<()> {
        match state_best(line, search)? {
            None => explain_impossible(line, search),
            Some(0) => Ok(()),
            Some(turns) => {
                count_turns(line, turns);
                schedule::explain(line, line.game().supply, search)
            }
        }
    }

    fn explain_fact(
        line: &mut GraphLine,
        asked: &AskedFact<'_, GraphMove>,
        search: &Search,
    ) -> Decided<()> {
        explain_fact_plainly(line, asked, search)?;
        match *asked.value {
            FactValue::Count(fewest) if asked.query.name.value == FEWEST_PEBBLES.name => {
                explain_fewest_pebbles(line, fewest, search)
            }
            _ => Ok(()),
        }
    }

    fn explain_move(line: &mut GraphLine, mv: GraphMove, search: &Search) -> Decided<()> {
        mistake::explain(line, mv, search)
    }
}

/// Says which of the `turns` that are left every clearing needs, and which the supply costs.
fn count_turns(line: &mut GraphLine, turns: u64) {
    let game = line.game();
    let straight = game.straight_cost().turns;
    // The pebbles that are put down, less those that are taken back, must leave just the outputs.
    let puts = (straight + game.graph.output_count - game.pebbles.now) / 2;
    let takes = straight - puts;
    let supply = game.supply;

    let put_down = pebbles_in_words(puts);
    let taken_back = pebbles_in_words(takes);
    line.say(match (puts, takes) {
        (0, _) => text!(
            "All that is left is to take back {taken_back}.",
            "あとは {taken_back}を戻すだけです。";
            taken_back
        ),
        (_, 0) => text!(
            "All that is left is to put down {put_down}.",
            "あとは {put_down}を置くだけです。";
            put_down
        ),
        _ => text!(
            "Any clearing must put down at least {put_down}, and take back {takes}.",
            "どの手順でも、少なくとも {put_down}を置き、{takes} 個を戻す必要があります。";
            put_down
        ),
    });
    if turns > straight
        && let Some(supply) = supply
    {
        line.say(cost_of_supply(turns, straight, supply));
    } else if puts > 0 && takes > 0 {
        let turns = turns_in_words(turns);
        line.say(text!(
            "There are pebbles enough to do just that, in {turns}.",
            "石は足りているので、その {turns}だけで済みます。";
            turns
        ));
    }
}

/// Explains why the board cannot be cleared, and says how many pebbles would do.
fn explain_impossible(line: &mut GraphLine, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    let supply = game.supply.expect("a board with no limit on pebbles can be cleared");
    let counted_reason = too_few_by_counting(&game, supply);
    let is_too_large = counted_reason.is_some() && game.graph.len() > MOST_NODES_SEARCHED;
    let pebbles = pebbles_in_words(supply);
    line.say(counted_reason.unwrap_or_else(|| {
        text!(
            "A search of the positions that {pebbles} can reach from here finds no cleared one.",
            "{pebbles}でここから到達できる局面を探索しても、クリアした局面はありません。";
            pebbles
        )
    }));
    if is_too_large {
        return Ok(());
    }

    let fewest = game.fewest_pebbles(search)?;
    if fewest <= supply {
        line.say(text!(
            "The empty board can be cleared. But making a ghost cannot always be undone, and this is a dead end.",
            "最初の局面からはクリアできます。しかし、幽霊にする手は元に戻せるとは限らず、ここは行き詰まりです。"
        ));
        line.claim("fewest-pebbles", FactValue::Count(fewest));
        return Ok(());
    }
    line.say(text!(
        "This graph needs {fewest} pebbles, and the supply has {supply}.",
        "このグラフには石が {fewest} 個必要ですが、{supply} 個しかありません。"
    ));
    line.claim("fewest-pebbles", FactValue::Count(fewest));
    Ok(())
}

/// Explains why the graph needs so many pebbles, and shows that they are enough if the position
/// allows that.
fn explain_fewest_pebbles(line: &mut GraphLine, fewest: u64, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    if fewest > 1 {
        let one_fewer = fewest - 1;
        line.say(too_few_by_counting(&game, one_fewer).unwrap_or_else(|| {
            text!(
                "A search of the positions that {one_fewer} pebbles can reach finds no cleared one.",
                "{one_fewer} 個の石で到達できる局面を探索しても、クリアした局面はありません。"
            )
        }));
    }
    let is_empty = game.pebbles.now == 0 && game.ghosts.now == 0;
    if is_empty && game.supply.is_none_or(|supply| supply >= fewest) {
        line.say(text!("A supply of {fewest} is enough.", "石が {fewest} 個あれば足ります。"));
        schedule::explain(line, Some(fewest), search)?;
    }
    Ok(())
}

/// Gives a reason that takes no search, if the `supply` is too small for the outputs, or for some
/// one move that every clearing makes.
fn too_few_by_counting(game: &PebbleGraph, supply: u64) -> Option<Text> {
    let graph = &game.graph;
    let outputs = graph.output_count;
    if outputs > supply {
        return Some(text!(
            "Each of the {outputs} outputs must end with a pebble, so a supply of {supply} is too small.",
            "{outputs} 個の出力すべてに石を残す必要があるので、{supply} 個では足りません。"
        ));
    }
    let needed = graph.needs.postorder((0..graph.len()).filter(|&node| graph.is_output[node]));
    let widest = needed.into_iter().find(|&node| graph.needs.of(node).len() as u64 >= supply)?;
    let name = &graph.names[widest];
    let needs = in_prose(graph.needs.of(widest).map(|need| &graph.names[need]));
    let at_once = graph.needs.of(widest).len() + 1;
    Some(text!(
        "{name} must get a pebble, and can only while there is one on {needs}. That takes {at_once} at once.",
        "{name} には石を置く必要があり、そのとき {needs} にも石が必要です。同時に {at_once} 個を使います。";
        needs
    ))
}

impl Pebbling for PebbleGraph {
    fn turns_after_mistake(&self, mv: &GraphMove, _: u64, search: &Search) -> Decided<Option<u64>> {
        let after = self.after(mv.clone()).expect("the move is legal");
        Ok(after.best(search)?.value.turns())
    }

    fn can_claim_any_best(&self) -> bool {
        true
    }

    fn first_best_moves(&self, most: usize, search: &Search) -> Decided<Vec<GraphMove>> {
        Ok(self.best_play(search)?.into_iter().flatten().take(most).collect())
    }

    fn touch(&self, mv: &GraphMove, other: &GraphMove) -> Touch {
        if mv.node == other.node {
            Touch::SamePlace
        } else if self.is_needed_for(self.node_of(mv), other) {
            Touch::NeedsPlace
        } else {
            Touch::Apart
        }
    }

    fn leaves(mv: &GraphMove) -> Holding {
        mv.to
    }

    fn undoing(mv: &GraphMove) -> Option<GraphMove> {
        let to = match mv.to {
            Holding::Pebble => Holding::Nothing,
            Holding::Nothing | Holding::Ghost => Holding::Pebble,
        };
        Some(GraphMove { node: mv.node.clone(), to })
    }

    fn place_in_words(mv: &GraphMove) -> Text {
        Text::verbatim(&mv.node)
    }

    fn is_supply_empty(&self) -> bool {
        Some(self.pebbles.now) == self.supply
    }
}

impl PebbleGraph {
    /// The number of the node that a legal move changes.
    fn node_of(&self, mv: &GraphMove) -> usize {
        self.graph.number(&mv.node).expect("a legal move names a node")
    }

    /// Says whether `mv` needs a pebble on `node`. Making a ghost needs none.
    fn is_needed_for(&self, node: usize, mv: &GraphMove) -> bool {
        mv.to != Holding::Ghost && self.graph.needs.of(self.node_of(mv)).any(|need| need == node)
    }
}
