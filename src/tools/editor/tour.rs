//! The positions of a record, by where they stand in its text.

use std::cell::RefCell;
use std::iter::successors;

use crate::draw::Picture;
use crate::play::{Context, Depth, Limits, Observation, Observer, Played, Position, record};
use crate::syntax::{Colour, Form, Labelled};
use crate::text::{Chunk, Span, Text};

/// A record's steps and lines of play, as far as it can be played. It keeps no position.
#[derive(Default)]
pub(crate) struct Tour {
    /// In the order of the text. The first is the settings.
    steps: Vec<Step>,
    /// The main line, and then each `try`.
    lines: Vec<Line>,
    /// The step after which a problem is posed, or else the first.
    posed: usize,
}

/// A statement that moves: a move, a choice, or a strategy.
struct Step {
    span: Span,
    line: usize,
    previous: Option<usize>,
    /// Its first move.
    opening: Option<Labelled>,
    /// The turns played before it, and after it.
    turns: (u64, u64),
    /// Who is to decide after it.
    decider: Option<Colour>,
}

struct Line {
    /// Its `try {`.
    head: Span,
    end: usize,
    outer: Option<usize>,
    /// The step that it goes on from.
    stem: usize,
}

/// A position of a tour. The default is its start.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stop {
    /// That of the step, or else a variation that goes on from it and has not moved yet.
    line: usize,
    step: usize,
    /// Less than the step's own only in the middle of a strategy.
    pub(crate) turn: u64,
}

/// A position, and the captioned stages of the move that gave it.
pub(crate) type Scene = (Box<dyn Position>, Vec<(Text, Picture)>);

/// Makes a tour as its record is played, and keeps the scene at one stop.
#[derive(Default)]
struct Guide {
    tour: Tour,
    here: Stop,
    /// The statement that is being played, until it moves.
    statement: Option<Span>,
    wanted: Option<Stop>,
    scene: Option<Scene>,
}

impl Observer for &RefCell<Guide> {
    fn note(&mut self, note: Observation<'_>) {
        let Guide { tour: Tour { steps, lines, .. }, here, statement, wanted, scene } =
            &mut *self.borrow_mut();
        let (position, stages) = match note {
            Observation::Start(position) => (position, &[][..]),
            Observation::Moved(_, label, position, stages) => {
                if let Some(span) = statement.take() {
                    let (previous, turns) = (Some(here.step), (here.turn, here.turn));
                    here.step = steps.len();
                    steps.push(Step {
                        span,
                        line: here.line,
                        previous,
                        opening: Some(label),
                        turns,
                        decider: None,
                    });
                }
                (position, stages)
            }
            Observation::Before(span, _) => return *statement = Some(span),
            Observation::Ran(span) if statement.is_none() => return steps[here.step].span = span,
            Observation::Enter(head) => {
                lines.push(Line { head, end: head.end(), outer: Some(here.line), stem: here.step });
                return here.line = lines.len() - 1;
            }
            Observation::Leave(brace, _) => {
                let left = &mut lines[here.line];
                left.end = brace.start().max(left.head.end());
                let (line, step) = (left.outer.unwrap_or(0), left.stem);
                return *here = Stop { line, step, turn: steps[step].turns.1 };
            }
            Observation::Ran(_)
            | Observation::After { .. }
            | Observation::Comment(_)
            | Observation::Shown(..)
            | Observation::Judged(..) => return,
        };
        here.turn = position.turns();
        (steps[here.step].turns.1, steps[here.step].decider) = (here.turn, position.decider());
        if wanted.is_some_and(|wanted| (wanted.step, wanted.turn) == (here.step, here.turn)) {
            *scene = Some((position.copy(), stages.to_vec()));
        }
    }

    fn wants_stages(&self) -> bool {
        let guide = self.borrow();
        guide.wanted.is_some_and(|wanted| wanted.step == guide.tour.steps.len())
    }
}

impl Tour {
    /// Plays a record's moves. Gives the scene at the stop that is `wanted` too, if there is one.
    pub(super) fn new(
        chunk: &Chunk,
        limits: &Limits,
        wanted: Option<Stop>,
    ) -> (Self, Option<Played>, Option<Scene>) {
        let nowhere = Span::default();
        let start = Step {
            span: nowhere,
            line: 0,
            previous: None,
            opening: None,
            turns: (0, 0),
            decider: None,
        };
        let main = Line { head: nowhere, end: chunk.own_length, outer: None, stem: 0 };
        let tour = Self { steps: vec![start], lines: vec![main], posed: 0 };
        let guide = RefCell::new(Guide { tour, wanted, ..Guide::default() });
        let mut observer = &guide;
        let context = Context::new(limits, Depth::Moves).watched_by(&mut observer);
        let played = record::play_with(chunk, context, |statement, interpreter| {
            let Guide { tour, here, .. } = &mut *guide.borrow_mut();
            match statement.form {
                Form::Setting(_) if !interpreter.has_started() => {
                    tour.steps[0].span = statement.span
                }
                Form::Ask(_) | Form::Goal(_) => tour.posed = here.step,
                _ => {}
            }
        });
        let Guide { mut tour, scene, .. } = guide.into_inner();
        let header = played.as_ref().map_or(nowhere, |played| played.header);
        tour.steps[0].span = header.to(header.max(tour.steps[0].span));
        (tour, played, scene)
    }

    fn after(&self, step: usize) -> Stop {
        Stop { line: self.steps[step].line, step, turn: self.steps[step].turns.1 }
    }

    /// The stop after the last step that starts before `offset`, in the line that holds it. With a
    /// `turn` inside that step, it is the stop there.
    pub(crate) fn at(&self, offset: usize, turn: Option<u64>) -> Stop {
        let holds = |line: &Line| (line.head.end()..=line.end).contains(&offset);
        let line = self.lines.iter().rposition(holds).unwrap_or(0);
        let step =
            self.steps.iter().rposition(|step| step.line == line && step.span.start() < offset);
        let step = step.unwrap_or(self.lines[line].stem);
        let (before, after) = self.steps[step].turns;
        Stop {
            line,
            step,
            turn: turn.filter(|turn| (before + 1..after).contains(turn)).unwrap_or(after),
        }
    }

    /// The text of the step that led to a stop; at the start of a variation, its `try {`.
    pub(crate) fn span(&self, stop: Stop) -> Span {
        let step = &self.steps[stop.step];
        if step.line == stop.line { step.span } else { self.lines[stop.line].head }
    }

    /// The text of a stop's line that follows it.
    pub(super) fn rest(&self, stop: Stop) -> Span {
        Span::new(self.span(stop).end(), self.lines[stop.line].end)
    }

    /// The `try {` of each variation that a stop is in, innermost first.
    pub(super) fn heads(&self, stop: Stop) -> impl Iterator<Item = Span> {
        let lines = successors(Some(&self.lines[stop.line]), |line| Some(&self.lines[line.outer?]));
        lines.filter(|line| line.outer.is_some()).map(|line| line.head)
    }

    pub(crate) fn decider(&self, stop: Stop) -> Option<Colour> {
        self.steps[stop.step].decider
    }

    /// The stop at the end of the strategy that this one is in the middle of, or else itself.
    pub(crate) fn finished(&self, stop: Stop) -> Stop {
        Stop { turn: self.steps[stop.step].turns.1, ..stop }
    }

    /// Where a problem is posed, or else the start.
    pub(crate) fn posed(&self) -> Stop {
        self.after(self.posed)
    }

    /// Whether a move here would come before a problem that the main line poses.
    pub(crate) fn precedes_problem(&self, stop: Stop) -> bool {
        stop.line == 0 && (stop.step, stop.turn) < (self.posed, self.posed().turn)
    }

    /// The stop before the step that led to this one.
    pub(crate) fn undone(&self, stop: Stop) -> Option<Stop> {
        Some(self.after(self.steps[stop.step].previous?))
    }

    /// One move back.
    pub(crate) fn back(&self, stop: Stop) -> Option<Stop> {
        match stop.turn > self.steps[stop.step].turns.0 + 1 {
            true => Some(Stop { turn: stop.turn - 1, ..self.after(stop.step) }),
            false => self.undone(stop),
        }
    }

    /// One move on along the same line.
    pub(crate) fn forward(&self, stop: Stop) -> Option<Stop> {
        if stop != self.finished(stop) {
            return Some(Stop { turn: stop.turn + 1, ..stop });
        }
        self.branches(stop).map(|(_, next)| next).find(|next| next.line == stop.line)
    }

    /// Each move that the record has from a stop, in any line, and the stop after it.
    pub(crate) fn branches(&self, stop: Stop) -> impl Iterator<Item = (Labelled, Stop)> {
        let from = (stop == self.finished(stop)).then_some(stop.step);
        let steps = self.steps.iter().enumerate().skip(stop.step);
        steps.filter(move |(_, step)| step.previous == from).filter_map(|(index, step)| {
            let opening = step.opening?;
            Some((opening, Stop { turn: opening.turn, ..self.after(index) }))
        })
    }

    /// The end of a stop's line.
    pub(crate) fn last(&self, stop: Stop) -> Stop {
        let last = self.steps.iter().rposition(|step| step.line == stop.line);
        last.map_or(stop, |step| self.after(step))
    }

    /// The stop after so many turns on the way to the end of a stop's line, if it is that long.
    pub(crate) fn turn(&self, stop: Stop, turn: u64) -> Option<Stop> {
        let last = Some(self.last(stop)).filter(|last| turn <= last.turn)?;
        let reaches = |step: &usize| {
            let (before, after) = self.steps[*step].turns;
            before < turn || after == turn
        };
        let step = successors(Some(last.step), |&step| self.steps[step].previous).find(reaches)?;
        Some(Stop { turn, ..self.after(step) })
    }
}
