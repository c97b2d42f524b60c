//! The symmetries of a problem: the automorphisms of its graph that keep its start and its goal.
//!
//! The exact search keeps one of each set of symmetric positions, which `Canonicalizer` picks. A
//! *state* is a position as bits. A node's *needs* are the nodes that it is computed from, and it
//! is one of their *users*.
//!
//! A need is *private* if just one node has it. A node's *cone* is itself and the cones of its
//! private needs. *Twins* are nodes with the same users and cones of one shape, which can be
//! exchanged, as a and b can in `node a node b node c(a, b)`. A tree has vast numbers of such
//! symmetries, and sorting the cones of twins undoes them all. What remains, such as the mirror of
//! a pyramid, is listed.

use rustc_hash::FxHashMap;

use super::super::graph::AdjacencyLists;
use super::problem::PebblingProblem;
use super::space::GraphState;
use crate::search::Key;

/// If more symmetries remain than this, the search does without them. Each one is applied to every
/// state that the search reaches.
const MOST_AUTOMORPHISMS: usize = 48;
/// If finding them takes more steps than this, the search does without them too.
const MOST_STEPS: u32 = 100_000;

/// A problem in which the nodes of each cone are numbered together, and alike for twins.
pub(super) struct ConeLayout {
    pub(super) problem: PebblingProblem,
    /// A sorting network: comparing and exchanging these in order sorts the cones of all twins.
    twin_pairs: Vec<TwinPair>,
    /// The symmetries that remain, each as the image of every node.
    automorphisms: Vec<Vec<usize>>,
}

/// The cones of two twins, each a run of nodes.
#[derive(Clone, Copy)]
struct TwinPair {
    first_start: usize,
    second_start: usize,
    size: usize,
}

/// What a need adds to the shape of its user's cone.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum NeedShape {
    /// A private need is part of the cone, so only its shape matters.
    Private(usize),
    /// Any other need must be the very same node.
    Shared(usize),
}

/// Which nodes are alike. Each class is named by its first node.
struct NodeClasses {
    /// For each node, the first node whose cone has the same shape.
    shapes: Vec<usize>,
    /// For each node, the first of its twins.
    twins: Vec<usize>,
}

impl NodeClasses {
    fn new(problem: &PebblingProblem, users: &AdjacencyLists) -> Self {
        let mut shapes = Vec::new();
        let mut twins = Vec::new();
        let mut first_of_shape = FxHashMap::default();
        let mut first_twin = FxHashMap::default();
        for node in 0..problem.len() {
            let need_shape = |need: usize| match users.of(need).len() {
                1 => NeedShape::Private(shapes[need]),
                _ => NeedShape::Shared(need),
            };
            let mut needs = Vec::from_iter(problem.needs.of(node).map(need_shape));
            needs.sort_unstable();
            let description = (problem.start[node], problem.goal[node], needs);
            let shape = *first_of_shape.entry(description).or_insert(node);
            shapes.push(shape);
            let own_users = Vec::from_iter(users.of(node));
            twins.push(*first_twin.entry((shape, own_users)).or_insert(node));
        }
        Self { shapes, twins }
    }
}

impl ConeLayout {
    /// Renumbers `problem` so that each cone is a run of bits, which shifts can exchange with its
    /// twin's, and then finds the symmetries that remain.
    pub(super) fn new(problem: &PebblingProblem) -> Self {
        let users = problem.needs.reversed();
        let classes = NodeClasses::new(problem, &users);
        let is_private = |&node: &usize| users.of(node).len() == 1;

        // The private needs make a forest. Its postorder keeps each cone together, and is alike for
        // twins once every node's needs are sorted by shape.
        let sorted_private_needs = |node: usize| {
            let mut needs = Vec::from_iter(problem.needs.of(node).filter(is_private));
            needs.sort_by_key(|&need| classes.shapes[need]);
            needs
        };
        let forest = AdjacencyLists::from_iter((0..problem.len()).map(sorted_private_needs));
        let order = forest.postorder((0..problem.len()).filter(|node| !is_private(node)));

        // This is an insertion sort: each cone is compared down through those of its earlier twins.
        let mut starts_of_twins = vec![Vec::new(); problem.len()];
        let mut twin_pairs = Vec::new();
        for (number, &node) in order.iter().enumerate() {
            let size = forest.postorder([node]).len();
            let starts = &mut starts_of_twins[classes.twins[node]];
            starts.push(number + 1 - size);
            for pair in starts.windows(2).rev() {
                twin_pairs.push(TwinPair { first_start: pair[0], second_start: pair[1], size });
            }
        }

        let problem = problem.renumbered(&order);
        let automorphisms = AutomorphismFinder::new(&problem).find_all();
        Self { problem, twin_pairs, automorphisms }
    }
}

/// Finds the automorphisms by backtracking. Of those that differ only by exchanges of twins, it
/// finds one, since sorting the twins does the work of the others.
struct AutomorphismFinder {
    users: AdjacencyLists,
    /// For each node, the first of its twins.
    twins: Vec<usize>,
    /// For each node, a hash that is the same for any node that could be its image.
    invariants: Vec<Key>,
    /// The image of each node that has one so far.
    images: Vec<usize>,
    /// Whether each node is already the image of another.
    is_taken: Vec<bool>,
    found: Vec<Vec<usize>>,
    steps: u32,
}

/// The search for automorphisms has passed [`MOST_AUTOMORPHISMS`] or [`MOST_STEPS`].
struct AutomorphismLimitError;

impl AutomorphismFinder {
    fn new(problem: &PebblingProblem) -> Self {
        let users = problem.needs.reversed();
        let mut invariants: Vec<Key> = Vec::new();
        for node in 0..problem.len() {
            let mut of_needs = Key::default();
            for need in problem.needs.of(node) {
                of_needs = of_needs.with(invariants[need]);
            }
            let invariant = of_needs
                .then(problem.start[node] as u64)
                .then(problem.goal[node] as u64)
                .then(users.of(node).len() as u64);
            invariants.push(invariant);
        }
        Self {
            twins: NodeClasses::new(problem, &users).twins,
            users,
            invariants,
            images: vec![0; problem.len()],
            is_taken: vec![false; problem.len()],
            found: Vec::new(),
            steps: 0,
        }
    }

    /// Returns the automorphisms, or none at all if a limit is passed.
    fn find_all(mut self) -> Vec<Vec<usize>> {
        match self.extend(self.images.len()) {
            Ok(()) => self.found,
            Err(AutomorphismLimitError) => Vec::new(),
        }
    }

    /// Tries every way to give images to the first `count` nodes. It goes from the last of them
    /// down, so that the users of a node have their images before it does.
    fn extend(&mut self, count: usize) -> Result<(), AutomorphismLimitError> {
        self.steps += 1;
        if self.steps >= MOST_STEPS {
            return Err(AutomorphismLimitError);
        }
        if count == 0 {
            if self.found.len() == MOST_AUTOMORPHISMS {
                return Err(AutomorphismLimitError);
            }
            self.found.push(self.images.clone());
            return Ok(());
        }

        let node = count - 1;
        let mut users_of_image = Vec::from_iter(self.users.of(node).map(|user| self.images[user]));
        users_of_image.sort_unstable();
        let mut twins_tried = Vec::new();
        for image in (0..self.images.len()).rev() {
            let fits = !self.is_taken[image]
                && self.invariants[image] == self.invariants[node]
                && self.users.of(image).eq(users_of_image.iter().copied());
            if !fits || twins_tried.contains(&self.twins[image]) {
                continue;
            }
            twins_tried.push(self.twins[image]);
            self.images[node] = image;
            self.is_taken[image] = true;
            self.extend(node)?;
            self.is_taken[image] = false;
        }
        Ok(())
    }
}

/// An automorphism as it acts on states: for each byte of a state, the image of each of its values.
type AutomorphismTable<S> = Vec<[S; 256]>;

/// Picks one state to stand for all its images under the symmetries.
pub(super) struct Canonicalizer<S> {
    /// Each pair of twins, with the bits that either cone would have if it started at node 0.
    twin_pairs: Vec<(TwinPair, S)>,
    /// A table for each automorphism but the identity.
    tables: Vec<AutomorphismTable<S>>,
}

impl<S: GraphState> Canonicalizer<S> {
    /// Makes it for states in which a node's ghost lies `ghost_shift` bits above its pebble.
    pub(super) fn new(layout: &ConeLayout, ghost_shift: usize) -> Self {
        let with_mask = |&pair: &TwinPair| {
            let pebbles = S::of(0..pair.size);
            (pair, pebbles | (pebbles << ghost_shift))
        };
        // The identity is the one map whose images are in order.
        let others = layout.automorphisms.iter().filter(|images| !images.is_sorted());
        Self {
            twin_pairs: layout.twin_pairs.iter().map(with_mask).collect(),
            tables: others.map(|images| tabulate(images, ghost_shift)).collect(),
        }
    }

    /// Returns a state that is the same for all the images of `state`. The search keeps only that
    /// one, since all of them are equally far from the start and from the goal.
    #[inline]
    pub(super) fn canonical(&self, state: S) -> S {
        let mut least = self.with_twins_sorted(state);
        for table in &self.tables {
            let mut image = S::NONE;
            for (index, images_of_byte) in table.iter().enumerate() {
                image = image | images_of_byte[usize::from(state.byte(index))];
            }
            least = least.min(self.with_twins_sorted(image));
        }
        least
    }

    /// Exchanges the cones of twins until the greater of each pair comes first, with no branch.
    #[inline]
    fn with_twins_sorted(&self, mut state: S) -> S {
        for &(pair, mask) in &self.twin_pairs {
            let first = (state >> pair.first_start) & mask;
            let second = (state >> pair.second_start) & mask;
            let difference = (first ^ second).when(first < second);
            state = state ^ (difference << pair.first_start) ^ (difference << pair.second_start);
        }
        state
    }
}

/// Makes the table of the automorphism that gives the nodes these `images`.
fn tabulate<S: GraphState>(images: &[usize], ghost_shift: usize) -> AutomorphismTable<S> {
    let mut images_of_bits = images.to_vec();
    if ghost_shift > 0 {
        images_of_bits.extend(images.iter().map(|image| image + ghost_shift));
    }
    let tabulate_byte = |images_of_byte: &[usize]| {
        std::array::from_fn(|value| {
            let set_bits = (0..images_of_byte.len()).filter(|bit| (value >> bit) & 1 == 1);
            S::of(set_bits.map(|bit| images_of_byte[bit]))
        })
    };
    images_of_bits.chunks(8).map(tabulate_byte).collect()
}
