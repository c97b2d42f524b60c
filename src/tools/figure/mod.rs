//! Figures and replay pages, from records and tables.

mod branches;
mod handout;
mod medium;
mod panel;
mod replay;
mod still;

pub(crate) use handout::handout;
pub(crate) use medium::{Figure, Medium};
pub(crate) use panel::Panel;
pub(crate) use replay::Replay;

use crate::draw::vector::{self, Drawing};
use crate::draw::{Edges, Picture};
use crate::play::{Context, Depth, Limits, Observer, Played, Position, record};
use crate::syntax::Labelled;
use crate::text::{Chunk, Diagnostic, Kind, Language, Text, text};

/// The most frames of a page, and the most panels of a figure.
const FRAMES: usize = 2000;
/// The most bytes of either.
const BYTES: usize = 64 << 20;

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) medium: Medium,
    /// The position after this many turns, and not the last.
    pub(crate) turn: Option<u64>,
    pub(crate) steps: bool,
    pub(crate) tree: bool,
    pub(crate) copies: bool,
    pub(crate) language: Language,
}

impl Request {
    /// The plain figure or page.
    pub(crate) fn new(medium: Medium, language: Language) -> Self {
        Self { medium, turn: None, steps: false, tree: false, copies: false, language }
    }

    pub(crate) fn is_page(&self) -> bool {
        self.medium == Medium::Html
    }

    /// A drawing with all that says what it shows: the record's title, and any shapes to be made,
    /// with the settings.
    fn explained(&self, drawing: Drawing, title: Option<&str>, position: &dyn Position) -> Drawing {
        let shapes =
            Vec::from_iter(position.targets().iter().map(|cells| vector::shape(cells).scaled(0.7)));
        let key = Drawing::row(&shapes, 120.0).captioned(position.brief().get(self.language));
        let whole = if shapes.is_empty() { drawing } else { drawing.above(&key) };
        title.map_or_else(|| whole.clone(), |title| whole.captioned(title))
    }

    fn picture(&self, picture: &Picture) -> Drawing {
        vector::picture(picture, self.copies && has_copies(picture), self.language)
    }

    fn start(&self, position: &dyn Position) -> (String, Drawing) {
        (text!("start", "開始").get(self.language).to_owned(), self.picture(&position.picture()))
    }

    /// A captioned frame for each stage of a move, and one for the position after it.
    fn frames(
        &self,
        written: Labelled,
        position: &dyn Position,
        stages: &[(Text, Picture)],
    ) -> Vec<(String, Drawing)> {
        let label = label(written, position);
        let told = |caption: &Text, picture: &Picture| {
            let caption =
                picture.further().map_or_else(|| caption.clone(), |note| caption.then(&note));
            (format!("{label}\n{}", caption.get(self.language)), self.picture(picture))
        };
        let mut frames: Vec<_> =
            stages.iter().map(|(caption, picture)| told(caption, picture)).collect();
        // While a choice is pending, the stages have already shown all there is.
        if position.chooser().is_none() {
            frames.push(told(&position.status(), &position.picture()));
        }
        frames
    }

    /// Plays a record under `observer`. Gives its last position too, or why that cannot be drawn as
    /// asked, unless it has an error other than a false claim.
    fn play(
        &self,
        chunk: &Chunk,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Option<Drawn<Box<dyn Position>>> {
        let played = record::play(chunk, Context::new(limits, Depth::Claims).watched_by(observer))?;
        let stops =
            |found: &Diagnostic| matches!(found.kind(), Kind::Syntax | Kind::Rule | Kind::Limit);
        let last =
            played.position().filter(|_| !played.diagnostics.iter().any(stops)).map(|last| {
                match self.copies && !has_copies(&last.picture()) {
                    true => Err(text!(
                        "only a board with joined edges has copies",
                        "写しを描けるのは、辺のつながった盤だけです"
                    )),
                    false => Ok(last.copy()),
                }
            });
        Some((played, last))
    }
}

/// A record that has been played, and unless it is unsound, what was made of it or why nothing was.
type Drawn<T> = (Played, Option<Result<T, Text>>);

fn has_copies(picture: &Picture) -> bool {
    matches!(picture, Picture::Grid(grid) if matches!(grid.edges, Edges::Joined(_)))
}

/// A move as the picture names its cells: on an endless board, by two numbers.
fn label(written: Labelled, after: &dyn Position) -> Labelled {
    let action = if after.is_endless() { after.standard(written.action) } else { written.action };
    Labelled { action, ..written }
}

fn too_large() -> Text {
    let megabytes = BYTES >> 20;
    text!(
        "a page or a figure can have at most {FRAMES} frames and {megabytes} MiB; draw one position instead",
        "再生ページと図は {FRAMES} コマ、{megabytes} MiB までです。一つの局面を描いてください"
    )
}

/// Plays a record, and makes its figure or page.
pub(crate) fn draw(
    chunk: &Chunk,
    request: &Request,
    limits: &Limits,
) -> Option<Result<Figure, Text>> {
    if request.is_page() {
        let mut page = Replay::new(*request);
        return page.add(chunk, limits)?.1.map(|_| page.finish().map(Figure::Page)).transpose();
    }
    Some(Panel::draw(chunk, request, limits)?.1?.map(|panel| Panel::figure(&[panel])))
}
