//! Solves one position: its `best`, and a line of play that attains it.

use super::move_list::MoveList;
use crate::model::{Best, Reasoned};
use crate::play::{Playback, Position};
use crate::search::{Budget, Decided, Undecided};
use crate::syntax::Labelled;
use crate::text::limits::RECORD_BYTES;
use crate::text::{Style, Text, text};

/// The fewest bytes that a solitaire's move takes, with its separator, as in `A 0 `.
const BYTES_PER_TURN: u64 = 4;

/// The outcome of perfect play from a position, and once it has been played out, its moves.
///
/// The two are found apart, because the value may be known long before the play is, or where the
/// play is too long to write.
pub(crate) struct PerfectPlay {
    pub(crate) best: Reasoned<Best>,
    pub(super) play: Option<Playback>,
}

/// How long a line of play may be.
#[derive(Clone, Copy)]
pub(crate) enum PlayLimit {
    /// It may have so many moves.
    Moves(usize),
    /// It must fit in a record, of which so many bytes are already used.
    Record { used: usize },
}

impl PerfectPlay {
    /// Finds the position's `best`, and no play yet.
    pub(crate) fn find(position: &dyn Position, budget: &mut Budget) -> Decided<Self> {
        let best = budget.spend(|search| position.best(search))?;
        Ok(Self { best, play: None })
    }

    /// Adds best play from the same position to the end, or says why it is left out.
    pub(crate) fn play_out(
        &mut self,
        position: &dyn Position,
        budget: &mut Budget,
        limit: PlayLimit,
    ) -> Result<(), Text> {
        if matches!(self.best.value, Best::Turns(turns) if turns > limit.most_turns()) {
            return Err(limit.exceeded());
        }
        let play = match budget.spend(|search| position.best_play(search)) {
            Ok(Some(play)) => play,
            Ok(None) => return Err(text!("it has no end", "手順に終わりがありません")),
            Err(Undecided(why)) => return Err(why),
        };
        if !limit.allows(&play) {
            return Err(limit.exceeded());
        }
        self.play = Some(play);
        Ok(())
    }

    /// The statement that claims the value, with no line end.
    pub(super) fn claim(&self, style: Style) -> String {
        style.notation(format!("expect best {}", self.best.value))
    }

    /// The claim and then the play, as statements that can be entered in `position`. The moves name
    /// what the picture shows.
    pub(crate) fn statements(&self, position: &dyn Position, style: Style) -> String {
        let mut text = self.claim(style) + "\n";
        let mut list = MoveList::packed();
        for label in self.play.iter().flat_map(|play| play()) {
            let action = position.as_shown(&label.action);
            text += &style.notation(list.piece(Labelled { action, ..label }));
        }
        text.trim_end().to_owned()
    }
}

impl PlayLimit {
    /// The length beyond which a solitaire's play is not even looked for. A solitaire is a game for
    /// one, whose `best` is a number of turns, so the length is known before the play is.
    fn most_turns(self) -> u64 {
        match self {
            Self::Moves(most) => most as u64,
            Self::Record { .. } => RECORD_BYTES as u64 / BYTES_PER_TURN,
        }
    }

    fn allows(self, play: &Playback) -> bool {
        match self {
            Self::Moves(most) => play().nth(most).is_none(),
            Self::Record { used } => {
                let mut list = MoveList::packed();
                // The last line end, and a blank line before the next record, take two more.
                let mut bytes = used + 2;
                play().all(|label| {
                    bytes += list.piece(label).len();
                    bytes <= RECORD_BYTES
                })
            }
        }
    }

    fn exceeded(self) -> Text {
        match self {
            Self::Moves(most) => text!("it has more than {most} moves", "{most} 手を超えます"),
            Self::Record { .. } => too_long_for_a_record(),
        }
    }
}

pub(super) fn too_long_for_a_record() -> Text {
    let limit = RECORD_BYTES >> 20;
    text!(
        "it would make the record longer than the limit of {limit} MiB",
        "書き出すと棋譜の上限 {limit} MiB を超えます"
    )
}
