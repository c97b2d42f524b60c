//! Walks through the game by proof numbers, and adds a lemma for each win that it finds.
//!
//! A position that is won needs no node, since the library knows it. So nodes only steer: an attack wins
//! once a lemma fits, and the defender has lost once each reply misses the envelope of one that does.

use std::time::Duration;

use rustc_hash::FxHashMap;
use web_time::Instant;

use super::frame::{self, Frame, Position, SIDE};
use super::guesses;
use super::library::{BYTES_PER_LEMMA, Lemma, Library};
use crate::games::gttt::Gttt;
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::steering::{Numbers, OpenMoves};
use crate::search::{Bits, Decided, Key, Pacer, Search, Wide};
use crate::syntax::Colour;

/// About the memory that a node takes, with its share of the map.
const BYTES_PER_NODE: usize = 450;

/// About the machine operations of one visit to a position.
const WORK_PER_VISIT: usize = 50_000;

/// Shapes that have more cells in all than this would need too many first lemmas.
const MOST_CELLS_OF_SHAPES: usize = 1 << 10;

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Won,
    Searching,
    /// No move that the search tries wins within its frame. That proves nothing.
    GivenUp,
}

/// What a visit has found.
#[derive(Clone, Copy)]
enum Finding {
    /// The attacker wins. If they are to move, they start on this cell.
    Won(Option<usize>),
    GivenUp,
    Open(Numbers),
}

/// A position that is not known to be won.
struct Node {
    /// There are none once the search has given the position up.
    moves: OpenMoves,
    /// The number of lemmas that have been tried on it.
    lemmas_seen: usize,
}

/// The search for a win of one position.
pub(crate) struct LemmaSearch<'a> {
    pub(super) frame: Frame,
    pub(super) library: Library,
    /// The attacker's first move, once a win has been found that starts with one.
    pub(super) first_move: Option<usize>,
    pub(super) search: &'a Search,
    is_attack: bool,
    nodes: FxHashMap<Key, Node>,
    pacer: Pacer<'a>,
    /// When this call of [`Self::resume`] is to end.
    end_of_turn: Instant,
    /// The number of nodes at which it is to end sooner.
    most_nodes: usize,
}

fn key_of(position: Position, is_attack: bool) -> Key {
    position.free.hashed(position.stones.hashed(Key::default())).then(is_attack.into())
}

impl<'a> LemmaSearch<'a> {
    /// The search for a win by `attacker`, unless `game` is not of the kind that lemmas are about.
    pub(crate) fn new(game: &Gttt, attacker: Colour, search: &'a Search) -> Decided<Option<Self>> {
        let terms = &game.terms;
        let is_weak = !game.has_sets(attacker.other());
        let has_small_shapes =
            terms.span() < SIDE && terms.placements_per_cell <= MOST_CELLS_OF_SHAPES;
        if !is_weak || !game.alternates() || !has_small_shapes || terms.smallest_shape() < 2 {
            return Ok(None);
        }
        let mut pacer = Pacer::new(search);
        let frame = Frame::new(game, attacker, &mut pacer)?;
        let is_attack = game.player() == attacker;
        if !is_attack && frame.start.stones == Wide::NONE {
            return Ok(None);
        }

        let mut library = Library::new();
        for shape in &terms.shapes {
            let envelope = frame::set_of(shape.cells.iter().copied());
            for first in envelope.cells() {
                let stones = envelope ^ Wide::one(first);
                library.add(Lemma { stones, envelope, first, moves: 1, next: Vec::new() });
            }
        }
        let nodes = FxHashMap::default();
        Ok(Some(Self {
            frame,
            library,
            first_move: None,
            search,
            is_attack,
            nodes,
            pacer,
            end_of_turn: Instant::now(),
            most_nodes: 0,
        }))
    }

    /// Goes on for so much `time`, or until it has filled so many bytes of `memory`. It then forgets its
    /// nodes when it next goes on, but keeps its lemmas.
    pub(crate) fn resume(&mut self, time: Duration, memory: usize) -> Decided<Progress> {
        let bytes_of_lemmas = self.library.lemmas.len() * BYTES_PER_LEMMA;
        if 2 * bytes_of_lemmas > memory {
            return Ok(Progress::GivenUp);
        }
        self.end_of_turn = Instant::now() + time;
        self.most_nodes = memory / 2 / BYTES_PER_NODE;
        if self.nodes.len() >= self.most_nodes {
            self.nodes = FxHashMap::default();
        }

        let finding = if self.is_attack {
            self.attack(self.frame.start, Numbers::NO_LIMIT, Wide::NONE)?
        } else {
            self.defend(self.frame.start, Numbers::NO_LIMIT)?
        };
        Ok(match finding {
            Finding::Won(first_move) => {
                self.first_move = first_move;
                Progress::Won
            }
            Finding::GivenUp => Progress::GivenUp,
            Finding::Open(_) => Progress::Searching,
        })
    }

    /// Counts a visit, and takes the node of `key` out of the map, if it has one.
    fn enter(&mut self, key: Key) -> Decided<Option<Node>> {
        self.pacer.add(WORK_PER_VISIT)?;
        Ok(self.nodes.remove(&key))
    }

    /// Puts a `node` that is not won back into the map.
    fn leave(&mut self, key: Key, node: Node) -> Finding {
        let is_given_up = node.moves.edges.is_empty();
        let finding =
            if is_given_up { Finding::GivenUp } else { Finding::Open(node.moves.numbers()) };
        self.nodes.insert(key, node);
        finding
    }

    /// The index of the move to search next, with its limit, unless this visit is over.
    fn choose(&self, node: &Node, limit: Numbers) -> Option<(usize, Numbers)> {
        let has_room = self.nodes.len() < self.most_nodes;
        let may_go_on =
            has_room && Instant::now() < self.end_of_turn && !node.moves.edges.is_empty();
        node.moves.choose(limit).filter(|_| may_go_on)
    }

    /// Searches a `position` in which the attacker is to move, until one of its numbers reaches `limit`. The
    /// `hint` is a move that has beaten another reply, or the empty set.
    fn attack(&mut self, position: Position, limit: Numbers, hint: Wide) -> Decided<Finding> {
        let key = key_of(position, true);
        let node = self.enter(key)?;

        // Step 1. A lemma may fit. In a new position, one that a single stone spoils is a hint too.
        let lemmas = match &node {
            Some(node) => self.library.fitting(position, node.lemmas_seen),
            None => self.library.nearly_fitting(position, 0, 1),
        };
        let mut spoiled_moves = Wide::NONE;
        // Where the attacker has a lemma's move already, the lemmas that follow that move are found too.
        for lemma in lemmas.iter().filter(|lemma| position.empty().has(lemma.first)) {
            if !lemma.envelope.meets(!position.free) {
                return Ok(Finding::Won(Some(lemma.first)));
            }
            spoiled_moves = spoiled_moves | Wide::one(lemma.first);
        }
        let moves = match node {
            Some(node) => node.moves,
            None => self.frame.attacks(position, [hint, spoiled_moves]),
        };
        let mut node = Node { moves, lemmas_seen: self.library.lemmas.len() };

        // Step 2. Try the attacks. One that wins makes a new lemma.
        while let Some((index, limit)) = self.choose(&node, limit) {
            let cell: Wide = node.moves.edges[index].as_set();
            match self.defend(position.after_attack(cell), limit)? {
                Finding::Won(_) => {
                    // Only the start can have no stone, and that needs no lemma.
                    if position.stones != Wide::NONE {
                        self.library.combine(position, cell.first());
                    }
                    return Ok(Finding::Won(Some(cell.first())));
                }
                Finding::GivenUp => _ = node.moves.edges.remove(index),
                Finding::Open(numbers) => node.moves.edges[index].numbers = numbers,
            }
        }
        Ok(self.leave(key, node))
    }

    /// Searches a `position` in which the defender is to move, until one of its numbers reaches `limit`.
    fn defend(&mut self, position: Position, limit: Numbers) -> Decided<Finding> {
        let key = key_of(position, false);
        let known = self.enter(key)?;
        let mut node = known.unwrap_or_else(|| Node { moves: guesses::pass(), lemmas_seen: 0 });
        let mut hint = Wide::NONE;
        while !node.moves.edges.is_empty() {
            self.drop_beaten_replies(position, &mut node);
            if node.moves.edges.is_empty() {
                return Ok(Finding::Won(None));
            }
            let Some((index, limit)) = self.choose(&node, limit) else { break };
            let reply = node.moves.edges[index].as_set();
            match self.attack(position.after_reply(reply), limit, hint)? {
                // The library now has a lemma that beats this reply, and perhaps others.
                Finding::Won(first) => hint = Wide::of(first),
                Finding::GivenUp => node.moves.edges.clear(),
                Finding::Open(numbers) => node.moves.edges[index].numbers = numbers,
            }
        }
        Ok(self.leave(key, node))
    }

    /// Drops each reply of `node` that misses the envelope of a lemma that fits. Any such lemma beats a pass.
    fn drop_beaten_replies(&self, position: Position, node: &mut Node) {
        let lemmas = self.library.fitting(position, node.lemmas_seen);
        node.lemmas_seen = self.library.lemmas.len();
        if lemmas.is_empty() {
            return;
        }
        let replies =
            lemmas.iter().fold(position.empty(), |replies, lemma| replies & lemma.envelope);
        if node.moves.edges[0].cell.is_none() {
            node.moves = self.frame.replies(position, replies);
        } else {
            node.moves.edges.retain(|edge| replies.meets(edge.as_set()));
        }
    }
}
