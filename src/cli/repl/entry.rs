use crate::syntax::{Action, Colour, Deed, Form, Head, Setting, SettingValue, Statement};

/// One top-level statement of the record that a session is building.
#[derive(Clone)]
pub(super) struct Entry {
    /// For a move, without its number and colour, which depend on where it stands.
    pub(super) text: String,
    pub(super) role: Role,
    /// The turns played after it.
    pub(super) turns: u64,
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
    /// A claim, a `show` or a `try`: it leaves the position as it was.
    Aside,
}

impl Entry {
    /// `None` for a statement that is not kept.
    pub(super) fn of(
        statement: &Statement,
        source: &str,
        turns: u64,
        keep_shows: bool,
    ) -> Option<Self> {
        let mut text = statement.span.of(source).to_owned();
        let role = match &statement.form {
            Form::Heading | Form::Invalid(_) => return None,
            Form::Show(_) if !keep_shows => return None,
            Form::Comment => Role::Comment,
            Form::Setting(setting) => Role::Setting(setting.slot()),
            Form::Move(written) => match written.deed.value {
                Deed::Plain(action) => Role::Move(action),
                Deed::Told { cell, .. } => Role::Move(Action::Choice(cell)),
                Deed::Computed(..) => Role::Strategy,
            },
            Form::Show(_) | Form::Claim(_) | Form::Illegal(_) => Role::Aside,
            Form::Call(_) => Role::Strategy,
            Form::Block(block) => match block.head.value {
                Head::Try => Role::Aside,
                Head::Def { .. } => Role::Definition,
                _ => Role::Strategy,
            },
        };
        if let Role::Move(action) = role {
            text = action.to_string();
        }
        Some(Self { text, role, turns, gap: 1 })
    }

    /// The board that `TorusGTTT(4,3)` stands for, written out so that `:set` can replace it.
    pub(super) fn implied(setting: &Setting) -> Self {
        let text = match setting.value.value {
            SettingValue::Board { width, height, .. } => format!("board {width}x{height} torus"),
            _ => String::new(),
        };
        Self { text, role: Role::Setting(setting.slot()), turns: 0, gap: 0 }
    }

    pub(super) fn variation(entries: &[Self]) -> Self {
        let body = listing(entries, None).trim_start_matches([' ', ';', '\n']).to_owned();
        let text = if entries.len() == 1 && !body.contains('\n') {
            format!("try {{ {body} }}")
        } else {
            format!("try {{\n{body}\n}}")
        };
        Self { text, role: Role::Aside, turns: 0, gap: 1 }
    }

    /// Whether `:undo` takes it back as one step.
    pub(super) fn is_step(&self) -> bool {
        matches!(self.role, Role::Move(_) | Role::Strategy)
    }

    pub(super) fn sets(&self, slot: &str) -> bool {
        matches!(&self.role, Role::Setting(own) if own == slot)
    }

    /// Whether this setting takes the place of `old`. `animal` and `line` exclude each other.
    pub(super) fn replaces(&self, old: &Self) -> bool {
        let is_target = |entry: &Self| entry.sets("animal") || entry.sets("line");
        matches!(&self.role, Role::Setting(slot) if old.sets(slot))
            || (is_target(self) && is_target(old))
    }
}

/// The entries as text, each after its separator. Moves are numbered, and get colours if `first` is known.
pub(super) fn listing(entries: &[Entry], first: Option<Colour>) -> String {
    let mut text = String::new();
    let mut previous = &Role::Aside;
    for entry in entries {
        let is_choice =
            matches!((previous, &entry.role), (Role::Move(_), Role::Move(Action::Choice(_))));
        text += match entry.gap {
            0 | 1 if is_choice => " ",
            0 if *previous != Role::Comment && entry.role == Role::Comment => " ",
            0 if *previous != Role::Comment => "; ",
            0 | 1 => "\n",
            _ => "\n\n",
        };
        text += &match entry.role {
            Role::Move(action) => action.labelled(entry.turns, first),
            _ => entry.text.clone(),
        };
        previous = &entry.role;
    }
    text
}
