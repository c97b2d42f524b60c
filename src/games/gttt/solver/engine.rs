//! Runs searches on a board of up to 128 cells: how deep, for how long, and on how many threads.

use super::super::rules::Terms;
use super::census::Census;
use super::family::{self, Families};
use super::searcher::{Packed, Searcher, UNLIMITED};
use crate::games::gttt::Pace;
use crate::search::{Bits, Decided, Legacy, Search, SharedSearch, Undecided, race};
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

/// The solver of one game.
pub(in crate::games::gttt) struct Engine<'a> {
    pub(in crate::games::gttt) placements: Vec<u128>,
    /// It is there until the engine is dropped. It knows positions by their sets alone, and so
    /// serves any later game too.
    table: Option<Legacy>,
    search: &'a Search,
    nodes: u64,
}

/// The answer, if `share` nodes on each thread find it, and the nodes.
fn run<S: Packed, const N: usize, const W: usize>(
    shared: &mut SharedSearch<W>,
    sets: Families<'_, u128>,
    (moves, pace): (u32, Pace),
    share: u64,
    search: &Search,
) -> (Option<bool>, u64) {
    let [ours, theirs] =
        [sets.ours, sets.theirs].map(|sets| Vec::from_iter(sets.iter().map(|&set| S::unpack(set))));
    let sets = Families { ours: &ours, theirs: &theirs };
    let (answer, nodes) = race(search, share, |meter| {
        meter.period = sets.period();
        Ok(Searcher::<S, N, W>::new(shared, meter).ask(sets, moves, pace)?.is_some())
    });
    shared.count(nodes, search.memory());
    (answer, nodes)
}

impl<'a> Engine<'a> {
    const FIRST_SHARE: u64 = 1 << 9;
    /// The likelier outcome of a question gets so many times the nodes of the other.
    const ODDS: u64 = 8;

    /// `None` if the board is too large.
    pub(in crate::games::gttt) fn new(terms: &Terms, search: &'a Search) -> Option<Self> {
        let (width, height) =
            terms.board.size().filter(|(width, height)| width * height <= CELLS)?;
        let bits =
            |cells: Vec<Cell>| u128::of(cells.iter().filter_map(|cell| cell.index(width, height)));
        let mut placements: Vec<_> = terms.placed(terms.board).map(bits).collect();
        placements.sort_unstable_by_key(|set| std::cmp::Reverse(set.reverse_bits()));
        placements.dedup();
        let table = match (search.inherit(), width * height) {
            (Some(table @ Legacy::Narrow(_)), ..=64) | (Some(table @ Legacy::Wide(_)), 65..) => {
                table
            }
            (_, ..=64) => Legacy::Narrow(SharedSearch::default()),
            (_, 65..) => Legacy::Wide(SharedSearch::default()),
        };
        let engine = Self { placements, table: Some(table), search, nodes: 0 };
        (engine.placements.len() <= PLACEMENTS).then_some(engine)
    }

    /// The attacker's family and the defender's, as far as they matter within `moves`.
    fn families(
        &self,
        Question { attacker, defender, pace, strong }: Question,
        moves: u32,
    ) -> [Vec<u128>; 2] {
        let rivals = if strong { &self.placements[..] } else { &[] };
        [
            family::family(&self.placements, attacker, defender, moves),
            family::family(rivals, defender, attacker, pace.replies(moves)),
        ]
    }

    /// One bounded try.
    fn try_sets(
        &mut self,
        sets: Families<'_, u128>,
        limit: (u32, Pace),
        share: u64,
    ) -> Decided<Option<bool>> {
        let (answer, nodes) = match &mut self.table {
            _ if sets.ours.first().is_none_or(|&set| set == 0) => (Some(!sets.ours.is_empty()), 0),
            Some(Legacy::Narrow(shared)) => {
                run::<u64, 64, 2>(shared, sets, limit, share, self.search)
            }
            Some(Legacy::Wide(shared)) => {
                run::<u128, 128, 3>(shared, sets, limit, share, self.search)
            }
            Some(Legacy::Single(..)) | None => (None, 0),
        };
        self.nodes += nodes;
        if answer.is_none() {
            self.search.check()?;
            let millions = self.nodes / 1_000_000;
            self.search.report(|| text!("{millions} million positions", "{millions} 百万局面"));
        }
        Ok(answer)
    }

    pub(super) fn attempt(
        &mut self,
        question: Question,
        moves: u32,
        share: u64,
    ) -> Decided<Option<bool>> {
        let [ours, theirs] = &self.families(question, moves);
        self.try_sets(Families { ours, theirs }, (moves, question.pace), share)
    }

    /// Tries with ever larger shares. The table grows between them.
    fn settle(&mut self, sets: Families<'_, u128>, limit: (u32, Pace)) -> Decided<bool> {
        let mut share = Self::FIRST_SHARE;
        loop {
            if let Some(answer) = self.try_sets(sets, limit, share)? {
                return Ok(answer);
            }
            share = (4 * share).min(1 << 24);
        }
    }

    /// Whether the attacker wins with exactly this limit on their moves.
    pub(in crate::games::gttt) fn wins_in(
        &mut self,
        question: Question,
        moves: u32,
    ) -> Decided<bool> {
        let [ours, theirs] = &self.families(question, moves);
        self.settle(Families { ours, theirs }, (moves, question.pace))
    }

    /// Whether the defender can stop the attacker, where that is the likely answer.
    pub(in crate::games::gttt) fn holds(&mut self, question: Question) -> Decided<bool> {
        self.wins_in(question, UNLIMITED).map(|wins| !wins)
    }

    /// Whether an attacker who is to move can be kept from all of these sets.
    pub(super) fn stops(&mut self, sets: &[u128]) -> Decided<bool> {
        self.settle(Families::weak(sets), (UNLIMITED, Pace::ATTACK)).map(|wins| !wins)
    }

    /// Whether the attacker wins within `most` moves of their own. Wins are found soonest by
    /// deepening a move at a time, and draws by searching to the end, so the two take turns with
    /// growing shares. Deepening gets the larger share once it has found a win of the weak game.
    pub(in crate::games::gttt) fn wins_within(
        &mut self,
        question: Question,
        most: u32,
    ) -> Decided<bool> {
        // Along a line of play, the table often has the answer.
        if most == UNLIMITED
            && let Some(wins) = self.attempt(question, most, Self::FIRST_SHARE)?
        {
            return Ok(wins);
        }
        let (mut moves, mut share, mut is_hopeful) = (0, Self::FIRST_SHARE, false);
        let known = |why: Undecided, moves: u32| {
            let moves = moves.saturating_sub(1);
            why.knowing(&text!(
                "proved so far: no win takes {moves} moves or fewer",
                "ここまでの証明: {moves} 手以内の勝ちはありません"
            ))
        };
        loop {
            let lesser = (share / Self::ODDS).max(Self::FIRST_SHARE);
            let (near, far) =
                if is_hopeful || most < UNLIMITED { (share, lesser) } else { (lesser, share) };
            while let Some(wins) =
                self.attempt(question, moves, near).map_err(|why| known(why, moves))?
            {
                if wins || moves >= most.min(CELLS as u32) {
                    return Ok(wins);
                }
                let weak = Question { strong: false, ..question };
                is_hopeful = is_hopeful
                    || (question.strong && self.attempt(weak, moves, near)? == Some(true));
                moves += 1;
                if moves % 4 == 0
                    && self.attempt(question, UNLIMITED, Self::FIRST_SHARE)? == Some(false)
                {
                    return Ok(false);
                }
            }
            match self.attempt(question, UNLIMITED, far).map_err(|why| known(why, moves))? {
                Some(wins) if !wins || most == UNLIMITED => return Ok(wins),
                _ => share = (2 * share).min(1 << 26),
            }
        }
    }

    pub(in crate::games::gttt) fn wins(&mut self, question: Question) -> Decided<bool> {
        self.wins_within(question, UNLIMITED)
    }

    /// The fewest moves in which the attacker wins, given that they do.
    pub(in crate::games::gttt) fn length(&mut self, question: Question) -> Decided<u32> {
        let mut moves = 0;
        while moves < UNLIMITED && !self.wins_in(question, moves)? {
            moves += 1;
        }
        Ok(moves)
    }

    /// The cells of `empty`, in the order in which a search within `moves` would try them.
    pub(in crate::games::gttt) fn ranked(
        &self,
        question: Question,
        moves: Option<u32>,
        empty: u128,
    ) -> Vec<u128> {
        let [ours, theirs] = &self.families(question, moves.unwrap_or(UNLIMITED));
        let sets =
            if question.pace.is_ours { Families::weak(ours) } else { Families { ours, theirs } };
        Census::<u128, CELLS>::of_race(sets).ranked(empty).collect()
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        if let Some(table) = self.table.take() {
            self.search.bequeath(table);
        }
    }
}
