//! A [`Game`]'s work under the options of one call.

use std::time::Duration;

use super::Refusal;
use crate::api::{Game, Move, Options, Value};
use crate::model::Outcome;
use crate::play::Depth;
use crate::text::{Code, Diagnostic, Span, text};
use crate::tools::solve::Strength;

/// As [`Game::new`]. A record that is not `new` is one that a game wrote, so its claims hold and
/// its steps have been allowed.
pub fn open(record: &str, is_new: bool, options: &Options) -> Result<Game, Refusal> {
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
pub fn fact(game: &Game, name: &str, options: &Options) -> Result<Value, Refusal> {
    Ok(game.fact_within(name, &options.limits())?)
}

/// As [`Game::proof`].
pub fn proof(game: &Game, options: &Options) -> Result<String, Refusal> {
    Ok(game.proof_within(&options.limits())?)
}

/// The move of an opponent that thinks for `time`, or else for as long as is usual.
pub fn choose_move(
    game: &Game,
    time: Option<Duration>,
    seed: u64,
    options: &Options,
) -> Result<Move, Refusal> {
    let (position, strength) = (game.position(), time.map_or(Strength::Strong, Strength::Thinking));
    let (code, why) = match position.outcome() {
        Outcome::Open => match strength.choose(position, &options.limits().budget, seed) {
            (Some(action), _) => return Ok(Move(action)),
            (None, true) => (Code::UNDECIDED, Strength::no_move()),
            (None, false) => (Code::OUT_OF_REACH, Strength::no_move()),
        },
        _ => (Code::GAME_OVER, text!("the game is over", "ゲームは終わっています")),
    };
    Err(game.error(&[Diagnostic::new(code, Span::default(), why)], "").into())
}
