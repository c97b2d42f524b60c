//! Diagnostics, and their quick fixes.

use std::io;
use std::sync::atomic::Ordering;

use lsp_server::Notification;
use serde_json::{Value, json};

use super::features::{Features, edit};
use super::{Opened, send};
use crate::tools::editor::{Finding, Range};

impl Features<'_> {
    fn worded(self, uri: &str, finding: &Finding) -> Value {
        let Finding { range, severity, code, message, related, .. } = finding;
        let related = related.iter().map(|(range, message)| json!({ "location": { "uri": uri, "range": range }, "message": message }));
        let mut worded = json!({
            "range": range,
            "severity": *severity as u8,
            "code": code,
            "source": "kifu",
            "message": message,
        });
        if self.client.related_information {
            worded["relatedInformation"] = related.collect();
        }
        worded
    }

    /// Sends a document's diagnostics, unless it changes first.
    pub(super) fn publish(self, Opened { uri, version, document }: &Opened) -> io::Result<()> {
        let found = version.iter().flat_map(|_| self.assistant.findings(document));
        let all: Vec<_> = found.map(|finding| self.worded(uri, &finding)).collect();
        let mut parameters = json!({ "uri": uri, "diagnostics": all });
        if let Some(version) = version.filter(|_| self.client.versions) {
            parameters["version"] = version.into();
        }
        if document.stale.load(Ordering::Relaxed) {
            Ok(())
        } else {
            send(Notification::new("textDocument/publishDiagnostics".into(), parameters))
        }
    }

    pub(super) fn fixes(self, Opened { uri, document, .. }: &Opened, range: Range) -> Value {
        let action = |finding: &Finding| {
            let fix = finding.fix.as_ref()?;
            Some(json!({
                "title": fix.title,
                "kind": "quickfix",
                "diagnostics": [self.worded(uri, finding)],
                "edit": { "changes": { uri: [edit(fix.range, &fix.text)] } },
            }))
        };
        self.assistant.findings_at(document, range).iter().filter_map(action).collect()
    }
}
