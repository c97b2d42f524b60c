use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::console;
use super::console::CommandError;
use crate::text::{Text, printable, text};
use crate::tools::table::TableFormat;

static WRITING: Mutex<()> = Mutex::new(());

/// Waits for any write in hand, and keeps others from starting. A signal takes this before it ends
/// the program, so that it leaves no temporary file behind.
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

/// Whether two names lead to one ordinary file.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Whether `path` is the ordinary file that a standard stream has open.
fn is_open_as(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file()
        && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

/// Whether standard output has been sent to an ordinary file.
pub(crate) fn prints_to_file() -> bool {
    Handle::stdout().and_then(|output| output.as_file().metadata()).is_ok_and(|file| file.is_file())
}

/// Gives `text` to a file, or else to standard output.
pub(crate) fn deliver(text: &str, output: Option<&Output>) -> Result<(), CommandError> {
    match output {
        Some(output) => Ok(output.write(text.as_bytes())?),
        None => Ok(console::output().write_all(text.as_bytes())?),
    }
}

pub(crate) fn is_record_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("kifr"))
}

/// The format that the name of a file for a table or a sheet asks for; `None` for a figure. A name
/// that promises a format which kifu cannot write is refused.
pub(crate) fn format_named(path: &Path) -> Result<Option<TableFormat>, Text> {
    const FOREIGN: &str = "doc docx eps gif htm html jpeg jpg kifr numbers ods odt pptx proof tsv xls xlsx xml yaml yml";
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if FOREIGN.split(' ').any(|foreign| foreign == ending) {
        return Err(text!(
            "this cannot be written as a .{ending} file; a name such as .csv, .json or .txt gives the format, or else `--format`",
            ".{ending} ファイルには書き出せません。形式は .csv、.json、.txt などの名前か `--format` で指定してください"
        ));
    }
    Ok(Some(match ending.as_str() {
        "svg" | "pdf" | "png" => return Ok(None),
        "tex" => TableFormat::Latex,
        "csv" => TableFormat::Csv,
        "json" | "jsonl" | "ndjson" => TableFormat::Json,
        "md" | "markdown" => TableFormat::Markdown,
        _ => TableFormat::Text,
    }))
}

/// A file that is to be written. Every file that kifu writes goes through here.
#[derive(Clone)]
pub(crate) struct Output(PathBuf);

impl Output {
    /// For a record, which may replace another.
    pub(crate) fn for_record(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// For anything else. It is refused if, under any name, it is a record or one of the `inputs`,
    /// in which `-` is standard input.
    pub(crate) fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Text> {
        let is_input = |input: &Path| {
            if input == "-" { is_open_as(path, Handle::stdin()) } else { is_same_file(path, input) }
        };
        let is_record = path.is_file()
            && (is_record_name(path)
                || fs::canonicalize(path).is_ok_and(|real| is_record_name(&real)));
        let name = printable(&path.to_string_lossy()).into_owned();
        if inputs.into_iter().any(is_input) {
            Err(text!(
                "{name} is an input, and would be lost; give the output another name",
                "{name} は入力なので、失われてしまいます。出力には別の名前を付けてください"
            ))
        } else if is_record {
            Err(text!(
                "{name} is a record, and would be lost; give the output another name",
                "{name} は棋譜なので、失われてしまいます。出力には別の名前を付けてください"
            ))
        } else {
            let output = Self::for_record(path);
            output.check_writable().map(|()| output).map_err(|error| cannot_write(&name, &error))
        }
    }

    /// A file that is marked read-only is not replaced, even by a user who could.
    fn check_writable(&self) -> io::Result<()> {
        match fs::metadata(&self.0) {
            Ok(existing) if existing.is_file() && existing.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            Ok(existing) if existing.is_file() => {
                File::options().append(true).open(&self.0).map(drop)
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    /// Gives the file all of `content`, or leaves it as it was. It keeps its owner and mode, and a
    /// symbolic link keeps pointing at it. A device, a pipe, or the file that standard output or
    /// standard error already is, is written to and never replaced.
    pub(crate) fn write(&self, mut content: impl Read) -> Result<(), Text> {
        let path = &*self.0;
        let written = if is_open_as(path, Handle::stdout()) {
            let mut output = console::output();
            io::copy(&mut content, &mut *output).and_then(|_| output.flush())
        } else if is_open_as(path, Handle::stderr()) {
            io::copy(&mut content, &mut io::stderr()).map(drop)
        } else if path.exists() && !path.is_file() {
            console::output().flush().ok();
            File::create(path).and_then(|mut device| io::copy(&mut content, &mut device)).map(drop)
        } else {
            self.replace(content)
        };
        written.map_err(|error| cannot_write(path.display(), &error))
    }

    fn replace(&self, mut content: impl Read) -> io::Result<()> {
        let _writing = hold_writes();
        self.check_writable()?;
        let mut options = AtomicWriteFile::options();
        #[cfg(unix)]
        atomic_write_file::unix::OpenOptionsExt::preserve_owner(&mut options, true);
        let mut file =
            options.open(fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone()))?;
        io::copy(&mut content, &mut file)?;
        file.commit()
    }
}
