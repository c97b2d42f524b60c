//! Decides a position by the cheapest argument that works.

use std::ops::RangeInclusive;

use super::super::pairing::Pairing;
use super::super::rules::Gttt;
use super::afar::{self, Entry, Oracle, Plan};
use super::engine::{CELLS, Engine, Question};
use super::searcher::UNLIMITED;
use super::{rows, tiling};

use crate::model::{Outcome, Rules};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::text;

/// The longest win that is looked for on a board too large to search whole.
const LONGEST: u32 = 64;

/// Who wins with perfect play, and why.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub(crate) winner: Option<Colour>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Debug)]
pub(crate) enum Reason {
    Search,
    Pairing(Pairing),
    /// Every placement has three cells side by side, and nobody can force those.
    Theorem2,
    /// Each player is stopped by one of those two, and not by the same.
    Both,
}

impl Reason {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Pairing(_) | Self::Both => "pairing",
            Self::Theorem2 => "theorem-2",
        }
    }

    /// The reason for a draw, from those that stop each player.
    fn and(self, other: Option<Self>) -> Self {
        match (&self, &other) {
            (_, None) | (Self::Theorem2, Some(Self::Theorem2)) => self,
            (Self::Pairing(one), Some(Self::Pairing(other))) if one == other => self,
            (Self::Search, _) | (_, Some(Self::Search)) => Self::Search,
            _ => Self::Both,
        }
    }
}

/// Answers questions about the positions of one game.
pub(in crate::games::gttt) struct Analysis<'a> {
    search: &'a Search,
    /// Made when it is first needed. There is none for a board too large to search whole.
    engine: Option<Option<Engine<'a>>>,
    oracle: Option<Oracle<'a>>,
    /// The win that decided a position of such a board.
    plan: Option<Plan>,
    /// A pairing that blocks the empty board, once one has been looked for.
    blocking: Option<Option<Pairing>>,
}

impl Gttt {
    /// The question whether `attacker` wins from here. The board has at most 128 cells.
    pub(in crate::games::gttt) fn question(&self, attacker: Colour) -> Question {
        let cells = || self.terms.board.cells().enumerate();
        let holding = |colour| {
            u128::of(
                cells()
                    .filter(|&(_, cell)| self.stone(cell) == Some(colour))
                    .map(|(index, _)| index),
            )
        };

        Question {
            attacker: holding(attacker),
            defender: holding(attacker.other()),
            pace: self.pace(attacker),
            strong: !self.terms.weak,
        }
    }

    /// Who might win, the mover first. On an empty board, with one stone a turn, the second player
    /// cannot, or the first could steal their strategy: the paper's Theorem 1.
    pub(in crate::games::gttt) fn contenders(&self) -> Vec<Colour> {
        let second = (self.terms.weak || !self.stones.is_empty() || !self.is_plain())
            .then(|| self.player().other());
        [self.player()]
            .into_iter()
            .chain(second)
            .filter(|&player| self.terms.can_win(player))
            .collect()
    }

    /// Whether the board is finite, and large enough that other arguments are worth trying first.
    fn is_large(&self) -> bool {
        self.terms.board.size().is_some_and(|(width, height)| width * height > 36)
    }

    fn is_searchable(&self) -> bool {
        self.terms.board.size().is_some_and(|(width, height)| width * height <= CELLS)
    }
}

fn out_of_reach() -> Undecided {
    Undecided(text!(
        "this board is too large to search whole, and no other argument decides it",
        "この盤は大きすぎて全体を探索できず、ほかの方法でも決定できません"
    ))
}

impl<'a> Analysis<'a> {
    pub(in crate::games::gttt) fn new(search: &'a Search) -> Self {
        Self { search, engine: None, oracle: None, plan: None, blocking: None }
    }

    pub(in crate::games::gttt) fn engine(&mut self, game: &Gttt) -> Option<&mut Engine<'a>> {
        self.engine.get_or_insert_with(|| Engine::new(&game.terms, self.search)).as_mut()
    }

    fn oracle(&mut self) -> &mut Oracle<'a> {
        self.oracle.get_or_insert_with(|| Oracle::new(self.search))
    }

    pub(in crate::games::gttt) fn decision(&mut self, game: &Gttt) -> Decided<Decision> {
        match game.outcome() {
            Outcome::Won(winner) => Ok(Decision { winner: Some(winner), reason: Reason::Search }),
            _ => self.among(game, game.contenders()),
        }
    }

    /// Which of these players wins, or why each can be stopped.
    fn among(&mut self, game: &Gttt, attackers: Vec<Colour>) -> Decided<Decision> {
        let won = |winner| Decision { winner: Some(winner), reason: Reason::Search };
        let (mut reason, mut open) = (None, Vec::new());
        // A win that is near at hand is found sooner than a pairing is ruled out.
        if !game.is_searchable()
            && let Some(winner) = self.deepen(game, &attackers, 1..=2)?
        {
            return Ok(won(winner));
        }
        for attacker in attackers {
            let stop = match self.argument(game, attacker)? {
                Some(stop) => stop,
                None if self.part_is_stopped(game, attacker)? => Reason::Search,
                None => match self
                    .engine(game)
                    .map(|engine| engine.wins(game.question(attacker)))
                    .transpose()?
                {
                    Some(true) => return Ok(won(attacker)),
                    Some(false) => Reason::Search,
                    None => {
                        open.push(attacker);
                        continue;
                    }
                },
            };
            reason = Some(stop.and(reason));
        }
        match open.is_empty() {
            true => Ok(Decision { winner: None, reason: reason.unwrap_or(Reason::Search) }),
            false => self.deepen(game, &open, 1..=LONGEST)?.map(won).ok_or_else(out_of_reach),
        }
    }

    /// The first of `attackers` for whom a plan of one of these lengths is found. The plan is kept.
    fn deepen(
        &mut self,
        game: &Gttt,
        attackers: &[Colour],
        lengths: RangeInclusive<u32>,
    ) -> Decided<Option<Colour>> {
        for moves in lengths {
            for &attacker in attackers {
                if let Some(plan) = afar::plan(game, attacker, moves, self.oracle())? {
                    self.plan = Some(plan);
                    return Ok(Some(attacker));
                }
            }
        }
        Ok(None)
    }

    /// The proof of the win that [`Self::decision`] has just found, on a board with no engine.
    pub(in crate::games::gttt) fn entries(
        &mut self,
        game: &Gttt,
        winner: Colour,
    ) -> Decided<Vec<Entry>> {
        afar::entries(game, winner, self.plan.take().as_ref(), self.oracle())
    }

    /// Whether `attacker`, who has not won yet, can force a win within `moves`.
    pub(super) fn wins_within(
        &mut self,
        game: &Gttt,
        attacker: Colour,
        moves: u32,
    ) -> Decided<bool> {
        if let Some(engine) = self.engine(game) {
            return engine.wins_within(game.question(attacker), moves.min(CELLS as u32));
        }
        if moves > game.terms.shapes.first().map_or(0, |shape| shape.cells.len() as u32)
            && self.argument(game, attacker)?.is_some()
        {
            return Ok(false);
        }
        if self.deepen(game, &[attacker], 1..=moves.min(LONGEST))?.is_some() {
            return Ok(true);
        }
        // The refuter's defence stays near the stones, and so misses a win that starts afresh.
        let (rivals, replies) = (
            Vec::from_iter(game.contenders().into_iter().filter(|&player| player != attacker)),
            game.pace(attacker).replies(moves.min(LONGEST)),
        );
        let fails = afar::refute(game, attacker, moves, self.oracle())?
            || self.deepen(game, &rivals, 1..=replies)?.is_some();
        if fails { Ok(false) } else { Err(out_of_reach()) }
    }

    fn blocking(&mut self, game: &Gttt) -> Decided<Option<&Pairing>> {
        if self.blocking.is_none() {
            self.blocking = Some(tiling::blocking(&game.terms, self.search)?);
        }
        Ok(self.blocking.iter().flatten().next())
    }

    /// A reason that `attacker` cannot win, found without search.
    fn argument(&mut self, game: &Gttt, attacker: Colour) -> Decided<Option<Reason>> {
        if !game.is_plain() {
            return Ok(None);
        }
        if (self.blocking.is_some() || game.stones.is_empty() || !game.is_searchable())
            && let Some(pairing) = self.blocking(game)?
            && tiling::still_stops(pairing, game, attacker)
        {
            return Ok(Some(Reason::Pairing(pairing.clone())));
        }
        if rows::stop(game, attacker) {
            return Ok(Some(Reason::Theorem2));
        }
        let may_pair = game.is_large() && !game.stones.is_empty();
        let pairing =
            may_pair.then(|| tiling::stopping(game, attacker, self.search)).transpose()?;
        Ok(pairing.flatten().map(Reason::Pairing))
    }

    /// Whether a short search shows that `attacker` cannot even make some part of a small animal.
    /// On a large board that can be far easier than the animal itself.
    fn part_is_stopped(&self, game: &Gttt, attacker: Colour) -> Decided<bool> {
        let parts = match &game.terms.target.figures()[..] {
            [animal] if animal.cells.len() <= 8 && game.stones.is_empty() && game.is_large() => {
                animal.parts(4)
            }
            _ => return Ok(false),
        };
        for part in parts {
            let lesser = Gttt::empty(game.terms.board, part, true);
            let Some(mut engine) = Engine::new(&lesser.terms, self.search) else { break };
            let question = Question { strong: false, ..game.question(attacker) };
            if engine.attempt(question, UNLIMITED, 1 << 11)? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves that `winner` needs, given that [`Self::decision`] has just found that they win.
    pub(super) fn length(&mut self, game: &Gttt, winner: Colour) -> Decided<u32> {
        if game.win.is_some() {
            return Ok(0);
        }
        if let Some(engine) = self.engine(game) {
            let known = text!(
                "{winner} wins, but the shortest win is not known",
                "{winner} の勝ちですが、最短手数は不明です"
            );
            return engine.length(game.question(winner)).map_err(|why| why.knowing(&known));
        }
        let moves = self.plan.as_ref().map_or(LONGEST, Plan::moves);
        let known = text!(
            "{winner} wins within {moves} moves, but the shortest win is not known",
            "{winner} は {moves} 手以内に勝ちますが、最短手数は不明です"
        );
        let is_shortest = afar::refute(game, winner, moves - 1, self.oracle());
        is_shortest
            .and_then(|is_shortest| is_shortest.then_some(moves).ok_or_else(out_of_reach))
            .map_err(|why| why.knowing(&known))
    }

    /// The ranked moves, led by the first that cannot lose: it wins at once, or leaves the opponent
    /// stopped by a pairing that blocks the empty board, or by Theorem 2.
    pub(super) fn safe_first(&mut self, game: &Gttt) -> Vec<Cell> {
        let moves = game.ranked_moves(self.search);
        let pairing = self.blocking(game).ok().flatten();
        let safe = moves.iter().copied().find(|&cell| {
            game.after(cell).is_some_and(|after| {
                let stops = |pairing| tiling::still_stops(pairing, &after, after.player());
                let is_stopped =
                    || pairing.is_some_and(stops) || rows::stop(&after, after.player());
                after.win.is_some() || (game.is_plain() && is_stopped())
            })
        });
        safe.into_iter().chain(moves).collect()
    }

    /// The moves of a drawn position. Once a search has been needed, they come in its order, since
    /// its table knows which of those hold.
    pub(super) fn holding_first(&mut self, game: &Gttt) -> Vec<Cell> {
        let (Some(Some(engine)), Some((width, height))) = (&self.engine, game.terms.board.size())
        else {
            return self.safe_first(game);
        };
        let question = Question { strong: false, ..game.question(game.player().other()) };
        let empty = u128::of(0..width * height) & !(question.attacker | question.defender);
        let cells = engine.ranked(question, None, empty).into_iter();
        cells.map(|cell| Cell::from_index(cell.first(), width)).collect()
    }

    /// Whether a move at `cell` keeps the value of `game`: a draw, or a win of some length.
    pub(super) fn keeps(
        &mut self,
        game: &Gttt,
        cell: Cell,
        value: Option<(Colour, u32)>,
    ) -> Decided<bool> {
        let (Some(after), mover) = (game.after(cell), game.player()) else { return Ok(false) };
        match value {
            _ if after.win.is_some() => Ok(true),
            None if !game.terms.can_win(mover.other()) => Ok(true),
            // If the other player won with this stone against them, the mover could have won
            // without it.
            None if game.stones.is_empty() && game.is_plain() && !game.terms.weak => Ok(true),
            None => Ok(self.among(&after, vec![mover.other()])?.winner.is_none()),
            Some((winner, 1)) => Ok(winner != mover),
            // The winner must now need a move fewer; the loser must not let them.
            Some((winner, moves)) => {
                Ok(self.wins_within(&after, winner, moves - 1)? == (winner == mover))
            }
        }
    }
}
