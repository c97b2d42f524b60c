//! The symmetries of a problem, which keep its graph, its start and its goal.
//!
//! A node's *cone* is itself, and the cones of the needs that nothing else has. *Twins* are nodes
//! with the same users and cones of one shape, which can be exchanged: a tree has vast numbers of
//! such symmetries, and sorting the cones undoes them all. What remains, such as a pyramid's
//! mirror, is listed.

use rustc_hash::FxHashMap;

use super::super::graph::Lists;
use super::problem::Problem;
use super::state::State;
use crate::draw::Holding;
use crate::search::Key;

/// If more symmetries remain than this, or finding them takes more steps, they are done without.
const MAPS: usize = 48;
const STEPS: u32 = 100_000;

/// A problem in which each cone's nodes are numbered together, and alike for twins.
pub(super) struct Layout {
    pub(super) problem: Problem,
    /// For two cones: their first nodes, and their size. Doing these in order sorts all twins.
    exchanges: Vec<(usize, usize, usize)>,
    maps: Vec<Vec<usize>>,
}

/// A number for each node's cone, the same for those of one shape; and the first of each node's
/// twins.
fn shapes(problem: &Problem, users: &Lists) -> (Vec<usize>, Vec<usize>) {
    let (mut shapes, mut firsts) = (Vec::new(), Vec::new());
    let (mut known, mut twins) = (FxHashMap::default(), FxHashMap::default());
    for node in 0..problem.len() {
        let need =
            |need: usize| if users.of(need).len() == 1 { Ok(shapes[need]) } else { Err(need) };
        let mut needs = Vec::from_iter(problem.needs.of(node).map(need));
        needs.sort_unstable();
        shapes.push(*known.entry((problem.start[node], problem.goal[node], needs)).or_insert(node));
        firsts.push(*twins.entry((shapes[node], Vec::from_iter(users.of(node)))).or_insert(node));
    }
    (shapes, firsts)
}

impl Layout {
    pub(super) fn new(problem: &Problem) -> Self {
        let users = problem.needs.reversed();
        let (shapes, firsts) = shapes(problem, &users);
        let is_own = |&node: &usize| users.of(node).len() == 1;
        let own_needs = |node: usize| {
            let mut needs = Vec::from_iter(problem.needs.of(node).filter(is_own));
            needs.sort_by_key(|&need| shapes[need]);
            needs
        };
        let cones = Lists::from_iter((0..problem.len()).map(own_needs));
        let order = cones.postorder((0..problem.len()).filter(|node| !is_own(node)), |_| true);
        // Twins that have been met, each as its first node. Each new one is sorted in among them.
        let (mut met, mut exchanges) = (vec![Vec::new(); problem.len()], Vec::new());
        for (number, &node) in order.iter().enumerate() {
            let (size, twins) = (cones.postorder([node], |_| true).len(), &mut met[firsts[node]]);
            twins.push(number + 1 - size);
            exchanges.extend(twins.windows(2).rev().map(|pair| (pair[0], pair[1], size)));
        }
        let problem = problem.renumbered(&order);
        Self { maps: Mapper::maps(&problem), problem, exchanges }
    }
}

/// Finds one symmetry for each that differs by more than an exchange of twins.
struct Mapper {
    users: Lists,
    firsts: Vec<usize>,
    /// The same for two nodes if one could be the image of the other.
    colours: Vec<Key>,
    map: Vec<usize>,
    is_taken: Vec<bool>,
    found: Vec<Vec<usize>>,
    steps: u32,
}

impl Mapper {
    fn maps(problem: &Problem) -> Vec<Vec<usize>> {
        let (users, mut colours) = (problem.needs.reversed(), Vec::<Key>::new());
        for node in 0..problem.len() {
            let below =
                problem.needs.of(node).fold(Key::default(), |all, need| all.with(colours[need]));
            let own = |holdings: &[Holding]| holdings[node] as u64;
            colours.push(
                below
                    .then(own(&problem.start))
                    .then(own(&problem.goal))
                    .then(users.of(node).len() as u64),
            );
        }
        let (firsts, count) = (shapes(problem, &users).1, problem.len());
        let mut mapper = Self {
            users,
            firsts,
            colours,
            map: vec![0; count],
            is_taken: vec![false; count],
            found: Vec::new(),
            steps: 0,
        };
        mapper.extend(count).map_or_else(Vec::new, |()| mapper.found)
    }

    /// Gives images to the nodes below `count`, from the top. It is `None` past a limit.
    fn extend(&mut self, count: usize) -> Option<()> {
        self.steps += 1;
        let Some(node) = count.checked_sub(1) else {
            self.found.push(self.map.clone());
            return (self.found.len() <= MAPS).then_some(());
        };
        let mut users = Vec::from_iter(self.users.of(node).map(|user| self.map[user]));
        users.sort_unstable();
        let mut tried = Vec::new();
        for image in (0..self.map.len()).rev() {
            let fits = !self.is_taken[image]
                && self.colours[image] == self.colours[node]
                && self.users.of(image).eq(users.iter().copied());
            if fits && !tried.contains(&self.firsts[image]) {
                tried.push(self.firsts[image]);
                (self.map[node], self.is_taken[image]) = (image, true);
                self.extend(node).filter(|()| self.steps < STEPS)?;
                self.is_taken[image] = false;
            }
        }
        Some(())
    }
}

/// The symmetries as they act on states, in which ghosts come `shift` bits above pebbles.
pub(super) struct Symmetry<S> {
    exchanges: Vec<(usize, usize, S)>,
    /// For each map but the identity, and each byte of a state, the image of each value.
    tables: Vec<Vec<[S; 256]>>,
}

impl<S: State> Symmetry<S> {
    pub(super) fn new(Layout { problem, exchanges, maps }: &Layout, shift: usize) -> Self {
        let count = problem.len();
        let field = |size: usize| S::of(0..size) | S::of(0..size) << shift;
        let table = |map: &Vec<usize>| {
            let image = |bit: usize| if bit < count { map[bit] } else { map[bit - count] + shift };
            let byte = |index: usize| {
                let bits = move |value: usize| {
                    (0..8).filter(move |bit| value >> bit & 1 == 1).map(move |bit| 8 * index + bit)
                };
                std::array::from_fn(|value| {
                    S::of(bits(value).filter(|&bit| bit < count + shift).map(image))
                })
            };
            (0..(count + shift).div_ceil(8)).map(byte).collect()
        };
        Self {
            exchanges: exchanges
                .iter()
                .map(|&(one, other, size)| (one, other, field(size)))
                .collect(),
            tables: maps.iter().filter(|map| !map.is_sorted()).map(table).collect(),
        }
    }

    /// The same for all the images of a state.
    #[inline]
    pub(super) fn canonical(&self, state: S) -> S {
        let image = |table: &Vec<[S; 256]>| {
            table
                .iter()
                .enumerate()
                .fold(S::NONE, |image, (index, byte)| image | byte[usize::from(state.byte(index))])
        };
        self.tables
            .iter()
            .fold(self.sorted(state), |least, table| least.min(self.sorted(image(table))))
    }

    #[inline]
    fn sorted(&self, state: S) -> S {
        self.exchanges.iter().fold(state, |state, &(one, other, field)| {
            let (first, second) = (state >> one & field, state >> other & field);
            let difference = (first ^ second).when(first < second);
            state ^ difference << one ^ difference << other
        })
    }
}
