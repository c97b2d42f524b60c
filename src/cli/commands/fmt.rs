//! `kifu fmt`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::cli::Session;
use crate::cli::arguments::Sources;
use crate::cli::console::{CommandError, Console, Status};
use crate::cli::files::{Output, cannot_write};
use crate::cli::inputs::Input;
use crate::play::Limits;
use crate::text::{Chunk, Diagnostic, Locator, Snippets, Text, printable, text};
use crate::tools::format::{format, tidy};

/// Formatted text beyond this many bytes waits on disk.
const IN_MEMORY: usize = 8 << 20;

/// An input in the standard spelling.
struct Formatted {
    text: SpooledTempFile,
    is_changed: bool,
    /// The encoding that it was read in, unless that is UTF-8.
    encoding: Option<&'static str>,
    /// Whether that encoding was only guessed.
    is_guessed: bool,
}

impl Session {
    pub(in crate::cli) fn fmt(
        &mut self,
        sources: &Sources,
        only_check: bool,
    ) -> Result<(), CommandError> {
        for input in self.inputs(sources).all {
            let result = input
                .map_err(|unread| unread.why.into())
                .and_then(|input| self.fmt_input(&input, sources.record, only_check));
            match result {
                Err(CommandError::Because(why)) => self.console.error(Status::Error, &why),
                other => other?,
            }
        }
        Ok(())
    }

    fn fmt_input(
        &mut self,
        input: &Input,
        wanted: Option<usize>,
        only_check: bool,
    ) -> Result<(), CommandError> {
        let Some(Formatted { mut text, mut is_changed, encoding, is_guessed }) =
            self.formatted(input, wanted)?
        else {
            return Ok(());
        };
        let name = printable(&input.name()).into_owned();
        let spoiled = |error: io::Error| cannot_write(&name, &error);
        // A byte-order mark or an encoding differs in the bytes alone.
        if let (Input::File(path), false) = (input, is_changed) {
            is_changed =
                !text.rewind().and_then(|()| same_bytes(&mut text, path)).map_err(spoiled)?;
        }
        text.rewind().map_err(spoiled)?;
        match input {
            _ if only_check && is_changed => {
                self.console.raise(Status::Invalid);
                return self.console.say(&text!(
                    "{name} is not in the standard spelling",
                    "{name} は標準の書き方になっていません"
                ));
            }
            _ if only_check => return Ok(()),
            Input::File(_) if let (Some(guess), true) = (encoding, is_guessed) => {
                return Err(text!(
                    "{name} is not UTF-8, and is left as it is. It looks like {guess}; if it is, `--encoding {guess}` converts it",
                    "{name} は UTF-8 ではないため、そのままにします。{guess} のようです。そうであれば `--encoding {guess}` で変換できます"
                )
                .into());
            }
            Input::File(path) if is_changed => Output::for_record(path).write(text)?,
            Input::File(_) => return Ok(()),
            Input::Standard | Input::Inline(_) => {
                for line in BufReader::new(text).lines() {
                    // What goes to a file or a pipe may replace the original, so it keeps every
                    // character.
                    let print = if self.console.is_terminal {
                        Console::print_record
                    } else {
                        Console::print
                    };
                    print(&mut self.console, &(line.map_err(spoiled)? + "\n"))?;
                }
            }
        }
        if let Some(encoding) = encoding {
            self.console.notice(&text!(
                "{name} was {encoding}, and is now UTF-8",
                "{name} を {encoding} から UTF-8 に変換しました"
            ));
        }
        Ok(())
    }

    /// `None` if the input has errors, which have been shown. With `wanted`, the other records stay
    /// as they are.
    fn formatted(
        &mut self,
        input: &Input,
        wanted: Option<usize>,
    ) -> Result<Option<Formatted>, Text> {
        let mut chunks = input.chunks(self.encoding).map_err(|unread| unread.why)?;
        let (mut text, mut is_changed, mut is_sound) =
            (SpooledTempFile::new(IN_MEMORY), false, true);
        let mut is_guessed = false;
        for chunk in &mut chunks {
            let chunk = chunk.map_err(|error| input.unread(&error.message()).why)?;
            if let Some(wanted) = wanted.filter(|&wanted| chunk.is_last && chunk.number < wanted) {
                return Err(input.no_such_record(wanted, chunk.number).why);
            }
            is_guessed |= chunk.guessed_encoding.is_some();
            let is_wanted = chunk.oversized || wanted.is_none_or(|wanted| wanted == chunk.number);
            let ascii = self.console.style.ascii;
            let result = match wanted {
                Some(_) if !chunk.oversized => format_part(
                    &chunk,
                    is_wanted,
                    wanted == Some(chunk.number + 1),
                    ascii,
                    &self.limits,
                ),
                _ => format(&chunk, ascii, &self.limits),
            };
            match result {
                Ok(formatted) => {
                    is_changed |= formatted != chunk.text;
                    text.write_all(formatted.as_bytes())
                        .map_err(|error| cannot_write(input.name(), &error))?;
                }
                Err(diagnostics) => {
                    is_sound = false;
                    let name = input.name();
                    let mut snippets = Snippets::new(
                        &name,
                        Locator::new(&chunk.text, chunk.first_line),
                        self.console.error_style,
                    );
                    diagnostics
                        .iter()
                        .for_each(|diagnostic| self.console.complain(&snippets.render(diagnostic)));
                    self.console.raise(Status::Invalid);
                }
            }
        }
        Ok(is_sound.then(|| Formatted {
            text,
            is_changed,
            encoding: chunks.other_encoding(),
            is_guessed,
        }))
    }
}

fn same_bytes(text: &mut impl Read, path: &Path) -> io::Result<bool> {
    let (ours, theirs) = (BufReader::new(text).bytes(), BufReader::new(File::open(path)?).bytes());
    Ok(ours.map(Result::ok).eq(theirs.map(Result::ok)))
}

/// A chunk with only its own text formatted, or only the next record's comments, or neither.
fn format_part(
    chunk: &Chunk,
    own: bool,
    lead: bool,
    ascii: bool,
    limits: &Limits,
) -> Result<String, Vec<Diagnostic>> {
    let (text, comments) = chunk.text.split_at(chunk.own_length);
    let text = if own {
        format(&Chunk { text: text.to_owned(), ..chunk.clone() }, ascii, limits)?
    } else {
        text.to_owned()
    };
    Ok(text + &if lead { tidy(comments, ascii) } else { comments.to_owned() })
}
