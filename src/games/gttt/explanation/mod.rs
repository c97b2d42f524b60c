//! Says why a position is won or drawn, as a teacher would.
//!
//! | file | job |
//! | --- | --- |
//! | `win` | the key move, the line, and why other moves fail |
//! | `draw` | the simplest argument that stops each player, or else the main defences |
//! | `obstacles` | those arguments that need no move: pairings, counting and smaller animals |
//! | `commentary` | what one move does: its threats, its block, or the placement that it completes |
//! | `answers` | the values of `threats`, `placements` and `paired` |
//! | `choices` | which moves are worth showing |
//!
//! An *aside* is a part that an explanation can do without, such as a tempting move that fails. It
//! gets a small share of the time, and is left out if that is not enough.

mod answers;
mod choices;
mod commentary;
mod draw;
mod obstacles;
mod win;

use std::time::Duration;

use super::Gttt;
use crate::model::{
    ArgumentLine, AskedFact, Best, Explanations, Outcome, Rules, Solver, explain_fact_plainly,
    play_and_compare, verdict,
};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour};
use crate::text::{Text, text};

/// The most time for one aside.
const ASIDE: Duration = Duration::from_secs(5);

/// The most moves that show how the last move of a record is punished.
const LONGEST_PUNISHMENT: usize = 13;

type GtttLine = ArgumentLine<Gttt>;

impl Explanations for Gttt {
    fn explain_best(line: &mut GtttLine, search: &Search) -> Decided<()> {
        let game = line.game().clone();
        if game.outcome() != Outcome::Open {
            line.claim_best(game.final_value());
            commentary::describe_end(line);
            return Ok(());
        }
        let best = match game.best(&search.leaving(search.remaining() / 20)) {
            Ok(best) => best.value,
            Err(why) => {
                // The winner may be known though the length of the win is not.
                let Ok(winner) = game.winner(search) else { return Err(why) };
                line.say(verdict(winner.value));
                line.claim_best(winner.value);
                return Err(why);
            }
        };
        line.say(verdict(best));
        line.claim_best(best);
        match best.winner() {
            Some(winner) => win::explain(line, winner, search),
            None => draw::explain(line, search),
        }
    }

    fn explain_fact(
        line: &mut GtttLine,
        asked: &AskedFact<'_, Cell>,
        search: &Search,
    ) -> Decided<()> {
        explain_fact_plainly(line, asked, search)?;
        answers::give_reason(line, &asked.query.name.value, asked.value, search)
    }

    fn explain_move(line: &mut GtttLine, cell: Cell, search: &Search) -> Decided<()> {
        let missed_wins = line.game().threats_of(line.game().player(), search)?;
        play_and_compare(line, cell, search)?;
        if line.game().outcome() == Outcome::Open {
            let best = line.game().best(search)?.value;
            line.claim_best(best);
            commentary::describe_oversight(line, &missed_wins, search)?;
            line.say(verdict_after_move(best));
        }
        Self::show_punishment(line, search)
    }

    fn show_punishment(line: &mut GtttLine, search: &Search) -> Decided<()> {
        show_sequel(line, LONGEST_PUNISHMENT, search)
    }

    fn natural_moves(&self, search: &Search) -> Vec<Cell> {
        choices::distinct_moves(self, &[], search)
    }

    fn play_with_remarks(
        line: &mut GtttLine,
        cell: Cell,
        attacker: Colour,
        search: &Search,
    ) -> Decided<()> {
        commentary::play(line, cell, attacker, search)
    }
}

/// States the value after a move. A length needs saying that it no longer counts that move.
fn verdict_after_move(best: Best) -> Text {
    let Best::Within(..) = best else { return verdict(best) };
    let value = best.in_words();
    text!("Counting from here, {value}.", "この局面から数えると、{value}です。"; value)
}

/// Shows in at most `most_moves` what comes of the last move: the win that follows, or how its
/// player is held to a draw.
fn show_sequel(line: &mut GtttLine, most_moves: usize, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    if game.outcome() != Outcome::Open {
        commentary::describe_end(line);
        return Ok(());
    }
    match game.winner(search)?.value.winner() {
        Some(winner) => win::play_out(line, winner, most_moves, search),
        None => {
            let is_contender = game.terms.can_win(game.last_player());
            let attacker =
                if is_contender { game.last_player() } else { game.last_player().other() };
            draw::play_defence(line, attacker, most_moves, search)
        }
    }
}

/// Runs an aside, and gives its result if there was time for it.
fn aside<T>(search: &Search, work: impl FnOnce(&Search) -> Decided<T>) -> Option<T> {
    let share = ASIDE.min(search.remaining() / 6);
    work(&search.ending_within(share)).ok()
}
