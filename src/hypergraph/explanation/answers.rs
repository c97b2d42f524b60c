//! Explains the values of `threats` and `paired`, for a problem that asks for one.

use super::commentary::together;
use super::{OwnArguments, obstacles};
use crate::model::{ArgumentLine, FactValue};
use crate::search::{Decided, Search};
use crate::text::text;

/// The most threats that get a sentence each.
const MOST_SENTENCES: usize = 12;

/// Says why the fact called `name` has its `value`, which has been claimed.
pub(super) fn give_reason<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    name: &str,
    value: &FactValue,
    search: &Search,
) -> Decided<()> {
    match (name, value) {
        ("threats", _) => threats(line, search)?,
        ("paired", FactValue::Pairs(pairs)) if !pairs.is_empty() => obstacles::describe_pairs(line),
        _ => G::give_reason(line, name),
    }
    Ok(())
}

/// Shows the set that each threat would complete.
fn threats<G: OwnArguments>(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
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
        let Some(set) = game.threatened_set(player, &threat) else { continue };
        let cells = together(&game, &set);
        let threat = game.write(threat);
        line.say(text!(
            "A stone of {name}'s at {threat} would complete {cells}.",
            "{name}が {threat} に置けば、{cells} が完成します。";
            name
        ));
    }
    Ok(())
}
