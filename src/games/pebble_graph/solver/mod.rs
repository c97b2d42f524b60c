//! Perfect play on small graphs, and good play on any.
//!
//! A heuristic schedule comes first. It is the answer if it is as short as a clearing could be with
//! no limit on pebbles, and otherwise bounds the search.

mod annealing;
mod checkpoints;
mod heuristic;
mod meeting;
mod problem;
mod sampler;
mod space;
mod state;
mod symmetry;
#[cfg(test)]
mod tests;
mod timelines;

use meeting::{Detail, route};
use problem::{Aim, Problem};

use super::rules::{PebbleGraph, Step};
use crate::model::{Best, Continuation, Outcome, Reasoned, Rules, Solver};
use crate::search::{Decided, Pacer, Search, Undecided};
use crate::text::{Remedy, text};

/// A clearing's peak and turns.
pub(super) type Cost = (u64, u64);

impl PebbleGraph {
    /// The turns of a shortest clearing, if there is any and it has fewer than `beyond`, and any
    /// moves that are wanted.
    fn shortest(
        &self,
        beyond: usize,
        detail: Detail,
        search: &Search,
    ) -> Decided<Option<(u64, Vec<Step>)>> {
        let problem = Problem::new(self);
        let least = problem.straight().moves.len();
        if least >= beyond || problem.supply < problem.least_peak() {
            return Ok(None);
        }
        let known = Some(problem.quick_schedule(Aim::Turns, search));
        let known = known
            .filter(|known| known.peak <= problem.supply && known.moves.len() < beyond)
            .map(|known| known.moves);
        // With no ghosts, the turns of all clearings are even, or all odd.
        let gap = if problem.ghosts == 0 { 2 } else { 1 };
        let shorter = match known.as_ref().map(Vec::len) {
            Some(turns) if turns == least => None,
            Some(turns) => route(&problem, turns - gap, detail, search).map_err(|why| {
                why.knowing(&text!(
                    "some clearing takes {turns} turns",
                    "{turns} 手でクリアする手順はあります"
                ))
            })?,
            None => route(&problem, beyond - 1, detail, search)?,
        };
        let shorter =
            shorter.map(|(problem, route)| (route.turns.into(), problem.steps(self, &route.moves)));
        Ok(shorter.or(known.map(|moves| (moves.len() as u64, problem.steps(self, &moves)))))
    }

    pub(super) fn is_optimal(&self, search: &Search) -> Decided<bool> {
        let is_beaten =
            || self.afresh(self.supply).shortest(self.turns() as usize, Detail::Turns, search);
        Ok(self.outcome() == Outcome::Cleared && is_beaten()?.is_none())
    }

    pub(super) fn fewest_pebbles(&self, search: &Search) -> Decided<u64> {
        let problem = Problem::new(&self.afresh(None));
        let enough = problem.quick_schedule(Aim::Pebbles, search).peak;
        for supply in problem.least_peak()..enough {
            let known = |why: Undecided| {
                why.knowing(&text!(
                    "it is from {supply} to {enough}",
                    "{supply} 以上 {enough} 以下です"
                ))
            };
            if route(&Problem { supply, ..problem.clone() }, usize::MAX, Detail::Turns, search)
                .map_err(known)?
                .is_some()
            {
                return Ok(supply as u64);
            }
        }
        Ok(enough as u64)
    }

    /// That of the clearing with the fewest turns that there could be.
    pub(super) fn straight_cost(&self) -> Cost {
        let straight = Problem::new(self).straight();
        (straight.peak as u64, straight.moves.len() as u64)
    }

    /// A good clearing with its cost: a short one under a supply, and otherwise one with a low
    /// peak.
    pub(super) fn good_clearing(&self, search: &Search) -> Decided<(Cost, Vec<Step>)> {
        let problem = Problem::new(self);
        let (supply, least) = (problem.supply, problem.least_peak());
        if supply < least {
            return Err(Undecided(text!(
                "this graph needs at least {least} pebbles",
                "このグラフには石が {least} 個以上必要です"
            )));
        }
        let found = problem
            .good_schedule(if self.supply.is_some() { Aim::Turns } else { Aim::Pebbles }, search);
        match found.peak {
            peak if peak <= supply => {
                Ok(((peak as u64, found.moves.len() as u64), problem.steps(self, &found.moves)))
            }
            peak => Err(Undecided(
                text!(
                    "the best that was found needs {peak} pebbles",
                    "見つかった最良の手順には石が {peak} 個必要です"
                )
                .advising(Remedy::MoreTime, |option| {
                    text!("`{option}` gives the search more", "`{option}` で探索を延ばせます")
                }),
            )),
        }
    }
}

impl Solver for PebbleGraph {
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let shortest = self.shortest(usize::MAX, Detail::Turns, search)?;
        Ok(Reasoned::plain(shortest.map_or(Best::Impossible, |(turns, _)| Best::Turns(turns))))
    }

    /// Most moves of a roomy game are settled by their bounds. If any is not, one search settles
    /// them all.
    fn best_moves(&self, search: &Search) -> Decided<Vec<Step>> {
        let Best::Turns(turns @ 1..) = self.best(search)?.value else { return Ok(Vec::new()) };
        let (mut moves, mut sure) = (self.legal_moves().unwrap_or_default(), Vec::new());
        let mut pacer = Pacer::new(search);
        for &step in &moves {
            pacer.add(100 * self.nodes.len())?;
            let Some(after) = self.after(step).map(|after| Problem::new(&after)) else { continue };
            if after.straight().moves.len() as u64 >= turns {
                continue;
            }
            let known = after.quick_schedule(Aim::Turns, search);
            if known.peak > after.supply || known.moves.len() as u64 >= turns {
                let found = route(&Problem::new(self), turns as usize, Detail::Openings, search)?;
                sure = found
                    .map(|(problem, route)| problem.steps(self, &route.openings))
                    .unwrap_or_default();
                break;
            }
            sure.push(step);
        }
        sure.sort_unstable();
        moves.retain(|step| sure.binary_search(step).is_ok());
        Ok(moves)
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<Step>>> {
        Ok(Some(
            self.shortest(usize::MAX, Detail::Moves, search)?
                .map(|(_, steps)| steps)
                .unwrap_or_default()
                .into(),
        ))
    }

    fn guess(&self, search: &Search) -> Option<Step> {
        self.good_clearing(search).ok()?.1.first().copied()
    }

    fn good_play(&self, search: &Search) -> Option<Decided<Continuation<Step>>> {
        Some(self.good_clearing(search).map(|(_, steps)| steps.into()))
    }
}
