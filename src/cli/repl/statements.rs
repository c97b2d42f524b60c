//! Plays the statements that are typed, and says what came of them.
//!
//! An `Echo` gathers what the statements have to say, which is printed only if they all succeed.

use super::{Repl, ReplResult};
use crate::model::Outcome;
use crate::play::{DIALECTS, Depth};
use crate::syntax::check_preamble;
use crate::text::limits::RECORD_BYTES;
use crate::text::{Folded, Locator, starts_record, text};
use crate::tools::workbench::{AttemptStatus, Echo, RenderedDiagnostics, Workbench};

impl Repl<'_> {
    /// Takes whole statements, which may start a new record, answer the problem's `ask`, or go on
    /// with the record in hand.
    pub(super) fn enter(&mut self, text: &str) -> ReplResult {
        if text.len() > RECORD_BYTES {
            let limit = RECORD_BYTES >> 20;
            let reason =
                text!("a record can be at most {limit} MiB", "棋譜は {limit} MiB までです");
            return Err(reason.into());
        }
        if starts_record(text) {
            self.start_record(text)
        } else if self.workbench.is_none() {
            self.keep_for_first_record(text)
        } else if let Some(status) = self.take_as_answer(text) {
            self.tell_status(status)
        } else {
            self.continue_record(text)
        }
    }

    /// Keeps text that comes before any `game` line, if it is only comments.
    fn keep_for_first_record(&mut self, text: &str) -> ReplResult {
        if let Err(error) = check_preamble(&Folded::new(text), &DIALECTS) {
            let style = self.console.error_style;
            return Err(RenderedDiagnostics::new(&[error], Locator::new(text, 1), style).into());
        }
        self.waiting_comments.extend([text, "\n"]);
        Ok(())
    }

    /// Replaces the record in hand by the one that `text` starts.
    fn start_record(&mut self, text: &str) -> ReplResult {
        let mut echo = Echo::new(self.console.style);
        let error_style = self.console.error_style;
        let (mut workbench, warnings) =
            Workbench::open(text, Depth::Shows.into(), &mut echo, self.limits, error_style)?;
        self.confirm_discard()?;
        workbench.preamble = std::mem::take(&mut self.waiting_comments);
        self.workbench = Some(workbench);
        self.saved_text = None;
        if let Some(file) = &mut self.file {
            file.holds_current_record = false;
        }
        self.console.complain(&warnings.snippets);
        self.console.print(&echo.text)?;
        self.present_record()?;
        if echo.has_moved && !self.stands_at_problem() { self.respond_to_move() } else { Ok(()) }
    }

    /// Adds statements to the record in hand.
    fn continue_record(&mut self, text: &str) -> ReplResult {
        let mut echo = Echo::new(self.console.style);
        let workbench = self.workbench()?;
        let old_problem = workbench.tree().problem();
        let warnings = workbench.enter_typed(text, &mut echo)?;
        // The text has set a new task, with an `ask` or a goal, if the tree's problem has changed.
        let has_new_demand = workbench.tree().problem() != old_problem;
        // Before any play, a silent statement that is no comment is taken for a setting, which may
        // have changed the board.
        let is_setting =
            !workbench.has_play() && echo.text.is_empty() && !text.trim_start().starts_with('#');
        self.console.complain(&warnings.snippets);
        self.console.print(&echo.text)?;
        if has_new_demand {
            self.read_problem()?;
            self.print_question()?;
            if self.stands_at_problem() {
                return Ok(());
            }
        }
        if echo.has_moved || is_setting {
            self.show_position()?;
        }
        if echo.has_moved { self.respond_to_move() } else { Ok(()) }
    }

    /// Judges the user's move if there is a problem, and lets the computer answer it.
    fn respond_to_move(&mut self) -> ReplResult {
        let status = self.attempt_status();
        let was_on_course = matches!(status, AttemptStatus::OnCourse);
        self.tell_status(status)?;
        self.let_computer_play()?;
        let is_over = self.position()?.outcome() != Outcome::Open;
        if is_over && self.is_interactive() && self.problem.is_none() {
            self.console.say(&text!(
                "  `:annotate` marks the mistakes",
                "  `:annotate` で悪手を調べられます"
            ))?;
        }
        // The defence itself may have ended the game.
        if was_on_course && matches!(self.attempt_status(), AttemptStatus::Solved) {
            self.tell_status(AttemptStatus::Solved)?;
        }
        Ok(())
    }
}
