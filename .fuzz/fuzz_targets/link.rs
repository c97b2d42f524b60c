//! The playground's engine opens any text at any place, as a link can ask it to.

#![no_main]

use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [line, character, turn, text @ ..] = input else { return };
    let Ok(text) = str::from_utf8(text) else { return };
    let number = |&byte: &u8| if byte < 250 { u32::from(byte) } else { u32::MAX };
    let turn = number(turn);
    let turn_in_strategy = (turn % 2 == 1).then_some(turn / 2);
    let cursor =
        json!({ "line": number(line), "character": number(character), "turn": turn_in_strategy });
    let state = json!({ "text": text, "cursor": cursor });
    let screen = json!({ "across": 8, "area": null });
    for job in [
        json!({ "outline": { "text": text } }),
        json!({ "highlight": { "text": text } }),
        json!({ "questions": { "text": text } }),
        json!({ "view": { "state": state, "taps": [], "screen": screen } }),
        json!({ "go": { "state": state, "to": { "turn": turn } } }),
    ] {
        let request = json!({ "japanese": false, "job": job }).to_string();
        let reply = kifu::bindings::serve(&request, &[], |_| ());
        let reply: Value = serde_json::from_str(&reply).unwrap();
        let Some(why) = reply["refused"].as_str() else { continue };
        // A request that the engine cannot read would leave the job itself untried.
        let is_unreadable = why.starts_with("missing field") || why.starts_with("unknown variant");
        assert!(!why.is_empty() && !is_unreadable, "{why}");
    }
});
