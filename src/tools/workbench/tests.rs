//! The workbench and its tree, under seeded random use.

use super::{SilentObserver, Workbench};
use crate::play::{Depth, Limits};
use crate::text::{Language, Records, Style};
use crate::tools::tree::{Destination, GameTree, NodeKind};

fn open(record: &str) -> Workbench {
    let style = Style::plain(Language::English);
    let opened = Workbench::open(
        record,
        Depth::Claims.into(),
        &mut SilentObserver,
        &Limits::default(),
        style,
    );
    opened.unwrap_or_else(|errors| panic!("{}\n{record}", errors.snippets)).0
}

fn enter(workbench: &mut Workbench, text: &str) {
    if let Err(errors) = workbench.enter(text, Depth::Claims.into(), &mut SilentObserver) {
        panic!("{}", errors.snippets);
    }
}

/// Makes a random move, travels, enters a variation, or adds a claim that holds or a comment.
fn act_at_random(workbench: &mut Workbench, random: &mut fastrand::Rng) {
    let position = workbench.position().unwrap();
    match random.u8(..8) {
        0..=2 => {
            if let Some(action) = random.choice(position.legal_moves().unwrap()) {
                assert!(workbench.play(action, &mut SilentObserver).is_ok());
            }
        }
        3 => drop(workbench.go(Destination::Undo(random.usize(..4)))),
        4 => drop(workbench.go(Destination::Redo(random.usize(..3)))),
        5 => {
            let continuations = workbench.tree.continuations(workbench.cursor);
            if let Some(next) = random.choice(continuations) {
                assert!(workbench.go_to(next.cursor).is_ok());
            }
        }
        6 => {
            let claim = format!("expect turns {}", position.turns());
            enter(workbench, &claim);
        }
        _ => enter(workbench, "# a comment"),
    }
}

#[test]
fn the_position_is_that_of_the_way_to_the_cursor_and_nothing_is_lost() {
    let headers = ["game gttt board 3x3 line 3", "game quantum-reversi", "game pebble cells 4"];
    for (seed, header) in (0..12).zip(headers.into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut workbench = open(header);
        for _ in 0..150 {
            act_at_random(&mut workbench, &mut random);
            let mut expected = open(header).position().unwrap().copy();
            let way = Vec::from_iter(workbench.tree.ancestors(workbench.cursor.node));
            for &id in way.iter().rev() {
                if let NodeKind::Move(label) = &workbench.tree[id].kind {
                    expected = expected.after(&label.action).unwrap();
                }
            }
            assert_eq!(workbench.position().unwrap().key(), expected.key());
        }
        // Opening the text judges every claim, in every variation.
        let reread = open(&workbench.text());
        assert!(workbench.tree.move_count() > 15);
        assert_eq!(reread.tree.move_count(), workbench.tree.move_count());
    }
}

#[test]
fn making_and_removing_moves_takes_no_memory() {
    let mut workbench = open("game pebble cells 2\n+1\n");
    let before = (workbench.tree.size(), workbench.tree.source.text().to_owned());
    for _ in 0..100 {
        enter(&mut workbench, "+2; try { -1 }  # up");
        assert!(workbench.remove_last_step().is_ok());
    }
    assert_eq!((workbench.tree.size(), workbench.tree.source.text().to_owned()), before);
}

#[test]
fn a_strategy_is_one_node_however_long() {
    let chunk = Records::of("game pebble cells 256\nbennett(2, 8)").last().unwrap();
    let tree = GameTree::read(&chunk, &Limits::default()).unwrap().1.unwrap();
    assert_eq!((tree.size(), tree.move_count()), (3, 3_u64.pow(8)));
}

#[test]
fn variations_nest_deeper_than_the_call_stack_could() {
    const DEPTH: usize = 20_000;
    let mut workbench = open(&format!("game pebble cells 2\n+1 {}", "+2 -2 ".repeat(DEPTH)));
    let remove_first = workbench.position().unwrap().legal_moves().unwrap()[0].clone();
    assert!(workbench.go(Destination::Undo(2)).is_ok());
    for _ in 1..DEPTH {
        assert!(workbench.play(remove_first.clone(), &mut SilentObserver).is_ok());
        assert!(workbench.go(Destination::Undo(3)).is_ok());
    }
    assert_eq!(workbench.tree.record_text(workbench.cursor).matches("try").count(), DEPTH);
}
