use std::collections::HashMap;
use std::fmt;

use super::node::{Node, Parse};
use super::unparsed::too_deep;
use super::{Cell, Colour, ItemRule, PartRule, Read, Role, SquareRule, Start, ValueRule};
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

/// A step to one of the eight cells around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(char, (i64, i64));

impl Direction {
    /// Each is followed by its opposite, and the diagonals come last.
    pub(crate) const ALL: [Self; 8] = [
        Self('>', (1, 0)),
        Self('<', (-1, 0)),
        Self('v', (0, 1)),
        Self('^', (0, -1)),
        Self('↘', (1, 1)),
        Self('↖', (-1, -1)),
        Self('↗', (1, -1)),
        Self('↙', (-1, 1)),
    ];

    pub(crate) fn step(self) -> (i64, i64) {
        self.1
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
            Self::Arrow(Direction(arrow, _)) => arrow.fmt(f),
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
    Diagnostic::new(Code::BAD_DIAGRAM, span, message)
}

impl Node<'_> {
    /// Reads `rows`, or a `text` that holds a sketch.
    pub(super) fn diagram(self) -> Read<Diagram> {
        let mut diagram = Diagram {
            span: self.span(),
            rows: Vec::new(),
            quoted: self.is_value(ValueRule::Text),
            letters: None,
            numbered: false,
            comments: Vec::new(),
        };
        if diagram.quoted {
            self.sketch(&mut diagram)?;
        } else {
            self.rows(&mut diagram)?;
        }
        diagram.check_shape()?;
        Ok(diagram)
    }

    fn sketch(self, diagram: &mut Diagram) -> Read<()> {
        let start = self.start() + self.text().chars().next().map_or(0, char::len_utf8);
        let (end, mut parse) = (self.closer()?, Parse::new(self.source(), self.dialect()));
        let sketch = parse.run(Start::Sketch, start, end).ok_or_else(|| too_deep(diagram.span))?;
        let mut rows = vec![Vec::new()];
        for part in sketch.children() {
            if part.is_part(PartRule::Slash) {
                rows.push(Vec::new());
            } else {
                rows.last_mut().expect("there is a first row").push(part.square()?);
            }
        }
        if !self.source().text()[sketch.end()..end].trim_matches(' ').is_empty() {
            return Err(stray("#", self.source().span(sketch.end(), end)));
        }
        let extent = |row: &[Spanned<Square>]| Some(row.first()?.span.to(row.last()?.span));
        let whole = diagram.span;
        diagram.rows.extend(
            rows.into_iter().map(|row| Spanned { span: extent(&row).unwrap_or(whole), value: row }),
        );
        Ok(())
    }

    fn rows(self, diagram: &mut Diagram) -> Read<()> {
        let mut letters = String::new();
        for part in self.children() {
            match part.role() {
                Role::Item(ItemRule::Comment) => diagram.comments.push(part.span()),
                Role::Part(PartRule::Letters) => {
                    diagram.letters = Some(part.span());
                    letters = part.text().replace(' ', "").to_ascii_lowercase();
                }
                Role::Part(PartRule::Row) => part.row(diagram)?,
                _ => part.out_of_place(),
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

    fn row(self, diagram: &mut Diagram) -> Read<()> {
        let (span, position) = (self.span(), diagram.rows.len() as u64 + 1);
        let mut squares = Vec::new();
        for part in self.children() {
            match part.role() {
                Role::Part(PartRule::ClosingBar) => {
                    diagram.rows.push(Spanned { value: squares, span });
                    return Ok(());
                }
                Role::Value(ValueRule::Number) if part.number()? == position => {
                    diagram.numbered = true
                }
                Role::Value(ValueRule::Number) => {
                    let message = text!(
                        "this is row {position}, counted from the top",
                        "これは上から {position} 行目です"
                    );
                    return Err(bad(part.span(), message).fix(part.span(), position));
                }
                _ => squares.push(part.square()?),
            }
        }
        let message = text!("this row has no closing `|`", "この行には終わりの `|` がありません");
        Err(bad(span, message).fix(Span::new(span.end(), span.end()), " |"))
    }

    fn square(self) -> Read<Spanned<Square>> {
        let Role::Square(rule) = *self.role() else { self.out_of_place() };
        let value = match rule {
            SquareRule::Vacant => Square::Empty,
            SquareRule::Stone => Square::Stone(self.colour()),
            SquareRule::Unnamed => Square::AnyQuantum,
            SquareRule::Filled => Square::Filled,
            SquareRule::Arrow => {
                let is_written =
                    |arrow: &Direction| self.text().to_lowercase().starts_with(arrow.0);
                Square::Arrow(
                    Direction::ALL
                        .into_iter()
                        .find(is_written)
                        .unwrap_or_else(|| self.out_of_place()),
                )
            }
            SquareRule::Numbered => {
                let (mut parts, mut stones) = (self.children(), Vec::new());
                while let Some(stone) = parts.next() {
                    stones.push((stone.colour(), parts.required().stone_number()?));
                }
                Square::Numbered(stones)
            }
            SquareRule::Stray => return Err(stray(self.text(), self.span())),
        };
        Ok(Spanned { value, span: self.span() })
    }
}

fn stray(found: &str, span: Span) -> Diagnostic {
    let found = quoted(found);
    bad(span, text!("{found} means nothing in a diagram", "図の中の {found} には意味がありません"))
        .help(text!(
            "a board takes `.` `●` `○` `q`, an animal `X` `.`, and a pairing `>` `<` `^` `v` `.`",
            "盤面には `.` `●` `○` `q`、動物には `X` `.`、ペアリングには `>` `<` `^` `v` `.` を使います"
        ))
}
