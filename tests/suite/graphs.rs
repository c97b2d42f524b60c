//! The pebble game on a graph, from outside.

use crate::program::{ROOT, kifu, kifu_in};

#[test]
fn an_imported_circuit_is_pebbled_with_claims_that_hold() {
    let record = kifu(&["import", "examples/pebble-graph/adder.bench"]).out;
    let solve = |supply: &str| {
        kifu_in(ROOT, &["solve", "--heuristic", "--time", "0.5", "-"], format!("{record}{supply}"))
    };
    let solved = solve("pebbles 9").out;
    assert!(solved.contains("expect peak") && !solved.contains("optimal"));
    assert_eq!(kifu_in(ROOT, &["check", "-", "--answer", "result cleared"], &solved).status, 0);
    assert_eq!(solve("pebbles 5").status, 3);
    assert_eq!(kifu(&["solve", "--heuristic", "-e", "game pebble cells 2"]).status, 2);
}

#[test]
fn the_heuristic_gives_its_turns_and_peak_as_json() {
    let record = "game pebble-graph graph path 4 pebbles 4; +v1";
    let solved = &kifu(&["solve", "--heuristic", "--format", "json", "-e", record]).json()[0];
    assert_eq!((&solved["turns"], &solved["peak"]), (&7.into(), &4.into()));
    assert_eq!(solved["moves"].as_array().unwrap().len(), 6);
}

#[test]
fn more_outputs_than_pebbles_are_impossible_from_any_position() {
    let record = "game pebble-graph pebbles 2; node a node b node c; +a";
    let claims = format!("{record}; expect best impossible; expect best-moves []");
    assert_eq!(kifu(&["check", "-e", &claims]).status, 0);
    assert!(kifu(&["solve", "-e", record]).out.contains("expect best impossible"));
}

#[test]
fn a_list_of_outputs_can_be_longer_than_a_statement() {
    let name = |n| format!("gate_number_{n:08}");
    let gate = |n| format!("OUTPUT({0})\n{0} = AND(a, {1})\n", name(n), name(n - 1));
    let netlist =
        format!("INPUT(a)\nINPUT({})\n{}", name(0), String::from_iter((1..=7000).map(gate)));
    let record = kifu_in(ROOT, &["import", "-"], netlist).out;
    assert!(record.lines().last().unwrap().len() > 128 << 10);
    assert_eq!(kifu_in(ROOT, &["fmt", "-"], &record).out, record);
    assert_eq!(kifu_in(ROOT, &["check", "-"], record + "expect best 7000").status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_is_undecided_when_the_system_refuses_memory() {
    let ran = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -d 70000 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_kifu")])
        .args(["solve", "--lang", "en", "--threads", "2", "--time", "3600"])
        .args(["-e", "game pebble-graph graph pyramid 9 pebbles 14"])
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(3));
    assert!(String::from_utf8(ran.stderr).unwrap().contains("the system would give it no more"));
}

#[test]
fn names_keep_their_case_and_length() {
    let long = "n".repeat(80);
    let record = format!(
        "game pebble-graph\nnode A1 node a1(A1) node {long}(a1, A1)\noutputs [a1]\n+A1 +a1 +{long}\nexpect board [A1, a1, {long}]; expect at A1 ●\n"
    );
    assert_eq!(kifu(&["check", "-e", &record]).status, 0);
    assert_eq!(
        kifu_in(ROOT, &["fmt", "-"], record.replace(", ", "、").replace('+', "＋")).out,
        record
    );
}

#[test]
fn a_record_past_the_limit_on_size_is_checked_in_pieces() {
    let filler = format!("+v1 -v1 # {}\n", "x".repeat(1000)).repeat(17_000);
    let record = format!(
        "game pebble-graph graph path 2\n{filler}try {{\n{}}}\n{filler}expect turns 68000\n+v2\ngame pebble cells 1\n",
        &filler[..1011 * 9]
    );
    let reports = kifu_in(ROOT, &["check", "--format", "json", "-"], record).json();
    let faults = reports[0]["diagnostics"].as_array().unwrap();
    assert_eq!(
        (faults.len(), &faults[0]["code"], &faults[0]["line"]),
        (1, &"rule::no-pebble".into(), &34_014.into())
    );
    assert_eq!((reports.len(), &reports[1]["line"]), (2, &34_015.into()));
}
