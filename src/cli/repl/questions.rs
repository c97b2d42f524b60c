//! Asks before work is lost, and rescues it when there is nobody left to ask.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files::{commented, file_name};
use super::line_editor::{TypedInput, state_folder};
use super::{Repl, ReplError, ReplResult};
use crate::cli::files::Output;
use crate::text::{Folded, Text, text};

const YES: [&str; 3] = ["y", "yes", "はい"];
const NO: [&str; 4] = ["", "n", "no", "いいえ"];

impl Repl<'_> {
    /// Asks a question, and gives `Ok` only if the answer is yes. In a script nobody can be asked,
    /// so it counts as yes. A line that is neither yes nor no declines, and is kept as the next
    /// input.
    pub(super) fn confirm(&mut self, question: &Text) -> ReplResult {
        self.console.flush()?;
        let Some(editor) = &mut self.line_editor else { return Ok(()) };
        let line = match editor.ask(&format!("{} [y/N] ", self.console.style.say(question))) {
            TypedInput::Line(line) => line,
            TypedInput::Interrupt => return Err(ReplError::Declined),
            TypedInput::End => return Err(ReplError::Disconnected),
        };
        let answer = Folded::new(&line).text().trim().to_lowercase();
        if YES.contains(&answer.as_str()) {
            return Ok(());
        }
        if !NO.contains(&answer.as_str()) {
            self.typed_ahead = Some(line);
        }
        Err(ReplError::Declined)
    }

    /// Asks before a file is replaced, if there is one at `path`.
    pub(super) fn confirm_replace(&mut self, path: &Path) -> ReplResult {
        if !path.is_file() {
            return Ok(());
        }
        let file = file_name(path);
        self.confirm(&text!(
            "{file} exists. Replace it?",
            "{file} はすでにあります。置き換えますか"
        ))
    }

    /// Asks before the record in hand is dropped, if it has unsaved moves.
    pub(super) fn confirm_discard(&mut self) -> ReplResult {
        if self.unsaved_text().is_none() {
            return Ok(());
        }
        self.confirm(&text!(
            "There are unsaved moves. Discard them?",
            "保存していない手があります。破棄しますか"
        ))
    }

    /// Ends the session, unless the user would rather keep unsaved moves.
    pub(super) fn quit(&mut self) -> ReplResult {
        if self.unsaved_text().is_some() {
            self.confirm(&text!(
                "There are unsaved moves. Leave anyway?",
                "保存していない手があります。終了しますか"
            ))?;
        }
        Err(ReplError::Quit)
    }

    /// The record, if a person has typed it and it has play that no file holds.
    fn unsaved_text(&self) -> Option<String> {
        let workbench = self.workbench.as_ref()?;
        if !self.is_interactive() || !workbench.has_play() {
            return None;
        }
        let text = workbench.text();
        (self.saved_text.as_ref() != Some(&text)).then_some(text)
    }

    /// Puts unsaved work where it can be found: in a file of its own, or else on the screen. It is
    /// called when a session ends against the user's will, as when the terminal is closed.
    pub(super) fn rescue_unsaved_work(&mut self) {
        let Some(text) = self.take_unsaved_work() else { return };
        let path = claim_rescue_file();
        if Output::for_record(&path).write(text.as_bytes()).is_ok() {
            let file = file_name(&path);
            self.console
                .notice(&text!("the record is kept in {file}", "棋譜は {file} に残しました"));
        } else {
            // The session is ending already, so there is nothing to do if this fails too.
            let _ = self.console.print_record(&text);
        }
    }

    /// The record with all that has been typed since it was saved, if anything has. Lines that are
    /// not yet a whole statement are kept as comments.
    fn take_unsaved_work(&mut self) -> Option<String> {
        let unfinished =
            std::mem::take(&mut self.waiting_comments) + &commented(&self.buffer.take());
        let record = if self.is_interactive() && !unfinished.is_empty() {
            self.workbench.as_ref()?.text()
        } else {
            self.unsaved_text()?
        };
        Some(record + &unfinished)
    }
}

/// The first free name of the form `unsaved-N.kifr`. Creating the file claims its name, since other
/// sessions may be ending at the same moment.
fn claim_rescue_file() -> PathBuf {
    let folder = state_folder().unwrap_or_else(std::env::temp_dir);
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("unsaved-{number}.kifr"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            _ => return path,
        }
    }
}
