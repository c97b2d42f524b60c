//! Finds the remarks round an answer, such as a greeting or "Sent from my phone".
//!
//! A remark costs nothing, but a second value does. So a line counts as a remark only if nothing
//! in it could be another answer, or more of this one.
//!
//! For example, `Hello!` above `25` is passed over, but `or maybe 27` below it is not. `answer`
//! asks for this only when the whole text cannot be read or played.

use super::{Problem, words};
use crate::play::Demand;
use crate::syntax::{Form, Item, Items, MoveBody};
use crate::text::Folded;

/// The most sentences that are tried as remarks at each end of an answer.
const MOST_REMARKS: usize = 40;
/// A longer answer was not typed by hand, and is not searched for remarks.
const MOST_BYTES: usize = 256 << 10;
/// A run of so many digits is a student's number or a telephone number.
const ID_DIGITS: usize = 5;
/// These start a sentence even where a form has lost the line break before them.
const SIGN_OFFS: [&str; 8] =
    ["Sent from", "Thank", "thank", "Regards", "Best regards", "よろしく", "宜しく", "以上です"];

/// An answer, cut from what stands before and after it.
pub(super) struct Trimmed<'a> {
    pub(super) before: &'a str,
    pub(super) answer: &'a str,
    pub(super) after: &'a str,
}

impl Problem {
    /// Each way to take some remarks off the ends of `text`. The leading remarks are all kept, and
    /// then all dropped. Each time, the ways that keep the most of the end come first, since the
    /// second line of `Black wins\nin 3` looks like a remark too.
    pub(super) fn without_remarks<'a>(&self, text: &'a str) -> Vec<Trimmed<'a>> {
        if text.len() > MOST_BYTES {
            return Vec::new();
        }
        let bounds = sentence_bounds(text);
        let sentences: Vec<&str> = bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect();

        // An answer with a long number makes every other long number a possible second value.
        let first_with_digit = sentences.iter().find(|sentence| longest_number(sentence) > 0);
        let may_have_ids = first_with_digit.is_some_and(|first| longest_number(first) < ID_DIGITS);
        let is_remark = |sentence: &&&str| {
            let is_id = may_have_ids && longest_number(sentence) >= ID_DIGITS;
            (is_id && !words::offers_another_value(sentence)) || self.is_remark(sentence)
        };
        let leading = sentences.iter().take(MOST_REMARKS).take_while(is_remark).count();
        let trailing = sentences.iter().rev().take(MOST_REMARKS).take_while(is_remark).count();

        let mut starts = vec![0, bounds[leading]];
        starts.dedup();
        let mut ways = Vec::new();
        for start in starts {
            for &end in bounds.iter().rev().take(trailing + 1) {
                let answer = text.get(start..end).unwrap_or_default();
                if !answer.trim().is_empty() && answer.len() < text.len() {
                    ways.push(Trimmed { before: &text[..start], answer, after: &text[end..] });
                }
            }
        }
        ways
    }

    /// Whether nothing in `text` could be an answer to this problem, or a part of one.
    pub(super) fn is_remark(&self, text: &str) -> bool {
        if self.mentions_play(text) {
            return false;
        }
        match &self.task.demand {
            Demand::Goals(_) => true,
            Demand::Ask(query, _) => {
                let is_value = self.value_reader().read(&query.to_string(), text).is_some();
                !is_value && !words::offers_another_value(text)
            }
        }
    }

    /// Whether `text` has a move, a call or a brace, on its own or among other words.
    fn mentions_play(&self, text: &str) -> bool {
        // The notation gives up on a line at its first strange word, so each word is tried anew.
        let line = Folded::new(text);
        let line = line.text();
        let mut previous = ' ';
        let mut word_starts = Vec::new();
        for (offset, c) in line.char_indices() {
            if !previous.is_ascii_graphic() && c.is_ascii_graphic() {
                word_starts.push(offset);
            }
            previous = c;
        }
        let starts_with_play = |start: usize| {
            // Only the first statement matters, and the cut keeps a long line from taking quadratic
            // time.
            let end = line.floor_char_boundary(start + 80);
            let source = Folded::new(&line[start..end]);
            let first = Items::new(&source, self.interpreter.dialect()).next();
            let Some(Item::Statement(statement)) = first else { return false };
            match statement.form {
                Form::Move(written) => matches!(written.body.value, MoveBody::Plain(_)),
                // A call counts only at the start of a line, and not if a space stands before a
                // bracket, so that a signature such as `Taro (Yamada)` is none.
                Form::Call(_) => start == word_starts[0] && !line.contains(" ("),
                _ => false,
            }
        };
        line.contains(['{', '}']) || word_starts.iter().copied().any(starts_with_play)
    }
}

/// The offsets at which the sentences of `text` start, and then its length.
fn sentence_bounds(text: &str) -> Vec<usize> {
    let mut bounds = vec![0];
    for (offset, _) in text.char_indices().skip(1) {
        let (before, rest) = text.split_at(offset);
        let follows_end = before.ends_with(['\n', '\r', '。', '！']) || before.ends_with(". ");
        let starts_sign_off = SIGN_OFFS.iter().any(|sign_off| rest.starts_with(sign_off));
        if (follows_end || starts_sign_off) && !rest.starts_with(['\n', '\r']) {
            bounds.push(offset);
        }
    }
    bounds.push(text.len());
    bounds
}

/// The length of the longest run of digits in `text`.
fn longest_number(text: &str) -> usize {
    let runs = text.split(|c: char| !c.is_numeric());
    runs.map(|run| run.chars().count()).max().unwrap_or(0)
}
