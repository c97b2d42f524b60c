//! Follows a pairing or Theorem 2, each of which is a rule for answering the attacker's stones.
//!
//! The rule still stops the attacker if each of their stones has been answered, or if one more stone
//! would see to that and the defender is to move. That stone is the one that the defender *owes*.
//! Either player can be the defender.

use std::collections::BTreeSet;

use super::super::checker::{ArrowTile, Coord, Dimensions, ProofGame};
use super::Instruction;
use super::position::CoordPosition;
use super::symmetry::BoardSymmetry;
use crate::hypergraph::proof::checker::Player;
use crate::search::{Decided, Guarantee, Pacer};

/// A way to stop the other player that needs no list of positions.
pub(super) enum DrawingRule {
    /// Each stone is answered on its partner.
    Pairing(ArrowTile),
    /// Each stone is *covered*, as in the fact *three in a row*.
    ThreeInARow,
}

/// How one stone of the attacker's stands with a rule.
enum StoneAnswer {
    /// The stone has been answered, or needs no answer.
    Given,
    /// A stone on this empty cell would answer it.
    Owed(Coord),
    Impossible,
}

impl DrawingRule {
    /// The columns and rows after which the rule repeats on the infinite board.
    pub(super) fn period(&self) -> Dimensions {
        match self {
            Self::Pairing(tile) => tile.size,
            Self::ThreeInARow => Dimensions::ONE_CELL,
        }
    }

    /// How the rule, or a symmetric copy of it, keeps `defender` from losing `position`, if it does.
    pub(super) fn follow(
        &self,
        rules: &ProofGame,
        symmetries: &[BoardSymmetry],
        position: &CoordPosition,
        defender: Player,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Instruction>> {
        // The rule answers one stone with one.
        if !rules.turns.alternates_from(position.turn) {
            return Ok(None);
        }
        if let Some(win) = position.win_in_this_turn(rules, defender, pacer)? {
            return Ok(Some(win));
        }
        let stones_in_hand = usize::from(position.turn.player == defender);
        for symmetry in symmetries {
            pacer.add(8 * position.stones.len())?;
            if let Some(owed) = self.owed(rules, &symmetry.image(position), defender)
                && owed.len() <= stones_in_hand
            {
                let cell = owed.first().map(|&cell| symmetry.preimage(cell));
                return Ok(Some(Instruction { guarantee: Guarantee::NoLoss, cell }));
            }
        }
        Ok(None)
    }

    /// The cells that `defender` owes, unless some stone can no longer be answered.
    fn owed(
        &self,
        rules: &ProofGame,
        position: &CoordPosition,
        defender: Player,
    ) -> Option<BTreeSet<Coord>> {
        let mut owed = BTreeSet::new();
        for stone in position.stones_of(defender.other()) {
            let answer = match self {
                Self::Pairing(tile) => answer_on(tile.partner(rules, stone), position, defender),
                Self::ThreeInARow => cover(stone, rules, position, defender),
            };
            match answer {
                StoneAnswer::Given => {}
                StoneAnswer::Owed(cell) => owed.extend([cell]),
                StoneAnswer::Impossible => return None,
            }
        }
        Some(owed)
    }
}

/// How a stone stands that must be answered on `cell`. With no such cell it needs no answer.
fn answer_on(cell: Option<Coord>, position: &CoordPosition, defender: Player) -> StoneAnswer {
    let Some(cell) = cell else { return StoneAnswer::Given };
    match position.owner(cell) {
        None => StoneAnswer::Owed(cell),
        Some(owner) if owner == defender => StoneAnswer::Given,
        Some(_) => StoneAnswer::Impossible,
    }
}

/// How `stone` stands with the rule of three in a row. It is covered if the cell behind it is the
/// defender's or off the board, or if the cells two behind it and just ahead both are.
fn cover(
    stone: Coord,
    rules: &ProofGame,
    position: &CoordPosition,
    defender: Player,
) -> StoneAnswer {
    let answer_at =
        |columns| answer_on(rules.locate(stone.shifted(columns, 0)), position, defender);
    let behind = answer_at(-1);
    let two_behind = answer_at(-2);
    let ahead = answer_at(1);
    match (two_behind, behind, ahead) {
        (StoneAnswer::Given, _, StoneAnswer::Given) => StoneAnswer::Given,
        (StoneAnswer::Given, StoneAnswer::Impossible, ahead) => ahead,
        (_, behind, _) => behind,
    }
}
