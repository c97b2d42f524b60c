//! Small files of each format, and the records or errors that they give.

use super::super::PebbleGraph;
use crate::model::{ImportDetail, Imported, Imports};
use crate::text::{Diagnostic, ForeignFile, Language};

fn import(text: &str) -> Result<Imported, Diagnostic> {
    PebbleGraph::import(&ForeignFile::of_text(text), ImportDetail::Plain)
}

/// Returns the lines of the record after its header, joined by semicolons.
fn nodes(text: &str) -> String {
    let record = import(text).unwrap().record;
    Vec::from_iter(record.lines().skip(1)).join("; ")
}

#[test]
fn a_netlist_keeps_only_gates_of_several_inputs() {
    let text = "OUTPUT(z)\r\nz = not(9)\r\n9 = Lut 0x8 (t, k) # x\r\nt = AND(a, b)\rk = gnd\noutput(t)\nOUTPUT(a)\nINPUT(a)\ninput( b )";
    assert_eq!(
        import(text).unwrap().record,
        "game pebble-graph\nnode t\nnode n9(t)  # 9\noutputs [t, n9]\n"
    );
}

#[test]
fn a_constant_can_be_an_input_unless_the_file_defines_its_name() {
    assert_eq!(nodes("INPUT(p)\ng = AND(p, vdd)\nh = OR(GND, g)"), "node g; node h(g)");
    assert_eq!(nodes("INPUT(p)\nh = OR(p, vdd)\nvdd = OR(p, p)"), "node vdd; node h(vdd)");
    assert_eq!(nodes("gnd = gnd\nk = 1\nt = LUT 0x1\nh = OR(gnd, k, t)"), "node h");
}

#[test]
fn an_alias_stands_for_its_wire() {
    let gates = "INPUT(p)\nOUTPUT(y)\ng[0] = AND(p, p)\n1 = OR(x, p)";
    assert_eq!(
        nodes(&format!("y = x # out\nx = g[0]\n{gates}")),
        "node g_0_  # g[0]; node n1(g_0_)  # 1; outputs [g_0_]"
    );
    assert_eq!(
        nodes(&format!("{gates}\nx = p\ny = 1")),
        "node g_0_  # g[0]; node n1  # 1; outputs [n1]"
    );
}

#[test]
fn an_output_that_nothing_drives_is_left_out_with_a_warning() {
    let text = "INPUT(a)\nOUTPUT(b)\nOUTPUT(c)\nb = OR(a, a)";
    let Imported { record, warnings } = import(text).unwrap();
    assert_eq!((&*record, warnings.len()), ("game pebble-graph\nnode b\n", 1));
}

#[test]
fn dot_is_read_with_its_subgraphs_and_attributes() {
    let text = "/* g */ strict digraph G { node [shape=box]; label=<<b>x</b>>; c:n -> \"a b\" [x=\"]\"]; {a_b; 1} -> subgraph s { c } }";
    assert_eq!(
        import(text).unwrap().record,
        "game pebble-graph\nnode a_b\nnode n1  # 1\nnode c(a_b, n1)\nnode a_b_2(c)  # a b\n"
    );
    assert_eq!(
        nodes("digraph { subgraph s { a }; subgraph s { b } -> subgraph1 }"),
        "node a; node b; node subgraph1(a, b)"
    );
}

#[test]
fn a_quoted_name_can_be_continued_or_joined() {
    for name in ["\"a\\\nb\"", "\"a\\\r\nb\"", "\"a\" + \"b\"", "\"\\\na\"\n+ \"b\\\n\"", "<ab>"] {
        assert_eq!(
            nodes(&format!("digraph {{ p -> {name}; ab -> z }}")),
            "node p; node ab(p); node z(ab)"
        );
    }
    assert_eq!(nodes(r#"digraph { "a\\" -> "b\"" }"#), r#"node a__  # a\\; node b_(a__)  # b""#);
}

#[test]
fn an_arrow_points_as_the_defaults_of_its_scope_and_its_own_attributes_say() {
    for (statements, wanted) in [
        ("a -> b -> c [dir=back]", "node c; node b(c); node a(b)"),
        ("a -> b; edge [dir=back]; c -> b", "node a; node b(a); node c(b)"),
        ("{ EDGE [\"dir\"=\"back\"]; { a -> b } } a -> c", "node b; node a(b); node c(a)"),
        ("edge [dir=back]; a -> b [dir=forward]", "node a; node b(a)"),
        ("dir=back; graph [dir=back]; node [dir=back]; a -> b", "node a; node b(a)"),
        ("subgraph s { edge [dir=back] } subgraph s { a -> b }", "node b; node a(b)"),
    ] {
        assert_eq!(nodes(&format!("digraph {{ {statements} }}")), wanted, "{statements}");
    }
}

#[test]
fn what_only_steers_the_layout_is_left_out() {
    let text = r#"digraph {
        edge [dir = back];
        { node [shape = plaintext]; edge [style = invis]; Level1 [label = ""]; Level1 -> Level0 }
        { rank = same; Level1; y [shape = invtriangle]; spacer [style = "filled,invis"] }
        title [shape = plaintext];
        title -> y [style = invis];
        y -> p [style = dotted];
        p -> unused [style = invis, dir = none];
    }"#;
    assert_eq!(nodes(text), "node p; node y(p); node unused");
    let warnings = import(text).unwrap().warnings;
    assert!(warnings[0].message.get(Language::English).contains("4 nodes, from `Level1` on"));

    // A default does not reach a node that was made before it, and text alone can be a node.
    assert_eq!(nodes("digraph { a; node [style=invis]; a; b }"), "node a");
    assert_eq!(nodes("digraph { node [shape=none]; a -> b; c }"), "node a; node b(a); node c");
}

#[test]
fn errors_name_their_line() {
    let needs = String::from_iter((0..5000).map(|n| format!("a_need_with_a_long_name_{n} ")));
    let wide_node = format!("digraph {{ {{ {needs} }} ->\nz }}");
    for (text, line, word) in [
        ("INPUT(a)\nb = NOT(c)\nc = BUFF(b)", 3, "cycle"),
        ("INPUT(a)\nb = c\nc = b", 3, "cycle"),
        ("INPUT(a)\n\nq = dff(a)", 3, "flip-flop"),
        ("INPUT(a)\nb = AND(a, c)", 2, "defines"),
        ("INPUT(a)\nb = AND(a, 1)", 2, "defines"),
        ("INPUT(a)\nb = c", 2, "defines"),
        ("INPUT(a)\nb = AND(a, a)\nOUTPUT(c)", 3, "defines"),
        ("INPUT(a)\na = AND(a, a)", 2, "twice"),
        ("INPUT(a)\nb = AND(a", 2, "cannot read"),
        ("INPUT(a)\nb = AND", 2, "inputs"),
        ("INPUT(a)\nb = AND()", 2, "inputs"),
        ("digraph {\na -> b\nb -> a }", 2, "cycle"),
        ("digraph {\na -> }", 2, "cannot read"),
        ("digraph {\nedge [dir=both]\na -> b }", 2, "`dir`"),
        ("digraph {\na -> b [dir=none] }", 2, "`dir`"),
        ("digraph {\na -> b\nb [style=invis] }", 2, "invisible"),
        (&wide_node, 2, "128 KiB"),
        ("graph { a -- b }", 1, "direction"),
        ("", 1, "no node"),
    ] {
        let error = import(text).err().unwrap();
        let message = error.message.get(Language::English);
        assert_eq!(1 + text[..error.span.start()].matches('\n').count(), line, "{message}");
        assert!(message.contains(word), "{text}: {message}");
    }
}
