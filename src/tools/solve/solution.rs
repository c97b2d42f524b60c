use super::tree::tree;
use super::{MoveList, outline};
use crate::model::{Best, FactValue, Reasoned};
use crate::play::{Context, DIALECTS, Demand, Depth, Limits, Playback, Played, Task};
use crate::search::{Budget, Decided, Search, Undecided};
use crate::syntax::{Form, Header, Items, Statements};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Chunk, Code, Diagnostic, Folded, Style, Text, text};
use crate::tools::format::tidy;

/// A record, the outcome of perfect play from its end, and that play. What cannot be decided or
/// written out is added to the record's diagnostics.
pub(crate) struct Solution {
    pub(crate) played: Played,
    pub(crate) best: Option<Reasoned<Best>>,
    /// For a problem, and instead of `best`: a model answer.
    pub(crate) model: Option<String>,
    /// The counts that hold at the end of the heuristic's play, by the name of their fact.
    final_counts: Vec<(&'static str, u64)>,
    head: String,
    play: Option<Playback>,
    /// What follows the play, or stands in its place.
    tail: String,
    /// What is left for the record.
    budget: Budget,
    style: Style,
}

impl Solution {
    /// Checks a record, and solves nothing yet.
    fn new(chunk: &Chunk, limits: &Limits, style: Style) -> Option<Self> {
        let (played, head) =
            outline(chunk, Context::new(limits, Depth::Claims), true, style.ascii)?;
        let (budget, tail) = (limits.budget.at_most(played.time), String::new());
        Some(Self {
            played,
            best: None,
            model: None,
            final_counts: Vec::new(),
            head,
            play: None,
            tail,
            budget,
            style,
        })
    }

    fn report(&mut self, code: Code, message: Text, why: Text) {
        self.played.add(Diagnostic::new(code, self.played.header, message).help(why));
    }

    /// Finds a valid record's `best`, or the model answer of a problem.
    pub(crate) fn find(chunk: &Chunk, limits: &Limits, style: Style) -> Option<Self> {
        let mut solution = Self::new(chunk, limits, style)?;
        let Some(position) = solution.played.valid_position() else { return Some(solution) };
        if let Some(task) = solution.played.task() {
            match solution.budget.spend(|search| model_answer(task, search)) {
                Ok(model) => solution.model = Some(style.notation(model)),
                Err(Undecided(why)) => {
                    let message = text!(
                        "kifu has no model answer to this problem",
                        "この問題の模範解答は見つかりませんでした"
                    );
                    solution.report(Code::UNDECIDED, message, why);
                }
            }
            return Some(solution);
        }
        match solution.budget.spend(|search| position.best(search)) {
            Ok(best) => solution.claim(best),
            Err(Undecided(why)) => {
                let message = text!("`best` is undecided", "`best` は決定できませんでした");
                solution.report(Code::UNDECIDED, message, why);
            }
        }
        Some(solution)
    }

    /// Adds best play to the end, if `best` was found and no tree stands in its place.
    pub(crate) fn play_out(&mut self) {
        let found = self.played.valid_position().zip(self.best.as_ref());
        let Some((position, best)) = found.filter(|_| self.tail.is_empty()) else { return };
        let play = match best.value {
            Best::Turns(turns) if turns > RECORD_BYTES as u64 / 4 => Err(too_long()),
            _ => self.budget.spend(|search| position.best_play(search)).map_err(|why| why.0),
        };
        if let Err(why) = play.and_then(|play| self.attach(play)) {
            let message = text!("the play itself is left out", "手順は省略します");
            self.report(Code::PLAY_OMITTED, message, why);
        }
    }

    /// Finds good play, which claims only what it does. It is an error if the game offers none.
    pub(crate) fn guess(
        chunk: &Chunk,
        limits: &Limits,
        style: Style,
    ) -> Result<Option<Self>, Text> {
        let Some(mut solution) = Self::new(chunk, limits, style) else { return Ok(None) };
        let Some(position) = solution.played.valid_position() else { return Ok(Some(solution)) };
        let game = solution.played.game().unwrap_or_default();
        let found =
            solution.budget.spend(|search| position.good_play(search)).ok_or_else(|| {
                text!("{game} has no `--heuristic`", "{game} に `--heuristic` はありません")
            })?;
        match found {
            Ok((play, end)) => {
                solution.play = Some(play);
                for (name, value) in end.reported_facts() {
                    if let Some(FactValue::Count(count)) = value {
                        solution.final_counts.push((name, count));
                    }
                    if let Some(value @ (FactValue::Count(_) | FactValue::Outcome(_))) = value {
                        solution.tail += &format!("expect {name} {value}\n");
                    }
                }
            }
            Err(Undecided(why)) => {
                let message =
                    text!("no clearing was found", "クリアする手順は見つかりませんでした");
                solution.report(Code::UNDECIDED, message, why);
            }
        }
        Ok(Some(solution))
    }

    /// Adds the winning strategy, to so many turns. Says whether anybody wins.
    pub(crate) fn branch_out(&mut self, depth: u64, limits: &Limits) -> bool {
        let Some((position, best)) = self.played.valid_position().zip(self.best.as_ref()) else {
            return self.model.is_none();
        };
        let mut budget = limits.budget.clone();
        match budget.spend(|search| tree(position, best.value, depth, search, self.style)) {
            None => return false,
            Some(Ok(tree)) => self.tail = tree,
            Some(Err(Undecided(why))) => {
                let message = text!(
                    "the tree is left out; `--depth` makes a smaller one",
                    "手順の木は省略します。`--depth` で小さくできます"
                );
                self.report(Code::UNDECIDED, message, why);
            }
        }
        true
    }

    /// The play, if it was found and can be written out.
    pub(crate) fn moves(&self) -> Option<Vec<String>> {
        self.play.as_ref().map(|play| play().map(|label| label.action.to_string()).collect())
    }

    /// Returns the value of a fact such as `turns` at the end of the heuristic's play, if there is
    /// such play.
    pub(crate) fn final_count(&self, fact: &str) -> Option<u64> {
        self.final_counts.iter().find(|&&(name, _)| name == fact).map(|&(_, count)| count)
    }

    pub(crate) fn is_found(&self) -> bool {
        self.best.is_some() || self.model.is_some() || self.play.is_some()
    }

    fn claim(&mut self, best: Reasoned<Best>) {
        if let Some(setting) = &best.setting {
            self.head = with_setting(&self.head, setting, self.style.ascii);
        }
        self.head += &self.style.notation(format!("expect best {}", best.value));
        self.head
            .extend(best.reason.iter().map(|reason| format!("  # {}", self.style.say(reason))));
        self.head.push('\n');
        self.best = Some(best);
    }

    fn attach(&mut self, play: Option<Playback>) -> Result<(), Text> {
        let play = play.ok_or_else(|| text!("it has no end", "手順に終わりがありません"))?;
        let start = (MoveList::new(false), self.head.len() + 2);
        let mut sizes = play().scan(start, |(list, size), label| {
            *size += list.piece(label).len();
            Some(*size)
        });
        if sizes.any(|size| size > RECORD_BYTES) {
            return Err(too_long());
        }
        self.play = Some(play);
        Ok(())
    }

    /// Gives the solved record to `write`, piece by piece. An invalid input gives nothing.
    pub(crate) fn write<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        write(&self.head)?;
        self.model.iter().try_for_each(|model| write(model))?;
        let (mut list, mut play) = (MoveList::new(false), self.play.iter().flat_map(|play| play()));
        play.try_for_each(|label| write(&self.style.notation(list.piece(label))))?;
        write(list.end())?;
        write(&self.tail)
    }
}

/// A record in the standard spelling, with one more setting on a line after its others.
fn with_setting(record: &str, setting: &str, ascii: bool) -> String {
    let source = Folded::new(record);
    let Ok(header) = Header::parse(&source, &DIALECTS) else { return record.to_owned() };
    let settings = Statements::new(Items::after(&source, &header))
        .take_while(|statement| matches!(statement.form, Form::Setting(_)));
    let (before, after) =
        record.split_at(settings.last().map_or(header.span, |last| last.span).end());
    tidy(&format!("{before}\n{setting}\n{}", after.trim_start_matches([';', ' ', '\n'])), ascii)
}

fn too_long() -> Text {
    let limit = RECORD_BYTES >> 20;
    text!(
        "it would make the record longer than the limit of {limit} MiB",
        "書き出すと棋譜の上限 {limit} MiB を超えます"
    )
}

/// The statements that answer a problem.
fn model_answer(task: &Task, search: &Search) -> Decided<String> {
    let goals = match &task.demand {
        Demand::Ask(query, _) => {
            return Ok(format!("expect {query} {}\n", task.value(query, search)?));
        }
        Demand::Goals(goals) => goals,
    };
    let none = || Undecided(text!("no play meets the goals", "目標を満たす手順はありません"));
    let (mut position, mut list, mut text) =
        (task.start.copy(), MoveList::new(false), String::new());
    for action in goals.solve(&*task.start, search)?.ok_or_else(none)? {
        text += &list.piece(position.label(action));
        position = position.after(action).ok_or_else(none)?;
    }
    if text.len() < RECORD_BYTES / 2 { Ok(text + list.end()) } else { Err(Undecided(too_long())) }
}
