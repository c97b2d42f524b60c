//! Writing files, so that a user never loses one: an input or a record is not overwritten by mistake,
//! and a file is replaced whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::console::{self, CommandError};
use crate::text::{Text, printable, text};
use crate::tools::table::{TableFile, TableFormat};

/// Extensions that promise a format in which kifu writes no table. They are refused, so that
/// `-o marks.xlsx` does not give plain text under a misleading name.
const FOREIGN_EXTENSIONS: [&str; 20] = [
    "doc", "docx", "eps", "gif", "htm", "html", "jpeg", "jpg", "kifr", "numbers", "ods", "odt",
    "pptx", "proof", "tsv", "xls", "xlsx", "xml", "yaml", "yml",
];

/// Waits for any write in hand, and keeps others from starting. A signal takes this lock before it
/// ends the program, so that no temporary file is left behind.
pub(crate) fn hold_writes() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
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

/// Whether two names lead to one ordinary file.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Whether `path` is the ordinary file that a standard stream has open. After `> out.txt`, for
/// example, `out.txt` is open as standard output.
fn is_open_as(path: &Path, stream: io::Result<Handle>) -> bool {
    let Ok(stream) = stream else { return false };
    path.is_file() && Handle::from_path(path).is_ok_and(|file| file == stream)
}

/// Whether standard output has been sent to an ordinary file. `kifu mark` then starts its CSV with
/// the byte-order mark that a spreadsheet needs.
pub(crate) fn prints_to_file() -> bool {
    let Ok(output) = Handle::stdout() else { return false };
    output.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Writes `text` to a file, or to standard output if there is none.
pub(crate) fn deliver(text: &str, output: Option<&Output>) -> Result<(), CommandError> {
    match output {
        Some(output) => Ok(output.write(text.as_bytes())?),
        None => Ok(console::output().write_all(text.as_bytes())?),
    }
}

/// Whether a name ends in `.kifr`, in either case of letters.
pub(crate) fn is_record_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kifr"))
}

/// Whether `path` is an existing record, or a symbolic link to one.
fn is_record(path: &Path) -> bool {
    let leads_to_record = || fs::canonicalize(path).is_ok_and(|real| is_record_name(&real));
    path.is_file() && (is_record_name(path) || leads_to_record())
}

/// Returns the format that a file's name asks of a table or a sheet of marks, or `None` if it asks
/// for a figure. A name that promises a format which kifu cannot write is refused.
pub(crate) fn format_named(path: &Path) -> Result<Option<TableFormat>, Text> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "svg" | "pdf" | "png" => Ok(None),
        "tex" => Ok(Some(TableFormat::Latex)),
        "csv" => Ok(Some(TableFormat::Csv)),
        "json" | "jsonl" | "ndjson" => Ok(Some(TableFormat::Json)),
        "md" | "markdown" => Ok(Some(TableFormat::Markdown)),
        foreign if FOREIGN_EXTENSIONS.contains(&foreign) => Err(text!(
            "this cannot be written as a .{foreign} file; a name such as .csv, .json or .txt gives the format, or else `--format`",
            ".{foreign} ファイルには書き出せません。形式は .csv、.json、.txt などの名前か `--format` で指定してください"
        )),
        _ => Ok(Some(TableFormat::Text)),
    }
}

/// A file that is to be written. Every file that kifu writes goes through here, except the REPL's
/// history. A command makes one before its work starts, so that a bad name is refused early.
#[derive(Clone)]
pub(crate) struct Output {
    path: PathBuf,
}

impl Output {
    /// Names the file for a record, which may replace another record.
    pub(crate) fn for_record(path: &Path) -> Self {
        Self { path: path.to_owned() }
    }

    /// Names the file for anything but a record. It is refused if it may not be written, or if under
    /// any name it is a record or one of the `inputs`, in which `-` is standard input.
    pub(crate) fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Text> {
        Self::checked(path, inputs, is_record(path))
    }

    /// Does as [`Self::new`] for a record that is made from `inputs`, which may replace another record.
    pub(crate) fn for_new_record<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Text> {
        Self::checked(path, inputs, false)
    }

    fn checked<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
        would_lose_record: bool,
    ) -> Result<Self, Text> {
        let name = printable(&path.to_string_lossy()).into_owned();
        let is_this_file = |input: &Path| {
            if input == "-" { is_open_as(path, Handle::stdin()) } else { is_same_file(path, input) }
        };
        if inputs.into_iter().any(is_this_file) {
            return Err(text!(
                "{name} is an input, and would be lost; give the output another name",
                "{name} は入力なので、失われてしまいます。出力には別の名前を付けてください"
            ));
        }
        if would_lose_record {
            return Err(text!(
                "{name} is a record, and would be lost; give the output another name",
                "{name} は棋譜なので、失われてしまいます。出力には別の名前を付けてください"
            ));
        }
        let output = Self { path: path.to_owned() };
        output.check_writable().map_err(|error| cannot_write(&name, &error))?;
        Ok(output)
    }

    /// Refuses an existing file that this user may not write, since replacing it would need only the
    /// right to write its folder. A file that is marked read-only is refused even to root.
    fn check_writable(&self) -> io::Result<()> {
        let existing = match fs::metadata(&self.path) {
            Ok(existing) => existing,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(error),
        };
        if existing.is_file() {
            if existing.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            File::options().append(true).open(&self.path)?;
        }
        Ok(())
    }

    /// Gives the file all of `content`, or leaves it as it was. A symbolic link keeps pointing at it.
    /// A device, a pipe, or the file that standard output or standard error already is, is written
    /// to and never replaced.
    pub(crate) fn write(&self, content: impl Read) -> Result<(), Text> {
        self.write_or_replace(content).map_err(|error| cannot_write(self.path.display(), &error))
    }

    fn write_or_replace(&self, mut content: impl Read) -> io::Result<()> {
        let path = &self.path;
        if is_open_as(path, Handle::stdout()) {
            let mut output = console::output();
            io::copy(&mut content, &mut *output)?;
            output.flush()?;
        } else if is_open_as(path, Handle::stderr()) {
            io::copy(&mut content, &mut io::stderr())?;
        } else if path.exists() && !path.is_file() {
            // The device may be where standard output goes, so what has been printed goes first.
            let _ = console::output().flush();
            io::copy(&mut content, &mut File::create(path)?)?;
        } else {
            self.replace(content)?;
        }
        Ok(())
    }

    /// Writes a new file, and renames it over any old one. The new file gets the old one's mode, and
    /// its owner and group as far as this user may give it those.
    fn replace(&self, mut content: impl Read) -> io::Result<()> {
        let _writing = hold_writes();
        self.check_writable()?;
        let real_path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let mut file = AtomicWriteFile::open(&real_path)?;
        #[cfg(unix)]
        keep_group(&real_path, file.as_file());
        io::copy(&mut content, &mut file)?;
        file.commit()
    }
}

impl TableFile for Output {
    fn replace(&self, csv: &str) -> Result<(), Text> {
        self.write(csv.as_bytes())
    }

    /// The line goes in one write, so that a run which is killed leaves no part of a row.
    fn append(&self, line: &str) -> Result<(), Text> {
        let _writing = hold_writes();
        let file = File::options().append(true).open(&self.path);
        let appended = file.and_then(|mut file| file.write_all(line.as_bytes()));
        appended.map_err(|error| cannot_write(self.path.display(), &error))
    }
}

/// Gives `new` the group of the file at `old`, if this user is a member of it.
///
/// `AtomicWriteFile` tries to keep the owner and the group in one step, which fails as a whole on a
/// colleague's file. Without its group, the colleague could no longer write it.
#[cfg(unix)]
fn keep_group(old: &Path, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    if let Ok(old) = fs::metadata(old) {
        let _ = fchown(new, None, Some(old.gid()));
    }
}
