//! Cuts a teacher's records down to what students are given.
//!
//! A teacher's file may hold the answers: in claims, variations, comments, tags or a `def`, or as
//! moves after the goals. An *excerpt* of a record keeps only some of its statements.

use crate::play::{Context, Depth, Limits, record};
use crate::syntax::{Form, Head, POINTS, SettingKey, TAG, TITLE};
use crate::text::{Chunk, Records, Style};
use crate::tools::solve::{RecordOutline, keep_statements};

/// The settings that say something about a record, and are no part of its game.
const CAPTIONS: [&SettingKey; 3] = [&TITLE, &POINTS, &TAG];

/// Why a record gives students nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoProblem {
    /// It has no `ask` or `goal`.
    NothingAsked,
    /// It has an error before the end of its `ask` or goals.
    Invalid,
}

/// The problem that a record poses, with nothing that could give the answer away. It ends with the
/// last `ask` or `goal`, so it is the same however the problem has been tried since.
pub(crate) fn problem_alone(chunk: &Chunk, limits: &Limits) -> Result<String, NoProblem> {
    let mut end_of_problem = None;
    let played = record::play_with(chunk, Context::new(limits, Depth::Syntax), |statement, _| {
        if matches!(statement.form, Form::Ask(_) | Form::Goal(_)) {
            end_of_problem = Some(statement.span.end());
        }
    });
    let Some(end) = end_of_problem else {
        // The error may be in what was meant for an `ask` or a `goal`.
        let has_errors = played.is_some_and(|played| played.errors > 0);
        return Err(if has_errors { NoProblem::Invalid } else { NoProblem::NothingAsked });
    };
    let is_wanted = |form: &Form| match form {
        Form::Setting(setting) => setting.key.name != TAG.name,
        _ => matches!(form, Form::Ask(_) | Form::Goal(_)),
    };
    main_line_with(&chunk.text[..end], limits, is_wanted).ok_or(NoProblem::Invalid)
}

/// A problem without its title and points. It is the same for two versions of a problem if an
/// answer to one is an answer to the other.
pub(crate) fn problem_identity(problem: &str, limits: &Limits) -> Option<String> {
    let is_wanted =
        |form: &Form| is_game_setting(form) || matches!(form, Form::Ask(_) | Form::Goal(_));
    main_line_with(problem, limits, is_wanted)
}

/// A record's game and main line, and nothing else.
pub(crate) fn position_alone(record: &str, limits: &Limits) -> Option<String> {
    main_line_with(record, limits, is_game_setting)
}

/// The settings of a record's game, but for those that are `left_out`.
pub(crate) fn game_alone(
    record: &str,
    left_out: &[&SettingKey],
    limits: &Limits,
) -> Option<String> {
    excerpt(record, limits, |form| is_game_setting(form) && !is_setting_among(form, left_out))
}

fn is_game_setting(form: &Form) -> bool {
    matches!(form, Form::Setting(_)) && !is_setting_among(form, &CAPTIONS)
}

fn is_setting_among(form: &Form, keys: &[&SettingKey]) -> bool {
    let Form::Setting(setting) = form else { return false };
    keys.iter().any(|key| key.name == setting.key.name)
}

/// An excerpt with the record's main line, and the other statements that are wanted. A `def` is kept
/// only if the main line cannot be played without it.
fn main_line_with(
    record: &str,
    limits: &Limits,
    is_wanted: impl Fn(&Form) -> bool,
) -> Option<String> {
    let playable_with = |strategies: &[String]| {
        let is_kept = |form: &Form| match defined_name(form) {
            Some(name) => strategies.contains(name),
            None => is_wanted(form) || makes_moves(form),
        };
        excerpt(record, limits, is_kept).filter(|text| is_playable(text, limits))
    };
    if let Some(text) = playable_with(&[]) {
        return Some(text);
    }

    let mut strategies = defined_names(record, limits);
    let mut shortest = playable_with(&strategies)?;
    // A strategy is called by later ones, so those are dropped first.
    for index in (0..strategies.len()).rev() {
        let name = strategies.remove(index);
        match playable_with(&strategies) {
            Some(text) => shortest = text,
            None => strategies.insert(index, name),
        }
    }
    Some(shortest)
}

/// Whether a top-level statement is one of those that make the moves of the main line.
fn makes_moves(form: &Form) -> bool {
    match form {
        Form::Begin(head) => !matches!(**head, Head::Try | Head::Def { .. }),
        _ => matches!(form, Form::Move(_) | Form::Call(_)),
    }
}

/// The name of the strategy that a statement defines, if it is a `def`.
fn defined_name(form: &Form) -> Option<&String> {
    let Form::Begin(head) = form else { return None };
    let Head::Def { name, .. } = &**head else { return None };
    Some(&name.value)
}

/// The names of the strategies that a text's last record defines, in order.
fn defined_names(record: &str, limits: &Limits) -> Vec<String> {
    let mut names = Vec::new();
    if let Some(chunk) = Records::of(record).last() {
        record::play_with(&chunk, Context::new(limits, Depth::Syntax), |statement, _| {
            names.extend(defined_name(&statement.form).cloned());
        });
    }
    names
}

/// The wanted statements of a text's last record, unless that has an error of syntax.
fn excerpt(record: &str, limits: &Limits, is_wanted: impl Fn(&Form) -> bool) -> Option<String> {
    let chunk = Records::of(record).last()?;
    let context = Context::new(limits, Depth::Syntax);
    let RecordOutline { played, text } =
        keep_statements(&chunk, context, Style::default(), is_wanted)?;
    (played.errors == 0).then_some(text)
}

fn is_playable(record: &str, limits: &Limits) -> bool {
    let Some(chunk) = Records::of(record).last() else { return false };
    let played = record::play(&chunk, Context::new(limits, Depth::Moves));
    played.is_some_and(|played| played.errors == 0)
}
