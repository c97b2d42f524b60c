//! Plays the nodes of a tree again, to give their positions.

use super::{GameTree, NodeId, NodeKind};
use crate::draw::Picture;
use crate::play::{Context, Depth, GameKind, Interpreter, Limits, Observation, Observer, Position};
use crate::syntax::{Action, Form, Items, Labelled, MoveBody, MoveStatement, Statement};
use crate::text::{Folded, Span, Spanned, Text};

/// A move as it is played again.
pub(crate) struct ReplayedMove<'a> {
    /// The move, or the strategy that makes it.
    pub(crate) step: NodeId,
    pub(crate) label: Labelled,
    /// The position after the move.
    pub(crate) position: &'a dyn Position,
    /// The captioned pictures of what happens on the way to that position.
    pub(crate) stages: &'a [(Text, Picture)],
}

/// Plays a move with no text to read. Errors, now or later, point at `span` for it.
pub(crate) fn play_action(
    interpreter: &mut (dyn Interpreter + 'static),
    action: Action,
    span: Span,
    context: &mut Context<'_>,
) {
    let body = Spanned { value: MoveBody::Plain(action), span };
    let form = Form::Move(MoveStatement { span, number: None, colour: None, body });
    interpreter.execute_alone(&Statement { span, form }, context);
}

impl GameTree {
    /// An interpreter that has seen the root, and nothing else.
    pub(crate) fn new_interpreter(&self) -> Box<dyn Interpreter> {
        (GameKind::of(self.header.dialect).open)(&self.header)
    }

    /// Plays one node on an interpreter that has played the nodes before it. A strategy stops at
    /// `turn_inside`, if that is given. Whatever goes wrong is in the context's log.
    pub(crate) fn replay(
        &self,
        id: NodeId,
        turn_inside: Option<u64>,
        interpreter: &mut (dyn Interpreter + 'static),
        context: &mut Context<'_>,
    ) {
        let node = &self[id];
        match &node.kind {
            NodeKind::Move(label) => {
                play_action(interpreter, label.action.clone(), node.span, context)
            }
            NodeKind::Strategy { is_cut_short, .. } => {
                // A strategy that failed stops before the move that would fail again.
                let last_good_turn = is_cut_short.then_some(node.state.turn);
                context.pause_strategies_at(turn_inside.or(last_good_turn));
                self.run_text(node.span, interpreter, context);
            }
            NodeKind::Setting { .. } | NodeKind::Definition | NodeKind::Demand => {
                self.run_text(node.span, interpreter, context);
            }
            // These change nothing that a later statement depends on.
            NodeKind::Header
            | NodeKind::ImpliedSetting { .. }
            | NodeKind::Comment
            | NodeKind::Claim { .. }
            | NodeKind::Show
            | NodeKind::Variation { .. }
            | NodeKind::Opening => {}
        }
    }

    /// Plays the statement at `span` from its text, since no block is ever held in parsed form.
    fn run_text(
        &self,
        span: Span,
        interpreter: &mut (dyn Interpreter + 'static),
        context: &mut Context<'_>,
    ) {
        let source = Folded::after(&self.source.text()[..span.end()], span.start());
        interpreter.run(Items::new(&source, self.header.dialect), context, |_, _| ());
    }

    /// Plays a step on an interpreter that stands before it, and shows each move to `visit`.
    pub(crate) fn replay_step(
        &self,
        step: NodeId,
        interpreter: &mut (dyn Interpreter + 'static),
        limits: &Limits,
        visit: &mut dyn FnMut(ReplayedMove<'_>),
    ) -> Result<(), Text> {
        let mut watcher = MoveWatcher { step, visit };
        let mut context = Context::new(limits, Depth::Moves).watched_by(&mut watcher);
        self.replay(step, None, interpreter, &mut context);
        match context.log.finish().iter().find(|found| found.kind().is_error()) {
            Some(error) => Err(error.in_words()),
            None => Ok(()),
        }
    }

    /// Plays every line, and shows each move to `visit` in the order of the text. Gives the
    /// position at the start. The record must have been read with no error but false claims, so
    /// that only an interrupt can make this fail.
    pub(crate) fn replay_all(
        &self,
        limits: &Limits,
        visit: &mut dyn FnMut(ReplayedMove<'_>),
    ) -> Result<Box<dyn Position>, Text> {
        let mut interpreter = self.new_interpreter();
        let mut context = Context::new(limits, Depth::Moves);
        let mut last_setting = NodeId::ROOT;
        for id in self.following(NodeId::ROOT).take_while(|&id| !self[id].kind.is_play()) {
            self.replay(id, None, &mut *interpreter, &mut context);
            last_setting = id;
        }
        interpreter.start(&mut context);
        let start = interpreter.position().expect("sound settings make a game").copy();
        self.replay_line(last_setting, interpreter, limits, visit)?;
        Ok(start)
    }

    /// Plays the nodes that follow `last` in its line, and the variations among them.
    fn replay_line(
        &self,
        last: NodeId,
        mut interpreter: Box<dyn Interpreter>,
        limits: &Limits,
        visit: &mut dyn FnMut(ReplayedMove<'_>),
    ) -> Result<(), Text> {
        for id in self.following(last) {
            match self[id].kind {
                NodeKind::Variation { opening, .. } => {
                    self.replay_line(opening, interpreter.fork(), limits, visit)?;
                }
                _ => self.replay_step(id, &mut *interpreter, limits, visit)?,
            }
        }
        Ok(())
    }
}

/// Passes each move of one step on to a function.
struct MoveWatcher<'a> {
    step: NodeId,
    visit: &'a mut dyn FnMut(ReplayedMove<'_>),
}

impl Observer for MoveWatcher<'_> {
    fn note(&mut self, note: Observation<'_>) {
        if let Observation::Moved(_, label, position, stages) = note {
            (self.visit)(ReplayedMove { step: self.step, label, position, stages });
        }
    }

    fn wants_stages(&self) -> bool {
        true
    }
}
