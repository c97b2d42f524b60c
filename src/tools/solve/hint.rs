//! What to play in a position, and what the other moves would give.

use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::model::{Best, Outcome};
use crate::play::Position;
use crate::search::{Assurance, Budget, Decided, Guarantee, Search, Undecided};
use crate::syntax::Action;
use crate::text::{Text, text};

/// The usual time for a hint in a game for two.
pub(crate) const THINKING: Duration = Duration::from_millis(1200);

/// What to play. It serializes with its value and its moves in the notation.
pub(crate) enum Hint {
    /// The value of the position, and every move that keeps it. On the infinite board, it has just
    /// one such move.
    Exact { best: Best, moves: Vec<Action> },
    /// A proof shows that this move keeps the mover's guarantee. It need not be best.
    Proved { action: Action, guarantee: Guarantee },
    /// The search did not finish, and this move is not proved best.
    Guess(Action),
}

/// Why there is no hint.
pub(crate) enum HintError {
    /// The game has ended, as this status says.
    GameOver(Text),
    /// The search did not finish for this reason, and the game offers no guess.
    Undecided(Text),
}

impl From<HintError> for Text {
    fn from(error: HintError) -> Self {
        let (HintError::GameOver(why) | HintError::Undecided(why)) = error;
        why
    }
}

impl Hint {
    /// The moves that the hint recommends. A solitaire that cannot be cleared has none.
    pub(crate) fn moves(&self) -> &[Action] {
        match self {
            Self::Exact { moves, .. } => moves,
            Self::Proved { action, .. } | Self::Guess(action) => std::slice::from_ref(action),
        }
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let best = match self {
            Self::Exact { best, .. } => Some(best.to_string()),
            Self::Proved { .. } | Self::Guess(_) => None,
        };
        let moves: Vec<String> = self.moves().iter().map(Action::to_string).collect();
        serde_json::json!({ "best": best, "moves": moves }).serialize(serializer)
    }
}

/// Gives the move of a proof in the budget, if one covers the position. Otherwise it searches for the
/// best moves, and keeps a third of `time` for a guess in case that fails.
///
/// A game for two takes [`THINKING`] unless `time` is given. In a solitaire a guess is of less use,
/// so it gets only a moment, and by default the search has the whole budget.
pub(crate) fn hint(
    position: &dyn Position,
    budget: &Budget,
    time: Option<Duration>,
) -> Result<Hint, HintError> {
    if position.outcome() != Outcome::Open {
        return Err(HintError::GameOver(position.status()));
    }
    let Some(Assurance { guarantee, action, .. }) = movers_assurance(position, budget) else {
        return searched_hint(position, budget, time);
    };
    match action {
        Some(action) => Ok(Hint::Proved { action, guarantee }),
        // Every move keeps the guarantee, so the solver may as well choose.
        None => match searched_hint(position, budget, time)? {
            Hint::Guess(action) => Ok(Hint::Proved { action, guarantee }),
            exact => Ok(exact),
        },
    }
}

/// What the budget's proofs promise the player to move. A move that the rules refuse, as they do one
/// past the limit on coordinates, is of no use.
fn movers_assurance(position: &dyn Position, budget: &Budget) -> Option<Assurance> {
    let proven = position.proven(&budget.search()).ok()?;
    let assurance = proven.assurance(position.decider()?)?;
    let is_legal = assurance.action.as_ref().is_none_or(|action| position.after(action).is_some());
    is_legal.then(|| assurance.clone())
}

fn searched_hint(
    position: &dyn Position,
    budget: &Budget,
    time: Option<Duration>,
) -> Result<Hint, HintError> {
    let is_solitaire = position.mover().is_none();
    let time = time.unwrap_or(if is_solitaire { budget.time } else { THINKING });
    let time_to_guess = if is_solitaire { THINKING.min(time / 3) } else { time / 3 };
    match exact_hint(position, budget, time - time_to_guess) {
        Ok(exact) => Ok(exact),
        Err(Undecided(why)) => {
            let guess = budget.at_most(time_to_guess).spend(|search| position.guess(search));
            guess.map(Hint::Guess).ok_or(HintError::Undecided(why))
        }
    }
}

fn exact_hint(position: &dyn Position, budget: &Budget, time: Duration) -> Decided<Hint> {
    let moves = budget.at_most(time).spend(|search| match position.is_endless() {
        true => best_move_of_endless_board(position, search).map(|action| vec![action]),
        false => position.best_moves(search),
    })?;
    // The value is part of what was just found, so this takes no longer than that did.
    let best = budget.clone().spend(|search| position.best(search))?;
    Ok(Hint::Exact { best: best.value, moves })
}

fn best_move_of_endless_board(position: &dyn Position, search: &Search) -> Decided<Action> {
    position.one_best_move(search)?.ok_or_else(|| {
        Undecided(text!(
            "no move near the stones is proved best",
            "石の近くには、最善と証明できる手がありません"
        ))
    })
}

/// The value that a legal move gives, counted from before it as `best` is, if `budget` is enough
/// to say.
pub(crate) fn value_of(
    position: &dyn Position,
    action: Action,
    budget: &mut Budget,
) -> Option<Best> {
    let after = position.after(&action)?;
    budget.search().check().ok()?;
    let best = budget.spend(|search| after.best(search)).ok()?;
    Some(best.value.with_move(position.decider()))
}

/// Moves that all give the same value.
pub(crate) struct MoveGroup {
    /// `None` for the moves that the budget did not reach.
    pub(crate) value: Option<Best>,
    pub(crate) moves: Vec<Action>,
}

/// The legal moves outside `known`, grouped by the value that each gives. The best group comes
/// first, and the undecided one last. The REPL's `:hint` lists them after the best moves, which it
/// passes as `known`.
pub(crate) fn alternatives(
    position: &dyn Position,
    known: &[Action],
    mut budget: Budget,
) -> Vec<MoveGroup> {
    let mut groups: Vec<MoveGroup> = Vec::new();
    for action in position.legal_moves().unwrap_or_default() {
        if known.contains(&action) {
            continue;
        }
        let value = value_of(position, action.clone(), &mut budget);
        match groups.iter_mut().find(|group| group.value == value) {
            Some(group) => group.moves.push(action),
            None => groups.push(MoveGroup { value, moves: vec![action] }),
        }
    }
    groups.sort_by_key(|group| {
        let rank = group.value.map(|value| value.rank(position.decider()));
        (rank.is_none(), rank)
    });
    groups
}
