//! `kifu table`, which computes one of the games' tables, and writes it as text or as a figure.
//!
//! A subject's rows follow either from its options alone, as in `table pebble --cells 1-16`, or
//! from records or netlists, as in `table tradeoff graph.kifr`. Only the second kind has `sources`.

use std::path::Path;
use std::sync::Arc;

use crate::cli::arguments::{Sources, TableArguments, TableCall};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::{Output, deliver, format_named};
use crate::cli::inputs::{Input, Inputs, Record};
use crate::cli::signals::on_the_way_out;
use crate::cli::{Session, print};
use crate::draw::latex;
use crate::draw::vector::Drawing;
use crate::model::Row;
use crate::text::{Text, printable, text};
use crate::tools::figure::{Figure, Medium};
use crate::tools::report::Checked;
use crate::tools::table::{
    Printout, RecordRows, ResumedTable, TableFormat, TableNetlist, TableRequest, Tabulation,
};

/// What a table's rows come from, beside its options.
enum RowSources {
    /// The records of these inputs, or only the one with this number in each.
    Records(Inputs, Option<usize>),
    /// Some netlists, each with the name of its file.
    Netlists(Vec<(Arc<str>, TableNetlist)>),
}

impl Session {
    /// Computes the table that is asked for. Text goes to the file of `-o` or to standard output,
    /// and a figure needs a file.
    pub(in crate::cli) fn table(&mut self, arguments: TableArguments) -> Result<(), CommandError> {
        let format = text_format(&arguments)?;
        let TableArguments { call, output: path, width, resume, .. } = arguments;
        let TableCall { subject, arguments: options, sources } = call;
        let request = TableRequest { subject, options };
        if resume {
            return Ok(self.resume_table(&request, format, path.as_deref())?);
        }
        let sources = sources.as_ref();
        let (request, row_sources) = self.row_sources(request, sources)?;

        let Some(format) = format else {
            // Only `--figure` without `-o` comes here with no path. `Medium::of` refuses the empty
            // one, with a message that lists the endings that a figure's file may have.
            let path = path.unwrap_or_default();
            let medium = Medium::of(&path)?;
            let output = open_output(&path, sources)?;
            let figure = Figure::Drawing(self.draw_table(&request, row_sources)?);
            return Ok(print::write(&figure, medium, width, &output, &mut self.console)?);
        };

        let output = path.map(|path| open_output(&path, sources)).transpose()?;
        if width.is_some() && format != TableFormat::Latex {
            return Err(text!(
                "`--width` is for a figure or a table in LaTeX",
                "`--width` は図と LaTeX の表のためのものです"
            )
            .into());
        }
        let table = Tabulation::start(&request, &self.limits.budget, self.console.style)?;
        save_rows_on_signal(&table, format, output.clone());
        let printout = self.complete_table(table, &request, row_sources)?;
        if format != TableFormat::Latex {
            return deliver(&printout.render(format), output.as_ref());
        }
        let text = printout.latex(width);
        for notice in latex::font_notices(&text) {
            self.console.notice(&notice);
        }
        deliver(&text, output.as_ref())
    }

    /// Goes on with the table whose CSV is at `path`, or starts it there if there is no such file.
    fn resume_table(
        &mut self,
        request: &TableRequest,
        format: Option<TableFormat>,
        path: Option<&Path>,
    ) -> Result<(), Text> {
        let Some(mut table) =
            ResumedTable::start(request, &self.limits.budget, self.console.style)?
        else {
            let subject = request.subject.name;
            return Err(text!(
                "`table {subject}` cannot be resumed, so leave out `--resume`",
                "`table {subject}` は再開できません。`--resume` を外してください"
            ));
        };
        let is_file = |path: &&Path| path.is_file() || !path.exists() && *path != "-";
        let (Some(TableFormat::Csv), Some(path)) = (format, path.filter(is_file)) else {
            return Err(text!(
                "`--resume` needs a CSV file to keep its rows in, such as `-o sweep.csv`",
                "`--resume` には、`-o sweep.csv` のような、行を保存する CSV ファイルが必要です"
            ));
        };
        let output = Output::new(path, [])?;
        if path.exists() {
            let input = Input::at(path);
            let saved = input.foreign_file(self.encoding).map_err(|unread| unread.why)?;
            table.restore(&saved.text).map_err(|why| another_sweep(&input.name(), &why))?;
        }
        let printout = table.compute(&output)?;
        self.tell_if_undecided(&printout);
        Ok(())
    }

    /// Finds whether the `sources` are records or netlists, and returns them with the request for
    /// their kind of table.
    fn row_sources(
        &mut self,
        request: TableRequest,
        sources: Option<&Sources>,
    ) -> Result<(TableRequest, RowSources), Text> {
        let Some(sources) = sources else {
            return Ok((request, RowSources::Records(Inputs::default(), None)));
        };
        let mut records = Inputs::default();
        let mut netlists = Vec::new();
        for input in self.inputs(sources).all {
            let input = input.and_then(Input::rereadable);
            if let Ok(input) = &input
                && let Ok(file) = input.foreign_file(self.encoding)
                && let Some(netlist) = request.netlist(file)
            {
                netlists.push((input.name(), netlist));
            } else {
                records.all.push(input);
            }
        }
        match (netlists.first(), records.all.first()) {
            (None, _) => Ok((request, RowSources::Records(records, sources.record))),
            (Some((_, netlist)), None) => {
                Ok((netlist.request(request), RowSources::Netlists(netlists)))
            }
            (Some(_), Some(Err(unread))) => Err(unread.why.clone()),
            (Some((netlist, _)), Some(Ok(other))) => {
                other.foreign_file(self.encoding).map_err(|unread| unread.why)?;
                let netlist = printable(netlist);
                let other = other.name();
                let other = printable(&other);
                Err(text!(
                    "{netlist} is a netlist and {other} is not, so they cannot share a table",
                    "{netlist} はネットリストで {other} はそうではないため、同じ表にはできません"
                ))
            }
        }
    }

    /// Makes the drawing for a table that is asked for as a figure. Some subjects have a `figure`
    /// function of their own, such as a plot. It works from the options and from the rows of any
    /// records, so the table is not computed. For any other subject, the table is computed and
    /// drawn as rows and columns.
    fn draw_table(
        &mut self,
        request: &TableRequest,
        sources: RowSources,
    ) -> Result<Drawing, CommandError> {
        let Some(draw) = request.subject.figure else {
            let table = Tabulation::start(request, &self.limits.budget, self.console.style)?;
            return Ok(self.complete_table(table, request, sources)?.drawing());
        };
        let mut all_rows = Vec::new();
        self.rows_of_sources(request, sources, |rows| {
            all_rows.extend(rows);
            Ok(())
        })?;
        Ok(draw(&request.options, &all_rows, self.console.style.language)?)
    }

    /// Computes the rows that need no record, and adds those of the records.
    fn complete_table(
        &mut self,
        mut table: Tabulation,
        request: &TableRequest,
        sources: RowSources,
    ) -> Result<Printout, CommandError> {
        table.compute();
        self.rows_of_sources(request, sources, |rows| table.add(rows))?;
        // The caller writes the whole table now, so a signal must no longer write a part of it.
        on_the_way_out(None);
        let printout = table.finish();
        self.tell_if_undecided(&printout);
        Ok(printout)
    }

    /// If any row is undecided, tells the user and raises the exit status.
    fn tell_if_undecided(&mut self, printout: &Printout) {
        if let Some(notice) = printout.undecided() {
            self.console.raise(Status::Undecided);
            self.console.notice(&notice);
        }
    }

    /// Gives the rows of each netlist or record to `add`, and shows its diagnostics. An invalid one has
    /// no rows. Nor has a record that the table is not about, and a notice says that it is left out.
    fn rows_of_sources(
        &mut self,
        request: &TableRequest,
        sources: RowSources,
        mut add: impl FnMut(Vec<Row>) -> Result<(), Text>,
    ) -> Result<(), CommandError> {
        let (inputs, wanted) = match sources {
            RowSources::Records(inputs, wanted) => (inputs, wanted),
            RowSources::Netlists(netlists) => {
                for (name, netlist) in netlists {
                    let title = Path::new(&*name).file_name().and_then(|title| title.to_str());
                    match netlist.rows(request, title, &self.limits) {
                        Ok(rows) => add(rows)?,
                        Err(error) => self.explain_no_circuit(&name, &netlist.file, error),
                    }
                }
                return Ok(());
            }
        };
        self.each_of(inputs, wanted, |session, Record { file, chunk }| {
            // The comments before a file's first record give `None`.
            let Some(RecordRows { played, rows, left_out }) =
                request.rows_of(file, chunk, &session.limits)
            else {
                return Ok(());
            };
            session.diagnose(&Checked::new(file, chunk, &played));
            if let Some(why) = left_out {
                session.console.notice(&why);
            }
            Ok(add(rows)?)
        })
    }
}

/// The form of text that the arguments ask for, or `None` if they ask for a figure.
fn text_format(arguments: &TableArguments) -> Result<Option<TableFormat>, Text> {
    match (arguments.format, &arguments.output) {
        (Some(format), _) => Ok(Some(format.into())),
        (None, _) if arguments.figure => Ok(None),
        (None, Some(path)) => format_named(path),
        (None, None) => Ok(Some(TableFormat::Text)),
    }
}

/// The error for a file that cannot be resumed, for the reason `why`.
fn another_sweep(name: &str, why: &Text) -> Text {
    let name = printable(name);
    text!(
        "{name} is from another sweep, and is left as it is: {why}; give the options that made it, or another file",
        "{name} は別の表のファイルなので、そのままにします。{why}。作ったときと同じオプションか、別のファイルを指定してください";
        why
    )
}

/// Names the file of `-o`, which is refused if it is one of the table's inputs. This comes before
/// the table is computed, so that no long search is wasted.
fn open_output(path: &Path, sources: Option<&Sources>) -> Result<Output, Text> {
    match sources {
        Some(sources) => sources.output(path),
        None => Output::new(path, []),
    }
}

/// Has the rows so far written out if a signal ends the program. A table can take hours, which
/// Ctrl-C would otherwise throw away.
fn save_rows_on_signal(table: &Tabulation, format: TableFormat, output: Option<Output>) {
    let so_far = table.so_far();
    on_the_way_out(Some(Box::new(move || {
        if let Some(text) = so_far.render(format) {
            // The program is ending, and can do nothing about a failure.
            let _ = deliver(&text, output.as_ref());
        }
    })));
}
