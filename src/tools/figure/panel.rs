//! The panels of a figure, one for each record.

use super::branches::{draw_tree, tree_reader};
use super::request::PlayedWith;
use super::still::Still;
use super::{BYTES, FRAMES, FigureKind, FigureRequest, too_large};
use crate::draw::vector::{self, Drawing};
use crate::play::{Illustrations, Limits, Played, Position};
use crate::syntax::Cell;
use crate::text::{Chunk, Text};

/// The drawings of one record, with all that says what they show.
pub(super) struct Panel {
    /// Each step with its caption, or else one drawing with none.
    frames: Vec<(String, Drawing)>,
    /// Whether every move of the main line is drawn, so that even a lone frame keeps its caption.
    has_steps: bool,
    /// About how large the frames are as SVG.
    bytes: usize,
    title: Option<String>,
    /// The shapes to be made under a line of the settings, in a game that has such shapes.
    key: Option<Drawing>,
}

impl Panel {
    /// Plays a record and draws it. The comments before a file's first record give `None`.
    pub(super) fn draw(
        chunk: &Chunk,
        request: &FigureRequest,
        limits: &Limits,
    ) -> Option<PlayedWith<Self>> {
        let illustrations = Illustrations::of(chunk, limits);
        if request.kind == FigureKind::Tree {
            let mut reader = tree_reader(chunk);
            let (played, last) = request.play(chunk, limits, &mut reader)?;
            let panel = last.map(|last| {
                let last = last?;
                let frames =
                    vec![(String::new(), draw_tree(reader, &illustrations, request, limits)?)];
                Ok(Self::new(frames, request, &played, &*last))
            });
            return Some((played, panel));
        }
        let mut still = Still::new(*request, illustrations);
        let (played, last) = request.play(chunk, limits, &mut still)?;
        let panel = last.map(|last| {
            let last = last?;
            let frames = still.finish(&*last)?;
            Ok(Self::new(frames, request, &played, &*last))
        });
        Some((played, panel))
    }

    fn new(
        frames: Vec<(String, Drawing)>,
        request: &FigureRequest,
        played: &Played,
        last: &dyn Position,
    ) -> Self {
        let shapes: Vec<Drawing> =
            last.targets().iter().map(|cells| vector::shape(cells).scaled(0.7)).collect();
        let mut key = None;
        if !shapes.is_empty() {
            key = Some(Drawing::row(&shapes, 120.0).captioned(last.brief().get(request.language)));
        }
        Self {
            has_steps: request.has_steps(),
            bytes: frames.iter().map(|(_, frame)| frame.bytes()).sum(),
            title: played.title().map(str::to_owned),
            frames,
            key,
        }
    }

    /// Refuses panels that are together too large for a figure.
    pub(super) fn check_size(panels: &[Self]) -> Result<(), Text> {
        let frames: usize = panels.iter().map(|panel| panel.frames.len()).sum();
        let bytes: usize = panels.iter().map(|panel| panel.bytes).sum();
        if frames > FRAMES || bytes > BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// Makes one figure of the panels. Several are lettered, and after `z` numbered.
    pub(super) fn figure(panels: &[Self]) -> Drawing {
        if let [panel] = panels {
            return panel.whole(panel.title.as_deref());
        }
        let mut lettered = Vec::new();
        for (number, panel) in (1..).zip(panels) {
            let mut title = match Cell::column_letter(number) {
                Some(letter) => format!("({letter}) "),
                None => format!("({number}) "),
            };
            title += panel.title.as_deref().unwrap_or_default();
            lettered.push(panel.whole(Some(title.trim_end())));
        }
        Drawing::row(&lettered, Drawing::ROW_WIDTH)
    }

    /// Makes a figure of each frame of the panels. All are of one size.
    pub(super) fn slides(panels: &[Self]) -> Vec<Drawing> {
        let mut slides = Vec::new();
        for panel in panels {
            for (caption, frame) in &panel.frames {
                slides.push(panel.explained(frame.captioned(caption), panel.title.as_deref()));
            }
        }
        Drawing::padded_alike(&slides)
    }

    /// Draws all the panel's frames under `title`.
    fn whole(&self, title: Option<&str>) -> Drawing {
        let drawing = match &self.frames[..] {
            [(_, only)] if !self.has_steps => only.clone(),
            frames => Drawing::panels(frames),
        };
        self.explained(drawing, title)
    }

    /// Puts the panel's key below a drawing, and `title` above it.
    fn explained(&self, mut drawing: Drawing, title: Option<&str>) -> Drawing {
        if let Some(key) = &self.key {
            drawing = drawing.above(key);
        }
        if let Some(title) = title {
            drawing = drawing.captioned(title);
        }
        drawing
    }
}
