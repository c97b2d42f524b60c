//! Reads a short answer, as students write one, into a record that can be marked.

use super::{Mark, Problem};
use crate::play::Demand;
use crate::syntax::{Form, Items, Statements};
use crate::text::{Folded, joined, quoted, text};

/// What students and spreadsheets write after a value, and the notation does not have.
const TRIMMINGS: [&str; 12] =
    ["。", ".", ".0", ".00", "です", "ターン", "手", "回", "個", "turns", "wins", "の勝ち"];
/// What they put between the parts of a value, as in `黒8個、白5個`.
const SEPARATORS: [char; 6] = ['個', '、', '，', ',', '\r', '\n'];

impl Problem {
    /// Marks an answer that is only a value, or only moves.
    pub(crate) fn mark_short(&self, answer: &str) -> Mark {
        let Demand::Ask(query, _) = &self.task.demand else {
            let moves = answer.trim_end().trim_end_matches('。').trim_end_matches("です");
            return self.mark_text(&format!("{}{moves}", self.text));
        };
        match self.claim_in(answer) {
            Some(claim) => self.mark_text(&format!("{}{claim}", self.text)),
            None => {
                let written = quoted(&joined(answer.split_whitespace(), " "));
                Mark::wrong(text!(
                    "{written} is not a value of `{query}`",
                    "{written} は `{query}` の値として読めません"
                ))
            }
        }
    }

    /// The claim that a short answer to an `ask` makes, if it is one value of that fact.
    pub(crate) fn claim_in(&self, answer: &str) -> Option<String> {
        let Demand::Ask(query, _) = &self.task.demand else { return None };
        let bare = TRIMMINGS
            .iter()
            .fold(answer.trim(), |text, end| text.strip_suffix(end).unwrap_or(text).trim_end());
        let answer = answer.trim();
        let readings = [
            format!("expect {query} {answer}"),
            format!("expect {query} {bare}"),
            format!("expect {query}\n{answer}"),
            format!("expect {query} [{answer}]"),
            format!("expect {query} {}", bare.replace(SEPARATORS, " ").replace('対', "-")),
            format!("expect {answer}"),
            answer.to_owned(),
        ];
        readings.into_iter().find(|claim| {
            let source = Folded::new(claim);
            let mut forms = Statements::new(Items::new(&source, self.dialect))
                .map(|statement| statement.form)
                .filter(|form| !matches!(form, Form::Comment));
            let is_one = match (forms.next(), forms.next()) {
                (Some(Form::Claim(claim)), None) => {
                    claim.value.is_some() && claim.query.to_string() == query.to_string()
                }
                _ => false,
            };
            is_one
                && self
                    .script(&format!("{}{claim}", self.text))
                    .is_some_and(|script| script.fault().is_none())
        })
    }
}
