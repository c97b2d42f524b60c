use super::optimum::{fewest_turns, pebbles_needed};
use super::rules::{Pebble, Step};
use super::schedule::Schedule;
use super::search::{Space, State, step};
use crate::model::{Best, Outcome, Reasoned, Rules, Solver};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::text::text;

/// Optimal play: by the recurrence from the empty board, and by search from any other.
#[derive(Clone)]
pub(crate) struct Play {
    schedule: Option<Schedule>,
    searched: std::vec::IntoIter<Step>,
}

impl Iterator for Play {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.searched.next().or_else(|| self.schedule.as_mut()?.next())
    }
}

impl Pebble {
    /// Every position can be undone to the empty board, so this depends on the settings alone.
    fn is_possible(&self) -> bool {
        self.capacity() >= pebbles_needed(self.cells)
    }

    fn is_settled(&self) -> bool {
        !self.is_possible() || self.outcome() == Outcome::Cleared
    }

    /// The space to search, this position in it, and the goal.
    fn problem(&self) -> Decided<(Space, State, State)> {
        if self.cells > 64 {
            return Err(Undecided(text!(
                "on more than 64 cells, only the empty board can be solved",
                "64 マスを超える盤で解けるのは、石のない局面だけです"
            )));
        }
        let state = State::of(self.occupied().skip(1).map(|cell| cell as usize - 1));
        Ok((
            Space { cells: self.cells as u32, pebbles: self.capacity() },
            state,
            1 << (self.cells - 1),
        ))
    }
}

impl Solver for Pebble {
    type Play = Play;

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let turns = if self.outcome() == Outcome::Cleared {
            Some(0)
        } else if self.placed == 0 || !self.is_possible() {
            fewest_turns(self.cells, self.capacity())
        } else {
            let (space, from, to) = self.problem()?;
            Some(space.route(from, to, search)?.turns)
        };
        let (cells, needed) = (self.cells, pebbles_needed(self.cells));
        let reason = text!(
            "clearing {cells} cells takes at least {needed} pebbles",
            "{cells} マスをクリアするには石が {needed} 個以上必要です"
        );
        Ok(Reasoned::because(
            turns.map_or(Best::Impossible, Best::Turns),
            turns.is_none().then_some(reason),
        ))
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<Step>> {
        if self.is_settled() {
            return Ok(Vec::new());
        }
        if self.placed == 0 {
            return Ok(vec![step(0, 0)]);
        }
        let (space, from, to) = self.problem()?;
        Ok(space.route(from, to, search)?.openings.cells().map(|bit| step(from, bit)).collect())
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Play>> {
        let (mut schedule, mut steps) = (None, Vec::new());
        if !self.is_settled() && self.placed == 0 {
            schedule = Some(Schedule::new(self.cells, self.capacity()));
        } else if !self.is_settled() {
            let (space, from, to) = self.problem()?;
            space.path(from, to, search, &mut steps)?;
        }
        Ok(Some(Play { schedule, searched: steps.into_iter() }))
    }

    /// Nothing short of a search tells a good move here from a bad one.
    fn guess(&self, _: &Search) -> Option<Step> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    #[test]
    fn the_recurrence_agrees_with_breadth_first_search() {
        let search = Budget::default().search();
        for cells in 1..=14 {
            for pebbles in pebbles_needed(cells)..=cells {
                let (space, from, to) = Pebble::new(cells, Some(pebbles)).problem().unwrap();
                assert_eq!(
                    Some(space.route(from, to, &search).unwrap().turns),
                    fewest_turns(cells, pebbles)
                );
            }
        }
    }

    #[test]
    fn schedules_are_legal_and_optimal() {
        for cells in 1..=150 {
            for pebbles in pebbles_needed(cells)..=20 {
                let start = Pebble::new(cells, Some(pebbles));
                let end = Schedule::new(cells, pebbles)
                    .try_fold(start, |game, step| game.after(step))
                    .unwrap();
                assert_eq!(
                    (end.outcome(), Some(end.turns())),
                    (Outcome::Cleared, fewest_turns(cells, pebbles))
                );
            }
        }
    }

    #[test]
    fn best_moves_are_those_that_save_a_turn() {
        let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(1));
        let left = |game: &Pebble| game.best_play(&search).unwrap().unwrap().count();
        let mut game = Pebble::new(9, Some(5));
        for _ in 0..300 {
            let moves = game.legal_moves().unwrap();
            let saving: Vec<_> = moves
                .iter()
                .copied()
                .filter(|&mv| left(&game.after(mv).unwrap()) < left(&game))
                .collect();
            assert_eq!(game.best_moves(&search).unwrap(), saving);
            assert_eq!(game.best(&search).unwrap().value, Best::Turns(left(&game) as u64));
            game = game.after(random.choice(moves).unwrap()).unwrap();
        }
    }
}
