//! What the page and the engine say to each other.
//!
//! `bindings/web/src/engine/protocol.ts` is generated from these types, and from those that they hold. A
//! test fails if it is out of date, and `UPDATE_PROTOCOL=1 cargo test --lib protocol` renews it.

use serde::{Deserialize, Deserializer, Serialize};

use super::advice::{ComputerStrength, PageHint, SolveResult};
use super::catalogue::GameDescription;
use super::marking::{ClassFiles, ClassMarks};
use super::mistakes::FoundMistakes;
use super::play::{LineOutcome, RecordChange, TapOutcome};
use super::posing::{NewProblem, PossibleDemands};
use super::proofs::OpenedProof;
use super::questions::{AnswerVerdict, GivenAnswer, ModelAnswer, QuestionSheet};
use super::screen::Screen;
use super::setup::{ArrangedBoard, StoneSetup};
use super::values::CellValues;
use super::view::PositionView;
use super::why::{ExplanationTour, WhyTopic};
use super::writing::{CheckResult, DecodedFile, HighlightedToken, PageCompletion, RecordHeading};
use crate::syntax::Colour;
use crate::tools::editor::{Caret, Document, DocumentRecord, EditorDiagnostic};
use crate::tools::tree::{Destination, Travel};

/// What the page sends.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageRequest {
    /// Whether the reply is to be in Japanese, and not in English.
    pub(super) japanese: bool,
    pub(super) job: PageJob,
}

/// Each job, with its arguments. `taps` name the cells that have been tapped for one move. A `text`
/// is a whole document, and a `problem` is the text of one of its questions. `decode`, `proof` and
/// `mark` read the bytes that go with the request, and `hint`, `reply` and `why` may be sent a proof.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PageJob {
    // The catalogue, and the text as a whole
    Games {},
    Outline { text: String },
    Decode {},
    Highlight { text: String },
    Diagnostics { text: String },
    Complete { text: String, caret: Caret },
    Format { state: RecordState },
    Check { text: String },

    // The board
    View { state: RecordState, taps: Vec<String>, screen: Screen },
    Go { state: RecordState, to: Destination },
    Tap { state: RecordState, taps: Vec<String> },
    Enter { state: RecordState, line: String },
    Figure { state: RecordState },
    Rematch { state: RecordState },
    Stones { state: RecordState },
    Arrange { setup: StoneSetup, screen: Screen },

    // The solvers
    Hint { state: RecordState, seconds: Option<f64> },
    Values { state: RecordState, taps: Vec<String> },
    Reply { state: RecordState, strength: ComputerStrength, seed: u32 },
    Solve { state: RecordState },
    Mistakes { state: RecordState },
    Why { topic: WhyTopic },
    Proof {},

    // Homework
    Demands { state: RecordState },
    Pose { state: RecordState, problem: NewProblem },
    Remove { text: String, record: usize },
    Questions { text: String },
    Judge { problem: String, answer: GivenAnswer },
    Solution { problem: String },
    Answers { name: String, answers: Vec<Option<GivenAnswer>> },
    Mark { text: String, class: ClassFiles },
}

/// The result of each job, under the job's name.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PageJobResult {
    Games(Vec<GameDescription>),
    Outline(Vec<RecordHeading>),
    Decode(DecodedFile),
    Highlight(Vec<HighlightedToken>),
    Diagnostics(Vec<EditorDiagnostic>),
    Complete(Vec<PageCompletion>),
    Format(RecordChange),
    Check(CheckResult),

    View(Box<PositionView>),
    Go(TextCursor),
    Tap(TapOutcome),
    Enter(LineOutcome),
    Figure(String),
    Rematch(String),
    Stones(StoneSetup),
    Arrange(ArrangedBoard),

    Hint(PageHint),
    Values(CellValues),
    Reply(RecordChange),
    Solve(SolveResult),
    Mistakes(FoundMistakes),
    Why(ExplanationTour),
    Proof(OpenedProof),

    Demands(PossibleDemands),
    Pose(String),
    Remove(String),
    Questions(QuestionSheet),
    Judge(AnswerVerdict),
    Solution(ModelAnswer),
    Answers(String),
    Mark(ClassMarks),
}

/// What the engine sends back.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PageReply {
    Done(Box<PageJobResult>),
    /// Why the job was not done, in words for the user.
    Refused(String),
}

/// What the engine sends while a long job goes on.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ProgressReport {
    /// What it is doing, in words for the user.
    pub(super) doing: String,
    /// The values that the job `values` has found so far.
    pub(super) values: Option<CellValues>,
}

/// A text with a position in it, which is all the state that a job about a position has. The page
/// keeps these in the browser's storage, so their fields can never be renamed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RecordState {
    #[serde(deserialize_with = "read_document")]
    #[cfg_attr(test, ts(as = "String"))]
    pub(super) text: Document,
    pub(super) cursor: TextCursor,
    /// The side that the computer plays.
    #[cfg_attr(test, ts(optional = nullable))]
    opponent: Option<Side>,
    /// Whether this is an attempt at the problem that the record poses, and so cannot go back past
    /// that problem.
    #[cfg_attr(test, ts(optional))]
    posed: Option<bool>,
}

fn read_document<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Document, D::Error> {
    String::deserialize(deserializer).map(Document::new)
}

impl RecordState {
    /// The record that holds the cursor.
    pub(super) fn record(&self) -> DocumentRecord<'_> {
        self.cursor.record_in(&self.text)
    }

    /// What limits the cursor's moves: the side that the computer plays, and whether the moves
    /// before a problem are out of bounds.
    pub(super) fn travel(&self) -> Travel {
        Travel { opponent: self.opponent.map(Colour::from), stops_at_problem: self.is_posed() }
    }

    /// Whether the record is shown as a question, and not as a text.
    pub(super) fn is_posed(&self) -> bool {
        self.posed == Some(true)
    }
}

/// A caret that stands for the position after the last step before it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TextCursor {
    pub(super) line: u32,
    pub(super) character: u32,
    /// The number of turns played, which picks among the moves of a strategy.
    #[cfg_attr(test, ts(optional = nullable))]
    pub(super) turn: Option<u64>,
}

impl TextCursor {
    pub(super) fn new(caret: Caret, turn: Option<u64>) -> Self {
        Self { line: caret.line, character: caret.character, turn }
    }

    /// The record of a document that holds this cursor.
    pub(super) fn record_in(self, document: &Document) -> DocumentRecord<'_> {
        let Self { line, character, turn } = self;
        DocumentRecord::at(document, document.offset(Caret { line, character }), turn)
    }
}

/// A colour, as the page names it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Side {
    Black,
    White,
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::Black,
            Colour::White => Self::White,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::{env, fs};

    use ts_rs::{Config, TS, TypeVisitor};

    use super::{PageReply, PageRequest, ProgressReport};

    /// Gathers the declaration of a type, and of each type that it holds, by name.
    struct Declarations(Config, BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            // Only a type that derives `TS` has a path. TypeScript has the others built in.
            if T::output_path().is_some() {
                let docs = T::docs().unwrap_or_default();
                let declaration = format!("\n{docs}export {}\n", T::decl(&self.0));
                if self.1.insert(T::ident(&self.0), declaration).is_none() {
                    T::visit_dependencies(self);
                }
            }
        }
    }

    #[test]
    fn the_pages_types_are_current() {
        let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        all.visit::<PageRequest>();
        all.visit::<PageReply>();
        all.visit::<ProgressReport>();
        let heading =
            "// Generated from src/api/playground/protocol.rs, which says how to renew it.\n";
        let declarations = heading.to_owned() + &all.1.into_values().collect::<String>();
        let wanted: String =
            declarations.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/bindings/web/src/engine/protocol.ts");
        if env::var_os("UPDATE_PROTOCOL").is_some() {
            fs::write(path, &wanted).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == wanted, "renew it with UPDATE_PROTOCOL=1");
    }
}
