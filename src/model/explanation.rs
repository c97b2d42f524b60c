//! How a game says why a value holds.
//!
//! Every method of [`Explanations`] has a default that is sound for any game: it states the value,
//! and shows best play. A game overrides a method to give the argument that a teacher would give,
//! and may still call the default, which is the function `…_plainly` of the same name.

use super::{ArgumentLine, Best, FactValue, Notation, Outcome, Pictures, Solver};
use crate::search::{Decided, Search};
use crate::syntax::{Colour, Query};
use crate::text::{Text, plural, text};

/// The most moves of best play that a plain explanation shows. Those of a game for one are packed
/// ten to a line, so this many still fit a screen.
const MOST_MOVES: usize = 200;

/// The most moves and choices of a plain punishment.
const LONGEST_PUNISHMENT: usize = 12;

/// Argues for a game's values. An empty `impl` gets the plain explanations.
///
/// Each method adds to `line`, from the position that it has reached. All that is added must be
/// true at once, since the argument so far is still shown if the search then runs out.
pub(crate) trait Explanations: Solver + Notation + Pictures {
    /// States and claims `best`, and shows why it holds. The game may be over.
    fn explain_best(line: &mut ArgumentLine<Self>, search: &Search) -> Decided<()> {
        explain_best_plainly(line, search)
    }

    /// Plays the moves that lead to a problem's position, and then states, claims and explains the
    /// value that the problem asks for.
    fn explain_fact(
        line: &mut ArgumentLine<Self>,
        asked: &AskedFact<'_, Self::Move>,
        search: &Search,
    ) -> Decided<()> {
        explain_fact_plainly(line, asked, search)
    }

    /// Plays a legal move, and shows why it is worse than the best, or else that it is not.
    fn explain_move(line: &mut ArgumentLine<Self>, mv: Self::Move, search: &Search) -> Decided<()> {
        explain_move_plainly(line, mv, search)
    }

    /// Shows in a few moves how the mistake that has just been made is punished. Annotation keeps
    /// the moves with some of their claims, and none of the sentences.
    fn show_punishment(line: &mut ArgumentLine<Self>, search: &Search) -> Decided<()> {
        show_punishment_plainly(line, search)
    }

    /// Lists the moves that an example might show, the most natural first. A proof's strategy is
    /// played against them.
    fn natural_moves(&self, _search: &Search) -> Vec<Self::Move> {
        self.legal_moves().unwrap_or_default()
    }

    /// Plays a legal move of such an example, in which `attacker` is trying to win, and says what it
    /// does. If it ends the game, this claims the result.
    fn play_with_remarks(
        line: &mut ArgumentLine<Self>,
        mv: Self::Move,
        _attacker: Colour,
        _search: &Search,
    ) -> Decided<()> {
        line.play(mv);
        if line.game().outcome() != Outcome::Open {
            line.claim_result();
        }
        Ok(())
    }
}

/// The fact that a problem asks for, and its value.
pub(crate) struct AskedFact<'a, M> {
    pub(crate) query: &'a Query,
    /// The description of the fact, from the game's table.
    pub(crate) about: &'a Text,
    pub(crate) value: &'a FactValue,
    /// The moves from the start of the argument to the position that is asked about. They begin
    /// with the last move that called for a choice, since the stages of that choice are what a
    /// student has to work out. There are none if no move did, or if the fact takes a solver.
    pub(crate) moves: Vec<M>,
}

/// Gives a whole sentence that states a position's value.
pub(crate) fn verdict(best: Best) -> Text {
    match best {
        Best::Turns(0) => text!("The board is cleared.", "クリアしています。"),
        Best::Turns(turns) => {
            let ending = plural(turns);
            text!(
                "The board can be cleared in {turns} more turn{ending}, and no fewer.",
                "あと {turns} 手でクリアでき、それより少ない手数ではできません。"
            )
        }
        Best::Impossible => text!("The board cannot be cleared.", "クリアはできません。"),
        Best::Draw => text!("With best play, the game is a draw.", "最善を尽くすと引き分けです。"),
        Best::Within(_, 0) => {
            let value = best.in_words();
            text!("The game is over, and {value}.", "終局で、{value}です。"; value)
        }
        Best::Within(..) | Best::Lead(..) | Best::Wins(_) => {
            let value = best.in_words();
            text!("With best play, {value}.", "最善を尽くすと、{value}です。"; value)
        }
    }
}

/// States `best`, with the solver's reason if it has one, and shows best play if that is short.
pub(crate) fn explain_best_plainly<G: Explanations>(
    line: &mut ArgumentLine<G>,
    search: &Search,
) -> Decided<()> {
    let best = line.game().best(search)?;
    line.say(verdict(best.value));
    line.claim_best(best.value);
    if let Some(setting) = best.setting {
        line.require_setting(setting);
    }
    if let Some(reason) = best.reason {
        line.say(text!("The reason: {reason}.", "理由: {reason}。"; reason));
    }

    let is_too_long = matches!(best.value, Best::Turns(turns) if turns > MOST_MOVES as u64);
    if is_too_long || line.game().outcome() != Outcome::Open {
        return Ok(());
    }
    let Some(play) = line.game().best_play(search)? else { return Ok(()) };
    let moves: Vec<G::Move> = play.take(MOST_MOVES + 1).collect();
    if moves.is_empty() || moves.len() > MOST_MOVES {
        return Ok(());
    }
    line.say(text!("Here is one line of best play.", "最善の手順の一つを示します。"));
    for mv in moves {
        line.play(mv);
    }
    line.claim_result();
    Ok(())
}

/// Plays the moves with the caption of each stage, and states the value. The facts that games
/// share about perfect play are explained as `best` is.
pub(crate) fn explain_fact_plainly<G: Explanations>(
    line: &mut ArgumentLine<G>,
    asked: &AskedFact<'_, G::Move>,
    search: &Search,
) -> Decided<()> {
    let AskedFact { query, about, value, moves } = asked;
    let name = query.name.value.as_str();
    if name == "best" {
        return G::explain_best(line, search);
    }
    for mv in moves {
        play_in_stages(line, mv.clone());
    }
    line.say(text!(
        "The problem asks for `{query}` ({about}). The answer is {value}.",
        "問われているのは `{query}`（{about}）で、答えは {value} です。";
        about
    ));
    line.claim(query, (*value).clone());
    if matches!(name, "winner" | "best-moves" | "winning-moves") {
        G::explain_best(line, search)?;
    }
    Ok(())
}

/// Plays a legal move, and then gives the caption of each of its stages.
fn play_in_stages<G: Explanations>(line: &mut ArgumentLine<G>, mv: G::Move) {
    let mut captions = Vec::new();
    let mut game = line.game().clone();
    // `ArgumentLine::play` is what refuses an illegal move.
    let _ = game.play(mv.clone(), &mut |stage, event| captions.extend(stage.narrate(&event)));
    line.play(mv);
    for caption in captions {
        line.say(caption);
    }
}

/// Compares `best` before and after a move, shows a better move if there is one, and explains the
/// position that the move gives.
pub(crate) fn explain_move_plainly<G: Explanations>(
    line: &mut ArgumentLine<G>,
    mv: G::Move,
    search: &Search,
) -> Decided<()> {
    play_and_compare(line, mv, search)?;
    G::explain_best(line, search)
}

/// Shows the start of best play, and claims what it leads to. A game for one has no opponent to
/// punish a mistake.
pub(crate) fn show_punishment_plainly<G: Explanations>(
    line: &mut ArgumentLine<G>,
    search: &Search,
) -> Decided<()> {
    if line.game().decider().is_none() {
        return Ok(());
    }
    let Some(play) = line.game().best_play(search)? else { return Ok(()) };
    for mv in play.take(LONGEST_PUNISHMENT) {
        line.play(mv);
    }
    line.claim_best(line.game().best(search)?.value);
    Ok(())
}

/// States `best`, shows a better move than `mv` if there is one, and then plays `mv` and says what
/// it costs.
pub(crate) fn play_and_compare<G: Explanations>(
    line: &mut ArgumentLine<G>,
    mv: G::Move,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let player = game.decider();
    let action = game.write(mv.clone());
    let after = game.after(mv.clone()).expect("the move is legal");
    let value_before = game.best(search)?.value;
    let value_after = after.best(search)?.value.with_move(player);
    line.say(verdict(value_before));
    line.claim_best(value_before);

    // A greater rank is a worse value for the player.
    if value_after.rank(player) <= value_before.rank(player) {
        line.play(mv);
        line.say(text!(
            "`{action}` is no mistake, since no move does better.",
            "`{action}` は悪手ではありません。これより良い手はないからです。"
        ));
        return Ok(());
    }

    let better = game.best_play(search)?.and_then(|mut play| play.next());
    if let Some(better) = better {
        let better_action = game.write(better.clone());
        line.variation(|line| -> Decided<()> {
            line.play(better);
            line.claim_best(line.game().best(search)?.value);
            line.say(text!(
                "`{better_action}` is a best move.",
                "`{better_action}` が最善手です。"
            ));
            Ok(())
        })?;
    }
    line.play(mv);
    line.say(mistake(&action.to_string(), value_before, value_after));
    Ok(())
}

/// Says what a mistaken move has cost. Both values are counted from before the move.
fn mistake(action: &str, before: Best, after: Best) -> Text {
    let cost = match (before, after) {
        (Best::Turns(fewest), Best::Turns(turns)) => {
            let wasted = turns - fewest;
            let ending = plural(wasted);
            text!("it wastes {wasted} turn{ending}", "{wasted} 手の損になります")
        }
        (_, Best::Impossible) => text!("it is a dead end", "行き詰まります"),
        (_, Best::Draw) => {
            text!("it lets the win slip to a draw", "勝ちを逃して引き分けになります")
        }
        (Best::Draw, _) => text!("it turns a draw into a loss", "引き分けのはずが負けになります"),
        _ if before.winner() != after.winner() => {
            text!("it turns a win into a loss", "勝ちのはずが負けになります")
        }
        (Best::Within(_, best), Best::Within(_, moves)) if moves > best => {
            text!("it still wins, but more slowly", "勝ちは変わりませんが、手数が延びます")
        }
        (Best::Within(..), _) => {
            text!("it loses sooner than the best move does", "負けが早まります")
        }
        (Best::Lead(_, best), Best::Lead(_, lead)) if lead < best => {
            text!("it still wins, but by less", "勝ちは変わりませんが、差が縮まります")
        }
        _ => text!("it loses by more than the best move does", "負けの差が広がります"),
    };
    text!("`{action}` is a mistake: {cost}.", "`{action}` は悪手で、{cost}。"; cost)
}
