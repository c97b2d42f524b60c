//! Problems as a page or a figure to hand out. It shows no claim, comment or score.

use super::{Figure, Request};
use crate::draw::html;
use crate::draw::vector::{self, Drawing};
use crate::text::{Text, text};
use crate::tools::problem::Problem;

/// The width of a figure's text.
const WIDTH: f64 = 640.0;

/// The position, with the shapes to be made beside it.
fn picture(problem: &Problem, request: &Request) -> Drawing {
    let target = text!("target", "目標の形").get(request.language).to_owned();
    let shapes =
        problem.shown.targets().into_iter().map(|cells| vector::shape(&cells).captioned(&target));
    Drawing::row(
        &[request.picture(&problem.picture())].into_iter().chain(shapes).collect::<Vec<_>>(),
        WIDTH,
    )
}

pub(crate) fn handout(problems: &[Problem], request: &Request) -> Figure {
    let say = |text: Text| text.get(request.language).to_owned();
    let how = say(text!(
        "Hand in a text file. Write `name` and your name on its first line, and start each answer on a new line with its label, such as `Q1`.",
        "テキストファイルで提出します。一行目に `氏名` に続けて名前を書き、各解答は `問1` のような番号で行を始めてください。"
    ));
    let sections = problems.iter().map(|problem| html::Section {
        heading: say(problem.heading()),
        rules: say(problem.shown.summary()),
        picture: picture(problem, request),
        question: say(problem.question()),
    });
    if request.is_page() {
        return Figure::Page(html::handout(
            &say(text!("Problems", "問題")),
            &how,
            sections,
            request.language,
        ));
    }
    let text = |words: &str, size| Drawing::paragraph(&words.replace('`', ""), size, WIDTH);
    let parts = sections.map(|html::Section { heading, rules, picture, question }| {
        Drawing::column(&[
            text("", 14.0),
            text(&heading, 19.0),
            text(&rules, 13.0),
            picture.scaled(0.75),
            text(&question, 15.0),
        ])
    });
    Figure::Sheets([text(&how, 13.0)].into_iter().chain(parts).collect())
}
