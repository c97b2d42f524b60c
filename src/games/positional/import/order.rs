//! Finds the settings `first`, `stones` and `opening` that give the times of a `.pg` file to the same
//! players. A *turn* is a run of times that are one player's.

use super::sections::{PgFile, Section};
use crate::hypergraph::{MOST_STONES, TurnSizes};
use crate::syntax::Colour;
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// The player of each time, and where the file lists that time.
pub(super) struct TimeOrder(Vec<(Colour, Span)>);

impl TimeOrder {
    pub(super) fn read(pg: &PgFile<'_>) -> Result<Self, Diagnostic> {
        let indices = pg.declared(Section::Times)?;
        pg.require(Section::BlackTurns)?;
        let mut times =
            Vec::from_iter(pg.words(Section::Times).map(|time| (Colour::White, time.span)));
        for word in pg.words(Section::BlackTurns) {
            let Some(&index) = indices.get(word.text) else {
                let name = quoted(word.text);
                let message =
                    text!("`#times` does not list {name}", "{name} は `#times` にありません");
                return Err(Diagnostic::new(Code::UNKNOWN_NAME, word.span, message));
            };
            times[index].0 = Colour::Black;
        }
        Ok(Self(times))
    }

    pub(super) fn times(&self) -> usize {
        self.0.len()
    }

    pub(super) fn times_of(&self, player: Colour) -> usize {
        self.0.iter().filter(|(owner, _)| *owner == player).count()
    }

    /// The settings that differ from their defaults, each after a space.
    pub(super) fn settings(&self) -> Result<String, Diagnostic> {
        let Some(&(first, _)) = self.0.first() else { return Ok(String::new()) };
        let sizes = self.likeliest_sizes(first);
        for (placed, &(player, span)) in (0..).zip(&self.0) {
            if sizes.after(first, placed).is_ours != (player == first) {
                return Err(irregular(span, player));
            }
        }

        let mut settings = String::new();
        let TurnSizes { black, white, opening } = sizes;
        if black != white {
            settings += &format!(" stones ● {black} ○ {white}");
        } else if black > 1 {
            settings += &format!(" stones {black}");
        }
        if opening != sizes.of(first) {
            settings += &format!(" opening {opening}");
        }
        if first == Colour::White {
            settings += " first ○";
        }
        Ok(settings)
    }

    /// The sizes that the first three turns give. The times may end within a turn, and then the
    /// players are given equal turns if that fits.
    fn likeliest_sizes(&self, first: Colour) -> TurnSizes {
        let turns = self.0.chunk_by(|(one, _), (next, _)| one == next);
        let lengths =
            Vec::from_iter(turns.take(4).map(|turn| turn.len().min(MOST_STONES as usize) as u32));
        let (firsts, seconds) = match lengths[..] {
            [_, second, third, _] => (third, second),
            [_, second, third] => (third.max(second), second),
            [opening, second] => (opening.max(second), opening.max(second)),
            _ => (lengths[0], lengths[0]),
        };
        let (black, white) =
            if first == Colour::Black { (firsts, seconds) } else { (seconds, firsts) };
        TurnSizes { black, white, opening: lengths[0] }
    }
}

/// The error for the time at `span`, which is that of `player` where the earlier turns say otherwise.
fn irregular(span: Span, player: Colour) -> Diagnostic {
    let other = player.other();
    let message = text!(
        "this time is {player}'s, and by the turns before it would be {other}'s, so no settings give this order",
        "この時刻は {player} の手ですが、それまでの手番の並びでは {other} の手になるため、この順序は設定で表せません"
    );
    let help = text!(
        "after the first turn, each of a player's turns must have the same number of stones, up to {MOST_STONES}",
        "最初の手番より後は、各自の手番の石数は毎回同じで、{MOST_STONES} 個までです"
    );
    Diagnostic::new(Code::BAD_SETTING, span, message).help(help)
}
