//! Plays tic-tac-toe against itself, asking the solver for each move.

use kifu::{Error, Game, Options};

fn main() -> Result<(), Error> {
    let mut game = Game::new("game gttt board 3x3 line 3", &Options::default())?;
    while game.play("show result")? == ["open"] {
        let best = game.play("show best-moves")?.concat();
        let first = best.split(['[', ',', ']']).nth(1).unwrap_or_default();
        game.play(first)?;
        println!("{first}, out of {best}");
    }
    game.play("expect result draw")?;
    print!("{game}");
    Ok(())
}
