//! Explains the answer to a problem.
//!
//! An `ask` goes to the game with its value. Goals that best play meets are explained as `best` is.
//! For any others, the argument is moves that meet them, and a claim for each goal.

use crate::model::{Argument, Best, FactKind, FactRequest, FactValue, Outcome, Point};
use crate::play::{Demand, Explained, Goals, Position, Question, Task, Test};
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Action, Aim, Colour};
use crate::text::{Text, counted, text};

/// Says whether a problem asks for a fact that is read from the board, whose value a student must
/// work out from the stages of the last moves.
pub(super) fn depends_on_stages(task: &Task) -> bool {
    matches!(&task.demand, Demand::Ask(query, _) if !task.start.needs_solver(&query.name.value))
}

/// Explains a problem's answer from `start`, from which `moves` lead to the problem's position.
pub(super) fn explain_answer(
    task: &Task,
    start: &dyn Position,
    moves: &[Action],
    search: &Search,
) -> Explained {
    let explained = match &task.demand {
        Demand::Ask(query, about) => task.value(query, search).map(|value| {
            start.explain(&Question::Fact { query, about, value: &value, moves }, search)
        }),
        Demand::Goals(goals) => explain_goals(goals, start, search),
    };
    explained
        .unwrap_or_else(|why| Explained { argument: Argument::default(), undecided: Some(why) })
}

fn explain_goals(goals: &Goals, start: &dyn Position, search: &Search) -> Decided<Explained> {
    if let Some(aim) = goals.aim
        && let Some(player) = start.decider()
        && goals.tests.is_empty()
    {
        // A proof whose win is too slow for the goal does not explain how to meet it.
        let mut explained = match start.proven(search)?.meets(aim, player) {
            Some(true) => start.explain(&Question::Best, search),
            _ => start.explain(&Question::Best, &search.without_proofs()),
        };
        let points = &mut explained.argument.points;
        if claimed_best(points).is_some_and(|best| exceeds(best, aim, player)) {
            let remark = text!(
                "What follows is best play; a move that is worse may still meet the goal.",
                "以下は最善の手順です。最善でない手でも、目標を満たすことはあります。"
            );
            points.insert(0, Point::Sentence(remark));
        }
        if !points.is_empty() {
            points.insert(0, Point::Sentence(aim_in_words(aim, player)));
        }
        return Ok(explained);
    }

    let no_play = || Undecided(text!("no play meets the goals", "目標を満たす手順はありません"));
    let answer = goals.solve(start, search)?.ok_or_else(no_play)?;
    let mut points =
        vec![Point::Sentence(text!("These moves meet the goals.", "次の手順で目標を満たせます。"))];
    let mut end = start.copy();
    for action in &answer {
        points.push(Point::Move(end.label(end.as_shown(action))));
        end = end.after(action).ok_or_else(no_play)?;
    }
    if end.outcome() == Outcome::Cleared
        && goals.tests.iter().all(is_about_clearing)
        && start.best(search).is_ok_and(|best| best.value == Best::Turns(answer.len() as u64))
    {
        return Ok(start.explain(&Question::Best, search));
    }

    if answer.is_empty() {
        points.clear();
    }
    points.push(Point::Sentence(text!("The goals hold here.", "この局面で目標を満たしています。")));
    for test in &goals.tests {
        points.push(claim_of(test, &*end, search)?);
    }
    Ok(Explained { argument: Argument { points, ..Argument::default() }, undecided: None })
}

/// The value that an argument sets out to explain, which is the first that it claims.
fn claimed_best(points: &[Point]) -> Option<Best> {
    points.iter().find_map(|point| match point {
        Point::Claim { value: FactValue::Best(best), .. } => Some(*best),
        _ => None,
    })
}

/// Says whether `player` could do worse than `best` and still meet the `aim`.
fn exceeds(best: Best, aim: Aim, player: Colour) -> bool {
    let is_win = best.winner() == Some(player);
    match (aim, best) {
        (Aim::Win(Some(allowed)), Best::Within(_, needed)) => is_win && needed < allowed,
        _ => is_win,
    }
}

/// Says whether a goal is met by every shortest clearing if it is met by one.
fn is_about_clearing(test: &Test) -> bool {
    let Test::Holds(condition) = test else { return false };
    matches!(condition.kind, FactKind::Turns | FactKind::Clearing)
        || condition.query.name.value == "result"
}

/// Gives the claim that shows a goal to hold in the position `end`.
fn claim_of(test: &Test, end: &dyn Position, search: &Search) -> Decided<Point> {
    match test {
        Test::Illegal(action) => Ok(Point::Illegal(action.clone())),
        Test::Holds(condition) => {
            let fact = condition.query.to_string();
            if let Some(pairs) = condition.expected.pairs() {
                return Ok(Point::Claim { fact, value: FactValue::Pairs(pairs.to_vec()) });
            }
            let winner_only = condition.expected.is_winner_only();
            let request = FactRequest { winner_only, aim: None, search };
            let value = end.value(&condition.query, &request)?;
            Ok(Point::Claim { fact, value })
        }
    }
}

fn aim_in_words(aim: Aim, player: Colour) -> Text {
    let player = player.in_words();
    match aim {
        Aim::Win(None) => {
            text!("The goal is for {player} to win.", "目標は{player}が勝つことです。"; player)
        }
        Aim::Win(Some(moves)) => {
            let moves = counted(moves, "move", "手");
            text!(
                "The goal is for {player} to win within {moves}.",
                "目標は{player}が {moves}以内で勝つことです。";
                player, moves
            )
        }
        Aim::Draw => {
            text!("The goal is for {player} not to lose.", "目標は{player}が負けないことです。"; player)
        }
    }
}
