//! Orders in which the nodes may be pebbled. Each has every node after all that it needs, and a
//! *place* is an index in it.
//!
//! A constructed schedule follows one order, and is only as good as that. Checkpoints want a *narrow*
//! order, in which few nodes are *live* at once: made, and still needed.

use super::super::problem::PebblingProblem;
use super::blocks::last_uses;
use crate::draw::Holding;
use crate::games::pebble_graph::graph::AdjacencyLists;
use crate::search::{Decided, Search};

/// How many times in a row nodes are put off and brought forward.
const NARROWING_PASSES: usize = 3;

/// About how many nodes and needs are visited in smoothing an order.
const WORK_ON_SMOOTHING: usize = 80_000_000;
/// The most rounds of smoothing, each of which ends in narrowing.
const MOST_ROUNDS: usize = 12;
/// How many times in a round the nodes are sorted by where they have drifted to.
const SORTS_PER_ROUND: usize = 12;
/// How many times the nodes drift between two sorts.
const DRIFTS_PER_SORT: usize = 5;

/// Returns the depth-first order from the outputs, and the record's own if that is another.
pub(super) fn plain(problem: &PebblingProblem) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::from_iter(0..problem.len()), problem.declared_order()];
    orders.dedup();
    orders
}

/// Returns an order like `order` that is narrower, by turns putting off each node until it is needed,
/// and bringing forward each that is the last user of another.
pub(super) fn narrowed(
    problem: &PebblingProblem,
    users: &AdjacencyLists,
    order: &[usize],
) -> Vec<usize> {
    let mut order = order.to_vec();
    for _ in 0..NARROWING_PASSES {
        order = with_nodes_put_off(problem, &order);
        order = with_last_users_first(problem, users, &order);
    }
    order
}

/// Returns an order in which nodes that belong together stand together, as the parts of one S-box
/// should. Narrowing alone cannot untangle those, since it moves one node at a time.
///
/// This is the method FORCE of Aloul, Markov and Sakallah. Each node and its users are a *net*, and
/// every node again and again drifts to the centre of the nets that it is in.
pub(super) fn smoothed(
    problem: &PebblingProblem,
    users: &AdjacencyLists,
    order: &[usize],
    search: &Search,
) -> Decided<Vec<usize>> {
    let work_per_round =
        SORTS_PER_ROUND * DRIFTS_PER_SORT * (problem.len() + problem.needs.total());
    let mut order = order.to_vec();
    for _ in 0..(WORK_ON_SMOOTHING / work_per_round).min(MOST_ROUNDS) {
        for _ in 0..SORTS_PER_ROUND {
            search.check()?;
            let places = drifted_places(problem, users, &order);
            order.sort_by(|&one, &other| places[one].total_cmp(&places[other]));
            order = problem.needs.postorder(order);
        }
        order = narrowed(problem, users, &order);
    }
    Ok(order)
}

/// Returns where each node of `order` drifts to. A large net pulls less on each of its nodes.
fn drifted_places(problem: &PebblingProblem, users: &AdjacencyLists, order: &[usize]) -> Vec<f32> {
    let nodes = 0..order.len();
    let mut places = vec![0.0; order.len()];
    for (place, &node) in order.iter().enumerate() {
        places[node] = place as f32;
    }
    // A net is known by the node whose users it has.
    let weights = Vec::from_iter(nodes.clone().map(|net| 1.0 / users.of(net).len().max(1) as f32));
    for _ in 0..DRIFTS_PER_SORT {
        let centre = |net: usize| {
            let sum: f32 = users.of(net).map(|user| places[user]).sum();
            (places[net] + sum) / (1 + users.of(net).len()) as f32
        };
        let centres = Vec::from_iter(nodes.clone().map(centre));
        for node in nodes.clone() {
            let mut pull = centres[node] * weights[node];
            let mut weight = weights[node];
            for net in problem.needs.of(node) {
                pull += centres[net] * weights[net];
                weight += weights[net];
            }
            places[node] = pull / weight;
        }
    }
    places
}

/// Returns the sum of the times for which the nodes of `order` are live. Less is narrower.
pub(super) fn total_lifetime(problem: &PebblingProblem, order: &[usize]) -> u64 {
    let lifetimes = last_uses(problem, order).into_iter().enumerate();
    lifetimes.map(|(place, last)| (last - place) as u64).sum()
}

/// Puts off each node that is the last user of nothing, until just before its own first user.
fn with_nodes_put_off(problem: &PebblingProblem, order: &[usize]) -> Vec<usize> {
    let mut frees_a_pebble = vec![false; order.len() + 1];
    for last in last_uses(problem, order) {
        frees_a_pebble[last] = true;
    }
    let is_fixed = |&(place, &node): &(usize, &usize)| {
        frees_a_pebble[place] || problem.goal[node] == Holding::Pebble
    };
    let fixed = order.iter().enumerate().filter(is_fixed);
    problem.needs.postorder(fixed.map(|(_, &node)| node))
}

/// Brings forward each node that is the last user of another, to as soon as it is ready.
fn with_last_users_first(
    problem: &PebblingProblem,
    users: &AdjacencyLists,
    order: &[usize],
) -> Vec<usize> {
    let needs = &problem.needs;
    let mut needs_left = Vec::from_iter((0..problem.len()).map(|node| needs.of(node).len()));
    let mut users_left = Vec::from_iter((0..problem.len()).map(|node| users.of(node).len()));
    let mut is_placed = vec![false; problem.len()];
    let mut placed = Vec::with_capacity(order.len());
    let mut urgent = Vec::new();
    for &next in order {
        urgent.push(next);
        while let Some(node) = urgent.pop() {
            if is_placed[node] {
                continue;
            }
            is_placed[node] = true;
            placed.push(node);
            for user in users.of(node) {
                needs_left[user] -= 1;
            }
            for need in needs.of(node) {
                users_left[need] -= 1;
            }

            // A node may have become ready, or have become the last user of one of these needs.
            let awaits_one_user =
                |need: usize| users_left[need] == 1 && problem.goal[need] != Holding::Pebble;
            let nearly_free = needs.of(node).filter(|&need| awaits_one_user(need));
            for user in nearly_free.flat_map(|need| users.of(need)).chain(users.of(node)) {
                if needs_left[user] == 0 && !is_placed[user] && needs.of(user).any(awaits_one_user)
                {
                    urgent.push(user);
                }
            }
        }
    }
    placed
}
