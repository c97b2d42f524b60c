//! Reads diagrams, which are rows between bars or a *sketch* in quotes, such as `"B../.W."`.
//!
//! Every game's diagrams have the same [`Square`]s, and each setting or fact accepts some of them.

use std::collections::HashMap;
use std::fmt;

use super::node::{Parse, SyntaxNode};
use super::unparsed::too_deep;
use super::{Cell, Colour, ItemRule, Parsed, PartRule, Role, SquareRule, StartRule, ValueRule};
use crate::text::{Code, Diagnostic, Span, Spanned, Text, quoted, text};

/// A rectangle of squares, such as a board, a shape or a repeating tile. The fields after `rows`
/// say how it was written, so that the formatter can keep that.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub(crate) span: Span,
    /// There is at least one row, and all have the same length.
    pub(crate) rows: Vec<Spanned<Vec<Spanned<Square>>>>,
    /// Whether the diagram is one quoted string, and not rows between bars.
    pub(crate) quoted: bool,
    /// The line of column letters, if there is one.
    pub(crate) letters: Option<Span>,
    /// Whether any row has its number before it.
    pub(crate) numbered: bool,
    /// The comments between its rows.
    pub(crate) comments: Vec<Span>,
}

/// What a diagram shows in one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Empty,
    Stone(Colour),
    /// Quantum stones that are not told apart, written `q`.
    AnyQuantum,
    /// Stones with the numbers of their moves, such as `●1○2`.
    Numbered(Vec<(Colour, u64)>),
    /// An arrow to a neighbouring cell. In a `pairing` of gttt, it points at the other cell of its
    /// pair.
    Arrow(Direction),
    /// A cell of a shape, written `X`.
    Filled,
}

/// A step to one of the eight cells around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    arrow: char,
    dx: i64,
    dy: i64,
}

impl Direction {
    /// The directions in opposite pairs, with the diagonals last, so that the first four are those
    /// along the rows and columns.
    pub(crate) const ALL: [Self; 8] = [
        Self { arrow: '>', dx: 1, dy: 0 },
        Self { arrow: '<', dx: -1, dy: 0 },
        Self { arrow: 'v', dx: 0, dy: 1 },
        Self { arrow: '^', dx: 0, dy: -1 },
        Self { arrow: '↘', dx: 1, dy: 1 },
        Self { arrow: '↖', dx: -1, dy: -1 },
        Self { arrow: '↗', dx: 1, dy: -1 },
        Self { arrow: '↙', dx: -1, dy: 1 },
    ];

    /// Gives the change in the column and in the row.
    pub(crate) fn step(self) -> (i64, i64) {
        (self.dx, self.dy)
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
            Self::Arrow(direction) => direction.arrow.fmt(f),
            Self::Filled => f.write_str("X"),
        }
    }
}

impl Diagram {
    /// Gives the number of columns and of rows.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows[0].value.len(), self.rows.len())
    }

    /// Converts each square, in reading order. `allowed` lists what `convert` accepts, for the
    /// error. A stone whose number occurs only once is given as a stone with no number. A quantum
    /// stone stands in two cells, so a number that occurs once marks a settled stone.
    pub(crate) fn read<T>(
        &self,
        allowed: &str,
        convert: impl Fn(&Square) -> Option<T>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut occurrences: HashMap<u64, usize> = HashMap::new();
        for square in self.squares() {
            if let Square::Numbered(stones) = &square.value {
                for &(_, number) in stones {
                    *occurrences.entry(number).or_default() += 1;
                }
            }
        }

        let mut converted = Vec::new();
        for square in self.squares() {
            let value = if let Square::Numbered(stones) = &square.value
                && let [(colour, number)] = stones[..]
                && occurrences[&number] == 1
            {
                convert(&Square::Stone(colour))
            } else {
                convert(&square.value)
            };
            converted.push(value.ok_or_else(|| unsuitable(square, allowed))?);
        }
        Ok(converted)
    }

    /// Gives the squares in reading order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = &Spanned<Square>> {
        self.rows.iter().flat_map(|row| &row.value)
    }

    /// Refuses a diagram that is not a rectangle with some cells.
    fn check_shape(&self) -> Parsed<()> {
        let (width, _) = self.size();
        if width == 0 {
            let message = text!("this row has no cells", "この行にはマスがありません");
            return Err(bad_diagram(self.rows[0].span, message));
        }
        for row in &self.rows {
            let found = row.value.len();
            if found != width {
                let message = text!(
                    "the rows differ in length: this one has {found} and the first has {width}",
                    "行の長さがそろっていません。この行は {found} マス、最初の行は {width} マスです"
                );
                return Err(bad_diagram(row.span, message));
            }
        }
        Ok(())
    }
}

fn bad_diagram(span: Span, message: Text) -> Diagnostic {
    Diagnostic::new(Code::BAD_DIAGRAM, span, message)
}

impl SyntaxNode<'_> {
    /// Reads a node of the grammar's rule `rows`, or one of its rule `text` that holds a sketch.
    pub(super) fn diagram(self) -> Parsed<Diagram> {
        let mut diagram = Diagram {
            span: self.span(),
            rows: Vec::new(),
            quoted: self.is_value(ValueRule::Text),
            letters: None,
            numbered: false,
            comments: Vec::new(),
        };
        if diagram.quoted {
            self.add_sketch(&mut diagram)?;
        } else {
            self.add_rows(&mut diagram)?;
        }
        diagram.check_shape()?;
        Ok(diagram)
    }

    /// Adds the rows of a sketch to `diagram`. The grammar matched it only as quoted text, as it
    /// does a title, so the text between the quotes is parsed afresh.
    fn add_sketch(self, diagram: &mut Diagram) -> Parsed<()> {
        let opening_quote = self.text().chars().next().map_or(0, char::len_utf8);
        let start = self.start() + opening_quote;
        let end = self.closing_quote()?;
        let mut parse = Parse::new(self.source(), self.dialect());
        let Some(sketch) = parse.run(StartRule::Sketch, start, end) else {
            return Err(too_deep(diagram.span));
        };

        let mut rows = Vec::new();
        let mut row = Vec::new();
        for part in sketch.children() {
            if part.is_part(PartRule::Slash) {
                rows.push(std::mem::take(&mut row));
            } else {
                row.push(part.square()?);
            }
        }
        rows.push(row);

        // Every character but `#` is some square, so only that can stop the sketch early.
        let unread = &self.source().text()[sketch.end()..end];
        if !unread.trim_matches(' ').is_empty() {
            return Err(stray("#", self.source().span(sketch.end(), end)));
        }

        for row in rows {
            let span = match (row.first(), row.last()) {
                (Some(first), Some(last)) => first.span.to(last.span),
                _ => diagram.span,
            };
            diagram.rows.push(Spanned { value: row, span });
        }
        Ok(())
    }

    /// Adds rows between bars to `diagram`, and checks the column letters above them.
    fn add_rows(self, diagram: &mut Diagram) -> Parsed<()> {
        let mut letters = String::new();
        for part in self.children() {
            match part.role() {
                Role::Item(ItemRule::Comment) => diagram.comments.push(part.span()),
                Role::Part(PartRule::Letters) => {
                    diagram.letters = Some(part.span());
                    letters = part.text().replace(' ', "").to_ascii_lowercase();
                }
                Role::Part(PartRule::Row) => part.add_row(diagram)?,
                _ => part.out_of_place(),
            }
        }

        // The node starts with a line break, which is no part of the diagram.
        let first_line = diagram.letters.unwrap_or(diagram.rows[0].span);
        diagram.span = first_line.to(diagram.span);

        let (width, _) = diagram.size();
        let wanted: String = (1..=width as i64).filter_map(Cell::column_letter).collect();
        match diagram.letters {
            Some(span) if letters != wanted => {
                let message = text!(
                    "the column letters should be `{wanted}`, one for each column",
                    "列の文字は一列に一つずつ、`{wanted}` の順に書きます"
                );
                Err(bad_diagram(span, message))
            }
            _ => Ok(()),
        }
    }

    /// Adds one row to `diagram`, and checks its number.
    fn add_row(self, diagram: &mut Diagram) -> Parsed<()> {
        let span = self.span();
        let position = diagram.rows.len() as u64 + 1;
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
                    return Err(bad_diagram(part.span(), message).fix(part.span(), position));
                }
                _ => squares.push(part.square()?),
            }
        }
        let message = text!("this row has no closing `|`", "この行には終わりの `|` がありません");
        Err(bad_diagram(span, message).fix(Span::new(span.end(), span.end()), " |"))
    }

    fn square(self) -> Parsed<Spanned<Square>> {
        let Role::Square(rule) = *self.role() else { self.out_of_place() };
        let value = match rule {
            SquareRule::Vacant => Square::Empty,
            SquareRule::Stone => Square::Stone(self.colour()),
            SquareRule::Unnamed => Square::AnyQuantum,
            SquareRule::Filled => Square::Filled,
            SquareRule::Arrow => {
                let written = self.text().to_lowercase();
                let direction = Direction::ALL.into_iter().find(|to| written.starts_with(to.arrow));
                Square::Arrow(direction.unwrap_or_else(|| self.out_of_place()))
            }
            SquareRule::Numbered => {
                let mut parts = self.children();
                let mut stones = Vec::new();
                while let Some(stone) = parts.next() {
                    stones.push((stone.colour(), parts.required().stone_number()?));
                }
                Square::Numbered(stones)
            }
            SquareRule::Stray => return Err(stray(self.text(), self.span())),
        };
        Ok(self.spanned(value))
    }
}

/// The error for a square that this kind of diagram does not take.
fn unsuitable(square: &Spanned<Square>, allowed: &str) -> Diagnostic {
    let found = quoted(&square.value.to_string());
    let message = text!("{found} cannot stand in this diagram", "この図に {found} は書けません");
    bad_diagram(square.span, message).help(text!("it takes {allowed}", "書けるのは {allowed} です"))
}

/// The error for a character that no diagram takes.
fn stray(found: &str, span: Span) -> Diagnostic {
    let found = quoted(found);
    bad_diagram(
        span,
        text!("{found} means nothing in a diagram", "図の中の {found} には意味がありません"),
    )
    .help(text!(
        "a board takes `.` `●` `○` `q`, an animal `X` `.`, and a pairing `>` `<` `^` `v` `.`",
        "盤面には `.` `●` `○` `q`、動物には `X` `.`、ペアリングには `>` `<` `^` `v` `.` を使います"
    ))
}
