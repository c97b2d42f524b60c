use super::dialect::{PUT_ABOVE, TAKE_ABOVE};
use super::limits::MOST_PLACED;
use super::rules::{IllegalPebbleMove, Pebble, Step};
use crate::model::{MoveAttempt, Notation, Rules};
use crate::syntax::Operand;
use crate::text::{Code, Diagnostic, Kind, Text, joined, text};

pub(crate) const NO_PEBBLE: Code = Code::new(Kind::Rule, "rule::no-pebble");
pub(crate) const EMPTY_SUPPLY: Code = Code::new(Kind::Rule, "rule::empty-supply");
const TOO_MANY: Code = Code::new(Kind::Limit, "limit::pebbles");

pub(super) fn rules() -> Text {
    text!(
        "Cells are numbered from 1, and cell 0 always counts as holding a pebble.
`A i` puts a pebble on cell i+1 and `B i` takes it back; both need a pebble on cell i.
`+j` and `-j` do the same, and name the cell that changes.
The board is cleared when the last cell alone holds a pebble.
Settings: `cells 8`, and `pebbles 4` to limit the supply. `bennett(2, 3)` plays a strategy.",
        "マスには 1 から番号が付き、マス 0 には常に石があるものとします。
`A i` はマス i+1 に石を置き、`B i` はそれを戻します。どちらもマス i に石が必要です。
`+j` と `-j` は同じ手を、変化するマスの番号で書いたものです。
最後のマスだけに石があればクリアです。
設定は `cells 8` と、石の数を決める `pebbles 4` です。`bennett(2, 3)` で戦略を実行できます。"
    )
}

pub(super) fn explain(
    game: &Pebble,
    refusal: IllegalPebbleMove,
    at: &MoveAttempt<'_, Step>,
) -> Diagnostic {
    let action = at.action;
    let last_change = |cell: i64| at.trail.latest(game.turns(), |step| step.cell == cell);
    let taken = || text!("its pebble was taken back here", "その石はここで戻されました");
    let error = match refusal {
        IllegalPebbleMove::OffBoard { step: Step { cell, .. } } => {
            let cells = game.cells;
            let message = text!(
                "`{action}` would change cell {cell}, and the cells are 1 to {cells}",
                "`{action}` はマス {cell} を変えますが、マスは 1 から {cells} までです"
            );
            at.error(Code::OFF_BOARD, message)
        }
        IllegalPebbleMove::Unsupported { step } => {
            let below = step.cell - 1;
            let message = text!(
                "cell {below} has no pebble, and `{action}` needs one there",
                "マス {below} に石がないので `{action}` はできません"
            );
            at.error(NO_PEBBLE, message).related(last_change(below), taken())
        }
        IllegalPebbleMove::Vacant { cell } => {
            let message = text!(
                "cell {cell} has no pebble for `{action}` to take back",
                "マス {cell} には `{action}` で戻す石がありません"
            );
            at.error(NO_PEBBLE, message).related(last_change(cell), taken())
        }
        IllegalPebbleMove::Occupied { cell } => {
            let message = text!(
                "cell {cell} already has a pebble, so `{action}` cannot put one there",
                "マス {cell} にはすでに石があるので `{action}` はできません"
            );
            at.error(Code::OCCUPIED, message).related(
                last_change(cell),
                text!("it was put there here", "その石はここで置かれました"),
            )
        }
        IllegalPebbleMove::EmptySupply => {
            let placed = game.placed;
            let message = text!(
                "the supply is empty: every pebble ({placed}) is on the board",
                "石置き場が空です。{placed} 個の石はすべて盤上にあります"
            );
            let last_put = at.trail.latest(game.turns(), |step| step.put);
            let error = at
                .error(EMPTY_SUPPLY, message)
                .related(last_put, text!("this used the last one", "最後の石はここで使われました"));
            return with_legal_moves(game, error);
        }
        IllegalPebbleMove::TooMany => {
            return at.error(
                TOO_MANY,
                text!(
                    "the board can hold at most {MOST_PLACED} pebbles at once",
                    "盤上に同時に置ける石は {MOST_PLACED} 個までです"
                ),
            );
        }
    };
    off_by_one(game, at, error.clone()).unwrap_or_else(|| with_legal_moves(game, error))
}

/// The usual slip is to give `A` or `B` the cell that changes, and not the one below it.
fn off_by_one(game: &Pebble, at: &MoveAttempt<'_, Step>, error: Diagnostic) -> Option<Diagnostic> {
    let Operand::Number(cell) = at.action.operands[0] else { return None };
    let put = at.action.is(&PUT_ABOVE);
    let step = (put || at.action.is(&TAKE_ABOVE)).then_some(Step { cell, put })?;
    let meant = game.check(step).is_ok().then(|| game.write(step))?;
    let help = match put {
        true => text!(
            "`A i` puts a pebble on i+1, so `{meant}` was probably meant",
            "`A i` はマス i+1 に石を置きます。`{meant}` の誤りではありませんか"
        ),
        false => text!(
            "`B i` takes back the pebble on i+1, so `{meant}` was probably meant",
            "`B i` はマス i+1 の石を戻します。`{meant}` の誤りではありませんか"
        ),
    };
    Some(at.offer(error.help(help), meant))
}

fn with_legal_moves(game: &Pebble, error: Diagnostic) -> Diagnostic {
    match (game.placed <= 12).then(|| game.legal_moves()).flatten() {
        Some(steps) => {
            let moves =
                joined(steps.into_iter().map(|step| format!("`{}`", game.write(step))), ", ");
            error.help(text!("the legal moves are {moves}", "合法手は {moves} です"))
        }
        None => error,
    }
}
