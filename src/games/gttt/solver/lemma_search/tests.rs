//! Holds each win that the search finds to the proof checker, which shares no code with it.

use std::time::Duration;

use super::{LemmaSearch, Progress};
use crate::games::gttt::Gttt;
use crate::games::gttt::proof::{header, verify, write_zones};
use crate::games::gttt::settings::from_line;
use crate::model::{Outcome, Rules};
use crate::search::Budget;
use crate::syntax::{Cell, Colour};
use crate::text::Language;

/// What the checker says of the win that the search finds for Black within so many MiB of `memory`.
fn verdict(game: &Gttt, memory: usize) -> Option<String> {
    let search = Budget::new(Duration::MAX, 1 << 30, 1).search();
    let mut lemmas = LemmaSearch::new(game, Colour::Black, &search).unwrap()?;
    if lemmas.resume(Duration::from_secs(3600), memory << 20).unwrap() != Progress::Won {
        return None;
    }
    let entries = lemmas.entries(game, Colour::Black).unwrap();
    let mut proof = header(game);
    write_zones(&mut proof, Colour::Black, &entries).unwrap();
    proof += "end\n";
    let proved =
        verify(&mut proof.as_bytes(), &search).unwrap_or_else(|why| panic!("{why:?}\n{proof}"));
    Some(proved.get(Language::English).to_owned())
}

#[test]
fn every_win_of_a_random_position_has_a_proof() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut wins = 0;
    for _ in 0..60 {
        let board = random.choice(["infinite", "7x7", "20x6", "6x6 torus", "7x6 klein"]).unwrap();
        let target = ["animal Skinny", "animal Y", "animal N", "animal L or U", "line 4"];
        let target = random.choice(target).unwrap();
        let mut game = from_line(&format!("game gttt board {board} {target} rules weak")).unwrap();
        for _ in 0..random.usize(..8) {
            game = game.after(Cell::new(random.i64(1..=6), random.i64(1..=6))).unwrap_or(game);
        }
        if game.outcome() == Outcome::Open {
            wins += usize::from(verdict(&game, 2).is_some());
        }
    }
    assert!(wins > 30, "{wins} wins");
}

#[test]
fn snaky_wins_with_one_stone_of_handicap() {
    let game = from_line("game gttt animal Snaky rules weak setup \"B\"").unwrap();
    assert!(verdict(&game, 512).unwrap().contains("● wins within"));
}

#[test]
fn no_win_is_found_where_there_is_none_or_the_defender_could_win_first() {
    for settings in
        ["animal Fatty rules weak", "board 4x4 animal Skinny rules weak", "animal Tippy"]
    {
        assert_eq!(verdict(&from_line(&format!("game gttt {settings}")).unwrap(), 2), None);
    }
}
