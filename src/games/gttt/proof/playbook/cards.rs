//! The first entries of a proof, as the cards that papers print.
//!
//! A *card* is a small board that shows one entry: the stones that it has, its move, and the cells
//! that must be empty or are paired. Its caption has the number by which other entries cite it.

use std::collections::BTreeSet;

use super::super::checker::{ArrowTile, Coord, Dimensions, ProofGame, WrittenEntry};
use super::draws::DrawingRule;
use super::position::cell_at;
use super::zones::ZoneBook;
use super::{CHECKED, Playbook, ProofArgument};
use crate::draw::{Card, CardSheet};
use crate::games::gttt::Gttt;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::{Player, cells_of};
use crate::hypergraph::proof::playbook::cards::{
    BitCard, MOST_CARDS, note_those_left_out, pairs_note, title, win_caption,
};
use crate::hypergraph::proof::reader::colour;
use crate::model::{Descriptions, Pictures};
use crate::syntax::{Cell, Colour};
use crate::text::{Text, joined, text};

/// The fewest columns and rows of the infinite board over which a pairing is shown.
const LEAST_SIDE_SHOWN: i64 = 8;

/// The sheet of a proof's first cards, under the game and the proof's `claim`.
pub(super) fn first_cards(playbook: &Playbook, claim: &Text) -> CardSheet {
    let rules = &playbook.rules;
    let mover = colour(rules.turns.first.player);
    let mut sheet = CardSheet {
        title: title(playbook.game.brief(), rules.setup.len(), mover, claim),
        shapes: playbook.game.targets(),
        cards: Vec::new(),
        notes: Vec::new(),
    };
    match &playbook.argument {
        ProofArgument::Zones(book) => add_zones(&mut sheet, book),
        ProofArgument::Strategies(book) => {
            book.add_cards(&mut sheet, &Gttt::set_noun(), |card| board_card(card, rules));
        }
        ProofArgument::Rule(DrawingRule::Pairing(tile)) => add_pairing(&mut sheet, tile, rules),
        ProofArgument::Rule(DrawingRule::ThreeInARow) => add_three_in_a_row(&mut sheet),
    }
    sheet
}

fn add_zones(sheet: &mut CardSheet, book: &ZoneBook) {
    let winner = colour(book.winner);
    let other = winner.other();
    let shown = &book.entries[..book.entries.len().min(MOST_CARDS)];
    for (number, entry) in (1..).zip(shown) {
        let claim = &entry.claim;
        let mut card = Card::new(zone_caption(number, entry, book.winner));
        card.stones.extend(claim.own.iter().map(|&cell| (cell_at(cell), winner)));
        card.stones.extend(claim.other.iter().map(|&cell| (cell_at(cell), other)));
        card.shaded.extend(claim.zone.iter().map(|&cell| cell_at(cell)));
        card.played = entry.cell.map(|cell| (cell_at(cell), winner));
        sheet.cards.push(card);
    }

    sheet.notes.push(text!(
        "{winner} wins within a card's number of moves wherever its stones are there and its shaded cells are empty.\nThe stone with a cross is the move. After any reply, a card that it names applies, or {winner} finishes.",
        "カードの石があり、網掛けのマスが空いていれば、{winner} はその手数以内に勝ちます。\n十字の付いた石が次の手です。どう応じられても、続きのカードが使えるか、その手番で完成します。"
    ));
    if shown.iter().any(|entry| entry.claim.spare.is_some()) {
        sheet.notes.push(text!(
            "If a card counts spare stones, {other} may have those that are shown and so many more. Any other card ignores what {other} makes.",
            "「余分の石」のあるカードでは、{other} は図の石のほかにその個数まで石を持てます。それ以外のカードでは、{other} が作る形は考えません。"
        ));
    }
    note_those_left_out(sheet, book.entries.len());
}

/// A caption such as "3. ● within 2", with the turn, the spare stones and the cited entries.
fn zone_caption(number: u64, entry: &WrittenEntry, winner: Player) -> Text {
    let claim = &entry.claim;
    let mut caption = win_caption(number, colour(winner), claim.moves);
    let mover = colour(claim.turn.player);
    let stones = claim.turn.stones_left;
    if stones > 1 {
        let turn = text!("{mover} places {stones}", "{mover} が {stones} 個打つ番");
        caption = caption.then(&turn);
    } else if claim.turn.player != winner {
        caption = caption.then(&text!("{mover} to move", "{mover} の番"));
    }
    if let Some(spare) = claim.spare {
        caption = caption.then(&text!("{spare} spare", "余分の石 {spare} 個"));
    }
    let cited: BTreeSet<usize> = entry.citations.iter().map(|cited| cited.index + 1).collect();
    if !cited.is_empty() {
        let cited = joined(cited, ", ");
        caption = caption.then(&text!("then {cited}", "続き: {cited}"));
    }
    caption
}

/// The card of an entry of a strategy, which shows the whole board of `rules`.
fn board_card(entry: BitCard, rules: &ProofGame) -> Card {
    let cells = rules.cells_with_bits();
    let cell = |bit: u128| cell_at(cells[bit.trailing_zeros() as usize]);
    let mut card = Card::new(entry.caption);
    card.board = Some(cell_at(last_cell(rules.size.expect(CHECKED))));
    let fixed = rules.setup.iter().filter(|(cell, _)| !cells.contains(cell));
    card.stones.extend(fixed.map(|(&cell, &owner)| (cell_at(cell), colour(owner))));
    for position in [entry.position, entry.position.swapped()] {
        card.stones.extend(cells_of(position.own).map(|bit| (cell(bit), colour(position.player))));
    }
    card.played = entry.played.map(|(bit, player)| (cell(bit), player));
    card.shaded.extend(cells_of(entry.shaded).map(cell));
    for pair in entry.pairs {
        let cells: Vec<Cell> = cells_of(pair).map(cell).collect();
        card.pairs.push([cells[0], cells[1]]);
    }
    card
}

fn add_pairing(sheet: &mut CardSheet, tile: &ArrowTile, rules: &ProofGame) {
    let mut card = Card::new(text!("the pairing", "ペアリング"));
    card.board = rules.size.map(|size| cell_at(last_cell(size)));
    let window = Dimensions {
        width: tile.size.width.max(LEAST_SIDE_SHOWN),
        height: tile.size.height.max(LEAST_SIDE_SHOWN),
    };
    let mut pairs = BTreeSet::new();
    for cell in rules.size.unwrap_or(window).cells() {
        if let Some(partner) = tile.partner(rules, cell) {
            pairs.insert([cell_at(cell.min(partner)), cell_at(cell.max(partner))]);
        }
    }
    card.pairs.extend(pairs);
    sheet.cards.push(card);
    sheet.notes.push(pairs_note());
    sheet.notes.push(text!("Every placement holds a pair.", "どの置き方も組を一つは含みます。"));
    if rules.size.is_none() {
        let Dimensions { width, height } = tile.size;
        sheet.notes.push(text!(
            "A tile of {width}x{height} repeats over the whole board.",
            "{width}x{height} のタイルが盤全体に繰り返されます。"
        ));
    }
}

/// Adds the two replies of the fact *three in a row*.
fn add_three_in_a_row(sheet: &mut CardSheet) {
    let cell = |x| Cell::new(x, 1);
    let mut behind = Card::new(text!("1. the left is empty", "1. 左が空いているとき"));
    behind.stones.push((cell(2), Colour::Black));
    behind.played = Some((cell(1), Colour::White));
    let mut ahead = Card::new(text!("2. the left is ●", "2. 左が ● のとき"));
    ahead.stones =
        vec![(cell(1), Colour::White), (cell(2), Colour::Black), (cell(3), Colour::Black)];
    ahead.played = Some((cell(4), Colour::White));
    sheet.cards = vec![behind, ahead];
    sheet.notes.push(text!(
        "○ answers each new stone at the cross, and so ● never has three side by side. Every placement has three side by side.",
        "○ は新しい石に十字の位置で応じるので、● は横に三つ並べられません。どの置き方にも、横に並ぶ三つのマスがあります。"
    ));
}

/// The bottom right cell of a board of this `size`.
fn last_cell(size: Dimensions) -> Coord {
    Coord { x: size.width - 1, y: size.height - 1 }
}
