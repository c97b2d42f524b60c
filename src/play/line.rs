//! Plays one move on a line of play, and checks the number and colour that it is written with.
//!
//! A *line of play* is the main line or a variation. `GameInterpreter` holds the current one, and
//! copies it for each `try`. Tools see it as a `dyn Position`. A move's *label* is its number and
//! colour, such as the `3. ●` of `3. ● b2`.

use super::{Context, Observation, Observer};
use crate::model::{MoveAttempt, Playable, RecentMoves};
use crate::syntax::{Action, Colour, MoveBody, MoveStatement};
use crate::text::{Code, Diagnostic, Span, text};

/// A line of play: its position, and what the last move did if anyone is watching.
#[derive(Clone)]
pub(super) struct LineOfPlay<G: Playable> {
    pub(super) game: G,
    /// The stages of the last move. They are kept only while there is an observer.
    pub(super) events: Vec<G::Event>,
}

impl<G: Playable> LineOfPlay<G> {
    pub(super) fn new(game: G) -> Self {
        Self { game, events: Vec::new() }
    }

    /// Plays the action of an attempt, tells the observer if there is one, and gives back the
    /// game's own move. A strategy's moves come straight here, since they have no label to check.
    #[inline]
    pub(super) fn play(
        &mut self,
        attempt: &MoveAttempt<'_, G::Move>,
        context: &mut Context<'_>,
    ) -> Result<G::Move, Diagnostic> {
        let mv = read_move::<G>(attempt.action, attempt.span)?;
        self.events.clear();
        let played = match &mut context.observer {
            None => self.game.play(mv.clone(), &mut |_, _| ()),
            Some(observer) => self.play_observed(mv.clone(), attempt, &mut **observer),
        };
        match played {
            Ok(()) => Ok(mv),
            Err(illegal) => Err(self.game.explain(illegal, attempt)),
        }
    }

    /// Plays a move and keeps its events. The observer is told of it only if it is legal.
    fn play_observed(
        &mut self,
        mv: G::Move,
        attempt: &MoveAttempt<'_, G::Move>,
        observer: &mut dyn Observer,
    ) -> Result<(), G::IllegalMove> {
        let label = self.game.label(attempt.action.clone());
        let mut stages = Vec::new();
        self.game.play(mv, &mut |game, event| {
            if observer.wants_stages()
                && let Some(caption) = game.narrate(&event)
            {
                stages.push((caption, game.picture(std::slice::from_ref(&event))));
            }
            self.events.push(event);
        })?;
        observer.note(Observation::Moved(attempt.span, label, self, &stages));
        Ok(())
    }

    /// Plays a written move, after checking its number and colour. `action` is its body with any
    /// expression worked out, such as `A 3` for `A (1 + 2)`.
    pub(super) fn play_written(
        &mut self,
        written: &MoveStatement,
        action: &Action,
        recent_moves: &RecentMoves<G::Move>,
        context: &mut Context<'_>,
    ) -> Result<G::Move, Diagnostic> {
        check_label(written, self.game.turns() + 1, self.game.mover())?;
        let editable = match written.body.value {
            MoveBody::Plain(_) => Some(written.body.span),
            MoveBody::Computed(..) => None,
        };
        let attempt = MoveAttempt { action, span: written.span, editable, recent_moves };
        if action.form.plain.is_none() {
            return self.play(&attempt, context);
        }

        // The action also describes its move, and the rules are given the plain one.
        let attempt = MoveAttempt { action: &action.plain(), ..attempt };
        self.game.check_description(action, &attempt)?;
        self.play(&attempt, context)
    }
}

/// Refuses a move whose number is not `turn`, or whose colour is not the `mover`'s.
#[inline]
fn check_label(
    written: &MoveStatement,
    turn: u64,
    mover: Option<Colour>,
) -> Result<(), Diagnostic> {
    let error = if let Some(number) = written.number
        && number != turn
    {
        wrong_number(number, turn, written.span)
    } else if let Some(colour) = written.colour
        && let Some(mover) = mover
        && colour != mover
    {
        wrong_colour(colour, mover, turn, written.span)
    } else {
        return Ok(());
    };
    Err(error.fix(written.label(), right_label(written, turn, mover)))
}

/// Writes the label that a move should have. It has only the parts that the written one has.
#[cold]
fn right_label(written: &MoveStatement, turn: u64, mover: Option<Colour>) -> String {
    let mut label = String::new();
    if written.number.is_some() {
        label += &format!("{turn}. ");
    }
    if written.colour.is_some()
        && let Some(mover) = mover
    {
        label += &format!("{mover} ");
    }
    label
}

#[cold]
fn wrong_number(number: u64, turn: u64, span: Span) -> Diagnostic {
    let message = text!(
        "this is move {turn}, not move {number}",
        "これは {number} 手目ではなく {turn} 手目です"
    );
    let help = if number == 0 {
        text!("moves count from 1", "手は 1 から数えます")
    } else if number > turn {
        text!(
            "a move may be missing before this one; if not, write `{turn}.`",
            "この前の手が抜けていないか確かめてください。抜けていなければ `{turn}.` と書きます"
        )
    } else {
        text!("write `{turn}.`", "`{turn}.` と書いてください")
    };
    Diagnostic::new(Code::WRONG_NUMBER, span, message).help(help)
}

#[cold]
fn wrong_colour(colour: Colour, mover: Colour, turn: u64, span: Span) -> Diagnostic {
    let message = text!(
        "move {turn} is {mover}'s, not {colour}'s",
        "{turn} 手目は {colour} ではなく {mover} の手番です"
    );
    let help = if turn == 1 {
        text!(
            "{mover} moves first; the setting `first {colour}` changes that",
            "先手は {mover} です。`first {colour}` の設定で変えられます"
        )
    } else {
        text!("the players take turns, and there is no pass", "手番は交互で、パスはありません")
    };
    Diagnostic::new(Code::WRONG_COLOUR, span, message).help(help)
}

/// Gives the move of the game `G` that the action at `span` stands for.
#[inline(always)]
pub(super) fn read_move<G: Playable>(action: &Action, span: Span) -> Result<G::Move, Diagnostic> {
    G::read(action).ok_or_else(|| foreign_move(action, G::DIALECT.name, span))
}

#[cold]
fn foreign_move(action: &Action, game: &str, span: Span) -> Diagnostic {
    let message =
        text!("`{action}` is not a move of {game}", "`{action}` は {game} の手ではありません");
    Diagnostic::new(Code::UNREADABLE, span, message)
}
