//! The playground's engine, under seeded random use. `tests/browser` tries the page itself.

use std::fs;

use serde_json::{Value, json};

use crate::program::ROOT;

fn ask(name: &str, job: Value) -> Result<Value, String> {
    let request = json!({ "japanese": false, "job": { name: job } }).to_string();
    let mut reply: Value =
        serde_json::from_str(&kifu::bindings::serve(&request, &[], |_| ())).unwrap();
    reply["refused"].as_str().map(str::to_owned).map_or(Ok(reply["done"].take()), Err)
}

fn records() -> Vec<String> {
    let examples =
        ["gttt/torus-win", "pebble/problem-1", "quantum-reversi/worked-game", "homework/problems"];
    let read = |name| fs::read_to_string(format!("{ROOT}/examples/{name}.kifr")).unwrap();
    let untidy = [
        "game gttt board 4x4 line 4;b2 try{a1 try ｛ c3 #x\n｝try{}d4}b1 # 😀\n# next\ngame TorusGTTT(3,3) animal El",
        "ｇａｍｅ 量子リバーシ\n１手目 黒（Ａ１、ｂ４）\nshow score\ntry # why\n{ (a1, b4) }",
        "game pebble cells 70\nfor i in 0 to 2 { A i }\ndef f() { A 3 }\ntry { f() B (1+2) } f()",
        "game gttt animal N\n\n(0, 0) (40, -3)",
    ];
    examples.into_iter().map(read).chain(untidy.map(str::to_owned)).collect()
}

/// Whatever is tapped, at whatever cursor, the move is made there and nothing written is lost.
#[test]
fn a_tap_makes_its_move_at_the_cursor() {
    let mut made = 0;
    for (seed, mut text) in (0..).zip(records().into_iter().cycle().take(32)) {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..12 {
            let cursor = json!({ "line": random.usize(..=text.lines().count()), "character": random.usize(..70) });
            let desk = json!({ "text": text, "cursor": cursor });
            let (mut taps, mut before) = (Vec::new(), Value::Null);
            let outcome = std::iter::from_fn(|| {
                before = ask("view", json!({ "desk": desk, "taps": taps })).unwrap();
                let cells = before["board"]["cells"].as_array().unwrap().iter();
                let legal = Vec::from_iter(cells.filter(|cell| cell["legal"] == true));
                taps.push(random.choice(legal)?["name"].clone());
                Some(ask("tap", json!({ "desk": desk, "taps": taps })))
            })
            .find(|outcome| !outcome.as_ref().is_ok_and(|outcome| outcome["unfinished"] == true));
            let is_posed = |outcome: &Result<_, String>| {
                outcome.as_ref().is_err_and(|why| why.ends_with("problem"))
            };
            let Some(outcome) = outcome.filter(|outcome| !is_posed(outcome)) else { continue };
            let outcome = outcome.unwrap_or_else(|why| panic!("{why}\n{desk}"));
            let changed = outcome["text"].as_str().unwrap_or(&text).to_owned();
            let moved = json!({ "text": changed, "cursor": outcome["cursor"] });
            let after = ask("view", json!({ "desk": moved, "taps": [] })).unwrap();
            assert_eq!(after["fault"], Value::Null, "{desk}\n{moved}");
            assert_ne!(after["board"], before["board"]);
            let back = ask("go", json!({ "desk": moved, "to": "back" })).unwrap();
            let undone = json!({ "text": changed, "cursor": back["cursor"] });
            let undone = ask("view", json!({ "desk": undone, "taps": [] })).unwrap();
            assert_eq!(undone["board"]["svg"], before["board"]["svg"], "{desk}\n{moved}");
            for kept in ["#", "expect", "def", "show", "goal"] {
                assert_eq!(
                    changed.matches(kept).count(),
                    text.matches(kept).count(),
                    "{desk}\n{moved}"
                );
            }
            (text, made) = (changed, made + 1);
        }
        assert!(
            ask("check", json!({ "text": text.replace("expect best", "# ") })).unwrap()["holds"]
                == true,
            "{text}"
        );
    }
    assert!(made > 300);
}

#[test]
fn a_problems_own_moves_cannot_be_changed() {
    let desk = json!({ "text": "game gttt board 3x3 line 3\nb2 b1\ngoal win", "cursor": { "line": 1, "character": 2 } });
    assert_eq!(
        ask("tap", json!({ "desk": desk, "taps": ["c3"] })),
        Err("turn 2 is part of the problem".into())
    );
}

/// Every job has an answer or a refusal for every broken text, at any cursor.
#[test]
fn broken_texts_are_refused_in_words() {
    let mut random = fastrand::Rng::with_seed(1);
    for text in records().iter().cycle().take(200) {
        let mut letters = Vec::from_iter(text.chars());
        let start = random.usize(..letters.len());
        let pieces = ["", "{", "}", "try ", "\n", "#", "\"", "game ", "\r"];
        letters.splice(
            start..(start + random.usize(..30)).min(letters.len()),
            pieces[random.usize(..9)].chars(),
        );
        let text = String::from_iter(letters);
        let caret = json!({ "line": random.usize(..=text.lines().count()), "character": random.usize(..70) });
        let line = random.choice(["a1", "turns", ":undo", ":goto 1", ":set points 2", "+1", "# c"]);
        let desk = json!({ "text": text, "cursor": caret });
        let job = json!({ "text": text, "sheet": text, "caret": caret, "desk": desk, "taps": [], "line": line, "to": "last" });
        for name in ["view", "go", "enter", "figure", "complete", "highlight", "format", "problems"]
        {
            assert_ne!(ask(name, job.clone()), Err(String::new()), "{name} {job}");
        }
    }
}
