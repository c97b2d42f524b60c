//! Reads a proof's text, and words the checker's findings.

use std::io::{self, BufRead, Read};

use rustc_hash::FxHashMap;

use super::super::Gttt;
use super::SIGNATURE;
use super::checker::{Arena, Checker, Entry, Flaw, Stones, Strategy};
use crate::games::gttt::Surface;
use crate::syntax::Colour;
use crate::text::{Text, counted, joined, quoted, text};

/// The longest line, in bytes.
const LINE: u64 = 1 << 16;
/// The most lines.
pub(super) const LINES: usize = 20_000_000;

enum Failure {
    Io(io::Error),
    Wrong(Text),
}

/// What a proof proves, or why it is wrong.
pub(crate) fn verify(input: &mut dyn BufRead) -> io::Result<Result<Text, Text>> {
    match (Reader { input, line: 0, text: String::new() }).proof() {
        Ok(proved) => Ok(Ok(proved)),
        Err(Failure::Wrong(why)) => Ok(Err(why)),
        Err(Failure::Io(error)) => Err(error),
    }
}

struct Reader<R> {
    input: R,
    line: usize,
    /// The current line; empty at the end of the input.
    text: String,
}

fn at_line(line: usize, why: &Text) -> Failure {
    Failure::Wrong(text!("line {line}: {why}", "{line} 行目: {why}"; why))
}

impl<R: BufRead> Reader<R> {
    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<(), Failure> {
        loop {
            let mut bytes = Vec::new();
            let length = self
                .input
                .by_ref()
                .take(LINE)
                .read_until(b'\n', &mut bytes)
                .map_err(Failure::Io)?;
            self.line += 1;
            if length as u64 == LINE || self.line > LINES {
                let why = text!(
                    "a proof has at most {LINES} lines, of under {LINE} bytes each",
                    "証明は {LINES} 行まで、一行は {LINE} バイト未満です"
                );
                return Err(at_line(self.line, &why));
            }
            self.text =
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').trim().to_owned();
            if length == 0 || !self.text.is_empty() {
                return Ok(());
            }
        }
    }

    fn expected(&self, wanted: &str) -> Failure {
        let found = quoted(&self.text);
        at_line(
            self.line,
            &match self.text.is_empty() {
                true => text!(
                    "the proof ends where {wanted} should follow",
                    "{wanted} が続くはずのところで証明が終わっています"
                ),
                false => text!(
                    "expected {wanted}, and found {found}",
                    "{wanted} が必要ですが、{found} があります"
                ),
            },
        )
    }

    fn take(&mut self, line: &str) -> Result<(), Failure> {
        if self.text == line { self.advance() } else { Err(self.expected(&format!("`{line}`"))) }
    }

    fn proof(mut self) -> Result<Text, Failure> {
        self.advance()?;
        self.take(SIGNATURE)?;
        let game = super::super::settings::from_line(&self.text)
            .ok_or_else(|| self.expected("`game gttt …`"))?;
        self.advance()?;
        let winner = match self.text.as_str() {
            "result draw" => None,
            "result B" => Some(Colour::Black),
            "result W" => Some(Colour::White),
            _ => return Err(self.expected("`result B|W|draw`")),
        };
        self.advance()?;
        let point = |(width, height): (usize, usize)| (width as i64, height as i64);
        let figures = game
            .terms
            .target
            .figures()
            .into_iter()
            .map(|figure| figure.cells.iter().map(|cell| (cell.x, cell.y)).collect());
        let arena = Arena {
            size: game.terms.board.size().map(point),
            torus: game.terms.board.surface() == Surface::Torus,
            figures: figures.collect(),
        };
        let method = match winner {
            None if game.stones.is_empty() && !self.text.starts_with("strategy") => {
                self.argument(&arena)?
            }
            _ => self.strategies(&game, &arena, winner)?,
        };
        self.take("end")?;
        if !self.text.is_empty() {
            return Err(at_line(
                self.line,
                &text!("nothing may follow `end`", "`end` の後には何も書けません"),
            ));
        }
        let result = winner.map_or_else(
            || text!("a draw", "引き分け"),
            |winner| text!("{winner} wins", "{winner} の勝ち"),
        );
        let game = game.game_line();
        Ok(text!("`{game}`: {result}, {method}", "`{game}`: {result}（{method}）"; result, method))
    }

    /// A draw on the empty board, by an argument that serves either player.
    fn argument(&mut self, arena: &Arena) -> Result<Text, Failure> {
        let (holds, method) = match self.text.strip_prefix("pairing ") {
            Some(tile) => {
                let rows: Vec<_> = tile.split('/').map(str::as_bytes).collect();
                let is_tile = rows.len() <= 64
                    && rows
                        .iter()
                        .all(|row| (1..=64).contains(&row.len()) && row.len() == rows[0].len());
                (is_tile && arena.is_blocked_by(&rows), text!("by a pairing", "ペアリングによる"))
            }
            None if self.text == "theorem-2" => {
                (arena.needs_three_in_a_row(), text!("by Theorem 2", "定理 2 による"))
            }
            None => return Err(self.expected("`strategy`, `pairing`, `theorem-2`")),
        };
        if !holds {
            return Err(at_line(
                self.line,
                &text!(
                    "this does not stop every placement",
                    "これでは阻止できない置き方があります"
                ),
            ));
        }
        self.advance().map(|()| method)
    }

    fn strategies(
        &mut self,
        game: &Gttt,
        arena: &Arena,
        winner: Option<Colour>,
    ) -> Result<Text, Failure> {
        let too_large = text!(
            "a strategy needs a board of at most 128 cells",
            "戦略を書けるのは 128 マスまでの盤です"
        );
        let (checker, sides) = Checker::new(arena)
            .zip(game.terms.board.size())
            .ok_or_else(|| at_line(self.line, &too_large))?;
        // A draw needs a strategy against each player who could win. By Theorem 1, the second player
        // of a strong game from the empty board is not one.
        let players = match winner {
            Some(winner) => vec![winner],
            None if game.terms.weak => vec![Colour::White],
            None if game.stones.is_empty() => vec![game.player().other()],
            None => vec![game.player().other(), game.player()],
        };
        let mut positions = 0;
        for player in players {
            let (heading, layout) = (self.line, Layout { sides, player });
            self.take(&format!("strategy {}", player.letter()))?;
            let can_win = (game.terms.can_win(player), game.terms.can_win(player.other()));
            let strategy =
                Strategy { must_win: winner.is_some(), can_win, entries: self.entries(layout)? };
            let start = layout.stones(&game.grid(None).sketch()).unwrap_or_default();
            let checked = checker.check(&strategy, start, game.player() == player);
            checked.map_err(|(line, flaw)| {
                at_line(line.unwrap_or(heading), &layout.describe(&flaw))
            })?;
            positions += strategy.entries.len();
        }
        let positions = counted(positions as u64, "position", "局面");
        Ok(
            text!("checked against every reply in {positions}", "{positions}ですべての応手を検査"; positions),
        )
    }

    fn entries(&mut self, layout: Layout) -> Result<FxHashMap<Stones, Entry>, Failure> {
        let mut entries = FxHashMap::default();
        while self.text.starts_with(['.', 'B', 'W']) {
            let (stones, entry) = layout
                .entry(&self.text, self.line)
                .ok_or_else(|| self.expected("`BOARD CELL [CELL-CELL …]`"))?;
            if entries.insert(stones, entry).is_some() {
                return Err(at_line(
                    self.line,
                    &text!("this position is listed twice", "この局面は二度書かれています"),
                ));
            }
            self.advance()?;
        }
        Ok(entries)
    }
}

/// How one strategy's text maps to the checker's bits.
#[derive(Clone, Copy)]
struct Layout {
    sides: (usize, usize),
    player: Colour,
}

impl Layout {
    fn stones(self, board: &str) -> Option<Stones> {
        let (width, height) = self.sides;
        if board.split('/').count() != height || board.split('/').any(|row| row.len() != width) {
            return None;
        }
        board.chars().filter(|&c| c != '/').enumerate().try_fold(
            (0, 0),
            |(own, other), (index, c)| match c {
                '.' => Some((own, other)),
                _ if c == self.player.letter() => Some((own | 1 << index, other)),
                _ => (c == self.player.other().letter()).then_some((own, other | 1 << index)),
            },
        )
    }

    fn cell(self, name: &str) -> Option<u128> {
        let column = usize::from(name.bytes().next()?.checked_sub(b'a')?);
        let row = name.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
        (column < self.sides.0 && row < self.sides.1).then(|| 1 << (row * self.sides.0 + column))
    }

    fn entry(self, text: &str, line: usize) -> Option<(Stones, Entry)> {
        let mut words = text.split_ascii_whitespace();
        let (stones, cell) = (self.stones(words.next()?)?, self.cell(words.next()?)?);
        let pair = |word: &str| {
            word.split_once('-').and_then(|(one, other)| Some(self.cell(one)? | self.cell(other)?))
        };
        Some((stones, Entry { line, cell, pairs: words.map(pair).collect::<Option<_>>()? }))
    }

    fn describe(self, flaw: &Flaw) -> Text {
        let board = |(own, other): Stones| {
            let letter = |index: usize| match (own >> index & 1, other >> index & 1) {
                (1, _) => self.player.letter(),
                (_, 1) => self.player.other().letter(),
                _ => '.',
            };
            joined(
                (0..self.sides.1).map(|row| {
                    (0..self.sides.0).map(|x| letter(row * self.sides.0 + x)).collect::<String>()
                }),
                "/",
            )
        };
        match *flaw {
            Flaw::Illegal => text!("the move is on a stone", "石のあるマスに打っています"),
            Flaw::BadPairs => {
                text!("these pairs do not prove the claim", "これらの組では証明になりません")
            }
            Flaw::Lost(stones) => {
                let board = board(stones);
                text!(
                    "the strategy fails in the position {board}",
                    "この戦略は局面 {board} で失敗します"
                )
            }
            Flaw::Missing(stones) => {
                let board = board(stones);
                text!(
                    "nothing says what to play in the position {board}",
                    "局面 {board} での手が書かれていません"
                )
            }
        }
    }
}
