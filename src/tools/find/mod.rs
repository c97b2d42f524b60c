//! Claims as a query over records.

use crate::model::{FactRequest, FactValue};
use crate::play::{
    Condition, Context, DIALECTS, Depth, Interpreter, Limits, MainLine, Observation, Played,
    Position, Test, record,
};
use crate::search::{Budget, Decided, Search};
use crate::syntax::{Dialect, Form, Items, MoveBody, Query, Statements};
use crate::text::{Chunk, Code, Diagnostic, Folded, Records, Span, Text, quoted, text};

/// What a record must be like.
pub(crate) struct Filter {
    /// For each game, the claims and the facts to show as it reads them, where it can.
    readings: Vec<[Vec<Option<Form>>; 2]>,
    pub(crate) tags: Vec<(String, String)>,
    /// Whether the claims may hold at any turn of the main line, and not only at its end.
    pub(crate) anywhere: bool,
    /// Whether a board may match turned or mirrored.
    pub(crate) symmetric: bool,
}

/// The first turn at which a record matches, and each fact to show there, if it has that.
pub(crate) struct Match {
    pub(crate) turn: u64,
    pub(crate) shown: Vec<Option<FactValue>>,
}

/// The one statement that `written` is after `keyword`, which it may have already, if the game
/// could have that.
fn read(keyword: &str, written: &str, dialect: &'static Dialect) -> Result<Form, Diagnostic> {
    let has_keyword =
        Folded::new(written).text().trim_start().to_ascii_lowercase().starts_with(keyword);
    let line = format!("{}{written}", if has_keyword { "" } else { keyword });
    let source = Folded::new(&line);
    let (mut statements, mut context) = (
        Statements::new(Items::new(&source, dialect)),
        Context::new(&Limits::default(), Depth::Syntax),
    );
    let (Some(statement), None) = (statements.next(), statements.next()) else {
        return Err(Diagnostic::new(
            Code::UNREADABLE,
            Span::default(),
            text!("give one at a time", "一度に一つずつ指定してください"),
        ));
    };
    let sample = Records::of(dialect.sample_header)
        .last()
        .and_then(|chunk| record::play(&chunk, Context::new(&Limits::default(), Depth::Syntax)));
    sample
        .and_then(|played| played.interpreter)
        .into_iter()
        .for_each(|mut interpreter| interpreter.execute_alone(&statement, &mut context));
    // Other settings may give what the sample lacks.
    context
        .log
        .finish()
        .into_iter()
        .find(|fault| fault.code != Code::UNAVAILABLE_FACT)
        .map_or(Ok(statement.form), Err)
}

impl Filter {
    /// It is an error if no game can read one of the claims or facts.
    pub(crate) fn new(claims: &[String], shown: &[String]) -> Result<Self, Text> {
        let mut readings = vec![[Vec::new(), Vec::new()]; DIALECTS.len()];
        for (kind, (keyword, all)) in
            [("expect ", claims), ("show ", shown)].into_iter().enumerate()
        {
            for written in all {
                let forms = DIALECTS.map(|dialect| read(keyword, written, dialect));
                // The game that has the fact knows best what is wrong.
                let faults = forms.iter().filter_map(|form| form.as_ref().err());
                if let Some(fault) = faults
                    .min_by_key(|fault| fault.code == Code::UNKNOWN_FACT)
                    .filter(|_| forms.iter().all(Result::is_err))
                {
                    let (written, why) = (quoted(written), fault.in_words());
                    return Err(
                        text!("no game can read {written}: {why}", "{written} はどのゲームでも読めません。{why}"; why),
                    );
                }
                readings
                    .iter_mut()
                    .zip(forms)
                    .for_each(|(reading, form)| reading[kind].push(form.ok()));
            }
        }
        Ok(Self { readings, tags: Vec::new(), anywhere: false, symmetric: false })
    }

    /// Where a record matches, if it does. It has been played, and has no error.
    pub(crate) fn find(
        &self,
        chunk: &Chunk,
        played: &mut Played,
        limits: &Limits,
    ) -> Decided<Option<Match>> {
        let Some(interpreter) = played.interpreter.as_deref_mut() else { return Ok(None) };
        let game = DIALECTS
            .iter()
            .position(|dialect| dialect.name == interpreter.dialect().name)
            .unwrap_or_default();
        let [claims, shown] = &self.readings[game];
        let has_tags = self.tags.iter().all(|tag| interpreter.caption().tags.contains(tag));
        let Some(variants) = has_tags.then(|| self.variants(claims, interpreter, limits)).flatten()
        else {
            return Ok(None);
        };
        let queries = Vec::from_iter(shown.iter().map(|form| match form {
            Some(Form::Show(query)) => interpreter.offers(query).ok().map(|()| &**query),
            _ => None,
        }));
        let mut budget = limits.budget.clone();
        let mut look = |position: &dyn Position| look(position, &variants, &queries, &mut budget);
        if !self.anywhere {
            return interpreter.position().map_or(Ok(None), look);
        }
        let mut found = Ok(None);
        let mut observer = MainLine::new(|note| {
            if let (
                Observation::Start(position) | Observation::Moved(_, _, position, _),
                Ok(None),
            ) = (note, &found)
            {
                found = look(position);
            }
        });
        record::play(chunk, Context::new(limits, Depth::Moves).watched_by(&mut observer));
        found
    }

    /// The claims as tests, for each way that the board may lie; `None` if the record cannot have
    /// one.
    fn variants(
        &self,
        claims: &[Option<Form>],
        interpreter: &mut dyn Interpreter,
        limits: &Limits,
    ) -> Option<Vec<Vec<Test>>> {
        let test = |form: &Option<Form>| match form.as_ref()? {
            Form::Claim(claim) => Some(Test::Holds(Box::new(
                interpreter.stated(claim, &mut Context::new(limits, Depth::Moves)).ok()?,
            ))),
            Form::Illegal(written) if let MoveBody::Plain(action) = written.body.value => {
                Some(Test::Illegal(action))
            }
            _ => None,
        };
        let tests = claims.iter().map(test).collect::<Option<Vec<_>>>()?;
        let turned = |test: &Test, kind| match test {
            Test::Holds(condition) => Test::Holds(Box::new(Condition {
                expected: condition.expected.turned(kind),
                ..(**condition).clone()
            })),
            Test::Illegal(_) => test.clone(),
        };
        let others = Vec::from_iter(
            (1..8)
                .filter(|_| self.symmetric)
                .map(|kind| tests.iter().map(|test| turned(test, kind)).collect()),
        );
        Some([tests].into_iter().chain(others).collect())
    }
}

fn look(
    position: &dyn Position,
    variants: &[Vec<Test>],
    queries: &[Option<&Query>],
    budget: &mut Budget,
) -> Decided<Option<Match>> {
    let all_hold = |tests: &Vec<Test>, search: &Search| {
        tests
            .iter()
            .map(|test| test.holds(position, search))
            .find(|holds| !matches!(holds, Ok(true)))
            .unwrap_or(Ok(true))
    };
    budget.spend(|search| {
        for tests in variants {
            if all_hold(tests, search)? {
                let inquiry = FactRequest { winner_only: false, aim: None, search };
                let shown = queries
                    .iter()
                    .map(|query| query.map(|query| position.value(query, &inquiry)).transpose());
                return Ok(Some(Match {
                    turn: position.turns(),
                    shown: shown.collect::<Decided<_>>()?,
                }));
            }
        }
        Ok(None)
    })
}
