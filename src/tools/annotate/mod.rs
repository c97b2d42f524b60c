//! Marks the mistakes of a record: the moves that make `best` worse for their player.
//!
//! `review` judges the moves. `old_notes` finds what an earlier run wrote, and `rewrite` puts the
//! new notes in its place. `wording` has the sentences, which are both written and recognised,
//! and `punishment` does the same for the variation that shows what follows a mistake.

mod old_notes;
mod punishment;
mod review;
mod rewrite;
mod wording;

use std::fmt;

pub(crate) use review::{Mistake, Review};
use serde::{Deserialize, Serialize};

use crate::play::{Limits, Played};
use crate::text::{Chunk, Style, Text};
use crate::tools::{Tool, ToolOutput};
use review::JudgedMove;

/// Asks for each record with its mistakes marked.
#[derive(Deserialize)]
pub(crate) struct AnnotateRequest {}

/// A record with its mistakes marked. An invalid record has no moves, and an empty text.
#[derive(Serialize)]
pub(crate) struct Annotation {
    /// The turns in which a mistake was made.
    mistakes: Vec<u64>,
    moves: Vec<MoveReport>,
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    played: Played,
}

/// One judged move, with its values and moves in the notation.
#[derive(Serialize)]
struct MoveReport {
    turn: u64,
    r#move: String,
    before: Option<String>,
    after: Option<String>,
    better: Option<String>,
}

impl MoveReport {
    fn new(judged: &JudgedMove) -> Self {
        Self {
            turn: judged.label.turn,
            r#move: judged.label.action.to_string(),
            before: judged.before.map(|value| value.to_string()),
            after: judged.after.map(|value| value.to_string()),
            better: judged.better.as_ref().map(|better| better.label.action.to_string()),
        }
    }
}

impl Tool for AnnotateRequest {
    type Output = Annotation;

    const KEEPS_PREAMBLE: bool = true;

    fn run(
        &self,
        chunk: &Chunk,
        limits: &Limits,
        style: Style,
    ) -> Result<Option<Annotation>, Text> {
        let Some(review) = Review::new(chunk, limits) else { return Ok(None) };
        let is_valid = review.played.errors == 0;
        Ok(Some(Annotation {
            mistakes: review.mistaken_turns(),
            moves: review.moves.iter().map(MoveReport::new).collect(),
            text: if is_valid { review.text(chunk, style) } else { String::new() },
            played: review.played,
        }))
    }
}

impl ToolOutput for Annotation {
    fn played(&self) -> &Played {
        &self.played
    }

    fn write_text(&self, out: &mut dyn fmt::Write) -> Result<Vec<Text>, fmt::Error> {
        out.write_str(&self.text)?;
        Ok(Vec::new())
    }
}
