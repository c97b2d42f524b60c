//! The benchmarks of `cargo bench`, which time parsing, checking each game, marking, and each solver.

use divan::Bencher;
use divan::counter::ItemsCount;
use kifu::{Game, Options};

fn main() {
    divan::main();
}

/// Checks a text that must have no error or warning.
fn check(text: &str) {
    let reports = kifu::check(text, &Options::default());
    assert!(reports.iter().all(|report| report.messages.is_empty()), "{reports:?}");
}

/// How many different records each game's benchmark checks.
const RECORDS: usize = 200;
/// The most moves of one of those records.
const LONGEST_RECORD: usize = 100;

/// Writes a record of random legal play from the `game` line `header`, with a numbered move on
/// each line.
fn random_record(header: &str, random: &mut fastrand::Rng) -> String {
    let mut game = Game::new(header, &Options::default()).expect("a valid `game` line");
    let mut record = format!("{header}\n");
    let mut turn = 0;
    while turn < LONGEST_RECORD {
        let moves = game.legal_moves().expect("a finite board");
        let Some(mv) = random.choice(moves) else { break };
        let is_choice = mv.to_string().starts_with("->");
        if !is_choice {
            turn += 1;
            record += &format!("{turn}. ");
            if let Some(colour) = game.to_move() {
                record += &format!("{colour} ");
            }
        }
        record += &format!("{mv}\n");
        game.make(&mv).expect("a legal move");
    }
    record
}

/// Checks different records of seeded random play, counting their numbered moves. The parser
/// remembers the lines that it has seen, so copies of one record would measure little else.
fn check_random_records(bencher: Bencher<'_, '_>, header: &str) {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..RECORDS).map(|_| random_record(header, &mut random)).collect();
    let moves = text.matches(". ").count();
    bencher.counter(ItemsCount::new(moves)).bench(|| check(&text));
}

mod parsing {
    use super::{Bencher, ItemsCount, Options};

    /// After the illegal first move, the rest is only parsed. `N` stands for a new number each
    /// time, so that no line is remembered.
    #[divan::bench(args = ["2. ○ (a1, b4)", "N. ○ (a1, b4)", "２手目　白（ａ１、ｂ４）"])]
    fn spelling(bencher: Bencher<'_, '_>, written: &str) {
        let lines = (0..50_000).map(|n: u32| written.replace('N', &n.to_string()) + "\n");
        let text = format!("game quantum-reversi\nb2\n{}", String::from_iter(lines));
        bencher
            .counter(ItemsCount::new(50_000_usize))
            .bench(|| kifu::check(&text, &Options::default()));
    }
}

mod games {
    use super::{Bencher, ItemsCount, check, check_random_records};

    #[divan::bench]
    fn pebble(bencher: Bencher<'_, '_>) {
        check_random_records(bencher, "game pebble cells 50");
    }

    #[divan::bench(sample_count = 10)]
    fn pebble_strategy(bencher: Bencher<'_, '_>) {
        bencher
            .counter(ItemsCount::new(3_usize.pow(13)))
            .bench(|| check("game pebble cells 8192; bennett(2, 13)"));
    }

    #[divan::bench]
    fn pebble_graph(bencher: Bencher<'_, '_>) {
        check_random_records(bencher, "game pebble-graph graph pyramid 6");
    }

    #[divan::bench]
    fn gttt(bencher: Bencher<'_, '_>) {
        check_random_records(bencher, "game gttt board 8x8 torus animal N");
    }

    #[divan::bench]
    fn quantum_reversi(bencher: Bencher<'_, '_>) {
        check_random_records(bencher, "game quantum-reversi");
    }
}

#[cfg(feature = "cli")]
mod marking {
    use std::process::Command;

    use super::Bencher;

    const PROBLEMS: &str = "game pebble cells 4 pebbles 3; goal result cleared; goal by-hand
        game gttt board 4x4 torus animal Knobby; goal win in 4
        game quantum-reversi; (b1, c4) (b1, d4) (b1, d1) (b4, c4); ask best";

    /// Times the whole program on a file for each of 200 students, who try 16 key moves between them.
    #[divan::bench(sample_count = 5)]
    fn class(bencher: Bencher<'_, '_>) {
        let folder = tempfile::tempdir().expect("a folder");
        let write = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text).expect("a file")
        };
        write("problems.kifr", PROBLEMS);
        let cells = ('a'..='d').flat_map(|column| (1..=4).map(move |row| format!("{column}{row}")));
        for (student, cell) in (0..200).zip(cells.cycle()) {
            let answers =
                format!("Q1 +1 +2 -1 +3 +4 -3 +1 -2 -1\nQ2 {cell}\nQ3 ● by {}", student % 7 + 1);
            write(&format!("{student}.txt"), &answers);
        }
        bencher.bench(|| {
            let mut kifu = Command::new(env!("CARGO_BIN_EXE_kifu"));
            let output = kifu.current_dir(&folder).args(["mark", "problems.kifr", "."]).output();
            assert!(output.is_ok_and(|output| output.status.success()));
        });
    }
}

#[cfg(all(feature = "cli", target_os = "linux"))]
mod schedules {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use super::{Bencher, ItemsCount};

    /// Times the whole program on ten million moves over 100,000 nodes, and prints its peak memory.
    #[divan::bench(sample_count = 1, sample_size = 1)]
    fn long(bencher: Bencher<'_, '_>) {
        // One round puts a pebble on every node and takes them all back, with ten moves to a line.
        let gap = |node: u32| if node.is_multiple_of(10) { '\n' } else { ' ' };
        let puts = (1..=100_000).map(|node| format!("+v{node}{}", gap(node)));
        let takes = (1..=100_000).rev().map(|node| format!("-v{node}{}", gap(node)));
        let round: String = puts.chain(takes).collect();
        bencher.counter(ItemsCount::new(10_000_000_usize)).bench(|| {
            let mut kifu = Command::new(env!("CARGO_BIN_EXE_kifu"));
            let mut kifu = kifu
                .args(["check", "-"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .expect("kifu");
            let mut input = kifu.stdin.take().expect("a pipe");
            input.write_all(b"game pebble-graph graph path 100000\n").expect("kifu reads on");
            for _ in 0..50 {
                input.write_all(round.as_bytes()).expect("kifu reads on");
            }
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", kifu.id())).expect("its status");
            if let Some(peak) = status.lines().find(|line| line.starts_with("VmHWM")) {
                println!("{peak}");
            }
            drop(input);
            assert!(kifu.wait().is_ok_and(|status| status.success()));
        });
    }
}

mod solvers {
    use super::check;

    #[divan::bench(sample_count = 3, args = [
        "cells 1000000000000 pebbles 41; expect best 53792822448583885",
        "cells 24 pebbles 6; +1; expect best-moves [A 1]",
    ])]
    fn pebble(record: &str) {
        check(&format!("game pebble {record}"));
    }

    #[divan::bench(sample_count = 3, args = [
        "tree 5 pebbles 7; expect best 155",
        "pyramid 7 pebbles 14; expect best 83",
    ])]
    fn pebble_graph(record: &str) {
        check(&format!("game pebble-graph graph {record}"));
    }

    #[divan::bench(sample_count = 3, args = [
        "6x6 animal L; expect best draw",
        "5x5 torus animal U; expect best ● in 10",
        "5x5 torus animal Snaky; expect best draw",
    ])]
    fn gttt(record: &str) {
        check(&format!("game gttt board {record}"));
    }

    #[divan::bench(sample_count = 3, args = [
        "(a2, a4) (d4, a1) (c1, a2) (a3, a1) (a1, d2)",
        "(a2, a4) (d4, a1) (c1, a2) (a3, a1)",
        "(d4, b1) (b1, a1) (a1, a2) (a4, d4)",
        "(a1, b4) (a1, d1) (c1, d3) (a2, c4)",
    ])]
    fn quantum_reversi(moves: &str) {
        let game =
            kifu::Game::new(&format!("game quantum-reversi; {moves}"), &kifu::Options::default());
        game.and_then(|mut game| game.play("show best")).expect("a position that can be solved");
    }
}
