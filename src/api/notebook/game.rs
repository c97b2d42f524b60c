//! A [`Game`]'s work under the options of one call.

use std::time::Duration;

use super::CallError;
use crate::api::{Game, Move, Options, Value};
use crate::play::Depth;
use crate::tools::solve::Strength;

/// As [`Game::new`]. A record that is not `new` is one that a game wrote, so its claims hold and
/// its steps have been allowed.
pub fn open(record: &str, is_new: bool, options: &Options) -> Result<Game, CallError> {
    let mut game = match is_new {
        true => Game::new(record, options),
        false => {
            Game::open(record, Depth::Moves, &Options { max_steps: u64::MAX, ..options.clone() })
        }
    }?;
    // The old ones may hold the table of a search.
    game.workbench.limits = options.limits();
    Ok(game)
}

/// Does something to a game.
pub fn change<T>(game: &mut Game, options: &Options, work: impl FnOnce(&mut Game) -> T) -> T {
    let own = std::mem::replace(&mut game.workbench.limits, options.limits());
    let done = work(game);
    game.workbench.limits = own;
    done
}

/// As [`Game::fact`].
pub fn fact(game: &Game, name: &str, options: &Options) -> Result<Value, CallError> {
    Ok(game.fact_within(name, &options.limits())?)
}

/// The value of a fact that is read off the position, and so needs no thread to be interrupted on.
/// For any other text it gives `None`, and [`fact`] gives the value or the error.
pub fn quick_fact(game: &Game, name: &str, options: &Options) -> Option<Value> {
    let query = game.read_query(name).ok()?;
    if game.position().needs_solver(&query.name.value) {
        return None;
    }
    game.evaluate(&query, name, &options.limits()).ok()
}

/// As [`Game::proof`].
pub fn proof(game: &Game, options: &Options) -> Result<String, CallError> {
    Ok(game.proof_within(&options.limits())?)
}

/// The move of an opponent that thinks for `time`, or else for as long as is usual.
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
