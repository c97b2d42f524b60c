//! Reads a move of any game.

use super::node::SyntaxNode;
use super::{
    Action, Colour, Expression, MoveForm, Name, Operand, Parsed, PartRule, Role, SquareRule,
    ValueRule,
};
use crate::text::{Span, Spanned};

/// A move as it stands in a record, such as `3. ● b2`.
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
    /// A move whose operands are written out, such as `A 3`. *Plain* here only means not computed,
    /// and the action may still describe its move in words.
    Plain(Action),
    /// A move whose one operand must be worked out, such as `A (i + 1)`.
    Computed(&'static MoveForm, Box<Expression>),
}

impl MoveStatement {
    /// Gives the name that the move is played on, in a game whose records name their places.
    pub(crate) fn name(&self) -> Option<&Name> {
        match &self.body.value {
            MoveBody::Plain(Action { operands: [Operand::Name(name), _], .. }) => Some(name),
            _ => None,
        }
    }

    /// Gives the span of the move's *label*, which is its number and colour with the spaces after
    /// them, such as the `3. ● ` of `3. ● b2`. A fix replaces this to correct or remove them.
    pub(crate) fn label(&self) -> Span {
        Span::new(self.span.start(), self.body.span.start())
    }
}

impl SyntaxNode<'_> {
    /// Reads a `move`: its label, then the rule that gives its form, and then its operands.
    #[inline]
    pub(super) fn move_statement(self) -> Parsed<MoveStatement> {
        let mut number = None;
        let mut colour = None;
        let mut parts = self.descendants();
        loop {
            let part = parts.next().expect("the grammar gives each move a form");
            match part.role() {
                Role::Part(PartRule::MoveNumber) => number = Some(part.number()?),
                Role::Value(ValueRule::Colour) => colour = Some(part.colour()),
                Role::Move(form) => {
                    let value = move_body(form, parts)?;
                    let body =
                        Spanned { value, span: self.source().span(part.start(), self.end()) };
                    return Ok(MoveStatement { span: self.span(), number, colour, body });
                }
                _ => part.out_of_place(),
            }
        }
    }
}

/// Reads the operands of a move. `parts` are the nodes after its form's, each before its children.
#[inline]
fn move_body<'a>(
    form: &'static MoveForm,
    mut parts: impl Iterator<Item = SyntaxNode<'a>>,
) -> Parsed<MoveBody> {
    let mut operands = [const { Operand::None }; 2];
    for operand in &mut operands {
        let Some(part) = parts.next() else { break };
        *operand = match part.role() {
            Role::Part(PartRule::Cell) => Operand::Cell(part.cell()?),
            Role::Value(ValueRule::Number) => Operand::Number(part.number()? as i64),
            Role::Part(PartRule::Point) => {
                // The next two nodes are the point's own coordinates.
                parts.nth(1);
                Operand::Point(part.point()?)
            }
            Role::Square(SquareRule::Stone) => {
                let number = parts.next().expect("the grammar gives a stone its number");
                Operand::Stone(part.colour(), number.stone_number()?)
            }
            // A name is a place on the board, unless a strategy can compute this form of move.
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
