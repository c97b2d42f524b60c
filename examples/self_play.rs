//! Plays each game to its end, asking the solver for every move.

use kifu::{Error, Game, Options, Outcome};

const STARTS: [&str; 3] = [
    "game pebble cells 8 pebbles 4",
    "game gttt board 3x3 line 3",
    "game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (a1, d1)",
];

fn main() -> Result<(), Error> {
    for start in STARTS {
        let mut game = Game::new(start, &Options::default())?;
        let promised = game.fact("best")?;
        while game.outcome() == Outcome::Open {
            let best = game.best_moves()?;
            game.make(&best[0])?;
        }
        println!("{}# best was {promised}\n{game}", game.record());
    }
    Ok(())
}
