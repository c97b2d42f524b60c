//! The standard spelling of each kind of statement, value and expression.

use crate::syntax::{
    Call, Claim, Dialect, Expression, Goal, Head, Literal, MoveBody, MoveStatement, Operator,
    Place, Setting, SettingForm, Term, WrittenFormula,
};
use crate::text::{Span, asciify, joined};

/// Spells the statements of one record.
#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    /// The record as its author wrote it, from which comments are copied.
    pub(super) source: &'a str,
    pub(super) dialect: &'static Dialect,
    /// Whether stones are written as `B` and `W`.
    pub(super) ascii: bool,
}

impl Speller<'_> {
    /// Writes the stones in `notation` as was asked. It must hold none of the author's own text.
    pub(super) fn stones(self, notation: String) -> String {
        if self.ascii { asciify(&notation) } else { notation }
    }

    /// The comment at `span`. Its first character, which may be a full-width `＃`, becomes `#`.
    pub(super) fn comment(self, span: Span) -> String {
        let mut text = span.of(self.source).chars();
        text.next();
        format!("#{}", text.as_str().trim_end())
    }

    pub(super) fn setting(self, Setting { key, values }: &Setting) -> String {
        let has_formula = values.iter().any(|value| matches!(value.value, Literal::Formula(_)));
        let values: Vec<String> = values.iter().map(|value| self.literal(&value.value)).collect();
        let values = match (key.form, &values[..]) {
            _ if has_formula => values.join(" ="),
            (SettingForm::Declaration, [name, needs @ ..]) if !needs.is_empty() => {
                format!("{name}({})", needs.join(",").trim_start())
            }
            (SettingForm::Alternatives(_), _) => values.join(" or"),
            _ => values.concat(),
        };
        format!("{}{values}", key.name)
    }

    /// A move, with its number and its colour if the author wrote them.
    pub(super) fn move_statement(self, written: &MoveStatement) -> String {
        let number = written.number.map(|number| format!("{number}. ")).unwrap_or_default();
        let colour = written.colour.map(|colour| format!("{colour} ")).unwrap_or_default();
        let body = match &written.body.value {
            MoveBody::Plain(action) => action.to_string(),
            MoveBody::Computed(form, argument) => {
                format!("{}{}", form.prefix(), self.expression(argument))
            }
        };
        self.stones(number + &colour + &body)
    }

    /// A claim, without its `expect`.
    pub(super) fn claim(self, claim: &Claim) -> String {
        let value = claim.value.as_ref().map(|literal| self.literal(&literal.value));
        format!("{}{}", claim.query, value.unwrap_or_default())
    }

    /// A goal, without its `goal`.
    pub(super) fn goal(self, goal: &Goal) -> String {
        match goal {
            Goal::Keep(aim) => aim.to_string(),
            Goal::ByHand => "by-hand".into(),
            Goal::Claim(claim) => self.claim(claim),
            Goal::Illegal(written) => format!("illegal {}", self.move_statement(written)),
        }
    }

    /// A value, after the space or line end that goes before it.
    fn literal(self, literal: &Literal) -> String {
        let value = match literal {
            Literal::Number(number) => number.to_string(),
            Literal::Compared(operator, number) => format!("{operator} {number}"),
            Literal::Size(width, height) => format!("{width}x{height}"),
            Literal::Score { black, white } => format!("● {black} ○ {white}"),
            Literal::Within(colour, moves) => format!("{colour} in {moves}"),
            Literal::Lead(colour, lead) => format!("{colour} by {lead}"),
            Literal::Colour(colour) => colour.to_string(),
            Literal::Word(word) => word.clone(),
            Literal::Name(name) => name.to_string(),
            Literal::Point(point) => Place::Point(*point).to_string(),
            Literal::List(list) => {
                let numbers = list.numbers.iter().map(u64::to_string);
                let moves = list.moves.iter().map(|mv| self.move_statement(mv));
                let names = list.names.iter().map(|name| name.value.to_string());
                let pairs = list.pairs.iter().map(ToString::to_string);
                format!("[{}]", joined(numbers.chain(moves).chain(names).chain(pairs), ", "))
            }
            Literal::Formula(formula) => formula.spelled(),
            Literal::Formulas(formulas) => {
                format!("[{}]", joined(formulas.iter().map(WrittenFormula::spelled), ", "))
            }
            Literal::Diagram(diagram) => return self.diagram(diagram),
            Literal::Text(text) => return format!(" {}", quoted_text(text)),
        };
        format!(" {}", self.stones(value))
    }

    pub(super) fn call(self, call: &Call) -> String {
        let arguments = call.arguments.iter().map(|argument| self.expression(argument));
        format!("{}({})", call.name.value, joined(arguments, ", "))
    }

    /// The head of a block, without its `{`.
    pub(super) fn head(self, head: &Head) -> String {
        match head {
            Head::Try => "try".into(),
            Head::Reverse => "reverse".into(),
            Head::Def { name, parameters } => {
                let parameters = joined(parameters.iter().map(|name| &name.value), ", ");
                format!("def {}({parameters})", name.value)
            }
            Head::If(condition) => format!("if {}", self.expression(condition)),
            Head::For { variable, from, to, down } => {
                let from = self.expression(from);
                let direction = if *down { "downto" } else { "to" };
                let to = self.expression(to);
                format!("for {} in {from} {direction} {to}", variable.value)
            }
            Head::Unknown => String::new(),
        }
    }

    fn expression(self, written: &Expression) -> String {
        match &written.value {
            Term::Number(number) => number.to_string(),
            Term::Name(name) if self.is_constant(name) => name.to_ascii_lowercase(),
            Term::Name(name) => name.clone(),
            Term::Group(inner) => format!("({})", self.expression(inner)),
            Term::Negative(operand) => format!("-{}", self.expression(operand)),
            Term::Not(operand) => format!("not {}", self.expression(operand)),
            Term::Binary(operator, operands) => {
                let space = if *operator == Operator::Power { "" } else { " " };
                let left = self.expression(&operands[0]);
                let right = self.expression(&operands[1]);
                format!("{left}{space}{operator}{space}{right}")
            }
        }
    }

    /// Whether a name is one of the game's constants, which are read in any case.
    fn is_constant(self, name: &str) -> bool {
        self.dialect.constants.iter().any(|constant| constant.eq_ignore_ascii_case(name))
    }
}

/// Writes a text, such as a title, between quotes and with its escapes.
pub(crate) fn quoted_text(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
