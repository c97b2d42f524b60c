//! The `kifu` program: its commands, the REPL and the language server.
//!
//! Only this folder touches files, fonts, signals or the terminal. A command reads its inputs, calls
//! a tool, and shows the result.

mod arguments;
mod call;
mod commands;
mod console;
mod files;
mod help;
mod inputs;
mod jobs;
mod lsp;
#[cfg(feature = "bindings")]
pub(crate) mod notebook;
mod print;
mod progress;
mod repl;
mod signals;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use arguments::{Arguments, Command, CommonOptions, Format, Using};
use clap::CommandFactory;
use console::{CommandError, Console, Status};
use encoding_rs::Encoding;
use progress::Spinner;

use crate::model::{ImportDetail, VerifiedProof};
use crate::play::Limits;
use crate::search::STACK_BYTES;
use crate::text::{Language, Remedy, RemedyNames, Style};
use crate::tools::annotate::AnnotateRequest;
use crate::tools::explain::ExplainRequest;
use crate::tools::export::ExportRequest;
use crate::tools::report::{Checked, Verdict};

/// What every command has to work with. The files of `commands/` add each command as a method.
struct Session {
    /// The name by which the program was called. `kifu split` starts the commands that it prints
    /// with this.
    program: PathBuf,
    console: Console,
    limits: Limits,
    /// Whether the limit on time is the user's own, and not the default. `kifu verify` has no limit
    /// otherwise.
    is_time_given: bool,
    /// The encoding that `--encoding` named. Without one, each input's is detected.
    encoding: Option<&'static Encoding>,
    /// The proofs of `--using`, whose strategies are in the budget of `limits`.
    proofs: Vec<VerifiedProof>,
}

/// Runs the `kifu` program with this process's arguments.
pub fn main() -> ExitCode {
    // The shells of Windows leave a name such as `*.kifr` for the program to expand, which this does there.
    run(wild::args_os().collect()).into()
}

/// Runs the program with these `words`, of which the first is its own name, and gives the exit
/// status.
pub fn run(words: Vec<OsString>) -> u8 {
    if !cfg!(windows) {
        return run_on_this_thread(&words);
    }
    // Windows gives the first thread an eighth of the stack that other systems do.
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let program =
        builder.spawn(move || run_on_this_thread(&words)).expect("a thread can be started");
    program.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn run_on_this_thread(words: &[OsString]) -> u8 {
    let (arguments, language) = call::parse(words);
    let program = words.first().map_or(PathBuf::from("kifu"), PathBuf::from);
    let plain_repl = Command::Repl { file: None, record: None, using: Using::default() };
    let command = arguments.command.unwrap_or(plain_repl);

    let mut session = Session::new(program, &arguments.common, language);
    let result = session.dispatch(command);
    let status = session.console.finish(result);
    // A REPL that a signal has ended returns as usual, but must exit with that signal's status.
    signals::ending_status().unwrap_or(status)
}

/// What the program calls each remedy that a message may recommend.
const FLAGS: RemedyNames = &[
    (Remedy::MoreTime, "--time"),
    (Remedy::MoreMemory, "--memory"),
    (Remedy::MoreSteps, "--max-steps"),
    (Remedy::NamedEncoding, "--encoding"),
    (Remedy::Conversion, "kifu fmt --encoding"),
    (Remedy::Heuristic, "kifu solve --heuristic"),
    (Remedy::ShallowerTree, "--depth"),
    (Remedy::Proof, "--proof"),
    (Remedy::NamedColumn, "--column"),
    (Remedy::LatestAnswer, "--latest"),
];

impl Session {
    fn new(program: PathBuf, common: &CommonOptions, language: Language) -> Self {
        let style = |colour| Style { language, ascii: common.ascii, colour, remedies: FLAGS };
        let console = Console::new(
            style(console::prepare_colour(io::stdout(), common.color)),
            style(console::prepare_colour(io::stderr(), common.color)),
        );
        let mut limits = Limits { steps: common.max_steps, ..Limits::default() };
        let budget = &mut limits.budget;
        budget.time = common.time.unwrap_or(budget.time);
        budget.memory = (common.memory as usize).saturating_mul(1 << 20);
        budget.threads = common.threads.unwrap_or(budget.threads);
        if io::stderr().is_terminal() {
            budget.progress = Some(Arc::new(Spinner::new(console.error_style)));
        }
        Self {
            program,
            console,
            limits,
            is_time_given: common.time.is_some(),
            encoding: common.encoding,
            proofs: Vec::new(),
        }
    }

    fn dispatch(&mut self, command: Command) -> Result<(), CommandError> {
        // In the REPL, Ctrl-C stops only the work in hand. The language server has no finished work
        // to write out.
        if !matches!(command, Command::Repl { .. } | Command::Lsp { .. }) {
            signals::end_on_signal(self.console.error_style, self.limits.budget.progress.clone());
        }
        match command {
            Command::Check(arguments) => {
                self.using(&arguments.using, |session| session.check(&arguments))
            }
            Command::Mark(arguments) => self.mark(&arguments),
            Command::Run { sources, format, steps, using } => {
                self.using(&using, |session| session.run(&sources, format, steps))
            }
            Command::Repl { file, record, using } => self.using(&using, |session| {
                let Self { console, limits, encoding, proofs, .. } = session;
                repl::run(console, limits, *encoding, file.as_deref(), record, proofs)
            }),
            Command::Fmt { sources, check } => self.fmt(&sources, check),
            Command::Solve(arguments) => self.solve(&arguments),
            Command::Explain { sources, last_move, format, using } => {
                let request =
                    if last_move { ExplainRequest::LastMove } else { ExplainRequest::End };
                self.using(&using, |session| session.run_tool(&request, &sources, format))
            }
            Command::Annotate { sources, format } => {
                self.run_tool(&AnnotateRequest {}, &sources, format)
            }
            Command::Find(arguments) => self.find(&arguments),
            Command::Compose(arguments) => self.compose(&arguments),
            Command::Verify { file } => self.verify(&file),
            Command::Split { sources, jobs } => self.split(&sources, &jobs),
            Command::Job { jobs, name } => self.job(&jobs, &name),
            Command::Table(arguments) => self.table(arguments),
            Command::Draw(arguments) => self.draw(&arguments),
            Command::Compile(arguments) => self.compile(&arguments),
            Command::Import { file, gates } => self.import(&file, ImportDetail::with_gates(gates)),
            Command::Export { sources, to } => {
                self.run_tool(&ExportRequest { format: to }, &sources, Format::Text)
            }
            Command::Lsp { .. } => lsp::serve(&mut self.console, &self.limits),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "kifu", &mut script);
                self.console.print(&String::from_utf8_lossy(&script))
            }
        }
    }

    /// Shows a record's diagnostics, and counts it toward the exit status.
    fn diagnose(&mut self, checked: &Checked<'_>) {
        self.console.complain(&checked.snippets(self.console.error_style));
        self.console.raise(status(checked.verdict()));
    }
}

/// The exit status that a record's verdict calls for.
fn status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Valid | Verdict::Right => Status::Holds,
        Verdict::Undecided => Status::Undecided,
        Verdict::Invalid | Verdict::Wrong => Status::Invalid,
    }
}
