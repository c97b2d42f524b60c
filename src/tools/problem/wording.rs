//! A problem in words.

use super::Problem;
use crate::draw::{Highlight, Picture};
use crate::model::{Expected, FactValue, Outcome};
use crate::play::{Demand, Goals, Test};
use crate::syntax::{Aim, Operator};
use crate::text::{Text, counted, joined, printable, text};

impl Problem {
    /// Its label, title and points.
    pub(crate) fn heading(&self) -> Text {
        let (number, points) = (self.number, counted(self.points, "point", "点"));
        let title =
            self.title.as_deref().map(|title| format!(" {}", printable(title))).unwrap_or_default();
        text!("Q{number}.{title} ({points})", "問{number}.{title}（{points}）"; points)
    }

    /// The position that is shown, with no mark but that of a cycle.
    pub(crate) fn picture(&self) -> Picture {
        let mut picture = self.shown.picture();
        match &mut picture {
            Picture::Grid(grid) => grid
                .spots
                .iter_mut()
                .for_each(|spot| spot.mark = spot.mark.filter(|&mark| mark == Highlight::Cycle)),
            Picture::Track(track) => track.changed = None,
            Picture::Network(network) => network.changed = None,
        }
        picture
    }

    pub(crate) fn question(&self) -> Text {
        match &self.task.demand {
            Demand::Ask(query, about) => {
                let moves = joined(&self.since, " ");
                let ask = text!(
                    "Give `{query}`: {about}.",
                    "`{query}`（{about}）を答えなさい。";
                    about
                );
                if moves.is_empty() {
                    ask
                } else {
                    text!(
                        "Play goes on `{moves}`. {ask}",
                        "この後 `{moves}` と進みます。{ask}";
                        ask
                    )
                }
            }
            Demand::Goals(goals) => {
                let by_hand = goals.by_hand.then(|| {
                    text!(
                        "Write out every move, with no call or loop.",
                        "呼び出しや繰り返しは使わず、すべての手を書きなさい。"
                    )
                });
                let sentences = self
                    .aim_in_words(goals)
                    .into_iter()
                    .chain(self.tests_in_words(goals))
                    .chain(by_hand);
                sentences
                    .reduce(|all, next| text!("{all} {next}", "{all}{next}"; all, next))
                    .unwrap_or_else(|| Text::verbatim(""))
            }
        }
    }

    /// The goals that are claims, each as it is written after `goal`.
    pub(super) fn tests(&self) -> impl Iterator<Item = &str> {
        let aim = joined(self.task.aim(), "");
        let goals = self.demands.iter().filter_map(|demand| demand.strip_prefix("goal "));
        goals.filter(move |goal| *goal != aim && *goal != "by-hand")
    }

    fn aim_in_words(&self, goals: &Goals) -> Option<Text> {
        let (start, aim) = (&self.task.start, goals.aim?);
        let side = start.decider()?;
        let (verb, turn) = if start.chooser().is_some() {
            ("choose", "が選択する番")
        } else {
            ("play", "の手番")
        };
        Some(match aim {
            Aim::Win(None) => text!(
                "{side} to {verb} and win. Give the key move.",
                "{side} {turn}です。勝つ手を答えなさい。"
            ),
            Aim::Win(Some(moves)) => {
                let moves = counted(moves, "move", "手");
                text!(
                    "{side} to {verb} and win within {moves}. Give the key move.",
                    "{side} {turn}です。{moves}以内に勝つ手を答えなさい。";
                    moves
                )
            }
            Aim::Draw => text!(
                "{side} to {verb} and not lose. Give the key move.",
                "{side} {turn}です。負けない手を答えなさい。"
            ),
        })
    }

    fn tests_in_words(&self, goals: &Goals) -> Option<Text> {
        let clause = |(test, written): (&Test, &str)| {
            let plain = text!("`{written}` holds", "`{written}` が成り立つ");
            let Test::Holds(condition) = test else { return plain };
            match (&*condition.query.name.value, &condition.expected) {
                (_, Expected::Value(FactValue::Outcome(Outcome::Cleared))) => {
                    text!("the board is cleared", "盤をクリアする")
                }
                (_, Expected::Value(FactValue::Outcome(Outcome::Won(winner)))) => {
                    text!("{winner} has won", "{winner} が勝つ")
                }
                (_, Expected::Value(FactValue::Outcome(Outcome::Draw))) => {
                    text!("the game is drawn", "引き分けになる")
                }
                ("turns", Expected::Compared(Operator::AtMost, most)) => {
                    text!("at most {most} turns have been played", "手数が {most} 以下である")
                }
                _ => {
                    let about = &condition.about;
                    text!("{plain} ({about})", "{plain}（{about}）"; plain, about)
                }
            }
        };
        let clauses = goals.tests.iter().zip(self.tests()).map(clause);
        let all = clauses
            .reduce(|all, next| text!("{all}, and {next}", "{all}、かつ{next}"; all, next))?;
        let first = self.task.start.decider().filter(|_| goals.aim.is_none());
        let first = first.map_or_else(
            || text!("", ""),
            |side| text!("{side} is to play. ", "{side} の手番です。"),
        );
        Some(text!(
            "{first}Give moves after which {all}.",
            "{first}次を満たす手順を書きなさい: {all}。";
            first, all
        ))
    }
}
