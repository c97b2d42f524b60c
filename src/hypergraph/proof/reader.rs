//! Gives the checker a proof's lines, and words its findings. Nothing here can make it accept a
//! false proof.
//!
//! The checker must stay small and import nothing, so the reading of bytes, the limits on size and
//! the wording in two languages are all done here.

use std::cell::OnceCell;
use std::io::{BufRead, Read};

use super::checker::{self, CheckBody, LineError, Player, ProofError, ProofResult};
use crate::model::{VerifyError, is_proof_content};
use crate::search::{Pacer, Search};
use crate::syntax::Colour;
use crate::text::{Text, counted, quoted, text};

/// Every line of a proof has fewer bytes than this.
pub(crate) const LINE_BYTES: usize = 1 << 16;

/// The most lines of a proof.
pub(crate) const MOST_LINES: usize = 20_000_000;

/// About the bytes that it takes to keep a line and to find it again, beyond its text.
const BYTES_PER_KEPT_LINE: usize = 160;

/// About the bytes that an entry of zones takes when it is kept, for each byte of its text.
const BYTES_PER_LETTER_OF_A_ZONE: usize = 16;

/// How the proofs of one game are read. `P` is what its checker finds that a proof proves.
pub(crate) struct ProofReader<P> {
    /// The start of the game's `game` line, for the error about a line that is not one.
    pub(crate) game_line: &'static str,
    /// Puts a `game` line into the one spelling that the checker reads, if it is one of this game.
    pub(crate) respell: fn(&str) -> Option<String>,
    pub(crate) check_body: CheckBody<P>,
}

/// A true proof, with the very lines that the checker was given.
pub(crate) struct KeptProof<P> {
    pub(crate) proved: P,
    /// The lines that give the position, from the `game` line on.
    pub(crate) header: Vec<String>,
    /// The lines between the `result` line and `end`.
    pub(crate) argument: Vec<String>,
}

impl<P> ProofReader<P> {
    /// Checks a proof within the time of `search`, and gives what it proves.
    pub(crate) fn check(&self, input: &mut dyn BufRead, search: &Search) -> Result<P, VerifyError> {
        check_lines(&mut ProofInput::new(self, input, search), search)
    }

    /// Checks a proof within the time of `search`, and keeps its lines within the memory.
    pub(crate) fn check_and_keep(
        &self,
        input: &mut dyn BufRead,
        search: &Search,
    ) -> Result<KeptProof<P>, VerifyError> {
        let mut input = ProofInput::new(self, input, search);
        input.kept = Some(Vec::new());
        let proved = check_lines(&mut input, search)?;

        let mut lines = input.kept.unwrap_or_default();
        let result_line = lines.iter().position(|line| line.starts_with("result "));
        let result_line = result_line.expect("a true proof has a result");
        let header = lines[1..result_line].to_vec();
        lines.pop();
        lines.drain(..=result_line);
        Ok(KeptProof { proved, header, argument: lines })
    }
}

fn check_lines<P>(lines: &mut ProofInput<'_, P>, search: &Search) -> Result<P, VerifyError> {
    // The checker learns only that it must stop, so the reason is kept here for the verdict.
    let why_stopped = OnceCell::new();
    let must_stop = || match search.check() {
        Ok(()) => false,
        Err(why) => {
            why_stopped.get_or_init(|| why);
            true
        }
    };
    let check_body = lines.reader.check_body;
    let checked = checker::check(lines, &must_stop, check_body);

    // If the lines ended early, the checker's complaint is only that they did.
    if let Some(error) = lines.error.take() {
        return Err(error);
    }
    if let Some(why) = why_stopped.into_inner() {
        return Err(VerifyError::Undecided(why));
    }
    checked.map_err(|ProofError { line, error }| wrong_at(line, &describe_error(error)))
}

/// The lines of a proof that are neither blank nor comments, trimmed and with their numbers. They
/// end at the first error.
struct ProofInput<'a, P> {
    reader: &'a ProofReader<P>,
    input: &'a mut dyn BufRead,
    pacer: Pacer<'a>,
    /// How many lines have been read, the blank ones and the comments included.
    read: usize,
    /// How many lines have been given to the checker.
    given: usize,
    /// Those lines themselves, if they are wanted.
    kept: Option<Vec<String>>,
    /// About the memory that the kept lines take.
    kept_bytes: usize,
    error: Option<VerifyError>,
}

impl<P> Iterator for ProofInput<'_, P> {
    type Item = (usize, String);

    fn next(&mut self) -> Option<Self::Item> {
        if self.error.is_some() {
            return None;
        }
        match self.next_line() {
            Ok(line) => Some((self.read, line?)),
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }
}

impl<'a, P> ProofInput<'a, P> {
    fn new(reader: &'a ProofReader<P>, input: &'a mut dyn BufRead, search: &'a Search) -> Self {
        let pacer = Pacer::new(search);
        Self { reader, input, pacer, read: 0, given: 0, kept: None, kept_bytes: 0, error: None }
    }

    /// The next line for the checker, or `None` at the end of the proof.
    fn next_line(&mut self) -> Result<Option<String>, VerifyError> {
        while let Some(mut line) = self.read_line()? {
            if !is_proof_content(&line) {
                continue;
            }
            self.given += 1;
            // The `game` line comes second, after the signature.
            if self.given == 2 {
                line = self.respelled(&line)?;
            }
            if let Some(kept) = &mut self.kept {
                self.kept_bytes += bytes_to_keep(&line);
                self.pacer.hold(self.kept_bytes).map_err(VerifyError::Undecided)?;
                kept.push(line.clone());
            }
            return Ok(Some(line));
        }
        Ok(None)
    }

    /// The next line of the input, trimmed.
    fn read_line(&mut self) -> Result<Option<String>, VerifyError> {
        let mut bytes = Vec::new();
        (&mut self.input).take(LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        self.read += 1;
        if bytes.len() == LINE_BYTES || self.read > MOST_LINES {
            let why = text!(
                "a proof has at most {MOST_LINES} lines, of under {LINE_BYTES} bytes each",
                "証明は {MOST_LINES} 行まで、一行は {LINE_BYTES} バイト未満です"
            );
            return Err(wrong_at(self.read, &why));
        }
        self.pacer.add(100 + 10 * bytes.len()).map_err(VerifyError::Undecided)?;
        let line = String::from_utf8_lossy(&bytes);
        // Some editors put a byte order mark at the start of a file.
        Ok(Some(line.trim_start_matches('\u{FEFF}').trim().to_owned()))
    }

    /// A checker reads only the one spelling of a `game` line that kifu writes. A line in any
    /// other is put into that, and the verdict gives the line that the checker read.
    fn respelled(&self, line: &str) -> Result<String, VerifyError> {
        let not_a_game_line = || wrong_at(self.read, &unexpected(self.reader.game_line, line));
        (self.reader.respell)(line).ok_or_else(not_a_game_line)
    }
}

/// About the memory that a proof needs for `line`, if it is to be played.
fn bytes_to_keep(line: &str) -> usize {
    // Only zones have both commas and bars, and only they are kept as sets of cells.
    let is_zone = line.contains(',') && line.contains('|');
    let bytes_per_letter = if is_zone { BYTES_PER_LETTER_OF_A_ZONE } else { 1 };
    BYTES_PER_KEPT_LINE + bytes_per_letter * line.len()
}

/// The colour that the checker calls `player`. The checker has its own type for a player, since it
/// imports nothing from the rest of kifu.
pub(crate) fn colour(player: Player) -> Colour {
    match player {
        Player::Black => Colour::Black,
        Player::White => Colour::White,
    }
}

/// What the checker calls the player of this `colour`.
pub(crate) fn player_of(colour: Colour) -> Player {
    match colour {
        Colour::Black => Player::Black,
        Colour::White => Player::White,
    }
}

/// What a `result` line claims, such as "● wins within 7 moves".
pub(crate) fn describe_result(result: ProofResult) -> Text {
    match result {
        ProofResult::Win { winner, within: Some(moves) } => {
            let winner = colour(winner);
            let moves = counted(moves, "move", "手");
            text!("{winner} wins within {moves}", "{winner} が {moves}以内に勝ち"; moves)
        }
        ProofResult::Win { winner, within: None } => {
            let winner = colour(winner);
            text!("{winner} wins", "{winner} の勝ち")
        }
        ProofResult::CannotWin(player) => {
            let player = colour(player);
            text!("{player} cannot win", "{player} は勝てない")
        }
        ProofResult::Draw => text!("a draw", "引き分け"),
    }
}

/// The verdict on a true proof: the `game` that was read, its result, and the kind of argument.
pub(crate) fn verdict(game: &Text, result: ProofResult, method: &Text) -> Text {
    let result = describe_result(result);
    text!("{game}: {result}, {method}", "{game}: {result}（{method}）"; game, result, method)
}

/// Says that strategies and walls of so many `positions` have been checked.
pub(crate) fn describe_strategies(positions: usize) -> Text {
    let positions = counted(positions as u64, "position", "局面");
    text!("checked against every reply in {positions}", "{positions}ですべての応手を検査"; positions)
}

fn wrong_at(line: usize, why: &Text) -> VerifyError {
    VerifyError::Wrong(text!("line {line}: {why}", "{line} 行目: {why}"; why))
}

/// Says that a line is not of the form that is `wanted`. `found` is empty at the end of the proof.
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

fn describe_error(error: LineError) -> Text {
    match error {
        LineError::Unexpected { wanted, found } => unexpected(&wanted, &found),
        LineError::AfterEnd => text!("nothing may follow `end`", "`end` の後には何も書けません"),
        LineError::NotBlocked => {
            text!("this does not stop every placement", "これでは阻止できない置き方があります")
        }
        LineError::BadTile { longest } => text!(
            "a pairing's tile is rows of one length with `/` between them, and has at most {longest} rows and columns",
            "ペアリングのタイルは、同じ長さの行を `/` で区切って書きます。縦横とも {longest} マスまでです"
        ),
        LineError::TooLarge => text!(
            "a strategy needs a board of at most 128 cells, or on a larger grid at most 128 empty ones",
            "戦略を書けるのは、128 マスまでの盤か、空きマスが 128 個までの格子の盤です"
        ),
        LineError::Repeated => {
            text!("this position is listed twice", "この局面は二度書かれています")
        }
        LineError::StoneTwice { x, y } => text!(
            "the starting position already has a stone on ({x}, {y})",
            "初期局面の ({x}, {y}) には、すでに石があります"
        ),
        LineError::OnAStone => text!("the move is on a stone", "石のあるマスに打っています"),
        LineError::NoMoves => text!(
            "a line that makes a move cannot claim a win within 0 moves",
            "手を打つ行で、0 手以内の勝ちは主張できません"
        ),
        LineError::WinningAttack => text!(
            "an attack on this wall wins at once, so no reply can answer it",
            "この壁には、その一手で勝ちになる攻めがあり、応手では防げません"
        ),
        LineError::BadGuard => text!(
            "this guard does not stop every placement",
            "この守りでは阻止できない置き方があります"
        ),
        LineError::Lost { board } => text!(
            "the strategy fails in the position {board}",
            "この戦略は局面 {board} で失敗します"
        ),
        LineError::Missing { board } => text!(
            "nothing says what to play in the position {board}",
            "局面 {board} での手が書かれていません"
        ),
        LineError::BadEntry => text!(
            "this entry lists a cell twice, or cannot make its move",
            "この項目には重複するマスがあるか、その手を打てません"
        ),
        LineError::ReplyNotServed { x, y } => text!(
            "no entry serves after the reply ({x}, {y})",
            "応手 ({x}, {y}) の後に使える項目がありません"
        ),
        LineError::NotServed => text!(
            "no entry serves after this one's move, or after a reply outside its zone",
            "この項目の手、または領域の外への応手の後に使える項目がありません"
        ),
        LineError::NotTheStart => text!(
            "the last entry does not show the result from the start",
            "最後の項目は、初期局面からの結果を示していません"
        ),
        LineError::Stopped => text!("the check was stopped here", "ここで検査を打ち切りました"),
    }
}
