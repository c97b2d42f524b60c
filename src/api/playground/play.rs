//! Play: a tap on the board, or a line as the REPL takes it.

use std::time::Duration;

use serde::Serialize;

use super::navigation::text_cursor;
use super::protocol::{RecordState, Side, TextCursor};
use super::screen::named_places;
use super::view::MoveOption;
use super::wording::capitalised;
use super::{Playground, Served, in_words};
use crate::play::GameKind;
use crate::syntax::{Action, Dialect, Form, Item, Items};
use crate::text::{Folded, Text, starts_record, text};
use crate::tools::editor::{Document, DocumentEdit, OpenRecord};
use crate::tools::workbench::{
    Colon, Echo, ReplCommand, SilentObserver, StatementBuffer, Workbench, WorkbenchError,
};

/// A new position, and perhaps a new text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RecordChange {
    /// The whole text, unless only the cursor has moved.
    pub(super) text: Option<String>,
    pub(super) cursor: TextCursor,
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
    Mistakes,
    Load,
    Save {
        file: String,
    },
    Draw {
        file: String,
    },
}

/// Makes a move. If the record has it here already, in any line, the cursor only follows it.
pub(super) fn make_move(
    state: &RecordState,
    open: OpenRecord<'_>,
    action: &Action,
) -> Served<RecordChange> {
    let position = open.position()?;
    let tree = open.workbench.tree();
    for continuation in tree.continuations(open.workbench.cursor()) {
        if position.standard(&continuation.label.action) == position.standard(action) {
            return Ok(text_cursor(&open.record, tree, continuation.cursor).into());
        }
    }
    let action = position.as_shown(action);
    add_to_record(state, open, |workbench| {
        workbench.play(action, &mut SilentObserver)?;
        Ok(())
    })
}

/// Lets `enter` add to a record at its cursor. Trying a problem must not change it, so moves after
/// a problem go into a variation, unless the record is a student's own attempt.
fn add_to_record(
    state: &RecordState,
    open: OpenRecord<'_>,
    enter: impl FnOnce(&mut Workbench) -> Result<(), WorkbenchError>,
) -> Served<RecordChange> {
    let keeps_problem = !state.is_posed() && open.workbench.tree().ends_with_problem();
    let edit = open.edit(|workbench| {
        enter(workbench)?;
        if keeps_problem {
            workbench.set_attempt_aside();
        }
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
            let option = |action: &Action| MoveOption {
                line: action.to_string(),
                label: self.say(&capitalised(&position.move_in_words(action))),
            };
            return Ok(TapOutcome::Ambiguous { options: legal.iter().map(option).collect() });
        }
        // If no move is legal, one is still tried, so that the rules say why it is not.
        let action = legal.first().cloned().unwrap_or(first_meant);
        Ok(TapOutcome::Moved { change: make_move(state, open, &action)? })
    }

    /// Carries out what has been typed at the command line, which may be several lines.
    pub(super) fn enter(&self, state: &RecordState, typed: &str) -> Served<LineOutcome> {
        let dialect = state.record().dialect();
        let colon = if typed.contains('\n') { Colon::Required } else { Colon::Optional };
        if let Some(command) = ReplCommand::in_line(typed, colon, dialect)? {
            if state.is_posed() && !suits_a_question(&command) {
                return Err(only_moves().into());
            }
            return self.command(state, command);
        }
        if !is_finished(typed, dialect) {
            return Ok(LineOutcome::Unfinished);
        }
        if typed.lines().any(starts_record) {
            return Ok(LineOutcome::Open { text: format!("{}\n", typed.trim_end()) });
        }
        if state.is_posed() && dialect.is_some_and(|dialect| !is_only_play(typed, dialect)) {
            return Err(only_moves().into());
        }
        let mut echo = Echo::new(self.style());
        let change = add_to_record(state, self.open(state)?, |workbench| {
            let warnings = workbench.enter_typed(typed.trim_end(), &mut echo)?;
            echo.text += &in_words(warnings);
            Ok(())
        })?;
        let change = RecordChange { said: echo.text, ..change };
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
            ReplCommand::Why(subject) => {
                LineOutcome::Said { said: self.why_as_text(state, subject)? }
            }
            ReplCommand::Annotate => LineOutcome::Mistakes,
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

/// Whether a command leaves a question as it is, and gives nothing away.
fn suits_a_question(command: &ReplCommand<'_>) -> bool {
    matches!(
        command,
        ReplCommand::Go(_) | ReplCommand::List | ReplCommand::Save(_) | ReplCommand::Draw(_)
    )
}

/// Whether some typed lines only make moves or define strategies. A fact's name alone would show
/// that fact.
fn is_only_play(typed: &str, dialect: &'static Dialect) -> bool {
    let source = Folded::new(typed);
    let first_word = source.text().split_whitespace().next().unwrap_or_default();
    let facts = (GameKind::of(dialect).facts)();
    if facts.iter().any(|(name, _)| name.eq_ignore_ascii_case(first_word)) {
        return false;
    }
    Items::new(&source, dialect).all(|item| match item {
        Item::Statement(statement) => matches!(
            statement.form,
            Form::Move(_) | Form::Call(_) | Form::Comment | Form::Invalid(_)
        ),
        _ => true,
    })
}

fn only_moves() -> Text {
    text!(
        "under a question, this line takes only moves, `:undo` and `:redo`",
        "問題を解いている間、ここに入力できるのは手と `:undo`、`:redo` だけです"
    )
}
