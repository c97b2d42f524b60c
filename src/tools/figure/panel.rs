use super::branches::Branches;
use super::still::Still;
use super::{BYTES, Drawn, FRAMES, Figure, Request, too_large};
use crate::draw::vector::Drawing;
use crate::play::{Limits, Position};
use crate::syntax::Cell;
use crate::text::{Chunk, Text};

/// A record's drawing, or for `steps` each of its frames, with all that says what it shows.
pub(crate) struct Panel {
    request: Request,
    frames: Vec<(String, Drawing)>,
    bytes: usize,
    title: Option<String>,
    last: Box<dyn Position>,
}

impl Panel {
    /// Plays a record and draws it. A record with an error other than a false claim gives no panel.
    pub(crate) fn draw(chunk: &Chunk, request: &Request, limits: &Limits) -> Option<Drawn<Self>> {
        let (mut still, mut branches) = (Still::new(*request), Branches::new(*request, chunk));
        let (played, last) =
            request.play(chunk, limits, if request.tree { &mut branches } else { &mut still })?;
        let panel = last.map(|last| {
            let last = last?;
            let frames = if request.tree {
                vec![(String::new(), branches.finish()?)]
            } else {
                still.finish(&*last)?
            };
            let bytes = frames.iter().map(|(_, frame)| frame.bytes()).sum();
            Ok(Self {
                request: *request,
                frames,
                bytes,
                title: played.title().map(str::to_owned),
                last,
            })
        });
        Some((played, panel))
    }

    pub(crate) fn check_size<'a>(panels: impl Iterator<Item = &'a Self>) -> Result<(), Text> {
        let (frames, bytes) = panels.fold((0, 0), |(frames, bytes), panel| {
            (frames + panel.frames.len(), bytes + panel.bytes)
        });
        if frames > FRAMES || bytes > BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn whole(&self, title: Option<&str>) -> Drawing {
        let drawing = if self.request.steps {
            Drawing::panels(&self.frames)
        } else {
            self.frames[0].1.clone()
        };
        self.request.explained(drawing, title, &*self.last)
    }

    /// One figure. Several panels are lettered.
    pub(crate) fn figure(panels: &[Self]) -> Figure {
        let lettered = |(panel, index): (&Self, i64)| {
            let letter = Cell::column_letter(index).map_or_else(|| index.to_string(), String::from);
            panel.whole(Some(
                format!("({letter}) {}", panel.title.as_deref().unwrap_or_default()).trim_end(),
            ))
        };
        Figure::Drawing(match panels {
            [panel] => panel.whole(panel.title.as_deref()),
            _ => Drawing::row(&Vec::from_iter(panels.iter().zip(1..).map(lettered)), 1100.0),
        })
    }

    /// A figure for each frame, all of one size.
    pub(crate) fn slides(panels: &[Self]) -> impl Iterator<Item = Figure> {
        let slides = panels.iter().flat_map(|panel| {
            let slide = |(caption, frame): &(String, Drawing)| {
                panel.request.explained(
                    frame.captioned(caption),
                    panel.title.as_deref(),
                    &*panel.last,
                )
            };
            panel.frames.iter().map(slide)
        });
        Drawing::alike(&Vec::from_iter(slides)).into_iter().map(Figure::Drawing)
    }
}
