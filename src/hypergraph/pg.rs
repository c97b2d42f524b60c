//! Writes a position in the `.pg` format of Mayer-Eichberger and Saffidine, which tools for quantified
//! Boolean formulas (QBF) read.
//!
//! The format lists the cells, the order of turns and each player's sets, in sections such as
//! `#blackwins`. Each stone that is still to be placed has a *time* of its own.

use std::fmt::Display;

use super::StoneGame;
use crate::syntax::Colour;
use crate::text::{Text, joined, text};

/// Describes the format, for the help of `kifu export`.
pub(crate) fn about() -> Text {
    text!(
        "Mayer-Eichberger and Saffidine's format, which QBF encoders read",
        "QBF エンコーダが読む、Mayer-Eichberger と Saffidine の形式"
    )
}

/// Writes `game`, which has these `cells`, each with any stone on it. `sets` are Black's and White's.
pub(crate) fn write<C: Display>(
    game: &impl StoneGame,
    cells: &[(C, Option<Colour>)],
    sets: [&[Vec<C>]; 2],
) -> Result<String, Text> {
    if game.is_avoidance() {
        return Err(text!(
            "the `.pg` format has no way to say that completing a set loses",
            "`.pg` 形式では、完成させたほうが負けというルールを表せません"
        ));
    }
    let prefix = prefix_of_times(cells.iter().map(|(cell, _)| cell));
    let mut times = Vec::new();
    let mut blacks_times = Vec::new();
    let mut turn = game.turn_state(Colour::Black);
    for number in 1..=cells.len() - game.stone_count() {
        times.push(format!("{prefix}{number}"));
        if turn.is_ours {
            blacks_times.push(format!("{prefix}{number}"));
        }
        turn = turn.next();
    }

    let mut text = section("blackturns", &blacks_times.join(" "));
    text += &section("times", &times.join(" "));
    text += &section("positions", &joined(cells.iter().map(|(cell, _)| cell), " "));
    for (name, sets) in ["blackwins", "whitewins"].into_iter().zip(sets) {
        text += &section(name, &joined(sets.iter().map(|set| joined(set, " ")), "\n"));
    }
    for (name, colour) in ["blackinitials", "whiteinitials"].into_iter().zip(Colour::BOTH) {
        let stones = cells.iter().filter(|(_, stone)| *stone == Some(colour));
        let stones = joined(stones.map(|(cell, _)| cell), " ");
        if !stones.is_empty() {
            text += &section(name, &stones);
        }
    }
    Ok(text)
}

/// What the name of each time starts with: `t`, unless that would make a time one of the `cells`.
fn prefix_of_times(cells: impl Iterator<Item = impl Display>) -> String {
    let names = Vec::from_iter(cells.map(|cell| cell.to_string()));
    let mut prefix = "t".to_owned();
    let is_number = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit());
    while names.iter().any(|name| name.strip_prefix(&prefix).is_some_and(is_number)) {
        prefix.push('t');
    }
    prefix
}

fn section(name: &str, body: &str) -> String {
    if body.is_empty() { format!("#{name}\n") } else { format!("#{name}\n{body}\n") }
}
