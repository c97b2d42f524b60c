//! Game records that make claims, and a checker for them.
//!
//! kifu reads `.kifr` records of Bennett's reversible pebble game, on a line or any graph,
//! generalized tic-tac-toe, quantum reversi, and games on any cells with any winning sets. This
//! library does what the `kifu` program does: [`check`] a text, play a [`Game`] move by move, [`format()`], [`solve`], and [`verify`] a proof.
//!
//! ```
//! let record = "game pebble cells 8 pebbles 4\nbennett(2, 3)\nexpect turns 25";
//! let reports = kifu::check(record, &kifu::Options::default());
//!
//! assert!(!reports[0].is_valid());
//! assert_eq!(reports[0].messages[0].message, "`turns` is 27, not 25");
//! ```
//!
//! The default feature `cli` is the program. Without it the library touches no file, signal or
//! terminal, and builds for `wasm32-unknown-unknown`.

// Some tools have no front end but the program, and some none but the bindings.
#![cfg_attr(not(all(feature = "cli", feature = "bindings")), allow(dead_code, unused_imports))]

// The architecture page of the book gives the order in which these may import one another.
mod api;
#[cfg(feature = "cli")]
mod cli;
mod draw;
mod games;
mod hypergraph;
mod model;
mod play;
mod search;
mod syntax;
mod text;
mod tools;

pub use api::{
    Cancel, Error, Game, Move, Options, Progress, Report, Value, check, format, solve, verify,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
/// What only `bindings/` needs. It is no part of the public interface, and may change at any time.
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings {
    pub use crate::api::notebook::*;
    pub use crate::api::playground::serve;
    #[cfg(feature = "cli")]
    pub use crate::cli::{
        notebook::{FigureFile, draw},
        run,
    };
}
pub use model::{Best, Content, Next, Outcome};
pub use syntax::Colour;
pub use text::{Language, Message};
