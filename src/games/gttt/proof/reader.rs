//! Gives the checker a proof's lines, and words its findings. Nothing here can make it accept a
//! false one.

use std::io::{self, BufRead, Read};

use super::checker::{self, Claim, Fault, Flaw, Game, Method, Proved};
use crate::games::gttt::settings::from_line;
use crate::syntax::Colour;
use crate::text::{Text, counted, quoted, text};

/// The longest line, in bytes.
pub(super) const LINE: u64 = 1 << 16;
/// The most lines.
pub(super) const LINES: usize = 20_000_000;

/// What a proof proves, or why it is wrong.
pub(crate) fn verify(input: &mut dyn BufRead) -> io::Result<Result<Text, Text>> {
    Ok(checked(input)?.map(proved))
}

pub(super) fn checked(input: &mut dyn BufRead) -> io::Result<Result<Proved, Text>> {
    let mut lines = Lines { input, number: 0, given: 0, failure: None };
    let checked = checker::check(&mut lines);
    match lines.failure {
        Some(failure) => failure.map(|why| Err(at_line(lines.number, &why))),
        None => Ok(checked.map_err(fault)),
    }
}

/// The lines that are not blank, up to the end or to a failure.
struct Lines<'a> {
    input: &'a mut dyn BufRead,
    number: usize,
    given: usize,
    failure: Option<io::Result<Text>>,
}

impl Lines<'_> {
    fn fail<T>(&mut self, failure: io::Result<Text>) -> Option<T> {
        self.failure.get_or_insert(failure);
        None
    }

    /// The checker reads only the one spelling that kifu writes. A `game` line in any other is put
    /// into that, and the verdict gives the line that the checker read.
    fn header(&mut self, line: String) -> Option<String> {
        match from_line(&line) {
            Some(_) if Game::read(&line).is_some() => Some(line),
            Some(game) if game.sketch().is_some() => Some(game.game_line()),
            _ => self.fail(Ok(unexpected("`game gttt …`", &line))),
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = (usize, String);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut bytes = Vec::new();
            match (&mut self.input).take(LINE).read_until(b'\n', &mut bytes) {
                Ok(0) => return None,
                Ok(_) => self.number += 1,
                Err(error) => return self.fail(Err(error)),
            }
            if bytes.len() as u64 == LINE || self.number > LINES {
                return self.fail(Ok(text!(
                    "a proof has at most {LINES} lines, of under {LINE} bytes each",
                    "証明は {LINES} 行まで、一行は {LINE} バイト未満です"
                )));
            }
            let line =
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').trim().to_owned();
            if !line.is_empty() {
                self.given += 1;
                return Some((
                    self.number,
                    if self.given == 2 { self.header(line)? } else { line },
                ));
            }
        }
    }
}

fn proved(Proved { game, result, method }: Proved) -> Text {
    let colour = |letter| if letter == 'B' { Colour::Black } else { Colour::White };
    let result = match result {
        Claim::Win(winner, Some(moves)) => {
            let (winner, moves) = (colour(winner), counted(moves, "move", "手"));
            text!("{winner} wins within {moves}", "{winner} が {moves}以内に勝ち"; moves)
        }
        Claim::Win(winner, None) => {
            let winner = colour(winner);
            text!("{winner} wins", "{winner} の勝ち")
        }
        Claim::Stopped(loser) => {
            let loser = colour(loser);
            text!("{loser} cannot win", "{loser} は勝てない")
        }
        Claim::Draw => text!("a draw", "引き分け"),
    };
    let method = match method {
        Method::Pairing => text!("by a pairing", "ペアリングによる"),
        Method::Theorem2 => text!("by Theorem 2", "定理 2 による"),
        Method::Zones(zones) => {
            let zones = counted(zones as u64, "zone", "個の領域");
            text!("checked against every reply in {zones}", "{zones}ですべての応手を検査"; zones)
        }
        Method::Strategies(positions) => {
            let positions = counted(positions as u64, "position", "局面");
            text!(
                "checked against every reply in {positions}",
                "{positions}ですべての応手を検査";
                positions
            )
        }
    };
    text!("`{game}`: {result}, {method}", "`{game}`: {result}（{method}）"; result, method)
}

fn at_line(line: usize, why: &Text) -> Text {
    text!("line {line}: {why}", "{line} 行目: {why}"; why)
}

fn unexpected(wanted: &str, found: &str) -> Text {
    if found.is_empty() {
        return text!(
            "the proof ends where {wanted} should follow",
            "{wanted} が続くはずのところで証明が終わっています"
        );
    }
    let found = quoted(found);
    text!("expected {wanted}, and found {found}", "{wanted} が必要ですが、{found} があります")
}

fn fault((line, flaw): Fault) -> Text {
    let why = match flaw {
        Flaw::Unexpected { wanted, found } => unexpected(&wanted, &found),
        Flaw::AfterEnd => text!("nothing may follow `end`", "`end` の後には何も書けません"),
        Flaw::NotStopped => {
            text!("this does not stop every placement", "これでは阻止できない置き方があります")
        }
        Flaw::TooLarge => text!(
            "a strategy needs a board of at most 128 cells",
            "戦略を書けるのは 128 マスまでの盤です"
        ),
        Flaw::Repeated => text!("this position is listed twice", "この局面は二度書かれています"),
        Flaw::Illegal => text!("the move is on a stone", "石のあるマスに打っています"),
        Flaw::BadPairs => {
            text!(
                "this guard does not stop every placement",
                "この守りでは阻止できない置き方があります"
            )
        }
        Flaw::BadEntry => text!(
            "this entry lists a cell twice, or cannot make its move",
            "この項目には重複するマスがあるか、その手を打てません"
        ),
        Flaw::NotServed(Some((x, y))) => text!(
            "no entry serves after the reply ({x}, {y})",
            "応手 ({x}, {y}) の後に使える項目がありません"
        ),
        Flaw::NotServed(None) => text!(
            "no entry serves after this one's move, or after a reply outside its zone",
            "この項目の手、または領域の外への応手の後に使える項目がありません"
        ),
        Flaw::NotTheStart => text!(
            "the last entry does not show the result from the start",
            "最後の項目は、初期局面からの結果を示していません"
        ),
        Flaw::Lost(board) => text!(
            "the strategy fails in the position {board}",
            "この戦略は局面 {board} で失敗します"
        ),
        Flaw::Missing(board) => text!(
            "nothing says what to play in the position {board}",
            "局面 {board} での手が書かれていません"
        ),
    };
    at_line(line, &why)
}
