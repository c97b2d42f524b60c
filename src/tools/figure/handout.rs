//! Problems as a sheet to hand out. It shows no claim, comment or score.

use super::FigureRequest;
use crate::draw::vector::{self, Drawing};
use crate::draw::{Handout, HandoutSection};
use crate::text::text;
use crate::tools::problem::Problem;

/// Makes the sheet for students, which opens by saying how to hand in the answers.
pub(super) fn sheet(problems: &[Problem], request: &FigureRequest) -> Handout {
    let language = request.language;
    let instructions = text!(
        "Hand in a text file. Write `name` and your name on its first line, and start each answer on a new line with its label, such as `Q1`.",
        "テキストファイルで提出します。一行目に `氏名` に続けて名前を書き、各解答は `問1` のような番号で行を始めてください。"
    );
    let posed =
        |problem: &Problem| section(problem, vec![request.picture(&problem.picture())], request);
    Handout {
        language,
        title: text!("Problems", "問題").get(language).to_owned(),
        instructions: Some(instructions.get(language).to_owned()),
        sections: problems.iter().map(posed).collect(),
    }
}

/// Poses a problem, with no answer. Its picture has `boards`, and then the shapes to be made.
pub(super) fn section(
    problem: &Problem,
    boards: Vec<Drawing>,
    request: &FigureRequest,
) -> HandoutSection {
    let language = request.language;
    let mut parts = boards;
    for cells in problem.shown.targets() {
        parts.push(vector::shape(&cells).captioned(text!("target", "目標の形").get(language)));
    }
    HandoutSection {
        heading: problem.heading().get(language).to_owned(),
        rules: problem.shown.summary().get(language).to_owned(),
        picture: Drawing::row(&parts, Handout::WIDTH),
        question: problem.question().get(language).to_owned(),
        answer: Vec::new(),
    }
}
