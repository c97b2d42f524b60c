//! A page that replays records. Every frame is drawn here; the page's script only picks which to show.
//!
//! `src/tools/figure/replay.rs` walks each record's tree to fill a `Reel`, and `page` puts the
//! reels into the templates beside this file.

use std::collections::BTreeSet;

use super::{language_tag, lines, prose};
use crate::draw::vector::Drawing;
use crate::draw::{Symbol, escaped};
use crate::text::{Language, Text, text};

/// One record's frames, and the list of moves, comments and claims beside them. It is filled in the
/// order of the record's text. A frame is one captioned picture, and a move has one for each of its
/// stages.
pub(crate) struct Reel {
    language: Language,
    /// The HTML of the frames.
    frames: String,
    /// The HTML of the list.
    list: String,
    frame_count: usize,
    /// The symbols that any frame uses, which the page explains in a key.
    pub(crate) symbols: BTreeSet<Symbol>,
}

/// Where the next frame of a line of play will be attached. The default is the start of a record.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineEnd {
    /// The frame that the next one follows. The very first frame follows none.
    frame: Option<usize>,
    /// Whether `frame` belongs to the enclosing line, so that the next one starts a branch.
    is_branch_point: bool,
}

impl LineEnd {
    /// Where a variation that leaves the line here starts.
    pub(crate) fn branch(self) -> Self {
        Self { is_branch_point: true, ..self }
    }
}

/// What a page says about a record as a whole.
pub(crate) struct Heading {
    pub(crate) title: String,
    /// The record's tags in one line, such as `event: final · round: 2`.
    pub(crate) tags: String,
    pub(crate) rules: String,
    /// The shapes that the players try to make.
    pub(crate) targets: Vec<Drawing>,
}

/// The kind of an entry in the list that is not a move: a comment, or a claim with its verdict.
#[derive(Clone, Copy)]
pub(crate) enum Remark {
    Comment,
    Holds,
    Fails,
    Undecided,
}

impl Reel {
    pub(crate) fn new(language: Language) -> Self {
        Self {
            language,
            frames: String::new(),
            list: String::new(),
            frame_count: 0,
            symbols: BTreeSet::new(),
        }
    }

    /// Returns the number of frames so far, and the number of bytes. The caller holds a page to its
    /// limits by these.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.frame_count, self.frames.len() + self.list.len())
    }

    /// Lists a move that brings play to `turn`, and adds its captioned frames at the `end` of a
    /// line. The entry in the list names its first and last frame, by which the script links to it
    /// and marks it as current.
    pub(crate) fn add(
        &mut self,
        label: &str,
        turn: u64,
        frames: &[(String, Drawing)],
        end: &mut LineEnd,
    ) {
        let first = self.frame_count;
        for (caption, drawing) in frames {
            self.add_frame(turn, caption, drawing, end);
        }
        let last = self.frame_count - 1;
        let label = lines(label);
        self.list += &format!("<a data-first=\"{first}\" data-last=\"{last}\">{label}</a>\n");
    }

    /// Adds a frame at the `end` of a line. Frames are numbered in the order of adding.
    /// `data-previous` tells the script which frame this one follows, and `data-branch` that it
    /// starts a variation, so that stepping forward from that frame does not lead here.
    fn add_frame(&mut self, turn: u64, caption: &str, drawing: &Drawing, end: &mut LineEnd) {
        let mut attributes = format!("data-turn=\"{turn}\"");
        if let Some(previous) = end.frame {
            attributes += &format!(" data-previous=\"{previous}\"");
        }
        if end.is_branch_point {
            attributes += " data-branch";
        }
        if self.frame_count > 0 {
            attributes += " hidden";
        }
        let svg = drawing.element(" aria-hidden=\"true\"");
        let caption = lines(&caption.replace('\n', ": "));
        self.frames +=
            &format!("<figure {attributes}>\n{svg}<figcaption>{caption}</figcaption></figure>\n");
        *end = LineEnd { frame: Some(self.frame_count), is_branch_point: false };
        self.frame_count += 1;
    }

    /// Lists a comment, or a claim with what is `wrong` with it.
    pub(crate) fn remark(&mut self, kind: Remark, text: &str, wrong: Option<&Text>) {
        let class = match kind {
            Remark::Comment => "comment",
            Remark::Holds => "holds",
            Remark::Fails => "fails",
            Remark::Undecided => "open",
        };
        self.list += &format!("<p class=\"{class}\">{}", lines(text));
        if let Some(wrong) = wrong {
            self.list += &format!("<small>{}</small>", prose(wrong.get(self.language)));
        }
        self.list += "</p>\n";
    }

    /// Starts a variation in the list.
    pub(crate) fn open_variation(&mut self) {
        let name = text!("Variation", "変化");
        self.list += &format!("<div class=\"try\"><h3>{}</h3>\n", name.get(self.language));
    }

    /// Ends the innermost variation in the list.
    pub(crate) fn close_variation(&mut self) {
        self.list += "</div>\n";
    }

    /// Makes the `article` for the record with `index`. Only the first is shown when the page opens.
    fn article(&self, heading: &Heading, index: usize) -> String {
        let say = |text: Text| text.get(self.language).to_owned();
        let target = format!(" role=\"img\" aria-label=\"{}\"", say(text!("target", "目標の形")));
        let key_entry = |symbol: &Symbol| format!("<li>{}</li>", say(symbol.meaning()));
        format!(
            include_str!("record.html"),
            hidden = if index == 0 { "" } else { " hidden" },
            title = lines(&heading.title),
            tags = lines(&heading.tags),
            rules = prose(&heading.rules),
            targets = String::from_iter(heading.targets.iter().map(|shape| shape.element(&target))),
            key = String::from_iter(self.symbols.iter().map(key_entry)),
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

/// Makes a whole HTML file of at least one record. With several, a menu chooses among them.
pub(crate) fn page(records: &[(Heading, Reel)], language: Language) -> String {
    let mut options = String::new();
    let mut articles = String::new();
    for (index, (heading, reel)) in records.iter().enumerate() {
        options += &format!("<option>{}. {}</option>", index + 1, escaped(&heading.title));
        articles += &reel.article(heading, index);
    }
    let (first_heading, _) = &records[0];
    format!(
        include_str!("page.html"),
        language = language_tag(language),
        title = escaped(&first_heading.title),
        record = text!("Record", "棋譜").get(language),
        hidden = if records.len() == 1 { " hidden" } else { "" },
        options = options,
        articles = articles,
        theme = include_str!("theme.css"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
    )
}
