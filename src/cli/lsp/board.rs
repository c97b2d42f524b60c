//! The request `kifu/board`, which is kifu's own. The extension for VS Code shows its answer beside the text.

use serde_json::{Value, json};

use super::features::LspFeatures;
use crate::draw::vector;
use crate::tools::editor::Document;

impl LspFeatures<'_> {
    /// A picture of the position at `offset`, and a sentence that says how its game stands.
    pub(super) fn board(self, document: &Document, offset: usize) -> Option<Value> {
        let style = self.service.style;
        let position = self.service.position_at(document, offset)?;
        let drawing = vector::picture(&position.picture(), style.language);
        Some(json!({ "svg": drawing.document(), "status": style.say(&position.status()) }))
    }
}
