//! Tells from a column's heading what the column holds.
//!
//! Teachers word their forms freely, in English or Japanese, so this goes by lists of words. Each
//! list is one string, with `|` between its entries. A *label* is a problem's number as people
//! write it, such as `Q2` or `問2`. `columns` then chooses among the columns that seem to hold the
//! same.

use unicode_normalization::UnicodeNormalization;

use super::identity::IdKind;
use super::paper::{Label, question_label, response_label};
use crate::text::{joined, without_invisible};
use crate::tools::problem::Problem;

/// What a heading says that its column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColumnKind {
    Name,
    GivenName,
    FamilyName,
    Id(IdKind),
    /// The time at which the row was sent.
    Time,
    /// The column bears on the problem with this index, and may be the one that answers it.
    Problem(usize, HeadingFit),
    /// A learning system's own marks or model answers.
    Grading,
    /// Remarks that name no problem, such as `Feedback`. Unlike `Other`, such a column is never
    /// searched for pasted answers.
    Comment,
    Other,
}

/// How surely a heading is that of the answers to its problem, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HeadingFit {
    /// `Any comments on Q2?`
    AsksForComment,
    /// `Homework 3, Q2`
    Mentions,
    /// `Q2 How many turns?`
    Starts,
    /// `Your answer to Q2`
    AsksForAnswer,
    /// `Q2`, or the problem's title.
    Exact,
    /// `Response 2`. Beside that, Moodle's `Question 2` is the text of the question.
    Response,
}

/// Whole headings, parted by `|`.
const KNOWN_HEADINGS: &[(ColumnKind, &str)] = &[
    (ColumnKind::GivenName, "first name|firstname|given name|given names|forename|名|下の名前"),
    (ColumnKind::FamilyName, "last name|lastname|family name|surname|姓|名字|苗字|氏"),
    (ColumnKind::Id(IdKind::Number), "id|id number|student id|student number|student no|user id"),
    (
        ColumnKind::Id(IdKind::Number),
        "username|roll number|idナンバ|idナンバー|ユーザ名|ユーザー名",
    ),
    (ColumnKind::Id(IdKind::Number), "学籍番号|学生番号|生徒番号|出席番号|学生証番号|学生id|番号"),
    (ColumnKind::Id(IdKind::Email), "email|e mail|email address|e mail address|mail"),
    (ColumnKind::Id(IdKind::Email), "メール|メールアドレス|メール アドレス"),
    (ColumnKind::Id(IdKind::Group), "class|section|クラス|組|学年|学級"),
    (
        ColumnKind::Time,
        "timestamp|time|date|start time|completion time|started|started on|completed",
    ),
    (
        ColumnKind::Time,
        "submitted|タイムスタンプ|開始時刻|完了時刻|日時|開始日時|受験完了|提出日時",
    ),
];

/// The words that may stand round a known heading, as in `Please enter your student number`.
const POLITE_WORDS: &str = "your|please|enter|write|type|what|is|s|here|required";
/// The other words that a heading for the student's own whole name may have.
const NAME_WORDS: &str =
    "full|student|pupil|of|the|real|display|first|last|family|given|surname|and";
/// These head a column of names only when they stand alone, since `Student 1` may be a name.
const BARE_STUDENT: &str = "student|pupil|学生|生徒|児童";
const JAPANESE_NAME: &str = "氏名|名前|なまえ|姓名|生徒名|学生名|フルネーム";
/// With one of these, a column has the reading of the name, or the name of someone else.
const NOT_THE_NAME: &str = "ふりがな|フリガナ|かな|カナ|よみ|ヨミ|読み|ローマ字|kana|先生|担任|教員|保護者|相手|班|グループ";
const COMMENT_WORDS: &str = "comment|feedback|explain|explanation|reason|why|difficult|how hard|confiden|\
    note|working|途中|考え方|感想|コメント|フィードバック|理由|説明|難易度|自信|備考";
/// These ask for the answer itself. On a sheet of one problem they need no number.
const BARE_ANSWER: &str = "answer|your answer|response|解答|回答|答え";

/// A heading in the form in which headings are compared: in lower case, with single spaces, and in
/// Unicode's NFKC, which turns full-width letters and digits into ASCII.
pub(super) fn normalised(heading: &str) -> String {
    let normal: String = without_invisible(heading).nfkc().collect();
    joined(normal.to_lowercase().split_whitespace(), " ")
}

/// What a heading says that its column holds. The order of the tests matters, since Moodle's
/// `Q. 1 /2.00` has a label too, and a problem's title may be any word.
pub(super) fn classify(heading: &str, problems: &[Problem]) -> ColumnKind {
    let heading = normalised(heading);
    if is_grading(&heading) {
        return ColumnKind::Grading;
    }
    if let Some(kind) = by_label(&heading, problems) {
        return kind;
    }
    if let Some(kind) = about_the_student(&heading) {
        return kind;
    }
    if let Some(kind) = by_title(&heading, problems) {
        return kind;
    }
    if problems.len() == 1 && is_one_of(BARE_ANSWER, &words(&heading).join(" ")) {
        return ColumnKind::Problem(0, HeadingFit::Starts);
    }
    if has_one_of(COMMENT_WORDS, &heading) { ColumnKind::Comment } else { ColumnKind::Other }
}

/// Whether a heading is Moodle's `Right answer 1`, or its `Q. 1 /2.00` for the marks.
fn is_grading(heading: &str) -> bool {
    let is_marks = question_label(heading).is_some_and(|label| label.rest.trim().starts_with('/'));
    is_marks || heading.starts_with("right answer") || heading.starts_with("正解")
}

/// The kind of a column whose heading has the label of one of the problems. The first such label
/// counts, and it cannot start within a word, so `FAQ 1` has none.
fn by_label(heading: &str, problems: &[Problem]) -> Option<ColumnKind> {
    let is_on_sheet = |label: &Label<'_>| (1..=problems.len()).contains(&label.number);
    if let Some(label) = response_label(heading).filter(is_on_sheet) {
        return Some(ColumnKind::Problem(label.number - 1, HeadingFit::Response));
    }
    for (start, _) in heading.char_indices() {
        let (before, from_here) = heading.split_at(start);
        if before.ends_with(|c: char| c.is_ascii_alphanumeric()) {
            continue;
        }
        if let Some(label) = question_label(from_here).filter(is_on_sheet) {
            let problem = &problems[label.number - 1];
            let title = normalised(problem.title.as_deref().unwrap_or_default());
            // The problem's own title is no extra word, so `Q2 Fewest turns` can fit exactly.
            let after = label.rest.replacen(&title, "", 1);
            return Some(ColumnKind::Problem(label.number - 1, fit(before, &after)));
        }
    }
    None
}

/// The problem with the longest title that a heading holds, unless two problems share that title.
fn by_title(heading: &str, problems: &[Problem]) -> Option<ColumnKind> {
    let mut found = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        let title = normalised(problem.title.as_deref().unwrap_or_default());
        let Some((before, after)) = heading.split_once(&title) else { continue };
        let is_word = |c: char| c.is_ascii_alphanumeric();
        let starts_within_word = before.ends_with(is_word) && title.starts_with(is_word);
        let ends_within_word = after.starts_with(is_word) && title.ends_with(is_word);
        if !title.is_empty() && !starts_within_word && !ends_within_word {
            found.push((title.len(), ColumnKind::Problem(index, fit(before, after))));
        }
    }
    let longest = found.iter().map(|(length, _)| *length).max()?;
    found.retain(|(length, _)| *length == longest);
    match found[..] {
        [(_, kind)] => Some(kind),
        _ => None,
    }
}

/// The fit of a heading that has these words before and after its label or title.
fn fit(before: &str, after: &str) -> HeadingFit {
    if has_one_of(COMMENT_WORDS, before) || has_one_of(COMMENT_WORDS, after) {
        HeadingFit::AsksForComment
    } else if has_one_of(BARE_ANSWER, before) || has_one_of(BARE_ANSWER, after) {
        HeadingFit::AsksForAnswer
    } else if !words(before).is_empty() {
        HeadingFit::Mentions
    } else if !words(after).is_empty() {
        HeadingFit::Starts
    } else {
        HeadingFit::Exact
    }
}

/// The kind of a column that gives a student's name, id or time of sending.
fn about_the_student(heading: &str) -> Option<ColumnKind> {
    if has_one_of(NOT_THE_NAME, heading) {
        return None;
    }
    if is_one_of(BARE_STUDENT, heading) {
        return Some(ColumnKind::Name);
    }
    // What stands in brackets only explains, as in `氏名(フルネーム)`.
    let (before_brackets, _) = heading.split_once(['(', '【']).unwrap_or((heading, ""));
    let mut words = words(if before_brackets.is_empty() { heading } else { before_brackets });
    words.retain(|word| !is_one_of(POLITE_WORDS, word));

    let phrase = words.join(" ");
    if let Some((kind, _)) = KNOWN_HEADINGS.iter().find(|(_, known)| is_one_of(known, &phrase)) {
        return Some(*kind);
    }
    let is_name = |word: &&str| ["name", "fullname"].contains(word);
    let is_english_name = words.iter().any(is_name)
        && words.iter().all(|word| is_name(word) || is_one_of(NAME_WORDS, word));
    if is_english_name || has_one_of(JAPANESE_NAME, &phrase) {
        return Some(ColumnKind::Name);
    }
    has_one_of("学籍番号|出席番号|学生番号", &phrase).then_some(ColumnKind::Id(IdKind::Number))
}

/// The words of a heading, without digits. Forms number their questions, and Microsoft Forms calls
/// a second `Name` column `Name2`.
fn words(heading: &str) -> Vec<&str> {
    heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

/// Whether all of `text` is an entry of `list`.
fn is_one_of(list: &str, text: &str) -> bool {
    list.split('|').any(|entry| entry == text)
}

/// Whether an entry of `list` occurs anywhere in `text`, even within a word.
fn has_one_of(list: &str, text: &str) -> bool {
    list.split('|').any(|entry| text.contains(entry))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_students_own_name_is_told_from_other_names() {
        let kinds = [
            (ColumnKind::Name, "Name|Your name|What is your full name?|1. Student's name *|Name2"),
            (
                ColumnKind::Name,
                "氏名（フルネーム）|お名前を入力してください|First name / Last name",
            ),
            (ColumnKind::GivenName, "First name|名|Your first name"),
            (ColumnKind::FamilyName, "Surname|姓|LAST_NAME"),
            (ColumnKind::Id(IdKind::Number), "Student ID|ID number|学籍番号（半角）"),
            (ColumnKind::Other, "Teacher's name|Group name|Nickname|氏名（ふりがな）|student-1"),
        ];
        for (kind, headings) in kinds {
            for heading in headings.split('|') {
                assert_eq!(classify(heading, &[]), kind, "{heading}");
            }
        }
    }
}
