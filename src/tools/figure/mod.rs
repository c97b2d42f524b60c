//! Figures, replay pages and handouts, from records, and the cards of a proof.
//!
//! [`draw`] is the whole tool. It decides what the records and the request call for, and leaves the
//! drawing to `panel` for a figure, `replay` for a page, and `handout` and `answers` for a sheet.

mod answers;
mod branches;
mod handout;
mod medium;
mod panel;
mod replay;
mod request;
mod still;

pub(crate) use medium::Medium;
pub(crate) use request::{FigureKind, FigureRequest};

use answers::AnswersWritten;
use panel::Panel;
use replay::Replay;
use request::label;

use crate::draw::Handout;
use crate::draw::vector::{self, Drawing};
use crate::model::VerifiedProof;
use crate::play::Limits;
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Language, Text, text};
use crate::tools::problem::Problem;
use crate::tools::report::{Checked, Verdict};

/// The most frames of a page or a figure. A frame is one drawing of a position, with its caption.
const FRAMES: usize = 2000;
/// The most bytes of a page or a figure, as SVG.
const BYTES: usize = 64 << 20;

/// A front end need read no more chunks than this, since so many show that there are too many
/// records. It counts the text before the first record, and one record more than the limit.
pub(crate) const MOST_CHUNKS: usize = PROBLEMS + 2;

/// The content of one file, which has only to be written in the medium that was asked for.
pub(crate) enum Figure {
    /// A whole HTML file that replays records.
    Page(String),
    Drawing(Drawing),
    Handout(Handout),
}

/// All that came of drawing some records.
pub(crate) struct Figures {
    /// One figure, or one for each slide. There is none if a record has an error that stops play,
    /// or if a problem has any error.
    pub(crate) figures: Vec<Figure>,
    /// The worst verdict on any record. A problem that the solver cannot vouch for counts as valid.
    pub(crate) verdict: Verdict,
    /// Whether this is a handout of problems that are all followed by their answers. It shows none
    /// of those, and the user may have meant [`FigureKind::Answers`].
    pub(crate) hides_answers: bool,
}

/// Plays some records, each of which comes with the name of its file, and draws them. `hear` is shown
/// each record once it has been played, so that a front end can report its diagnostics.
///
/// # Errors
///
/// The request does not suit the records, or the result would be too large.
pub(crate) fn draw(
    records: &[(&str, &Chunk)],
    request: &FigureRequest,
    limits: &Limits,
    mut hear: impl FnMut(&Checked<'_>),
) -> Result<Figures, Text> {
    request.check()?;
    if records.len() >= MOST_CHUNKS {
        return Err(text!(
            "a page or a figure can have at most {PROBLEMS} records",
            "再生ページと図の棋譜は {PROBLEMS} 件までです"
        ));
    }

    // Only a request that leaves the choice open needs to know whether these are problems.
    let written = match request.kind {
        FigureKind::Usual => AnswersWritten::in_records(records, limits),
        _ => None,
    };
    if request.kind == FigureKind::Answers
        || (written == Some(AnswersWritten::AsMoves) && !request.is_page())
    {
        let sheet = answers::sheet(records, request, limits, hear)?;
        return Ok(Figures::of_sheet(sheet, false));
    }
    if matches!(written, Some(AnswersWritten::No | AnswersWritten::AsClaims)) {
        let problems = Problem::set(records.iter().copied(), limits, hear)?;
        let sheet = problems.map(|problems| handout::sheet(&problems, request));
        return Ok(Figures::of_sheet(sheet, written == Some(AnswersWritten::AsClaims)));
    }

    let mut verdict = Verdict::Valid;
    let mut hear_and_judge = |checked: &Checked<'_>| {
        hear(checked);
        if verdict != Verdict::Invalid && checked.verdict() != Verdict::Valid {
            verdict = checked.verdict();
        }
    };
    let figures = if request.is_page() {
        replay_page(records, request, limits, &mut hear_and_judge)?
    } else {
        panels(records, request, limits, &mut hear_and_judge)?
    };
    Ok(Figures { figures, verdict, hides_answers: false })
}

/// Draws the first entries of a proof as cards, which are the small boards that papers print.
pub(crate) fn proof_cards(proof: &VerifiedProof, language: Language) -> Result<Figure, Text> {
    let drawing = vector::card_sheet(&proof.cards, language);
    if drawing.bytes() > BYTES {
        return Err(too_large());
    }
    Ok(Figure::Drawing(drawing))
}

impl Figures {
    /// Makes the result for a sheet, which is `None` if one of its records has an error.
    fn of_sheet(sheet: Option<Handout>, has_answers_left_out: bool) -> Self {
        match sheet {
            Some(sheet) => Self {
                figures: vec![Figure::Handout(sheet)],
                verdict: Verdict::Valid,
                hides_answers: has_answers_left_out,
            },
            None => Self { figures: Vec::new(), verdict: Verdict::Invalid, hides_answers: false },
        }
    }
}

/// Makes one page of all the records, or none if any of them cannot be played to its end.
fn replay_page(
    records: &[(&str, &Chunk)],
    request: &FigureRequest,
    limits: &Limits,
    hear: &mut dyn FnMut(&Checked<'_>),
) -> Result<Vec<Figure>, Text> {
    let mut replay = Replay::new(*request);
    let mut has_every_record = true;
    for &(file, chunk) in records {
        let Some((played, is_added)) = replay.add(chunk, limits) else { continue };
        hear(&Checked::new(file, chunk, &played));
        has_every_record &= is_added?;
    }
    if !has_every_record {
        return Ok(Vec::new());
    }
    Ok(Vec::from_iter(replay.finish().map(Figure::Page)))
}

/// Makes one figure with a panel for each record, or else the slides. It makes none if any record
/// cannot be played to its end.
fn panels(
    records: &[(&str, &Chunk)],
    request: &FigureRequest,
    limits: &Limits,
    hear: &mut dyn FnMut(&Checked<'_>),
) -> Result<Vec<Figure>, Text> {
    let mut panels = Vec::new();
    let mut has_every_record = true;
    for &(file, chunk) in records {
        let Some((played, panel)) = Panel::draw(chunk, request, limits) else { continue };
        hear(&Checked::new(file, chunk, &played));
        match panel {
            Some(panel) => panels.push(panel?),
            None => has_every_record = false,
        }
        Panel::check_size(&panels)?;
    }
    if !has_every_record {
        return Ok(Vec::new());
    }
    let drawings = match request.kind {
        FigureKind::Slides => Panel::slides(&panels),
        _ => vec![Panel::figure(&panels)],
    };
    Ok(drawings.into_iter().map(Figure::Drawing).collect())
}

fn too_large() -> Text {
    let megabytes = BYTES >> 20;
    text!(
        "a page or a figure can have at most {FRAMES} frames and {megabytes} MiB; draw one position instead",
        "再生ページと図は {FRAMES} コマ、{megabytes} MiB までです。一つの局面を描いてください"
    )
}
