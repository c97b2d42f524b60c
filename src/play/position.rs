use std::any::Any;

use super::line::Line;
use crate::draw::Picture;
use crate::model::{Best, Notation, Outcome, Question, Reasoned, Value};
use crate::search::{Decided, Search};
use crate::syntax::{Action, Colour};
use crate::text::Text;

/// A line of play that can be read from its start any number of times.
pub(crate) type Playback = Box<dyn Fn() -> Box<dyn Iterator<Item = Action>>>;

/// Each fact's name, and what it is.
pub(crate) type FactSheet = Vec<(&'static str, Text)>;

/// A position of any game. The methods are those of the game's own traits.
pub(crate) trait Position: Send {
    fn turns(&self) -> u64;
    fn outcome(&self) -> Outcome;
    fn first(&self) -> Option<Colour>;
    fn chooser(&self) -> Option<Colour>;
    fn decider(&self) -> Option<Colour>;
    fn legal_moves(&self) -> Option<Vec<Action>>;
    fn after(&self, action: Action) -> Option<Box<dyn Position>>;
    /// The one spelling that the game itself gives a move.
    fn standard(&self, action: Action) -> Action;
    /// With the last move's effects marked, if it was observed.
    fn picture(&self) -> Picture;
    /// The cell that the last move filled or emptied, in a game that is charted over time.
    fn trace(&self) -> Option<(u64, bool)>;
    fn status(&self) -> Text;
    /// The facts that reports give. One that this record cannot have is `None`.
    fn reported_facts(&self, search: &Search) -> Vec<(&'static str, Option<Value>)>;
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>>;
    fn best_moves(&self, search: &Search) -> Decided<Vec<Action>>;
    fn best_play(&self, search: &Search) -> Decided<Option<Playback>>;
    fn guess(&self, search: &Search) -> Option<Action>;
    /// Whether `other` is this position of this game, under the same settings.
    fn same_as(&self, other: &dyn Position) -> bool;
    /// The game itself, for commands that only one game has.
    fn game(&self) -> &dyn Any;
    fn copy(&self) -> Box<dyn Position>;
}

impl dyn Position + '_ {
    /// A move that has just been played to give this position, with its number and colour.
    pub(crate) fn label(&self, action: Action) -> String {
        action.labelled(self.turns(), self.first())
    }
}

impl<G: Notation> Line<G> {
    fn actions(&self, moves: Vec<G::Move>) -> Vec<Action> {
        moves.into_iter().map(|mv| self.game.write(mv)).collect()
    }
}

impl<G: Notation> Position for Line<G> {
    fn turns(&self) -> u64 {
        self.game.turns()
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    fn first(&self) -> Option<Colour> {
        self.game.first()
    }

    fn chooser(&self) -> Option<Colour> {
        self.game.chooser()
    }

    fn decider(&self) -> Option<Colour> {
        self.game.decider()
    }

    fn legal_moves(&self) -> Option<Vec<Action>> {
        self.game.legal_moves().map(|moves| self.actions(moves))
    }

    fn after(&self, action: Action) -> Option<Box<dyn Position>> {
        Some(Box::new(Self::new(self.game.after(G::read(action)?)?)))
    }

    fn standard(&self, action: Action) -> Action {
        G::read(action).map_or(action, |mv| self.game.write(mv))
    }

    fn picture(&self) -> Picture {
        self.game.picture(&self.events)
    }

    fn trace(&self) -> Option<(u64, bool)> {
        self.events.last().and_then(G::trace)
    }

    fn status(&self) -> Text {
        self.game.status()
    }

    fn reported_facts(&self, search: &Search) -> Vec<(&'static str, Option<Value>)> {
        let question = Question { place: None, winner_only: false, search };
        let reported = G::FACTS.iter().filter(|fact| fact.reported).map(|fact| {
            let answer = (fact.lacking)(&self.game, None)
                .is_none()
                .then(|| (fact.read)(&self.game, &question));
            (fact.name, answer.and_then(Result::ok).map(|answer| answer.value))
        });
        reported.collect()
    }

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.game.best(search)
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<Action>> {
        self.game.best_moves(search).map(|moves| self.actions(moves))
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Playback>> {
        let Some(play) = self.game.best_play(search)? else { return Ok(None) };
        let game = self.game.clone();
        Ok(Some(Box::new(move || {
            let game = game.clone();
            Box::new(play.clone().map(move |mv| game.write(mv)))
        })))
    }

    fn guess(&self, search: &Search) -> Option<Action> {
        self.game.guess(search).map(|mv| self.game.write(mv))
    }

    fn same_as(&self, other: &dyn Position) -> bool {
        other.game().downcast_ref() == Some(&self.game)
    }

    fn game(&self) -> &dyn Any {
        &self.game
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
