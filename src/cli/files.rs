use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text::{Text, printable, text};

static WRITING: Mutex<()> = Mutex::new(());

/// Waits for any write in hand, and keeps others from starting. Ctrl-C takes this before it ends the
/// program, so that it leaves no temporary file behind.
pub(crate) fn hold_writes() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn cannot_read(name: impl Display, why: &Text) -> Text {
    let name = printable(&name.to_string()).into_owned();
    text!("cannot read {name}: {why}", "{name} を読めません: {why}"; why)
}

pub(crate) fn cannot_write(name: impl Display, error: &io::Error) -> Text {
    let name = printable(&name.to_string()).into_owned();
    text!("cannot write {name}: {error}", "{name} に書き込めません: {error}")
}

/// Gives `path` all of `content`, or leaves it as it was. It keeps its permissions, and a symbolic
/// link keeps pointing at it.
pub(crate) fn write_atomically(path: &Path, content: impl Read) -> Result<(), Text> {
    let _writing = hold_writes();
    replace(path, content).map_err(|error| cannot_write(path.display(), &error))
}

fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        Ok(existing) => Some(existing),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must be written to, and never replaced.
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    let target =
        if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = target.parent().unwrap_or(&target);
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut temporary = tempfile::Builder::new().prefix(".kifu-").make_in(folder, create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut content, temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map(drop).map_err(|failure| failure.error)
}
