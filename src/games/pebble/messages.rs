//! What the game says in words: its rules, the state of play, and why a move is illegal.
//!
//! A record can write a move in two ways. `+3` and `-3` name the cell that changes. `A 2` and
//! `B 2`, whose forms are `PUT_ABOVE` and `TAKE_ABOVE`, are the same two moves, and name the cell
//! below it. The *supply* is the pebbles that the setting `pebbles` allows.

use super::dialect::{PUT_ABOVE, TAKE_ABOVE};
use super::limits::MOST_PLACED;
use super::rules::{IllegalPebbleMove, Pebble, PebbleMove};
use crate::model::{Descriptions, MoveAttempt, Notation, Rules};
use crate::syntax::{Action, Operand};
use crate::text::{Code, Diagnostic, Kind, Text, counted, joined, text};

// The pebble game on a graph uses these two codes too.
pub(crate) const NO_PEBBLE: Code = Code::new(Kind::Rule, "rule::no-pebble");
pub(crate) const EMPTY_SUPPLY: Code = Code::new(Kind::Rule, "rule::empty-supply");
const TOO_MANY: Code = Code::new(Kind::Limit, "limit::pebbles");

/// An error lists the legal moves only if the board has no more pebbles than this. Each pebble
/// allows a move on the cell above it, so the list would otherwise be long.
const FEW_PEBBLES: u64 = 12;

impl Descriptions for Pebble {
    /// Gives the rules for the REPL's help and the playground's list of games.
    fn rules() -> Text {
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

    /// Gives the settings in a few words, as in "8 cells and 4 pebbles". The playground shows them
    /// as a label, and names an untitled record by them.
    fn brief(&self) -> Text {
        let cells = counted(self.cells, "cell", "マス");
        let supply = match self.supply {
            Some(supply) => counted(supply, "pebble", "個の石"),
            None => text!("any number of pebbles", "石の数は無制限"),
        };
        text!("{cells} and {supply}", "{cells}、{supply}"; cells, supply)
    }

    /// Gives the rules with these settings in one line, for someone who is set a problem. Handouts,
    /// replay pages, the REPL and the playground show it.
    fn summary(&self) -> Text {
        let brief = self.brief();
        text!(
            "The pebble game with {brief}: `+j` puts a pebble on cell j and `-j` takes it back, if j is 1 or cell j-1 has one. The board is cleared when the last cell alone has a pebble.",
            "小石並べ（{brief}）。j が 1 のときかマス j-1 に石があるとき、`+j` でマス j に石を置き、`-j` で戻せます。最後のマスだけに石があればクリアです。";
            brief
        )
    }

    fn objective(&self) -> Text {
        let last = self.cells;
        text!(
            "Leave a pebble on cell {last} and no other. A cell after the first can change only while the one before it has a pebble.",
            "マス {last} だけに石を残します。2 番目からのマスは、一つ前のマスに石があるときだけ変えられます。"
        )
    }

    fn move_in_words(&self, PebbleMove { cell, is_put }: PebbleMove) -> Text {
        if is_put {
            text!("put a pebble on cell {cell}", "マス {cell} に石を置く")
        } else {
            text!("take the pebble off cell {cell}", "マス {cell} の石を戻す")
        }
    }

    /// Gives the line that the REPL, reports and the playground show with a position's picture, as
    /// in "not cleared, 2 of 4 pebbles in play, peak 3". Its `standing` says whether the board is
    /// cleared.
    fn status(&self) -> Text {
        let standing = self.standing();
        let Self { placed, peak, .. } = *self;
        let in_play = match self.supply {
            Some(supply) => text!(
                "{placed} of {supply} pebbles in play",
                "石 {supply} 個のうち {placed} 個を使用"
            ),
            None => counted(placed, "pebble", "個の石"),
        };
        text!(
            "{standing}, {in_play}, peak {peak}",
            "{standing}、{in_play}、最大 {peak} 個";
            standing, in_play
        )
    }
}

/// Says why `game` refused a move, and points to the earlier move that is to blame.
pub(super) fn explain(
    game: &Pebble,
    illegal: IllegalPebbleMove,
    at: &MoveAttempt<'_, PebbleMove>,
) -> Diagnostic {
    let action = at.action;
    let last_move_on = |cell: i64| at.recent_moves.latest(game.turns(), |mv| mv.cell == cell);
    let lacks_pebble = |cell: i64, message: Text| {
        let note = text!("its pebble was taken back here", "その石はここで戻されました");
        at.error(NO_PEBBLE, message).related(last_move_on(cell), note)
    };
    let error = match illegal {
        IllegalPebbleMove::OffBoard { cell } => {
            let cells = game.cells;
            let message = text!(
                "`{action}` would change cell {cell}, and the cells are 1 to {cells}",
                "`{action}` はマス {cell} を変えますが、マスは 1 から {cells} までです"
            );
            at.error(Code::OFF_BOARD, message)
        }
        IllegalPebbleMove::Unsupported { cell } => {
            let below = cell - 1;
            let message = text!(
                "cell {below} has no pebble, and `{action}` needs one there",
                "マス {below} に石がないので `{action}` はできません"
            );
            lacks_pebble(below, message)
        }
        IllegalPebbleMove::Vacant { cell } => {
            let message = text!(
                "cell {cell} has no pebble for `{action}` to take back",
                "マス {cell} には `{action}` で戻す石がありません"
            );
            lacks_pebble(cell, message)
        }
        IllegalPebbleMove::Occupied { cell } => {
            let message = text!(
                "cell {cell} already has a pebble, so `{action}` cannot put one there",
                "マス {cell} にはすでに石があるので `{action}` はできません"
            );
            let note = text!("it was put there here", "その石はここで置かれました");
            at.error(Code::OCCUPIED, message).related(last_move_on(cell), note)
        }
        IllegalPebbleMove::EmptySupply => {
            let placed = game.placed;
            let message = text!(
                "the supply is empty: every pebble ({placed}) is on the board",
                "石置き場が空です。{placed} 個の石はすべて盤上にあります"
            );
            let last_put = at.recent_moves.latest(game.turns(), |mv| mv.is_put);
            let note = text!("this used the last one", "最後の石はここで使われました");
            let error = at.error(EMPTY_SUPPLY, message).related(last_put, note);
            return with_legal_moves(game, error, action);
        }
        IllegalPebbleMove::TooMany => {
            let message = text!(
                "the board can hold at most {MOST_PLACED} pebbles at once",
                "盤上に同時に置ける石は {MOST_PLACED} 個までです"
            );
            return at.error(TOO_MANY, message);
        }
    };
    match off_by_one(game, action) {
        Some(mv) => {
            let meant = game.write(mv);
            at.offer(error.help(off_by_one_help(mv, &meant)), meant)
        }
        None => with_legal_moves(game, error, action),
    }
}

/// The usual slip is to give `A` or `B` the cell that changes, and not the one below it. Returns
/// the move that `action` would be if it had that slip, if that move is legal. On the empty board,
/// `A 1` is refused, and the error offers `A 0`.
fn off_by_one(game: &Pebble, action: &Action) -> Option<PebbleMove> {
    let Operand::Number(cell) = action.operands[0] else { return None };
    if !action.is(&PUT_ABOVE) && !action.is(&TAKE_ABOVE) {
        return None;
    }
    let mv = PebbleMove { cell, is_put: action.is(&PUT_ABOVE) };
    game.check(mv).is_ok().then_some(mv)
}

/// Words the help for the slip that `off_by_one` finds. `meant` is `mv` as it should be written.
fn off_by_one_help(mv: PebbleMove, meant: &Action) -> Text {
    if mv.is_put {
        text!(
            "`A i` puts a pebble on i+1, so `{meant}` was probably meant",
            "`A i` はマス i+1 に石を置きます。`{meant}` の誤りではありませんか"
        )
    } else {
        text!(
            "`B i` takes back the pebble on i+1, so `{meant}` was probably meant",
            "`B i` はマス i+1 の石を戻します。`{meant}` の誤りではありませんか"
        )
    }
}

/// Adds the legal moves to `error` as its help, if there are only a few. They are written in the
/// notation of the `refused` move: with `A` and `B`, or with `+` and `-`.
fn with_legal_moves(game: &Pebble, error: Diagnostic, refused: &Action) -> Diagnostic {
    if game.placed > FEW_PEBBLES {
        return error;
    }
    let has_letter = refused.is(&PUT_ABOVE) || refused.is(&TAKE_ABOVE);
    let write = if has_letter { Pebble::write } else { Pebble::write_as_shown };
    let legal = game.legal_moves().unwrap_or_default();
    let moves = joined(legal.into_iter().map(|mv| format!("`{}`", write(game, mv))), ", ");
    error.help(text!("the legal moves are {moves}", "合法手は {moves} です"))
}
