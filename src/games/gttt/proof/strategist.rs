//! Turns the solver's answers into a strategy that covers every reply.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::super::solver::{Engine, Question};
use super::super::{Gttt, Pace};
use super::reader::LINES;

use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::text;

/// Positions with no more stones than this are written once for all their symmetric copies.
const SYMMETRIC: u32 = 16;
/// Steps spent on each try for pairs that end a branch.
const PAIRING_STEPS: u32 = 400;
/// So many of a defender's likeliest moves are compared, for the one that makes the shortest proof.
const COMPARED: usize = 4;
/// The most positions in a strategy, so that two fit in a proof, with room for its other lines.
const POSITIONS: usize = LINES / 2 - 10;
/// Bytes that remembering a position takes, beyond its line.
const ENTRY_BYTES: usize = 64;

/// Adds the strategy by which `player` wins, or does not lose. Every choice in it rests on an exact
/// answer, so it is the same on any number of threads.
pub(super) fn write(
    game: &Gttt,
    player: Colour,
    must_win: bool,
    engine: &mut Engine<'_>,
    search: &Search,
    text: &mut String,
) -> Decided<()> {
    let _ = writeln!(text, "strategy {}", player.letter());
    let (width, height) = game.terms.board.size().unwrap_or_default();
    let (all, seen) = (u128::of(0..width * height), FxHashSet::default());
    let Question { attacker: own, defender: other, pace, .. } = game.question(player);
    let mut writer = Writer { game, engine, search, text, seen, width, all, player, must_win };
    if game.win.is_some() { Ok(()) } else { writer.position(own, other, pace, all) }
}

struct Writer<'a, 'e> {
    game: &'a Gttt,
    engine: &'a mut Engine<'e>,
    search: &'a Search,
    text: &'a mut String,
    seen: FxHashSet<(u128, u128)>,
    width: usize,
    all: u128,
    player: Colour,
    must_win: bool,
}

impl Writer<'_, '_> {
    /// The empty cells of each placement that is open to the player who has `own`.
    fn needs(&self, own: u128, other: u128) -> impl Iterator<Item = u128> {
        self.engine
            .placements
            .iter()
            .filter(move |set| !set.meets(other))
            .map(move |set| set & !own)
    }

    fn empty(&self, own: u128, other: u128) -> u128 {
        self.all & !(own | other)
    }

    /// The Erdős–Selfridge sum of the placements that are open to the opponent.
    fn danger(&self, own: u128, other: u128) -> f64 {
        self.needs(other, own).map(|need| 0.5_f64.powi(need.count() as i32)).sum()
    }

    /// The order of a turn's stones does not matter, so the opponent's next goes on the `later` cells.
    fn position(&mut self, own: u128, other: u128, pace: Pace, later: u128) -> Decided<()> {
        if pace.is_ours {
            return self.own_turn(own, other, pace);
        }
        let mut replies = (self.empty(own, other) & later).cells().map(u128::one);
        replies.try_for_each(|reply| {
            self.position(own, other | reply, pace.next(), later & !(reply - 1))
        })
    }

    fn own_turn(&mut self, own: u128, other: u128, pace: Pace) -> Decided<()> {
        let wins = self.game.terms.can_win(self.player)
            && self.needs(own, other).any(|need| need.count() <= pace.left);
        let safe = if pace.is_plain() { 0.999_999 } else { f64::MIN_POSITIVE };
        if own | other == self.all
            || wins
            || (!self.must_win && self.danger(own, other) < safe)
            || !self.seen.insert(self.key(own, other))
        {
            return Ok(());
        }
        self.keep_within_budget()?;
        let (cell, moves, pairs) = if self.must_win {
            let (cell, moves) = self.winning_move(own, other, pace)?;
            (cell, Some(moves), Vec::new())
        } else {
            let (cell, pairs) = self.holding_move(own, other, pace)?;
            (cell, None, pairs)
        };
        self.write(own, other, cell, moves, &pairs);
        if pairs.is_empty() {
            self.position(own | u128::one(cell), other, pace.next(), self.all)
        } else {
            Ok(())
        }
    }

    fn key(&self, own: u128, other: u128) -> (u128, u128) {
        let image = |map: &Vec<usize>| {
            (
                u128::of(own.cells().map(|cell| map[cell])),
                u128::of(other.cells().map(|cell| map[cell])),
            )
        };
        let maps =
            if (own | other).count() <= SYMMETRIC { &self.engine.symmetries[..] } else { &[] };
        maps.iter().map(image).min().unwrap_or((own, other))
    }

    fn keep_within_budget(&self) -> Decided<()> {
        let positions = self.seen.len();
        if positions.is_multiple_of(1024) {
            self.search.report(|| {
                text!(
                    "writing the proof: {positions} positions",
                    "証明を作成中（{positions} 局面）"
                )
            });
            self.search.check()?;
        }
        if positions > POSITIONS {
            return Err(Undecided(text!(
                "the strategy would have more than {POSITIONS} positions",
                "戦略が {POSITIONS} 局面を超えます"
            )));
        }
        if self.text.len() + positions * ENTRY_BYTES > self.search.memory() {
            Err(Undecided::out_of_memory())
        } else {
            Ok(())
        }
    }

    fn first_that(
        &mut self,
        cells: &[usize],
        mut works: impl FnMut(&mut Engine<'_>, u128) -> Decided<bool>,
    ) -> Decided<Option<usize>> {
        cells
            .iter()
            .find_map(|&cell| {
                works(self.engine, u128::one(cell)).map(|works| works.then_some(cell)).transpose()
            })
            .transpose()
    }

    /// The first move of a shortest win, which makes a small proof, and its length.
    /// Threats are tried first, since each leaves only one
    /// reply.
    fn winning_move(&mut self, own: u128, other: u128, pace: Pace) -> Decided<(usize, u32)> {
        let question =
            Question { attacker: own, defender: other, pace, strong: !self.game.terms.weak };
        let after = |cell: u128| Question { attacker: own | cell, pace: pace.next(), ..question };
        let moves = self.engine.length(question)?;
        let mut cells = self.engine.ranked(own, other, self.empty(own, other), [true, false]);
        let threatening =
            self.needs(own, other).filter(|need| need.count() == 2).fold(0, |all, need| all | need);
        cells.sort_by_key(|&cell| !threatening.has(cell));
        let found =
            self.first_that(&cells, |engine, cell| engine.wins_within(after(cell), moves - 1))?;
        Ok((found.expect("a won position has a winning move"), moves))
    }

    /// The empty cells, likeliest first for a player who only defends.
    fn defences(&self, own: u128, other: u128) -> Vec<usize> {
        self.engine.ranked(own, other, self.empty(own, other), [false, true])
    }

    /// A move with pairs that end the branch, or else one that holds without counter-attack, or
    /// else any that holds.
    fn holding_move(&mut self, own: u128, other: u128, pace: Pace) -> Decided<(usize, Vec<u128>)> {
        let mut cells = self.defences(own, other);
        let paired = |&cell: &usize| {
            Some((cell, self.engine.pairs(other, own | u128::one(cell), PAIRING_STEPS)?))
        };
        if pace.is_plain() {
            if let Some(found) = cells.iter().find_map(paired) {
                return Ok(found);
            }
            let compared = COMPARED.min(cells.len());
            cells[..compared]
                .sort_by_cached_key(|&cell| self.lines_after(own | u128::one(cell), other));
        }
        let pace = Pace { is_ours: false, ..pace };
        let before = Question { attacker: other, defender: own, pace, strong: false };
        let strong = !self.game.terms.weak && !self.engine.holds(before)?;
        let after =
            |cell: u128| Question { defender: own | cell, pace: pace.next(), strong, ..before };
        let found = self.first_that(&cells, |engine, cell| engine.holds(after(cell)))?;
        Ok((found.expect("a drawn position has a move that holds"), Vec::new()))
    }

    /// A rough guess at the lines that a draw still needs, with the opponent to move. A reply that
    /// is already answered needs none, one that pairs can answer needs one, and any other needs
    /// many.
    fn lines_after(&self, own: u128, other: u128) -> u64 {
        let lines = |other: u128| {
            let answers = self.defences(own, other).into_iter().take(2);
            let answers: Vec<_> = answers.map(|cell| own | u128::one(cell)).collect();
            let is_paired =
                |&own: &u128| self.engine.pairs(other, own, PAIRING_STEPS / 4).is_some();
            match answers.first() {
                Some(&own) if !answers.iter().any(is_paired) => {
                    (20.0 * self.danger(own, other).max(0.5).powi(3)) as u64
                }
                _ => 1,
            }
        };
        let replies = self.empty(own, other).cells().map(|reply| other | u128::one(reply));
        replies.filter(|&other| !self.seen.contains(&self.key(own, other))).map(lines).sum()
    }

    fn write(&mut self, own: u128, other: u128, cell: usize, moves: Option<u32>, pairs: &[u128]) {
        for index in self.all.cells() {
            let stone = [(own, self.player), (other, self.player.other())]
                .into_iter()
                .find(|(stones, _)| stones.has(index));
            self.text.extend((index > 0 && index % self.width == 0).then_some('/'));
            self.text.push(stone.map_or('.', |(_, colour)| colour.letter()));
        }
        let name = |index| Cell::from_index(index, self.width);
        let _ = write!(self.text, " {}", name(cell));
        self.text.extend(moves.map(|moves| format!(" {moves}")));
        for pair in pairs {
            let _ =
                write!(self.text, " {}-{}", name(pair.first()), name(pair.without_first().first()));
        }
        self.text.push('\n');
    }
}
