//! Generalized tic-tac-toe.

mod animal;
mod board;
mod dialect;
mod export;
mod limits;
mod messages;
mod notation;
mod pace;
mod pairing;
mod picture;
mod proof;
mod rules;
mod settings;
mod solver;
mod stones;
mod symmetry;
mod tables;

use crate::draw::Surface;
use animal::Animal;
use board::Board;
use pace::{Pace, Turns};
use solver::Reason;

pub(crate) use rules::Gttt;
