//! An argument: sentences, with the claims, moves and variations that bear them out.
//!
//! A game's `Explanations` builds one on an [`ArgumentLine`], and `tools/explain` writes it as the
//! statements of a record. Each *point* of an argument becomes one statement or comment.
//!
//! A reader steps through that record on a board. In each position they see the sentences that
//! stand after the move that gave it, and before the next move of that line. So a sentence comes
//! after the move that it speaks of, and must read well alone.

use std::fmt::Display;

use super::{Best, FactValue, Notation};
use crate::syntax::{Action, Labelled};
use crate::text::Text;

/// Why something holds in a position, in a form that can be checked.
#[derive(Clone, Default)]
pub(crate) struct Argument {
    /// The settings that the claims need, such as `pairing "></<>"`. Each takes the place of any
    /// that the record has under the same name.
    pub(crate) settings: Vec<String>,
    pub(crate) points: Vec<Point>,
    pub(crate) lemmas: Vec<Lemma>,
}

/// A part of an argument that is about another game, and so is written as a record of its own.
#[derive(Clone)]
pub(crate) struct Lemma {
    pub(crate) game_line: String,
    pub(crate) points: Vec<Point>,
}

/// One step of an [`Argument`].
#[derive(Clone)]
pub(crate) enum Point {
    /// A whole sentence or two about the current position, short enough for one line.
    Sentence(Text),
    /// A true claim about the current position, which is written `expect FACT VALUE`.
    Claim {
        fact: String,
        value: FactValue,
    },
    /// A claim that the rules refuse this move here.
    Illegal(Action),
    Move(Labelled),
    /// Some points after which play goes back to the current position, as after a `try`.
    Variation(Vec<Point>),
}

/// An argument that is being built, and the position that its moves have reached.
///
/// The builder does not check a claim. Whoever adds one must have computed its value.
pub(crate) struct ArgumentLine<G> {
    game: G,
    argument: Argument,
}

impl<G: Notation> ArgumentLine<G> {
    pub(crate) fn new(game: G) -> Self {
        Self { game, argument: Argument::default() }
    }

    /// Gives the position after the moves so far.
    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    pub(crate) fn say(&mut self, sentence: Text) {
        self.argument.points.push(Point::Sentence(sentence));
    }

    /// Claims that a fact, such as `turns` or `at b2`, has this value here.
    pub(crate) fn claim(&mut self, fact: impl Display, value: FactValue) {
        self.argument.points.push(Point::Claim { fact: fact.to_string(), value });
    }

    pub(crate) fn claim_best(&mut self, best: Best) {
        self.claim("best", FactValue::Best(best));
    }

    /// Claims the `result` that the game has here.
    pub(crate) fn claim_result(&mut self) {
        self.claim("result", FactValue::Outcome(self.game.outcome()));
    }

    /// Adds a setting to the record, for claims that need it.
    pub(crate) fn require_setting(&mut self, setting: String) {
        self.argument.settings.push(setting);
    }

    /// Plays a move, which must be legal.
    pub(crate) fn play(&mut self, mv: G::Move) {
        let label = self.game.label(self.game.write_as_shown(mv.clone()));
        let is_legal = self.game.play(mv, &mut |_, _| ()).is_ok();
        assert!(is_legal, "an argument plays only legal moves, and {label} is not");
        self.argument.points.push(Point::Move(label));
    }

    /// Plays some moves, which must be legal.
    pub(crate) fn play_all(&mut self, moves: &[G::Move]) {
        for mv in moves {
            self.play(mv.clone());
        }
    }

    /// Adds a variation, which `build` fills, and stays in this position. What `build` has added is
    /// kept even if it gives an error.
    pub(crate) fn variation<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner = Self::new(self.game.clone());
        let result = build(&mut inner);
        self.argument.settings.extend(inner.argument.settings);
        self.argument.lemmas.extend(inner.argument.lemmas);
        if !inner.argument.points.is_empty() {
            self.argument.points.push(Point::Variation(inner.argument.points));
        }
        result
    }

    /// Adds a lemma, which `build` fills, about the `game` that `game_line` sets up.
    pub(crate) fn lemma(&mut self, game_line: String, game: G, build: impl FnOnce(&mut Self)) {
        let mut inner = Self::new(game);
        build(&mut inner);
        self.argument.lemmas.push(Lemma { game_line, points: inner.argument.points });
    }

    pub(crate) fn finish(self) -> Argument {
        self.argument
    }
}
