//! Reads the game of a proof, and gives its strategies to the shared checker.
//!
//! The two are all that a proof asks you to trust, and they import nothing from the rest of kifu. So
//! this file reads the game for itself, in just this form:
//!
//! ```text
//! game positional [stones (P | B P W P) opening Q] [first W]
//! cells [NAME, …]
//! set [B | W] [NAME, …]       any number of these
//! setup [B NAME, W NAME, …]   if there are stones
//! tiling WORD                 these two only say how the cells are drawn
//! place NAME (X, Y)
//! ```

use crate::hypergraph::proof::checker::{
    BitPosition, Bitboard, CellNames, Deadline, GameWords, LineError, Player, ProofError,
    ProofLines, ProofResult, TurnOrder, check_strategies, read_result,
};

/// What a proof has been found to prove.
pub(super) struct Proved {
    pub(super) game_line: String,
    /// The number of `set` lines.
    pub(super) sets: usize,
    pub(super) board: Bitboard,
    pub(super) result: ProofResult,
    /// The number of lines of the strategies and walls.
    pub(super) positions: usize,
}

/// Checks the lines between a proof's first and its `end`.
pub(super) fn check_body(
    lines: &mut ProofLines<'_>,
    deadline: &Deadline<'_>,
) -> Result<Proved, ProofError> {
    let Some(turns) = read_game_line(lines.current()) else {
        return Err(lines.expected("`game positional …`"));
    };
    let game_line = lines.advance();
    let names = read_cells(lines)?;

    let mut placements = [None, None];
    let mut sets = 0;
    while let Some(text) = lines.current().strip_prefix("set ") {
        if add_set(text, &names, &mut placements).is_none() {
            return Err(lines.expected("`set [B | W] [CELL, …]`"));
        }
        sets += 1;
        lines.advance();
    }

    let mut start = BitPosition { player: Player::Black, own: 0, other: 0 };
    if let Some(text) = lines.current().strip_prefix("setup ") {
        start = with_stones(start, text, &names)
            .ok_or_else(|| lines.expected("`setup [B CELL, W CELL, …]`"))?;
        lines.advance();
    }
    while is_about_drawing(lines.current(), &names) {
        lines.advance();
    }

    let board = Bitboard::new(names, placements, start, turns);
    let result = read_result(lines)?;
    let positions = check_strategies(lines, &board, result, deadline)?;
    Ok(Proved { game_line, sets, board, result, positions })
}

/// The turns that a `game` line gives, or `None` if the line is not of the form above.
pub(super) fn read_game_line(line: &str) -> Option<TurnOrder> {
    let mut words = GameWords::after_name(line, "positional")?;
    let mut turns = TurnOrder::read(&mut words)?;
    turns.read_first(&mut words)?;
    words.word().is_none().then_some(turns)
}

/// The entries of `[A, B, …]`, of which there is at least one.
fn read_list(text: &str) -> Option<Vec<&str>> {
    Some(text.strip_prefix('[')?.strip_suffix(']')?.split(", ").collect())
}

/// Reads the line `cells`. A board is then written as one row.
fn read_cells(lines: &mut ProofLines<'_>) -> Result<CellNames, ProofError> {
    let names = lines.current().strip_prefix("cells ").and_then(read_list).unwrap_or_default();
    if names.len() > u128::BITS as usize {
        return Err(lines.error(LineError::TooLarge));
    }
    let is_name = |name: &&str| {
        name.bytes().any(|byte| byte.is_ascii_digit())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let are_names = !names.is_empty() && names.iter().all(is_name);
    match CellNames::new(names.iter().map(|&name| name.to_owned()).collect(), names.len()) {
        Some(names) if are_names => {
            lines.advance();
            Ok(names)
        }
        _ => Err(lines.expected("`cells [CELL, …]`")),
    }
}

/// Reads `[B | W] [NAME, …]`, and adds that set to the `placements` of each player whose it is.
fn add_set(text: &str, names: &CellNames, placements: &mut [Option<Vec<u128>>; 2]) -> Option<()> {
    let (owners, list) = if text.starts_with('[') {
        (vec![Player::Black, Player::White], text)
    } else {
        let (owner, list) = text.split_once(' ')?;
        (vec![Player::read(owner)?], list)
    };
    let mut set = 0;
    for name in read_list(list)? {
        set |= names.read_cell(name)?;
    }
    for owner in owners {
        placements[owner as usize].get_or_insert_default().push(set);
    }
    Some(())
}

/// Reads `[B NAME, W NAME, …]`, and puts those stones on empty cells of `position`.
fn with_stones(mut position: BitPosition, text: &str, names: &CellNames) -> Option<BitPosition> {
    for stone in read_list(text)? {
        let (owner, name) = stone.split_once(' ')?;
        let cell = names.read_cell(name)?;
        if position.owner(cell).is_some() {
            return None;
        }
        position = position.seen_by(Player::read(owner)?).with_own(cell);
    }
    Some(position)
}

/// Whether `line` is a `tiling` or a `place`, with nothing after it that could be another setting.
fn is_about_drawing(line: &str, names: &CellNames) -> bool {
    if let Some(word) = line.strip_prefix("tiling ") {
        return word.bytes().all(|byte| byte.is_ascii_lowercase());
    }
    let Some((name, point)) = line.strip_prefix("place ").and_then(|rest| rest.split_once(' '))
    else {
        return false;
    };
    names.read_cell(name).is_some()
        && point.chars().all(|c| c.is_ascii_digit() || "(-, )".contains(c))
}
