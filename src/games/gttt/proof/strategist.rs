//! Turns the solver's answers into a strategy that covers every reply. Every choice rests on an
//! exact answer, so it is the same on any number of threads.

use rustc_hash::FxHashSet;

use super::super::solver::{Defences, Engine, Question};
use super::super::{Gttt, Pace};
use super::draft::{Draft, Play};
use crate::search::{Bits, Decided, Search};
use crate::syntax::Colour;

/// Positions with no more stones than this are written once for all their symmetric copies.
const SYMMETRIC: u32 = 10;

/// The strategy of each of `players`, who win if `must_win` and otherwise do not lose.
pub(super) fn write(
    game: &Gttt,
    players: &[Colour],
    must_win: bool,
    engine: &mut Engine<'_>,
    search: &Search,
) -> Decided<String> {
    let (width, height) = game.terms.board.size().unwrap_or_default();
    let mut writer = Writer {
        game,
        symmetries: game.terms.symmetries(),
        engine,
        draft: Draft::new((width, height), search),
        defences: Defences::default(),
        seen: FxHashSet::default(),
        all: u128::of(0..width * height),
        player: Colour::Black,
        must_win,
    };
    for &player in players {
        let Question { attacker: own, defender: other, pace, .. } = game.question(player);
        writer.draft.begin_strategy(player);
        (writer.player, writer.seen) = (player, FxHashSet::default());
        if game.win.is_none() {
            writer.position(own, other, pace, writer.all)?;
        }
    }
    Ok(writer.draft.finish())
}

/// The least of a position's images.
pub(super) fn least_image(symmetries: &[Vec<usize>], stones: [u128; 2]) -> [u128; 2] {
    let image =
        |map: &Vec<usize>| stones.map(|stones| u128::of(stones.cells().map(|cell| map[cell])));
    symmetries.iter().map(image).min().unwrap_or(stones)
}

struct Writer<'a, 'e> {
    game: &'a Gttt,
    engine: &'a mut Engine<'e>,
    symmetries: Vec<Vec<usize>>,
    draft: Draft<'a>,
    defences: Defences,
    seen: FxHashSet<[u128; 2]>,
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

    /// The order of a turn's stones does not matter, so the opponent's next goes on the `later`
    /// cells.
    fn position(&mut self, own: u128, other: u128, pace: Pace, later: u128) -> Decided<()> {
        if pace.is_ours {
            return self.own_turn(own, other, pace);
        }
        let mut replies = (later & !(own | other)).cells().map(u128::one);
        replies.try_for_each(|reply| {
            self.position(own, other | reply, pace.next(), later & !(reply - 1))
        })
    }

    /// Whether the checker can see for itself that the strategist, who is to move, is done.
    fn is_plain_to_see(&self, own: u128, other: u128, pace: Pace) -> bool {
        let danger =
            || self.needs(other, own).map(|need| 0.5_f64.powi(need.count() as i32)).sum::<f64>();
        own | other == self.all
            || (self.game.terms.can_win(self.player)
                && self.needs(own, other).any(|need| need.count() <= pace.left))
            || (!self.must_win
                && danger() < if pace.is_plain() { 0.999_999 } else { f64::MIN_POSITIVE })
    }

    fn own_turn(&mut self, own: u128, other: u128, pace: Pace) -> Decided<()> {
        let maps = if (own | other).count() <= SYMMETRIC { self.symmetries.len() } else { 0 };
        if self.is_plain_to_see(own, other, pace)
            || !self.seen.insert(least_image(&self.symmetries[..maps], [own, other]))
        {
            return Ok(());
        }
        let play = if self.must_win {
            self.winning(own, other, pace)?
        } else {
            self.holding(own, other, pace)?
        };
        self.draft
            .line(if self.player == Colour::Black { [own, other] } else { [other, own] }, &play)?;
        match play {
            Play::Move(cell, _) => self.position(own | cell, other, pace.next(), self.all),
            Play::Guard(_) => Ok(()),
        }
    }

    /// The first move of a shortest win, which makes a small proof.
    fn winning(&mut self, own: u128, other: u128, pace: Pace) -> Decided<Play> {
        let question =
            Question { attacker: own, defender: other, pace, strong: !self.game.terms.weak };
        let moves = self.engine.length(question)?;
        for cell in self.engine.ranked(question, Some(moves), self.all & !(own | other)) {
            if self.engine.wins_in(
                Question { attacker: own | cell, pace: pace.next(), ..question },
                moves - 1,
            )? {
                return Ok(Play::Move(cell, Some(moves)));
            }
        }
        unreachable!("a won position has a winning move")
    }

    /// A guard, which ends the branch, or else a move that holds.
    fn holding(&mut self, own: u128, other: u128, pace: Pace) -> Decided<Play> {
        let weak = Question {
            attacker: other,
            defender: own,
            pace: Pace { is_ours: false, ..pace },
            strong: false,
        };
        let strong = !self.game.terms.weak && !self.engine.holds(weak)?;
        if !strong && pace.is_plain() {
            let guard =
                self.defences.guard(self.engine, other, own, &mut |wall| self.draft.wall(&wall))?;
            return Ok(Play::Guard(guard.expect("the defender holds")));
        }
        let question = Question { strong, ..weak };
        for cell in self.engine.ranked(question, None, self.all & !(own | other)) {
            if self.engine.holds(Question {
                defender: own | cell,
                pace: weak.pace.next(),
                ..question
            })? {
                return Ok(Play::Move(cell, None));
            }
        }
        unreachable!("a drawn position has a move that holds")
    }
}
