//! Play: a tap on the board, or a line as the REPL takes it.

use std::time::Duration;

use serde::Serialize;

use super::navigation::text_cursor;
use super::protocol::{RecordState, Side, TextCursor};
use super::view::{MoveOption, named_places};
use super::{Playground, Served, in_words};
use crate::syntax::{Action, Dialect};
use crate::text::{starts_record, text};
use crate::tools::editor::{Document, DocumentEdit, OpenRecord};
use crate::tools::workbench::{Colon, Echo, ReplCommand, SilentObserver, StatementBuffer};

/// A new position, and perhaps a new text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RecordChange {
    /// The whole text, unless only the cursor has moved.
    text: Option<String>,
    cursor: TextCursor,
    /// What there is to tell the user, which may be nothing.
    pub(super) said: String,
}

impl From<TextCursor> for RecordChange {
    fn from(cursor: TextCursor) -> Self {
        Self { text: None, cursor, said: String::new() }
    }
}

impl From<DocumentEdit> for RecordChange {
    fn from(edit: DocumentEdit) -> Self {
        let document = Document::new(edit.text);
        let cursor = TextCursor::new(document.caret(edit.offset), None);
        Self { text: Some(document.text), cursor, said: String::new() }
    }
}

/// What came of a tap.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum TapOutcome {
    /// The move needs another tap.
    Unfinished,
    /// The taps could mean any of several moves.
    Ambiguous {
        options: Vec<MoveOption>,
    },
    Moved {
        change: RecordChange,
    },
}

/// What came of a line. Whatever only the page can do goes back to it.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum LineOutcome {
    /// The statement needs another line.
    Unfinished,
    /// The line has been carried out, and has `moved` if it made a move.
    Changed {
        change: RecordChange,
        moved: bool,
    },
    Said {
        said: String,
    },
    /// The line starts a new record, which is to be opened.
    Open {
        text: String,
    },
    /// The computer is to take a side, or none, and to think for so many seconds.
    Opponent {
        side: Option<Side>,
        seconds: Option<f64>,
    },
    Hint {
        seconds: Option<f64>,
    },
    Annotate,
    Load,
    Save {
        file: String,
    },
    Draw {
        file: String,
    },
}

/// Makes a move. If the record has it here already, in any line, the cursor only follows it.
pub(super) fn make_move(open: OpenRecord<'_>, action: Action) -> Served<RecordChange> {
    let position = open.position()?;
    let tree = open.workbench.tree();
    for continuation in tree.continuations(open.workbench.cursor()) {
        if position.standard(&continuation.label.action) == action {
            return Ok(text_cursor(&open.record, tree, continuation.cursor).into());
        }
    }
    let edit = open.edit(|workbench| {
        workbench.play(action, &mut SilentObserver)?;
        Ok(())
    })?;
    Ok(edit.into())
}

impl Playground {
    /// Makes the move that some taps mean.
    pub(super) fn tap(&self, state: &RecordState, taps: &[String]) -> Served<TapOutcome> {
        let open = self.open(state)?;
        let position = open.position()?;
        let meant = position.tapped(&named_places(position, taps)?);
        let Some(first_meant) = meant.first().cloned() else { return Ok(TapOutcome::Unfinished) };
        let mut legal = meant;
        legal.retain(|action| position.after(action).is_some());
        if legal.len() > 1 {
            return Ok(TapOutcome::Ambiguous { options: self.move_options(position, &legal) });
        }
        // If no move is legal, one is still tried, so that the rules say why it is not.
        let action = legal.first().cloned().unwrap_or(first_meant);
        Ok(TapOutcome::Moved { change: make_move(open, action)? })
    }

    /// Carries out what has been typed at the command line, which may be several lines.
    pub(super) fn enter(&self, state: &RecordState, typed: &str) -> Served<LineOutcome> {
        let dialect = state.record().dialect();
        let colon = if typed.contains('\n') { Colon::Required } else { Colon::Optional };
        if let Some(command) = ReplCommand::in_line(typed, colon, dialect)? {
            return self.command(state, command);
        }
        if !is_finished(typed, dialect) {
            return Ok(LineOutcome::Unfinished);
        }
        if typed.lines().any(starts_record) {
            return Ok(LineOutcome::Open { text: format!("{}\n", typed.trim_end()) });
        }
        let mut echo = Echo::new(self.style());
        let edit = self.open(state)?.edit(|workbench| {
            let warnings = workbench.enter_typed(typed.trim_end(), &mut echo)?;
            echo.text += &in_words(warnings);
            Ok(())
        })?;
        let change = RecordChange { said: echo.text, ..edit.into() };
        Ok(LineOutcome::Changed { change, moved: echo.has_moved })
    }

    /// Carries out a command such as `:undo`. One that needs a file, a search or the page's own
    /// state, such as `:save`, `:hint` or `:play`, is handed back for the page to do.
    fn command(&self, state: &RecordState, command: ReplCommand<'_>) -> Served<LineOutcome> {
        let seconds = |time: Option<Duration>| time.as_ref().map(Duration::as_secs_f64);
        Ok(match command {
            ReplCommand::Go(destination) => {
                LineOutcome::Changed { change: self.go(state, destination)?.into(), moved: false }
            }
            ReplCommand::Set(settings) => {
                let limits = self.reading_limits();
                let edit = state.record().with_settings(settings, &limits, self.style())?;
                LineOutcome::Changed { change: edit.into(), moved: false }
            }
            ReplCommand::List => {
                LineOutcome::Said { said: state.record().chunk.own_text().to_owned() }
            }
            ReplCommand::Help(about) => LineOutcome::Said { said: self.say(&about) },
            ReplCommand::Play { side, thinking_time } => LineOutcome::Opponent {
                side: side.map(Side::from),
                seconds: seconds(thinking_time),
            },
            ReplCommand::Hint { thinking_time } => {
                LineOutcome::Hint { seconds: seconds(thinking_time) }
            }
            ReplCommand::Why(_) => LineOutcome::Hint { seconds: None },
            ReplCommand::Annotate => LineOutcome::Annotate,
            ReplCommand::Load(_) => LineOutcome::Load,
            ReplCommand::Save(file) => LineOutcome::Save { file: file.to_owned() },
            ReplCommand::Draw(file) => LineOutcome::Draw { file: file.to_owned() },
            ReplCommand::Quit => {
                let advice = text!(
                    "your work is kept, so just close the page",
                    "作業は保存されています。そのままページを閉じてください"
                );
                LineOutcome::Said { said: self.say(&advice) }
            }
        })
    }
}

/// Whether some typed lines make whole statements. An empty last line ends a diagram, or an `if`
/// that has no `else`.
fn is_finished(typed: &str, dialect: Option<&'static Dialect>) -> bool {
    let mut buffer = StatementBuffer::default();
    for line in typed.split('\n') {
        buffer.push(line, dialect, None);
    }
    buffer.is_whole() || (buffer.may_end() && typed.ends_with('\n'))
}
