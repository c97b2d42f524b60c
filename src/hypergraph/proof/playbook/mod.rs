//! Plays the strategies of a proof that the checker has accepted.
//!
//! A [`StrategyBook`] says what its proof promises a player in any position, and which move keeps that
//! promise. `strategies` and `guards` follow those two kinds of line, and `cards` lists the first few.
//!
//! The checker uses nothing here, so nothing here can make it accept a false proof. Each *fact* that
//! a comment names is proved on the book's page "How the solvers work".

pub(crate) mod cards;
mod guards;
mod strategies;

pub(crate) use strategies::StrategyBook;

use super::checker::{Player, ProofResult, Turn};
use super::reader::{colour, player_of};
use crate::hypergraph::StoneGame;
use crate::search::{Assurance, Guarantee, PlainPosition};
use crate::syntax::Colour;
use crate::text::{Text, text};

/// Why a second reading of a line cannot fail.
pub(crate) const CHECKED: &str = "the checker has read this line";

/// The player for whom a proof of `result` about `start` plays. A draw is played against the first
/// player who might win.
pub(crate) fn strategist(start: &impl StoneGame, result: ProofResult) -> Player {
    match result {
        ProofResult::Win { winner, .. } => winner,
        ProofResult::CannotWin(player) => player.other(),
        ProofResult::Draw => {
            let attacker = start.contenders().first().copied().unwrap_or(start.player());
            player_of(attacker.other())
        }
    }
}

/// Whose turn it is in `position`, in the checker's terms.
pub(crate) fn turn_of(position: &PlainPosition) -> Turn {
    Turn { player: player_of(position.mover), stones_left: position.moves_left }
}

/// Adds that a player cannot lose if the rules of `game` give the other no way to win, and the other
/// has an assurance. That makes theirs a draw.
pub(crate) fn assure_the_only_contender(game: &impl StoneGame, assurances: &mut Vec<Assurance>) {
    for player in Colour::BOTH {
        let other = player.other();
        if !game.can_win(other) && assurances.iter().any(|found| found.player == other) {
            let name = player.in_words();
            let method = text!("Only {name} can win this game.", "このゲームで勝てるのは{name}だけです。"; name);
            assurances.push(Assurance {
                player,
                guarantee: Guarantee::NoLoss,
                action: None,
                method,
            });
        }
    }
}

impl StrategyBook {
    /// Says how the proof argues for `player`. `set` is the game's word for one of its sets.
    pub(crate) fn method(&self, player: Player, set: &Text) -> Text {
        let name = colour(player).in_words();
        let other = colour(player.other()).in_words();
        if self.is_win {
            text!(
                "The proof lists {name}'s move in every position that {other} can bring about.",
                "この証明には、{other}がどう打っても、{name}の次の手が書かれています。";
                name, other
            )
        } else if self.lists_no_move() {
            text!(
                "The proof lists no move, since blocking is sure to hold (Erdős and Selfridge).\n{name} takes the cell through which {other}'s open {set}s weigh most.",
                "受けるだけで守り切れるので、この証明に手は書かれていません（Erdős–Selfridge の定理）。\n{name}は、{other}に残る{set}の重みが最も集まるマスを取ります。";
                name, other, set
            )
        } else if self.table_of(player).is_some() {
            text!(
                "The proof lists {name}'s answer to every move, until blocking alone is sure to hold.",
                "この証明には、受けるだけで守り切れる局面になるまで、{name}の応手が書かれています。";
                name
            )
        } else {
            text!(
                "{name} ignores one stone of their own, and copies the proof's defence for {other}.",
                "{name}は自分の石を一つ無視して、証明にある{other}の守り方をまねます。";
                name, other
            )
        }
    }
}
