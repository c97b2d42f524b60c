//! Figures and replay pages, from records and tables.

mod handout;
mod replay;
mod still;

use std::path::Path;

pub(crate) use handout::handout;
pub(crate) use replay::Replay;

use crate::draw::svg::{self, Drawing};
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
    pub(crate) is_page: bool,
    /// The position after this many turns, and not the last.
    pub(crate) turn: Option<u64>,
    pub(crate) steps: bool,
    pub(crate) copies: bool,
    pub(crate) language: Language,
}

impl Request {
    /// The plain figure or page that a file's name asks for.
    pub(crate) fn for_file(path: &Path, language: Language) -> Result<Self, Text> {
        let is_page =
            match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref()
            {
                Some("svg") => false,
                Some("html" | "htm") => true,
                _ => {
                    return Err(text!(
                        "the file's name must end in .svg or .html",
                        "ファイル名は .svg か .html で終わるようにしてください"
                    ));
                }
            };
        Ok(Self { is_page, turn: None, steps: false, copies: false, language })
    }

    fn picture(&self, picture: &Picture) -> Drawing {
        svg::picture(picture, self.copies && has_copies(picture), self.language)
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
        "a page or a figure of steps can have at most {FRAMES} frames and {megabytes} MiB; draw one position instead",
        "再生ページと手順図は {FRAMES} コマ、{megabytes} MiB までです。一つの局面を描いてください"
    )
}

/// Plays a record and draws it. A record with an error other than a false claim gives no figure.
pub(crate) fn draw(chunk: &Chunk, request: &Request, limits: &Limits) -> Option<Drawn<String>> {
    if request.is_page {
        let mut page = Replay::new(*request);
        let (played, added) = page.add(chunk, limits)?;
        return Some((played, added.map(|_| page.finish()).transpose()));
    }
    let mut still = still::Still::new(*request);
    let (played, last) = request.play(chunk, limits, &mut still)?;
    let figure = last.map(|last| {
        let drawing = still.finish(&*last?)?;
        Ok(played
            .title()
            .map_or_else(|| drawing.clone(), |title| drawing.captioned(title))
            .document())
    });
    Some((played, figure))
}
