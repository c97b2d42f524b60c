//! Changing a setting of a record that has moves.

use super::entry::{Entry, Role, listing};
use super::{Objection, Quiet, Remarks, Workbench};
use crate::play::Depth;
use crate::syntax::{Form, Items, Statements};
use crate::text::{Folded, text};

impl Workbench {
    /// Changes some settings, if every move and claim still holds. Gives the warnings.
    pub(crate) fn set(&mut self, settings: &str) -> Result<Remarks, Objection> {
        let source = Folded::new(settings);
        let statements: Vec<_> = Statements::new(Items::new(&source, self.dialect())).collect();
        if statements.is_empty()
            || !statements
                .iter()
                .all(|statement| matches!(statement.form, Form::Setting(_) | Form::Invalid(_)))
        {
            return Err(text!(
                "`:set` takes a setting, as in `:set title \"My game\"`",
                "`:set title \"My game\"` のように設定を書いてください"
            )
            .into());
        }
        let mut new: Vec<_> =
            statements.iter().map(|statement| Entry::setting(statement, settings)).collect();
        // A new setting takes the place of the one that it replaces, so that comments stay where
        // they are.
        let mut entries = self.entries.clone();
        for old in &mut entries {
            if let Some(index) = new.iter().position(|new| new.replaces(old, self.dialect())) {
                *old = Entry { gap: old.gap, ..new.remove(index) };
            }
        }
        let end = entries
            .iter()
            .rposition(|entry| matches!(entry.role, Role::Setting(_)))
            .map_or(0, |last| last + 1);
        let has_comment =
            entries.get(end).is_some_and(|next| next.role == Role::Comment && next.gap == 0);
        let end = end + usize::from(has_comment);
        entries.splice(end..end, new);
        let text = self.heading() + &listing(&entries, false);
        let (mut changed, warnings) =
            Self::open(&text, Depth::Claims.into(), &mut Quiet, &self.limits, self.style)?;
        changed.go_to(changed.step_from(0, self.steps_played()))?;
        *self = Self {
            preamble: std::mem::take(&mut self.preamble),
            opponent: self.opponent,
            thinking: self.thinking,
            ..changed
        };
        Ok(warnings)
    }
}
