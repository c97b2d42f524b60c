//! This game's own arguments that stop a player with no move played: a pairing that repeats, three cells
//! side by side, and smaller animals.
//!
//! The *attacker* is the player who is to be stopped, and the other is the *defender*. A placement
//! is *open* to the attacker if the defender has no stone in it. Each function here adds its
//! argument to the line if that holds, and says whether it did.

use super::GtttLine;
use crate::games::gttt::export::name_or_quoted_shape;
use crate::games::gttt::solver::{GtttAnalysis, pairings, three_in_a_row};
use crate::games::gttt::{Animal, Gttt, Pairing, StoneRules, Target, Terms};
use crate::hypergraph::{StoneGame, TurnSizes};
use crate::model::{Best, FactValue, Notation};
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::text;

/// An animal of more cells has too many parts to try each.
const MOST_CELLS_FOR_PARTS: usize = 8;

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

    let terms = Terms {
        rules: StoneRules::Weak,
        ..Terms::new(game.terms.board, Target::Animals(vec![part]))
    };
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
