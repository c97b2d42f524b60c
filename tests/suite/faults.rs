//! Limits, and a world that goes wrong.

use std::io::Read;
use std::process::Stdio;

use crate::program::{ROOT, command, kifu, kifu_in};

#[test]
fn an_oversized_record_leaves_the_next_one_checked() {
    let text = format!("game pebble cells 1\n#{}\ngame pebble cells 1; +1", "x".repeat(33 << 20));
    let records = kifu_in(ROOT, &["check", "--format", "json", "-"], text).json();
    assert_eq!(records[0]["diagnostics"][0]["code"], "limit::record-size");
    assert!(records[1]["valid"] == true && records[1]["line"] == 3);
}

#[test]
fn a_file_of_another_kind_is_named_with_the_command_that_takes_it() {
    let proof = "kifu-proof 2\ngame gttt board 3x3 line 3\nresult draw\nstrategy W\nend\n";
    let files: [(&[u8], [&str; 2]); 5] = [
        (proof.as_bytes(), ["a proof", "`kifu verify`"]),
        (b"PK\x03\x04\x14\0\0\0\x08\0", ["a zip archive", "`kifu mark`"]),
        (b"\x89PNG\r\n\x1A\n\0\0\0\0", ["a PNG picture", "no command"]),
        (b"aig 3 2 0 1 1\n6\n\x02\x82", ["an AIGER netlist", "`kifu import`"]),
        (b"aag 3 2 0 1 1\n2\n4\n6\n6 2 4\n", ["an AIGER netlist", "`kifu import`"]),
    ];
    for (file, said) in files {
        for command in ["check", "fmt", "solve", "import", "verify"] {
            let is_netlist = said[0].contains("netlist");
            if (command == "verify" && file == proof.as_bytes())
                || (command == "import" && is_netlist)
            {
                continue;
            }
            let ran = kifu_in(ROOT, &[command, "-"], file);
            let is_named = said.iter().all(|words| ran.err.contains(words));
            let is_brief = ran.err.lines().count() < 15 && !ran.err.contains("utf-16");
            assert!(ran.status > 0 && is_named && is_brief, "{command}: {}", ran.err);
        }
    }
}

#[test]
fn long_lines_are_clipped_and_many_errors_are_counted() {
    let ran = kifu_in(
        ROOT,
        &["check", "-"],
        format!("game pebble cells 1\n{}-1", "+1 -1 ".repeat(20_000)),
    );
    assert!(ran.err.contains("-:2:120001") && ran.err.len() < 1000, "{}", ran.err);
    let ran = kifu_in(
        ROOT,
        &["check", "-"],
        format!("game pebble cells 1\n{}", "expect turns 1\n".repeat(5000)),
    );
    assert!(ran.err.matches("claim::false").count() == 100 && ran.err.contains("4900 more"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let record = "game pebble cells 1 title \"\x1b[2J\u{9b}\"; \x1b]0;x\x07";
    for arguments in [&["check"][..], &["run"], &["check", "--format", "csv"]] {
        let ran = kifu(&[arguments, &["-e", record]].concat());
        assert!(ran.status == 1 && ran.transcript().contains("␛[2J"), "{}", ran.transcript());
        assert!(!ran.transcript().contains(['\x1b', '\x07', '\u{9b}']));
    }
}

#[test]
fn huge_tables_are_refused() {
    assert_eq!(kifu(&["table", "pebble", "--cells", "1-1000000000000"]).status, 2);
    assert_eq!(
        kifu(&["table", "pebble", "--cells", "1-100000", "--pebbles", "1-100000"]).status,
        2
    );
    assert_eq!(kifu(&["table", "animals", "--animal-size", "30"]).status, 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut call = command(ROOT);
    call.args(["run", "--steps", "-e", "game pebble cells 65536; bennett(2, 16)"]);
    let mut child = call.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let output = command(ROOT)
        .args(["table", "reach"])
        .stdout(std::fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write")
    );
}

#[test]
fn a_long_statement_is_read_only_if_it_can_be_valid() {
    let codes = |text: String| {
        let report = kifu::check(&text, &kifu::Options::default()).remove(0);
        report.messages.iter().map(|message| message.code).collect::<Vec<_>>()
    };
    let (long, pebbles) =
        ("limit::statement-size", "game pebble cells 100000; for i in 1 to cells { +i }");
    let board: String = (1..=100_000).map(|cell| format!("{cell}, ")).collect();
    assert_eq!(
        codes(format!("{pebbles}; expect board [{board}] # {board}\nexpect turns 1")),
        ["claim::false"]
    );
    assert_eq!(codes(format!("game pebble cells 1 title \"{board}\"")), [""; 0]);
    assert_eq!(codes(format!("{pebbles}; expect board [{board} ?]")), ["syntax::unreadable"]);
    assert_eq!(codes(format!("{pebbles}; expect moves [{}]", "+1,".repeat(99_999))), [long]);
    assert_eq!(codes(format!("game gttt line 3 setup \"{}\"", ".".repeat(300_000))), [long]);
    assert_eq!(codes(format!("game gttt line 3 setup\n{}", "|.|\n".repeat(99_999))), [long]);
    assert_eq!(codes(format!("game pebble cells 1; f({board})")), [long]);
}

#[test]
fn small_searches_stop_soon_after_the_time_is_spent() {
    let record =
        format!("game pebble cells 1000000000000 pebbles 1000000\n{}", "show best\n".repeat(300));
    let ran = kifu(&["run", "--time", "0", "-e", &record]);
    assert_eq!((ran.status, ran.out.lines().nth(299)), (3, Some("best: undecided")));
}

#[test]
fn large_animals_keep_to_the_budget() {
    let snake = |n: usize| {
        format!(
            "\"{}{}/{}{}\"",
            "X".repeat(n),
            ".".repeat(21 - n),
            ".".repeat(n - 1),
            "X".repeat(22 - n)
        )
    };
    let animals = (2..20).map(snake).collect::<Vec<_>>().join(" or ");
    // Two upright dominoes in one corner keep the tile from repeating within itself.
    let mut rows = vec!["><".repeat(32); 64];
    rows[0].replace_range(..2, "vv");
    rows[1].replace_range(..2, "^^");
    let tile = rows.join("/");
    let pairing = format!(
        "game gttt animal \"{}\" pairing \"{tile}\"; expect blocked",
        ["XXXXXXXX"; 8].join("/")
    );
    for record in
        [format!("game gttt board 26x26 torus animal {animals}; a1; expect best draw"), pairing]
    {
        let ran = kifu(&["check", "--time", "0", "-e", &record]);
        assert!(ran.status == 3 && ran.err.contains("out of time"), "{}", ran.err);
    }
}

#[test]
fn a_piped_solution_or_export_has_no_escapes_but_a_formatted_record_keeps_them() {
    let record = "game pebble cells 1 title \"\x1b[2J\"";
    for (call, is_kept) in
        [(&["solve"][..], false), (&["export", "--to", "moves"], false), (&["fmt"], true)]
    {
        let out = kifu(&[call, &["-e", record]].concat()).out;
        assert!(out.contains("[2J") && out.contains('\x1b') == is_kept, "{out}");
    }
}
