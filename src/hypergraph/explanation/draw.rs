//! Explains a draw, by showing for each player who might win how the other stops them.
//!
//! The player who is to be stopped is the *attacker*, and a move of theirs is a *try*. The simplest
//! argument that holds is given, in this order:
//!
//! 1. a game's own pairing of the whole board, no room to win, too few sets on the empty board, or
//!    pairs from this position;
//! 2. pairs after each try and its reply, if there are few tries up to symmetry;
//! 3. a game's own obstacle, too few open sets, or a smaller game that cannot be won;
//! 4. the main tries with their defences, which illustrate the search and prove nothing.

use super::win::{MOST_CELLS_FOR_BEST_MOVES, faces_threat, show_failure};
use super::{OwnArguments, aside, commentary, obstacles};
use crate::hypergraph::solver::free_pairs::Effort;
use crate::model::{ArgumentLine, Best, Outcome, Solver};
use crate::search::{Decided, Search};
use crate::syntax::{Aim, Colour};
use crate::text::text;

/// On a board of more cells, a pairing that repeats is easier to read than a list of pairs.
const MOST_CELLS_FOR_PAIRS: usize = 64;
/// The most forced moves with which an explanation starts.
const MOST_FORCED_MOVES: usize = 4;
/// The most moves that follow a try.
const LONGEST_DEFENCE: usize = 5;
/// The most moves that are added to those, so that a variation does not end on a threat.
const MOST_EXTRA_BLOCKS: usize = 6;
/// How many replies are tried in the search for one that leaves pairs.
const MOST_REPLIES: usize = 24;
/// How many of those replies are also tried with pairs whose cells are apart, which costs more.
const MOST_REPLIES_WITH_ANY_PAIRS: usize = 4;
/// The most cases of an argument by pairs, where a whole screen is free for it.
const MOST_CASES: usize = 6;

/// A defender's move, and pairs that stop the attacker after it.
struct PairedReply<C> {
    cell: C,
    pairs: Vec<[C; 2]>,
}

/// Explains a draw whose value has been stated.
pub(super) fn explain<G: OwnArguments>(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    if G::say_that_no_set_fits(line) {
        return Ok(());
    }
    say_who_can_win(line);

    let mut attackers = game.contenders();
    let is_large = game.cell_count().is_none_or(|cells| cells > MOST_CELLS_FOR_PAIRS);
    if game.stone_count() == 0 || is_large {
        attackers = G::stop_by_a_tile(line, &attackers, search)?;
    } else {
        play_forced_moves(line, search)?;
    }
    if game.is_endless() {
        attackers.retain(|&attacker| !G::stop_by_an_obstacle(line, attacker));
    }
    // The solver has no other way to find a draw on an infinite board.
    if game.is_endless() || attackers.is_empty() || line.game().outcome() != Outcome::Open {
        return Ok(());
    }
    if game.can_steal_a_strategy() {
        let first = game.player().in_words();
        let second = game.player().other().in_words();
        line.say(text!(
            "{second} cannot force a win, or {first} could play anywhere and then copy that strategy.",
            "{second}に必勝法はありません。あれば、{first}がどこかに一手打ってから同じ方法を使えるからです。";
            first, second
        ));
    }

    let mover = line.game().player();
    let most_cases = MOST_CASES / attackers.len();
    if !attackers.contains(&mover.other()) {
        return stop_mover(line, most_cases, search);
    }
    aside(search, |search| show_what_holds(line, search));
    if attackers.contains(&mover) {
        stop_mover(line, most_cases, search)?;
    }
    if obstacles::no_room(line, mover.other(), search)? {
        return Ok(());
    }
    while line.game().player() == mover && line.game().outcome() == Outcome::Open {
        let cell = holding_move(line.game(), search)?;
        let action = line.game().write(cell.clone());
        line.play(cell);
        if line.game().player() != mover {
            line.say(text!("{action} keeps the draw.", "{action} なら引き分けを保てます。"));
        }
    }
    stop_mover(line, most_cases, search)
}

/// Says so if the rules give one player no way to win, or neither.
fn say_who_can_win<G: OwnArguments>(line: &mut ArgumentLine<G>) {
    let mut players = Vec::from(Colour::BOTH);
    players.retain(|&player| line.game().can_win(player));
    match players[..] {
        [] => line.say(text!(
            "Neither player has a set to make, so nobody can win.",
            "どちらにも作るべき集合がないので、どちらも勝てません。"
        )),
        [only] => {
            let name = only.in_words();
            let other = only.other().in_words();
            line.say(text!(
                "Only {name} can win this game, so {other} has only to stop {name}.",
                "このゲームで勝てるのは{name}だけなので、{other}は{name}を止めれば十分です。";
                name, other
            ));
        }
        _ => {}
    }
}

/// Plays the blocks that the players are forced to make, one after another.
fn play_forced_moves<G: OwnArguments>(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
    for _ in 0..MOST_FORCED_MOVES {
        let game = line.game();
        let attacker = game.player().other();
        match &game.threats_of(attacker, search)?[..] {
            [threat] if game.alternates() => commentary::play(line, threat, attacker, search)?,
            _ => break,
        }
    }
    Ok(())
}

/// Says which moves keep the draw if some lose, and shows the most natural one that loses.
fn show_what_holds<G: OwnArguments>(line: &mut ArgumentLine<G>, search: &Search) -> Decided<()> {
    let game = line.game().clone();
    if game.cell_count().is_none_or(|cells| cells > MOST_CELLS_FOR_BEST_MOVES) {
        return Ok(());
    }
    let holding = game.best_moves(search)?;
    let moves = game.distinct_moves(&[], search);
    let Some(rank) = moves.iter().position(|cell| !holding.contains(cell)) else { return Ok(()) };
    let player = game.player().in_words();
    line.say(match &holding[..] {
        [only] => {
            let only = game.write(only.clone());
            text!(
                "{player} must play {only}, since every other move loses.",
                "{player}は {only} に打つしかなく、ほかの手はすべて負けです。";
                player
            )
        }
        _ => {
            let count = holding.len();
            text!(
                "{player} must take care: {count} moves keep the draw, and the others lose.",
                "{player}が引き分けを保てる手は {count} 通りで、ほかの手は負けです。";
                player
            )
        }
    });
    line.claim("best-moves", game.written(holding));
    show_failure(line, moves[rank].clone(), rank, search)
}

/// Shows that the player to move cannot win, in at most `most_cases` short variations.
fn stop_mover<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    most_cases: usize,
    search: &Search,
) -> Decided<()> {
    let attacker = line.game().player();
    if line.game().outcome() != Outcome::Open {
        commentary::describe_end(line);
        return Ok(());
    }
    if obstacles::no_room(line, attacker, search)? {
        return Ok(());
    }
    // On an empty board the count is quickest to read, and any pairs then give a defence to play.
    if line.game().stone_count() == 0 && obstacles::too_few_sets(line, search)? {
        if let Some(pairs) = obstacles::stopping_pairs(line.game(), Effort::Brief, search)? {
            line.say(text!(
                "There is also a defence that needs no counting.",
                "重みを数えずに済む守り方もあります。"
            ));
            obstacles::claim_pairs(line, &pairs);
        }
        return Ok(());
    }
    let is_shown = obstacles::pairs(line, search)?
        || aside(search, |search| pairs_after_each_try(line, most_cases, search)) == Some(true)
        || G::stop_by_an_obstacle(line, attacker)
        || obstacles::too_few_sets(line, search)?
        || aside(search, |search| G::stop_by_a_smaller_game(line, search)) == Some(true);
    if !is_shown {
        let name = attacker.in_words();
        line.say(text!(
            "{name} cannot force a win. No short argument was found, but a search shows it.",
            "{name}に必勝法はありません。短い論証は見つかりませんが、探索で確かめられます。";
            name
        ));
        // The defence to a try takes twice the room of a case.
        aside(search, |search| show_main_tries(line, most_cases / 2, search));
    }
    Ok(())
}

/// Argues that each try has a reply after which pairs stop the attacker, and says whether it has.
fn pairs_after_each_try<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    most_cases: usize,
    search: &Search,
) -> Decided<bool> {
    let game = line.game().clone();
    if game.is_endless() || !game.alternates() {
        return Ok(false);
    }
    let tries = game.distinct_moves(&[], search);
    if tries.len() > most_cases {
        return Ok(false);
    }
    let mut replies = Vec::new();
    for cell in &tries {
        let after = game.after(cell.clone()).expect("a try is legal");
        let Some(reply) = paired_reply(&after, search)? else { return Ok(false) };
        replies.push(reply);
    }

    let attacker = game.player().in_words();
    let defender = game.player().other().in_words();
    let count = tries.len();
    line.say(match count {
        _ if game.legal_moves().is_some_and(|moves| moves.len() == count) => text!(
            "{attacker} cannot win: whatever {attacker} plays, {defender} has a reply that leaves a pairing.",
            "{attacker}がどこに打っても、{defender}にはペアリングで守り切れる応手があります。";
            attacker, defender
        ),
        1 => text!(
            "By symmetry, all of {attacker}'s moves are alike, and {defender} has a reply that leaves a pairing.",
            "対称性から{attacker}の手はどれも同じで、{defender}にはペアリングで守り切れる応手があります。";
            attacker, defender
        ),
        _ => text!(
            "Up to symmetry {attacker} has {count} moves, and each has a reply that leaves a pairing.",
            "対称なものを除くと{attacker}の手は {count} 通りで、どれにもペアリングで守り切れる応手があります。";
            attacker
        ),
    });
    for (cell, reply) in tries.into_iter().zip(replies) {
        line.variation(|line| {
            line.play(cell);
            line.play(reply.cell);
            obstacles::claim_pairs(line, &reply.pairs);
        });
    }
    Ok(true)
}

/// Finds a move after which pairs stop the other player.
fn paired_reply<G: OwnArguments>(
    game: &G,
    search: &Search,
) -> Decided<Option<PairedReply<G::Move>>> {
    if game.is_endless() || !game.alternates() {
        return Ok(None);
    }
    let replies = game.distinct_moves(&[], search);
    let attempts =
        [(Effort::Neighbours, MOST_REPLIES), (Effort::Brief, MOST_REPLIES_WITH_ANY_PAIRS)];
    for (effort, most_replies) in attempts {
        for cell in replies.iter().take(most_replies) {
            search.check()?;
            let after = game.after(cell.clone()).expect("a reply is legal");
            if after.completed_set().is_none()
                && let Some(pairs) = obstacles::stopping_pairs(&after, effort, search)?
            {
                return Ok(Some(PairedReply { cell: cell.clone(), pairs }));
            }
        }
    }
    Ok(None)
}

/// Finds a move that keeps the draw. One that leaves pairs is preferred, since it ends the argument.
fn holding_move<G: OwnArguments>(game: &G, search: &Search) -> Decided<G::Move> {
    match aside(search, |search| paired_reply(game, search)).flatten() {
        Some(reply) => Ok(reply.cell),
        None => drawing_move(game, search),
    }
}

/// Finds the most natural move that keeps the draw of an unfinished game.
fn drawing_move<G: OwnArguments>(game: &G, search: &Search) -> Decided<G::Move> {
    for cell in game.ranked_moves(search) {
        if keeps_draw(game, &cell, search)? {
            return Ok(cell);
        }
    }
    unreachable!("a drawn game on a finite board has a move that keeps the draw")
}

fn keeps_draw<G: OwnArguments>(game: &G, cell: &G::Move, search: &Search) -> Decided<bool> {
    let after = game.after(cell.clone()).expect("a ranked move is legal");
    after.meets(Aim::Draw, game.player(), search)
}

/// Shows the most natural tries that do not lose, each with its defence.
fn show_main_tries<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    wanted: usize,
    search: &Search,
) -> Decided<()> {
    let game = line.game().clone();
    let attacker = game.player();
    let name = attacker.in_words();
    let is_forced = faces_threat(&game, search)?;
    let mut shown = 0;
    for cell in game.distinct_moves(&[], search) {
        if shown == wanted {
            break;
        }
        if !keeps_draw(&game, &cell, search)? {
            continue;
        }
        shown += 1;
        let action = game.write(cell.clone());
        line.variation(|line| {
            commentary::play(line, &cell, attacker, search)?;
            if !is_forced {
                line.say(text!(
                    "{action} is one of {name}'s main tries.",
                    "{action} は{name}の有力な手の一つです。";
                    name
                ));
            }
            play_defence(line, attacker, LONGEST_DEFENCE, search)
        })?;
    }
    Ok(())
}

/// Plays on from a drawn position until a simple argument stops the attacker, or for `most_moves`.
pub(super) fn play_defence<G: OwnArguments>(
    line: &mut ArgumentLine<G>,
    attacker: Colour,
    most_moves: usize,
    search: &Search,
) -> Decided<()> {
    if line.game().is_endless() {
        if !G::stop_by_a_tile(line, &[attacker], search)?.is_empty() {
            G::stop_by_an_obstacle(line, attacker);
        }
        return Ok(());
    }
    for played in 0.. {
        let game = line.game().clone();
        let is_attackers_move = game.player() == attacker;
        if game.outcome() != Outcome::Open
            || obstacles::no_room(line, attacker, search)?
            || (is_attackers_move && obstacles::pairs(line, search)?)
        {
            return Ok(());
        }
        let extra_moves = if faces_threat(&game, search)? { MOST_EXTRA_BLOCKS } else { 0 };
        if played >= most_moves + extra_moves {
            break;
        }
        let choose = if is_attackers_move { drawing_move } else { holding_move };
        commentary::play(line, &choose(&game, search)?, attacker, search)?;
    }
    line.claim_best(Best::Draw);
    line.say(text!("The game is still a draw.", "この後も、最善を尽くせば引き分けです。"));
    Ok(())
}
