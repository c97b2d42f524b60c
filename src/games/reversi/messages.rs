use super::dialect::ALONE;
use super::rules::{Event, IllegalReversiMove, Move, Reversi};
use crate::model::{MoveAttempt, Notation, Rules, game_over};
use crate::search::Bits;
use crate::syntax::{Action, Operand};
use crate::text::{Code, Diagnostic, Kind, Text, joined, text};

const NOT_A_PAIR: Code = Code::new(Kind::Rule, "rule::not-a-pair");
const CHOICE_PENDING: Code = Code::new(Kind::Rule, "rule::choice-pending");
const NOTHING_TO_CHOOSE: Code = Code::new(Kind::Rule, "rule::nothing-to-choose");
const WRONG_CHOICE: Code = Code::new(Kind::Rule, "rule::wrong-choice");

pub(super) fn rules() -> Text {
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

impl Reversi {
    fn names(&self, cells: impl IntoIterator<Item = usize>) -> String {
        joined(cells.into_iter().map(|index| self.cell(index)), ", ")
    }

    /// The stone of move `number`, as in `○4`.
    fn stone(&self, number: u64) -> String {
        format!("{}{number}", self.first.at_move(number))
    }

    /// Adds the move that closed the cycle, and both choices.
    fn with_choices(&self, error: Diagnostic, at: &MoveAttempt<'_, Move>) -> Diagnostic {
        let Some(pair) = self.pending() else { return error };
        let ([one, other], stone) = (pair.ends.map(|end| self.cell(end)), self.stone(pair.number));
        error
            .related(
                at.trail.turn(pair.number),
                text!("this move closed the cycle", "この手が循環を閉じました"),
            )
            .help(text!(
                "choose where {stone} becomes classical: `-> {one}` or `-> {other}`",
                "{stone} が古典石になるマスを `-> {one}` か `-> {other}` で選んでください"
            ))
    }
}

pub(super) fn explain(
    game: &Reversi,
    refusal: IllegalReversiMove,
    at: &MoveAttempt<'_, Move>,
) -> Diagnostic {
    match refusal {
        IllegalReversiMove::GameOver => game_over(game, at),
        IllegalReversiMove::OffBoard { cell } => {
            let last = game.cell(game.stones.len() - 1);
            at.error(
                Code::OFF_BOARD,
                text!(
                    "{cell} is off the board, which runs from a1 to {last}",
                    "{cell} は盤の外です。盤は a1 から {last} までです"
                ),
            )
        }
        IllegalReversiMove::Classical { cell, since } => {
            let message = text!(
                "{cell} already holds a classical stone",
                "{cell} にはすでに古典石があります"
            );
            at.error(Code::OCCUPIED, message)
                .related(
                    at.trail.turn(since),
                    text!("it became classical after this move", "この手の後で古典石になりました"),
                )
                .help(text!(
                    "a pair goes on cells that are empty or hold only quantum stones",
                    "量子石は、空いたマスか量子石だけのマスに置きます"
                ))
        }
        IllegalReversiMove::NotAPair { cell } => {
            let message = text!(
                "a move needs two different cells, and this has only {cell}",
                "手には異なる二つのマスが必要ですが、{cell} しかありません"
            );
            at.error(NOT_A_PAIR, message).help(text!(
                "only the last free cell is played alone",
                "単独で打てるのは最後の一マスだけです"
            ))
        }
        IllegalReversiMove::ChoicePending => {
            let cells = game.names(game.entanglement.cycle());
            let message = text!(
                "the cycle through {cells} needs a choice before the next move",
                "次の手の前に、{cells} を通る循環の選択が必要です"
            );
            let error = game.with_choices(at.error(CHOICE_PENDING, message), at);
            match at.action.operands[0] {
                Operand::Cell(cell)
                    if at.action.is(&ALONE) && game.after(Move::Choose(cell)).is_some() =>
                {
                    at.offer(error, game.write(Move::Choose(cell)))
                }
                _ => error,
            }
        }
        IllegalReversiMove::NothingToChoose => {
            let message = text!(
                "there is nothing to choose: no cycle is waiting",
                "選択を待っている循環がありません"
            );
            at.error(NOTHING_TO_CHOOSE, message)
                .related(
                    at.trail.turn(game.turns()),
                    text!("this is the last move", "直前の手はこれです"),
                )
                .help(text!(
                    "a choice follows only a move whose two cells were already linked",
                    "選択が必要なのは、すでにつながっている二つのマスに打った後だけです"
                ))
        }
        IllegalReversiMove::WrongChoice { cell } => {
            let message = text!(
                "{cell} is not one of the two cells of the move that closed the cycle",
                "{cell} は循環を閉じた手のマスではありません"
            );
            game.with_choices(at.error(WRONG_CHOICE, message), at)
        }
    }
}

/// A choice in words must name the stone of the move that closed the cycle. One that would be
/// refused anyway is left to the rules.
pub(super) fn check_told(
    game: &Reversi,
    told: Action,
    at: &MoveAttempt<'_, Move>,
) -> Result<(), Diagnostic> {
    let [Operand::Cell(cell), Operand::Stone(colour, number)] = told.operands else {
        return Ok(());
    };
    let (turn, action, span) = (game.turns(), at.action, at.span);
    let owner = game.first.at_move(turn);
    if (colour, number) == (owner, turn) || game.after(Move::Choose(cell)).is_none() {
        return Ok(());
    }
    let code = if number == turn { Code::WRONG_COLOUR } else { Code::WRONG_NUMBER };
    let message = text!(
        "the choice is about {owner}{turn}, which closed the cycle, not {colour}{number}",
        "選択するのは {colour}{number} ではなく、循環を閉じた {owner}{turn} です"
    );
    Err(Diagnostic::new(code, span, message)
        .related(
            at.trail.turn(turn),
            text!("this move closed the cycle", "この手が循環を閉じました"),
        )
        .help(text!(
            "`{action}` says the same, and names no stone",
            "石の番号を書かずに `{action}` とも書けます"
        ))
        .fix(span, action))
}

pub(super) fn narrate(game: &Reversi, event: Event) -> Option<Text> {
    Some(match event {
        Event::Paired(_) => return None,
        Event::CycleClosed => {
            let cells = game.names(game.entanglement.cycle());
            text!("a cycle closes through {cells}", "{cells} で循環エンタングルメントが発生")
        }
        Event::Spread => {
            let cells = Some(game.names(game.branches())).filter(|cells| !cells.is_empty())?;
            text!("it spreads to the branches at {cells}", "枝の {cells} に伝播")
        }
        Event::Chosen(index) => {
            let (cell, stone) = (game.cell(index), game.stone(game.turns()));
            text!("{cell} is chosen for {stone}", "{cell} の {stone} を選択")
        }
        Event::Settled { cell, number } => {
            let (cell, stone) = (game.cell(cell), game.stone(number));
            text!("{stone} becomes classical at {cell}", "{cell} の {stone} が古典石に変化")
        }
        Event::Flipped { by, cells } => {
            let (by, cells) = (game.cell(by), game.names(cells.cells()));
            text!("{by} flips {cells}", "{by} が {cells} を反転")
        }
    })
}
