use std::hash::Hash;
use std::ops::{Shl, Shr};

use crate::search::Bits;

/// A bit for each node's pebble, and if there can be ghosts, another above all those for its ghost.
pub(super) trait State:
    Bits + Hash + Shl<usize, Output = Self> + Shr<usize, Output = Self>
{
}

impl State for u64 {}
impl State for u128 {}
