//! Explains who wins by the strategy of a verified proof.
//!
//! The *strategist* is the player for whom the proof plays. The explanation says how the proof
//! argues, and then plays it against the other player's most stubborn natural moves. It claims
//! `winner` and never `best`, since a proof does not show that its win is the quickest.

use super::{ArgumentLine, Best, FactValue, Outcome, Playable, Proven, winner_with_proofs};
use crate::search::{Assurance, Decided, Guarantee, Search};
use crate::syntax::Colour;
use crate::text::{Text, counted, text};

/// The most moves of a win that are shown, which with their remarks fill a screen.
const LONGEST_WIN: usize = 44;
/// The most moves of a draw that are shown.
const LONGEST_DRAW: usize = 16;
/// How many natural defences are compared, to find the one that holds out longest.
const MOST_DEFENCES: usize = 8;

/// Explains who wins by the proofs of `search`, and says whether they had anything to do with it.
pub(crate) fn explain_by_proof<G: Playable>(
    line: &mut ArgumentLine<G>,
    search: &Search,
) -> Decided<bool> {
    let proven = Proven::of(line.game(), search)?;
    let Some(Assurance { player: strategist, guarantee, method, .. }) = proven.leading() else {
        return Ok(false);
    };
    let winner = winner_with_proofs(line.game(), search)?.value;
    // A proof that only stops one player does not explain the other's win.
    if *guarantee == Guarantee::NoLoss && winner != Best::Draw {
        return Ok(false);
    }

    line.say(promise(&proven, *strategist, *guarantee));
    line.claim("winner", FactValue::Best(winner));
    line.say(method.clone());
    line.say(text!(
        "To check this record with no long search, give it the same proof.",
        "この棋譜を長い探索なしで検査するには、同じ証明を与えてください。"
    ));
    let name = strategist.in_words();
    let other = strategist.other().in_words();
    if winner == Best::Draw {
        line.say(text!(
            "Here {name} follows the proof, against {other}'s most natural moves.",
            "{other}の自然な手に対して、{name}が証明どおりに打つ例を示します。";
            name, other
        ));
        play_strategy(line, *strategist, LONGEST_DRAW, search)?;
    } else {
        line.say(text!(
            "Here {name} follows the proof, against a stubborn defence.",
            "粘り強い受けに対して、{name}が証明どおりに打つ例を示します。";
            name
        ));
        play_strategy(line, *strategist, LONGEST_WIN, search)?;
    }
    Ok(true)
}

/// Says what the proofs show, where `strategist` has this `guarantee` and the other player no more.
fn promise(proven: &Proven, strategist: Colour, guarantee: Guarantee) -> Text {
    let name = strategist.in_words();
    let other = strategist.other().in_words();
    match guarantee {
        Guarantee::WinWithin(1) => {
            text!("{name} wins with one more move.", "{name}があと一手で勝ちます。"; name)
        }
        Guarantee::WinWithin(moves) => {
            let moves = counted(moves, "move", "手");
            text!(
                "By the proof, {name} wins within {moves}. It does not say that no win is quicker.",
                "証明により、{name}が {moves}以内に勝ちます。これが最短とは限りません。";
                name, moves
            )
        }
        Guarantee::Win => {
            text!("By the proof, {name} wins.", "証明により、{name}が勝ちます。"; name)
        }
        Guarantee::NoLoss if proven.winner().is_some() => {
            text!("By the proof, the game is a draw.", "証明により、引き分けです。")
        }
        Guarantee::NoLoss => text!(
            "It is a draw: by the proof {other} cannot win, and the solver finds that {name} cannot.",
            "引き分けです。証明により{other}は勝てず、ソルバーによれば{name}も勝てません。";
            name, other
        ),
    }
}

/// Plays the proof's moves for `strategist`, until the game ends or `most_moves` have been made.
fn play_strategy<G: Playable>(
    line: &mut ArgumentLine<G>,
    strategist: Colour,
    most_moves: usize,
    search: &Search,
) -> Decided<()> {
    for moves in 0..=most_moves {
        let game = line.game().clone();
        let proven = Proven::of(&game, search)?;
        let Some(assurance) = proven.assurance(strategist) else { break };
        if moves == most_moves {
            line.say(ending(strategist, assurance.guarantee));
            break;
        }
        let is_a_win = assurance.guarantee != Guarantee::NoLoss;
        let mv = match &assurance.action {
            Some(action) => G::read(action),
            None if is_a_win => stubborn_defence(&game, assurance, search)?,
            None => game.natural_moves(search).into_iter().next(),
        };
        let Some(mv) = mv.filter(|mv| game.after(mv.clone()).is_some()) else { break };
        let attacker = if is_a_win { strategist } else { strategist.other() };
        G::play_with_remarks(line, mv, attacker, search)?;
        if line.game().outcome() != Outcome::Open {
            break;
        }
    }
    Ok(())
}

/// Says what `strategist` is still promised where the line breaks off.
fn ending(strategist: Colour, guarantee: Guarantee) -> Text {
    let name = strategist.in_words();
    match guarantee {
        Guarantee::WinWithin(moves) => {
            let moves = counted(moves, "more move", "手");
            text!(
                "The proof goes on, and {name} wins within {moves}.",
                "証明はこの先も続き、{name}があと {moves}以内に勝ちます。";
                name, moves
            )
        }
        Guarantee::Win => {
            text!("The proof goes on, and {name} wins.", "証明はこの先も続き、{name}が勝ちます。"; name)
        }
        Guarantee::NoLoss => text!(
            "{name} goes on in the same way, and never loses.",
            "{name}はこの先も同じように打てば、負けません。";
            name
        ),
    }
}

/// The natural move after which the proof needs the most moves for the win that `assurance`
/// promises in `game`. Of those that are equal it is the most natural.
fn stubborn_defence<G: Playable>(
    game: &G,
    assurance: &Assurance,
    search: &Search,
) -> Decided<Option<G::Move>> {
    let winner = assurance.player;
    let mut stubborn = None;
    let mut longest = None;
    for mv in game.natural_moves(search).into_iter().take(MOST_DEFENCES) {
        let Some(after) = game.after(mv.clone()) else { continue };
        let guarantee = Proven::of(&after, search)?.assurance(winner).map(|later| later.guarantee);
        if stubborn.is_none() || guarantee > longest {
            stubborn = Some(mv);
            longest = guarantee;
        }
        // No defence can do better than keep the present bound.
        if longest >= Some(assurance.guarantee) {
            break;
        }
    }
    Ok(stubborn)
}
