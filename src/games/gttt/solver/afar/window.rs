//! The cells that an attack keeps to, and what the defender could build anywhere.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::atlas::{Atlas, Opening};
use crate::games::gttt::Gttt;
use crate::games::gttt::solver::engine::{CELLS, PLACEMENTS};
use crate::search::{Bits, Decided, Pacer, counting};
use crate::syntax::{Cell, Colour};

/// A window reaches at least this far around the attacker's stones.
const ROOM: i64 = 6;
/// It is laid around so many of them at most: those of the most advanced placements.
const CENTRES: usize = 24;

pub(super) struct Window {
    /// All are empty.
    pub(super) atlas: Atlas,
    /// The attacker's placements whose empty cells all lie in the window: those, and its stones.
    pub(super) attacks: Vec<(u128, Vec<Cell>)>,
    /// The defender's placements: their empty cells in the window, and how many more they have. One
    /// with none in the window stands for all that touch neither it nor a stone. `None` if the
    /// defender cannot win.
    dangers: Option<Vec<(u128, u32)>>,
}

/// The defender's stones in a window, and how many more may stand anywhere outside a zone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Defence {
    pub(super) stones: u128,
    pub(super) spare: u32,
}

impl Window {
    /// One for a win within `moves`: around the attacker's stones, or if `afresh`, on open ground.
    /// There is none if it would have too many placements to search.
    pub(super) fn new(
        game: &Gttt,
        attacker: Colour,
        moves: u32,
        afresh: bool,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Self>> {
        let (defender, replies) = (attacker.other(), game.pace(attacker).replies(moves));
        let ours = game.openings(
            attacker,
            &game.stones_of(attacker),
            if afresh { 0 } else { moves },
            pacer,
        )?;
        let theirs = game.openings(defender, &game.stones_of(defender), replies, pacer)?;
        let mut centres = Vec::from_iter(afresh.then(|| open_ground(game)));
        for &cell in ours.iter().flat_map(|opening| &opening.held) {
            if centres.len() < CENTRES && !centres.contains(&cell) {
                centres.push(cell);
            }
        }
        let mut atlas = Atlas::default();
        atlas.add(&likeliest(game, &centres, [&ours, &theirs]));
        let attacks = game.openings(attacker, &atlas.cells, moves, pacer)?.into_iter();
        let inside = |Opening { empty, held }| {
            let bits = atlas.bits(&empty);
            (bits.count() as usize == empty.len()).then_some((bits, held))
        };
        let attacks: Vec<_> = attacks.filter_map(inside).collect();
        let near = game.openings(defender, &atlas.cells, replies, pacer)?;
        let split = |Opening { empty, .. }: &Opening| {
            let bits = atlas.bits(empty);
            (bits, empty.len() as u32 - bits.count())
        };
        let mut dangers =
            Vec::from_iter(theirs.iter().chain(&near).map(split).chain([(0, game.least_size())]));
        dangers.sort_unstable();
        dangers.dedup();
        let dangers = game.terms.can_win(defender).then_some(dangers);
        Ok((attacks.len() <= PLACEMENTS).then_some(Self { atlas, attacks, dangers }))
    }

    /// The defender's placements that need at most `most` more stones, not counting the spare ones:
    /// their empty cells in the window, and how many they need.
    pub(super) fn dangers(&self, attacker: u128, defence: Defence, most: u32) -> Vec<(u128, u32)> {
        counting(
            #[inline(always)]
            || {
                let open = self.dangers.iter().flatten().filter(|(set, _)| !set.meets(attacker));
                let needs = open.map(|&(set, outside)| (set & !defence.stones, outside));
                let needs = needs.map(|(set, outside)| (set, set.count() + outside));
                let mut found = Vec::new();
                for danger in needs {
                    if danger.1 <= most {
                        found.push(danger);
                    }
                }
                found
            },
        )
    }

    /// `zone`, grown until the defender cannot win with `replies` more stones wherever outside it
    /// the spare ones stand; `None` if no zone would do.
    pub(super) fn outrun(
        &self,
        attacker: u128,
        defence: Defence,
        replies: u32,
        mut zone: u128,
    ) -> Option<u128> {
        let mut dangers = self.dangers(attacker, defence, replies + defence.spare);
        if dangers.iter().any(|(set, _)| set.count() <= replies) {
            return None;
        }
        loop {
            dangers.retain(|(set, _)| (set & zone).count() <= replies);
            let mut uses = [0_u32; CELLS];
            dangers
                .iter()
                .flat_map(|(set, _)| (set & !zone).cells())
                .for_each(|cell| uses[cell] += 1);
            match (0..CELLS).rev().max_by_key(|&cell| uses[cell]).filter(|_| !dangers.is_empty()) {
                Some(cell) => zone |= u128::one(cell),
                None => return Some(zone),
            }
        }
    }
}

/// A cell with much room around it.
fn open_ground(game: &Gttt) -> Cell {
    let stones = || game.stones.iter().map(|(cell, _)| cell);
    let Some((width, height)) = game.terms.board.size() else {
        let last = stones().map(|cell| cell.x).max();
        return Cell::new(last.map_or(0, |x| x + 2 * (ROOM + game.span())), 0);
    };
    let room = |cell: &Cell| {
        let edge =
            cell.x.min(cell.y).min(width as i64 + 1 - cell.x).min(height as i64 + 1 - cell.y);
        let apart = stones().map(|stone| (stone.x - cell.x).abs().max((stone.y - cell.y).abs()));
        (apart.fold(edge, i64::min), edge, Reverse(*cell))
    };
    game.terms.board.cells().max_by_key(room).unwrap_or(Cell::new(1, 1))
}

/// As many empty cells as have bits: those of either player's most advanced placements, and then
/// those nearest the `centres`.
fn likeliest(game: &Gttt, centres: &[Cell], openings: [&[Opening]; 2]) -> Vec<Cell> {
    let mut weights: BTreeMap<Cell, f64> = BTreeMap::new();
    for (openings, share) in openings.into_iter().zip([1.0, 0.25]) {
        for Opening { empty, .. } in openings {
            let weight = share * 0.2_f64.powi(empty.len() as i32);
            empty.iter().for_each(|&cell| *weights.entry(cell).or_default() += weight);
        }
    }
    let (reach, faint) = (ROOM.max(game.span()), 0.2_f64.powi(game.least_size().min(64) as i32));
    for centre in centres {
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            let cell = game.terms.board.locate(centre.offset(dx, dy));
            if let Some(cell) = cell.filter(|&cell| game.stone(cell).is_none()) {
                *weights.entry(cell).or_default() += 8.0 * faint / (1 + dx * dx + dy * dy) as f64;
            }
        }
    }
    let mut cells = Vec::from_iter(weights);
    cells.sort_by(|one, other| other.1.total_cmp(&one.1));
    cells.into_iter().take(CELLS).map(|(cell, _)| cell).collect()
}
