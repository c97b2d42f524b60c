use std::ops::ControlFlow;
use std::sync::Arc;

use super::line::LineOfPlay;
use super::strategy::{Compiler, Library, Machine};
use super::{Condition, Context, Depth, Interpreter, Observation, Position, Task};
use crate::model::{CommonSettings, MoveAttempt, Notation, RecentMoves, SettingsSection};
use crate::syntax::{
    Action, Claim, Colour, Dialect, Form, Head, Header, MoveBody, MoveStatement, Operand, Query,
    Statement, Statements,
};
use crate::text::{Code, Diagnostic, Kind, Log, Span, text};

/// The interpreter of one game's records.
#[derive(Clone)]
pub(super) struct GameInterpreter<G: Notation> {
    preface: SettingsSection,
    started: bool,
    /// The line being played, if the settings gave a game.
    pub(super) line: Option<LineOfPlay<G>>,
    pub(super) trail: RecentMoves<G::Move>,
    library: Arc<Library>,
    /// How many `try` blocks are open.
    pub(super) variations: usize,
    pub(super) task: Option<Task>,
    /// An illegal move has stopped this line, though not the one that it branched from.
    line_stopped: bool,
    /// An error of syntax has stopped all play.
    all_stopped: bool,
}

impl<G: Notation> GameInterpreter<G> {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            preface: SettingsSection::new(header),
            started: false,
            line: None,
            trail: RecentMoves::new(),
            library: Arc::new(Library::new::<G>()),
            variations: 0,
            task: None,
            line_stopped: false,
            all_stopped: false,
        }
    }

    /// Whether statements are being played, and not only checked for syntax.
    pub(super) fn is_live(&self, context: &Context<'_>) -> bool {
        context.depth >= Depth::Moves && !self.has_stopped()
    }

    fn fail(&mut self, error: Diagnostic, context: &mut Context<'_>) {
        match error.kind() {
            Kind::Syntax | Kind::Limit => self.all_stopped = true,
            Kind::Rule => self.line_stopped = true,
            Kind::Claim | Kind::Undecided | Kind::Notice => {}
        }
        context.report(error);
    }

    fn statement(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let span = statement.span;
        match &statement.form {
            Form::Comment => context.tell(|| Observation::Comment(span)),
            Form::Remark(_) | Form::Else | Form::End => {}
            Form::Invalid(error) => {
                self.preface.damaged = true;
                return Err((**error).clone());
            }
            Form::Setting(setting) if self.started => return Err(self.preface.late(setting, span)),
            Form::Setting(setting) => self.preface.add(setting, span)?,
            _ if !self.ready(span, context) => {}
            Form::Move(written) => self
                .play(written, context)
                .map_err(|error| self.offer_merged(error, written, rest))?,
            Form::Show(query) => self.show(query, context)?,
            Form::Claim(claim) => self.judge(claim, span, context)?,
            Form::Illegal(written) => self.judge_illegal(written, span, context)?,
            Form::Ask(query) => self.pose_ask(query, span)?,
            Form::Goal(goal) => self.pose_goal(goal, span, context)?,
            Form::Call(_) => self.run_strategy(statement, rest, context)?,
            Form::Begin(head) => self.block(statement, head, rest, context)?,
        }
        Ok(())
    }

    /// Ends the settings if they have not ended, and says whether the record goes on.
    #[inline]
    fn ready(&mut self, span: Span, context: &mut Context<'_>) -> bool {
        if !self.started {
            self.preface.ended_at = Some(span);
            self.start(context);
        }
        if context.observer.is_some()
            && let Some(line) = self.line.as_ref().filter(|_| self.is_live(context))
        {
            context.tell(|| Observation::Before(span, line));
        }
        !context.is_halted()
    }

    fn block(
        &mut self,
        statement: &Statement,
        head: &Head,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        match head {
            Head::Try => self.variation(statement.span, rest, context)?,
            Head::Def { name, parameters } => {
                if self.variations > 0 {
                    let message = text!(
                        "a `def` cannot stand inside `try`",
                        "`try` の中に `def` は書けません"
                    );
                    self.fail(Diagnostic::new(Code::MISPLACED, statement.span, message), context);
                }
                let compiler = Compiler::new(Arc::make_mut(&mut self.library), context);
                self.all_stopped |= !compiler.define(name, parameters, rest);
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

    fn variation(
        &mut self,
        head: Span,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let outer = match self.line.as_ref().filter(|_| self.is_live(context)) {
            Some(line) => {
                context.charge(line.game.size(), head)?;
                context.tell(|| Observation::Enter(head.to(rest.brace())));
                Some((line.clone(), self.trail.branch()))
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
        if let Some((line, stem)) = outer {
            if let Some(inner) = self.line.replace(line) {
                context.tell(|| Observation::Leave(rest.brace(), &inner));
            }
            self.trail.go_back(stem);
            self.line_stopped = false;
        }
        Ok(())
    }

    /// What a written move comes to. Its expression is always checked, and is worked out if play is
    /// live; otherwise there is no action.
    #[inline]
    pub(super) fn action(
        &mut self,
        written: &MoveStatement,
        context: &mut Context<'_>,
    ) -> Result<Option<Action>, Diagnostic> {
        let live = self.is_live(context);
        Ok(match &written.body.value {
            MoveBody::Plain(action) => live.then_some(*action),
            MoveBody::Computed(form, expression) => {
                let formula =
                    Compiler::new(Arc::make_mut(&mut self.library), context).formula(expression);
                self.all_stopped |= formula.is_none();
                let value = formula
                    .filter(|_| live)
                    .map(|formula| Machine::evaluate(&formula, written.span, context));
                value.transpose()?.map(|value| Action::new(form, Operand::Number(value)))
            }
        })
    }

    #[inline]
    fn play(
        &mut self,
        written: &MoveStatement,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        if let (Some(action), Some(line)) = (self.action(written, context)?, &mut self.line) {
            context.charge(line.game.move_cost(), written.span)?;
            let mv = line.play_written(written, action, &self.trail, context)?;
            self.trail.push(line.game.turns(), mv, written.span);
        }
        Ok(())
    }

    /// Adds to the error of a refused move the legal one that it makes together with the next.
    #[cold]
    fn offer_merged(
        &self,
        error: Diagnostic,
        written: &MoveStatement,
        rest: &mut Statements<'_>,
    ) -> Diagnostic {
        let (MoveBody::Plain(refused), Some(line)) = (&written.body.value, &self.line) else {
            return error;
        };
        let Some(Form::Move(next @ MoveStatement { number: None, colour: None, .. })) = rest.peek()
        else {
            return error;
        };
        let merged = match next.body.value {
            MoveBody::Plain(action) if error.span == written.span && error.fix.is_none() => {
                G::merged(*refused, action)
            }
            _ => None,
        };
        match merged.filter(|&merged| line.after(merged).is_some()) {
            Some(merged) => error
                .help(text!("did you mean `{merged}`?", "`{merged}` の誤りではありませんか"))
                .fix(written.body.span.to(next.span), merged),
            None => error,
        }
    }

    fn run_strategy(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let program =
            Compiler::new(Arc::make_mut(&mut self.library), context).program(statement, rest);
        self.all_stopped |= program.is_none();
        let live = self.is_live(context);
        let Some((line, program)) = self.line.as_mut().zip(program).filter(|_| live) else {
            return Ok(());
        };
        let mut machine = Machine::new(&self.library, &program);
        let played = machine.run(context, |action, span, context| {
            line.play(&MoveAttempt { action, span, editable: None, trail: &self.trail }, context)?;
            let is_paused = context.pause_turn == Some(line.game.turns());
            Ok(if is_paused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        context.tell(|| Observation::Ran(rest.extent(statement)));
        played.map_err(|error| machine.trace(error, line.game.turns() + 1))
    }
}

impl<G: Notation> Interpreter for GameInterpreter<G> {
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
        if let Err(error) = self.statement(statement, rest, context) {
            self.fail(error, context);
            is_refused = true;
        }
        if context.observer.is_some() {
            let took_effect = match statement.form {
                Form::Setting(_) => !is_refused,
                _ => !self.has_stopped(),
            };
            let span = rest.extent(statement);
            context.tell(|| Observation::After { statement, span, took_effect });
        }
    }

    fn start(&mut self, context: &mut Context<'_>) {
        if std::mem::replace(&mut self.started, true) {
            return;
        }
        let mut log = Log::default();
        self.line = self.preface.set_up(&mut log).map(LineOfPlay::new);
        log.finish().into_iter().for_each(|diagnostic| self.fail(diagnostic, context));
        let game = self.line.as_ref().map(|line| &line.game);
        let constants = G::DIALECT
            .constants
            .iter()
            .map(|&name| (name, game.map_or(0, |game| game.constant(name))));
        Arc::make_mut(&mut self.library).constants = constants.collect();
        match &self.line {
            Some(line) => context.tell(|| Observation::Start(line)),
            None => self.all_stopped = true,
        }
    }

    fn forget_places(&mut self) {
        (self.trail, self.task, self.preface.ended_at) = (RecentMoves::new(), None, None);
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

    fn latest(&self) -> (u64, Option<Colour>) {
        self.line.as_ref().map_or((0, None), |line| (line.game.turns(), line.moved))
    }

    fn preview(&self, log: &mut Log) -> Option<Box<dyn Position>> {
        Some(Box::new(LineOfPlay::<G>::new(self.preface.set_up(log)?)))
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

    fn offers(&self, query: &Query) -> Result<(), Diagnostic> {
        self.fact(query).map(drop)
    }

    fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    fn size(&self) -> u64 {
        let names = self.library.len() + self.preface.caption.tags.len();
        self.line.as_ref().map_or(0, |line| line.game.size()) + 100 * names as u64
    }

    fn caption(&self) -> &CommonSettings {
        &self.preface.caption
    }

    fn fork(&self) -> Box<dyn Interpreter> {
        Box::new(self.clone())
    }
}
