use crate::syntax::Labelled;

/// Writes moves one after another, each piece starting with what separates it from the last.
#[derive(Clone, Copy)]
pub(crate) struct MoveList {
    /// Whether to number a solitaire's moves, one a line, and not pack them ten to a line.
    numbered: bool,
    written: u64,
}

impl MoveList {
    pub(crate) fn new(numbered: bool) -> Self {
        Self { numbered, written: 0 }
    }

    pub(crate) fn piece(&mut self, label: Labelled) -> String {
        let Labelled { action, player, .. } = label;
        self.written += 1;
        let is_numbered = action.is_turn() && (self.numbered || player.is_some());
        let starts_line = is_numbered || (player.is_none() && self.written % 10 == 1);
        let separator = if self.written == 1 {
            ""
        } else if starts_line {
            "\n"
        } else {
            " "
        };
        format!("{separator}{}", if is_numbered { label.to_string() } else { action.to_string() })
    }

    /// What ends the list.
    pub(crate) fn end(self) -> &'static str {
        if self.written == 0 { "" } else { "\n" }
    }
}
