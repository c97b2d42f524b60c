//! Small netlists of each format, and the functions or errors that they give.

use super::super::PebbleGraph;
use super::read_network;
use crate::model::{ImportDetail, Imports};
use crate::text::{ForeignFile, Language};

/// Returns each output's truth table. The first input is the lowest bit of a row's number.
fn tables_of_file(file: &ForeignFile) -> Vec<u64> {
    let network = read_network(file).unwrap_or_else(|error| panic!("{}: {error:?}", file.text));
    let rows = 1 << network.inputs.len();
    let column = |input| (0..rows).map(|row: u64| (row >> input & 1) << row).sum();
    let outputs = network.evaluate(&Vec::from_iter((0..network.inputs.len()).map(column)));
    outputs.into_iter().map(|table| table & u64::MAX >> (64 - rows)).collect()
}

fn tables(text: &str) -> Vec<u64> {
    tables_of_file(&ForeignFile::of_text(text))
}

/// The sum and the carry of three bits.
const FULL_ADDER: [u64; 2] = [0b1001_0110, 0b1110_1000];

const FULL_ADDERS: [&str; 8] = [
    "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(s)\nOUTPUT(k)\ns = XOR(a, b, c)\nk = LUT 0xe8 (a, b, c)",
    "# BLIF\n.model m\n.inputs a b \\\n c\n.outputs s k\n.names a b p\n10 1\n01 1\n.names p c s\n11 0\n00 0\n.names a b c k\n11- 1\n1-1 1\n-11 1\n.end\n",
    "5 8\n1 3\n2 1 1\n\n2 1 0 2 3 XOR\n2 1 1 2 4 XOR\n2 1 3 1 6 XOR\n2 1 3 4 5 AND\n2 1 5 2 7 XOR\n",
    "4 8\n2 1 2\n\n2 1 0 1 3 XOR\n4 2 0 3 1 2 4 5 MAND\n2 1 3 2 6 XOR\n2 1 4 5 7 XOR\n",
    "aag 10 3 0 2 7\n2\n4\n6\n18\n21\n8 2 4\n10 3 5\n12 9 11\n14 12 6\n16 13 7\n18 15 17\n20 9 15\ni0 a\no1 carry out\nc\nanything",
    "module m(a, b, c, s, k);\n  input a, b, c;\n  output s, k;\n  xor #1 g1 (s, a, b, c);\n  supply1 on;\n  and #(1, 2.5) (p, a, b, on), (q, a ^ b, c);\n  or (k, p, q);\nendmodule\n",
    "`timescale 1ns/1ps\n(* top *) module m(input [2:0] x, output wire [1:0] y); /* sum */\n  assign y = {x[2] ? |x[1:0] : &x[1:0], ^x}; // both\nendmodule",
    "module m(\\a[0] , b, c, y);\n  output [0:1] y;\n  input c; input \\a[0] , b;\n  wire p = \\a[0] ~^ b;\n  assign y[1] = p ^ ~c, y[0] = p && b || !p && c;\nendmodule",
];

#[test]
fn every_format_gives_its_function_with_any_line_ends() {
    for text in FULL_ADDERS {
        for line_end in ["\n", "\r\n", "\r", " \n"] {
            assert_eq!(tables(&text.replace('\n', line_end)), FULL_ADDER, "{text} {line_end:?}");
        }
    }
}

#[test]
fn binary_aiger_may_end_in_data_that_is_not_text() {
    let bytes = b"aig 3 2 0 3 1\n7\n2\n1\n\x02\x02i1 b\nc\xff\0\0";
    let file = ForeignFile::read(&bytes[..], None).unwrap();
    assert_eq!(tables_of_file(&file), [0b0111, 0b1010, 0b1111]);
    assert_eq!(read_network(&file).unwrap().inputs, ["i0", "b"]);
}

#[test]
fn a_truth_table_has_its_first_input_lowest() {
    for table in 0..=255 {
        let text =
            format!("INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(y)\ny = LUT 0x{table:x} (a, b, c)");
        assert_eq!(tables(&text), [table]);
    }
}

#[test]
fn verilog_widens_operands_before_it_applies_operators() {
    let value = |expression: &str| {
        tables(&format!("module m(input a, b, output [2:0] y); assign y = {expression}; endmodule"))
    };
    assert_eq!(value("~a"), [0b0101, 0b1111, 0b1111]);
    assert_eq!(value("!a"), [0b0101, 0, 0]);
    assert_eq!(value("{~a}"), [0b0101, 0, 0]);
    assert_eq!(value("b ? ~a : 3'b010"), [0b0100, 0b1111, 0b1100]);
    assert_eq!(value("{2{a, b}} & 3'd5"), [0b1100, 0, 0b1100]);
    assert_eq!(value("a | b & 0 ^ 4'hA"), [0b1010, 0b1111, 0]);
    assert_eq!(value(&format!("{}a{}", "(b ^ ".repeat(200), ")".repeat(200))), [0b1010, 0, 0]);
}

#[test]
fn an_undriven_wire_matters_only_if_an_output_depends_on_it() {
    let module = |value| {
        format!(
            "module m(input a, output y); wire [1:0] w = {{1'bx, a}}; assign y = {value}; endmodule"
        )
    };
    assert_eq!(tables(&module("w[0]")), [0b10]);
    assert!(read_network(&ForeignFile::of_text(module("w[1]"))).is_err());
    assert_eq!(tables(".inputs a\n.outputs y\n.names a y\n0 1\n.names loose unused\n1 1"), [0b01]);
}

#[test]
fn gates_keep_their_functions_and_their_own_names() {
    let record = |text| {
        PebbleGraph::import(&ForeignFile::of_text(text), ImportDetail::Gates).unwrap().record
    };
    assert_eq!(
        record(
            "INPUT(a[0])\nINPUT(b)\nOUTPUT(z)\nOUTPUT(b)\nOUTPUT(vdd)\nn = NOT(b)\n9 = NOR(a[0], n)\nz = NOT(9)"
        ),
        "game pebble-graph\ninputs [a_0_, b]  # a[0], b\nnode n9 = !(a_0_ | !b)  # 9\noutputs [!n9, b, 1]  # z, b, vdd\n"
    );
    assert_eq!(
        record("INPUT(a)\nOUTPUT(a)"),
        "game pebble-graph\ninputs [a]\nnode a_2 = a  # a\noutputs [a_2]  # a\n"
    );
}

#[test]
fn errors_name_their_line_and_their_cause() {
    let module =
        |body: &str| format!("module m(a, y);\ninput [1:0] a; output y;\n{body}\nendmodule");
    let deep = format!("assign y = {}a{};", "(".repeat(300), ")".repeat(300));
    for (text, line, words) in [
        ("INPUT(a)\nOUTPUT(y)\ny = MUX(a, a, a)".into(), 3, "does not know"),
        ("INPUT(a)\nOUTPUT(y)\ny = LUT 0x18 (a, a)".into(), 3, "does not know"),
        ("INPUT(a)\nOUTPUT(a)\nOUTPUT(y)".into(), 3, "nothing defines"),
        ("INPUT(a)\ny = AND(a, a)".into(), 1, "no output"),
        ("digraph { a -> b }".into(), 1, "DOT"),
        ("aag 2 1 1 1 0\n2\n4 2\n4".into(), 3, "latch ABC"),
        ("aag 1 1 0 0 0 1\n2\n2".into(), 1, "properties"),
        ("aag 2 1 0 1 1\n2\n4\n4 2".into(), 4, "AIGER"),
        ("aag 3 1 0 1 2\n2\n4\n4 2 6\n6 4 2".into(), 5, "cycle"),
        ("aag 3 1 0 1 0\n2\n6".into(), 3, "nothing defines"),
        ("aag 1 1 0 99999999999 0\n2".into(), 1, "at most"),
        (".model m\n.inputs a\n.latch a q re clk 0".into(), 3, "latch ABC"),
        (".model m\n.subckt adder a=x".into(), 2, "model Yosys"),
        (".model m\n.end\n.model n".into(), 3, "second Yosys"),
        (".model m\n.names a b y\n1 1".into(), 3, "row"),
        (".model m\n.names a y\n1 1\n0 0".into(), 4, "all"),
        (".model m\n.inputs a\n.names a y".into(), 3, "ends"),
        (".model m\n.gate nand2 a=x b=y O=z".into(), 2, "library ABC"),
        (module("assign t = ~a;"), 3, "not declared"),
        (module("not (a[0], y);"), 3, "is an input"),
        (".model m\n.input a".into(), 2, "`.input`"),
        ("2 4\n1 2\n1 1\n2 1 0 1 3 AND".into(), 1, "has 1"),
        ("1 3\n1 2\n1 1\n2 1 0 1 2 NAND".into(), 4, "kind"),
        ("1 3\n1 2\n1 1\n2 1 0 5 2 AND".into(), 4, "no wire 5"),
        ("1 3\n1 2\n1 1\n2 1 0 1 1 AND".into(), 4, "twice"),
        ("1 3\n2 2\n1 1\n2 1 0 1 2 AND".into(), 2, "width"),
        ("1 99999999999\n1 2\n1 1".into(), 1, "at most"),
        (module("always @(posedge a[0]) y <= 1;"), 3, "`always` Yosys"),
        (module("assign y = a[0] + a[1];"), 3, "`+` Yosys"),
        (module("assign y = a[a[0]];"), 3, "behavioural"),
        (module("adder u1 (.x(a), .s(y));"), 3, "`adder` Yosys"),
        (module("assign y = a[2];"), 3, "[1:0]"),
        (module("assign y = b;"), 3, "nothing defines"),
        (module("assign y = a[0];\nassign y = a[1];"), 4, "twice"),
        (module("assign y = a[0]"), 4, "`;`"),
        (module("and (y, a, a);"), 3, "one bit"),
        (module("input b;"), 3, "list of ports"),
        (module("wire signed [1:0] s = a; wire [3:0] t = s;"), 3, "signed"),
        (module("wire [2000000000:0] w; assign y = &w;"), 3, "at most"),
        (module("assign y = &{99999{{99999{a}}}};"), 3, "at most"),
        (module(&deep), 3, "nested"),
        (module("endmodule\nmodule n;"), 4, "second"),
        ("module m(a);\ninput a;\n".into(), 2, "ends"),
    ] {
        let error =
            read_network(&ForeignFile::of_text(&text)).err().unwrap_or_else(|| panic!("{text}"));
        let said = error.in_words();
        let said = said.get(Language::English);
        assert_eq!(1 + text[..error.span.start()].matches('\n').count(), line, "{text}: {said}");
        assert!(words.split(' ').all(|word| said.contains(word)), "{text}: {said}");
    }
}
