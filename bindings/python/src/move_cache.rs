//! Keeps the Python object for each move that a game has met.
//!
//! In Python a move is a `str`. Making those objects afresh for every list of legal moves, and
//! parsing the one that is chosen, would cost more than playing it does.

use kifu::Move;
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::objects::make;

/// The moves that have been handed to Python or played from it, to be found from either side.
#[derive(Default)]
pub struct MoveCache {
    objects: FxHashMap<Move, Py<PyAny>>,
    by_spelling: FxHashMap<String, Move>,
}

impl MoveCache {
    /// Gives the Python `Move` for a move, which is made the first time that it is asked for.
    pub fn object(&mut self, py: Python<'_>, mv: Move) -> PyResult<Py<PyAny>> {
        if let Some(object) = self.objects.get(&mv) {
            return Ok(object.clone_ref(py));
        }
        let object = make(py, "Move", (mv.to_string(),))?.unbind();
        self.objects.insert(mv.clone(), object.clone_ref(py));
        self.remember(mv);
        Ok(object)
    }

    /// Finds the move whose standard spelling is `text`, if it has been met.
    pub fn find(&self, text: &str) -> Option<Move> {
        self.by_spelling.get(text).cloned()
    }

    /// Lets a move be found by its standard spelling.
    pub fn remember(&mut self, mv: Move) {
        self.by_spelling.insert(mv.to_string(), mv);
    }
}
