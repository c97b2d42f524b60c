//! The netlists of the ISCAS benchmarks, and of ABC.

use super::netlist::{Netlist, Role};
use super::{Rule, parse, span};
use crate::text::{Code, Diagnostic, quoted, text};

const CONSTANTS: [&str; 7] = ["gnd", "vdd", "vcc", "const0", "const1", "0", "1"];

pub(super) fn read(text: &str) -> Result<Netlist, Diagnostic> {
    let (mut netlist, mut end) = (Netlist::default(), 0);
    let complaint = || {
        text!(
            "cannot read this: a netlist's lines are like `INPUT(a)`, `OUTPUT(c)` and `c = AND(a, b)`, and DOT starts with `digraph`",
            "ここを読めません。ネットリストの行は `INPUT(a)`、`OUTPUT(c)`、`c = AND(a, b)` の形で、DOT は `digraph` で始まります"
        )
    };
    for line in text.split_inclusive(['\n', '\r']) {
        let offset = end;
        end += line.len();
        let Some(statement) = parse(Rule::line, line.trim_end(), offset, complaint)?
            .into_inner()
            .find(|pair| pair.as_rule() != Rule::EOI)
        else {
            continue;
        };
        let parts =
            |rule| statement.clone().into_inner().filter(move |part| part.as_rule() == rule);
        let wires = parts(Rule::wire)
            .map(|wire| (netlist.wire(wire.as_str(), span(&wire, offset)), span(&wire, offset)));
        let mut needs = Vec::from_iter(wires);
        let (wire, place) = needs.remove(0);
        let kind = parts(Rule::kind)
            .next()
            .map(|kind| kind.as_str().to_ascii_lowercase())
            .unwrap_or_default();
        let role = match needs.len() {
            _ if statement.as_rule() == Rule::output => {
                netlist.outputs.push(wire);
                continue;
            }
            _ if kind.ends_with("ff") && kind != "buff"
                || kind.starts_with("dff")
                || kind.contains("latch") =>
            {
                let message = text!(
                    "this is a flip-flop, and only a circuit with no memory can be pebbled",
                    "これはフリップフロップです。扱えるのは組合せ回路だけです"
                );
                return Err(Diagnostic::new(Code::MISPLACED, span(&statement, offset), message));
            }
            0 if statement.as_rule() == Rule::input
                || CONSTANTS.contains(&&*kind)
                || parts(Rule::table).next().is_some() =>
            {
                Role::Given
            }
            0 => {
                let kind = quoted(&kind);
                let message = text!(
                    "{kind} is no constant, and has no inputs",
                    "{kind} は定数ではありませんが、入力がありません"
                );
                return Err(Diagnostic::new(Code::UNREADABLE, span(&statement, offset), message));
            }
            1 => Role::Alias,
            _ => Role::Node,
        };
        netlist.define(wire, place, role, needs)?;
    }
    Ok(netlist)
}
