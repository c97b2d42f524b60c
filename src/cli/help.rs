//! `--help`, in the user's language. `arguments` words each line of help by `say!`, and takes its
//! examples from here. `call` then has the commands grouped, and clap's own words translated.

use std::sync::OnceLock;

use clap::{Arg, Command};

use crate::play::DIALECTS;
use crate::syntax::Dialect;
use crate::text::{Language, Text, joined, text};

/// The language of the help. clap asks for its words before there is a session to say that.
pub(super) static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// Gives a line of help in the user's language.
pub(super) fn worded(text: &Text) -> String {
    text.get(LANGUAGE.get().copied().unwrap_or_default()).to_owned()
}

/// Gives the one of two lines, in English and in Japanese, that is in the user's language.
macro_rules! say {
    ($english:literal, $japanese:literal) => {
        $crate::cli::help::worded(&$crate::text::text!($english, $japanese))
    };
}
pub(super) use say;

/// The first line of the program's help.
pub(super) fn about() -> String {
    let games = Dialect::titles(&DIALECTS);
    worded(&text!(
        "Game records that make checkable claims: {games}. With no command, kifu starts its REPL.",
        "棋譜と、そこに書かれた主張を検査します（{games}）。コマンドを省くと対話モードになります。";
        games
    ))
}

/// The commands, by what people come to do.
fn groups() -> [(String, &'static [&'static str]); 6] {
    [
        (say!("Play and write", "遊ぶ・書く"), &["repl", "run", "check", "fmt"]),
        (say!("Teach", "教える"), &["compose", "mark"]),
        (
            say!("Solve and study", "解く・調べる"),
            &["solve", "explain", "annotate", "find", "table"],
        ),
        (say!("Prove", "証明する"), &["verify", "split"]),
        (say!("Draw and convert", "描く・変換する"), &["draw", "import", "export", "compile"]),
        (say!("Set up", "準備する"), &["lsp", "completions"]),
    ]
}

/// Gives the program a template for its help that lists the commands under the headings of
/// `groups`, since clap can put them under one heading only.
pub(super) fn grouped(program: Command) -> Command {
    let mut template = say!(
        "{{about-with-newline}}\nUsage: {{usage}}\n",
        "{{about-with-newline}}\n使い方: {{usage}}\n"
    );
    let styles = program.get_styles();
    let heading = styles.get_header();
    let literal = styles.get_literal();
    for (title, names) in groups() {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = joined(command.get_about(), "");
            template += &format!("  {literal}{:11}{literal:#}  {about}\n", command.get_name());
        }
    }
    let options = say!("Options", "オプション");
    template += &format!("\n{heading}{options}:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}

/// Replaces the English words that clap adds to the help of a command and of those under it.
pub(super) fn in_japanese(mut command: Command) -> Command {
    if command.get_name() == "help" {
        command = command.about("コマンドのヘルプを表示する");
    }
    command
        .help_template("{about-with-newline}\n使い方: {usage}\n\n{all-args}{after-help}")
        .subcommand_help_heading("コマンド")
        .mut_args(argument_in_japanese)
        .mut_subcommands(in_japanese)
}

/// Replaces the English that clap adds to one argument's help: its heading, the notes of its values
/// and default, and the lines for `--help` and `--version`.
fn argument_in_japanese(argument: Arg) -> Arg {
    let mut help = match argument.get_id().as_str() {
        "help" => "ヘルプを表示する".to_owned(),
        "version" => "バージョンを表示する".to_owned(),
        _ => argument.get_help().map(ToString::to_string).unwrap_or_default(),
    };
    let usual_heading = if argument.is_positional() { "引数" } else { "オプション" };
    let heading = argument.get_help_heading().unwrap_or(usual_heading).to_owned();
    if !argument.get_action().takes_values() {
        return argument.help(help).long_help(None).help_heading(heading);
    }

    // clap's own notes of the possible values and the default are hidden, and written here instead.
    let values = argument.get_possible_values();
    if !values.is_empty() {
        help += &format!(" [値: {}]", joined(values.iter().map(|value| value.get_name()), ", "));
    }
    let defaults = argument.get_default_values();
    if !defaults.is_empty() {
        help += &format!(" [既定: {}]", joined(defaults.iter().map(|value| value.display()), ", "));
    }
    argument.help(help).help_heading(heading).hide_possible_values(true).hide_default_value(true)
}

/// Lists some calls of the program under a heading.
pub(super) fn examples(calls: &[&str]) -> String {
    let mut help =
        if calls.len() > 1 { say!("Examples:", "例:") } else { say!("Example:", "例:") };
    for call in calls {
        help += &format!("\n  kifu {call}");
    }
    help
}

/// The example for `kifu lsp`, which an editor calls and not a person.
pub(super) fn editor_example() -> String {
    worded(&text!("Example, in Helix's languages.toml:", "例（Helix の languages.toml）:"))
        + "\n  [language-server.kifu]\n  command = \"kifu\"\n  args = [\"lsp\"]"
}

// The examples of each command.
pub(super) const KIFU: &[&str] = &["run -e 'game pebble cells 8; bennett(2, 3); expect turns 27'"];
pub(super) const CHECK: &[&str] = &["check records/", "check problem.kifr --answer 'score 8-5'"];
pub(super) const RUN: &[&str] = &["run --steps -e 'game quantum-reversi; (a1, b4) (a1, b4) -> a1'"];
pub(super) const REPL: &[&str] = &["repl problem.kifr", "repl --using tippy.proof"];
pub(super) const FMT: &[&str] = &["fmt --check records/"];
pub(super) const SOLVE: &[&str] =
    &["solve -e 'game gttt board 4x4 animal Tippy' --proof tippy.proof"];
pub(super) const EXPLAIN: &[&str] = &["explain -e 'game gttt board 3x3 line 3; b2 b1'"];
pub(super) const ANNOTATE: &[&str] = &["annotate -e 'game gttt board 3x3 line 3; b2 b1 b3 a1'"];
pub(super) const FIND: &[&str] =
    &["find records/ --where 'result ●' --where 'turns <= 9' --show turns --format csv"];
pub(super) const COMPOSE: &[&str] = &[
    "compose -e 'game gttt board 5x5 torus animal N; goal win in 4' --count 5 --seed 7",
    "compose -e 'game quantum-reversi; ask score' --count 4",
    "compose -e 'game pebble cells 8 pebbles 4; goal result cleared' --count 4",
];
pub(super) const VERIFY: &[&str] = &["verify tippy.proof"];
pub(super) const SPLIT: &[&str] = &["split snaky.kifr --jobs jobs --threads 1 | parallel"];
pub(super) const TABLE: &[&str] = &["table gttt --up-to 4x4 --torus --lengths"];
pub(super) const DRAW: &[&str] =
    &["draw problem.kifr --steps -o problem.svg", "draw tippy.proof -o cards.svg"];
pub(super) const IMPORT: &[&str] = &["import adder.bench | kifu solve --heuristic --time 10 -"];
pub(super) const COMPILE: &[&str] = &[
    "compile adder.v -o adder.qasm",
    "compile aes_128.txt --work 3200 --measure -o aes.qasm --schedule aes.kifr",
];
pub(super) const EXPORT: &[&str] = &["export --to moves -e 'game pebble cells 8; bennett(2, 3)'"];
pub(super) const COMPLETIONS: &[&str] =
    &["completions fish > ~/.config/fish/completions/kifu.fish"];
pub(super) const MARK: &[&str] = &[
    "mark problems.kifr answers/ --roster class.txt -o marks.csv",
    "mark problems.kifr form.xlsx --latest --column name=who --column Q1=first",
];

/// An example of each table. The second word of each is the name of its table.
pub(super) const TABLES: &[&str] = &[
    "table pebble --cells 1-16 --pebbles 1-8",
    "table reach --pebbles 1-10 -o reach.svg",
    "table gttt --boards 4x4,5x5 --torus --compare",
    "table gttt --up-to 5x5 --plane --torus --lengths -o sweep.csv --resume",
    "table squares --animal-size 4",
    "table animals --animal-size 6 -o hexominoes.svg",
    "table pairings examples/gttt/pairings.kifr --animal-size 5",
    "table tradeoff -e 'game pebble-graph graph pyramid 5' -o tradeoff.svg",
];
