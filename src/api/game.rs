//! The public [`Game`], which is a view of a workbench.

use std::fmt;

use super::{Error, Move, Options, Value};
use crate::draw::vector;
use crate::model::{FactValue, Outcome};
use crate::play::{Context, DIALECTS, Depth, Limits, Observation, Observer, Position, record};
use crate::search::Undecided;
use crate::syntax::{Colour, Form, Items, MoveBody, Query, Statement, Statements};
use crate::text::{
    Chunk, Code, Diagnostic, Folded, Locator, Message, Records, Span, Style, quoted, text,
};
use crate::tools::report::position_text;
use crate::tools::solve::no_proofs;
use crate::tools::workbench::{EnterOptions, RenderedDiagnostics, SilentObserver, Workbench};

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
    style: Style,
}

/// Gathers the value of each fact that is shown. The interpreter tells such a value only to its
/// observer, so this is how a caller gets it back.
#[derive(Default)]
struct ShownValues(Vec<FactValue>);

impl Observer for ShownValues {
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

    /// As [`Self::new`], and works out as much of the record's meaning as `depth` says. Python
    /// restores a pickled game with `Depth::Moves`, which does not judge the claims again.
    pub(super) fn open(record: &str, depth: Depth, options: &Options) -> Result<Self, Error> {
        let limits = options.limits();
        // The preamble is the text before the first record, which is chunk 0. The game keeps it, so
        // that its record keeps the comments there.
        let mut preamble = String::new();
        for chunk in Records::of(record) {
            if chunk.number > 0 && !chunk.oversized {
                let mut workbench = open_workbench(&chunk, depth, &limits, options.style())?;
                workbench.preamble = preamble;
                return Ok(Self { workbench, style: options.style() });
            }
            // Only the comments before the first record are neither played nor refused.
            if let Some(played) = record::play(&chunk, Context::new(&limits, Depth::Syntax)) {
                return Err(Error { messages: options.messages(&played.diagnostics, &chunk) });
            }
            preamble = chunk.text;
        }
        unreachable!("a text has a record, or an error for having none")
    }

    /// The current position. A workbench lacks one only while a setting is missing, and
    /// `open_workbench` refuses such a record.
    pub(super) fn position(&self) -> &dyn Position {
        self.workbench.position().expect("a whole record has a position")
    }

    /// Plays statements, and gives the value of each `show` among them as the notation writes it.
    /// If any is wrong or undecided, nothing changes. Lines count from the `game` line, through all
    /// that has been played.
    pub fn play(&mut self, statements: &str) -> Result<Vec<String>, Error> {
        let options = EnterOptions { refuses_warnings: true, ..Depth::Shows.into() };
        let mut shown = ShownValues::default();
        self.workbench.enter(statements, options, &mut shown).map_err(into_error)?;
        Ok(shown.0.iter().map(ToString::to_string).collect())
    }

    /// Makes a move or a choice, if it is legal.
    pub fn make(&mut self, mv: &Move) -> Result<(), Error> {
        self.workbench.play(mv.0.clone(), &mut SilentObserver).map_err(into_error)?;
        Ok(())
    }

    /// Takes the last move, choice or call of a strategy out of the record, with the claims and
    /// comments after it. Says whether it did: there may be none, and the replay that it needs can
    /// be cancelled.
    pub fn undo(&mut self) -> bool {
        self.workbench.remove_last_step().is_ok()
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

    /// As [`Self::fact`], within other limits than the game's own. Python needs this, since each of
    /// its calls has a budget of its own.
    pub(super) fn fact_within(&self, fact: &str, limits: &Limits) -> Result<Value, Error> {
        self.evaluate(&self.read_query(fact)?, fact, limits)
    }

    /// Reads the name of a fact, with the place that it takes. In `at b2`, the name is `at` and the
    /// place is `b2`.
    pub(super) fn read_query(&self, fact: &str) -> Result<Query, Error> {
        let fact = fact.trim();
        match Query::parse(&Folded::new(fact), self.workbench.dialect()) {
            Some(Ok(query)) => Ok(query),
            Some(Err(error)) => Err(self.error(&[error], fact)),
            None => Err(self.unreadable(fact)),
        }
    }

    /// The value of the fact that [`Self::read_query`] has read from `written`.
    pub(super) fn evaluate(
        &self,
        query: &Query,
        written: &str,
        limits: &Limits,
    ) -> Result<Value, Error> {
        let mut shown = ShownValues::default();
        let mut context = Context::new(limits, Depth::Shows).watched_by(&mut shown);
        if let Err(error) = self.workbench.interpreter().show_fact(query, &mut context) {
            return Err(self.error(&[error], written.trim()));
        }
        Ok(Value::new(shown.0.pop().expect("a fact that has no error has been shown")))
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
        if let Form::Move(written) = self.only_statement(text)?.form
            && let MoveBody::Plain(action) = written.body.value
        {
            return Ok(Move(self.position().standard(&action)));
        }
        Err(self.unreadable(text))
    }

    /// Reads a value of a fact, written as after `expect FACT`. Its truth is not checked.
    ///
    /// ```
    /// let game = kifu::Game::new("game quantum-reversi", &kifu::Options::default())?;
    /// assert_eq!(game.parse_value("score", "白5 黒8")?, kifu::Value::Score(8, 5));
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn parse_value(&self, fact: &str, text: &str) -> Result<Value, Error> {
        // How a value is read depends on its fact, so the grammar takes the two as one claim.
        let written = format!("expect {fact} {text}");
        let statement = self.only_statement(&written)?;
        let Form::Claim(claim) = &statement.form else { return Err(self.unreadable(&written)) };
        let mut context = Context::new(&self.workbench.limits, Depth::Shows);
        // `stated` reads the claim's value without judging it. It needs a mutable interpreter, so
        // it is given a copy.
        let stated = self.workbench.interpreter().fork().stated(claim, &mut context);
        let value = stated.and_then(|stated| stated.expected.into_value(statement.span));
        let mut errors = context.log.finish();
        match value {
            Ok(value) if errors.is_empty() => return Ok(Value::new(value)),
            Ok(_) => {}
            Err(error) => errors.push(error),
        }
        Err(self.error(&errors, &written))
    }

    /// The record so far, in the standard spelling.
    pub fn record(&self) -> String {
        self.workbench.text()
    }

    /// The position as an SVG document. Each cell has a `data-name`, by which moves and `at` name
    /// it.
    pub fn svg(&self) -> String {
        vector::picture(&self.position().picture(), self.style.language).named_document()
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

    /// As [`Self::proof`], within other limits than the game's own.
    pub(super) fn proof_within(&self, limits: &Limits) -> Result<String, Error> {
        let error = |code, why| self.error(&[Diagnostic::new(code, Span::default(), why)], "");
        let Some(prover) = self.position().prover() else {
            return Err(error(Code::UNAVAILABLE_FACT, no_proofs()));
        };
        let proof = limits.budget.clone().spend(|search| prover.prove(search));
        proof.map_err(|Undecided(why)| error(Code::UNDECIDED, why))
    }

    /// Reads a text that must be one statement.
    fn only_statement(&self, text: &str) -> Result<Statement, Error> {
        let source = Folded::new(text);
        // Only this game's grammar reads the text. The other dialects let an error say that a word
        // belongs to another game.
        let items = Items::new(&source, self.workbench.dialect()).among(&DIALECTS);
        let mut statements = Statements::new(items);
        match statements.next() {
            Some(Statement { form: Form::Invalid(error), .. }) => Err(self.error(&[*error], text)),
            Some(statement) if statements.next().is_none() => Ok(statement),
            _ => Err(self.unreadable(text)),
        }
    }

    /// The error for a text that is not the one move, fact or value that was asked for.
    fn unreadable(&self, text: &str) -> Error {
        let written = quoted(text);
        let message = text!(
            "cannot read {written} as one move, fact or value",
            "{written} を一つの手、事実、値として読めません"
        );
        self.error(&[Diagnostic::new(Code::UNREADABLE, Span::default(), message)], text)
    }

    /// The error for some diagnostics whose spans are in `text`.
    pub(super) fn error(&self, diagnostics: &[Diagnostic], text: &str) -> Error {
        Error { messages: Message::all(diagnostics, Locator::new(text, 1), self.style) }
    }
}

/// Opens a record that must have all its settings. A workbench counts lines from the record's
/// start, so those of its errors are shifted to count from the start of the whole text.
fn open_workbench(
    chunk: &Chunk,
    depth: Depth,
    limits: &Limits,
    style: Style,
) -> Result<Workbench, Error> {
    let options = EnterOptions { ends_settings: true, ..depth.into() };
    match Workbench::open(chunk.own_text(), options, &mut SilentObserver, limits, style) {
        Ok((workbench, _)) => Ok(workbench),
        Err(diagnostics) => {
            let mut error = into_error(diagnostics);
            for message in &mut error.messages {
                message.line += chunk.first_line - 1;
            }
            Err(error)
        }
    }
}

fn into_error(diagnostics: RenderedDiagnostics) -> Error {
    Error { messages: diagnostics.messages }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&position_text(self.position(), self.style))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("game", &self.workbench.dialect().name).finish_non_exhaustive()
    }
}
