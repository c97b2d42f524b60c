//! Play: a tap on the board, or a line as the REPL takes it.

use serde_json::{Value as Json, json};

use super::desk::{Cursor, Desk, Destination, moved, places};
use super::{Engine, Reply};
use crate::play::Depth;
use crate::syntax::{Action, Colour};
use crate::text::{starts_record, text};
use crate::tools::editor::{Bookmark, Document, Edit};
use crate::tools::workbench::{Buffer, Command, Echo, Quiet};

pub(super) fn edited(Edit { text, offset }: Edit) -> Json {
    let document = Document::new(text);
    json!({ "cursor": Cursor { caret: document.caret(offset), turn: None }, "text": document.text })
}

/// Makes a move, or follows it if the record has it here already.
pub(super) fn play(bookmark: &Bookmark<'_>, action: Action) -> Reply {
    let position = bookmark.scene()?.0;
    let mut branches = bookmark.tour.branches(bookmark.stop);
    if let Some((_, stop)) = branches.find(|(label, _)| position.standard(label.action) == action) {
        return Ok(moved(bookmark, stop));
    }
    let edit = bookmark.change(|workbench| {
        Ok(workbench.enter(&action.to_string(), Depth::Moves.into(), &mut Quiet).map(drop)?)
    });
    edit.map(edited)
}

impl Engine {
    pub(super) fn tap(&self, desk: &Desk, taps: &[String]) -> Reply {
        let bookmark = self.bookmark(desk);
        let position = bookmark.scene()?.0;
        let meant = position.tapped(&places(&*position, taps)?);
        let legal = Vec::from_iter(
            meant.iter().copied().filter(|&action| position.after(action).is_some()),
        );
        match (&legal[..], meant.first()) {
            (_, None) => Ok(json!({ "unfinished": true })),
            (&[action], _) | ([], Some(&action)) => play(&bookmark, action),
            _ => Ok(json!({ "options": self.options(&*position, &legal) })),
        }
    }

    pub(super) fn enter(&self, desk: &Desk, typed: &str) -> Reply {
        let bookmark = self.bookmark(desk);
        let dialect = bookmark.played().and_then(|played| played.dialect());
        if let Some(command) = Command::in_line(typed, !typed.contains('\n'), dialect) {
            return self.command(desk, &bookmark, command?);
        }
        let mut buffer = Buffer::default();
        let is_whole = typed.split('\n').fold(false, |_, line| buffer.push(line, dialect, None));
        if !(is_whole || (buffer.may_end() && typed.ends_with('\n'))) {
            return Ok(json!({ "unfinished": true }));
        }
        if typed.lines().any(starts_record) {
            return Ok(json!({ "open": format!("{}\n", typed.trim_end()) }));
        }
        let mut echo = Echo::new(self.style());
        let edit = bookmark.change(|workbench| {
            let warnings = workbench.enter_typed(typed.trim_end(), &mut echo)?;
            echo.text += &self.word(warnings.into());
            Ok(())
        });
        let mut reply = edited(edit?);
        (reply["said"], reply["moved"]) = (echo.text.into(), echo.moved.into());
        Ok(reply)
    }

    /// What only the page can do goes back to it.
    fn command(&self, desk: &Desk, bookmark: &Bookmark<'_>, command: Command<'_>) -> Reply {
        Ok(match command {
            Command::Undo(steps) => self.go(desk, Destination::Undo(steps))?,
            Command::Redo(steps) => self.go(desk, Destination::Redo(steps))?,
            Command::Goto(turn) => self.go(desk, Destination::Turn(turn))?,
            Command::Set(settings) => edited(bookmark.set(settings)?),
            Command::List => json!({ "said": bookmark.chunk.own_text() }),
            Command::Help(about) => json!({ "said": self.say(&about) }),
            Command::Play(side, time) => {
                json!({ "opponent": side.map_or("off", Colour::name), "thinking": time })
            }
            Command::Hint(time) => json!({ "command": "hint", "thinking": time }),
            Command::Annotate => json!({ "command": "annotate" }),
            Command::Load(_) => json!({ "command": "load" }),
            Command::Save(file) => json!({ "command": "save", "file": file }),
            Command::Draw(file) => json!({ "command": "draw", "file": file }),
            Command::Quit => {
                let kept = text!(
                    "your work is kept, so just close the page",
                    "作業は保存されています。そのままページを閉じてください"
                );
                json!({ "said": self.say(&kept) })
            }
        })
    }
}
