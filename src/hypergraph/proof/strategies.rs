//! Turns the solver's answers into a strategy that covers every reply. Every choice rests on an
//! exact answer, so the strategy is the same on any number of threads. A win with no bound is the
//! exception, since its moves are those that the search happened on. So is the use of a part.
//!
//! A strategy has a *line* for each position in which its player, the *strategist*, must be told
//! what to play, such as `../.. a1 2`. A *guard* is a reply with pairs of cells and perhaps a wall,
//! which together block the other player for good. In the *weak* game the defender only blocks, and
//! cannot win.

use rustc_hash::FxHashSet;

use super::draft::{ProofDraft, StoneSets, StrategyMove};
use crate::hypergraph::solver::{WallFinder, WholeBoardEngine, WholeBoardGame, WinQuestion};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::syntax::Colour;
use crate::text::text;

/// Positions with no more stones than this are written once for all their symmetric copies. Any
/// other is written as it comes, which spares working out all its images.
const MOST_STONES_FOR_SYMMETRY: u32 = 10;

/// The nodes that each thread may spend on each length of a win, before a proof does without the length.
const SHARE_FOR_LENGTH: u64 = 1 << 21;

/// Fails for a game of avoidance, to which none of a proof's arguments applies.
pub(crate) fn check_provable(game: &impl WholeBoardGame) -> Decided<()> {
    if !game.is_avoidance() {
        return Ok(());
    }
    Err(Undecided(text!(
        "under `rules avoid` there are no proofs, since they rely on a stone never hurting its owner",
        "`rules avoid` には証明がありません。証明は、自分の石が損にならないことを前提とするからです"
    )))
}

/// The `result` line of a win, such as `result B within 7`.
pub(crate) fn win_line(winner: Colour, moves: u32) -> String {
    format!("result {} within {moves}\n", winner.letter())
}

/// Adds to `proof` the `result` line and the strategy of `winner`, who must have a win. It is a shortest
/// win if the length of that is quick to find, as it is once `best` is known. Otherwise it has no bound.
pub(crate) fn write_win(
    proof: &mut String,
    game: &impl WholeBoardGame,
    winner: Colour,
    engine: &mut WholeBoardEngine<'_>,
    search: &Search,
) -> Decided<()> {
    let question = WinQuestion::new(game, winner);
    if !question.turn.alternates() || engine.attempt_length(question, SHARE_FOR_LENGTH)?.is_some() {
        return write_shortest_win(proof, game, winner, engine, search);
    }
    *proof += &format!("result {}\n", winner.letter());
    let mut finder = StrategyFinder::new(game, engine, search);
    finder.is_shortest = false;
    finder.add_strategy(winner, winner)?;
    finder.draft.append_to(proof);
    Ok(())
}

/// Does as [`write_win`] does, with a shortest win however long it takes to find.
pub(crate) fn write_shortest_win(
    proof: &mut String,
    game: &impl WholeBoardGame,
    winner: Colour,
    engine: &mut WholeBoardEngine<'_>,
    search: &Search,
) -> Decided<()> {
    *proof += &win_line(winner, engine.length(WinQuestion::new(game, winner))?);
    let mut finder = StrategyFinder::new(game, engine, search);
    finder.add_strategy(winner, winner)?;
    finder.draft.append_to(proof);
    Ok(())
}

/// Adds to `proof` a strategy that stops each of `attackers`, none of whom may have a win.
pub(crate) fn write_defences(
    proof: &mut String,
    game: &impl WholeBoardGame,
    attackers: &[Colour],
    engine: &mut WholeBoardEngine<'_>,
    search: &Search,
) -> Decided<()> {
    // The part that has decided the game makes for a far shorter proof, if it stops every attacker.
    let mut part = engine.stopping_part;
    for &attacker in attackers {
        if let Some(index) = part
            && engine.wins(WinQuestion::new(game, attacker).for_part(index))?
        {
            part = None;
        }
    }
    let mut finder = StrategyFinder::new(game, engine, search);
    finder.part = part;
    finder.draft.part = part.map(|index| finder.engine.board.parts()[index].name.clone());
    for &attacker in attackers {
        finder.add_strategy(attacker.other(), attacker)?;
    }
    finder.draft.append_to(proof);
    Ok(())
}

/// The least of a position's images under `symmetries`, which is the same for them all. It lets one
/// line of a strategy, or one job of a split proof, serve for every symmetric copy of a position.
pub(crate) fn least_image(symmetries: &[Vec<usize>], stones: StoneSets) -> StoneSets {
    let image = |map: &Vec<usize>| StoneSets {
        black: u128::of(stones.black.cells().map(|cell| map[cell])),
        white: u128::of(stones.white.cells().map(|cell| map[cell])),
    };
    symmetries.iter().map(image).min().unwrap_or(stones)
}

/// Walks through every position that a strategy can reach, and writes a line for each that needs
/// one. A position is given as the question whether the attacker wins it.
struct StrategyFinder<'a, 'e, G> {
    game: &'a G,
    engine: &'a mut WholeBoardEngine<'e>,
    symmetries: Vec<Vec<usize>>,
    draft: ProofDraft<'a>,
    walls: WallFinder,
    /// The positions that have a line in the strategy in hand.
    listed: FxHashSet<StoneSets>,
    /// The player whose strategy is in hand.
    strategist: Colour,
    /// The player whose win is in question. The strategy wins if this is the strategist, and
    /// otherwise stops them.
    attacker: Colour,
    /// The index of the part from which the attacker is to be kept, if that is how they are stopped.
    part: Option<usize>,
    /// Whether a win is to be a shortest one, with its length in each line.
    is_shortest: bool,
}

impl<'a, 'e, G: WholeBoardGame> StrategyFinder<'a, 'e, G> {
    fn new(game: &'a G, engine: &'a mut WholeBoardEngine<'e>, search: &'a Search) -> Self {
        Self {
            game,
            symmetries: game.proof_symmetries(),
            draft: ProofDraft::new(game.cell_names(), search),
            engine,
            walls: WallFinder::default(),
            listed: FxHashSet::default(),
            strategist: Colour::Black,
            attacker: Colour::Black,
            part: None,
            is_shortest: true,
        }
    }

    /// Writes a whole strategy for `strategist`. It wins if they are the `attacker`, and otherwise
    /// stops the attacker. A game that has been won needs only the heading.
    fn add_strategy(&mut self, strategist: Colour, attacker: Colour) -> Decided<()> {
        self.strategist = strategist;
        self.attacker = attacker;
        self.listed = FxHashSet::default();
        self.draft.begin_strategy(strategist);
        if self.game.completed_set().is_some() {
            return Ok(());
        }
        let question = WinQuestion::new(self.game, attacker);
        let start = self.part.map_or(question, |index| question.for_part(index));
        self.visit(start, self.engine.board.all_cells())
    }

    fn must_win(&self) -> bool {
        self.strategist == self.attacker
    }

    /// Adds the lines that are needed from `position` on. The order of a turn's stones does not
    /// matter, so the other player's next stone goes only on the `later` cells.
    fn visit(&mut self, position: WinQuestion, later: u128) -> Decided<()> {
        // A turn of several stones can be played in very many ways, of which few may need a line.
        self.engine.pacer.add(64 + 4 * self.engine.board.most_sets())?;
        let is_strategists_turn = position.turn.is_ours == self.must_win();
        if is_strategists_turn {
            return self.visit_own_turn(position);
        }
        let mut later = later & !(position.attacker | position.defender);
        for reply in later.cells().map(u128::one) {
            later ^= reply;
            self.visit(position.after(reply), later)?;
        }
        Ok(())
    }

    /// Writes the strategist's move in `position`, unless it needs no line or has one already, and
    /// goes on to the positions that follow.
    fn visit_own_turn(&mut self, position: WinQuestion) -> Decided<()> {
        if self.needs_no_line(position) {
            return Ok(());
        }
        let stones = self.stones(position);
        let stone_count = (stones.black | stones.white).count();
        let mut key = stones;
        if stone_count <= MOST_STONES_FOR_SYMMETRY {
            self.engine.pacer.add(4 * self.symmetries.len() * stone_count as usize)?;
            key = least_image(&self.symmetries, stones);
        }
        if !self.listed.insert(key) {
            return Ok(());
        }

        let play = if !self.must_win() {
            self.holding_move(position)?
        } else if self.is_shortest {
            let (cell, moves) = self.quickest_move(position)?;
            StrategyMove::Stone { cell, within: Some(moves) }
        } else {
            StrategyMove::Stone { cell: self.winning_move(position)?, within: None }
        };
        self.draft.add_line(stones, &play)?;
        match play {
            StrategyMove::Stone { cell, .. } => {
                self.visit(position.after(cell), self.engine.board.all_cells())
            }
            StrategyMove::Guarded(_) => Ok(()),
        }
    }

    /// The stones of `position` by colour, as a proof writes them. The solver knows them only as
    /// the attacker's and the defender's.
    fn stones(&self, position: WinQuestion) -> StoneSets {
        match self.attacker {
            Colour::Black => StoneSets { black: position.attacker, white: position.defender },
            Colour::White => StoneSets { black: position.defender, white: position.attacker },
        }
    }

    /// Whether the checker can see for itself that the strategist, who is to move, is done: the
    /// board is full, or they can win in this turn, or the attacker is no danger.
    fn needs_no_line(&self, position: WinQuestion) -> bool {
        let WinQuestion { attacker, defender, turn, .. } = position;
        if attacker | defender == self.engine.board.all_cells() {
            return true;
        }
        if self.needs(self.strategist, position).any(|need| need.count() <= turn.left) {
            return true;
        }
        if self.must_win() {
            return false;
        }
        let mut threats = self.needs(self.attacker, position);
        if !turn.alternates() {
            return threats.next().is_none();
        }
        // By Erdős and Selfridge, a defender who is to move holds if these weights add up to less
        // than 1. The checker adds them exactly, so this leaves a margin for rounding.
        let weight: f64 = threats.map(|need| 0.5_f64.powi(need.count() as i32)).sum();
        weight < 0.999_999
    }

    /// The empty cells of each set that is open to `player`.
    fn needs(&self, player: Colour, position: WinQuestion) -> impl Iterator<Item = u128> {
        let WinQuestion { attacker, defender, .. } = position;
        let (own, other) =
            if player == self.attacker { (attacker, defender) } else { (defender, attacker) };
        let open = self.engine.board.sets_of(player).iter().filter(move |set| !set.meets(other));
        open.map(move |set| set & !own)
    }

    /// The first move of any win.
    fn winning_move(&mut self, position: WinQuestion) -> Decided<u128> {
        match self.engine.first_move_of_a_win(position)? {
            Some(cell) => Ok(cell),
            None => Ok(self.quickest_move(position)?.0),
        }
    }

    /// The first move of a shortest win, which makes for a small proof, and the length of that win.
    fn quickest_move(&mut self, position: WinQuestion) -> Decided<(u128, u32)> {
        let moves = self.engine.length(position)?;
        for cell in self.engine.ranked_moves(position, Some(moves)) {
            if self.engine.wins_with_limit(position.after(cell), moves - 1)? {
                return Ok((cell, moves));
            }
        }
        unreachable!("a won position has a winning move")
    }

    /// A guard, which ends the branch, or else a move that holds.
    fn holding_move(&mut self, position: WinQuestion) -> Decided<StrategyMove> {
        let blocking_is_enough = !position.is_strong || self.engine.holds(position.weakened())?;
        if blocking_is_enough && position.turn.alternates() {
            // Where the players have the same sets, every wall is written as if Black attacked.
            let board = &self.engine.board;
            let has_same_sets = board.sets_of(Colour::Black) == board.sets_of(Colour::White);
            let attacker = if has_same_sets { Colour::Black } else { self.attacker };
            let mut add_wall = |wall| self.draft.add_wall(&wall, attacker);
            let guard = self.walls.guard(self.engine, position, &mut add_wall)?;
            return Ok(StrategyMove::Guarded(guard.expect("the defender holds the weak game")));
        }
        let position = if blocking_is_enough { position.weakened() } else { position };
        for cell in self.engine.ranked_moves(position, None) {
            if self.engine.holds(position.after(cell))? {
                return Ok(StrategyMove::Stone { cell, within: None });
            }
        }
        unreachable!("a drawn position has a move that holds")
    }
}
