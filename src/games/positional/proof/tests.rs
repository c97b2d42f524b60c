//! Proofs of seeded random games are written, checked, played and damaged.

use fastrand::Rng;

use super::{READER, playbook};
use crate::games::positional::Positional;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::ProofResult;
use crate::hypergraph::proof::reader::colour;
use crate::model::{Minimax, Notation, Outcome, Prover, Rules, SettingsSection, Solver};
use crate::search::{Budget, Guarantee, Search};
use crate::syntax::Colour;
use crate::text::joined;

/// A game of so many cells. Some have sets of both players, and some have several stones a turn.
fn random_game(random: &mut Rng, cell_count: usize) -> Positional {
    let mut names = Vec::from_iter((0..cell_count).map(|cell| format!("v{cell}")));
    let turns = random.choice(["", "", "", "stones B 1 W 2", "stones B 2 W 1 opening 1"]).unwrap();
    let first = random.choice(["B", "W"]).unwrap();
    let mut record = format!("game positional {turns} first {first} cells [{}]", names.join(", "));
    let owners = random.choice([&[""][..], &["B"], &["W"], &["", "B", "W"]]).unwrap();
    for _ in 0..random.usize(0..2 * cell_count) {
        random.shuffle(&mut names);
        let set = joined(&names[..random.usize(3..=4)], ", ");
        record += &format!(" set {} [{set}]", random.choice(owners).unwrap());
    }
    let mut game: Positional = SettingsSection::game_of(&record).expect(&record);
    for _ in 0..random.usize(0..3) {
        game = game.after(random.choice(game.legal_moves().unwrap()).unwrap()).unwrap();
    }
    game
}

/// Whether minimax agrees with `result`.
fn is_true(result: ProofResult, game: &Positional, search: &Search) -> bool {
    let value = Minimax::new(search).value(game).unwrap();
    match result {
        ProofResult::Win { winner, within } => {
            value.is_within(colour(winner), within.unwrap_or(99))
        }
        ProofResult::CannotWin(player) => value.winner() != Some(colour(player)),
        ProofResult::Draw => value.winner().is_none(),
    }
}

#[test]
fn a_proof_is_accepted_and_keeps_its_promise_against_random_play() {
    let search = Budget::default().search();
    let mut random = Rng::with_seed(1);
    let mut whites_walls = 0;
    for _ in 0..400 {
        let start = random_game(&mut random, 12);
        let proof = start.prove(&search).unwrap();
        whites_walls += usize::from(proof.contains("walls W"));
        let loaded = playbook::load(&mut proof.as_bytes(), &search).expect(&proof);
        let winner = start.winner(&search).unwrap().value.winner();

        for player in Colour::BOTH.into_iter().filter(|&player| winner != Some(player.other())) {
            let mut game = start.clone();
            while game.outcome() == Outcome::Open {
                let assurances =
                    loaded.strategy.assurances(&game.plain_position(), &search).unwrap();
                let assurance = assurances.iter().find(|found| found.player == player);
                assert!(
                    assurance.is_some() || !game.can_win(player.other()) && winner.is_none(),
                    "{proof}"
                );
                assert!(
                    winner.is_none() || assurance.unwrap().guarantee < Guarantee::Win,
                    "{proof}"
                );
                let advised = assurance.and_then(|found| Positional::read(found.action.as_ref()?));
                let cell = advised.or_else(|| random.choice(game.legal_moves().unwrap()));
                game = game.after(cell.unwrap()).expect(&proof);
            }
            assert_ne!(game.outcome(), Outcome::Won(player.other()), "{proof}");
            assert!(winner.is_none() || game.outcome() == Outcome::Won(player), "{proof}");
        }
    }
    assert!(whites_walls > 0);
}

#[test]
fn a_changed_proof_is_accepted_only_if_it_is_still_true() {
    let search = Budget::default().search();
    let mut random = Rng::with_seed(2);
    let mut refused = 0;
    for _ in 0..300 {
        let proof = random_game(&mut random, 7).prove(&search).unwrap();
        // The argument for one game is offered for another.
        let other = random_game(&mut random, 7);
        let forged = other.subject() + &proof[proof.find("result").unwrap()..];
        match READER.check(&mut forged.as_bytes(), &search) {
            Ok(proved) => assert!(is_true(proved.result, &other, &search), "{forged}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_line_about_drawing_cannot_hide_another_setting() {
    let search = Budget::default().search();
    let proof =
        |line| format!("kifu-proof 2\ngame positional\ncells [a1, b1]\n{line}\nresult draw\nend\n");
    assert!(READER.check(&mut proof("tiling points").as_bytes(), &search).is_ok());
    for line in ["tiling points set [a1]", "place a1 (1, 1) set [a1]"] {
        assert!(READER.check(&mut proof(line).as_bytes(), &search).is_err(), "{line}");
    }
}
