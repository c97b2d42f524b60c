//! Quantum reversi.
//!
//! A move puts a *pair* of quantum stones on two cells, which links them. When a pair closes a
//! cycle of links, a player chooses where its stone stays. Every pair that is linked to it then
//! *collapses* to a classical stone on one of its two cells, and flips stones as in reversi.

mod composition;
mod dialect;
mod entanglement;
mod explanation;
mod facts;
mod messages;
mod notation;
mod picture;
mod rules;
mod solver;

use crate::model::{Abilities, Playable};

pub(crate) use rules::Reversi;

impl Playable for Reversi {
    const ABILITIES: Abilities<Self> = Abilities::NONE.with_composition();
}
