use super::{Content, Fact, Next, Outcome, Settings, Solver, Trail, Value};
use crate::draw::Picture;
use crate::syntax::{Action, Dialect, Place};
use crate::text::{Code, Diagnostic, Span, Text, text};

/// How a game is written and talked about.
pub(crate) trait Notation: Solver + PartialEq {
    const DIALECT: &'static Dialect;
    const FACTS: &'static [Fact<Self>];
    /// Names that a strategy can read.
    const CONSTANTS: &'static [&'static str] = &[];
    const BUILT_INS: &'static [BuiltIn] = &[];

    /// The starting position. Whatever is wrong with the settings is reported to them.
    fn set_up(settings: &mut Settings<'_>) -> Option<Self>;

    /// The move that an action stands for; `None` if it is an action of another game.
    fn read(action: Action) -> Option<Self::Move>;

    fn write(&self, mv: Self::Move) -> Action;

    /// Why this position refused a move.
    fn explain(&self, refusal: Self::Refusal, at: &Refused<'_, Self::Move>) -> Diagnostic;

    /// A caption for a stage of a move, where the move alone does not tell it.
    fn narrate(&self, _event: &Self::Event) -> Option<Text> {
        None
    }

    /// The position, with the cells that `events` touched marked.
    fn picture(&self, events: &[Self::Event]) -> Picture;

    /// For a game that is charted over time: the cell that `event` filled or emptied, and which.
    fn trace(_event: &Self::Event) -> Option<(u64, bool)> {
        None
    }

    /// What a cell holds; `None` if there is no such cell.
    fn content(&self, place: Place) -> Option<Content>;

    /// The value of one of [`Self::CONSTANTS`].
    fn constant(&self, _name: &str) -> i64 {
        0
    }

    fn is_endless(&self) -> bool {
        false
    }

    /// The rules in a few lines.
    fn rules() -> Text;

    /// The state of play in a line.
    fn status(&self) -> Text {
        self.standing()
    }

    /// Who is to move, or how the game ended.
    fn standing(&self) -> Text {
        match (self.outcome(), self.next(), self.chooser()) {
            (Outcome::Won(winner), ..) => text!("{winner} wins", "{winner} の勝ち"),
            (Outcome::Draw, ..) => text!("a draw", "引き分け"),
            (Outcome::Cleared, ..) => text!("cleared", "クリア"),
            (_, _, Some(chooser)) => text!("{chooser} to choose", "{chooser} が選択する番"),
            (_, Next::Player(player), _) => text!("{player} to move", "{player} の手番"),
            _ => text!("not cleared", "未クリア"),
        }
    }

    fn written(&self, moves: Vec<Self::Move>) -> Value {
        Value::Moves(moves.into_iter().map(|mv| self.write(mv)).collect())
    }
}

/// A strategy that records can call without defining it.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    /// `def`s in the notation, of which records see only the one called `name`.
    pub(crate) source: &'static str,
    /// Each parameter, and the least value that it may have.
    pub(crate) least: &'static [(&'static str, i64)],
}

/// A move that was refused, and the play before it.
pub(crate) struct Refused<'a, M> {
    pub(crate) action: Action,
    pub(crate) span: Span,
    /// The text that a fix may replace with another action, unless a strategy computed this one.
    pub(crate) editable: Option<Span>,
    pub(crate) trail: &'a Trail<M>,
}

impl<M> Refused<'_, M> {
    pub(crate) fn error(&self, code: Code, message: Text) -> Diagnostic {
        Diagnostic::new(code, self.span, message)
    }

    /// Offers `instead` as the fix for `error`.
    pub(crate) fn offer(&self, error: Diagnostic, instead: impl ToString) -> Diagnostic {
        match self.editable {
            Some(span) => error.fix(span, instead),
            None => error,
        }
    }
}

/// The error for a move after the end of a game.
pub(crate) fn game_over<G: Notation>(game: &G, at: &Refused<'_, G::Move>) -> Diagnostic {
    let standing = game.standing();
    let message = text!(
        "no move can follow, since the game is over: {standing}",
        "ゲームは終わっているので（{standing}）、もう打てません"; standing
    );
    at.error(Code::GameOver, message)
        .related(at.trail.turn(game.turns()), text!("the game ended here", "ここで終局しました"))
        .help(text!(
            "to explore another ending, put it in a `try {{ … }}` before the last move",
            "別の進行を試すには、最後の手の前に `try {{ … }}` を書きます"
        ))
}
