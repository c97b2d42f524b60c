//! The first spelling of each thing.

use crate::games::gttt::Animal;
use crate::syntax::{
    AnimalForm, Call, Claim, Deed, Expression, Head, Literal, Move, Operator, Setting,
    SettingValue, Term,
};
use crate::text::{Span, asciify, joined};

#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) source: &'a str,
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

    pub(super) fn setting(self, setting: &Setting) -> String {
        let quote = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        let animal = |form: &AnimalForm| match form {
            AnimalForm::Named(name) => Animal::spelling(name).unwrap_or(name).to_owned(),
            AnimalForm::Drawn(diagram) => self.diagram(diagram).trim_start().to_owned(),
        };
        let key = setting.key;
        let value = match &setting.value.value {
            SettingValue::Title(title) => quote(title),
            SettingValue::Tag(name, value) => format!("{name} {}", quote(value)),
            SettingValue::Number(number) => number.to_string(),
            SettingValue::Word(word) => word.clone(),
            SettingValue::Colour(colour) => self.stones(colour.to_string()),
            SettingValue::Board { width, height, torus } => {
                format!("{width}x{height}{}", if *torus { " torus" } else { "" })
            }
            SettingValue::Infinite => "infinite".into(),
            SettingValue::Animals(forms) => {
                joined(forms.iter().map(|form| animal(&form.value)), " or ")
            }
            SettingValue::Diagram(diagram) => return format!("{key}{}", self.diagram(diagram)),
        };
        format!("{key} {value}")
    }

    pub(super) fn written(self, written: &Move) -> String {
        let number = written.number.map(|number| format!("{number}. ")).unwrap_or_default();
        let colour = written.colour.map(|colour| format!("{colour} ")).unwrap_or_default();
        let deed = match &written.deed.value {
            Deed::Plain(action) => action.to_string(),
            Deed::Computed(verb, argument) => format!("{verb}{}", expression(argument)),
            Deed::Told { cell, colour, number } => format!("{cell}の{colour}{number}が選択される"),
        };
        self.stones(number + &colour + &deed)
    }

    pub(super) fn claim(self, claim: &Claim) -> String {
        let query = &claim.query;
        let Some(literal) = &claim.value else { return format!("expect {query}") };
        let value = match &literal.value {
            Literal::Number(number) => number.to_string(),
            Literal::Compared(operator, number) => format!("{operator} {number}"),
            Literal::Size(width, height) => format!("{width}x{height}"),
            Literal::Score { black, white } => format!("● {black} ○ {white}"),
            Literal::Within(colour, moves) => format!("{colour} in {moves}"),
            Literal::Lead(colour, lead) => format!("{colour} by {lead}"),
            Literal::Colour(colour) => colour.to_string(),
            Literal::Word(word) => word.clone(),
            Literal::List(numbers, moves) => {
                let entries = numbers
                    .iter()
                    .map(u64::to_string)
                    .chain(moves.iter().map(|mv| self.written(mv)));
                format!("[{}]", joined(entries, ", "))
            }
            Literal::Diagram(diagram) => return format!("expect {query}{}", self.diagram(diagram)),
        };
        format!("expect {query} {}", self.stones(value))
    }

    pub(super) fn call(call: &Call) -> String {
        format!("{}({})", call.name.value, joined(call.arguments.iter().map(expression), ", "))
    }

    pub(super) fn head(head: &Head) -> String {
        match head {
            Head::Try => "try".into(),
            Head::Reverse => "reverse".into(),
            Head::Def { name, parameters } => format!(
                "def {}({})",
                name.value,
                joined(parameters.iter().map(|name| &name.value), ", ")
            ),
            Head::If(condition) => format!("if {}", expression(condition)),
            Head::For { variable, from, to, down } => {
                let way = if *down { "downto" } else { "to" };
                format!("for {} in {} {way} {}", variable.value, expression(from), expression(to))
            }
            Head::Unknown => String::new(),
        }
    }
}

fn expression(written: &Expression) -> String {
    match &written.value {
        Term::Number(number) => number.to_string(),
        Term::Name(name)
            if ["cells", "pebbles"].iter().any(|word| word.eq_ignore_ascii_case(name)) =>
        {
            name.to_ascii_lowercase()
        }
        Term::Name(name) => name.clone(),
        Term::Group(inner) => format!("({})", expression(inner)),
        Term::Negative(operand) => format!("-{}", expression(operand)),
        Term::Not(operand) => format!("not {}", expression(operand)),
        Term::Binary(operator, operands) => {
            let space = if *operator == Operator::Power { "" } else { " " };
            format!(
                "{}{space}{operator}{space}{}",
                expression(&operands[0]),
                expression(&operands[1])
            )
        }
    }
}
