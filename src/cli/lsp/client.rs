use serde_json::Value;

/// What the editor has said that it understands.
#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub(super) markdown: bool,
    pub(super) related_information: bool,
    pub(super) versions: bool,
    pub(super) code_actions: bool,
    pub(super) nested_symbols: bool,
    /// Whether it takes kinds of completion beyond those of the protocol's first version.
    pub(super) later_kinds: bool,
}

impl Client {
    /// From the parameters of `initialize`.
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
