//! Decides a position by the cheapest argument that works.
//!
//! The *attacker* is the player whose win is in question. *Theorem 2* is the torus paper's: nobody
//! can force three cells side by side, and so nobody can force an animal that has three however it
//! is turned. A *part* is a smaller animal inside the game's.
//!
//! `GtttAnalysis` is how the `Solver`, the tables and the writer of proofs reach the searches.

use super::draws::{pairings, three_in_a_row};
use super::large_analysis::LargeAnalysis;
use super::large_board::ZoneEntry;
use crate::games::gttt::{Animal, Gttt, Pairing, Target, Terms, messages};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::{MOST_CELLS, UNLIMITED};
use crate::hypergraph::solver::{Analysis, WholeBoardEngine, WinQuestion};
use crate::model::{Best, Facts, Reasoned, Rules};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour};

/// The nodes that each thread gets for a part, in a search that must stay short.
const SHORT_SHARE: u64 = 1 << 11;

/// On a board of no more cells than this, a search is so quick that little else is tried first.
const MOST_CELLS_OF_A_SMALL_BOARD: usize = 36;

/// Who wins with perfect play, and why.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    /// `None` for a draw.
    pub(crate) winner: Option<Colour>,
    pub(crate) reason: Reason,
}

/// The argument that decided a position.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    Search,
    Pairing(Pairing),
    /// Every placement has three cells side by side, and nobody can force those.
    Theorem2,
    /// Each player is stopped by a pairing or by Theorem 2, and not both by the same one.
    Both,
}

impl Decision {
    fn won_by(winner: Colour) -> Self {
        Self { winner: Some(winner), reason: Reason::Search }
    }
}

impl Reason {
    /// The word for the reason in a table. `Both` always includes a pairing, and goes by that name.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Pairing(_) | Self::Both => "pairing",
            Self::Theorem2 => "theorem-2",
        }
    }

    /// The reason for a draw, where this stops one player and `other` stops the other.
    fn and(self, other: Self) -> Self {
        match (&self, &other) {
            (Self::Theorem2, Self::Theorem2) => self,
            (Self::Pairing(one), Self::Pairing(other)) if one == other => self,
            (Self::Search, _) | (_, Self::Search) => Self::Search,
            _ => Self::Both,
        }
    }
}

impl Gttt {
    /// Whether the board is finite, and large enough that other arguments are worth trying before a
    /// search.
    fn is_large_and_finite(&self) -> bool {
        self.terms.board.cell_count().is_some_and(|cells| cells > MOST_CELLS_OF_A_SMALL_BOARD)
    }

    /// Whether the board has few enough cells to be searched whole.
    pub(crate) fn is_searchable(&self) -> bool {
        self.terms.board.cell_count().is_some_and(|cells| cells <= MOST_CELLS)
    }
}

/// Answers questions about the positions of one game, and keeps what it learns from one question
/// for the next. Each of its parts is made when it is first needed.
pub(crate) struct GtttAnalysis<'a> {
    search: &'a Search,
    /// `Some(None)` once the board has been found too large to search whole.
    whole_board: Option<Option<WholeBoardEngine<'a>>>,
    large_board: LargeAnalysis<'a>,
    /// A pairing that blocks the empty board. It is `Some(None)` once none has been found.
    blocking_pairing: Option<Option<Pairing>>,
}

impl<'a> GtttAnalysis<'a> {
    pub(crate) fn new(search: &'a Search) -> Self {
        let large_board = LargeAnalysis::new(search);
        Self { search, whole_board: None, large_board, blocking_pairing: None }
    }

    /// The engine for the board of `game`, unless that is too large to search whole.
    pub(crate) fn whole_board(&mut self, game: &Gttt) -> Option<&mut WholeBoardEngine<'a>> {
        let make = || {
            let mut engine = game.terms.engine(self.search)?;
            if game.is_large_and_finite() {
                let terms = Terms::clone(&game.terms);
                engine.board.set_parts(move || terms.parts());
            }
            Some(engine)
        };
        self.whole_board.get_or_insert_with(make).as_mut()
    }

    /// A pairing that blocks every placement of the empty board, if one is found. It is looked for
    /// only once, since it serves every position of the game.
    fn blocking_pairing(&mut self, game: &Gttt) -> Decided<Option<&Pairing>> {
        if self.blocking_pairing.is_none() {
            self.blocking_pairing = Some(pairings::find_blocking(&game.terms, self.search)?);
        }
        Ok(self.blocking_pairing.as_ref().and_then(Option::as_ref))
    }

    /// Who wins `game`, and why.
    pub(crate) fn decision(&mut self, game: &Gttt) -> Decided<Decision> {
        match game.won_by() {
            Some(winner) => Ok(Decision::won_by(winner)),
            None => self.decide_among(game, &game.contenders()),
        }
    }

    /// Which of `attackers` wins, or why each of them can be stopped.
    fn decide_among(&mut self, game: &Gttt, attackers: &[Colour]) -> Decided<Decision> {
        // Step 1. On a large board, a win in two is found sooner than a pairing is ruled out.
        if !game.is_searchable()
            && let Some(winner) = self.large_board.find_plan(game, attackers, 1..=2)?
        {
            return Ok(Decision::won_by(winner));
        }

        let mut reasons = Vec::new();
        let mut undecided = Vec::new();
        for &attacker in attackers {
            if let Some(reason) = self.stop_without_search(game, attacker)? {
                // Step 2. A pairing or Theorem 2 stops the attacker.
                reasons.push(reason);
            } else if let Some(engine) = self.whole_board(game) {
                // Step 3. A search of the whole board, or of a part on it, settles it either way.
                if engine.wins(WinQuestion::new(game, attacker))? {
                    return Ok(Decision::won_by(attacker));
                }
                reasons.push(Reason::Search);
            } else {
                undecided.push(attacker);
            }
        }

        // Step 4. A larger board has searches of its own.
        if !undecided.is_empty() {
            if let Some(winner) = self.large_board.winner(game, &undecided)? {
                return Ok(Decision::won_by(winner));
            }
            reasons.push(Reason::Search);
        }
        let reason = reasons.into_iter().reduce(Reason::and).unwrap_or(Reason::Search);
        Ok(Decision { winner: None, reason })
    }

    /// A reason that `attacker` cannot win, if a pairing or Theorem 2 gives one.
    fn stop_without_search(&mut self, game: &Gttt, attacker: Colour) -> Decided<Option<Reason>> {
        // Both arguments answer each of the attacker's stones with one of the defender's.
        if !game.alternates() {
            return Ok(None);
        }
        // In the middle of a game that can be searched, it is not worth looking for a pairing of
        // the empty board.
        let is_worth_trying =
            self.blocking_pairing.is_some() || game.stones.is_empty() || !game.is_searchable();
        if is_worth_trying
            && let Some(pairing) = self.blocking_pairing(game)?
            && pairings::still_stops(pairing, game, attacker)
        {
            return Ok(Some(Reason::Pairing(pairing.clone())));
        }
        if three_in_a_row::stops(game, attacker) {
            return Ok(Some(Reason::Theorem2));
        }
        // The defender's stones may have spoiled enough placements for a pairing of the cells that
        // are left, where the empty board has none. A small board is searched sooner than paired.
        if game.is_large_and_finite() && !game.stones.is_empty() {
            return Ok(pairings::find_stopping(game, attacker, self.search)?.map(Reason::Pairing));
        }
        Ok(None)
    }

    /// A part that a short search shows `attacker` cannot make on the empty board.
    pub(crate) fn unmakeable_part(&self, game: &Gttt, attacker: Colour) -> Decided<Option<Animal>> {
        if !game.stones.is_empty() {
            return Ok(None);
        }
        for part in game.terms.part_animals() {
            let terms = Terms::new(game.terms.board, Target::Animals(vec![part.clone()]));
            let Some(mut engine) = terms.engine(self.search) else { break };
            let question = WinQuestion::new(game, attacker).weakened();
            if engine.attempt(question, UNLIMITED, SHORT_SHARE)? == Some(false) {
                return Ok(Some(part));
            }
        }
        Ok(None)
    }

    /// The proof by zones of the win that [`Self::decision`] has just found, on a board too large to
    /// search whole. If another search found it, that by zones has `most_nodes` to find it again.
    pub(crate) fn zone_entries(
        &mut self,
        game: &Gttt,
        winner: Colour,
        most_nodes: u64,
    ) -> Decided<Vec<ZoneEntry>> {
        self.large_board.zone_entries(game, winner, most_nodes)
    }

    /// The moves that `winner` needs, given that [`Self::decision`] has just found that they win.
    pub(crate) fn length(&mut self, game: &Gttt, winner: Colour) -> Decided<u32> {
        if game.win.is_some() {
            return Ok(0);
        }
        match self.whole_board(game) {
            Some(engine) => engine.length_of_known_win(WinQuestion::new(game, winner)),
            None => self.large_board.length(game, winner),
        }
    }

    /// The moves within which `attacker` has been shown to have no win of `game`, by a search that has
    /// just run out of its budget.
    pub(crate) fn no_win_within(&self, game: &Gttt, attacker: Colour) -> Option<u32> {
        match &self.whole_board {
            Some(Some(engine)) => engine.no_win_within(WinQuestion::new(game, attacker)),
            _ => self.large_board.bounds[attacker as usize],
        }
    }

    /// The ranked moves, led by the first that cannot lose: it wins at once, or leaves the opponent
    /// stopped by a pairing that blocks the empty board, or by Theorem 2. A guess plays the first
    /// of them, and so keeps a draw that needs no search.
    pub(crate) fn safe_moves_first(&mut self, game: &Gttt) -> Vec<Cell> {
        let mut moves = game.ranked_moves(self.search);
        // The order is only advice, so it does without a pairing that there is no time to find.
        let pairing = self.blocking_pairing(game).unwrap_or(None);
        let is_safe = |&cell: &Cell| {
            let Some(after) = game.after(cell) else { return false };
            if after.win.is_some() {
                return true;
            }
            let opponent = after.player();
            game.alternates()
                && (pairing.is_some_and(|pairing| pairings::still_stops(pairing, &after, opponent))
                    || three_in_a_row::stops(&after, opponent))
        };
        if let Some(safe) = moves.iter().copied().find(is_safe) {
            moves.insert(0, safe);
        }
        moves
    }

    /// The moves of a drawn position, with those that are likely to hold first. Once a search has
    /// been needed, they come in its order, since its table knows which of those hold.
    fn holding_moves_first(&mut self, game: &Gttt) -> Decided<Vec<Cell>> {
        let Some(Some(engine)) = &mut self.whole_board else {
            return Ok(self.safe_moves_first(game));
        };
        // A draw is usually proved by stopping the opponent in the weak game, with no limit on
        // moves, so that is the question which the table knows.
        let mut question = WinQuestion::new(game, game.player().other()).weakened();
        let mut moves = engine.ranked_moves(question, None);

        // A move that still keeps the opponent from a part is far easier to check than any other.
        if let Some(part) = engine.stopping_part {
            question = question.for_part(part);
            for cell in engine.ranked_moves(question, None) {
                if game.can_steal_a_strategy() || !engine.wins(question.after(cell))? {
                    moves.insert(0, cell);
                    break;
                }
            }
        }
        // The engine gives each move as a bit set that has one cell.
        Ok(moves.into_iter().map(|bit| game.terms.cell_of_bit(bit)).collect())
    }
}

impl Analysis<Gttt> for GtttAnalysis<'_> {
    /// A pairing that decides a draw is also given as a setting that the record could take.
    fn winner_among(
        &mut self,
        game: &Gttt,
        attackers: &[Colour],
    ) -> Decided<Reasoned<Option<Colour>>> {
        let Decision { winner, reason } = self.decide_among(game, attackers)?;
        let mut reasoned = Reasoned::because(winner, Some(messages::reason(&reason)));
        if let Reason::Pairing(pairing) = reason
            && game.terms.pairing.is_none()
        {
            reasoned.setting = Some(format!("pairing \"{pairing}\""));
        }
        Ok(reasoned)
    }

    fn value_of_win(&mut self, game: &Gttt, winner: Colour) -> Decided<Best> {
        Ok(Best::Within(winner, self.length(game, winner)?.into()))
    }

    fn wins_within(&mut self, game: &Gttt, attacker: Colour, moves: u32) -> Decided<bool> {
        if let Some(engine) = self.whole_board(game) {
            let moves = moves.min(MOST_CELLS as u32);
            return engine.wins_within(WinQuestion::new(game, attacker), moves);
        }
        // With no more moves than a placement has cells, a refutation is quicker than a pairing.
        let shape_size = game.terms.shapes.first().map_or(0, |shape| shape.cells.len() as u32);
        if moves > shape_size && self.stop_without_search(game, attacker)?.is_some() {
            return Ok(false);
        }
        self.large_board.wins_within(game, attacker, moves)
    }

    fn likely_moves(&mut self, game: &Gttt, value: Best) -> Decided<Vec<Cell>> {
        let Best::Within(winner, length) = value else { return self.holding_moves_first(game) };
        let mut moves = game.ranked_moves(self.search);
        // On the infinite board, a win may start with a stone that shares no placement with any other.
        if game.is_endless() {
            let mut zone = self.large_board.zone_of_win(game, winner, length as u32)?;
            zone.retain(|cell| !moves.contains(cell));
            moves.extend(zone);
        }
        Ok(moves)
    }
}
