//! Words the error for text that the grammar could not read.

use super::grammar::Mismatch;
use super::node::Node;
use super::{Dialect, ItemRule, PartRule, Role, SquareRule, Start, Tree, ValueRule};
use crate::text::limits::{NESTING, STATEMENT_BYTES};
use crate::text::{Code, Diagnostic, Span, Text, quoted, text};

pub(super) fn too_deep(span: Span) -> Diagnostic {
    let message = text!(
        "blocks and parentheses can be nested at most {NESTING} deep",
        "ブロックと括弧の入れ子は {NESTING} 段までです"
    );
    Diagnostic::new(Code::NESTING, span, message)
}

pub(super) fn too_long(span: Span) -> Diagnostic {
    let limit = STATEMENT_BYTES >> 10;
    let message = text!(
        "a statement can be at most {limit} KiB, and the one that starts here is longer",
        "一つの文は {limit} KiB までですが、ここから始まる文はそれを超えています"
    );
    Diagnostic::new(Code::STATEMENT_SIZE, span, message)
}

impl Node<'_> {
    /// Whether most of some unparsed text is the start of a statement.
    pub(super) fn goes_well_to_its_end(self) -> bool {
        let parsed =
            (self.dialect().grammar.0)(Start::Statement, self.text(), &mut Tree::default());
        parsed.is_err_and(|mismatch| mismatch.offset > self.text().len() / 2)
    }

    pub(super) fn explain(self, others: &[&Dialect]) -> Diagnostic {
        if let Err(limit) = self.check_parentheses() {
            return limit;
        }
        let (dialect, folded, span) =
            (self.dialect(), self.text().trim_end_matches(' '), self.trimmed());
        let written = quoted(span.of(self.source().original()));
        let failure = (folded.len() <= STATEMENT_BYTES).then(|| failure(folded, dialect)).flatten();
        let message = match &failure {
            Some((_, wanted)) => text!(
                "cannot read {written}: expected {wanted}",
                "{written} を読めません。{wanted}が必要です";
                wanted
            ),
            None => text!("cannot read {written}", "{written} を読めません"),
        };
        let mut error = Diagnostic::new(Code::UNREADABLE, span, message);
        if let Some((offset, wanted)) = failure {
            let width = folded[offset..].chars().next().map_or(0, char::len_utf8);
            let place = self.within(offset, offset + width);
            error = error.related(place, text!("expected {wanted}", "ここに{wanted}"; wanted));
        }
        let word = &folded[..folded.bytes().take_while(u8::is_ascii_alphabetic).count()];
        advise(error, folded, word, self.within(0, word.len()), dialect, others)
    }
}

/// Names what a reader cannot see to be wrong with `text`.
pub(crate) fn invisible(text: &str) -> Option<Text> {
    if text.contains("\x1b[") {
        return Some(text!(
            "this has a terminal's colour codes in it; save it again without them",
            "端末の色指定（エスケープシーケンス）が混ざっています。色なしで保存し直してください"
        ));
    }
    let hidden = text.chars().find(|&c| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{AD}' | '\u{2000}'..='\u{200F}' | '\u{2060}')
    })?;
    let code = u32::from(hidden);
    Some(text!(
        "this has the invisible character U+{code:04X} in it",
        "見えない文字 U+{code:04X} が混ざっています"
    ))
}

/// Adds help that suits the way `text` starts; `word` is its leading letters.
fn advise(
    error: Diagnostic,
    text: &str,
    word: &str,
    word_span: Span,
    dialect: &Dialect,
    others: &[&Dialect],
) -> Diagnostic {
    let (game, sample) = (dialect.name, dialect.sample_move);
    if let Some(help) = invisible(text) {
        return error.help(help);
    }
    if let Some(example) = dialect.example(word) {
        return error.help(text!("it is written like `{example}`", "`{example}` のように書きます"));
    }
    if word.eq_ignore_ascii_case("game") {
        return error.help(text!(
            "`game` starts a record, and must be the first word of its line",
            "`game` は棋譜の始まりなので、行頭に書きます"
        ));
    }
    if let Some(owner) = others.iter().find(|other| other.example(word).is_some()) {
        let owner = owner.name;
        return error.help(text!(
            "`{word}` belongs to {owner}, and this is a record of {game}",
            "`{word}` は {owner} の語で、これは {game} の棋譜です"
        ));
    }
    if text.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|') {
        return error.help(text!(
            "a diagram's rows go on the lines after `expect board`, `setup` or `pairing`",
            "図の行は `expect board`、`setup`、`pairing` の次の行から書きます"
        ));
    }
    let keywords: Vec<_> = dialect.keywords().map(|(keyword, _)| keyword).collect();
    let error = if word.len() > 2 { error.did_you_mean(word, word_span, &keywords) } else { error };
    if error.help.is_some() {
        return error;
    }
    error.help(text!(
        "a move of {game} is written like `{sample}`, and a comment starts with `#`",
        "{game} の手は `{sample}` のように書きます。コメントは `#` で始めます"
    ))
}

/// Parses `text` strictly, to learn where a statement that began well went wrong and what was
/// wanted.
fn failure(text: &str, dialect: &Dialect) -> Option<(usize, Text)> {
    let Mismatch { offset, tried } =
        (dialect.grammar.0)(Start::Statement, text, &mut Tree::default()).err()?;
    let described = tried.into_iter().filter(|_| offset > 0).filter_map(describe);
    let (_, wanted) = described.min_by_key(|(rank, _)| *rank)?;
    Some((offset, wanted))
}

/// What a rule is to a reader. Of several that would fit, the lowest rank is the likeliest.
fn describe(role: &Role) -> Option<(u8, Text)> {
    Some(match role {
        Role::Part(PartRule::MissingComma) => (0, text!("a comma", "コンマ")),
        Role::Part(PartRule::MissingParen) => (0, text!("`)`", "閉じ括弧 `)` ")),
        Role::Part(PartRule::MissingBracket) => (0, text!("`]`", "閉じ括弧 `]` ")),
        Role::Part(PartRule::MissingBrace) => (0, text!("`{{`", "ブロックの `{{` ")),
        Role::Part(PartRule::UpTo) => (0, text!("`to` or `downto`", "`to` か `downto` ")),
        Role::Part(PartRule::MissingEnd) => (1, text!("`;` or the end of the line", "`;` か改行")),
        Role::Part(PartRule::Fact | PartRule::FactName) => {
            (2, text!("the name of a fact", "事実の名前"))
        }
        Role::Item(ItemRule::Move) => (2, text!("a move", "手")),
        Role::Move(form) if form.reverse.is_some() => (2, text!("a move", "手")),
        Role::Part(PartRule::Cell) | Role::Move(_) => (3, text!("a cell", "マス")),
        Role::Value(ValueRule::Size) => (3, text!("a size such as `4x4`", "`4x4` のような大きさ")),
        Role::Part(PartRule::Expression) => (3, text!("an expression", "式")),
        Role::Value(ValueRule::Number) | Role::Part(PartRule::Integer | PartRule::StoneNumber) => {
            (4, text!("a number", "数"))
        }
        Role::Value(ValueRule::Word) | Role::Part(PartRule::Name | PartRule::TagKey) => {
            (5, text!("a name", "名前"))
        }
        Role::Value(ValueRule::Rows) | Role::Part(PartRule::Row) => (5, text!("a diagram", "図")),
        Role::Value(ValueRule::Text) => (6, text!("text in quotes", "引用符で囲んだ文字列")),
        Role::Value(ValueRule::Colour) | Role::Square(SquareRule::Stone) => {
            (7, text!("a colour", "色"))
        }
        _ => return None,
    })
}
