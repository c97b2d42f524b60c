//! Turns the solver's answers into a strategy that covers every reply.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::super::solver::{Analysis, Engine, Question};
use super::super::{Gttt, Reason};
use super::checker::SIGNATURE;
use super::reader::LINES;
use crate::model::Rules;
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

/// The text of a proof of `game`'s result. Every choice in it rests on an exact answer, so it is
/// the same on any number of threads.
pub(crate) fn prove(game: &Gttt, search: &Search) -> Decided<String> {
    // Half of the memory is for the search's table, and half for the proof.
    let search = &search.split(2);
    let mut analysis = Analysis::new(search);
    let decision = analysis.decision(game)?;
    let result = decision.winner.map_or("draw".to_owned(), |winner| winner.letter().to_string());
    let mut text = format!("{SIGNATURE}\n{}\nresult {result}\n", game.game_line());
    match decision.reason {
        Reason::Pairing(pairing) if game.stones.is_empty() => {
            text += &format!("pairing {pairing}\n")
        }
        Reason::Theorem2 if game.stones.is_empty() => text += "theorem-2\n",
        _ => {
            let too_large = text!(
                "on a board of more than 128 cells, only a draw from the start can be proved",
                "128 マスを超える盤で証明できるのは、初期局面からの引き分けだけです"
            );
            let (engine, (width, height)) = analysis
                .engine(game)
                .ok()
                .zip(game.terms.board.size())
                .ok_or(Undecided(too_large))?;
            let holders = || game.contenders().into_iter().map(Colour::other).collect();
            for player in decision.winner.map_or_else(holders, |winner| vec![winner]) {
                let _ = writeln!(text, "strategy {}", player.letter());
                let (all, must_win) = (u128::of(0..width * height), decision.winner.is_some());
                let (text, seen) = (&mut text, FxHashSet::default());
                Writer { game, engine, search, text, seen, width, all, player, must_win }
                    .start()?;
            }
        }
    }
    Ok(text + "end\n")
}

/// Writes the strategy of one player.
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
    fn start(mut self) -> Decided<()> {
        let Question { attacker: own, defender: other, .. } = self.game.question(self.player);
        match self.game.decider() {
            Some(mover) if mover == self.player => self.own_turn(own, other),
            Some(_) => self.other_turn(own, other),
            None => Ok(()),
        }
    }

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

    fn other_turn(&mut self, own: u128, other: u128) -> Decided<()> {
        let can_win = self.game.terms.can_win(self.player);
        let threats = self
            .needs(own, other)
            .filter(|need| can_win && need.count() == 1)
            .fold(0, |all, need| all | need);
        // A reply that leaves a threat standing loses at once, which needs no line.
        let mut replies =
            self.empty(own, other).cells().filter(|&reply| threats & !u128::one(reply) == 0);
        replies.try_for_each(|reply| self.own_turn(own, other | u128::one(reply)))
    }

    fn own_turn(&mut self, own: u128, other: u128) -> Decided<()> {
        let wins = self.game.terms.can_win(self.player)
            && self.needs(own, other).any(|need| need.count() == 1);
        if own | other == self.all
            || wins
            || (!self.must_win && self.danger(own, other) < 0.999_999)
            || !self.seen.insert(self.key(own, other))
        {
            return Ok(());
        }
        self.keep_within_budget()?;
        let (cell, pairs) = if self.must_win {
            (self.winning_move(own, other)?, Vec::new())
        } else {
            self.holding_move(own, other)?
        };
        self.write(own, other, cell, &pairs);
        if pairs.is_empty() { self.other_turn(own | u128::one(cell), other) } else { Ok(()) }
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

    /// A shortest win makes a small proof. Threats are tried first, since each leaves only one
    /// reply.
    fn winning_move(&mut self, own: u128, other: u128) -> Decided<usize> {
        let question = Question {
            attacker: own,
            defender: other,
            attacker_moves: true,
            strong: !self.game.terms.weak,
        };
        let after =
            |cell: u128| Question { attacker: own | cell, attacker_moves: false, ..question };
        let moves = self.engine.length(question)?;
        let mut cells = self.engine.ranked(own, other, self.empty(own, other), [true, false]);
        let threatening =
            self.needs(own, other).filter(|need| need.count() == 2).fold(0, |all, need| all | need);
        cells.sort_by_key(|&cell| !threatening.has(cell));
        let found =
            self.first_that(&cells, |engine, cell| engine.wins_within(after(cell), moves - 1))?;
        Ok(found.expect("a won position has a winning move"))
    }

    /// The empty cells, likeliest first for a player who only defends.
    fn defences(&self, own: u128, other: u128) -> Vec<usize> {
        self.engine.ranked(own, other, self.empty(own, other), [false, true])
    }

    /// A move with pairs that end the branch, or else one that holds without counter-attack, or
    /// else any that holds.
    fn holding_move(&mut self, own: u128, other: u128) -> Decided<(usize, Vec<u128>)> {
        let mut cells = self.defences(own, other);
        let paired = |&cell: &usize| {
            Some((cell, self.engine.pairs(other, own | u128::one(cell), PAIRING_STEPS)?))
        };
        if let Some(found) = cells.iter().find_map(paired) {
            return Ok(found);
        }
        let compared = COMPARED.min(cells.len());
        cells[..compared]
            .sort_by_cached_key(|&cell| self.lines_after(own | u128::one(cell), other));
        let before =
            Question { attacker: other, defender: own, attacker_moves: false, strong: false };
        let strong = !self.game.terms.weak && !self.engine.holds(before)?;
        let after =
            |cell: u128| Question { defender: own | cell, attacker_moves: true, strong, ..before };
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

    fn write(&mut self, own: u128, other: u128, cell: usize, pairs: &[u128]) {
        for index in self.all.cells() {
            let stone = [(own, self.player), (other, self.player.other())]
                .into_iter()
                .find(|(stones, _)| stones.has(index));
            self.text.extend((index > 0 && index % self.width == 0).then_some('/'));
            self.text.push(stone.map_or('.', |(_, colour)| colour.letter()));
        }
        let name = |index| Cell::from_index(index, self.width);
        let _ = write!(self.text, " {}", name(cell));
        for pair in pairs {
            let _ =
                write!(self.text, " {}-{}", name(pair.first()), name(pair.without_first().first()));
        }
        self.text.push('\n');
    }
}
