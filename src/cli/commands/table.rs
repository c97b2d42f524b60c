//! `kifu table`. Its subjects and their options are the games'.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueEnum};

use crate::cli::arguments::Sources;
use crate::cli::console::{Failure, Status};
use crate::cli::files::{Output, deliver, format_ending};
use crate::cli::help::say;
use crate::cli::inputs::Record;
use crate::cli::signals::on_the_way_out;
use crate::cli::{Session, help};
use crate::model::{Arguments, Parameter, Row, Subject, Table, check_table_size};
use crate::play::{Context, Depth, GAMES, record};
use crate::text::{Text, joined, text};
use crate::tools::report::Checked;
use crate::tools::table::{Printout, TableFormat};

#[derive(Args)]
pub(in crate::cli) struct TableArguments {
    #[command(subcommand)]
    call: Call,
    #[arg(help = say!("A grid as a paper would print it (text, markdown), or a row a cell (csv, json) [default: from the output's name, or text]", "論文のような表（text、markdown）か、マスごとに一行（csv、json） [既定: 出力先の名前に従う。なければ text]"))]
    #[arg(long, global = true)]
    format: Option<Layout>,
    #[arg(help = say!("Write to this file; a name that ends in .svg gets a figure, for a table that has one", "このファイルに書き出す。名前が .svg で終われば図にする（図のある表のみ）"))]
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    Text,
    Csv,
    Markdown,
    Json,
}

impl From<Layout> for TableFormat {
    fn from(layout: Layout) -> Self {
        match layout {
            Layout::Text => Self::Text,
            Layout::Csv => Self::Csv,
            Layout::Markdown => Self::Markdown,
            Layout::Json => Self::Json,
        }
    }
}

/// A subject, and what was given for it.
struct Call {
    subject: &'static Subject,
    arguments: Arguments,
    sources: Option<Sources>,
}

fn subjects() -> impl Iterator<Item = &'static Subject> {
    GAMES.iter().flat_map(|game| game.tables)
}

impl clap::Subcommand for Call {
    fn augment_subcommands(table: clap::Command) -> clap::Command {
        let option = |parameter: &Parameter| {
            let option = Arg::new(parameter.name)
                .long(parameter.name)
                .help(help::worded(&(parameter.about)()));
            match parameter.value {
                Some(value) => option.value_name(value).action(ArgAction::Append),
                None => option.action(ArgAction::Set).num_args(0).default_missing_value(""),
            }
        };
        table.subcommands(subjects().map(|subject| {
            let command = clap::Command::new(subject.name);
            let command =
                if subject.left_out.is_some() { Sources::augment_args(command) } else { command };
            command
                .about(help::worded(&(subject.about)()))
                .after_help(help::examples(&[&format!(
                    "table {} {}",
                    subject.name, subject.example
                )]))
                .args(subject.parameters.iter().map(option))
        }))
    }

    fn augment_subcommands_for_update(table: clap::Command) -> clap::Command {
        Self::augment_subcommands(table)
    }

    fn has_subcommand(name: &str) -> bool {
        subjects().any(|subject| subject.name == name)
    }
}

impl FromArgMatches for Call {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (subject, given) = subjects()
            .find_map(|subject| Some((subject, matches.subcommand_matches(subject.name)?)))
            .ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        let values = subject.parameters.iter().filter_map(|Parameter { name, .. }| {
            Some((*name, joined(given.get_many::<String>(name)?, ",")))
        });
        let sources = subject.left_out.map(|_| Sources::from_arg_matches(given)).transpose()?;
        Ok(Self { subject, arguments: Arguments(values.collect()), sources })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|call| *self = call)
    }
}

impl Session {
    pub(in crate::cli) fn table(
        &mut self,
        TableArguments { call, format, output }: TableArguments,
    ) -> Result<(), Failure> {
        let format = match (format, &output) {
            (Some(layout), _) => Some(layout.into()),
            (None, Some(path)) => format_named(path)?,
            (None, None) => Some(TableFormat::Text),
        };
        let open = |path: PathBuf| {
            call.sources
                .as_ref()
                .map_or_else(|| Output::new(&path, []), |sources| sources.output(&path))
        };
        let output = output.map(open).transpose()?;
        let Some(format) = format else {
            let figure = call.subject.figure.ok_or_else(no_figure)?(
                &call.arguments,
                self.console.style.language,
            )?;
            return deliver(&figure.document(), output.as_ref());
        };
        let Table { columns, legend, rows } =
            (call.subject.table)(&call.arguments, &self.limits.budget)?;
        let legend = legend.map(|legend| self.console.style.say(&legend));
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        let printout = Arc::new(Mutex::new(Printout { columns, legend, rows: Vec::new() }));
        let (so_far, destination) = (printout.clone(), output.clone());
        on_the_way_out(Some(Box::new(move || {
            let so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
            if !so_far.rows.is_empty() {
                let _ = deliver(&so_far.render(format), destination.as_ref());
            }
        })));
        let lock = || printout.lock().unwrap_or_else(PoisonError::into_inner);
        rows.for_each(|row| lock().rows.push(row));
        self.rows_of_records(&call, |rows| {
            lock().rows.extend(rows);
            check_table_size(lock().rows.len() as u64)
        })?;
        on_the_way_out(None);
        if !lock().rows.iter().all(|row| row.is_decided) {
            self.console.raise(Status::Undecided);
            self.console.notice(&text!(
                "some cells are undecided; `--time` gives each one longer",
                "未決定のマスがあります。`--time` で各マスの時間を延ばせます"
            ));
        }
        deliver(&lock().render(format), output.as_ref())
    }

    fn rows_of_records(
        &mut self,
        Call { subject, arguments, sources }: &Call,
        add: impl Fn(Vec<Row>) -> Result<(), Text>,
    ) -> Result<(), Failure> {
        let Some((sources, left_out)) = sources.as_ref().zip(subject.left_out) else {
            return Ok(());
        };
        self.each(sources, |session, Record { file, chunk }| {
            let Some(played) = &record::play(chunk, Context::new(&session.limits, Depth::Claims))
            else {
                return Ok(());
            };
            let checked = Checked { file, chunk, played, answer: None };
            session.diagnose(&checked);
            match played
                .valid_position()
                .map(|position| position.rows(subject.name, played.title(), arguments))
            {
                Some(Some(rows)) => add(rows)?,
                Some(None) => session.console.notice(&left_out(&checked.name())),
                None => {}
            }
            Ok(())
        })
    }
}

/// The format that a file's name asks for; `None` for a figure.
fn format_named(path: &Path) -> Result<Option<TableFormat>, Text> {
    Ok(Some(match format_ending(path)?.as_str() {
        "svg" => return Ok(None),
        "csv" => TableFormat::Csv,
        "json" | "jsonl" | "ndjson" => TableFormat::Json,
        "md" | "markdown" => TableFormat::Markdown,
        _ => TableFormat::Text,
    }))
}

fn no_figure() -> Text {
    let drawn = subjects().filter(|subject| subject.figure.is_some());
    let names = joined(drawn.map(|subject| format!("`{}`", subject.name)), ", ");
    text!("only these tables have a figure: {names}", "図にできる表は {names} だけです")
}
