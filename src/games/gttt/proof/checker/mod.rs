//! Checks a proof against every reply, with no search.
//!
//! This folder is all that a proof asks you to trust, and it imports nothing from the rest of kifu.
//! The book's page "Proofs" defines the format. Its page "How the solvers work" proves every fact
//! that the checker relies on, and the comments here cite those facts by name.
//!
//! | file | job |
//! | --- | --- |
//! | this one | reads a proof from top to bottom, and decides what it must show |
//! | `game`, `game_line` | the rules, and the line that gives their settings |
//! | `draws` | draws from the empty board, by a pairing or by Theorem 2 |
//! | `strategy`, `walls`, `strategy_line`, `bitboard` | strategies on a board of at most 128 cells |
//! | `zones`, `zone_entry` | wins on a board of any size |
//! | `lines`, `deadline`, `error` | the place in the proof, the time limit, and what can go wrong |

mod bitboard;
mod deadline;
mod draws;
mod error;
mod game;
mod game_line;
mod lines;
mod strategy;
mod strategy_line;
mod walls;
mod zone_entry;
mod zones;

// A proof that has been accepted can also be played. That reads its lines with the checker's own
// types, so that what is played is what was checked.
pub(crate) use bitboard::{
    BitPosition, Bitboard, CellMap, cells_of, is_subset, weighs_less_than_one,
};
pub(crate) use deadline::Deadline;
pub(crate) use draws::{ArrowTile, LONGEST_TILE};
pub(crate) use error::{LineError, ProofError};
pub(crate) use game::{Coord, Dimensions, Player, ProofGame, Turn};
pub(crate) use game_line::{NAMED_ANIMALS, NamedAnimal};
use lines::ProofLines;
use strategy::{CheckedStrategy, StrategyGoal};
pub(crate) use strategy_line::{AnsweredAttack, StrategyLine, WrittenGuard, WrittenWall};
use walls::CheckedWalls;
pub(crate) use zone_entry::{WrittenEntry, ZoneClaim};
use zones::CheckedZones;

/// The first line of a proof. The number changes whenever the format does.
pub(super) const SIGNATURE: &str = "kifu-proof 2";

/// The first line of a proof in format 1, to which format 2 only adds.
const EARLIER_SIGNATURE: &str = "kifu-proof 1";

/// The number of stones that stands for no limit on the length of a win.
pub(super) const UNLIMITED: u64 = u64::MAX;

/// What a proof has been found to prove.
pub(super) struct Proved {
    /// The `game` line that was read, and any lines of stones.
    pub(super) game: String,
    /// The rules and the starting position that those lines give.
    pub(super) rules: ProofGame,
    pub(super) result: ProofResult,
    pub(super) method: ProofMethod,
}

/// What the `result` line of a proof claims.
#[derive(Clone, Copy)]
pub(super) enum ProofResult {
    /// `winner` wins, and needs no more than `within` stones if the proof gives that number.
    Win { winner: Player, within: Option<u64> },
    /// This player cannot win.
    CannotWin(Player),
    /// Neither player can win.
    Draw,
}

/// The kind of argument that a proof makes.
pub(super) enum ProofMethod {
    Pairing,
    Theorem2,
    Strategies { positions: usize },
    Zones { entries: usize },
}

/// Checks the proof that has these lines, each with its number. The lines must be trimmed, and none
/// may be blank or a comment.
///
/// A short proof can take very long to check, so `must_stop` is asked every few milliseconds. If it
/// says yes, the check ends with [`LineError::Stopped`].
pub(super) fn check(
    lines: &mut dyn Iterator<Item = (usize, String)>,
    must_stop: &dyn Fn() -> bool,
) -> Result<Proved, ProofError> {
    let deadline = Deadline::new(must_stop);
    let mut lines = ProofLines::new(lines);
    if !lines.skip(EARLIER_SIGNATURE) {
        lines.require(SIGNATURE)?;
    }
    let (game, header) = read_position(&mut lines)?;
    let result = read_result(&mut lines)?;

    let has_strategies = lines.current().starts_with("strategy") || lines.current() == "walls";
    let method = match result {
        ProofResult::Win { winner, within } if lines.current() == "zones" => {
            check_zones(&mut lines, &game, winner, within.unwrap_or(UNLIMITED), &deadline)?
        }
        ProofResult::Draw if game.is_fresh() && !has_strategies => {
            check_draw_from_the_start(&mut lines, &game, &deadline)?
        }
        _ => check_strategies(&mut lines, &game, result, &deadline)?,
    };

    lines.require("end")?;
    if !lines.is_at_end() {
        return Err(lines.error(LineError::AfterEnd));
    }
    Ok(Proved { game: header, rules: game, result, method })
}

/// Whether `line` is a `game` line in the one spelling that the checker reads. The caller respells
/// any other line before it hands it over.
pub(super) fn is_game_line(line: &str) -> bool {
    game_line::read(line).is_some()
}

/// Reads the `game` line and any lines of stones. Gives the game, and those lines as one. Lines
/// such as `white 500,7` give stones of the infinite board that no `setup` can draw.
fn read_position(lines: &mut ProofLines<'_>) -> Result<(ProofGame, String), ProofError> {
    let Some(mut game) = game_line::read(lines.current()) else {
        return Err(lines.expected("`game gttt …`"));
    };
    let mut header = lines.advance();
    for (prefix, player) in [("black ", Player::Black), ("white ", Player::White)] {
        let Some(words) = lines.current().strip_prefix(prefix) else { continue };
        let Some(cells) = zone_entry::read_cells(&game, words) else {
            return Err(lines.expected("`X,Y …`"));
        };
        for cell in cells {
            if game.setup.insert(cell, player).is_some() {
                return Err(lines.error(LineError::StoneTwice { x: cell.x + 1, y: cell.y + 1 }));
            }
        }
        header = format!("{header}; {}", lines.advance());
    }
    Ok((game, header))
}

fn read_result(lines: &mut ProofLines<'_>) -> Result<ProofResult, ProofError> {
    let Some(result) = parse_result(lines.current()) else {
        return Err(lines.expected("`result B|W|draw`"));
    };
    lines.advance();
    Ok(result)
}

/// Reads a line such as `result B within 7`, `result draw` or `result not W`. The last says only
/// that White cannot win, which is what one part of a split proof may show.
fn parse_result(line: &str) -> Option<ProofResult> {
    let words: Vec<&str> = line.split(' ').collect();
    let result = match words[..] {
        ["result", "draw"] => ProofResult::Draw,
        ["result", "not", player] => ProofResult::CannotWin(Player::read(player)?),
        ["result", winner] => ProofResult::Win { winner: Player::read(winner)?, within: None },
        ["result", winner, "within", moves] => {
            ProofResult::Win { winner: Player::read(winner)?, within: Some(moves.parse().ok()?) }
        }
        _ => return None,
    };
    Some(result)
}

/// Checks a draw from the empty board, by an argument that serves either player.
fn check_draw_from_the_start(
    lines: &mut ProofLines<'_>,
    game: &ProofGame,
    deadline: &Deadline<'_>,
) -> Result<ProofMethod, ProofError> {
    let method = if let Some(tile) = lines.current().strip_prefix("pairing ") {
        draws::check_pairing(game, tile, deadline).map_err(|error| lines.error(error))?;
        ProofMethod::Pairing
    } else if lines.current() == "theorem-2" {
        draws::check_theorem_2(game, deadline).map_err(|error| lines.error(error))?;
        ProofMethod::Theorem2
    } else {
        return Err(lines.expected("`strategy`, `pairing`, `theorem-2`"));
    };
    lines.advance();
    Ok(method)
}

/// Checks the line `zones` and its entries, which must show that `winner` wins `within` so many
/// stones.
fn check_zones(
    lines: &mut ProofLines<'_>,
    game: &ProofGame,
    winner: Player,
    within: u64,
    deadline: &Deadline<'_>,
) -> Result<ProofMethod, ProofError> {
    lines.require("zones")?;
    let mut zones = CheckedZones::new(game, winner, deadline);
    while lines.current().contains('|') {
        let Some(entry) = WrittenEntry::read(lines.current(), game, zones.count()) else {
            return Err(lines.expected("`TURN MOVES SPARE | OWN | OTHER | ZONE | CELL | NEXT`"));
        };
        zones.add(entry).map_err(|error| lines.error(error))?;
        lines.advance();
    }
    if !zones.last_serves_the_start(within) {
        return Err(lines.error(LineError::NotTheStart));
    }
    Ok(ProofMethod::Zones { entries: zones.count() })
}

/// Checks any walls, and then each strategy that `result` calls for.
fn check_strategies(
    lines: &mut ProofLines<'_>,
    game: &ProofGame,
    result: ProofResult,
    deadline: &Deadline<'_>,
) -> Result<ProofMethod, ProofError> {
    let Some(board) = Bitboard::new(game) else {
        return Err(lines.error(LineError::TooLarge));
    };
    let walls = check_walls(lines, &board, deadline)?;
    let goal = match result {
        ProofResult::Win { within, .. } => {
            StrategyGoal::Win { within: within.unwrap_or(UNLIMITED) }
        }
        ProofResult::CannotWin(_) | ProofResult::Draw => StrategyGoal::NotLose,
    };

    let mut positions = walls.positions().len();
    for player in strategists(game, result) {
        let heading = lines.number();
        lines.require(&format!("strategy {}", player.letter()))?;
        let mut strategy = CheckedStrategy::new(&board, &walls, player, goal, deadline)
            .map_err(|error| error.on_line(heading))?;
        while lines.is_at_board() {
            let Some(line) = StrategyLine::read(lines.current(), player, &board, walls.positions())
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
    Ok(ProofMethod::Strategies { positions })
}

/// The players whose strategies a proof of `result` must give, in order. A win needs the winner's
/// strategy, and a draw needs one against each player who could win.
fn strategists(game: &ProofGame, result: ProofResult) -> Vec<Player> {
    let mover = game.first_turn.player;
    match result {
        ProofResult::Win { winner, .. } => vec![winner],
        ProofResult::CannotWin(player) => vec![player.other()],
        ProofResult::Draw if game.is_weak => vec![Player::White],
        // By the fact *strategy stealing*, the second player cannot win from the empty board, so
        // only the first need be stopped.
        ProofResult::Draw if game.is_fresh() => vec![mover.other()],
        ProofResult::Draw => vec![mover.other(), mover],
    }
}

/// Checks the line `walls` and those that follow it, if the proof has them.
fn check_walls<'a>(
    lines: &mut ProofLines<'_>,
    board: &'a Bitboard<'a>,
    deadline: &'a Deadline<'a>,
) -> Result<CheckedWalls<'a>, ProofError> {
    let mut walls = CheckedWalls::new(board, deadline);
    if lines.skip("walls") {
        while lines.is_at_board() {
            let Some(wall) = WrittenWall::read(lines.current(), board, walls.positions()) else {
                return Err(lines.expected("`BOARD | ATTACK REPLY GUARD | …`"));
            };
            walls.add(&wall).map_err(|error| lines.error(error))?;
            lines.advance();
        }
    }
    Ok(walls)
}
