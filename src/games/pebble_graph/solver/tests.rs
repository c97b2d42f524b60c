//! Holds the solver to plain search, on graphs with many symmetries.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::super::graph::{AdjacencyLists, Graph, GraphFamily};
use super::*;
use crate::search::Budget;
use crate::syntax::Name;

pub(super) fn game(needs: AdjacencyLists, supply: Option<u64>, ghosts: u64) -> PebbleGraph {
    let names = (0..needs.len()).map(|node| Name::new(&format!("n{node}"))).collect();
    PebbleGraph::new(Arc::new(Graph::new(names, needs)), supply, ghosts)
}

/// Returns a random graph, or two copies of one that share their first nodes and have a common top.
fn random_needs(random: &mut fastrand::Rng, most_nodes: usize) -> AdjacencyLists {
    let is_doubled = random.bool();
    let count = random.usize(1..=if is_doubled { most_nodes / 2 } else { most_nodes });
    let mut needs: Vec<Vec<usize>> = Vec::new();
    for node in 0..count {
        needs.push((0..node).filter(|_| random.usize(..node + 1) < 2).collect());
    }
    if is_doubled {
        let shared = random.usize(..count);
        let copy_of = |node: usize| if node < shared { node } else { node + count - shared };
        for node in shared..count {
            needs.push(needs[node].iter().map(|&need| copy_of(need)).collect());
        }
        needs.push(vec![count - 1, copy_of(count - 1)]);
    }
    needs.into_iter().collect()
}

/// Returns a game on a random graph, after some random moves.
pub(super) fn random_game(random: &mut fastrand::Rng, most_nodes: usize) -> PebbleGraph {
    let needs = random_needs(random, most_nodes);
    let supply = random.u64(1..=needs.len() as u64 + 1);
    let ghosts = random.u64(..6).saturating_sub(2);
    let mut game = game(needs, Some(supply), ghosts);
    for _ in 0..random.usize(..3) * 5 {
        if let Some(mv) = random.choice(game.legal_moves().unwrap()) {
            game = game.after(mv).unwrap();
        }
    }
    game
}

/// Finds the fewest turns by breadth-first search over the plain rules. It reaches larger graphs
/// than minimax does, whose table also tells positions apart by their peaks.
fn fewest_turns(start: &PebbleGraph) -> Option<u64> {
    let mut seen = BTreeSet::from([start.nodes.clone()]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(game) = queue.pop_front() {
        if game.outcome() == Outcome::Cleared {
            return Some(game.turns() - start.turns());
        }
        for mv in game.legal_moves().unwrap() {
            let after = game.after(mv).unwrap();
            if seen.insert(after.nodes.clone()) {
                queue.push_back(after);
            }
        }
    }
    None
}

/// Returns the position after `moves`, which must be legal and clear the board.
pub(super) fn cleared_by(start: &PebbleGraph, mut moves: Continuation<GraphMove>) -> PebbleGraph {
    let end = moves.try_fold(start.clone(), |game, mv| game.after(mv)).unwrap();
    assert_eq!(end.outcome(), Outcome::Cleared);
    end
}

#[test]
fn answers_agree_with_plain_search() {
    let search = Budget::default().search();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..400 {
        let game = random_game(&mut random, 7);
        let turns = fewest_turns(&game);
        let best = turns.map_or(Best::Impossible, Best::Turns);
        assert_eq!(game.best(&search).unwrap().value, best, "{game:?}");

        let mut best_moves = game.legal_moves().unwrap();
        best_moves.retain(|mv| {
            turns.is_some()
                && fewest_turns(&game.after(mv.clone()).unwrap()).map(|left| left + 1) == turns
        });
        assert_eq!(game.best_moves(&search).unwrap(), best_moves, "{game:?}");

        if let Some(turns) = turns {
            let end = cleared_by(&game, game.best_play(&search).unwrap().unwrap());
            assert_eq!(end.turns() - game.turns(), turns);
            let is_optimal = fewest_turns(&game.emptied(game.supply)) == Some(end.turns());
            assert_eq!(end.is_optimal(&search).unwrap(), is_optimal);
        }

        let fewest = (1..).find(|&supply| fewest_turns(&game.emptied(Some(supply))).is_some());
        assert_eq!(game.fewest_pebbles(&search).ok(), fewest);
    }
}

#[test]
fn families_have_their_known_values() {
    let search = Budget::default().search();
    for (family, size, supply, ghosts, turns) in [
        (GraphFamily::Path, 8, 4, 0, 25),
        (GraphFamily::Path, 8, 3, 8, 53),
        (GraphFamily::Tree, 4, 6, 0, 53),
        (GraphFamily::Pyramid, 6, 8, 0, 105),
        (GraphFamily::Path, 100, 100, 0, 199),
    ] {
        let game = game(family.needs(size), Some(supply), ghosts);
        assert_eq!(game.best(&search).unwrap().value, Best::Turns(turns));
    }
}
