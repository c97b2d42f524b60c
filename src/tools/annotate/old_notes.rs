//! Finds the notes that an earlier run of annotation left in a record.
//!
//! A note carries no mark of its author, so it is known by its exact form and its place: outside
//! every block, on a line of its own. Whatever differs from that form is the user's.

use std::borrow::Cow;

use super::{punishment, wording};
use crate::model::Best;
use crate::play::DIALECTS;
use crate::syntax::{
    Colour, Dialect, Form, Head, Header, Items, MoveBody, MoveStatement, Statement, Statements,
};
use crate::text::{Chunk, Folded, Span};

/// The note on one mistake: a comment, and usually below it a `try` of a better move and a `try`
/// of the punishment.
pub(super) struct OldNote {
    pub(super) comment: Span,
    /// Whether the user has added to the comment, which makes all of that comment theirs.
    pub(super) is_edited: bool,
    pub(super) variation: Option<Span>,
    pub(super) punishment: Option<Span>,
    /// Where the next move starts, if that move is played in the position where the note stands.
    pub(super) next_move: Option<usize>,
    /// The number and the colour of the move that the comment names.
    number: Option<u64>,
    colour: Option<Colour>,
    /// The value that the comment gives to the position before the mistake.
    before: Best,
}

/// All that earlier runs wrote in a record.
#[derive(Default)]
pub(super) struct OldNotes {
    /// The notes on mistakes, in the order of the text.
    pub(super) notes: Vec<OldNote>,
    /// The comments that sum up a review.
    summaries: Vec<Span>,
}

impl OldNotes {
    /// Finds the notes from the record's syntax alone, since they may no longer be true or legal.
    pub(super) fn find(chunk: &Chunk) -> Self {
        let mut found = Self::default();
        let text = chunk.own_text();
        if chunk.number == 0 || !text.contains('#') {
            return found;
        }
        let source = Folded::new(text);
        let Ok(header) = Header::parse(&source, &DIALECTS) else { return found };
        let mut statements = Statements::new(Items::after(&source, &header));
        // The notes from this index on stand in the position that has been reached.
        let mut here = 0;
        while let Some(statement) = statements.next() {
            match &statement.form {
                Form::Comment => found.add_comment(statement.span, text, header.dialect),
                Form::Claim(_) | Form::Illegal(_) | Form::Show(_) => {}
                Form::Begin(head) if matches!(**head, Head::Try) => {
                    let body = take_block(&mut statements);
                    let Some(note) = found.notes[here..].last_mut() else { continue };
                    if note.variation.is_none() && note.is_its_variation(&body, text) {
                        note.variation = Some(statements.extent(&statement));
                    } else if note.punishment.is_none() && punishment::is_one(&body, text) {
                        note.punishment = Some(statements.extent(&statement));
                    }
                }
                Form::Move(_) => {
                    for note in &mut found.notes[here..] {
                        note.next_move = Some(statement.span.start());
                    }
                    here = found.notes.len();
                }
                Form::Begin(_) => {
                    take_block(&mut statements);
                    here = found.notes.len();
                }
                _ => here = found.notes.len(),
            }
        }
        found
    }

    /// Keeps a comment if it starts its line and reads as a summary or as the note on a mistake.
    /// Any other comment is the user's.
    fn add_comment(&mut self, span: Span, text: &str, dialect: &'static Dialect) {
        if !is_at_line_start(&text[..span.start()]) {
            return;
        }
        let comment = span.of(text).trim_end();
        if wording::is_summary(comment) {
            self.summaries.push(span);
        } else if let Some(mistake) = wording::read_mistake(comment)
            && let Some(label) = read_label(mistake.label, dialect)
        {
            let mut before = mistake.before;
            if mistake.is_total
                && let (Some(total), Some(number)) = (before.turns(), label.number)
            {
                let played = number.saturating_sub(1);
                before = Best::Turns(total.saturating_sub(played));
            }
            self.notes.push(OldNote {
                comment: span,
                is_edited: mistake.is_edited,
                variation: None,
                punishment: None,
                next_move: None,
                number: label.number,
                colour: label.colour,
                before,
            });
        }
    }

    /// The comments and variations that are kifu's own, in no particular order.
    pub(super) fn spans(&self) -> impl Iterator<Item = Span> {
        let comments = self.notes.iter().filter(|note| !note.is_edited).map(|note| note.comment);
        comments.chain(self.variations()).chain(self.summaries.iter().copied())
    }

    /// The `try`s of the notes, whether of a better move or of a punishment.
    fn variations(&self) -> impl Iterator<Item = Span> {
        self.notes.iter().flat_map(|note| [note.variation, note.punishment]).flatten()
    }

    /// The record with spaces in place of the notes' variations, which a corrected move may have
    /// made false or illegal. All else keeps its offset, so a span suits both texts.
    pub(super) fn without_variations<'a>(&self, chunk: &'a Chunk) -> Cow<'a, Chunk> {
        let mut chunk = Cow::Borrowed(chunk);
        for span in self.variations() {
            let range = span.start()..span.end();
            chunk.to_mut().text.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        chunk
    }
}

impl OldNote {
    /// Whether the statements of a `try` are what annotation writes under this note's comment:
    /// another move for the same turn, and a claim that it keeps the value that the mistake lost.
    /// An example is `try { 3. ● a1; expect best ● in 2 }`.
    fn is_its_variation(&self, body: &[Statement], text: &str) -> bool {
        let [first, second, third] = body else { return false };
        let (Form::Move(better), Form::Claim(claim), Form::End) =
            (&first.form, &second.form, &third.form)
        else {
            return false;
        };
        let Some(value) = &claim.value else { return false };
        let Some(kept) = wording::read_best(value.span.of(text).trim()) else { return false };
        // The claim counts from after the better move, which may be one of the winner's moves.
        let keeps_value = kept == self.before || kept.with_move(kept.winner()) == self.before;
        let is_same_turn = better.number == self.number && better.colour == self.colour;
        claim.query.name.value == "best" && keeps_value && is_same_turn
    }
}

/// Reads past the block that has just begun, and gives enough of its first statements to tell
/// whether it is a note's variation.
fn take_block(statements: &mut Statements<'_>) -> Vec<Statement> {
    let mut block = statements.rest_of_block();
    let first = block.by_ref().take(punishment::MOST_STATEMENTS).collect();
    block.for_each(drop);
    first
}

/// Reads a move as annotation writes it, which is with its number unless it is a choice.
fn read_label(label: &str, dialect: &'static Dialect) -> Option<MoveStatement> {
    let source = Folded::new(label);
    let mut statements = Statements::new(Items::new(&source, dialect));
    let Form::Move(written) = statements.next()?.form else { return None };
    let MoveBody::Plain(action) = &written.body.value else { return None };
    let is_as_written = statements.next().is_none() && written.number.is_some() == action.is_turn();
    is_as_written.then_some(written)
}

/// Whether only indentation follows the last line end of `text`.
pub(super) fn is_at_line_start(text: &str) -> bool {
    text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
}
