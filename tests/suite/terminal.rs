//! The REPL on a real pseudo-terminal.

use std::fs;

use rexpect::process::Signal;
use rexpect::session::{PtySession, spawn_command};
use tempfile::TempDir;

use crate::program::{command, folder};

struct Terminal(PtySession);

impl Terminal {
    fn open(home: &TempDir) -> Self {
        let mut call = command(home);
        call.env("HOME", home.path())
            .env("XDG_STATE_HOME", home.path())
            .env("TERM", "xterm")
            .args(["--ascii", "--color", "never"]);
        let mut terminal = Self(spawn_command(call, Some(60_000)).unwrap());
        terminal.sees(&["the games", "kifu> "]);
        terminal
    }

    fn sees(&mut self, texts: &[&str]) {
        texts.iter().for_each(|text| drop(self.0.exp_string(text).unwrap()));
    }

    /// Types, and waits for each of `texts` in turn.
    fn types(&mut self, keys: &str, texts: &[&str]) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self.sees(texts);
    }
}

#[test]
fn prompts_completion_and_history() {
    let home = folder(&[]);
    let mut terminal = Terminal::open(&home);
    terminal.types("game qu\t\r", &["B to move", "1 B> "]);
    terminal.types("(a1, b4) (a1, b4)\r", &["cycle", "-> a1 gives", "2 choose a1|b4> "]);
    terminal.types("-> b\t\r", &["W2 becomes classical at b4", "3 B> "]);
    terminal.types(":sa\t kept.kifr\r", &["saved kept.kifr", "3 B> "]);
    terminal.types("\x04", &[]);
    terminal.0.exp_eof().unwrap();
    Terminal::open(&home).types("\x1b[A", &[":save kept.kifr"]);
}

#[test]
fn no_work_is_lost() {
    let home = folder(&[("old.kifr", "precious")]);
    let mut terminal = Terminal::open(&home);
    terminal.types("game quantum-reversi board 8x8; (a1, b1)\r", &["W to move", "2 W> "]);
    terminal.types("try {\r", &["...> "]);
    terminal.types("\x03", &["2 W> "]);
    terminal.types("best\r", &[" positions"]);
    terminal.types("\x03", &["interrupted", "2 W> "]);
    terminal.types(":save nowhere/a.kifr\r", &["cannot write", "2 W> "]);
    terminal.types(":save old.kifr\r", &["Replace it? [y/N] "]);
    terminal.types("\r", &["2 W> "]);
    terminal.types("game pebble cells 2\r", &["Discard them? [y/N] "]);
    terminal.types("n\r", &["2 W> "]);
    terminal.types("\x04", &["Leave anyway? [y/N] "]);
    terminal.types("\x04", &["kept in "]);
    let kept = terminal.0.read_line().unwrap();
    assert!(fs::read_to_string(kept.trim()).unwrap().contains("(a1, b1)"));
    assert_eq!(fs::read_to_string(home.path().join("old.kifr")).unwrap(), "precious");
}

#[test]
fn a_signal_rescues_unsaved_moves_at_the_prompt_and_in_a_search() {
    for (signal, line, sign) in
        [(Signal::SIGHUP, "try {\r", "...> "), (Signal::SIGTERM, "best\r", " positions")]
    {
        let home = folder(&[]);
        let mut terminal = Terminal::open(&home);
        terminal.types("game quantum-reversi board 8x8; (a1, b1)\r", &["W to move", "2 W> "]);
        terminal.types(line, &[sign]);
        terminal.0.process_mut().signal(signal).unwrap();
        terminal.sees(&["kept in "]);
        assert!(
            fs::read_to_string(terminal.0.read_line().unwrap().trim())
                .unwrap()
                .contains("(a1, b1)")
        );
    }
}

#[test]
fn lines_typed_ahead_are_kept_and_a_changed_file_is_asked_about() {
    let home = folder(&[]);
    let (mut terminal, path) = (Terminal::open(&home), home.path().join("g.kifr"));
    terminal.types("game pebble cells 4\r+1\r+2\r:save g\r", &["saved g.kifr", "3> "]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "game pebble cells 4\n1. +1\n2. +2\n");
    fs::write(&path, "# written elsewhere").unwrap();
    terminal.types(":save\r+3\r", &["changed on disk", "4> "]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "# written elsewhere");
}
