//! Turns the grammar's pairs into items.

use pest::iterators::Pairs;

use super::{
    Action, AnimalForm, Call, Cell, Claim, Colour, Deed, Dialect, Form, Head, Item, Literal, Move,
    Operator, Pair, Place, Query, Rule, Setting, SettingValue, Statement, Verb,
};
use crate::text::{Code, Diagnostic, Folded, Span, Spanned, quoted, text};

pub(super) type Read<T> = Result<T, Diagnostic>;

/// The next part of a rule that the grammar says is there.
pub(super) fn child<'i>(pairs: &mut Pairs<'i, Rule>) -> Pair<'i> {
    pairs.next().expect("the grammar requires this part")
}

/// The colour of a `colour` or `stone` token.
pub(super) fn colour(token: &Pair<'_>) -> Colour {
    colour_of(token.as_str())
}

fn colour_of(token: &str) -> Colour {
    if token.starts_with(['●', '⚫', '黒', 'B', 'b']) { Colour::Black } else { Colour::White }
}

/// Reads pairs that were parsed from `offset` of the folded text on.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) source: &'a Folded<'a>,
    pub(super) offset: usize,
}

impl Reader<'_> {
    pub(super) fn span(self, pair: &Pair<'_>) -> Span {
        let span = pair.as_span();
        self.range(span.start(), span.end())
    }

    pub(super) fn range(self, start: usize, end: usize) -> Span {
        self.source.span(self.offset + start, self.offset + end)
    }

    pub(super) fn item(self, pair: Pair<'_>, span: Span, dialect: &Dialect) -> Read<Item> {
        let form = match pair.as_rule() {
            Rule::pebble_move
            | Rule::gttt_move
            | Rule::reversi_move
            | Rule::choice
            | Rule::sheet_choice => Form::Move(self.written_move(pair, span)?),
            // These come this far only if a number of theirs is too large.
            Rule::pebble_plain | Rule::gttt_plain | Rule::reversi_plain => {
                return Err(self.too_large(pair.as_span()));
            }
            Rule::open => return Ok(Item::Open(span)),
            Rule::close => return Ok(Item::Close(span)),
            Rule::else_head => return Ok(Item::Else(span)),
            Rule::try_head
            | Rule::reverse_head
            | Rule::def_head
            | Rule::if_head
            | Rule::for_head => {
                return Ok(Item::Head(self.trimmed(&pair), Box::new(self.head(pair)?)));
            }
            Rule::unparsed => return Err(self.explain(&pair, dialect)),
            Rule::comment => Form::Comment,
            Rule::sheet_heading => Form::Heading,
            _ => {
                let span = self.trimmed(&pair);
                return Ok(Item::Statement(Statement { span, form: self.form(pair)? }));
            }
        };
        Ok(Item::Statement(Statement { span, form }))
    }

    /// A pair's span without the spaces at its end.
    pub(super) fn trimmed(self, pair: &Pair<'_>) -> Span {
        let start = pair.as_span().start();
        self.range(start, start + pair.as_str().trim_end_matches(' ').len())
    }

    fn form(self, pair: Pair<'_>) -> Read<Form> {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        let first = child(&mut parts);
        Ok(match rule {
            Rule::show => Form::Show(Box::new(self.query(first)?)),
            Rule::pebble_claim | Rule::gttt_claim | Rule::reversi_claim => {
                let query = self.query(first)?;
                let value = parts.next().map(|value| self.literal(value)).transpose()?;
                Form::Claim(Box::new(Claim { query, value }))
            }
            Rule::pebble_illegal | Rule::gttt_illegal | Rule::reversi_illegal => {
                let span = self.span(&first);
                Form::Illegal(Box::new(self.written_move(first, span)?))
            }
            Rule::call => {
                let arguments = parts.map(|part| self.expression(part)).collect::<Read<_>>()?;
                Form::Call(Box::new(Call { name: self.name(&first), arguments }))
            }
            _ => Form::Setting(Box::new(self.setting(rule, first, parts)?)),
        })
    }

    fn head(self, pair: Pair<'_>) -> Read<Head> {
        let rule = pair.as_rule();
        let mut parts = pair.into_inner();
        Ok(match rule {
            Rule::try_head => Head::Try,
            Rule::reverse_head => Head::Reverse,
            Rule::if_head => Head::If(self.expression(child(&mut parts))?),
            Rule::def_head => Head::Def {
                name: self.name(&child(&mut parts)),
                parameters: parts.map(|part| self.name(&part)).collect(),
            },
            _ => Head::For {
                variable: self.name(&child(&mut parts)),
                from: self.expression(child(&mut parts))?,
                down: child(&mut parts).as_rule() == Rule::down_to,
                to: self.expression(child(&mut parts))?,
            },
        })
    }

    #[inline]
    fn written_move(self, pair: Pair<'_>, span: Span) -> Read<Move> {
        let (rule, whole) = (pair.as_rule(), pair.as_span());
        let mut parts = pair.into_inner();
        let (mut number, mut player, mut label_end) = (None, None, whole.start());
        let first = loop {
            let part = child(&mut parts);
            let token = part.as_span();
            match part.as_rule() {
                Rule::move_number => number = Some(self.digits(token)?),
                Rule::colour => player = Some(colour_of(token.as_str())),
                _ => break part,
            }
            label_end = token.end();
        };
        let value = match (rule, parts.next()) {
            (Rule::pebble_move, Some(argument)) => self.step(&first, argument)?,
            (Rule::sheet_choice, Some(stone)) => Deed::Told {
                cell: self.cell(&first)?,
                colour: colour(&stone),
                number: self.number(&child(&mut parts))?,
            },
            (_, Some(second)) => Deed::Plain(Action::Pair(self.cell(&first)?, self.cell(&second)?)),
            (Rule::choice, None) => Deed::Plain(Action::Choice(self.cell(&first)?)),
            _ if first.as_rule() == Rule::point => Deed::Plain(Action::Point(self.point(first)?)),
            _ => Deed::Plain(Action::Cell(self.cell(&first)?)),
        };
        let unlabelled = &whole.as_str().as_bytes()[label_end - whole.start()..];
        let start = label_end + unlabelled.iter().take_while(|&&byte| byte == b' ').count();
        Ok(Move {
            span,
            number,
            colour: player,
            deed: Spanned { value, span: self.range(start, whole.end()) },
        })
    }

    fn step(self, verb: &Pair<'_>, argument: Pair<'_>) -> Read<Deed> {
        let verb = match verb.as_str() {
            "+" => Verb::Plus,
            "-" => Verb::Minus,
            "A" | "a" => Verb::A,
            _ => Verb::B,
        };
        Ok(match argument.as_rule() {
            Rule::number => Deed::Plain(Action::Step(verb, self.number(&argument)? as i64)),
            _ => Deed::Computed(verb, Box::new(self.expression(argument)?)),
        })
    }

    fn setting(self, rule: Rule, first: Pair<'_>, mut rest: Pairs<'_, Rule>) -> Read<Setting> {
        let last = rest.clone().next_back().unwrap_or_else(|| first.clone());
        let mut span = self.span(&first).to(self.span(&last));
        let word = || SettingValue::Word(first.as_str().to_ascii_lowercase());
        let (key, value) = match rule {
            Rule::title => ("title", SettingValue::Title(self.text(first)?)),
            Rule::tag => ("tag", SettingValue::Tag(first.as_str().into(), self.text(last)?)),
            Rule::cells => ("cells", SettingValue::Number(self.number(&first)?)),
            Rule::pebbles => ("pebbles", SettingValue::Number(self.number(&first)?)),
            Rule::line => ("line", SettingValue::Number(self.number(&first)?)),
            Rule::rules => ("rules", word()),
            Rule::chooser => ("chooser", word()),
            Rule::first => ("first", SettingValue::Colour(colour(&first))),
            Rule::setup | Rule::pairing => {
                let diagram = self.diagram(first)?;
                span = diagram.span;
                (
                    if rule == Rule::setup { "setup" } else { "pairing" },
                    SettingValue::Diagram(diagram),
                )
            }
            Rule::animal => {
                let animals = [first].into_iter().chain(rest).map(|part| self.animal(part));
                ("animal", SettingValue::Animals(animals.collect::<Read<_>>()?))
            }
            _ if first.as_rule() == Rule::infinite => ("board", SettingValue::Infinite),
            _ => {
                let (width, height) = self.two_numbers(first)?;
                ("board", SettingValue::Board { width, height, torus: rest.next().is_some() })
            }
        };
        Ok(Setting { key, value: Spanned { value, span } })
    }

    fn animal(self, pair: Pair<'_>) -> Read<Spanned<AnimalForm>> {
        let span = self.span(&pair);
        let value = match pair.as_rule() {
            Rule::word => AnimalForm::Named(pair.as_str().into()),
            _ => AnimalForm::Drawn(self.diagram(pair)?),
        };
        Ok(Spanned { value, span })
    }

    fn query(self, fact: Pair<'_>) -> Read<Query> {
        let mut parts = fact.into_inner();
        let mut name = self.name(&child(&mut parts));
        name.value.make_ascii_lowercase();
        let place = parts.next().map(|part| {
            let span = self.span(&part);
            let value = match part.as_rule() {
                Rule::number => Place::Number(self.number(&part)?),
                Rule::point => Place::Point(self.point(part)?),
                _ => Place::Cell(self.cell(&part)?),
            };
            Ok(Spanned { value, span })
        });
        Ok(Query { name, place: place.transpose()? })
    }

    fn literal(self, pair: Pair<'_>) -> Read<Spanned<Literal>> {
        let mut span = self.span(&pair);
        let mut parts = pair.clone().into_inner();
        let value = match pair.as_rule() {
            Rule::number => Literal::Number(self.number(&pair)?),
            Rule::word => Literal::Word(pair.as_str().to_ascii_lowercase()),
            Rule::colour => Literal::Colour(colour(&pair)),
            Rule::score => self.score(pair)?,
            Rule::size => {
                self.two_numbers(pair).map(|(width, height)| Literal::Size(width, height))?
            }
            Rule::compared => Literal::Compared(
                Operator::spelled(child(&mut parts).as_str()),
                self.number(&child(&mut parts))?,
            ),
            Rule::verdict => {
                let winner = colour(&child(&mut parts));
                let within = child(&mut parts).as_rule() == Rule::within;
                let count = self.number(&child(&mut parts))?;
                if within { Literal::Within(winner, count) } else { Literal::Lead(winner, count) }
            }
            Rule::text | Rule::rows => {
                let diagram = self.diagram(pair)?;
                span = diagram.span;
                Literal::Diagram(diagram)
            }
            _ => self.list(parts)?,
        };
        Ok(Spanned { value, span })
    }

    fn list(self, entries: Pairs<'_, Rule>) -> Read<Literal> {
        let (mut numbers, mut moves) = (Vec::new(), Vec::new());
        for entry in entries {
            let span = self.span(&entry);
            match entry.as_rule() {
                Rule::number => numbers.push(self.number(&entry)?),
                _ => moves.push(self.written_move(entry, span)?),
            }
        }
        Ok(Literal::List(numbers, moves))
    }

    fn score(self, pair: Pair<'_>) -> Read<Literal> {
        let colours: Vec<_> = pair
            .clone()
            .into_inner()
            .filter(|part| part.as_rule() == Rule::colour)
            .map(|part| colour(&part))
            .collect();
        let span = self.span(&pair);
        let (first, second) = self.two_numbers(pair)?;
        match colours[..] {
            [] | [Colour::Black, Colour::White] => {
                Ok(Literal::Score { black: first, white: second })
            }
            [Colour::White, Colour::Black] => Ok(Literal::Score { black: second, white: first }),
            _ => {
                let message =
                    text!("a score names each colour once", "得点には両方の色を一度ずつ書きます");
                Err(Diagnostic::new(Code::BadValue, span, message))
            }
        }
    }

    fn two_numbers(self, pair: Pair<'_>) -> Read<(u64, u64)> {
        let mut numbers = pair.into_inner().filter(|part| part.as_rule() == Rule::number);
        let mut next = || self.number(&numbers.next().expect("the grammar requires two numbers"));
        Ok((next()?, next()?))
    }

    fn name(self, pair: &Pair<'_>) -> Spanned<String> {
        Spanned { value: pair.as_str().into(), span: self.span(pair) }
    }

    #[inline]
    fn cell(self, pair: &Pair<'_>) -> Read<Cell> {
        let token = pair.as_span();
        let column = token.as_str().as_bytes()[0].to_ascii_lowercase() - b'a' + 1;
        Ok(Cell::new(column.into(), self.digits(token)? as i64))
    }

    fn point(self, pair: Pair<'_>) -> Read<Cell> {
        let mut parts = pair.into_inner();
        let mut next = || {
            let part = child(&mut parts);
            let sign = if part.as_str().starts_with('-') { -1 } else { 1 };
            self.number(&part).map(|size| sign * size as i64)
        };
        Ok(Cell::new(next()?, next()?))
    }

    /// The digits in a token, plain or subscript, as a number that fits an `i64`.
    #[inline]
    pub(super) fn number(self, pair: &Pair<'_>) -> Read<u64> {
        self.digits(pair.as_span())
    }

    #[inline]
    fn digits(self, token: pest::Span<'_>) -> Read<u64> {
        let mut digits = token.as_str().chars().filter_map(|c| match c {
            '₀'..='₉' => Some(u32::from(c) - u32::from('₀')),
            _ => c.to_digit(10),
        });
        let value =
            digits.try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into()));
        value.map(i64::unsigned_abs).ok_or_else(|| self.too_large(token))
    }

    #[cold]
    fn too_large(self, token: pest::Span<'_>) -> Diagnostic {
        let written = quoted(token.as_str());
        let message =
            text!("{written} does not fit in 64 bits", "{written} は 64 ビット整数に収まりません");
        Diagnostic::new(Code::LargeNumber, self.range(token.start(), token.end()), message)
    }

    /// Where the closer of a quoted text starts, in the pair's own offsets.
    pub(super) fn closer(self, text: &Pair<'_>) -> Read<usize> {
        let closer = text.clone().into_inner().next().map(|closer| closer.as_span().start());
        closer.ok_or_else(|| {
            let message = text!(
                "this quote is not closed on its line",
                "この引用符が行内で閉じられていません"
            );
            let span = self.trimmed(text);
            let closer = match text.as_str().chars().next() {
                Some('“') => '”',
                Some('「') => '」',
                Some('＂') => '＂',
                _ => '"',
            };
            Diagnostic::new(Code::UnclosedQuote, span, message)
                .help(text!(
                    "end the text with `{closer}`",
                    "文字列の終わりに `{closer}` を書いてください"
                ))
                .fix(Span::new(span.end(), span.end()), closer)
        })
    }

    /// A quoted text as its author wrote it, not folded.
    fn text(self, pair: Pair<'_>) -> Read<String> {
        let span = self.range(pair.as_span().start(), self.closer(&pair)?);
        let mut written = span.of(self.source.original()).char_indices().skip(1);
        let mut text = String::new();
        while let Some((offset, c)) = written.next() {
            if c != '\\' {
                text.push(c);
            } else if let Some((_, escaped @ ('"' | '\\'))) = written.next() {
                text.push(escaped);
            } else {
                let backslash = Span::new(span.start() + offset, span.start() + offset + 1);
                let message = text!(
                    "the only escapes are `\\\"` and `\\\\`",
                    "使えるエスケープは `\\\"` と `\\\\` だけです"
                );
                return Err(Diagnostic::new(Code::Escape, backslash, message)
                    .help(text!(
                        "write a backslash as `\\\\`",
                        "バックスラッシュは `\\\\` と書きます"
                    ))
                    .fix(backslash, "\\\\"));
            }
        }
        Ok(text)
    }
}
