//! A winning strategy as nested variations.
//!
//! The winner has one move in each position, and every defence is covered. To keep the tree small,
//! a defence gets no branch of its own if it is the image of another under a symmetry of the board,
//! or if the play that beats another defence beats it too. A comment names those defences.

use crate::model::{Best, Outcome};
use crate::play::Position;
use crate::search::{Decided, Key, Search, Undecided};
use crate::syntax::{Action, Aim, Colour, Labelled};
use crate::text::limits::NESTING;
use crate::text::{Remedy, Style, joined, text};

/// The most moves that a tree may have.
const MOST_MOVES: usize = 200_000;
/// The most turns that a tree may have, so that its variations stay within the limit on nesting.
const MOST_TURNS: u64 = NESTING as u64 / 2;

/// The strategy by which `best` is won, to at most `depth` turns, as statements that can follow the
/// position. It is `None` if nobody wins.
pub(super) fn winning_tree(
    position: &dyn Position,
    best: Best,
    depth: Option<u64>,
    search: &Search,
    style: Style,
) -> Decided<Option<String>> {
    let Some(winner) = best.winner() else { return Ok(None) };
    let aim = match best {
        Best::Within(_, moves) => Aim::Win(Some(moves)),
        _ => Aim::Win(None),
    };
    let mut builder = StrategyBuilder {
        winner,
        last_turn: position.turns() + depth.unwrap_or(MOST_TURNS).min(MOST_TURNS),
        symmetries: position.symmetries(),
        search,
        moves: 0,
    };
    let branches = builder.continuations(position, &[], aim)?;
    let mut writer = StrategyWriter { winner, style, text: String::new() };
    writer.write(&branches, "");
    Ok(Some(writer.text))
}

/// A move of the strategy, and all that is shown to follow it.
struct StrategyBranch {
    label: Labelled,
    /// For a defence, the other defences that are its images under a symmetry.
    images: Vec<Action>,
    /// For a defence, the other defences that the same play beats.
    likewise: Vec<Action>,
    /// The moves that follow. The first is the main line.
    next: Vec<StrategyBranch>,
    ends_game: bool,
}

/// Finds the branches of a strategy by asking the solver for best play.
struct StrategyBuilder<'a> {
    winner: Colour,
    /// The turn at which the tree is cut off.
    last_turn: u64,
    symmetries: Vec<Vec<usize>>,
    search: &'a Search,
    /// How many moves the tree has so far.
    moves: usize,
}

impl StrategyBuilder<'_> {
    /// The branches that follow a position in which the winner can reach `aim`. `known_play` is best
    /// play from there, or is empty if that has yet to be found.
    fn continuations(
        &mut self,
        position: &dyn Position,
        known_play: &[Labelled],
        aim: Aim,
    ) -> Decided<Vec<StrategyBranch>> {
        let is_cut_off = position.turns() >= self.last_turn && position.chooser().is_none();
        if position.outcome() != Outcome::Open || is_cut_off {
            return Ok(Vec::new());
        }
        let mut best_play = known_play.to_vec();
        if best_play.is_empty()
            && let Some(play) = position.best_play(self.search)?
        {
            best_play.extend(play());
        }
        let Some((main, rest)) = best_play.split_first() else { return Ok(Vec::new()) };
        if position.decider() == Some(self.winner) {
            let aim = aim.after_move().unwrap_or(aim);
            Ok(vec![self.branch(position, main.action.clone(), rest, aim)?])
        } else {
            self.defences(position, main.action.clone(), rest, aim)
        }
    }

    /// Branches that cover every defence. The first is the best defence, `main`, which
    /// `play_after_main` follows.
    fn defences(
        &mut self,
        position: &dyn Position,
        main: Action,
        play_after_main: &[Labelled],
        aim: Aim,
    ) -> Decided<Vec<StrategyBranch>> {
        let Some(defences) = position.legal_moves() else {
            let why = text!(
                "the infinite board has no list of defences",
                "無限の盤では応手を列挙できません"
            );
            return Err(Undecided(why.advising(Remedy::Proof, |option| {
                text!("`{option}` covers them all", "`{option}` ならすべての応手を扱えます")
            })));
        };
        let mut branches = vec![self.branch(position, main.clone(), play_after_main, aim)?];
        // The position after each branch's move, up to symmetry.
        let mut branch_keys = vec![self.key_after(position, main.clone())];
        for defence in defences {
            if defence == main {
                continue;
            }
            let key = self.key_after(position, defence.clone());
            if let Some(index) = branch_keys.iter().position(|shown| *shown == key) {
                branches[index].images.push(defence);
            } else if let Some(index) = self.find_answer(&branches, position, &defence, aim)? {
                branches[index].likewise.push(defence);
            } else {
                branches.push(self.branch(position, defence, &[], aim)?);
                branch_keys.push(key);
            }
        }
        Ok(branches)
    }

    /// A key that is the same for moves that lead to symmetric positions.
    fn key_after(&self, position: &dyn Position, action: Action) -> Option<Key> {
        Some(position.after(&action)?.canonical_key(&self.symmetries))
    }

    /// The branch that starts with `action`. `known_play` and `aim` are for the position after it.
    fn branch(
        &mut self,
        position: &dyn Position,
        action: Action,
        known_play: &[Labelled],
        aim: Aim,
    ) -> Decided<StrategyBranch> {
        self.moves += 1;
        self.search.check()?;
        if self.moves > MOST_MOVES {
            return Err(Undecided(text!(
                "it has more than {MOST_MOVES} moves",
                "{MOST_MOVES} 手を超えます"
            )));
        }
        let after = position.after(&action).expect("the solver's moves are legal");
        Ok(StrategyBranch {
            label: position.label(action),
            images: Vec::new(),
            likewise: Vec::new(),
            next: self.continuations(&*after, known_play, aim)?,
            ends_game: after.outcome() != Outcome::Open,
        })
    }

    /// The index of the first branch whose play beats `defence` too.
    fn find_answer(
        &self,
        branches: &[StrategyBranch],
        position: &dyn Position,
        defence: &Action,
        aim: Aim,
    ) -> Decided<Option<usize>> {
        let Some(after) = position.after(defence) else { return Ok(None) };
        let ends_game = after.outcome() != Outcome::Open;
        for (index, branch) in branches.iter().enumerate() {
            if branch.ends_game != ends_game {
                // A defence that loses on the spot, as in avoidance, needs no play to beat it.
                continue;
            }
            let swap = DefenceSwap { played: defence.clone(), shown: branch.label.action.clone() };
            if self.can_replay(branch, &*after, &swap) && self.keeps_win(branch, &*after, aim)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether the solver agrees that a branch's reply still wins in `position`, which another
    /// defence has led to. Replaying alone cannot show that, since the defender has other moves too.
    fn keeps_win(
        &self,
        branch: &StrategyBranch,
        position: &dyn Position,
        aim: Aim,
    ) -> Decided<bool> {
        if let [reply] = &branch.next[..]
            && let Some(aim_after_reply) = aim.after_move()
            && position.decider() == Some(self.winner)
        {
            let Some(after) = position.after(&reply.label.action) else { return Ok(false) };
            return after.meets(aim_after_reply, self.winner, self.search);
        }
        Ok(!branch.next.is_empty() || branch.ends_game)
    }

    /// Whether every line that follows a branch's move can be played from `position` to the same
    /// end.
    fn can_replay(
        &self,
        branch: &StrategyBranch,
        position: &dyn Position,
        swap: &DefenceSwap,
    ) -> bool {
        if position.outcome() != Outcome::Open {
            return position.outcome() == Outcome::Won(self.winner);
        }
        if branch.ends_game {
            return false;
        }
        branch.next.iter().all(|next| {
            let mut action = &next.label.action;
            if *action == swap.played && position.decider() != Some(self.winner) {
                action = &swap.shown;
            }
            position.after(action).is_some_and(|after| self.can_replay(next, &*after, swap))
        })
    }
}

/// A defence that was played in place of the one that a branch shows. Where a line of that branch
/// has the defender make the played move later, they make the shown one instead.
#[derive(Clone)]
struct DefenceSwap {
    played: Action,
    shown: Action,
}

/// Writes branches as a main line with variations.
struct StrategyWriter {
    winner: Colour,
    style: Style,
    text: String,
}

impl StrategyWriter {
    /// Writes the first branch as the line, and each other one as a `try` before it. Every line
    /// ends with a claim of who wins.
    fn write(&mut self, mut branches: &[StrategyBranch], indent: &str) {
        while let [main, others @ ..] = branches {
            for other in others {
                self.text += &format!("{indent}try {{\n");
                self.write(std::slice::from_ref(other), &format!("{indent}  "));
                self.text += &format!("{indent}}}\n");
            }
            let label = self.style.notation(&main.label);
            self.text += &format!("{indent}{label}{}\n", self.comment(main));
            if main.next.is_empty() {
                let fact = if main.ends_game { "result" } else { "winner" };
                let winner = self.style.notation(self.winner);
                self.text += &format!("{indent}expect {fact} {winner}\n");
            }
            branches = &main.next;
        }
    }

    /// The comment that names the other defences that a branch stands for, if there are any.
    fn comment(&self, branch: &StrategyBranch) -> String {
        let mut parts = Vec::new();
        if !branch.images.is_empty() {
            let images = joined(&branch.images, ", ");
            parts.push(self.style.say(&text!("by symmetry {images}", "対称な手 {images}")));
        }
        if !branch.likewise.is_empty() {
            let others = joined(&branch.likewise, ", ");
            parts.push(self.style.say(&text!("likewise {others}", "同様に {others}")));
        }
        if parts.is_empty() { String::new() } else { format!("  # {}", parts.join("; ")) }
    }
}
