use std::collections::VecDeque;

use super::line::LineOfPlay;
use crate::draw::{Change, Picture, Spot};
use crate::model::{
    Best, Continuation, Evaluation, Evaluator, Fact, FactRequest, FactValue, Notation, Outcome,
    Prover, Reasoned, Row, TableOptions,
};
use crate::search::{Budget, Decided, Key, Search, Undecided};
use crate::syntax::{Action, Aim, Cell, Colour, Labelled, Place};
use crate::text::{Text, text};

/// A line of play that can be read from its start any number of times.
pub(crate) type Playback = Box<dyn Fn() -> Box<dyn Iterator<Item = Labelled>>>;

/// A position of any game. The methods are those of the game's own traits.
pub(crate) trait Position: Send + Sync {
    fn turns(&self) -> u64;
    fn outcome(&self) -> Outcome;
    fn mover(&self) -> Option<Colour>;
    fn chooser(&self) -> Option<Colour>;
    fn decider(&self) -> Option<Colour>;
    fn legal_moves(&self) -> Option<Vec<Action>>;
    fn after(&self, action: Action) -> Option<Box<dyn Position>>;
    /// An action with the number and colour that it would have here.
    fn label(&self, action: Action) -> Labelled;
    /// The one spelling that the game itself gives a move.
    fn standard(&self, action: Action) -> Action;
    /// With the last move's effects marked, if it was observed.
    fn picture(&self) -> Picture;
    /// What the last move changed, in a game that is charted over time.
    fn trace(&self) -> Option<Change>;
    fn tapped(&self, places: &[Place]) -> Vec<Action>;
    fn is_endless(&self) -> bool;
    fn brief(&self) -> Text;
    fn status(&self) -> Text;
    fn summary(&self) -> Text;
    fn targets(&self) -> Vec<Vec<Cell>>;
    fn key(&self) -> Key;
    fn size(&self) -> u64;
    fn symmetries(&self) -> Vec<Vec<usize>>;
    fn is_obvious(&self, action: Action) -> bool;
    /// The value of a fact that this record can have.
    fn fact(&self, name: &str, place: Option<Place>, inquiry: &FactRequest<'_>) -> Evaluation;
    fn meets(&self, aim: Aim, player: Colour, search: &Search) -> Decided<bool>;
    /// The facts that reports give. One that this record cannot have is `None`.
    fn reported_facts(&self) -> Vec<(&'static str, Option<FactValue>)>;
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>>;
    fn best_moves(&self, search: &Search) -> Decided<Vec<Action>>;
    fn best_play(&self, search: &Search) -> Decided<Option<Playback>>;
    fn guess(&self, search: &Search) -> Option<Action>;
    /// With the position at its end. The rules have replayed it.
    fn good_play(&self, search: &Search) -> Option<Decided<(Playback, Box<dyn Position>)>>;
    fn terms(&self) -> Vec<(&'static str, String)>;
    fn prover(&self) -> Option<&dyn Prover>;
    /// The position in the format called `name`; `None` if the game has no such export.
    fn export(&self, name: &str, search: &Search) -> Option<Result<String, Text>>;
    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        arguments: &TableOptions,
        budget: &Budget,
    ) -> Option<Vec<Row>>;
    fn copy(&self) -> Box<dyn Position>;
}

impl dyn Position + '_ {
    /// The same for positions of one game that one of its `symmetries` takes to each other.
    pub(crate) fn likeness(&self, symmetries: &[Vec<usize>]) -> Key {
        let Picture::Grid(grid) = self.picture() else { return self.key() };
        let content = |spot: &Spot| {
            let stone = Key::default().then(spot.stone.map_or(0, |stone| 1 + stone.colour as u64));
            spot.quantum.iter().fold(stone, |key, &(_, number)| key.then(number))
        };
        let contents = Vec::from_iter(
            grid.spots
                .iter()
                .map(content)
                .enumerate()
                .filter(|(_, key)| *key != Key::default().then(0)),
        );
        let image = |map: &Vec<usize>| {
            contents
                .iter()
                .fold(Key::default(), |all, (cell, key)| all.with(key.then(map[*cell] as u64)))
        };
        symmetries.iter().map(image).min().unwrap_or_else(|| self.key())
    }

    /// Each way to go on from some `taps` to a legal move: all its taps, and that move.
    pub(crate) fn gestures(&self, taps: &[Place]) -> Vec<(Vec<Place>, Action)> {
        let places: Vec<_> =
            self.picture().contents().into_iter().map(|(place, _)| place).collect();
        let (mut found, mut unfinished) = (Vec::new(), VecDeque::from([taps.to_vec()]));
        while let Some(before) = unfinished.pop_front() {
            for place in places.iter().filter(|place| !before.contains(place)) {
                let taps = [&before[..], &[*place]].concat();
                let meant = self.tapped(&taps);
                let legal = meant.iter().filter(|&&action| self.after(action).is_some());
                found.extend(legal.map(|&action| (taps.clone(), action)));
                unfinished.extend(meant.is_empty().then_some(taps));
            }
        }
        found
    }
}

impl<G: Notation> LineOfPlay<G> {
    fn playback(&self, play: Continuation<G::Move>) -> Playback {
        let game = self.game.clone();
        Box::new(move || {
            Box::new(play.clone().scan(game.clone(), |game, mv| {
                let label = game.label(game.write(mv));
                game.play(mv, &mut |_, _| ()).ok().map(|()| label)
            }))
        })
    }

    fn actions(&self, moves: Vec<G::Move>) -> Vec<Action> {
        moves.into_iter().map(|mv| self.game.write(mv)).collect()
    }
}

impl<G: Notation> Position for LineOfPlay<G> {
    fn turns(&self) -> u64 {
        self.game.turns()
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    fn mover(&self) -> Option<Colour> {
        self.game.mover()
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

    fn label(&self, action: Action) -> Labelled {
        self.game.label(action)
    }

    fn standard(&self, action: Action) -> Action {
        G::read(action).map_or(action, |mv| self.game.write(mv))
    }

    fn picture(&self) -> Picture {
        self.game.picture(&self.events)
    }

    fn trace(&self) -> Option<Change> {
        self.events.last().and_then(G::trace)
    }

    fn tapped(&self, places: &[Place]) -> Vec<Action> {
        self.actions(self.game.tapped(places))
    }

    fn brief(&self) -> Text {
        self.game.brief()
    }

    fn is_endless(&self) -> bool {
        self.game.is_endless()
    }

    fn summary(&self) -> Text {
        self.game.summary()
    }

    fn targets(&self) -> Vec<Vec<Cell>> {
        self.game.targets()
    }

    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.game.symmetries()
    }

    fn is_obvious(&self, action: Action) -> bool {
        G::read(action).is_some_and(|mv| self.game.is_obvious(mv))
    }

    fn size(&self) -> u64 {
        self.game.size()
    }

    fn key(&self) -> Key {
        self.game.key()
    }

    fn fact(&self, name: &str, place: Option<Place>, inquiry: &FactRequest<'_>) -> Evaluation {
        match G::FACTS.iter().find(|fact| fact.name == name).expect("the game has the fact").read {
            Evaluator::Direct(read) => Ok(Reasoned::plain(read(&self.game, place))),
            Evaluator::Solved(solve) => solve(&self.game, inquiry),
        }
    }

    fn meets(&self, aim: Aim, player: Colour, search: &Search) -> Decided<bool> {
        self.game.meets(aim, player, search)
    }

    fn status(&self) -> Text {
        self.game.status()
    }

    fn reported_facts(&self) -> Vec<(&'static str, Option<FactValue>)> {
        let value = |fact: &Fact<G>| match fact.read {
            Evaluator::Direct(read) if (fact.lacking)(&self.game, None).is_none() => {
                Some(read(&self.game, None))
            }
            Evaluator::Direct(_) | Evaluator::Solved(_) => None,
        };
        G::FACTS.iter().filter(|fact| fact.reported).map(|fact| (fact.name, value(fact))).collect()
    }

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.game.best(search)
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<Action>> {
        self.game.best_moves(search).map(|moves| self.actions(moves))
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Playback>> {
        Ok(self.game.best_play(search)?.map(|play| self.playback(play)))
    }

    fn good_play(&self, search: &Search) -> Option<Decided<(Playback, Box<dyn Position>)>> {
        Some(self.game.good_play(search)?.and_then(|play| {
            let mut end = Self::new(self.game.clone());
            let is_legal = play.clone().all(|mv| end.game.play(mv, &mut |_, _| ()).is_ok());
            match is_legal && end.outcome() != Outcome::Open {
                true => Ok((self.playback(play), Box::new(end) as _)),
                false => Err(Undecided(text!(
                    "the rules refuse the play that was found",
                    "見つかった手順が規則に反しています"
                ))),
            }
        }))
    }

    fn guess(&self, search: &Search) -> Option<Action> {
        self.game.guess(search).map(|mv| self.game.write(mv))
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        self.game.terms()
    }

    fn prover(&self) -> Option<&dyn Prover> {
        self.game.prover()
    }

    fn export(&self, name: &str, search: &Search) -> Option<Result<String, Text>> {
        G::EXPORTS
            .iter()
            .find(|export| export.name == name)
            .map(|export| (export.write)(&self.game, search))
    }

    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        arguments: &TableOptions,
        budget: &Budget,
    ) -> Option<Vec<Row>> {
        self.game.rows(subject, title, arguments, budget)
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
