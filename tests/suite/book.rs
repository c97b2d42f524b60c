//! Runs the examples of the README and the book.
//!
//! A `kifr` block must be valid, and a `proof` true. In a `console` block, each `$` line is run by the shell in a copy
//! of `examples/`, and must print the lines after it; `…` stands for any lines. A `repl` block's
//! typed lines must all succeed. Blocks marked `sh` take too long to run here.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::program::{ROOT, folder, kifu_in};

fn pages() -> Vec<PathBuf> {
    let book = fs::read_dir(format!("{ROOT}/book/src")).unwrap().map(|entry| entry.unwrap().path());
    book.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let events: Vec<_> = Parser::new(&text).collect();
    let block = |pair: &[Event<'_>]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))), Event::Text(code)]
            if &**name == language =>
        {
            Some(code.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

/// Whether `printed` is `shown`, with any lines in place of each `…`.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"…", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => {
            printed.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &printed[1..])
        }
    }
}

#[test]
fn records_are_valid() {
    let records: Vec<_> = pages().iter().flat_map(|page| blocks(page, "kifr")).collect();
    assert!(records.len() > 10);
    for record in records {
        let ran = kifu_in(ROOT, &["check", "-"], &record);
        assert_eq!(ran.status, 0, "{record}\n{}", ran.err);
    }
}

#[test]
fn proofs_are_true() {
    let proofs: Vec<_> = pages().iter().flat_map(|page| blocks(page, "proof")).collect();
    assert!(proofs.len() > 2);
    for proof in proofs {
        let ran = kifu_in(ROOT, &["verify", "-"], &proof);
        assert_eq!(ran.status, 0, "{proof}\n{}", ran.err);
    }
}

#[test]
fn commands_print_what_is_shown() {
    let programs = Path::new(env!("CARGO_BIN_EXE_kifu")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    for page in pages() {
        let folder = folder(&[]);
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(format!("{ROOT}/examples"))
                .arg(folder.path())
                .status()
                .unwrap()
                .success()
        );
        for example in blocks(&page, "console").iter().flat_map(|block| {
            format!("\n{block}").split("\n$ ").skip(1).map(str::to_owned).collect::<Vec<_>>()
        }) {
            let shown: Vec<_> = example.lines().collect();
            let call = shown[0].replace("cargo run --release --", "kifu");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {call}")])
                .current_dir(&folder)
                .env("PATH", &path)
                .env("LANGUAGE", "en");
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert!(
                matches(&shown[1..], &printed.lines().collect::<Vec<_>>()),
                "{}: {call}\n{printed}",
                page.display()
            );
        }
    }
}

#[test]
fn repl_sessions_print_what_is_shown() {
    for session in pages().iter().flat_map(|page| blocks(page, "repl")) {
        let (typed, shown): (Vec<_>, Vec<_>) = session.lines().partition(|line| {
            line.split_once("> ").is_some_and(|(prompt, _)| !prompt.ends_with('-'))
        });
        let typed: Vec<_> = typed.iter().map(|line| line.split_once("> ").unwrap().1).collect();
        let ran = kifu_in(folder(&[]), &["repl"], typed.join("\n"));
        assert!(
            ran.status == 0 && matches(&shown, &ran.out.lines().collect::<Vec<_>>()),
            "{session}\n{}",
            ran.transcript()
        );
    }
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                assert!(
                    page.with_file_name(dest_url.split('#').next().unwrap()).exists(),
                    "{}: {dest_url}",
                    page.display()
                );
            }
        }
    }
}
