//! The command line's grammar, and its `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, value_parser};
use encoding_rs::Encoding;

use super::commands::table::TableArguments;
use super::help;
use crate::text::limits;

/// Game records that make checkable claims: the pebble game, generalized tic-tac-toe and quantum
/// reversi. With no command, kifu starts its REPL.
#[derive(Parser)]
#[command(
    name = "kifu",
    version,
    after_help = help::examples(help::KIFU)
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// The language of messages [default: from the locale]
    #[arg(long, global = true)]
    pub(super) lang: Option<Tongue>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(super) color: ColorChoice,
    /// Write B and W for the stones
    #[arg(long, global = true)]
    pub(super) ascii: bool,
    /// Read files in this encoding, such as shift_jis
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    /// Threads for checking and solving [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub(super) threads: Option<usize>,
    /// The most steps that one record may take
    #[arg(long, global = true, value_name = "N", default_value_t = limits::STEPS)]
    pub(super) max_steps: u64,
    /// The solver's time for each record or table cell
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) time: Duration,
    /// The solver's memory
    #[arg(long, global = true, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    pub(super) memory: u32,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Tongue {
    En,
    Ja,
}

fn encoding(name: &str) -> Result<&'static Encoding, String> {
    let label = match name.to_ascii_lowercase().replace('_', "-").as_str() {
        "cp932" => "shift_jis".into(),
        "latin-1" => "latin1".into(),
        label => label.to_owned(),
    };
    let found = [name, &label]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    found.ok_or_else(|| "try utf-8, utf-16le, shift_jis or euc-jp".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 60 or 0.5".into())
}

/// Where the records come from.
#[derive(Args)]
pub(super) struct Sources {
    /// Files, folders of .kifr files, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "inline")]
    pub(super) paths: Vec<PathBuf>,
    /// Take the records from this text
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) inline: Vec<String>,
    /// Take only the Nth record of each file
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub(super) record: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum CheckFormat {
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub(super) sources: Sources,
    /// One line a record, one JSON object a record, or a marks sheet
    #[arg(long, default_value = "text")]
    pub(super) format: CheckFormat,
    /// Check this claim at the record's end too, and give nothing away
    #[arg(long, value_name = "CLAIM", conflicts_with = "against")]
    pub(super) answer: Option<String>,
    /// Mark the records as answers to the problem in this file
    #[arg(long, value_name = "PROBLEM")]
    pub(super) against: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Draw {
    #[command(flatten)]
    pub(super) sources: Sources,
    /// The file to write: a figure (.svg) or a page that replays the record (.html)
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Draw the position after this many turns
    #[arg(long, value_name = "N", conflicts_with = "steps")]
    pub(super) turn: Option<u64>,
    /// Draw a panel for each move, and each stage of a collapse
    #[arg(long)]
    pub(super) steps: bool,
    /// Draw a torus with its eight copies
    #[arg(long)]
    pub(super) copies: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Validate records and their claims
    #[command(
        after_help = help::examples(help::CHECK)
    )]
    Check(Check),
    /// Check records, and print each `show` and the final position
    #[command(
        after_help = help::examples(help::RUN)
    )]
    Run {
        #[command(flatten)]
        sources: Sources,
        /// For people, or one JSON object a record
        #[arg(long, default_value = "text")]
        format: Format,
        /// Print every move, and every stage of a collapse
        #[arg(long)]
        steps: bool,
    },
    /// Explore interactively
    #[command(after_help = help::examples(help::REPL))]
    Repl {
        /// A record to start from
        file: Option<PathBuf>,
        /// Start from the file's Nth record
        #[arg(long, value_name = "N", requires = "file")]
        record: Option<usize>,
    },
    /// Rewrite records in the standard spelling
    #[command(after_help = help::examples(help::FMT))]
    Fmt {
        #[command(flatten)]
        sources: Sources,
        /// Change nothing, and exit with 1 if a file would change
        #[arg(long)]
        check: bool,
    },
    /// Print a record that goes on with best play
    #[command(
        after_help = help::examples(help::SOLVE)
    )]
    Solve {
        #[command(flatten)]
        sources: Sources,
        /// A record, or one JSON object a record
        #[arg(long, default_value = "text")]
        format: Format,
        /// Also write a proof to this file, for a game that has proofs
        #[arg(long, value_name = "FILE")]
        proof: Option<PathBuf>,
    },
    /// Check a proof, with no search, and say what it proves
    #[command(after_help = help::examples(help::VERIFY))]
    Verify {
        /// A file that `solve --proof` wrote, or - for standard input
        file: PathBuf,
    },
    /// Compute a table
    #[command(after_help = help::examples(help::TABLE))]
    Table(TableArguments),
    /// Draw a figure, or a page that replays a record
    #[command(after_help = help::examples(help::DRAW))]
    Draw(Draw),
    /// Write a record in another form
    #[command(
        after_help = help::examples(help::EXPORT)
    )]
    Export {
        #[command(flatten)]
        sources: Sources,
        /// The form to write
        #[arg(long, value_parser = super::commands::export::formats())]
        to: String,
    },
    /// Run the language server on standard input and output
    #[command(
        after_help = help::editor_example()
    )]
    Lsp {
        /// Accepted for editors that always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print completions for a shell
    #[command(
        after_help = help::examples(help::COMPLETIONS)
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
