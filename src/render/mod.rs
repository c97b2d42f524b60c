//! A picture as text, SVG or HTML.

mod text;

pub(crate) use text::Style;
