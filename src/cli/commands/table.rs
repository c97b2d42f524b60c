//! `kifu table`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::cli::arguments::{Call, TableArguments};
use crate::cli::console::{Failure, Status};
use crate::cli::files::{Output, deliver, format_named};
use crate::cli::inputs::Record;
use crate::cli::signals::on_the_way_out;
use crate::cli::{Session, pipeline, print};
use crate::model::{Row, Table, check_table_size};
use crate::play::{Context, Depth, record};
use crate::text::{Text, text};
use crate::tools::figure::{Figure, Medium};
use crate::tools::report::Checked;
use crate::tools::table::{Printout, TableFormat};

impl Session {
    pub(in crate::cli) fn table(
        &mut self,
        TableArguments { call, format, output, figure }: TableArguments,
    ) -> Result<(), Failure> {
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
        if let Some(((draw, medium), output)) = call.subject.figure.zip(medium).zip(output.as_ref())
        {
            let mut rows = Vec::new();
            self.rows_of_records(&call, |more| {
                rows.extend(more);
                Ok(())
            })?;
            let figure =
                Figure::Drawing(draw(&call.arguments, &rows, self.console.style.language)?);
            return Ok(print::write(figure, medium, output, &mut self.console)?);
        }
        let Table { columns, legend, shape, rows } =
            (call.subject.table)(&call.arguments, &self.limits.budget)?;
        let legend = legend.map(|legend| self.console.style.say(&legend));
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        let printout = Arc::new(Mutex::new(Printout { columns, legend, shape, rows: Vec::new() }));
        let (so_far, destination) = (printout.clone(), output.clone());
        on_the_way_out(Some(Box::new(move || {
            let so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(format) = format.filter(|_| !so_far.rows.is_empty()) {
                let _ = deliver(&so_far.render(format), destination.as_ref());
            }
        })));
        let lock = || printout.lock().unwrap_or_else(PoisonError::into_inner);
        let keep = |row| -> Result<(), Failure> {
            lock().rows.push(row);
            Ok(())
        };
        pipeline::in_order(rows, |_| 64, self.limits.budget.threads, |work| work(), keep)?;
        self.rows_of_records(&call, |rows| {
            lock().rows.extend(rows);
            check_table_size(lock().rows.len() as u64)
        })?;
        on_the_way_out(None);
        if !lock().rows.iter().all(|row| row.is_decided) {
            self.console.raise(Status::Undecided);
            self.console.notice(&text!(
                "some cells are undecided; `--time` gives each one longer",
                "未決定のマスがあります。`--time` で各マスの時間を延ばせます"
            ));
        }
        if let Some((medium, output)) = medium.zip(output.as_ref()) {
            return Ok(print::write(
                Figure::Drawing(lock().drawing()),
                medium,
                output,
                &mut self.console,
            )?);
        }
        let text = lock().render(format.unwrap_or(TableFormat::Text));
        if format == Some(TableFormat::Latex) {
            print::warn_of_latex_fonts(&text, &mut self.console);
        }
        deliver(&text, output.as_ref())
    }

    fn rows_of_records(
        &mut self,
        Call { subject, arguments, sources }: &Call,
        mut add: impl FnMut(Vec<Row>) -> Result<(), Text>,
    ) -> Result<(), Failure> {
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
