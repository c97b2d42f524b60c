//! One suite of random play, which every game must pass.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::game_interpreter::GameInterpreter;
use super::line::LineOfPlay;
use super::{Context, DIALECTS, Depth, GAMES, Interpreter, Limits, Position};
use crate::draw::Picture;
use crate::model::Notation;
use crate::syntax::{Action, Cell, Header, Items, Name, Operand, Statements};
use crate::text::{Folded, Style};

fn replay<G: Notation>(text: &str) -> G {
    let source = Folded::new(text);
    let header = Header::parse(&source, &DIALECTS).unwrap();
    let (mut player, mut context) =
        (GameInterpreter::<G>::new(&header), Context::new(&Limits::default(), Depth::Claims));
    let mut statements = Statements::new(Items::after(&source, &header));
    while let Some(statement) = statements.next() {
        player.execute(&statement, &mut statements, &mut context);
    }
    player.start(&mut context);
    assert_eq!(context.log.errors(), 0, "{text}\n{:?}", context.log.finish());
    player.line.unwrap().game
}

/// An action of the same form, on the board or a little off it.
fn disturbed(action: Action, random: &mut fastrand::Rng) -> Action {
    let operands = action.operands.map(|operand| match operand {
        Operand::Number(_) => Operand::Number(random.i64(0..12)),
        Operand::Cell(_) => Operand::Cell(Cell::new(random.i64(1..8), random.i64(0..8))),
        Operand::Name(_) => Operand::Name(Name::new(&format!("v{}", random.u8(..12)))),
        other => other,
    });
    Action { operands, ..action }
}

/// All that can be seen of a position.
fn seen<G: Notation>(game: &G) -> impl PartialEq + use<G> {
    (game.picture(&[]), game.status(), game.turns(), game.legal_moves())
}

pub(super) fn conforms<G: Notation>(header: &str) {
    let mut written = Vec::new();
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
            let tappable = LineOfPlay::new(game.clone());
            let tappable =
                (&tappable as &dyn Position).gestures(&[]).into_iter().map(|(_, action)| action);
            assert_eq!(
                BTreeSet::from_iter(tappable),
                legal.iter().map(|&mv| game.write(mv)).collect()
            );
            let Some(&mv) = random.choice(&legal) else { break };
            written.push(game.write(mv));
            let others =
                (0..40).filter_map(|_| G::read(disturbed(*random.choice(&written)?, &mut random)));
            for other in others.filter(|mv| !legal.contains(mv)) {
                let mut tried = game.clone();
                let played = tried.play(other, &mut |_, _| panic!("a refused move gave an event"));
                assert!(played.is_err() && seen(&tried) == seen(&game), "{text}{other:?}");
            }
            let _ = writeln!(text, "{}", game.label(game.write(mv)));
            game = game.after(mv).unwrap();
            if let Picture::Grid(grid) = game.picture(&[]) {
                let style = Style { ascii: random.bool(), ..Style::default() };
                let _ = write!(text, "expect board\n{}", style.grid(&grid));
            }
        }
        assert!(seen(&replay::<G>(&text)) == seen(&game), "{text}");
    }
    assert!(!written.is_empty());
}

#[test]
fn every_game_conforms() {
    for game in GAMES {
        [game.dialect.sample_header]
            .iter()
            .chain(game.dialect.other_samples)
            .for_each(|header| (game.conforms)(header));
    }
}

#[test]
fn every_schema_is_true_to_its_game() {
    let terms = |text: &str| {
        let chunk = crate::text::Records::of(text).last().unwrap();
        let played =
            super::record::play(&chunk, Context::new(&Limits::default(), Depth::Moves)).unwrap();
        played.valid_position().map(|position| position.terms())
    };
    for dialect in DIALECTS {
        let header = dialect.sample_header;
        let usual = terms(header).unwrap();
        assert!(usual.iter().all(|(name, _)| dialect.key(name).is_some()));
        assert!(terms(&format!("{header}; {}", dialect.sample_move)).is_some());
        for key in dialect.keys() {
            let source = Folded::new(key.example);
            let read: Vec<_> = Statements::new(Items::new(&source, dialect))
                .map(|statement| statement.form)
                .collect();
            assert!(
                matches!(&read[..], [crate::syntax::Form::Setting(setting)] if setting.key.name == key.name)
            );
            if let Some(default) = key.default.filter(|_| !header.contains(key.name)) {
                assert_eq!(
                    terms(&format!("{header} {} {default}", key.name)).as_ref(),
                    Some(&usual)
                );
            }
        }
    }
}
