//! A game, whose moves are made fast enough for random play.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kifu::{Move, Outcome, Value, bindings};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rustc_hash::FxHashMap;

use crate::objects::{make, value};
use crate::options::{Options, seconds};

/// The most bytes that are read while the GIL is held.
const SHORT: usize = 64;

#[pyclass(module = "kifu._engine")]
pub struct Game {
    game: kifu::Game,
    /// A game shares it with its copies.
    lexicon: Arc<Mutex<Lexicon>>,
}

/// The moves that have been met, so that none is written or read twice.
#[derive(Default)]
struct Lexicon {
    objects: FxHashMap<Move, Py<PyAny>>,
    moves: FxHashMap<String, Move>,
}

impl Lexicon {
    fn object(&mut self, py: Python<'_>, mv: Move) -> PyResult<Py<PyAny>> {
        if let Some(object) = self.objects.get(&mv) {
            return Ok(object.clone_ref(py));
        }
        let object = make(py, "Move", (mv.to_string(),))?.unbind();
        self.moves.insert(mv.to_string(), mv.clone());
        self.objects.insert(mv, object.clone_ref(py));
        Ok(object)
    }
}

impl Game {
    fn lexicon(&self, py: Python<'_>) -> MutexGuard<'_, Lexicon> {
        self.lexicon.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// The move of which `text` is the standard spelling.
    fn learn(&self, py: Python<'_>, text: &str) -> Option<Move> {
        let read = (text.len() <= SHORT).then(|| self.game.parse_move(text).ok()).flatten();
        let mv = read.filter(|mv| mv.to_string() == text)?;
        self.lexicon(py).moves.insert(text.to_owned(), mv.clone());
        Some(mv)
    }

    fn of(game: kifu::Game) -> Self {
        Self { game, lexicon: Arc::default() }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, record: &str, options: &Options) -> PyResult<Self> {
        options.run(py, |options| bindings::open(record, true, options)).map(Self::of)
    }

    #[staticmethod]
    fn resume(py: Python<'_>, record: &str, options: &Options) -> PyResult<Self> {
        options.run(py, |options| bindings::open(record, false, options)).map(Self::of)
    }

    fn copy(&self) -> Self {
        Self { game: self.game.clone(), lexicon: self.lexicon.clone() }
    }

    /// Makes a legal move that is in the standard spelling, and says whether `text` was one.
    fn make(&mut self, py: Python<'_>, text: &str) -> bool {
        let known = self.lexicon(py).moves.get(text).cloned();
        known.or_else(|| self.learn(py, text)).is_some_and(|mv| self.game.make(&mv).is_ok())
    }

    fn play(&mut self, py: Python<'_>, text: &str, options: &Options) -> PyResult<()> {
        let play = |game: &mut kifu::Game| game.play(text).map(drop);
        options.run(py, |options| Ok(bindings::change(&mut self.game, options, play)?))
    }

    fn undo(&mut self, py: Python<'_>, options: &Options) -> PyResult<bool> {
        options.run(py, |options| Ok(bindings::change(&mut self.game, options, kifu::Game::undo)))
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

    fn legal_moves(&self, py: Python<'_>) -> PyResult<Option<Vec<Py<PyAny>>>> {
        let mut lexicon = self.lexicon(py);
        let objects =
            |moves: Vec<Move>| moves.into_iter().map(|mv| lexicon.object(py, mv)).collect();
        self.game.legal_moves().map(objects).transpose()
    }

    fn fact<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        options: &Options,
    ) -> PyResult<Bound<'py, PyAny>> {
        value(py, options.run(py, |options| bindings::fact(&self.game, name, options))?)
    }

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
        self.lexicon(py).object(py, mv)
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

    fn board(&self) -> String {
        self.game.to_string().trim_end().to_owned()
    }
}
