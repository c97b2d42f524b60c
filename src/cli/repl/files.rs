//! `:load`, `:save` and `:draw`.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::{Repl, ReplError, ReplResult, no_game};
use crate::cli::files::{Output, cannot_read, is_same_file};
use crate::play::{Context, Depth, Observation, Observer, Played, record};
use crate::text::{Chunk, Kind, Records, Span, Text, counted, printable, text};
use crate::tools::figure::{self, FigureRequest, Medium};
use crate::tools::report::Checked;
use crate::tools::workbench::{SilentObserver, Workbench};

/// A file that the session has loaded or saved. `:save` decides from this whether it may replace
/// the file without asking.
pub(super) struct SessionFile {
    pub(super) path: PathBuf,
    /// Whether the record in hand is still the one from this file.
    pub(super) holds_current_record: bool,
    /// A hash of what the file held when it was loaded or saved.
    fingerprint: Option<u64>,
    /// Why saving must never replace the file, if it must not.
    why_protected: Option<Text>,
}

impl SessionFile {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            holds_current_record: true,
            fingerprint: fingerprint(path),
            why_protected: None,
        }
    }
}

/// What has been read of a file for one of its records.
#[derive(Default)]
struct LoadedFile {
    /// The comments that belong to the record, before its `game` line.
    preamble: String,
    /// The record, if the file has one of that number.
    record: Option<String>,
    /// The number of records in the file.
    records: usize,
    guessed_encoding: Option<&'static str>,
}

/// The record in hand, as it would be saved.
pub(super) struct ValidRecord {
    /// The text, with the comments before its `game` line.
    text: String,
    pub(super) chunk: Chunk,
}

/// Gathers the claims that do not hold, in and out of `try`.
struct FalseClaims(Vec<Span>);

impl Observer for FalseClaims {
    fn note(&mut self, note: Observation<'_>) {
        if let Observation::Judged(span, Some(fault)) = note
            && fault.kind() == Kind::Claim
        {
            self.0.push(span);
        }
    }
}

impl Repl<'_> {
    /// Replaces the record in hand by the `wanted` record of a file, or else by its first.
    pub(super) fn load(&mut self, path: &Path, wanted: Option<usize>) -> ReplResult {
        let file = file_name(path);
        let number = wanted.unwrap_or(1);
        let mut session_file = SessionFile::new(path);
        let loaded = self.read_file(path, number)?;
        session_file.why_protected = why_protected(&file, &loaded);
        let records = counted(loaded.records as u64, "record", "件");
        let Some(text) = loaded.record else {
            let reason = text!(
                "{file} has {records}, and so no record {number}",
                "{file} の棋譜は {records}なので、{number} 件目はありません";
                records
            );
            return Err(reason.into());
        };
        let style = self.console.error_style;
        let (mut workbench, _) =
            Workbench::open(&text, Depth::Moves.into(), &mut SilentObserver, self.limits, style)?;
        self.confirm_discard()?;
        workbench.preamble = loaded.preamble;
        self.saved_text = Some(workbench.text());
        self.file = Some(session_file);
        self.workbench = Some(workbench);
        if loaded.records > 1 && wanted.is_none() {
            self.console.notice(&text!(
                "this is the first of {records}; `:load FILE N` takes another",
                "{records}のうち最初の棋譜です。`:load FILE N` でほかを選べます";
                records
            ));
        }
        self.present_record()
    }

    /// Reads a whole file, and keeps the record that has `number`.
    fn read_file(&mut self, path: &Path, number: usize) -> ReplResult<LoadedFile> {
        let file = file_name(path);
        let opened =
            File::open(path).map_err(|error| cannot_read(&file, &Text::verbatim(error)))?;
        let mut loaded = LoadedFile::default();
        for chunk in Records::new(opened, self.encoding) {
            let chunk = chunk.map_err(|error| cannot_read(&file, &error.message()))?;
            loaded.records = chunk.number;
            loaded.guessed_encoding = loaded.guessed_encoding.or(chunk.guessed_encoding);
            if chunk.number == 0 && number == 1 {
                loaded.preamble = self.playable_text(&file, &chunk)?;
            } else if chunk.number == number && number > 0 {
                loaded.preamble += &chunk.lead;
                loaded.record = Some(self.playable_text(&file, &chunk)?);
            }
        }
        Ok(loaded)
    }

    /// A chunk's text, if it can be played. A puzzle's claims hold only once it is solved, so a
    /// false claim becomes a comment.
    fn playable_text(&mut self, file: &str, chunk: &Chunk) -> ReplResult<String> {
        let text = chunk.own_text();
        let mut false_claims = FalseClaims(Vec::new());
        let context = Context::new(self.limits, Depth::Claims).watched_by(&mut false_claims);
        let Some(played) = record::play(chunk, context) else { return Ok(text.to_owned()) };
        let FalseClaims(claims) = false_claims;
        let snippets = self.snippets(file, chunk, &played);
        if played.errors > claims.len() {
            return Err(ReplError::Snippets(snippets));
        }
        self.console.complain(&snippets);
        if !claims.is_empty() {
            self.console.notice(&text!(
                "the claims that do not hold are kept as comments",
                "成り立たない主張はコメントとして残します"
            ));
        }
        let mut playable = String::new();
        let mut end = 0;
        for claim in claims {
            playable += &text[end..claim.start()];
            playable += &commented(claim.of(text));
            end = claim.end();
        }
        Ok(playable + &text[end..])
    }

    /// The record in hand, if its text is valid when it is played afresh. `:save`, `:draw` and
    /// `:annotate` start from this. Only the moves are played, since the claims were judged as they
    /// came.
    pub(super) fn valid_record(&mut self) -> ReplResult<ValidRecord> {
        // A record that has no position yet is refused here, with a message of what it needs.
        self.position()?;
        let text = self.workbench()?.text();
        let chunk = Records::of(&text).last().ok_or_else(no_game)?;
        if let Some(played) = record::play(&chunk, Context::new(self.limits, Depth::Moves))
            && played.errors > 0
        {
            return Err(ReplError::Snippets(self.snippets("input", &chunk, &played)));
        }
        Ok(ValidRecord { text, chunk })
    }

    /// The diagnostics of a chunk that has been played, each drawn with its line.
    fn snippets(&self, file: &str, chunk: &Chunk, played: &Played) -> String {
        Checked { file, chunk, played, answer: None }.snippets(self.console.error_style)
    }

    /// Writes the record in hand to `path`, which becomes the session's file.
    pub(super) fn save(&mut self, path: &Path) -> ReplResult {
        let text = self.valid_record()?.text;
        self.confirm_saving_to(path)?;
        Output::for_record(path).write(text.as_bytes())?;
        self.saved_text = Some(text);
        self.file = Some(SessionFile::new(path));
        let file = file_name(path);
        Ok(self.console.say(&text!("saved {file}", "{file} に保存しました"))?)
    }

    /// Refuses, or asks first, if saving to `path` could lose what that file holds.
    fn confirm_saving_to(&mut self, path: &Path) -> ReplResult {
        let known = match &self.file {
            Some(known) if is_same_file(&known.path, path) => known,
            _ => return self.confirm_replace(path),
        };
        if let Some(reason) = &known.why_protected {
            return Err(reason.clone().into());
        }
        if known.fingerprint != fingerprint(path) {
            let file = file_name(path);
            return self.confirm(&text!(
                "{file} has changed on disk since this session last had it. Replace it?",
                "{file} はその後ほかで変更されています。置き換えますか"
            ));
        }
        if known.holds_current_record { Ok(()) } else { self.confirm_replace(path) }
    }

    /// Writes a figure or a replay page of the record, or a handout if it poses a problem.
    pub(super) fn draw(&mut self, path: &Path) -> ReplResult {
        let request = FigureRequest::new(Medium::of(path)?, self.console.style.language);
        let chunk = self.valid_record()?.chunk;
        let mut diagnostics = String::new();
        let drawn = figure::draw(&[("input", &chunk)], &request, self.limits, |checked| {
            diagnostics += &checked.snippets(self.console.error_style);
        })?;
        let figure = drawn.figures.first().ok_or(ReplError::Snippets(diagnostics))?;
        let output = Output::new(path, self.file.iter().map(|file| &*file.path))?;
        self.confirm_replace(path)?;
        crate::cli::print::write(figure, request.medium, None, &output, self.console)?;
        let file = file_name(path);
        Ok(self.console.say(&text!("wrote {file}", "{file} に書き出しました"))?)
    }
}

/// Why the record that was loaded from a file must never be saved over it, if there is a reason.
fn why_protected(file: &str, loaded: &LoadedFile) -> Option<Text> {
    if loaded.records > 1 {
        return Some(text!(
            "{file} holds other records, which would be lost; give another name",
            "{file} にはほかの棋譜もあり、失われてしまいます。別の名前にしてください"
        ));
    }
    let guess = loaded.guessed_encoding?;
    Some(text!(
        "the encoding of {file} was only guessed, as {guess}; give another name, or start with `--encoding`",
        "{file} の文字コード {guess} は推測にすぎません。別の名前にするか、`--encoding` を付けて起動してください"
    ))
}

/// A hash of an ordinary file's bytes. A device or a pipe has none, and is not read. `:save`
/// compares hashes to learn whether another program has changed the file.
fn fingerprint(path: &Path) -> Option<u64> {
    if !path.is_file() {
        return None;
    }
    let mut reader = BufReader::new(File::open(path).ok()?);
    let mut hasher = DefaultHasher::new();
    loop {
        let block = reader.fill_buf().ok()?;
        if block.is_empty() {
            return Some(hasher.finish());
        }
        hasher.write(block);
        let length = block.len();
        reader.consume(length);
    }
}

/// A path as a message can show it.
pub(super) fn file_name(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// Each line of a text that is not empty, as a comment. That keeps in a record what cannot be
/// played, such as a false claim or an unfinished statement.
pub(super) fn commented(text: &str) -> String {
    let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
    lines.map(|line| format!("# {line}\n")).collect()
}
