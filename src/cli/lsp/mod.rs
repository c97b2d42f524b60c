//! The language server.
//!
//! Requests are answered at once, on a small budget. Diagnostics are worked out on a second thread,
//! which drops a document's work as soon as the document changes.

mod client;
mod diagnostics;
mod document;
mod features;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use client::Client;
use crossbeam_channel::{Sender, unbounded};
use document::Document;
use features::Features;
use gen_lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DocumentSymbolParams, TextDocumentContentChangeEvent as Change,
    TextDocumentIdentifier, TextDocumentPositionParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::console::{Console, Failure, Status};
use crate::play::Limits;
use crate::text::Style;

type Refusal = (ErrorCode, String);

struct Server<'a> {
    features: Features<'a>,
    documents: HashMap<String, Arc<Document>>,
    checks: Sender<(Features<'a>, Arc<Document>)>,
    is_initialized: bool,
    is_shut_down: bool,
}

pub(crate) fn serve(console: &mut Console, limits: &Limits) -> Result<(), Failure> {
    let features = Features {
        limits,
        style: Style { colour: false, ..console.style },
        client: Client::default(),
    };
    let (checks, waiting) = unbounded::<(Features<'_>, Arc<Document>)>();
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
            .for_each(|document| document.stale.store(true, Ordering::Relaxed));
        served.map(|()| server.is_shut_down)
    })?;
    // The protocol asks for status 1 from a server that was not shut down first.
    console.raise(if is_shut_down { Status::Holds } else { Status::Invalid });
    Ok(())
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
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

    fn document(&self, id: &TextDocumentIdentifier) -> Result<&Document, Refusal> {
        self.documents
            .get(&id.uri.0)
            .map(|document| &**document)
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
                let document = self.document(&text_document)?;
                let feature =
                    if method.ends_with("hover") { Features::hover } else { Features::completion };
                feature(features, document, document.offset(position)).unwrap_or_default()
            }
            "textDocument/codeAction" => {
                let only = parameters["context"]["only"].as_array();
                let is_wanted = features.client.code_actions
                    && only.is_none_or(|kinds| {
                        kinds.iter().any(|kind| kind == "quickfix" || kind == "")
                    });
                let CodeActionParams { text_document, range, .. } = parse(parameters)?;
                let document = self.document(&text_document)?;
                if is_wanted { features.fixes(document, range) } else { json!([]) }
            }
            "textDocument/formatting"
            | "textDocument/semanticTokens/full"
            | "textDocument/documentSymbol" => {
                let DocumentSymbolParams { text_document, .. } = parse(parameters)?;
                let document = self.document(&text_document)?;
                match method {
                    "textDocument/formatting" => features.formatting(document).unwrap_or_default(),
                    "textDocument/documentSymbol" => features.outline(document),
                    _ => features::highlighting(document),
                }
            }
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
        })
    }

    fn notice(&mut self, method: &str, parameters: Value) -> Result<(), Refusal> {
        let document = match method {
            _ if !self.is_initialized || self.is_shut_down => return Ok(()),
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: opened } = parse(parameters)?;
                Document::new(opened.uri.0, Some(opened.version), opened.text)
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document: id, content_changes } =
                    parse(parameters)?;
                let old = self.document(&id.text_document_identifier)?;
                let changed = |text| Document::new(old.uri.clone(), Some(id.version), text);
                content_changes.into_iter().fold(changed(old.text.clone()), |document, change| {
                    match change {
                        Change::TextDocumentContentChangeWholeDocument(whole) => {
                            changed(whole.text)
                        }
                        Change::TextDocumentContentChangePartial(part) => {
                            changed(document.edited(part.range, &part.text))
                        }
                    }
                })
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = parse(parameters)?;
                Document::new(text_document.uri.0, None, String::new())
            }
            _ => return Ok(()),
        };
        let document = Arc::new(document);
        if let Some(old) = self.documents.remove(&document.uri) {
            old.stale.store(true, Ordering::Relaxed);
        }
        self.documents.extend(document.version.map(|_| (document.uri.clone(), document.clone())));
        self.checks
            .send((self.features, document))
            .map_err(|error| (ErrorCode::InternalError, error.to_string()))
    }
}
