//! What `explain` says of the pebble games and of quantum reversi.

use kifu::{Game, Options, Outcome};

use crate::program::{ROOT, kifu_in};

/// The most lines of an explanation.
const SCREEN: usize = 56;

/// Explains records, and requires a valid result.
fn explain(records: &str, flags: &[&str]) -> String {
    let ran = kifu_in(ROOT, &[&["explain", "-"], flags].concat(), records);
    assert_eq!((ran.status, &*ran.err), (0, ""), "{records}");
    assert_valid(&ran.out);
    ran.out
}

fn assert_valid(records: &str) {
    let checked = kifu_in(ROOT, &["check", "-"], records);
    assert_eq!(checked.status, 0, "{}", checked.err);
}

/// Requires each of some one-line records to have a short and valid explanation in each language.
fn assert_explained(records: &[String], flags: &[&str]) {
    for language in ["en", "ja"] {
        let ran = kifu_in(
            ROOT,
            &[&["explain", "-", "--format", "json", "--lang", language], flags].concat(),
            records.join("\n"),
        );
        assert_eq!((ran.status, &*ran.err), (0, ""));
        let reports = ran.json();
        let explanations =
            Vec::from_iter(reports.iter().filter_map(|it| it["explanation"].as_str()));
        assert_eq!(explanations.len(), records.len());
        assert_valid(&explanations.join("\n"));
        for explanation in explanations {
            assert!(explanation.lines().count() <= SCREEN, "{explanation}");
            assert!(explanation.contains("expect ") && explanation.contains("# "), "{explanation}");
            for (_, comment) in explanation.lines().filter_map(|line| line.split_once("# ")) {
                assert_eq!(comment.ends_with('。'), language == "ja", "{comment}");
            }
        }
    }
}

/// A record of one line, with so many random moves and choices, or fewer if the game ends.
fn random_record(settings: &str, moves: usize, random: &mut fastrand::Rng) -> String {
    let mut record = format!("game {settings};");
    let mut game = Game::new(&record, &Options::default()).unwrap();
    for _ in 0..moves {
        if game.outcome() != Outcome::Open {
            break;
        }
        let mv = random.choice(game.legal_moves().unwrap()).unwrap();
        game.make(&mv).unwrap();
        record += &format!(" {mv}");
    }
    record
}

#[test]
fn every_empty_board_is_explained() {
    let mut records = Vec::new();
    for cells in (1..=17).chain([25, 27, 32, 64, 65, 1000, 1 << 39, 1_000_000_000_000_u64]) {
        records.push(format!("game pebble cells {cells}"));
        for pebbles in [1, 2, 3, 4, 5, 6, 7, 11, 41] {
            records.push(format!("game pebble cells {cells} pebbles {pebbles}"));
        }
    }
    assert_explained(&records, &[]);
}

#[test]
fn random_pebble_positions_and_moves_are_explained() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut records = Vec::new();
    for settings in [
        "pebble cells 3",
        "pebble cells 5 pebbles 4",
        "pebble cells 8 pebbles 4",
        "pebble cells 9 pebbles 4",
        "pebble cells 12 pebbles 6",
        "pebble-graph graph pyramid 3",
        "pebble-graph graph pyramid 3 pebbles 4",
        "pebble-graph graph tree 3 pebbles 5",
        "pebble-graph graph path 5 pebbles 3 ghosts 2",
        "pebble-graph pebbles 2 ghosts 3 node a node b(a) node c(b) node d(c) outputs [b]",
    ] {
        for _ in 0..12 {
            records.push(random_record(settings, random.usize(1..40), &mut random));
        }
    }
    // A long board can be solved only along best play, but any move from there can be judged.
    records.push("game pebble cells 100 pebbles 8; +1 +2 +3".to_owned());
    for graph in ["path 1", "path 2", "pyramid 3", "tree 3 pebbles 2", "path 4 ghosts 1"] {
        records.push(format!("game pebble-graph graph {graph}; ask fewest-pebbles"));
    }
    assert_explained(&records, &[]);
    records.retain(|record| !record.contains("ask"));
    records.push("game pebble cells 100 pebbles 8; +1 +2 -2".to_owned());
    assert_explained(&records, &["--last-move"]);
}

#[test]
fn random_reversi_positions_moves_and_scores_are_explained() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut endings = Vec::new();
    let mut scores = Vec::new();
    for settings in ["quantum-reversi", "quantum-reversi chooser mover first ○"] {
        for _ in 0..12 {
            endings.push(random_record(settings, random.usize(9..16), &mut random));
            scores.push(random_record(settings, random.usize(..16), &mut random) + "; ask score");
        }
    }
    for fact in ["score", "board", "at a1"] {
        let record = random_record("quantum-reversi board 10x10", 90, &mut random);
        scores.push(format!("{record}; ask {fact}"));
    }
    assert_explained(&endings, &[]);
    assert_explained(&endings, &["--last-move"]);
    assert_explained(&scores, &[]);
}

#[test]
fn the_reasons_are_those_of_the_sources() {
    let records = "game pebble cells 8 pebbles 4
game pebble cells 9 pebbles 4
game pebble cells 8 pebbles 4; +1 +2 +3 +4 -3 -2 +5 +6 -5 -1 +7 +1
game pebble-graph graph pyramid 3 pebbles 5
game quantum-reversi; (d1, c4) (a1, c1) (c1, c4) (d2, d4) (a1, b4) (a1, d3) (c1, a2) (d2, d4) -> d4 (d1, d3) -> d1; ask score
game quantum-reversi; (a2, d3) (d2, d3) (b1, a4) (d2, b4) (d2, b4) -> b4 (c4, d4) (c1, c4) (b1, d4)";
    insta::assert_snapshot!(explain(records, &[]));
}

#[test]
fn a_wasted_turn_has_its_reason() {
    for (moves, reason) in [
        ("+1 +2 +3 -1", "still needed for `-2`"),
        ("+1 +2 +3 +4 -3 -2 -1 +1", "needed elsewhere first"),
        ("+1 +2 +3 +4 -3 -2 -1 +5 +6 -5 +7 +8 -8", "already where it must be"),
    ] {
        let text = explain(&format!("game pebble cells 8 pebbles 4; {moves}"), &["--last-move"]);
        assert!(text.contains(reason) && text.contains("27 turns in all"), "{text}");
    }
}

/// The SAT solver does not settle this, and so has to be stopped.
#[test]
fn a_search_for_pairs_ends_with_its_time() {
    let ran =
        kifu_in(ROOT, &["run", "--time", "1", "-"], "game gttt board 12x12 line 7; show paired");
    assert_eq!(ran.status, 3, "{}", ran.out);
}

#[test]
fn a_mistake_on_a_very_long_board_is_explained_from_its_first_moves() {
    let record = "game pebble cells 1000000000000 pebbles 41; +1 -1";
    let explanation = explain(record, &["--last-move"]);
    assert!(explanation.contains("`-1` wastes 2 turns"), "{explanation}");
}
