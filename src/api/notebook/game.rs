//! The methods of a [`Game`], each under the options of one call and not the game's own.

use std::time::Duration;

use super::CallError;
use crate::api::{Game, Move, Options, Value};
use crate::play::Depth;
use crate::tools::solve::Strength;

/// Starts a game from the end of a record, as [`Game::new`] does.
pub fn open(record: &str, options: &Options) -> Result<Game, CallError> {
    Ok(with_fresh_limits(Game::new(record, options)?, options))
}

/// Starts a game again from the record that it wrote. That record's claims held and its steps were
/// allowed, so neither is checked a second time. Python restores a pickled game in this way.
pub fn resume(record: &str, options: &Options) -> Result<Game, CallError> {
    let unlimited = Options { max_steps: u64::MAX, ..options.clone() };
    Ok(with_fresh_limits(Game::open(record, Depth::Moves, &unlimited)?, options))
}

/// Replaces the limits that a game was opened with. They may still hold the transposition table of
/// a search for the record's claims, whose memory would otherwise be kept as long as the game.
fn with_fresh_limits(mut game: Game, options: &Options) -> Game {
    game.workbench.limits = options.limits();
    game
}

/// Lets `work` change a game within the limits of `options`, and then restores the game's own.
pub fn with_options<T>(game: &mut Game, options: &Options, work: impl FnOnce(&mut Game) -> T) -> T {
    let own_limits = std::mem::replace(&mut game.workbench.limits, options.limits());
    let result = work(game);
    game.workbench.limits = own_limits;
    result
}

/// The value of a fact, as [`Game::fact`] gives it.
pub fn fact(game: &Game, name: &str, options: &Options) -> Result<Value, CallError> {
    Ok(game.fact_within(name, &options.limits())?)
}

/// The value of a fact that needs no solver. The binding tries this first, since `fact` may take
/// long, and so costs it a thread that Ctrl-C can interrupt. Any other text gives `None`, and
/// `fact` then gives the value or the error.
pub fn quick_fact(game: &Game, name: &str, options: &Options) -> Option<Value> {
    let query = game.read_query(name).ok()?;
    if game.position().needs_solver(&query.name.value) {
        return None;
    }
    game.evaluate(&query, name, &options.limits()).ok()
}

/// A proof of who wins, as [`Game::proof`] gives it.
pub fn proof(game: &Game, options: &Options) -> Result<String, CallError> {
    Ok(game.proof_within(&options.limits())?)
}

/// The move that the computer would make after thinking for `time`, or else for as long as is
/// usual. `seed` picks among moves that seem equally good.
pub fn choose_move(
    game: &Game,
    time: Option<Duration>,
    seed: u64,
    options: &Options,
) -> Result<Move, CallError> {
    let strength = match time {
        Some(time) => Strength::Thinking(time),
        None => Strength::Strong,
    };
    match strength.choose(game.position(), &options.limits().budget, seed) {
        Ok(chosen) => Ok(Move(chosen.action)),
        Err(why) => Err(game.error(&[why], "").into()),
    }
}
