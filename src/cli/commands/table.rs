//! `kifu table`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::cli::arguments::{Call, TableArguments};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::{Output, deliver, format_named};
use crate::cli::inputs::Record;
use crate::cli::signals::on_the_way_out;
use crate::cli::{Session, print};
use crate::draw::latex;
use crate::model::{Row, check_table_size};
use crate::play::{Context, Depth, record};
use crate::text::{Text, text};
use crate::tools::figure::{Figure, Medium};
use crate::tools::pipeline;
use crate::tools::report::Checked;
use crate::tools::table::{Printout, TableFormat};

impl Session {
    pub(in crate::cli) fn table(
        &mut self,
        TableArguments { call, format, output, figure, width }: TableArguments,
    ) -> Result<(), CommandError> {
        let format = match (format, &output) {
            (Some(layout), _) => Some(layout.into()),
            (None, _) if figure => None,
            (None, Some(path)) => format_named(path)?,
            (None, None) => Some(TableFormat::Text),
        };
        let medium = format
            .is_none()
            .then(|| Medium::of(&output.clone().unwrap_or_default()))
            .transpose()?;
        let open = |path: PathBuf| {
            call.sources
                .as_ref()
                .map_or_else(|| Output::new(&path, []), |sources| sources.output(&path))
        };
        let output = output.map(open).transpose()?;
        let Some((medium, output)) = medium.zip(output.as_ref()) else {
            let format = format.unwrap_or(TableFormat::Text);
            if width.is_some() && format != TableFormat::Latex {
                return Err(text!(
                    "`--width` is for a figure or a table in LaTeX",
                    "`--width` は図と LaTeX の表のためのものです"
                )
                .into());
            }
            let printout = self.printout(&call, Some((format, output.clone())))?;
            if format != TableFormat::Latex {
                return deliver(&printout.render(format), output.as_ref());
            }
            let text = printout.latex(width);
            for notice in latex::font_notices(&text) {
                self.console.notice(&notice);
            }
            return deliver(&text, output.as_ref());
        };
        let drawing = match call.subject.figure {
            Some(draw) => {
                let mut rows = Vec::new();
                self.rows_of_records(&call, |more| {
                    rows.extend(more);
                    Ok(())
                })?;
                draw(&call.arguments, &rows, self.console.style.language)?
            }
            None => self.printout(&call, None)?.drawing(),
        };
        Ok(print::write(&Figure::Drawing(drawing), medium, width, output, &mut self.console)?)
    }

    /// Computes a table. If a signal ends that, the rows so far are written as `rescue` says.
    fn printout(
        &mut self,
        call: &Call,
        rescue: Option<(TableFormat, Option<Output>)>,
    ) -> Result<Printout, CommandError> {
        let table = (call.subject.table)(&call.arguments, &self.limits.budget)?;
        let (printout, rows) = Printout::of(table, self.console.style);
        let printout = Arc::new(Mutex::new(printout));
        let so_far = printout.clone();
        on_the_way_out(Some(Box::new(move || {
            let so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some((format, output)) = rescue.filter(|_| !so_far.rows.is_empty()) {
                let _ = deliver(&so_far.render(format), output.as_ref());
            }
        })));
        let lock = || printout.lock().unwrap_or_else(PoisonError::into_inner);
        let keep = |row| -> Result<(), CommandError> {
            lock().rows.push(row);
            Ok(())
        };
        pipeline::in_order(rows, |_| 64, self.limits.budget.threads, |_: &(), work| work(), keep)?;
        self.rows_of_records(call, |rows| {
            lock().rows.extend(rows);
            check_table_size(lock().rows.len() as u64)
        })?;
        on_the_way_out(None);
        let printout = Arc::into_inner(printout).expect("the way out has been cleared");
        let printout = printout.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(notice) = printout.undecided() {
            self.console.raise(Status::Undecided);
            self.console.notice(&notice);
        }
        Ok(printout)
    }

    fn rows_of_records(
        &mut self,
        Call { subject, arguments, sources }: &Call,
        mut add: impl FnMut(Vec<Row>) -> Result<(), Text>,
    ) -> Result<(), CommandError> {
        let Some((sources, left_out)) = sources.as_ref().zip(subject.left_out) else {
            return Ok(());
        };
        self.each(sources, |session, Record { file, chunk }| {
            let Some(played) = &record::play(chunk, Context::new(&session.limits, Depth::Claims))
            else {
                return Ok(());
            };
            let checked = Checked { file, chunk, played, answer: None };
            session.diagnose(&checked);
            match played.valid_position().map(|position| {
                position.rows(subject.name, played.title(), arguments, &session.limits.budget)
            }) {
                Some(Some(rows)) => add(rows)?,
                Some(None) => session.console.notice(&left_out(&checked.name())),
                None => {}
            }
            Ok(())
        })
    }
}
