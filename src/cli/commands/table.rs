//! `kifu table`. Its subjects and their options are the games'.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueEnum};

use crate::cli::arguments::Sources;
use crate::cli::console::{Failure, Status};
use crate::cli::files::write_atomically;
use crate::cli::inputs::Record;
use crate::cli::{Session, help};
use crate::model::{Arguments, Parameter, Subject, Table, check_table_size};
use crate::play::{Context, Depth, GAMES, record};
use crate::text::{Text, joined, text};
use crate::tools::report::Checked;
use crate::tools::table::{Printout, TableFormat};

#[derive(Args)]
pub(in crate::cli) struct TableArguments {
    #[command(subcommand)]
    call: Call,
    /// A grid as a paper would print it (text, markdown), or a row a cell (csv, json)
    #[arg(long, global = true, default_value = "text")]
    format: Layout,
    /// Write to this file; a name that ends in .svg gets a figure, for a table that has one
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
            let option =
                Arg::new(parameter.name).long(parameter.name).help(help::say(&(parameter.about)()));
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
                .about(help::say(&(subject.about)()))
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
        let is_figure = output.as_ref().is_some_and(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        });
        let text = if is_figure {
            let figure = call.subject.figure.ok_or_else(no_figure)?;
            figure(&call.arguments, self.console.style.language)?.document()
        } else {
            self.compute(&call)?.render(format.into())
        };
        match output {
            Some(path) => Ok(write_atomically(&path, text.as_bytes())?),
            None => self.console.print(&text),
        }
    }

    fn compute(
        &mut self,
        Call { subject, arguments, sources }: &Call,
    ) -> Result<Printout, Failure> {
        let Table { columns, legend, rows } = (subject.table)(arguments, &self.limits.budget)?;
        let mut rows: Vec<_> = rows.collect();
        if let Some((sources, left_out)) = sources.as_ref().zip(subject.left_out) {
            self.each(sources, |session, Record { file, chunk }| {
                let Some(played) =
                    &record::play(chunk, Context::new(&session.limits, Depth::Claims))
                else {
                    return Ok(());
                };
                let checked = Checked { file, chunk, played, answer: None };
                session.diagnose(&checked);
                let Some(position) = played.valid_position() else { return Ok(()) };
                match position.rows(subject.name, played.title(), arguments) {
                    Some(more) => rows.extend(more),
                    None => session.console.notice(&left_out(&checked.name())),
                }
                Ok(check_table_size(rows.len() as u64)?)
            })?;
        }
        if !rows.iter().all(|row| row.is_decided) {
            self.console.raise(Status::Undecided);
            self.console.notice(&text!(
                "some cells are undecided; `--time` gives each one longer",
                "未決定のマスがあります。`--time` で各マスの時間を延ばせます"
            ));
        }
        Ok(Printout { columns, legend: legend.map(|legend| self.console.style.say(&legend)), rows })
    }
}

fn no_figure() -> Text {
    let drawn = subjects().filter(|subject| subject.figure.is_some());
    let names = joined(drawn.map(|subject| format!("`{}`", subject.name)), ", ");
    text!("only these tables have a figure: {names}", "図にできる表は {names} だけです")
}
