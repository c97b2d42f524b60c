//! Explanations for the page's "Why?", as a tour that it plays out on the board.
//!
//! An explanation is a record. Its *tour* goes through that record in the order of the text, with a
//! *stop* after each move, and wherever a comment speaks of a position.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::navigation::text_cursor;
use super::protocol::{RecordState, TextCursor};
use super::questions::read_problem;
use super::{Playground, Served};
use crate::play::{Explained, Limits};
use crate::search::Undecided;
use crate::text::{Diagnostic, Records, Text, text};
use crate::tools::Tool;
use crate::tools::editor::{Document, DocumentRecord, TreeAtCaret};
use crate::tools::explain::{ExplainRequest, write_alone};
use crate::tools::problem::{Grade, position_alone};
use crate::tools::tree::{GameTree, NodeId, NodeKind, TreeCursor};
use crate::tools::workbench::WhySubject;

/// The time for an explanation. Its side remarks take a share of this, so it is not the whole hour.
const EXPLAINING_TIME: Duration = Duration::from_secs(60);

/// What the user wants to have explained.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum WhyTopic {
    /// Perfect play from the cursor.
    Position(RecordState),
    /// The move or the choice that led to the cursor.
    LastMove(RecordState),
    /// The answer to the question with this text.
    Answer(String),
    /// The moves that lead to the cursor, which are a wrong answer to the question.
    WrongMoves { problem: String, attempt: RecordState },
}

/// An explanation, and the way through it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExplanationTour {
    text: String,
    /// There is at least one.
    stops: Vec<TourStop>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TourStop {
    cursor: TextCursor,
    /// What is said here. A move that is only on the way to the next remark has nothing.
    sentences: Vec<String>,
}

impl Playground {
    pub(super) fn why(&self, topic: &WhyTopic) -> Served<ExplanationTour> {
        let (request, record) = match topic {
            WhyTopic::Position(state) => (ExplainRequest::End, self.position_at_cursor(state)?),
            WhyTopic::LastMove(state) => {
                (ExplainRequest::LastMove, self.position_at_cursor(state)?)
            }
            WhyTopic::Answer(problem) => (ExplainRequest::End, problem.clone()),
            WhyTopic::WrongMoves { problem, attempt } => {
                match self.up_to_first_wrong_move(problem, attempt)? {
                    Some(record) => (ExplainRequest::LastMove, record),
                    None => (ExplainRequest::End, problem.clone()),
                }
            }
        };
        let chunk = Records::of(&record).last().expect("a text has a last chunk");
        let explanation = request.run(&chunk, &self.explaining_limits(), self.style())?;
        let explanation = explanation.ok_or_else(nothing_to_explain)?;
        let Some(text) = explanation.text else {
            let why = explanation.played.diagnostics.last().map(Diagnostic::in_words);
            return Err(why.unwrap_or_else(nothing_to_explain).into());
        };

        let document = Document::new(text);
        let mut stops = self.tour(&document, explanation.argument_start)?;
        let last_stop = stops.last_mut().ok_or_else(nothing_to_explain)?;
        if explanation.played.is_undecided() {
            last_stop.sentences.push(self.say(&text!(
                "There was no time to explain the rest.",
                "時間が足りず、説明はここまでです。"
            )));
        }
        Ok(ExplanationTour { text: document.text, stops })
    }

    /// What `:why` prints at the command line.
    pub(super) fn why_as_text(
        &self,
        state: &RecordState,
        subject: WhySubject<'_>,
    ) -> Served<String> {
        let mut workbench = self.open(state)?.workbench;
        workbench.limits = self.explaining_limits();
        let problem = workbench.pose();
        workbench.opponent = state.travel().opponent;
        let Explained { argument, undecided } = workbench.why(subject, problem.as_ref())?;
        let mut said = write_alone(&argument, self.style());
        if let Some(Undecided(why)) = undecided {
            said += &self.say(&why);
        }
        Ok(said)
    }

    fn explaining_limits(&self) -> Limits {
        Limits { budget: self.limits.budget.at_most(EXPLAINING_TIME), ..self.reading_limits() }
    }

    /// A record that ends with the move by which an attempt threw its win or its draw away. There is
    /// none for other goals, which no single move need be to blame for.
    fn up_to_first_wrong_move(
        &self,
        problem: &str,
        attempt: &RecordState,
    ) -> Served<Option<String>> {
        let problem = read_problem(problem, &self.limits)?;
        if problem.task.aim().is_none() {
            return Ok(None);
        }
        let open = self.open(attempt)?;
        let tree = open.workbench.tree();
        let way = tree.ancestors(open.workbench.cursor().node);
        let way = way.take_while(|&id| Some(id) != tree.problem());
        let records = way.filter(|&id| tree[id].kind.is_step()).map(|step| tree.text_up_to(step));
        // Going back from the cursor, every record is wrong until the one before that move.
        let wrong = records.take_while(|record| problem.mark_text(record).grade == Grade::Wrong);
        Ok(wrong.last().and_then(|record| position_alone(&record, &self.limits)))
    }

    /// The stops of each record of an explanation, from the byte at which its argument starts.
    fn tour(&self, document: &Document, argument_start: usize) -> Served<Vec<TourStop>> {
        let mut stops = Vec::new();
        for placed in document.chunks().filter(|placed| placed.chunk.number > 0) {
            let record = DocumentRecord::at(document, placed.start, None);
            let TreeAtCaret { tree, .. } = record.read(&self.reading_limits())?;
            let start = argument_start.saturating_sub(placed.start);
            let going_back = self.say(&text!("Now back to this position.", "この局面に戻ります。"));
            let guide = TourGuide { record: &record, tree: &tree, start, going_back };
            guide.add_stops(NodeId::ROOT, &mut stops);
        }
        Ok(stops)
    }
}

fn nothing_to_explain() -> Text {
    text!("there is nothing to explain here", "ここには説明することがありません")
}

/// Finds the stops of one record.
struct TourGuide<'a> {
    record: &'a DocumentRecord<'a>,
    tree: &'a GameTree,
    /// The offset in the record before which its moves are the user's own, and no part of the tour.
    start: usize,
    /// The sentence for the return from a variation.
    going_back: String,
}

impl TourGuide<'_> {
    /// Adds the stops of the nodes that follow `last` in its line, and of the variations among them.
    fn add_stops(&self, last: NodeId, stops: &mut Vec<TourStop>) {
        let tree = self.tree;
        for id in tree.following(last).filter(|&id| tree[id].span.start() >= self.start) {
            let cursor = text_cursor(self.record, tree, TreeCursor::after(id));
            match tree[id].kind {
                NodeKind::Variation { opening, .. } => {
                    self.add_stops(opening, stops);
                    // The board is about to lose the variation's moves, which must not be a surprise.
                    if tree.following(id).next().is_some() {
                        stops.push(TourStop { cursor, sentences: vec![self.going_back.clone()] });
                    }
                }
                NodeKind::Comment => {
                    let sentence = tree.text_of(id).trim_start_matches('#').trim().to_owned();
                    match stops.last_mut() {
                        Some(stop) if stop.cursor == cursor => stop.sentences.push(sentence),
                        _ => stops.push(TourStop { cursor, sentences: vec![sentence] }),
                    }
                }
                _ if tree[id].kind.is_step() => {
                    stops.push(TourStop { cursor, sentences: Vec::new() })
                }
                _ => {}
            }
        }
    }
}
