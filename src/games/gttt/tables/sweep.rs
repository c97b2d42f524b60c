//! What the tables of `winners.rs` and `squares.rs` share: which games to solve, and solving one.
//!
//! Such a table is a *sweep* over many games, each from the empty board. A *target* is what wins
//! one: an animal, any of several animals, or a line. Each `Parameter` is an option of
//! `kifu table`.

use std::collections::BTreeSet;

use super::{NAMES, SIZE, animal, animals};
use crate::games::gttt::limits::{LARGEST_SHAPE, LONGEST_SIDE};
use crate::games::gttt::solver::GtttAnalysis;
use crate::games::gttt::{Animal, Gttt, GtttBoard, StoneRules, Target, Terms, TurnSizes};
use crate::hypergraph::MOST_STONES;
use crate::model::{Datum, Parameter, TableOptions};
use crate::search::{Budget, Search};
use crate::syntax::Colour;
use crate::text::{Text, joined, text};

/// A parameter that takes no value.
pub(super) const fn switch(name: &'static str, about: fn() -> Text) -> Parameter {
    Parameter { name, value: None, about }
}

pub(super) const WEAK: Parameter =
    switch("weak", || text!("Let only Black win", "黒だけが勝てるものとする"));

pub(super) const STONES: Parameter = Parameter {
    name: "stones",
    value: Some("N"),
    about: || text!("The stones of each turn [default: 1]", "一回の手番で置く石の数 [既定: 1]"),
};

pub(super) const OPENING: Parameter = Parameter {
    name: "opening",
    value: Some("N"),
    about: || {
        text!(
            "The stones of the first turn [default: as for the other turns]",
            "最初の手番で置く石の数 [既定: ほかの手番と同じ]"
        )
    },
};

pub(super) const LINES: Parameter = Parameter {
    name: "lines",
    value: Some("LENGTHS"),
    about: || {
        text!(
            "Lines of these lengths, such as 3,4,5, instead of the animals or after those given",
            "この長さの列（3,4,5 など）。動物を指定すれば、その後に加える"
        )
    },
};

/// Reads a number from 1 to `most`.
pub(super) fn count(text: &str, most: u64) -> Result<u64, Text> {
    match text.trim().parse() {
        Ok(count) if (1..=most).contains(&count) => Ok(count),
        _ => Err(text!(
            "expected a number from 1 to {most}",
            "1 から {most} までの数を書いてください"
        )),
    }
}

/// Reads the width and height of a board, such as `4x3`.
pub(super) fn size(text: &str) -> Result<(usize, usize), Text> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = count(width, LONGEST_SIDE)
        && let Ok(height) = count(height, LONGEST_SIDE)
    {
        return Ok((width as usize, height as usize));
    }
    Err(text!(
        "expected a size such as 4x3, with sides from 1 to {LONGEST_SIDE}",
        "4x3 のように、各辺が 1 から {LONGEST_SIDE} までの大きさを書いてください"
    ))
}

/// The targets that the options ask for, each once: the animals, and then the lines.
pub(super) fn targets(options: &TableOptions) -> Result<Vec<Target>, Text> {
    options.not_both(&NAMES, &SIZE)?;
    let lines: Option<Vec<Target>> =
        options.get(&LINES, |text| text.split(',').map(line).collect())?;
    let named = options.get(&NAMES, |text| text.split(',').map(any_of_animals).collect())?;
    let mut targets: Vec<Target> = match named {
        Some(named) => named,
        None if lines.is_some() && !options.has(&SIZE) => Vec::new(),
        None => animals(options)?.into_iter().map(|animal| Target::Animals(vec![animal])).collect(),
    };
    targets.extend(lines.unwrap_or_default());
    let mut seen = BTreeSet::new();
    targets.retain(|target| seen.insert(label(target)));
    Ok(targets)
}

/// Reads the length of a line.
fn line(text: &str) -> Result<Target, Text> {
    Ok(Target::Line(count(text, LARGEST_SHAPE as u64)? as usize))
}

/// Reads one animal, or several with `+` or `or` between them, any of which wins.
fn any_of_animals(text: &str) -> Result<Target, Text> {
    let words = text.split(" or ").flat_map(|part| part.split('+'));
    let animals: Vec<Animal> = words.map(animal).collect::<Result<_, _>>()?;
    if animals.len() > LARGEST_SHAPE {
        return Err(text!(
            "a set has at most {LARGEST_SHAPE} animals",
            "一組の動物は {LARGEST_SHAPE} 種までです"
        ));
    }
    Ok(Target::Animals(animals))
}

/// The name of a target in a table.
pub(super) fn label(target: &Target) -> String {
    match target {
        Target::Animals(animals) => joined(animals.iter().map(Animal::label), " or "),
        Target::Line(length) => format!("line {length}"),
    }
}

/// How each game of a table is solved. Each has the whole budget.
pub(super) struct Sweep {
    pub(super) rules: StoneRules,
    pub(super) turns: TurnSizes,
    budget: Budget,
}

/// How much is asked about each game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SweepDetail {
    /// Only who wins.
    Winner,
    /// Who wins, and the length of their shortest win.
    Length,
}

/// Which row of how many a game is for.
#[derive(Clone, Copy)]
pub(super) struct SweepPlace {
    /// The row's index, from 0.
    pub(super) index: usize,
    pub(super) count: usize,
}

/// A game's result, for the first player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameResult {
    Win,
    Loss,
    Draw,
    /// The torus paper calls the game undefined: the shape does not fit, or no player gets enough
    /// stones for it.
    Undefined,
    /// The budget ran out, or no argument decides the game.
    Undecided,
}

/// What was found out about one game.
pub(super) struct SweepOutcome {
    pub(super) result: GameResult,
    /// The winner's fewest moves, if they were asked for and found.
    pub(super) moves: Option<u32>,
    /// The name of the argument that decided the game.
    pub(super) reason: Option<String>,
    /// Where the search was cut short, the moves within which it had shown that there is no win. That
    /// is about the winner if there is one, and otherwise about the first player.
    pub(super) longer_than: Option<u32>,
}

impl GameResult {
    /// Reads what [`Self::word`] writes.
    pub(super) fn read(word: &str) -> Option<Self> {
        let all = [Self::Win, Self::Loss, Self::Draw, Self::Undefined, Self::Undecided];
        all.into_iter().find(|result| result.word() == word)
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Undefined => "undefined",
            Self::Undecided => "undecided",
        }
    }
}

impl SweepOutcome {
    /// An outcome that has only a `result`, with no length and no reason.
    fn bare(result: GameResult) -> Self {
        Self { result, moves: None, reason: None, longer_than: None }
    }

    /// Whether it has all the `detail` that is asked for.
    pub(super) fn is_complete(&self, detail: SweepDetail) -> bool {
        match self.result {
            GameResult::Undecided => false,
            GameResult::Draw | GameResult::Undefined => true,
            GameResult::Win | GameResult::Loss => {
                detail == SweepDetail::Winner || self.moves.is_some()
            }
        }
    }
}

/// A number of moves as a cell of a table.
pub(super) fn moves_datum(moves: Option<u32>) -> Datum {
    moves.map_or(Datum::Blank, |moves| Datum::Number(moves.into()))
}

impl Sweep {
    pub(super) fn new(options: &TableOptions, budget: &Budget) -> Result<Self, Text> {
        let read = |parameter| options.get(parameter, |text| count(text, MOST_STONES));
        let stones = read(&STONES)?.unwrap_or(1);
        let opening = read(&OPENING)?.unwrap_or(stones);
        let turns = TurnSizes::equal(stones as u32, opening as u32);
        let rules = if options.has(&WEAK) { StoneRules::Weak } else { StoneRules::Strong };
        Ok(Self { rules, turns, budget: budget.clone() })
    }

    /// Solves the game of `target` on the empty `board`. Reports of progress give the game, and then
    /// its `place` in the table.
    pub(super) fn solve(
        &self,
        board: GtttBoard,
        target: &Target,
        detail: SweepDetail,
        place: SweepPlace,
    ) -> SweepOutcome {
        if target
            .figures()
            .iter()
            .all(|figure| board.undefined(figure, self.turns, Colour::Black).is_some())
        {
            return SweepOutcome::bare(GameResult::Undefined);
        }
        let terms = Terms::new(board, target.clone());
        let game =
            Gttt::new(Terms { rules: self.rules, turns: self.turns, ..terms }, Colour::Black);
        let label = label(target);
        let number = place.index + 1;
        let count = place.count;
        let topic = text!(
            "{label} on {board} ({number} of {count})",
            "{board} の {label}（{count} 件中 {number} 件目）"
        );
        self.budget.about(topic).spend(|search| decide(&game, detail, search))
    }
}

/// Solves one game of a table, in as much `detail` as is asked and the budget allows.
fn decide(game: &Gttt, detail: SweepDetail, search: &Search) -> SweepOutcome {
    let mut analysis = GtttAnalysis::new(search);
    let Ok(decision) = analysis.decision(game) else {
        let longer_than = analysis.no_win_within(game, Colour::Black);
        return SweepOutcome { longer_than, ..SweepOutcome::bare(GameResult::Undecided) };
    };
    let mut outcome = SweepOutcome::bare(match decision.winner {
        Some(Colour::Black) => GameResult::Win,
        Some(Colour::White) => GameResult::Loss,
        None => GameResult::Draw,
    });
    outcome.reason = Some(decision.reason.name().to_owned());
    if let Some(winner) = decision.winner
        && detail == SweepDetail::Length
    {
        match analysis.length(game, winner) {
            Ok(moves) => outcome.moves = Some(moves),
            Err(_) => outcome.longer_than = analysis.no_win_within(game, winner),
        }
    }
    outcome
}
