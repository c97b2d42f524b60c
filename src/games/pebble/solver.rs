use super::course::Course;
use super::optimum::{fewest_turns, pebbles_needed};
use super::rules::{Pebble, Step};
use super::schedule::Schedule;
use super::search::{Space, State, step};
use crate::model::{Best, Continuation, Outcome, Reasoned, Rules, Solver};
use crate::search::{Bits, Decided, Pacer, Search, Undecided};
use crate::text::text;

impl Pebble {
    /// Every position can be undone to the empty board, so this depends on the settings alone.
    fn is_possible(&self) -> bool {
        self.capacity() >= pebbles_needed(self.cells)
    }

    fn is_settled(&self) -> bool {
        !self.is_possible() || self.outcome() == Outcome::Cleared
    }

    /// The shortest clearings, if the moves so far begin one.
    fn course<'a>(&self, search: &'a Search) -> Decided<Option<Course<'a>>> {
        let mut course = Course::new(self, search);
        Ok((course.has(self, self.turns())? == Some(true)).then_some(course))
    }

    /// The first `wanted` moves that keep to the course; `None` if some cannot be judged.
    fn keeping_to(&self, course: &mut Course<'_>, wanted: usize) -> Decided<Option<Vec<Step>>> {
        let mut steps = Vec::new();
        for step in self.legal_moves().unwrap_or_default() {
            match self
                .after(step)
                .filter(|_| steps.len() < wanted)
                .map(|after| course.has(&after, after.turns()))
                .transpose()?
            {
                Some(None) => return Ok(None),
                Some(Some(true)) => steps.push(step),
                _ => {}
            }
        }
        Ok(Some(steps))
    }

    /// The space to search, this position in it, and the goal.
    fn problem(&self) -> Decided<(Space, State, State)> {
        if self.cells > 64 {
            return Err(Undecided(text!(
                "on more than 64 cells, only the empty board and best play from it can be solved",
                "64 マスを超える盤で解けるのは、石のない局面と、そこから最善を尽くした局面だけです"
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
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let turns = if self.outcome() == Outcome::Cleared {
            Some(0)
        } else if self.placed == 0 || !self.is_possible() {
            fewest_turns(self.cells, self.capacity())
        } else if self.course(search)?.is_some() {
            fewest_turns(self.cells, self.capacity()).map(|all| all - self.turns())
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
        if let Some(mut course) = self.course(search)?
            && let Some(steps) = self.keeping_to(&mut course, usize::MAX)?
        {
            return Ok(steps);
        }
        let (space, from, to) = self.problem()?;
        Ok(space.route(from, to, search)?.openings.cells().map(|bit| step(from, bit)).collect())
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<Step>>> {
        let (mut schedule, mut steps) = (None, Vec::new());
        if !self.is_settled() && self.placed == 0 {
            schedule = Some(Schedule::new(self.cells, self.capacity()));
        } else if !self.is_settled() {
            let (mut game, mut course) = (self.clone(), self.course(search)?);
            while let Some(course) = &mut course
                && let Some(&[step]) = game.keeping_to(course, 1)?.as_deref()
            {
                Pacer::new(search).hold(steps.len() * size_of::<Step>())?;
                search.check()?;
                game = game.after(step).unwrap_or(game);
                steps.push(step);
            }
            if !game.is_settled() {
                let (space, from, to) = game.problem()?;
                space.path(from, to, search, &mut steps)?;
            }
        }
        Ok(Some(Continuation::lazy(steps.into_iter().chain(schedule.into_iter().flatten()))))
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

    /// Every position on a shortest clearing, with the moves that breadth-first search finds there.
    #[test]
    fn the_course_has_just_the_moves_that_search_finds() {
        let search = Budget::default().search();
        for (cells, pebbles) in (2..=18).flat_map(|cells| {
            (pebbles_needed(cells)..=cells.min(7)).map(move |pebbles| (cells, pebbles))
        }) {
            let mut games = vec![Pebble::new(cells, Some(pebbles))];
            let mut course = Course::new(&games[0], &search);
            while games[0].outcome() == Outcome::Open {
                let mut next = std::collections::BTreeMap::new();
                for game in games.iter().step_by(games.len().div_ceil(6)) {
                    let (space, from, to) = game.problem().unwrap();
                    let wanted = Vec::from_iter(
                        space
                            .route(from, to, &search)
                            .unwrap()
                            .openings
                            .cells()
                            .map(|bit| step(from, bit)),
                    );
                    assert_eq!(
                        game.keeping_to(&mut course, usize::MAX).unwrap().unwrap(),
                        wanted,
                        "{cells} {pebbles} {from:b}"
                    );
                    next.extend(
                        wanted
                            .into_iter()
                            .map(|step| game.after(step).unwrap())
                            .map(|game| (game.problem().unwrap().1, game)),
                    );
                }
                games = next.into_values().collect();
            }
        }
    }

    #[test]
    fn best_moves_stay_decided_on_large_boards() {
        let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(2));
        for (cells, pebbles) in [(100, 10), (70, 70), (1 << 39, 41), (1_000_000_000_000, 900)] {
            let (mut game, all) =
                (Pebble::new(cells, Some(pebbles)), fewest_turns(cells, pebbles).unwrap());
            while game.turns() < all.min(if cells > 100 { 20 } else { all }) {
                assert_eq!(game.best(&search).unwrap().value, Best::Turns(all - game.turns()));
                game =
                    game.after(random.choice(game.best_moves(&search).unwrap()).unwrap()).unwrap();
            }
            assert_eq!(game.outcome() == Outcome::Cleared, cells <= 100);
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
