//! The arguments that stop a player with no move played: pairings, counting and smaller animals.
//!
//! The *attacker* is the player who is to be stopped, and the other is the *defender*. A placement
//! is *open* to the attacker if the defender has no stone in it. Each function here adds its
//! argument to the line if that holds, and says whether it did.

use super::GtttLine;
use crate::games::gttt::export::name_or_quoted_shape;
use crate::games::gttt::solver::free_pairs::{self, Effort};
use crate::games::gttt::solver::{GtttAnalysis, pairings, three_in_a_row};
use crate::games::gttt::{Animal, Gttt, Pairing, Target, Terms, TurnSizes, paired};
use crate::model::{Best, FactValue, Facts, Notation};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour};
use crate::text::{Text, counted, text};

/// An animal of more cells has too many parts to try each.
const MOST_CELLS_FOR_PARTS: usize = 8;

/// Argues that no placement is open to the attacker, or that too few stones are left to fill one.
pub(super) fn no_room(line: &mut GtttLine, attacker: Colour, search: &Search) -> Decided<bool> {
    let game = line.game().clone();
    let Some(cells) = game.terms.board.cell_count() else { return Ok(false) };
    let Some(least_needed) = game.open_needs(attacker, search)?.iter().map(Vec::len).min() else {
        if game.player() == attacker {
            line.claim("paired", paired::value_of(&[]));
        }
        line.say(nothing_is_open(attacker));
        return Ok(true);
    };

    let stones_left = game.stones_among_next(cells - game.stones.len(), attacker);
    if stones_left >= least_needed as u64 {
        return Ok(false);
    }
    let name = attacker.in_words();
    let stones = counted(stones_left, "more stone", "個");
    line.say(text!(
        "{name} cannot win: {name} gets {stones}, and every open placement needs {least_needed} or more.",
        "{name}が置ける石はあと {stones}ですが、どの置き方にも {least_needed} 個以上必要なので、{name}は勝てません。";
        name, stones
    ));
    Ok(true)
}

fn nothing_is_open(attacker: Colour) -> Text {
    let name = attacker.in_words();
    let defender = attacker.other().in_words();
    text!(
        "{name} cannot win: {defender} has a stone in every placement.",
        "どの置き方にも{defender}の石があるので、{name}は勝てません。";
        name, defender
    )
}

/// Finds pairs that stop the player to move, where that is an argument: on a finite board, with one
/// stone a turn.
pub(super) fn stopping_pairs(
    game: &Gttt,
    effort: Effort,
    search: &Search,
) -> Decided<Option<Vec<[Cell; 2]>>> {
    if game.is_endless() || !game.alternates() {
        return Ok(None);
    }
    free_pairs::find(game, effort, search)
}

/// Argues that some pairs stop the player to move.
pub(super) fn pairs(line: &mut GtttLine, search: &Search) -> Decided<bool> {
    let Some(pairs) = stopping_pairs(line.game(), Effort::Brief, search)? else { return Ok(false) };
    claim_pairs(line, &pairs);
    Ok(true)
}

/// Claims that `pairs` stop the player to move, and says how.
pub(super) fn claim_pairs(line: &mut GtttLine, pairs: &[[Cell; 2]]) {
    line.claim("paired", paired::value_of(pairs));
    if pairs.is_empty() {
        line.say(nothing_is_open(line.game().player()));
    } else {
        describe_pairs(line);
    }
}

/// Says what the pairs that have just been claimed show, which needs one stone a turn to be a defence.
pub(super) fn describe_pairs(line: &mut GtttLine) {
    let attacker = line.game().player().in_words();
    let defender = line.game().player().other().in_words();
    line.say(text!(
        "Every placement still open to {attacker} holds one of these pairs.",
        "{attacker}に残っているどの置き方も、これらの組のどれかを含みます。";
        attacker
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

/// Argues that one pairing of the whole board stops some of `attackers`, and gives the others.
pub(super) fn tile(
    line: &mut GtttLine,
    attackers: &[Colour],
    search: &Search,
) -> Decided<Vec<Colour>> {
    let game = line.game().clone();
    let pairing =
        if game.alternates() { pairings::find_blocking(&game.terms, search)? } else { None };
    let Some(pairing) = pairing else { return Ok(attackers.to_vec()) };
    let (stopped, others): (Vec<Colour>, Vec<Colour>) =
        attackers.iter().partition(|&&attacker| pairings::still_stops(&pairing, &game, attacker));
    if stopped.is_empty() {
        return Ok(others);
    }

    if game.terms.pairing.as_ref() != Some(&pairing) {
        line.require_setting(format!("pairing \"{pairing}\""));
    }
    line.say(text!(
        "The `pairing` joins cells in pairs, so that every placement holds a whole pair.",
        "`pairing` のようにマスを二つずつ組にすると、どの置き方も組を丸ごと一つ含みます。"
    ));
    line.claim("blocked", FactValue::YesNo(true));
    if let Some(part) = blocked_part(&game, &pairing, search)? {
        let name = name_or_quoted_shape(&part);
        line.say(text!(
            "It blocks even the smaller animal {name}, which every placement contains.",
            "どの置き方にも含まれる小さい動物 {name} でさえ、この組で止められます。"
        ));
    }
    if game.stones.is_empty() {
        line.say(text!(
            "A player who answers each stone on its partner never lets the other have a whole pair.",
            "相手が打つたびにその組のもう片方に打てば、相手は組をそろえられず、勝てません。"
        ));
        show_an_answer(line, &pairing, stopped[0], search);
    } else {
        for attacker in stopped {
            say_how_tile_stops(line, &pairing, attacker);
        }
    }
    Ok(others)
}

/// Finds the smallest animal inside the game's that `pairing` blocks too, if there is one.
fn blocked_part(game: &Gttt, pairing: &Pairing, search: &Search) -> Decided<Option<Animal>> {
    let [animal] = &game.terms.target.figures()[..] else { return Ok(None) };
    if animal.cells.len() > MOST_CELLS_FOR_PARTS {
        return Ok(None);
    }
    let mut parts = Vec::from_iter(animal.parts(3));
    parts.sort_by_key(|part| part.cells.len());
    for part in parts {
        let terms = Terms::new(game.terms.board, Target::Animals(vec![part.clone()]));
        if terms.unblocked_placement(pairing, search)?.is_none() {
            return Ok(Some(part));
        }
    }
    Ok(None)
}

/// Shows a natural first move of the attacker, and the answer on its partner.
fn show_an_answer(line: &mut GtttLine, pairing: &Pairing, attacker: Colour, search: &Search) {
    let game = line.game().clone();
    let with_partner = |cell| Some((cell, pairing.partner_on(cell, game.terms.board)?));
    let Some((cell, partner)) = game.ranked_moves(search).into_iter().find_map(with_partner) else {
        return;
    };
    if game.player() != attacker || cell == partner {
        return;
    }
    let defender = attacker.other().in_words();
    let first = game.write(cell);
    let answer = game.write(partner);
    line.variation(|line| {
        line.play(cell);
        line.play(partner);
        line.say(text!(
            "For example, {defender} answers {first} on its partner, {answer}.",
            "たとえば {first} には、{defender}は同じ組の {answer} で応じます。";
            defender
        ));
    });
}

/// Says how the defender keeps to a pairing in the middle of a game.
fn say_how_tile_stops(line: &mut GtttLine, pairing: &Pairing, attacker: Colour) {
    let game = line.game();
    let stones = game.stones.of(attacker).into_iter();
    let mut partners = stones.filter_map(|cell| pairing.partner_on(cell, game.terms.board));
    let owed = partners.find(|&partner| game.stone(partner).is_none());
    let name = attacker.in_words();
    let defender = attacker.other().in_words();
    let sentence = match owed.map(|cell| game.write(cell)) {
        Some(owed) => text!(
            "{name} cannot win: {defender} plays {owed}, and then answers each stone on its partner.",
            "{defender}がまず {owed} に打ち、その後も組のもう片方で応じ続ければ、{name}は勝てません。";
            name, defender
        ),
        None => text!(
            "{name} has no whole pair, and never will if {defender} answers each stone on its partner.",
            "{name}はまだ組をそろえておらず、{defender}が組のもう片方で応じ続ければ勝てません。";
            name, defender
        ),
    };
    line.say(sentence);
}

/// Argues that the attacker cannot make three cells side by side, which every placement has. This
/// is the torus paper's Theorem 2.
pub(super) fn three_side_by_side(line: &mut GtttLine, attacker: Colour) -> bool {
    let game = line.game();
    let ahead = if game.alternates() { three_in_a_row::direction(game, attacker) } else { None };
    let Some(ahead) = ahead else { return false };
    let left = text!("left", "左");
    let right = text!("right", "右");
    let (behind, ahead) = if ahead > 0 { (left, right) } else { (right, left) };
    let name = attacker.in_words();
    let defender = attacker.other().in_words();
    line.say(text!(
        "Every placement has three cells side by side in one row, and {name} cannot get even those.",
        "どの置き方にも横に 3 マス続く部分がありますが、{name}はその 3 マスさえ作れません。";
        name
    ));
    line.say(text!(
        "{defender} answers each stone on the cell to its {behind}, or if that is taken, to its {ahead}.",
        "{defender}は、打たれた石の{behind}隣に、そこが埋まっていれば{ahead}隣に打てばよいからです。";
        defender, behind, ahead
    ));
    true
}

/// Argues that the player to move has too few open placements, by the theorem of Erdős and
/// Selfridge. A placement that lacks n stones weighs 2⁻ⁿ, and they must weigh less than 1/2 in all.
pub(super) fn too_few_placements(line: &mut GtttLine, search: &Search) -> Decided<bool> {
    let game = line.game().clone();
    if game.is_endless() || !game.alternates() {
        return Ok(false);
    }
    let sizes: Vec<usize> = game.open_needs(game.player(), search)?.iter().map(Vec::len).collect();
    let largest = sizes.iter().copied().max().unwrap_or(0);
    // The weight is a fraction, whose denominator fits since no placement has more than 64 cells.
    let whole = 1_u128 << largest;
    let weight: u128 = sizes.iter().map(|size| whole >> size).sum();
    if 2 * weight >= whole {
        return Ok(false);
    }

    let attacker = game.player().in_words();
    let defender = game.player().other().in_words();
    let placements = counted(sizes.len() as u64, "placement", "通り");
    if game.stones.is_empty() {
        line.claim("placements", FactValue::Count(sizes.len() as u64));
    }
    line.say(text!(
        "{attacker} has too few ways to win: {placements}. Weigh one that lacks n stones as 1/2^n.",
        "{attacker}に残る置き方は {placements}しかありません。あと n 個で完成するものの重みを 1/2^n とします。";
        attacker, placements
    ));
    line.say(text!(
        "They weigh {weight}/{whole} in all, which is less than 1/2, and a completed one would weigh 1.",
        "重みの合計は {weight}/{whole} で 1/2 より小さく、完成した置き方の重みは 1 です。"
    ));
    line.say(text!(
        "A cell weighs as much as the open placements through it.",
        "マスの重みは、そのマスを通る置き方の重みの和とします。"
    ));
    line.say(text!(
        "If {defender} always takes the heaviest cell, the total never reaches 1 (Erdős and Selfridge).",
        "{defender}がいつも最も重いマスを取れば、合計は 1 に届きません（Erdős–Selfridge の定理）。";
        defender
    ));
    Ok(true)
}

/// Argues that the first player cannot make even a part of the animal on an empty board. The claim
/// about that part is a lemma, since it belongs to another game.
pub(super) fn smaller_animal(line: &mut GtttLine, search: &Search) -> Decided<bool> {
    let game = line.game().clone();
    if !game.stones.is_empty() || game.terms.turns != TurnSizes::ONE_STONE {
        return Ok(false);
    }
    let Some(part) = GtttAnalysis::new(search).unmakeable_part(&game, game.player())? else {
        return Ok(false);
    };
    let attacker = game.player().in_words();
    let name = name_or_quoted_shape(&part);
    line.say(text!(
        "Every placement contains the smaller animal {name}, and {attacker} cannot make even that.",
        "どの置き方も小さい動物 {name} を含みますが、{attacker}はそれさえ作れません。";
        attacker
    ));
    line.say(text!("The next record shows this.", "次の棋譜でそれを確かめます。"));

    let terms = Terms { weak: true, ..Terms::new(game.terms.board, Target::Animals(vec![part])) };
    let smaller = Gttt::new(terms, Colour::Black);
    line.lemma(smaller.game_line(), smaller, |lemma| {
        lemma.say(text!(
            "A search shows that the first player cannot make {name}, even if the other only defends.",
            "後手が守るだけでも先手は {name} を作れないことが、探索で分かります。"
        ));
        lemma.claim_best(Best::Draw);
    });
    Ok(true)
}
