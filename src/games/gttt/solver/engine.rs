//! Runs searches on a board of up to 128 cells: how deep, for how long, and on how many threads.

use rustc_hash::FxHashSet;

use super::super::rules::Terms;
use super::family::{self, Census};
use super::pairs::pair_up;
use super::searcher::{Node, Packed, Searcher, Shared, UNLIMITED};
use super::strong::Families;
use crate::games::gttt::{Board, Pace, Surface};
use crate::search::{Bits, Decided, Search, Undecided, race, reflections};
use crate::syntax::Cell;
use crate::text::text;

/// The most cells that can be searched.
pub(super) const CELLS: usize = 128;
/// The most placements that can be searched, since a node can cost the square of their number.
pub(super) const PLACEMENTS: usize = 1 << 14;

/// Can the attacker force a win?
#[derive(Clone, Copy)]
pub(in crate::games::gttt) struct Question {
    pub(in crate::games::gttt) attacker: u128,
    pub(in crate::games::gttt) defender: u128,
    /// The attacker's.
    pub(in crate::games::gttt) pace: Pace,
    /// Whether the defender can win too.
    pub(in crate::games::gttt) strong: bool,
}

/// A search for one width of bitboard, with that width erased.
trait Core {
    /// The answer for a win within `moves`, if `share` nodes on each thread find it, and the nodes.
    fn ask(
        &self,
        question: Question,
        moves: u32,
        share: u64,
        search: &Search,
    ) -> (Option<bool>, u64);
    fn grow(&mut self, entries: u64, memory: usize);
}

struct Fixed<S, const N: usize, const W: usize> {
    placements: Vec<S>,
    shared: Shared<W>,
}

impl<S: Packed, const N: usize, const W: usize> Fixed<S, N, W> {
    fn boxed(placements: &[u128], symmetries: Vec<Vec<usize>>) -> Box<dyn Core> {
        let placements = placements.iter().map(|&set| S::unpack(set)).collect();
        Box::new(Self { placements, shared: Shared::new(symmetries) })
    }
}

impl<S: Packed, const N: usize, const W: usize> Core for Fixed<S, N, W> {
    fn ask(
        &self,
        question: Question,
        moves: u32,
        share: u64,
        search: &Search,
    ) -> (Option<bool>, u64) {
        let node = Node {
            attacker: S::unpack(question.attacker),
            defender: S::unpack(question.defender),
            moves,
        };
        let ours = family::family(&self.placements, node.attacker, node.defender, moves);
        if ours.is_empty() || ours[0] == S::NONE {
            return (Some(!ours.is_empty()), 0);
        }
        let rivals = if question.strong { &self.placements[..] } else { &[] };
        let theirs =
            family::family(rivals, node.defender, node.attacker, question.pace.replies(moves));
        let sets = Families { ours: &ours, theirs: &theirs };
        race(search, share, |meter| {
            meter.period = sets.period();
            let mut searcher = Searcher::<S, N, W>::new(&self.shared, meter, node);
            Ok(searcher.ask(sets, node, question.pace)?.is_some())
        })
    }

    fn grow(&mut self, entries: u64, memory: usize) {
        self.shared.table.grow(entries, memory);
    }
}

/// The maps of a finite board's cells that turn, mirror or shift it, and are seen to keep its
/// `placements`. On a Klein bottle, for one, most shifts do not.
fn symmetries(board: Board, placements: &[u128]) -> Vec<Vec<usize>> {
    let ((width, height), surface) = (board.size().unwrap_or_default(), board.surface());
    let across =
        if surface == Surface::Plane { 1 } else { width << u8::from(surface.is_twisted()) };
    let shifts = Board::plane(across, if surface.joins_top() { height } else { 1 });
    let shifted = |map: &[usize], by: Cell| -> Option<Vec<usize>> {
        let image =
            |&index| board.locate(Cell::from_index(index, width).offset(by.x - 1, by.y - 1));
        map.iter().map(|index| image(index)?.index(width, height)).collect()
    };
    let all: FxHashSet<_> = placements.iter().collect();
    let keeps = |map: &Vec<usize>| {
        placements.iter().all(|set| all.contains(&u128::of(set.cells().map(|cell| map[cell]))))
    };
    let maps = reflections(width, height)
        .flat_map(|map| shifts.cells().filter_map(move |by| shifted(&map, by)));
    // Where there are too many to check quickly, the search does without the rest.
    maps.take((1 << 22) / (placements.len() + 1)).filter(keeps).collect()
}

/// The solver of one game. What it learns of one position serves for the next.
pub(in crate::games::gttt) struct Engine<'a> {
    pub(in crate::games::gttt) placements: Vec<u128>,
    pub(in crate::games::gttt) symmetries: Vec<Vec<usize>>,
    core: Box<dyn Core>,
    search: &'a Search,
    nodes: u64,
}

impl<'a> Engine<'a> {
    const FIRST_SHARE: u64 = 1 << 10;
    /// A question still open at this share is likelier a draw, so deepening then gets the lesser
    /// part.
    const EVEN_SHARE: u64 = 1 << 19;

    /// `None` if the board is too large.
    pub(in crate::games::gttt) fn new(terms: &Terms, search: &'a Search) -> Option<Self> {
        let (width, height) =
            terms.board.size().filter(|(width, height)| width * height <= CELLS)?;
        let bits =
            |cells: Vec<Cell>| u128::of(cells.iter().filter_map(|cell| cell.index(width, height)));
        let mut placements: Vec<_> = terms.placed(terms.board).map(bits).collect();
        placements.sort_unstable_by_key(|set| std::cmp::Reverse(set.reverse_bits()));
        placements.dedup();
        if placements.len() > PLACEMENTS {
            return None;
        }
        let symmetries = symmetries(terms.board, &placements);
        let core = match width * height {
            ..=64 => Fixed::<u64, 64, 2>::boxed(&placements, symmetries.clone()),
            _ => Fixed::<u128, 128, 3>::boxed(&placements, symmetries.clone()),
        };
        Some(Self { placements, symmetries, core, search, nodes: 0 })
    }

    /// One bounded try.
    pub(super) fn attempt(
        &mut self,
        question: Question,
        moves: u32,
        share: u64,
    ) -> Decided<Option<bool>> {
        let (answer, nodes) = self.core.ask(question, moves, share, self.search);
        self.nodes += nodes;
        self.core.grow(2 * self.nodes, self.search.memory());
        if answer.is_none() {
            self.search.check()?;
            let millions = self.nodes / 1_000_000;
            self.search.report(|| text!("{millions} million positions", "{millions} 百万局面"));
        }
        Ok(answer)
    }

    /// Whether the attacker wins within `moves` of their own.
    pub(in crate::games::gttt) fn wins_within(
        &mut self,
        question: Question,
        moves: u32,
    ) -> Decided<bool> {
        let mut share = Self::FIRST_SHARE;
        loop {
            if let Some(answer) = self.attempt(question, moves, share)? {
                return Ok(answer);
            }
            share = share.saturating_mul(4);
        }
    }

    /// Whether the attacker wins at all. Wins are found soonest by deepening a move at a time, and
    /// draws by searching to the end, so the two take turns with growing shares.
    pub(in crate::games::gttt) fn wins(&mut self, question: Question) -> Decided<bool> {
        let (mut moves, mut share) = (1, Self::FIRST_SHARE);
        let known = |why: Undecided, moves: u32| {
            let moves = moves - 1;
            why.knowing(&text!(
                "proved so far: no win takes {moves} moves or fewer",
                "ここまでの証明: {moves} 手以内の勝ちはありません"
            ))
        };
        loop {
            while moves < UNLIMITED / 2 {
                match self
                    .attempt(question, moves, share.min(Self::EVEN_SHARE.max(share / 4)))
                    .map_err(|why| known(why, moves))?
                {
                    Some(true) => return Ok(true),
                    Some(false) => moves += 1,
                    None => break,
                }
                if moves % 4 == 0
                    && self.attempt(question, UNLIMITED, Self::FIRST_SHARE)? == Some(false)
                {
                    return Ok(false);
                }
            }
            if let Some(answer) =
                self.attempt(question, UNLIMITED, share).map_err(|why| known(why, moves))?
            {
                return Ok(answer);
            }
            share = share.saturating_mul(2);
        }
    }

    /// Whether the defender can stop the attacker, where that is the likely answer.
    pub(in crate::games::gttt) fn holds(&mut self, question: Question) -> Decided<bool> {
        self.wins_within(question, UNLIMITED).map(|wins| !wins)
    }

    /// The fewest moves in which the attacker wins, given that they do.
    pub(in crate::games::gttt) fn length(&mut self, question: Question) -> Decided<u32> {
        let mut moves = 0;
        while moves < UNLIMITED && !self.wins_within(question, moves)? {
            moves += 1;
        }
        Ok(moves)
    }

    /// The cells of `empty`, likeliest first for the player who has `own`.
    pub(in crate::games::gttt) fn ranked(
        &self,
        own: u128,
        other: u128,
        empty: u128,
        weights: [bool; 2],
    ) -> Vec<usize> {
        let mut census = Census::<u128, CELLS>::new(&[]);
        for (counts, (own, other)) in weights.into_iter().zip([(own, other), (other, own)]) {
            if counts {
                census.add(&family::family(&self.placements, own, other, UNLIMITED), true);
            }
        }
        let mut cells: Vec<_> = empty.cells().collect();
        cells.sort_by_key(|&cell| std::cmp::Reverse(census.weights[cell]));
        cells
    }

    /// Disjoint pairs of empty cells that stop the attacker, if `steps` steps find some.
    pub(in crate::games::gttt) fn pairs(
        &self,
        attacker: u128,
        defender: u128,
        steps: u32,
    ) -> Option<Vec<u128>> {
        let mut pairs = Vec::new();
        let sets = family::family(&self.placements, attacker, defender, UNLIMITED);
        pair_up::<u128, CELLS>(&sets, steps, &mut |pair| pairs.push(pair)).then_some(pairs)
    }
}
