//! Writes a record as plain numbered moves, or in another program's format.

use std::fmt;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use crate::play::{Context, Depth, GAMES, GameKind, Limits, MainLine, Observation, Played, record};
use crate::syntax::{Action, Labelled};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Chunk, Style, Text, joined, quoted, text};
use crate::tools::solve::{MoveList, RecordOutline, settings_of};
use crate::tools::{Tool, ToolOutput};

/// The name of the one format that every game has.
pub(crate) const MOVES_FORMAT: &str = "moves";

/// Asks for records in another form.
#[derive(Deserialize)]
pub(crate) struct ExportRequest {
    /// [`MOVES_FORMAT`], or the name of one of a game's exports.
    pub(crate) format: String,
}

/// A record in another form. It adds no key to a report in JSON.
#[derive(Serialize)]
pub(crate) struct Exported {
    #[serde(skip)]
    played: Played,
    #[serde(skip)]
    content: ExportedContent,
}

enum ExportedContent {
    Moves(Box<PlainMoves>),
    /// A file for another program.
    File(String),
}

/// A record's settings, and what is needed to play its main line again. The moves are not kept,
/// since a strategy of a few lines can make a billion of them.
struct PlainMoves {
    settings: String,
    chunk: Chunk,
    limits: Limits,
    style: Style,
}

impl Tool for ExportRequest {
    type Output = Exported;

    fn takes_one_record(&self) -> bool {
        self.format != MOVES_FORMAT
    }

    fn run(&self, chunk: &Chunk, limits: &Limits, style: Style) -> Result<Option<Exported>, Text> {
        let context = Context::new(limits, Depth::Claims);
        let Some(RecordOutline { played, text: settings }) = settings_of(chunk, context, style)
        else {
            return Ok(None);
        };
        let content = match played.valid_position() {
            Some(position) if self.format != MOVES_FORMAT => {
                let moves = || main_line_moves(chunk, limits);
                let file = position.export(&self.format, &moves, &limits.budget.search());
                ExportedContent::File(file.ok_or_else(|| no_such_format(&self.format))??)
            }
            _ => {
                let moves =
                    PlainMoves { settings, chunk: chunk.clone(), limits: limits.clone(), style };
                ExportedContent::Moves(Box::new(moves))
            }
        };
        Ok(Some(Exported { played, content }))
    }
}

/// Plays a record again, and returns the moves of its main line.
fn main_line_moves(chunk: &Chunk, limits: &Limits) -> Vec<Action> {
    let mut moves = Vec::new();
    let mut observer = MainLine::new(|observation| {
        if let Observation::Moved(_, label, ..) = observation {
            moves.push(label.action);
        }
    });
    record::play(chunk, Context::new(limits, Depth::Moves).watched_by(&mut observer));
    moves
}

/// The error for a format that the record's game lacks.
fn no_such_format(format: &str) -> Text {
    let games = GameKind::having(|game| (game.exports)().iter().any(|(name, _)| *name == format));
    if games.is_empty() {
        let format = quoted(format);
        let exports = GAMES.iter().flat_map(|game| (game.exports)()).map(|(name, _)| name);
        let all = joined([MOVES_FORMAT].into_iter().chain(exports), ", ");
        return text!(
            "there is no format {format}; the formats are {all}",
            "{format} という形式はありません。あるのは {all} です"
        );
    }
    text!(
        "only {games} can be written as `{format}`",
        "{format} 形式で書き出せるのは {games} だけです"
    )
}

impl ToolOutput for Exported {
    fn played(&self) -> &Played {
        &self.played
    }

    fn write_text(&self, out: &mut dyn fmt::Write) -> Result<Vec<Text>, fmt::Error> {
        let mut notices = Vec::new();
        match &self.content {
            ExportedContent::File(text) => out.write_str(text)?,
            ExportedContent::Moves(moves) => {
                let bytes = moves.write(out)?;
                if bytes >= RECORD_BYTES {
                    let limit = RECORD_BYTES >> 20;
                    notices.push(text!(
                        "this is longer than {limit} MiB, so kifu cannot read it back",
                        "{limit} MiB を超えるため、kifu では読み戻せません"
                    ));
                }
            }
        }
        Ok(notices)
    }
}

impl PlainMoves {
    /// Plays the record again, writing each move as it is made. Returns about how many bytes that
    /// took.
    fn write(&self, out: &mut dyn fmt::Write) -> Result<usize, fmt::Error> {
        out.write_str(&self.settings)?;
        let mut bytes = self.settings.len();
        let mut list = MoveList::numbered();
        let mut written = Ok(());
        let mut observer = MainLine::new(|observation| {
            if let Observation::Moved(_, label, position, _) = observation
                && written.is_ok()
            {
                let standard = Labelled { action: position.standard(&label.action), ..label };
                let piece = self.style.notation(list.piece(standard));
                bytes += piece.len();
                written = out.write_str(&piece);
                if written.is_err() {
                    // An observer can return no error, so this is how it stops the play.
                    self.limits.budget.interrupt.store(true, Ordering::Relaxed);
                }
            }
        });
        let context = Context::new(&self.limits, Depth::Moves).watched_by(&mut observer);
        record::play(&self.chunk, context);
        written?;
        out.write_str(list.end())?;
        Ok(bytes)
    }
}
