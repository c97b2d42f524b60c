//! kifu's library as the Python module `kifu._engine`. The package round it is the interface, and
//! `kifu/_engine.pyi` gives these items their types.

mod game;
mod move_cache;
mod objects;
mod options;
mod tools;
mod worker;

#[pyo3::pymodule(name = "_engine")]
mod engine {
    #[pymodule_export]
    use super::{
        game::Game,
        options::Options,
        tools::{call, check, convert, decode, draw, format, mark, run, table},
        worker::panic,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
