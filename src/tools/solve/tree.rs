//! A winning strategy as nested variations.

use std::fmt::Write;

use crate::model::{Best, Outcome};
use crate::play::Position;
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Action, Aim, Colour, Labelled};
use crate::text::limits::NESTING;
use crate::text::{Style, joined, text};

/// The most moves of a tree.
const MOVES: usize = 200_000;

/// A move, and all that is shown to follow it. The first of those is the main line.
struct Branch {
    label: Labelled,
    /// For a defence: those that are its images, and those that the same play answers.
    images: Vec<Action>,
    alike: Vec<Action>,
    next: Vec<Branch>,
    is_end: bool,
}

struct Grower<'a> {
    winner: Colour,
    symmetries: Vec<Vec<usize>>,
    search: &'a Search,
    moves: usize,
}

/// The strategy by which `best` is won, to so many turns; `None` if nobody wins.
pub(super) fn tree(
    position: &dyn Position,
    best: Best,
    depth: u64,
    search: &Search,
    style: Style,
) -> Option<Decided<String>> {
    let (winner, mut text) = (best.winner()?, String::new());
    let aim = Aim::Win(if let Best::Within(_, moves) = best { Some(moves) } else { None });
    let mut grower = Grower { winner, symmetries: position.symmetries(), search, moves: 0 };
    let branches =
        grower.grow(position, &[], aim, position.turns() + depth.min(NESTING as u64 / 2));
    Some(branches.map(|branches| {
        write(&branches, "", winner, style, &mut text);
        text
    }))
}

impl Grower<'_> {
    /// What follows a position up to turn `last`, given the start of best play from it if that is
    /// known.
    fn grow(
        &mut self,
        position: &dyn Position,
        line: &[Labelled],
        aim: Aim,
        last: u64,
    ) -> Decided<Vec<Branch>> {
        if position.outcome() != Outcome::Open
            || (position.turns() >= last && position.chooser().is_none())
        {
            return Ok(Vec::new());
        }
        let line = match line {
            [] => position.best_play(self.search)?.map(|play| play().collect()).unwrap_or_default(),
            known => known.to_vec(),
        };
        let Some((main, rest)) = line.split_first() else { return Ok(Vec::new()) };
        if position.decider() == Some(self.winner) {
            return Ok(vec![self.branch(
                position,
                main.action,
                rest,
                aim.after_move().unwrap_or(aim),
                last,
            )?]);
        }
        let endless = || {
            Undecided(text!(
                "the infinite board has no list of defences; `--proof` covers them all",
                "無限の盤では応手を列挙できません。`--proof` ならすべての応手を扱えます"
            ))
        };
        let (defences, mut branches) = (
            position.legal_moves().ok_or_else(endless)?,
            vec![self.branch(position, main.action, rest, aim, last)?],
        );
        let likeness =
            |action: Action| position.after(action).map(|after| after.likeness(&self.symmetries));
        let likenesses = Vec::from_iter(defences.iter().map(|&action| likeness(action)));
        let mut shown = vec![likeness(main.action)];
        'defences: for (action, likeness) in
            defences.into_iter().zip(likenesses).filter(|(action, _)| *action != main.action)
        {
            if let Some(image) = shown.iter().position(|shown| *shown == likeness) {
                branches[image].images.push(action);
                continue;
            }
            for branch in &mut branches {
                if self.answers(branch, position, action, aim)? {
                    branch.alike.push(action);
                    continue 'defences;
                }
            }
            branches.push(self.branch(position, action, &[], aim, last)?);
            shown.push(likeness);
        }
        Ok(branches)
    }

    fn branch(
        &mut self,
        position: &dyn Position,
        action: Action,
        line: &[Labelled],
        aim: Aim,
        last: u64,
    ) -> Decided<Branch> {
        self.moves += 1;
        self.search.check()?;
        if self.moves > MOVES {
            return Err(Undecided(text!("it has more than {MOVES} moves", "{MOVES} 手を超えます")));
        }
        let after = position.after(action).expect("the solver's moves are legal");
        let (next, is_end) =
            (self.grow(&*after, line, aim, last)?, after.outcome() != Outcome::Open);
        Ok(Branch {
            label: position.label(action),
            images: Vec::new(),
            alike: Vec::new(),
            next,
            is_end,
        })
    }

    /// Whether the play that follows one defence serves for another: every line of it can be played
    /// to the same end, and the solver agrees that its reply keeps the win.
    fn answers(
        &self,
        branch: &Branch,
        position: &dyn Position,
        defence: Action,
        aim: Aim,
    ) -> Decided<bool> {
        let Some(after) = position
            .after(defence)
            .filter(|after| self.replays(branch, &**after, (defence, branch.label.action)))
        else {
            return Ok(false);
        };
        match (&branch.next[..], aim.after_move()) {
            ([reply], Some(left)) if after.decider() == Some(self.winner) => after
                .after(reply.label.action)
                .map_or(Ok(false), |after| after.meets(left, self.winner, self.search)),
            (next, _) => Ok(!next.is_empty() || branch.is_end),
        }
    }

    /// Where a line has the defender play the first move of `swap`, they play the second.
    fn replays(&self, branch: &Branch, position: &dyn Position, swap: (Action, Action)) -> bool {
        let goes_on = |next: &Branch| {
            let action = if next.label.action == swap.0 && position.decider() != Some(self.winner) {
                swap.1
            } else {
                next.label.action
            };
            position.after(action).is_some_and(|after| self.replays(next, &*after, swap))
        };
        match position.outcome() {
            Outcome::Open => !branch.is_end && branch.next.iter().all(goes_on),
            outcome => outcome == Outcome::Won(self.winner),
        }
    }
}

fn write(mut branches: &[Branch], indent: &str, winner: Colour, style: Style, text: &mut String) {
    while let [main, others @ ..] = branches {
        for other in others {
            let _ = writeln!(text, "{indent}try {{");
            write(std::slice::from_ref(other), &format!("{indent}  "), winner, style, text);
            let _ = writeln!(text, "{indent}}}");
        }
        let (images, alike) = (joined(&main.images, ", "), joined(&main.alike, ", "));
        let groups = [
            (!images.is_empty()).then(|| text!("by symmetry {images}", "対称な手 {images}")),
            (!alike.is_empty()).then(|| text!("likewise {alike}", "同様に {alike}")),
        ];
        let groups = joined(groups.iter().flatten().map(|group| style.say(group)), "; ");
        let _ = writeln!(
            text,
            "{indent}{}{}{groups}",
            style.notation(main.label),
            if groups.is_empty() { "" } else { "  # " }
        );
        if main.next.is_empty() {
            let _ = writeln!(
                text,
                "{indent}expect {} {}",
                if main.is_end { "result" } else { "winner" },
                style.notation(winner)
            );
        }
        branches = &main.next;
    }
}
