//! Explains the values of this game's own facts, for a problem that asks for one.

use std::collections::BTreeSet;

use super::commentary::together;
use super::{GtttLine, obstacles};
use crate::model::{FactValue, Notation};
use crate::search::{Decided, Search};
use crate::syntax::Cell;
use crate::text::{joined, text};

/// The most threats, or orientations of the shape, that get a sentence each.
const MOST_SENTENCES: usize = 12;

/// Says why the fact called `name` has its `value`, which has been claimed, if it is one of these.
pub(super) fn give_reason(
    line: &mut GtttLine,
    name: &str,
    value: &FactValue,
    search: &Search,
) -> Decided<()> {
    match (name, value) {
        ("threats", _) => threats(line, search)?,
        ("placements", _) => placements(line),
        ("paired", FactValue::Pairs(pairs)) if !pairs.is_empty() => obstacles::describe_pairs(line),
        _ => {}
    }
    Ok(())
}

/// Shows the placement that each threat would complete.
fn threats(line: &mut GtttLine, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    let player = game.last_player();
    let name = player.in_words();
    let threats = game.threats_of(player, search)?;
    if threats.is_empty() {
        line.say(text!(
            "There is no cell where one more stone would win for {name}.",
            "{name}があと一つ置いて勝ちになるマスはありません。";
            name
        ));
    }
    for threat in threats.into_iter().take(MOST_SENTENCES) {
        let Some(placement) = game.threatened_placement(player, threat) else { continue };
        let cells = together(&game, &placement);
        let threat = game.write(threat);
        line.say(text!(
            "A stone of {name}'s at {threat} would complete {cells}.",
            "{name}が {threat} に置けば、{cells} が完成します。";
            name
        ));
    }
    Ok(())
}

/// Counts the placements of each orientation. Across joined edges two orientations may cover the
/// same cells, and those count only the first time.
fn placements(line: &mut GtttLine) {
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
