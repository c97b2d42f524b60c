//! The arguments of the commands that have many.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{CheckFormat, Format, Sources, Using};
use crate::cli::help::{self, say};
use crate::draw::Length;
use crate::text::limits::PROBLEMS;

#[derive(Args)]
pub(in crate::cli) struct CheckArguments {
    #[command(flatten)]
    pub(in crate::cli) sources: Sources,
    #[arg(help = say!("A line of text, JSON or CSV for each record", "棋譜ごとに、テキスト、JSON、CSV のどれかの一行"))]
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: CheckFormat,
    #[arg(help = say!("Check this claim at the record's end too, and give nothing away", "棋譜の終わりでこの主張も検査する（正解は示さない）"))]
    #[arg(long, value_name = "CLAIM", conflicts_with = "against")]
    pub(in crate::cli) answer: Option<String>,
    #[arg(help = say!("Check the records against the last claims of this file; `kifu mark` does more", "棋譜をこのファイルの最後の主張と照合する（採点には `kifu mark` を）"))]
    #[arg(long, value_name = "PROBLEM")]
    pub(in crate::cli) against: Option<PathBuf>,
    #[command(flatten)]
    pub(in crate::cli) using: Using,
}

#[derive(Args)]
pub(in crate::cli) struct MarkArguments {
    #[arg(help = say!("A file of records that end with `ask` or `goal`; --encoding is not for this one", "`ask` か `goal` で終わる棋譜を並べたファイル（--encoding の対象外）"))]
    pub(in crate::cli) problems: PathBuf,
    #[arg(required = true, help = say!("Files of answers, folders of them, a .zip of them, or a form's responses (.csv, .tsv, .xlsx)", "解答のファイル、そのフォルダや .zip、またはフォームの回答（.csv、.tsv、.xlsx）"))]
    pub(in crate::cli) answers: Vec<PathBuf>,
    #[arg(short, long, value_name = "FILE", help = say!("Write the sheet to this file", "採点表をこのファイルに書き出す"))]
    pub(in crate::cli) output: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = say!("The class, as a name a line or a spreadsheet, so that those who handed nothing in get a row", "名簿（一行に一人、または表）。未提出の人にも行を作る"))]
    pub(in crate::cli) roster: Option<PathBuf>,
    #[arg(long, help = say!("The form of the sheet [default: from the output's name, or text]", "採点表の形式 [既定: 出力先の名前に従う。なければ text]"))]
    pub(in crate::cli) format: Option<CheckFormat>,
    #[arg(help = say!("Say which column of a form gives the `name`, the `id`, or the answers to a problem such as `Q1`; it can be repeated", "フォームのどの列が氏名（`name`）、番号（`id`）、`Q1` などの解答かを、見出しで指定する（繰り返し指定できる）"))]
    #[arg(long = "column", value_name = "WHAT=HEADING", value_parser = column)]
    pub(in crate::cli) columns: Vec<(String, String)>,
    #[arg(help = say!("If a student gave two different answers, mark the later", "同じ生徒の異なる解答が二つあれば、後のものを採点する"))]
    #[arg(long)]
    pub(in crate::cli) latest: bool,
}

/// Reads a value of `--column`, such as `Q1=first`, as what the column gives and its heading.
fn column(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once(['=', '＝']) {
        Some((role, heading)) if !heading.trim().is_empty() => Ok((role.into(), heading.into())),
        _ => Err("expected a form such as name=HEADING or Q1=HEADING"),
    }
}

#[derive(Args)]
pub(in crate::cli) struct DrawArguments {
    #[command(flatten)]
    pub(in crate::cli) sources: Sources,
    #[arg(help = say!("The file to write: a figure (.svg, .pdf, .png, .tex) or a page that replays the record (.html)", "書き出すファイル。図（.svg、.pdf、.png、.tex）か棋譜の再生ページ（.html）"))]
    #[arg(short, long, value_name = "FILE")]
    pub(in crate::cli) output: PathBuf,
    #[arg(help = say!("Draw the position after this many turns", "この手数の後の局面を描く"))]
    #[arg(long, value_name = "N", conflicts_with = "steps")]
    pub(in crate::cli) turn: Option<u64>,
    #[arg(help = say!("Draw a panel for each move, and each stage of a collapse; with %d in the name of the output, a file for each", "一手ごと、収束の段階ごとに図を描く。出力先の名前に %d があれば一つずつファイルにする"))]
    #[arg(long)]
    pub(in crate::cli) steps: bool,
    #[arg(help = say!("Draw the variations as a tree of small boards", "変化を、小さな盤の木として描く"))]
    #[arg(long, conflicts_with_all = ["steps", "turn"])]
    pub(in crate::cli) tree: bool,
    #[arg(help = say!("Print problems with the answers that follow them, as `kifu solve` writes those", "問題を、その後に書かれた解答（`kifu solve` の出力など）とともに載せる"))]
    #[arg(long, conflicts_with_all = ["steps", "turn", "tree"])]
    pub(in crate::cli) answers: bool,
    #[arg(help = say!("The figure's width in cm, mm, in, pt or px, such as 8cm", "図の幅。8cm のように cm、mm、in、pt、px で書く"))]
    #[arg(long, value_name = "LENGTH", value_parser = width)]
    pub(in crate::cli) width: Option<Length>,
    #[arg(help = say!("Draw a board with joined edges amid its copies", "辺のつながった盤を、その写しとともに描く"))]
    #[arg(long)]
    pub(in crate::cli) copies: bool,
}

#[derive(Args)]
pub(in crate::cli) struct SolveArguments {
    #[command(flatten)]
    pub(in crate::cli) sources: Sources,
    #[arg(help = say!("A record, or one JSON object a record", "棋譜、または棋譜ごとに JSON"))]
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
    #[arg(help = say!("Also write a proof to this file, for a game that has proofs", "証明をこのファイルに書き出す（証明のあるゲームのみ）"))]
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) proof: Option<PathBuf>,
    #[arg(help = say!("Print the best clearing that is found in --time, at any size, with no claim that it is best", "大きさを問わず、--time の間に見つかった最良のクリア手順を表示する（最適とは限らない）"))]
    #[arg(long, conflicts_with = "proof")]
    pub(in crate::cli) heuristic: bool,
    #[arg(help = say!("Print the whole winning strategy, as variations", "勝つ手順のすべてを、変化として表示する"))]
    #[arg(long, conflicts_with_all = ["heuristic", "format"])]
    pub(in crate::cli) tree: bool,
    #[arg(help = say!("Stop the tree after this many turns", "手順の木をこの手数で打ち切る"))]
    #[arg(long, value_name = "N", requires = "tree")]
    pub(in crate::cli) depth: Option<u64>,
}

#[derive(Args)]
pub(in crate::cli) struct FindArguments {
    #[command(flatten)]
    pub(in crate::cli) sources: Sources,
    #[arg(help = say!("A claim that must hold at the end of the main line; it can be repeated", "本譜の終わりで成り立つべき主張（繰り返し指定できる）"))]
    #[arg(long = "where", value_name = "CLAIM", required_unless_present = "tags")]
    pub(in crate::cli) claims: Vec<String>,
    #[arg(help = say!("Let the claims hold together at any turn", "主張が同時に成り立つのは、どの手の後でもよい"))]
    #[arg(long)]
    pub(in crate::cli) anywhere: bool,
    #[arg(help = say!("Let a `board` match turned or mirrored", "`board` は回転や反転をして一致してもよい"))]
    #[arg(long)]
    pub(in crate::cli) symmetric: bool,
    #[arg(help = say!("A tag that the record must have", "棋譜にあるべきタグ"))]
    #[arg(long = "tag", value_name = "KEY=VALUE", value_parser = tag)]
    pub(in crate::cli) tags: Vec<(String, String)>,
    #[arg(help = say!("A fact to give for each match", "見つかった局面ごとに示す事実"))]
    #[arg(long = "show", value_name = "FACT")]
    pub(in crate::cli) shown: Vec<String>,
    #[arg(help = say!("The records themselves, or a line of JSON or CSV for each", "棋譜そのもの、または棋譜ごとに JSON か CSV の一行"))]
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: CheckFormat,
}

/// Reads a value of `--tag` as its key and its value.
fn tag(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("expected KEY=VALUE")
}

#[derive(Args)]
pub(in crate::cli) struct ComposeArguments {
    #[command(flatten)]
    pub(in crate::cli) sources: Sources,
    #[arg(help = say!("How many problems to make, each in --time", "作る問題の数（--time は一問ごと）"))]
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=PROBLEMS as u64))]
    pub(in crate::cli) count: u64,
    #[arg(help = say!("The same number gives the same problems", "同じ数なら同じ問題になる"))]
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(in crate::cli) seed: u64,
}

#[derive(Args)]
pub(in crate::cli) struct CompileArguments {
    #[arg(help = say!("The netlist (.bench, AIGER, BLIF, Verilog or Bristol Fashion), or - for standard input", "ネットリスト（.bench、AIGER、BLIF、Verilog、Bristol Fashion）、または標準入力を表す -"))]
    pub(in crate::cli) file: PathBuf,
    #[arg(help = say!("Write the circuit, in OpenQASM 2, to this file and not to standard output", "回路（OpenQASM 2）を、標準出力ではなくこのファイルに書き出す"))]
    #[arg(short, long, value_name = "FILE")]
    pub(in crate::cli) output: Option<PathBuf>,
    #[arg(help = say!("The most qubits beside the inputs and outputs [default: as few as the fewest Toffoli gates allow]", "入力と出力のほかに使える量子ビットの数 [既定: トフォリゲートが最少になる範囲で、なるべく少なく]"))]
    #[arg(long, value_name = "N")]
    pub(in crate::cli) work: Option<usize>,
    #[arg(help = say!("Clean qubits by measuring them, which takes no Toffoli gate", "量子ビットを測定で 0 に戻す（トフォリゲートが要らなくなる）"))]
    #[arg(long)]
    pub(in crate::cli) measure: bool,
    #[arg(help = say!("Also write the circuit to this file as a record", "回路を、棋譜としてこのファイルにも書き出す"))]
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) schedule: Option<PathBuf>,
    #[arg(help = say!("For people, or only the circuit's size as one JSON object", "人が読む形、または回路の大きさだけを JSON で"))]
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
}

/// Reads the value of `--width`.
pub(super) fn width(text: &str) -> Result<Length, String> {
    text.parse().map_err(|why| help::worded(&why))
}
