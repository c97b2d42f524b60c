//! The arguments that stop a player with no move played: pairs, and counting.
//!
//! The *attacker* is the player who is to be stopped, and the other is the *defender*. A set is *open*
//! to the attacker if the defender has no stone in it. Each function here adds its argument to the
//! line if that holds, and says whether it did.

use super::OwnArguments;
use crate::hypergraph::paired;
use crate::hypergraph::solver::free_pairs::{self, Effort};
use crate::model::ArgumentLine;
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::{Text, counted, plural, text};

/// The weight of a need of more cells is too small a fraction to write.
const LARGEST_NEED_WEIGHED: usize = 64;

/// Argues that no set is open to the attacker, or that too few stones are left to fill one.
pub(super) fn no_room<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    attacker: Colour,
    search: &Search,
) -> Decided<bool> {
    let game = line.game().clone();
    let Some(cells) = game.cell_count() else { return Ok(false) };
    let Some(least_needed) = game.open_needs(attacker, search)?.iter().map(Vec::len).min() else {
        if game.player() == attacker {
            line.claim("paired", paired::value_of::<G>(&[]));
        }
        line.say(nothing_is_open::<G>(attacker));
        return Ok(true);
    };

    let stones_left = game.stones_among_next(cells - game.stone_count(), attacker);
    if stones_left >= least_needed as u64 {
        return Ok(false);
    }
    let name = attacker.in_words();
    let set = G::set_noun();
    if stones_left == 0 {
        line.say(text!(
            "{name} cannot win, since the board is full before {name} moves again.",
            "{name}の番が来る前に盤が埋まるので、{name}は勝てません。";
            name
        ));
        return Ok(true);
    }
    let stones = counted(stones_left, "more stone", "個");
    line.say(text!(
        "{name} cannot win: {name} gets {stones}, and every open {set} needs {least_needed} or more.",
        "{name}が置ける石はあと {stones}ですが、どの{set}にも {least_needed} 個以上必要なので、{name}は勝てません。";
        name, stones, set
    ));
    Ok(true)
}

fn nothing_is_open<G: OwnArguments>(attacker: Colour) -> Text {
    let name = attacker.in_words();
    let defender = attacker.other().in_words();
    let set = G::set_noun();
    text!(
        "{name} cannot win: {defender} has a stone in every {set}.",
        "どの{set}にも{defender}の石があるので、{name}は勝てません。";
        name, defender, set
    )
}

/// Finds pairs that stop the player to move, where that is an argument: on a finite board, with one
/// stone a turn.
pub(super) fn stopping_pairs<G: OwnArguments>(
    game: &G,
    effort: Effort,
    search: &Search,
) -> Decided<Option<Vec<[G::Move; 2]>>> {
    if game.is_endless() || !game.alternates() {
        return Ok(None);
    }
    free_pairs::find(game, effort, search)
}

/// Argues that some pairs stop the player to move.
pub(super) fn pairs<G: OwnArguments>(line: &mut ArgumentLine<G>, search: &Search) -> Decided<bool> {
    let Some(pairs) = stopping_pairs(line.game(), Effort::Brief, search)? else { return Ok(false) };
    claim_pairs(line, &pairs);
    Ok(true)
}

/// Claims that `pairs` stop the player to move, and says how.
pub(super) fn claim_pairs<G: OwnArguments>(line: &mut ArgumentLine<G>, pairs: &[[G::Move; 2]]) {
    line.claim("paired", paired::value_of::<G>(pairs));
    if pairs.is_empty() {
        line.say(nothing_is_open::<G>(line.game().player()));
    } else {
        describe_pairs(line);
    }
}

/// Says what the pairs that have just been claimed show, which needs one stone a turn to be a defence.
pub(super) fn describe_pairs<G: OwnArguments>(line: &mut ArgumentLine<G>) {
    let attacker = line.game().player().in_words();
    let defender = line.game().player().other().in_words();
    let set = G::set_noun();
    line.say(text!(
        "Every {set} still open to {attacker} holds one of these pairs.",
        "{attacker}に残っているどの{set}も、これらの組のどれかを含みます。";
        attacker, set
    ));
    if !line.game().alternates() {
        return;
    }
    line.say(text!(
        "So {attacker} cannot win: whenever {attacker} takes one cell of a pair, {defender} takes the other.",
        "{attacker}が組の片方に打つたびに{defender}がもう片方に打てば、{attacker}は勝てません。";
        attacker, defender
    ));
}

/// Argues that the player to move has too few open sets, by the theorem of Erdős and
/// Selfridge. A set that lacks n stones weighs 2⁻ⁿ, and they must weigh less than 1/2 in all.
pub(super) fn too_few_sets<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    search: &Search,
) -> Decided<bool> {
    let game = line.game().clone();
    if game.is_endless() || !game.alternates() {
        return Ok(false);
    }
    let sizes: Vec<usize> = game.open_needs(game.player(), search)?.iter().map(Vec::len).collect();
    let largest = sizes.iter().copied().max().unwrap_or(0);
    if largest > LARGEST_NEED_WEIGHED {
        return Ok(false);
    }
    let whole = 1_u128 << largest;
    let weight: u128 = sizes.iter().map(|size| whole >> size).sum();
    if 2 * weight >= whole {
        return Ok(false);
    }

    let attacker = game.player().in_words();
    let defender = game.player().other().in_words();
    let set = G::set_noun();
    let count = sizes.len() as u64;
    let ending = plural(count);
    if game.stone_count() == 0 {
        G::claim_count_of_sets(line, count);
    }
    line.say(text!(
        "{attacker} has too few ways to win: {count} {set}{ending}. Weigh one that lacks n stones as 1/2^n.",
        "{attacker}に残る{set}は {count} 通りしかありません。あと n 個で完成するものの重みを 1/2^n とします。";
        attacker, set
    ));
    line.say(text!(
        "They weigh {weight}/{whole} in all, which is less than 1/2, and a completed {set} would weigh 1.",
        "重みの合計は {weight}/{whole} で 1/2 より小さく、完成した{set}の重みは 1 です。";
        set
    ));
    line.say(text!(
        "A cell weighs as much as the open {set}s through it.",
        "マスの重みは、そのマスを通る{set}の重みの和とします。";
        set
    ));
    line.say(text!(
        "If {defender} always takes the heaviest cell, the total never reaches 1 (Erdős and Selfridge).",
        "{defender}がいつも最も重いマスを取れば、合計は 1 に届きません（Erdős–Selfridge の定理）。";
        defender
    ));
    Ok(true)
}
