use crate::play::{Context, DIALECTS, Depth, Limits, Played};
use crate::syntax::{Form, Items, Statements};
use crate::text::{Code, Folded, Kind, Text, quoted, text};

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
    let refuse = |why: &Text| text!("cannot check the answer {written}: {why}", "解答 {written} を検査できません。{why}"; why);
    let has_keyword =
        Folded::new(answer).text().trim_start().to_ascii_lowercase().starts_with("expect ");
    let claim = if has_keyword { answer.to_owned() } else { format!("expect {answer}") };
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
