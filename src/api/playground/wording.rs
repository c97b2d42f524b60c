//! What the page says of values and moves, in sentences that need no knowledge of the notation.

use std::cmp::Ordering;

use crate::model::{Best, FactValue};
use crate::play::Position;
use crate::syntax::Action;
use crate::text::{Language, Text, counted, joined, text};
use crate::tools::solve::Hint;

/// The most moves that a hint names besides the first.
const MOST_OTHER_MOVES: usize = 8;

/// A phrase with a capital. It must not start with a cell's name, whose letter would change.
pub(super) fn capitalised(phrase: &Text) -> Text {
    let mut english = phrase.get(Language::English).to_owned();
    if let Some(first_letter) = english.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    Text::new(english, phrase.get(Language::Japanese))
}

/// A phrase with a capital and a full stop.
pub(super) fn sentence(phrase: &Text) -> Text {
    let phrase = capitalised(phrase);
    text!("{phrase}.", "{phrase}。"; phrase)
}

/// The outcome of perfect play, as a sentence.
pub(super) fn value_in_words(best: Best) -> Text {
    let value = best.in_words();
    match best {
        Best::Turns(turns) => {
            let turns = counted(turns, "more turn", "手");
            text!(
                "The board can be cleared in {turns}, and no fewer.",
                "クリアまでの最少の手数は、あと {turns}です。";
                turns
            )
        }
        Best::Impossible => sentence(&value),
        Best::Draw => text!("With perfect play, it is a draw.", "最善を尽くせば引き分けです。"),
        _ => text!("With perfect play, {value}.", "最善を尽くせば、{value}です。"; value),
    }
}

/// A hint, such as "21 more turns; take the pebble off cell 3."
pub(super) fn hint_in_words(hint: &Hint, position: &dyn Position) -> Text {
    let (best, moves) = match hint {
        Hint::Exact { best, moves } => (*best, moves),
        Hint::Proved { action, guarantee } => return sentence(&guarantee.of_move(action)),
        Hint::Guess(guess) => {
            let advice = position.move_in_words(guess);
            return text!(
                "This position is too hard to solve in a moment. As a guess, {advice}.",
                "この局面はすぐには読み切れません。有力そうなのは、{advice}ことです。";
                advice
            );
        }
    };
    let Some((first, others)) = moves.split_first() else { return value_in_words(best) };
    let advice = position.move_in_words(first);
    let value = best.in_words();
    let (prospect, _) = best.rank(position.decider());
    let hint = match prospect {
        Ordering::Less => sentence(
            &text!("{value}; {advice}", "{value}です。次は{advice}ことです"; value, advice),
        ),
        Ordering::Equal => text!(
            "It is a draw with best play; {advice}.",
            "最善なら引き分けです。次は{advice}ことです。";
            advice
        ),
        Ordering::Greater => sentence(&text!(
            "{value} whatever is played; to make it hardest, {advice}",
            "どう打っても{value}です。最も粘れるのは{advice}ことです";
            value, advice
        )),
    };
    match other_moves(others, position) {
        Some(others) => {
            text!("{hint} Just as good: {others}.", "{hint}同じくよい手: {others}"; hint, others)
        }
        None => hint,
    }
}

/// Lists a few moves, unless there are none. A cell needs no words, but a pebble's move does.
fn other_moves(moves: &[Action], position: &dyn Position) -> Option<Text> {
    let first_few = moves.iter().take(MOST_OTHER_MOVES);
    let list = match position.mover() {
        _ if moves.is_empty() => return None,
        Some(_) => Text::verbatim(joined(first_few, ", ")),
        None => Text::join(first_few.map(|mv| position.move_in_words(mv)), &text!(", or ", "、")),
    };
    if moves.len() > MOST_OTHER_MOVES {
        return Some(text!("{list} and others", "{list} など"; list));
    }
    Some(list)
}

/// Tells the user of the move or the choice that the computer has made.
pub(super) fn computers_move(action: &Action) -> Text {
    if action.is_turn() {
        return text!("The computer played {action}.", "コンピュータは {action} に打ちました。");
    }
    let cell = &action.operands[0];
    text!("The computer chose {cell}.", "コンピュータは {cell} を選びました。")
}

/// Gives the value that a question asks for.
pub(super) fn answer_in_words(value: &FactValue) -> Text {
    let answer = match value {
        FactValue::Best(Best::Turns(turns)) => counted(*turns, "turn", "手"),
        FactValue::Best(best) => best.in_words(),
        FactValue::Score { black, white } => {
            text!("{black} black, {white} white", "黒 {black} 個、白 {white} 個")
        }
        _ => text!("`{value}`", "`{value}`"),
    };
    text!("The answer: {answer}.", "正解: {answer}"; answer)
}
