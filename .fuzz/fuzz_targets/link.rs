//! The playground's engine opens any text at any place, as a link can ask it to.

#![no_main]

use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [line, character, turn, text @ ..] = input else { return };
    let Ok(text) = str::from_utf8(text) else { return };
    let [line, character, turn] =
        [line, character, turn].map(|&byte| if byte < 250 { u32::from(byte) } else { u32::MAX });
    let cursor = json!({ "line": line, "character": character, "turn": (turn % 2 == 1).then_some(turn / 2) });
    let state = json!({ "text": text, "cursor": cursor });
    for job in [
        json!({ "outline": { "text": text } }),
        json!({ "highlight": { "text": text } }),
        json!({ "problems": { "sheet": text } }),
        json!({ "view": { "state": state, "taps": [] } }),
        json!({ "go": { "state": state, "to": { "turn": turn } } }),
    ] {
        let reply = kifu::bindings::serve(
            &json!({ "japanese": false, "job": job }).to_string(),
            &[],
            |_| (),
        );
        let reply: Value = serde_json::from_str(&reply).unwrap();
        assert!(
            reply.get("done").is_some()
                || reply["refused"].as_str().is_some_and(|why| !why.is_empty())
        );
    }
});
