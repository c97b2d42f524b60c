//! Drawings as PDF: a figure on a page of its own size, or a handout on A4. Lengths are in points.

use krilla::configure::{ConfigurationBuilder, PdfVersion};
use krilla::geom::{Size, Transform};
use krilla::page::PageSettings;
use krilla::{Document, SerializeSettings};
use krilla_svg::{SurfaceExt, SvgSettings};

use super::typeset::Typesetter;
use super::{PIXELS_PER_INCH, Rendered, cannot_make};
use crate::draw::vector::Drawing;
use crate::draw::{Handout, Length};
use crate::text::{Text, text};

const POINTS_PER_INCH: f64 = 72.0;
const POINTS_PER_PIXEL: f64 = POINTS_PER_INCH / PIXELS_PER_INCH;

const A4_WIDTH: f64 = 595.28;
const A4_HEIGHT: f64 = 841.89;
/// The room above a handout's drawing on each page. About as much is left below a full one.
const A4_MARGIN: f64 = 45.0;
/// The height of a handout's text.
const A4_TEXT_HEIGHT: f64 = 735.0;

/// How drawings are put on their pages.
struct PageLayout {
    /// The width of the whole page, with its margins.
    width: f64,
    height: f64,
    /// The distance of a drawing from the top of its page. It is centred between the sides.
    top: f64,
    /// Points to a pixel of a drawing.
    scale: f64,
}

/// Makes a PDF of one page, which the drawing fills. `width` is that of the page, and so includes
/// the drawing's blank border.
pub(super) fn figure(drawing: &Drawing, width: Option<Length>) -> Result<Rendered, Text> {
    let (own_width, own_height) = drawing.size();
    let scale = match width {
        Some(width) => width.inches() * POINTS_PER_INCH / own_width,
        None => POINTS_PER_PIXEL,
    };
    let layout =
        PageLayout { width: own_width * scale, height: own_height * scale, top: 0.0, scale };
    document(std::slice::from_ref(drawing), &layout)
}

/// Makes a PDF of A4 pages. `width` is that of the text alone, with no margins, and the type and
/// pictures are scaled with it. The text is centred, so a `width` of 15cm leaves 3cm on each side.
pub(super) fn handout(handout: &Handout, width: Option<Length>) -> Result<Rendered, Text> {
    let scale = match width {
        Some(width) => width.inches() * POINTS_PER_INCH / Handout::WIDTH,
        None => POINTS_PER_PIXEL,
    };
    if Handout::WIDTH * scale > A4_WIDTH {
        return Err(text!(
            "a handout in PDF has A4 pages, so it can be at most 21cm wide",
            "PDF のプリントは A4 なので、幅は 21cm までです"
        ));
    }
    let layout = PageLayout { width: A4_WIDTH, height: A4_HEIGHT, top: A4_MARGIN, scale };
    document(&handout.pages(A4_TEXT_HEIGHT / scale), &layout)
}

/// Makes a PDF with a page for each drawing. The pages share one subset of each font.
fn document(drawings: &[Drawing], layout: &PageLayout) -> Result<Rendered, Text> {
    // pdflatex warns of a PDF whose version is later than its own, which by default is 1.5.
    let configuration = ConfigurationBuilder::new().with_version(PdfVersion::Pdf14).finish();
    let mut document = Document::new_with(SerializeSettings {
        configuration: configuration.map_err(|error| cannot_make(format!("{error:?}")))?,
        enable_tagging: false,
        xmp_metadata: false,
        ..SerializeSettings::default()
    });

    let mut typesetter = Typesetter::new(drawings)?;
    for drawing in drawings {
        let tree = typesetter.typeset(drawing)?;
        let (own_width, own_height) = drawing.size();
        let left = (layout.width - own_width * layout.scale) / 2.0;
        let drawing_size = size(own_width * layout.scale, own_height * layout.scale)?;

        let mut page =
            document.start_page_with(PageSettings::new(size(layout.width, layout.height)?));
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_translate(left as f32, layout.top as f32));
        surface.draw_svg(&tree, drawing_size, SvgSettings::default());
        surface.pop();
        surface.finish();
        page.finish();
    }
    let bytes = document.finish().map_err(|error| cannot_make(format!("{error:?}")))?;
    Ok(Rendered { bytes, notices: typesetter.notices() })
}

fn size(width: f64, height: f64) -> Result<Size, Text> {
    Size::from_wh(width as f32, height as f32)
        .ok_or_else(|| cannot_make(format!("{width}x{height}")))
}
