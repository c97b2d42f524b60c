//! Tells what a collapse does.
//!
//! A *pair* is the two quantum stones of one move. In a collapse each pair *lands* on one of its
//! two cells as a classical stone. The cycle's *branches* are the other cells that are linked to
//! it.

use std::collections::VecDeque;

use super::super::messages::stone_name;
use super::super::rules::{Reversi, ReversiEvent, ReversiMove};
use crate::model::{FactValue, Rules};
use crate::search::Bits;
use crate::syntax::{Cell, Colour};
use crate::text::{Text, counted, in_prose, joined, text};

/// The most landings that get a sentence each. A 4x4 board has at most twelve.
const MOST_TOLD: usize = 24;
/// The most landings whose flips a brief account names.
const MOST_FLIPS_IN_BRIEF: usize = 4;
/// The most cells of a cycle that are named one by one.
const LONGEST_CYCLE_NAMED: usize = 12;

/// What one move or choice settles, which for most moves is nothing.
pub(super) struct Collapse {
    before: Reversi,
    /// The landings, from the newest pair to the oldest.
    landings: Vec<ToldLanding>,
}

/// One pair's landing, and what comes of it.
struct ToldLanding {
    /// The number of the move that placed the pair.
    number: u64,
    cell: usize,
    flipped: Vec<Cell>,
    /// The score after the flips.
    score: FactValue,
}

impl Collapse {
    /// Follows a legal move or choice.
    pub(super) fn of(game: &Reversi, mv: ReversiMove) -> Self {
        let mut landings: Vec<ToldLanding> = Vec::new();
        let mut observe = |stage: &Reversi, event| match event {
            ReversiEvent::Settled { cell, number } => {
                let score = stage.score();
                landings.push(ToldLanding { number, cell, flipped: Vec::new(), score });
            }
            ReversiEvent::Flipped { cells, .. } => {
                let landing = landings.last_mut().expect("a flip follows its landing");
                landing.flipped = cells.cells().map(|index| stage.cell(index)).collect();
                landing.score = stage.score();
            }
            _ => {}
        };
        game.clone().play(mv, &mut observe).expect("the move is legal");
        Self { before: game.clone(), landings }
    }

    /// Says where the stones land and in what order, and then what each of them flips.
    pub(super) fn in_detail(&self) -> Vec<Text> {
        let mut sentences = Vec::new();
        if let [chosen, _, ..] = &self.landings[..] {
            let stone = stone_name(&self.before, chosen.number);
            let cell = self.before.cell(chosen.cell);
            let pushes = self.pushes_in_words(chosen);
            sentences.push(text!(
                "{stone} takes {cell}, and a cell holds only one stone, so that pushes {pushes}.",
                "{stone} が {cell} に決まると、一つのマスに石は一つなので、順に {pushes} と決まります。";
                pushes
            ));
            sentences.push(text!(
                "The stones turn classical from the newest to the oldest, and each flips as it does.",
                "新しい石から順に古典石になり、そのたびに挟んだ石を裏返します。"
            ));
        }
        sentences.extend(self.landings.iter().take(MOST_TOLD).map(|it| self.landing_in_words(it)));
        if let Some(rest @ [_, ..]) = self.landings.get(MOST_TOLD..) {
            let stones = counted(rest.len() as u64, "more stone", "個の石");
            let flips = counted(flip_count(rest), "flip", "回");
            sentences.push(text!(
                "The collapse ends in the same way, with {stones} and {flips}.",
                "残りの {stones}も同じように古典石になり、裏返しは {flips}起きます。";
                stones, flips
            ));
        }
        sentences
    }

    /// Lists where the other stones go once the `chosen` one has its cell. Each comes after the
    /// stone that takes the other cell of its pair.
    fn pushes_in_words(&self, chosen: &ToldLanding) -> Text {
        let pairs = &self.before.entanglement.pairs;
        let is_pushed_by = |landing: &ToldLanding, taken: usize| {
            let pair = pairs.iter().find(|pair| pair.number == landing.number);
            landing.cell != taken && pair.is_some_and(|pair| pair.ends.contains(&taken))
        };
        let mut pushes = Vec::new();
        let mut taken_cells = VecDeque::from([chosen.cell]);
        while let Some(taken) = taken_cells.pop_front() {
            for landing in self.landings[1..].iter().filter(|it| is_pushed_by(it, taken)) {
                let stone = stone_name(&self.before, landing.number);
                let cell = self.before.cell(landing.cell);
                pushes.push(text!("{stone} to {cell}", "{stone} は {cell}"));
                taken_cells.push_back(landing.cell);
            }
        }
        Text::each(|language| {
            in_prose(pushes.iter().map(|push| push.get(language))).get(language).to_owned()
        })
    }

    fn landing_in_words(&self, landing: &ToldLanding) -> Text {
        let ToldLanding { number, flipped, score, .. } = landing;
        let stone = stone_name(&self.before, *number);
        let cell = self.before.cell(landing.cell);
        if flipped.is_empty() {
            return text!(
                "{stone} turns classical on {cell}, and flips nothing: {score}.",
                "{stone} が {cell} で古典石になります。何も裏返しません（{score}）。"
            );
        }
        let flipped = in_prose(flipped);
        text!(
            "{stone} turns classical on {cell}, and flips {flipped}: {score}.",
            "{stone} が {cell} で古典石になり、{flipped} を裏返します（{score}）。";
            flipped
        )
    }

    /// Says which cells each player gets, and then what is flipped. If nothing lands, there is
    /// nothing to say.
    pub(super) fn in_brief(&self) -> Vec<Text> {
        let Some(ToldLanding { score, .. }) = self.landings.last() else { return Vec::new() };
        let mut gains = Vec::new();
        for colour in Colour::BOTH {
            let own = self.landings.iter().filter(|it| self.colour_of(it) == colour);
            let cells = Vec::from_iter(own.map(|landing| self.before.cell(landing.cell)));
            if !cells.is_empty() {
                let player = colour.in_words();
                let cells = in_prose(cells);
                gains.push(text!("{player} gets {cells}", "{player}は {cells}"; player, cells));
            }
        }
        let gains = Text::join(gains, &text!(", and ", "、"));
        let flips = self.flips_in_brief();
        vec![
            text!("{gains}.", "{gains} に石が決まります。"; gains),
            text!("{flips}, and the score is {score}.", "{flips}、{score} になります。"; flips),
        ]
    }

    fn flips_in_brief(&self) -> Text {
        let flipping = Vec::from_iter(self.landings.iter().filter(|it| !it.flipped.is_empty()));
        if flipping.is_empty() {
            return text!("Nothing is flipped", "裏返る石はなく");
        }
        if flipping.len() > MOST_FLIPS_IN_BRIEF {
            let flips = flip_count(&self.landings);
            return text!("There are {flips} flips", "裏返しが {flips} 回起きて");
        }
        let clauses = flipping.into_iter().map(|landing| {
            let cell = self.before.cell(landing.cell);
            let flipped = in_prose(&landing.flipped);
            text!("{cell} flips {flipped}", "{cell} が {flipped} を"; flipped)
        });
        let clauses = Text::join(clauses, &text!(", then ", "、次に "));
        text!("The stone on {clauses}", "{clauses}裏返して"; clauses)
    }

    fn colour_of(&self, landing: &ToldLanding) -> Colour {
        self.before.first.at_move(landing.number)
    }
}

fn flip_count(landings: &[ToldLanding]) -> u64 {
    landings.iter().map(|landing| landing.flipped.len() as u64).sum()
}

/// Names the cycle that the last move has closed, its branches, and who chooses what.
pub(super) fn cycle_in_words(game: &Reversi) -> Vec<Text> {
    let (Some(pair), Some(chooser)) = (game.pending(), game.chooser()) else { return Vec::new() };
    let stone = stone_name(game, pair.number);
    let cycle = game.entanglement.cycle();
    let length = cycle.len();
    let mut sentences = Vec::new();
    sentences.push(if length <= LONGEST_CYCLE_NAMED {
        let round = joined(cycle.iter().chain(&cycle[..1]).map(|&index| game.cell(index)), " - ");
        text!("{stone} closes the cycle {round}.", "{stone} で循環 {round} ができます。")
    } else {
        text!(
            "{stone} closes a cycle of {length} cells.",
            "{stone} で {length} マスの循環ができます。"
        )
    });

    let branches = game.branches();
    if !branches.is_empty() {
        let branches = in_prose(branches.into_iter().map(|index| game.cell(index)));
        sentences.push(text!(
            "Other pairs link it to {branches}, which will collapse with it.",
            "循環につながっている {branches} も、一緒に収束します。";
            branches
        ));
    }
    let chooser = chooser.in_words();
    let [one, other] = pair.ends.map(|end| game.cell(end));
    sentences.push(text!(
        "{chooser} chooses whether {stone} lands on {one} or on {other}.",
        "{stone} を {one} と {other} のどちらに決めるかは、{chooser}が選びます。";
        chooser
    ));
    sentences
}
