//! Decides a position by the cheapest argument that works.

use super::super::Board;
use super::super::pairing::Pairing;
use super::super::rules::{Gttt, Terms};
use super::engine::{CELLS, Engine, PLACEMENTS, Question};
use super::searcher::UNLIMITED;
use super::{guess, rows, tiling};
use crate::games::gttt::Surface;
use crate::model::{Outcome, Rules};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::{Cell, Colour};
use crate::text::text;

/// The sides of the windows in which a weak win is looked for on a large board.
const WINDOWS: std::ops::RangeInclusive<usize> = 3..=11;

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
    /// Under weak rules, Black wins without leaving a square with this side.
    Window(usize),
}

impl Reason {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Search | Self::Window(_) => "search",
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
    /// Made when it is first needed, and never for a board too large to search.
    engine: Option<Engine<'a>>,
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
        let (attacker_moves, strong) = (self.player() == attacker, !self.terms.weak);
        Question {
            attacker: holding(attacker),
            defender: holding(attacker.other()),
            attacker_moves,
            strong,
        }
    }

    /// Who might win, the mover first. On an empty board the second player cannot, or the first
    /// could steal their strategy: the paper's Theorem 1.
    pub(in crate::games::gttt) fn contenders(&self) -> Vec<Colour> {
        let second = (self.terms.weak || !self.stones.is_empty()).then(|| self.player().other());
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

    fn wins_at_once(&self, search: &Search) -> bool {
        let best = guess::candidates(self, search).first().and_then(|&cell| self.after(cell));
        best.is_some_and(|after| after.win.is_some())
    }
}

fn too_large() -> Undecided {
    Undecided(text!(
        "a board of more than {CELLS} cells or {PLACEMENTS} placements cannot be searched, and no other argument decides it",
        "{CELLS} マスか {PLACEMENTS} 通りの置き方を超える盤は探索できず、ほかの方法でも決定できません"
    ))
}

impl<'a> Analysis<'a> {
    pub(in crate::games::gttt) fn new(search: &'a Search) -> Self {
        Self { search, engine: None, blocking: None }
    }

    pub(in crate::games::gttt) fn engine(&mut self, game: &Gttt) -> Decided<&mut Engine<'a>> {
        self.engine = self.engine.take().or_else(|| Engine::new(&game.terms, self.search));
        self.engine.as_mut().ok_or_else(too_large)
    }

    pub(in crate::games::gttt) fn decision(&mut self, game: &Gttt) -> Decided<Decision> {
        let won = |winner, reason| Ok(Decision { winner: Some(winner), reason });
        let mut reason = None;
        match game.outcome() {
            Outcome::Won(winner) => return won(winner, Reason::Search),
            Outcome::Open if !game.is_searchable() && game.wins_at_once(self.search) => {
                return won(game.player(), Reason::Search);
            }
            _ => {}
        }
        for attacker in game.contenders() {
            match self.defence(game, attacker)? {
                Ok(stop) => reason = Some(stop.and(reason)),
                Err(how) => return won(attacker, how),
            }
        }
        Ok(Decision { winner: None, reason: reason.unwrap_or(Reason::Search) })
    }

    /// Why `attacker` can be stopped, or else how they win.
    pub(super) fn defence(
        &mut self,
        game: &Gttt,
        attacker: Colour,
    ) -> Decided<Result<Reason, Reason>> {
        if let Some(reason) = self.argument(game, attacker)? {
            return Ok(Ok(reason));
        }
        if game.terms.weak && !game.is_searchable() {
            return self.window(game).map(|side| Err(Reason::Window(side)));
        }
        let wins = !self.part_is_stopped(game, attacker)?
            && self.engine(game)?.wins(game.question(attacker))?;
        Ok(if wins { Err(Reason::Search) } else { Ok(Reason::Search) })
    }

    fn blocking(&mut self, game: &Gttt) -> Decided<Option<&Pairing>> {
        if self.blocking.is_none() {
            self.blocking = Some(tiling::blocking(&game.terms, self.search)?);
        }
        Ok(self.blocking.iter().flatten().next())
    }

    /// A reason that `attacker` cannot win, found without search.
    fn argument(&mut self, game: &Gttt, attacker: Colour) -> Decided<Option<Reason>> {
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
            if engine.attempt(question, UNLIMITED, 1 << 12)? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The side of a square in which Black wins the weak game. White's moves outside it are passes.
    fn window(&self, game: &Gttt) -> Decided<usize> {
        let search = self.search.split(WINDOWS.count());
        let open = |side| {
            let window = game.window(side)?;
            Some((side, window.question(Colour::Black), Engine::new(&window.terms, &search)?, 1))
        };
        let mut engines: Vec<_> = WINDOWS.filter_map(open).collect();
        let mut share = 1 << 10;
        while !engines.is_empty() {
            for (side, question, engine, moves) in &mut engines {
                while *moves as usize <= side.pow(2) {
                    match engine.attempt(*question, *moves, share)? {
                        Some(true) => return Ok(*side),
                        Some(false) => *moves += 1,
                        None => break,
                    }
                }
            }
            engines.retain(|(side, .., moves)| *moves as usize <= side.pow(2));
            share *= 2;
        }
        Err(too_large())
    }

    /// The moves that `winner` needs, given that they win.
    pub(super) fn length(&mut self, game: &Gttt, winner: Colour) -> Decided<u32> {
        if game.win.is_some() {
            return Ok(0);
        }
        if !game.is_searchable() && game.wins_at_once(self.search) {
            return Ok(1);
        }
        let known = text!(
            "{winner} wins, but the shortest win is not known",
            "{winner} の勝ちですが、最短手数は不明です"
        );
        self.engine(game)
            .and_then(|engine| engine.length(game.question(winner)))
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
                after.win.is_some()
                    || pairing.is_some_and(stops)
                    || rows::stop(&after, after.player())
            })
        });
        safe.into_iter().chain(moves).collect()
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
            None => self.defence(&after, mover.other()).map(|defence| defence.is_ok()),
            Some((winner, 1)) => Ok(winner != mover),
            // The winner must now need a move fewer; the loser must not let them.
            Some((winner, moves)) => {
                Ok(self.engine(game)?.wins_within(after.question(winner), moves - 1)?
                    == (winner == mover))
            }
        }
    }
}

impl Gttt {
    /// The square of the board around Black's stones, as a game of its own.
    fn window(&self, side: usize) -> Option<Self> {
        let (width, height) = self
            .terms
            .board
            .size()
            .map_or((side, side), |(width, height)| (width.min(side), height.min(side)));
        let latest = self
            .stones
            .iter()
            .filter(|(_, stone)| stone.0 == Colour::Black)
            .max_by_key(|(cell, stone)| (stone.1, *cell));
        let centre = latest.map_or(Cell::new(1, 1), |(cell, _)| cell);
        let mut origin = centre.offset(-(width as i64 + 1) / 2, -(height as i64 + 1) / 2);
        if let Board::Finite { width: columns, height: rows, surface: Surface::Plane } =
            self.terms.board
        {
            origin = Cell::new(
                origin.x.clamp(0, (columns - width) as i64),
                origin.y.clamp(0, (rows - height) as i64),
            );
        }
        let board = Board::plane(width, height);
        let stones = board
            .cells()
            .filter_map(|cell| Some((cell, self.stone(origin.offset(cell.x, cell.y))?)));
        Self::blank(Terms::new(board, self.terms.target.clone(), true, None), self.player())
            .with_setup(stones)
    }
}
