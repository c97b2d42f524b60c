//! Figures as files. PDF and PNG are made from the SVG, with the system's fonts.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Family, Query};
use resvg::usvg::{Group, Node, Options, Tree};

use super::console::Console;
use super::files::Output;
use crate::draw::latex;
use crate::draw::vector::Drawing;
use crate::text::{Text, joined, text};
use crate::tools::figure::{Figure, Medium};

/// Fonts in order of preference. Any other is used only for the characters that they lack.
const JAPANESE: [&str; 6] =
    ["Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"];
const LATIN: [&str; 5] = ["DejaVu Sans", "Noto Sans", "Liberation Sans", "Helvetica", "Arial"];

/// In points.
const A4: (f32, f32) = (595.28, 841.89);
const POINTS_A_PIXEL: f32 = 0.75;
/// A PNG has two dots to a pixel, unless it would then have more than this many.
const DOTS: f32 = 64e6;

pub(super) fn write(
    figure: Figure,
    medium: Medium,
    output: &Output,
    console: &mut Console,
) -> Result<(), Text> {
    let (drawings, is_a4) = match figure {
        Figure::Page(html) => return output.write(html.as_bytes()),
        Figure::Sheets(parts) if medium == Medium::Pdf => (Drawing::pages(&parts, 980.0), true),
        Figure::Sheets(parts) => (vec![Drawing::column(&parts)], false),
        Figure::Drawing(drawing) => (vec![drawing], false),
    };
    let bytes = match medium {
        Medium::Svg | Medium::Html => drawings[0].document().into_bytes(),
        Medium::Tikz => {
            let tikz = drawings[0].tikz();
            warn_of_latex_fonts(&tikz, console);
            tikz.into_bytes()
        }
        Medium::Png => png(&typeset(&drawings, console)?[0])?,
        Medium::Pdf => pdf(&typeset(&drawings, console)?, is_a4)?,
    };
    output.write(&bytes[..])
}

pub(super) fn warn_of_latex_fonts(text: &str, console: &mut Console) {
    if latex::has_wide_text(text) {
        console.notice(&text!(
            "some of this text needs a Japanese font: load luatexja (Harano Aji) in LuaLaTeX, or CJKutf8 in pdflatex",
            "日本語のフォントが必要です。LuaLaTeX では luatexja（原ノ味フォント）、pdflatex では CJKutf8 を読み込んでください"
        ));
    }
}

fn cannot_make(why: impl ToString) -> Text {
    let why = why.to_string();
    text!("cannot make the figure: {why}", "図を作れません: {why}")
}

/// Lays out the drawings' text, and warns of characters that no font has.
fn typeset(drawings: &[Drawing], console: &mut Console) -> Result<Vec<Tree>, Text> {
    let (mut fonts, words) =
        (Database::new(), String::from_iter(drawings.iter().map(Drawing::words)));
    fonts.load_system_fonts();
    let is_japanese = words.contains(|c| c >= '\u{3000}');
    let wanted = JAPANESE.into_iter().filter(|_| is_japanese).chain(LATIN).map(Family::Name);
    let face = fonts
        .query(&Query { families: &Vec::from_iter(wanted), ..Query::default() })
        .and_then(|id| fonts.face(id));
    let family = face
        .or(fonts.faces().next())
        .and_then(|face| face.families.first())
        .map(|family| family.0.clone());
    let mut missing =
        BTreeSet::from_iter(words.chars().filter(|c| family.is_none() && !c.is_whitespace()));
    fonts.set_sans_serif_family(family.unwrap_or_default());
    let options = Options { fontdb: Arc::new(fonts), ..Options::default() };
    let trees = drawings
        .iter()
        .map(|drawing| Tree::from_str(&drawing.document(), &options))
        .collect::<Result<Vec<_>, _>>()
        .map_err(cannot_make)?;
    trees.iter().for_each(|tree| find_missing(tree.root(), &mut missing));
    if !missing.is_empty() {
        let (some, font) = (
            joined(missing.iter().take(20), " "),
            if is_japanese { JAPANESE[0] } else { LATIN[0] },
        );
        console.notice(&text!(
            "no font here has {some}; install one that does, such as {font}",
            "{some} のフォントがありません。{font} などを入れてください"
        ));
    }
    Ok(trees)
}

fn find_missing(group: &Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => find_missing(inner, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                missing.extend(
                    glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()),
                );
            }
            Node::Path(_) | Node::Image(_) => {}
        }
    }
}

fn png(tree: &Tree) -> Result<Vec<u8>, Text> {
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (DOTS / (width * height)).sqrt().min(2.0);
    let mut dots = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
        .ok_or_else(|| cannot_make("PNG"))?;
    resvg::render(tree, Transform::from_scale(scale, scale), &mut dots.as_mut());
    dots.encode_png().map_err(cannot_make)
}

/// A page for each tree: of its own size, or else of A4 with the tree at the top.
fn pdf(trees: &[Tree], is_a4: bool) -> Result<Vec<u8>, Text> {
    let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
    let (catalog, pages) = (next.bump(), next.bump());
    for tree in trees {
        let (chunk, figure) =
            svg2pdf::to_chunk(tree, svg2pdf::ConversionOptions::default()).map_err(cannot_make)?;
        let mut numbers = HashMap::new();
        pdf.extend(&chunk.renumber(|old| *numbers.entry(old).or_insert_with(|| next.bump())));
        let size = tree.size();
        let scale =
            if is_a4 { POINTS_A_PIXEL.min((A4.0 - 90.0) / size.width()) } else { POINTS_A_PIXEL };
        let (width, height) = (size.width() * scale, size.height() * scale);
        let (paper, margin) = if is_a4 { (A4, 45.0) } else { ((width, height), 0.0) };
        let (mut content, stream, name) = (Content::new(), next.bump(), Name(b"F"));
        content
            .transform([width, 0.0, 0.0, height, margin, paper.1 - margin - height])
            .x_object(name);
        pdf.stream(stream, &content.finish());
        let mut page = pdf.page(*kids.push_mut(next.bump()));
        page.media_box(Rect::new(0.0, 0.0, paper.0, paper.1)).parent(pages).contents(stream);
        page.resources().x_objects().pair(name, numbers[&figure]);
        page.finish();
    }
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).count(kids.len() as i32).kids(kids);
    Ok(pdf.finish())
}
