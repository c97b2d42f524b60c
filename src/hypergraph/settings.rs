//! The setting `rules`, and `stones` and `opening`, which give the sizes of the turns.

use super::{MOST_STONES, StoneGame, TurnSizes};
use crate::model::Settings;
use crate::syntax::{Colour, SettingForm, SettingKey};
use crate::text::{Code, Diagnostic, Span, text};

pub(crate) static RULES: SettingKey = SettingKey::new(
    "rules",
    "rules weak",
    SettingForm::Choice(&["strong", "weak", "avoid"]),
    || {
        text!(
            "under `weak` only ● can win, and under `avoid` whoever completes a set or shape loses",
            "`weak` で勝てるのは ● だけ。`avoid` では完成させたほうが負け"
        )
    },
)
.by_default("strong");

pub(crate) static STONES: SettingKey =
    SettingKey::new("stones", "stones 2", SettingForm::CountEach(MOST_STONES), || {
        text!(
            "the stones of each turn, or of each player's, as in `stones ● 1 ○ 2`",
            "一回の手番で置く石の数。`stones ● 1 ○ 2` のように、黒白別にも書ける"
        )
    })
    .by_default("1");

pub(crate) static OPENING: SettingKey =
    SettingKey::new("opening", "opening 1", SettingForm::Count(MOST_STONES), || {
        text!(
            "the stones of the first turn, if not as many as of the others",
            "最初の手番で置く石の数。書かなければ `stones` と同じ"
        )
    });

/// What completing a set does. This is the setting `rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StoneRules {
    /// It wins, for either player.
    Strong,
    /// It wins for Black, and does nothing for White.
    Weak,
    /// It loses, for either player.
    Avoid,
}

impl StoneRules {
    pub(crate) fn read(settings: &mut Settings<'_>) -> Option<Self> {
        let word = settings.accept(settings.choice(&RULES))?;
        [Self::Strong, Self::Weak, Self::Avoid].into_iter().find(|rules| rules.name() == word)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Strong => "strong",
            Self::Weak => "weak",
            Self::Avoid => "avoid",
        }
    }
}

/// Reads the sizes of the turns. The first turn is like its player's others unless `opening` is set.
pub(crate) fn turn_sizes(settings: &mut Settings<'_>) -> Option<TurnSizes> {
    let stones = settings.accept(settings.count_each(&STONES));
    let opening = settings.accept(settings.count(&OPENING));
    let [black, white] = stones?.unwrap_or([1, 1]);
    let mut sizes = TurnSizes { black: black as u32, white: white as u32, opening: 0 };
    sizes.opening = opening?.map_or(sizes.of(settings.first()), |opening| opening as u32);
    Some(sizes)
}

/// The error for a setup, at `span`, in which each player holds a whole set.
pub(crate) fn setup_ends_twice(span: Span, is_avoidance: bool) -> Diagnostic {
    let message = if is_avoidance {
        text!(
            "in this setup both players have already lost",
            "この初期配置では両者とも負けています"
        )
    } else {
        text!("in this setup both players have already won", "この初期配置では両者とも勝っています")
    };
    Diagnostic::new(Code::BAD_SETTING, span, message)
}

impl TurnSizes {
    /// The value of the setting `stones`, such as `2` or `B 1 W 2`.
    pub(crate) fn stones_value(self) -> String {
        let Self { black, white, .. } = self;
        if black == white { black.to_string() } else { format!("B {black} W {white}") }
    }
}

/// The settings `stones` and `opening` of a record that starts in the position of `game`, each after
/// a space. There are none if the players alternate.
pub(crate) fn turn_settings(game: &impl StoneGame) -> String {
    let turn = game.turn_state(Colour::Black);
    if turn.alternates() {
        return String::new();
    }
    format!(" stones {} opening {}", game.turn_sizes().stones_value(), turn.left)
}
