//! Checks strategies against every reply, with no search.
//!
//! This folder, with the small one in which a game reads its own rules, is all that a proof asks you
//! to trust. It imports nothing from the rest of kifu. The book's page "Proofs" defines the format.
//! Its page "How the solvers work" proves every fact that the checker relies on, and the comments here
//! cite those facts by name.
//!
//! | file | job |
//! | --- | --- |
//! | this one | reads a proof from top to bottom, and decides what it must show |
//! | `bitboard`, `turns` | the rules, on a board of at most 128 cells |
//! | `strategy`, `walls` | check those two kinds of line |
//! | `words`, `result`, `names`, `strategy_line` | read the lines |
//! | `lines`, `deadline`, `error` | the place in the proof, the time limit, and what can go wrong |

mod bitboard;
mod deadline;
mod error;
mod lines;
mod names;
mod result;
mod strategy;
mod strategy_line;
mod turns;
mod walls;
mod words;

// A proof that has been accepted can also be played. That reads its lines with the checker's own
// types, so that what is played is what was checked.
pub(crate) use bitboard::{
    BitPosition, Bitboard, CellMap, WEIGHT_OF_ONE, cells_of, is_subset, weighs_less_than_one,
    weight_of,
};
pub(crate) use deadline::Deadline;
pub(crate) use error::{LineError, ProofError};
pub(crate) use lines::ProofLines;
pub(crate) use names::CellNames;
pub(crate) use result::{ProofResult, read_result};
use strategy::{CheckedStrategy, StrategyGoal};
pub(crate) use strategy_line::{
    AnsweredAttack, StrategyLine, WrittenGuard, WrittenWall, attacker_of_walls,
};
pub(crate) use turns::{Player, Turn, TurnOrder};
use walls::CheckedWalls;
pub(crate) use words::GameWords;

/// The first line of a proof in format 2. Each format only adds to the one before it.
pub(crate) const SIGNATURE: &str = "kifu-proof 2";

/// The first line of a proof in format 3. Only a proof that needs that format has it, so that any
/// other can be checked by an earlier kifu too.
pub(crate) const LATER_SIGNATURE: &str = "kifu-proof 3";

/// The first line of a proof in format 1.
const EARLIER_SIGNATURE: &str = "kifu-proof 1";

/// The number of stones that stands for no limit on the length of a win.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// A game's check of the lines between a proof's first and its `end`. It gives what they prove.
pub(crate) type CheckBody<P> = fn(&mut ProofLines<'_>, &Deadline<'_>) -> Result<P, ProofError>;

/// Checks the proof that has these lines, each with its number. The lines must be trimmed, and none
/// may be blank or a comment.
///
/// A short proof can take very long to check, so `must_stop` is asked every few milliseconds. If it
/// says yes, the check ends with [`LineError::Stopped`].
pub(crate) fn check<P>(
    lines: &mut dyn Iterator<Item = (usize, String)>,
    must_stop: &dyn Fn() -> bool,
    check_body: CheckBody<P>,
) -> Result<P, ProofError> {
    let mut lines = ProofLines::new(lines);
    if !lines.skip(EARLIER_SIGNATURE) && !lines.skip(LATER_SIGNATURE) {
        lines.require(SIGNATURE)?;
    }
    let proved = check_body(&mut lines, &Deadline::new(must_stop))?;
    lines.require("end")?;
    if !lines.is_at_end() {
        return Err(lines.error(LineError::AfterEnd));
    }
    Ok(proved)
}

/// Checks any walls, and then each strategy that `result` calls for. Gives the number of their lines.
pub(crate) fn check_strategies(
    lines: &mut ProofLines<'_>,
    board: &Bitboard,
    result: ProofResult,
    deadline: &Deadline<'_>,
) -> Result<usize, ProofError> {
    let walls = check_walls(lines, board, deadline)?;
    let goal = match result {
        ProofResult::Win { within, .. } => {
            StrategyGoal::Win { within: within.unwrap_or(UNLIMITED) }
        }
        ProofResult::CannotWin(_) | ProofResult::Draw => StrategyGoal::NotLose,
    };

    let mut positions = walls.positions().len();
    for player in strategists(board, result) {
        let heading = lines.number();
        lines.require(&format!("strategy {}", player.letter()))?;
        let mut strategy = CheckedStrategy::new(board, &walls, player, goal, deadline);
        while lines.is_at_board() {
            let Some(line) = StrategyLine::read(lines.current(), player, board, walls.positions())
            else {
                return Err(lines.expected("`BOARD CELL [MOVES | GUARD]`"));
            };
            strategy.add(line, lines.number()).map_err(|error| lines.error(error))?;
            positions += 1;
            lines.advance();
        }
        strategy.check_the_start().map_err(|error| error.on_line(heading))?;
        strategy.check_each_move()?;
    }
    Ok(positions)
}

/// The players whose strategies a proof of `result` must give, in order. A win needs the winner's
/// strategy, and a draw needs one against each player who could win.
fn strategists(board: &Bitboard, result: ProofResult) -> Vec<Player> {
    match result {
        ProofResult::Win { winner, .. } => vec![winner],
        ProofResult::CannotWin(player) => vec![player.other()],
        ProofResult::Draw => board.contenders().into_iter().map(Player::other).collect(),
    }
}

/// Checks each heading of walls and the lines that follow it, if the proof has any.
fn check_walls<'a>(
    lines: &mut ProofLines<'_>,
    board: &'a Bitboard,
    deadline: &'a Deadline<'a>,
) -> Result<CheckedWalls<'a>, ProofError> {
    let mut walls = CheckedWalls::new(board, deadline);
    while let Some(attacker) = attacker_of_walls(lines.current()) {
        lines.advance();
        while lines.is_at_board() {
            let Some(wall) = WrittenWall::read(lines.current(), attacker, board, walls.positions())
            else {
                return Err(lines.expected("`BOARD | ATTACK REPLY GUARD | …`"));
            };
            walls.add(&wall).map_err(|error| lines.error(error))?;
            lines.advance();
        }
    }
    Ok(walls)
}
