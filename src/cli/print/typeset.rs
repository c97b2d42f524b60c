//! Lays out the text of drawings in the system's fonts. A drawing is written as SVG, and the usvg
//! library parses that into a `Tree`, with its text as glyphs. `pdf` and `png` both render such a
//! tree.

use std::collections::BTreeSet;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Family, ID, Query, Source, Stretch, Style, Weight};
use resvg::usvg::{FontResolver, Group, Node, Options, Tree};
use skrifa::{FontRef, MetadataProvider};

use super::{cannot_make, reserve};
use crate::draw::vector::Drawing;
use crate::text::{Text, joined, text};

/// Fonts in order of preference. Any other is used only for the characters that they lack.
const JAPANESE: [&str; 6] =
    ["Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"];
const LATIN: [&str; 5] = ["DejaVu Sans", "Noto Sans", "Liberation Sans", "Helvetica", "Arial"];

/// Unless its axis of weight is set, a variable font is drawn at its own default, which for Noto
/// Sans JP is Thin.
const REGULAR_WEIGHT: &str = r#"text { font-variation-settings: "wght" 400 }"#;

/// About the most memory that usvg takes for a byte of our SVG, and for the outline of a character.
const MEMORY_PER_BYTE: usize = 32;
const MEMORY_PER_CHARACTER: usize = 2 << 10;

/// Turns drawings into trees of outlines, and notes the characters that no font has.
pub(super) struct Typesetter {
    options: Options<'static>,
    /// The font to recommend if a character is missing.
    recommended: &'static str,
    missing: BTreeSet<char>,
}

impl Typesetter {
    /// Chooses and loads the fonts for these drawings.
    pub(super) fn new(drawings: &[Drawing]) -> Result<Self, Text> {
        let mut characters = BTreeSet::new();
        for drawing in drawings {
            characters.extend(drawing.words().chars().filter(|c| !c.is_whitespace()));
        }
        // The set is sorted, so its last character is the highest. Japanese starts at U+3000.
        let is_japanese = characters.last().is_some_and(|&c| c >= '\u{3000}');
        let preferred = if is_japanese { [&JAPANESE[..], &LATIN].concat() } else { LATIN.to_vec() };

        let fonts = load_fonts(&preferred, characters.clone())?;
        let main_font = fonts.faces().next().map(|face| face.id);
        let options = Options {
            fontdb: Arc::new(fonts),
            font_resolver: FontResolver {
                select_font: Box::new(move |_, _| main_font),
                ..FontResolver::default()
            },
            style_sheet: Some(REGULAR_WEIGHT.into()),
            ..Options::default()
        };
        // With no font at all usvg drops the text, and leaves no glyph to be found missing.
        let missing = if main_font.is_none() { characters } else { BTreeSet::new() };
        Ok(Self { options, recommended: preferred[0], missing })
    }

    /// Lays out one of the drawings that the typesetter was made for.
    pub(super) fn typeset(&mut self, drawing: &Drawing) -> Result<Tree, Text> {
        // usvg aborts if it runs out of memory, so what it will need is asked for first.
        let characters = drawing.words().chars().count();
        reserve(drawing.bytes() * MEMORY_PER_BYTE + characters * MEMORY_PER_CHARACTER)?;

        let tree = Tree::from_str(&drawing.document(), &self.options).map_err(cannot_make)?;
        self.note_missing(tree.root());
        Ok(tree)
    }

    /// Names the characters that no font had, if there were any.
    pub(super) fn notices(&self) -> Vec<Text> {
        if self.missing.is_empty() {
            return Vec::new();
        }
        let some = joined(self.missing.iter().take(20), " ");
        let font = self.recommended;
        vec![text!(
            "no font here has {some}; install one that does, such as {font}",
            "{some} のフォントがありません。{font} などを入れてください"
        )]
    }

    /// Adds to `missing` each character under `group` that was laid out with no glyph of its own.
    fn note_missing(&mut self, group: &Group) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.note_missing(inner),
                Node::Text(text) => {
                    for glyph in text.layouted().iter().flat_map(|span| &span.positioned_glyphs) {
                        // Glyph 0 is what a font shows for a character that it lacks.
                        if glyph.id.0 == 0 {
                            self.missing.extend(glyph.text.chars());
                        }
                    }
                }
                Node::Path(_) | Node::Image(_) => {}
            }
        }
    }
}

/// Loads the first of the `preferred` fonts that the system has, and after it each other font that
/// has one of the characters still `wanted`.
///
/// usvg could be given all the system's fonts. But it opens a font's file again for every glyph, and
/// tries every font again for every line with a missing character, which takes most of its time.
fn load_fonts(preferred: &[&str], mut wanted: BTreeSet<char>) -> Result<Database, Text> {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut loaded = Database::new();
    for id in in_order_of_preference(&system, preferred) {
        let has_main_font = !loaded.is_empty();
        if has_main_font && wanted.is_empty() {
            break;
        }
        let found = characters_in(&system, id, &wanted);
        if has_main_font && found.is_empty() {
            continue;
        }
        if let Some(face) = in_memory(&system, id)? {
            loaded.push_face_info(face);
            wanted.retain(|c| !found.contains(c));
        }
    }
    Ok(loaded)
}

/// Lists the regular face of each `preferred` family, and then every face, the most regular first.
fn in_order_of_preference(system: &Database, preferred: &[&str]) -> Vec<ID> {
    let regular_face =
        |&name: &&str| system.query(&Query { families: &[Family::Name(name)], ..Query::default() });
    let mut others: Vec<&FaceInfo> = system.faces().collect();
    others.sort_by_key(|face| {
        let is_unusual = face.style != Style::Normal || face.stretch != Stretch::Normal;
        (is_unusual, face.weight.0.abs_diff(Weight::NORMAL.0))
    });
    preferred.iter().filter_map(regular_face).chain(others.iter().map(|face| face.id)).collect()
}

/// Returns those of the `wanted` characters that a face has.
fn characters_in(system: &Database, id: ID, wanted: &BTreeSet<char>) -> BTreeSet<char> {
    let found = system.with_face_data(id, |data, index| {
        let Ok(font) = FontRef::from_index(data, index) else { return BTreeSet::new() };
        let charmap = font.charmap();
        wanted.iter().copied().filter(|&c| charmap.map(c).is_some()).collect()
    });
    found.unwrap_or_default()
}

/// Returns a face with its file read into memory, or `None` if the file cannot be read. usvg then
/// need not open the file again for each glyph.
fn in_memory(system: &Database, id: ID) -> Result<Option<FaceInfo>, Text> {
    let copied = system.with_face_data(id, |data, _| -> Result<Vec<u8>, Text> {
        let mut copy = reserve(data.len())?;
        copy.extend_from_slice(data);
        Ok(copy)
    });
    let Some(data) = copied.transpose()? else { return Ok(None) };
    let source = Source::Binary(Arc::new(data));
    Ok(system.face(id).map(|face| FaceInfo { source, ..face.clone() }))
}
