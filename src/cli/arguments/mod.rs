//! The command line's grammar, and its `--help`.
//!
//! clap would print a doc comment as help, in English alone. So the types here have plain comments,
//! and each line of help is given in both languages by `say!`.

mod commands;
mod sources;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, value_parser};
use encoding_rs::Encoding;

pub(super) use commands::{
    CheckArguments, CompileArguments, ComposeArguments, DrawArguments, FindArguments,
    MarkArguments, SolveArguments,
};
pub(super) use sources::{Sources, Using};
pub(super) use table::{TableArguments, TableCall};

use super::help::{self, say};
use crate::text::{Language, limits};
use crate::tools::export::export_formats;

// A whole call of the program.
#[derive(Parser)]
#[command(
    name = "kifu", about = help::about(),
    version,
    after_help = help::examples(help::KIFU)
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) common: CommonOptions,
}

// The options that every command takes.
#[derive(Args)]
#[command(next_help_heading = say!("Common options", "共通のオプション"))]
pub(super) struct CommonOptions {
    #[arg(help = say!("The language of messages [default: from the locale]", "メッセージの言語 [既定: ロケールに従う]"))]
    #[arg(long, global = true)]
    pub(super) lang: Option<LanguageCode>,
    #[arg(help = say!("When to use colour", "色を使うかどうか"))]
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(super) color: ColorChoice,
    #[arg(help = say!("Write B and W for the stones", "石を B と W で書く"))]
    #[arg(long, global = true)]
    pub(super) ascii: bool,
    #[arg(help = say!("Read files in this encoding, such as shift_jis", "ファイルをこの文字コード（shift_jis など）で読む"))]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    #[arg(help = say!("Threads for checking and solving [default: one a core]", "検査と探索のスレッド数 [既定: コアの数]"))]
    #[arg(long, global = true, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub(super) threads: Option<usize>,
    #[arg(help = say!("The most steps that one record may take", "一つの棋譜に許すステップ数"))]
    #[arg(long, global = true, value_name = "N", default_value_t = limits::STEPS)]
    pub(super) max_steps: u64,
    #[arg(help = say!("The solver's time for each record, table cell, problem or job; verify has no limit unless this is given [default: 60]", "棋譜、表のマス、問題、ジョブ一つあたりの探索時間。verify は、指定しなければ無制限 [既定: 60]"))]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    #[arg(help = say!("The solver's memory", "探索に使うメモリ"))]
    #[arg(long, global = true, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    pub(super) memory: u32,
}

// The values of `--lang`.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum LanguageCode {
    En,
    Ja,
}

impl From<LanguageCode> for Language {
    fn from(code: LanguageCode) -> Self {
        match code {
            LanguageCode::En => Self::English,
            LanguageCode::Ja => Self::Japanese,
        }
    }
}

/// Reads the name of an encoding. The spellings of Windows and Python are taken beside the web's.
fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let hyphenated = name.to_ascii_lowercase().replace('_', "-");
    let label = match hyphenated.as_str() {
        "cp932" => "shift_jis",
        "latin-1" => "latin1",
        label => label,
    };
    let labelled = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    labelled(name).or(labelled(label)).ok_or("try utf-8, utf-16le, shift_jis or euc-jp")
}

/// Reads the value of `--time`.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a number of seconds, such as 60 or 0.5";
    let seconds: f64 = text.parse().map_err(|_| EXPECTED)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| EXPECTED)
}

// The values of `--format`, for a command that can give a row for each record or student.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum CheckFormat {
    Text,
    Json,
    Csv,
}

// The values of `--format`, for a command whose result is no table.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(about = say!("Validate records and their claims", "棋譜とその主張を検査する"))]
    #[command(after_help = help::examples(help::CHECK))]
    Check(CheckArguments),
    #[command(about = say!("Mark a class's answers to a sheet of problems", "問題への解答をまとめて採点する"))]
    #[command(after_help = help::examples(help::MARK))]
    Mark(MarkArguments),
    #[command(about = say!("Check records, and print each `show` and the final position", "棋譜を検査し、`show` の値と最後の局面を表示する"))]
    #[command(after_help = help::examples(help::RUN))]
    Run {
        #[command(flatten)]
        sources: Sources,
        #[arg(help = say!("For people, or one JSON object a record", "人が読む形、または棋譜ごとに JSON"))]
        #[arg(long, default_value = "text")]
        format: Format,
        #[arg(help = say!("Print every move, and every stage of a collapse", "すべての手と収束の各段階を表示する"))]
        #[arg(long)]
        steps: bool,
        #[command(flatten)]
        using: Using,
    },
    #[command(about = say!("Explore interactively", "対話しながら調べる"))]
    #[command(after_help = help::examples(help::REPL))]
    Repl {
        #[arg(help = say!("A record to start from", "最初に読み込む棋譜"))]
        file: Option<PathBuf>,
        #[arg(help = say!("Start from the file's Nth record", "ファイルの N 件目の棋譜から始める"))]
        #[arg(long, value_name = "N", requires = "file", value_parser = sources::record_number())]
        record: Option<usize>,
        #[command(flatten)]
        using: Using,
    },
    #[command(about = say!("Rewrite records in the standard spelling", "棋譜を標準の書き方に整える"))]
    #[command(after_help = help::examples(help::FMT))]
    Fmt {
        #[command(flatten)]
        sources: Sources,
        #[arg(help = say!("Change nothing, and exit with 1 if a file would change", "何も書き換えず、変わるファイルがあれば 1 で終了する"))]
        #[arg(long)]
        check: bool,
    },
    #[command(about = say!("Print a record that goes on with best play", "最善の手順を続けた棋譜を表示する"))]
    #[command(after_help = help::examples(help::SOLVE))]
    Solve(SolveArguments),
    #[command(about = say!("Say why the result of perfect play, or a problem's answer, holds", "最善の結果や問題の答えが、なぜそうなるのかを説明する"))]
    #[command(after_help = help::examples(help::EXPLAIN))]
    Explain {
        #[command(flatten)]
        sources: Sources,
        #[arg(help = say!("Say instead why the last move is worse than the best", "代わりに、最後の手が最善手より悪い理由を説明する"))]
        #[arg(long)]
        last_move: bool,
        #[arg(help = say!("A record, or one JSON object a record", "棋譜、または棋譜ごとに JSON"))]
        #[arg(long, default_value = "text")]
        format: Format,
        #[command(flatten)]
        using: Using,
    },
    #[command(about = say!("Print a record with its mistakes marked, and better moves", "悪手に印を付け、より良い手を添えた棋譜を表示する"))]
    #[command(after_help = help::examples(help::ANNOTATE))]
    Annotate {
        #[command(flatten)]
        sources: Sources,
        #[arg(help = say!("A record, or one JSON object a record", "棋譜、または棋譜ごとに JSON"))]
        #[arg(long, default_value = "text")]
        format: Format,
    },
    #[command(about = say!("Print the records for which some claims hold", "主張が成り立つ棋譜を探して表示する"))]
    #[command(after_help = help::examples(help::FIND))]
    Find(FindArguments),
    #[command(about = say!("Make a sheet of problems, from a record that ends with `ask` or `goal`", "`ask` や `goal` で終わる棋譜から、問題を易しい順に作る"))]
    #[command(after_help = help::examples(help::COMPOSE))]
    Compose(ComposeArguments),
    #[command(about = say!("Check a proof, with no search, and say what it proves", "証明を探索なしで検査し、何が証明されたかを示す"))]
    #[command(after_help = help::examples(help::VERIFY))]
    Verify {
        #[arg(help = say!("A file that `solve --proof` wrote, or - for standard input", "`solve --proof` で書いたファイル、または標準入力を表す -"))]
        file: PathBuf,
    },
    #[command(about = say!("Print the jobs that a long proof needs next, as shell commands", "長い証明に次に必要なジョブを、シェルのコマンドとして表示する"))]
    #[command(after_help = help::examples(help::SPLIT))]
    Split {
        #[command(flatten)]
        sources: Sources,
        #[arg(help = say!("The folder for the jobs' results, and at last for result.proof", "ジョブの結果と、最後に result.proof を置くフォルダ"))]
        #[arg(long, value_name = "DIR")]
        jobs: PathBuf,
    },
    /// Run a job that `split` named
    #[command(hide = true)]
    Job {
        /// The folder that `split` was given
        #[arg(long, value_name = "DIR")]
        jobs: PathBuf,
        /// The job's name, as `split` printed it
        name: String,
    },
    #[command(about = say!("Compute a table", "表を計算する"))]
    #[command(after_help = help::examples(help::TABLE))]
    Table(TableArguments),
    #[command(about = say!("Draw a figure, a page that replays a record, a handout of problems, or a proof's cards", "図、棋譜の再生ページ、問題のプリント、証明のカードを作る"))]
    #[command(after_help = help::examples(help::DRAW))]
    Draw(DrawArguments),
    #[command(about = say!("Print a record for a netlist, a DOT digraph or a .pg game", "ネットリスト、DOT の有向グラフ、.pg のゲームを棋譜にする"))]
    #[command(after_help = help::examples(help::IMPORT))]
    Import {
        #[arg(help = say!("The file (.bench, AIGER, BLIF, Verilog, Bristol Fashion, DOT or .pg), or - for standard input", "ファイル（.bench、AIGER、BLIF、Verilog、Bristol Fashion、DOT、.pg）、または標準入力を表す -"))]
        file: PathBuf,
        #[arg(help = say!("Give the nodes their functions, so that a clearing is a circuit", "頂点に関数を付けて、クリア手順が回路になるようにする"))]
        #[arg(long)]
        gates: bool,
    },
    #[command(about = say!("Make a quantum circuit of a netlist, and check it", "ネットリストから量子回路を作り、検査する"))]
    #[command(after_help = help::examples(help::COMPILE))]
    Compile(CompileArguments),
    #[command(about = say!("Write a record in another form", "棋譜を別の形式で書き出す"))]
    #[command(after_help = help::examples(help::EXPORT))]
    Export {
        #[command(flatten)]
        sources: Sources,
        #[arg(help = say!("The form to write", "書き出す形式"))]
        #[arg(long, value_name = "FORM", value_parser = formats())]
        to: String,
    },
    #[command(about = say!("Run the language server on standard input and output", "標準入出力で言語サーバーを動かす"))]
    #[command(after_help = help::editor_example())]
    Lsp {
        /// Accepted for editors that always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    #[command(about = say!("Print completions for a shell", "シェルの補完スクリプトを表示する"))]
    #[command(after_help = help::examples(help::COMPLETIONS))]
    Completions {
        #[arg(help = say!("The shell", "シェル"))]
        shell: clap_complete::Shell,
    },
}

/// The values of `--to`.
fn formats() -> PossibleValuesParser {
    let all = export_formats().into_iter();
    all.map(|(name, about)| PossibleValue::new(name).help(help::worded(&about)))
        .collect::<Vec<_>>()
        .into()
}
