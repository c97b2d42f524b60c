//! The first entries of a proof, as the cards that papers print.
//!
//! A *card* is a small board that shows one entry: the stones that it has, its move, and the cells
//! that must be empty or are paired. Its caption has the number by which other entries cite it.

use std::collections::BTreeSet;

use super::super::checker::{
    ArrowTile, BitPosition, Bitboard, Coord, Dimensions, Player, ProofGame, StrategyLine,
    UNLIMITED, WrittenEntry, WrittenGuard, WrittenWall, cells_of,
};
use super::super::reader::colour;
use super::draws::DrawingRule;
use super::position::cell_at;
use super::strategies::{StrategyBook, cell_of_bit};
use super::zones::ZoneBook;
use super::{CHECKED, Playbook, ProofArgument};
use crate::draw::{Card, CardSheet};
use crate::model::{Descriptions, Pictures};
use crate::syntax::{Cell, Colour};
use crate::text::{Text, counted, joined, text};

/// The most cards that are drawn, which is about a page of them.
const MOST_CARDS: usize = 24;

/// The fewest columns and rows of the infinite board over which a pairing is shown.
const LEAST_SIDE_SHOWN: i64 = 8;

/// The sheet of a proof's first cards, under the game and the proof's `claim`.
pub(super) fn first_cards(playbook: &Playbook, claim: &Text) -> CardSheet {
    let rules = &playbook.rules;
    let game = subject(playbook);
    let mut sheet = CardSheet {
        title: text!("{game}: {claim}", "{game}: {claim}"; game, claim),
        shapes: playbook.game.targets(),
        cards: Vec::new(),
        notes: Vec::new(),
    };
    match &playbook.argument {
        ProofArgument::Zones(book) => add_zones(&mut sheet, book),
        ProofArgument::Strategies(book) => add_strategies(&mut sheet, book, rules),
        ProofArgument::Rule(DrawingRule::Pairing(tile)) => add_pairing(&mut sheet, tile, rules),
        ProofArgument::Rule(DrawingRule::ThreeInARow) => add_three_in_a_row(&mut sheet),
    }
    sheet
}

/// The game in a few words, with its start unless that is the empty board with Black to move.
fn subject(playbook: &Playbook) -> Text {
    let game = playbook.game.brief();
    let mover = colour(playbook.rules.first_turn.player);
    if !playbook.rules.setup.is_empty() {
        let stones = counted(playbook.rules.setup.len() as u64, "stone", "個");
        return text!(
            "{game}, from a position of {stones} with {mover} to move",
            "{game}、石が {stones}ある {mover} の番の局面から";
            game, stones
        );
    }
    match mover {
        Colour::Black => game,
        Colour::White => text!("{game}, with {mover} first", "{game}、先手は {mover}"; game),
    }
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

fn win_caption(number: u64, winner: Colour, moves: u64) -> Text {
    if moves == UNLIMITED {
        return text!("{number}. {winner} wins", "{number}. {winner} の勝ち");
    }
    text!("{number}. {winner} within {moves}", "{number}. {winner} {moves} 手以内")
}

/// Adds the first lines of the strategies, and then as many walls as there is room for.
fn add_strategies(sheet: &mut CardSheet, book: &StrategyBook, rules: &ProofGame) {
    let board = &Bitboard::new(rules).expect(CHECKED);
    let mut entries = book.walls.positions.len();
    for table in &book.tables {
        entries += table.lines.len();
        for index in 0..table.lines.len().min(MOST_CARDS / book.tables.len()) {
            let number = sheet.cards.len() as u64 + 1;
            let player = colour(table.player);
            let line = table.line(index, board, &book.walls);
            let caption = if book.is_win {
                win_caption(number, player, line.moves)
            } else {
                text!("{number}. {player} holds", "{number}. {player} が守る")
            };
            sheet.cards.push(line_card(caption, &line, player, board));
        }
    }
    if sheet.cards.is_empty() {
        let start = board.position(rules.setup.clone(), Player::Black);
        sheet.cards.push(board_card(text!("start", "開始"), start, Colour::Black, board));
        sheet.notes.push(if book.is_win {
            text!(
                "The proof lists no move, since the win is at hand.",
                "すぐに勝てるため、この証明には手が書かれていません。"
            )
        } else {
            text!(
                "The proof lists no move: so few placements are open that\nblocking is sure to hold (Erdős and Selfridge).",
                "置き方が少なく、受けるだけで守り切れるため、\nこの証明には手が書かれていません（Erdős–Selfridge の定理）。"
            )
        });
        return;
    }
    sheet.notes.push(text!("The stone with a cross is the move.", "十字の付いた石が次の手です。"));

    let walls = book.walls.positions.len();
    for index in 0..walls.min(MOST_CARDS - sheet.cards.len()) {
        sheet.cards.push(wall_card(index + 1, &book.walls.wall(index, board), board));
    }
    if sheet.cards.iter().any(|card| !card.pairs.is_empty()) {
        sheet.notes.push(pairs_note());
    }
    if walls > 0 {
        sheet.notes.push(text!(
            "A wall is a position in which ● is to move and can be stopped. It serves with its cells renamed too.\nIts card shows the first attack that it lists, shaded, and the answer.",
            "壁とは、● の番でも守り切れる局面のことで、マスを読み替えても使えます。\n壁のカードには、最初に挙げられた攻め（網掛け）と、その応手を示します。"
        ));
    }
    note_those_left_out(sheet, entries);
}

/// The card of a `line` of the strategy of `player`.
fn line_card(caption: Text, line: &StrategyLine, player: Colour, board: &Bitboard<'_>) -> Card {
    let mut card = board_card(caption, line.position, player, board);
    card.played = Some((cell_of_bit(line.cell, board), player));
    if let Some(guard) = &line.guard {
        add_guard(&mut card, guard, board);
    }
    card
}

/// The card of the wall of this `number`, with the first attack that it answers.
fn wall_card(number: usize, wall: &WrittenWall, board: &Bitboard<'_>) -> Card {
    let caption = text!("wall {number}", "壁 {number}");
    let Some(answer) = wall.answers.first() else {
        return board_card(caption, wall.position, Colour::Black, board);
    };
    let mut card = board_card(caption, wall.position.with_own(answer.attack), Colour::Black, board);
    card.shaded.push(cell_of_bit(answer.attack, board));
    card.played = Some((cell_of_bit(answer.reply, board), Colour::White));
    add_guard(&mut card, &answer.guard, board);
    card
}

/// Draws the pairs of `guard` on `card`, and names its wall in the caption.
fn add_guard(card: &mut Card, guard: &WrittenGuard, board: &Bitboard<'_>) {
    for &pair in &guard.pairs {
        let cells: Vec<Cell> = cells_of(pair).map(|bit| cell_of_bit(bit, board)).collect();
        card.pairs.push([cells[0], cells[1]]);
    }
    if let Some(wall) = &guard.wall {
        let number = wall.index + 1;
        card.caption = card.caption.then(&text!("then wall {number}", "続き: 壁 {number}"));
    }
}

/// The card of a whole board, whose `position` is as `player` sees it.
fn board_card(caption: Text, position: BitPosition, player: Colour, board: &Bitboard<'_>) -> Card {
    let mut card = Card::new(caption);
    card.board = Some(cell_at(last_cell(board.size)));
    for (stones, colour) in [(position.own, player), (position.other, player.other())] {
        card.stones.extend(cells_of(stones).map(|bit| (cell_of_bit(bit, board), colour)));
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

fn pairs_note() -> Text {
    text!(
        "Two cells that are joined, or have the same letter, are a pair: a stone on one is answered on the other.",
        "線で結んだマスや同じ文字のマスは組で、一方に打たれたらもう一方に応じます。"
    )
}

/// Says so if the sheet shows only some of the proof's `entries`.
fn note_those_left_out(sheet: &mut CardSheet, entries: usize) {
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
