use super::tour::{Scene, Tour};
use super::{Assistant, Caret, Document, Range, Stop};
use crate::play::{Limits, Played};
use crate::text::{Chunk, Diagnostic, Records, Style, Text, text};
use crate::tools::format::tidy;
use crate::tools::workbench::{Objection, Workbench};

/// A position in one record of a document, from which a board can be shown and play can go on.
pub(crate) struct Bookmark<'a> {
    document: &'a Document,
    /// Where the record starts.
    base: usize,
    pub(crate) chunk: Chunk,
    pub(crate) tour: Tour,
    pub(crate) stop: Stop,
    played: Option<Played>,
    limits: Limits,
    style: Style,
}

/// A new text for a document, and the offset that its cursor should have.
pub(crate) struct Edit {
    pub(crate) text: String,
    pub(crate) offset: usize,
}

impl Assistant<'_> {
    /// The position at a cursor: see [`Tour::at`]. The comments above a record show its start.
    pub(crate) fn bookmark(
        self,
        document: &Document,
        offset: usize,
        turn: Option<u64>,
    ) -> Bookmark<'_> {
        let holds = |(base, chunk): &(usize, Chunk)| {
            chunk.is_last || (chunk.number > 0 && offset < base + chunk.own_length)
        };
        let (base, chunk) = document.chunks().find(holds).expect("a text has a last chunk");
        let limits = self.small_steps();
        let (tour, played, _) = Tour::new(&chunk, &limits, None);
        let stop = tour.at(offset.saturating_sub(base), turn);

        Bookmark { document, base, chunk, tour, stop, played, limits, style: self.style }
    }
}

impl Bookmark<'_> {
    /// The document with another text for this record and the comments above it, and the cursor at
    /// its end.
    pub(crate) fn with_record(&self, record: &str) -> Edit {
        let (whole, own) = (&self.document.text, self.chunk.own_text().trim_end());
        let text = [&whole[..self.base - self.chunk.lead.len()], record.trim_end()].concat();
        Edit { offset: text.len(), text: text + &whole[self.base + own.len()..] }
    }

    /// The position, or why the record has none.
    pub(crate) fn scene(&self) -> Result<Scene, Text> {
        let scene = Tour::new(&self.chunk, &self.limits, Some(self.stop)).2;
        scene.ok_or_else(|| self.no_position())
    }

    fn no_position(&self) -> Text {
        self.fault().expect("only an error leaves a record without a position")
    }

    pub(crate) fn played(&self) -> Option<&Played> {
        self.played.as_ref()
    }

    /// The record's first error. Its claims are not judged.
    pub(crate) fn fault(&self) -> Option<Text> {
        let mut diagnostics = self.played.iter().flat_map(|played| &played.diagnostics);
        diagnostics.find(|found| found.kind().is_error()).map(Diagnostic::in_words)
    }

    /// The text that led to a stop. A cursor at its end is at that stop.
    pub(crate) fn range(&self, stop: Stop) -> Range {
        self.document.range(self.base, self.tour.span(stop))
    }

    pub(crate) fn caret(&self, stop: Stop) -> Caret {
        self.range(stop).end
    }

    /// A workbench whose line runs through this position, as if the variations that hold it were
    /// the main line.
    pub(crate) fn workbench(&self) -> Result<Workbench, Objection> {
        let (text, rest) = (&self.chunk.text, self.tour.rest(self.stop));
        let (turn, end) = (self.stop.turn, self.tour.finished(self.stop).turn);
        if turn < end {
            return Err(text!(
                "turn {turn} is inside a strategy; play can go on from its end, at turn {end}",
                "{turn} 手目は戦略の途中です。続けて打てるのは、その終わりの {end} 手目からです"
            )
            .into());
        }
        if self.played().and_then(Played::position).is_none() {
            return Err(self.no_position().into());
        }
        let mut before = text[..rest.start()].to_owned();
        self.tour
            .heads(self.stop)
            .for_each(|head| before.replace_range(head.start()..head.end(), ";"));
        Ok(Workbench::between(&before, rest.of(text).trim_end(), &self.limits, self.style)?)
    }

    /// The document after `change` has been made to [`Self::workbench`]. The text before this
    /// position stays as it was written, but a record that was in the standard spelling stays so.
    pub(crate) fn change(
        &self,
        change: impl FnOnce(&mut Workbench) -> Result<(), Objection>,
    ) -> Result<Edit, Objection> {
        let mut workbench = self.workbench()?;
        let (old, _) = workbench.since_seam();
        let played = workbench.steps_played();
        change(&mut workbench)?;
        let (new, cursor) = workbench.since_seam();
        if new == old {
            let redo =
                |stop, _| self.tour.forward(stop).map_or(stop, |next| self.tour.finished(next));
            let stop = (played..workbench.steps_played()).fold(self.stop, redo);
            let offset = self.base + self.tour.span(stop).end();
            return Ok(Edit { text: self.document.text.clone(), offset });
        }
        if self.tour.precedes_problem(self.stop) {
            let turn = self.stop.turn + 1;
            return Err(
                text!("turn {turn} is part of the problem", "{turn} 手目は問題の一部です").into()
            );
        }
        let (text, rest) = (self.chunk.own_text(), self.tour.rest(self.stop));
        let after = &text[rest.start() + rest.of(text).trim_end().len()..];
        let line_end = if after.starts_with(['\n', '\r']) { "" } else { "\n" };
        let record = [&text[..rest.start()], &new, line_end, after].concat();
        Ok(self.replaced(record, |tour| tour.at(rest.start() + cursor, None)))
    }

    /// The document after some settings have been changed.
    pub(crate) fn set(&self, settings: &str) -> Result<Edit, Objection> {
        let text = self.chunk.own_text();
        let mut workbench = Workbench::between(text, "", &self.limits, self.style)?;
        workbench.set(settings)?;
        let record = workbench.text().trim_end().to_owned() + &text[text.trim_end().len()..];
        Ok(self.replaced(record, |_| self.stop))
    }

    /// The document with this record replaced, and its cursor at the stop that `find` picks there.
    fn replaced(&self, record: String, find: impl FnOnce(&Tour) -> Stop) -> Edit {
        let tour = |text: &str| {
            let chunk = Records::of(text).last().expect("a text has a last chunk");
            Tour::new(&chunk, &self.limits, None).0
        };
        let (old, stop) = (self.chunk.own_text(), find(&tour(&record)));
        let record = match tidy(old, self.style.ascii).trim_end() == old.trim_end() {
            true => {
                tidy(&record, self.style.ascii).trim_end().to_owned()
                    + &record[record.trim_end().len()..]
            }
            false => record,
        };
        let whole = &self.document.text;
        Edit {
            offset: self.base + tour(&record).span(stop).end(),
            text: [&whole[..self.base], &record, &whole[self.base + old.len()..]].concat(),
        }
    }
}
