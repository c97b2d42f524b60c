//! Checks one answer as one more claim at the end of any record.
//!
//! This is `kifu check --answer`. For example, the answer `9 black, 4 white` becomes
//! `expect score ● 9 ○ 4`. The record need not pose a problem, and the output says only whether the
//! claim holds.

use super::value::{ValueReader, after_word};
use crate::play::{Context, DIALECTS, Demand, Depth, GameKind, Interpreter, Limits, Played};
use crate::syntax::{Form, Items, Statements};
use crate::text::{Code, Folded, Kind, Text, joined, quoted, text, without_invisible};

/// Says whether `answer` holds at the end of a record. The verdict is `None` if it is undecided,
/// or if the record could not be played to its end. An answer that cannot be checked at all is an
/// error. The record's own diagnostics lose whatever would give the truth away.
pub(crate) fn judge_answer(
    played: &mut Played,
    answer: &str,
    limits: &Limits,
) -> Result<Option<bool>, Text> {
    hide_true_values(played);
    let Some(interpreter) = played.interpreter.as_deref() else { return Ok(None) };
    if interpreter.has_stopped() {
        return Ok(None);
    }
    let asked = match played.task().map(|task| &task.demand) {
        Some(Demand::Ask(query, _)) => Some(query.to_string()),
        _ => None,
    };

    let reader = ValueReader { interpreter, limits };
    let claim = claim_of(without_invisible(answer).trim(), asked.as_deref(), &reader);
    let verdict = claim.and_then(|claim| judge_claim(&claim, interpreter, limits));
    verdict.map_err(|why| {
        let written = quoted(answer);
        text!("cannot check the answer {written}: {why}", "解答 {written} を検査できません。{why}"; why)
    })
}

/// Takes the true values out of the diagnostics of the record's own claims.
fn hide_true_values(played: &mut Played) {
    for diagnostic in &mut played.diagnostics {
        if diagnostic.code == Code::FALSE {
            diagnostic.message = text!("this claim does not hold", "この主張は成り立ちません");
        }
        if matches!(diagnostic.code, Code::FALSE | Code::UNDECIDED) {
            diagnostic.help = None;
            diagnostic.fix = None;
        }
    }
}

/// The claim that an answer makes. Its fact is the one that it names, or else the one that the
/// record asks for, or else the only one that has such a value. An answer that is no value, such as
/// `illegal a1`, may be passed on as it was written, to be judged or refused as a claim.
fn claim_of(answer: &str, asked: Option<&str>, reader: &ValueReader<'_>) -> Result<String, Text> {
    let folded = Folded::new(answer);
    let statement = after_word(folded.text(), "expect").unwrap_or(folded.text());
    let as_written = format!("expect {statement}");

    let game = GameKind::of(reader.interpreter.dialect());
    let facts: Vec<&str> = (game.facts)().into_iter().map(|(name, _)| name).collect();
    if let Some(fact) = facts.iter().find(|fact| after_word(statement, fact).is_some()) {
        return Ok(reader.read(fact, statement).map_or(as_written, |value| value.claim));
    }
    if let Some(value) = asked.and_then(|fact| reader.read(fact, statement)) {
        return Ok(value.claim);
    }

    // A value in the notation is not made ambiguous by what its words could also mean.
    let facts = (game.unnamed_facts)();
    let mut fitting = facts.clone();
    fitting.retain(|fact| reader.read_notation(fact, statement).is_some());
    if fitting.is_empty() {
        fitting = facts;
        fitting.retain(|fact| reader.read(fact, statement).is_some());
    }
    match (&fitting[..], asked) {
        ([], Some(fact)) if after_word(statement, "illegal").is_none() => {
            Err(reader.unreadable(fact, answer))
        }
        ([], _) => Ok(as_written),
        ([fact], _) => Ok(reader.read(fact, statement).map_or(as_written, |value| value.claim)),
        (several, _) => {
            let claims = several.iter().map(|fact| quoted(&format!("{fact} {answer}")));
            let claims = joined(claims, ", ");
            Err(text!(
                "name its fact, as in {claims}",
                "{claims} のように事実の名前を付けてください"
            ))
        }
    }
}

/// Says whether a text, which must be one claim, holds. The verdict is `None` if it is undecided.
fn judge_claim(
    claim: &str,
    interpreter: &dyn Interpreter,
    limits: &Limits,
) -> Result<Option<bool>, Text> {
    let source = Folded::new(claim);
    let statements = Statements::new(Items::new(&source, interpreter.dialect()).among(&DIALECTS));
    let mut statements = statements.filter(|statement| !matches!(statement.form, Form::Comment));
    let (Some(statement), None) = (statements.next(), statements.next()) else {
        return Err(text!("it must be one claim", "主張は一つだけにしてください"));
    };

    // A score that a pending choice may still change is neither right nor wrong.
    let is_choice_pending = interpreter.position().is_some_and(|end| end.chooser().is_some());
    let is_score =
        matches!(&statement.form, Form::Claim(claim) if claim.query.name.value == "score");
    if is_choice_pending && is_score {
        return Err(text!(
            "the record ends before its last choice is made",
            "棋譜が選択の前で終わっています"
        ));
    }

    let mut context = Context::new(limits, Depth::Claims);
    interpreter.fork().execute_alone(&statement, &mut context);
    match context.log.finish().first() {
        None => Ok(Some(true)),
        Some(found) if found.kind() == Kind::Claim => Ok(Some(false)),
        Some(found) if found.kind() == Kind::Undecided => Ok(None),
        Some(found) => Err(found.in_words()),
    }
}
