//! `:load`, `:save`, `:draw` and `:quit`: everything that could lose work.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::editor::{Typed, state_folder};
use super::{Done, Refusal, Repl};
use crate::cli::files::{Output, cannot_read, is_same_file};
use crate::play::{Context, Depth, Observation, Observer, record};
use crate::text::{Chunk, Folded, Kind, Records, Span, Text, counted, printable, text};
use crate::tools::figure::{self, Medium, Request};
use crate::tools::problem::Problem;
use crate::tools::report::Checked;
use crate::tools::workbench::{Quiet, Workbench};

/// A file that the session has loaded or saved.
pub(super) struct Origin {
    pub(super) path: PathBuf,
    /// Whether the record in hand is still the one from it.
    pub(super) is_current: bool,
    /// What it held then.
    fingerprint: Option<u64>,
    /// Why saving must never replace it, if it must not.
    objection: Option<Text>,
}

impl Origin {
    fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            is_current: true,
            fingerprint: fingerprint(path),
            objection: None,
        }
    }
}

/// A hash of an ordinary file's bytes.
fn fingerprint(path: &Path) -> Option<u64> {
    let (mut file, mut hasher) =
        (BufReader::new(File::open(path.is_file().then_some(path)?).ok()?), DefaultHasher::new());
    while let block @ [_, ..] = file.fill_buf().ok()? {
        hasher.write(block);
        let length = block.len();
        file.consume(length);
    }
    Some(hasher.finish())
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// Each line as a comment.
fn commented(text: &str) -> String {
    text.split(['\n', '\r'])
        .filter(|line| !line.is_empty())
        .map(|line| format!("# {line}\n"))
        .collect()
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
    pub(super) fn load(&mut self, path: &Path, wanted: Option<usize>) -> Done {
        let (file, number) = (name(path), wanted.unwrap_or(1));
        let mut origin = Origin::new(path);
        let opened =
            File::open(path).map_err(|error| cannot_read(&file, &Text::verbatim(error)))?;
        let (mut preamble, mut text, mut count) = (String::new(), None, 0);
        for chunk in Records::new(opened, self.encoding) {
            let chunk = chunk.map_err(|error| cannot_read(&file, &error.message()))?;
            count = chunk.number;
            if let Some(guess) = chunk.guessed_encoding {
                origin.objection = Some(text!(
                    "the encoding of {file} was only guessed, as {guess}; give another name, or start with `--encoding`",
                    "{file} の文字コード {guess} は推測にすぎません。別の名前にするか、`--encoding` を付けて起動してください"
                ));
            }
            if chunk.number == 0 && number == 1 {
                preamble = self.admit(&file, &chunk)?;
            } else if chunk.number == number && number > 0 {
                preamble += &chunk.lead;
                text = Some(self.admit(&file, &chunk)?);
            }
        }
        let records = counted(count as u64, "record", "件");
        let text = text.ok_or_else(|| {
            text!(
                "{file} has {records}, and so no record {number}",
                "{file} の棋譜は {records}なので、{number} 件目はありません";
                records
            )
        })?;
        let (mut workbench, _) = Workbench::open(
            &text,
            Depth::Moves.into(),
            &mut Quiet,
            self.limits,
            self.console.error_style,
        )?;
        self.confirm_discard()?;
        workbench.preamble = preamble;
        if count > 1 {
            origin.objection = Some(text!(
                "{file} holds other records, which would be lost; give another name",
                "{file} にはほかの棋譜もあり、失われてしまいます。別の名前にしてください"
            ));
        }
        (self.saved, self.origin) = (Some(workbench.text()), Some(origin));
        self.workbench = Some(workbench);
        if count > 1 && wanted.is_none() {
            self.console.notice(&text!(
                "this is the first of {records}; `:load FILE N` takes another",
                "{records}のうち最初の棋譜です。`:load FILE N` でほかを選べます";
                records
            ));
        }
        if self.pose(true)? && self.stands_at_problem() { Ok(()) } else { self.show() }
    }

    /// A chunk's text, if it can be played. A puzzle's claims hold only once it is solved, so a
    /// false claim becomes a comment.
    fn admit(&mut self, file: &str, chunk: &Chunk) -> Result<String, Refusal> {
        let mut claims = FalseClaims(Vec::new());
        let played =
            record::play(chunk, Context::new(self.limits, Depth::Claims).watched_by(&mut claims));
        let (FalseClaims(claims), text) = (claims, chunk.own_text());
        let Some(played) = &played else { return Ok(text.to_owned()) };
        let drawn =
            Checked { file, chunk, played, answer: None }.snippets(self.console.error_style);

        if claims.len() < played.errors {
            return Err(drawn.into());
        }
        self.console.complain(&drawn);
        let (mut admitted, mut end) = (String::new(), 0);
        for claim in &claims {
            admitted += &text[end..claim.start()];
            admitted += &commented(claim.of(text));
            end = claim.end();
        }
        if !claims.is_empty() {
            self.console.notice(&text!(
                "the claims that do not hold are kept as comments",
                "成り立たない主張はコメントとして残します"
            ));
        }
        Ok(admitted + &text[end..])
    }

    /// The record as a chunk, once it is known to be valid. Its claims were judged as they came.
    pub(super) fn record(&mut self) -> Result<(String, Chunk), Refusal> {
        self.position()?;
        let text = self.workbench()?.text();
        let chunk = Records::of(&text).last().ok_or_else(super::no_game)?;
        match &record::play(&chunk, Context::new(self.limits, Depth::Moves))
            .filter(|played| played.errors > 0)
        {
            Some(played) => Err(Checked { file: "input", chunk: &chunk, played, answer: None }
                .snippets(self.console.error_style)
                .into()),
            None => Ok((text, chunk)),
        }
    }

    pub(super) fn save(&mut self, path: &Path) -> Done {
        let ((text, _), file) = (self.record()?, name(path));
        match self.origin.as_ref().filter(|origin| is_same_file(&origin.path, path)) {
            Some(Origin { objection: Some(why), .. }) => return Err(why.clone().into()),
            Some(origin) if origin.fingerprint != fingerprint(path) => self.confirm(&text!(
                "{file} has changed on disk since this session last had it. Replace it?",
                "{file} はその後ほかで変更されています。置き換えますか"
            ))?,
            Some(origin) if origin.is_current => {}
            _ => self.confirm_replace(path)?,
        }
        Output::for_record(path).write(text.as_bytes())?;
        (self.saved, self.origin) = (Some(text), Some(Origin::new(path)));
        Ok(self.console.say(&text!("saved {file}", "{file} に保存しました"))?)
    }

    pub(super) fn draw(&mut self, path: &Path) -> Done {
        let request = Request::new(Medium::of(path)?, self.console.style.language);
        let (_, chunk) = self.record()?;
        let figure = match Problem::read(&chunk, self.limits) {
            Some(problem) => figure::handout(&[problem], &request),
            None => figure::draw(&chunk, &request, self.limits).ok_or_else(super::no_game)??,
        };
        let file = name(path);
        let output = Output::new(path, self.origin.iter().map(|origin| &*origin.path))?;
        self.confirm_replace(path)?;
        crate::cli::print::write(figure, request.medium, &output, self.console)?;
        Ok(self.console.say(&text!("wrote {file}", "{file} に書き出しました"))?)
    }

    /// The answer to a question, which is yes where nobody can be asked. At the end of input the
    /// session is over.
    fn ask(&mut self, question: &Text) -> Result<bool, Refusal> {
        self.console.flush()?;
        let prompt = format!("{} [y/N] ", self.console.style.say(question));
        match self.editor.as_mut().map(|editor| editor.ask(&prompt)) {
            None => Ok(true),
            Some(Typed::Line(line)) => {
                let answer = Folded::new(&line).text().trim().to_lowercase();
                let is_yes = ["y", "yes", "はい"].contains(&&*answer);
                self.ahead =
                    (!is_yes && !["", "n", "no", "いいえ"].contains(&&*answer)).then_some(line);
                Ok(is_yes)
            }
            Some(Typed::Interrupt) => Ok(false),
            Some(Typed::End) => Err(Refusal::Gone),
        }
    }

    fn confirm(&mut self, question: &Text) -> Done {
        if self.ask(question)? { Ok(()) } else { Err(String::new().into()) }
    }

    fn confirm_replace(&mut self, path: &Path) -> Done {
        let file = name(path);
        if path.is_file() {
            self.confirm(&text!(
                "{file} exists. Replace it?",
                "{file} はすでにあります。置き換えますか"
            ))
        } else {
            Ok(())
        }
    }

    /// The record, if there is someone to ask and it has play that no file holds.
    fn unsaved(&self) -> Option<String> {
        let text = self
            .workbench
            .as_ref()
            .filter(|workbench| self.editor.is_some() && workbench.has_play())?
            .text();
        (self.saved.as_ref() != Some(&text)).then_some(text)
    }

    pub(super) fn confirm_discard(&mut self) -> Done {
        self.unsaved().map_or(Ok(()), |_| {
            self.confirm(&text!(
                "There are unsaved moves. Discard them?",
                "保存していない手があります。破棄しますか"
            ))
        })
    }

    pub(super) fn quit(&mut self) -> Done {
        let question = text!(
            "There are unsaved moves. Leave anyway?",
            "保存していない手があります。終了しますか"
        );
        if self.unsaved().is_none() || self.ask(&question)? { Err(Refusal::Quit) } else { Ok(()) }
    }

    /// Puts unsaved work where it can be found, when there is nobody left to ask. Lines that are
    /// not yet a whole statement are kept as comments.
    pub(super) fn rescue(&mut self) {
        let unfinished = std::mem::take(&mut self.preamble) + &commented(&self.buffer.take());
        let started =
            self.workbench.as_ref().filter(|_| self.editor.is_some() && !unfinished.is_empty());
        let Some(text) =
            self.unsaved().or_else(|| started.map(Workbench::text)).map(|text| text + &unfinished)
        else {
            return;
        };
        // Creating the file claims its name, since other sessions may be ending at the same moment.
        let folder = state_folder().unwrap_or_else(std::env::temp_dir);
        let mut paths = (1..).map(|number| folder.join(format!("unsaved-{number}.kifr")));
        let is_taken = |path: &PathBuf| {
            File::create_new(path)
                .is_err_and(|error| error.kind() == std::io::ErrorKind::AlreadyExists)
        };
        let free = paths.find(|path| !is_taken(path));
        match free
            .filter(|path| Output::for_record(path).write(text.as_bytes()).is_ok())
            .as_deref()
            .map(name)
        {
            Some(file) => self
                .console
                .notice(&text!("the record is kept in {file}", "棋譜は {file} に残しました")),
            None => drop(self.console.print_record(&text)),
        }
    }
}
