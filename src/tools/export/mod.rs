//! Writes a record as plain numbered moves, as LaTeX, or in another program's format.

use std::fmt;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use crate::draw::latex;
use crate::play::{
    Context, DIALECTS, Depth, GAMES, GameKind, Limits, MainLine, Observation, Played, record,
};
use crate::syntax::{Action, Labelled, tokens};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Chunk, Span, Style, Text, joined, quoted, text};
use crate::tools::solve::{MoveList, RecordOutline, settings_of};
use crate::tools::{Tool, ToolOutput};

/// The format of plain numbered moves, which every game has.
const MOVES_FORMAT: &str = "moves";

/// The format of highlighted text for LaTeX, which every game has.
const LATEX_FORMAT: &str = "tex";

/// The name of each format once, with what it is. Those of every game come first.
pub(crate) fn export_formats() -> Vec<(&'static str, Text)> {
    let mut formats = vec![
        (MOVES_FORMAT, text!("A record of plain numbered moves", "番号付きの手だけの棋譜")),
        (
            LATEX_FORMAT,
            text!(
                "The record as highlighted text, for LaTeX to \\input",
                "LaTeX で \\input する、色分けした棋譜"
            ),
        ),
    ];
    for (name, about) in GAMES.iter().flat_map(|game| (game.exports)()) {
        if formats.iter().all(|(other, _)| *other != name) {
            formats.push((name, about));
        }
    }
    formats
}

/// Asks for records in another form.
#[derive(Deserialize)]
pub(crate) struct ExportRequest {
    /// The name of one of the [`export_formats`].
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
    Latex(String),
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
        self.format != MOVES_FORMAT && self.format != LATEX_FORMAT
    }

    fn run(&self, chunk: &Chunk, limits: &Limits, style: Style) -> Result<Option<Exported>, Text> {
        let context = Context::new(limits, Depth::Claims);
        let Some(RecordOutline { played, text: settings }) = settings_of(chunk, context, style)
        else {
            return Ok(None);
        };
        let content = match played.valid_position() {
            Some(_) if self.format == LATEX_FORMAT => {
                ExportedContent::Latex(listing_of(chunk, style))
            }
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

/// The record as it was written, with the comments above it, as a file for LaTeX.
fn listing_of(chunk: &Chunk, style: Style) -> String {
    let lead = style.notation(&chunk.lead);
    let record = style.notation(chunk.own_text());
    let mut all_tokens = tokens(&lead, &DIALECTS, None);
    for (span, token) in tokens(&record, &DIALECTS, None) {
        all_tokens.push((Span::new(lead.len() + span.start(), lead.len() + span.end()), token));
    }
    latex::listing(&(lead + &record), &all_tokens)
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
        let all = joined(export_formats().into_iter().map(|(name, _)| name), ", ");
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
            ExportedContent::Latex(file) => {
                out.write_str(file)?;
                notices = latex::font_notices(file);
            }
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
