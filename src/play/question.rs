//! What a position can be asked to explain, whatever its game.

use crate::model::{
    Argument, ArgumentLine, AskedFact, FactValue, Playable, Proven, explain_by_proof,
};
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Action, Query};
use crate::text::Text;

/// What an argument is to show. Each is a method of the game's `Explanations`.
pub(crate) enum Question<'a> {
    /// Why `best` has its value.
    Best,
    /// Why a fact has this value after some legal moves. The fields are those of `AskedFact`.
    Fact { query: &'a Query, about: &'a Text, value: &'a FactValue, moves: &'a [Action] },
    /// Why this legal move is worse than the best.
    Move(&'a Action),
    /// How the mistake that gave this position is punished.
    Punishment,
}

/// The answer to a [`Question`].
pub(crate) struct Explained {
    /// As much of the argument as the search allowed, which may be nothing.
    pub(crate) argument: Argument,
    /// Why the argument is unfinished, if it is.
    pub(crate) undecided: Option<Undecided>,
}

/// Puts a question to a game.
pub(super) fn explain<G: Playable>(
    game: &G,
    question: &Question<'_>,
    search: &Search,
) -> Explained {
    let read = |action| G::read(action).expect("a legal move belongs to the game");
    let mut line = ArgumentLine::new(game.clone());
    let result = match *question {
        Question::Best => explain_winner(&mut line, search),
        Question::Fact { query, .. } if query.name.value == "winner" && is_proved(game, search) => {
            explain_winner(&mut line, search)
        }
        Question::Fact { query, about, value, moves } => {
            let moves = moves.iter().map(read).collect();
            G::explain_fact(&mut line, &AskedFact { query, about, value, moves }, search)
        }
        Question::Move(action) => G::explain_move(&mut line, read(action), search),
        Question::Punishment => G::show_punishment(&mut line, search),
    };
    Explained { argument: line.finish(), undecided: result.err() }
}

/// Explains by the strategy of a proof if one applies, and otherwise as the game explains `best`.
fn explain_winner<G: Playable>(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
    if explain_by_proof(line, search)? { Ok(()) } else { G::explain_best(line, search) }
}

/// Whether the proofs of `search` settle who wins `game`.
fn is_proved<G: Playable>(game: &G, search: &Search) -> bool {
    Proven::of(game, search).is_ok_and(|proven| proven.winner().is_some())
}
