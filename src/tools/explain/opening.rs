//! The *opening* of an explanation: the settings and moves of the user's record that stand before
//! the argument.
//!
//! It has none of the user's claims, variations and comments, and no `ask` or `goal`. An argument
//! about the record's last moves plays those moves itself, so the opening is *rewound* to end
//! before them.

use crate::play::{Context, DIALECTS, Depth, Limits, Played, Position, record};
use crate::syntax::{Action, Form, Head, Header, Items, MoveBody, Statements};
use crate::text::{Chunk, Folded, Records, Style};
use crate::tools::format::tidy;

/// How much of the end of the main line an opening leaves out.
#[derive(Clone, Copy)]
pub(super) enum Rewind {
    Nothing,
    LastMove,
    /// The last move that called for a choice, and all that follows it.
    LastChoice,
}

/// The start of an explaining record.
pub(super) struct Opening {
    /// The `game` line, the settings and the moves, in the standard spelling.
    pub(super) text: String,
    /// The position at the end of `text`.
    pub(super) start: Box<dyn Position>,
    /// The moves and choices that were left out, which lead to the end of the user's main line.
    pub(super) moves: Vec<Action>,
}

/// The statements that make a record's last position, and the moves to which it can be rewound.
pub(super) struct MainLineText {
    text: String,
    /// The written moves that end the main line. A strategy's moves have no text of their own to
    /// leave out, so none before a strategy is kept.
    last_moves: Vec<WrittenMove>,
}

struct WrittenMove {
    action: Action,
    /// The length of the main line's text before this move.
    offset: usize,
    calls_for_choice: bool,
}

/// Checks a record, and keeps its main line. The comments before a file's first record give `None`.
pub(super) fn read(chunk: &Chunk, limits: &Limits) -> Option<(Played, MainLineText)> {
    let mut kept = String::new();
    let mut last_moves = Vec::new();
    let mut end_of_last_kept = 0;
    let context = Context::new(limits, Depth::Claims);
    let played = record::play_with(chunk, context, |statement, interpreter| {
        match &statement.form {
            Form::Move(written) => match &written.body.value {
                MoveBody::Plain(action) => {
                    let chooser = interpreter.position().and_then(Position::chooser);
                    last_moves.push(WrittenMove {
                        action: action.plain(),
                        offset: kept.len(),
                        calls_for_choice: action.is_turn() && chooser.is_some(),
                    });
                }
                MoveBody::Computed(..) => last_moves.clear(),
            },
            Form::Begin(head) if matches!(**head, Head::Try) => return,
            Form::Begin(_) | Form::Call(_) => last_moves.clear(),
            Form::Setting(_) => {}
            _ => return,
        }
        // Statements that shared a line still do.
        let gap = &chunk.text[end_of_last_kept..statement.span.start()];
        kept += if gap.contains(['\n', '\r']) { "\n" } else { ";" };
        kept += statement.span.of(&chunk.text);
        end_of_last_kept = statement.span.end();
    })?;

    let header = played.header.of(&chunk.text);
    for written in &mut last_moves {
        written.offset += header.len();
    }
    let text = format!("{header}{kept}");
    Some((played, MainLineText { text, last_moves }))
}

impl MainLineText {
    /// Gives the opening of a valid record whose last position is `end`. If there is no move to
    /// rewind to, it is the whole main line.
    pub(super) fn opening(
        &self,
        rewind: Rewind,
        end: &dyn Position,
        limits: &Limits,
        style: Style,
    ) -> Opening {
        let first_left_out = match rewind {
            Rewind::Nothing => None,
            Rewind::LastMove => self.last_moves.len().checked_sub(1),
            Rewind::LastChoice => self.last_moves.iter().rposition(|mv| mv.calls_for_choice),
        };
        let rewound = first_left_out.and_then(|index| self.before(index, limits, style));
        rewound.unwrap_or_else(|| Opening {
            text: tidy(&self.text, style),
            start: end.copy(),
            moves: Vec::new(),
        })
    }

    /// Gives the opening that ends before one of the last moves, unless replaying it is interrupted.
    fn before(&self, index: usize, limits: &Limits, style: Style) -> Option<Opening> {
        let left_out = &self.last_moves[index..];
        let text = &self.text[..left_out[0].offset];
        let chunk = Records::of(text).find(|chunk| chunk.number > 0)?;
        let played = record::play(&chunk, Context::new(limits, Depth::Moves))?;
        Some(Opening {
            text: tidy(text, style),
            start: played.valid_position()?.copy(),
            moves: left_out.iter().map(|written| written.action.clone()).collect(),
        })
    }
}

/// Gives an opening without its setting of the same name as `new_setting`, if it has one.
pub(super) fn without_setting(opening: &str, new_setting: &str) -> String {
    let source = Folded::new(opening);
    let Ok(header) = Header::parse(&source, &DIALECTS) else { return opening.to_owned() };
    let name = new_setting.split(' ').next();
    for statement in Statements::new(Items::after(&source, &header)) {
        if matches!(&statement.form, Form::Setting(setting) if Some(setting.key.name) == name) {
            let before = opening[..statement.span.start()].trim_end();
            return format!("{before}{}", &opening[statement.span.end()..]);
        }
    }
    opening.to_owned()
}
