//! Judges each move of a record's main line by what it does to `best`.

use std::collections::{BTreeMap, VecDeque};

use super::old_notes::OldNotes;
use super::rewrite::{NewNote, replace_notes};
use super::{punishment, wording};
use crate::model::Best;
use crate::play::{Context, Depth, Limits, MainLine, Observation, Played, Position, record};
use crate::search::{Budget, Decided, Undecided};
use crate::syntax::{Action, Colour, Form, Labelled};
use crate::text::{Chunk, Code, Diagnostic, Span, Style, Text, joined};
use crate::tools::format::tidy;

/// The most moves that are judged, counted from the end.
const MOST_MOVES: usize = 10_000;
/// The most bytes that the positions of those moves may take.
const MOST_BYTES: u64 = 256 << 20;
/// The most mistakes of one strategy that get a comment each. The summary lists them all.
const MOST_COMMENTS_ON_A_STRATEGY: usize = 50;

/// A move or a choice of the main line, and what it does to `best`.
pub(super) struct JudgedMove {
    pub(super) label: Labelled,
    /// Who made the move or the choice, unless the game is a solitaire.
    player: Option<Colour>,
    /// Where the move is written, unless a strategy made it.
    span: Option<Span>,
    /// Where the call or the loop starts, if a strategy made the move.
    strategy_start: Option<usize>,
    /// `best` before the move, if the budget was enough to find it.
    pub(super) before: Option<Best>,
    /// `best` after the move, counted from before it so that the two can be compared.
    pub(super) after: Option<Best>,
    /// Whether the move makes `best` worse for whoever made it.
    is_mistake: bool,
    pub(super) better: Option<BetterMove>,
    /// The position after a mistake that an opponent can punish.
    to_punish: Option<Box<dyn Position>>,
}

/// A best move in the position where a mistake was made.
#[derive(Clone)]
pub(super) struct BetterMove {
    pub(super) label: Labelled,
    /// `best` in the position after this move.
    best: Best,
}

/// A move that made `best` worse for its player, for a front end that words it in its own way.
pub(crate) struct Mistake {
    pub(crate) label: Labelled,
    /// Who made it, unless the game is a solitaire.
    pub(crate) player: Option<Colour>,
    pub(crate) before: Best,
    /// `best` after the move, counted from before it.
    pub(crate) after: Best,
    /// A best move in its place, if one was found in time.
    pub(crate) better: Option<Action>,
}

/// A record whose moves have been judged.
pub(crate) struct Review {
    /// The record as it plays without its old notes. A warning says what was left undecided.
    pub(crate) played: Played,
    /// The last moves of the main line. An invalid record has none.
    pub(super) moves: Vec<JudgedMove>,
    old_notes: OldNotes,
    /// What judging has left of the budget, which is for the punishments.
    budget: Budget,
}

impl Review {
    /// Plays a record and judges its moves, all within one budget. The comments before a file's
    /// first record give `None`.
    pub(crate) fn new(chunk: &Chunk, limits: &Limits) -> Option<Self> {
        let old_notes = OldNotes::find(chunk);
        let mut line = LastMoves::default();
        let mut observer = MainLine::new(|observation| line.observe(observation));
        let context = Context::new(limits, Depth::Claims).watched_by(&mut observer);
        let played = record::play(&old_notes.without_variations(chunk), context)?;
        if played.errors > 0 {
            return Some(Self {
                played,
                moves: Vec::new(),
                old_notes,
                budget: limits.budget.clone(),
            });
        }

        let mut judge = MoveJudge { budget: limits.budget.at_most(played.time), undecided: None };
        judge.judge_all(&mut line);
        let mut review = Self { played, moves: line.moves.into(), old_notes, budget: judge.budget };
        if let Some(message) = review.unjudged() {
            let mut warning = Diagnostic::new(Code::UNDECIDED, review.played.header, message);
            if let Some(Undecided(why)) = judge.undecided {
                warning = warning.help(why);
            }
            review.played.add(warning);
        }
        Some(review)
    }

    fn mistakes(&self) -> impl Iterator<Item = &JudgedMove> {
        self.moves.iter().filter(|judged| judged.is_mistake)
    }

    /// The mistakes, in the order of play.
    pub(crate) fn found_mistakes(&self) -> Vec<Mistake> {
        let found = |judged: &JudgedMove| {
            Some(Mistake {
                label: judged.label.clone(),
                player: judged.player,
                before: judged.before?,
                after: judged.after?,
                better: judged.better.as_ref().map(|better| better.label.action.clone()),
            })
        };
        self.mistakes().filter_map(found).collect()
    }

    /// The turns in which the move, or the choice after it, was a mistake.
    pub(super) fn mistaken_turns(&self) -> Vec<u64> {
        let mut turns: Vec<u64> = self.mistakes().map(|mistake| mistake.label.turn).collect();
        turns.dedup();
        turns
    }

    /// Says which moves were not judged, if there are any: those that came too early to be kept,
    /// and those that the budget did not reach.
    pub(crate) fn unjudged(&self) -> Option<Text> {
        let mut turns = Vec::new();
        let first_kept = self.moves.first()?.label.turn;
        if first_kept > 1 {
            turns.extend([1, first_kept - 1]);
        }
        for judged in &self.moves {
            if judged.before.is_none() || judged.after.is_none() {
                turns.push(judged.label.turn);
            }
        }
        let first = turns.first()?;
        let last = turns.last()?;
        if first == last {
            Some(wording::unjudged_move(last))
        } else {
            Some(wording::unjudged_moves(first, last))
        }
    }

    /// One line that lists the mistakes, and the moves that were not judged.
    pub(crate) fn summary(&self) -> Text {
        let turns = self.mistaken_turns();
        let found = if turns.is_empty() {
            wording::no_mistakes()
        } else {
            wording::mistakes_at(joined(turns, ", "))
        };
        match self.unjudged() {
            Some(unjudged) => wording::partial_summary(&found, &unjudged),
            None => found,
        }
    }

    /// The reviewed `chunk` in the standard spelling, with a note above each mistake and none of
    /// the notes of earlier runs. The summary ends it if those notes do not tell everything.
    pub(crate) fn text(&self, chunk: &Chunk, style: Style) -> String {
        let mut budget = self.budget.clone();
        let mut notes = self.notes_on_strategies(style);
        notes.extend(self.mistakes().filter_map(|mistake| mistake.note(&mut budget, style)));
        let mut text = replace_notes(chunk, &self.old_notes, notes).trim_end().to_owned() + "\n";
        let has_mistake_in_strategy = self.mistakes().any(|mistake| mistake.span.is_none());
        if has_mistake_in_strategy || self.unjudged().is_some() {
            text += &format!("# {}\n", style.say(&self.summary()));
        }
        tidy(&text, style)
    }

    /// A note above each strategy that wastes turns, with a comment for each such move. It has no
    /// `try`, since none can start inside a strategy.
    fn notes_on_strategies(&self, style: Style) -> Vec<NewNote> {
        let mut comments: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for mistake in self.mistakes() {
            if let (Some(start), Some([before, after])) = (mistake.strategy_start, mistake.totals())
            {
                let comment = wording::wasted_turns_in_strategy(&mistake.label, before, after);
                comments.entry(start).or_default().push(style.say(&comment));
            }
        }
        let note = |(offset, comments): (usize, Vec<String>)| NewNote {
            offset,
            comment: joined(comments.iter().take(MOST_COMMENTS_ON_A_STRATEGY), "\n"),
            variation: None,
            punishment: None,
        };
        comments.into_iter().map(note).collect()
    }
}

impl JudgedMove {
    /// The fewest turns of the whole game before the move and after it, in a game for one.
    fn totals(&self) -> Option<[u64; 2]> {
        let played = self.label.turn - 1;
        Some([played + self.before?.turns()?, played + self.after?.turns()?])
    }

    /// The note on a mistake that is written as a move of its own.
    fn note(&self, budget: &mut Budget, style: Style) -> Option<NewNote> {
        let comment = match self.totals() {
            Some([before, after]) => wording::wasted_turns(&self.label, before, after),
            None => wording::mistake(&self.label, self.before?, self.after?),
        };
        let variation =
            |BetterMove { label, best }| format!("try {{ {label}; expect best {best} }}");
        Some(NewNote {
            offset: self.span?.start(),
            comment: style.say(&comment),
            variation: self.better.clone().map(variation),
            punishment: self
                .to_punish
                .as_deref()
                .and_then(|after| punishment::write(&self.label, after, budget, style)),
        })
    }
}

/// The end of a main line, as much of it as the limits allow to be kept.
#[derive(Default)]
struct LastMoves {
    moves: VecDeque<JudgedMove>,
    /// The position before each of the moves, and then the last position.
    positions: VecDeque<Box<dyn Position>>,
    /// The size of those positions.
    bytes: u64,
}

impl LastMoves {
    fn observe(&mut self, observation: Observation<'_>) {
        match observation {
            Observation::Start(position) => self.positions.push_back(position.copy()),
            Observation::Moved(_, label, position, _) => self.push(label, position),
            Observation::After { statement, span, .. } => {
                // Only a move that is a statement of its own has a place in the text.
                if matches!(statement.form, Form::Move(_))
                    && let Some(last) = self.moves.back_mut()
                {
                    last.span = Some(span);
                }
                let is_unplaced = |judged: &&mut JudgedMove| {
                    judged.span.is_none() && judged.strategy_start.is_none()
                };
                for judged in self.moves.iter_mut().rev().take_while(is_unplaced) {
                    judged.strategy_start = Some(span.start());
                }
            }
            _ => {}
        }
    }

    /// Adds a move and the position after it, and forgets the earliest moves if there are too many.
    fn push(&mut self, label: Labelled, position: &dyn Position) {
        self.moves.push_back(JudgedMove {
            label,
            player: self.positions.back().and_then(|before| before.decider()),
            span: None,
            strategy_start: None,
            before: None,
            after: None,
            is_mistake: false,
            better: None,
            to_punish: None,
        });
        self.positions.push_back(position.copy());
        self.bytes += position.size();
        while self.moves.len() > MOST_MOVES || (self.moves.len() > 1 && self.bytes > MOST_BYTES) {
            self.moves.pop_front();
            if let Some(earliest) = self.positions.pop_front() {
                self.bytes = self.bytes.saturating_sub(earliest.size());
            }
        }
    }
}

/// Asks the solver about the positions of a line, out of one budget.
struct MoveJudge {
    budget: Budget,
    /// Why the first position that could not be solved was not.
    undecided: Option<Undecided>,
}

impl MoveJudge {
    /// Works back from the end, where searches are short and fill the table for those that follow.
    fn judge_all(&mut self, line: &mut LastMoves) {
        if line.moves.is_empty() {
            return;
        }
        let mut value_after = line.positions.back().and_then(|end| self.value(&**end));
        for (judged, position) in line.moves.iter_mut().zip(&line.positions).rev() {
            let player = position.decider();
            judged.before = self.value(&**position);
            judged.after = value_after.map(|value| value.with_move(player));
            if let (Some(before), Some(after)) = (judged.before, judged.after) {
                // A greater rank is a worse value for the player.
                judged.is_mistake = after.rank(player) > before.rank(player);
            }
            if judged.is_mistake {
                // A mistake is still reported if the budget runs out before a better move is found.
                judged.better = self.find_better_move(&**position).unwrap_or(None);
                judged.to_punish = player.and_then(|_| position.after(&judged.label.action));
            }
            value_after = judged.before;
        }
    }

    /// The position's `best`, if the budget is enough to find it.
    fn value(&mut self, position: &dyn Position) -> Option<Best> {
        match self.budget.answer(|search| position.best(search)) {
            Ok(best) => Some(best.value),
            Err(why) => {
                self.undecided.get_or_insert(why);
                None
            }
        }
    }

    /// The first move of best play from a position, if that play has an end.
    fn find_better_move(&mut self, position: &dyn Position) -> Decided<Option<BetterMove>> {
        self.budget.answer(|search| {
            let Some(play) = position.best_play(search)? else { return Ok(None) };
            let Some(label) = play().next() else { return Ok(None) };
            let Some(after) = position.after(&label.action) else { return Ok(None) };
            Ok(Some(BetterMove { label, best: after.best(search)?.value }))
        })
    }
}
