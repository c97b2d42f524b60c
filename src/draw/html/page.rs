//! A page that replays a record. Every frame is drawn here; its script only picks which to show.

use std::fmt::Write;

use crate::draw::escaped;
use crate::draw::svg::Drawing;
use crate::text::{Language, Text, text};

pub(crate) struct Page {
    language: Language,
    frames: String,
    list: String,
    count: usize,
}

impl Page {
    pub(crate) fn new(language: Language) -> Self {
        Self { language, frames: String::new(), list: String::new(), count: 0 }
    }

    /// The frames so far, and the bytes.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.count, self.frames.len() + self.list.len())
    }

    /// Adds a frame, and gives its number. It follows `previous`, on that frame's own line of play
    /// or as the start of a variation.
    pub(crate) fn frame(
        &mut self,
        drawing: &Drawing,
        caption: &str,
        previous: Option<usize>,
        starts_variation: bool,
    ) -> usize {
        let previous =
            previous.map(|frame| format!(" data-previous=\"{frame}\"")).unwrap_or_default();
        let (branch, hidden) = (
            if starts_variation { " data-branch" } else { "" },
            if self.count > 0 { " hidden" } else { "" },
        );
        let (picture, caption) =
            (drawing.element(" role=\"img\""), escaped(&caption.replace('\n', ": ")));
        let _ = writeln!(
            self.frames,
            "<figure{previous}{branch}{hidden}>\n{picture}<figcaption>{caption}</figcaption></figure>"
        );
        self.count += 1;
        self.count - 1
    }

    /// Lists a move. It is marked for the frames from `first` to `last`, and leads to the last.
    pub(crate) fn button(&mut self, label: &str, first: usize, last: usize) {
        let _ = writeln!(
            self.list,
            "<button data-first=\"{first}\" data-last=\"{last}\">{}</button>",
            escaped(label)
        );
    }

    /// Lists a comment or a claim.
    pub(crate) fn remark(&mut self, class: &'static str, text: &str) {
        let lines: Vec<_> = text.lines().map(escaped).collect();
        let _ = writeln!(self.list, "<p class=\"{class}\">{}</p>", lines.join("\n"));
    }

    pub(crate) fn open_variation(&mut self) {
        self.list += "<div class=\"try\">\n";
    }

    pub(crate) fn close_variation(&mut self) {
        self.list += "</div>\n";
    }

    pub(crate) fn finish(self, title: &str, subtitle: &str) -> String {
        let say = |text: Text| text.get(self.language).to_owned();
        format!(
            include_str!("page.html"),
            language = say(text!("en", "ja")),
            title = escaped(title),
            subtitle = escaped(subtitle),
            first = say(text!("Start", "最初")),
            back = say(text!("Back", "戻る")),
            forward = say(text!("Forward", "進む")),
            last = say(text!("End", "最後")),
            slider = say(text!("Position", "局面")),
            frames = self.frames,
            list = self.list,
            style = include_str!("page.css"),
            script = include_str!("page.js"),
        )
    }
}
