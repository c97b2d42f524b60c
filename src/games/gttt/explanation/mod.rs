//! The arguments that this game adds to the shared explanations.
//!
//! `obstacles` has those that stop a player, and `choices` says which moves are worth showing.

pub(super) mod choices;
mod obstacles;

use std::collections::BTreeSet;

use super::Gttt;
use crate::hypergraph::explanation::OwnArguments;
use crate::model::{ArgumentLine, FactValue};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour};
use crate::text::{joined, text};

/// The most orientations of the shape that get a sentence each.
const MOST_SENTENCES: usize = 12;

type GtttLine = ArgumentLine<Gttt>;

impl OwnArguments for Gttt {
    fn say_that_no_set_fits(line: &mut GtttLine) -> bool {
        if !line.game().terms.shapes.is_empty() {
            return false;
        }
        Self::claim_count_of_sets(line, 0);
        line.say(text!(
            "The shape fits nowhere on this board, so nobody can win.",
            "この盤には形を置ける場所がないので、どちらも勝てません。"
        ));
        true
    }

    fn claim_count_of_sets(line: &mut GtttLine, count: u64) {
        line.claim("placements", FactValue::Count(count));
    }

    fn stop_by_a_tile(
        line: &mut GtttLine,
        attackers: &[Colour],
        search: &Search,
    ) -> Decided<Vec<Colour>> {
        obstacles::tile(line, attackers, search)
    }

    fn stop_by_an_obstacle(line: &mut GtttLine, attacker: Colour) -> bool {
        obstacles::three_side_by_side(line, attacker)
    }

    fn stop_by_a_smaller_game(line: &mut GtttLine, search: &Search) -> Decided<bool> {
        obstacles::smaller_animal(line, search)
    }

    fn give_reason(line: &mut GtttLine, name: &str) {
        if name == "placements" {
            count_placements(line);
        }
    }
}

/// Counts the placements of each orientation. Across joined edges two orientations may cover the
/// same cells, and those count only the first time.
fn count_placements(line: &mut GtttLine) {
    let terms = line.game().terms.clone();
    if terms.shapes.len() > MOST_SENTENCES {
        return;
    }
    let mut seen: BTreeSet<Vec<Cell>> = BTreeSet::new();
    let mut counts = Vec::new();
    for shape in &terms.shapes {
        let known = seen.len();
        for mut cells in terms.board.cells().filter_map(|corner| terms.board.place(shape, corner)) {
            cells.sort_unstable();
            seen.insert(cells);
        }
        let count = seen.len() - known;
        let drawn = shape.shape();
        line.say(text!(
            "Laid as \"{drawn}\", the shape adds {count} to the count.",
            "\"{drawn}\" の向きで、新しい置き方が {count} 通りあります。"
        ));
        counts.push(count);
    }
    if counts.len() > 1 {
        let sum = joined(counts, " + ");
        let total = seen.len();
        line.say(text!("That makes {sum} = {total}.", "合わせて {sum} = {total} 通りです。"));
    }
}
