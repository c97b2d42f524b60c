//! The first entries of a proof's strategies, as the cards that papers print.
//!
//! A *card* is a small board that shows one entry: the stones that it has, its move, and the cells
//! that are paired. Here its cells are bits, and each game draws them on its own board.

use super::StrategyBook;
use crate::draw::{Card, CardSheet};
use crate::hypergraph::proof::checker::{
    BitPosition, Player, StrategyLine, UNLIMITED, WrittenGuard, WrittenWall,
};
use crate::hypergraph::proof::reader::colour;
use crate::syntax::Colour;
use crate::text::{Text, counted, text};

/// The most cards that are drawn, which is about a page of them.
pub(crate) const MOST_CARDS: usize = 24;

/// One entry of a strategy, or one wall.
pub(crate) struct BitCard {
    pub(crate) caption: Text,
    pub(crate) position: BitPosition,
    /// The move that the entry makes.
    pub(crate) played: Option<(u128, Colour)>,
    /// The attack that a wall answers, or else no cell.
    pub(crate) shaded: u128,
    pub(crate) pairs: Vec<u128>,
}

/// The title of a sheet: the `game` in a few words, its start unless that is the empty board with
/// Black to move, and the proof's `claim`.
pub(crate) fn title(game: Text, stones: usize, mover: Colour, claim: &Text) -> Text {
    let subject = if stones > 0 {
        let stones = counted(stones as u64, "stone", "個");
        text!(
            "{game}, from a position of {stones} with {mover} to move",
            "{game}、石が {stones}ある {mover} の番の局面から";
            game, stones
        )
    } else if mover == Colour::White {
        text!("{game}, with {mover} first", "{game}、先手は {mover}"; game)
    } else {
        game
    };
    text!("{subject}: {claim}", "{subject}: {claim}"; subject, claim)
}

pub(crate) fn win_caption(number: u64, winner: Colour, moves: u64) -> Text {
    if moves == UNLIMITED {
        return text!("{number}. {winner} wins", "{number}. {winner} の勝ち");
    }
    text!("{number}. {winner} within {moves}", "{number}. {winner} {moves} 手以内")
}

impl StrategyBook {
    /// Adds to `sheet` the first lines of the strategies, and then as many walls as there is room for.
    /// `draw` makes each card, and `set` is the game's word for one of its sets.
    pub(crate) fn add_cards(
        &self,
        sheet: &mut CardSheet,
        set: &Text,
        draw: impl Fn(BitCard) -> Card,
    ) {
        let mut cards = self.line_cards();
        if cards.is_empty() {
            sheet.cards.push(draw(BitCard::new(text!("start", "開始"), self.board.start)));
            sheet.notes.push(self.why_no_move(set));
            return;
        }
        sheet
            .notes
            .push(text!("The stone with a cross is the move.", "十字の付いた石が次の手です。"));

        let walls = self.walls.positions.len();
        for index in 0..walls.min(MOST_CARDS - cards.len()) {
            cards.push(BitCard::of_wall(index + 1, &self.walls.wall(index, &self.board)));
        }
        if cards.iter().any(|card| !card.pairs.is_empty()) {
            sheet.notes.push(pairs_note());
        }
        if walls > 0 {
            sheet.notes.push(self.walls_note());
        }
        if self.board.part.is_some() {
            sheet.notes.push(text!(
                "The walls stop a smaller shape, without which no {set} can be completed.",
                "壁が防ぐのは、どの{set}にも含まれる、より小さい形です。";
                set
            ));
        }
        sheet.cards.extend(cards.into_iter().map(draw));
        let lines: usize = self.tables.iter().map(|table| table.lines.len()).sum();
        note_those_left_out(sheet, walls + lines);
    }

    /// The first lines of each strategy.
    fn line_cards(&self) -> Vec<BitCard> {
        let mut cards = Vec::new();
        for table in &self.tables {
            for index in 0..table.lines.len().min(MOST_CARDS / self.tables.len()) {
                let number = cards.len() as u64 + 1;
                let player = colour(table.player);
                let line = table.line(index, &self.board, &self.walls);
                let caption = if self.is_win {
                    win_caption(number, player, line.moves)
                } else {
                    text!("{number}. {player} holds", "{number}. {player} が守る")
                };
                cards.push(BitCard::of_line(caption, &line));
            }
        }
        cards
    }

    fn why_no_move(&self, set: &Text) -> Text {
        if self.is_win {
            return text!(
                "The proof lists no move, since the win is at hand.",
                "すぐに勝てるため、この証明には手が書かれていません。"
            );
        }
        text!(
            "The proof lists no move: so few {set}s are open that\nblocking is sure to hold (Erdős and Selfridge).",
            "{set}が少なく、受けるだけで守り切れるため、\nこの証明には手が書かれていません（Erdős–Selfridge の定理）。";
            set
        )
    }

    fn walls_note(&self) -> Text {
        let attacker = if self.walls.positions.iter().all(|wall| wall.player == Player::Black) {
            text!("●", "● ")
        } else {
            text!("the attacker", "攻める側")
        };
        text!(
            "A wall is a position in which {attacker} is to move and can be stopped. It serves with its cells renamed too.\nIts card shows the first attack that it lists, shaded, and the answer.",
            "壁とは、{attacker}の番でも守り切れる局面のことで、マスを読み替えても使えます。\n壁のカードには、最初に挙げられた攻め（網掛け）と、その応手を示します。";
            attacker
        )
    }
}

impl BitCard {
    fn new(caption: Text, position: BitPosition) -> Self {
        Self { caption, position, played: None, shaded: 0, pairs: Vec::new() }
    }

    fn of_line(caption: Text, line: &StrategyLine) -> Self {
        let mut card = Self::new(caption, line.position);
        card.played = Some((line.cell, colour(line.position.player)));
        if let Some(guard) = &line.guard {
            card.add_guard(guard);
        }
        card
    }

    /// The card of the wall of this `number`, with the first attack that it answers.
    fn of_wall(number: usize, wall: &WrittenWall) -> Self {
        let caption = text!("wall {number}", "壁 {number}");
        let Some(answer) = wall.answers.first() else { return Self::new(caption, wall.position) };
        let mut card = Self::new(caption, wall.position.with_own(answer.attack));
        card.shaded = answer.attack;
        card.played = Some((answer.reply, colour(wall.position.player.other())));
        card.add_guard(&answer.guard);
        card
    }

    /// Adds the pairs of `guard`, and names its wall in the caption.
    fn add_guard(&mut self, guard: &WrittenGuard) {
        self.pairs.clone_from(&guard.pairs);
        if let Some(wall) = &guard.wall {
            let number = wall.index + 1;
            self.caption = self.caption.then(&text!("then wall {number}", "続き: 壁 {number}"));
        }
    }
}

pub(crate) fn pairs_note() -> Text {
    text!(
        "Two cells that are joined, or have the same letter, are a pair: a stone on one is answered on the other.",
        "線で結んだマスや同じ文字のマスは組で、一方に打たれたらもう一方に応じます。"
    )
}

/// Says so if the sheet shows only some of the proof's `entries`.
pub(crate) fn note_those_left_out(sheet: &mut CardSheet, entries: usize) {
    if sheet.cards.len() < entries {
        let shown = sheet.cards.len();
        let entries = counted(entries as u64, "card", "枚");
        sheet.notes.push(text!(
            "These are {shown} of the proof's {entries}.",
            "全 {entries}のうち {shown} 枚を示しています。";
            entries
        ));
    }
}
