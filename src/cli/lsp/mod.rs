//! The language server.
//!
//! Requests are answered at once, on a small budget. Diagnostics are worked out on a second thread,
//! which drops a document's work as soon as the document changes.

mod board;
mod client;
mod diagnostics;
mod features;
mod outline;
mod parameters;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread;

use client::ClientCapabilities;
use crossbeam_channel::{Receiver, Sender, unbounded};
use features::LspFeatures;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use parameters::{AboutDocument, AboutPlace, AboutRange, Change, Changed, Opened};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::console::{CommandError, Console, Status};
use crate::play::Limits;
use crate::search::STACK_BYTES;
use crate::text::Style;
use crate::tools::editor::{Document, LanguageService};

/// The protocol's type of a logged message that tells of an error.
const LOG_ERROR: u8 = 1;

/// Why a request or a notification was not carried out.
struct LspError {
    code: ErrorCode,
    message: String,
}

impl LspError {
    fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

/// One version of a file that the editor has open.
struct OpenDocument {
    uri: String,
    /// The last version of a document, which tells that it has been closed, has no number.
    version: Option<i32>,
    document: Document,
}

/// A document whose diagnostics are to be sent.
struct PendingCheck<'a> {
    features: LspFeatures<'a>,
    document: Arc<OpenDocument>,
}

/// How far a server has come in the protocol's life cycle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LifeCycle {
    Uninitialized,
    Running,
    ShutDown,
}

/// The part of the server that reads messages and answers requests.
struct LanguageServer<'a> {
    features: LspFeatures<'a>,
    /// The open documents, by their URIs.
    documents: HashMap<String, Arc<OpenDocument>>,
    /// The queue of the thread that works out diagnostics.
    checks: Sender<PendingCheck<'a>>,
    state: LifeCycle,
}

/// Serves an editor on standard input and output, until it says `exit` or goes away.
pub(crate) fn serve(console: &mut Console, limits: &Limits) -> Result<(), CommandError> {
    let service = LanguageService { limits, style: Style { colour: false, ..console.style } };
    let (checks, pending) = unbounded();
    let last_state = thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || run_checks(&pending))?;
        let mut server = LanguageServer {
            features: LspFeatures { service, client: ClientCapabilities::default() },
            documents: HashMap::new(),
            checks,
            state: LifeCycle::Uninitialized,
        };
        let served = server.listen();
        // The scope waits for the checking thread, so any work that it still has is called off.
        for open in server.documents.values() {
            open.document.mark_stale();
        }
        served.map(|()| server.state)
    })?;
    // The protocol asks for status 1 from a server that was not shut down first.
    console.raise(if last_state == LifeCycle::ShutDown { Status::Holds } else { Status::Invalid });
    Ok(())
}

/// Sends the diagnostics of each document that comes, until the server has gone.
fn run_checks(pending: &Receiver<PendingCheck<'_>>) -> io::Result<()> {
    for check in pending {
        check.features.publish_diagnostics(&check.document)?;
    }
    Ok(())
}

impl LanguageServer<'_> {
    /// Handles messages until the editor says `exit`, or standard input ends. The server sends no
    /// request, so it ignores any response.
    fn listen(&mut self) -> io::Result<()> {
        loop {
            match Message::read(&mut io::stdin().lock()) {
                Ok(Some(Message::Request(request))) => self.take_request(request)?,
                Ok(Some(Message::Notification(notification))) => {
                    if notification.method == "exit" {
                        return Ok(());
                    }
                    self.take_notification(notification)?;
                }
                Ok(Some(Message::Response(_))) => {}
                Err(error) if error.kind() == io::ErrorKind::InvalidData => send_parse_error()?,
                Ok(None) | Err(_) => return Ok(()),
            }
        }
    }

    fn take_request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        send(match self.answer(&method, params) {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => Response::new_err(id, error.code as i32, error.message),
        })
    }

    /// Carries out a notification. It can have no reply, so an error goes to the editor's log.
    fn take_notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> io::Result<()> {
        if self.state == LifeCycle::Running
            && let Err(error) = self.follow_document(&method, params)
        {
            let message = format!("{method}: {}", error.message);
            let parameters = json!({ "type": LOG_ERROR, "message": message });
            send(Notification::new("window/logMessage".into(), parameters))?;
        }
        Ok(())
    }

    /// The result of a request.
    fn answer(&mut self, method: &str, parameters: Value) -> Result<Value, LspError> {
        match self.state {
            _ if method == "initialize" => Ok(self.initialize(&parameters)),
            LifeCycle::Uninitialized => {
                Err(LspError::new(ErrorCode::ServerNotInitialized, "send `initialize` first"))
            }
            LifeCycle::ShutDown => {
                Err(LspError::new(ErrorCode::InvalidRequest, "the server has been shut down"))
            }
            LifeCycle::Running if method == "shutdown" => {
                self.state = LifeCycle::ShutDown;
                Ok(Value::Null)
            }
            LifeCycle::Running => self.answer_about_document(method, parameters),
        }
    }

    fn initialize(&mut self, parameters: &Value) -> Value {
        if self.state == LifeCycle::Uninitialized {
            self.state = LifeCycle::Running;
        }
        self.features.client = ClientCapabilities::new(parameters);
        json!({
            "capabilities": features::capabilities(),
            "serverInfo": { "name": "kifu", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    /// Answers any request but those of the life cycle. Where a feature has nothing to give,
    /// `unwrap_or_default` makes that JSON's `null`, as the protocol asks.
    fn answer_about_document(&self, method: &str, parameters: Value) -> Result<Value, LspError> {
        Ok(match method {
            "textDocument/hover" => {
                let (document, offset) = self.place_in(parameters)?;
                self.features.hover(document, offset).unwrap_or_default()
            }
            "textDocument/completion" => {
                let (document, offset) = self.place_in(parameters)?;
                self.features.completion(document, offset).unwrap_or_default()
            }
            "kifu/board" => {
                let (document, offset) = self.place_in(parameters)?;
                self.features.board(document, offset).unwrap_or_default()
            }
            "textDocument/codeAction" => self.code_actions(parameters)?,
            "textDocument/formatting" => self
                .features
                .formatting(&self.document_in(parameters)?.document)
                .unwrap_or_default(),
            "textDocument/documentSymbol" => self.features.outline(self.document_in(parameters)?),
            "textDocument/semanticTokens/full" => {
                features::semantic_tokens(&self.document_in(parameters)?.document)
            }
            _ => {
                let message = format!("there is no method {method}");
                return Err(LspError::new(ErrorCode::MethodNotFound, message));
            }
        })
    }

    /// The quick fixes in a range, unless the editor takes none or asks only for other actions.
    fn code_actions(&self, parameters: Value) -> Result<Value, LspError> {
        let asks_for_fixes = match parameters["context"]["only"].as_array() {
            // Kinds of action form a hierarchy, and the empty kind stands for all of them.
            Some(kinds) => kinds.iter().any(|kind| kind == "quickfix" || kind == ""),
            None => true,
        };
        let AboutRange { text_document, range } = parse(parameters)?;
        let open = self.document(&text_document.uri)?;
        if asks_for_fixes && self.features.client.code_actions {
            Ok(self.features.quick_fixes(open, range))
        } else {
            Ok(json!([]))
        }
    }

    fn document(&self, uri: &str) -> Result<&OpenDocument, LspError> {
        match self.documents.get(uri) {
            Some(open) => Ok(open),
            None => Err(LspError::new(ErrorCode::InvalidParams, "that document is not open")),
        }
    }

    /// The document that the parameters of a request name.
    fn document_in(&self, parameters: Value) -> Result<&OpenDocument, LspError> {
        let AboutDocument { text_document } = parse(parameters)?;
        self.document(&text_document.uri)
    }

    /// The document and the offset that the parameters of a request name.
    fn place_in(&self, parameters: Value) -> Result<(&Document, usize), LspError> {
        let AboutPlace { text_document, position } = parse(parameters)?;
        let document = &self.document(&text_document.uri)?.document;
        Ok((document, document.offset(position)))
    }

    /// Follows a document as it is opened, changed or closed. Other notifications are ignored.
    fn follow_document(&mut self, method: &str, parameters: Value) -> Result<(), LspError> {
        match method {
            "textDocument/didOpen" => {
                let Opened { text_document: item } = parse(parameters)?;
                self.replace_document(item.uri, Some(item.version), item.text)
            }
            "textDocument/didChange" => {
                let Changed { text_document, content_changes } = parse(parameters)?;
                let old = self.document(&text_document.uri)?;
                let text =
                    content_changes.into_iter().fold(old.document.text.clone(), apply_change);
                self.replace_document(text_document.uri, Some(text_document.version), text)
            }
            "textDocument/didClose" => {
                let AboutDocument { text_document } = parse(parameters)?;
                self.replace_document(text_document.uri, None, String::new())
            }
            _ => Ok(()),
        }
    }

    /// Stops the work on a document's old version, and has the new one checked. A `version` of
    /// `None` closes the document, and its check then clears the editor's diagnostics.
    fn replace_document(
        &mut self,
        uri: String,
        version: Option<i32>,
        text: String,
    ) -> Result<(), LspError> {
        if let Some(old) = self.documents.remove(&uri) {
            old.document.mark_stale();
        }
        let document = Arc::new(OpenDocument { uri, version, document: Document::new(text) });
        if version.is_some() {
            self.documents.insert(document.uri.clone(), document.clone());
        }
        let check = PendingCheck { features: self.features, document };
        self.checks.send(check).map_err(|error| LspError::new(ErrorCode::InternalError, error))
    }
}

/// Returns a document's text after one change. The server asks for the whole text each time, but
/// takes an edit of a range too.
fn apply_change(text: String, change: Change) -> String {
    match change.range {
        None => change.text,
        Some(range) => Document::new(text).edited(range, &change.text),
    }
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// Replies to what was no message. The reply has a null id, which lsp-server's types cannot hold.
fn send_parse_error() -> io::Result<()> {
    let code = ErrorCode::ParseError as i32;
    let error = json!({ "code": code, "message": "this is not a JSON-RPC message" });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut out = io::stdout().lock();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}

fn parse<T: DeserializeOwned>(parameters: Value) -> Result<T, LspError> {
    serde_json::from_value(parameters)
        .map_err(|error| LspError::new(ErrorCode::InvalidParams, error))
}
