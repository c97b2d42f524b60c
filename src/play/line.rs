use super::{Context, Observation};
use crate::model::{MoveAttempt, Notation, RecentMoves};
use crate::syntax::{Action, Colour, MoveBody, MoveStatement};
use crate::text::{Code, Diagnostic, Span, text};

/// A line of play: its position, and what the last move did if anyone is watching.
#[derive(Clone)]
pub(super) struct LineOfPlay<G: Notation> {
    pub(super) game: G,
    pub(super) events: Vec<G::Event>,
    /// Whose the latest written move was.
    pub(super) moved: Option<Colour>,
}

impl<G: Notation> LineOfPlay<G> {
    pub(super) fn new(game: G) -> Self {
        Self { game, events: Vec::new(), moved: None }
    }

    /// Plays the action that `at` holds, telling the observer if there is one.
    #[inline]
    pub(super) fn play(
        &mut self,
        at: &MoveAttempt<'_, G::Move>,
        context: &mut Context<'_>,
    ) -> Result<G::Move, Diagnostic> {
        let mv = read::<G>(at.action, at.span)?;
        self.events.clear();
        let played = match &mut context.observer {
            None => self.game.play(mv, &mut |_, _| ()),
            Some(observer) => {
                let (label, mut stages) = (self.game.label(at.action), Vec::new());
                let played = self.game.play(mv, &mut |game, event| {
                    if let Some(caption) =
                        observer.wants_stages().then(|| game.narrate(&event)).flatten()
                    {
                        stages.push((caption, game.picture(std::slice::from_ref(&event))));
                    }
                    self.events.push(event);
                });
                played
                    .inspect(|()| observer.note(Observation::Moved(at.span, label, self, &stages)))
            }
        };
        played.map(|()| mv).map_err(|refusal| self.game.explain(refusal, at))
    }

    /// Plays a written move, whose deed comes to `action`, after checking its number and colour.
    pub(super) fn play_written(
        &mut self,
        written: &MoveStatement,
        action: Action,
        trail: &RecentMoves<G::Move>,
        context: &mut Context<'_>,
    ) -> Result<G::Move, Diagnostic> {
        self.moved = self.game.mover();
        self.check_label(written)?;
        let editable = Some(written.body.span)
            .filter(|_| !matches!(written.body.value, MoveBody::Computed(..)));
        let at = MoveAttempt { action: action.plain(), span: written.span, editable, trail };
        if action.form.plain.is_some() {
            self.game.vet(action, &at)?;
        }
        self.play(&at, context)
    }

    fn check_label(&self, written: &MoveStatement) -> Result<(), Diagnostic> {
        let turn = self.game.turns() + 1;
        let player = self.moved;
        let error = match (written.number, written.colour.zip(player)) {
            (Some(number), _) if number != turn => {
                let message = text!(
                    "this is move {turn}, not move {number}",
                    "これは {number} 手目ではなく {turn} 手目です"
                );
                Diagnostic::new(Code::WRONG_NUMBER, written.span, message).help(match number {
                    0 => text!("moves count from 1", "手は 1 から数えます"),
                    _ if number > turn => text!(
                        "a move may be missing before this one; if not, write `{turn}.`",
                        "この前の手が抜けていないか確かめてください。抜けていなければ `{turn}.` と書きます"
                    ),
                    _ => text!("write `{turn}.`", "`{turn}.` と書いてください"),
                })
            }
            (_, Some((colour, player))) if colour != player => {
                let message = text!(
                    "move {turn} is {player}'s, not {colour}'s",
                    "{turn} 手目は {colour} ではなく {player} の手番です"
                );
                Diagnostic::new(Code::WRONG_COLOUR, written.span, message).help(match turn {
                    1 => text!(
                        "{player} moves first; the setting `first {colour}` changes that",
                        "先手は {player} です。`first {colour}` の設定で変えられます"
                    ),
                    _ => text!(
                        "the players take turns, and there is no pass",
                        "手番は交互で、パスはありません"
                    ),
                })
            }
            _ => return Ok(()),
        };
        let number = written.number.map(|_| format!("{turn}. ")).unwrap_or_default();
        let colour =
            written.colour.and(player).map(|player| format!("{player} ")).unwrap_or_default();
        Err(error.fix(written.label(), number + &colour))
    }
}

#[inline]
pub(super) fn read<G: Notation>(action: Action, span: Span) -> Result<G::Move, Diagnostic> {
    G::read(action).ok_or_else(|| {
        let game = G::DIALECT.name;
        Diagnostic::new(
            Code::UNREADABLE,
            span,
            text!("`{action}` is not a move of {game}", "`{action}` は {game} の手ではありません"),
        )
    })
}
