//! Gathers submissions by student, so that nobody is split in two and no namesakes are merged.
//!
//! A submission is one student's text, or one row of a form. Submissions are grouped by name, and
//! each group is parted by ids such as student numbers into *senders*. Each sender then takes a row
//! of the roster, which is the teacher's list of students, or gets a row after those. So two `Ada`s
//! with the numbers 12 and 34 get two rows, but an `Ada` with 12 and one with no number share one,
//! unless the roster has two students of that name.

use std::collections::BTreeMap;

use super::identity::{IdKind, Identity, StudentId, name_key};
use super::notice::{Notice, listed};
use super::roster::Roster;
use super::submission::Submission;
use crate::text::{Remedy, printable, text};

/// One row of the sheet.
pub(super) struct Student<'a> {
    pub(super) name: &'a str,
    /// What tells the student from any namesakes.
    pub(super) ids: &'a [StudentId],
    pub(super) submissions: Vec<&'a Submission>,
}

/// The indices of some submissions that are surely one person's, and that person's ids.
struct Sender {
    ids: Vec<StudentId>,
    submissions: Vec<usize>,
}

/// What the submissions under one name have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SharedName<'a> {
    /// The name is that of the roster's students with these indices.
    OnRoster(&'a [usize]),
    /// The name, which has this key, is not on the roster.
    Unlisted(String),
}

/// Everyone on the roster, in its order, and then everyone else in the order of their first files.
pub(super) fn gather<'a>(
    roster: &'a Roster,
    submissions: &'a [Submission],
    notices: &mut Vec<Notice>,
) -> Vec<Student<'a>> {
    let mut by_name: BTreeMap<SharedName<'_>, Vec<usize>> = BTreeMap::new();
    for (index, submission) in submissions.iter().enumerate() {
        let name = match roster.named(&submission.identity) {
            [] => SharedName::Unlisted(name_key(&submission.identity.name)),
            listed => SharedName::OnRoster(listed),
        };
        by_name.entry(name).or_default().push(index);
    }

    let mut gathering = Gathering {
        roster,
        submissions,
        listed: vec![Vec::new(); roster.students.len()],
        others: Vec::new(),
        strangers: Vec::new(),
        notices,
    };
    // The names on the roster sort first, so it is known by then who has handed nothing in.
    for (name, indices) in by_name {
        match name {
            SharedName::OnRoster(&[student]) => {
                gathering.place_under_unique_name(student, &indices)
            }
            SharedName::OnRoster(namesakes) => gathering.place_among_namesakes(namesakes, &indices),
            SharedName::Unlisted(_) => gathering.place_unlisted(&indices),
        }
    }
    gathering.finish()
}

/// The rows of the sheet while submissions are placed in them. Submissions and the roster's
/// students are given by their indices.
struct Gathering<'a, 'n> {
    roster: &'a Roster,
    submissions: &'a [Submission],
    /// The submissions of each student on the roster.
    listed: Vec<Vec<usize>>,
    /// The submissions of each student who gets a row after the roster's.
    others: Vec<Vec<usize>>,
    /// The names that are not on the roster.
    strangers: Vec<&'a str>,
    notices: &'n mut Vec<Notice>,
}

impl<'a> Gathering<'a, '_> {
    /// Places the submissions under a name that the roster has once. If their ids differ, the row
    /// goes to the sender who has the roster's.
    fn place_under_unique_name(&mut self, student: usize, indices: &[usize]) {
        let mut senders = merged_if_consistent(self.senders(indices, &[IdKind::Folder]));
        self.warn_if_several(&senders);
        let has_ids = |sender: &Sender| self.roster.best_match(&[student], &sender.ids).is_some();
        let owner = senders.iter().position(has_ids).unwrap_or(0);
        let owner = senders.remove(owner);
        self.warn_if_ids_differ(student, &owner);
        self.listed[student].extend(owner.submissions);
        self.others.extend(senders.into_iter().map(|sender| sender.submissions));
    }

    /// Places the submissions under a name that several students on the roster have.
    fn place_among_namesakes(&mut self, namesakes: &[usize], indices: &[usize]) {
        let mut unplaced = Vec::new();
        for sender in self.senders(indices, &[IdKind::Folder]) {
            match self.roster.best_match(namesakes, &sender.ids) {
                Some(student) => self.listed[student].extend(sender.submissions),
                // With no ids at all, any two of these may be different students.
                None if sender.ids.is_empty() => {
                    unplaced.extend(sender.submissions.iter().map(|&index| vec![index]));
                }
                None => unplaced.push(sender.submissions),
            }
        }
        if unplaced.is_empty() {
            return;
        }

        let first = &self.roster.students[namesakes[0]];
        let name = printable(&first.name);
        let count = namesakes.len();
        let files: Vec<&str> = unplaced.iter().map(|own| &*self.submissions[own[0]].file).collect();
        let files = listed(&files);
        let warning = text!(
            "the roster has {count} students called {name}, and nothing tells them apart in {files}; each of those answers gets a row of its own",
            "名簿に {name} という生徒が {count} 人いますが、{files} では区別できません。解答ごとに別の行にしました";
            files
        );
        self.notices.push(Notice::warning(warning.advising(Remedy::NamedColumn, |option| {
            text!(
                "`{option}` can give the heading for `id`",
                "`{option}` で `id` の列の見出しを指定できます"
            )
        })));

        // Where the roster's own rows are all alike, one is as good as another.
        let are_alike =
            namesakes.iter().all(|&student| self.roster.students[student].ids == first.ids);
        let mut free_rows = if are_alike { namesakes.iter() } else { [].iter() };
        for own in unplaced {
            match free_rows.next() {
                Some(&student) => self.listed[student] = own,
                None => self.others.push(own),
            }
        }
    }

    /// Places the submissions under a name that is not on the roster. An id may still show that it
    /// is a slip for the name of someone who seems absent.
    fn place_unlisted(&mut self, indices: &[usize]) {
        let senders = merged_if_consistent(self.senders(indices, &[]));
        self.warn_if_several(&senders);
        for sender in senders {
            let name = &self.submissions[sender.submissions[0]].identity.name;
            match self.roster.with_id(&sender.ids) {
                Some(student) if self.listed[student].is_empty() => {
                    let name = printable(name);
                    let listed_name = printable(&self.roster.students[student].name);
                    self.notices.push(Notice::warning(text!(
                        "{name} is not on the roster, but has the id of {listed_name}, and is taken for that student",
                        "{name} は名簿にありませんが、番号が同じ {listed_name} として採点しました"
                    )));
                    self.listed[student] = sender.submissions;
                }
                _ => {
                    self.strangers.push(name);
                    self.others.push(sender.submissions);
                }
            }
        }
    }

    /// Parts some submissions by their ids, other than those of the `ignored` kinds. The senders
    /// come in the order of their first submissions. Callers ignore folders for a name that is on
    /// the roster, since a file with such a name is that student's wherever it lies.
    fn senders(&self, indices: &[usize], ignored: &[IdKind]) -> Vec<Sender> {
        let mut by_ids: BTreeMap<Vec<StudentId>, Vec<usize>> = BTreeMap::new();
        for &index in indices {
            let mut ids = self.submissions[index].identity.ids.clone();
            ids.retain(|id| !ignored.contains(&id.kind));
            by_ids.entry(ids).or_default().push(index);
        }
        let mut senders: Vec<Sender> =
            by_ids.into_iter().map(|(ids, submissions)| Sender { ids, submissions }).collect();
        senders.sort_by_key(|sender| sender.submissions[0]);
        senders
    }

    /// Warns if a sender's number is not the one that the roster has under the same heading.
    fn warn_if_ids_differ(&mut self, student: usize, sender: &Sender) {
        let listed = &self.roster.students[student];
        let contradicts = |id: &StudentId| {
            let is_other = |own: &StudentId| own.source == id.source && own.value != id.value;
            id.kind == IdKind::Number && listed.ids.iter().any(is_other)
        };
        if sender.ids.iter().any(contradicts) {
            let name = printable(&listed.name);
            self.notices.push(Notice::warning(text!(
                "{name} gave another id than the roster has, but is taken for that student",
                "{name} の番号が名簿と違いますが、名簿の生徒として採点しました"
            )));
        }
    }

    /// Warns if one name has been parted into several senders, who may yet be one student.
    fn warn_if_several(&mut self, senders: &[Sender]) {
        let [first, _, ..] = senders else { return };
        let name = printable(&self.submissions[first.submissions[0]].identity.name);
        let count = senders.len();
        let has_folder = first.ids.iter().any(|id| id.kind == IdKind::Folder);
        self.notices.push(Notice::warning(if has_folder {
            text!(
                "files called {name} are in {count} folders, and each gets a row of its own; a folder gives the name if it is on the roster",
                "{name} というファイルが {count} 個のフォルダにあり、別々の行にしました。名簿にある名前のフォルダなら、それを氏名にします"
            )
        } else {
            text!(
                "{name} appears with {count} different ids, and each gets a row of its own",
                "{name} には {count} 通りの番号があるため、別々の生徒として採点しました"
            )
        }));
    }

    /// Makes the rows, and tells the teacher of unlisted names and of merges that rest on a name.
    fn finish(mut self) -> Vec<Student<'a>> {
        if !self.roster.students.is_empty() && !self.strangers.is_empty() {
            self.strangers.dedup();
            let names = listed(&self.strangers);
            self.notices.push(Notice::warning(text!(
                "these are not on the roster: {names}",
                "次の名前は名簿にありません: {names}";
                names
            )));
        }

        let submissions = self.submissions;
        let student = |identity: &'a Identity, mut indices: Vec<usize>| {
            indices.sort_unstable();
            Student {
                name: &identity.name,
                ids: &identity.ids,
                submissions: indices.iter().map(|&index| &submissions[index]).collect(),
            }
        };
        let mut students = Vec::new();
        for (listed, indices) in self.roster.students.iter().zip(self.listed) {
            students.push(student(listed, indices));
        }
        self.others.sort_by_key(|indices| indices[0]);
        for indices in self.others {
            students.push(student(&submissions[indices[0]].identity, indices));
        }
        self.notices.extend(merged_by_name_alone(&students));
        students
    }
}

/// Names the students who handed in more than once with no id, and so could be two namesakes.
fn merged_by_name_alone(students: &[Student<'_>]) -> Option<Notice> {
    let has_no_id = |submission: &&Submission| submission.identity.ids.is_empty();
    let mut names = Vec::new();
    for student in students {
        if student.submissions.len() > 1 && student.submissions.iter().all(has_no_id) {
            names.push(student.name);
        }
    }
    if names.is_empty() {
        return None;
    }
    let names = listed(&names);
    Some(Notice::info(text!(
        "each of these names comes more than once, with nothing to tell namesakes apart, and is taken for one student: {names}",
        "次の氏名は二度以上あり、同姓同名を区別するものがないため、それぞれ一人として採点しました: {names}";
        names
    )))
}

/// Makes one sender of several, unless two of their ids contradict each other. A student may write
/// from two addresses, so those count only where there are no numbers.
fn merged_if_consistent(senders: Vec<Sender>) -> Vec<Sender> {
    let has_number = |sender: &Sender| sender.ids.iter().any(|id| id.kind == IdKind::Number);
    let ignores_addresses = senders.iter().all(has_number);
    let mut values = BTreeMap::new();
    let mut is_consistent = true;
    for id in senders.iter().flat_map(|sender| &sender.ids) {
        if id.kind != IdKind::Email || !ignores_addresses {
            is_consistent &= *values.entry(&id.source).or_insert(&id.value) == &id.value;
        }
    }
    if !is_consistent {
        return senders;
    }

    let mut merged = Sender { ids: Vec::new(), submissions: Vec::new() };
    for sender in senders {
        merged.ids.extend(sender.ids);
        merged.submissions.extend(sender.submissions);
    }
    vec![merged]
}
