//! Explains `best` by one line of perfect play, and by what else could have been played along it.
//!
//! A move or a choice *keeps* the value if perfect play still ends with the same lead after it. At
//! each choice the other cell is tried, and near the end the moves that keep the value are counted.

use super::super::rules::{Reversi, ReversiMove};
use super::collapse::Collapse;
use super::{ReversiLine, claim_score};
use crate::model::{Best, Composition, Notation, Outcome, Rules, Solver, verdict};
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::{Text, text};

/// With more turns left than this, solving every move would take far longer than the value did.
const MOST_TURNS_TO_COMPARE: usize = 6;
/// The most best moves that a claim lists. Later in the line, only a move that stands alone is.
const MOST_LISTED: usize = 6;

/// States `best`, and plays perfect play to the end.
pub(super) fn explain(line: &mut ReversiLine, search: &Search) -> Decided<()> {
    let value = line.game().best(search)?.value;
    if line.game().outcome() == Outcome::Open {
        line.say(verdict(value));
    }
    line.claim_best(value);
    play_to_the_end(line, value, search)
}

/// Plays a pending choice, and compares its collapse with that of the other.
pub(super) fn explain_choice(
    line: &mut ReversiLine,
    choice: ReversiMove,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let best = game.best(search)?.value;
    line.say(verdict(best));
    line.claim_best(best);

    let other = other_choice(&game, choice);
    let other_value = value_after(&game, other, search)?;
    line.variation(|line| {
        play_in_brief(line, other);
        line.claim_best(other_value);
        line.say(leads_to(&game, other, other_value));
    });
    let value = value_after(&game, choice, search)?;
    play_in_brief(line, choice);
    line.claim_best(value);
    let action = game.write(choice);
    let result = result_in_words(value);
    line.say(if value == best {
        text!(
            "`{action}` is no mistake: it leads to {result}, and the other choice does no better.",
            "`{action}` は悪手ではありません。{result}になり、もう一方を選んでも良くなりません。";
            result
        )
    } else {
        let missed = result_in_words(best);
        text!(
            "`{action}` is a mistake: it leads to {result}, and the other choice to {missed}.",
            "`{action}` は悪手です。もう一方なら{missed}のところ、{result}になります。";
            result, missed
        )
    });
    play_to_the_end(line, value, search)
}

/// Plays perfect play from a position that has this `value`, and counts the stones at its end.
fn play_to_the_end(line: &mut ReversiLine, value: Best, search: &Search) -> Decided<()> {
    let mut has_shown_failure = false;
    for mv in line.game().best_play(search)?.into_iter().flatten() {
        if line.game().pending().is_some() {
            compare_choices(line, mv, value, search)?;
            play_in_brief(line, mv);
            continue;
        }
        let game = line.game().clone();
        if game.turns_left() > MOST_TURNS_TO_COMPARE || game.free <= 2 {
            play_in_brief(line, mv);
            continue;
        }

        let best_moves = game.best_moves(search)?;
        let mut others = game.legal_moves().unwrap_or_default();
        others.retain(|other| !best_moves.contains(other));
        let most_listed = if has_shown_failure { 1 } else { MOST_LISTED };
        if !others.is_empty() && best_moves.len() <= most_listed {
            line.claim("best-moves", game.written(best_moves.clone()));
        }
        if !others.is_empty() && !has_shown_failure {
            show_failure(line, &others, search)?;
            has_shown_failure = true;
        }
        play_in_brief(line, mv);
        line.say(count_in_words(&game, best_moves.len(), others.len(), value));
    }

    let black = line.game().count(Colour::Black);
    let white = line.game().count(Colour::White);
    let result = result_in_words(value);
    claim_score(line);
    line.claim_result();
    line.say(text!(
        "The board is full, with {black} for Black and {white} for White, which is {result}.",
        "盤が埋まり、黒 {black} 石、白 {white} 石で、{result}です。";
        result
    ));
    Ok(())
}

/// Plays a move or a choice, and says in brief what it settles.
fn play_in_brief(line: &mut ReversiLine, mv: ReversiMove) {
    let collapse = Collapse::of(line.game(), mv);
    line.play(mv);
    for sentence in collapse.in_brief() {
        line.say(sentence);
    }
}

/// Says whether the pending choice matters, given that `choice` keeps the `value`.
fn compare_choices(
    line: &mut ReversiLine,
    choice: ReversiMove,
    value: Best,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let other = other_choice(&game, choice);
    let other_value = value_after(&game, other, search)?;
    let chooser = game.chooser().expect("a choice is pending");
    let aim = aim_in_words(chooser, value);
    let chooser = chooser.in_words();
    let result = result_in_words(value);
    if other_value == value {
        line.say(text!(
            "{chooser} chooses how this cycle collapses, but either way it leads to {result}.",
            "この循環の収束は{chooser}が選びますが、どちらを選んでも{result}になります。";
            chooser, result
        ));
        return Ok(());
    }
    let action = game.write(choice);
    line.say(text!(
        "{chooser} chooses how this cycle collapses, and it matters: only `{action}` can {aim}.",
        "この循環の収束は{chooser}が選びます。重要な選択で、{aim}のは `{action}` だけです。";
        chooser, aim
    ));
    line.variation(|line| {
        line.play(other);
        claim_score(line);
        line.claim_best(other_value);
        line.say(leads_to(&game, other, other_value));
    });
    Ok(())
}

/// Tries one of the `failures`, which are the moves that lose value: a grab for corners if there is
/// one, since a beginner tries that first. Perfect play to the end follows it.
fn show_failure(line: &mut ReversiLine, failures: &[ReversiMove], search: &Search) -> Decided<()> {
    let game = line.game().clone();
    let mv = *failures.iter().max_by_key(|&&mv| game.corners_taken(mv)).expect("a move fails");
    let value = value_after(&game, mv, search)?;
    let action = game.write(mv);
    let result = result_in_words(value);
    let sentence = if game.is_obvious(mv) {
        text!(
            "`{action}` is tempting, since a corner is never flipped, but it leads to {result}.",
            "隅の石は裏返されないので `{action}` は魅力的ですが、{result}になります。";
            result
        )
    } else {
        text!(
            "`{action}`, for example, does worse: it leads to {result}.",
            "たとえば `{action}` は劣る手で、{result}になります。";
            result
        )
    };
    line.variation(|line| {
        line.play(mv);
        line.claim_best(value);
        line.say(sentence);
        for reply in line.game().best_play(search)?.into_iter().flatten() {
            line.play(reply);
        }
        claim_score(line);
        Ok(())
    })
}

/// Says how many of the moves in `game` keep the `value`, and how many `others` there are.
fn count_in_words(game: &Reversi, keeping: usize, others: usize, value: Best) -> Text {
    let mover = game.mover().expect("the game is for two");
    let player = mover.in_words();
    let all = keeping + others;
    let result = result_in_words(value);
    let aim = aim_in_words(mover, value);
    match (keeping, others) {
        (_, 0) => text!(
            "All {all} of {player}'s moves here lead to {result}.",
            "ここでの{player}の手は {all} 通りありますが、どれも{result}になります。";
            player, result
        ),
        (1, _) => text!(
            "Of {player}'s {all} moves, only this one can {aim}.",
            "{player}の {all} 通りの手のうち、{aim}のはこの手だけです。";
            player, aim
        ),
        _ => text!(
            "Of {player}'s {all} moves, {keeping} can {aim}, and this is one.",
            "{player}の {all} 通りの手のうち、{aim}のは、この手を含む {keeping} 通りです。";
            player, aim
        ),
    }
}

/// Words what a `value` is to a `player`, as something that a move can do.
fn aim_in_words(player: Colour, value: Best) -> Text {
    match value {
        Best::Lead(winner, lead) if winner != player => {
            text!("keep the loss down to {lead}", "負けを {lead} 石差に抑えられる")
        }
        Best::Lead(_, lead) => text!("win by {lead}", "{lead} 石差で勝てる"),
        _ => text!("hold the draw", "引き分けにできる"),
    }
}

/// The pending choice that is not `choice`.
fn other_choice(game: &Reversi, choice: ReversiMove) -> ReversiMove {
    let mut choices = game.legal_moves().into_iter().flatten();
    choices.find(|&other| other != choice).expect("a cycle has two choices")
}

fn value_after(game: &Reversi, mv: ReversiMove, search: &Search) -> Decided<Best> {
    Ok(game.after(mv).expect("the move is legal").best(search)?.value)
}

fn leads_to(game: &Reversi, choice: ReversiMove, value: Best) -> Text {
    let action = game.write(choice);
    let result = result_in_words(value);
    text!("`{action}` would lead to {result}.", "`{action}` を選ぶと{result}になります。"; result)
}

/// Words a value as a noun, such as "a win for Black by 2".
fn result_in_words(value: Best) -> Text {
    let Best::Lead(winner, lead) = value else { return text!("a draw", "引き分け") };
    let winner = winner.in_words();
    text!("a win for {winner} by {lead}", "{winner}の {lead} 石勝ち"; winner)
}
