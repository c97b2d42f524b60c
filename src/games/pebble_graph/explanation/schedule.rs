//! Shows a best *schedule*, which is a shortest clearing, as a variation.
//!
//! It remarks on the moment when the most pebbles are in play, and on each pebble that is given up
//! early. Such a node is *computed again* later, which is what a small supply costs.

use std::collections::BTreeMap;

use super::super::rules::{GraphMove, PebbleGraph};
use super::GraphLine;
use crate::draw::Holding;
use crate::games::pebble::explanation::wording::claim_turns;
use crate::model::{FactValue, Rules, Solver};
use crate::search::{Decided, Pacer, Search};
use crate::text::{Text, in_prose, text};

/// The most moves of a schedule that is played out. At ten to a line they fit a screen.
const MOST_MOVES: usize = 120;
/// The most characters that the names in those moves may have, in all.
const MOST_CHARACTERS: usize = 1200;
/// The most times that computing a node again is remarked on.
const MOST_REMARKS: usize = 4;
/// The most pebbles whose nodes a claim lists.
const MOST_LISTED: u64 = 16;
/// About how many machine operations it takes to look a move's node up.
const WORK_OF_A_MOVE: usize = 100;

/// A schedule, and what is worth saying of it. A moment in it is known by the index of its move.
struct ScheduleSurvey {
    moves: Vec<GraphMove>,
    /// The most pebbles in play at once from the start of the schedule on.
    peak: u64,
    /// The first move that brings so many into play, unless they already are.
    peak_at: Option<usize>,
    /// Each time that a node is computed again, in order.
    repeats: Vec<Recomputation>,
}

/// A pebble that is given up, and later put back.
struct Recomputation {
    node: usize,
    given_up_at: usize,
    put_back_at: usize,
}

/// Says what a best schedule with this `supply` computes again, and plays it if it is short. The
/// supply must be enough, and no more than the game's own.
pub(super) fn explain(line: &mut GraphLine, supply: Option<u64>, search: &Search) -> Decided<()> {
    let mut game = line.game().clone();
    game.supply = supply;
    let survey = ScheduleSurvey::new(&game, search)?;
    if let Some(sentence) = survey.repeats_in_words(&game) {
        line.say(sentence);
    }
    if !survey.is_short() {
        let peak = survey.peak;
        let turn = game.turns() + survey.peak_at.map_or(0, |index| index as u64 + 1);
        line.say(text!(
            "A best schedule is too long to show. It has most pebbles in play, {peak}, after turn {turn}.",
            "最短の手順は長いので省きます。石が最も多くなるのは {turn} 手目の後で、{peak} 個です。"
        ));
        return Ok(());
    }

    if survey.peak_at.is_none() && survey.moves.iter().any(|mv| mv.to == Holding::Pebble) {
        let peak = survey.peak;
        line.say(text!(
            "The best schedule below never has more pebbles in play than the {peak} that it starts with.",
            "次の最短の手順では、石の数が今の {peak} 個を超えることはありません。"
        ));
    }
    let mut remarks = survey.remarks(&game);
    line.variation(|line| {
        for (index, mv) in survey.moves.iter().enumerate() {
            line.play(mv.clone());
            if survey.peak_at == Some(index) {
                remark_on_peak(line);
            }
            if let Some(remark) = remarks.remove(&index) {
                line.say(remark);
            }
        }
        line.claim_result();
        claim_turns(line);
        line.claim("peak", FactValue::Count(line.game().pebbles.peak));
    });
    Ok(())
}

/// Claims the nodes that have pebbles at the busiest moment, and says how many those are.
fn remark_on_peak(line: &mut GraphLine) {
    let game = line.game();
    let peak = game.pebbles.now;
    let sentence = match game.supply {
        Some(supply) if supply == peak => text!(
            "Here the schedule needs most pebbles: the whole supply of {peak} is in play.",
            "石が最も多く必要になる場面です。{peak} 個すべてを使っています。"
        ),
        _ => text!(
            "Here the schedule needs most pebbles, with {peak} in play.",
            "石が最も多く必要になる場面で、{peak} 個を使っています。"
        ),
    };
    if peak <= MOST_LISTED {
        line.claim("board", FactValue::Names(game.pebbled_nodes()));
    }
    line.say(sentence);
}

impl ScheduleSurvey {
    fn new(game: &PebbleGraph, search: &Search) -> Decided<Self> {
        let mut survey =
            Self { moves: Vec::new(), peak: game.pebbles.now, peak_at: None, repeats: Vec::new() };
        let mut pacer = Pacer::new(search);
        let mut in_play = game.pebbles.now;
        let mut given_up_at = vec![None; game.graph.len()];
        for (index, mv) in game.best_play(search)?.into_iter().flatten().enumerate() {
            pacer.add(WORK_OF_A_MOVE)?;
            let node = game.node_of(&mv);
            if mv.to == Holding::Pebble {
                in_play += 1;
                if let Some(given_up_at) = given_up_at[node] {
                    survey.repeats.push(Recomputation { node, given_up_at, put_back_at: index });
                }
            } else {
                in_play -= 1;
                given_up_at[node] = Some(index);
            }
            if in_play > survey.peak {
                survey.peak = in_play;
                survey.peak_at = Some(index);
            }
            // One move too many is enough to tell that the schedule is not short.
            if index <= MOST_MOVES {
                survey.moves.push(mv);
            }
        }
        Ok(survey)
    }

    fn is_short(&self) -> bool {
        let characters: usize = self.moves.iter().map(|mv| mv.node.to_string().len()).sum();
        self.moves.len() <= MOST_MOVES && characters <= MOST_CHARACTERS
    }

    /// Names the nodes that are computed twice, and those that are computed more often. In the
    /// middle of a game such a count could mean two things, so there it only names the nodes.
    fn repeats_in_words(&self, game: &PebbleGraph) -> Option<Text> {
        let mut repeats_of: BTreeMap<usize, usize> = BTreeMap::new();
        for repeat in &self.repeats {
            *repeats_of.entry(repeat.node).or_default() += 1;
        }
        if game.turns() > 0 && !repeats_of.is_empty() {
            let names = in_prose(repeats_of.keys().map(|&node| &game.graph.names[node]));
            return Some(text!(
                "To free pebbles, one best schedule from here gives up and computes again {names}.",
                "ここからの最短の手順の一つでは、石を節約するために {names} を手放し、あとで計算し直します。";
                names
            ));
        }

        let mut twice = Vec::new();
        let mut more_often = Vec::new();
        for (node, repeats) in repeats_of {
            let list = if repeats == 1 { &mut twice } else { &mut more_often };
            list.push(&game.graph.names[node]);
        }

        let mut clauses = Vec::new();
        if !twice.is_empty() {
            let names = in_prose(twice);
            clauses.push(text!("{names} twice", "{names} を二度"; names));
        }
        if !more_often.is_empty() {
            let names = in_prose(more_often);
            clauses.push(text!("{names} three times or more", "{names} を三度以上"; names));
        }
        if clauses.is_empty() {
            return None;
        }
        let repeats = Text::join(clauses, &text!(", and ", "、"));
        Some(text!(
            "To free pebbles, one best schedule computes {repeats}.",
            "最短の手順の一つでは、石を節約するために {repeats}計算します。";
            repeats
        ))
    }

    /// The remarks on the first few nodes that are computed again, by the index of their move.
    fn remarks(&self, game: &PebbleGraph) -> BTreeMap<usize, Text> {
        let mut remarks = BTreeMap::new();
        for repeat in self.repeats.iter().take(MOST_REMARKS) {
            let name = &game.graph.names[repeat.node];
            let is_ghost = self.moves[repeat.given_up_at].to == Holding::Ghost;
            let giving_up = if is_ghost {
                text!(
                    "{name} becomes a ghost, which frees its pebble at once, but must be computed again later.",
                    "{name} を幽霊にすると石がすぐに手元に戻りますが、あとで計算し直す必要があります。"
                )
            } else {
                text!(
                    "{name} gives up its pebble to make room, though it will be needed again.",
                    "{name} はあとでまた必要になりますが、石をほかで使うためにいったん戻します。"
                )
            };
            remarks.insert(repeat.given_up_at, giving_up);
            remarks.insert(repeat.put_back_at, self.purpose(repeat, game));
        }
        remarks
    }

    /// Says what a node is computed again for: the next move that needs it, or else its own ghost.
    fn purpose(&self, repeat: &Recomputation, game: &PebbleGraph) -> Text {
        let name = &game.graph.names[repeat.node];
        let later = self.moves[repeat.put_back_at + 1..].iter();
        let mut while_pebbled = later.take_while(|mv| mv.node != *name);
        match while_pebbled.find(|mv| game.is_needed_for(repeat.node, mv)) {
            Some(GraphMove { node, to: Holding::Pebble }) => text!(
                "{name} is computed again, because {node} needs it to get a pebble.",
                "{node} に石を置くために、{name} を計算し直します。"
            ),
            Some(GraphMove { node, .. }) => text!(
                "{name} is computed again, because {node} needs it to give its pebble back.",
                "{node} の石を戻すために、{name} を計算し直します。"
            ),
            None if self.moves[repeat.given_up_at].to == Holding::Ghost => text!(
                "{name} is computed again, which is the only way to be rid of its ghost.",
                "幽霊を消すために、{name} を計算し直します。"
            ),
            None => text!("{name} is computed again.", "{name} を計算し直します。"),
        }
    }
}
