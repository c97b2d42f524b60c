//! The parts of a file's path, which may lead into an archive and may come from any system.
//!
//! So both `/` and `\` part a folder from a file's name, whichever system kifu runs on.

use std::path::Path;

/// Whether a path in an archive is hidden, as are the files that macOS adds.
pub(super) fn is_hidden(path: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') && ![".", ".."].contains(&part);
    path.split('/').any(|part| is_hidden(part) || part == "__MACOSX")
}

/// Whether the file's extension is one of `endings`, in any case. They are given with no dot.
pub(super) fn has_ending(path: &str, endings: &[&str]) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    endings.iter().any(|one| ending.eq_ignore_ascii_case(one))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// All of a path before the file's name, with its last separator. It is empty for a bare name.
pub(super) fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// A file's name without its ending. Notepad saves `a.kifr` as `a.kifr.txt`, which has two.
pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name);
    stem.strip_suffix(".kifr").unwrap_or(stem)
}
