//! Figures and replay pages, from records and tables.

mod handout;
mod replay;
mod still;

use std::path::Path;

pub(crate) use handout::handout;

use crate::draw::svg::{self, Drawing};
use crate::draw::{Edges, Picture};
use crate::play::{Context, Depth, Limits, Observer, Played, Position, record};
use crate::syntax::Labelled;
use crate::text::{Chunk, Kind, Language, Text, text};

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
        svg::picture(
            picture,
            self.copies && matches!(picture, Picture::Grid(grid) if grid.edges == Edges::Joined),
            self.language,
        )
    }

    fn start(&self, position: &dyn Position) -> (String, Drawing) {
        (text!("start", "開始").get(self.language).to_owned(), self.picture(&position.picture()))
    }

    /// A captioned frame for each stage of a move, and one for the position after it.
    fn frames(
        &self,
        label: Labelled,
        position: &dyn Position,
        stages: &[(Text, Picture)],
    ) -> Vec<(String, Drawing)> {
        let told = |caption: &Text, picture: &Picture| {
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
}

fn too_large() -> Text {
    let megabytes = BYTES >> 20;
    text!(
        "a page or a figure of steps can have at most {FRAMES} frames and {megabytes} MiB; draw one position instead",
        "再生ページと手順図は {FRAMES} コマ、{megabytes} MiB までです。一つの局面を描いてください"
    )
}

/// Plays a record and draws it. A record with an error other than a false claim gives no figure.
pub(crate) fn draw(
    chunk: &Chunk,
    request: &Request,
    limits: &Limits,
) -> Option<(Played, Option<Result<String, Text>>)> {
    let (mut page, mut still) = (replay::Replay::new(chunk, *request), still::Still::new(*request));
    let observer: &mut dyn Observer = if request.is_page { &mut page } else { &mut still };
    let played = record::play(chunk, Context::new(limits, Depth::Claims).watched_by(observer))?;
    let is_whole = played
        .diagnostics
        .iter()
        .all(|found| !matches!(found.kind(), Kind::Syntax | Kind::Rule | Kind::Limit));
    let figure = played.position().filter(|_| is_whole).map(|last| {
        if request.copies
            && !matches!(last.picture(), Picture::Grid(grid) if grid.edges == Edges::Joined)
        {
            Err(text!("only a torus has copies", "写しを描けるのはトーラスだけです"))
        } else if request.is_page {
            page.finish(&played)
        } else {
            still.finish(last).map(|drawing| {
                played
                    .title()
                    .map_or_else(|| drawing.clone(), |title| drawing.captioned(title))
                    .document()
            })
        }
    });
    Some((played, figure))
}
