//! The arguments that say where a command's records and proofs come from.

use std::path::PathBuf;

use clap::Args;
use clap::builder::RangedU64ValueParser;

use crate::cli::help::say;

/// Where the records come from.
#[derive(Args)]
pub(in crate::cli) struct Sources {
    #[arg(help = say!("Files, folders of .kifr files, or - for standard input", "棋譜のファイル、.kifr ファイルのフォルダ、または標準入力を表す -"))]
    #[arg(value_name = "PATH", required_unless_present = "inline")]
    pub(in crate::cli) paths: Vec<PathBuf>,
    #[arg(help = say!("Take the records from this text", "この文字列を棋譜として読む"))]
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub(in crate::cli) inline: Vec<String>,
    #[arg(help = say!("Take only the Nth record of each file", "各ファイルの N 件目の棋譜だけを読む"))]
    #[arg(long, value_name = "N", value_parser = record_number())]
    pub(in crate::cli) record: Option<usize>,
}

// The proofs that a command may rely on.
#[derive(Args, Default)]
pub(in crate::cli) struct Using {
    #[arg(help = say!("Verify this proof, and let it settle who wins and give its moves; it can be repeated", "この証明を検査し、勝敗の判定や指し手に使う（繰り返し指定できる）"))]
    #[arg(long = "using", value_name = "PROOF")]
    pub(in crate::cli) proofs: Vec<PathBuf>,
}

/// Reads the number of `--record`, which counts from 1.
pub(super) fn record_number() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

impl Sources {
    /// Names one file that no argument gave, such as the record in a folder of jobs.
    pub(in crate::cli) fn file(path: PathBuf) -> Self {
        Self { paths: vec![path], inline: Vec::new(), record: None }
    }
}
