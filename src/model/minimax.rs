//! Plain minimax with a table: the solver of any game that has none of its own, and the standard
//! that the tests hold the others to.
//!
//! It knows only the rules, and prunes nothing. A game for two is searched depth first. In a game
//! for one, where moves can often be undone, minimax is the search for a shortest path, and that is
//! done breadth first so that cycles do no harm.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Best, Outcome, Rules, Solver};
use crate::search::{Decided, Key, Pacer, Search, Undecided};
use crate::text::text;

/// The most moves in a line of a game for two. The limit protects the stack, and ends the search of
/// a game in which a position can recur.
const MOST_DEPTH: usize = 500;

/// The machine operations that a move is taken to cost, beside the copy of its position.
const WORK_PER_MOVE: usize = 1000;

/// The bytes of one entry of a table, with the slack of a hash table that is growing.
const BYTES_PER_ENTRY: usize = 128;

/// Solves positions of one game, and remembers their values.
pub(crate) struct Minimax<'a> {
    values: FxHashMap<Key, Best>,
    pacer: Pacer<'a>,
}

/// How the breadth-first search first reached a position.
struct PositionArrival<M> {
    /// The index of the arrival at the position before, unless that was the start.
    previous: Option<usize>,
    mv: M,
}

impl<'a> Minimax<'a> {
    pub(crate) fn new(search: &'a Search) -> Self {
        Self { values: FxHashMap::default(), pacer: Pacer::new(search) }
    }

    /// Returns the outcome of perfect play from `game`.
    pub(crate) fn value<G: Solver>(&mut self, game: &G) -> Decided<Best> {
        if game.mover().is_some() {
            return self.value_for_two(game, 0);
        }
        match self.shortest_clearing(game)? {
            Some(moves) => Ok(Best::Turns(moves.len() as u64)),
            None => Ok(Best::Impossible),
        }
    }

    /// Returns the legal moves that keep the value of `game`, in the order of the rules. There is
    /// none once the game has ended, or if it cannot be cleared.
    pub(crate) fn best_moves<G: Solver>(&mut self, game: &G) -> Decided<Vec<G::Move>> {
        let value = self.value(game)?;
        let mut best_moves = Vec::new();
        if game.outcome() != Outcome::Open || value == Best::Impossible {
            return Ok(best_moves);
        }
        for mv in legal_moves(game)? {
            let after = self.play(game, mv.clone())?;
            if counted_from(game, &after, self.value(&after)?) == value {
                best_moves.push(mv);
            }
        }
        Ok(best_moves)
    }

    /// Returns perfect play to the end, which is empty if `game` cannot be cleared.
    pub(crate) fn best_play<G: Solver>(&mut self, game: &G) -> Decided<Vec<G::Move>> {
        if game.mover().is_none() {
            return Ok(self.shortest_clearing(game)?.unwrap_or_default());
        }
        let mut position = game.clone();
        let mut moves = Vec::new();
        while let Some(mv) = self.best_moves(&position)?.into_iter().next() {
            position = self.play(&position, mv.clone())?;
            moves.push(mv);
        }
        Ok(moves)
    }

    /// Returns the value of a position of a game for two, `depth` moves into the search.
    fn value_for_two<G: Solver>(&mut self, game: &G, depth: usize) -> Decided<Best> {
        if game.outcome() != Outcome::Open {
            return Ok(game.final_value());
        }
        let key = game.key();
        if let Some(&value) = self.values.get(&key) {
            return Ok(value);
        }
        if depth == MOST_DEPTH {
            return Err(Undecided(text!(
                "play can go on for more than {MOST_DEPTH} moves, which is too long to search",
                "手順が {MOST_DEPTH} 手を超えて続くため、探索できません"
            )));
        }

        let decider = game.decider();
        let mut best: Option<Best> = None;
        for mv in legal_moves(game)? {
            let after = self.play(game, mv)?;
            let value = counted_from(game, &after, self.value_for_two(&after, depth + 1)?);
            if best.is_none_or(|best| value.rank(decider) < best.rank(decider)) {
                best = Some(value);
            }
        }
        // If the game is open and nobody can move, nobody can win it.
        let best = best.unwrap_or(Best::Draw);

        self.pacer.hold(self.values.len() * BYTES_PER_ENTRY)?;
        self.values.try_reserve(1)?;
        self.values.insert(key, best);
        Ok(best)
    }

    /// Returns the fewest moves that *clear* a game for one, which is to reach its target, or
    /// `None` if no moves do.
    fn shortest_clearing<G: Rules>(&mut self, start: &G) -> Decided<Option<Vec<G::Move>>> {
        let mut seen = FxHashSet::from_iter([start.key()]);
        let mut arrivals: Vec<PositionArrival<G::Move>> = Vec::new();
        let mut queue = VecDeque::from([(start.clone(), None)]);
        while let Some((game, arrival)) = queue.pop_front() {
            if game.outcome() == Outcome::Cleared {
                return Ok(Some(moves_leading_to(arrival, &arrivals)));
            }
            for mv in legal_moves(&game)? {
                let after = self.play(&game, mv.clone())?;
                seen.try_reserve(1)?;
                if !seen.insert(after.key()) {
                    continue;
                }
                let bytes_per_position = size_of::<G>() + after.size() as usize;
                self.pacer.hold(seen.len() * BYTES_PER_ENTRY + queue.len() * bytes_per_position)?;
                queue.try_reserve(1)?;
                queue.push_back((after, Some(arrivals.len())));
                arrivals.try_reserve(1)?;
                arrivals.push(PositionArrival { previous: arrival, mv });
            }
        }
        Ok(None)
    }

    /// Returns the position after a legal move, and charges the move to the budget.
    fn play<G: Rules>(&mut self, game: &G, mv: G::Move) -> Decided<G> {
        self.pacer.add(WORK_PER_MOVE + game.size() as usize)?;
        Ok(game.after(mv).expect("the rules accept every move that they list"))
    }
}

/// Lists the legal moves, or leaves the question undecided if they have no end.
fn legal_moves<G: Rules>(game: &G) -> Decided<Vec<G::Move>> {
    game.legal_moves().ok_or_else(|| {
        Undecided(text!(
            "there is no end to the legal moves, so they cannot all be searched",
            "合法手が無限にあるため、すべてを探索することはできません"
        ))
    })
}

/// Turns the `value` of the position `after` a move into what that move is worth `before` it. For
/// example, `● in 2` after a move of Black's is `● in 3` before it. A choice is not counted as a
/// move.
fn counted_from<G: Rules>(before: &G, after: &G, value: Best) -> Best {
    if after.turns() > before.turns() { value.with_move(before.mover()) } else { value }
}

/// Follows the `arrivals` from the `last` back to the start, and returns their moves in order.
fn moves_leading_to<M: Clone>(mut last: Option<usize>, arrivals: &[PositionArrival<M>]) -> Vec<M> {
    let mut moves = Vec::new();
    while let Some(index) = last {
        moves.push(arrivals[index].mv.clone());
        last = arrivals[index].previous;
    }
    moves.reverse();
    moves
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::search::Budget;
    use crate::syntax::Colour;
    use crate::text::Language;

    /// A number, to which a move adds one of the `steps`. The game ends when the number is 0, and
    /// with two players, whoever made it so has won.
    #[derive(Clone)]
    struct Countdown {
        number: i64,
        steps: &'static [i64],
        /// The number stays from 0 to this.
        most: i64,
        players: u8,
        turns: u64,
    }

    impl Rules for Countdown {
        type Move = i64;
        type IllegalMove = ();
        type Event = ();

        fn play(&mut self, step: i64, _: &mut impl FnMut(&Self, ())) -> Result<(), ()> {
            if self.number == 0 || !(0..=self.most).contains(&(self.number + step)) {
                return Err(());
            }
            self.number += step;
            self.turns += 1;
            Ok(())
        }

        fn legal_moves(&self) -> Option<Vec<i64>> {
            Some(self.steps.iter().copied().filter(|&step| self.after(step).is_some()).collect())
        }

        fn turns(&self) -> u64 {
            self.turns
        }

        fn outcome(&self) -> Outcome {
            match (self.number, self.mover()) {
                (0, Some(loser)) => Outcome::Won(loser.other()),
                (0, None) => Outcome::Cleared,
                _ => Outcome::Open,
            }
        }

        fn mover(&self) -> Option<Colour> {
            (self.players == 2).then(|| Colour::Black.at_move(self.turns + 1))
        }

        fn key(&self) -> Key {
            Key::default().then(self.number as u64).then(self.turns % u64::from(self.players))
        }

        fn size(&self) -> u64 {
            1
        }
    }

    impl Solver for Countdown {}

    fn countdown(players: u8, number: i64, steps: &'static [i64], most: i64) -> Countdown {
        Countdown { number, steps, most, players, turns: 0 }
    }

    fn best_play(game: &Countdown, search: &Search) -> Vec<i64> {
        game.best_play(search).unwrap().unwrap().collect()
    }

    fn why_undecided(game: &Countdown, budget: &Budget) -> String {
        game.best(&budget.search()).unwrap_err().0.get(Language::English).to_owned()
    }

    /// In this subtraction game the winner leaves a multiple of four. Without the table, 200 would
    /// have more than 10⁵⁰ lines.
    #[test]
    fn a_game_for_two_is_solved_by_an_empty_impl() {
        let search = Budget::default().search();
        let game = |number| countdown(2, number, &[-1, -2, -3], number);
        assert_eq!(game(200).best(&search).unwrap().value, Best::Within(Colour::White, 50));
        assert_eq!(game(10).best(&search).unwrap().value, Best::Within(Colour::Black, 3));
        assert_eq!(game(10).best_moves(&search).unwrap(), [-2]);
        assert_eq!(game(8).best_moves(&search).unwrap(), [-1, -2, -3]);
        assert_eq!(game(10).guess(&search), Some(-2));
        assert_eq!(best_play(&game(6), &search), [-2, -1, -3]);
        assert_eq!(countdown(2, 3, &[-2], 3).best(&search).unwrap().value, Best::Draw);
    }

    #[test]
    fn a_solitaire_with_cycles_is_solved() {
        let search = Budget::default().search();
        let game = countdown(1, 1, &[3, -5], 9);
        assert_eq!(game.best(&search).unwrap().value, Best::Turns(5));
        assert_eq!(game.best_moves(&search).unwrap(), [3]);
        assert_eq!(best_play(&game, &search), [3, 3, -5, 3, -5]);

        let always_odd = countdown(1, 1, &[2, -2], 9);
        assert_eq!(always_odd.best(&search).unwrap().value, Best::Impossible);
        assert!(always_odd.best_moves(&search).unwrap().is_empty());
        assert!(best_play(&always_odd, &search).is_empty());
    }

    #[test]
    fn what_is_out_of_reach_is_undecided() {
        let endless = countdown(1, 1, &[2], i64::MAX);
        assert!(why_undecided(&endless, &Budget::new(Duration::ZERO, 1 << 30, 1)).contains("time"));
        assert!(why_undecided(&endless, &Budget::new(Duration::MAX, 0, 1)).contains("memory"));

        let recurring = countdown(2, 1, &[2, -2], 9);
        assert!(why_undecided(&recurring, &Budget::default()).contains("500 moves"));
        assert_eq!(recurring.guess(&Budget::default().search()), Some(2));
    }
}
