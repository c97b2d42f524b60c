//! Pages that load nothing, and so can be mailed.

mod handout;
mod page;

pub(crate) use handout::{Section, handout};
pub(crate) use page::Page;
