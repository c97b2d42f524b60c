//! Plays a proof that the checker has accepted, and draws its first entries.
//!
//! A position is matched by its cells' names, so it does not matter in which order a record lists its
//! cells and sets, or whether its stones are a `setup`.

use std::io::BufRead;
use std::sync::Arc;

use super::{READER, describe_proved};
use crate::draw::{Card, CardSheet, Highlight, PairLabel, Stone};
use crate::games::positional::Positional;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::{BitPosition, Player};
use crate::hypergraph::proof::playbook::cards::{BitCard, title};
use crate::hypergraph::proof::playbook::{
    StrategyBook, assure_the_only_contender, strategist, turn_of,
};
use crate::hypergraph::proof::reader::{KeptProof, colour, describe_result, player_of};
use crate::model::{Descriptions, Notation, SettingsSection, VerifiedProof, VerifyError};
use crate::search::{Assurance, Bits, Decided, Pacer, PlainPosition, ProvedStrategy, Search};
use crate::syntax::Cell;
use crate::text::{joined, text};

/// A true proof, in a form that can be asked about any position.
struct Playbook {
    /// The position that the proof is about, as the rest of kifu knows it.
    start: Positional,
    book: StrategyBook,
    /// The player for whom the proof was written.
    strategist: Player,
}

/// Checks a proof within the time and memory of `search`, and makes its playbook.
pub(super) fn load(input: &mut dyn BufRead, search: &Search) -> Result<VerifiedProof, VerifyError> {
    let KeptProof { proved, header, argument } = READER.check_and_keep(input, search)?;
    let record = header.join("\n") + "\n";
    let Some(start) = SettingsSection::game_of::<Positional>(&record) else {
        return Err(VerifyError::Wrong(text!(
            "the lines before `result` are not a valid record, and `kifu check` would say why",
            "`result` より前の行が、棋譜として正しくありません。理由は `kifu check` で分かります"
        )));
    };
    let verdict = describe_proved(&proved);
    let claim = describe_result(proved.result);
    let strategist = strategist(&start, proved.result);
    let book = StrategyBook::read(argument, proved.board, proved.result);

    let title = title(start.brief(), start.stone_count(), start.player(), &claim);
    let mut cards = CardSheet { title, shapes: Vec::new(), cards: Vec::new(), notes: Vec::new() };
    book.add_cards(&mut cards, &Positional::set_noun(), |entry| card_of(entry, &start));
    Ok(VerifiedProof {
        verdict,
        claim,
        record: Some(record),
        player: colour(strategist),
        cards,
        strategy: Arc::new(Playbook { start, book, strategist }),
    })
}

/// Draws one `entry` of a proof on the board of `game`.
fn card_of(entry: BitCard, game: &Positional) -> Card {
    let mut tiling = game.empty_tiling();
    let mut position = entry.position;
    if let Some((cell, player)) = entry.played {
        position = position.seen_by(player_of(player)).with_own(cell);
        tiling.played = Some(cell.first());
    }
    for (cell, tile) in tiling.tiles.iter_mut().enumerate() {
        let owner = position.owner(u128::one(cell));
        tile.spot.stone = owner.map(|owner| Stone { colour: colour(owner), number: None });
        tile.spot.pair_label = entry.pairs.iter().position(|pair| pair.has(cell)).map(PairLabel);
    }
    tiling.mark(entry.shaded.cells(), Highlight::Placed);
    Card { tiling: Some(tiling), ..Card::new(entry.caption) }
}

/// A position in the form in which a playbook is asked about it. A cell is given as a column, which is
/// its place in the order of the names.
pub(super) fn plain_position(game: &Positional) -> PlainPosition {
    let cells = (0..).zip(game.terms.cells.indices_by_name());
    let stones = cells.filter_map(|(rank, cell)| Some((Cell::new(rank, 0), game.owner(cell)?)));
    let mover = game.player();
    let moves_left = game.turn_state(mover).left.into();
    PlainPosition { rules: rules_of(game), stones: stones.collect(), mover, moves_left }
}

/// A text that two positions share only if they have the same cells, sets and later turns.
fn rules_of(game: &Positional) -> String {
    let terms = &game.terms;
    let cells = joined(terms.cells.names_of(&terms.cells.indices_by_name()), " ");
    let stones = terms.turns.stones_value();
    format!("positional; {cells}; {}; {}; {stones}", terms.spelled_sets(), terms.is_avoidance)
}

impl ProvedStrategy for Playbook {
    fn assurances(&self, position: &PlainPosition, search: &Search) -> Decided<Vec<Assurance>> {
        if position.rules != rules_of(&self.start) {
            return Ok(Vec::new());
        }
        let cells = &self.start.terms.cells;
        let indices = cells.indices_by_name();
        let mut stones = BitPosition { player: Player::Black, own: 0, other: 0 };
        for &(rank, owner) in &position.stones {
            stones = stones.seen_by(player_of(owner)).with_own(u128::one(indices[rank.x as usize]));
        }

        let pacer = &mut Pacer::new(search);
        let mut assurances = Vec::new();
        for player in [self.strategist, self.strategist.other()] {
            if let Some(found) =
                self.book.follow(stones.seen_by(player), turn_of(position), pacer)?
            {
                let cell = found.cell.cells().next();
                assurances.push(Assurance {
                    player: colour(player),
                    guarantee: found.guarantee,
                    action: cell.map(|cell| self.start.write(cells.name(cell).clone())),
                    method: self.book.method(player, &Positional::set_noun()),
                });
            }
        }
        assure_the_only_contender(&self.start, &mut assurances);
        Ok(assurances)
    }
}
