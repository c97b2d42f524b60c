//! The one interpreter, which is generic over the game.
//!
//! This file plays settings, moves and blocks. `claim.rs` adds `show` and `expect`, and `goal.rs`
//! adds `ask` and `goal`.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::line::LineOfPlay;
use super::strategy::{Compiler, Library, Machine};
use super::{Condition, Context, Depth, Interpreter, Observation, Position, Task};
use crate::model::{CommonSettings, MoveAttempt, Playable, RecentMoves, SettingsSection};
use crate::syntax::{
    Action, Claim, Dialect, Form, Head, Header, MoveBody, MoveStatement, Operand, Query, Statement,
    Statements,
};
use crate::text::{Code, Diagnostic, Kind, Log, Span, text};

/// About how many steps it takes to copy one `def` or tag. `Interpreter::size` counts with this.
const STEPS_PER_NAME: u64 = 100;

/// The interpreter of one game's records.
#[derive(Clone)]
pub(super) struct GameInterpreter<G: Playable> {
    settings: SettingsSection,
    /// Whether the settings have ended.
    started: bool,
    /// The line being played, if the settings gave a game.
    pub(super) line: Option<LineOfPlay<G>>,
    pub(super) recent_moves: RecentMoves<G::Move>,
    /// The record's `def`s and the game's constants. Copies of the interpreter share the library
    /// until one of them adds to it.
    library: Arc<Library>,
    /// How many `try` blocks are open.
    pub(super) variations: usize,
    /// The `ask` or the goals that have been read so far, if any.
    pub(super) task: Option<Task>,
    /// Whether an illegal move has stopped this line, though not the one that it branched from.
    line_stopped: bool,
    /// Whether an error of syntax, or a limit, has stopped all play.
    all_stopped: bool,
}

impl<G: Playable> GameInterpreter<G> {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            settings: SettingsSection::new(header),
            started: false,
            line: None,
            recent_moves: RecentMoves::new(),
            library: Arc::new(Library::new::<G>()),
            variations: 0,
            task: None,
            line_stopped: false,
            all_stopped: false,
        }
    }

    /// Says whether statements are being played, and not only checked for syntax. After an error
    /// has stopped play, the rest is still read, so that its errors of syntax are reported too.
    pub(super) fn is_live(&self, context: &Context<'_>) -> bool {
        context.depth >= Depth::Moves && !self.has_stopped()
    }

    /// Gives the line of play, if statements are being played on it.
    pub(super) fn live_line(&self, context: &Context<'_>) -> Option<&LineOfPlay<G>> {
        if self.is_live(context) { self.line.as_ref() } else { None }
    }

    /// Reports an error, and stops as much of play as it spoils.
    fn fail(&mut self, error: Diagnostic, context: &mut Context<'_>) {
        match error.kind() {
            Kind::Syntax | Kind::Limit => self.all_stopped = true,
            Kind::Rule => self.line_stopped = true,
            Kind::Claim | Kind::Undecided | Kind::Notice => {}
        }
        context.report(error);
    }

    /// Plays a statement, and gives back its error if it has one.
    fn dispatch(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let span = statement.span;
        match &statement.form {
            Form::Comment | Form::Remark(_) | Form::Else | Form::End => {}
            Form::Invalid(error) => {
                // The unreadable text may have been a setting, so none is reported as missing.
                self.settings.damaged = true;
                return Err((**error).clone());
            }
            Form::Setting(setting) if self.started => {
                return Err(self.settings.late(setting, span));
            }
            Form::Setting(setting) => self.settings.add(setting, span)?,
            // Every form from here on ends the settings, and is skipped if that passes a limit.
            _ if !self.prepare_to_play(span, context) => {}
            Form::Move(written) => {
                if let Err(error) = self.play_move(written, context) {
                    return Err(self.offer_merged(error, written, rest));
                }
            }
            Form::Show(query) => self.show(query, context)?,
            Form::Claim(claim) => self.judge(claim, span, context)?,
            Form::Illegal(written) => self.judge_illegal(written, span, context)?,
            Form::Ask(query) => self.pose_ask(query, span)?,
            Form::Goal(goal) => self.pose_goal(goal, span, context)?,
            Form::Call(_) => self.run_strategy(statement, rest, context)?,
            Form::Begin(head) => self.play_block(statement, head, rest, context)?,
        }
        Ok(())
    }

    /// Ends the settings if they have not ended, and tells the observer that the statement at
    /// `span` is about to run. Says whether the record goes on, which it does unless a limit has
    /// halted it.
    #[inline]
    fn prepare_to_play(&mut self, span: Span, context: &mut Context<'_>) -> bool {
        if !self.started {
            self.settings.ended_at = Some(span);
            self.start(context);
        }
        if context.observer.is_some()
            && let Some(line) = self.live_line(context)
        {
            context.notify(|| Observation::Before(span, line));
        }
        !context.is_halted()
    }

    /// Plays the block that has this head, and takes its statements from `rest`.
    fn play_block(
        &mut self,
        statement: &Statement,
        head: &Head,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        match head {
            Head::Try => self.play_variation(statement.span, rest, context)?,
            Head::Def { name, parameters } => {
                if self.variations > 0 {
                    let message = text!(
                        "a `def` cannot stand inside `try`",
                        "`try` の中に `def` は書けません"
                    );
                    self.fail(Diagnostic::new(Code::MISPLACED, statement.span, message), context);
                }
                let compiler = Compiler::new(Arc::make_mut(&mut self.library), context);
                let is_sound = compiler.define(name, parameters, rest);
                // The compiler has reported its own errors, so it only remains to stop play.
                self.all_stopped |= !is_sound;
            }
            // Without its head, a block's names cannot be judged; only unreadable text is reported.
            Head::Unknown => {
                for inner in rest.rest_of_block() {
                    if let Form::Invalid(error) = inner.form {
                        self.fail(*error, context);
                    }
                }
            }
            Head::Reverse | Head::If(_) | Head::For { .. } => {
                self.run_strategy(statement, rest, context)?
            }
        }
        Ok(())
    }

    /// Plays the block of the `try` at `head`, and then goes back to the position before it. An
    /// illegal move inside stops only the variation. If play is not live, the block is still read,
    /// for its errors of syntax.
    fn play_variation(
        &mut self,
        head: Span,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let outer = match self.live_line(context) {
            Some(line) => {
                context.charge(line.game.size(), head)?;
                context.notify(|| Observation::Enter(head.to(rest.brace())));
                Some((line.clone(), self.recent_moves.branch()))
            }
            None => None,
        };

        self.variations += 1;
        while !context.is_halted()
            && let Ok(statement) = rest.in_branch()
        {
            self.execute(&statement, rest, context);
        }
        self.variations -= 1;

        if let Some((line, branch_point)) = outer {
            if let Some(inner) = self.line.replace(line) {
                context.notify(|| Observation::Leave(rest.brace(), &inner));
            }
            self.recent_moves.go_back(branch_point);
            self.line_stopped = false;
        }
        Ok(())
    }

    /// Gives the action that a written move comes to, such as `A 3` for `A (1 + 2)`, or `None` if
    /// play is not live. An expression in the move is checked even then.
    #[inline]
    pub(super) fn action<'m>(
        &mut self,
        written: &'m MoveStatement,
        context: &mut Context<'_>,
    ) -> Result<Option<Cow<'m, Action>>, Diagnostic> {
        let is_live = self.is_live(context);
        match &written.body.value {
            MoveBody::Plain(action) => Ok(is_live.then_some(Cow::Borrowed(action))),
            MoveBody::Computed(form, expression) => {
                let compiler = Compiler::new(Arc::make_mut(&mut self.library), context);
                let Some(formula) = compiler.formula(expression) else {
                    self.all_stopped = true;
                    return Ok(None);
                };
                if !is_live {
                    return Ok(None);
                }
                let value = Machine::evaluate(&formula, written.span, context)?;
                Ok(Some(Cow::Owned(Action::new(form, Operand::Number(value)))))
            }
        }
    }

    #[inline]
    fn play_move(
        &mut self,
        written: &MoveStatement,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        if let Some(action) = self.action(written, context)?
            && let Some(line) = &mut self.line
        {
            context.charge(line.game.move_cost(), written.span)?;
            let mv = line.play_written(written, &action, &self.recent_moves, context)?;
            self.recent_moves.push(line.game.turns(), mv, written.span);
        }
        Ok(())
    }

    /// Adds a fix to the error of a refused move, if that move and the next would together make a
    /// legal one. In quantum reversi, `a1 b2` was probably meant as the pair `(a1, b2)`.
    #[cold]
    fn offer_merged(
        &self,
        error: Diagnostic,
        written: &MoveStatement,
        rest: &mut Statements<'_>,
    ) -> Diagnostic {
        if let MoveBody::Plain(refused) = &written.body.value
            && let Some(line) = &self.line
            && let Some(Form::Move(next)) = rest.peek()
            && let MoveStatement { number: None, colour: None, body, .. } = next
            && let MoveBody::Plain(following) = &body.value
            && error.span == written.span
            && error.fix.is_none()
            && let Some(merged) = G::merged(refused, following)
            && line.after(&merged).is_some()
        {
            let help = text!("did you mean `{merged}`?", "`{merged}` の誤りではありませんか");
            return error.help(help).fix(written.body.span.to(next.span), merged);
        }
        error
    }

    /// Compiles a call, or an `if`, `for` or `reverse` with its block, and plays its moves.
    fn run_strategy(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let compiler = Compiler::new(Arc::make_mut(&mut self.library), context);
        let Some(program) = compiler.program(statement, rest) else {
            self.all_stopped = true;
            return Ok(());
        };
        if !self.is_live(context) {
            return Ok(());
        }
        let Some(line) = &mut self.line else { return Ok(()) };

        let mut machine = Machine::new(&self.library, &program);
        let played = machine.run(context, |action, span, context| {
            line.play(
                &MoveAttempt { action, span, editable: None, recent_moves: &self.recent_moves },
                context,
            )?;
            let is_paused = context.pause_turn == Some(line.game.turns());
            Ok(if is_paused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        played.map_err(|error| machine.trace(error, line.game.turns() + 1))
    }
}

impl<G: Playable> Interpreter for GameInterpreter<G> {
    fn dialect(&self) -> &'static Dialect {
        G::DIALECT
    }

    fn execute(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) {
        if context.is_halted() {
            return;
        }
        let mut is_refused = false;
        if let Err(error) = self.dispatch(statement, rest, context) {
            self.fail(error, context);
            is_refused = true;
        }
        if context.observer.is_some() {
            let took_effect = match statement.form {
                Form::Setting(_) => !is_refused,
                _ => !self.has_stopped(),
            };
            let span = rest.extent(statement);
            context.notify(|| Observation::After { statement, span, took_effect });
        }
    }

    fn start(&mut self, context: &mut Context<'_>) {
        if std::mem::replace(&mut self.started, true) {
            return;
        }
        let mut log = Log::default();
        self.line = self.settings.set_up(&mut log).map(LineOfPlay::new);
        for diagnostic in log.finish() {
            self.fail(diagnostic, context);
        }

        // With no game the constants still have their names, so that strategies can be checked.
        let value = |name| match &self.line {
            Some(line) => (G::ABILITIES.constant)(&line.game, name),
            None => 0,
        };
        let constants = G::DIALECT.constants.iter().map(|&name| (name, value(name))).collect();
        Arc::make_mut(&mut self.library).constants = constants;

        match &self.line {
            Some(line) => context.notify(|| Observation::Start(line)),
            None => self.all_stopped = true,
        }
    }

    fn forget_spans(&mut self) {
        self.recent_moves = RecentMoves::new();
        self.task = None;
        self.settings.ended_at = None;
    }

    fn has_started(&self) -> bool {
        self.started
    }

    fn has_stopped(&self) -> bool {
        self.line_stopped || self.all_stopped
    }

    fn position(&self) -> Option<&dyn Position> {
        self.line.as_ref().map(|line| line as &dyn Position)
    }

    fn preview(&self, log: &mut Log) -> Option<Box<dyn Position>> {
        let game: G = self.settings.set_up(log)?;
        Some(Box::new(LineOfPlay::new(game)))
    }

    fn stated(
        &mut self,
        claim: &Claim,
        context: &mut Context<'_>,
    ) -> Result<Condition, Diagnostic> {
        self.condition(claim, context)
    }

    fn show_fact(&self, query: &Query, context: &mut Context<'_>) -> Result<(), Diagnostic> {
        self.show(query, context)
    }

    fn check_available(&self, query: &Query) -> Result<(), Diagnostic> {
        self.fact(query).map(drop)
    }

    fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    fn size(&self) -> u64 {
        let names = self.library.len() + self.settings.caption.tags.len();
        let position = self.line.as_ref().map_or(0, |line| line.game.size());
        position + STEPS_PER_NAME * names as u64
    }

    fn common_settings(&self) -> &CommonSettings {
        &self.settings.caption
    }

    fn fork(&self) -> Box<dyn Interpreter> {
        Box::new(self.clone())
    }
}
