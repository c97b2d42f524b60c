//! Compiling netlists, and records whose nodes have functions, from outside.

use std::fs;

use crate::program::{ROOT, folder, kifu, kifu_in};

const AND_OF_FIVE: &str = "module m(input [4:0] x, output y); assign y = &x; endmodule";

#[test]
fn the_schedule_is_a_record_whose_export_has_the_same_gates() {
    let gates = |qasm: &str| {
        Vec::from_iter(qasm.lines().filter(|line| !line.starts_with("//")).map(str::to_owned))
    };
    for netlist in ["adder.v", "colouring.v", "multiplexer.blif"] {
        for options in [&[][..], &["--measure"], &["--work", "3"], &["--work", "3", "--measure"]] {
            let scratch = folder(&[]);
            let netlist = format!("{ROOT}/examples/circuits/{netlist}");
            let call = [
                "compile",
                &netlist,
                "--time",
                "0.3",
                "--schedule",
                "s.kifr",
                "-o",
                "c.qasm",
                "--format",
                "json",
            ];
            let size = &kifu_in(&scratch, &[&call, options].concat(), "").json()[0];
            let qasm = fs::read_to_string(scratch.path().join("c.qasm")).unwrap();
            let count = |gate| qasm.lines().filter(|line| line.starts_with(gate)).count();
            assert_eq!(
                (&size["toffolis"], &size["cnots"]),
                (&count("ccx ").into(), &count("cx ").into())
            );

            let claim = format!("qubits {}", size["qubits"]);
            assert_eq!(kifu_in(&scratch, &["check", "s.kifr", "--answer", &claim], "").status, 0);
            assert_eq!(kifu_in(&scratch, &["fmt", "--check", "s.kifr"], "").status, 0);
            assert_eq!(
                gates(&kifu_in(&scratch, &["export", "--to", "qasm", "s.kifr"], "").out),
                gates(&qasm)
            );
        }
    }
}

#[test]
fn a_ghost_is_a_measurement_whose_phase_is_mended_later() {
    let record = "game pebble-graph ghosts 1 inputs [a, b, c] node t = a & b node y = (t ^ a) & !c
        outputs [!y, y, c, 1]; +t +y ~t try { -y } +t -t; expect toffolis 3; expect qubits 7";
    assert_eq!(kifu(&["export", "--to", "qasm", "-e", record]).status, 1);
    let record = record.replace("try { -y }", "try { +t -y }");
    insta::assert_snapshot!(kifu(&["export", "--to", "qasm", "-e", &record]).transcript());
}

#[test]
fn nothing_is_written_unless_there_is_a_circuit() {
    let scratch = folder(&[
        ("and.v", AND_OF_FIVE),
        ("old.kifr", "game pebble cells 1"),
        ("bad.v", "module m("),
    ]);
    let status =
        |arguments: &[&str]| kifu_in(&scratch, &[&["compile"], arguments].concat(), "").status;
    assert_eq!(
        status(&["and.v", "--work", "1", "--time", "0.2", "-o", "c.qasm", "--schedule", "s.kifr"]),
        3
    );
    assert_eq!(status(&["bad.v", "-o", "c.qasm"]), 1);
    assert_eq!(status(&["and.v", "-o", "and.v"]), 2);
    assert_eq!(status(&["and.v", "--schedule", "and.v"]), 2);
    assert_eq!(status(&["and.v", "-o", "old.kifr"]), 2);
    assert_eq!(status(&["and.v", "-o", "c.qasm", "--schedule", "./c.qasm"]), 2);
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 3);
    assert_eq!(fs::read_to_string(scratch.path().join("and.v")).unwrap(), AND_OF_FIVE);
}

#[test]
fn a_wires_name_stays_in_its_comment() {
    let netlist = b"aig 1 1 0 1 0\n3\ni0 a\rx inputs[0];\x1b[2J\no0 \xe5\x87\xba\xe5\x8a\x9b\n";
    let qasm = kifu_in(ROOT, &["compile", "-"], netlist).out;
    assert!(
        qasm.contains("// inputs[0] is a␍x inputs[0];␛[2J\n") && qasm.contains("is 出力\n"),
        "{qasm}"
    );
}

#[test]
fn imported_gates_can_be_solved_and_exported() {
    let record = kifu(&["import", "--gates", "examples/circuits/multiplexer.blif"]).out;
    let solved = kifu_in(ROOT, &["solve", "-"], record).out;
    // Each gate has two ANDs within an OR, which take five Toffoli gates a move.
    assert_eq!(kifu_in(ROOT, &["check", "-", "--answer", "toffolis 25"], &solved).status, 0);
    assert_eq!(
        kifu_in(ROOT, &["export", "--to", "qasm", "-"], &solved).out.matches("ccx").count(),
        25
    );
}

#[test]
fn only_a_cleared_circuit_is_exported() {
    let error = |record: &str| kifu(&["export", "--to", "qasm", "-e", record]).err;
    assert!(error("game pebble-graph inputs [a] node y = a").contains("not cleared"));
    assert!(
        error("game pebble-graph inputs [a] node b node y = a & b; +b +y -b")
            .contains("every node")
    );
    assert!(error("game pebble cells 1").contains("only pebble-graph"));
}

#[test]
fn formulas_have_one_spelling() {
    let written = "game pebble-graph\n入力［a、b］\nnode y＝！！a|b&!(a)^(1)\noutputs [ ! y,y 0]\n";
    let standard =
        "game pebble-graph\ninputs [a, b]\nnode y = a | ((b & !a) ^ 1)\noutputs [!y, y, 0]\n";
    assert_eq!(kifu_in(ROOT, &["fmt", "-"], written).out, standard);
    assert_eq!(kifu_in(ROOT, &["check", "-"], written).status, 0);
}

#[test]
fn mistakes_in_functions_are_named() {
    let deep = format!("node y = {}a{}", "a | a & (".repeat(200), ")".repeat(200));
    let mistakes = [
        "node y = a & c",
        "node y = a &",
        "node y = ~a",
        "node s = a; node y = b + s",
        "node y = a and b",
        "node y = a & 2",
        "node y = y",
        "node a = b",
        "node y = a; outputs [a, 1]",
        "node y = a; outputs [+y]",
        "node y = a; +a",
        "node y = a; expect board [!y]",
        "node y; expect toffolis 0",
        &deep,
    ];
    let first_line = |mistake: &str| {
        let ran = kifu(&["check", "-e", &format!("game pebble-graph inputs [a, b]; {mistake}")]);
        assert_eq!(ran.status, 1, "{mistake}");
        ran.err.lines().next().unwrap().to_owned()
    };
    insta::assert_snapshot!(mistakes.map(first_line).join("\n"));
}

#[test]
fn a_goal_can_count_toffoli_gates() {
    let problem =
        "game pebble-graph pebbles 3 inputs [a, b] node p = a & b node q = p ^ a node r = q & b
        node y = r ^ a; goal result cleared; goal toffolis <= ";
    let solved = |most: u64| kifu(&["solve", "-e", &format!("{problem}{most}")]).status;
    assert_eq!((solved(6), solved(5)), (0, 1));
    // A goal that no clearing meets is refuted, though moves can add Toffoli gates for ever.
    let too_few = kifu(&["solve", "-e", &problem.replace("toffolis <= ", "peak <= 2")]);
    assert_eq!(too_few.status, 1);
}

#[test]
fn answers_that_differ_only_in_their_toffoli_gates_are_marked_apart() {
    let problem = "game pebble-graph inputs [a, b] node p = a & b node q = a ^ b node y = p ^ q
        goal result cleared; goal toffolis >= 4";
    let files = [
        ("q.kifr", problem),
        ("a/1.txt", "+q -q +p +q +y -p -q"),
        ("a/2.txt", "+p -p +p +q +y -p -q"),
    ];
    let marks = kifu_in(folder(&files), &["mark", "q.kifr", "a", "--format", "json"], "").json();
    assert_eq!((&marks[0]["total"], &marks[1]["total"]), (&0.into(), &1.into()));
}

#[test]
fn the_tradeoff_of_a_netlist_never_rises() {
    let table = |arguments: &[&str], input| {
        kifu_in(ROOT, &[&["table", "tradeoff"], arguments].concat(), input)
    };
    let ran = table(&["-", "--work", "1-4", "--time", "2", "--format", "json"], AND_OF_FIVE);
    let toffolis = Vec::from_iter(ran.json().iter().map(|row| row["toffolis"].to_string()));
    assert_eq!((ran.status, toffolis.join(" ")), (3, r#""undecided" 9 7 7"#.into()));

    let record = "game pebble-graph graph path 2";
    assert_eq!(table(&["-"], record).status, 0);
    assert!(table(&["-", "--measure"], record).err.contains("for netlists"));
    assert!(table(&["-", "--pebbles", "3"], AND_OF_FIVE).err.contains("`--work`"));
    assert!(table(&["-", "-e", record], AND_OF_FIVE).err.contains("share a table"));
}

#[test]
fn an_aiger_name_that_is_not_utf_8_is_an_error() {
    let ran = kifu_in(folder(&[]), &["import", "-"], b"aig 1 1 0 1 0\n2\ni0 a\xFFb\n");
    assert!(ran.status == 1 && ran.err.contains("cannot read this as AIGER"), "{}", ran.err);
}
