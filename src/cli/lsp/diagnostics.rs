//! Diagnostics, and their quick fixes.

use std::io;

use lsp_server::Notification;
use serde_json::{Value, json};

use super::features::{LspFeatures, text_edit};
use super::{OpenDocument, send};
use crate::tools::editor::{EditorDiagnostic, TextRange};

impl LspFeatures<'_> {
    /// Checks a document and sends its diagnostics, unless a newer version has made it stale
    /// meanwhile. A closed document has no version, and gets an empty list, which clears them. The
    /// server's second thread calls this, since judging claims may take long.
    pub(super) fn publish_diagnostics(self, open: &OpenDocument) -> io::Result<()> {
        let mut parameters = json!({ "uri": open.uri, "diagnostics": [] });
        if let Some(version) = open.version {
            let found = self.service.diagnostics(&open.document);
            parameters["diagnostics"] =
                found.iter().map(|diagnostic| self.to_protocol(&open.uri, diagnostic)).collect();
            if self.client.versions {
                parameters["version"] = version.into();
            }
        }
        if open.document.is_stale() {
            return Ok(());
        }
        send(Notification::new("textDocument/publishDiagnostics".into(), parameters))
    }

    /// The quick fixes of the diagnostics that touch a range.
    pub(super) fn quick_fixes(self, open: &OpenDocument, range: TextRange) -> Value {
        let uri = &open.uri;
        let mut actions = Vec::new();
        for diagnostic in self.service.diagnostics_at(&open.document, range) {
            for fix in &diagnostic.fixes {
                actions.push(json!({
                    "title": fix.title,
                    "kind": "quickfix",
                    "diagnostics": [self.to_protocol(uri, &diagnostic)],
                    "edit": { "changes": { uri: [text_edit(fix.range, &fix.text)] } },
                }));
            }
        }
        actions.into()
    }

    /// A diagnostic as the protocol writes it.
    fn to_protocol(self, uri: &str, diagnostic: &EditorDiagnostic) -> Value {
        let mut written = json!({
            "range": diagnostic.range,
            "severity": diagnostic.severity as u8,
            "code": diagnostic.code,
            "source": "kifu",
            "message": diagnostic.message,
        });
        if self.client.related_information {
            let related = diagnostic.related.iter().map(|place| {
                let location = json!({ "uri": uri, "range": place.range });
                json!({ "location": location, "message": place.message })
            });
            written["relatedInformation"] = related.collect();
        }
        written
    }
}
