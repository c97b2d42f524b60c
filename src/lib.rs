//! Game records that make claims, and a checker for them.
//!
//! kifu reads `.kifr` records of three games: Bennett's reversible pebble game, generalized
//! tic-tac-toe and quantum reversi. This library does what the `kifu` program does: [`check`] a text,
//! play a [`Game`] statement by statement, [`format()`], [`solve`], and [`verify`] a proof.
//!
//! ```
//! let record = "game pebble cells 8 pebbles 4\nbennett(2, 3)\nexpect turns 25";
//! let reports = kifu::check(record, &kifu::Options::default());
//!
//! assert!(!reports[0].is_valid());
//! assert_eq!(reports[0].messages[0].message, "`turns` is 27, not 25");
//! ```

// The architecture page of the book gives the order in which these may import one another.
mod api;
mod cli;
mod draw;
mod games;
mod model;
mod play;
mod search;
mod syntax;
mod text;
mod tools;

pub use api::{Error, Game, Options, Report, check, format, solve, verify};
#[doc(hidden)]
pub use cli::main;
pub use text::{Language, Message};
