//! Reads a file of answers: short ones under labels, or whole records.

use super::marker::{no_answer, several_answers};
use super::posed::demands;
use super::{Mark, Problem, Script};
use crate::draw::{Edges, Picture};
use crate::play::Demand;
use crate::text::{Folded, Records, Text, quoted, starts_record, text};

/// What one file, or one row of a form, hands in.
#[derive(Default)]
pub(super) struct Paper {
    pub(super) name: Option<String>,
    /// Each answer's mark, with the index of its problem.
    pub(super) marks: Vec<(usize, Mark)>,
    /// Records that seem meant for a problem but are not of its game. They count only as a note.
    pub(super) misses: Vec<(usize, Mark)>,
    /// What answers no problem, or why nothing could be read.
    pub(super) strays: Vec<Text>,
    /// A form's other columns.
    pub(super) carried: Vec<(String, String)>,
}

/// The number of the label that `text` starts with, such as `Q2.` or `問２`, and what follows it.
pub(super) fn label(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let rest = ["問題", "問", "Q", "q", "Ｑ", "ｑ"]
        .iter()
        .find_map(|word| text.strip_prefix(word))?
        .trim_start_matches([' ', '\u{3000}', '.']);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ('０'..='９').contains(&c));
    let number = Folded::new(&rest[..rest.len() - after.len()]).text().parse().ok()?;
    let after = after.trim_start_matches([' ', '\u{3000}']);
    Some((
        number,
        after.strip_prefix(['.', ':', '．', '：', '。', ')', '）', '、']).unwrap_or(after),
    ))
}

/// The name that a line such as `name Ada` or `氏名：山田` gives.
fn name(line: &str) -> Option<&str> {
    let line = line.trim();
    let latin = line
        .get(.."name".len())
        .filter(|word| word.eq_ignore_ascii_case("name"))
        .map(|word| &line[word.len()..]);
    let latin = latin
        .filter(|rest| rest.chars().next().is_none_or(|c| c.is_whitespace() || ":：".contains(c)));
    let rest =
        latin.or_else(|| ["氏名", "名前"].iter().find_map(|word| line.strip_prefix(word)))?;
    Some(rest.trim_start().trim_start_matches([':', '：']).trim())
}

/// A stretch of a file, from a label or a `game` line to the next.
#[derive(Default)]
struct Part {
    label: Option<usize>,
    is_record: bool,
    text: String,
}

fn is_blank(text: &str) -> bool {
    Folded::new(text)
        .text()
        .lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with('#'))
}

impl Paper {
    pub(super) fn unreadable(why: &Text) -> Self {
        Self {
            strays: vec![text!(
                "the file cannot be read: {why}",
                "ファイルを読めません: {why}";
                why
            )],
            ..Self::default()
        }
    }

    pub(super) fn read(text: &str, problems: &[Problem]) -> Self {
        let mut paper = Self::default();
        let has_column_q = problems.iter().any(|problem| match problem.task.start.picture() {
            Picture::Grid(grid) => grid.edges == Edges::None || grid.columns.len() > 16,
            Picture::Track(_) | Picture::Network(_) => false,
        });
        let (mut parts, mut part) = (Vec::new(), Part::default());
        for line in text.split_inclusive(['\n', '\r']) {
            let may_be_move = has_column_q
                && part.is_record
                && part.label.is_none()
                && line.trim_start().is_ascii();
            let (mut line, given) = (line, name(line));
            if let Some(given) = given {
                paper.name =
                    paper.name.take().or_else(|| (!given.is_empty()).then(|| given.to_owned()));
                continue;
            }
            if let Some((number, rest)) = label(line).filter(|_| !may_be_move) {
                parts.push(std::mem::replace(
                    &mut part,
                    Part { label: Some(number), ..Part::default() },
                ));
                line = rest;
            }
            if starts_record(line) {
                if !is_blank(&part.text) {
                    parts.push(std::mem::take(&mut part));
                }
                (part.is_record, part.text) = (true, String::new());
            }
            part.text += line;
        }
        parts.push(part);
        parts.retain(|part| !is_blank(&part.text));
        let is_alone = parts.len() == 1 && problems.len() == 1;
        for Part { label, is_record, text } in parts {
            match label.or((is_alone && !is_record).then_some(1)) {
                Some(number) => paper.add(number, &text, problems),
                None if is_record => paper.add_record(&text, problems),
                None => {
                    let written = quoted(text.trim().lines().next().unwrap_or_default());
                    paper.strays.push(text!(
                        "{written} has no label such as `Q1`",
                        "{written} には `問1` のような番号がありません"
                    ));
                }
            }
        }
        paper
    }

    /// Adds an answer to the problem with this number, unless it is blank.
    pub(super) fn add(&mut self, number: usize, answer: &str, problems: &[Problem]) {
        let index = number.wrapping_sub(1);
        let is_record = || answer.split(['\n', '\r']).any(starts_record);
        match problems.get(index) {
            _ if is_blank(answer) => {}
            None => self
                .strays
                .push(text!("there is no problem {number}", "問{number} という問題はありません")),
            Some(_) if Records::of(answer).nth(2).is_some() => {
                self.marks.push((index, Mark::wrong(several_answers())))
            }
            Some(problem) if is_record() => self.marks.push((index, problem.mark_text(answer))),
            Some(problem) => self.marks.push((index, problem.mark_short(answer))),
        }
    }

    /// Adds a record with no label. Its title says which problem it answers, or else its game does.
    fn add_record(&mut self, text: &str, problems: &[Problem]) {
        let opening = problems.iter().map(|problem| problem.opening.len()).max().unwrap_or(0);
        let Some(chunk) = Records::of(text).last() else { return };
        let Some(script) =
            problems.first().and_then(|first| Script::read(&chunk, opening, &first.limits))
        else {
            return;
        };
        let mut found: Vec<_> = problems.iter().enumerate().collect();
        let is_titled = narrow(&mut found, |problem| {
            problem.title.is_some() && problem.title.as_deref() == script.played.title()
        });
        let fits = narrow(&mut found, |problem| problem.check_start(&script).is_ok());
        if !is_titled && !fits {
            let is_near =
                narrow(&mut found, |problem| script.played.game() == Some(problem.dialect.name));
            narrow(&mut found, |problem| problem.terms == script.terms);
            if is_near || found.len() == 1 {
                return self.misses.extend(
                    found.into_iter().map(|(index, problem)| (index, problem.mark(&script))),
                );
            }
            let why = script.fault().unwrap_or_else(|| {
                text!("its game is that of no problem", "どの問題のゲームでもありません")
            });
            return self.strays.push(text!(
                "a record answers no problem: {why}",
                "どの問題の解答か分からない棋譜があります: {why}";
                why
            ));
        }
        let own = demands(&script.played, &chunk);
        narrow(&mut found, |problem| problem.demands == own);
        narrow(&mut found, |problem| match &problem.task.demand {
            Demand::Ask(query, _) => !problem.claims(query, &script).is_empty(),
            Demand::Goals(_) => script.length > problem.opening.len(),
        });
        // Of problems along one line of play, goals are taken for the latest that fits.
        let is_ask = |problem: &Problem| matches!(problem.task.demand, Demand::Ask(..));
        let latest = found
            .iter()
            .filter(|(_, problem)| !is_ask(problem))
            .map(|(_, problem)| problem.opening.len())
            .max();
        found.retain(|(_, problem)| is_ask(problem) || Some(problem.opening.len()) == latest);
        let is_unclear = found.iter().filter(|(_, problem)| !is_ask(problem)).count() > 1;
        for (index, problem) in found {
            if is_unclear && !is_ask(problem) {
                let note = text!(
                    "a record could answer this or another problem; give it a label or its title",
                    "ほかの問題の解答とも読める棋譜があります。番号か題名を付けてください"
                );
                self.misses.push((index, Mark::wrong(note)));
            } else {
                self.marks.push((index, problem.mark(&script)));
            }
        }
    }

    /// Adds another paper of the same student's.
    pub(super) fn absorb(&mut self, other: Self) {
        self.marks.extend(other.marks);
        self.misses.extend(other.misses);
        self.strays.extend(other.strays);
        self.carried.extend(other.carried);
    }

    /// The mark for the problem at `index`.
    pub(super) fn mark(&self, index: usize) -> Mark {
        let mut marks = self.marks.iter().filter(|(own, _)| *own == index).map(|(_, mark)| mark);
        match (marks.next(), marks.next(), self.misses.iter().find(|(own, _)| *own == index)) {
            (Some(_), Some(_), _) => Mark::wrong(several_answers()),
            (Some(mark), None, _) | (None, _, Some((_, mark))) => mark.clone(),
            (None, _, None) => Mark::wrong(self.strays.iter().take(3).fold(
                no_answer(),
                |all, stray| text!("{all}; {stray}", "{all}。{stray}"; all, stray),
            )),
        }
    }
}

/// Keeps the problems that are `wanted`, if any is, and says whether any was.
fn narrow(found: &mut Vec<(usize, &Problem)>, wanted: impl Fn(&Problem) -> bool) -> bool {
    let any = found.iter().any(|(_, problem)| wanted(problem));
    found.retain(|(_, problem)| !any || wanted(problem));
    any
}
