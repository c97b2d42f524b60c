//! Plays statements against any game: numbering, `try`, strategies and claims.
//!
//! One generic [`Player`] stands behind the [`Interpreter`] and [`Position`] interfaces, so that no
//! front end knows which game it has.

mod claim;
#[cfg(test)]
mod conformance;
mod context;
mod expected;
pub(crate) mod games;
mod line;
mod main_line;
mod player;
mod position;
mod preface;
pub(crate) mod record;
mod strategy;

pub(crate) use context::{Context, Depth, Limits, Note, Observer};
pub(crate) use games::{GAMES, GameKind};
pub(crate) use main_line::MainLine;
pub(crate) use player::Player;
pub(crate) use position::{FactSheet, Playback, Position};
pub(crate) use preface::Caption;
pub(crate) use record::Played;

use crate::syntax::{Dialect, Statement};

/// A record being played, statement by statement.
pub(crate) trait Interpreter: Send {
    fn dialect(&self) -> &'static Dialect;

    /// Plays one top-level statement. Whatever is wrong goes to the context's log.
    fn execute(&mut self, statement: &Statement, context: &mut Context<'_>);

    /// Ends the settings and sets the game up, unless a statement has already done so.
    fn start(&mut self, context: &mut Context<'_>);

    /// Whether the settings have ended.
    fn has_started(&self) -> bool;

    /// Whether an error has stopped the main line.
    fn has_stopped(&self) -> bool;

    /// The last position of the main line; `None` until a game has been set up.
    fn position(&self) -> Option<&dyn Position>;

    /// The title and tags.
    fn caption(&self) -> &Caption;

    fn fork(&self) -> Box<dyn Interpreter>;
}
