//! One suite of random play, which every game must pass.

use std::fmt::Write;

use crate::draw::Picture;
use crate::games::gttt::Gttt;
use crate::games::pebble::Pebble;
use crate::games::reversi::Reversi;
use crate::model::Notation;
use crate::play::{Context, Depth, Limits, record};
use crate::syntax::{Action, Cell, Verb};
use crate::text::{Records, Style};

fn replay<G: Notation>(text: &str) -> G {
    let chunk = Records::of(text).last().unwrap();
    let played = record::play(&chunk, Context::new(&Limits::default(), Depth::Claims)).unwrap();
    assert_eq!(played.errors, 0, "{text}\n{:?}", played.diagnostics);
    played.position().unwrap().game().downcast_ref::<G>().unwrap().clone()
}

/// An action of any game, on the board or a little off it.
fn any_action(random: &mut fastrand::Rng) -> Action {
    let mut cell = || Cell::new(random.i64(1..8), random.i64(0..8));
    let (one, other) = (cell(), cell());
    match random.u8(..4) {
        0 => Action::Cell(one),
        1 => Action::Pair(one, other),
        2 => Action::Choice(one),
        _ => Action::Step(
            random.choice([Verb::A, Verb::B, Verb::Plus, Verb::Minus]).unwrap(),
            random.i64(0..12),
        ),
    }
}

fn conforms<G: Notation>(header: &str) {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut game, mut text) = (replay::<G>(header), format!("{header}\n"));
        for _ in 0..60 {
            let legal = game.legal_moves().unwrap();
            assert!(
                legal
                    .iter()
                    .all(|&mv| game.after(mv).is_some() && G::read(game.write(mv)) == Some(mv))
            );
            let Some(&mv) = random.choice(&legal) else { break };
            let others = (0..40)
                .filter_map(|_| G::read(any_action(&mut random)))
                .filter(|mv| !legal.contains(mv));
            for other in others {
                let mut tried = game.clone();
                assert!(
                    tried.play(other, &mut |_, _| panic!("a refused move gave an event")).is_err(),
                    "{text}{other:?}"
                );
                assert!(tried == game, "{text}{other:?} changed the position");
            }
            game = game.after(mv).unwrap();
            let _ = writeln!(text, "{}", game.write(mv).labelled(game.turns(), game.first()));
            if let Picture::Grid(grid) = game.picture(&[]) {
                let style = Style { ascii: random.bool(), ..Style::default() };
                let _ = write!(text, "expect board\n{}", style.grid(&grid));
            }
        }
        assert!(replay::<G>(&text) == game, "{text}");
    }
}

#[test]
fn pebble() {
    conforms::<Pebble>("game pebble cells 9 pebbles 4");
    conforms::<Pebble>("game pebble cells 3");
}

#[test]
fn gttt() {
    conforms::<Gttt>("game gttt board 5x4 animal Tippy or Skinny");
    conforms::<Gttt>("game gttt board 5x3 torus animal N rules weak first W");
    conforms::<Gttt>("game gttt board 6x6 line 4");
}

#[test]
fn quantum_reversi() {
    conforms::<Reversi>("game quantum-reversi");
    conforms::<Reversi>("game quantum-reversi board 6x4 first W");
}
