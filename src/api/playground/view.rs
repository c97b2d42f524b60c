//! What the page shows of a position.

use serde_json::{Value as Json, json};

use super::desk::{Cursor, Desk, Destination, places};
use super::{Engine, Reply};
use crate::draw::{Picture, vector};
use crate::model::Outcome;
use crate::play::Position;
use crate::syntax::{Action, Colour, Place};
use crate::text::{Text, text};

impl Engine {
    pub(super) fn view(&self, desk: &Desk, taps: &[String]) -> Reply {
        let bookmark = self.bookmark(desk);
        let ((position, stages), stop) = (bookmark.scene()?, bookmark.stop);
        let (taps, played) = (places(&*position, taps)?, bookmark.played());
        let is_legal = |place: Place| {
            let meant = position.tapped(&[&taps[..], &[place]].concat());
            meant.is_empty() || meant.into_iter().any(|action| position.after(action).is_some())
        };
        let stage = |(caption, picture): &(Text, Picture)| json!({ "caption": self.say(caption), "board": self.board(picture, |_| false) });
        let branch = |(label, stop): (_, _)| json!({ "label": format!("{label}"), "cursor": Cursor::at(&bookmark, stop) });
        let choices = position.chooser().and_then(|_| position.legal_moves()).unwrap_or_default();
        Ok(json!({
            "game": played.and_then(|played| played.game()),
            "title": played.and_then(|played| played.title()),
            "brief": self.say(&position.brief()),
            "summary": self.say(&position.summary()),
            "targets": Vec::from_iter(position.targets().iter().map(|cells| vector::shape(cells).document())),
            "status": self.say(&position.status()),
            "decider": position.decider().map(Colour::name),
            "over": position.outcome() != Outcome::Open,
            "solitaire": position.mover().is_none(),
            "board": self.board(&position.picture(), is_legal),
            "stages": Vec::from_iter(stages.iter().map(stage)),
            "choices": self.options(&*position, &choices),
            "branches": Vec::from_iter(bookmark.tour.branches(stop).map(branch)),
            "statement": bookmark.range(stop),
            "turns": [desk.first(&bookmark).turn, stop.turn, bookmark.tour.last(stop).turn],
            "back": desk.find(&bookmark, Destination::Back).is_some(),
            "forward": desk.find(&bookmark, Destination::Forward).is_some(),
            "fault": bookmark.fault().map(|fault| self.say(&fault)),
        }))
    }

    /// A picture, with where each of its cells lies, what it holds, and whether to offer it.
    pub(super) fn board(&self, picture: &Picture, is_legal: impl Fn(Place) -> bool) -> Json {
        let drawing = vector::picture(picture, false, self.herald.language);
        let cell = |((place, area), (_, holds)): ((Place, _), (_, Text))| json!({ "name": place.to_string(), "area": area, "holds": self.say(&holds), "legal": is_legal(place) });
        let key =
            picture.symbols().into_iter().map(|symbol| symbol.meaning()).chain(picture.further());
        json!({
            "svg": drawing.document(),
            "size": drawing.size(),
            "cells": Vec::from_iter(drawing.targets().zip(picture.contents()).map(cell)),
            "key": Vec::from_iter(key.map(|line| self.say(&line))),
        })
    }

    /// The legal ones among some moves, each with what it gives.
    pub(super) fn options(&self, position: &dyn Position, moves: &[Action]) -> Vec<Json> {
        let option = |&action: &Action| {
            let status = position.after(action)?.status();
            let label = text!("{action} gives {status}", "{action} なら {status}"; status);
            Some(json!({ "line": action.to_string(), "label": self.say(&label) }))
        };
        moves.iter().filter_map(option).collect()
    }

    pub(super) fn figure(&self, desk: &Desk) -> Reply {
        let bookmark = self.bookmark(desk);
        let drawing = vector::picture(&bookmark.scene()?.0.picture(), false, self.herald.language);
        let title = bookmark.played().and_then(|played| played.title());
        Ok(title
            .map_or_else(|| drawing.document(), |title| drawing.captioned(title).document())
            .into())
    }
}
