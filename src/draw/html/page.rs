//! A page that replays records. Every frame is drawn here; its script only picks which to show.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{lines, prose};
use crate::draw::vector::Drawing;
use crate::draw::{Symbol, escaped};
use crate::text::{Language, Text, text};

/// One record's frames, and the list beside them.
pub(crate) struct Reel {
    language: Language,
    frames: String,
    list: String,
    count: usize,
    /// The latest frame of the main line and of each open variation, and whether it is that line's
    /// own.
    lines: Vec<(Option<usize>, bool)>,
    /// Those that any frame has.
    pub(crate) symbols: BTreeSet<Symbol>,
}

/// What stands above a record's frames.
pub(crate) struct Heading {
    pub(crate) title: String,
    pub(crate) tags: String,
    pub(crate) rules: String,
    pub(crate) targets: Vec<Drawing>,
}

#[derive(Clone, Copy)]
pub(crate) enum Remark {
    Comment,
    Holds,
    Fails,
    Undecided,
}

impl Reel {
    pub(crate) fn new(language: Language) -> Self {
        let (frames, list, symbols) = Default::default();
        Self { language, frames, list, count: 0, lines: vec![(None, true)], symbols }
    }

    /// The frames so far, and the bytes.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.count, self.frames.len() + self.list.len())
    }

    /// Lists a move that brings play to `turn`, and adds its captioned frames.
    pub(crate) fn add(&mut self, label: &str, turn: u64, frames: &[(String, Drawing)]) {
        let first = self.count;
        let Some((latest, is_own)) = self.lines.last_mut() else { return };
        for (caption, drawing) in frames {
            let previous = latest.map(|frame| format!(" data-previous=\"{frame}\""));
            let _ = writeln!(
                self.frames,
                "<figure data-turn=\"{turn}\"{}{}{}>\n{}<figcaption>{}</figcaption></figure>",
                previous.unwrap_or_default(),
                if *is_own { "" } else { " data-branch" },
                if self.count > 0 { " hidden" } else { "" },
                drawing.element(" aria-hidden=\"true\""),
                lines(&caption.replace('\n', ": "))
            );
            (*latest, *is_own) = (Some(self.count), true);
            self.count += 1;
        }
        let (last, label) = (self.count - 1, lines(label));
        let _ = writeln!(self.list, "<a data-first=\"{first}\" data-last=\"{last}\">{label}</a>");
    }

    /// Lists a comment, or a claim with what is `wrong` with it.
    pub(crate) fn remark(&mut self, kind: Remark, text: &str, wrong: Option<&Text>) {
        let class = ["comment", "holds", "fails", "open"][kind as usize];
        let wrong = wrong.map(|why| format!("<small>{}</small>", prose(why.get(self.language))));
        let _ = writeln!(
            self.list,
            "<p class=\"{class}\">{}{}</p>",
            lines(text),
            wrong.unwrap_or_default()
        );
    }

    pub(crate) fn open_variation(&mut self) {
        self.lines.push((self.lines.last().and_then(|line| line.0), false));
        let name = text!("Variation", "変化");
        let _ = writeln!(self.list, "<div class=\"try\"><h3>{}</h3>", name.get(self.language));
    }

    pub(crate) fn close_variation(&mut self) {
        self.lines.pop();
        self.list += "</div>\n";
    }

    fn article(&self, heading: &Heading, is_first: bool) -> String {
        let say = |text: Text| text.get(self.language).to_owned();
        let target = format!(" role=\"img\" aria-label=\"{}\"", say(text!("target", "目標の形")));

        format!(
            include_str!("record.html"),
            hidden = if is_first { "" } else { " hidden" },
            title = lines(&heading.title),
            tags = lines(&heading.tags),
            rules = prose(&heading.rules),
            targets = String::from_iter(heading.targets.iter().map(|shape| shape.element(&target))),
            key = String::from_iter(
                self.symbols.iter().map(|symbol| format!("<li>{}</li>", say(symbol.meaning())))
            ),
            first = say(text!("Start", "最初")),
            back = say(text!("Back", "戻る")),
            forward = say(text!("Forward", "進む")),
            last = say(text!("End", "最後")),
            slider = say(text!("Position", "局面")),
            frames = self.frames,
            list = self.list,
        )
    }
}

/// A page of at least one record.
pub(crate) fn page(records: &[(Heading, Reel)], language: Language) -> String {
    let say = |text: Text| text.get(language).to_owned();
    let option = |((heading, _), number): (&(Heading, _), usize)| {
        format!("<option>{number}. {}</option>", escaped(&heading.title))
    };
    let article = |(index, (heading, reel)): (usize, &(_, Reel))| reel.article(heading, index == 0);
    format!(
        include_str!("page.html"),
        language = say(text!("en", "ja")),
        title = escaped(&records[0].0.title),
        record = say(text!("Record", "棋譜")),
        hidden = if records.len() == 1 { " hidden" } else { "" },
        options = String::from_iter(records.iter().zip(1..).map(option)),
        articles = String::from_iter(records.iter().enumerate().map(article)),
        theme = include_str!("theme.css"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
    )
}
