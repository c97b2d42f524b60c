//! What to draw, and the steps of drawing that every kind of figure shares.

use super::Medium;
use crate::draw::vector::{self, Drawing};
use crate::draw::{Edges, Picture};
use crate::play::{Context, Depth, Illustrations, Limits, Observer, Played, Position, record};
use crate::syntax::Labelled;
use crate::text::{Chunk, Diagnostic, Kind, Language, Text, text};

/// What to draw of some records, and for which medium.
#[derive(Clone, Copy)]
pub(crate) struct FigureRequest {
    pub(crate) medium: Medium,
    pub(crate) kind: FigureKind,
    /// Whether a board with joined edges stands amid its copies.
    pub(crate) copies: bool,
    pub(crate) language: Language,
}

/// Which part of each record is drawn. A page replays the whole record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FigureKind {
    /// A sheet, if the records are problems or their model answers. Otherwise the last position, or
    /// the chart of a game that has one.
    Usual,
    /// The position after this many turns.
    Turn(u64),
    /// A panel for each move of the main line, and for each of its stages.
    Steps,
    /// The panels of `Steps`, each as a figure of its own and all of one size.
    Slides,
    /// The variations, as a tree of small boards.
    Tree,
    /// A sheet of problems with the answers that follow them in their records.
    Answers,
}

/// A record that has been played, and what was made of it or why that is refused. Nothing is made of
/// a record with an error other than a false claim.
pub(super) type PlayedWith<T> = (Played, Option<Result<T, Text>>);

impl FigureRequest {
    /// Asks for the usual figure, page or sheet.
    pub(crate) fn new(medium: Medium, language: Language) -> Self {
        Self { medium, kind: FigureKind::Usual, copies: false, language }
    }

    pub(super) fn is_page(&self) -> bool {
        self.medium == Medium::Html
    }

    /// Whether every move of the main line is drawn.
    pub(super) fn has_steps(&self) -> bool {
        matches!(self.kind, FigureKind::Steps | FigureKind::Slides)
    }

    /// Refuses a request that suits no record.
    pub(super) fn check(&self) -> Result<(), Text> {
        if self.is_page() && matches!(self.kind, FigureKind::Turn(_) | FigureKind::Tree) {
            return Err(text!(
                "a page shows every turn and variation; one turn or a tree can only be drawn as a figure",
                "再生ページはすべての手と変化を表示します。一つの手数の局面や変化の木は、図として描いてください"
            ));
        }
        Ok(())
    }

    /// Refuses a request that suits only records.
    pub(crate) fn check_for_a_proof(&self) -> Result<(), Text> {
        if self.is_page() {
            return Err(text!(
                "a proof is drawn as a figure, and not as a page: write .svg, .pdf, .png or .tex",
                "証明は再生ページにできません。.svg、.pdf、.png、.tex の図として書き出してください"
            ));
        }
        if self.kind != FigureKind::Usual || self.copies {
            return Err(text!(
                "a proof is drawn only as its cards, and has no turns, steps, tree, answers or copies",
                "証明はカードとしてだけ描けます。手数、段階、木、解答、写しは指定できません"
            ));
        }
        Ok(())
    }

    /// Draws a position, amid its copies if those are wanted and it has any.
    pub(super) fn picture(&self, picture: &Picture) -> Drawing {
        match picture {
            Picture::Grid(grid) if self.copies && has_copies(picture) => {
                vector::grid_amid_copies(grid)
            }
            _ => vector::picture(picture, self.language),
        }
    }

    /// Draws the captioned frame of the position in which play starts.
    pub(super) fn start(
        &self,
        position: &dyn Position,
        illustrations: &Illustrations,
    ) -> (String, Drawing) {
        let caption = text!("start", "開始").get(self.language).to_owned();
        (caption, self.picture(&illustrations.picture(position)))
    }

    /// Draws a captioned frame for each stage of a move, and one for the position after it.
    pub(super) fn frames(
        &self,
        written: Labelled,
        position: &dyn Position,
        stages: &[(Text, Picture)],
        illustrations: &Illustrations,
    ) -> Vec<(String, Drawing)> {
        let label = label(written, position);
        let frame = |description: &Text, picture: &Picture| {
            let mut caption = format!("{label}\n{}", description.get(self.language));
            if let Some(left_out) = picture.further() {
                caption.extend(["\n", left_out.get(self.language)]);
            }
            (caption, self.picture(picture))
        };
        let mut frames: Vec<_> =
            stages.iter().map(|(description, picture)| frame(description, picture)).collect();
        // While a choice is pending, the stages have already shown all there is.
        if position.chooser().is_none() {
            frames.push(frame(&position.status(), &illustrations.picture(position)));
        }
        frames
    }

    /// Plays a record under `observer`, and returns its last position too. The comments before a
    /// file's first record give `None`.
    pub(super) fn play(
        &self,
        chunk: &Chunk,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Option<PlayedWith<Box<dyn Position>>> {
        let played = record::play(chunk, Context::new(limits, Depth::Claims).watched_by(observer))?;
        let last = match played.position() {
            Some(last) if !played.diagnostics.iter().any(stops_play) => {
                Some(self.check_copies(last).map(|()| last.copy()))
            }
            _ => None,
        };
        Some((played, last))
    }

    /// Refuses a request for copies of a board that has none.
    fn check_copies(&self, position: &dyn Position) -> Result<(), Text> {
        if self.copies && !has_copies(&position.picture()) {
            return Err(text!(
                "only a board with joined edges has copies",
                "写しを描けるのは、辺のつながった盤だけです"
            ));
        }
        Ok(())
    }
}

/// Whether a diagnostic leaves some of the record unplayed, so that a figure of it would mislead. A
/// false claim does not.
fn stops_play(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.kind(), Kind::Syntax | Kind::Rule | Kind::Limit)
}

/// Whether the board's edges are joined, as on a torus. Copies of such a board can be drawn round
/// it, so that a shape that crosses an edge is seen whole.
fn has_copies(picture: &Picture) -> bool {
    matches!(picture, Picture::Grid(grid) if matches!(grid.edges, Edges::Joined(_)))
}

/// Spells a move as the picture names its cells, which on an endless board is by two numbers.
pub(super) fn label(written: Labelled, after: &dyn Position) -> Labelled {
    let action = if after.is_endless() { after.standard(&written.action) } else { written.action };
    Labelled { action, ..written }
}
