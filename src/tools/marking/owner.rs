//! Decides whose a file is.
//!
//! `Class` asks this for each *paper*, which is the text that one student wrote. A paper is
//! *signed* if it has a line such as `name Ada`. The *roster* is the teacher's list of students.

use super::identity::{IdKind, Identity, from_moodle, name_key};
use super::notice::Notice;
use super::paper::Paper;
use super::paths::{folder, stem};
use super::roster::Roster;
use crate::text::{Text, counted, printable, text};

/// What gave the name of a file's owner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameSource {
    Folder,
    NameLine,
    FileName,
}

/// The student whom a file counts for.
pub(super) struct FileOwner {
    pub(super) identity: Identity,
    pub(super) source: NameSource,
    /// There is a warning if the file is signed with another name.
    pub(super) warning: Option<Notice>,
}

/// Finds whose a paper is: by its folder, or else by its `name` line, or else by its file's name.
pub(super) fn owner_of(path: &str, paper: &Paper, roster: &Roster) -> FileOwner {
    let signed = paper.name.as_deref().map(Identity::named);
    let mut owner = match (named_by_folder(path, roster), signed) {
        (Some(identity), signed) => {
            let warning = signed.and_then(|signed| signed_by_another(&identity, &signed));
            FileOwner { identity, source: NameSource::Folder, warning }
        }
        (None, Some(identity)) => {
            FileOwner { identity, source: NameSource::NameLine, warning: None }
        }
        (None, None) => {
            let mut identity = Identity::named(stem(path));
            // Many students call their file `answers.txt`, so its folder tells them apart.
            identity.add_id(IdKind::Folder, "/", folder(path));
            FileOwner { identity, source: NameSource::FileName, warning: None }
        }
    };
    if let Some(id) = &paper.id {
        owner.identity.add_id(IdKind::Number, "id", id);
    }
    owner
}

/// The student whom a part of the path names: in Moodle's way, or as the innermost folder or zip
/// file that is on the roster. In the second case, a file that is itself named after another
/// student on the roster gives `None`, so that it is not credited to the folder's owner.
pub(super) fn named_by_folder(path: &str, roster: &Roster) -> Option<Identity> {
    let parts = path.rsplit(['/', '\\']);
    if let Some(identity) = parts.clone().find_map(from_moodle) {
        return Some(identity);
    }
    let mut folders = parts.skip(1).map(|folder| Identity::named(folder.trim_end_matches(".zip")));
    let listed = folders.find(|folder| roster.has_name(folder))?;

    let by_file = roster.named(&Identity::named(stem(path)));
    let is_anothers = !by_file.is_empty() && by_file != roster.named(&listed);
    if is_anothers { None } else { Some(listed) }
}

/// The warning for a file that is in one student's folder and has another name in it.
pub(super) fn signed_by_another(owner: &Identity, signed: &Identity) -> Option<Notice> {
    if signed.name.is_empty() {
        return None;
    }
    let spellings = [Some(&owner.name), owner.reordered.as_ref()];
    if spellings.into_iter().flatten().any(|name| name_key(name) == name_key(&signed.name)) {
        return None;
    }
    let signed = printable(&signed.name);
    let owner = printable(&owner.name);
    Some(Notice::warning(text!(
        "it is signed {signed}, but counts for {owner}, whose folder it is in",
        "氏名は {signed} と書かれていますが、フォルダに従って {owner} の解答としました"
    )))
}

/// Says how many files took their owner's name from each source, given the source of each.
pub(super) fn names_notice(sources: &[NameSource]) -> Option<Notice> {
    let wordings = [
        (NameSource::Folder, text!("the folder", "フォルダ名")),
        (NameSource::NameLine, text!("a `name` line", "`氏名` の行")),
        (NameSource::FileName, text!("the file's name", "ファイル名")),
    ];
    let mut parts = Vec::new();
    for (source, words) in wordings {
        let count = sources.iter().filter(|own| **own == source).count();
        if count > 0 {
            let files = counted(count as u64, "file", "件");
            parts.push(text!("{words} for {files}", "{words}（{files}）"; words, files));
        }
    }
    if parts.is_empty() {
        return None;
    }
    let parts = Text::join(parts, &text!(", and from ", "、"));
    Some(Notice::info(
        text!("names were taken from {parts}", "氏名は、{parts}から取りました"; parts),
    ))
}
