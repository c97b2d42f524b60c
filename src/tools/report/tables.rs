//! The tables of the three documents, computed.

use super::{Datum, Table};
use crate::games::gttt::{Animal, Board, Gttt};
use crate::games::pebble::{Slopes, fewest_turns, is_roomy, reach};
use crate::search::Budget;
use crate::text::{Style, Text, text};

/// The fewest turns for each number of cells and of pebbles. Both lists are ascending.
pub(crate) fn pebble(cells: &[u64], pebbles: &[u64]) -> Table {
    let most = cells.last().copied().unwrap_or(1);
    let (mut slopes, mut level) = (Slopes::one_pebble(), 1);
    let column = |&pebbles: &u64| -> Vec<Option<u64>> {
        if is_roomy(most, pebbles) {
            return cells.iter().map(|&cells| fewest_turns(cells, pebbles)).collect();
        }
        for _ in std::mem::replace(&mut level, pebbles)..pebbles {
            slopes = slopes.with_another_pebble(most);
        }
        cells.iter().map(|&cells| slopes.turns(cells)).collect()
    };
    let columns: Vec<_> = pebbles.iter().map(column).collect();
    let mut table = Table::new(&["cells", "pebbles", "turns"]);
    for (row, &cells) in cells.iter().enumerate() {
        for (&pebbles, turns) in pebbles.iter().zip(columns.iter().map(|column| column[row])) {
            let datum = turns.map_or_else(|| Datum::word("impossible"), Datum::Number);
            table.push(
                vec![Datum::Number(cells), Datum::Number(pebbles), datum],
                turns.map_or("-".into(), |turns| turns.to_string()),
            );
        }
    }
    table
}

/// The highest cell that each number of pebbles, up to 64, can clear.
pub(crate) fn reaches(pebbles: &[u64]) -> Table {
    let rows = pebbles.iter().map(|&pebbles| {
        vec![Datum::Number(pebbles), reach(pebbles).map_or(Datum::Blank, Datum::Number)]
    });
    Table { rows: rows.collect(), ..Table::new(&["pebbles", "cells"]) }
}

pub(crate) fn animals(animals: &[Animal]) -> Table {
    let row = |animal: &Animal| {
        let name = animal.known_as().map_or(Datum::Blank, |(_, name)| Datum::word(name));
        vec![
            Datum::word(animal.label()),
            name,
            Datum::Number(animal.cells.len() as u64),
            Datum::word(animal.shape()),
        ]
    };
    Table {
        rows: animals.iter().map(row).collect(),
        ..Table::new(&["animal", "name", "cells", "shape"])
    }
}

/// Whether each named game's pairing blocks each animal.
pub(crate) fn pairings(games: &[(String, Gttt)], animals: &[Animal]) -> Table {
    let mut table = Table::new(&["pairing", "animal", "blocked"]);
    for (name, game) in games {
        for animal in animals {
            let blocked = game.pairing_blocks(animal) == Some(true);
            let row = vec![
                Datum::word(name),
                Datum::word(animal.label()),
                Datum::word(if blocked { "yes" } else { "no" }),
            ];
            table.push(row, if blocked { "yes" } else { "." });
        }
    }
    table
}

/// Which gttt games to solve, and how much to say of each.
pub(crate) struct Survey {
    pub(crate) boards: Vec<(usize, usize)>,
    pub(crate) animals: Vec<Animal>,
    pub(crate) torus: bool,
    pub(crate) weak: bool,
    pub(crate) lengths: bool,
    /// Whether to solve each torus win on the plane too.
    pub(crate) compare: bool,
}

/// One game's result.
struct Finding {
    result: &'static str,
    moves: Option<u32>,
    reason: Option<&'static str>,
    is_complete: bool,
}

impl Survey {
    /// The table, and whether every question in it was decided. Each cell has the whole budget.
    pub(crate) fn table(&self, budget: &Budget, style: Style) -> (Table, bool) {
        let columns = ["board", "animal", "result", "moves", "reason", "plane"];
        let mut table = Table::new(&columns[..if self.compare { 6 } else { 5 }]);
        let mut is_complete = true;
        for (&(width, height), animal) in self
            .boards
            .iter()
            .flat_map(|board| self.animals.iter().map(move |animal| (board, animal)))
        {
            let found =
                self.solve(Board::finite(width, height, self.torus), animal, self.lengths, budget);
            let plane = (self.compare && found.result == "win")
                .then(|| self.solve(Board::finite(width, height, false), animal, false, budget));
            is_complete &=
                found.is_complete && plane.as_ref().is_none_or(|plane| plane.is_complete);
            let sign = |finding: &Finding| match (finding.result, finding.moves) {
                (_, Some(moves)) => moves.to_string(),
                ("win", _) => "W".into(),
                ("draw", _) => ".".into(),
                ("undefined", _) => String::new(),
                _ => "?".into(),
            };
            let mark = plane.as_ref().map_or("", |plane| match plane.result {
                "draw" => "!",
                "undecided" => "?",
                _ => "",
            });
            let mut row = vec![
                Datum::word(format!("{width}x{height}")),
                Datum::word(animal.label()),
                Datum::word(found.result),
            ];
            row.extend([
                found.moves.map_or(Datum::Blank, |moves| Datum::Number(moves.into())),
                found.reason.map_or(Datum::Blank, Datum::word),
            ]);
            row.extend(
                self.compare.then(|| plane.map_or(Datum::Blank, |plane| Datum::word(plane.result))),
            );
            table.push(row, sign(&found) + mark);
        }
        let win = if self.lengths {
            text!("a number: ● wins in so many moves", "数: ● がその手数で勝つ")
        } else {
            text!("W: ● wins", "W: ● の勝ち")
        };
        let compared = if self.compare {
            text!("; !: a draw on the plane", "、!: 平面では引き分け")
        } else {
            text!("", "")
        };
        let legend = text!("{win}; a dot: draw; blank: undefined; ?: undecided{compared}", "{win}、点: 引き分け、空欄: 未定義、?: 未決定{compared}"; win, compared);
        table.legend = Some(style.say(&legend));
        (table, is_complete)
    }

    fn solve(&self, board: Board, animal: &Animal, lengths: bool, budget: &Budget) -> Finding {
        let bare = |result, is_complete| Finding { result, moves: None, reason: None, is_complete };
        if board.undefined(animal).is_some() {
            return bare("undefined", true);
        }
        let game = Gttt::empty(board, animal.clone(), self.weak);
        let found = budget.clone().spend(|search| {
            search.report(|| Text::verbatim(format!("{board} {}", animal.label())));
            game.decide(lengths, search)
        });
        found.map_or(bare("undecided", false), |(verdict, length)| Finding {
            result: if verdict.winner.is_some() { "win" } else { "draw" },
            is_complete: !matches!(length, Some(Err(_))),
            moves: length.and_then(Result::ok),
            reason: Some(verdict.reason.name()),
        })
    }
}
