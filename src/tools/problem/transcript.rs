//! A record as marking sees it: its main line, and nothing of its variations.
//!
//! A teacher's record and a student's are both read into a `Transcript`, so that their settings and
//! moves can be compared however they were written.

use std::cell::Cell;

use crate::play::{Context, Depth, Limits, MainLine, Observation, Played, record};
use crate::syntax::{Action, Form, Head, Statement};
use crate::text::{Chunk, Code, Diagnostic, Kind, Span, Spanned};

/// The most moves past a problem's own that are kept to be judged one by one, and the most claims.
const KEPT: usize = 2000;

/// What a record's main line did.
pub(super) struct Transcript {
    pub(super) played: Played,
    /// Each setting's name and value. There are none if the settings gave no game.
    pub(super) settings: Vec<(&'static str, String)>,
    /// The first of the moves and choices, in the standard spelling. A strategy can make millions,
    /// so at most `KEPT` are held beyond the problem's own.
    pub(super) moves: Vec<Spanned<Action>>,
    /// How many moves and choices there are in all.
    pub(super) length: usize,
    /// Where the last of them was written.
    pub(super) last_move: Option<Span>,
    /// How many moves and choices had been played when the last call, or block other than `try` and
    /// `def`, ended. `goal by-hand` fails if that is past the problem's own moves.
    pub(super) computed: usize,
    pub(super) claims: Vec<PlacedClaim>,
}

/// An `expect` of the main line, and its place there.
pub(super) struct PlacedClaim {
    pub(super) moves_before: usize,
    pub(super) statement: Statement,
}

impl Transcript {
    /// Plays a record to `depth`. `opening` is the number of the problem's own moves, which are
    /// kept on top of `KEPT`, so `usize::MAX` keeps every move. The comments before a file's first
    /// record give `None`.
    pub(super) fn read(
        chunk: &Chunk,
        opening: usize,
        limits: &Limits,
        depth: Depth,
    ) -> Option<Self> {
        let most_kept = opening.saturating_add(KEPT);
        // Both the observer and the visitor of statements below need this count.
        let length = Cell::new(0);

        let mut settings = Vec::new();
        let mut moves = Vec::new();
        let mut last_move = None;
        let mut is_choice_pending = false;
        let mut observer = MainLine::new(|observation| match observation {
            Observation::Start(position) => settings = position.setting_values(),
            Observation::Moved(span, label, position, _) => {
                // A choice that nothing was waiting for changes nothing, so it may be left out.
                if !label.action.is_turn() && !is_choice_pending {
                    return;
                }
                if moves.len() < most_kept {
                    moves.push(Spanned { value: position.standard(&label.action), span });
                }
                length.set(length.get() + 1);
                last_move = Some(span);
                is_choice_pending = position.chooser().is_some();
            }
            _ => {}
        });

        let mut computed = 0;
        let mut claims = Vec::new();
        let context = Context::new(limits, depth).watched_by(&mut observer);
        let played = record::play_with(chunk, context, |statement, _| match &statement.form {
            Form::Begin(head) if matches!(**head, Head::Try | Head::Def { .. }) => {}
            Form::Begin(_) | Form::Call(_) => computed = length.get(),
            Form::Claim(_) | Form::Illegal(_) if claims.len() < most_kept => {
                let statement = statement.clone();
                claims.push(PlacedClaim { moves_before: length.get(), statement });
            }
            _ => {}
        })?;

        Some(Self { played, settings, moves, length: length.get(), last_move, computed, claims })
    }

    /// The claims that stand after exactly so many moves.
    pub(super) fn claims_after(&self, moves: usize) -> impl Iterator<Item = &Statement> {
        let there = self.claims.iter().filter(move |claim| claim.moves_before == moves);
        there.map(|claim| &claim.statement)
    }

    /// Whether the main line was played to its end.
    pub(super) fn is_whole(&self) -> bool {
        self.played.interpreter.as_ref().is_some_and(|interpreter| !interpreter.has_stopped())
    }

    /// The error that spoils the main line, if there is one. An illegal move in a variation stops
    /// only that variation, and so does not count.
    pub(super) fn fault(&self) -> Option<&Diagnostic> {
        let diagnostics = &self.played.diagnostics;
        let is_fatal = |found: &&Diagnostic| matches!(found.kind(), Kind::Syntax | Kind::Limit);
        if let Some(fatal) = diagnostics.iter().find(is_fatal) {
            return Some(fatal);
        }
        if self.is_whole() {
            return None;
        }
        diagnostics.iter().rfind(|found| found.kind() == Kind::Rule)
    }

    /// Whether play was stopped by the limit on steps.
    pub(super) fn ran_out_of_steps(&self) -> bool {
        self.fault().is_some_and(|fault| fault.code == Code::STEPS)
    }
}
