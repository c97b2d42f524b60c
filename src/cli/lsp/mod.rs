//! The language server.
//!
//! Requests are answered at once, on a small budget. Diagnostics are worked out on a second thread,
//! which drops a document's work as soon as the document changes.

mod client;
mod diagnostics;

mod features;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use client::Client;
use crossbeam_channel::{Sender, unbounded};

use features::Features;
use gen_lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DocumentSymbolParams, TextDocumentContentChangeEvent as Change,
    TextDocumentIdentifier, TextDocumentPositionParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::console::{CommandError, Console, Status};
use crate::play::Limits;
use crate::text::Style;
use crate::tools::editor::{Assistant, Caret, Document, Range};

type Refusal = (ErrorCode, String);

/// One version of a file that the editor has open.
struct Opened {
    uri: String,
    /// `None` once it is closed.
    version: Option<i32>,
    document: Document,
}

struct Server<'a> {
    features: Features<'a>,
    documents: HashMap<String, Arc<Opened>>,
    checks: Sender<(Features<'a>, Arc<Opened>)>,
    is_initialized: bool,
    is_shut_down: bool,
}

pub(crate) fn serve(console: &mut Console, limits: &Limits) -> Result<(), CommandError> {
    let features = Features {
        assistant: Assistant { limits, style: Style { colour: false, ..console.style } },
        client: Client::default(),
    };
    let (checks, waiting) = unbounded::<(Features<'_>, Arc<Opened>)>();
    let is_shut_down = thread::scope(|scope| {
        let check =
            || waiting.iter().try_for_each(|(features, document)| features.publish(&document));
        thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, check)?;
        let mut server = Server {
            features,
            documents: HashMap::new(),
            checks,
            is_initialized: false,
            is_shut_down: false,
        };
        let served = server.listen();
        server
            .documents
            .values()
            .for_each(|opened| opened.document.stale.store(true, Ordering::Relaxed));
        served.map(|()| server.is_shut_down)
    })?;
    // The protocol asks for status 1 from a server that was not shut down first.
    console.raise(if is_shut_down { Status::Holds } else { Status::Invalid });
    Ok(())
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn caret(gen_lsp_types::Position { line, character }: gen_lsp_types::Position) -> Caret {
    Caret { line, character }
}

fn range(gen_lsp_types::Range { start, end }: gen_lsp_types::Range) -> Range {
    Range { start: caret(start), end: caret(end) }
}

fn parse<T: DeserializeOwned>(parameters: Value) -> Result<T, Refusal> {
    serde_json::from_value(parameters)
        .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

impl Server<'_> {
    fn listen(&mut self) -> io::Result<()> {
        loop {
            match Message::read(&mut io::stdin().lock()) {
                Ok(Some(Message::Request(Request { id, method, params }))) => {
                    send(match self.answer(&method, params) {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, why)) => Response::new_err(id, code as i32, why),
                    })?
                }
                Ok(Some(Message::Notification(Notification { method, .. })))
                    if method == "exit" =>
                {
                    return Ok(());
                }
                Ok(Some(Message::Notification(Notification { method, params }))) => {
                    if let Err((_, why)) = self.notice(&method, params) {
                        send(Notification::new(
                            "window/logMessage".into(),
                            json!({ "type": 1, "message": format!("{method}: {why}") }),
                        ))?;
                    }
                }
                Ok(Some(Message::Response(_))) => {}
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    // The reply has a null id, which lsp-server's own types cannot hold.
                    let error = json!({ "code": ErrorCode::ParseError as i32, "message": "this is not a JSON-RPC message" });
                    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
                    let mut out = io::stdout().lock();
                    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())
                        .and_then(|()| out.flush())?;
                }
                Ok(None) | Err(_) => return Ok(()),
            }
        }
    }

    fn opened(&self, id: &TextDocumentIdentifier) -> Result<&Opened, Refusal> {
        self.documents
            .get(&id.uri.0)
            .map(|opened| &**opened)
            .ok_or((ErrorCode::InvalidParams, "that document is not open".into()))
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Result<Value, Refusal> {
        let features = self.features;
        Ok(match method {
            "initialize" => {
                (self.is_initialized, self.features.client) = (true, Client::new(&parameters));
                json!({ "capabilities": features::capabilities(), "serverInfo": { "name": "kifu", "version": env!("CARGO_PKG_VERSION") } })
            }
            _ if !self.is_initialized => {
                return Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into()));
            }
            _ if self.is_shut_down => {
                return Err((ErrorCode::InvalidRequest, "the server has been shut down".into()));
            }
            "shutdown" => {
                self.is_shut_down = true;
                Value::Null
            }
            "textDocument/hover" | "textDocument/completion" => {
                let TextDocumentPositionParams { text_document, position } = parse(parameters)?;
                let document = &self.opened(&text_document)?.document;
                let feature =
                    if method.ends_with("hover") { Features::hover } else { Features::completion };
                feature(features, document, document.offset(caret(position))).unwrap_or_default()
            }
            "textDocument/codeAction" => {
                let only = parameters["context"]["only"].as_array();
                let is_wanted = features.client.code_actions
                    && only.is_none_or(|kinds| {
                        kinds.iter().any(|kind| kind == "quickfix" || kind == "")
                    });
                let CodeActionParams { text_document, range: asked, .. } = parse(parameters)?;
                let opened = self.opened(&text_document)?;
                if is_wanted { features.fixes(opened, range(asked)) } else { json!([]) }
            }
            "textDocument/formatting"
            | "textDocument/semanticTokens/full"
            | "textDocument/documentSymbol" => {
                let DocumentSymbolParams { text_document, .. } = parse(parameters)?;
                let opened @ Opened { document, .. } = self.opened(&text_document)?;
                match method {
                    "textDocument/formatting" => features.formatting(document).unwrap_or_default(),
                    "textDocument/documentSymbol" => features.outline(opened),
                    _ => features::highlighting(document),
                }
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
        })
    }

    fn notice(&mut self, method: &str, parameters: Value) -> Result<(), Refusal> {
        let (uri, version, text) = match method {
            _ if !self.is_initialized || self.is_shut_down => return Ok(()),
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: opened } = parse(parameters)?;
                (opened.uri.0, Some(opened.version), opened.text)
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document: id, content_changes } =
                    parse(parameters)?;
                let old = self.opened(&id.text_document_identifier)?;
                let apply = |text, change| match change {
                    Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                    Change::TextDocumentContentChangePartial(part) => {
                        Document::new(text).edited(range(part.range), &part.text)
                    }
                };
                let text = content_changes.into_iter().fold(old.document.text.clone(), apply);
                (old.uri.clone(), Some(id.version), text)
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = parse(parameters)?;
                (text_document.uri.0, None, String::new())
            }
            _ => return Ok(()),
        };
        let opened = Arc::new(Opened { uri, version, document: Document::new(text) });
        if let Some(old) = self.documents.remove(&opened.uri) {
            old.document.stale.store(true, Ordering::Relaxed);
        }
        self.documents.extend(version.map(|_| (opened.uri.clone(), opened.clone())));
        self.checks
            .send((self.features, opened))
            .map_err(|error| (ErrorCode::InternalError, error.to_string()))
    }
}
