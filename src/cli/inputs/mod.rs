//! Paths, folders, standard input and `-e`, as one stream of records.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use walkdir::WalkDir;

use super::Session;
use super::arguments::Sources;
use super::console::{CommandError, Status};
use super::files::{Output, cannot_read, is_record_name};
use crate::text::{Chunk, Records, Text, counted, joined, printable, text};

/// The most skipped files that are named.
const NAMED: usize = 200;

pub(super) enum Input {
    File(PathBuf),
    Standard,
    Inline(String),
}

/// An input that could not be read, or not to its end.
pub(super) struct Unread {
    pub(super) file: Arc<str>,
    pub(super) why: Text,
}

pub(super) struct Record {
    pub(super) file: Arc<str>,
    pub(super) chunk: Chunk,
}

impl Input {
    pub(super) fn at(path: &Path) -> Self {
        if path == Path::new("-") { Self::Standard } else { Self::File(path.to_owned()) }
    }

    pub(super) fn name(&self) -> Arc<str> {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::Standard => "-".into(),
            Self::Inline(_) => "-e".into(),
        }
    }

    pub(super) fn unread(&self, why: &Text) -> Unread {
        Unread { file: self.name(), why: cannot_read(self.name(), why) }
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read>, Unread> {
        Ok(match self {
            Self::File(path) => {
                Box::new(File::open(path).map_err(|error| self.unread(&Text::verbatim(error)))?)
            }
            Self::Standard => Box::new(io::stdin()),
            Self::Inline(text) => Box::new(io::Cursor::new(text.clone())),
        })
    }

    pub(super) fn chunks(
        &self,
        encoding: Option<&'static Encoding>,
    ) -> Result<Records<Box<dyn Read>>, Unread> {
        Ok(Records::new(
            self.open()?,
            if matches!(self, Self::Inline(_)) { Some(encoding_rs::UTF_8) } else { encoding },
        ))
    }

    /// The input's records, or only number `wanted`.
    pub(super) fn records(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
    ) -> impl Iterator<Item = Result<Record, Unread>> {
        self.pieces(encoding, wanted, |_| false)
    }

    /// As [`Self::records`], with [`Records::in_pieces`].
    fn pieces(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
        may_cut: fn(&str) -> bool,
    ) -> impl Iterator<Item = Result<Record, Unread>> {
        let (file, mut chunks) =
            (self.name(), Some(self.chunks(encoding).map(|records| records.in_pieces(may_cut))));
        let mut guessed = None;
        std::iter::from_fn(move || {
            let mut records = match chunks.take()? {
                Ok(records) => records,
                Err(unread) => return Some(Err(unread)),
            };
            loop {
                let mut chunk = match records.next()? {
                    Ok(chunk) => chunk,
                    Err(error) => return Some(Err(self.unread(&error.message()))),
                };
                guessed = guessed.or(chunk.guessed_encoding);
                match wanted.filter(|&wanted| wanted != chunk.number) {
                    Some(wanted) if chunk.is_last => {
                        return Some(Err(self.no_such_record(wanted, chunk.number)));
                    }
                    Some(_) => {}
                    None => {
                        chunk.guessed_encoding = guessed.take();
                        chunks = (wanted.is_none() || chunk.goes_on).then_some(Ok(records));
                        return Some(Ok(Record { file: file.clone(), chunk }));
                    }
                }
            }
        })
    }

    pub(super) fn no_such_record(&self, wanted: usize, count: usize) -> Unread {
        let count = counted(count as u64, "record", "件");
        self.unread(&text!(
            "it has {count}, and so no record {wanted}",
            "棋譜は {count}なので、{wanted} 件目はありません";
            count
        ))
    }
}

/// The inputs that some [`Sources`] name, in order.
pub(super) struct Inputs {
    pub(super) all: Vec<Result<Input, Unread>>,
    /// Files in folders that are not `.kifr` files.
    pub(super) skipped: Vec<PathBuf>,
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Inputs {
    /// Every file that `paths` name, whatever its ending.
    pub(super) fn any_files(paths: &[PathBuf]) -> Self {
        Self::at(paths, |_| true)
    }

    /// The files that `paths` name, and those in its folders that are `wanted`.
    fn at(paths: &[PathBuf], wanted: fn(&Path) -> bool) -> Self {
        let mut inputs = Self { all: Vec::new(), skipped: Vec::new() };
        for path in paths {
            match Input::at(path) {
                Input::File(folder) if folder.is_dir() => inputs.search(&folder, wanted),
                input => inputs.all.push(Ok(input)),
            }
        }
        inputs
    }

    fn find(sources: &Sources) -> Self {
        let mut inputs = Self::at(&sources.paths, is_record_name);
        inputs.all.extend(sources.inline.iter().cloned().map(Input::Inline).map(Ok));
        inputs
    }

    fn search(&mut self, folder: &Path, wanted: fn(&Path) -> bool) {
        let found = self.all.len();
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && wanted(entry.path()) => {
                    self.all.push(Ok(Input::File(entry.into_path())));
                }
                Ok(entry) => self.skipped.push(entry.into_path()),
                // The lock of an editor is a hidden link to nowhere.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => {}
                Err(error) => {
                    let why = error.io_error().map_or_else(
                        || {
                            text!(
                                "it is a loop of symbolic links",
                                "シンボリックリンクが循環しています"
                            )
                        },
                        Text::verbatim,
                    );
                    self.all.push(Err(Input::at(error.path().unwrap_or(folder)).unread(&why)));
                }
            }
        }
        if self.all.len() == found && !wanted(Path::new("")) {
            self.all.push(Err(Input::at(folder)
                .unread(&text!("it holds no .kifr file", ".kifr ファイルがありません"))));
        }
    }

    pub(super) fn records(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
    ) -> impl Iterator<Item = Result<Record, Unread>> {
        self.pieces(encoding, wanted, |_| false)
    }

    pub(super) fn pieces(
        self,
        encoding: Option<&'static Encoding>,
        wanted: Option<usize>,
        may_cut: fn(&str) -> bool,
    ) -> impl Iterator<Item = Result<Record, Unread>> {
        self.all.into_iter().flat_map(move |input| {
            let (input, unread) =
                input.map_or_else(|unread| (None, Some(Err(unread))), |input| (Some(input), None));
            input
                .into_iter()
                .flat_map(move |input| input.pieces(encoding, wanted, may_cut))
                .chain(unread)
        })
    }
}

impl Session {
    /// Finds the inputs, and names the files that are passed over.
    pub(super) fn inputs(&mut self, sources: &Sources) -> Inputs {
        let inputs = Inputs::find(sources);
        if !inputs.skipped.is_empty() {
            let names = inputs
                .skipped
                .iter()
                .take(NAMED)
                .map(|path| printable(&path.to_string_lossy()).into_owned());
            let names =
                joined(names.chain((inputs.skipped.len() > NAMED).then(|| "…".into())), "\n");
            self.console.notice(&text!(
                "these are not .kifr files, and are skipped:\n{names}",
                "次のファイルは .kifr ではないため、対象外です:\n{names}"
            ));
        }
        inputs
    }

    /// Gives each chunk to `handle`, and reports the inputs that cannot be read.
    pub(super) fn each(
        &mut self,
        sources: &Sources,
        mut handle: impl FnMut(&mut Self, &Record) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        for record in self.inputs(sources).records(self.encoding, sources.record) {
            match record {
                Ok(record) => handle(self, &record)?,
                Err(unread) => self.console.error(Status::Error, &unread.why),
            }
        }
        Ok(())
    }

    /// As [`Self::each`], for a command that makes one file and so takes one record.
    pub(super) fn only(
        &mut self,
        sources: &Sources,
        handle: impl FnMut(&mut Self, &Record) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let records = self.inputs(sources).records(self.encoding, sources.record);
        self.only_of(records, handle)
    }

    pub(super) fn only_of(
        &mut self,
        records: impl Iterator<Item = Result<Record, Unread>>,
        mut handle: impl FnMut(&mut Self, &Record) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let mut kept: Vec<Record> = Vec::new();
        for record in records {
            let record = record.map_err(|unread| unread.why)?;
            if kept.iter().any(|earlier| earlier.chunk.number > 0) {
                let file = printable(&record.file);
                return Err(text!(
                    "this takes one record, and {file} has another; pick one with `--record N`",
                    "扱える棋譜は一つですが、{file} にもう一つあります。`--record N` で選んでください"
                )
                .into());
            }
            kept.push(record);
        }
        kept.iter().try_for_each(|record| handle(self, record))
    }
}

impl Sources {
    /// An output that is none of these inputs.
    pub(super) fn output(&self, path: &Path) -> Result<Output, Text> {
        let found = Inputs::find(self).all.into_iter().flatten();
        let files: Vec<_> = found
            .filter_map(|input| if let Input::File(path) = input { Some(path) } else { None })
            .collect();
        Output::new(path, self.paths.iter().chain(&files).map(PathBuf::as_path))
    }
}
