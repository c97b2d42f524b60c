//! `kifu fmt`, which rewrites records in the standard spelling. An input is formatted to its end
//! before any of it is written, so that one with an error is left as it is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::cli::Session;
use crate::cli::arguments::Sources;
use crate::cli::console::{CommandError, Status};
use crate::cli::files::{Output, cannot_write};
use crate::cli::inputs::Input;
use crate::text::{Chunk, Diagnostic, Locator, Snippets, Text, printable, text};
use crate::tools::format::RecordFormatter;

/// Formatted text beyond this many bytes waits on disk.
const IN_MEMORY_BYTES: usize = 8 << 20;

/// An input in the standard spelling.
struct FormattedInput {
    /// The whole text, ready to be read from its start.
    text: SpooledTempFile,
    /// Whether it differs from the input.
    is_changed: bool,
    /// The encoding that the input was read in, unless that is UTF-8.
    encoding: Option<&'static str>,
    /// Whether that encoding was only guessed.
    is_guessed: bool,
}

impl Session {
    /// Formats each input, or with `only_check`, names those that it would change. A file that
    /// cannot be read or written does not stop the others.
    pub(in crate::cli) fn fmt(
        &mut self,
        sources: &Sources,
        only_check: bool,
    ) -> Result<(), CommandError> {
        for input in self.inputs(sources).all {
            let result = match input {
                Ok(input) if only_check => self.check_spelling(&input, sources.record),
                Ok(input) => self.respell(&input, sources.record),
                Err(unread) => Err(unread.why.into()),
            };
            match result {
                Err(CommandError::Because(why)) => self.console.error(Status::Error, &why),
                other => other?,
            }
        }
        Ok(())
    }

    /// Names an input that formatting would change, for `--check`. `wanted` is the number that
    /// `--record` gave, if it gave one.
    fn check_spelling(&mut self, input: &Input, wanted: Option<usize>) -> Result<(), CommandError> {
        if let Some(formatted) = self.formatted(input, wanted)?
            && formatted.is_changed
        {
            let name = printable(&input.name()).into_owned();
            self.console.raise(Status::Invalid);
            self.console.say(&text!(
                "{name} is not in the standard spelling",
                "{name} は標準の書き方になっていません"
            ))?;
        }
        Ok(())
    }

    /// Rewrites a file in place, and prints any other input.
    fn respell(&mut self, input: &Input, wanted: Option<usize>) -> Result<(), CommandError> {
        let Some(formatted) = self.formatted(input, wanted)? else { return Ok(()) };
        let name = printable(&input.name()).into_owned();
        match input {
            Input::File(path) => {
                // A wrong guess would garble the file for good.
                if formatted.is_guessed
                    && let Some(guess) = formatted.encoding
                {
                    return Err(not_utf8(&name, guess).into());
                }
                if !formatted.is_changed {
                    return Ok(());
                }
                Output::for_record(path).write(formatted.text)?;
            }
            Input::Standard | Input::Piped(..) | Input::Inline(_) => {
                self.print_formatted(formatted.text, &name)?
            }
        }
        if let Some(encoding) = formatted.encoding {
            self.console.notice(&text!(
                "{name} was {encoding}, and is now UTF-8",
                "{name} を {encoding} から UTF-8 に変換しました"
            ));
        }
        Ok(())
    }

    /// Prints the formatted text of standard input or of `-e`. Control characters get stand-ins
    /// only on a terminal.
    fn print_formatted(&mut self, text: impl Read, name: &str) -> Result<(), CommandError> {
        for line in BufReader::new(text).lines() {
            let line = line.map_err(|error| cannot_write(name, &error))? + "\n";
            if self.console.is_terminal {
                self.console.print_record(&line)?;
            } else {
                // What goes to a file or a pipe may replace the original, so it keeps every
                // character.
                self.console.print(&line)?;
            }
        }
        Ok(())
    }

    /// Formats an input, or shows its errors and gives `None`. If one record is `wanted`, the
    /// others stay as they are.
    fn formatted(
        &mut self,
        input: &Input,
        wanted: Option<usize>,
    ) -> Result<Option<FormattedInput>, Text> {
        let cannot_spool = |error: io::Error| cannot_write(input.name(), &error);
        let limits = self.limits.clone();
        let formatter = RecordFormatter::new(&limits, self.console.style);
        let mut chunks = input.chunks(self.encoding).map_err(|unread| unread.why)?;
        let mut text = SpooledTempFile::new(IN_MEMORY_BYTES);
        let mut is_changed = false;
        let mut is_guessed = false;
        let mut has_errors = false;
        for chunk in &mut chunks {
            let chunk = chunk.map_err(|error| input.unread(&error.message()).why)?;
            is_guessed |= chunk.guessed_encoding.is_some();
            let result = match wanted {
                Some(wanted) if chunk.is_last && chunk.number < wanted => {
                    return Err(input.no_such_record(wanted, chunk.number).why);
                }
                Some(wanted) => formatter.format_only(wanted, &chunk),
                None => formatter.format(&chunk),
            };
            match result {
                Ok(formatted) => {
                    is_changed |= formatted != chunk.text;
                    text.write_all(formatted.as_bytes()).map_err(cannot_spool)?;
                }
                Err(diagnostics) => {
                    has_errors = true;
                    self.show_syntax_errors(input, &chunk, &diagnostics);
                }
            }
        }
        if has_errors {
            return Ok(None);
        }

        // A byte-order mark or an encoding differs in the bytes alone.
        if !is_changed && let Input::File(path) = input {
            is_changed = !has_same_bytes(&mut text, path).map_err(cannot_spool)?;
        }
        text.rewind().map_err(cannot_spool)?;
        Ok(Some(FormattedInput { text, is_changed, encoding: chunks.other_encoding(), is_guessed }))
    }

    fn show_syntax_errors(&mut self, input: &Input, chunk: &Chunk, diagnostics: &[Diagnostic]) {
        let name = input.name();
        let locator = Locator::new(&chunk.text, chunk.first_line);
        let mut snippets = Snippets::new(&name, locator, self.console.error_style);
        for diagnostic in diagnostics {
            self.console.complain(&snippets.render(diagnostic));
        }
        self.console.raise(Status::Invalid);
    }
}

/// The refusal to rewrite a file whose encoding was only guessed.
fn not_utf8(name: &str, guess: &str) -> Text {
    text!(
        "{name} is not UTF-8, and is left as it is. It looks like {guess}; if it is, `--encoding {guess}` converts it",
        "{name} は UTF-8 ではないため、そのままにします。{guess} のようです。そうであれば `--encoding {guess}` で変換できます"
    )
}

/// Whether all of `text` is exactly what the file at `path` holds.
fn has_same_bytes(text: &mut SpooledTempFile, path: &Path) -> io::Result<bool> {
    text.rewind()?;
    let ours = BufReader::new(text).bytes();
    let theirs = BufReader::new(File::open(path)?).bytes();
    Ok(ours.map(Result::ok).eq(theirs.map(Result::ok)))
}
