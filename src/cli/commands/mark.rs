//! `kifu mark`, which reads a class's files and writes the sheet of marks.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use crate::cli::Session;
use crate::cli::arguments::{CheckFormat, MarkArguments};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::{Output, deliver, format_named, is_same_file, prints_to_file};
use crate::cli::inputs::{Input, Inputs, Record, Unread};
use crate::cli::signals::on_the_way_out;
use crate::text::limits::{ARCHIVE_BYTES, PROBLEMS};
use crate::text::{Style, Text, text};
use crate::tools::marking::{
    Class, ColumnChoice, FileContent, HandedFile, MarkSheet, MarkingOptions, SheetFormat,
    TeachersFile,
};
use crate::tools::problem::Problem;
use crate::tools::table::TableFormat;

/// Where the sheet goes, and in what form. It owns all that it needs, so that a signal's handler
/// can be given a clone.
#[derive(Clone)]
struct SheetWriter {
    format: SheetFormat,
    output: Option<Output>,
    style: Style,
}

impl SheetWriter {
    fn write(&self, sheet: &MarkSheet) -> Result<(), CommandError> {
        let mut written = sheet.render(self.format, self.style);
        // A spreadsheet takes a file for UTF-8 only if it has a byte-order mark.
        if self.format == SheetFormat::Csv && (self.output.is_some() || prints_to_file()) {
            written.insert(0, '\u{FEFF}');
        }
        deliver(&written, self.output.as_ref())
    }
}

impl Session {
    /// Marks the files one by one, and writes the sheet. A sheet of the marks so far is kept ready
    /// meanwhile, to be written if Ctrl-C comes.
    pub(in crate::cli) fn mark(&mut self, arguments: &MarkArguments) -> Result<(), CommandError> {
        let files = answer_files(arguments);
        let writer = SheetWriter {
            format: sheet_format(arguments)?,
            output: sheet_output(arguments, &files)?,
            style: self.console.style,
        };
        let mut class = self.open_class(arguments)?;

        let mut next_snapshot = Instant::now();
        for file in files {
            class.hand_in(self.read_answers(file, arguments));
            if Instant::now() >= next_snapshot {
                next_snapshot = keep_for_interrupt(&class, &writer);
            }
        }
        // The whole sheet is written below, so a signal must no longer write a part of it.
        on_the_way_out(None);

        let sheet = class.sheet();
        for notice in &sheet.notices {
            if notice.is_warning {
                self.console.warning(&notice.text);
            } else {
                self.console.notice(&notice.text);
            }
        }
        if !sheet.is_complete {
            self.console.raise(Status::Error);
        }
        if !sheet.is_decided() {
            self.console.raise(Status::Undecided);
        }
        writer.write(&sheet)
    }

    /// Reads the problems and the roster, which lists the students. That gives a class to which
    /// answers can be handed in.
    fn open_class(&mut self, arguments: &MarkArguments) -> Result<Class, Text> {
        let mut columns = Vec::new();
        for (role, heading) in &arguments.columns {
            columns.push(ColumnChoice::new(role, heading)?);
        }
        let options = MarkingOptions { columns, takes_latest: arguments.latest };

        // The text before the first record counts too, and one record more shows that there are
        // too many.
        let input = Input::at(&arguments.problems);
        let path = Some(input.name().to_string());
        let records = input.records(None, None).take(PROBLEMS + 2);
        let records: Vec<Record> =
            records.collect::<Result<_, _>>().map_err(|unread| unread.why)?;
        let text: String = records.iter().map(|record| record.chunk.text.as_str()).collect();
        let problems_file = TeachersFile { path, content: FileContent::text(text) };

        let records = records.iter().map(|record| (&*record.file, &record.chunk));
        let problems = Problem::set(records, &self.limits, |checked| {
            self.console.complain(&checked.snippets(self.console.error_style));
        })?;
        let problems = problems.ok_or_else(MarkSheet::problems_have_errors)?;

        let roster = arguments.roster.as_deref().map(Input::at).map(|input| TeachersFile {
            path: Some(input.name().to_string()),
            content: self.content_of(&input),
        });
        Class::new(problems, problems_file, roster, options)
    }

    /// Reads a file of answers. One that cannot be read becomes a row of the sheet. If it is not
    /// there at all, the user has probably mistyped its name, so the exit status is raised too.
    fn read_answers(
        &mut self,
        file: Result<Input, Unread>,
        arguments: &MarkArguments,
    ) -> HandedFile {
        let (name, content) = match file {
            Ok(input) => (input.name(), self.content_of(&input)),
            Err(unread) => (unread.file, FileContent::Unreadable(unread.why)),
        };
        let path = Path::new(&*name);
        let is_unreadable = matches!(content, FileContent::Unreadable(_));
        if is_unreadable && path != "-" && path.symlink_metadata().is_err() {
            self.console.raise(Status::Error);
        }

        let modified = path.metadata().and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH);
        HandedFile {
            path: name.to_string(),
            content,
            modified: modified.duration_since(UNIX_EPOCH).map_or(0, |age| age.as_millis() as u64),
            is_named: arguments.answers.iter().any(|named| named == path),
        }
    }

    /// Reads a file of answers or a roster, which may be text, a spreadsheet or an archive. A
    /// failure is kept as the content, for the class to report.
    fn content_of(&self, input: &Input) -> FileContent {
        let content = match input {
            Input::File(path) => File::open(path).and_then(|file| {
                if file.metadata()?.is_file() {
                    Ok(FileContent::read(file, self.encoding))
                } else {
                    self.content_of_stream(file)
                }
            }),
            Input::Standard | Input::Piped(..) | Input::Inline(_) => {
                self.content_of_stream(io::stdin())
            }
        };
        content.unwrap_or_else(|error| FileContent::Unreadable(Text::verbatim(error)))
    }

    /// Reads a pipe into memory first, since an archive is read from its end.
    fn content_of_stream(&self, stream: impl Read) -> io::Result<FileContent> {
        let mut bytes = Vec::new();
        stream.take(ARCHIVE_BYTES).read_to_end(&mut bytes)?;
        Ok(FileContent::read(Cursor::new(bytes), self.encoding))
    }
}

/// Has the sheet so far written if Ctrl-C comes, and says when to do so again. Making sheets must
/// take no more than a tenth of the time, unless each takes under a millisecond.
fn keep_for_interrupt(class: &Class, writer: &SheetWriter) -> Instant {
    let start = Instant::now();
    let sheet = class.sheet();
    let writer = writer.clone();
    on_the_way_out(Some(Box::new(move || drop(writer.write(&sheet)))));
    let cost = start.elapsed().saturating_sub(Duration::from_millis(1));
    Instant::now() + 10 * cost
}

/// The form of the sheet: that of `--format`, or else that of the output's name, or else text.
fn sheet_format(arguments: &MarkArguments) -> Result<SheetFormat, Text> {
    match (arguments.format, &arguments.output) {
        (Some(CheckFormat::Csv), _) => Ok(SheetFormat::Csv),
        (Some(CheckFormat::Json), _) => Ok(SheetFormat::Json),
        (Some(CheckFormat::Text), _) | (None, None) => Ok(SheetFormat::Text),
        (None, Some(path)) => match format_named(path)? {
            Some(TableFormat::Csv) => Ok(SheetFormat::Csv),
            Some(TableFormat::Json) => Ok(SheetFormat::Json),
            Some(TableFormat::Text | TableFormat::Markdown) => Ok(SheetFormat::Text),
            Some(TableFormat::Latex) | None => Err(text!(
                "a sheet is written as .csv, .json or .txt",
                "採点表は .csv、.json、.txt で書き出します"
            )),
        },
    }
}

/// The file for the sheet, if one is asked for. It may be none of the inputs, though it may be an
/// earlier sheet that lies among the answers.
fn sheet_output(
    arguments: &MarkArguments,
    files: &[Result<Input, Unread>],
) -> Result<Option<Output>, Text> {
    let Some(output) = &arguments.output else { return Ok(None) };
    let mut inputs: Vec<&PathBuf> = vec![&arguments.problems];
    inputs.extend(&arguments.roster);
    inputs.extend(&arguments.answers);
    for file in files {
        if let Ok(Input::File(path)) = file
            && !is_earlier_sheet(path, output)
        {
            inputs.push(path);
        }
    }
    Output::new(output, inputs.into_iter().map(PathBuf::as_path)).map(Some)
}

/// Whether `path` is the output file itself, and holds a sheet of marks. Marking a folder twice
/// with `-o answers/marks.csv` finds the first sheet among the answers, and may replace it.
fn is_earlier_sheet(path: &Path, output: &Path) -> bool {
    is_same_file(path, output)
        && File::open(path).is_ok_and(|file| FileContent::read(file, None).is_sheet_of_marks())
}

/// The files of answers. One that is reached in two ways is given once.
fn answer_files(arguments: &MarkArguments) -> Vec<Result<Input, Unread>> {
    let mut files = Inputs::any_files(&arguments.answers).all;
    let mut seen = BTreeSet::new();
    files.retain(|file| match file {
        Ok(Input::File(path)) => seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())),
        _ => true,
    });
    files
}
