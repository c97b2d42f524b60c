use super::{BYTES, FRAMES, Request, too_large};
use crate::draw::html::Page;
use crate::draw::svg::Drawing;
use crate::play::{Note, Observer, Played};
use crate::text::{Chunk, Text, joined};

/// Watches a whole record, variations and all, for a page.
pub(super) struct Replay<'a> {
    chunk: &'a Chunk,
    request: Request,
    page: Page,
    /// For the main line and each open `try`: its latest frame, and whether it has none of its own
    /// yet.
    lines: Vec<(Option<usize>, bool)>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(chunk: &'a Chunk, request: Request) -> Self {
        let mut page = Page::new(request.language);
        chunk
            .lead
            .split(['\n', '\r'])
            .filter(|line| !line.is_empty())
            .for_each(|line| page.remark("comment", words(line)));
        Self { chunk, request, page, lines: vec![(None, false)] }
    }

    fn has_room(&self) -> bool {
        self.page.size().0 <= FRAMES && self.page.size().1 <= BYTES
    }

    fn add(&mut self, label: &str, frames: &[(String, Drawing)]) {
        let first = self.page.size().0;
        let Some(line) = self.lines.last_mut() else { return };
        for (caption, drawing) in frames {
            *line = (Some(self.page.frame(drawing, caption, line.0, line.1)), false);
        }
        self.page.button(label, first, line.0.unwrap_or(first));
    }

    pub(super) fn finish(self, played: &Played) -> Result<String, Text> {
        let game = played.game().unwrap_or_default();
        let tags = played.interpreter.iter().flat_map(|interpreter| &interpreter.caption().tags);
        let subtitle = played
            .title()
            .map(|_| game.to_owned())
            .into_iter()
            .chain(tags.map(|(key, value)| format!("{key}: {value}")));
        self.has_room()
            .then(|| self.page.finish(played.title().unwrap_or(game), &joined(subtitle, " · ")))
            .ok_or_else(too_large)
    }
}

/// A comment without its mark.
fn words(comment: &str) -> &str {
    comment.trim().trim_start_matches(['#', '＃']).trim()
}

impl Observer for Replay<'_> {
    fn note(&mut self, note: Note<'_>) {
        match note {
            _ if !self.has_room() => {}
            Note::Start(position) => {
                let start = self.request.start(position);
                self.add(&start.0.clone(), &[start]);
            }
            Note::Moved(_, label, position, stages) => {
                self.add(&label.to_string(), &self.request.frames(label, position, stages))
            }
            Note::Enter => {
                self.lines.push((self.lines.last().and_then(|line| line.0), true));
                self.page.open_variation();
            }
            Note::Leave(_) => {
                self.lines.pop();
                self.page.close_variation();
            }
            Note::Comment(span) if span.start() < self.chunk.own_length => {
                self.page.remark("comment", words(span.of(&self.chunk.text)))
            }
            Note::Judged(span, holds) => {
                self.page.remark(
                    holds.map_or("open", |holds| if holds { "holds" } else { "fails" }),
                    span.of(&self.chunk.text),
                );
            }
            Note::Comment(_) | Note::Before(..) | Note::Shown(..) => {}
        }
    }

    fn wants_stages(&self) -> bool {
        true
    }
}
