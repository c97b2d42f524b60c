//! Which table is wanted, and the rows that a record gives to it.

use std::collections::BTreeMap;

use crate::model::{AnyCompiler, CompileError, Row, SpellOption, TableOptions, TableSubject};
use crate::play::{Context, Depth, GameKind, Limits, Played, record};
use crate::text::{Chunk, ForeignFile, Text, joined, quoted, text};
use crate::tools::report::Checked;

/// A table's subject, and the options that were given for it.
pub(crate) struct TableRequest {
    pub(crate) subject: &'static TableSubject,
    pub(crate) options: TableOptions,
}

/// What one record gives to a table that is made from records.
pub(crate) struct RecordRows {
    pub(crate) played: Played,
    /// An invalid record has none.
    pub(crate) rows: Vec<Row>,
    /// Why a valid record has no rows, if it is of a game that this table is not about.
    pub(crate) left_out: Option<Text>,
}

/// A file that a table was given in place of records.
pub(crate) struct TableNetlist {
    pub(crate) file: ForeignFile,
    compiler: AnyCompiler,
}

impl TableNetlist {
    /// Returns the request for the table that netlists get, in place of `request`.
    pub(crate) fn request(&self, request: TableRequest) -> TableRequest {
        TableRequest { subject: self.compiler.tradeoff, ..request }
    }

    /// Computes the netlist's rows, under this `title`, with all of the budget.
    pub(crate) fn rows(
        &self,
        request: &TableRequest,
        title: Option<&str>,
        limits: &Limits,
    ) -> Result<Vec<Row>, CompileError> {
        let rows = self.compiler.tradeoff_rows;
        limits.budget.clone().spend(|search| rows(&self.file, title, &request.options, search))
    }
}

impl TableRequest {
    /// Returns `file` as a netlist, if it is one and this table takes those.
    pub(crate) fn netlist(&self, file: ForeignFile) -> Option<TableNetlist> {
        if file.has_record() {
            return None;
        }
        let compiler = GameKind::compiler_of(&file).ok()?;
        (compiler.tradeoff.name == self.subject.name).then_some(TableNetlist { file, compiler })
    }

    /// Finds a table by its name, and checks the names of its options. Each of the `given` options
    /// has its value, unless it is a switch. The values are read when the table is started.
    pub(crate) fn named(
        name: &str,
        given: BTreeMap<String, Option<String>>,
        spell: SpellOption,
    ) -> Result<Self, Text> {
        let Some(subject) = GameKind::subjects().find(|subject| subject.name == name) else {
            let name = quoted(name);
            let all = joined(GameKind::subjects().map(|subject| subject.name), ", ");
            return Err(text!(
                "there is no table {name}; the tables are {all}",
                "{name} という表はありません。あるのは {all} です"
            ));
        };
        let mut request = Self { subject, options: TableOptions::new(spell) };
        for (name, value) in given {
            request.set_option(&name, value)?;
        }
        Ok(request)
    }

    fn set_option(&mut self, name: &str, value: Option<String>) -> Result<(), Text> {
        let parameters = self.subject.parameters;
        let Some(parameter) = parameters.iter().find(|known| known.name == name) else {
            let name = quoted(&self.options.spelled(name));
            let all = parameters.iter().map(|known| quoted(&self.options.spelled(known.name)));
            let all = joined(all, ", ");
            return Err(text!(
                "this table has no {name}, but {all}",
                "この表に {name} はありません。あるのは {all} です"
            ));
        };
        let is_switch = parameter.value.is_none();
        if is_switch && value.is_some() {
            let option = self.options.spelled(name);
            return Err(text!(
                "`{option}` is a switch, and takes no value",
                "`{option}` に値は指定できません"
            ));
        }
        if !is_switch && value.is_none() {
            return Err(self.options.missing(parameter));
        }
        self.options.set(parameter, value.unwrap_or_default());
        Ok(())
    }

    /// Whether the table's rows come from records.
    pub(crate) fn takes_records(&self) -> bool {
        self.subject.left_out.is_some()
    }

    /// Checks a record of `file`, and computes its rows. The comments before a file's first record
    /// give `None`, as does a table that takes no records.
    pub(crate) fn rows_of(&self, file: &str, chunk: &Chunk, limits: &Limits) -> Option<RecordRows> {
        let why_left_out = self.subject.left_out?;
        let played = record::play(chunk, Context::new(limits, Depth::Claims))?;
        let mut rows = Vec::new();
        let mut left_out = None;
        if let Some(position) = played.valid_position() {
            match position.rows(self.subject.name, played.title(), &self.options, &limits.budget) {
                Some(found) => rows = found,
                None => left_out = Some(why_left_out(&Checked::new(file, chunk, &played).name())),
            }
        }
        Some(RecordRows { played, rows, left_out })
    }
}
