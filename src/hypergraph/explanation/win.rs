//! Explains a win: the key move, the line of best play, and why other moves fail.
//!
//! The *key move* is the winner's first. A line is *forcing* if each of the winner's moves makes a
//! threat, which is a cell on which one more stone would win.

use std::slice;

use super::{OwnArguments, aside, commentary, show_sequel};
use crate::model::{ArgumentLine, Best, Solver, verdict};
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::{Text, counted, text};

/// The most moves that follow a move in a variation.
pub(super) const LONGEST_SEQUEL: usize = 7;
/// The most moves of the main line that are shown. A longer win stops there, with its value.
const LONGEST_LINE: usize = 25;
/// A main line of more moves than this leaves no room on a screen for other defences.
const LONGEST_LINE_WITH_DEFENCES: usize = 13;
/// How many natural moves are tried in the search for one that fails.
const MOST_TRIED: usize = 12;
/// A move is tempting if fewer than this many others are more natural.
const TEMPTING: usize = 3;
/// On a board of more cells, it costs too much to list every best move.
pub(super) const MOST_CELLS_FOR_BEST_MOVES: usize = 36;

/// Explains the win of `winner`, whose value has been stated.
pub(super) fn explain<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    winner: Colour,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let Some(play) = game.best_play(search)? else { return Ok(()) };
    let moves: Vec<G::Move> = play.collect();
    if game.player() == winner && moves.len() > 1 {
        introduce_key(line, &moves, search)?;
        aside(search, |search| show_natural_failure(line, &moves, search));
    } else if game.player() != winner {
        let loser = game.player().in_words();
        let defence = game.write(moves[0].clone());
        line.say(text!(
            "Every move of {loser}'s loses, and none holds out longer than {defence}.",
            "{loser}はどこに打っても負けで、{defence} より長く粘れる手はありません。";
            loser
        ));
    }

    let mut may_show_defence = moves.len() <= LONGEST_LINE_WITH_DEFENCES;
    for cell in moves.iter().take(LONGEST_LINE) {
        let game = line.game();
        if may_show_defence && game.player() != winner && !faces_threat(game, search)? {
            aside(search, |search| show_other_defence(line, cell, search));
            may_show_defence = false;
        }
        commentary::play(line, cell, winner, search)?;
    }
    state_what_is_left(line, winner, &moves[moves.len().min(LONGEST_LINE)..]);
    Ok(())
}

/// Plays a win out if it takes at most `most_moves`, and otherwise as far as the winner's next turn.
pub(super) fn play_out<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    winner: Colour,
    most_moves: usize,
    search: &Search,
) -> Decided<()> {
    let Some(play) = line.game().best_play(search)? else { return Ok(()) };
    let moves: Vec<G::Move> = play.collect();
    let mut rest = &moves[..];
    while let [cell, later @ ..] = rest {
        let player = line.game().player();
        commentary::play(line, cell, winner, search)?;
        rest = later;
        let has_ended_turn = player == winner && line.game().player() != winner;
        let has_no_room = moves.len() - rest.len() == most_moves;
        if moves.len() > most_moves && (has_ended_turn || has_no_room) {
            break;
        }
    }
    state_what_is_left(line, winner, rest);
    Ok(())
}

/// States the value of the position, unless the `rest` of best play is nothing.
fn state_what_is_left<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    winner: Colour,
    rest: &[G::Move],
) {
    if !rest.is_empty() {
        let moves_left = line.game().stones_among_next(rest.len(), winner);
        let best = Best::Within(winner, moves_left);
        line.claim_best(best);
        line.say(verdict(best));
    }
}

/// Whether the player to move would lose in the other's next turn if they did nothing about it.
pub(super) fn faces_threat<G: OwnArguments>(game: &G, search: &Search) -> Decided<bool> {
    let other = game.player().other();
    let stones = game.turn_sizes().of(other) as usize;
    Ok(!game.short_needs(other, stones, search)?.is_empty())
}

/// Names the first of the winner's best `moves`, and says what else would do.
fn introduce_key<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    moves: &[G::Move],
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let key = game.write(moves[0].clone());
    let is_small = game.cell_count().is_some_and(|n| n <= MOST_CELLS_FOR_BEST_MOVES);
    let best_moves = if is_small { aside(search, |search| game.best_moves(search)) } else { None };
    let legal_moves = game.legal_moves().map(|moves| moves.len());
    line.say(match best_moves.as_ref().map(Vec::len) {
        count @ Some(2..) if count == legal_moves => text!(
            "Every move wins as quickly as any other, so take {key}.",
            "どこに打っても同じ手数で勝てるので、{key} に打つことにします。"
        ),
        Some(1) => text!(
            "The key move is {key}, and no other wins so quickly.",
            "決め手は {key} で、これほど早く勝てる手はほかにありません。"
        ),
        Some(count) => text!(
            "The key move is {key}, one of {count} that win so quickly.",
            "決め手は {key} です。同じ手数で勝てる手は、全部で {count} 通りあります。"
        ),
        None => text!("The key move is {key}.", "決め手は {key} です。"),
    });
    if let Some(best_moves) = best_moves {
        line.claim("best-moves", game.written(best_moves));
    }
    if is_forcing(&game, moves, search)? {
        line.say(text!(
            "It starts a forcing line: each move threatens to win, until one makes two threats at once.",
            "ここからは、次に勝つ狙いを続けて受けを強制し、最後に両狙いをかけます。"
        ));
    }
    Ok(())
}

/// Whether the winner's `moves` are single threats, at least one, and then a double threat.
fn is_forcing<G: OwnArguments>(game: &G, moves: &[G::Move], search: &Search) -> Decided<bool> {
    if !game.alternates() {
        return Ok(false);
    }
    let winner = game.player();
    let mut game = game.clone();
    let mut threat_counts = Vec::new();
    for cell in &moves[..moves.len() - 1] {
        game = game.after(cell.clone()).expect("best play is legal");
        if game.player() != winner {
            threat_counts.push(game.threats_of(winner, search)?.len());
        }
    }
    let Some((&last, singles)) = threat_counts.split_last() else { return Ok(false) };
    Ok(last == 2 && !singles.is_empty() && singles.iter().all(|&count| count == 1))
}

/// Shows the most natural move that does not win as quickly as the best `moves` do.
fn show_natural_failure<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    moves: &[G::Move],
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let winner = game.player();
    let length = game.stones_among_next(moves.len(), winner);
    let others = game.distinct_moves(&moves[..1], search);
    for (rank, cell) in others.into_iter().take(MOST_TRIED).enumerate() {
        let Some(after) = game.after(cell.clone()) else { continue };
        if !after.wins_within(winner, length - 1, search)? {
            return show_failure(line, cell, rank, search);
        }
    }
    Ok(())
}

/// Adds a variation on a move that is worse than the best, and than which `rank` others are more
/// natural.
pub(super) fn show_failure<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    cell: G::Move,
    rank: usize,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let best = game.after(cell.clone()).expect("the move is legal").best(search)?.value;
    let outcome = failure_in_words(best.with_move(Some(game.player())), game.player());
    let action = game.write(cell.clone());
    let sentence = if rank < TEMPTING {
        text!("{action} is tempting, but it {outcome}.", "{action} も打ちたくなる手ですが、{outcome}。"; outcome)
    } else {
        text!("Not every move will do: {action} {outcome}.", "どこでもよいわけではなく、{action} では{outcome}。"; outcome)
    };
    line.variation(|line| {
        line.play(cell);
        line.claim_best(best);
        line.say(sentence);
        // A slower win teaches nothing that the main line does not.
        if best.winner() == Some(game.player()) {
            return Ok(());
        }
        show_sequel(line, LONGEST_SEQUEL, search)
    })
}

/// Says what a worse move of `player` gives, where `value` is counted from before that move.
fn failure_in_words(value: Best, player: Colour) -> Text {
    match value {
        Best::Within(winner, moves) if winner == player => {
            let moves = counted(moves, "move", "手");
            text!("takes {moves} in all to win", "勝つまでに全部で {moves}かかります"; moves)
        }
        Best::Draw => text!("only draws", "引き分けにしかなりません"),
        _ => text!("loses", "負けになります"),
    }
}

/// Shows the most natural defence other than the `best` one, and how that loses.
fn show_other_defence<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    best: &G::Move,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let Some(cell) = game.distinct_moves(slice::from_ref(best), search).into_iter().next() else {
        return Ok(());
    };
    let Some(after) = game.after(cell.clone()) else { return Ok(()) };
    let value = after.best(search)?.value;
    let action = game.write(cell.clone());
    let in_words = value.in_words();
    line.variation(|line| {
        line.play(cell);
        line.claim_best(value);
        line.say(text!(
            "The defence {action} fails too: {in_words}.",
            "{action} と受けても、{in_words}です。";
            in_words
        ));
        show_sequel(line, LONGEST_SEQUEL, search)
    })
}
