//! Solves a whole record, and writes the result as a longer record that can be checked.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::move_list::write_play;
use super::outline::{RecordOutline, outline};
use super::problem::{MoveSpeller, model_answer};
use super::tree::winning_tree;
use super::{PerfectPlay, PlayLimit};
use crate::model::FactValue;
use crate::play::{Context, DIALECTS, Depth, Limits, Playback, Played};
use crate::search::{Budget, Undecided};
use crate::syntax::{Form, Header, Items, Statements};
use crate::text::{Chunk, Code, Diagnostic, Folded, Remedy, Style, Text, text};
use crate::tools::format::tidy;
use crate::tools::{Tool, ToolOutput};

/// Asks for each record to be played on from its end.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SolveRequest {
    /// Asks for `best` and best play, or for a problem's model answer.
    Exact,
    /// Asks for the best play that is found in the time, which is not claimed to be perfect.
    Heuristic,
    /// Asks for `best` and the whole winning strategy, to at most so many turns.
    Tree { depth: Option<u64> },
}

/// A record's main line, and what the solver found at its end. Whatever could not be decided or
/// written out is among the record's diagnostics.
pub(crate) struct Solution {
    pub(crate) played: Played,
    /// The model answer, if the record poses a problem.
    pub(crate) model: Option<String>,
    /// The outcome of perfect play, if the record poses no problem.
    perfect_play: Option<PerfectPlay>,
    /// The winning strategy, which stands in place of one line of best play.
    tree: Option<String>,
    heuristic_play: Option<HeuristicPlay>,
    /// The record's outline, and then the claim of `best` if that was found.
    head: String,
    notices: Vec<Text>,
    /// What is left of the record's budget.
    budget: Budget,
    style: Style,
}

/// Play to the end of a game, which the rules have accepted.
struct HeuristicPlay {
    play: Playback,
    /// The name and the value of each count at its end, and of its result.
    final_facts: Vec<(&'static str, FactValue)>,
}

impl Tool for SolveRequest {
    type Output = Solution;

    fn run(&self, chunk: &Chunk, limits: &Limits, style: Style) -> Result<Option<Solution>, Text> {
        let Some(mut solution) = Solution::check(chunk, limits, style) else { return Ok(None) };
        match *self {
            Self::Exact => {
                solution.solve();
                solution.play_out();
            }
            Self::Heuristic => solution.play_heuristically()?,
            Self::Tree { depth } => {
                solution.solve();
                solution.add_tree(depth, limits);
                if solution.tree.is_none() {
                    solution.play_out();
                }
            }
        }
        Ok(Some(solution))
    }
}

impl Solution {
    /// Finds a valid record's `best`, or a problem's model answer, and no line of play. The
    /// comments before a file's first record give `None`.
    pub(crate) fn find(chunk: &Chunk, limits: &Limits, style: Style) -> Option<Self> {
        let mut solution = Self::check(chunk, limits, style)?;
        solution.solve();
        Some(solution)
    }

    /// Checks a record, and solves nothing yet.
    fn check(chunk: &Chunk, limits: &Limits, style: Style) -> Option<Self> {
        let context = Context::new(limits, Depth::Claims);
        let RecordOutline { played, text } = outline(chunk, context, style)?;
        Some(Self {
            budget: limits.budget.at_most(played.time),
            played,
            model: None,
            perfect_play: None,
            tree: None,
            heuristic_play: None,
            head: text,
            notices: Vec::new(),
            style,
        })
    }

    /// Adds a diagnostic about the record as a whole.
    fn report(&mut self, code: Code, message: Text, why: Text) {
        self.played.add(Diagnostic::new(code, self.played.header, message).help(why));
    }

    /// Finds the model answer if the record poses a problem, and otherwise its `best`. What cannot
    /// be decided becomes a diagnostic, and an invalid record is left alone.
    fn solve(&mut self) {
        let Some(position) = self.played.valid_position() else { return };
        if let Some(task) = self.played.task() {
            let spell: MoveSpeller = |position, action| position.standard(action);
            match self.budget.spend(|search| model_answer(task, spell, search)) {
                Ok(model) => self.model = Some(self.style.notation(model)),
                Err(Undecided(why)) => {
                    let message = text!(
                        "kifu has no model answer to this problem",
                        "この問題の模範解答は見つかりませんでした"
                    );
                    self.report(Code::UNDECIDED, message, why);
                }
            }
            return;
        }
        match PerfectPlay::find(position, &mut self.budget) {
            Ok(perfect_play) => self.claim_best(perfect_play),
            Err(Undecided(why)) => {
                let message = text!("`best` is undecided", "`best` は決定できませんでした");
                self.report(Code::UNDECIDED, message, why);
            }
        }
    }

    /// Adds the claim of `best` to the record, with its reason and any setting that the reason
    /// needs.
    fn claim_best(&mut self, perfect_play: PerfectPlay) {
        if let Some(setting) = &perfect_play.best.setting {
            self.head = with_setting(&self.head, setting, self.style);
        }
        self.head += &perfect_play.claim(self.style);
        if let Some(reason) = &perfect_play.best.reason {
            self.head += &format!("  # {}", self.style.say(reason));
        }
        self.head.push('\n');
        self.perfect_play = Some(perfect_play);
    }

    /// Adds best play to the end, if `best` was found.
    pub(crate) fn play_out(&mut self) {
        let Some(position) = self.played.valid_position() else { return };
        let Some(perfect_play) = &mut self.perfect_play else { return };
        let limit = PlayLimit::Record { used: self.head.len() };
        if let Err(why) = perfect_play.play_out(position, &mut self.budget, limit) {
            let message = text!("the play itself is left out", "手順は省略します");
            self.report(Code::PLAY_OMITTED, message, why);
        }
    }

    /// Adds the winning strategy, if `best` was found. The tree has a whole budget of its own.
    fn add_tree(&mut self, depth: Option<u64>, limits: &Limits) {
        if self.model.is_some() {
            self.notices.push(text!(
                "a problem gets its model answer and no tree; take out its `goal` or `ask` for one",
                "問題には模範解答だけを付けます。手順の木が必要なら `goal` や `ask` を外してください"
            ));
            return;
        }
        let Some(position) = self.played.valid_position() else { return };
        let Some(PerfectPlay { best, .. }) = &self.perfect_play else { return };
        let mut budget = limits.budget.clone();
        match budget.spend(|search| winning_tree(position, best.value, depth, search, self.style)) {
            Ok(Some(tree)) if tree.is_empty() => {}
            Ok(Some(tree)) => self.tree = Some(tree),
            Ok(None) => self.notices.push(text!(
                "only a position that one of two players wins has a tree",
                "手順の木があるのは、二人のどちらかが勝つ局面だけです"
            )),
            Err(Undecided(why)) => {
                let message = text!("the tree is left out", "手順の木は省略します")
                    .advising(Remedy::ShallowerTree, |option| {
                        text!("`{option}` makes a smaller one", "`{option}` で小さくできます")
                    });
                self.report(Code::UNDECIDED, message, why);
            }
        }
    }

    /// Adds good play, which claims only what it does. It is an error if the game offers none.
    fn play_heuristically(&mut self) -> Result<(), Text> {
        let Some(position) = self.played.valid_position() else { return Ok(()) };
        match self.budget.spend(|search| position.good_play(search)) {
            Some(Ok((play, end))) => {
                let mut final_facts = Vec::new();
                for (name, value) in end.reported_facts() {
                    if let Some(value @ (FactValue::Count(_) | FactValue::Outcome(_))) = value {
                        final_facts.push((name, value));
                    }
                }
                self.heuristic_play = Some(HeuristicPlay { play, final_facts });
            }
            Some(Err(Undecided(why))) => {
                let message =
                    text!("no clearing was found", "クリアする手順は見つかりませんでした");
                self.report(Code::UNDECIDED, message, why);
            }
            None => {
                let game = self.played.game().unwrap_or_default();
                return Err(text!(
                    "{game} has no heuristic, and can only be solved exactly",
                    "{game} に近似解法はなく、厳密に解くことしかできません"
                ));
            }
        }
        Ok(())
    }

    /// The line of play that was found, whether perfect or not.
    fn play(&self) -> Option<&Playback> {
        match &self.heuristic_play {
            Some(heuristic) => Some(&heuristic.play),
            None => self.perfect_play.as_ref()?.play.as_ref(),
        }
    }

    /// The value of a fact such as `turns` at the end of the heuristic's play, if there is any.
    fn final_fact(&self, fact: &str) -> Option<&FactValue> {
        let facts = &self.heuristic_play.as_ref()?.final_facts;
        let (_, value) = facts.iter().find(|(name, _)| *name == fact)?;
        Some(value)
    }
}

impl ToolOutput for Solution {
    fn played(&self) -> &Played {
        &self.played
    }

    fn has_result(&self) -> bool {
        self.model.is_some() || self.perfect_play.is_some() || self.heuristic_play.is_some()
    }

    fn write_text(&self, out: &mut dyn fmt::Write) -> Result<Vec<Text>, fmt::Error> {
        out.write_str(&self.head)?;
        if let Some(play) = self.play() {
            write_play(play, self.style, out)?;
        }
        if let Some(heuristic) = &self.heuristic_play {
            for (name, value) in &heuristic.final_facts {
                writeln!(out, "expect {name} {value}")?;
            }
        }
        if let Some(model) = &self.model {
            out.write_str(model)?;
        }
        if let Some(tree) = &self.tree {
            out.write_str(tree)?;
        }
        Ok(self.notices.clone())
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let best = self.perfect_play.as_ref().map(|perfect_play| &perfect_play.best);
        let reason = best.and_then(|best| best.reason.as_ref());
        let moves: Option<Vec<String>> =
            self.play().map(|play| play().map(|label| label.action.to_string()).collect());
        let keys = json!({
            "best": best.map(|best| best.value.to_string()),
            "reason": reason.map(|reason| self.style.word(reason)),
            "model": self.model,
            "moves": moves,
            "turns": self.final_fact("turns"),
            "peak": self.final_fact("peak"),
        });
        keys.serialize(serializer)
    }
}

/// A record in the standard spelling, with one more setting on a line after its others. The solver
/// names such a setting when its reason for `best` needs one.
pub(crate) fn with_setting(record: &str, setting: &str, style: Style) -> String {
    let source = Folded::new(record);
    let Ok(header) = Header::parse(&source, &DIALECTS) else { return record.to_owned() };
    let mut end_of_settings = header.span.end();
    for statement in Statements::new(Items::after(&source, &header)) {
        if !matches!(statement.form, Form::Setting(_)) {
            break;
        }
        end_of_settings = statement.span.end();
    }
    let (settings, rest) = record.split_at(end_of_settings);
    let rest = rest.trim_start_matches([';', ' ', '\n']);
    tidy(&format!("{settings}\n{setting}\n{rest}"), style)
}
