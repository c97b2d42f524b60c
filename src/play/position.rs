//! The interface to a position, whatever its game.
//!
//! Tools hold a `dyn Position`, so that they need not be generic over the game. `LineOfPlay` is the
//! only implementation, and mostly converts between `Action`s and the game's own moves.

use std::collections::VecDeque;

use super::line::LineOfPlay;
use super::question::{Explained, Question, explain};
use crate::draw::{BoardArea, Change, Picture, Spot};
use crate::model::{
    Best, Continuation, Evaluation, Evaluator, Fact, FactRequest, FactValue, Illustration,
    MainLineMoves, Outcome, Playable, Proven, Prover, Reasoned, Row, TableOptions,
    best_with_proofs, meets_with_proofs,
};
use crate::search::{Budget, Decided, Key, Search, Undecided};
use crate::syntax::{Action, Aim, Cell, CellPair, Colour, Labelled, Place, Query};
use crate::text::{Text, text};

/// Some moves, each with its number and colour, that can be read from the first any number of
/// times. Each call gives a new iterator, since a solver's play may be too long to hold in memory.
pub(crate) type Playback = Box<dyn Fn() -> Box<dyn Iterator<Item = Labelled>>>;

/// A position of any game, whose moves are [`Action`]s. Most methods call the game's own method of
/// the same name, which is described more fully with the trait that heads its group.
pub(crate) trait Position: Send + Sync {
    // `Rules`
    fn turns(&self) -> u64;
    fn outcome(&self) -> Outcome;
    /// Gives the player whose numbered move comes next, or `None` in a game for one.
    fn mover(&self) -> Option<Colour>;
    /// Gives the player who must make a pending choice, if there is one.
    fn chooser(&self) -> Option<Colour>;
    /// Gives the player who acts next, by a move or a choice. It is `None` once the game is over,
    /// and in a game for one.
    fn decider(&self) -> Option<Colour>;
    /// Lists the legal moves, or gives `None` if there is no end to them.
    fn legal_moves(&self) -> Option<Vec<Action>>;
    /// Gives the position after `action`, if that is legal.
    fn after(&self, action: &Action) -> Option<Box<dyn Position>>;
    /// Hashes the position, so that a search can tell one that it has seen.
    fn key(&self) -> Key;
    /// Gives the cost of copying the position, in steps.
    fn size(&self) -> u64;
    /// Clones the position.
    fn copy(&self) -> Box<dyn Position>;

    // `Notation`
    /// Gives an action the number and colour that it would have if it were played next.
    fn label(&self, action: Action) -> Labelled;
    /// Gives the one spelling that the game itself gives a move, so that two ways to write the
    /// move, such as `c2` and `(3, 2)`, compare as equal.
    fn standard(&self, action: &Action) -> Action;
    /// Gives the spelling of a move that names what the picture shows, such as `+3` for `A 2`.
    fn as_shown(&self, action: &Action) -> Action;
    /// Gives each setting's name and standard value, by which two records' games are compared.
    fn setting_values(&self) -> Vec<(&'static str, String)>;

    // `Facts`
    /// Says whether the board is infinite.
    fn is_endless(&self) -> bool;
    /// Works out the fact called `name`, which must be one that this record can have.
    fn fact(&self, name: &str, place: Option<&Place>, request: &FactRequest<'_>) -> Evaluation;
    /// Says what is wrong with the pairs that a claim lists, if anything is.
    fn flaw_in_pairs(&self, pairs: &[CellPair], search: &Search) -> Decided<Option<Text>>;
    /// Says whether the game has a fact of this name that a solver must work out. Python reads any
    /// other fact at once, with no thread on which to interrupt it.
    fn needs_solver(&self, name: &str) -> bool;
    /// Lists the facts that reports give, none of which needs a solver. One that this record cannot
    /// have, such as the `board` of the infinite board, is `None`.
    fn reported_facts(&self) -> Vec<(&'static str, Option<FactValue>)>;

    // `Pictures`
    /// Draws the position, and highlights the last move's effects if that move was observed.
    fn picture(&self) -> Picture;
    /// Adds the true value of a drawn fact, such as `threats`, to a picture of this position.
    fn illustrate(&self, picture: &mut Picture, illustration: &Illustration);
    /// As [`Self::picture`], but an endless board shows just `area`.
    fn picture_of_area(&self, area: BoardArea) -> Picture;
    /// Gives the pebbles and ghosts that the last move added or took, if that move was observed.
    /// The pebble games' chart of cells over time is drawn from these.
    fn trace(&self) -> Option<Change>;
    /// Gives the moves, legal or not, that taps on these places could mean. The list is empty if
    /// another tap must follow.
    fn tapped(&self, places: &[Place]) -> Vec<Action>;
    /// Gives the shapes that a player must make, such as the animals of gttt.
    fn targets(&self) -> Vec<Vec<Cell>>;

    // `Descriptions`
    /// Gives the settings in a few words, for a caption.
    fn brief(&self) -> Text;
    /// Gives the state of play in one line.
    fn status(&self) -> Text;
    /// Gives the game and its settings in one line, for someone who is set a problem.
    fn summary(&self) -> Text;
    /// Says in one sentence what a player must bring about.
    fn objective(&self) -> Text;
    /// Words a move as advice, such as "take the pebble off cell 3".
    fn move_in_words(&self, action: &Action) -> Text;

    // `Solver`, with the help of any proofs that the search carries
    /// Gives what those proofs show of the position.
    fn proven(&self, search: &Search) -> Decided<Proven>;
    fn wins_have_lengths(&self) -> bool;
    /// Says whether `player` can force the win or draw that `aim` asks for.
    fn meets(&self, aim: Aim, player: Colour, search: &Search) -> Decided<bool>;
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>>;
    fn best_moves(&self, search: &Search) -> Decided<Vec<Action>>;
    /// Gives one of the best moves, even where the moves cannot be listed.
    fn one_best_move(&self, search: &Search) -> Decided<Option<Action>>;
    /// Gives perfect play to the end, or `None` if it has no end.
    fn best_play(&self, search: &Search) -> Decided<Option<Playback>>;
    /// Gives a good move with no guarantee, for when there is no time to find the best.
    fn guess(&self, search: &Search) -> Option<Action>;
    /// Finds play to the end that need not be the best, and gives it with its last position, or
    /// `None` if the game has no such heuristic. The play has been replayed by the rules, so it is
    /// legal.
    fn good_play(&self, search: &Search) -> Option<Decided<(Playback, Box<dyn Position>)>>;

    // `Explanations`
    /// Argues from this position for the answer to `question`.
    fn explain(&self, question: &Question<'_>, search: &Search) -> Explained;

    // `Abilities`, each of which gives nothing for a game that lacks it
    /// Gives the rotations and the like that leave the rules as they are. Entry `i` of each is the
    /// index, in reading order, of the cell to which cell `i` goes.
    fn symmetries(&self) -> Vec<Vec<usize>>;
    /// Says whether a beginner would try this move first, which makes a composed problem too easy.
    fn is_obvious(&self, action: &Action) -> bool;
    /// Counts the moves that a student must look ahead, unless that is too much to ask.
    fn lookahead(&self, search: &Search) -> Decided<Option<u64>>;
    /// Counts the effects of a move that a student must follow, if it is worth asking about.
    fn effects_to_follow(&self, action: &Action) -> Option<u64>;
    fn prover(&self) -> Option<&dyn Prover>;
    /// Writes the position in the format called `name`, if the game has such an export.
    fn export(
        &self,
        name: &str,
        moves: MainLineMoves<'_>,
        search: &Search,
    ) -> Option<Result<String, Text>>;
    /// Gives the rows that this record, with its `title`, adds to the table called `subject`.
    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        options: &TableOptions,
        budget: &Budget,
    ) -> Option<Vec<Row>>;
}

impl dyn Position + '_ {
    /// Gives the value of a fact that this record can have, without the reason for it.
    pub(crate) fn value(&self, query: &Query, request: &FactRequest<'_>) -> Decided<FactValue> {
        let evaluation = self.fact(&query.name.value, query.place(), request)?;
        Ok(evaluation.value)
    }

    /// Gives a canonical key: positions of one game share it if one of `symmetries` takes one to
    /// the other. It is the least hash among the images of the board. `compose` and the tree of
    /// variations use it to tell a position that only mirrors or turns an earlier one.
    pub(crate) fn canonical_key(&self, symmetries: &[Vec<usize>]) -> Key {
        let Picture::Grid(grid) = self.picture() else { return self.key() };
        let mut occupied = Vec::new();
        for (cell, spot) in grid.spots.iter().enumerate() {
            if spot.stone.is_some() || !spot.quantum.is_empty() {
                occupied.push((cell, spot_key(spot)));
            }
        }
        let key_of_image = |symmetry: &Vec<usize>| {
            let mut key = Key::default();
            for (cell, content) in &occupied {
                key = key.with(content.then(symmetry[*cell] as u64));
            }
            key
        };
        symmetries.iter().map(key_of_image).min().unwrap_or_else(|| self.key())
    }

    /// Lists each way to go on from some `taps` to a legal move, as all its taps and that move. The
    /// shorter ways come first. A pair in quantum reversi, for example, takes a tap on each of its
    /// cells. The playground learns from this which taps can follow, and which ones make a given
    /// move.
    pub(crate) fn tap_sequences(&self, taps: &[Place]) -> Vec<(Vec<Place>, Action)> {
        let contents = self.picture().contents();
        let mut found = Vec::new();
        let mut unfinished = VecDeque::from([taps.to_vec()]);
        while let Some(earlier) = unfinished.pop_front() {
            for (place, _) in &contents {
                if earlier.contains(place) {
                    continue;
                }
                let mut taps = earlier.clone();
                taps.push(place.clone());
                let meant = self.tapped(&taps);
                if meant.is_empty() {
                    unfinished.push_back(taps);
                    continue;
                }
                for action in meant {
                    if self.after(&action).is_some() {
                        found.push((taps.clone(), action));
                    }
                }
            }
        }
        found
    }
}

/// Hashes what a cell holds. A quantum stone is known by its move number alone.
fn spot_key(spot: &Spot) -> Key {
    let stone = spot.stone.map_or(0, |stone| 1 + stone.colour as u64);
    let mut key = Key::default().then(stone);
    for &(_, number) in &spot.quantum {
        key = key.then(number);
    }
    key
}

impl<G: Playable> LineOfPlay<G> {
    /// Labels the moves of `play` as they are read, by replaying them from this position.
    fn playback(&self, play: Continuation<G::Move>) -> Playback {
        let start = self.game.clone();
        Box::new(move || {
            let mut game = start.clone();
            Box::new(play.clone().map_while(move |mv| {
                let label = game.label(game.write(mv.clone()));
                game.play(mv, &mut |_, _| ()).ok()?;
                Some(label)
            }))
        })
    }

    /// Gives the position after `play`, unless the rules refuse a move or the game is left open.
    fn end_of(&self, play: Continuation<G::Move>) -> Decided<Box<dyn Position>> {
        let mut game = self.game.clone();
        let is_legal = play.into_iter().all(|mv| game.play(mv, &mut |_, _| ()).is_ok());
        if !is_legal || game.outcome() == Outcome::Open {
            return Err(Undecided(text!(
                "the rules refuse the play that was found",
                "見つかった手順が規則に反しています"
            )));
        }
        Ok(Box::new(Self::new(game)))
    }

    fn actions(&self, moves: Vec<G::Move>) -> Vec<Action> {
        moves.into_iter().map(|mv| self.game.write(mv)).collect()
    }
}

impl<G: Playable> Position for LineOfPlay<G> {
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

    fn after(&self, action: &Action) -> Option<Box<dyn Position>> {
        let after = self.game.after(G::read(action)?)?;
        Some(Box::new(Self::new(after)))
    }

    fn key(&self) -> Key {
        self.game.key()
    }

    fn size(&self) -> u64 {
        self.game.size()
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn label(&self, action: Action) -> Labelled {
        self.game.label(action)
    }

    fn standard(&self, action: &Action) -> Action {
        match G::read(action) {
            Some(mv) => self.game.write(mv),
            None => action.clone(),
        }
    }

    fn as_shown(&self, action: &Action) -> Action {
        match G::read(action) {
            Some(mv) => self.game.write_as_shown(mv),
            None => action.clone(),
        }
    }

    fn setting_values(&self) -> Vec<(&'static str, String)> {
        self.game.setting_values()
    }

    fn is_endless(&self) -> bool {
        self.game.is_endless()
    }

    fn fact(&self, name: &str, place: Option<&Place>, request: &FactRequest<'_>) -> Evaluation {
        let fact = G::FACTS.iter().find(|fact| fact.name == name);
        match fact.expect("the game has the fact").read {
            Evaluator::Direct(read) => Ok(Reasoned::plain(read(&self.game, place))),
            Evaluator::Solved(solve) => solve(&self.game, request),
        }
    }

    fn flaw_in_pairs(&self, pairs: &[CellPair], search: &Search) -> Decided<Option<Text>> {
        self.game.flaw_in_pairs(pairs, search)
    }

    fn needs_solver(&self, name: &str) -> bool {
        G::FACTS.iter().any(|fact| fact.name == name && matches!(fact.read, Evaluator::Solved(_)))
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

    fn picture(&self) -> Picture {
        self.game.picture(&self.events)
    }

    fn illustrate(&self, picture: &mut Picture, illustration: &Illustration) {
        self.game.illustrate(picture, illustration);
    }

    fn picture_of_area(&self, area: BoardArea) -> Picture {
        self.game.picture_of_area(&self.events, area)
    }

    fn trace(&self) -> Option<Change> {
        self.events.last().and_then(G::trace)
    }

    fn tapped(&self, places: &[Place]) -> Vec<Action> {
        self.actions(self.game.tapped(places))
    }

    fn targets(&self) -> Vec<Vec<Cell>> {
        self.game.targets()
    }

    fn brief(&self) -> Text {
        self.game.brief()
    }

    fn status(&self) -> Text {
        self.game.status()
    }

    fn summary(&self) -> Text {
        self.game.summary()
    }

    fn objective(&self) -> Text {
        self.game.objective()
    }

    fn move_in_words(&self, action: &Action) -> Text {
        match G::read(action) {
            Some(mv) => self.game.move_in_words(mv),
            None => Text::verbatim(action),
        }
    }

    fn proven(&self, search: &Search) -> Decided<Proven> {
        Proven::of(&self.game, search)
    }

    fn wins_have_lengths(&self) -> bool {
        self.game.wins_have_lengths()
    }

    fn meets(&self, aim: Aim, player: Colour, search: &Search) -> Decided<bool> {
        meets_with_proofs(&self.game, aim, player, search)
    }

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        best_with_proofs(&self.game, search)
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<Action>> {
        self.game.best_moves(search).map(|moves| self.actions(moves))
    }

    fn one_best_move(&self, search: &Search) -> Decided<Option<Action>> {
        Ok(self.game.one_best_move(search)?.map(|mv| self.game.write(mv)))
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Playback>> {
        Ok(self.game.best_play(search)?.map(|play| self.playback(play)))
    }

    fn guess(&self, search: &Search) -> Option<Action> {
        self.game.guess(search).map(|mv| self.game.write(mv))
    }

    fn good_play(&self, search: &Search) -> Option<Decided<(Playback, Box<dyn Position>)>> {
        let found = self.game.good_play(search)?;
        Some(found.and_then(|play| {
            let end = self.end_of(play.clone())?;
            Ok((self.playback(play), end))
        }))
    }

    fn explain(&self, question: &Question<'_>, search: &Search) -> Explained {
        explain(&self.game, question, search)
    }

    fn symmetries(&self) -> Vec<Vec<usize>> {
        (G::ABILITIES.symmetries)(&self.game)
    }

    fn is_obvious(&self, action: &Action) -> bool {
        G::read(action).is_some_and(|mv| (G::ABILITIES.is_obvious)(&self.game, mv))
    }

    fn lookahead(&self, search: &Search) -> Decided<Option<u64>> {
        (G::ABILITIES.lookahead)(&self.game, search)
    }

    fn effects_to_follow(&self, action: &Action) -> Option<u64> {
        (G::ABILITIES.effects_to_follow)(&self.game, G::read(action)?)
    }

    fn prover(&self) -> Option<&dyn Prover> {
        (G::ABILITIES.prover)(&self.game)
    }

    fn export(
        &self,
        name: &str,
        moves: MainLineMoves<'_>,
        search: &Search,
    ) -> Option<Result<String, Text>> {
        let export = G::ABILITIES.exports.iter().find(|export| export.name == name)?;
        Some((export.write)(&self.game, moves, search))
    }

    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        options: &TableOptions,
        budget: &Budget,
    ) -> Option<Vec<Row>> {
        (G::ABILITIES.rows)(&self.game, subject, title, options, budget)
    }
}
