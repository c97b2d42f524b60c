use std::cell::Cell;

use crate::play::{Context, Depth, Limits, MainLine, Observation, Played, record};
use crate::syntax::{Action, Claim, Form, Head, Labelled};
use crate::text::{Chunk, Kind, Text};

/// The most moves past a problem's own that are kept, to be judged one by one.
const KEPT: usize = 2000;

/// A record as marking sees it: its main line, and nothing of its variations.
pub(crate) struct Script {
    pub(super) played: Played,
    /// Its settings; none if they gave no game.
    pub(super) terms: Vec<(&'static str, String)>,
    /// The first of its moves and choices, in the standard spelling.
    pub(super) moves: Vec<Action>,
    /// How many there are in all.
    pub(super) length: usize,
    /// How many had been played when the last call or loop ended.
    pub(super) computed: usize,
    /// Each claim, after so many moves.
    pub(super) claims: Vec<(usize, Claim)>,
}

impl Script {
    /// Plays a record without judging its claims. The problems have at most `opening` moves.
    pub(super) fn read(chunk: &Chunk, opening: usize, limits: &Limits) -> Option<Self> {
        let (mut terms, mut moves, mut claims) = (Vec::new(), Vec::new(), Vec::new());
        let (length, mut computed, mut is_choosing) = (Cell::new(0), 0, false);
        let mut observer = MainLine::new(|note| match note {
            Observation::Start(position) => terms = position.terms(),
            // A choice that nothing was waiting for changes nothing, so it may be written or not.
            Observation::Moved(_, Labelled { action, .. }, position, _)
                if action.is_turn() || is_choosing =>
            {
                if length.replace(length.get() + 1) < opening.saturating_add(KEPT) {
                    moves.push(position.standard(action));
                }
                is_choosing = position.chooser().is_some();
            }
            _ => {}
        });
        let context = Context::new(limits, Depth::Moves).watched_by(&mut observer);
        let played = record::play_with(chunk, context, |statement, _| match &statement.form {
            Form::Begin(head) if matches!(**head, Head::Try | Head::Def { .. }) => {}
            Form::Begin(_) | Form::Call(_) => computed = length.get(),
            Form::Claim(claim) if claims.len() < KEPT => {
                claims.push((length.get(), (**claim).clone()))
            }
            _ => {}
        })?;
        Some(Self { played, terms, moves, length: length.get(), computed, claims })
    }

    /// Why its main line could not be played to the end, if it could not. A fault in a variation,
    /// which stops only that, does not count.
    pub(super) fn fault(&self) -> Option<Text> {
        let is_whole =
            self.played.interpreter.as_ref().is_some_and(|interpreter| !interpreter.has_stopped());
        let errors = || self.played.diagnostics.iter().filter(|found| found.kind().is_error());
        let stopping = errors().find(|found| matches!(found.kind(), Kind::Syntax | Kind::Limit));
        let last_refused =
            || errors().rfind(|found| found.kind() == Kind::Rule).filter(|_| !is_whole);
        stopping.or_else(last_refused).map(|error| error.message.clone())
    }
}
