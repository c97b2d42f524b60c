//! Plays a proof that the checker has accepted.
//!
//! A *playbook* says what its proof promises a player in any position, and which move keeps that
//! promise. It looks only at the stones and at whose turn it is. So it does not matter how a record
//! spells its settings, in which order the stones came, or whether they are a `setup`.
//!
//! | file | job |
//! | --- | --- |
//! | this one | loads a proof, and asks its argument about a position |
//! | `position`, `symmetry` | the stones on a board of any size, and their turned and shifted copies |
//! | `draws` | follows a pairing or Theorem 2 |
//! | `zones` | follows a win by zones |
//! | `start`, `cards` | write the position that the proof is about, and draw its first entries |
//!
//! Strategies, on at most 128 cells, are followed by the shared `StrategyBook`.
//!
//! The checker uses nothing here, so nothing here can make it accept a false proof. Each *fact* that
//! a comment names is proved on the book's page "How the solvers work".

mod cards;
mod draws;
mod position;
mod start;
mod symmetry;
#[cfg(test)]
mod tests;
mod zones;

use std::io::BufRead;
use std::sync::Arc;

use super::checker::{ArrowTile, Coord, ProofGame, ProofMethod, bit_position};
use super::verification::{READER, describe_proved};
use crate::games::gttt::Gttt;
use crate::games::gttt::settings::from_line;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::{Player, ProofResult};
use crate::hypergraph::proof::playbook::{
    CHECKED, StrategyBook, assure_the_only_contender, strategist,
};
use crate::hypergraph::proof::reader::{KeptProof, colour, describe_result};
use crate::model::{Notation, VerifiedProof, VerifyError};
use crate::search::{
    Assurance, Bits, Decided, Guarantee, Pacer, PlainPosition, ProvedStrategy, Search,
};
use crate::text::{Text, joined, text};
use draws::DrawingRule;
pub(super) use position::coord_of;
use position::{CoordPosition, cell_at};
use symmetry::BoardSymmetry;
use zones::ZoneBook;

/// A true proof, in a form that can be asked about any position.
struct Playbook {
    /// The game as the rest of kifu knows it, which writes the moves.
    game: Gttt,
    /// The same game as the checker knows it.
    rules: ProofGame,
    argument: ProofArgument,
    /// The player for whom the proof was written.
    strategist: Player,
    /// The symmetries under which a rule or a zone is tried. Strategies have the checker's own.
    symmetries: Vec<BoardSymmetry>,
}

/// The part of a proof that follows its `result` line.
enum ProofArgument {
    Rule(DrawingRule),
    Zones(ZoneBook),
    Strategies(Box<StrategyBook>),
}

/// What an argument promises one player.
#[derive(Clone, Copy)]
struct Instruction {
    guarantee: Guarantee,
    /// The move that keeps the promise. There is none in the other player's turn, or if every move
    /// keeps it.
    cell: Option<Coord>,
}

/// Checks a proof within the time and memory of `search`, and makes its playbook.
pub(crate) fn load(input: &mut dyn BufRead, search: &Search) -> Result<VerifiedProof, VerifyError> {
    let KeptProof { proved, header, argument: mut lines } = READER.check_and_keep(input, search)?;
    let game_line = &header[0];
    let game = from_line(game_line).expect(CHECKED);
    let verdict = describe_proved(&proved);
    let claim = describe_result(proved.result);
    let rules = proved.rules;

    let argument = match proved.method {
        ProofMethod::Theorem2 => ProofArgument::Rule(DrawingRule::ThreeInARow),
        ProofMethod::Pairing => {
            let tile = lines[0].strip_prefix("pairing ").and_then(ArrowTile::read);
            ProofArgument::Rule(DrawingRule::Pairing(tile.expect(CHECKED)))
        }
        ProofMethod::Zones { .. } => {
            let ProofResult::Win { winner, .. } = proved.result else {
                unreachable!("zones prove only wins");
            };
            ProofArgument::Zones(ZoneBook::read(&lines[1..], &rules, winner))
        }
        ProofMethod::Strategies { board, .. } => {
            // The checker has put the line `part` into the board.
            lines.drain(..usize::from(board.part.is_some()));
            ProofArgument::Strategies(Box::new(StrategyBook::read(lines, *board, proved.result)))
        }
    };
    let symmetries = match &argument {
        ProofArgument::Rule(rule) => BoardSymmetry::all(&game.terms, rule.period()),
        ProofArgument::Zones(_) => BoardSymmetry::all(&game.terms, ZoneBook::PERIOD),
        ProofArgument::Strategies(_) => Vec::new(),
    };

    let strategist = strategist(&game, proved.result);
    let playbook = Playbook { game, rules, argument, strategist, symmetries };
    Ok(VerifiedProof {
        verdict,
        record: start::record(game_line, &playbook.game, &playbook.rules),
        player: colour(strategist),
        cards: cards::first_cards(&playbook, &claim),
        claim,
        strategy: Arc::new(playbook),
    })
}

/// A position in the form in which a playbook is asked about it.
pub(super) fn plain_position(game: &Gttt) -> PlainPosition {
    let mover = game.player();
    PlainPosition {
        rules: rules_of(game),
        stones: game.stones.sorted(),
        mover,
        moves_left: game.turn_state(mover).left.into(),
    }
}

/// A text that two positions share only if they have the same board, placements and later turns.
/// `opening` and `first` only say whose turn it is, and so belong to the position.
fn rules_of(game: &Gttt) -> String {
    let terms = &game.terms;
    let shapes = joined(terms.shapes.iter().map(|shape| shape.shape()), " ");
    let rules = terms.rules.name();
    format!("gttt; {}; {shapes}; {rules}; {}", terms.board, terms.turns.stones_value())
}

impl ProvedStrategy for Playbook {
    fn assurances(&self, position: &PlainPosition, search: &Search) -> Decided<Vec<Assurance>> {
        if position.rules != rules_of(&self.game) {
            return Ok(Vec::new());
        }
        let position = CoordPosition::new(position);
        let mut pacer = Pacer::new(search);
        let mut assurances = Vec::new();
        for player in [self.strategist, self.strategist.other()] {
            if let Some(instruction) = self.instruction(&position, player, &mut pacer)? {
                assurances.push(Assurance {
                    player: colour(player),
                    guarantee: instruction.guarantee,
                    action: instruction.cell.map(|cell| self.game.write(cell_at(cell))),
                    method: self.method(player),
                });
            }
        }
        assure_the_only_contender(&self.game, &mut assurances);
        Ok(assurances)
    }
}

impl Playbook {
    /// Says how the proof argues for `player`.
    fn method(&self, player: Player) -> Text {
        let name = colour(player).in_words();
        let other = colour(player.other()).in_words();
        match &self.argument {
            ProofArgument::Rule(DrawingRule::Pairing(_)) => text!(
                "The proof pairs cells so that every placement holds a pair.\n{name} answers each stone on its partner, so {other} never has a whole pair.",
                "この証明は、どの置き方も組を含むように、マスを二つずつ組にします。\n{name}は打たれたマスの相方に応じるので、{other}は組をそろえられません。";
                name, other
            ),
            ProofArgument::Rule(DrawingRule::ThreeInARow) => text!(
                "The proof is Theorem 2: nobody can force three side by side, and every placement has them.\n{name} answers each stone on a cell next to it.",
                "この証明は定理 2 によります。どの置き方にもある三つの並びを、誰も強制できません。\n{name}は打たれた石の隣に応じます。";
                name
            ),
            ProofArgument::Zones(_) => text!(
                "Each card of the proof is a win that needs only certain stones and certain empty cells.\n{name} plays a card's move, and after any reply a quicker win is left.",
                "この証明の各カードは、決まった石と空きマスさえあれば成り立つ勝ち方です。\n{name}がカードの手を打てば、どう応じられても、より短い勝ち方が残ります。";
                name
            ),
            ProofArgument::Strategies(book) => book.method(player, &Gttt::set_noun()),
        }
    }

    /// What the proof promises `player` in an unfinished `position`, if anything.
    fn instruction(
        &self,
        position: &CoordPosition,
        player: Player,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Instruction>> {
        let rules = &self.rules;
        match &self.argument {
            ProofArgument::Strategies(book) => {
                // The proof takes it that each cell with no bit has the stone that it starts with.
                let cells = rules.cells_with_bits();
                let mut fixed = rules.setup.iter().filter(|(cell, _)| !cells.contains(cell));
                if fixed.any(|(&cell, &owner)| position.owner(cell) != Some(owner)) {
                    return Ok(None);
                }
                let stones = bit_position(&cells, &position.stones).seen_by(player);
                let Some(found) = book.follow(stones, position.turn, pacer)? else {
                    return Ok(None);
                };
                let cell = found.cell.cells().next().map(|bit| cells[bit]);
                Ok(Some(Instruction { guarantee: found.guarantee, cell }))
            }
            ProofArgument::Zones(book) if book.winner == player => {
                book.follow(rules, &self.symmetries, position, pacer)
            }
            ProofArgument::Rule(rule) if rules.can_win(player.other()) => {
                rule.follow(rules, &self.symmetries, position, player, pacer)
            }
            ProofArgument::Zones(_) | ProofArgument::Rule(_) => Ok(None),
        }
    }
}
