//! Finds the mistakes of the line at the cursor, and says in words what each one cost.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::time::Duration;

use serde::Serialize;

use super::navigation::text_cursor;
use super::play::RecordChange;
use super::protocol::{RecordState, TextCursor};
use super::wording::sentence;
use super::{Playground, Served};
use crate::model::Best;
use crate::play::{Limits, Position};
use crate::syntax::Colour;
use crate::text::{Chunk, Records, Text, counted, text};
use crate::tools::annotate::{Mistake, Review};
use crate::tools::editor::{Document, TreeAtCaret};
use crate::tools::tree::{Destination, GameTree, Travel, TreeCursor};

/// The time for finding a game's mistakes.
const REVIEWING_TIME: Duration = Duration::from_secs(15);
/// The most mistakes that are told.
const MOST_TOLD: usize = 3;

/// The mistakes of a line.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FoundMistakes {
    /// The record with a note on each mistake. A variation is judged, but gets no notes.
    change: Option<RecordChange>,
    /// The mistakes that cost most, in the order of play.
    told: Vec<ToldMistake>,
    /// What else there is to say, which may be nothing.
    remark: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ToldMistake {
    turn: u64,
    /// The positions before and after it, in the text with its notes.
    before: TextCursor,
    after: TextCursor,
    said: String,
}

impl Playground {
    /// Judges the line that the cursor is in. The computer's own mistakes are not told.
    pub(super) fn mistakes(&self, state: &RecordState) -> Served<FoundMistakes> {
        let open = self.open(state)?;
        let tree = open.workbench.tree();
        let cursor = open.workbench.cursor();
        let mut change: Option<RecordChange> = None;
        let review = if tree.is_in_variation(cursor) {
            let line = tree.text_up_to(tree.end_of_line(cursor).node);
            self.review(&Records::of(&line).last().expect("a text has a last chunk"))?
        } else {
            let review = self.review(&open.record.chunk)?;
            let annotated = review.text(&open.record.chunk, self.style());
            change = Some(open.record.replaced_with_comments(&annotated).into());
            review
        };

        let computer = state.travel().opponent;
        let mut mistakes = review.found_mistakes();
        mistakes.retain(|mistake| computer.is_none() || mistake.player != computer);
        let remark = remark_on(mistakes.len(), review.unjudged(), computer);
        mistakes.sort_by_key(|mistake| !changes_the_result(mistake));
        mistakes.truncate(MOST_TOLD);
        mistakes.sort_by_key(|mistake| mistake.label.turn);

        // The notes have moved the moves, so the line is found again in the new text.
        let document = change.as_ref().and_then(|change| change.text.clone()).map(Document::new);
        let record = match (&document, &change) {
            (Some(document), Some(change)) => change.cursor.record_in(document),
            _ => state.record(),
        };
        let TreeAtCaret { tree, cursor, .. } = record.read(&self.reading_limits())?;
        let mut told = Vec::new();
        for mistake in &mistakes {
            let after = position_after(mistake, &tree, cursor)?;
            let before = tree.find(after, Destination::Back, Travel::default())?;
            told.push(ToldMistake {
                turn: mistake.label.turn,
                before: text_cursor(&record, &tree, before),
                after: text_cursor(&record, &tree, after),
                said: self.say(&mistake_in_words(mistake, open.position()?, computer)),
            });
        }
        Ok(FoundMistakes { change, told, remark: self.say(&remark) })
    }

    fn review(&self, chunk: &Chunk) -> Result<Review, Text> {
        let budget = self.limits.budget.at_most(REVIEWING_TIME);
        let limits = Limits { budget, ..self.limits.clone() };
        match Review::new(chunk, &limits) {
            Some(review) if review.played.errors == 0 => Ok(review),
            _ => Err(text!("mend the record's errors first", "先に棋譜の誤りを直してください")),
        }
    }
}

/// The position just after a mistake, on the line that `cursor` is in.
fn position_after(
    mistake: &Mistake,
    tree: &GameTree,
    cursor: TreeCursor,
) -> Result<TreeCursor, Text> {
    let go = |from, destination| tree.find(from, destination, Travel::default());
    let end_of_turn = go(tree.end_of_line(cursor), Destination::Turn(mistake.label.turn))?;
    // A turn ends with its choice, if it has one, and the mistake may be the move before that.
    let last_step = tree.last_step_that_moved(end_of_turn);
    let last_move = last_step.and_then(|step| tree[step].kind.first_move());
    let ends_with_choice = last_move.is_some_and(|label| !label.action.is_turn());
    if ends_with_choice && mistake.label.action.is_turn() {
        return go(end_of_turn, Destination::Back);
    }
    Ok(end_of_turn)
}

/// Whether a mistake changes who wins, and not only how soon or by how much.
fn changes_the_result(mistake: &Mistake) -> bool {
    let (before, _) = mistake.before.rank(mistake.player);
    let (after, _) = mistake.after.rank(mistake.player);
    before != after
}

/// Says that there was no mistake, or more than are told, and which moves were not judged.
fn remark_on(mistakes: usize, unjudged: Option<Text>, computer: Option<Colour>) -> Text {
    let untold = mistakes.saturating_sub(MOST_TOLD);
    let mut sentences = Vec::new();
    if mistakes == 0 && unjudged.is_some() {
        sentences.push(text!("No mistake was found.", "悪手は見つかりませんでした。"));
    } else if mistakes == 0 && computer.is_some() {
        sentences.push(text!("You made no mistake.", "あなたに悪手はありませんでした。"));
    } else if mistakes == 0 {
        sentences.push(text!("Every move was a best one.", "すべて最善手でした。"));
    } else if untold == 1 {
        sentences.push(text!("There is one more mistake.", "悪手はほかに 1 手あります。"));
    } else if untold > 1 {
        let more = text!("There are {untold} more mistakes.", "悪手はほかに {untold} 手あります。");
        sentences.push(more);
    }
    sentences.extend(unjudged.as_ref().map(sentence));
    Text::paragraph(sentences)
}

/// Says what a mistake cost and what was better: "You lost the draw at move 5; it was better to
/// play b2." `position` is any position of the game.
fn mistake_in_words(mistake: &Mistake, position: &dyn Position, computer: Option<Colour>) -> Text {
    let cost = match mistake.player {
        Some(_) if computer.is_some() => cost_to_player(mistake, &text!("You", "あなた")),
        Some(player) => cost_to_player(mistake, &player.in_words()),
        None => cost_in_solitaire(mistake),
    };
    let Some(better) = &mistake.better else { return sentence(&cost) };
    let better = position.move_in_words(better);
    text!("{cost}; it was better to {better}.", "{cost}。{better}のが最善でした。"; cost, better)
}

fn cost_in_solitaire(mistake: &Mistake) -> Text {
    let turn = mistake.label.turn;
    let (Best::Turns(before), Best::Turns(after)) = (mistake.before, mistake.after) else {
        return text!(
            "After move {turn} the board could not be cleared",
            "{turn} 手目でクリアできなくなりました"
        );
    };
    let lost = counted(after - before, "extra turn", "手");
    text!("Move {turn} cost {lost}", "{turn} 手目で {lost}損をしました"; lost)
}

fn cost_to_player(mistake: &Mistake, who: &Text) -> Text {
    let turn = mistake.label.turn;
    let when = if mistake.label.action.is_turn() {
        text!("at move {turn}", " {turn} 手目で")
    } else {
        text!("by the choice after move {turn}", " {turn} 手目の後の選択で")
    };
    let (before, _) = mistake.before.rank(mistake.player);
    let (after, _) = mistake.after.rank(mistake.player);
    let is_on_points = matches!(mistake.before, Best::Lead(..));
    let cost = match (before, after) {
        (Less, Equal) => text!("let the win slip to a draw", "勝ちを逃し、引き分けにしました"),
        (Less, Greater) => text!("turned a win into a loss", "勝ちを逃し、負けにしました"),
        (Less, Less) if is_on_points => text!("could have won by more", "石差を縮められました"),
        (Less, Less) => text!("could have won sooner", "もっと早い勝ちを逃しました"),
        (Equal, _) => text!("lost the draw", "引き分けを逃しました"),
        (Greater, _) if is_on_points => text!("could have lost by less", "石差を広げられました"),
        (Greater, _) => text!("could have held out longer", "負けを早めました"),
    };
    text!("{who} {cost} {when}", "{who}は{when}{cost}"; who, cost, when)
}
