use crate::syntax::{Action, Colour, Dialect, Form, Head, Labelled, MoveBody, Setting, Statement};

/// One top-level statement of the record that a session is building.
#[derive(Clone)]
pub(super) struct Entry {
    /// For a move, without its number and colour, which depend on where it stands.
    pub(super) text: String,
    pub(super) role: Role,
    /// The turns played after it.
    pub(super) turns: u64,
    /// Whose move it is.
    pub(super) player: Option<Colour>,
    /// The line ends before it.
    pub(super) gap: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Role {
    Setting(String),
    Comment,
    Definition,
    Move(Action),
    Strategy,
    /// An `ask` or a `goal`. Nothing before it can be undone.
    Demand,
    /// The claim that answers an `ask`, rightly or not.
    Answer,
    /// A claim, a `show` or a `try`: it leaves the position as it was.
    Aside,
}

impl Entry {
    /// `None` for a statement that is not kept.
    pub(super) fn of(
        statement: &Statement,
        source: &str,
        (turns, player): (u64, Option<Colour>),
        keep_shows: bool,
    ) -> Option<Self> {
        let mut text = statement.span.of(source).to_owned();
        let role = match &statement.form {
            Form::Remark(_) | Form::Else | Form::End | Form::Invalid(_) => return None,
            Form::Show(_) if !keep_shows => return None,
            Form::Comment => Role::Comment,
            Form::Setting(setting) => Role::Setting(setting.slot()),
            Form::Move(written) => match written.body.value {
                MoveBody::Plain(action) => Role::Move(action.plain()),
                MoveBody::Computed(..) => Role::Strategy,
            },
            Form::Show(_) | Form::Claim(_) | Form::Illegal(_) => Role::Aside,
            Form::Ask(_) | Form::Goal(_) => Role::Demand,
            Form::Call(_) => Role::Strategy,
            Form::Begin(head) => match **head {
                Head::Try => Role::Aside,
                Head::Def { .. } => Role::Definition,
                _ => Role::Strategy,
            },
        };
        if let Role::Move(action) = role {
            text = action.to_string();
        }
        Some(Self { text, role, turns, player, gap: 1 })
    }

    /// The setting that a shorthand stands for, written out so that it can be replaced.
    pub(super) fn implied((_, setting): &(String, Setting)) -> Self {
        let text = crate::tools::format::setting(setting);
        Self { text, role: Role::Setting(setting.slot()), turns: 0, player: None, gap: 0 }
    }

    /// A setting that is typed on its own. One that is unreadable is kept too, to be reported.
    pub(super) fn setting(statement: &Statement, source: &str) -> Self {
        let slot = if let Form::Setting(setting) = &statement.form {
            setting.slot()
        } else {
            String::new()
        };
        Self {
            text: statement.span.of(source).to_owned(),
            role: Role::Setting(slot),
            turns: 0,
            player: None,
            gap: 0,
        }
    }

    pub(super) fn variation(entries: &[Self]) -> Self {
        let body = listing(entries, false).trim_start_matches([' ', ';', '\n']).to_owned();
        let text = if entries.len() == 1 && entries[0].role != Role::Comment && !body.contains('\n')
        {
            format!("try {{ {body} }}")
        } else {
            format!("try {{\n{body}\n}}")
        };
        Self { text, role: Role::Aside, turns: 0, player: None, gap: 1 }
    }

    /// Whether `:undo` takes it back as one step.
    pub(super) fn is_step(&self) -> bool {
        matches!(self.role, Role::Move(_) | Role::Strategy)
    }

    pub(super) fn sets(&self, slot: &str) -> bool {
        matches!(&self.role, Role::Setting(own) if own == slot)
    }

    /// Whether this setting takes the place of `old`. `animal` and `line` exclude each other.
    pub(super) fn replaces(&self, old: &Self, dialect: &Dialect) -> bool {
        let Role::Setting(slot) = &self.role else { return false };
        old.sets(slot)
            || dialect.key(slot).and_then(|key| key.rival).is_some_and(|rival| old.sets(rival))
    }
}

/// The entries as text, each after its separator. Moves are numbered, and get colours if `first` is
/// known.
pub(super) fn listing(entries: &[Entry], colours: bool) -> String {
    let mut text = String::new();
    let mut previous = &Role::Aside;
    for entry in entries {
        let is_choice = matches!(previous, Role::Move(_))
            && matches!(&entry.role, Role::Move(action) if !action.is_turn());
        text += match entry.gap {
            0 | 1 if is_choice => " ",
            0 if *previous != Role::Comment && entry.role == Role::Comment => " ",
            0 if *previous != Role::Comment => "; ",
            0 | 1 => "\n",
            _ => "\n\n",
        };
        text += &match entry.role {
            Role::Move(action) => {
                Labelled { action, turn: entry.turns, player: entry.player.filter(|_| colours) }
                    .to_string()
            }
            _ => entry.text.clone(),
        };
        previous = &entry.role;
    }
    text
}

/// Splits entries into units that move together: a statement, with the comments directly above it
/// and the one beside it. Any other comment is a unit of its own.
pub(super) fn units(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    entries.chunk_by(|before, after| match (&before.role, &after.role) {
        (Role::Comment, _) => before.gap > 0 && after.gap == 1,
        (_, Role::Comment) => after.gap == 0,
        _ => false,
    })
}

/// The statement of a unit, if it has one.
pub(super) fn subject(unit: &[Entry]) -> Option<&Entry> {
    unit.iter().find(|entry| entry.role != Role::Comment)
}
