//! Says why a score is what it is, and why perfect play ends as it does.
//!
//! `collapse` tells what a choice does, stone by stone or in brief, and `best` shows the line of
//! perfect play with the moves and choices that decide it.

mod best;
mod collapse;

use collapse::Collapse;

use super::rules::{Reversi, ReversiMove};
use crate::model::{
    ArgumentLine, AskedFact, Explanations, FactValue, Rules, explain_fact_plainly,
    explain_move_plainly,
};
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::text;

type ReversiLine = ArgumentLine<Reversi>;

impl Explanations for Reversi {
    fn explain_best(line: &mut ReversiLine, search: &Search) -> Decided<()> {
        best::explain(line, search)
    }

    fn explain_fact(
        line: &mut ReversiLine,
        asked: &AskedFact<'_, ReversiMove>,
        search: &Search,
    ) -> Decided<()> {
        for &mv in &asked.moves {
            play_in_detail(line, mv);
        }
        if matches!(asked.value, FactValue::Score { .. }) {
            state_score(line);
            return Ok(());
        }
        explain_fact_plainly(line, &AskedFact { moves: Vec::new(), ..*asked }, search)
    }

    fn explain_move(line: &mut ReversiLine, mv: ReversiMove, search: &Search) -> Decided<()> {
        if line.game().pending().is_some() {
            best::explain_choice(line, mv, search)
        } else {
            explain_move_plainly(line, mv, search)
        }
    }
}

/// Plays a move or a choice, and tells the cycle that it closes or each stone that it settles.
fn play_in_detail(line: &mut ReversiLine, mv: ReversiMove) {
    let collapse = Collapse::of(line.game(), mv);
    line.play(mv);
    if line.game().pending().is_some() {
        claim_score(line);
        for sentence in collapse::cycle_in_words(line.game()) {
            line.say(sentence);
        }
    }
    for sentence in collapse.in_detail() {
        line.say(sentence);
    }
}

/// States and claims the score, and the board that it is counted on.
fn state_score(line: &mut ReversiLine) {
    let game = line.game().clone();
    let black = game.count(Colour::Black);
    let white = game.count(Colour::White);
    if game.chooser().is_some() {
        line.say(text!(
            "The choice has not been made yet, so nothing has collapsed.",
            "まだ選択していないので、収束は起きていません。"
        ));
    }
    if !game.entanglement.pairs.is_empty() {
        line.say(text!(
            "Only classical stones count, and not the quantum stones that are still on the board.",
            "数えるのは古典石だけです。盤に残っている量子石は数えません。"
        ));
    }
    line.say(text!(
        "The score is {black} for Black and {white} for White.",
        "数えると、黒は {black} 石、白は {white} 石です。"
    ));
    claim_score(line);
    line.claim("board", FactValue::Board(game.grid()));
}

fn claim_score(line: &mut ReversiLine) {
    line.claim("score", line.game().score());
}
