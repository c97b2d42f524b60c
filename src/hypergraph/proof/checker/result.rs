//! The `result` line of a proof.

use super::{Player, ProofError, ProofLines};

/// What the `result` line of a proof claims.
#[derive(Clone, Copy)]
pub(crate) enum ProofResult {
    /// `winner` wins, and needs no more than `within` stones if the proof gives that number.
    Win { winner: Player, within: Option<u64> },
    /// This player cannot win.
    CannotWin(Player),
    /// Neither player can win.
    Draw,
}

pub(crate) fn read_result(lines: &mut ProofLines<'_>) -> Result<ProofResult, ProofError> {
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
