//! Decides positions of a board that is too large to search whole.
//!
//! Three searches can. That by zones finds a win on any board, as a *plan*, and that by lemmas finds a long
//! one of the weak game. Neither can show that there is none. That of the *live* cells, which are the empty
//! ones of the placements that are still open, settles a position of a finite board either way, if those
//! cells are few enough. The *attacker* is the player whose win is in question, and to *refute* a win within
//! some moves is to show that there is none.

use std::ops::RangeInclusive;

use web_time::Instant;

use super::large_board::{self, LargeBoardEngine, Share, ZoneEntry, ZonePlan};
use super::lemma_search::{LemmaSearch, Progress};
use super::live_search::LiveSearch;
use crate::games::gttt::Gttt;
use crate::hypergraph::solver::tree_search::UNLIMITED;
use crate::hypergraph::{StoneGame, messages};
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::text;

/// The longest win that the search by zones looks for.
const LONGEST_WIN: u32 = 64;

/// The searches take turns. That of live cells has so many nodes in its first, and each later turn doubles
/// what it has had. That by zones has as many.
const FIRST_NODES: u64 = 1 << 10;

/// So many nodes are enough for zones to find most wins, and those are shorter than the wins of lemmas. Zones
/// have them as a head start where there are no lemmas, and else before a proof is written.
const NODES_FOR_MOST_PLANS: u64 = 1 << 18;

/// Lemmas are far likelier to find a long win, so they have this many times as long as the others have taken.
const ODDS_OF_LEMMAS: u32 = 2;

/// Answers questions about the positions of one large board.
pub(super) struct LargeAnalysis<'a> {
    search: &'a Search,
    /// The engine of the search by zones, which is made when it is first needed.
    zones: Option<LargeBoardEngine<'a>>,
    /// The last win that the search by zones has found.
    plan: Option<ZonePlan>,
    /// The search by lemmas, if that is the one that has found the last win.
    lemmas: Option<LemmaSearch<'a>>,
    /// For Black and for White, the moves within which the last search of live cells has found no win.
    pub(super) bounds: [Option<u32>; 2],
}

/// Says that a question is left open because no method here settles it, whatever the budget.
fn out_of_reach() -> Undecided {
    Undecided(text!(
        "this board is too large to search whole, and no other argument decides it",
        "この盤は大きすぎて全体を探索できず、ほかの方法でも決定できません"
    ))
}

impl<'a> LargeAnalysis<'a> {
    pub(super) fn new(search: &'a Search) -> Self {
        Self { search, zones: None, plan: None, lemmas: None, bounds: [None; 2] }
    }

    fn zones(&mut self) -> &mut LargeBoardEngine<'a> {
        self.zones.get_or_insert_with(|| LargeBoardEngine::new(self.search))
    }

    /// Which of `attackers` wins, if either does.
    pub(super) fn winner(&mut self, game: &Gttt, attackers: &[Colour]) -> Decided<Option<Colour>> {
        self.plan = None;
        self.lemmas = None;
        for &attacker in attackers {
            let winner = self.search_in_turns(game, attackers, attacker)?;
            if winner.is_some() {
                return Ok(winner);
            }
        }
        Ok(None)
    }

    /// Gives each search its turns, until one of `attackers` is found to win, or the search of the live
    /// cells shows that `attacker` does not.
    fn search_in_turns(
        &mut self,
        game: &Gttt,
        attackers: &[Colour],
        attacker: Colour,
    ) -> Decided<Option<Colour>> {
        let mut live = LiveSearch::new(game, attacker, UNLIMITED, self.search)?;
        let mut lemmas = LemmaSearch::new(game, attacker, self.search)?;
        let uses_zones = !live.as_ref().is_some_and(LiveSearch::has_few_cells);
        let mut lengths = 1..=LONGEST_WIN;
        let mut nodes = FIRST_NODES;
        while live.is_some() || lemmas.is_some() {
            let start = Instant::now();
            if uses_zones {
                let share = self.share_of_zones(nodes, live.as_ref(), lemmas.is_some());
                if let Some(winner) = self.try_plans(game, attackers, &mut lengths, share)? {
                    return Ok(Some(winner));
                }
            }

            if let Some(live) = &mut live {
                let answer = live.resume(nodes);
                self.bounds[attacker as usize] = live.bound();
                if let Some(wins) = answer? {
                    return Ok(wins.then_some(attacker));
                }
            }

            if let Some(search) = &mut lemmas {
                match search.resume(ODDS_OF_LEMMAS * start.elapsed(), self.memory_of_lemmas())? {
                    Progress::Won => {
                        self.lemmas = lemmas;
                        return Ok(Some(attacker));
                    }
                    Progress::GivenUp => lemmas = None,
                    Progress::Searching => {}
                }
            }
            nodes = nodes.saturating_mul(2);
        }
        let winner = self.find_plan(game, attackers, lengths)?;
        winner.map(Some).ok_or_else(out_of_reach)
    }

    fn memory_of_lemmas(&self) -> usize {
        self.search.memory() / 4
    }

    /// What zones get for a turn in which live cells get so many `nodes`. They have the memory that the
    /// other searches leave.
    fn share_of_zones(&self, nodes: u64, live: Option<&LiveSearch<'_>>, has_lemmas: bool) -> Share {
        let memory = self.search.memory() - live.map_or(0, LiveSearch::memory);
        if has_lemmas {
            Share { nodes, memory: memory - self.memory_of_lemmas() }
        } else {
            Share { nodes: nodes.saturating_add(NODES_FOR_MOST_PLANS), memory }
        }
    }

    /// Does as [`Self::find_plan`] does, until the search by zones has had its `share`. Each length
    /// that it has tried to the end is taken out of `lengths`.
    fn try_plans(
        &mut self,
        game: &Gttt,
        attackers: &[Colour],
        lengths: &mut RangeInclusive<u32>,
        share: Share,
    ) -> Decided<Option<Colour>> {
        self.zones().share = share;
        let mut winner = None;
        while let (None, Some(moves)) = (winner, lengths.clone().next()) {
            let Ok(found) = self.find_plan(game, attackers, moves..=moves) else { break };
            winner = found;
            lengths.next();
        }
        self.zones().share = Share::all_of(self.search);
        if winner.is_none() {
            self.search.check()?;
        }
        Ok(winner)
    }

    /// Looks for a win of each of these `lengths` in turn, by zones. Gives the first of `attackers` for
    /// whom one is found, and keeps its plan.
    pub(super) fn find_plan(
        &mut self,
        game: &Gttt,
        attackers: &[Colour],
        lengths: RangeInclusive<u32>,
    ) -> Decided<Option<Colour>> {
        for moves in lengths {
            for &attacker in attackers {
                if let Some(plan) = large_board::find_win(game, attacker, moves, self.zones())? {
                    self.plan = Some(plan);
                    return Ok(Some(attacker));
                }
            }
        }
        Ok(None)
    }

    /// The proof by zones of the win that has just been found. If the search of live cells found it, that
    /// by zones must find it again, and has `most_nodes` to do so.
    pub(super) fn zone_entries(
        &mut self,
        game: &Gttt,
        winner: Colour,
        most_nodes: u64,
    ) -> Decided<Vec<ZoneEntry>> {
        if self.plan.is_none() && game.win.is_none() {
            let lemmas = self.lemmas.take();
            let more_nodes = if lemmas.is_some() { NODES_FOR_MOST_PLANS } else { most_nodes };
            let nodes = self.zones().nodes().saturating_add(more_nodes);
            let share = Share { nodes, ..Share::all_of(self.search) };
            if self.try_plans(game, &[winner], &mut (1..=LONGEST_WIN), share)?.is_none() {
                return lemmas.ok_or_else(out_of_reach)?.entries(game, winner);
            }
        }
        let plan = self.plan.take();
        large_board::entries(game, winner, plan.as_ref(), self.zones())
    }

    /// The moves that `winner` needs, given that their win has just been found.
    pub(super) fn length(&mut self, game: &Gttt, winner: Colour) -> Decided<u32> {
        // Where many cells are live, zones find the shortest win far sooner, whichever search found a win.
        if self.plan.is_none() && !self.has_few_live_cells(game, winner)? {
            let known = messages::win_of_unknown_length(winner);
            self.find_plan(game, &[winner], 1..=LONGEST_WIN).map_err(|why| why.knowing(&known))?;
        }
        let Some(moves) = self.plan.as_ref().map(ZonePlan::moves) else {
            return self.length_by_live_cells(game, winner);
        };
        // The plan's win is known to be the shortest only if a win in one move fewer is refuted.
        let known = text!(
            "{winner} wins within {moves} moves, but the shortest win is not known",
            "{winner} は {moves} 手以内に勝ちますが、最短手数は不明です"
        );
        let length = match large_board::refutes(game, winner, moves - 1, self.zones()) {
            Ok(true) => Ok(moves),
            Ok(false) => self.length_by_live_cells(game, winner),
            Err(why) => Err(why),
        };
        length.map_err(|why| why.knowing(&known))
    }

    fn has_few_live_cells(&self, game: &Gttt, attacker: Colour) -> Decided<bool> {
        let live = LiveSearch::new(game, attacker, UNLIMITED, self.search)?;
        Ok(live.is_some_and(|live| live.has_few_cells()))
    }

    fn length_by_live_cells(&mut self, game: &Gttt, winner: Colour) -> Decided<u32> {
        let live = LiveSearch::new(game, winner, UNLIMITED, self.search)?;
        let mut live = live.ok_or_else(out_of_reach)?;
        let length = live.length();
        self.bounds[winner as usize] = live.bound();
        length
    }

    /// Whether `attacker` can force a win within `moves` of their own.
    pub(super) fn wins_within(
        &mut self,
        game: &Gttt,
        attacker: Colour,
        moves: u32,
    ) -> Decided<bool> {
        let most = moves.min(LiveSearch::MOST_MOVES);
        let live = LiveSearch::new(game, attacker, most, self.search)?;
        if !live.as_ref().is_some_and(LiveSearch::has_few_cells)
            && let Some(wins) = self.wins_by_zones_within(game, attacker, moves)?
        {
            return Ok(wins);
        }
        live.ok_or_else(out_of_reach)?.wins_within(most)
    }

    /// Whether `attacker` wins within `moves`, if a plan or a refutation tells.
    fn wins_by_zones_within(
        &mut self,
        game: &Gttt,
        attacker: Colour,
        moves: u32,
    ) -> Decided<Option<bool>> {
        if self.find_plan(game, &[attacker], 1..=moves.min(LONGEST_WIN))?.is_some() {
            return Ok(Some(true));
        }
        if large_board::refutes(game, attacker, moves, self.zones())? {
            return Ok(Some(false));
        }
        // The attacker also fails if the defender can win first, with the stones that the defender
        // places meanwhile. `refutes` tries only defences near the stones, and so misses a win that
        // the defender builds far from them.
        let mut rivals = game.contenders();
        rivals.retain(|&player| player != attacker);
        let replies = game.turn_state(attacker).replies(moves.min(LONGEST_WIN));
        Ok(self.find_plan(game, &rivals, 1..=replies)?.map(|_| false))
    }

    /// The cells that a win by `winner` within `moves` needs, if one is found by zones.
    pub(super) fn zone_of_win(
        &mut self,
        game: &Gttt,
        winner: Colour,
        moves: u32,
    ) -> Decided<Vec<Cell>> {
        let plan = large_board::find_win(game, winner, moves, self.zones())?;
        Ok(plan.as_ref().map(ZonePlan::zone).unwrap_or_default())
    }
}
