//! What the game says in words: its rules, the state of play, the stages of a move, and why a move
//! is illegal.
//!
//! A *pair* is the two quantum stones of one move, which link their cells. A *classical* stone is
//! an ordinary one, and a *free* cell has none. When links close a cycle, a choice is *pending*
//! until a player makes it. The cycle's *branches* are the other cells that are linked to it.

use super::dialect::ALONE;
use super::rules::{ChoiceRule, IllegalReversiMove, Reversi, ReversiEvent, ReversiMove};
use crate::model::{Descriptions, MoveAttempt, Notation, Rules, game_over};
use crate::search::Bits;
use crate::syntax::{Action, Operand};
use crate::text::{Code, Diagnostic, Kind, Text, joined, text};

const NOT_A_PAIR: Code = Code::new(Kind::Rule, "rule::not-a-pair");
const CHOICE_PENDING: Code = Code::new(Kind::Rule, "rule::choice-pending");
const NOTHING_TO_CHOOSE: Code = Code::new(Kind::Rule, "rule::nothing-to-choose");
const WRONG_CHOICE: Code = Code::new(Kind::Rule, "rule::wrong-choice");

impl Descriptions for Reversi {
    /// Gives the rules for the REPL's help and the playground's list of games.
    fn rules() -> Text {
        text!(
            "A move such as `(a1, b4)` puts a pair of quantum stones on two cells with no classical stone.
Pairs link their cells. A move that closes a cycle needs a choice, `-> a1`: where its own stone stays.
Every linked pair then becomes classical, newest first, and each flips stones as in reversi.
The last free cell is played alone, as `d3`. When the board is full, more stones win.
Settings: `board 6x6`, `chooser opponent` or `mover`, `setup`, `first ○`.",
            "`(a1, b4)` のように、古典石のない二つのマスに量子石の組を置きます。
組は二つのマスを結びます。循環を閉じた手には、その石が残るマスの選択 `-> a1` が必要です。
つながった組は新しいものから順に古典石になり、リバーシと同じように石を裏返します。
最後の一マスは `d3` のように単独で打ちます。盤が埋まったとき、石の多いほうが勝ちです。
設定は `board 6x6`、`chooser opponent` または `mover`、`setup`、`first ○` です。"
        )
    }

    /// Gives the settings in a few words, as in "4x4, the opponent chooses". The playground shows
    /// them as a label, and names an untitled record by them.
    fn brief(&self) -> Text {
        let Self { width, height, .. } = *self;
        match self.choice_rule {
            ChoiceRule::Opponent => {
                text!("{width}x{height}, the opponent chooses", "{width}x{height}、相手が選択")
            }
            ChoiceRule::Mover => {
                text!("{width}x{height}, the mover chooses", "{width}x{height}、打った側が選択")
            }
        }
    }

    /// Gives the rules with these settings in one line, for someone who is set a problem. Handouts,
    /// replay pages, the REPL and the playground show it.
    fn summary(&self) -> Text {
        let Self { width, height, .. } = *self;
        let chooser = match self.choice_rule {
            ChoiceRule::Opponent => text!("the opponent", "相手"),
            ChoiceRule::Mover => text!("that player", "閉じた側"),
        };
        text!(
            "Quantum reversi on {width}x{height}: a move such as `(a1, b4)` places a pair. When one closes a cycle, {chooser} chooses its cell, and the linked pairs become classical and flip stones, newest first. More stones win.",
            "量子リバーシ（{width}x{height}）。`(a1, b4)` のように量子石の組を置きます。循環ができたら{chooser}がマスを選び、つながった組が新しい順に古典石になって石を裏返します。石の多いほうが勝ちです。";
            chooser
        )
    }

    fn objective(&self) -> Text {
        text!(
            "Have more stones when the board is full. Pairs become real stones when they form a cycle.",
            "盤が埋まったときに石の多いほうが勝ちです。量子石の組は、循環ができると古典石になります。"
        )
    }

    fn move_in_words(&self, mv: ReversiMove) -> Text {
        match mv {
            ReversiMove::Pair(one, other) if one == other => text!("play {one}", "{one} に打つ"),
            ReversiMove::Pair(one, other) => {
                text!("play {one} with {other}", "{one} と {other} に打つ")
            }
            ReversiMove::Choose(cell) => text!("choose {cell}", "{cell} を選ぶ"),
        }
    }

    /// Gives the line that the REPL, reports and the playground show with a position's picture, as
    /// in "● 2 ○ 2, ● to move". Its `standing` says who is to move or choose, or who has won.
    fn status(&self) -> Text {
        let score = self.score();
        let standing = self.standing();
        text!("{score}, {standing}", "{score}、{standing}"; standing)
    }
}

/// Says why `game` refused a move or a choice, and points to the earlier move that is to blame.
pub(super) fn explain(
    game: &Reversi,
    illegal: IllegalReversiMove,
    at: &MoveAttempt<'_, ReversiMove>,
) -> Diagnostic {
    match illegal {
        IllegalReversiMove::GameOver => game_over(game, at),
        IllegalReversiMove::OffBoard { cell } => {
            let last = game.cell(game.stones.len() - 1);
            let message = text!(
                "{cell} is off the board, which runs from a1 to {last}",
                "{cell} は盤の外です。盤は a1 から {last} までです"
            );
            at.error(Code::OFF_BOARD, message)
        }
        IllegalReversiMove::Classical { cell, since } => {
            let message = text!(
                "{cell} already holds a classical stone",
                "{cell} にはすでに古典石があります"
            );
            let note =
                text!("it became classical after this move", "この手の後で古典石になりました");
            let help = text!(
                "a pair goes on cells that are empty or hold only quantum stones",
                "量子石は、空いたマスか量子石だけのマスに置きます"
            );
            at.error(Code::OCCUPIED, message).related(at.recent_moves.turn(since), note).help(help)
        }
        IllegalReversiMove::NotAPair { cell } => {
            let message = text!(
                "a move needs two different cells, and this has only {cell}",
                "手には異なる二つのマスが必要ですが、{cell} しかありません"
            );
            let help = text!(
                "only the last free cell is played alone",
                "単独で打てるのは最後の一マスだけです"
            );
            at.error(NOT_A_PAIR, message).help(help)
        }
        IllegalReversiMove::ChoicePending => choice_pending(game, at),
        IllegalReversiMove::NothingToChoose => {
            let message = text!(
                "there is nothing to choose: no cycle is waiting",
                "選択を待っている循環がありません"
            );
            let note = text!("this is the last move", "直前の手はこれです");
            let help = text!(
                "a choice follows only a move whose two cells were already linked",
                "選択が必要なのは、すでにつながっている二つのマスに打った後だけです"
            );
            at.error(NOTHING_TO_CHOOSE, message)
                .related(at.recent_moves.turn(game.turns()), note)
                .help(help)
        }
        IllegalReversiMove::WrongChoice { cell } => {
            let message = text!(
                "{cell} is not one of the two cells of the move that closed the cycle",
                "{cell} は循環を閉じた手のマスではありません"
            );
            with_choices(game, at.error(WRONG_CHOICE, message), at)
        }
    }
}

/// Returns the error for a move that comes before the choice. A single cell that could be chosen
/// was probably meant as the choice, and is offered as that.
fn choice_pending(game: &Reversi, at: &MoveAttempt<'_, ReversiMove>) -> Diagnostic {
    let cells = cell_names(game, game.entanglement.cycle());
    let message = text!(
        "the cycle through {cells} needs a choice before the next move",
        "次の手の前に、{cells} を通る循環の選択が必要です"
    );
    let error = with_choices(game, at.error(CHOICE_PENDING, message), at);
    if let Operand::Cell(cell) = at.action.operands[0]
        && at.action.is(&ALONE)
        && game.after(ReversiMove::Choose(cell)).is_some()
    {
        return at.offer(error, game.write(ReversiMove::Choose(cell)));
    }
    error
}

/// Adds to `error` the move that closed the cycle, and both of its choices.
fn with_choices(
    game: &Reversi,
    error: Diagnostic,
    at: &MoveAttempt<'_, ReversiMove>,
) -> Diagnostic {
    let Some(pair) = game.pending() else { return error };
    let [one, other] = pair.ends.map(|end| game.cell(end));
    let stone = stone_name(game, pair.number);
    let help = text!(
        "choose where {stone} becomes classical: `-> {one}` or `-> {other}`",
        "{stone} が古典石になるマスを `-> {one}` か `-> {other}` で選んでください"
    );
    error.related(at.recent_moves.turn(pair.number), closed_the_cycle()).help(help)
}

/// Checks that a choice in words names the stone of the move that closed the cycle. A choice
/// that would be refused anyway is left to the rules. For example, `d4の○8が選択される` says that
/// White closed it with move 8, which the rules never see.
pub(super) fn check_choice_in_words(
    game: &Reversi,
    described: &Action,
    at: &MoveAttempt<'_, ReversiMove>,
) -> Result<(), Diagnostic> {
    let [Operand::Cell(cell), Operand::Stone(colour, number)] = described.operands else {
        return Ok(());
    };
    let turn = game.turns();
    let owner = game.first.at_move(turn);
    let names_right_stone = colour == owner && number == turn;
    if names_right_stone || game.after(ReversiMove::Choose(cell)).is_none() {
        return Ok(());
    }
    let code = if number == turn { Code::WRONG_COLOUR } else { Code::WRONG_NUMBER };
    let message = text!(
        "the choice is about {owner}{turn}, which closed the cycle, not {colour}{number}",
        "選択するのは {colour}{number} ではなく、循環を閉じた {owner}{turn} です"
    );
    let action = at.action;
    let help = text!(
        "`{action}` says the same, and names no stone",
        "石の番号を書かずに `{action}` とも書けます"
    );
    let error = at.error(code, message).related(at.recent_moves.turn(turn), closed_the_cycle());
    Err(error.help(help).fix(at.span, action))
}

/// Returns the caption of an `event`, unless it needs none. `game` is the position at that event.
pub(super) fn narrate(game: &Reversi, event: ReversiEvent) -> Option<Text> {
    let caption = match event {
        ReversiEvent::Paired(_) => return None,
        ReversiEvent::CycleClosed => {
            let cells = cell_names(game, game.entanglement.cycle());
            text!("a cycle closes through {cells}", "{cells} で循環エンタングルメントが発生")
        }
        ReversiEvent::Spread => {
            let branches = game.branches();
            if branches.is_empty() {
                return None;
            }
            let cells = cell_names(game, branches);
            text!("it spreads to the branches at {cells}", "枝の {cells} に伝播")
        }
        ReversiEvent::Chosen(index) => {
            let cell = game.cell(index);
            let stone = stone_name(game, game.turns());
            text!("{cell} is chosen for {stone}", "{cell} の {stone} を選択")
        }
        ReversiEvent::Settled { cell, number } => {
            let cell = game.cell(cell);
            let stone = stone_name(game, number);
            text!("{stone} becomes classical at {cell}", "{cell} の {stone} が古典石に変化")
        }
        ReversiEvent::Flipped { by, cells } => {
            let by = game.cell(by);
            let cells = cell_names(game, cells.cells());
            text!("{by} flips {cells}", "{by} が {cells} を反転")
        }
    };
    Some(caption)
}

/// Returns the note that an error puts on the move that closed the cycle.
fn closed_the_cycle() -> Text {
    text!("this move closed the cycle", "この手が循環を閉じました")
}

/// Returns the names of the cells with these `indices`, with commas between them.
fn cell_names(game: &Reversi, indices: impl IntoIterator<Item = usize>) -> String {
    joined(indices.into_iter().map(|index| game.cell(index)), ", ")
}

/// Returns the name of the stone of the move with this `number`, such as `○4`.
pub(super) fn stone_name(game: &Reversi, number: u64) -> String {
    format!("{}{number}", game.first.at_move(number))
}
