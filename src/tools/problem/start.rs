//! Where a problem starts, which an answer may not change.
//!
//! A student who hands in a whole record could make the problem easier with another board or other
//! opening moves. So that record is compared with the teacher's before it is judged.

use super::Transcript;
use crate::syntax::Action;
use crate::text::{Text, text};

/// A problem's game, its settings, and the moves that lead to its position.
pub(super) struct ProblemStart {
    pub(super) game: &'static str,
    /// Each setting's name and value.
    pub(super) settings: Vec<(&'static str, String)>,
    pub(super) moves: Vec<Action>,
}

/// The first way in which an answer differs from its problem's start.
pub(super) enum Departure {
    /// The answer is not a record of this game.
    Game(&'static str),
    /// This setting has another value.
    Setting(&'static str),
    /// The answer lacks the move that the problem has at this index.
    Move { index: usize, wanted: Action },
}

impl ProblemStart {
    /// The whole main line of a teacher's record, if its settings gave a game.
    pub(super) fn of(record: &Transcript) -> Option<Self> {
        if record.settings.is_empty() {
            return None;
        }
        Some(Self {
            game: record.played.game()?,
            settings: record.settings.clone(),
            moves: record.moves.iter().map(|played| played.value.clone()).collect(),
        })
    }

    /// How `answer` fails to start in this way, if it does fail.
    pub(super) fn departure(&self, answer: &Transcript) -> Option<Departure> {
        if answer.played.game() != Some(self.game) {
            return Some(Departure::Game(self.game));
        }
        for setting in self.settings.iter().chain(&answer.settings) {
            if !self.settings.contains(setting) || !answer.settings.contains(setting) {
                let (key, _) = setting;
                return Some(Departure::Setting(key));
            }
        }
        for (index, wanted) in self.moves.iter().enumerate() {
            let played = answer.moves.get(index).map(|played| &played.value);
            if played != Some(wanted) {
                return Some(Departure::Move { index, wanted: wanted.clone() });
            }
        }
        None
    }
}

impl Departure {
    /// The note for the student.
    pub(super) fn note(&self) -> Text {
        match self {
            Self::Game(game) => {
                text!("the problem is one of {game}", "この問題のゲームは {game} です")
            }
            Self::Setting(key) => {
                text!("the setting `{key}` is not the problem's", "設定 `{key}` が問題と違います")
            }
            Self::Move { wanted, .. } => text!(
                "the record does not have the problem's move `{wanted}` in its place",
                "問題の手 `{wanted}` が棋譜の同じ位置にありません"
            ),
        }
    }
}
