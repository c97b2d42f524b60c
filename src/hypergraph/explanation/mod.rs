//! Says why a position is won or drawn, as a teacher would.
//!
//! | file | job |
//! | --- | --- |
//! | `win` | the key move, the line, and why other moves fail |
//! | `draw` | the simplest argument that stops each player, or else the main defences |
//! | `obstacles` | those arguments that need no move: pairs, and counting |
//! | `commentary` | what one move does: its threats, its block, or the set that it completes |
//! | `answers` | the values of `threats` and `paired` |
//!
//! A game adds its [`OwnArguments`] to these. A game of avoidance gets only the plain explanations,
//! since every argument here takes a stone to help its owner.
//!
//! An *aside* is a part that an explanation can do without, such as a tempting move that fails. It
//! gets a small share of the time, and is left out if that is not enough.

mod answers;
mod commentary;
mod draw;
mod obstacles;
mod win;

use std::time::Duration;

use super::StoneGame;
use crate::model::{
    ArgumentLine, AskedFact, Best, Explanations, Outcome, Solver, explain_best_plainly,
    explain_fact_plainly, explain_move_plainly, play_and_compare, show_punishment_plainly, verdict,
};
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::{Text, text};

/// The most time for one aside.
const ASIDE: Duration = Duration::from_secs(5);

/// The most moves that show how the last move of a record is punished.
const LONGEST_PUNISHMENT: usize = 13;

/// The arguments that rest on what a game's cells look like. Each method adds its argument to the line
/// if that holds, and by default has none.
pub(crate) trait OwnArguments: StoneGame {
    /// Says that the settings leave no set at all, and returns whether they do.
    fn say_that_no_set_fits(_line: &mut ArgumentLine<Self>) -> bool {
        false
    }

    /// Claims that each player has so many sets, if the game has a fact for that.
    fn claim_count_of_sets(_line: &mut ArgumentLine<Self>, _count: u64) {}

    /// Argues that a pairing of the whole board stops some of `attackers`, and gives the others.
    fn stop_by_a_tile(
        _line: &mut ArgumentLine<Self>,
        attackers: &[Colour],
        _search: &Search,
    ) -> Decided<Vec<Colour>> {
        Ok(attackers.to_vec())
    }

    /// Argues with no search that `attacker` cannot win, and returns whether it has.
    fn stop_by_an_obstacle(_line: &mut ArgumentLine<Self>, _attacker: Colour) -> bool {
        false
    }

    /// Argues that the player to move cannot win even an easier game, and returns whether it has.
    fn stop_by_a_smaller_game(_line: &mut ArgumentLine<Self>, _search: &Search) -> Decided<bool> {
        Ok(false)
    }

    /// Says why the game's own fact called `name` has the value that has just been claimed.
    fn give_reason(_line: &mut ArgumentLine<Self>, _name: &str) {}
}

impl<G: OwnArguments> Explanations for G {
    fn explain_best(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
        if line.game().is_avoidance() {
            return explain_best_plainly(line, search);
        }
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
        line: &mut ArgumentLine<G>,
        asked: &AskedFact<'_, G::Move>,
        search: &Search,
    ) -> Decided<()> {
        explain_fact_plainly(line, asked, search)?;
        answers::give_reason(line, &asked.query.name.value, asked.value, search)
    }

    fn explain_move(line: &mut ArgumentLine<G>, cell: G::Move, search: &Search) -> Decided<()> {
        if line.game().is_avoidance() {
            return explain_move_plainly(line, cell, search);
        }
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

    fn show_punishment(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
        if line.game().is_avoidance() {
            return show_punishment_plainly(line, search);
        }
        show_sequel(line, LONGEST_PUNISHMENT, search)
    }

    fn natural_moves(&self, search: &Search) -> Vec<G::Move> {
        self.distinct_moves(&[], search)
    }

    fn play_with_remarks(
        line: &mut ArgumentLine<G>,
        cell: G::Move,
        attacker: Colour,
        search: &Search,
    ) -> Decided<()> {
        commentary::play(line, &cell, attacker, search)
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
fn show_sequel<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    most_moves: usize,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    if game.outcome() != Outcome::Open {
        commentary::describe_end(line);
        return Ok(());
    }
    match game.winner(search)?.value.winner() {
        Some(winner) => win::play_out(line, winner, most_moves, search),
        None => {
            let is_contender = game.can_win(game.last_player());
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
