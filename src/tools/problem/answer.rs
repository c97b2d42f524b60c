use crate::play::{Context, DIALECTS, Depth, GameKind, Interpreter, Limits, Played};
use crate::syntax::{Form, Item, Items, Statement, Statements};
use crate::text::{Code, Folded, Kind, Text, joined, quoted, text};

/// Checks one more claim at the end of a record: `None` if it is undecided, or the record is not
/// sound enough to say. The record's own diagnostics are stripped of whatever would give the truth
/// away. An answer that cannot be checked at all is an error.
pub(crate) fn judge_answer(
    played: &mut Played,
    answer: &str,
    limits: &Limits,
) -> Result<Option<bool>, Text> {
    for diagnostic in played
        .diagnostics
        .iter_mut()
        .filter(|diagnostic| matches!(diagnostic.code, Code::FALSE | Code::UNDECIDED))
    {
        if diagnostic.code == Code::FALSE {
            diagnostic.message = text!("this claim does not hold", "この主張は成り立ちません");
        }
        (diagnostic.help, diagnostic.fix) = (None, None);
    }
    let Some(interpreter) =
        played.interpreter.as_ref().filter(|interpreter| !interpreter.has_stopped())
    else {
        return Ok(None);
    };
    let written = quoted(answer);
    let refuse = |why: &Text| {
        text!(
            "cannot check the answer {written}: {why}",
            "解答 {written} を検査できません。{why}";
            why
        )
    };
    let has_keyword =
        Folded::new(answer).text().trim_start().to_ascii_lowercase().starts_with("expect ");
    let claim = match (has_keyword, &facts_taking(answer, &**interpreter, limits)[..]) {
        (true, _) => answer.to_owned(),
        (false, []) => format!("expect {answer}"),
        (false, [fact]) => format!("expect {fact} {answer}"),
        (false, facts) => {
            let claims = joined(facts.iter().map(|fact| quoted(&format!("{fact} {answer}"))), ", ");
            return Err(refuse(&text!(
                "name its fact, as in {claims}",
                "{claims} のように事実の名前を付けてください"
            )));
        }
    };
    let source = Folded::new(&claim);
    let mut statements =
        Statements::new(Items::new(&source, interpreter.dialect()).among(&DIALECTS))
            .filter(|statement| !matches!(statement.form, Form::Comment));
    let (Some(statement), None) = (statements.next(), statements.next()) else {
        return Err(refuse(&text!("it must be one claim", "主張は一つだけにしてください")));
    };
    let is_pending = interpreter.position().is_some_and(|position| position.chooser().is_some());
    if is_pending
        && matches!(&statement.form, Form::Claim(claim) if claim.query.name.value == "score")
    {
        return Err(refuse(&text!(
            "the record ends before its last choice is made",
            "棋譜が選択の前で終わっています"
        )));
    }
    let mut context = Context::new(limits, Depth::Claims);
    interpreter.fork().execute_alone(&statement, &mut context);
    match context.log.finish().first() {
        None => Ok(Some(true)),
        Some(found) if found.kind() == Kind::Claim => Ok(Some(false)),
        Some(found) if found.kind() == Kind::Undecided => Ok(None),
        Some(found) => Err(refuse(&found.in_words())),
    }
}

/// The facts of which `answer` is a value, if it is nothing but one.
fn facts_taking(answer: &str, interpreter: &dyn Interpreter, limits: &Limits) -> Vec<&'static str> {
    let dialect = interpreter.dialect();
    let takes = |fact: &&str| {
        let claim = format!("expect {fact} {answer}");
        let first = Items::new(&Folded::new(&claim), dialect).next();
        let Some(Item::Statement(Statement { form: Form::Claim(claim), .. })) = first else {
            return false;
        };
        claim.value.is_some()
            && interpreter.fork().stated(&claim, &mut Context::new(limits, Depth::Moves)).is_ok()
    };
    (GameKind::of(dialect).facts)().into_iter().map(|(name, _)| name).filter(takes).collect()
}
