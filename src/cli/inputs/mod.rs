//! The inputs that a call names, with its folders searched, as one stream of records.

mod input;

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use walkdir::WalkDir;

pub(super) use input::{Input, MayCut, NEVER_CUT, Record, Unread};

use super::Session;
use super::arguments::Sources;
use super::console::{CommandError, Status};
use super::files::{Output, is_record_name};
use crate::text::{Text, joined, printable, text};

/// The most skipped files that are named.
const MOST_NAMED: usize = 200;

/// The inputs that some paths name, in order.
#[derive(Default)]
pub(super) struct Inputs {
    /// Each input, or an error in the place of one that a folder's search could not reach. A folder
    /// that should hold records and has none is such an error too.
    pub(super) all: Vec<Result<Input, Unread>>,
    /// The files in folders that are not of the kind that was wanted.
    pub(super) skipped: Vec<PathBuf>,
}

/// Which of a folder's files are inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WantedFiles {
    Records,
    All,
}

impl Inputs {
    /// Every file that `paths` name or hold, whatever its ending. `kifu mark` finds answers by
    /// this, since they need not be `.kifr` files.
    pub(super) fn any_files(paths: &[PathBuf]) -> Self {
        Self::at(paths, WantedFiles::All)
    }

    /// The files that `sources` name, the `.kifr` files in its folders, and then its texts.
    fn of(sources: &Sources) -> Self {
        let mut inputs = Self::at(&sources.paths, WantedFiles::Records);
        for text in &sources.inline {
            inputs.all.push(Ok(Input::Inline(text.clone())));
        }
        inputs
    }

    fn at(paths: &[PathBuf], wanted: WantedFiles) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            match Input::at(path) {
                Input::File(folder) if folder.is_dir() => inputs.search(&folder, wanted),
                input => inputs.all.push(Ok(input)),
            }
        }
        inputs
    }

    /// Adds the files below a folder, in the order of their names. Hidden ones are passed over.
    fn search(&mut self, folder: &Path, wanted: WantedFiles) {
        let found_before = self.all.len();
        let is_wanted = |path: &Path| wanted == WantedFiles::All || is_record_name(path);
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    self.all.push(Ok(Input::File(entry.into_path())));
                }
                Ok(entry) => self.skipped.push(entry.into_path()),
                // An editor's lock is a hidden link to nowhere.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => {}
                Err(error) => {
                    let input = Input::at(error.path().unwrap_or(folder));
                    self.all.push(Err(input.unread(&walk_error(&error))));
                }
            }
        }
        if wanted == WantedFiles::Records && self.all.len() == found_before {
            let why = text!("it holds no .kifr file", ".kifr ファイルがありません");
            self.all.push(Err(Input::at(folder).unread(&why)));
        }
    }

    /// The records of all the inputs, or only number `wanted` of each.
    pub(super) fn records(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
    ) -> impl Iterator<Item = Result<Record, Unread>> {
        self.pieces(encoding, wanted, NEVER_CUT)
    }

    /// As [`Self::records`], but a very long record comes in pieces if `may_cut` allows that.
    pub(super) fn pieces(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
        may_cut: MayCut,
    ) -> impl Iterator<Item = Result<Record, Unread>> {
        type Stream = Box<dyn Iterator<Item = Result<Record, Unread>>>;
        self.all.into_iter().flat_map(move |input| -> Stream {
            match input {
                Ok(input) => Box::new(input.pieces(encoding, wanted, may_cut)),
                Err(unread) => Box::new(std::iter::once(Err(unread))),
            }
        })
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Says why a folder's search failed. walkdir's only error that is not one of I/O is a loop.
fn walk_error(error: &walkdir::Error) -> Text {
    match error.io_error() {
        Some(error) => Text::verbatim(error),
        None => text!("it is a loop of symbolic links", "シンボリックリンクが循環しています"),
    }
}

impl Session {
    /// Finds the inputs, and names the files that are passed over.
    pub(super) fn inputs(&mut self, sources: &Sources) -> Inputs {
        let inputs = Inputs::of(sources);
        if !inputs.skipped.is_empty() {
            let named = inputs.skipped.iter().take(MOST_NAMED);
            let mut names =
                joined(named.map(|path| printable(&path.to_string_lossy()).into_owned()), "\n");
            if inputs.skipped.len() > MOST_NAMED {
                names += "\n…";
            }
            self.console.notice(&text!(
                "these are not .kifr files, and are skipped:\n{names}",
                "次のファイルは .kifr ではないため、対象外です:\n{names}"
            ));
        }
        inputs
    }

    /// Gives each record to `handle`, and reports the inputs that cannot be read.
    pub(super) fn each(
        &mut self,
        sources: &Sources,
        handle: impl FnMut(&mut Self, &Record) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let inputs = self.inputs(sources);
        self.each_of(inputs, sources.record, handle)
    }

    /// As `each`, for `inputs` that have been found, of which only record number `wanted` may count.
    pub(super) fn each_of(
        &mut self,
        inputs: Inputs,
        wanted: Option<usize>,
        mut handle: impl FnMut(&mut Self, &Record) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        for record in inputs.records(self.encoding, wanted) {
            match record {
                Ok(record) => handle(self, &record)?,
                Err(unread) => self.console.error(Status::Error, &unread.why),
            }
        }
        Ok(())
    }

    /// As `each`, for a command that takes one record, such as `compose` or `solve --proof`. If
    /// there is a second, that is an error, and nothing is handled.
    pub(super) fn only(
        &mut self,
        sources: &Sources,
        mut handle: impl FnMut(&mut Self, &Record) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        // The text before the record is handled too, since it may have errors.
        let mut kept: Vec<Record> = Vec::new();
        for record in self.inputs(sources).records(self.encoding, sources.record) {
            let record = record.map_err(|unread| unread.why)?;
            if kept.iter().any(|earlier| earlier.chunk.number > 0) {
                let file = printable(&record.file);
                let why = text!(
                    "this takes one record, and {file} has another; pick one with `--record N`",
                    "扱える棋譜は一つですが、{file} にもう一つあります。`--record N` で選んでください"
                );
                return Err(why.into());
            }
            kept.push(record);
        }
        kept.iter().try_for_each(|record| handle(self, record))
    }
}

impl Sources {
    /// The file to write at `path`. It is refused if it is one of these inputs.
    pub(super) fn output(&self, path: &Path) -> Result<Output, Text> {
        let mut inputs = self.paths.clone();
        for input in Inputs::of(self).all {
            if let Ok(Input::File(found)) = input {
                inputs.push(found);
            }
        }
        Output::new(path, inputs.iter().map(PathBuf::as_path))
    }
}
