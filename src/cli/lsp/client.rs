//! What the editor at the other end can do. The server shapes its replies to suit that.

use serde_json::Value;

/// What the editor has said that it understands.
#[derive(Clone, Copy, Default)]
pub(super) struct ClientCapabilities {
    /// Whether it shows Markdown in a hover.
    pub(super) markdown: bool,
    /// Whether a diagnostic may point at other places too.
    pub(super) related_information: bool,
    /// Whether diagnostics may name the version of their document.
    pub(super) versions: bool,
    /// Whether it takes quick fixes.
    pub(super) code_actions: bool,
    /// Whether an outline may be a tree.
    pub(super) nested_symbols: bool,
    /// Whether it takes kinds of completion beyond those of the protocol's first version.
    pub(super) later_kinds: bool,
}

impl ClientCapabilities {
    /// Reads the parameters of `initialize`. What they do not mention, the editor lacks.
    pub(super) fn new(parameters: &Value) -> Self {
        let text = &parameters["capabilities"]["textDocument"];
        let formats = text["hover"]["contentFormat"].as_array();
        Self {
            markdown: formats.is_some_and(|formats| formats.contains(&"markdown".into())),
            related_information: text["publishDiagnostics"]["relatedInformation"] == true,
            versions: text["publishDiagnostics"]["versionSupport"] == true,
            code_actions: text["codeAction"]["codeActionLiteralSupport"].is_object(),
            nested_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            later_kinds: text["completion"]["completionItemKind"]["valueSet"].is_array(),
        }
    }
}
