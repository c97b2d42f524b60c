//! What the proofs in a budget settle of one position, and the solver's answers with their help.
//!
//! A proof settles only what it proves. A win within 21 moves gives the winner, and not `best`, since
//! a quicker win may exist. That one player cannot win gives a draw only if the other cannot either.

use super::{Best, Outcome, Playable, Reasoned};
use crate::search::{Assurance, Decided, Guarantee, PlainPosition, Search, Undecided};
use crate::syntax::{Action, Aim, Colour};
use crate::text::{Text, counted, text};

/// All that the proofs in a budget show of one position.
#[derive(Default)]
pub(crate) struct Proven {
    /// The assurances of both players, strongest first.
    assurances: Vec<Assurance>,
    /// Whether there was any proof to consult.
    has_proofs: bool,
}

impl Proven {
    /// Consults each proof of `search` about `game`. A finished game needs none.
    pub(crate) fn of<G: Playable>(game: &G, search: &Search) -> Decided<Self> {
        if search.proofs().is_empty() || game.outcome() != Outcome::Open {
            return Ok(Self::default());
        }
        let Some(prover) = (G::ABILITIES.prover)(game) else { return Ok(Self::default()) };
        Self::at(&prover.plain_position(), search)
    }

    fn at(position: &PlainPosition, search: &Search) -> Decided<Self> {
        let mut assurances = Vec::new();
        for proof in search.proofs() {
            assurances.extend(proof.assurances(position, search)?);
        }
        assurances.sort_by_key(|assurance| assurance.guarantee);
        Ok(Self { assurances, has_proofs: true })
    }

    /// The strongest assurance that `player` has, if they have any.
    pub(crate) fn assurance(&self, player: Colour) -> Option<&Assurance> {
        self.assurances.iter().find(|assurance| assurance.player == player)
    }

    /// The strongest assurance that either player has. Of two that are equal, it is the one of the
    /// player for whom the proof was written.
    pub(crate) fn leading(&self) -> Option<&Assurance> {
        self.assurances.first()
    }

    /// The value of the fact `winner`, if the proofs settle it.
    pub(crate) fn winner(&self) -> Option<Best> {
        let strongest = self.leading()?;
        if strongest.guarantee != Guarantee::NoLoss {
            return Some(Best::Wins(strongest.player));
        }
        self.assurance(strongest.player.other()).map(|_| Best::Draw)
    }

    /// Whether `player` can force `aim`, if the proofs settle that.
    pub(crate) fn meets(&self, aim: Aim, player: Colour) -> Option<bool> {
        let own = self.assurance(player).map(|assurance| assurance.guarantee);
        let others = self.assurance(player.other()).map(|assurance| assurance.guarantee);
        let is_met = match aim {
            Aim::Win(Some(moves)) => own.is_some_and(|own| own <= Guarantee::WinWithin(moves)),
            Aim::Win(None) => own.is_some_and(|own| own <= Guarantee::Win),
            Aim::Draw => own.is_some(),
        };
        let is_missed = match aim {
            Aim::Win(_) => others.is_some(),
            Aim::Draw => others.is_some_and(|others| others <= Guarantee::Win),
        };
        (is_met || is_missed).then_some(is_met)
    }

    /// Says what the proofs show, if they show anything.
    pub(crate) fn in_words(&self) -> Option<Text> {
        let Assurance { player, guarantee, .. } = self.leading()?;
        let other = player.other();
        Some(match *guarantee {
            Guarantee::WinWithin(moves) => {
                let moves = counted(moves, "move", "手");
                text!(
                    "by the proof, {player} wins within {moves}",
                    "証明により、{player} が {moves}以内に勝ちます";
                    moves
                )
            }
            Guarantee::Win => {
                text!("by the proof, {player} wins", "証明により、{player} が勝ちます")
            }
            Guarantee::NoLoss if self.winner().is_some() => {
                text!("by the proof, neither player can win", "証明により、どちらも勝てません")
            }
            Guarantee::NoLoss => {
                text!("by the proof, {other} cannot win", "証明により、{other} は勝てません")
            }
        })
    }

    /// Adds what the proofs do show to the reason why a question is left open.
    fn explain(&self, why: Undecided) -> Undecided {
        match self.in_words() {
            Some(known) => why.knowing(&known),
            None if self.has_proofs => why.knowing(&text!(
                "no proof that was given covers this position",
                "この局面は、与えられた証明の対象外です"
            )),
            None => why,
        }
    }
}

impl Guarantee {
    /// Says what a proof shows of the move `action` that keeps this guarantee. The move itself counts
    /// toward a win's length.
    pub(crate) fn of_move(self, action: &Action) -> Text {
        match self {
            Self::WinWithin(1) => {
                text!(
                    "by the proof, {action} wins at once",
                    "証明により、{action} で勝ちが決まります"
                )
            }
            Self::WinWithin(moves) => text!(
                "by the proof, {action} wins within {moves} moves",
                "証明により、{action} から {moves} 手以内に勝てます"
            ),
            Self::Win => text!("by the proof, {action} wins", "証明により、{action} で勝てます"),
            Self::NoLoss => {
                text!("by the proof, {action} does not lose", "証明により、{action} なら負けません")
            }
        }
    }
}

/// Does as `Solver::winner` does, and leaves the solver only what the proofs do not settle.
pub(crate) fn winner_with_proofs<G: Playable>(
    game: &G,
    search: &Search,
) -> Decided<Reasoned<Best>> {
    let proven = Proven::of(game, search)?;
    if let Some(winner) = proven.winner() {
        return Ok(Reasoned::because(winner, proven.in_words()));
    }
    let Some(&Assurance { player, .. }) = proven.leading() else {
        return game.winner(search).map_err(|why| proven.explain(why));
    };
    // The other player is stopped, so all that is left is whether this one can win.
    if game.can_force_a_win(player, search).map_err(|why| proven.explain(why))? {
        return Ok(Reasoned::plain(Best::Wins(player)));
    }
    Ok(Reasoned::plain(Best::Draw))
}

/// Does as `Solver::best` does. A proof settles that only if it is a draw.
pub(crate) fn best_with_proofs<G: Playable>(game: &G, search: &Search) -> Decided<Reasoned<Best>> {
    let proven = Proven::of(game, search)?;
    if proven.winner() == Some(Best::Draw) {
        return Ok(Reasoned::because(Best::Draw, proven.in_words()));
    }
    game.best(search).map_err(|why| proven.explain(why))
}

/// Does as `Solver::meets` does, unless the proofs settle it.
pub(crate) fn meets_with_proofs<G: Playable>(
    game: &G,
    aim: Aim,
    player: Colour,
    search: &Search,
) -> Decided<bool> {
    let proven = Proven::of(game, search)?;
    match proven.meets(aim, player) {
        Some(is_met) => Ok(is_met),
        None => game.meets(aim, player, search).map_err(|why| proven.explain(why)),
    }
}
