//! The table of who wins, by board and animal.
//!
//! It has a row of data for each game. Each row also has a *sign*, such as `W` or `7!`, which
//! stands for it when the table is printed as a grid of boards against animals.

use std::sync::Arc;

use super::grid::{self, GameGrid};
use super::sweep::{self, GameResult, Sweep, SweepDetail, SweepOutcome, SweepPlace, moves_datum};
use super::{NAMES, SIZE};
use crate::games::gttt::{GtttBoard, Surface, TurnSizes};
use crate::model::{Datum, Parameter, Resumable, Row, Table, TableOptions, TableSubject};
use crate::search::Budget;
use crate::text::{Text, text};

const COLUMNS: &[&str] = &[
    "board",
    "animal",
    "result",
    "moves",
    "reason",
    "longer_than",
    "surface",
    "rules",
    "stones",
    "opening",
];

/// The columns of a table that is compared with the plane.
const COMPARED_COLUMNS: &[&str] = &[
    "board",
    "animal",
    "result",
    "moves",
    "reason",
    "plane",
    "longer_than",
    "surface",
    "rules",
    "stones",
    "opening",
];

const LENGTHS: Parameter = Parameter {
    name: "lengths",
    value: None,
    about: || text!("Give the length of each shortest win", "最短の勝ちの手数を示す"),
};

const COMPARE: Parameter = Parameter {
    name: "compare",
    value: None,
    about: || {
        text!(
            "Solve each game on the plane too, and mark where the two differ; the surface is a torus unless another is named",
            "平面でも解き、結果が違うところに印を付ける（曲面を指定しなければトーラス）"
        )
    },
};

/// The table of `kifu table gttt`.
pub(crate) const WINNERS: TableSubject = TableSubject {
    name: "gttt",
    about: || {
        text!(
            "Who wins generalized tic-tac-toe, by board and animal",
            "盤と動物ごとの、一般化三並べの勝敗"
        )
    },
    parameters: &[
        grid::BOARDS,
        grid::UP_TO,
        grid::PLANE,
        grid::TORUS,
        grid::CYLINDER,
        grid::MOBIUS,
        grid::KLEIN,
        sweep::WEAK,
        sweep::STONES,
        sweep::OPENING,
        LENGTHS,
        COMPARE,
        NAMES,
        SIZE,
        sweep::LINES,
    ],
    table,
    figure: None,
    left_out: None,
};

/// The games of the table, and how each is worked out.
struct WinnersTable {
    games: GameGrid,
    sweep: Sweep,
    detail: SweepDetail,
    /// Whether each game is solved on the plane too.
    compare: bool,
}

/// What is known of one game of the table.
struct Finding {
    outcome: SweepOutcome,
    /// The result on the plane, if the table compares with that.
    on_the_plane: Option<GameResult>,
}

/// The table that the options ask for. It has a row for each board and target, whose game is solved
/// only when that row is wanted.
fn table(options: &TableOptions, budget: &Budget) -> Result<Table, Text> {
    let compare = options.has(&COMPARE);
    let games = GameGrid::new(options, if compare { Surface::Torus } else { Surface::Plane })?;
    let detail = if options.has(&LENGTHS) { SweepDetail::Length } else { SweepDetail::Winner };
    let sweep = Sweep::new(options, budget)?;
    let winners = Arc::new(WinnersTable { games, sweep, detail, compare });

    let solver = winners.clone();
    let row = move |place| solver.row(place, &solver.solve(place));
    let table = Table::computed(winners.columns(), 0..winners.games.len(), row);
    let legend = Some(winners.legend());
    Ok(Table { legend, shape: super::shape, resumable: Some(winners), ..table })
}

impl WinnersTable {
    fn columns(&self) -> &'static [&'static str] {
        if self.compare { COMPARED_COLUMNS } else { COLUMNS }
    }

    /// Solves the game that has this `index` in the table.
    fn solve(&self, index: usize) -> Finding {
        let (board, target) = self.games.game(index);
        let place = SweepPlace { index, count: self.games.len() };
        let outcome = self.sweep.solve(board, target, self.detail, place);
        let on_the_plane = self.compare.then(|| match board.surface() {
            Surface::Plane => outcome.result,
            _ => self.sweep.solve(flattened(board), target, SweepDetail::Winner, place).result,
        });
        Finding { outcome, on_the_plane }
    }

    /// The row of data of the game that has this `index`, with its sign for the grid.
    fn row(&self, index: usize, finding: &Finding) -> Row {
        let Finding { outcome, on_the_plane } = finding;
        let (board, target) = self.games.game(index);
        let surface = grid::surface_word(board);
        let mut data = vec![
            Datum::word(flattened(board)),
            Datum::word(sweep::label(target)),
            Datum::word(outcome.result.word()),
            moves_datum(outcome.moves),
            outcome.reason.as_ref().map_or(Datum::Blank, Datum::word),
        ];
        data.extend(on_the_plane.map(|result| Datum::word(result.word())));
        data.extend([moves_datum(outcome.longer_than), Datum::word(surface)]);
        data.extend(self.rule_data());

        let mut sign = sign(outcome, self.detail);
        if let Some(on_the_plane) = *on_the_plane {
            sign += difference_mark(outcome.result, on_the_plane);
        }
        let is_decided =
            outcome.is_complete(self.detail) && *on_the_plane != Some(GameResult::Undecided);
        let qualifier = self.games.has_several_surfaces.then_some(surface);
        Row { is_decided, qualifier, ..Row::new(data).signed(sign) }
    }

    /// The entries of the last three columns, which every row has alike.
    fn rule_data(&self) -> [Datum; 3] {
        let Sweep { rules, turns, .. } = self.sweep;
        [
            Datum::word(rules.name()),
            Datum::Number(turns.black.into()),
            Datum::Number(turns.opening.into()),
        ]
    }

    /// Reads what [`Self::row`] writes, and gives the index of its game too.
    fn read_row(&self, entries: &[&str]) -> Option<(usize, Finding)> {
        let (&[size, label, result, moves, reason], mut rest) = entries.split_first_chunk()?;
        let mut on_the_plane = None;
        if self.compare {
            on_the_plane = Some(GameResult::read(rest.split_off_first()?)?);
        }
        let (&[longer_than, surface], rules) = rest.split_first_chunk()?;
        if rules != self.rule_data().map(|datum| datum.text()) {
            return None;
        }

        let read_moves =
            |entry: &str| if entry.is_empty() { Some(None) } else { entry.parse().ok().map(Some) };
        let outcome = SweepOutcome {
            result: GameResult::read(result)?,
            moves: read_moves(moves)?,
            reason: (!reason.is_empty()).then(|| reason.to_owned()),
            longer_than: read_moves(longer_than)?,
        };
        Some((self.games.place_of(size, surface, label)?, Finding { outcome, on_the_plane }))
    }

    /// How much a row says. Of two rows for one game, the one that says more is greater.
    fn knowledge(&self, row: &Row) -> Option<impl Ord> {
        let entries = Vec::from_iter(row.data.iter().map(Datum::text));
        let (_, Finding { outcome, on_the_plane }) =
            self.read_row(&Vec::from_iter(entries.iter().map(String::as_str)))?;
        let has_result = outcome.result != GameResult::Undecided;
        let has_plane = on_the_plane != Some(GameResult::Undecided);
        Some((has_result, outcome.moves.is_some(), has_plane, outcome.longer_than))
    }

    /// Says what the signs of the grid mean.
    fn legend(&self) -> Text {
        let mut legend = match self.detail {
            SweepDetail::Length => {
                text!("a number: ● wins in so many moves", "数: ● がその手数で勝つ")
            }
            SweepDetail::Winner => text!("W: a win for the first player", "W: 先手の勝ち"),
        };
        let mut parts = Vec::new();
        if self.sweep.turns != TurnSizes::ONE_STONE {
            parts.push(text!("L: ○ wins", "L: ○ の勝ち"));
        }
        parts.push(text!(
            "a dot: draw; blank: undefined; ?: undecided",
            "点: 引き分け、空欄: 未定義、?: 未決定"
        ));
        if self.detail == SweepDetail::Length {
            parts.push(text!(
                ">8: undecided, with no win within 8 moves",
                ">8: 未決定だが 8 手以内の勝ちはない"
            ));
        }
        if self.compare {
            parts.push(text!(
                "!: not that win on the plane; *: a win on the plane",
                "!: 平面ではその勝ちにならない、*: 平面では勝負がつく"
            ));
        }
        for part in parts {
            legend = text!("{legend}; {part}", "{legend}、{part}"; legend, part);
        }
        legend
    }
}

impl Resumable for WinnersTable {
    fn restore(&self, entries: &[&str]) -> Option<(usize, Row)> {
        let (index, finding) = self.read_row(entries)?;
        Some((index, self.row(index, &finding)))
    }

    fn adds_to(&self, row: &Row, saved: &Row) -> bool {
        self.knowledge(row) > self.knowledge(saved)
    }
}

/// The plane board of the same size. The column `board` has only the size, which is how that is written.
fn flattened(board: GtttBoard) -> GtttBoard {
    board.size().map_or(board, |(width, height)| GtttBoard::plane(width, height))
}

/// What stands for a game in the grid of boards and animals.
fn sign(outcome: &SweepOutcome, detail: SweepDetail) -> String {
    match (outcome.result, outcome.moves) {
        (GameResult::Win, Some(moves)) => moves.to_string(),
        (GameResult::Win, None) => "W".to_owned(),
        (GameResult::Loss, Some(moves)) => format!("L{moves}"),
        (GameResult::Loss, None) => "L".to_owned(),
        (GameResult::Draw, _) => ".".to_owned(),
        (GameResult::Undefined, _) => String::new(),
        (GameResult::Undecided, _) => match outcome.longer_than {
            Some(moves) if detail == SweepDetail::Length => format!(">{moves}"),
            _ => "?".to_owned(),
        },
    }
}

/// What follows a game's sign, to show how its `result` differs from that on the plane. It is `!`
/// for a win that the plane lacks, `*` for a draw that is won there, and `?` if the plane is
/// undecided.
fn difference_mark(result: GameResult, on_the_plane: GameResult) -> &'static str {
    if result == GameResult::Undecided || result == on_the_plane {
        ""
    } else if on_the_plane == GameResult::Undecided {
        "?"
    } else if result == GameResult::Draw {
        "*"
    } else {
        "!"
    }
}
