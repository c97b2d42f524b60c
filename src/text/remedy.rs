//! Advice that names an option, such as one that allows more time.
//!
//! The program has flags, Python has keyword arguments, and the playground has neither. So a
//! message only says which [`Remedy`] would help, and a front end supplies its own name for that.
//! Where it has none, the advice is left out.

use super::{Language, Text};

/// Something that a user can ask for, to get past a limit or a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    MoreTime,
    MoreMemory,
    MoreSteps,
    /// Reading a file in an encoding that the user names.
    NamedEncoding,
    /// Rewriting a file as UTF-8, from an encoding that the user names.
    Conversion,
    /// Looking for good play in place of the best.
    Heuristic,
    /// Cutting a tree of variations off after fewer turns.
    ShallowerTree,
    /// Writing a proof in place of a tree of variations.
    Proof,
    /// Saying which column of a spreadsheet of students' answers holds the names, or a problem's
    /// answers.
    NamedColumn,
    /// Taking the later of a student's two answers.
    LatestAnswer,
}

/// What a front end calls each remedy that it offers.
pub(crate) type RemedyNames = &'static [(Remedy, &'static str)];

/// Stands for the name of the remedy until a front end supplies it. This is Unicode's object
/// replacement character.
const PLACEHOLDER: &str = "\u{FFFC}";

/// A clause about a remedy, which may be added to a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    remedy: Remedy,
    /// The words that the clause follows. They may since have become part of a longer message.
    after: Text,
    clause: Text,
}

impl Advice {
    /// Makes the advice. `clause` is worded at once, with a placeholder for the remedy's name.
    pub(super) fn new(remedy: Remedy, after: Text, clause: impl FnOnce(&str) -> Text) -> Self {
        Self { remedy, after, clause: clause(PLACEHOLDER) }
    }

    /// Inserts the clause into `message`, directly after the words that it was added to, if `names`
    /// has a name for the remedy. For example, "time ran out" becomes "time ran out; `--time` gives
    /// more".
    pub(super) fn insert(&self, message: &mut String, language: Language, names: RemedyNames) {
        let Some((_, name)) = names.iter().find(|(remedy, _)| *remedy == self.remedy) else {
            return;
        };
        let separator = match language {
            Language::English => "; ",
            Language::Japanese => "。",
        };
        let clause = self.clause.get(language).replace(PLACEHOLDER, name);
        let after = self.after.get(language);
        *message = message.replacen(after, &format!("{after}{separator}{clause}"), 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Style, text};

    #[test]
    fn each_front_end_names_a_remedy_in_its_own_way_or_not_at_all() {
        let why = text!("time ran out", "時間切れです").advising(Remedy::MoreTime, |option| {
            text!("`{option}` gives more", "`{option}` で延ばせます")
        });
        let message = text!("Q1: {why}", "問1: {why}"; why).then(&Text::verbatim("●"));
        let said = |language, remedies| Style { remedies, ..Style::plain(language) }.say(&message);

        let flags: RemedyNames = &[(Remedy::MoreTime, "--time")];
        assert_eq!(said(Language::English, flags), "Q1: time ran out; `--time` gives more\n●");
        assert_eq!(said(Language::Japanese, flags), "問1: 時間切れです。`--time` で延ばせます\n●");
        assert_eq!(said(Language::English, &[(Remedy::Proof, "proof")]), "Q1: time ran out\n●");
    }
}
