//! Finds the records in which some claims hold.

mod found;
mod query;

pub(crate) use found::FoundRecord;
use query::QueryTerm;
use serde::Deserialize;

use crate::model::{FactRequest, FactValue};
use crate::play::{
    Condition, Context, Depth, Interpreter, Limits, MainLine, Observation, Played, Position, Test,
    record,
};
use crate::search::{Budget, Decided, Search, Undecided};
use crate::syntax::{Form, LineMemo, MoveBody, Query};
use crate::text::{Chunk, Code, Diagnostic, Text, text};

/// The number of ways in which a board can be turned or mirrored, counting the way that it lies.
const SYMMETRIES: u8 = 8;

/// What a record must be like, and what to say of one that is.
#[derive(Deserialize)]
pub(crate) struct FindRequest {
    /// Claims that must hold together, each written as after `expect`.
    pub(crate) claims: Vec<String>,
    /// The key and the value of each tag that the record must have.
    pub(crate) tags: Vec<(String, String)>,
    /// Whether the claims may hold at any turn of the main line, and not only at its end.
    pub(crate) anywhere: bool,
    /// Whether a board may match turned or mirrored.
    pub(crate) symmetric: bool,
    /// Facts to give for each match, each written as after `show`.
    pub(crate) shown: Vec<String>,
}

/// A request that has been read, and can be tried on any number of records, on any thread.
pub(crate) struct RecordFinder {
    request: FindRequest,
    claims: Vec<QueryTerm>,
    shown: Vec<QueryTerm>,
}

/// What came of trying one record.
pub(crate) struct SearchedRecord {
    /// The record, whose own claims were not judged. If the budget was not enough to tell whether
    /// it matches, a warning says so.
    pub(crate) played: Played,
    pub(crate) found: Option<FoundRecord>,
}

/// A position in which the claims hold.
struct MatchingPosition {
    turn: u64,
    /// The value of each fact to show, if the record has that fact.
    values: Vec<Option<FactValue>>,
}

impl RecordFinder {
    /// Reads a request. It is an error if no game can read one of its claims or facts.
    pub(crate) fn new(request: FindRequest) -> Result<Self, Text> {
        let claims = request.claims.iter().map(|claim| QueryTerm::claim(claim));
        let claims = claims.collect::<Result<_, _>>()?;
        let shown = request.shown.iter().map(|fact| QueryTerm::fact(fact));
        let shown = shown.collect::<Result<_, _>>()?;
        Ok(Self { request, claims, shown })
    }

    /// The headings of a table of the matches.
    pub(crate) fn columns(&self) -> impl Iterator<Item = &str> {
        found::COLUMNS.into_iter().chain(self.request.shown.iter().map(String::as_str))
    }

    /// Tries one record of `file`. An invalid record does not match, and the comments before a
    /// file's first record give `None`. `memo` spares the parser the lines of earlier records.
    pub(crate) fn search(
        &self,
        file: &str,
        chunk: &Chunk,
        limits: &Limits,
        memo: &LineMemo,
    ) -> Option<SearchedRecord> {
        let mut played = record::play(chunk, Context::new(limits, Depth::Moves).remembering(memo))?;
        let mut found = None;
        if played.errors == 0
            && let Some(interpreter) = played.interpreter.as_deref_mut()
        {
            match self.first_match(chunk, interpreter, limits, memo) {
                Ok(matching) => found = matching.map(|at| self.describe(file, chunk, at)),
                Err(Undecided(why)) => {
                    let message = text!(
                        "whether this record matches is undecided",
                        "この棋譜が条件に合うかどうかは決定できませんでした"
                    );
                    played.add(Diagnostic::new(Code::UNDECIDED, played.header, message).help(why));
                }
            }
        }
        Some(SearchedRecord { played, found })
    }

    fn describe(&self, file: &str, chunk: &Chunk, matching: MatchingPosition) -> FoundRecord {
        FoundRecord {
            file: file.to_owned(),
            line: chunk.first_line,
            turn: matching.turn,
            facts: self.request.shown.iter().cloned().zip(matching.values).collect(),
            record: format!("{}{}", chunk.lead, chunk.own_text()),
        }
    }

    /// The first position of a valid record that matches. `interpreter` has played the record.
    fn first_match(
        &self,
        chunk: &Chunk,
        interpreter: &mut dyn Interpreter,
        limits: &Limits,
        memo: &LineMemo,
    ) -> Decided<Option<MatchingPosition>> {
        let tags = &interpreter.common_settings().tags;
        if !self.request.tags.iter().all(|tag| tags.contains(tag)) {
            return Ok(None);
        }
        let Some(tests) = self.tests(interpreter, limits) else { return Ok(None) };
        let mut matcher = PositionMatcher {
            orientations: self.orientations(tests),
            shown: self.facts_to_show(interpreter),
            budget: limits.budget.clone(),
        };
        if !self.request.anywhere {
            let Some(last) = interpreter.position() else { return Ok(None) };
            return matcher.try_position(last);
        }

        // The first play kept only the last position, so the record is played again to try each
        // one.
        let mut result = Ok(None);
        let mut observer = MainLine::new(|observation| {
            if let Observation::Start(position) | Observation::Moved(_, _, position, _) =
                observation
                && matches!(result, Ok(None))
            {
                result = matcher.try_position(position);
            }
        });
        let context = Context::new(limits, Depth::Moves).remembering(memo);
        record::play(chunk, context.watched_by(&mut observer));
        result
    }

    /// The claims as tests of a record's positions; `None` if the record cannot have one of them.
    /// Each claim is only read here, and not judged, since it may be tried on many positions.
    fn tests(&self, interpreter: &mut dyn Interpreter, limits: &Limits) -> Option<Vec<Test>> {
        let mut tests = Vec::new();
        for claim in &self.claims {
            tests.push(match claim.in_game(interpreter.dialect())? {
                Form::Claim(claim) => {
                    let mut context = Context::new(limits, Depth::Moves);
                    Test::Holds(Box::new(interpreter.stated(claim, &mut context).ok()?))
                }
                Form::Illegal(written) if let MoveBody::Plain(action) = &written.body.value => {
                    Test::Illegal(action.clone())
                }
                _ => return None,
            });
        }
        Some(tests)
    }

    /// The tests for each way in which the board may lie.
    fn orientations(&self, tests: Vec<Test>) -> Vec<Vec<Test>> {
        let mut orientations = vec![tests];
        if self.request.symmetric {
            for symmetry in 1..SYMMETRIES {
                let turned = orientations[0].iter().map(|test| turn(test, symmetry)).collect();
                orientations.push(turned);
            }
        }
        orientations
    }

    /// Each fact to show, or `None` for one that the record cannot have.
    fn facts_to_show(&self, interpreter: &dyn Interpreter) -> Vec<Option<&Query>> {
        let mut facts = Vec::new();
        for fact in &self.shown {
            facts.push(match fact.in_game(interpreter.dialect()) {
                Some(Form::Show(query)) if interpreter.check_available(query).is_ok() => {
                    Some(&**query)
                }
                _ => None,
            });
        }
        facts
    }
}

/// The same test, with any board in it turned or mirrored.
fn turn(test: &Test, symmetry: u8) -> Test {
    match test {
        Test::Holds(condition) => {
            let expected = condition.expected.turned(symmetry);
            Test::Holds(Box::new(Condition { expected, ..(**condition).clone() }))
        }
        Test::Illegal(_) => test.clone(),
    }
}

/// Tries the positions of one record, out of one budget.
struct PositionMatcher<'a> {
    /// A position matches if it passes all the tests of any one of these.
    orientations: Vec<Vec<Test>>,
    shown: Vec<Option<&'a Query>>,
    budget: Budget,
}

impl PositionMatcher<'_> {
    fn try_position(&mut self, position: &dyn Position) -> Decided<Option<MatchingPosition>> {
        self.budget.spend(|search| {
            for tests in &self.orientations {
                if passes_all(position, tests, search)? {
                    let values = fact_values(position, &self.shown, search)?;
                    return Ok(Some(MatchingPosition { turn: position.turns(), values }));
                }
            }
            Ok(None)
        })
    }
}

fn passes_all(position: &dyn Position, tests: &[Test], search: &Search) -> Decided<bool> {
    for test in tests {
        if !test.holds(position, search)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn fact_values(
    position: &dyn Position,
    facts: &[Option<&Query>],
    search: &Search,
) -> Decided<Vec<Option<FactValue>>> {
    let request = FactRequest { winner_only: false, aim: None, search };
    let mut values = Vec::new();
    for fact in facts {
        values.push(match fact {
            Some(query) => Some(position.value(query, &request)?),
            None => None,
        });
    }
    Ok(values)
}
