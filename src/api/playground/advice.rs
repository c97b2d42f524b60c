//! What the solvers say of a position.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value as Json, json};
use web_time::Instant;

use super::desk::{Desk, places};
use super::line::{edited, play};
use super::{Engine, Reply};
use crate::model::{Best, Outcome};
use crate::play::{Limits, Position};
use crate::search::Undecided;
use crate::syntax::{Action, Colour, Place};
use crate::text::{Text, joined, text};
use crate::tools::annotate::Review;
use crate::tools::solve::{Advice, MoveList, Strength, THINKING, advise, value_of};

/// The time that each move gets in each round, so that the easy ones show first.
const ROUNDS: [u64; 4] = [50, 500, 5000, 50_000];
/// The time between two reports of the values so far.
const REPORTS: Duration = Duration::from_millis(250);
/// The time for finding a game's mistakes.
const REVIEWING: Duration = Duration::from_secs(15);
/// The most moves that a hint names, and that best play is written out for.
const NAMED: usize = 12;
const WRITTEN: usize = 1000;

/// The moves that a tap on each cell leads to, and the value of each move that has one so far.
struct Valuation {
    cells: BTreeMap<String, Vec<Action>>,
    values: BTreeMap<Action, Option<Best>>,
    player: Option<Colour>,
}

impl Valuation {
    /// A cell has the best value of its moves, once all of them have one.
    fn report(&self) -> Json {
        let best = |moves: &mut dyn Iterator<Item = &Action>| {
            let values: Vec<_> = moves.map(|action| self.values[action]).collect::<Option<_>>()?;
            values.into_iter().min_by_key(|value| value.rank(self.player))
        };
        let overall = best(&mut self.values.keys());
        let cell = |(name, moves): (&String, &Vec<Action>)| {
            let value = best(&mut moves.iter())?;
            let short = match value {
                Best::Draw => "=".into(),
                Best::Impossible => "×".into(),
                Best::Within(winner, moves) => format!("{winner}{moves}"),
                Best::Lead(winner, lead) => format!("{winner}+{lead}"),
                Best::Turns(_) | Best::Wins(_) => value.to_string(),
            };
            let tone = match value.rank(self.player).0 {
                Ordering::Less => "good",
                Ordering::Equal => "even",
                Ordering::Greater => "bad",
            };
            let best = overall == Some(value);
            Some((
                name.clone(),
                json!({ "short": short, "full": value.to_string(), "tone": tone, "best": best }),
            ))
        };
        Json::Object(self.cells.iter().filter_map(cell).collect())
    }
}

impl Engine {
    pub(super) fn hint(&self, desk: &Desk, time: Option<Duration>) -> Reply {
        let (position, budget) = (self.open_position(desk)?, &self.limits.budget);
        let time = time.or(position.mover().map(|_| 2 * THINKING));
        let (moves, said) = match advise(&*position, budget, time) {
            Advice::Exact(best, moves) => {
                let more = if moves.len() > NAMED { ", …" } else { "" };
                let (value, named) = (best.value, joined(moves.iter().take(NAMED), ", ") + more);
                (
                    moves,
                    text!(
                        "`best` is {value}. Best moves: {named}",
                        "`best` は {value} です。最善手: {named}"
                    ),
                )
            }
            Advice::Guess(Some(guess), _) => (
                vec![guess],
                text!("A guess, not proved best: {guess}", "推測（最善とは限りません）: {guess}"),
            ),
            Advice::Guess(None, Undecided(why)) => return Err(why.into()),
        };
        let gesture =
            position.gestures(&[]).into_iter().find(|(_, action)| moves.first() == Some(action));
        let cells: Vec<_> =
            gesture.iter().flat_map(|(taps, _)| taps).map(Place::to_string).collect();
        Ok(json!({ "said": self.say(&said), "cells": cells }))
    }

    fn open_position(&self, desk: &Desk) -> Result<Box<dyn Position>, Text> {
        let position = self.position(desk)?;
        if position.outcome() == Outcome::Open { Ok(position) } else { Err(position.status()) }
    }

    /// The value of each cell that could be tapped after `taps`.
    pub(super) fn values(&self, desk: &Desk, taps: &[String]) -> Reply {
        let position = self.position(desk)?;
        let mut all = Valuation {
            cells: BTreeMap::new(),
            values: BTreeMap::new(),
            player: position.decider(),
        };
        for (gesture, action) in position.gestures(&places(&*position, taps)?) {
            all.cells.entry(gesture[taps.len()].to_string()).or_default().push(action);
            all.values.insert(action, None);
        }
        let (total, mut reported) = (all.values.len(), Instant::now());
        for time in ROUNDS.map(Duration::from_millis) {
            let open = all.values.iter().filter(|(_, value)| value.is_none());
            let open: Vec<_> = open.map(|(action, _)| *action).collect();
            let mut known = total - open.len();
            for action in open {
                if reported.elapsed() + time > REPORTS {
                    let doing = text!(
                        "{known} of {total} moves valued",
                        "{total} 手のうち {known} 手を評価"
                    );
                    (self.herald.notify)(
                        &json!({ "doing": self.say(&doing), "values": all.report() }).to_string(),
                    );
                    reported = Instant::now();
                }
                let mut budget = self.limits.budget.at_most(time);
                budget.progress = None;
                let value = value_of(&*position, action, &mut budget);
                known += usize::from(value.is_some());
                all.values.insert(action, value);
            }
        }
        Ok(all.report())
    }

    /// Makes the computer's move.
    pub(super) fn reply(&self, desk: &Desk, strength: Strength, seed: u32) -> Reply {
        let position = self.open_position(desk)?;
        let (action, is_guess) = strength.choose(&*position, &self.limits.budget, seed.into());
        let action = action.ok_or_else(Strength::no_move)?;
        let mut reply = play(&self.bookmark(desk), action)?;
        let how = if is_guess {
            text!(", not proved best", "（最善とは限りません）")
        } else {
            text!("", "")
        };
        let label = position.label(action);
        reply["said"] = self
            .say(&text!("The computer plays {label}{how}", "コンピュータの手: {label}{how}"; how))
            .into();
        Ok(reply)
    }

    /// The text, with the mistakes of the record at the cursor marked.
    pub(super) fn annotate(&self, desk: &Desk) -> Reply {
        let (bookmark, limits) = (
            self.bookmark(desk),
            Limits { budget: self.limits.budget.at_most(REVIEWING), ..self.limits.clone() },
        );
        let review =
            Review::new(&bookmark.chunk, &limits).filter(|review| review.played.errors == 0);
        let review = review.ok_or_else(|| {
            text!("mend the record's errors first", "先に棋譜の誤りを直してください")
        })?;
        let mut reply = edited(bookmark.with_record(&review.text(&bookmark.chunk, self.style())));
        reply["said"] = self.say(&review.summary()).into();
        Ok(reply)
    }

    /// The value of the position, and a line that claims it and plays it out.
    pub(super) fn solve(&self, desk: &Desk) -> Reply {
        let (position, mut budget) = (self.open_position(desk)?, self.limits.budget.clone());
        let best = budget.spend(|search| position.best(search)).map_err(|why| why.0)?;
        let value = best.value;
        let said = text!("`best` is {value}", "`best` は {value} です");
        let said = self.say(&best.reason.map_or_else(|| said.clone(), |reason| said.then(&reason)));
        (self.herald.notify)(&json!({ "doing": said }).to_string());
        let play = budget.at_most(7 * THINKING).spend(|search| position.best_play(search));
        let play = play.ok().flatten().filter(|play| play().nth(WRITTEN).is_none());
        let mut list = MoveList::new(false);
        let moves: String =
            play.iter().flat_map(|play| play()).map(|label| list.piece(label)).collect();
        Ok(json!({ "said": said, "line": format!("expect best {value}\n{moves}").trim_end() }))
    }
}
