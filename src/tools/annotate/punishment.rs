//! The variation that shows how a mistake is punished, and how annotation knows it again.
//!
//! It starts with a fixed comment, plays the mistake and what follows with each move's number, and
//! ends with a claim:
//!
//! ```text
//! try {  # This is how it is punished.
//!   2. ○ b1
//!   3. ● a1; expect threats [c3]
//!   …
//!   7. ● a2; expect result ●
//! }
//! ```

use super::wording;
use crate::model::Point;
use crate::play::{Position, Question};
use crate::search::Budget;
use crate::syntax::{Form, Labelled, MoveBody, Statement};
use crate::text::Style;
use crate::tools::explain::write_points;

/// The facts that a punishment claims. A claim about any other has been added by the user.
const CLAIMED_FACTS: [&str; 4] = ["threats", "paired", "best", "result"];

/// A punishment has fewer statements than this, so no more of a block need be read.
pub(super) const MOST_STATEMENTS: usize = 64;

/// Writes the punishment of a `mistake` that gives the position `after`. There is none if nothing
/// follows that a claim can show, or if the budget has run out.
pub(super) fn write(
    mistake: &Labelled,
    after: &dyn Position,
    budget: &mut Budget,
    style: Style,
) -> Option<String> {
    let explained =
        budget.answer(|search| Ok(after.explain(&Question::Punishment, search))).ok()?;
    let mut points = vec![Point::Move(mistake.clone())];
    points.extend(explained.argument.points.into_iter().filter(|point| match point {
        Point::Move(_) => true,
        Point::Claim { fact, .. } => CLAIMED_FACTS.contains(&fact.as_str()),
        _ => false,
    }));
    points.truncate(MOST_STATEMENTS / 2);
    let last_claim = points.iter().rposition(|point| matches!(point, Point::Claim { .. }))?;
    points.truncate(last_claim + 1);
    if !points[1..].iter().any(|point| matches!(point, Point::Move(_))) {
        return None;
    }
    let comment = style.say(&wording::punishment());
    Some(format!("try {{  {comment}\n{}}}", write_points(&points, style)))
}

/// Whether the statements of a `try` in `text`, with its `}`, have the form of a punishment.
pub(super) fn is_one(body: &[Statement], text: &str) -> bool {
    let [comment, play @ .., last_claim, end] = body else { return false };
    let is_as_written = |statement: &Statement| match &statement.form {
        Form::Move(written) => matches!(
            &written.body.value,
            MoveBody::Plain(action) if written.number.is_some() == action.is_turn()
        ),
        Form::Claim(claim) => CLAIMED_FACTS.contains(&claim.query.name.value.as_str()),
        _ => false,
    };
    wording::is_punishment(comment.span.of(text).trim_end())
        && play.iter().chain([last_claim]).all(is_as_written)
        && matches!((&last_claim.form, &end.form), (Form::Claim(_), Form::End))
}
