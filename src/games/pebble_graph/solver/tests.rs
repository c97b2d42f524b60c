use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::super::graph::{Graph, Lists, family};
use super::annealing::anneal;
use super::checkpoints::Cutting;
use super::timelines::Timelines;
use super::*;
use crate::draw::Holding;
use crate::search::Budget;
use crate::syntax::Name;

fn game(needs: Lists, supply: u64, ghosts: u64) -> PebbleGraph {
    let names = (0..needs.len()).map(|node| Name::new(&format!("n{node}"))).collect();
    PebbleGraph::new(Arc::new(Graph::new(names, needs)), Some(supply), ghosts)
}

/// A random graph, or two copies of one under a common top, after some random moves.
fn random_game(random: &mut fastrand::Rng, most_nodes: usize) -> PebbleGraph {
    let is_doubled = random.bool();
    let count = random.usize(1..=if is_doubled { most_nodes / 2 } else { most_nodes });
    let mut needs = Vec::from_iter(
        (0..count).map(|node| Vec::from_iter((0..node).filter(|_| random.usize(..node + 1) < 2))),
    );
    if is_doubled {
        let shared = random.usize(..count);
        let copy = |node: usize| if node < shared { node } else { node + count - shared };
        needs.extend(
            needs.clone()[shared..]
                .iter()
                .map(|list| list.iter().map(|&need| copy(need)).collect()),
        );
        needs.push(vec![count - 1, copy(count - 1)]);
    }
    let supply = random.u64(1..=needs.len() as u64 + 1);
    let mut game = game(needs.into_iter().collect(), supply, random.u64(..6).saturating_sub(2));
    for _ in 0..random.usize(..3) * 5 {
        game = random
            .choice(game.legal_moves().unwrap())
            .and_then(|step| game.after(step))
            .unwrap_or(game);
    }
    game
}

/// By breadth-first search over the plain rules.
fn fewest_turns(start: &PebbleGraph) -> Option<u64> {
    let (mut seen, mut open) =
        (BTreeMap::from([(start.nodes.clone(), ())]), VecDeque::from([start.clone()]));
    while let Some(game) = open.pop_front() {
        if game.outcome() == Outcome::Cleared {
            return Some(game.turns() - start.turns());
        }
        let next = game.legal_moves().unwrap().into_iter().map(|step| game.after(step).unwrap());
        open.extend(next.filter(|next| seen.insert(next.nodes.clone(), ()).is_none()));
    }
    None
}

fn replayed(start: &PebbleGraph, steps: impl IntoIterator<Item = Step>) -> PebbleGraph {
    let end = steps.into_iter().try_fold(start.clone(), |game, step| game.after(step)).unwrap();
    assert_eq!(end.outcome(), Outcome::Cleared);
    end
}

#[test]
fn answers_agree_with_plain_search() {
    let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(3));
    for _ in 0..400 {
        let game = random_game(&mut random, 7);
        let turns = fewest_turns(&game);
        assert_eq!(
            game.best(&search).unwrap().value,
            turns.map_or(Best::Impossible, Best::Turns),
            "{game:?}"
        );
        let saves = |&step: &Step| {
            turns.is_some()
                && fewest_turns(&game.after(step).unwrap()).map(|left| left + 1) == turns
        };
        assert_eq!(
            game.best_moves(&search).unwrap(),
            Vec::from_iter(game.legal_moves().unwrap().into_iter().filter(saves)),
            "{game:?}"
        );
        if let Some(turns) = turns {
            let end = replayed(&game, game.best_play(&search).unwrap().unwrap());
            assert_eq!(end.turns() - game.turns(), turns);
            assert_eq!(
                end.is_optimal(&search).unwrap(),
                fewest_turns(&game.afresh(game.supply)) == Some(end.turns())
            );
        }
        let fewest = (1..).find(|&supply| fewest_turns(&game.afresh(Some(supply))).is_some());
        assert_eq!(game.fewest_pebbles(&search).ok(), fewest);
    }
}

#[test]
fn families_have_their_known_values() {
    let search = Budget::default().search();
    for (name, size, supply, ghosts, turns) in [
        ("path", 8, 4, 0, 25),
        ("path", 8, 3, 8, 53),
        ("tree", 4, 6, 0, 53),
        ("pyramid", 6, 8, 0, 105),
        ("path", 100, 100, 0, 199),
    ] {
        assert_eq!(
            game(family(name, size), supply, ghosts).best(&search).unwrap().value,
            Best::Turns(turns)
        );
    }
}

#[test]
fn heuristic_schedules_are_legal_and_know_their_peak() {
    let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(4));
    for seed in 0..150 {
        let mut game = random_game(&mut random, 40);
        (game.supply, game.pebbles.peak) = (None, game.pebbles.now);
        let problem = Problem { supply: random.usize(1..20), ..Problem::new(&game) };
        let users = problem.needs.reversed();
        let timelines = Timelines::new(&problem, &users, &problem.straight());
        let aim = if seed % 2 == 0 { Aim::Turns } else { Aim::Pebbles };
        let annealed = anneal(timelines, aim, seed, &search, |sweep| sweep as f32 / 30.0);
        let cuttings = Cutting::all(problem.len())
            .filter(|_| game.nodes.iter().all(|&holds| holds == Holding::Nothing));
        let cut = cuttings.map(|cutting| {
            cutting.schedule(&problem, usize::MAX, &mut Pacer::new(&search)).unwrap()
        });
        for schedule in cut.chain([annealed]) {
            assert_eq!(
                replayed(&game, problem.steps(&game, &schedule.moves)).pebbles.peak,
                schedule.peak as u64
            );
        }
    }
}
