//! `kifu draw`, which writes records as a figure, a replay page or a handout, and a proof as its
//! cards. `tools::figure` does the drawing, and `print` makes the file.

use std::path::{Path, PathBuf};

use super::proof::is_proof;
use crate::cli::arguments::DrawArguments;
use crate::cli::console::CommandError;
use crate::cli::{Session, print, status};
use crate::text::text;
use crate::tools::figure::{self, FigureKind, FigureRequest, Medium};

impl Session {
    pub(in crate::cli) fn draw(&mut self, arguments: &DrawArguments) -> Result<(), CommandError> {
        let DrawArguments { sources, output: path, width, .. } = arguments;
        let medium = Medium::of(path)?;
        let request = FigureRequest {
            medium,
            kind: kind(arguments, medium),
            copies: arguments.copies,
            language: self.console.style.language,
        };
        // A name that cannot be written is refused before any work is done.
        let output = sources.output(path)?;

        if let [input] = &sources.paths[..]
            && sources.inline.is_empty()
            && sources.record.is_none()
            && is_proof(input)
        {
            request.check_for_a_proof()?;
            if let Some(proof) = self.proof_to_draw(input)? {
                let cards = figure::proof_cards(&proof, request.language)?;
                print::write(&cards, medium, *width, &output, &mut self.console)?;
            }
            return Ok(());
        }

        // A figure needs all its records at once. `MOST_CHUNKS` is enough for `figure::draw` to see
        // that there are too many, so no more are read.
        let mut records = Vec::new();
        let inputs = self.inputs(sources);
        for record in inputs.records(self.encoding, sources.record).take(figure::MOST_CHUNKS) {
            records.push(record.map_err(|unread| unread.why)?);
        }
        let records: Vec<_> = records.iter().map(|record| (&*record.file, &record.chunk)).collect();
        let drawn = figure::draw(&records, &request, &self.limits, |checked| {
            self.console.complain(&checked.snippets(self.console.error_style));
        })?;
        self.console.raise(status(drawn.verdict));
        if drawn.hides_answers {
            self.console.notice(&text!(
                "this handout leaves out the claims after its problems; `--answers` prints them as model answers",
                "このプリントには、問題の後の主張を載せていません。`--answers` を付けると模範解答として載せます"
            ));
        }

        // There are several figures only for slides, which are the steps, each in a file of its
        // own.
        for (number, figure) in drawn.figures.iter().enumerate() {
            let path = match numbered(path, number) {
                Some(slide) if request.kind == FigureKind::Slides => slide,
                _ => path.clone(),
            };
            print::write(figure, medium, *width, &sources.output(&path)?, &mut self.console)?;
        }
        Ok(())
    }
}

/// Reads the flags that choose what is drawn, which exclude one another.
fn kind(arguments: &DrawArguments, medium: Medium) -> FigureKind {
    let names_slides = medium != Medium::Html && numbered(&arguments.output, 0).is_some();
    match arguments.turn {
        Some(turn) => FigureKind::Turn(turn),
        None if arguments.steps && names_slides => FigureKind::Slides,
        None if arguments.steps => FigureKind::Steps,
        None if arguments.tree => FigureKind::Tree,
        None if arguments.answers => FigureKind::Answers,
        None => FigureKind::Usual,
    }
}

/// Returns the path with `number` in place of the `%d`, or `%02d` and so on, in its file's name. It
/// is `None` if the name has no such place. This names the file of each slide: `move%02d.svg` with
/// 3 gives `move03.svg`.
fn numbered(path: &Path, number: usize) -> Option<PathBuf> {
    let (before, rest) = path.file_name()?.to_str()?.split_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width = if digits.is_empty() { 0 } else { usize::from(digits.parse::<u8>().ok()?) };
    Some(path.with_file_name(format!("{before}{number:0width$}{after}")))
}
