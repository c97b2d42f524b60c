//! Generalized tic-tac-toe.
//!
//! | files | job |
//! | --- | --- |
//! | `rules`, `terms` | a position and its moves, and the settings that all positions share |
//! | `board`, `animal`, `stones`, `pairing`, `symmetry`, `limits` | the parts of those |
//! | `dialect`, `settings`, `notation`, `facts` | how a record gives a game, its moves and its facts |
//! | `messages`, `picture`, `export`, `tables` | what is shown and written |
//! | `sets`, `threats` | its placements, as the shared solver and explanations see them |
//! | `solver`, `proof`, `explanation` | perfect play, proofs of it, and reasons for it |
//!
//! "The torus paper" is the one that the book's page "Sources and errata" names.

mod animal;
mod board;
mod composition;
mod dialect;
mod explanation;
mod export;
mod facts;
mod limits;
mod messages;
mod notation;
mod pairing;
mod picture;
mod proof;
mod rules;
mod sets;
mod settings;
mod solver;
mod stones;
mod symmetry;
mod tables;
mod terms;
mod threats;

use crate::draw::Surface;
use crate::hypergraph::settings::StoneRules;
use crate::hypergraph::{TurnSizes, TurnState};
use animal::Animal;
use board::GtttBoard;
use pairing::Pairing;
use solver::Reason;
use terms::{Target, Terms};

pub(crate) use rules::Gttt;
