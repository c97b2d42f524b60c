//! The one reader of a value that someone has typed as an answer.
//!
//! It has no grammar of its own. It puts the text after `expect` and the fact's name, and lets the
//! game's parser read that claim. So for the fact `best`, `25` is tried as `expect best 25`. What
//! the notation cannot read, such as `It takes 25 moves`, is first rewritten by `words`.

use super::words;
use crate::model::{Expected, FactValue};
use crate::play::{Context, Depth, Interpreter, Limits};
use crate::syntax::{Form, Items, Statements};
use crate::text::{Folded, Text, joined, quoted, text};

/// What students put after a list, a diagram or a move, which the notation does not have.
const ENDINGS: [&str; 7] = ["。", ".", "!", "！", "です", "に置く", "に打つ"];

/// Reads values in one position.
pub(super) struct ValueReader<'a> {
    pub(super) interpreter: &'a dyn Interpreter,
    pub(super) limits: &'a Limits,
}

/// A value that has been read.
pub(super) struct TypedValue {
    /// The claim that it makes, such as `expect best 25`.
    pub(super) claim: String,
    /// The value that the claim gives, or its bound, such as `<= 9`.
    pub(super) expected: Expected,
}

impl ValueReader<'_> {
    /// Reads `typed` as one value of `fact`, which it may name first, with or without `expect`.
    pub(super) fn read(&self, fact: &str, typed: &str) -> Option<TypedValue> {
        let typed = typed.trim();
        let typed = after_word(typed, "expect").unwrap_or(typed);
        let typed = after_word(typed, fact).unwrap_or(typed);
        let bare = without_ending(typed);
        // The parser would skip a comment, and so let a hedge such as `25 # or 27` through.
        if typed.split_once('#').is_some_and(|(_, comment)| words::offers_another_value(comment)) {
            return None;
        }

        let as_notation =
            self.read_notation(fact, typed).or_else(|| self.read_notation(fact, bare));
        if as_notation.is_some() {
            return as_notation;
        }
        let readings = words::in_notation(typed);
        let as_words = readings.iter().find_map(|value| self.read_notation(fact, value));
        as_words.or_else(|| self.read_bare_list(fact, bare))
    }

    /// Reads `value` just as the notation would after `expect` and the name of the fact.
    pub(super) fn read_notation(&self, fact: &str, value: &str) -> Option<TypedValue> {
        // A diagram in rows starts on a line of its own.
        let on_same_line = self.read_claim(fact, format!("expect {fact} {value}"));
        on_same_line.or_else(|| self.read_claim(fact, format!("expect {fact}\n{value}")))
    }

    /// Reads a list that has no brackets, such as `a1 and c1`.
    fn read_bare_list(&self, fact: &str, typed: &str) -> Option<TypedValue> {
        let words = typed.split(|c: char| c.is_whitespace() || c == 'と');
        let entries = joined(words.filter(|word| *word != "and"), " ");
        if entries.trim().is_empty() {
            return None;
        }
        let list = self.read_claim(fact, format!("expect {fact} [{entries}]"))?;

        // Any sentence is a list of names, so these must be names that the board has.
        if let Expected::Value(FactValue::Names(names)) = &list.expected {
            // A claim about `at NAME` can be read only if the board has that place.
            for name in names {
                self.read_notation(&format!("at {name}"), "empty")?;
            }
        }
        Some(list)
    }

    /// Reads a text that must be one claim about `fact`, with a value that suits it.
    fn read_claim(&self, fact: &str, claim: String) -> Option<TypedValue> {
        let source = Folded::new(&claim);
        let statements = Statements::new(Items::new(&source, self.interpreter.dialect()));
        let forms = statements.map(|statement| statement.form);
        let mut forms = forms.filter(|form| !matches!(form, Form::Comment));
        let (Some(Form::Claim(parsed)), None) = (forms.next(), forms.next()) else { return None };
        if parsed.value.is_none() || parsed.query.to_string() != fact {
            return None;
        }

        let mut context = Context::new(self.limits, Depth::Moves);
        let condition = self.interpreter.fork().stated(&parsed, &mut context).ok()?;
        Some(TypedValue { claim: claim.clone(), expected: condition.expected })
    }

    /// Says that `typed` is not a value of `fact`, and shows what one looks like.
    pub(super) fn unreadable(&self, fact: &str, typed: &str) -> Text {
        let written = quoted(&joined(typed.split_whitespace(), " "));
        let mut note = text!(
            "{written} is not a value of `{fact}`",
            "{written} は `{fact}` の値として読めません"
        );
        if let Some(example) = self.example(fact) {
            note = text!(
                "{note}; give one value, in a form such as `{example}`",
                "{note}。値を一つだけ、`{example}` のような形で書いてください";
                note
            );
        }
        if is_spreadsheet_damage(typed) {
            note = text!(
                "{note} (a spreadsheet may have taken the answer for a date or a formula)",
                "{note}（表計算ソフトが日付や数式に変えたのかもしれません）";
                note
            );
        }
        note
    }

    /// A value that shows the form which `fact` takes: the first of some fixed samples that reads
    /// as one. It is not worked out from the position, so it gives nothing away.
    pub(super) fn example(&self, fact: &str) -> Option<String> {
        let list_of_moves = format!("[{}]", self.interpreter.dialect().sample_move);
        let diagram = "\"..../.WB./.BW./....\"";
        let examples = [
            "12",
            "● 10 ○ 3",
            "● in 10",
            "○ by 13",
            "2x3",
            "yes",
            "●",
            "[1, 2]",
            &list_of_moves,
            "[a, b]",
            "[a1-a2, b1-b2]",
            diagram,
        ];
        let example = examples.into_iter().find(|value| self.read_notation(fact, value).is_some());
        example.map(str::to_owned)
    }

    /// As [`Self::example`], in ordinary words where the notation has a sign that is hard to type.
    pub(super) fn example_in_words(&self, fact: &str) -> Option<Text> {
        let example = self.example(fact)?;
        Some(match &*example {
            "● 10 ○ 3" => text!("10 black, 3 white", "黒10、白3"),
            "● in 10" => text!("Black wins in 10", "黒が10手で勝ち"),
            "○ by 13" => text!("White wins by 13", "白が13石差で勝ち"),
            "●" => text!("Black", "黒"),
            "yes" => text!("yes", "はい"),
            _ => Text::verbatim(example),
        })
    }
}

/// What follows `word` in `text`, if `text` starts with that whole word in any case.
pub(super) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let goes_on = rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-');
    (start.eq_ignore_ascii_case(word) && !goes_on).then(|| rest.trim_start())
}

/// `text` without the full stop or the polite ending that a sentence would have.
pub(super) fn without_ending(text: &str) -> &str {
    let mut text = text.trim_end();
    for ending in ENDINGS {
        text = text.strip_suffix(ending).unwrap_or(text).trim_end();
    }
    text
}

/// Whether `typed` is what a spreadsheet makes of `8-5` or `+1 +2`: a date, or a formula's error.
pub(super) fn is_spreadsheet_damage(typed: &str) -> bool {
    const MONTHS: &str = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
    let typed = typed.trim();
    let parts: Vec<&str> = typed.split(['-', '/', ':']).collect();
    let is_month = |part: &&str| MONTHS.split(' ').any(|month| month == *part);
    let is_date = match parts.len() {
        1 => typed.contains('月') && typed.ends_with('日'),
        2 => parts.iter().any(is_month),
        _ => typed.starts_with(|c: char| c.is_ascii_digit()) && !typed.contains(','),
    };
    is_date || ["#NAME?", "#ERROR!", "#VALUE!"].contains(&typed)
}
