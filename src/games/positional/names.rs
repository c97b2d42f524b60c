//! The names of a game's cells.

use rustc_hash::FxHashMap;

use crate::syntax::{Cell, Name};

/// The cells of a game, in its own order. A cell's *index* is its place in that order.
#[derive(Default)]
pub(super) struct NamedCells {
    names: Vec<Name>,
    indices: FxHashMap<Name, usize>,
}

impl NamedCells {
    /// Adds a cell unless there is one of that name, and says whether it is new.
    pub(super) fn add(&mut self, name: &Name) -> bool {
        let is_new = !self.indices.contains_key(name);
        if is_new {
            self.indices.insert(name.clone(), self.names.len());
            self.names.push(name.clone());
        }
        is_new
    }

    /// The same cells in the order in which people count, so that `v2` comes before `v10`.
    pub(super) fn in_counting_order(mut self) -> Self {
        self.names.sort_by_cached_key(|name| counting_key(name.as_str()));
        let mut sorted = Self::default();
        for name in &self.names {
            sorted.add(name);
        }
        sorted
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn all(&self) -> &[Name] {
        &self.names
    }

    pub(super) fn name(&self, index: usize) -> &Name {
        &self.names[index]
    }

    pub(super) fn names_of(&self, cells: &[usize]) -> Vec<Name> {
        cells.iter().map(|&cell| self.names[cell].clone()).collect()
    }

    pub(super) fn index(&self, name: &Name) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// The names, for an error to choose the nearest from.
    pub(super) fn spellings(&self) -> Vec<&str> {
        self.names.iter().map(Name::as_str).collect()
    }

    /// The indices in the order of their names, which does not depend on how a record lists them.
    pub(super) fn indices_by_name(&self) -> Vec<usize> {
        let mut indices = Vec::from_iter(0..self.len());
        indices.sort_unstable_by_key(|&index| &self.names[index]);
        indices
    }
}

/// Whether a cell can be called `name`: ASCII letters, digits and `_`, with a letter first and a digit
/// somewhere.
pub(super) fn is_cell_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.contains(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The column and row that a name such as `b2` gives, if it is such a name.
pub(super) fn square_named(name: &Name) -> Option<Cell> {
    let (letter, row) = name.as_str().split_at(1);
    let column = ('a'..='z').position(|column| letter.eq_ignore_ascii_case(&column.to_string()))?;
    // A name such as `e01` is more likely to be an edge of a graph than a square.
    if row.len() > 1 && row.starts_with('0') {
        return None;
    }
    Some(Cell::new(column as i64 + 1, row.parse::<u8>().ok()?.into()))
}

/// A key that compares each run of digits as a number.
fn counting_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let key_of_run =
        |run: &[u8]| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run.to_vec());
    runs.map(key_of_run).collect()
}
