//! Reads flat structural Verilog, as Yosys and ABC write it, and as small circuits are written by
//! hand.
//!
//! That is one module with ports, wires, `assign` and the primitive gates, such as `and (y, a, b)`.
//! Each bit that is assigned becomes a wire of the netlist. The inputs and outputs are in the order of
//! the module's list of ports, and each port's bits go from the least significant on.

mod bits;
mod expressions;
mod nets;
mod tokens;

use bits::{Bit, Bits};
use expressions::{UNSIZED_WIDTH, behavioural};
use nets::{Direction, NetType, Nets};
use rustc_hash::FxHashSet;
use tokens::{Token, TokenKind, Tokens};

use super::gate_kinds::standard_gate;
use super::netlist::{MOST_WIRES, Netlist, WireMention};
use super::refusals;
use crate::syntax::Formula;
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// The most bits that a file's expressions may name or compute in all. A few characters can stand
/// for a great many.
const MOST_BITS: usize = 4 * MOST_WIRES;

const PRIMITIVES: [&str; 8] = ["and", "nand", "or", "nor", "xor", "xnor", "not", "buf"];

/// The words that start a statement which is no plain gate.
const BEHAVIOURAL: [&str; 19] = [
    "always",
    "always_comb",
    "always_ff",
    "always_latch",
    "initial",
    "function",
    "task",
    "generate",
    "genvar",
    "for",
    "if",
    "case",
    "integer",
    "parameter",
    "localparam",
    "defparam",
    "specify",
    "typedef",
    "begin",
];

/// Returns whether `text` starts as Verilog does.
pub(super) fn starts(text: &str) -> bool {
    let first = Tokens::new(text).next;
    first.is("module") || first.is_any(&["`define", "`include", "`ifdef", "`ifndef"])
}

pub(super) fn read(text: &str) -> Result<Netlist, Diagnostic> {
    let mut reader = ModuleReader {
        tokens: Tokens::new(text),
        nets: Nets::default(),
        netlist: Netlist::default(),
        depth: 0,
        bits: 0,
    };
    let ports = reader.header()?;
    while !reader.tokens.accept("endmodule") {
        reader.statement()?;
    }
    let after = reader.tokens.next;
    if after.is("module") {
        return Err(refusals::not_flat(
            after.span,
            &text!("a second module", "二つ目のモジュール"),
        ));
    }
    if after.kind != TokenKind::End {
        return Err(after.unexpected(&text!("the end of the file", "ファイルの終わり")));
    }
    reader.connect(&ports)?;
    reader.netlist.tie_off_unused_wires();
    Ok(reader.netlist)
}

/// Fills a netlist statement by statement.
struct ModuleReader<'a> {
    tokens: Tokens<'a>,
    nets: Nets<'a>,
    netlist: Netlist,
    /// How deeply the expression in hand is nested.
    depth: usize,
    /// The bits that have been named or computed so far.
    bits: usize,
}

impl<'a> ModuleReader<'a> {
    /// Counts so many more `bits`, which the text at `span` stands for.
    fn count_bits(&mut self, bits: usize, span: Span) -> Result<(), Diagnostic> {
        self.bits = self.bits.saturating_add(bits);
        if self.bits > MOST_BITS || self.netlist.wires.len().saturating_add(bits) > 2 * MOST_WIRES {
            let message = text!(
                "the expressions of a file can have at most {MOST_BITS} bits in all",
                "一つのファイルの式は、合わせて {MOST_BITS} ビットまでです"
            );
            return Err(Diagnostic::new(Code::LARGE_SETTING, span, message));
        }
        Ok(())
    }

    /// Reads `module m(a, y);` or `module m(input a, output y);`, and returns the ports.
    fn header(&mut self) -> Result<Vec<Token<'a>>, Diagnostic> {
        if !self.tokens.accept("module") {
            return Err(behavioural(self.tokens.next));
        }
        self.tokens.expect_name()?;
        if self.tokens.next.is("#") {
            return Err(refusals::not_flat(
                self.tokens.next.span,
                &text!("a list of parameters", "パラメータの並び"),
            ));
        }
        let mut ports = Vec::new();
        if self.tokens.accept("(") && !self.tokens.accept(")") {
            let mut net_type = None;
            loop {
                net_type = self.net_type()?.or(net_type);
                let port = self.tokens.expect_name()?;
                if let Some(net_type) = net_type {
                    self.nets.declare(port, net_type)?;
                }
                ports.push(port);
                if !self.tokens.accept(",") {
                    break;
                }
            }
            self.tokens.expect(")")?;
        }
        self.tokens.expect(";")?;
        Ok(ports)
    }

    /// Reads the start of a declaration, such as `input wire [7:0]`, if one comes next. A `reg` is
    /// taken as a wire, since only an `always` can give it a memory.
    fn net_type(&mut self) -> Result<Option<NetType>, Diagnostic> {
        if self.tokens.next.is("inout") {
            let message = text!(
                "a port of a circuit is an input or an output, and not both",
                "回路のポートは入力か出力のどちらかで、両方にはできません"
            );
            return Err(Diagnostic::new(Code::MISPLACED, self.tokens.next.span, message));
        }
        let direction = if self.tokens.accept("input") {
            Some(Direction::Input)
        } else if self.tokens.accept("output") {
            Some(Direction::Output)
        } else {
            None
        };
        let is_wire = ["wire", "tri", "logic", "reg"].iter().any(|word| self.tokens.accept(word));
        if direction.is_none() && !is_wire {
            return Ok(None);
        }
        let is_signed = self.tokens.accept("signed");
        Ok(Some(NetType { is_declared: true, direction, is_signed, range: self.range()? }))
    }

    fn statement(&mut self) -> Result<(), Diagnostic> {
        let first = self.tokens.next;
        if let Some(net_type) = self.net_type()? {
            return self.each_of_list(|reader| reader.declaration(net_type, first));
        }
        self.tokens.take();
        if first.is("assign") {
            self.skip_delay()?;
            self.each_of_list(|reader| {
                let start = reader.tokens.next;
                let target = reader.operand()?;
                reader.tokens.expect("=")?;
                reader.assignment(target, start)
            })
        } else if first.is_any(&["supply0", "supply1"]) {
            let value = Formula::Constant(first.is("supply1"));
            self.each_of_list(|reader| {
                let name = reader.tokens.expect_name()?;
                reader
                    .net(name)?
                    .own
                    .iter()
                    .try_for_each(|bit| reader.drive(bit, &value, name.span))
            })
        } else if first.is_any(&PRIMITIVES) {
            self.skip_delay()?;
            self.each_of_list(|reader| reader.gate(first))
        } else if first.is_any(&BEHAVIOURAL) || first.text.starts_with('`') {
            Err(behavioural(first))
        } else if first.is_name()
            && (self.tokens.next.is_name() || self.tokens.next.is_any(&["#", "("]))
        {
            let module = quoted(first.text);
            let what =
                text!("an instance of the module {module}", "モジュール {module} のインスタンス");
            let error = refusals::not_flat(first.span, &what);
            if !first.text.starts_with("$_") {
                return Err(error);
            }
            let help = text!(
                "Yosys writes its gates as expressions, unless it is given `-noexpr`",
                "`-noexpr` を付けなければ、Yosys はゲートを式として書き出します"
            );
            Err(Diagnostic { help: Some(help), ..error })
        } else {
            Err(first.unexpected(&text!(
                "a declaration, `assign`, a gate or `endmodule`",
                "宣言、`assign`、ゲート、`endmodule` のどれか"
            )))
        }
    }

    /// Passes over a delay such as `#1` or `#(1, 2)`, which does not bear on what is computed.
    fn skip_delay(&mut self) -> Result<(), Diagnostic> {
        if !self.tokens.accept("#") {
            return Ok(());
        }
        let has_parentheses = self.tokens.accept("(");
        while self.tokens.next.kind == TokenKind::Number
            || self.tokens.next.is_any(&[".", ",", ":"])
        {
            self.tokens.take();
        }
        if has_parentheses {
            self.tokens.expect(")")?;
        }
        Ok(())
    }

    /// Reads items with commas between them, and then a semicolon.
    fn each_of_list(
        &mut self,
        read: impl Fn(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        read(self)?;
        while self.tokens.accept(",") {
            read(self)?;
        }
        self.tokens.expect(";")?;
        Ok(())
    }

    /// Reads one name of a declaration that starts with `keyword`, and any value that it is given.
    fn declaration(&mut self, net_type: NetType, keyword: Token<'a>) -> Result<(), Diagnostic> {
        let name = self.tokens.expect_name()?;
        self.nets.declare(name, net_type)?;
        if self.tokens.next.is("[") {
            return Err(refusals::not_flat(name.span, &text!("an array", "配列")));
        }
        if !self.tokens.next.is("=") {
            return Ok(());
        }
        if !keyword.is("wire") {
            // This gives a variable its first value, and drives nothing.
            return Err(behavioural(keyword));
        }
        let target = self.net(name)?;
        self.tokens.expect("=")?;
        self.assignment(target, name)
    }

    /// Reads the value for a `target` that begins with the token `start`.
    fn assignment(&mut self, target: Bits, start: Token<'a>) -> Result<(), Diagnostic> {
        let span = start.span;
        let value = self.expression()?;
        let loses_wires = value.own.iter().skip(1).any(|bit| !bit.variables().is_empty());
        let is_undeclared = start.is_name() && !self.nets.type_of(start).is_declared;
        // Verilog would drop the higher bits, which is seldom meant. A bare number widens a value too.
        if is_undeclared && loses_wires && value.width() != UNSIZED_WIDTH {
            let name = quoted(start.text);
            let width = value.width();
            let message = text!(
                "{name} is not declared, so it has one bit, but this gives it {width}",
                "{name} は宣言されていないので 1 ビットですが、{width} ビットの値が与えられています"
            );
            return Err(Diagnostic::new(Code::UNKNOWN_NAME, span, message));
        }
        let value = self.resized(value, target.width(), span)?;
        target.own.iter().zip(&value.own).try_for_each(|(bit, value)| self.drive(bit, value, span))
    }

    /// Defines the wire that `target` must be.
    fn drive(&mut self, target: &Bit, value: &Bit, span: Span) -> Result<(), Diagnostic> {
        let Formula::Variable(wire) = target else {
            let message =
                text!("only a wire can be given a value", "値を与えられるのは信号だけです");
            return Err(Diagnostic::new(Code::UNREADABLE, span, message));
        };
        self.netlist.define_as(*wire, value)
    }

    /// Reads one gate of this `kind`, such as the `g1 (y, a, b)` of `and g1 (y, a, b);`.
    fn gate(&mut self, kind: Token<'a>) -> Result<(), Diagnostic> {
        if self.tokens.next.is_name() {
            self.tokens.take();
        }
        self.tokens.expect("(")?;
        let mut terminals = vec![self.expression()?];
        while self.tokens.accept(",") {
            terminals.push(self.expression()?);
        }
        let span = kind.span.to(self.tokens.expect(")")?.span);
        // A bare number has 32 bits, of which a gate takes the lowest.
        let is_one_bit = |terminal: &Bits| {
            terminal.width() > 0
                && terminal.own[1..].iter().all(|bit| matches!(bit, Formula::Constant(false)))
        };
        if terminals.len() < 2 || !terminals.iter().all(is_one_bit) {
            let message = text!(
                "a gate has an output and then its inputs, each of one bit",
                "ゲートには、出力、入力の順に、それぞれ 1 ビットの信号を書きます"
            );
            return Err(Diagnostic::new(Code::UNREADABLE, span, message));
        }
        let mut outputs =
            Vec::from_iter(terminals.into_iter().map(|mut bits| bits.own.swap_remove(0)));
        // `not` and `buf` have one input, and may have several outputs.
        let inputs =
            outputs.split_off(if kind.is_any(&["not", "buf"]) { outputs.len() - 1 } else { 1 });
        let value = standard_gate(kind.text, inputs).expect("each primitive is a standard gate");
        self.count_bits(outputs.len().saturating_mul(value.variables().len()), span)?;
        outputs.iter().try_for_each(|output| self.drive(output, &value, span))
    }

    /// Makes a bit of a port an input, which nothing may drive.
    fn input(&mut self, bit: WireMention) -> Result<(), Diagnostic> {
        let wire = &self.netlist.wires[bit.wire];
        if wire.function.is_some() {
            let name = quoted(&wire.name);
            let message = text!(
                "{name} is an input, and cannot be given a value",
                "{name} は入力なので、値は与えられません"
            );
            let help = text!("a gate lists its output first", "ゲートには、出力を最初に書きます");
            return Err(Diagnostic::new(Code::REPEATED_NAME, wire.span, message).help(help));
        }
        self.netlist.define_input(bit)
    }

    /// Makes the `ports` the netlist's inputs and outputs.
    fn connect(&mut self, ports: &[Token<'a>]) -> Result<(), Diagnostic> {
        let listed = FxHashSet::from_iter(ports.iter().map(|port| port.text));
        let unlisted = self.nets.ports().filter(|(name, _)| !listed.contains(name));
        if let Some((name, span)) = unlisted.min_by_key(|&(_, span)| span) {
            let name = quoted(name);
            let message = text!(
                "{name} is not in the module's list of ports",
                "{name} はモジュールのポートの並びにありません"
            );
            return Err(Diagnostic::new(Code::UNKNOWN_NAME, span, message));
        }
        for &port in ports {
            let net = self.nets.type_of(port);
            self.count_bits(net.range.map_or(1, nets::BitRange::width), port.span)?;
            let wires = self.nets.wires(port, None, &mut self.netlist)?;
            match net.direction {
                Some(Direction::Input) => {
                    wires.into_iter().try_for_each(|wire| self.input(wire))?
                }
                Some(Direction::Output) => {
                    self.netlist.outputs.extend(wires.iter().map(|wire| wire.wire))
                }
                None => {
                    let name = quoted(port.text);
                    let message = text!(
                        "the port {name} is not declared as an `input` or an `output`",
                        "ポート {name} が `input` とも `output` とも宣言されていません"
                    );
                    return Err(Diagnostic::new(Code::UNKNOWN_NAME, port.span, message));
                }
            }
        }
        Ok(())
    }
}
