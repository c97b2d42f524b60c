use std::collections::HashMap;
use std::fmt;

use pest::Parser;

use super::reader::{Read, Reader, child, colour};
use super::{Cell, Colour, Grammar, Pair, Rule};
use crate::text::{Code, Diagnostic, Span, Spanned, Text, quoted, text};

/// A rectangle of squares: a board, an animal or a pairing's tile.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub(crate) span: Span,
    /// At least one row, all of one length.
    pub(crate) rows: Vec<Spanned<Vec<Spanned<Square>>>>,
    /// Whether it is one quoted string, and not rows between bars.
    pub(crate) quoted: bool,
    /// The line of column letters, if there is one.
    pub(crate) letters: Option<Span>,
    pub(crate) numbered: bool,
    pub(crate) comments: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Empty,
    Stone(Colour),
    /// `q`
    AnyQuantum,
    /// `●1○2`
    Numbered(Vec<(Colour, u64)>),
    Arrow(Direction),
    /// `X`
    Filled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Right,
    Left,
    Up,
    Down,
}

impl Direction {
    pub(crate) fn step(self) -> (i64, i64) {
        match self {
            Self::Right => (1, 0),
            Self::Left => (-1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("."),
            Self::Stone(colour) => colour.fmt(f),
            Self::AnyQuantum => f.write_str("q"),
            Self::Numbered(stones) => {
                stones.iter().try_for_each(|(colour, n)| write!(f, "{colour}{n}"))
            }
            Self::Arrow(Direction::Right) => f.write_str(">"),
            Self::Arrow(Direction::Left) => f.write_str("<"),
            Self::Arrow(Direction::Up) => f.write_str("^"),
            Self::Arrow(Direction::Down) => f.write_str("v"),
            Self::Filled => f.write_str("X"),
        }
    }
}

impl Diagram {
    /// Columns and rows.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows[0].value.len(), self.rows.len())
    }

    /// Reads each square, in reading order. `allowed` lists what `read` accepts, for the error. A
    /// stone whose number occurs only once is given as a classical one.
    pub(crate) fn read<T>(
        &self,
        allowed: &str,
        read: impl Fn(&Square) -> Option<T>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut occurrences: HashMap<u64, usize> = HashMap::new();
        for square in self.squares() {
            if let Square::Numbered(stones) = &square.value {
                stones.iter().for_each(|&(_, number)| *occurrences.entry(number).or_default() += 1);
            }
        }
        let convert = |square: &Spanned<Square>| {
            let value = match &square.value {
                Square::Numbered(stones) if stones.len() == 1 && occurrences[&stones[0].1] == 1 => {
                    read(&Square::Stone(stones[0].0))
                }
                other => read(other),
            };
            value.ok_or_else(|| {
                let found = quoted(&square.value.to_string());
                let message =
                    text!("{found} cannot stand in this diagram", "この図に {found} は書けません");
                bad(square.span, message)
                    .help(text!("it takes {allowed}", "書けるのは {allowed} です"))
            })
        };
        self.squares().map(convert).collect()
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = &Spanned<Square>> {
        self.rows.iter().flat_map(|row| &row.value)
    }

    fn check_shape(&self) -> Read<()> {
        let width = self.size().0;
        match self.rows.iter().find(|row| row.value.len() != width || width == 0) {
            None => Ok(()),
            Some(row) if width == 0 => {
                Err(bad(row.span, text!("this row has no cells", "この行にはマスがありません")))
            }
            Some(row) => {
                let found = row.value.len();
                let message = text!(
                    "the rows differ in length: this one has {found} and the first has {width}",
                    "行の長さがそろっていません。この行は {found} マス、最初の行は {width} マスです"
                );
                Err(bad(row.span, message))
            }
        }
    }
}

fn bad(span: Span, message: Text) -> Diagnostic {
    Diagnostic::new(Code::BadDiagram, span, message)
}

impl Reader<'_> {
    pub(super) fn diagram(self, pair: Pair<'_>) -> Read<Diagram> {
        let mut diagram = Diagram {
            span: self.span(&pair),
            rows: Vec::new(),
            quoted: pair.as_rule() == Rule::text,
            letters: None,
            numbered: false,
            comments: Vec::new(),
        };
        if diagram.quoted {
            self.sketch(&pair, &mut diagram)?;
        } else {
            self.rows(pair, &mut diagram)?;
        }
        diagram.check_shape()?;
        Ok(diagram)
    }

    fn sketch(self, text: &Pair<'_>, diagram: &mut Diagram) -> Read<()> {
        let start = text.as_span().start() + text.as_str().chars().next().map_or(0, char::len_utf8);
        let inside = &self.source.text()[self.offset + start..self.offset + self.closer(text)?];
        let reader = Self { offset: self.offset + start, ..self };
        let mut rows = vec![Vec::new()];
        let mut end = 0;
        for part in Grammar::parse(Rule::sketch, inside).into_iter().flatten() {
            end = part.as_span().end();
            match part.as_rule() {
                Rule::slash => rows.push(Vec::new()),
                _ => rows.last_mut().expect("there is a first row").push(reader.square(part)?),
            }
        }
        if !inside[end..].trim_matches(' ').is_empty() {
            return Err(stray("#", reader.range(end, inside.len())));
        }
        let extent = |row: &[Spanned<Square>]| Some(row.first()?.span.to(row.last()?.span));
        let whole = diagram.span;
        diagram.rows.extend(
            rows.into_iter().map(|row| Spanned { span: extent(&row).unwrap_or(whole), value: row }),
        );
        Ok(())
    }

    fn rows(self, pair: Pair<'_>, diagram: &mut Diagram) -> Read<()> {
        let mut letters = String::new();
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::comment => diagram.comments.push(self.span(&part)),
                Rule::letters => {
                    diagram.letters = Some(self.span(&part));
                    letters = part.as_str().replace(' ', "").to_ascii_lowercase();
                }
                _ => self.row(part, diagram)?,
            }
        }
        diagram.span = diagram.letters.unwrap_or(diagram.rows[0].span).to(diagram.span);
        let wanted: String =
            (1..=diagram.size().0 as i64).filter_map(Cell::column_letter).collect();
        match diagram.letters {
            Some(span) if letters != wanted => {
                let message = text!(
                    "the column letters should be `{wanted}`, one for each column",
                    "列の文字は一列に一つずつ、`{wanted}` の順に書きます"
                );
                Err(bad(span, message))
            }
            _ => Ok(()),
        }
    }

    fn row(self, pair: Pair<'_>, diagram: &mut Diagram) -> Read<()> {
        let (span, position) = (self.span(&pair), diagram.rows.len() as u64 + 1);
        let mut squares = Vec::new();
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::closing_bar => {
                    diagram.rows.push(Spanned { value: squares, span });
                    return Ok(());
                }
                Rule::number if self.number(&part)? == position => diagram.numbered = true,
                Rule::number => {
                    let message = text!(
                        "this is row {position}, counted from the top",
                        "これは上から {position} 行目です"
                    );
                    return Err(bad(self.span(&part), message).fix(self.span(&part), position));
                }
                _ => squares.push(self.square(part)?),
            }
        }
        let message = text!("this row has no closing `|`", "この行には終わりの `|` がありません");
        Err(bad(span, message).fix(Span::new(span.end(), span.end()), " |"))
    }

    fn square(self, pair: Pair<'_>) -> Read<Spanned<Square>> {
        let span = self.span(&pair);
        let value = match (pair.as_rule(), pair.as_str()) {
            (Rule::vacant, _) => Square::Empty,
            (Rule::stone, _) => Square::Stone(colour(&pair)),
            (Rule::quantum, _) => Square::AnyQuantum,
            (Rule::animal_cell, _) => Square::Filled,
            (Rule::arrow, ">") => Square::Arrow(Direction::Right),
            (Rule::arrow, "<") => Square::Arrow(Direction::Left),
            (Rule::arrow, "^") => Square::Arrow(Direction::Up),
            (Rule::arrow, _) => Square::Arrow(Direction::Down),
            (Rule::numbered, _) => {
                let (mut parts, mut stones) = (pair.into_inner(), Vec::new());
                while let Some(colour) = parts.next().map(|part| colour(&part)) {
                    stones.push((colour, self.number(&child(&mut parts))?));
                }
                Square::Numbered(stones)
            }
            (_, other) => return Err(stray(other, span)),
        };
        Ok(Spanned { value, span })
    }
}

fn stray(found: &str, span: Span) -> Diagnostic {
    let found = quoted(found);
    bad(span, text!("{found} means nothing in a diagram", "図の中の {found} には意味がありません")).help(text!(
        "a board takes `.` `●` `○` `q`, an animal `X` `.`, and a pairing `>` `<` `^` `v` `.`",
        "盤面には `.` `●` `○` `q`、動物には `X` `.`、ペアリングには `>` `<` `^` `v` `.` を使います"
    ))
}
