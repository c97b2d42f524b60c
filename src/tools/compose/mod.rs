//! Makes a sheet of new problems from a *template*, which is a record that ends with an `ask` or
//! with goals. Each problem is the template with more moves played.
//!
//! A source draws *candidates* at random, and says how good and how hard each is:
//!
//! - `key_moves` for `goal win` and `goal draw`;
//! - `questions` for an `ask` in a game for two;
//! - `solitaire` for a game for one.
//!
//! `selection` picks among the candidates, and `sheet` orders them and writes them out. Every
//! choice rests on the seed and on exact answers, so a seed gives the same problems on any machine
//! and with any number of threads.

mod key_moves;
mod questions;
mod random_game;
mod selection;
mod sheet;
mod solitaire;

use serde::Deserialize;

use key_moves::KeyMoveSource;
use questions::QuestionSource;
use selection::{CandidateSource, Selection};
pub(crate) use sheet::ComposedSheet;
use solitaire::SolitaireSource;

use crate::play::{Context, Demand, Depth, Limits, Played, Task, record};
use crate::search::{Budget, Decided, Undecided};
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Style, Text, text};

/// Asks for problems like a template.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct ComposeRequest {
    pub(crate) count: u64,
    pub(crate) seed: u64,
}

/// A template that has been played, and the means to make problems of it.
pub(crate) struct ComposedProblems {
    pub(crate) played: Played,
    /// The composer, or why the template can give no problems. An invalid record gives `None`.
    pub(crate) composer: Option<Result<Composer, Text>>,
}

/// Plays a template, whose goals are not judged. The comments before a file's first record give
/// `None`.
pub(crate) fn compose(
    request: ComposeRequest,
    chunk: &Chunk,
    limits: &Limits,
    style: Style,
) -> Option<ComposedProblems> {
    let played = record::play(chunk, Context::new(limits, Depth::Moves))?;
    let mut composer = None;
    if played.errors == 0 {
        composer = Some(Composer::new(request, chunk, &played, limits, style));
    }
    Some(ComposedProblems { played, composer })
}

/// Finds problems one at a time, and adds them to its sheet.
pub(crate) struct Composer {
    selection: Selection,
    sheet: ComposedSheet,
    budget: Budget,
    wanted: usize,
}

impl Composer {
    fn new(
        request: ComposeRequest,
        chunk: &Chunk,
        played: &Played,
        limits: &Limits,
        style: Style,
    ) -> Result<Self, Text> {
        if !(1..=PROBLEMS as u64).contains(&request.count) {
            return Err(text!(
                "the number of problems must be from 1 to {PROBLEMS}",
                "問題の数は 1 から {PROBLEMS} までです"
            ));
        }
        let Some(task) = played.task() else {
            return Err(text!(
                "the record must end with an `ask` or a `goal`, such as `ask best`",
                "棋譜は `ask best` のような `ask` か、`goal` で終わるようにします"
            ));
        };
        Ok(Self {
            selection: Selection::new(source_for(task)?, request.seed),
            sheet: ComposedSheet::new(chunk, played, task, limits, style),
            budget: limits.budget.clone(),
            wanted: request.count as usize,
        })
    }

    /// Fills the sheet, and shows it to `on_progress` after each problem, which may take the whole
    /// budget. If fewer problems are made than were asked for, the error says why, and the sheet
    /// keeps those that were.
    pub(crate) fn fill(&mut self, mut on_progress: impl FnMut(&ComposedSheet)) -> Decided<()> {
        let wanted = self.wanted;
        for made in 0..wanted {
            let found = self.budget.clone().spend(|search| self.selection.pick(search));
            let problem = found.map_err(|Undecided(why)| {
                Undecided(text!(
                    "{made} of {wanted} problems were made: {why}",
                    "{wanted} 問のうち {made} 問を作りました。{why}";
                    why
                ))
            })?;
            self.sheet.add(problem);
            on_progress(&self.sheet);
        }
        Ok(())
    }

    /// The problems that have been made.
    pub(crate) fn sheet(&self) -> &ComposedSheet {
        &self.sheet
    }
}

/// The source of candidates that suits a template's task, or why there is none.
fn source_for(task: &Task) -> Result<Box<dyn CandidateSource>, Text> {
    let start = task.start.copy();
    if start.is_endless() {
        return Err(text!(
            "the infinite board has no list of moves; give a size",
            "無限の盤では手を列挙できません。大きさを指定してください"
        ));
    }
    if start.mover().is_none() {
        return Ok(Box::new(SolitaireSource::new(start, task.demand.clone())));
    }
    let Some(player) = start.decider() else {
        return Err(text!(
            "the game is over, so no move can lead to a new problem",
            "ゲームが終わっているので、新しい問題へ進む手がありません"
        ));
    };
    match &task.demand {
        Demand::Ask(query, _) => Ok(Box::new(QuestionSource::new(start, query.clone()))),
        Demand::Goals(goals) => match goals.aim {
            Some(aim) if goals.tests.is_empty() => {
                Ok(Box::new(KeyMoveSource::new(start, player, aim)))
            }
            _ => Err(text!(
                "in a game for two, the record must end with an `ask`, or with just one of `goal win`, `goal win in N` and `goal draw`",
                "二人用のゲームの棋譜は、`ask` か、`goal win`、`goal win in N`、`goal draw` のどれか一つだけで終わるようにします"
            )),
        },
    }
}
