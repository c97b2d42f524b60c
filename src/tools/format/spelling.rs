//! The first spelling of each thing.

use crate::syntax::{
    Call, Claim, Dialect, Expression, Goal, Head, Literal, MoveBody, MoveStatement, Operator,
    Setting, SettingForm, Term,
};
use crate::text::{Span, asciify, joined};

#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) source: &'a str,
    pub(super) dialect: &'static Dialect,
    pub(super) ascii: bool,
}

impl Speller<'_> {
    /// `notation` holds none of the author's own text.
    pub(super) fn stones(self, notation: String) -> String {
        if self.ascii { asciify(&notation) } else { notation }
    }

    pub(super) fn comment(self, span: Span) -> String {
        let mut text = span.of(self.source).chars();
        text.next();
        format!("#{}", text.as_str().trim_end())
    }

    pub(super) fn setting(self, Setting { key, values }: &Setting) -> String {
        if let (SettingForm::Declaration, [name, first, rest @ ..]) = (key.form, &values[..]) {
            let needs =
                joined([first].into_iter().chain(rest).map(|need| self.literal(&need.value)), ",");
            return format!("{}{}({})", key.name, self.literal(&name.value), needs.trim_start());
        }
        let separator = if matches!(key.form, SettingForm::Alternatives(_)) { " or" } else { "" };
        key.name.to_owned()
            + &joined(values.iter().map(|value| self.literal(&value.value)), separator)
    }

    pub(super) fn written(self, written: &MoveStatement) -> String {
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

    pub(super) fn claim(self, claim: &Claim) -> String {
        let value = claim.value.as_ref().map(|literal| self.literal(&literal.value));
        format!("{}{}", claim.query, value.unwrap_or_default())
    }

    pub(super) fn goal(self, goal: &Goal) -> String {
        match goal {
            Goal::Keep(aim) => aim.to_string(),
            Goal::ByHand => "by-hand".into(),
            Goal::Claim(claim) => self.claim(claim),
            Goal::Illegal(written) => format!("illegal {}", self.written(written)),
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
            Literal::List(list) => {
                let numbers = list.numbers.iter().map(u64::to_string);
                let moves = list.moves.iter().map(|mv| self.written(mv));
                let names = list.names.iter().map(|name| name.value.to_string());
                format!("[{}]", joined(numbers.chain(moves).chain(names), ", "))
            }
            Literal::Diagram(diagram) => return self.diagram(diagram),
            Literal::Text(text) => {
                return format!(" \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
            }
        };
        format!(" {}", self.stones(value))
    }

    pub(super) fn call(self, call: &Call) -> String {
        format!(
            "{}({})",
            call.name.value,
            joined(call.arguments.iter().map(|argument| self.expression(argument)), ", ")
        )
    }

    pub(super) fn head(self, head: &Head) -> String {
        match head {
            Head::Try => "try".into(),
            Head::Reverse => "reverse".into(),
            Head::Def { name, parameters } => format!(
                "def {}({})",
                name.value,
                joined(parameters.iter().map(|name| &name.value), ", ")
            ),
            Head::If(condition) => format!("if {}", self.expression(condition)),
            Head::For { variable, from, to, down } => {
                let way = if *down { "downto" } else { "to" };
                format!(
                    "for {} in {} {way} {}",
                    variable.value,
                    self.expression(from),
                    self.expression(to)
                )
            }
            Head::Unknown => String::new(),
        }
    }

    fn expression(self, written: &Expression) -> String {
        match &written.value {
            Term::Number(number) => number.to_string(),
            Term::Name(name)
                if self.dialect.constants.iter().any(|word| word.eq_ignore_ascii_case(name)) =>
            {
                name.to_ascii_lowercase()
            }
            Term::Name(name) => name.clone(),
            Term::Group(inner) => format!("({})", self.expression(inner)),
            Term::Negative(operand) => format!("-{}", self.expression(operand)),
            Term::Not(operand) => format!("not {}", self.expression(operand)),
            Term::Binary(operator, operands) => {
                let space = if *operator == Operator::Power { "" } else { " " };
                format!(
                    "{}{space}{operator}{space}{}",
                    self.expression(&operands[0]),
                    self.expression(&operands[1])
                )
            }
        }
    }
}
