//! The drawings of a record's main line: one position, a chart, or every step.
//!
//! These are for a figure, which unlike a replay page does not move. A *step* here is one frame:
//! the start, a stage of a move, or the position after a move.

use super::{BYTES, FRAMES, FigureKind, FigureRequest, too_large};
use crate::draw::vector::{self, Drawing};
use crate::draw::{Chart, Picture};
use crate::play::{Illustrations, Observation, Observer, Position};
use crate::text::{Text, text};

/// The most columns and rows of a printed chart.
const CHART_COLUMNS: usize = 500;
const CHART_ROWS: usize = 128;

/// Watches a record's main line as it is played, and keeps only what the figure needs. So a record
/// of any length can be charted. A chart shows a whole line of play over time, in one picture.
pub(super) struct Still {
    request: FigureRequest,
    illustrations: Illustrations,
    /// How many variations are open. Moves count only while none is.
    open_variations: usize,
    chart: Option<Chart>,
    /// The position at the turn that was asked for, once play has reached it.
    at_turn: Option<Picture>,
    /// The captioned frames so far, if every step is to be drawn.
    steps: Vec<(String, Drawing)>,
    /// About how large the steps are as SVG.
    bytes: usize,
}

impl Still {
    pub(super) fn new(request: FigureRequest, illustrations: Illustrations) -> Self {
        Self {
            request,
            illustrations,
            open_variations: 0,
            chart: None,
            at_turn: None,
            steps: Vec::new(),
            bytes: 0,
        }
    }

    /// Returns each step with its caption, or else the one drawing with none.
    pub(super) fn finish(self, last: &dyn Position) -> Result<Vec<(String, Drawing)>, Text> {
        if self.request.has_steps() {
            return if self.has_room() { Ok(self.steps) } else { Err(too_large()) };
        }
        let drawing = if let FigureKind::Turn(turn) = self.request.kind {
            let picture = self.at_turn.ok_or_else(|| no_such_turn(turn, last.turns()))?;
            self.request.picture(&picture)
        } else if let Some(chart) = &self.chart {
            vector::chart(chart, self.request.language)
        } else {
            self.request.picture(&self.illustrations.picture(last))
        };
        Ok(vec![(String::new(), drawing)])
    }

    fn has_room(&self) -> bool {
        self.steps.len() <= FRAMES && self.bytes <= BYTES
    }

    fn wants_more_steps(&self) -> bool {
        self.request.has_steps() && self.has_room()
    }

    fn add_steps(&mut self, frames: Vec<(String, Drawing)>) {
        self.bytes += frames.iter().map(|(_, frame)| frame.bytes()).sum::<usize>();
        self.steps.extend(frames);
    }

    fn keep_if_asked_for(&mut self, position: &dyn Position) {
        if self.request.kind == FigureKind::Turn(position.turns()) {
            self.at_turn = Some(self.illustrations.picture(position));
        }
    }
}

impl Observer for Still {
    fn note(&mut self, observation: Observation<'_>) {
        match observation {
            Observation::Enter(_) => self.open_variations += 1,
            Observation::Leave(..) => self.open_variations -= 1,
            Observation::Start(position) => {
                self.chart = position.picture().chart(CHART_COLUMNS, CHART_ROWS);
                self.keep_if_asked_for(position);
                if self.wants_more_steps() {
                    self.add_steps(vec![self.request.start(position, &self.illustrations)]);
                }
            }
            Observation::Moved(_, written, position, stages) if self.open_variations == 0 => {
                if let Some(chart) = &mut self.chart
                    && let Some(change) = position.trace()
                {
                    chart.record(change);
                }
                self.keep_if_asked_for(position);
                if self.wants_more_steps() {
                    self.add_steps(self.request.frames(
                        written,
                        position,
                        stages,
                        &self.illustrations,
                    ));
                }
            }
            _ => {}
        }
    }

    fn wants_stages(&self) -> bool {
        self.request.has_steps()
    }
}

fn no_such_turn(turn: u64, turns: u64) -> Text {
    text!(
        "there is no turn {turn}: the record ends at turn {turns}",
        "{turn} 手目はありません。棋譜は {turns} 手目までです"
    )
}
