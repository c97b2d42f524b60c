//! The typed interface.

use kifu::{Best, Colour, Content, Game, Options, Outcome, Value};

fn game(record: &str) -> Game {
    Game::new(record, &Options::default()).unwrap()
}

#[test]
fn random_play_can_be_recorded_reread_and_undone() {
    let games = [
        (
            "game pebble cells 6 pebbles 4",
            &["turns", "result", "board", "at 2", "optimal", "moves", "best"][..],
        ),
        (
            "game TorusGTTT(4,3) animal N first W",
            &["result", "next", "board", "at b2", "moves", "best"],
        ),
        ("game quantum-reversi chooser mover", &["next", "score", "board", "at a1", "moves"]),
    ];
    let mut random = fastrand::Rng::with_seed(12);
    for (header, facts) in games {
        let (mut played, mut records) = (game(header), Vec::new());
        while let Some(mv) =
            random.choice(played.legal_moves().unwrap()).filter(|_| records.len() < 30)
        {
            assert_eq!(played.parse_move(&mv.to_string()).unwrap(), mv);
            records.push((played.record(), played.fact("board").unwrap()));
            played.make(&mv).unwrap();
            for fact in facts {
                let value = played.fact(fact).unwrap();
                assert_eq!(played.parse_value(fact, &value.to_string()).unwrap(), value);
                game(&format!("{}expect {fact} {value}", played.record()));
            }
        }
        assert!(records.len() > 8);
        while let Some(earlier) = records.pop() {
            assert!(played.undo());
            assert_eq!((played.record(), played.fact("board").unwrap()), earlier);
        }
        assert!(!played.undo());
    }
}

#[test]
fn the_rules_say_who_is_to_move() {
    let closed =
        |chooser| game(&format!("game quantum-reversi chooser {chooser}; (a1, b1) (a1, b1)"));
    assert_eq!(
        ["opponent", "mover"].map(|chooser| closed(chooser).to_move()),
        [Some(Colour::Black), Some(Colour::White)]
    );
    assert_eq!(closed("mover").fact("at a1").unwrap(), Value::Content(Content::Quantum));
    let won = game("game gttt animal Domino; a1 c3 a2");
    assert_eq!(
        (won.to_move(), won.outcome(), won.legal_moves()),
        (None, Outcome::Won(Colour::Black), None)
    );
    assert_eq!(
        game("game pebble cells 8 pebbles 4").fact("best").unwrap(),
        Value::Best(Best::Turns(25))
    );
}

#[test]
fn what_fails_names_its_place_and_changes_nothing() {
    let mut played = game("# mine\ngame pebble cells 3\n+1\n");
    played.play("def up(n) { +n }").unwrap();
    let before = (played.record(), played.to_string());
    for (text, code, line) in [
        ("+2 up(2)", "rule::occupied", 3),
        ("+2\npebbles 2", "syntax::late-setting", 5),
        ("+2; expect turns 1", "claim::false", 4),
    ] {
        let message = played.play(text).unwrap_err().messages.remove(0);
        assert_eq!((message.code, message.line), (code, line));
        assert_eq!((played.record(), played.to_string()), before);
    }
    let code = |error: kifu::Error| error.messages[0].code;
    assert_eq!(played.fact("score").map_err(code), Err("syntax::unknown-fact"));
    assert_eq!(played.fact("turns; +2").map_err(code), Err("syntax::unreadable"));
    assert_eq!(played.parse_move("+1 +2").map_err(code), Err("syntax::unreadable"));
    assert_eq!(played.parse_value("turns", "<= 3").map_err(code), Err("syntax::bad-value"));
    assert_eq!(played.proof().map_err(code), Err("syntax::unavailable-fact"));
    assert_eq!(Game::new("\n\ngame pebble", &Options::default()).unwrap_err().messages[0].line, 3);
}

#[test]
fn cancelled_options_work_again_once_reset() {
    let options = Options::default();
    let played =
        Game::new("game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (c1, d3)", &options).unwrap();
    options.cancel.cancel();
    assert!(played.best_moves().unwrap_err().is_undecided());
    options.cancel.reset();
    assert!(!played.best_moves().unwrap().is_empty());
}

#[test]
fn a_picture_names_its_cells() {
    let names = |record| {
        let svg = game(record).svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        document
            .descendants()
            .filter_map(|node| node.attribute("data-name"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names("game gttt board 2x2 line 2"), "a1 b1 a2 b2");
    assert_eq!(names("game pebble cells 3"), "1 2 3");
    assert!(names("game gttt line 3; (-5, 0)").contains("(-5, 0) (-4, 0)"));
}
