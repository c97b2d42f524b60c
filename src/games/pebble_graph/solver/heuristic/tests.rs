//! Holds the heuristic to the rules and to its budget, and each step of it to its promise.

use super::super::tests::{cleared_by, game, random_game};
use super::annealing::Annealer;
use super::checkpoints::CheckpointPlan;
use super::knill::KnillPlanner;
use super::loads::Loads;
use super::polish::{Spending, polished};
use super::windows::annealed_by_windows;
use super::*;
use crate::games::pebble_graph::PebbleGraph;
use crate::games::pebble_graph::graph::{AdjacencyLists, GraphFamily};
use crate::search::Budget;
use crate::text::Language;

/// Plays `schedule` by the rules, with the ghosts of `game`, which must have no supply. It must clear
/// the board, and know its own peak.
fn replay(game: &PebbleGraph, problem: &PebblingProblem, schedule: &Schedule) {
    let end = cleared_by(game, game.continuation(problem.on_whole_graph(schedule.moves.clone())));
    assert_eq!(end.pebbles.peak, schedule.peak as u64);
}

/// Returns a long graph in which each node needs some of the few before it, as in a circuit.
fn banded_needs(random: &mut fastrand::Rng, nodes: usize) -> AdjacencyLists {
    let needs_of = |node: usize| {
        let mut needs = Vec::from_iter(node.saturating_sub(6)..node);
        needs.retain(|_| random.u8(..3) == 0);
        needs
    };
    (0..nodes).map(needs_of).collect()
}

/// Returns the best constructed schedule, having replayed it.
fn constructed(game: &PebbleGraph) -> Schedule {
    let problem = PebblingProblem::new(game);
    let search = Budget::default().search();
    let schedule =
        nearest_schedule(&problem, Objective::LeastCost, Effort::Construct, &search).unwrap();
    replay(&game.emptied(None), &problem, &schedule);
    schedule
}

#[test]
fn loads_agree_with_plain_counting() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 1..40 {
        let mut counts = vec![1; length];
        let mut loads = Loads::of(length, std::iter::once(0..length));
        for _ in 0..50 {
            let start = random.usize(..length);
            let times = start..random.usize(start + 1..=length);
            let has_room = counts[times.clone()].iter().all(|&count| count < 6);
            assert_eq!(loads.try_add(times.clone(), 6), has_room);
            for count in &mut counts[times] {
                *count += usize::from(has_room);
            }
        }
    }
}

#[test]
fn knills_plan_for_a_path_is_the_optimum() {
    let search = Budget::default().search();
    for (cells, room, turns) in [(8, 4, 25), (8, 5, 21), (16, 5, 71), (32, 6, 193)] {
        let path = game(GraphFamily::Path.needs(cells), None, 0);
        let problem = PebblingProblem::new(&path);
        let order = Vec::from_iter(0..problem.len());
        let planner = KnillPlanner::new(&problem, &order, room, false, &search).unwrap();
        let schedule = problem.schedule(planner.moves(room, usize::MAX).unwrap());
        replay(&path, &problem, &schedule);
        assert_eq!((schedule.peak, schedule.turns()), (room, turns));
    }
}

#[test]
fn polishing_and_windows_keep_to_the_limits_and_never_cost_more() {
    let search = Budget::default().search();
    let mut random = fastrand::Rng::with_seed(5);
    let mut gains = 0;
    for seed in 0..60 {
        let nodes = random.usize(20..80);
        let ghosts = [0, 1, 4, 1000][seed % 4];
        let game = game(banded_needs(&mut random, nodes), None, ghosts);
        let mut problem = PebblingProblem::new(&game);
        let plan = random.choice(CheckpointPlan::all(&problem)).unwrap();
        let first = plan.schedule(&problem, usize::MAX, &search).unwrap().unwrap();
        problem.supply = (first.peak + random.usize(..4)).min(problem.len());

        let spending = Spending { pebbles: problem.supply, ghosts: ghosts > 0 };
        let second = polished(&problem, &first, spending, &search);
        let third = annealed_by_windows(&problem, &second, 40, seed as u64, &search);
        for [before, after] in [[&first, &second], [&second, &third]] {
            replay(&game, &problem, after);
            assert!(after.peak <= problem.supply && after.cost <= before.cost);
        }
        gains += usize::from(second.cost < first.cost);
    }
    assert!(gains > 50, "polishing gained only {gains} times");
}

#[test]
fn outputs_that_share_little_are_cleaned_up_one_by_one() {
    // Twenty paths of ten nodes each start from node 0.
    let needs = (0..201).map(|node| match node {
        0 => vec![],
        _ if node % 10 == 1 => vec![0],
        _ => vec![node - 1],
    });
    let schedule = constructed(&game(needs.collect(), Some(30), 0));
    assert_eq!((schedule.peak, schedule.turns()), (30, 2 * 201 - 20));
}

#[test]
fn ghosts_clear_a_long_path_with_three_pebbles_and_one_for_its_output() {
    let path = |ghosts| constructed(&game(GraphFamily::Path.needs(100), Some(4), ghosts));
    assert_eq!(path(100).peak, 4);
    assert!(path(0).peak > 7);
}

#[test]
fn constructed_schedules_are_legal_with_any_ghosts() {
    let mut random = fastrand::Rng::with_seed(6);
    for ghosts in [0, 2, 1000].into_iter().cycle().take(60) {
        let nodes = random.usize(5..40);
        constructed(&game(banded_needs(&mut random, nodes), Some(random.u64(3..20)), ghosts));
    }
}

#[test]
#[ignore = "slow"]
fn more_pebbles_or_ghosts_give_no_more_turns() {
    let needs = GraphFamily::Pyramid.needs(24);
    let turns = |supply, ghosts| {
        let schedule = constructed(&game(needs.clone(), Some(supply), ghosts));
        assert!(schedule.peak as u64 <= supply);
        schedule.turns()
    };
    let by_supply = [110, 140, 200, 300].map(|supply| turns(supply, 0));
    assert!(by_supply.is_sorted_by(|more, fewer| more > fewer), "{by_supply:?}");
    assert!(turns(110, 3) <= by_supply[0] && turns(110, 300) <= by_supply[0]);
}

#[test]
fn annealing_and_checkpoints_are_legal_and_know_their_peak() {
    let search = Budget::default().search();
    let mut random = fastrand::Rng::with_seed(4);
    for seed in 0..150 {
        let mut game = random_game(&mut random, 40);
        game.supply = None;
        game.pebbles.peak = game.pebbles.now;
        let mut problem = PebblingProblem::new(&game);
        problem.supply = random.usize(1..20);
        let annealer = Annealer {
            problem: &problem,
            users: &problem.needs.reversed(),
            first: &problem.straight_schedule(),
            least_cost: 0,
            objective: if seed % 2 == 0 { Objective::LeastCost } else { Objective::FewestPebbles },
            memory: usize::MAX,
            search: &search,
        };
        let mut schedules = vec![annealer.run(seed, |sweeps| sweeps as f32 / 30.0)];
        for plan in CheckpointPlan::all(&problem) {
            schedules.push(plan.schedule(&problem, usize::MAX, &search).unwrap().unwrap());
        }
        for schedule in &schedules {
            replay(&game, &problem, schedule);
        }
    }
}

#[test]
fn the_heuristic_does_only_what_its_memory_allows() {
    let path = game(GraphFamily::Path.needs(30_000), None, 0);
    let with_memory = |bytes| path.good_cost(&Budget::new(Duration::MAX, bytes, 1).search());
    let why = with_memory(1 << 20).err().unwrap().0;
    assert!(why.get(Language::English).contains("memory"));
    // Two mebibytes hold the straight schedule, and nothing that would improve on it.
    let cost = with_memory(2 << 20).ok().unwrap();
    assert_eq!((cost.peak, cost.turns), (30_000, 59_999));

    let search = Budget::new(Duration::MAX, 2 << 20, 1).search();
    let why = path.emptied(Some(1000)).good_cost(&search).err().unwrap().0;
    assert!(why.get(Language::English).contains("memory"));
}

#[test]
fn the_heuristic_makes_no_more_moves_than_there_is_time_to_print() {
    let path = game(GraphFamily::Path.needs(200), None, 0);
    let search = Budget::default().search();
    let schedule = path.good_clearing(Duration::from_secs(1), &search).ok().unwrap();
    assert_eq!(schedule.turns(), 399);
}
