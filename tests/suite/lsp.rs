use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::program::{ROOT, command};

const URI: &str = "file:///a.kifr";

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn start(text: &str) -> Self {
        let capabilities = json!({ "publishDiagnostics": { "versionSupport": true, "relatedInformation": true }, "hover": { "contentFormat": ["markdown"] }, "codeAction": { "codeActionLiteralSupport": {} }, "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
        Self::start_with(text, json!({ "textDocument": capabilities }))
    }

    fn start_with(text: &str, capabilities: Value) -> Self {
        let mut server =
            command(ROOT).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, replies };
        client.notify("textDocument/didOpen", json!({ "textDocument": { "uri": "file:///early.kifr", "languageId": "kifr", "version": 1, "text": "?" } }));
        client.request("initialize", json!({ "capabilities": capabilities })).unwrap();
        client.notify("textDocument/didOpen", json!({ "textDocument": { "uri": URI, "languageId": "kifr", "version": 1, "text": text } }));
        client
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.into(), parameters))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn request(&mut self, method: &str, parameters: Value) -> Result<Value, i32> {
        Message::from(Request::new(1.into(), method.into(), parameters))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            // The reply to a message that is not JSON has no id, which `read` refuses.
            if let Ok(Message::Response(response)) =
                Message::read(&mut self.replies).map(Option::unwrap)
            {
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    fn ask(&mut self, feature: &str, line: u32, character: u32) -> Value {
        let position = json!({ "line": line, "character": character });
        let range = json!({ "start": position, "end": position });
        let parameters = json!({ "textDocument": { "uri": URI }, "position": position, "range": range, "context": { "diagnostics": [] } });
        self.request(&format!("textDocument/{feature}"), parameters).unwrap()
    }

    fn labels(&mut self, line: u32, character: u32) -> Vec<String> {
        self.ask("completion", line, character)
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap().into())
            .collect()
    }

    fn published(&mut self) -> Value {
        loop {
            if let Message::Notification(published) =
                Message::read(&mut self.replies).unwrap().unwrap()
            {
                return published.params;
            }
        }
    }

    fn diagnostics(&mut self, version: i32) -> Value {
        loop {
            match Message::read(&mut self.replies).unwrap().unwrap() {
                Message::Notification(published) if published.params["version"] == version => {
                    return published.params["diagnostics"].clone();
                }
                _ => {}
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.stdin.take();
        self.server.wait().unwrap();
    }
}

#[test]
fn positions_count_utf16_units_and_fixes_apply() {
    let mut client = Client::start("# 説明\r\ngame pebble title \"𠮷\" ｃｅｌｌｓ 4 A 1");
    let range =
        json!({ "start": { "line": 1, "character": 31 }, "end": { "line": 1, "character": 34 } });
    assert_eq!(client.diagnostics(1)[0]["range"], range);
    assert_eq!(
        client.ask("codeAction", 1, 32)[0]["edit"]["changes"][URI],
        json!([{ "range": range, "newText": "A 0" }])
    );
}

#[test]
fn hovering_shows_the_board_after_a_move() {
    let mut client = Client::start("game gttt board 2x2 animal El\na1 try { b2 } b1 b1");
    let board = |hover: Value| {
        hover["contents"]["value"]
            .as_str()
            .map(|text| text.matches(['●', '○', '.']).take(4).collect::<String>())
    };
    assert_eq!(
        [1, 10, 15, 18].map(|column| board(client.ask("hover", 1, column))),
        [Some("●...".into()), Some("●..○".into()), Some("●○..".into()), None]
    );
}

#[test]
fn completion_knows_the_position_at_the_cursor() {
    let mut client = Client::start(
        "game gttt board 2x2 animal Tip\ngame gttt board 2x2 animal El\na1 try { b1 3. ● b\n}\nexpect be\ngame quantum-reversi\n(a1, d",
    );
    assert_eq!(client.labels(0, 30), ["Tippy"]);
    assert_eq!(client.labels(2, 18), ["b2", "board"]);
    assert_eq!(client.labels(4, 9), ["best", "best-moves"]);
    assert_eq!(client.labels(6, 6), ["(a1, d1)", "(a1, d2)", "(a1, d3)", "(a1, d4)"]);
}

#[test]
fn outline_formatting_and_highlighting() {
    let mut client = Client::start("GAME pebble cells 2\ndef up(n){A n} # c");
    assert_eq!(client.ask("documentSymbol", 0, 0)[0]["children"][0]["name"], "up");
    assert_eq!(
        client.ask("formatting", 0, 0)[0]["newText"],
        "game pebble cells 2\ndef up(n) { A n }  # c\n"
    );
    let data = client.ask("semanticTokens/full", 0, 0)["data"].as_array().unwrap().clone();
    assert_eq!(
        data.chunks(5).map(|token| token[3].as_u64().unwrap()).collect::<Vec<_>>(),
        [0, 0, 3, 0, 6, 7, 6, 7, 1]
    );
}

#[test]
fn slow_work_and_bad_requests_do_not_stop_the_server() {
    let mut client = Client::start(
        "game pebble cells 1\nfor i in 0 to 10^18 { }\ngame quantum-reversi board 8x8\nexpect best draw",
    );
    let codes: Vec<_> = client
        .diagnostics(1)
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["code"].clone())
        .collect();
    assert_eq!(codes, ["limit::steps", "undecided::claim"]);
    assert_eq!(client.request("textDocument/hover", json!(7)), Err(-32602));
    assert_eq!(client.request("no/such/method", json!({})), Err(-32601));
    write!(client.server.stdin.as_mut().unwrap(), "Content-Length: 3\r\n\r\n{{{{{{").unwrap();
    assert!(client.ask("hover", 99, 99).is_object());
    client.notify("textDocument/didChange", json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": [{ "text": "game pebble cells 1" }] }));
    assert_eq!(client.diagnostics(2), json!([]));
}

#[test]
fn a_client_is_sent_only_what_it_understands() {
    let mut client = Client::start_with("game pebble cells 2\ndef f() { }\nA 0 A 0", json!({}));
    let published = client.published();
    assert_eq!((&published["uri"], published.get("version")), (&json!(URI), None));
    assert_eq!(published["diagnostics"][0].get("relatedInformation"), None);
    assert_eq!(client.ask("hover", 2, 1)["contents"]["kind"], "plaintext");
    assert_eq!(client.ask("codeAction", 2, 5), json!([]));
    assert_eq!(client.ask("documentSymbol", 0, 0)[1]["containerName"], "pebble");
}

#[test]
fn line_ends_are_kept_and_only_what_is_asked_for_is_given() {
    assert_eq!(Client::start("game pebble cells 2\r\nA 0\r\n").ask("formatting", 0, 0), json!([]));
    let mut client = Client::start("game pebble cells 2\r\nA1\r\n");
    client.published();
    assert_eq!(client.ask("formatting", 0, 0)[0]["newText"], "game pebble cells 2\r\nA 1\r\n");
    let place = json!({ "line": 1, "character": 0 });
    for (kind, wanted) in [("quickfix", 1), ("source", 0)] {
        let parameters = json!({ "textDocument": { "uri": URI }, "range": { "start": place, "end": place }, "context": { "diagnostics": [], "only": [kind] } });
        assert_eq!(
            client
                .request("textDocument/codeAction", parameters)
                .unwrap()
                .as_array()
                .unwrap()
                .len(),
            wanted
        );
    }
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(client.published(), json!({ "uri": URI, "diagnostics": [] }));
}

#[test]
fn the_board_follows_the_caret_between_statements_and_records() {
    let mut client = Client::start(
        "game gttt board 3x3 line 3\nb2  a1\n\ngame pebble cells 2\n+1\ngame chess\n",
    );
    let mut board = |line: u32, character: u32| {
        let position = json!({ "line": line, "character": character });
        client
            .request("kifu/board", json!({ "textDocument": { "uri": URI }, "position": position }))
            .unwrap()
    };
    let stones = |board: Value| board["svg"].as_str().unwrap().matches("<circle").count();
    assert_eq!([board(0, 3), board(1, 3), board(2, 0)].map(stones), [0, 1, 2]);
    assert!(board(1, 3)["status"].as_str().unwrap().contains("○ to move"));
    assert!(board(4, 2)["status"].as_str().unwrap().contains("pebble"));
    assert_eq!(board(5, 3), Value::Null);
}
