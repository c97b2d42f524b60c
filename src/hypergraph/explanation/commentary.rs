//! Says what one move does: the threats that it makes or blocks, or the set that it completes.
//!
//! A *threat* is a cell on which one more stone would win, and a *fork* is a cell on which a stone
//! would make two threats. The *attacker* is the player whose attempt to win is being shown.

use super::OwnArguments;
use crate::model::{ArgumentLine, Outcome, Solver};
use crate::search::{Decided, Search};
use crate::syntax::Colour;
use crate::text::{Text, joined, text};

/// The most alternatives that a sentence lists.
const MOST_LISTED: usize = 4;

/// Plays a move, claims its threats, and says what it does if that is worth saying.
pub(super) fn play<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    cell: &G::Move,
    attacker: Colour,
    search: &Search,
) -> Decided<()> {
    let before = line.game().clone();
    line.play(cell.clone());
    let after = line.game().clone();
    if after.outcome() != Outcome::Open {
        describe_end(line);
        return Ok(());
    }
    let player = before.player();
    if after.player() == player {
        // A turn of several stones is described once it is over.
        return Ok(());
    }

    let mut remarks = Vec::from_iter(block_remark(&before, cell, search)?);
    // A threat means nothing if the other player can win first.
    let stones = after.turn_sizes().of(player.other()) as usize;
    if after.short_needs(player.other(), stones, search)?.is_empty() {
        let threats = after.threats_of(player, search)?;
        if !threats.is_empty() && !after.has_endless_threats() {
            line.claim("threats", after.written(threats.clone()));
        }
        if !after.alternates() {
            remarks.extend(turn_remark(&after, search)?);
        } else if threats.len() == 1 && !remarks.is_empty() {
            let threat = after.write(threats[0].clone());
            remarks.push(text!(
                "That threatens {threat} in turn.",
                "これが逆に {threat} の狙いになります。"
            ));
        } else if !threats.is_empty() {
            remarks.push(threat_remark(&after, &threats));
        } else if player == attacker || remarks.is_empty() {
            remarks.extend(fork_remark(&before, cell, attacker, search)?);
        }
    }
    if !remarks.is_empty() {
        line.say(Text::paragraph(remarks));
    }
    Ok(())
}

/// Claims the result of a finished game, and says how it came about.
pub(super) fn describe_end<G: OwnArguments>(line: &mut ArgumentLine<G>) {
    line.claim_result();
    let game = line.game();
    let sentence = match (game.outcome(), game.completed_set()) {
        (Outcome::Won(winner), Some(mut cells)) => {
            let winner = winner.in_words();
            cells.sort_unstable();
            let cells = together(game, &cells);
            text!("{winner} has completed {cells}, and wins.", "{winner}が {cells} を完成させて勝ちです。"; winner)
        }
        _ => text!(
            "The board is full and nobody has won, so it is a draw.",
            "どちらも勝てないまま盤が埋まり、引き分けです。"
        ),
    };
    line.say(sentence);
}

/// Says what the last move has overlooked, if that is a win at once for either player.
/// `missed_wins` were the threats of its own player before it.
pub(super) fn describe_oversight<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    missed_wins: &[G::Move],
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let player = game.last_player();
    let name = player.in_words();
    let dangers = game.threats_of(player.other(), search)?;
    if !missed_wins.is_empty() {
        let cells = any_of(&game, missed_wins);
        line.say(text!(
            "{name} could have won at once, at {cells}.",
            "{name}は {cells} に打てば、すぐに勝てました。";
            name, cells
        ));
    } else if !dangers.is_empty() && game.player() != player {
        let other = player.other().in_words();
        let cells = any_of(&game, &dangers);
        line.say(text!(
            "It leaves {other} free to win at {cells}.",
            "{other}の {cells} の狙いが残ったままです。";
            other, cells
        ));
    }
    Ok(())
}

/// Says that a move blocks a threat, if it does.
fn block_remark<G: OwnArguments>(
    before: &G,
    cell: &G::Move,
    search: &Search,
) -> Decided<Option<Text>> {
    let mut dangers = before.threats_of(before.player().other(), search)?;
    if !dangers.contains(cell) {
        return Ok(None);
    }
    dangers.retain(|danger| danger != cell);
    let player = before.player().in_words();
    let cell = before.write(cell.clone());
    let Some(open) = dangers.into_iter().next() else {
        // With turns of several stones, a player may have had other ways to meet the threat.
        return Ok(Some(if before.alternates() {
            text!("{player} has to block at {cell}.", "{player}は {cell} で止めるしかありません。"; player)
        } else {
            text!("{player} blocks {cell}.", "{player}は {cell} を止めます。"; player)
        }));
    };
    let open = before.write(open);
    Ok(Some(text!(
        "{player} blocks {cell}, but {open} is still open.",
        "{player}は {cell} を止めますが、{open} が残ります。";
        player
    )))
}

/// Describes the threats of the player who has just moved, where each turn is one stone.
fn threat_remark<G: OwnArguments>(game: &G, threats: &[G::Move]) -> Text {
    let player = game.last_player().in_words();
    let other = game.player().in_words();
    let cells = any_of(game, threats);
    match threats.len() {
        1 => {
            text!("{player} threatens to win at {cells}.", "{player}は次に {cells} で勝つ狙いです。"; player, cells)
        }
        2 => text!(
            "A double threat: {player} wins at {cells}, and {other} can block only one.",
            "両狙いです。{player}は {cells} で勝て、{other}は片方しか止められません。";
            player, cells, other
        ),
        count => text!(
            "{player} has {count} threats at once, and {other} can block only one.",
            "{player}の狙いは {count} か所あり、{other}は一つしか止められません。";
            player, other
        ),
    }
}

/// Says how the player who has just ended a turn could win in the next, which has several stones.
fn turn_remark<G: OwnArguments>(game: &G, search: &Search) -> Decided<Option<Text>> {
    let stones = game.turn_sizes().of(game.last_player());
    let mut needs =
        Vec::from_iter(game.short_needs(game.last_player(), stones as usize, search)?);
    if needs.is_empty() {
        return Ok(None);
    }
    needs.sort_by_key(Vec::len);
    let player = game.last_player().in_words();
    let other = game.player().in_words();
    let example = together(game, &needs[0]);
    // The remark is still true, if weaker, when this is undecided.
    let is_decisive = game.wins_within(game.last_player(), stones.into(), search).unwrap_or(false);
    Ok(Some(if is_decisive {
        text!(
            "{player} can win next turn with {example} or elsewhere, and {other} cannot block every way.",
            "{player}は次の手番に {example} などで勝て、{other}はすべてを止めることはできません。";
            player, other
        )
    } else if needs.len() > 1 {
        text!(
            "{player} threatens to win next turn with {example}, and in other ways.",
            "{player}は次の手番に {example} などで勝つ狙いです。";
            player
        )
    } else {
        text!(
            "{player} threatens to win next turn with {example}.",
            "{player}は次の手番に {example} で勝つ狙いです。";
            player
        )
    }))
}

/// Says that a move with no threat prepares a fork for the attacker, or takes one away.
fn fork_remark<G: OwnArguments>(
    before: &G,
    cell: &G::Move,
    attacker: Colour,
    search: &Search,
) -> Decided<Option<Text>> {
    let name = attacker.in_words();
    if before.player() != attacker {
        if !before.forks_of(attacker, search)?.contains(cell) {
            return Ok(None);
        }
        let defender = attacker.other().in_words();
        let cell = before.write(cell.clone());
        return Ok(Some(text!(
            "{defender} takes {cell}, where {name} would have made a double threat.",
            "{defender}は、{name}に打たれると両狙いになる {cell} を先に取ります。";
            defender, name
        )));
    }
    let after = before.after(cell.clone()).expect("the move has been played");
    let forks = after.forks_of(attacker, search)?;
    if forks.is_empty() {
        return Ok(None);
    }
    let cells = any_of(before, &forks);
    Ok(Some(text!(
        "{name} prepares a double threat, at {cells}.",
        "{name}は次に {cells} に打って両狙いにする構えです。";
        name, cells
    )))
}

/// Lists cells that belong together, as in `a1 b2 c3`.
pub(super) fn together<G: OwnArguments>(game: &G, cells: &[G::Move]) -> String {
    joined(cells.iter().map(|cell| game.write(cell.clone())), " ")
}

/// Lists alternatives, as in "a1, b2 or c3". There must be at least one.
fn any_of<G: OwnArguments>(game: &G, cells: &[G::Move]) -> Text {
    let mut names: Vec<_> =
        cells.iter().take(MOST_LISTED).map(|cell| game.write(cell.clone())).collect();
    if cells.len() > MOST_LISTED {
        names.truncate(2);
        let english = joined(&names, ", ");
        // The Japanese ends with a cell, since a space follows it in each sentence.
        let japanese = joined(&names, " や ");
        return text!("{english} or elsewhere", "たとえば {japanese}");
    }
    let japanese = joined(&names, " か ");
    let last = names.pop().expect("there is at least one cell");
    if names.is_empty() {
        return Text::verbatim(last);
    }
    let others = joined(&names, ", ");
    text!("{others} or {last}", "{japanese}")
}
