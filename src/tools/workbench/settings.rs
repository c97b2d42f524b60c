//! Changes the settings of a record that has moves.

use super::{RenderedDiagnostics, SilentObserver, Workbench, WorkbenchError};
use crate::play::Depth;
use crate::syntax::{Form, Items, Statements};
use crate::text::{Folded, Text, text};
use crate::tools::tree::{Destination, NewSetting, Travel};

impl Workbench {
    /// Changes some settings, if every move and claim still holds under them, and gives the
    /// warnings. The cursor stays as many steps from the start as it was.
    pub(crate) fn set(&mut self, settings: &str) -> Result<RenderedDiagnostics, WorkbenchError> {
        let text = self.tree.text_with_settings(self.read_settings(settings)?);
        let (mut changed, warnings) =
            Self::open(&text, Depth::Claims.into(), &mut SilentObserver, &self.limits, self.style)?;
        let same_steps = Destination::Redo(self.tree.steps(self.cursor));
        if let Ok(cursor) = changed.tree.find(changed.tree.start(), same_steps, Travel::default())
            && cursor != changed.cursor
        {
            changed.go_to(cursor)?;
        }
        changed.preamble = std::mem::take(&mut self.preamble);
        changed.opponent = self.opponent;
        changed.thinking_time = self.thinking_time;
        *self = changed;
        Ok(warnings)
    }

    /// Splits a text into its settings. One that is unreadable is kept too, so that it is reported
    /// when the record is played with it.
    fn read_settings<'a>(&self, text: &'a str) -> Result<Vec<NewSetting<'a>>, Text> {
        let mut settings = Vec::new();
        let source = Folded::new(text);
        for statement in Statements::new(Items::new(&source, self.dialect())) {
            let mut replaces = Vec::new();
            match &statement.form {
                Form::Setting(setting) => {
                    replaces.push(setting.slot());
                    // Rivals, such as `animal` and `line`, exclude each other.
                    replaces.extend(setting.key.rival.map(str::to_owned));
                }
                Form::Invalid(_) => {}
                _ => return Err(needs_a_setting()),
            }
            settings.push(NewSetting { text: statement.span.of(text), replaces });
        }
        if settings.is_empty() { Err(needs_a_setting()) } else { Ok(settings) }
    }
}

fn needs_a_setting() -> Text {
    text!(
        "`:set` takes a setting, as in `:set title \"My game\"`",
        "`:set title \"My game\"` のように設定を書いてください"
    )
}
