//! Reads the expressions of Verilog that are made of plain gates.
//!
//! From the loosest on, the operators are `?:`, `||`, `&&`, `|`, `^` with `~^`, and `&`. Before an
//! operand there may be `~`, `!`, or a connective that joins all its bits.

use super::super::refusals;
use super::ModuleReader;
use super::bits::{Bit, Bits};
use super::nets::BitRange;
use super::tokens::{Token, TokenKind};
use crate::syntax::{Connective, Formula};
use crate::text::limits::NESTING;
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// At every so many levels of nesting, a value is given wires of its own. No formula is then nested
/// more deeply than a record allows.
const LEVELS_PER_WIRE: usize = 16;

/// The bits of a number whose width is not given.
pub(super) const UNSIZED_WIDTH: usize = 32;

/// The operators that take more than one gate for each bit.
const ARITHMETIC: [&str; 18] = [
    "+", "-", "*", "/", "%", "**", "<<", ">>", "<<<", ">>>", "<", ">", "<=", ">=", "==", "!=",
    "===", "!==",
];

/// A level of precedence of the operators between two operands.
struct Level {
    signs: &'static [&'static str],
    connective: Connective,
    /// Whether each operand counts as one bit, which is 1 unless all of its own are 0.
    is_logical: bool,
}

const LOOSEST_FIRST: [Level; 5] = [
    Level { signs: &["||"], connective: Connective::Or, is_logical: true },
    Level { signs: &["&&"], connective: Connective::And, is_logical: true },
    Level { signs: &["|"], connective: Connective::Or, is_logical: false },
    Level { signs: &["^", "~^", "^~"], connective: Connective::Xor, is_logical: false },
    Level { signs: &["&"], connective: Connective::And, is_logical: false },
];

impl<'a> ModuleReader<'a> {
    pub(super) fn expression(&mut self) -> Result<Bits, Diagnostic> {
        let value = self.operation(&LOOSEST_FIRST)?;
        let question_mark = self.tokens.next;
        if !self.tokens.accept("?") {
            return Ok(value);
        }
        let condition = self.as_wire(value.reduced(Connective::Or), question_mark.span)?;
        let if_true = self.nested(Self::expression)?;
        self.tokens.expect(":")?;
        let if_false = self.nested(Self::expression)?;
        let choose = |choices: Vec<Bit>| {
            let conditions = [condition.clone(), condition.clone().negated()];
            let case =
                |(condition, choice)| Formula::Joined(Connective::And, vec![condition, choice]);
            Formula::Joined(Connective::Or, conditions.into_iter().zip(choices).map(case).collect())
        };
        self.bitwise(vec![if_true, if_false], choose, question_mark.span)
    }

    /// Reads something one level further in.
    fn nested(
        &mut self,
        read: fn(&mut Self) -> Result<Bits, Diagnostic>,
    ) -> Result<Bits, Diagnostic> {
        if self.depth == NESTING {
            let message = text!(
                "an expression can be nested at most {NESTING} deep",
                "式の入れ子は {NESTING} 段までです"
            );
            return Err(Diagnostic::new(Code::NESTING, self.tokens.next.span, message));
        }
        let span = self.tokens.next.span;
        self.depth += 1;
        let mut value = read(self)?;
        if self.depth.is_multiple_of(LEVELS_PER_WIRE) {
            value.own = self.as_wires(value.own, span)?;
        }
        self.depth -= 1;
        Ok(value)
    }

    /// Reads operands that are joined by the operators of these `levels`.
    fn operation(&mut self, levels: &[Level]) -> Result<Bits, Diagnostic> {
        let [level, tighter @ ..] = levels else { return self.operand() };
        let first = self.operation(tighter)?;
        let first_sign = self.tokens.next;
        if !first_sign.is_any(level.signs) {
            return Ok(first);
        }
        let mut operands = vec![first];
        let mut is_negated = false;
        while self.tokens.next.is_any(level.signs) {
            is_negated ^= self.tokens.take().text.contains('~');
            operands.push(self.operation(tighter)?);
        }
        if level.is_logical {
            let truths = operands.into_iter().map(|operand| operand.reduced(Connective::Or));
            return Ok(Bits::unsigned(vec![Formula::Joined(level.connective, truths.collect())]));
        }
        let join = |bits| Formula::Joined(level.connective, bits).negated_if(is_negated);
        self.bitwise(operands, join, first_sign.span)
    }

    /// Widens the `operands` of the operator at `span` alike, and applies its `function` to each bit.
    fn bitwise(
        &mut self,
        operands: Vec<Bits>,
        function: impl Fn(Vec<Bit>) -> Bit,
        span: Span,
    ) -> Result<Bits, Diagnostic> {
        let width = operands.iter().map(Bits::width).max().unwrap_or(0);
        self.count_bits(width.saturating_mul(operands.len()), span)?;
        let operands = operands.into_iter().map(|operand| self.resized(operand, width, span));
        Ok(Bits::bitwise(operands.collect::<Result<_, _>>()?, function))
    }

    /// Cuts or widens `value` to so many bits, for the operator at `span`.
    pub(super) fn resized(
        &mut self,
        mut value: Bits,
        width: usize,
        span: Span,
    ) -> Result<Bits, Diagnostic> {
        if width > value.width() {
            let Some(above) = value.above else {
                let what = text!("the widening of a signed value", "符号付きの値の拡張");
                return Err(refusals::not_flat(span, &what));
            };
            let above = self.as_wire(above, span)?;
            value.own.resize(width, above.clone());
            value.above = Some(above);
        }
        value.own.truncate(width);
        Ok(value)
    }

    /// Reads an operand, with the operators before it.
    pub(super) fn operand(&mut self) -> Result<Bits, Diagnostic> {
        let token = self.tokens.take();
        let value = match token.kind {
            TokenKind::Word | TokenKind::EscapedName => self.net(token)?,
            TokenKind::Number => self.constant(token)?,
            _ if token.is("(") => {
                let value = self.nested(Self::expression)?;
                self.tokens.expect(")")?;
                value
            }
            _ if token.is("{") => self.nested(Self::concatenation)?,
            _ if token.is("~") => self.nested(Self::operand)?.negated(),
            _ => {
                let connective = match token.text {
                    "&" | "~&" => Connective::And,
                    "^" | "~^" | "^~" => Connective::Xor,
                    "|" | "~|" | "!" => Connective::Or,
                    _ if token.is_any(&ARITHMETIC) || token.text.starts_with(['$', '`']) => {
                        return Err(behavioural(token));
                    }
                    _ => return Err(token.unexpected(&text!("an expression", "式"))),
                };
                let bit = self.nested(Self::operand)?.reduced(connective);
                Bits::unsigned(vec![bit.negated_if(token.text.contains(['~', '!']))])
            }
        };
        if self.tokens.next.is_any(&ARITHMETIC) {
            return Err(behavioural(self.tokens.next));
        }
        Ok(value)
    }

    /// Reads the net called `name`, or the bits of it that follow in brackets.
    pub(super) fn net(&mut self, name: Token<'a>) -> Result<Bits, Diagnostic> {
        if self.tokens.next.is("(") {
            return Err(behavioural(name));
        }
        let selected = self.range()?;
        let net = self.nets.type_of(name);
        self.count_bits(selected.or(net.range).map_or(1, BitRange::width), name.span)?;
        let wires = self.nets.wires(name, selected, &mut self.netlist)?;
        let own = wires.into_iter().map(Formula::Variable).collect();
        let is_signed = net.is_signed && selected.is_none();
        Ok(if is_signed { Bits { own, above: None } } else { Bits::unsigned(own) })
    }

    /// Reads `[7:0]` or `[3]`, if one comes next.
    pub(super) fn range(&mut self) -> Result<Option<BitRange>, Diagnostic> {
        if !self.tokens.accept("[") {
            return Ok(None);
        }
        let most_significant = self.index()?;
        let least_significant =
            if self.tokens.accept(":") { self.index()? } else { most_significant };
        self.tokens.expect("]")?;
        Ok(Some(BitRange { most_significant, least_significant }))
    }

    fn index(&mut self) -> Result<i32, Diagnostic> {
        let sign = if self.tokens.accept("-") { -1 } else { 1 };
        let token = self.tokens.take();
        if token.is_name() {
            return Err(behavioural(token));
        }
        if self.tokens.next.is_any(&ARITHMETIC) {
            return Err(behavioural(self.tokens.next));
        }
        let index =
            token.text.parse::<i32>().map_err(|_| token.unexpected(&text!("a number", "数")))?;
        Ok(sign * index)
    }

    /// Reads what follows the `{` of `{a, b}`, or of `{4{a}}`, which repeats a four times.
    fn concatenation(&mut self) -> Result<Bits, Diagnostic> {
        let first = self.tokens.next;
        let mut parts = vec![self.expression()?];
        let mut bits = Vec::new();
        if let Ok(count) = first.text.parse::<usize>()
            && self.tokens.accept("{")
        {
            let repeated = self.nested(Self::concatenation)?;
            bits = self.as_wires(repeated.own, first.span)?;
            let width = bits.len().saturating_mul(count);
            self.count_bits(width, first.span)?;
            bits = bits.iter().cycle().take(width).cloned().collect();
        } else {
            while self.tokens.accept(",") {
                parts.push(self.expression()?);
            }
            bits.extend(parts.into_iter().rev().flat_map(|part| part.own));
        }
        self.tokens.expect("}")?;
        Ok(Bits::unsigned(bits))
    }

    /// Reads a number such as `1`, `1'b0` or `8'hff`. A digit `x` or `z` gives wires that nothing
    /// defines, which is an error only if an output depends on them.
    fn constant(&mut self, token: Token<'a>) -> Result<Bits, Diagnostic> {
        let malformed = || token.unexpected(&text!("a number such as `1'b0`", "`1'b0` のような数"));
        let spelling = token.text.replace('_', "").to_ascii_lowercase();
        let (width, based) = spelling.split_once('\'').unwrap_or(("", ""));
        let width = if width.is_empty() {
            UNSIZED_WIDTH
        } else {
            width.parse().map_err(|_| malformed())?
        };
        self.count_bits(width, token.span)?;
        let is_signed = based.starts_with('s');
        let (bits_per_digit, digits) = match based.trim_start_matches('s').split_at_checked(1) {
            Some(("b", digits)) => (1, digits.to_owned()),
            Some(("o", digits)) => (3, digits.to_owned()),
            Some(("h", digits)) => (4, digits.to_owned()),
            Some(("d", digits)) => {
                (1, format!("{:b}", digits.parse::<u128>().map_err(|_| malformed())?))
            }
            _ => (1, format!("{:b}", spelling.parse::<u32>().map_err(|_| malformed())?)),
        };
        if width == 0 || digits.is_empty() {
            return Err(malformed());
        }

        let mut own = Vec::new();
        let mut padding = Formula::Constant(false);
        for digit in digits.chars().rev() {
            if matches!(digit, 'x' | 'z') {
                padding = Formula::Variable(self.netlist.add(token.text.to_owned(), token.span));
                own.extend(vec![padding.clone(); bits_per_digit]);
            } else {
                let digit = digit.to_digit(1 << bits_per_digit).ok_or_else(malformed)?;
                padding = Formula::Constant(false);
                own.extend((0..bits_per_digit).map(|bit| Formula::Constant(digit >> bit & 1 == 1)));
            }
            if own.len() >= width {
                break;
            }
        }
        own.resize(width, padding);
        Ok(if is_signed { Bits { own, above: None } } else { Bits::unsigned(own) })
    }

    fn as_wires(&mut self, bits: Vec<Bit>, span: Span) -> Result<Vec<Bit>, Diagnostic> {
        bits.into_iter().map(|bit| self.as_wire(bit, span)).collect()
    }

    /// Returns a `bit` in a form that is cheap to copy, by giving it a wire of its own if need be.
    fn as_wire(&mut self, bit: Bit, span: Span) -> Result<Bit, Diagnostic> {
        if bit.depth() == 0 {
            return Ok(bit);
        }
        let wire = self.netlist.add(format!("t{}", self.netlist.wires.len()), span);
        self.netlist.define_as(wire, &bit)?;
        Ok(Formula::Variable(wire))
    }
}

/// Refuses a `token` that takes a synthesis tool to turn into gates.
pub(super) fn behavioural(token: Token<'_>) -> Diagnostic {
    let written = quoted(token.text);
    let what = text!("behavioural Verilog ({written})", "動作記述の Verilog（{written}）");
    refusals::not_flat(token.span, &what)
}
