//! The extension's `Game`, which wraps the library's. Most calls go through `Options::run`, which
//! starts a thread so that Ctrl-C can stop them. That costs more than a move does, so `make` and
//! `fact` have a quick way round it, by which Python can play many random games.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kifu::{Move, Outcome, Value, bindings};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::move_cache::MoveCache;
use crate::objects::{make, value};
use crate::options::{Options, seconds};

/// The longest move or name of a fact, in bytes, that is parsed on the calling thread. Longer text
/// might take long, and would hold the GIL meanwhile, so it goes through `Options::run`.
const SHORT: usize = 64;

/// The engine behind a `kifu.Game`, whose methods in `_game.py` say what these do.
#[pyclass(module = "kifu._engine")]
pub struct Game {
    game: kifu::Game,
    /// A game shares the cache with its copies.
    move_cache: Arc<Mutex<MoveCache>>,
}

impl Game {
    /// Locks the cache. `lock_py_attached` lets go of the GIL while it waits, so that it cannot
    /// deadlock with a thread that has the lock and needs the GIL.
    fn move_cache(&self, py: Python<'_>) -> MutexGuard<'_, MoveCache> {
        self.move_cache.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the move whose standard spelling is `text`, if there is one. That is the spelling that
    /// `legal_moves` gives. Any other text is left to `play`, which reads it as statements.
    fn standard_move(&self, py: Python<'_>, text: &str) -> Option<Move> {
        if let Some(mv) = self.move_cache(py).find(text) {
            return Some(mv);
        }
        if text.len() > SHORT {
            return None;
        }
        let mv = self.game.parse_move(text).ok()?;
        if mv.to_string() != text {
            return None;
        }
        self.move_cache(py).remember(mv.clone());
        Some(mv)
    }

    fn of(game: kifu::Game) -> Self {
        Self { game, move_cache: Arc::default() }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, record: &str, options: &Options) -> PyResult<Self> {
        options.run(py, |options| bindings::open(record, options)).map(Self::of)
    }

    /// Restores a pickled game from its record.
    #[staticmethod]
    fn resume(py: Python<'_>, record: &str, options: &Options) -> PyResult<Self> {
        options.run(py, |options| bindings::resume(record, options)).map(Self::of)
    }

    fn copy(&self) -> Self {
        Self { game: self.game.clone(), move_cache: self.move_cache.clone() }
    }

    /// Makes a legal move that is in the standard spelling, and says whether `text` was one. This
    /// is the quick way to move. If it says no, nothing has changed, and `kifu.Game.play` goes on
    /// to `play`, which takes any statements and raises any error.
    fn make(&mut self, py: Python<'_>, text: &str) -> bool {
        self.standard_move(py, text).is_some_and(|mv| self.game.make(&mv).is_ok())
    }

    /// Plays any statements of the notation. If one is wrong or undecided, nothing changes.
    fn play(&mut self, py: Python<'_>, text: &str, options: &Options) -> PyResult<()> {
        let play = |game: &mut kifu::Game| game.play(text).map(drop);
        options.run(py, |options| Ok(bindings::with_options(&mut self.game, options, play)?))
    }

    fn undo(&mut self, py: Python<'_>, options: &Options) -> PyResult<bool> {
        options.run(py, |options| {
            Ok(bindings::with_options(&mut self.game, options, kifu::Game::undo))
        })
    }

    fn is_over(&self) -> bool {
        self.game.outcome() != Outcome::Open
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value(py, Value::Outcome(self.game.outcome()))
    }

    fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.game.to_move().map(|colour| make(py, "Colour", (colour.to_string(),))).transpose()
    }

    /// The legal moves or choices, or `None` on an infinite board.
    fn legal_moves(&self, py: Python<'_>) -> PyResult<Option<Vec<Py<PyAny>>>> {
        let mut move_cache = self.move_cache(py);
        let objects =
            |moves: Vec<Move>| moves.into_iter().map(|mv| move_cache.object(py, mv)).collect();
        self.game.legal_moves().map(objects).transpose()
    }

    /// The value of a fact, named as after `show`, such as `score` or `at b2`.
    fn fact<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        options: &Options,
    ) -> PyResult<Bound<'py, PyAny>> {
        // A fact that needs no solver is answered at once, without the cost of a thread.
        if name.len() <= SHORT
            && let Some(found) = bindings::quick_fact(&self.game, name, &options.0)
        {
            return value(py, found);
        }
        value(py, options.run(py, |options| bindings::fact(&self.game, name, options))?)
    }

    /// The computer's move after thinking for `time` seconds, or else for as long as is usual.
    /// `seed` picks among moves that seem equally good.
    fn choose_move(
        &self,
        py: Python<'_>,
        seed: u64,
        time: Option<f64>,
        options: &Options,
    ) -> PyResult<Py<PyAny>> {
        let time = time.map(seconds).transpose()?;
        let mv =
            options.run(py, |options| bindings::choose_move(&self.game, time, seed, options))?;
        self.move_cache(py).object(py, mv)
    }

    fn proof(&self, py: Python<'_>, options: &Options) -> PyResult<String> {
        options.run(py, |options| bindings::proof(&self.game, options))
    }

    fn record(&self) -> String {
        self.game.record()
    }

    fn svg(&self) -> String {
        self.game.svg()
    }

    /// The position as the terminal shows it.
    fn board(&self) -> String {
        self.game.to_string().trim_end().to_owned()
    }
}
