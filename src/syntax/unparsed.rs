//! Words the error for text that the grammar could not read.
//!
//! The grammar never fails on a record: its last resort, the rule `unparsed`, matches whatever is
//! no statement, so that the rest can still be read. This file then works out what was probably
//! meant.

use super::grammar::ParseError;
use super::node::SyntaxNode;
use super::{Dialect, ItemRule, ParseTree, PartRule, Role, SquareRule, StartRule, ValueRule};
use crate::text::limits::{NESTING, STATEMENT_BYTES};
use crate::text::{Code, Diagnostic, Span, Text, is_invisible, quoted, text};

/// The error for blocks or parentheses that pass the limit on nesting at `span`.
pub(super) fn too_deep(span: Span) -> Diagnostic {
    let message = text!(
        "blocks and parentheses can be nested at most {NESTING} deep",
        "ブロックと括弧の入れ子は {NESTING} 段までです"
    );
    Diagnostic::new(Code::NESTING, span, message)
}

/// The error for a statement that starts at `span`, and passes the limit on length.
pub(super) fn too_long(span: Span) -> Diagnostic {
    let limit = STATEMENT_BYTES >> 10;
    let message = text!(
        "a statement can be at most {limit} KiB, and the one that starts here is longer",
        "一つの文は {limit} KiB までですが、ここから始まる文はそれを超えています"
    );
    Diagnostic::new(Code::STATEMENT_SIZE, span, message)
}

impl SyntaxNode<'_> {
    /// Says whether more than half of some unparsed text reads as the start of a statement. Very
    /// long text that does is refused as a statement that is too long, and not as unreadable.
    pub(super) fn is_mostly_a_statement(self) -> bool {
        let grammar = &self.dialect().grammar;
        let parsed = grammar.parse(StartRule::Statement, self.text(), &mut ParseTree::default());
        parsed.is_err_and(|error| error.offset > self.text().len() / 2)
    }

    /// Makes the error for some unparsed text. Its help may say that a word belongs to one of
    /// `others`.
    pub(super) fn explain_unparsed(self, others: &[&Dialect]) -> Diagnostic {
        if let Err(limit) = self.check_parentheses() {
            return limit;
        }
        let folded = self.text().trim_end_matches(' ');
        let span = self.trimmed_span();
        let written = quoted(span.of(self.source().original()));

        let error = match find_missing_part(folded, self.dialect()) {
            Some(MissingPart { offset, wanted }) => {
                let message = text!(
                    "cannot read {written}: expected {wanted}",
                    "{written} を読めません。{wanted}が必要です";
                    wanted
                );
                let width = folded[offset..].chars().next().map_or(0, char::len_utf8);
                let place = self.subspan(offset, offset + width);
                let label = text!("expected {wanted}", "ここに{wanted}"; wanted);
                Diagnostic::new(Code::UNREADABLE, span, message).related(place, label)
            }
            None => {
                let message = text!("cannot read {written}", "{written} を読めません");
                Diagnostic::new(Code::UNREADABLE, span, message)
            }
        };
        self.add_help(error, folded, others)
    }

    /// Adds help that suits the way in which `text`, the node's own, starts.
    fn add_help(self, error: Diagnostic, text: &str, others: &[&Dialect]) -> Diagnostic {
        let dialect = self.dialect();
        let word = &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()];
        if let Some(help) = invisible(text).or_else(|| misused(text, word, dialect, others)) {
            return error.help(help);
        }

        // One or two letters are more likely to be a move than a misspelt keyword.
        let mut error = error;
        if word.len() > 2 {
            let keywords: Vec<_> = dialect.keywords().map(|(keyword, _)| keyword).collect();
            error = error.did_you_mean(word, self.subspan(0, word.len()), &keywords);
        }
        if error.help.is_some() {
            return error;
        }

        let game = dialect.name;
        let sample = dialect.sample_move;
        error.help(text!(
            "a move of {game} is written like `{sample}`, and a comment starts with `#`",
            "{game} の手は `{sample}` のように書きます。コメントは `#` で始めます"
        ))
    }
}

/// Gives help about a character in `text` that its reader cannot see, if it has one.
pub(crate) fn invisible(text: &str) -> Option<Text> {
    if text.contains("\x1b[") {
        return Some(text!(
            "this has a terminal's colour codes in it; save it again without them",
            "端末の色指定（エスケープシーケンス）が混ざっています。色なしで保存し直してください"
        ));
    }
    let is_odd_space = |c: char| ('\u{2000}'..='\u{200A}').contains(&c);
    let is_hidden = |&c: &char| (c.is_control() && c != '\n') || is_odd_space(c) || is_invisible(c);
    let hidden = text.chars().find(is_hidden)?;
    let code = u32::from(hidden);
    Some(text!(
        "this has the invisible character U+{code:04X} in it",
        "見えない文字 U+{code:04X} が混ざっています"
    ))
}

/// Gives help about some notation that is real, but is malformed or out of place. `word` is the
/// letters that `text` starts with.
fn misused(text: &str, word: &str, dialect: &Dialect, others: &[&Dialect]) -> Option<Text> {
    if let Some(key) = dialect.declaration()
        && text.contains('=')
    {
        let key = key.name;
        return Some(text!(
            "a function is written like `{key} s = (a ^ b) & !c`, with `!` for NOT, `&` for AND, `^` for XOR and `|` for OR, and a move after it on its line needs a `;` before it",
            "関数は `{key} s = (a ^ b) & !c` のように書きます。`!` は NOT、`&` は AND、`^` は XOR、`|` は OR です。同じ行に手を続けるときは `;` で区切ります"
        ));
    }
    if text.matches('[').count() > text.matches(']').count() {
        return Some(text!(
            "a list ends with `]` on the line where it starts, however long that makes the line",
            "一覧は、長くなっても改行せず、同じ行の `]` で閉じます"
        ));
    }
    if let Some(example) = dialect.example(word) {
        return Some(text!("it is written like `{example}`", "`{example}` のように書きます"));
    }
    if word.eq_ignore_ascii_case("game") {
        return Some(text!(
            "`game` starts a record, and must be the first word of its line",
            "`game` は棋譜の始まりなので、行頭に書きます"
        ));
    }
    if let Some(owner) = others.iter().find(|other| other.example(word).is_some()) {
        let owner = owner.name;
        let game = dialect.name;
        return Some(text!(
            "`{word}` belongs to {owner}, and this is a record of {game}",
            "`{word}` は {owner} の語で、これは {game} の棋譜です"
        ));
    }
    let after_row_number = text.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    if after_row_number.starts_with('|') {
        return Some(text!(
            "a diagram's rows go on the lines after `expect board`, `setup` or `pairing`",
            "図の行は `expect board`、`setup`、`pairing` の次の行から書きます"
        ));
    }
    None
}

/// Where a statement that began well went wrong, and what should have stood there.
struct MissingPart {
    offset: usize,
    wanted: Text,
}

/// Parses `text` again as one statement, with no fallback, to learn where it goes wrong.
fn find_missing_part(text: &str, dialect: &Dialect) -> Option<MissingPart> {
    if text.len() > STATEMENT_BYTES {
        return None;
    }
    let parsed = dialect.grammar.parse(StartRule::Statement, text, &mut ParseTree::default());
    let ParseError { offset, tried } = parsed.err()?;
    if offset == 0 {
        // The text is not even the start of a statement.
        return None;
    }
    let (_, wanted) = tried.into_iter().filter_map(describe).min_by_key(|(rank, _)| *rank)?;
    Some(MissingPart { offset, wanted })
}

/// Gives a rank to a rule, and says what a reader would call it. Of several rules that would fit,
/// the one of the lowest rank is the likeliest to have been meant.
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
        Role::Value(ValueRule::Formula) | Role::Part(PartRule::Sign) => {
            (3, text!("a formula", "論理式"))
        }
        Role::Value(ValueRule::Number) | Role::Part(PartRule::Integer | PartRule::StoneNumber) => {
            (4, text!("a number", "数"))
        }
        Role::Value(ValueRule::Word) | Role::Part(PartRule::Name | PartRule::TagKey) => {
            (5, text!("a name", "名前"))
        }
        Role::Value(ValueRule::Rows) | Role::Part(PartRule::Row) => (5, text!("a diagram", "図")),
        Role::Value(ValueRule::List) => {
            (5, text!("a list in `[` and `]`", "`[` と `]` で囲んだ一覧"))
        }
        Role::Value(ValueRule::Text) => (6, text!("text in quotes", "引用符で囲んだ文字列")),
        Role::Value(ValueRule::Colour) | Role::Square(SquareRule::Stone) => {
            (7, text!("a colour", "色"))
        }
        _ => return None,
    })
}
