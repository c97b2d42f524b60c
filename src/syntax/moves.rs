//! The one reader of a move.

use super::node::Node;
use super::{
    Action, Colour, Expression, MoveForm, Name, Operand, PartRule, Read, Role, SquareRule,
    ValueRule,
};
use crate::text::{Span, Spanned};

/// A move as it stands in a record.
#[derive(Clone, Debug)]
pub(crate) struct MoveStatement {
    /// The whole move, with its number and colour.
    pub(crate) span: Span,
    pub(crate) number: Option<u64>,
    pub(crate) colour: Option<Colour>,
    pub(crate) body: Spanned<MoveBody>,
}

/// A move without its number and colour.
#[derive(Clone, Debug)]
pub(crate) enum MoveBody {
    Plain(Action),
    Computed(&'static MoveForm, Box<Expression>),
}

impl MoveStatement {
    /// The number and colour, and the spaces after them.
    pub(crate) fn label(&self) -> Span {
        Span::new(self.span.start(), self.body.span.start())
    }
}

impl Node<'_> {
    /// Reads a `move`: its label, then the rule that gives its form, and then its operands.
    #[inline]
    pub(super) fn written_move(self) -> Read<MoveStatement> {
        let (mut number, mut colour, mut parts) = (None, None, self.descendants());
        let (form, start) = loop {
            let part = parts.next().expect("the grammar gives each move a form");
            match part.role() {
                Role::Part(PartRule::MoveNumber) => number = Some(part.number()?),
                Role::Value(ValueRule::Colour) => colour = Some(part.colour()),
                Role::Move(form) => break (*form, part.start()),
                _ => part.out_of_place(),
            }
        };
        let body =
            Spanned { value: body(form, parts)?, span: self.source().span(start, self.end()) };
        Ok(MoveStatement { span: self.span(), number, colour, body })
    }
}

#[inline]
fn body<'a>(form: &'static MoveForm, mut parts: impl Iterator<Item = Node<'a>>) -> Read<MoveBody> {
    let mut operands = [Operand::None; 2];
    for operand in &mut operands {
        let Some(part) = parts.next() else { break };
        *operand = match part.role() {
            Role::Part(PartRule::Cell) => Operand::Cell(part.cell()?),
            Role::Value(ValueRule::Number) => Operand::Number(part.number()? as i64),
            Role::Part(PartRule::Point) => {
                parts.nth(1);
                Operand::Point(part.point()?)
            }
            Role::Square(SquareRule::Stone) => {
                let number = parts.next().expect("the grammar gives a stone its number");
                Operand::Stone(part.colour(), number.stone_number()?)
            }
            Role::Part(PartRule::Name) if form.reverse.is_none() => {
                Operand::Name(Name::new(part.text()))
            }
            Role::Part(PartRule::Name | PartRule::Group) => {
                return Ok(MoveBody::Computed(form, Box::new(part.expression()?)));
            }
            _ => part.out_of_place(),
        };
    }
    Ok(MoveBody::Plain(Action { form, operands }))
}
