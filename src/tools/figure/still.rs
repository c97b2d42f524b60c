use super::{BYTES, FRAMES, Request, too_large};
use crate::draw::vector::{self, Drawing};
use crate::draw::{Chart, Picture};
use crate::play::{Observation, Observer, Position};
use crate::text::{Text, text};

/// The columns and rows of a printed chart.
const CHART_ROOM: (usize, usize) = (500, 128);

/// Watches a record's main line, for one figure.
pub(super) struct Still {
    request: Request,
    depth: usize,
    chart: Option<Chart>,
    /// The position at the turn that was asked for.
    at_turn: Option<Picture>,
    panels: Vec<(String, Drawing)>,
    bytes: usize,
}

impl Still {
    pub(super) fn new(request: Request) -> Self {
        Self { request, depth: 0, chart: None, at_turn: None, panels: Vec::new(), bytes: 0 }
    }

    fn has_room(&self) -> bool {
        self.panels.len() <= FRAMES && self.bytes <= BYTES
    }

    fn reach(
        &mut self,
        position: &dyn Position,
        panels: impl FnOnce(Request) -> Vec<(String, Drawing)>,
    ) {
        if self.request.turn == Some(position.turns()) {
            self.at_turn = Some(position.picture());
        }
        if self.request.steps && self.has_room() {
            let panels = panels(self.request);
            self.bytes += panels.iter().map(|(_, panel)| panel.bytes()).sum::<usize>();
            self.panels.extend(panels);
        }
    }

    /// Each step with its caption, or else the one drawing.
    pub(super) fn finish(self, last: &dyn Position) -> Result<Vec<(String, Drawing)>, Text> {
        if self.request.steps {
            return if self.has_room() { Ok(self.panels) } else { Err(too_large()) };
        }
        let request = &self.request;
        let drawing = match (request.turn, &self.chart) {
            (Some(turn), _) => {
                self.at_turn.as_ref().map(|picture| request.picture(picture)).ok_or_else(|| {
                    let turns = last.turns();
                    text!(
                        "there is no turn {turn}: the record ends at turn {turns}",
                        "{turn} 手目はありません。棋譜は {turns} 手目までです"
                    )
                })
            }
            (None, Some(chart)) => Ok(vector::chart(chart, request.language)),
            (None, None) => Ok(request.picture(&last.picture())),
        };
        Ok(vec![(String::new(), drawing?)])
    }
}

impl Observer for Still {
    fn note(&mut self, note: Observation<'_>) {
        match note {
            Observation::Enter(_) => self.depth += 1,
            Observation::Leave(..) => self.depth -= 1,
            Observation::Start(position) => {
                self.chart = position.picture().chart(CHART_ROOM);
                self.reach(position, |request| vec![request.start(position)]);
            }
            Observation::Moved(_, label, position, stages) if self.depth == 0 => {
                if let Some((chart, change)) = self.chart.as_mut().zip(position.trace()) {
                    chart.record(change);
                }
                self.reach(position, |request| request.frames(label, position, stages));
            }
            _ => {}
        }
    }

    fn wants_stages(&self) -> bool {
        self.request.steps
    }
}
