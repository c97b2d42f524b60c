//! The sentences that all games of stones on a hypergraph share.

use super::{StoneGame, TurnSizes};
use crate::model::MoveAttempt;
use crate::syntax::Colour;
use crate::text::{Code, Diagnostic, Text, counted, text};

/// How many stones a turn has, unless each has one.
pub(crate) fn turn_sizes(game: &impl StoneGame) -> Option<Text> {
    let sizes = game.turn_sizes();
    if sizes == TurnSizes::ONE_STONE {
        return None;
    }
    let TurnSizes { black, white, opening } = sizes;
    let blacks = counted(black.into(), "stone", "個");
    let each = if black == white {
        text!("{blacks} a turn", "一回に石 {blacks}"; blacks)
    } else {
        text!("{blacks} a turn for ● and {white} for ○", "一回に ● は {blacks}、○ は {white} 個"; blacks)
    };
    if opening == sizes.of(game.first()) {
        return Some(each);
    }
    Some(text!("{each}, but {opening} at first", "{each}（最初は {opening} 個）"; each))
}

/// The same as a sentence that follows another, or else no text.
pub(crate) fn turn_sentence(game: &impl StoneGame) -> Text {
    match turn_sizes(game) {
        Some(turns) => text!(" Players place {turns}.", "{turns}を置きます。"; turns),
        None => text!("", ""),
    }
}

/// The error for a move on a cell that has had a stone of this `colour` `since` that move, which is 0
/// for the setup.
pub(crate) fn occupied<M>(colour: Colour, since: u64, at: &MoveAttempt<'_, M>) -> Diagnostic {
    let written = at.action;
    let message = match since {
        0 => text!(
            "{written} already holds a {colour} stone, from the setup",
            "{written} には初期配置の {colour} があります"
        ),
        _ => text!(
            "{written} already holds a {colour} stone, from move {since}",
            "{written} には {since} 手目の {colour} があります"
        ),
    };
    let label = text!("it was put there here", "その石はここで置かれました");
    at.error(Code::OCCUPIED, message).related(at.recent_moves.turn(since), label)
}

/// The reason for a value that no shorter argument gives.
pub(crate) fn by_search() -> Text {
    text!("proved by search", "探索による")
}

/// What is known if the search for the length of a win runs out of its budget.
pub(crate) fn win_of_unknown_length(winner: Colour) -> Text {
    text!(
        "{winner} wins, but the shortest win is not known",
        "{winner} の勝ちですが、最短手数は不明です"
    )
}
