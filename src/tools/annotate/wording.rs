//! The comments that annotation writes, and how it knows them again.
//!
//! Annotated records are saved, and the next run must find the comments in them. So if a sentence
//! here is ever reworded, the old wording must still be recognised.

use std::fmt::Display;

use crate::model::Best;
use crate::syntax::Colour;
use crate::text::{Language, Text, asciify, text};

/// Stands for a move, a value or a number where a sentence is used as a pattern.
const BLANK: &str = "\0";

const LANGUAGES: [Language; 2] = [Language::English, Language::Japanese];

/// The comment above a mistake, which changes `best` from `before` to `after`.
pub(super) fn mistake(label: impl Display, before: impl Display, after: impl Display) -> Text {
    text!(
        "# Mistake: {label} turns {before} into {after}.",
        "# 悪手: {label} で、{before} が {after} になります。"
    )
}

/// The comment above a mistake in a game for one, which raises the turns of the whole game from
/// `before` to `after`. Saved records may have the sentence of [`mistake`] for it instead.
pub(super) fn wasted_turns(label: impl Display, before: impl Display, after: impl Display) -> Text {
    text!(
        "# Mistake: {label} raises the total from {before} to {after} turns.",
        "# 悪手: {label} で、合計の手数が {before} 手から {after} 手に増えます。"
    )
}

/// As [`wasted_turns`], for a move that the statement below the comment computes.
pub(super) fn wasted_turns_in_strategy(
    label: impl Display,
    before: impl Display,
    after: impl Display,
) -> Text {
    text!(
        "# Mistake in the strategy below: {label} raises the total from {before} to {after} turns.",
        "# 次の戦略の中の悪手: {label} で、合計の手数が {before} 手から {after} 手に増えます。"
    )
}

/// The comment that starts the variation in which a mistake is punished.
pub(super) fn punishment() -> Text {
    text!("# This is how it is punished.", "# この悪手は、次のようにとがめられます。")
}

/// Whether a comment is that of [`punishment`], in any language.
pub(super) fn is_punishment(comment: &str) -> bool {
    LANGUAGES.into_iter().any(|language| punishment().get(language) == comment)
}

/// The summary of a review that found no mistake. It is written into a record only as part of a
/// `partial_summary`.
pub(super) fn no_mistakes() -> Text {
    text!("no mistake was found", "悪手は見つかりませんでした")
}

pub(super) fn mistakes_at(turns: impl Display) -> Text {
    text!("mistakes: moves {turns}", "悪手: {turns} 手目")
}

pub(super) fn unjudged_move(turn: impl Display) -> Text {
    text!("move {turn} could not be judged", "{turn} 手目は判定できませんでした")
}

pub(super) fn unjudged_moves(first: impl Display, last: impl Display) -> Text {
    text!(
        "not all of moves {first} to {last} could be judged",
        "{first}〜{last} 手目には判定できなかった手があります"
    )
}

/// The summary of a review that did not reach every move.
pub(super) fn partial_summary(found: &Text, unjudged: &Text) -> Text {
    text!("{found}; {unjudged}", "{found}。{unjudged}"; found, unjudged)
}

/// What a comment on a mistake says.
pub(super) struct MistakeComment<'a> {
    /// The move, as the comment writes it.
    pub(super) label: &'a str,
    pub(super) before: Best,
    /// Whether `before` counts the turns of the whole game, and not those that are left.
    pub(super) is_total: bool,
    /// Whether the user has written more after the sentence.
    pub(super) is_edited: bool,
}

/// Reads a comment that starts with one of the sentences on a mistake, in any language.
pub(super) fn read_mistake(comment: &str) -> Option<MistakeComment<'_>> {
    let read = |pattern: Text| {
        LANGUAGES.into_iter().find_map(|language| {
            let found = match_pattern(pattern.get(language), comment)?;
            let [label, before, after] = found.blanks[..] else { return None };
            read_best(after)?;
            let is_edited = !found.rest.is_empty();
            Some(MistakeComment { label, before: read_best(before)?, is_total: false, is_edited })
        })
    };
    let with_total = read(wasted_turns(BLANK, BLANK, BLANK))
        .or_else(|| read(wasted_turns_in_strategy(BLANK, BLANK, BLANK)));
    match with_total {
        Some(found) => Some(MistakeComment { is_total: true, ..found }),
        None => read(mistake(BLANK, BLANK, BLANK)),
    }
}

/// Whether a comment is the summary that ends an annotated record, in any language.
pub(super) fn is_summary(comment: &str) -> bool {
    let Some(sentence) = comment.strip_prefix("# ") else { return false };
    if !sentence.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let mut patterns = vec![mistakes_at(BLANK)];
    for found in [no_mistakes(), mistakes_at(BLANK)] {
        for unjudged in [unjudged_move(BLANK), unjudged_moves(BLANK, BLANK)] {
            patterns.push(partial_summary(&found, &unjudged));
        }
    }
    let lists_turns = |blank: &&str| blank.split(", ").all(|turn| turn.parse::<u64>().is_ok());
    patterns
        .iter()
        .flat_map(|pattern| LANGUAGES.map(|language| pattern.get(language)))
        .filter_map(|pattern| match_pattern(pattern, sentence))
        .any(|found| found.rest.is_empty() && found.blanks.iter().all(lists_turns))
}

/// Reads a value of `best` that is written as kifu writes it, with stones or with letters. It
/// writes out each kind of value with the number that ends the text, and takes the one that
/// matches, such as `● in 3` for `B in 3`.
pub(super) fn read_best(written: &str) -> Option<Best> {
    let written = asciify(written);
    let last_word = written.rsplit(' ').next()?;
    let number = last_word.parse().unwrap_or(0);
    let mut candidates = vec![Best::Turns(number), Best::Impossible, Best::Draw];
    for winner in Colour::BOTH {
        candidates.push(Best::Within(winner, number));
        candidates.push(Best::Lead(winner, number));
        candidates.push(Best::Wins(winner));
    }
    candidates.into_iter().find(|best| asciify(&best.to_string()) == written)
}

/// How the start of a text fits a pattern.
struct PatternMatch<'a> {
    /// What stands in the place of each [`BLANK`].
    blanks: Vec<&'a str>,
    /// What follows the end of the pattern.
    rest: &'a str,
}

/// Matches the start of `text`. A blank takes as little as it can, unless it ends the pattern.
fn match_pattern<'a>(pattern: &str, text: &'a str) -> Option<PatternMatch<'a>> {
    let mut literals = pattern.split(BLANK);
    let mut rest = text.strip_prefix(literals.next()?)?;
    let mut blanks = Vec::new();
    for literal in literals {
        let (blank, after) = match literal {
            "" => (rest, ""),
            _ => rest.split_once(literal)?,
        };
        blanks.push(blank);
        rest = after;
    }
    Some(PatternMatch { blanks, rest })
}
