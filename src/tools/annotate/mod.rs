//! A record with its mistakes marked.

use std::collections::VecDeque;

use crate::model::Best;
use crate::play::{Context, Depth, Limits, MainLine, Observation, Played, Position, record};
use crate::search::{Budget, Decided};
use crate::syntax::Labelled;
use crate::text::{Chunk, Code, Diagnostic, Span, Style, Text, joined, text};
use crate::tools::format::tidy;

/// The most moves that are judged, counted from the end.
const MOVES: usize = 10_000;

/// A move or a choice of the main line, and `best` before and after it, both counted from before
/// it.
pub(crate) struct Step {
    pub(crate) label: Labelled,
    pub(crate) before: Option<Best>,
    pub(crate) after: Option<Best>,
    pub(crate) is_mistake: bool,
    /// For a mistake: a best move, and `best` after that.
    pub(crate) better: Option<(Labelled, Best)>,
    /// Where it is written, unless a strategy made it.
    span: Option<Span>,
}

pub(crate) struct Review {
    pub(crate) played: Played,
    /// None, unless the record is valid.
    pub(crate) steps: Vec<Step>,
}

/// A best move, and `best` after it.
fn better(position: &dyn Position, budget: &mut Budget) -> Decided<Option<(Labelled, Best)>> {
    budget.answer(|search| {
        let first = position.best_play(search)?.and_then(|play| play().next());
        first
            .and_then(|label| Some((label, position.after(label.action)?)))
            .map(|(label, after)| Ok((label, after.best(search)?.value)))
            .transpose()
    })
}

impl Review {
    /// Works back from the end, where searches are short and fill the table for those that follow.
    /// What is left undecided is added to the diagnostics.
    pub(crate) fn new(chunk: &Chunk, limits: &Limits) -> Option<Self> {
        let (mut positions, mut steps) = (VecDeque::new(), VecDeque::<Step>::new());
        // Those of the positions that are kept, and those played before the statement in hand.
        let (mut bytes, mut turns) = (0, 0);
        let mut observer = MainLine::new(|note| match note {
            Observation::Start(position) => positions.push_back(position.copy()),
            Observation::Moved(span, label, position, _) => {
                steps.push_back(Step {
                    label,
                    before: None,
                    after: None,
                    is_mistake: false,
                    better: None,
                    span: Some(span),
                });
                positions.push_back(position.copy());
                bytes += position.size();
                while steps.len() > MOVES || (steps.len() > 1 && bytes > 256 << 20) {
                    bytes = bytes.saturating_sub(
                        positions.pop_front().map_or(0, |position| position.size()),
                    );
                    steps.pop_front();
                }
            }
            Observation::Before(_, position) => turns = position.turns(),
            Observation::Ran(_) => steps
                .iter_mut()
                .rev()
                .take_while(|step| step.label.turn > turns)
                .for_each(|step| step.span = None),
            _ => {}
        });
        let played =
            record::play(chunk, Context::new(limits, Depth::Claims).watched_by(&mut observer))?;
        steps.retain(|_| played.errors == 0);
        let (mut budget, mut doubt) = (limits.budget.at_most(played.time), None);
        let mut value = |position: &dyn Position, budget: &mut Budget| {
            budget
                .answer(|search| position.best(search))
                .map(|best| best.value)
                .map_err(|why| _ = doubt.get_or_insert(why))
                .ok()
        };
        let mut later = positions
            .back()
            .filter(|_| !steps.is_empty())
            .and_then(|end| value(&**end, &mut budget));
        for (step, position) in steps.iter_mut().zip(&positions).rev() {
            let player = position.decider();
            (step.before, step.after) =
                (value(&**position, &mut budget), later.map(|value| value.with_move(player)));
            step.is_mistake = step
                .before
                .zip(step.after)
                .is_some_and(|(before, after)| after.rank(player) > before.rank(player));
            step.better =
                step.is_mistake.then(|| better(&**position, &mut budget).ok()).flatten().flatten();
            later = step.before;
        }
        let mut review = Self { played, steps: steps.into() };
        if let Some(message) = review.unjudged() {
            let warning = Diagnostic::new(Code::UNDECIDED, review.played.header, message);
            review.played.add(match doubt {
                Some(why) => warning.help(why.0),
                None => warning,
            });
        }
        Some(review)
    }

    /// The turns that worsened `best` for whoever made them, or made their choice.
    pub(crate) fn mistakes(&self) -> Vec<u64> {
        let mut turns = Vec::from_iter(
            self.steps.iter().filter(|step| step.is_mistake).map(|step| step.label.turn),
        );
        turns.dedup();
        turns
    }

    /// Which moves the budget did not reach, if any.
    fn unjudged(&self) -> Option<Text> {
        let mut open = self
            .steps
            .iter()
            .filter(|step| step.before.is_none() || step.after.is_none())
            .map(|step| step.label.turn);
        let skipped = self
            .steps
            .first()
            .map(|step| step.label.turn.saturating_sub(1))
            .filter(|&turns| turns > 0);
        let (first, last) = match (skipped, open.clone().next()) {
            (Some(turns), _) => (1, open.next_back().unwrap_or(turns)),
            (None, first) => (first?, open.next_back()?),
        };
        Some(match first == last {
            true => text!("move {last} could not be judged", "{last} 手目は判定できませんでした"),
            false => text!(
                "not all of moves {first} to {last} could be judged",
                "{first}〜{last} 手目には判定できなかった手があります"
            ),
        })
    }

    pub(crate) fn summary(&self) -> Text {
        let turns = joined(self.mistakes(), ", ");
        let found = if turns.is_empty() {
            text!("no mistake was found", "悪手は見つかりませんでした")
        } else {
            text!("mistakes: moves {turns}", "悪手: {turns} 手目")
        };
        self.unjudged().map_or_else(
            || found.clone(),
            |open| text!("{found}; {open}", "{found}。{open}"; found, open),
        )
    }

    /// The record in the standard spelling, with a comment before each mistake and a `try` of a
    /// better move. A note that is there already is not repeated.
    pub(crate) fn text(&self, chunk: &Chunk, style: Style) -> String {
        let (source, mut text, mut copied) = (chunk.own_text(), chunk.lead.clone(), 0);
        for step in self.steps.iter().filter(|step| step.is_mistake) {
            let (Some(span), Some(before), Some(after), label) =
                (step.span, step.before, step.after, step.label)
            else {
                continue;
            };
            let comment = style.say(&text!(
                "# Mistake: {label} turns {before} into {after}.",
                "# 悪手: {label} で、{before} が {after} になります。"
            ));
            let variation = joined(
                step.better.map(|(label, best)| format!("try {{ {label}; expect best {best} }}\n")),
                "",
            );
            if !source[copied..span.start()].contains(&comment) {
                text += &source[std::mem::replace(&mut copied, span.start())..span.start()];
                let is_at_start = text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
                text.extend([if is_at_start { "" } else { "\n" }, &comment, "\n", &variation]);
            }
        }
        text = (text + &source[copied..]).trim_end().to_owned() + "\n";
        let summary = format!("# {}\n", style.say(&self.summary()));
        let is_told = self.steps.iter().all(|step| !step.is_mistake || step.span.is_some())
            && self.unjudged().is_none();
        tidy(&if is_told || text.ends_with(&summary) { text } else { text + &summary }, style.ascii)
    }
}
