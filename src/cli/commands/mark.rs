//! `kifu mark`.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::cli::Session;
use crate::cli::arguments::{CheckFormat, Mark};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::{Output, deliver, format_named, is_same_file, prints_to_file};
use crate::cli::inputs::{Input, Inputs, Record, Unread};
use crate::cli::signals::on_the_way_out;
use crate::text::limits::PROBLEMS;
use crate::text::{Text, decode, printable, text};
use crate::tools::problem::{Class, Problem, Sheet, SheetFormat};
use crate::tools::table::TableFormat;

impl Session {
    pub(in crate::cli) fn mark(&mut self, arguments: &Mark) -> Result<(), CommandError> {
        let (format, files) = (sheet_format(arguments)?, answer_files(arguments));
        let paths = files
            .iter()
            .flatten()
            .filter_map(|input| if let Input::File(path) = input { Some(path) } else { None });
        let inputs =
            paths.chain(&arguments.answers).chain(&arguments.roster).chain([&arguments.problems]);
        let output = arguments
            .output
            .as_deref()
            .map(|path| Output::new(path, inputs.map(PathBuf::as_path)))
            .transpose()?;
        let records = Input::at(&arguments.problems).records(None, None).take(PROBLEMS + 2);
        let records = records.collect::<Result<_, _>>().map_err(|unread| unread.why)?;
        let problems = self.problems(records, Status::Error)?.ok_or_else(Sheet::unsound)?;
        let roster = arguments
            .roster
            .as_deref()
            .map(Input::at)
            .map(|roster| self.text_of(&roster).map_err(|why| roster.unread(&why).why));
        let mut class = Class::new(problems, &roster.transpose()?.unwrap_or_default());
        // A spreadsheet takes a file for UTF-8 only if it has a byte-order mark.
        let mark = if format == SheetFormat::Csv && (output.is_some() || prints_to_file()) {
            "\u{FEFF}"
        } else {
            ""
        };
        let write = move |sheet: &Sheet| {
            deliver(&format!("{mark}{}", sheet.render(format)), output.as_ref())
        };
        let mut saved = Instant::now();
        for file in files {
            self.hand_in(file, &mut class);
            // Keeping the sheet ready for Ctrl-C may take no more than a small part of the time.
            if Instant::now() >= saved {
                let (start, sheet, write) =
                    (Instant::now(), class.sheet(self.console.style), write.clone());
                on_the_way_out(Some(Box::new(move || drop(write(&sheet)))));
                saved =
                    Instant::now() + 10 * start.elapsed().saturating_sub(Duration::from_millis(1));
            }
        }
        on_the_way_out(None);
        let sheet = class.sheet(self.console.style);
        self.console.raise(if sheet.is_decided() { Status::Holds } else { Status::Undecided });
        write(&sheet)
    }

    /// A file that is named but not there is a wrong call. Any other that cannot be read is only a
    /// row.
    fn hand_in(&mut self, file: Result<Input, Unread>, class: &mut Class) {
        let (name, text) = match file {
            Ok(input) => (input.name(), self.text_of(&input)),
            Err(Unread { file, why }) => (file, Err(why)),
        };
        let is_missing =
            &*name != "-" && Path::new(&*name).symlink_metadata().is_err() && text.is_err();
        self.console.raise(if is_missing { Status::Error } else { Status::Holds });
        let shown = printable(&name).into_owned();
        for stray in class.hand_in(&name, text.as_deref()) {
            self.console.notice(&text!("{shown}: {stray}", "{shown}: {stray}"; stray));
        }
    }

    fn text_of(&mut self, input: &Input) -> Result<String, Text> {
        let reader: Box<dyn Read> = match input {
            Input::File(path) => Box::new(File::open(path).map_err(Text::verbatim)?),
            other => other.open().map_err(|unread| unread.why)?,
        };
        let (text, guessed) = decode(reader, self.encoding)?;
        if let Some(encoding) = guessed {
            let name = printable(&input.name()).into_owned();
            self.console.notice(&text!(
                "{name} is not UTF-8, and was read as {encoding}",
                "{name} は UTF-8 ではないため、{encoding} として読みました"
            ));
        }
        Ok(text)
    }

    /// The problems of a sheet, or `None` with the status `faulty` if any has errors.
    pub(super) fn problems(
        &mut self,
        records: Vec<Record>,
        faulty: Status,
    ) -> Result<Option<Vec<Problem>>, Text> {
        let records = records.iter().map(|Record { file, chunk }| (&**file, chunk));
        let problems = Problem::set(records, &self.limits, |checked| {
            self.console.complain(&checked.snippets(self.console.error_style));
        })?;
        self.console.raise(if problems.is_some() { Status::Holds } else { faulty });
        Ok(problems)
    }
}

fn sheet_format(arguments: &Mark) -> Result<SheetFormat, Text> {
    Ok(match (arguments.format, &arguments.output) {
        (Some(CheckFormat::Csv), _) => SheetFormat::Csv,
        (Some(CheckFormat::Json), _) => SheetFormat::Json,
        (Some(CheckFormat::Text), _) | (None, None) => SheetFormat::Text,
        (None, Some(path)) => match format_named(path)? {
            Some(TableFormat::Csv) => SheetFormat::Csv,
            Some(TableFormat::Json) => SheetFormat::Json,
            Some(TableFormat::Text | TableFormat::Markdown) => SheetFormat::Text,
            Some(TableFormat::Latex) | None => {
                return Err(text!(
                    "a sheet is written as .csv, .json or .txt",
                    "採点表は .csv、.json、.txt で書き出します"
                ));
            }
        },
    })
}

/// The files of answers, each once. The problems, the roster and an earlier sheet may share their
/// folder.
fn answer_files(arguments: &Mark) -> Vec<Result<Input, Unread>> {
    let is_sheet = |path: &Path| {
        let mut start = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        String::from_utf8_lossy(&start).trim_start_matches('\u{FEFF}').starts_with(Sheet::OPENING)
    };
    let named: BTreeSet<_> = arguments.answers.iter().map(PathBuf::as_path).collect();
    let is_teachers = |path: &Path| {
        !named.contains(path)
            && (arguments
                .roster
                .iter()
                .chain([&arguments.problems])
                .any(|own| is_same_file(own, path))
                || is_sheet(path))
    };
    let (mut files, mut seen) = (Inputs::any_files(&arguments.answers).all, BTreeSet::new());
    files.retain(|file| match file {
        Ok(Input::File(path)) => {
            !is_teachers(path) && seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))
        }
        _ => true,
    });
    files
}
