//! A class that is being marked: files go in, and a sheet comes out.
//!
//! A front end makes a `Class`, calls `hand_in` for each file, and then asks for the `sheet` of
//! marks. A file is a *form*, which is a spreadsheet with a row for each student, or holds a
//! *paper*, which is one student's text, or is an archive of more files. Each row or paper becomes
//! one `Submission`.

use std::collections::BTreeSet;

use super::columns::{ColumnChoice, HeadingScore};
use super::content::FileContent;
use super::form::ResponseForm;
use super::headings::ColumnKind;
use super::identity::{IdKind, Identity};
use super::notice::{Notice, listed};
use super::owner::{NameSource, named_by_folder, names_notice, owner_of, signed_by_another};
use super::paper::{Paper, PaperReader, PaperSource};
use super::paths::{file_name, folder, has_ending, is_hidden, stem};
use super::roster::Roster;
use super::sheet::MarkSheet;
use super::spreadsheet::{Spreadsheet, Worksheet};
use super::submission::{Submission, SubmissionOrder};
use super::{delimited, html, students};
use crate::text::{FileKind, Text, joined, quoted, text};
use crate::tools::problem::Problem;

/// The most strays of one submission that get a notice, and also the most remarks. A stray is
/// something that answers no problem, and a remark is a greeting or the like beside an answer.
const STRAYS_NAMED: usize = 3;
/// The endings of files that hold a whole class's work. If the teacher names such a file and it
/// cannot be read, the sheet of marks is incomplete.
const COLLECTIONS: [&str; 6] = ["csv", "tsv", "xlsx", "xls", "ods", "zip"];

/// What a teacher can choose.
#[derive(Clone, Default)]
pub(crate) struct MarkingOptions {
    /// What the teacher says that some columns hold, where their headings do not tell.
    pub(crate) columns: Vec<ColumnChoice>,
    /// Whether the later of two different answers counts. Otherwise neither does.
    pub(crate) takes_latest: bool,
}

/// The problems or the roster, which may lie among the answers. It is kept so that a copy found
/// there is not marked as a student's.
pub(crate) struct TeachersFile {
    /// The file's path, if the front end knows it.
    pub(crate) path: Option<String>,
    pub(crate) content: FileContent,
}

/// A file of answers.
pub(crate) struct HandedFile {
    pub(crate) path: String,
    pub(crate) content: FileContent,
    /// A number that is greater for a file that was changed later, or 0 if that is not known.
    pub(crate) modified: u64,
    /// Whether the teacher named this very file, and not a folder that holds it.
    pub(crate) is_named: bool,
}

/// A sheet of problems, and everything that has been handed in for it so far.
pub(crate) struct Class {
    problems: Vec<Problem>,
    options: MarkingOptions,
    reader: PaperReader,
    roster: Roster,
    teachers_files: Vec<TeachersFile>,
    submissions: Vec<Submission>,
    /// How many files have been handed in, which orders those whose times are equal or unknown.
    files_seen: usize,
    /// Where the owner's name came from, for each paper and each unreadable file.
    name_sources: Vec<NameSource>,
    /// The indices of the teacher's choices of column that some spreadsheet has met.
    choices_met: BTreeSet<usize>,
    /// The paths of the files that `is_no_answer` turned away.
    passed_over: Vec<String>,
    notices: Vec<Notice>,
    /// Whether a form or an archive that the teacher named could not be read.
    has_lost_collection: bool,
}

impl Class {
    /// Starts to mark `problems`, which were read from `problems_file`. An error says that the
    /// roster cannot be read, or that a column is chosen for a problem that there is not.
    pub(crate) fn new(
        problems: Vec<Problem>,
        problems_file: TeachersFile,
        roster_file: Option<TeachersFile>,
        options: MarkingOptions,
    ) -> Result<Self, Text> {
        for choice in &options.columns {
            if let ColumnKind::Problem(index, _) = choice.kind
                && index >= problems.len()
            {
                let number = index + 1;
                return Err(text!(
                    "a column is chosen for Q{number}, but there is no problem {number}",
                    "問{number} の列が指定されていますが、その問題はありません"
                ));
            }
        }
        let mut class = Self {
            reader: PaperReader::new(&problems),
            problems,
            options,
            roster: Roster::default(),
            teachers_files: vec![problems_file],
            submissions: Vec::new(),
            files_seen: 0,
            name_sources: Vec::new(),
            choices_met: BTreeSet::new(),
            passed_over: Vec::new(),
            notices: Vec::new(),
            has_lost_collection: false,
        };
        if let Some(file) = roster_file {
            class.read_roster(file)?;
        }
        Ok(class)
    }

    /// Reads the list of the class's students, and remembers its file as one of the teacher's.
    fn read_roster(&mut self, file: TeachersFile) -> Result<(), Text> {
        let mut notices = Vec::from_iter(guessed_encoding(&file.content));
        let roster = Roster::read(&file.content, &self.options.columns, &mut notices);
        self.roster = roster.map_err(
            |why| text!("cannot read the roster: {why}", "名簿を読めません: {why}"; why),
        )?;
        self.choices_met.extend(&self.roster.choices_met);
        match &file.path {
            Some(path) => self.tell_about(path, notices),
            None => self.notices.extend(notices),
        }
        self.teachers_files.push(file);
        Ok(())
    }

    /// Marks a file of any kind. One that cannot be read still gets a row, which says so.
    pub(crate) fn hand_in(&mut self, file: HandedFile) {
        self.files_seen += 1;
        let order = SubmissionOrder::default().of_part(file.modified, self.files_seen);
        self.read_file(file, order);
    }

    /// Adds the submissions of a file, or of each file in an archive. `order` already has the
    /// file's time, so `file.modified` is not used here.
    fn read_file(&mut self, file: HandedFile, order: SubmissionOrder) {
        if !file.is_named && self.is_no_answer(&file) {
            self.passed_over.push(file.path);
            return;
        }
        let path = &file.path;
        self.tell_about(path, guessed_encoding(&file.content));

        let read = match file.content {
            FileContent::Text { text, .. } => self.read_text(path, &text, &order),
            FileContent::Workbook(worksheets) => self.read_workbook(path, worksheets, &order),
            FileContent::Archive(files) if files.is_empty() => {
                Err(text!("the archive is empty", "zip ファイルが空です"))
            }
            FileContent::Archive(files) => {
                for (index, inner) in files.into_iter().enumerate() {
                    let order = order.of_part(inner.modified, index);
                    if is_hidden(&inner.path) {
                        continue;
                    }
                    let path = format!("{path}/{}", inner.path);
                    let content = inner.content;
                    self.read_file(
                        HandedFile { path, content, modified: 0, is_named: false },
                        order,
                    );
                }
                Ok(())
            }
            FileContent::Unreadable(why) => Err(why),
        };

        if let Err(why) = read {
            self.has_lost_collection |= file.is_named && has_ending(path, &COLLECTIONS);
            let stray = text!("the file cannot be read: {why}", "ファイルを読めません: {why}"; why);
            let identity = self.owner_of(path, &Paper::default());
            self.add(
                path,
                Submission { identity, order, strays: vec![stray], ..Submission::default() },
            );
        }
    }

    /// Whether a file that was found in a folder is the teacher's own, an earlier sheet of marks,
    /// or something that an operating system or Excel left there.
    fn is_no_answer(&self, file: &HandedFile) -> bool {
        let name = file_name(&file.path);
        if name.starts_with("~$") || ["Thumbs.db", "desktop.ini"].contains(&name) {
            return true;
        }
        if file.content.is_sheet_of_marks() {
            return true;
        }
        // A student who hands the problems back unchanged must still get a row.
        let is_same = |own: &TeachersFile| {
            let has_same_name = own.path.as_deref().is_none_or(|path| file_name(path) == name);
            has_same_name && own.content.holds_same_as(&file.content)
        };
        self.teachers_files.iter().any(is_same)
            && named_by_folder(&file.path, &self.roster).is_none()
    }

    /// Reads a text as a form if it has a form's ending or headings, and otherwise as papers. A
    /// table of one student's own answers, such as `Q1,25` above `Q2,8-5`, is a paper too.
    fn read_text(&mut self, path: &str, text: &str, order: &SubmissionOrder) -> Result<(), Text> {
        // A front end may have decoded a binary file as if it were text.
        if let Some(kind) = FileKind::of(text.as_bytes()) {
            return Err(kind.message());
        }
        if has_ending(path, &["html", "htm"]) {
            self.read_papers(path, &html::text_of(text), order);
            return Ok(());
        }
        let score = |row: &[String]| self.heading_score(row);
        if let Some((separator, best)) = delimited::best_separator(text, score)
            && (has_ending(path, &["csv", "tsv"]) || best.is_surely_a_form())
        {
            if let Some(paper) = delimited::as_paper(text, separator) {
                self.read_papers(path, &paper, order);
                return Ok(());
            }
            if let Some(sheet) = delimited::read(text, separator, score)? {
                return self.read_form(path, &sheet, order);
            }
        }
        self.read_papers(path, text, order);
        Ok(())
    }

    /// How well a row would serve as a form's headings, for these problems and choices of column.
    fn heading_score(&self, row: &[String]) -> HeadingScore {
        HeadingScore::of(row, &self.problems, &self.options.columns)
    }

    /// Reads the first sheet that is a form, and each later one with the same headings. Any other
    /// may hold the teacher's own marks, which must not count as second answers.
    fn read_workbook(
        &mut self,
        path: &str,
        worksheets: Vec<Worksheet>,
        order: &SubmissionOrder,
    ) -> Result<(), Text> {
        let mut form_headings = None;
        let mut first_error = None;
        let mut unread = Vec::new();
        for (index, Worksheet { name, rows }) in worksheets.into_iter().enumerate() {
            let Some(sheet) = Spreadsheet::under_headings(rows, |row| self.heading_score(row))
            else {
                continue;
            };
            if form_headings.as_ref().is_some_and(|headings| *headings != sheet.headings) {
                unread.push(quoted(&name));
                continue;
            }
            match self.read_form(path, &sheet, &order.of_part(0, index)) {
                Ok(()) => form_headings = Some(sheet.headings),
                Err(why) => {
                    unread.push(quoted(&name));
                    first_error.get_or_insert(why);
                }
            }
        }
        if form_headings.is_none() {
            return Err(
                first_error.unwrap_or_else(|| text!("the workbook is empty", "ブックが空です"))
            );
        }
        if !unread.is_empty() {
            let names = listed(&unread);
            let warning = text!(
                "these sheets have other headings, and are passed over: {names}",
                "次のシートは見出しが違うため、読み飛ばしました: {names}";
                names
            );
            self.tell_about(path, [Notice::warning(warning)]);
        }
        Ok(())
    }

    /// Adds a submission for each row of a form. An error says that it has no answers to mark.
    fn read_form(
        &mut self,
        path: &str,
        sheet: &Spreadsheet,
        order: &SubmissionOrder,
    ) -> Result<(), Text> {
        let choices = &self.options.columns;
        self.choices_met.extend(ColumnChoice::met_by(choices, &sheet.headings));
        let form = ResponseForm::new(sheet, &self.problems, &self.reader, choices, &self.roster)?;
        if sheet.rows.is_empty() {
            return Err(text!(
                "it has no rows under its headings",
                "見出しの下に解答の行がありません"
            ));
        }

        let mut notices = sheet.notices.clone();
        let mut submissions = form.submissions(order, &mut notices);
        // A spreadsheet in a student's own folder is that student's, whatever names it has.
        if let Some(owner) = named_by_folder(path, &self.roster) {
            for submission in &mut submissions {
                notices.extend(signed_by_another(&owner, &submission.identity));
                submission.identity = owner.clone();
            }
        }
        notices.splice(0..0, form.notices(&submissions));
        if self.options.takes_latest {
            notices.push(form.order_notice());
        }
        self.tell_about(path, notices);

        for (mut submission, number) in submissions.into_iter().zip(1..) {
            // A row with no name gets one such as `form #3`. Its folder keeps it apart from the
            // same row of another folder's `form.csv`.
            if submission.identity.name.is_empty() {
                submission.identity.name = format!("{} #{number}", stem(path));
                submission.identity.add_id(IdKind::Folder, "/", folder(path));
            }
            self.add(path, submission);
        }
        Ok(())
    }

    /// Adds a submission for each student's paper in a text. There is usually just one.
    fn read_papers(&mut self, path: &str, text: &str, order: &SubmissionOrder) {
        for (index, paper) in self.reader.read(text, PaperSource::File).iter().enumerate() {
            let identity = self.owner_of(path, paper);
            let order = order.of_part(0, index);
            let mut submission = Submission { identity, order, ..Submission::default() };
            submission.add_paper(paper, &self.problems);
            self.add(path, submission);
        }
    }

    /// Finds whose a paper is, and keeps what the teacher is to be told of how that was found.
    fn owner_of(&mut self, path: &str, paper: &Paper) -> Identity {
        let owner = owner_of(path, paper, &self.roster);
        self.name_sources.push(owner.source);
        self.tell_about(path, owner.warning);
        owner.identity
    }

    /// Keeps a submission, and says what in it was not marked.
    fn add(&mut self, path: &str, mut submission: Submission) {
        let strays = submission.strays.iter().take(STRAYS_NAMED);
        let mut notices: Vec<Notice> = strays.cloned().map(Notice::warning).collect();
        let remarks = submission.answers.iter().flat_map(|(_, answer)| &answer.remarks);
        for remark in remarks.take(STRAYS_NAMED) {
            let remark = quoted(&joined(remark.split_whitespace(), " "));
            notices.push(Notice::info(text!(
                "{remark} is no part of an answer, and is passed over",
                "{remark} は解答ではないため、読み飛ばしました"
            )));
        }
        self.tell_about(path, notices);
        submission.file = path.to_owned();
        self.submissions.push(submission);
    }

    /// Keeps notices for the teacher, each with the file's path before it.
    fn tell_about(&mut self, path: &str, notices: impl IntoIterator<Item = Notice>) {
        self.notices.extend(notices.into_iter().map(|notice| notice.about(path)));
    }

    /// The marks for all that has been handed in so far.
    pub(crate) fn sheet(&self) -> MarkSheet {
        let mut notices = self.notices.clone();
        notices.extend(names_notice(&self.name_sources));
        if !self.passed_over.is_empty() {
            let files = listed(&self.passed_over);
            notices.push(Notice::info(text!(
                "these files hold no student's answers, and are passed over: {files}",
                "次のファイルは生徒の解答ではないため、読み飛ばしました: {files}";
                files
            )));
        }
        let mut is_complete = !self.has_lost_collection;
        for (index, choice) in self.options.columns.iter().enumerate() {
            if !self.choices_met.contains(&index) {
                let heading = quoted(&choice.heading);
                is_complete = false;
                notices.push(Notice::warning(text!(
                    "no spreadsheet has the column {heading} that was chosen",
                    "指定された列 {heading} は、どの表にもありません"
                )));
            }
        }
        let students = students::gather(&self.roster, &self.submissions, &mut notices);
        MarkSheet::new(&self.problems, &students, self.options.takes_latest, notices, is_complete)
    }
}

/// The notice for a text whose encoding was guessed, since a wrong guess garbles names.
fn guessed_encoding(content: &FileContent) -> Option<Notice> {
    let FileContent::Text { guessed: Some(encoding), .. } = content else { return None };
    Some(Notice::info(text!(
        "it is not UTF-8, and was read as {encoding}",
        "UTF-8 ではないため、{encoding} として読みました"
    )))
}
