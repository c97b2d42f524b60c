//! Marks one answer to one problem. No note says what would have been right.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::{Problem, Script};
use crate::model::{Best, Expected, FactValue};
use crate::play::{Context, Demand, Depth, Goals, Position};
use crate::search::{Decided, Key, Search, Undecided};
use crate::syntax::{Aim, Claim, Query};
use crate::text::{Records, Remedy, Span, Text, joined, quoted, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Right,
    Wrong,
    /// Not right as it stands, though more moves might make it so.
    Unfinished,
    Undecided,
}

#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) grade: Grade,
    /// What went wrong.
    pub(crate) note: Option<Text>,
}

impl Mark {
    const RIGHT: Self = Self { grade: Grade::Right, note: None };

    pub(super) fn wrong(note: Text) -> Self {
        Self { grade: Grade::Wrong, note: Some(note) }
    }

    pub(super) fn unfinished(note: Text) -> Self {
        Self { grade: Grade::Unfinished, note: Some(note) }
    }
}

/// What a search did establish could give the answer away, so it is left out.
impl From<Undecided> for Mark {
    fn from(_: Undecided) -> Self {
        let note = text!("kifu could not decide this", "決定できませんでした")
            .advising(Remedy::MoreTime, |option| {
                text!("`{option}` gives it longer", "`{option}` で時間を延ばせます")
            });
        Self { grade: Grade::Undecided, note: Some(note) }
    }
}

/// What the solver has said of a problem, so that nothing is searched twice for one class.
#[derive(Default)]
pub(super) struct Findings {
    value: OnceCell<Decided<FactValue>>,
    /// By a position, its turns, and what was asked of it.
    known: RefCell<BTreeMap<(Key, u64, Asked), Decided<bool>>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Asked {
    Meets(Aim),
    /// The test with this index.
    Holds(usize),
}

impl Problem {
    pub(super) fn script(&self, record: &str) -> Option<Script> {
        Script::read(&Records::of(record).last()?, self.opening.len(), &self.limits)
    }

    /// Marks a whole record.
    pub(crate) fn mark_text(&self, record: &str) -> Mark {
        self.script(record).map_or_else(|| Mark::wrong(no_answer()), |script| self.mark(&script))
    }

    pub(super) fn mark(&self, script: &Script) -> Mark {
        let checked = self.check_game(script).and_then(|()| match &self.task.demand {
            Demand::Ask(query, _) => self.check_value(query, script),
            Demand::Goals(goals) => self.check_moves(goals, script),
        });
        checked.err().unwrap_or(Mark::RIGHT)
    }

    /// Whether a record is of this game under these settings, and starts with these moves.
    pub(super) fn check_start(&self, script: &Script) -> Result<(), Text> {
        let game = self.dialect.name;
        if script.played.game() != Some(game) {
            return Err(text!("the problem is one of {game}", "この問題のゲームは {game} です"));
        }
        if let Some((key, _)) = self.terms.iter().find(|term| !script.terms.contains(term)) {
            return Err(text!(
                "the setting `{key}` is not the problem's",
                "設定 `{key}` が問題と違います"
            ));
        }
        match self
            .opening
            .iter()
            .enumerate()
            .find(|(index, action)| script.moves.get(*index) != Some(action))
        {
            Some((_, wanted)) => Err(text!(
                "the record does not have the problem's move `{wanted}` in its place",
                "問題の手 `{wanted}` が棋譜の同じ位置にありません"
            )),
            None => Ok(()),
        }
    }

    fn check_game(&self, script: &Script) -> Result<(), Mark> {
        let start = self.check_start(script).err().filter(|_| !script.terms.is_empty());
        // A move that another board refuses is better blamed on the board.
        let first = if script.terms == self.terms {
            script.fault().or(start)
        } else {
            start.or(script.fault())
        };
        first.map_or(Ok(()), |note| Err(Mark::wrong(note)))
    }

    /// A record's claims of the fact that is asked for, where it is asked.
    pub(super) fn claims<'a>(&self, query: &Query, script: &'a Script) -> Vec<&'a Claim> {
        let here = script.claims.iter().filter(|(after, _)| *after == self.opening.len());
        here.map(|(_, claim)| claim)
            .filter(|claim| claim.query.to_string() == query.to_string())
            .collect()
    }

    fn check_value(&self, query: &Query, script: &Script) -> Result<(), Mark> {
        let mut interpreter =
            script.played.interpreter.as_ref().ok_or_else(|| Mark::wrong(no_answer()))?.fork();
        let mut values = Vec::new();
        for claim in self.claims(query, script) {
            let stated = interpreter
                .stated(claim, &mut Context::new(&self.limits, Depth::Moves))
                .map_err(|error| Mark::wrong(error.message))?;
            values.push(stated.expected);
        }
        let exact = |expected: &Expected| expected.clone().into_value(Span::default()).ok();
        let claimed = values.first().ok_or_else(|| {
            Mark::unfinished(text!(
                "the record has no `expect {query}` where the problem's moves end",
                "問題の手順の直後に `expect {query}` がありません"
            ))
        })?;
        if values.iter().any(|other| exact(other) != exact(claimed)) {
            return Err(Mark::wrong(several_answers()));
        }
        match exact(claimed) {
            None => {
                return Err(Mark::wrong(text!(
                    "a bound is not the exact value",
                    "範囲ではなく、正確な値が必要です"
                )));
            }
            Some(FactValue::Best(Best::Wins(_))) if query.name.value == "best" => {
                return Err(Mark::wrong(text!(
                    "the winner alone is not the exact value",
                    "勝者だけでなく、正確な値が必要です"
                )));
            }
            Some(_) => {}
        }
        let actual = self.findings.value.get_or_init(|| {
            self.limits.budget.clone().spend(|search| self.task.value(query, search))
        });
        if claimed.admits(actual.clone()?) {
            return Ok(());
        }
        let written = quoted(&joined(exact(claimed), ""));
        Err(Mark::wrong(text!(
            "`{query}` is not {written}",
            "`{query}` は {written} ではありません"
        )))
    }

    fn check_moves(&self, goals: &Goals, script: &Script) -> Result<(), Mark> {
        let end = script.played.position().filter(|_| script.length > self.opening.len());
        let end =
            end.ok_or_else(|| Mark::unfinished(text!("no move is played", "手がありません")))?;
        if goals.by_hand && script.computed > self.opening.len() {
            return Err(Mark::wrong(text!(
                "the moves must be written out, with no call or loop",
                "呼び出しや繰り返しを使わず、手を一つずつ書いてください"
            )));
        }
        goals.aim.map_or(Ok(()), |aim| self.check_aim(aim, script))?;
        let search = self.limits.budget.search();
        let past = goals.tests.iter().enumerate().filter(|(_, test)| test.is_past(end, &search));
        for (index, test) in past.chain(goals.tests.iter().enumerate()) {
            if !self.find(end, Asked::Holds(index), |search| test.holds(end, search))? {
                let goal = quoted(&self.tests().nth(index).unwrap_or_default().replace('\n', " "));
                let note = text!(
                    "at the end of the moves, {goal} does not hold",
                    "手順の終わりで {goal} が成り立ちません"
                );
                let may_go_on = !test.is_past(end, &search)
                    && end.legal_moves().is_none_or(|moves| !moves.is_empty());
                return Err(if may_go_on { Mark::unfinished(note) } else { Mark::wrong(note) });
            }
        }
        Ok(())
    }

    /// Each decision of the side that starts must keep `aim`. The other side's cannot lose it.
    fn check_aim(&self, mut aim: Aim, script: &Script) -> Result<(), Mark> {
        if script.length > script.moves.len() {
            return Err(Mark::wrong(text!(
                "the answer has too many moves to mark",
                "手数が多すぎて採点できません"
            )));
        }
        let (mut position, goal) = (self.task.start.copy(), aim);
        let Some(side) = position.decider() else { return Ok(()) };
        for &action in &script.moves[self.opening.len()..] {
            let (label, is_ours) = (position.label(action), position.decider() == Some(side));
            position = position.after(action).expect("the same game has played it");
            if !is_ours {
                continue;
            }
            match aim.after_move() {
                Some(left)
                    if self.find(&*position, Asked::Meets(left), |search| {
                        position.meets(left, side, search)
                    })? =>
                {
                    aim = left
                }
                _ => {
                    return Err(Mark::wrong(match goal {
                        Aim::Win(None) => {
                            text!("`{label}` throws the win away", "`{label}` で勝ちを逃しています")
                        }
                        Aim::Win(Some(moves)) => text!(
                            "after `{label}` the win in {moves} cannot be forced",
                            "`{label}` の後では {moves} 手以内に勝てません"
                        ),
                        Aim::Draw => text!("`{label}` loses", "`{label}` では負けます"),
                    }));
                }
            }
        }
        Ok(())
    }

    /// Asks the solver, unless it has been asked this before. Each question has the whole budget.
    fn find(
        &self,
        position: &dyn Position,
        asked: Asked,
        solve: impl FnOnce(&Search) -> Decided<bool>,
    ) -> Decided<bool> {
        let mut known = self.findings.known.borrow_mut();
        known
            .entry((position.key(), position.turns(), asked))
            .or_insert_with(|| self.limits.budget.clone().spend(solve))
            .clone()
    }
}

pub(super) fn no_answer() -> Text {
    text!("no answer", "解答がありません")
}

pub(super) fn several_answers() -> Text {
    text!("more than one answer", "解答が複数あります")
}
