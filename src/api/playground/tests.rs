//! The playground's engine: each job with its values, and seeded random use. `tests/browser` tries
//! the page itself.

use std::fs;

use serde_json::{Value, json};

use crate::play::{Depth, Limits};
use crate::text::Style;
use crate::tools::workbench::{Colon, ReplCommand, SilentObserver, Workbench};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const NOUGHTS: &str = "game gttt board 3x3 line 3\n";

/// The result of a job, or why it was refused. The request itself must be well formed.
fn try_job(name: &str, job: Value, bytes: &[u8]) -> Result<Value, String> {
    let request = json!({ "japanese": false, "job": { name: job } }).to_string();
    let mut reply: Value = serde_json::from_str(&super::serve(&request, bytes, |_| ())).unwrap();
    match reply["refused"].as_str() {
        Some(why) => {
            assert!(!why.is_empty() && !why.contains(" at line 1 column "), "{why}\n{request}");
            Err(why.to_owned())
        }
        None => Ok(reply["done"].get_mut(name).expect("the result is the job's").take()),
    }
}

fn ask(name: &str, job: Value) -> Result<Value, String> {
    try_job(name, job, &[])
}

fn done(name: &str, job: Value) -> Value {
    ask(name, job).unwrap()
}

/// A text with its cursor where a `|` marks it, or else at its end.
fn state(marked: &str) -> Value {
    let before = marked.split('|').next().unwrap();
    let line = before.matches('\n').count();
    let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
    json!({ "text": marked.replace('|', ""), "cursor": { "line": line, "character": character } })
}

/// The state after a change.
fn changed(state: &Value, change: &Value) -> Value {
    let mut state = state.clone();
    state["cursor"] = change["cursor"].clone();
    if change["text"].is_string() {
        state["text"] = change["text"].clone();
    }
    state
}

/// The text of a state, with a `|` at its cursor.
fn marked(state: &Value) -> String {
    let mut lines = Vec::from_iter(state["text"].as_str().unwrap().split('\n').map(str::to_owned));
    let line = &mut lines[state["cursor"]["line"].as_u64().unwrap() as usize];
    let column = state["cursor"]["character"].as_u64().unwrap() as usize;
    line.insert(line.char_indices().nth(column).map_or(line.len(), |(offset, _)| offset), '|');
    lines.join("\n")
}

/// The room on a phone's screen.
fn screen() -> Value {
    json!({ "across": 8, "area": null })
}

fn view(state: &Value) -> Value {
    done("view", json!({ "state": state, "taps": [], "screen": screen() }))
}

fn enter(state: &Value, line: &str) -> Result<Value, String> {
    Ok(changed(state, &ask("enter", json!({ "state": state, "line": line }))?["change"]))
}

/// The marked text after a tap on one cell.
fn tap(text: &str, cell: &str) -> Result<String, String> {
    let outcome = ask("tap", json!({ "state": state(text), "taps": [cell] }))?;
    Ok(marked(&changed(&state(text), &outcome["change"])))
}

/// One field of each item of a list.
fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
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

#[test]
fn the_catalogue_describes_games_that_start() {
    let games = done("games", json!({}));
    let gttt = games.as_array().unwrap().iter().find(|game| game["name"] == "gttt").unwrap();
    let settings = gttt["settings"].as_array().unwrap();
    let animal = settings.iter().find(|setting| setting["name"] == "animal").unwrap();
    assert_eq!((&animal["rival"], &animal["input"]["kind"]), (&json!("line"), &json!("shapes")));
    assert!(each(&animal["input"]["shapes"], "name").as_array().unwrap().contains(&json!("Snaky")));
    let sample = view(&state(gttt["sample"].as_str().unwrap()));
    assert_eq!((&sample["game"], &sample["status"]), (&json!("gttt"), &json!("● to move")));
}

#[test]
fn jobs_on_the_text_give_its_values() {
    let two = "game pebble cells 2 title \"T\"\ngame quantum-reversi";
    assert_eq!(each(&done("outline", json!({ "text": two })), "title"), json!(["T", null]));
    assert_eq!(
        try_job("decode", json!({}), b"\xFF\xFEg\0o\0"),
        Ok(json!({ "text": "go", "guessed": null, "proof": false }))
    );
    let tokens = done("highlight", json!({ "text": "game pebble cells 20 # 😀" }));
    assert_eq!(
        tokens.as_array().unwrap().last().unwrap(),
        &json!({ "start": { "line": 0, "character": 21 }, "length": 4, "kind": "Comment" })
    );
    let text = format!("{NOUGHTS}B2   A1\nexpect turns 3");
    let found = done("diagnostics", json!({ "text": text }));
    assert_eq!(each(&found, "code"), json!(["claim::false"]));
    assert_eq!(each(&found[0]["fixes"], "text"), json!(["2"]));
    assert_eq!(found[0]["fixes"][0]["range"]["start"], json!({ "line": 2, "character": 13 }));
    let caret = json!({ "line": 2, "character": 3 });
    assert_eq!(
        each(&done("complete", json!({ "text": text, "caret": caret })), "text"),
        json!(["expect"])
    );
    let untidy = state(&text.replace("B2", "B2|"));
    let formatted = changed(&untidy, &done("format", json!({ "state": untidy })));
    assert_eq!(marked(&formatted), format!("{NOUGHTS}b2| a1\nexpect turns 3\n"));
    let checked = done("check", json!({ "text": text }));
    assert_eq!(checked["holds"], false);
    assert!(checked["said"].as_str().unwrap().contains("`turns` is 2, not 3"));
}

#[test]
fn a_view_shows_the_position_and_the_ways_on() {
    let at = state(&format!("{NOUGHTS}b2| try {{ a1 c3 }} b1 zzz"));
    let shown = view(&at);
    assert_eq!((&shown["status"], &shown["decider"]), (&json!("○ to move"), &json!("white")));
    assert_eq!(shown["turns"], json!({ "first": 0, "current": 1, "last": 2 }));
    assert_eq!(each(&shown["branches"], "label"), json!(["2. ○ a1", "2. ○ b1"]));
    assert_eq!(
        each(&shown["board"]["cells"], "legal"),
        json!([true, true, true, true, false, true, true, true, true])
    );
    assert!(shown["fault"].as_str().unwrap().contains("zzz"));
    let inside = changed(&at, &shown["branches"][0]);
    assert_eq!(view(&inside)["turns"], json!({ "first": 0, "current": 2, "last": 3 }));

    let collapsed =
        view(&state("game quantum-reversi title \"<T>\"\n(a1, d1) (a1, d1) -> a1|\n(b1, c1)"));
    assert_eq!(collapsed["stages"][0]["caption"], "a1 is chosen for ○2");
    let figure = done("figure", json!({ "state": state("game pebble cells 2 title \"<T>\"") }));
    assert!(figure.as_str().unwrap().contains("&lt;T&gt;"));
}

#[test]
fn a_record_with_an_error_is_shown_as_far_as_it_can_be_played() {
    let text = "game pebble cells 4\ntry { for i in 0 to 9 { A (i % 2) }| }\n+1";
    let shown = view(&state(text));
    assert_eq!(shown["turns"]["current"], 2);
    assert_eq!(tap(text, "3"), Err(shown["fault"].as_str().unwrap().to_owned()));
    assert_eq!(done("go", json!({ "state": state("no game|"), "to": "last" }))["character"], 7);
}

#[test]
fn a_tap_rewrites_only_the_rest_of_its_line() {
    let tapped =
        |text: &str, cell| tap(&format!("{NOUGHTS}{text}"), cell).unwrap().replace(NOUGHTS, "");
    assert_eq!(tapped("B2| A1  C3\n", "b1"), "B2\ntry {\n2. a1; 3. c3\n}\n2. ○ b1|\n");
    assert_eq!(tapped("b2|\na1\n", "b1"), "b2\ntry { 2. a1 }\n2. ○ b1|\n");
    assert_eq!(tapped("b2|\ntry { a1 }\nb1\n", "a1"), "b2\ntry { a1| }\nb1\n");
    assert_eq!(tapped("b2\ntry {\n  a1|\n}\nb1\n", "c3"), "b2\ntry {\n  a1\n  3. ● c3|\n}\nb1\n");
    assert_eq!(
        tap("game pebble cells 3\n+1|\n+2\ndef f() { A 0 }\n", "1").unwrap(),
        "game pebble cells 3\n+1\ndef f() { A 0 }\ntry { 2. +2 }\n2. -1|\n"
    );
    let pair = |taps| done("tap", json!({ "state": state("game quantum-reversi"), "taps": taps }));
    assert_eq!(pair(json!(["b4"]))["kind"], "unfinished");
    assert_eq!(
        pair(json!(["b4", "a1"]))["change"]["text"],
        "game quantum-reversi\n1. ● (a1, b4)\n"
    );
    let ghostly = state("game pebble-graph graph path 2 ghosts 1\n+v1");
    let options = &done("tap", json!({ "state": ghostly, "taps": ["v1"] }))["options"];
    assert_eq!(each(options, "line"), json!(["-v1", "~v1"]));
}

#[test]
fn what_cannot_stand_at_the_cursor_is_refused() {
    let problem = format!("{NOUGHTS}b2| b1\ngoal win");
    assert_eq!(tap(&problem, "c3"), Err("turn 2 is part of the problem".into()));
    let in_variation = state("game pebble cells 2\ntry { +1| }");
    assert!(enter(&in_variation, "def f() { A 1 }").unwrap_err().contains("inside `try`"));
}

#[test]
fn the_line_takes_statements_and_commands() {
    let start = state("game pebble cells 3\n+1|\n+2\n");
    let outcome = |line| done("enter", json!({ "state": start, "line": line }));
    assert_eq!(outcome("turns")["change"]["said"], "turns: 1\n");
    assert_eq!(outcome("try {"), json!({ "kind": "unfinished" }));
    assert_eq!(
        outcome("game pebble cells 1"),
        json!({ "kind": "open", "text": "game pebble cells 1\n" })
    );
    assert_eq!(
        outcome(":play W 2"),
        json!({ "kind": "opponent", "side": "white", "seconds": 2.0 })
    );
    assert_eq!(outcome(":save x"), json!({ "kind": "save", "file": "x" }));
    let after = |line| marked(&enter(&start, line).unwrap());
    assert_eq!(after("+2"), "game pebble cells 3\n+1\n+2|\n");
    assert_eq!(after("expect turns 1"), "game pebble cells 3\n+1|\nexpect turns 1\n2. +2\n");
    assert_eq!(after(":set pebbles 2"), "game pebble cells 3 pebbles 2\n1. +1|\n2. +2\n");
    let unplayed = state("game pebble cells 3\n");
    assert_eq!(
        marked(&enter(&unplayed, "pebbles 2").unwrap()),
        "game pebble cells 3\npebbles 2|\n"
    );
}

#[test]
fn the_solvers_advise() {
    let won = state(&format!("{NOUGHTS}b2 b1\n"));
    let hint = done("hint", json!({ "state": won, "seconds": 60 }));
    assert!(hint["said"].as_str().unwrap().starts_with("Black wins in 3 moves; play a1. Just as"));
    assert_eq!(hint["cells"], json!(["a1"]));
    let values = done("values", json!({ "state": won, "taps": [] }));
    assert_eq!(
        values["a1"],
        json!({ "short": "●3", "full": "Black wins in 3 moves", "tone": "good", "best": true })
    );
    assert_eq!(
        values["b3"],
        json!({ "short": "=", "full": "a draw", "tone": "even", "best": false })
    );
    let solved = done("solve", json!({ "state": won }));
    assert_eq!(view(&enter(&won, solved["line"].as_str().unwrap()).unwrap())["status"], "● wins");

    let corner = state(&format!("{NOUGHTS}a1\n"));
    let reply = done("reply", json!({ "state": corner, "strength": "patient", "seed": 5 }));
    assert_eq!(reply["said"], "The computer played b2.");
    assert_eq!(reply["text"], format!("{NOUGHTS}a1\n2. ○ b2\n"));
    let lost = state(&format!("{NOUGHTS}b2 b1 a1 c3 a3 a2 c1\n"));
    let annotated = &done("mistakes", json!({ "state": lost }))["change"];
    assert!(annotated["text"].as_str().unwrap().contains("try { 2. ○ a1; expect best draw }"));
}

#[test]
fn each_kind_of_mistake_is_told_in_words() {
    let told =
        |text: &str| each(&done("mistakes", json!({ "state": state(text) }))["told"], "said");
    assert_eq!(
        told(&format!("{NOUGHTS}b2 b1 b3 a2 c2 a1 a3")),
        json!([
            "White lost the draw at move 2; it was better to play a1.",
            "Black let the win slip to a draw at move 3; it was better to play a1.",
            "White lost the draw at move 4; it was better to play a3.",
        ])
    );
    assert_eq!(
        told("game pebble cells 2\n+1 -1 +1 +2 -1"),
        json!(["Move 2 cost 2 extra turns; it was better to put a pebble on cell 2."])
    );
}

#[test]
fn the_infinite_board_shows_the_area_that_is_asked_for() {
    let at = state("game gttt animal Tippy\n(0, 0) (500, 500)");
    assert_eq!(view(&at)["extent"], json!({ "left": 496, "top": 496, "columns": 9, "rows": 9 }));
    let area = json!({ "left": -1, "top": 0, "columns": 2, "rows": 1 });
    let job = json!({ "state": at, "taps": [], "screen": { "across": 8, "area": area } });
    let board = &done("view", job)["board"];
    assert_eq!(each(&board["cells"], "name"), json!(["(-1, 0)", "(0, 0)"]));
    assert_eq!(each(&board["cells"], "legal"), json!([true, false]));
    assert!(board["further"].is_string());
    assert!(tap("game gttt animal Tippy", "(-70, 9)").unwrap().contains("1. ● (-70, 9)"));
}

#[test]
fn students_get_only_the_strategies_that_the_position_needs() {
    let header = "game pebble cells 3\n";
    let needed = "def first() { A 0 }\ndef start() { first() }\n";
    let secret = "def rest() { A 1 }\ndef solution() { rest() }\n";
    let problem = "start()\ngoal result cleared\n";
    let sheet = done("questions", json!({ "text": format!("{header}{needed}{secret}{problem}") }));
    assert_eq!(sheet["forStudents"], format!("{header}{needed}{problem}"));
}

#[test]
fn problems_are_posed_judged_and_marked() {
    let goal = format!("{NOUGHTS}b2 b1\ngoal win in 3\n");
    let ask = "game pebble cells 2\nask best\n";
    let text = format!("{goal}a1 # the key\ngame pebble cells 9\n{ask}");
    let sheet = done("questions", json!({ "text": text }));
    assert_eq!(sheet["forStudents"], format!("{goal}\n{ask}"));
    assert_eq!(each(&sheet["questions"], "record"), json!([1, 3]));
    assert_eq!(each(&sheet["questions"], "asks"), json!([false, true]));
    assert_eq!(each(&sheet["questions"], "defender"), json!(["white", null]));

    let moves = |moves| json!({ "moves": state(&format!("{goal}{moves}")) });
    let grade = |problem: &str, answer| {
        done("judge", json!({ "problem": problem, "answer": answer }))["grade"].take()
    };
    let grades = ["a1", "b3", "try { a1| } b3"].map(|played| grade(&goal, moves(played)));
    assert_eq!(grades, ["onCourse", "wrong", "onCourse"]);
    let grades = ["3", "4", "3 or 4"].map(|value| grade(ask, json!({ "value": value })));
    assert_eq!(grades, ["right", "wrong", "unreadable"]);
    let solution = done("solution", json!({ "problem": goal }));
    assert!(solution["moves"].as_str().unwrap().starts_with("3. ● a1"));

    let answers = json!([moves("try { a1| } b3"), { "value": "4" }]);
    let paper = done("answers", json!({ "name": "Ann", "answers": answers }));
    assert_eq!(paper, "name Ann\nQ1 3. ● a1\nQ2 4\n");
    let paper = paper.as_str().unwrap();
    let papers = json!([
        { "path": "a.txt", "length": paper.len(), "modified": 0 },
        { "path": "problems.kifr", "length": text.len(), "modified": 0 },
    ]);
    let class = json!({ "roster": null, "papers": papers, "columns": "", "latest": false });
    let bytes = [paper, &text].concat();
    let marks = try_job("mark", json!({ "text": text, "class": class }), bytes.as_bytes()).unwrap();
    assert_eq!(marks["rows"].as_str().unwrap().lines().count(), 1);
    assert!(marks["csv"].as_str().unwrap().contains("\nAnn,1,0,1,"), "{marks}");
}

/// Each stop of an explanation's tour, as its turn and what is said there.
fn tour(topic: Value) -> Vec<String> {
    let tour = done("why", json!({ "topic": topic }));
    let stop_in_words = |stop: &Value| {
        let shown = view(&json!({ "text": tour["text"], "cursor": stop["cursor"] }));
        assert_eq!(shown["cursor"], stop["cursor"], "{tour}");
        let sentences = stop["sentences"].as_array().unwrap().iter().filter_map(Value::as_str);
        format!("{}: {}", shown["turns"]["current"], Vec::from_iter(sentences).join(" "))
    };
    tour["stops"].as_array().unwrap().iter().map(stop_in_words).collect()
}

#[test]
fn an_explanation_is_toured_in_the_order_of_its_text() {
    let win = tour(json!({ "position": state(&format!("{NOUGHTS}b2 try {{ b1| }} a1")) }));
    assert!(win[0].starts_with("2: With best play, Black wins in 3 moves."), "{win:?}");
    assert!(win[1].starts_with("3: b3 is tempting"), "{win:?}");
    assert!(win.last().unwrap().starts_with("7: Black has completed"), "{win:?}");

    let problem = format!("{NOUGHTS}b2 b1\ngoal win\n");
    let attempt = state(&format!("{problem}a1 c3 b3 a3 c1"));
    let wrong = tour(json!({ "wrongMoves": { "problem": problem, "attempt": attempt } }));
    assert!(wrong.iter().any(|stop| stop.starts_with("5: `b3` is a mistake")), "{wrong:?}");

    let lemmas = tour(json!({ "answer": "game pebble cells 64 pebbles 7\nask best\n" }));
    assert!(lemmas.iter().filter(|stop| stop.starts_with("0: ")).count() > 1, "{lemmas:?}");
}

/// Whatever the form offers can be set, and its model answer earns its points.
#[test]
fn every_demand_on_offer_makes_a_sound_problem() {
    let positions = [
        (format!("{NOUGHTS}title \"Old\"\nb2 try {{ b1| }} a1 # why"), 4),
        (format!("{NOUGHTS}b2\ngoal draw\n"), 3),
        ("game pebble cells 4 pebbles 3".to_owned(), 3),
        ("game pebble cells 4\ndef f() { A 0 A 1 }\nf()".to_owned(), 3),
        ("game pebble-graph graph pyramid 2 pebbles 1".to_owned(), 1),
        (
            "game quantum-reversi chooser mover\n(a1, d4) (a1, d4) -> a1 (b1, c4) (b1, c4) -> b1"
                .to_owned(),
            4,
        ),
    ];
    for (text, count) in positions {
        let at = state(&text);
        let demands = each(&done("demands", json!({ "state": at }))["demands"], "statements");
        assert_eq!(demands.as_array().unwrap().len(), count, "{text}\n{demands}");
        for demand in demands.as_array().unwrap() {
            let problem = json!({ "demand": demand, "title": " a \"b\"\n\\", "points": 2 });
            let record = done("pose", json!({ "state": at, "problem": problem }));
            assert_eq!(done("check", json!({ "text": record }))["holds"], true, "{record}");
            let question = &done("questions", json!({ "text": record }))["questions"][0];
            assert_eq!(question["heading"], "Q1. a \"b\" \\ (2 points)");
            if let Some(moves) = done("solution", json!({ "problem": record }))["moves"].as_str() {
                let answer =
                    json!({ "moves": state(&format!("{}{moves}", record.as_str().unwrap())) });
                let verdict = done("judge", json!({ "problem": record, "answer": answer }));
                assert!(verdict["grade"] == "right" || verdict["grade"] == "onCourse", "{record}");
            }
        }
    }
}

/// The REPL keeps one workbench, and the page keeps only a text and its cursor. Yet the same commands lead
/// to the same turns, and are refused alike, in and out of strategies.
#[test]
fn undo_redo_and_goto_agree_with_the_repl() {
    let record = "game pebble cells 9\n+1 -1\nfor i in 1 to 0 { A i }\nbennett(2, 2)\n+5\nfor i in 5 to 7 { A i }\n";
    let mut random = fastrand::Rng::with_seed(4);
    let mut at = state(record);
    let (options, limits) = (Depth::Moves.into(), Limits::default());
    let opened = Workbench::open(record, options, &mut SilentObserver, &limits, Style::default());
    let (mut repl, _) = opened.ok().unwrap();
    let mut turns = Vec::new();
    let mut refusals = 0;
    for _ in 0..150 {
        let command = match random.u8(..3) {
            0 => format!(":undo {}", random.u8(..3)),
            1 => format!(":redo {}", random.u8(..3)),
            _ => format!(":goto {}", random.u8(..17)),
        };
        let Ok(Some(ReplCommand::Go(to))) = ReplCommand::in_line(&command, Colon::Required, None)
        else {
            panic!("{command}")
        };
        let moved = enter(&at, &command);
        assert_eq!(moved.is_ok(), repl.go(to).is_ok(), "{command}");
        match moved {
            Ok(moved) => at = moved,
            Err(_) => refusals += 1,
        }
        turns.push(repl.position().unwrap().turns());
        assert_eq!(view(&at)["turns"]["current"], json!(turns.last()), "{command}");
    }
    assert!(refusals > 5 && turns.contains(&7));
}

/// Taps legal cells until they make a move. Gives `None` if no cell is legal.
fn tap_at_random(state: &Value, random: &mut fastrand::Rng) -> Option<Result<Value, String>> {
    let mut taps = Vec::new();
    loop {
        let shown = done("view", json!({ "state": state, "taps": taps, "screen": screen() }));
        let cells = shown["board"]["cells"].as_array().unwrap().iter();
        let legal = Vec::from_iter(cells.filter(|cell| cell["legal"] == true));
        taps.push(random.choice(legal)?["name"].clone());
        match ask("tap", json!({ "state": state, "taps": taps })) {
            Ok(outcome) if outcome["kind"] == "unfinished" => {}
            outcome => return Some(outcome),
        }
    }
}

/// Whatever is tapped, at whatever cursor, the move is made there and nothing written is lost.
#[test]
fn a_tap_makes_its_move_at_the_cursor() {
    let mut made = 0;
    for (seed, mut text) in (0..).zip(records().into_iter().cycle().take(32)) {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..12 {
            let line = random.usize(..=text.lines().count());
            let cursor = json!({ "line": line, "character": random.usize(..70) });
            let before = json!({ "text": text, "cursor": cursor });
            let after = match tap_at_random(&before, &mut random) {
                Some(Ok(outcome)) => changed(&before, &outcome["change"]),
                Some(Err(why)) if !why.ends_with("problem") => panic!("{why}\n{before}"),
                _ => continue,
            };
            let old_board = view(&before)["board"].take();
            let shown = view(&after);
            assert_eq!(shown["fault"], Value::Null, "{before}\n{after}");
            assert_ne!(shown["board"], old_board);
            let back = done("go", json!({ "state": after, "to": "back" }));
            let undone = view(&changed(&after, &json!({ "cursor": back })));
            assert_eq!(undone["board"]["svg"], old_board["svg"], "{before}\n{after}");
            let new_text = after["text"].as_str().unwrap();
            for kept in ["#", "expect", "def", "show", "goal"] {
                let counts = [new_text, &text].map(|text| text.matches(kept).count());
                assert_eq!(counts[0], counts[1], "{before}\n{after}");
            }
            text = new_text.to_owned();
            made += 1;
        }
        let checked = done("check", json!({ "text": text.replace("expect best", "# ") }));
        assert_eq!(checked["holds"], true, "{text}");
    }
    assert!(made > 300);
}

/// Every job has an answer or a refusal in words for every broken text, at any cursor. Each kind of
/// job is still answered for many of them.
#[test]
fn broken_texts_are_answered_or_refused_in_words() {
    const JOBS: [&str; 8] =
        ["view", "go", "enter", "figure", "complete", "highlight", "format", "questions"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut answered = [0; JOBS.len()];
    for text in records().iter().cycle().take(200) {
        let mut letters = Vec::from_iter(text.chars());
        let start = random.usize(..letters.len());
        let end = (start + random.usize(..30)).min(letters.len());
        let piece = random.choice(["", "{", "}", "try ", "\n", "#", "\"", "game ", "\r"]).unwrap();
        letters.splice(start..end, piece.chars());
        let text = String::from_iter(letters);
        let caret = json!({ "line": random.usize(..=text.lines().count()), "character": random.usize(..70) });
        let line = random.choice(["a1", "turns", ":undo", ":goto 1", ":set points 2", "+1", "# c"]);
        let state = json!({ "text": text, "cursor": caret });
        let job = json!({ "text": text, "screen": screen(), "caret": caret, "state": state, "taps": [], "line": line, "to": "last" });
        for (name, count) in JOBS.iter().zip(&mut answered) {
            *count += usize::from(ask(name, job.clone()).is_ok());
        }
    }
    assert!(answered.iter().all(|&count| count >= 20), "{answered:?}");
    assert!(answered[0] < 200, "some texts must be too broken to view");
}
