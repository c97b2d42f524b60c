//! Good schedules, with no guarantee.

use std::sync::LazyLock;
use std::time::Duration;

use super::annealing::anneal;
use super::checkpoints::Cutting;
use super::problem::{Aim, Problem, Schedule};
use super::timelines::Timelines;
use crate::search::{Pacer, Search, each};
use crate::text::text;

/// The sweeps of one annealing, after which a fresh start gains more.
const SWEEPS: u32 = 20_000;
/// The fresh starts in a row that may gain nothing.
const PATIENCE: u32 = 6;
/// The turns that may be spent to keep within a supply.
const TURNS: usize = 10_000_000;
/// With more nodes, annealing seldom has the time to beat Bennett's strategy.
const LARGE: usize = 20_000;

impl Problem {
    fn better(&self, aim: Aim, one: Schedule, other: Schedule) -> Schedule {
        std::cmp::min_by_key(one, other, |schedule| {
            self.score(aim, schedule.peak, schedule.moves.len())
        })
    }

    /// Whether nothing could be better.
    fn is_perfect(&self, aim: Aim, schedule: &Schedule, straight: &Schedule) -> bool {
        schedule.moves.len() == straight.moves.len()
            && schedule.peak <= if aim == Aim::Turns { self.supply } else { self.least_peak() }
    }

    /// The best of the schedules that take no search, as far as `may_go_on` allows.
    fn constructed(&self, aim: Aim, search: &Search, may_go_on: impl Fn() -> bool) -> Schedule {
        let (straight, mut pacer) = (self.straight(), Pacer::new(search));
        // Unasked, no more turns are spent than fit in a record, unless the graph itself is near
        // that limit.
        let most_turns = if aim == Aim::Turns {
            TURNS
        } else {
            (TURNS / 4).clamp(9 * self.len(), 200 * self.len())
        };
        let (mut best, has_many) = (straight.clone(), self.outputs().count() > 1);
        for cutting in Cutting::all(self.len()).filter(|cutting| {
            self.is_fresh() && if cutting.apart { has_many } else { cutting.levels > 0 }
        }) {
            if self.is_perfect(aim, &best, &straight) || !may_go_on() {
                break;
            }
            let has_room = aim == Aim::Turns && best.peak <= self.supply;
            if let Some(schedule) = cutting.schedule(
                self,
                if has_room { best.moves.len() } else { most_turns },
                &mut pacer,
            ) {
                best = self.better(aim, best, schedule);
            }
        }
        best
    }

    /// One that is found in a fixed number of steps, and so is always the same.
    pub(super) fn quick_schedule(&self, aim: Aim, search: &Search) -> Schedule {
        let (best, straight) = (self.constructed(aim, search, || true), self.straight());
        if self.len() <= 16 || self.is_perfect(aim, &best, &straight) {
            return best;
        }
        let users = self.needs.reversed();
        let annealed = anneal(Timelines::new(self, &users, &straight), aim, 0, search, |sweep| {
            sweep as f32 / 2000.0
        });
        self.better(aim, best, annealed)
    }

    /// The best that all the threads find in the search's time. They stop sooner if they stop
    /// gaining.
    pub(super) fn good_schedule(&self, aim: Aim, search: &Search) -> Schedule {
        let kept = if self.len() > LARGE { Duration::ZERO } else { search.remaining() / 2 };
        let constructing = search.leaving(kept);
        let (mut best, straight) = (
            self.constructed(aim, search, || !constructing.remaining().is_zero()),
            self.straight(),
        );
        let (users, threads, mut fruitless) =
            (LazyLock::new(|| self.needs.reversed()), search.threads() as u64, 0);
        for run in 0.. {
            let time = search.remaining();
            if fruitless == PATIENCE
                || self.is_perfect(aim, &best, &straight)
                || search.check().is_err()
            {
                break;
            }
            let progress = |sweep| {
                (sweep as f32 / SWEEPS as f32).max(1.0 - search.remaining().div_duration_f32(time))
            };
            let seeds = Vec::from_iter(run * threads..(run + 1) * threads);
            let found = each(search, seeds, |seed| {
                anneal(Timelines::new(self, &users, &straight), aim, seed, search, progress)
            });
            let before = (best.peak, best.moves.len());
            best = found.into_iter().fold(best, |best, schedule| self.better(aim, best, schedule));
            let (peak, turns) = (best.peak, best.moves.len());
            fruitless = if before == (peak, turns) { fruitless + 1 } else { 0 };
            search
                .report(|| text!("{turns} turns with {peak} pebbles", "石 {peak} 個で {turns} 手"));
        }
        best
    }
}
