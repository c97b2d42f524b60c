//! Who a submission says that it is from.
//!
//! Submissions and the roster's students each have an `Identity`. `students` compares them to
//! decide which submissions share a row of the sheet of marks.

use unicode_normalization::UnicodeNormalization;

use crate::text::without_invisible;

/// A name, and whatever else may tell its owner from a namesake.
#[derive(Clone, Default)]
pub(super) struct Identity {
    /// The name as it is shown on the sheet.
    pub(super) name: String,
    /// The same name with the family name at the other end, if its parts are known. It lets
    /// `Byron Ada` match a roster's `Ada Byron`.
    pub(super) reordered: Option<String>,
    pub(super) ids: Vec<StudentId>,
}

/// One thing that tells students apart.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StudentId {
    pub(super) kind: IdKind,
    /// Where the value was found, such as a column's heading. Two values contradict each other only
    /// if they are from the same place, since a student has several numbers.
    pub(super) source: String,
    pub(super) value: String,
}

/// What sort of id a value is. To tell namesakes apart, the sheet of marks shows the id whose kind
/// comes first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum IdKind {
    /// A student number or a user name, or a cell of some other column of the roster.
    Number,
    Email,
    /// A class or a year, which many students share.
    Group,
    /// The folder of a file whose own name had to serve as the student's. Thirty folders that each
    /// hold an `answers.txt` are thirty students.
    Folder,
}

impl Identity {
    /// An identity with this name and no ids. The name can be reordered if it has a comma, as
    /// `Byron, Ada` has, or just two parts.
    pub(super) fn named(name: &str) -> Self {
        // Joiners and variation selectors change how a name looks, so the sheet keeps those.
        let name = name.replace(['\u{200B}', '\u{2060}', '\u{FEFF}'], "").trim().to_owned();
        let parts = name.split(|c: char| c.is_whitespace() || ",_・".contains(c));
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        let reordered = match (name.split_once(','), &parts[..]) {
            (Some((family, given)), _) => Some(format!("{given} {family}")),
            (None, [first, second]) => Some(format!("{second} {first}")),
            (None, _) => None,
        };
        Self { name, reordered, ids: Vec::new() }
    }

    /// A name that two columns give, in the order in which it is shown.
    pub(super) fn in_two_parts(first: &str, second: &str) -> Self {
        let whole = Self::named(&format!("{first} {second}"));
        Self { reordered: Some(format!("{second} {first}")), ..whole }
    }

    /// Adds an id in the form in which ids are compared, unless its value is blank or `anonymous`.
    /// A folder is kept as it is, even if it is empty.
    pub(super) fn add_id(&mut self, kind: IdKind, source: &str, value: &str) {
        let value = match kind {
            IdKind::Folder => value.to_owned(),
            _ if Self::is_real_id(value) => id_key(value),
            _ => return,
        };
        self.ids.push(StudentId { kind, source: name_key(source), value });
    }

    /// Whether a cell identifies anyone. Microsoft Forms gives `anonymous` for the address of
    /// someone who is not signed in.
    pub(super) fn is_real_id(value: &str) -> bool {
        !["", "anonymous", "匿名"].contains(&name_key(value).as_str())
    }
}

/// What two spellings of one name have in common. It is the name in NFKC and in lower case, without
/// its spaces, separators and invisible characters.
pub(super) fn name_key(name: &str) -> String {
    let normal: String = without_invisible(name).nfkc().collect();
    let is_kept = |c: &char| !c.is_whitespace() && !",_・".contains(*c);
    normal.to_lowercase().chars().filter(is_kept).collect()
}

/// What two spellings of one id have in common. A spreadsheet drops the zeros of `0012`.
pub(super) fn id_key(id: &str) -> String {
    let key = name_key(id);
    match key.trim_start_matches('0') {
        "" => key,
        trimmed => trimmed.to_owned(),
    }
}

/// Reads a folder or file that Moodle has named, such as `Ada Byron_123_assignsubmission_file_`.
pub(super) fn from_moodle(file_name: &str) -> Option<Identity> {
    let (before, _) = file_name.split_once("_assignsubmission_")?;
    let (name, participant) = before.rsplit_once('_')?;
    if name.is_empty() || participant.parse::<u64>().is_err() {
        return None;
    }
    let mut identity = Identity::named(name);
    identity.add_id(IdKind::Number, "Moodle", participant);
    Some(identity)
}
