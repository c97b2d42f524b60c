use super::tree::tree;
use crate::model::{Best, Reasoned, Value};
use crate::play::{
    Context, DIALECTS, Demand, Depth, Limits, Playback, Played, Position, Task, record,
};
use crate::search::{Decided, Search, Undecided};
use crate::syntax::{Form, Head, Header, Items, Labelled, Statements};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Chunk, Code, Diagnostic, Folded, Style, Text, text};
use crate::tools::format::tidy;

/// Plays a record, and gives its `game` line and settings in the standard spelling, and if
/// `with_moves`, the statements of its main line too.
pub(crate) fn outline(
    chunk: &Chunk,
    context: Context<'_>,
    with_moves: bool,
    ascii: bool,
) -> Option<(Played, String)> {
    let (mut kept, mut last) = (String::new(), None);
    let played = record::play_with(chunk, context, |statement, _| {
        let wanted = match &statement.form {
            Form::Setting(_) => true,
            Form::Begin(head) => with_moves && !matches!(**head, Head::Try),
            Form::Move(_) | Form::Call(_) | Form::Ask(_) | Form::Goal(_) => with_moves,
            _ => false,
        };
        if wanted {
            let gap = &chunk.text[last.unwrap_or(0)..statement.span.start()];
            kept.extend([
                if gap.contains(['\n', '\r']) { "\n" } else { ";" },
                statement.span.of(&chunk.text),
            ]);
            last = Some(statement.span.end());
        }
    })?;
    let text = if played.errors == 0 {
        tidy(&(played.header.of(&chunk.text).to_owned() + &kept), ascii)
    } else {
        String::new()
    };
    Some((played, text))
}

/// Writes moves one after another, each piece starting with what separates it from the last.
#[derive(Clone, Copy)]
pub(crate) struct MoveList {
    /// Whether to number a solitaire's moves, one a line, and not pack them ten to a line.
    numbered: bool,
    written: u64,
}

impl MoveList {
    pub(crate) fn new(numbered: bool) -> Self {
        Self { numbered, written: 0 }
    }

    pub(crate) fn piece(&mut self, label: Labelled) -> String {
        let Labelled { action, player, .. } = label;
        self.written += 1;
        let is_numbered = action.is_turn() && (self.numbered || player.is_some());
        let starts_line = is_numbered || (player.is_none() && self.written % 10 == 1);
        let separator = if self.written == 1 {
            ""
        } else if starts_line {
            "\n"
        } else {
            " "
        };
        format!("{separator}{}", if is_numbered { label.to_string() } else { action.to_string() })
    }

    /// What ends the list.
    pub(crate) fn end(self) -> &'static str {
        if self.written == 0 { "" } else { "\n" }
    }
}

/// A record, the outcome of perfect play from its end, and that play.
pub(crate) struct Solution {
    pub(crate) played: Played,
    pub(crate) best: Option<Reasoned<Best>>,
    /// For a problem, and instead of `best`: a model answer.
    pub(crate) model: Option<String>,
    head: String,
    play: Option<(MoveList, Playback)>,
    /// What follows the play, or if it `is_tree`, replaces that.
    tail: String,
    is_tree: bool,
    style: Style,
}

impl Solution {
    /// Solves a valid record. What cannot be decided or written out is added to its diagnostics.
    pub(crate) fn find(
        chunk: &Chunk,
        limits: &Limits,
        with_play: bool,
        style: Style,
    ) -> Option<Self> {
        let (played, head) =
            outline(chunk, Context::new(limits, Depth::Claims), true, style.ascii)?;
        let mut solution = Self {
            played,
            best: None,
            model: None,
            head,
            play: None,
            tail: String::new(),
            is_tree: false,
            style,
        };
        let Some(position) = solution.played.valid_position().map(Position::copy) else {
            return Some(solution);
        };
        let mut budget = limits.budget.at_most(solution.played.time);
        let span = solution.played.header;
        if let Some(task) = solution.played.task() {
            match budget.spend(|search| model_answer(task, search)) {
                Ok(model) => solution.model = Some(style.notation(model)),
                Err(Undecided(why)) => {
                    let message = text!(
                        "kifu has no model answer to this problem",
                        "この問題の模範解答は見つかりませんでした"
                    );
                    solution.played.add(Diagnostic::new(Code::UNDECIDED, span, message).help(why));
                }
            }
            return Some(solution);
        }
        match budget.spend(|search| position.best(search)) {
            Ok(best) => solution.claim(best),
            Err(Undecided(why)) => {
                let message = text!("`best` is undecided", "`best` は決定できませんでした");
                solution.played.add(Diagnostic::new(Code::UNDECIDED, span, message).help(why));
            }
        }
        if with_play && solution.best.is_some() {
            let best = solution.best.as_ref().map(|best| best.value);
            let is_vast =
                matches!(best, Some(Best::Turns(turns)) if turns > RECORD_BYTES as u64 / 4);
            let play = if is_vast {
                Err(too_long())
            } else {
                budget.spend(|search| position.best_play(search)).map_err(|why| why.0)
            };
            if let Err(why) = play.and_then(|play| solution.attach(play)) {
                let message = text!("the play itself is left out", "手順は省略します");
                solution.played.add(Diagnostic::new(Code::PLAY_OMITTED, span, message).help(why));
            }
        }
        Some(solution)
    }

    /// As [`Self::find`], but with good play that claims only what it does. It is an error if the
    /// game offers none.
    pub(crate) fn guess(
        chunk: &Chunk,
        limits: &Limits,
        style: Style,
    ) -> Result<Option<Self>, Text> {
        let Some((played, head)) =
            outline(chunk, Context::new(limits, Depth::Claims), true, style.ascii)
        else {
            return Ok(None);
        };
        let mut budget = limits.budget.at_most(played.time);
        let found = played
            .valid_position()
            .map(|position| budget.spend(|search| position.good_play(search)));
        let (game, span) = (played.game().unwrap_or_default(), played.header);
        let mut solution = Self {
            played,
            best: None,
            model: None,
            head,
            play: None,
            tail: String::new(),
            is_tree: false,
            style,
        };
        match found {
            None => {}
            Some(None) => {
                return Err(text!(
                    "{game} has no `--heuristic`",
                    "{game} に `--heuristic` はありません"
                ));
            }
            Some(Some(Ok((play, end)))) => {
                solution.play = Some((MoveList::new(false), play));
                for (name, value) in end.reported_facts() {
                    if let Some(value @ (Value::Count(_) | Value::Outcome(_))) = value {
                        solution.tail += &format!("expect {name} {value}\n");
                    }
                }
            }
            Some(Some(Err(Undecided(why)))) => {
                let message =
                    text!("no clearing was found", "クリアする手順は見つかりませんでした");
                solution.played.add(Diagnostic::new(Code::UNDECIDED, span, message).help(why));
            }
        }
        Ok(Some(solution))
    }

    /// Puts the winning strategy, to so many turns, in place of the one line of play. Says whether
    /// anybody wins.
    pub(crate) fn branch_out(&mut self, depth: u64, limits: &Limits) -> bool {
        let Some((position, best)) = self.played.valid_position().zip(self.best.as_ref()) else {
            return self.model.is_none();
        };
        match limits
            .budget
            .clone()
            .spend(|search| tree(position, best.value, depth, search, self.style))
        {
            None => return false,
            Some(Ok(tree)) => (self.tail, self.is_tree) = (tree, true),
            Some(Err(Undecided(why))) => {
                let message = text!(
                    "the tree is left out; `--depth` makes a smaller one",
                    "手順の木は省略します。`--depth` で小さくできます"
                );
                self.played
                    .add(Diagnostic::new(Code::UNDECIDED, self.played.header, message).help(why));
            }
        }
        true
    }

    /// The play, if it was found and can be written out.
    pub(crate) fn moves(&self) -> Option<Vec<String>> {
        self.play.as_ref().map(|(_, play)| play().map(|label| label.action.to_string()).collect())
    }

    pub(crate) fn is_found(&self) -> bool {
        self.best.is_some() || self.model.is_some()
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
        let list = MoveList::new(false);
        let mut sizes = play().scan((list, self.head.len() + 2), |(list, size), label| {
            *size += list.piece(label).len();
            Some(*size)
        });
        if sizes.any(|size| size > RECORD_BYTES) {
            return Err(too_long());
        }
        self.play = Some((list, play));
        Ok(())
    }

    /// Gives the solved record to `write`, piece by piece. An invalid input gives nothing.
    pub(crate) fn write<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        write(&self.head)?;
        self.model.iter().try_for_each(|model| write(model))?;
        let Some((mut list, play)) =
            self.play.as_ref().filter(|_| !self.is_tree).map(|(list, play)| (*list, play))
        else {
            return write(&self.tail);
        };
        play().try_for_each(|label| write(&self.style.notation(list.piece(label))))?;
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
