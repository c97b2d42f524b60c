use std::fmt;

use super::{Error, Move, Options, Value};
use crate::draw::vector;
use crate::model;
use crate::model::Outcome;
use crate::play::{
    Context, DIALECTS, Depth, Interpreter, Limits, Observation, Observer, Position, record,
};
use crate::search::Undecided;
use crate::syntax::{Colour, Form, Items, MoveBody, Statement, Statements};
use crate::text::{
    Code, Diagnostic, Folded, Language, Locator, Message, Records, Span, Style, quoted, text,
};
use crate::tools::report::position_text;
use crate::tools::solve::no_proofs;
use crate::tools::workbench::{Manner, Quiet, Remarks, Workbench};

/// A game in progress, and its record. It displays as its board.
///
/// It takes typed moves, or any statements of the notation. Whatever fails changes nothing.
///
/// ```
/// use kifu::{Best, Colour, Game, Options, Value};
///
/// let mut game = Game::new("game gttt board 3x3 line 3", &Options::default())?;
/// game.play("b2 b1")?;
/// assert_eq!(game.fact("best")?, Value::Best(Best::Within(Colour::Black, 3)));
///
/// let key = game.best_moves()?.remove(0);
/// game.make(&key)?;
/// assert_eq!(game.to_move(), Some(Colour::White));
/// assert_eq!(game.record(), "game gttt board 3x3 line 3\n1. ● b2  2. ○ b1\n3. ● a1\n");
///
/// assert_eq!(game.make(&key).unwrap_err().messages[0].code, "rule::occupied");
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) workbench: Workbench,
    language: Language,
}

/// Gathers the value of each `show`.
#[derive(Default)]
struct Shown(Vec<model::FactValue>);

impl Observer for Shown {
    fn note(&mut self, note: Observation<'_>) {
        if let Observation::Shown(_, Ok(answer)) = note {
            self.0.push(answer.value);
        }
    }
}

impl Game {
    /// Starts from the end of a record, which needs all its settings and may have moves. Of several
    /// records, it takes the first.
    pub fn new(record: &str, options: &Options) -> Result<Self, Error> {
        Self::open(record, Depth::Claims, options)
    }

    pub(super) fn open(record: &str, depth: Depth, options: &Options) -> Result<Self, Error> {
        let (limits, language, mut preamble) = (options.limits(), options.language, String::new());
        for chunk in Records::of(record) {
            if chunk.number == 0 || chunk.oversized {
                if let Some(played) = record::play(&chunk, Context::new(&limits, Depth::Syntax)) {
                    return Err(Error { messages: options.messages(&played.diagnostics, &chunk) });
                }
                preamble = chunk.text;
                continue;
            }
            let manner = Manner { is_whole: true, ..depth.into() };
            let opened = Workbench::open(
                chunk.own_text(),
                manner,
                &mut Quiet,
                &limits,
                Style::plain(language),
            );
            let (mut workbench, _) = opened.map_err(|Remarks { mut messages, .. }| {
                messages.iter_mut().for_each(|message| message.line += chunk.first_line - 1);
                Error { messages }
            })?;
            workbench.preamble = preamble;
            return Ok(Self { workbench, language });
        }
        unreachable!("a text has a record, or an error for having none")
    }

    pub(super) fn position(&self) -> &dyn Position {
        self.workbench.position().expect("a whole record has a position")
    }

    /// Plays statements, and gives the value of each `show` among them as the notation writes it.
    /// If any is wrong or undecided, nothing changes. Lines count from the `game` line, through all
    /// that has been played.
    pub fn play(&mut self, statements: &str) -> Result<Vec<String>, Error> {
        let (manner, mut shown) =
            (Manner { is_strict: true, ..Depth::Shows.into() }, Shown::default());
        match self.workbench.enter(statements, manner, &mut shown) {
            Ok(_) => Ok(shown.0.iter().map(ToString::to_string).collect()),
            Err(remarks) => Err(Error { messages: remarks.messages }),
        }
    }

    /// Makes a move or a choice, if it is legal.
    pub fn make(&mut self, mv: &Move) -> Result<(), Error> {
        // The parser remembers a short line of its own, and reads it only once.
        self.play(&format!("{mv}\n")).map(drop)
    }

    /// Takes the last move, choice or call of a strategy out of the record, with the claims and
    /// comments after it. Says whether it did: there may be none, and the replay that it needs can
    /// be cancelled.
    pub fn undo(&mut self) -> bool {
        self.workbench.undo(1).map(|()| self.workbench.forget_undone()).is_ok()
    }

    /// The legal moves or choices in a fixed order; `None` on an infinite board, where they have no
    /// end.
    pub fn legal_moves(&self) -> Option<Vec<Move>> {
        Some(self.position().legal_moves()?.into_iter().map(Move).collect())
    }

    /// Who makes the next move or choice; `None` once the game is over, and in a game for one.
    pub fn to_move(&self) -> Option<Colour> {
        self.position().decider()
    }

    /// Whether the game has ended, and how.
    pub fn outcome(&self) -> Outcome {
        self.position().outcome()
    }

    /// The value of a fact, named as after `show`: `score`, `best` or `at b2`.
    pub fn fact(&self, fact: &str) -> Result<Value, Error> {
        self.fact_within(fact, &self.workbench.limits)
    }

    pub(super) fn fact_within(&self, fact: &str, limits: &Limits) -> Result<Value, Error> {
        self.aside(&format!("show {fact}"), |statement, interpreter, context| {
            let mut shown = Shown::default();
            let mut watched = Context::new(limits, Depth::Shows).watched_by(&mut shown);
            interpreter.execute_alone(statement, &mut watched);
            context.log = watched.log;
            shown.0.pop().map(Value::new)
        })
    }

    /// The legal moves that keep `best`, in the order of [`Self::legal_moves`].
    pub fn best_moves(&self) -> Result<Vec<Move>, Error> {
        match self.fact("best-moves")? {
            Value::Moves(moves) => Ok(moves),
            other => unreachable!("`best-moves` is a list of moves, not {other}"),
        }
    }

    /// Reads a move in any spelling, and gives it as [`Self::legal_moves`] would. Neither its
    /// legality nor any number or colour before it is checked.
    ///
    /// ```
    /// let game = kifu::Game::new("game quantum-reversi", &kifu::Options::default())?;
    /// assert_eq!(game.parse_move("（Ｂ４、ａ１）")?.to_string(), "(a1, b4)");
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.aside(text, |statement, _, _| match &statement.form {
            Form::Move(written) if let MoveBody::Plain(action) = written.body.value => {
                Some(Move(self.position().standard(action)))
            }
            _ => None,
        })
    }

    /// Reads a value of a fact, written as after `expect FACT`. Its truth is not checked.
    ///
    /// ```
    /// let game = kifu::Game::new("game quantum-reversi", &kifu::Options::default())?;
    /// assert_eq!(game.parse_value("score", "白5 黒8")?, kifu::Value::Score(8, 5));
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn parse_value(&self, fact: &str, text: &str) -> Result<Value, Error> {
        self.aside(&format!("expect {fact} {text}"), |statement, interpreter, context| {
            let Form::Claim(claim) = &statement.form else { return None };
            interpreter
                .stated(claim, context)
                .and_then(|stated| stated.expected.into_value(statement.span))
                .map(Value::new)
                .map_err(|error| context.report(error))
                .ok()
        })
    }

    /// The record so far, in the standard spelling.
    pub fn record(&self) -> String {
        self.workbench.text()
    }

    /// The position as an SVG document. Each cell has a `data-name`, by which moves and `at` name
    /// it.
    pub fn svg(&self) -> String {
        vector::picture(&self.position().picture(), false, self.language).named_document()
    }

    /// A proof of who wins from here, for [`crate::verify`]. A game that has no proofs gives the
    /// error `syntax::unavailable-fact`.
    ///
    /// ```
    /// let options = kifu::Options::default();
    /// let proof = kifu::Game::new("game gttt board 4x4 animal Tippy", &options)?.proof()?;
    /// assert!(kifu::verify(&proof, &options).unwrap().contains("● wins"));
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn proof(&self) -> Result<String, Error> {
        self.proof_within(&self.workbench.limits)
    }

    pub(super) fn proof_within(&self, limits: &Limits) -> Result<String, Error> {
        let proof =
            limits.budget.clone().spend(|search| Some(self.position().prover()?.prove(search)));
        let (code, why) = match proof {
            Some(Ok(proof)) => return Ok(proof),
            Some(Err(Undecided(why))) => (Code::UNDECIDED, why),
            None => (Code::UNAVAILABLE_FACT, no_proofs()),
        };
        Err(self.error(&[Diagnostic::new(code, Span::default(), why)], ""))
    }

    /// Gives `read` the one statement that `text` must be, and a copy of the interpreter to try it
    /// on.
    fn aside<T>(
        &self,
        text: &str,
        read: impl FnOnce(&Statement, &mut (dyn Interpreter + 'static), &mut Context<'_>) -> Option<T>,
    ) -> Result<T, Error> {
        let (source, mut context) =
            (Folded::new(text), Context::new(&self.workbench.limits, Depth::Shows));
        let mut statements =
            Statements::new(Items::new(&source, self.workbench.dialect()).among(&DIALECTS));
        let value = match (statements.next(), statements.next()) {
            (Some(Statement { form: Form::Invalid(error), .. }), _) => {
                return Err(self.error(&[*error], text));
            }
            (Some(statement), None) => {
                read(&statement, &mut *self.workbench.interpreter().fork(), &mut context)
            }
            _ => None,
        };
        let mut diagnostics = context.log.finish();
        value.filter(|_| diagnostics.is_empty()).ok_or_else(|| {
            if diagnostics.is_empty() {
                let written = quoted(text);
                let message = text!(
                    "cannot read {written} as one move, fact or value",
                    "{written} を一つの手、事実、値として読めません"
                );
                diagnostics.push(Diagnostic::new(Code::UNREADABLE, Span::default(), message));
            }
            self.error(&diagnostics, text)
        })
    }

    pub(super) fn error(&self, diagnostics: &[Diagnostic], text: &str) -> Error {
        Error { messages: Message::all(diagnostics, Locator::new(text, 1), self.language) }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&position_text(self.position(), Style::plain(self.language)))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("game", &self.workbench.dialect().name).finish_non_exhaustive()
    }
}
