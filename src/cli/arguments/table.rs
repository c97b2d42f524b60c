//! The arguments of `kifu table`. Each subject is a subcommand, such as `kifu table tradeoff`. The
//! games list their subjects and those subjects' options as data, so clap's traits are implemented
//! by hand here, and not derived.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueEnum};

use super::sources::Sources;
use crate::cli::help::{self, say};
use crate::draw::Length;
use crate::model::{Parameter, TableOptions, TableSubject};
use crate::play::GameKind;
use crate::text::joined;
use crate::tools::table::TableFormat;

#[derive(Args)]
#[command(next_help_heading = say!("Output", "出力"))]
pub(in crate::cli) struct TableArguments {
    #[command(subcommand)]
    pub(in crate::cli) call: TableCall,
    #[arg(help = say!("A grid as a paper would print it (text, markdown, latex), or a row a cell (csv, json) [default: from the output's name, or text]", "論文のような表（text、markdown、latex）か、マスごとに一行（csv、json） [既定: 出力先の名前に従う。なければ text]"))]
    #[arg(long, global = true)]
    pub(in crate::cli) format: Option<TableFormatName>,
    #[arg(help = say!("Write to this file; a name that ends in .svg, .pdf or .png gets a figure", "このファイルに書き出す。名前が .svg、.pdf、.png で終われば図にする"))]
    #[arg(short, long, global = true, value_name = "FILE")]
    pub(in crate::cli) output: Option<PathBuf>,
    #[arg(help = say!("Where the output is a .tex file, write the figure and not the table", "出力先が .tex のとき、表ではなく図を書き出す"))]
    #[arg(long, global = true, conflicts_with = "format")]
    pub(in crate::cli) figure: bool,
    #[arg(help = say!("Keep the decided rows of the output, a .csv file, and add each other row as it is finished", "出力先の .csv ファイルの決定済みの行を残し、ほかの行を、でき次第書き足す"))]
    #[arg(long, global = true, conflicts_with_all = ["figure", "width"])]
    pub(in crate::cli) resume: bool,
    #[arg(help = say!("The width of a figure or a LaTeX table in cm, mm, in, pt or px, such as 8cm", "図や LaTeX の表の幅。8cm のように cm、mm、in、pt、px で書く"))]
    #[arg(long, global = true, value_name = "LENGTH", value_parser = super::commands::width)]
    pub(in crate::cli) width: Option<Length>,
}

// The values of `--format`. They repeat `TableFormat`, since only the program may depend on clap.
#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum TableFormatName {
    Text,
    Csv,
    Markdown,
    Json,
    Latex,
}

impl From<TableFormatName> for TableFormat {
    fn from(layout: TableFormatName) -> Self {
        match layout {
            TableFormatName::Text => Self::Text,
            TableFormatName::Csv => Self::Csv,
            TableFormatName::Markdown => Self::Markdown,
            TableFormatName::Json => Self::Json,
            TableFormatName::Latex => Self::Latex,
        }
    }
}

/// The table that was asked for, and the options that were given for it.
pub(in crate::cli) struct TableCall {
    pub(in crate::cli) subject: &'static TableSubject,
    pub(in crate::cli) arguments: TableOptions,
    /// Where the records come from, if the subject takes its rows from records.
    pub(in crate::cli) sources: Option<Sources>,
}

impl clap::Subcommand for TableCall {
    fn augment_subcommands(table: clap::Command) -> clap::Command {
        table.subcommands(GameKind::subjects().map(subject_command))
    }

    fn augment_subcommands_for_update(table: clap::Command) -> clap::Command {
        Self::augment_subcommands(table)
    }

    fn has_subcommand(name: &str) -> bool {
        GameKind::subjects().any(|subject| subject.name == name)
    }
}

impl FromArgMatches for TableCall {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (subject, given) = GameKind::subjects()
            .find_map(|subject| Some((subject, matches.subcommand_matches(subject.name)?)))
            .ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        let mut options = TableOptions::new(flag);
        for parameter in subject.parameters {
            // An option that is repeated counts as one list, with commas between its values.
            if let Some(values) = given.get_many::<String>(parameter.name) {
                options.set(parameter, joined(values, ","));
            }
        }
        let mut sources = None;
        if takes_records(subject) {
            sources = Some(Sources::from_arg_matches(given)?);
        }
        Ok(Self { subject, arguments: options, sources })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// The subcommand of `kifu table` for one subject.
fn subject_command(subject: &TableSubject) -> clap::Command {
    let mut command = clap::Command::new(subject.name);
    if takes_records(subject) {
        command = Sources::augment_args(command);
    }
    let is_of_subject = |call: &&str| call.split(' ').nth(1) == Some(subject.name);
    let examples: Vec<_> = help::TABLES.iter().copied().filter(is_of_subject).collect();
    command
        .about(help::worded(&(subject.about)()))
        .after_help(help::examples(&examples))
        .args(subject.parameters.iter().map(option))
}

/// Whether a table's rows come from records, so that its command takes paths. Only such a table has
/// words for why a record is left out, so `left_out` tells the two kinds apart.
fn takes_records(subject: &TableSubject) -> bool {
    subject.left_out.is_some()
}

/// The flag for one parameter of a table. A switch is given the empty text as its value.
fn option(parameter: &Parameter) -> Arg {
    let about = help::worded(&(parameter.about)());
    let option = Arg::new(parameter.name).long(parameter.name).help(about);
    match parameter.value {
        Some(value) => option.value_name(value).action(ArgAction::Append),
        None => option.action(ArgAction::Set).num_args(0).default_missing_value(""),
    }
}

/// Writes an option of a table as the program's flag, such as `--cells RANGE`. The games' messages
/// name an option through this, since only a front end knows how it is spelled.
fn flag(name: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    }
}
