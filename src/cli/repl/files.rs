//! `:load`, `:save`, `:draw` and `:quit`: everything that could lose work.

use std::fs::{self, File};
use std::path::Path;

use super::editor::{Typed, state_folder};
use super::{Done, Refusal, Repl};
use crate::cli::files::{cannot_read, write_atomically};
use crate::play::{Context, Depth, record};
use crate::syntax::Form;
use crate::text::{Chunk, Kind, Records, Span, Text, counted, printable, text};
use crate::tools::figure::{self, Request};
use crate::tools::report::Checked;
use crate::tools::workbench::{Quiet, Workbench};

fn same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

impl Repl<'_> {
    pub(super) fn load(&mut self, path: &Path, wanted: Option<usize>) -> Done {
        let (file, number) = (name(path), wanted.unwrap_or(1));
        let opened =
            File::open(path).map_err(|error| cannot_read(&file, &Text::verbatim(error)))?;
        let (mut preamble, mut text, mut count) = (String::new(), None, 0);
        for chunk in Records::new(opened, self.encoding) {
            let chunk = chunk.map_err(|error| cannot_read(&file, &error.message()))?;
            count = chunk.number;
            if chunk.number == 0 && number == 1 {
                preamble = self.admit(&file, &chunk)?;
            } else if chunk.number == number && number > 0 {
                text = Some(self.admit(&file, &chunk)?);
            }
        }
        let records = counted(count as u64, "record", "件");
        let text = text.ok_or_else(|| text!("{file} has {records}, and so no record {number}", "{file} の棋譜は {records}なので、{number} 件目はありません"; records))?;
        let (mut workbench, _) = Workbench::open(
            &text,
            Depth::Moves.into(),
            &mut Quiet,
            self.limits,
            self.console.error_style,
        )?;
        self.confirm_discard()?;
        workbench.preamble = preamble;
        (self.saved, self.collection) =
            (Some((workbench.text(), path.to_owned())), (count > 1).then(|| path.to_owned()));
        self.workbench = Some(workbench);
        if count > 1 && wanted.is_none() {
            self.console.notice(&text!("this is the first of {records}; `:load FILE N` takes another", "{records}のうち最初の棋譜です。`:load FILE N` でほかを選べます"; records));
        }
        self.show()
    }

    /// A chunk's text, if it can be played. A puzzle's claims hold only once it is solved, so a false
    /// claim of the main line becomes a comment.
    fn admit(&mut self, file: &str, chunk: &Chunk) -> Result<String, Refusal> {
        let mut claims: Vec<Span> = Vec::new();
        let played =
            record::play_with(chunk, Context::new(self.limits, Depth::Claims), |statement, _| {
                claims.extend(
                    matches!(statement.form, Form::Claim(_) | Form::Illegal(_))
                        .then_some(statement.span),
                );
            });
        let mut text = chunk.text.clone();
        let Some(played) = &played else { return Ok(text) };
        let drawn =
            Checked { file, chunk, played, answer: None }.snippets(self.console.error_style);
        let false_ones: Vec<_> = played
            .diagnostics
            .iter()
            .filter(|found| found.kind() == Kind::Claim)
            .map(|found| found.span.start())
            .collect();
        claims.retain(|claim| false_ones.iter().any(|&offset| claim.touches(offset)));
        if claims.len() < played.errors {
            return Err(drawn.into());
        }
        self.console.complain(&drawn);
        for claim in claims.iter().rev() {
            let lines = claim.of(&chunk.text).split(['\n', '\r']).filter(|line| !line.is_empty());
            text.replace_range(
                claim.start()..claim.end(),
                &lines.map(|line| format!("# {line}\n")).collect::<String>(),
            );
        }
        if !claims.is_empty() {
            self.console.notice(&text!(
                "the claims that do not hold are kept as comments",
                "成り立たない主張はコメントとして残します"
            ));
        }
        Ok(text)
    }

    /// The record as a chunk, once it is known to be valid. Its claims were judged as they came.
    fn record(&mut self) -> Result<(String, Chunk), Refusal> {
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
        if self.collection.as_ref().is_some_and(|collection| same_file(collection, path)) {
            return Err(text!(
                "{file} holds other records, which would be lost; give another name",
                "{file} にはほかの棋譜もあり、失われてしまいます。別の名前にしてください"
            )
            .into());
        }
        if !self.saved.as_ref().is_some_and(|(_, known)| same_file(known, path)) {
            self.confirm_replace(path)?;
        }
        write_atomically(path, text.as_bytes())?;
        self.saved = Some((text, path.to_owned()));
        Ok(self.console.say(&text!("saved {file}", "{file} に保存しました"))?)
    }

    pub(super) fn draw(&mut self, path: &Path) -> Done {
        let request = Request::for_file(path, self.console.style.language)?;
        let (_, chunk) = self.record()?;
        let Some((_, Some(figure))) = figure::draw(&chunk, &request, self.limits) else {
            return Err(super::no_game());
        };
        let (figure, file) = (figure?, name(path));
        self.confirm_replace(path)?;
        write_atomically(path, figure.as_bytes())?;
        Ok(self.console.say(&text!("wrote {file}", "{file} に書き出しました"))?)
    }

    /// The answer to a question: `None` at the end of input, and yes where nobody can be asked.
    fn ask(&mut self, question: &Text) -> Result<Option<bool>, Refusal> {
        self.console.flush()?;
        let prompt = format!("{} [y/N] ", self.console.style.say(question));
        Ok(match self.editor.as_mut().map(|editor| editor.ask(&prompt)) {
            None => Some(true),
            Some(Typed::Line(answer)) => {
                Some(["y", "yes", "ｙ", "はい"].contains(&answer.trim().to_lowercase().as_str()))
            }
            Some(Typed::Interrupt) => Some(false),
            Some(Typed::End) => None,
        })
    }

    fn confirm(&mut self, question: &Text) -> Done {
        if self.ask(question)? == Some(true) { Ok(()) } else { Err(String::new().into()) }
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
        self.saved.as_ref().is_none_or(|(saved, _)| *saved != text).then_some(text)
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
        let Some(text) = self.unsaved() else { return Err(Refusal::Quit) };
        match self.ask(&text!(
            "There are unsaved moves. Leave anyway?",
            "保存していない手があります。終了しますか"
        ))? {
            Some(false) => return Ok(()),
            Some(true) => {}
            // No answer is coming, so the work is put where it can be found.
            None => {
                let folder = state_folder().unwrap_or_else(std::env::temp_dir);
                let free = (1..)
                    .map(|number| folder.join(format!("unsaved-{number}.kifr")))
                    .find(|path| !path.exists());
                match free
                    .filter(|path| write_atomically(path, text.as_bytes()).is_ok())
                    .as_deref()
                    .map(name)
                {
                    Some(file) => self.console.notice(&text!(
                        "the record is kept in {file}",
                        "棋譜は {file} に残しました"
                    )),
                    None => self.console.print(&text)?,
                }
            }
        }
        Err(Refusal::Quit)
    }
}
