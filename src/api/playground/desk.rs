//! A text with a place in it, and moving that place.

use std::iter::successors;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value as Json, json};

use super::{Engine, Reply, Side};
use crate::play::Position;
use crate::syntax::Place;
use crate::text::{Text, text};
use crate::tools::editor::{Bookmark, Caret, Document, Stop};

#[derive(Deserialize)]
pub(super) struct Desk {
    #[serde(rename = "text", deserialize_with = "document")]
    pub(super) document: Document,
    cursor: Cursor,
    /// The side that the computer plays.
    opponent: Option<Side>,
    /// Whether it is an attempt at the problem that it poses, and so cannot go back past that.
    #[serde(default)]
    posed: bool,
}

fn document<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Document, D::Error> {
    String::deserialize(deserializer).map(Document::new)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cursor {
    #[serde(flatten)]
    pub(super) caret: Caret,
    /// It picks among the moves of a strategy.
    pub(super) turn: Option<u64>,
}

impl Cursor {
    pub(super) fn at(bookmark: &Bookmark<'_>, stop: Stop) -> Self {
        Self { caret: bookmark.caret(stop), turn: Some(stop.turn) }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Destination {
    First,
    Back,
    Forward,
    Last,
    Turn(u64),
    /// So many steps, of which a strategy is one.
    Undo(usize),
    Redo(usize),
}

impl Desk {
    /// The earliest stop that can be gone to.
    pub(super) fn first(&self, bookmark: &Bookmark<'_>) -> Stop {
        if self.posed { bookmark.tour.posed() } else { Stop::default() }
    }

    /// Against the computer, a step goes on to a position in which the user is to play.
    pub(super) fn find(&self, bookmark: &Bookmark<'_>, to: Destination) -> Option<Stop> {
        let Bookmark { tour, stop, .. } = bookmark;
        let is_open = |stop: &Stop| !(self.posed && tour.precedes_problem(*stop));
        let walk = |steps: usize, step: &dyn Fn(Stop) -> Option<Stop>| {
            let mut stops = successors(Some(*stop), |&stop| step(stop).filter(is_open)).skip(steps);
            let is_theirs =
                |stop| self.opponent.is_some_and(|side| tour.decider(stop) == Some(side.into()));
            let first = stops.next()?;
            successors(Some(first), |&stop| is_theirs(stop).then(|| stops.next())?).last()
        };
        match to {
            Destination::First => Some(self.first(bookmark)),
            Destination::Back => walk(1, &|stop| tour.back(stop)),
            Destination::Forward => walk(1, &|stop| tour.forward(stop)),
            Destination::Last => Some(tour.last(*stop)),
            Destination::Turn(turn) => tour.turn(*stop, turn).filter(is_open),
            Destination::Undo(steps) => walk(steps, &|stop| tour.undone(stop)),
            Destination::Redo(steps) => {
                walk(steps, &|stop| Some(tour.finished(tour.forward(stop)?)))
            }
        }
    }
}

/// The cells of the picture that have these names.
pub(super) fn places(position: &dyn Position, names: &[String]) -> Result<Vec<Place>, Text> {
    let contents = position.picture().contents();
    let named = |name: &String| {
        let found =
            contents.iter().map(|(place, _)| *place).find(|place| place.to_string() == *name);
        found.ok_or_else(|| {
            text!("the board has no cell {name}", "盤に {name} というマスはありません")
        })
    };
    names.iter().map(named).collect()
}

impl Engine {
    pub(super) fn bookmark<'a>(&self, desk: &'a Desk) -> Bookmark<'a> {
        let offset = desk.document.offset(desk.cursor.caret);
        self.assistant().bookmark(&desk.document, offset, desk.cursor.turn)
    }

    pub(super) fn position(&self, desk: &Desk) -> Result<Box<dyn Position>, Text> {
        Ok(self.bookmark(desk).scene()?.0)
    }

    pub(super) fn go(&self, desk: &Desk, to: Destination) -> Reply {
        let bookmark = self.bookmark(desk);
        let stop = desk.find(&bookmark, to).ok_or_else(|| {
            let (first, last) =
                (desk.first(&bookmark).turn, bookmark.tour.last(bookmark.stop).turn);
            text!(
                "the line runs from turn {first} to turn {last}",
                "この手順は {first} 手目から {last} 手目までです"
            )
        })?;
        Ok(moved(&bookmark, stop))
    }
}

pub(super) fn moved(bookmark: &Bookmark<'_>, stop: Stop) -> Json {
    json!({ "cursor": Cursor::at(bookmark, stop) })
}
