//! The table of who wins, by board and animal.
//!
//! It has a row of data for each game. Each row also has a *sign*, such as `W` or `7!`, which
//! stands for it when the table is printed as a grid of boards against animals.

use super::sweep::{self, GameResult, Sweep, SweepDetail, SweepOutcome};
use super::{NAMES, SIZE};
use crate::games::gttt::{GtttBoard, Surface, Target, TurnSizes};
use crate::model::{Datum, Parameter, Row, Table, TableOptions, TableSubject, check_table_size};
use crate::search::Budget;
use crate::text::{Text, text};

const BOARDS: Parameter = Parameter {
    name: "boards",
    value: Some("SIZES"),
    about: || text!("Boards, such as 4x3,5x5,infinite", "盤の大きさ。4x3,5x5,infinite など"),
};

const UP_TO: Parameter = Parameter {
    name: "up-to",
    value: Some("SIZE"),
    about: || {
        text!(
            "Every board m x n with n <= m, up to this one",
            "この大きさまでの、n <= m であるすべての m x n の盤"
        )
    },
};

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
        BOARDS,
        UP_TO,
        sweep::TORUS,
        sweep::CYLINDER,
        sweep::MOBIUS,
        sweep::KLEIN,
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

/// How each game of the table is worked out.
struct WinnersTable {
    sweep: Sweep,
    detail: SweepDetail,
    /// Whether each game is solved on the plane too.
    compare: bool,
}

/// The table that the options ask for. It has a row for each board and target, whose game is solved
/// only when that row is wanted.
fn table(options: &TableOptions, budget: &Budget) -> Result<Table, Text> {
    let compare = options.has(&COMPARE);
    let default_surface = if compare { Surface::Torus } else { Surface::Plane };
    let boards = boards(options, sweep::surface(options)?.unwrap_or(default_surface))?;
    let targets = sweep::targets(options)?;
    check_table_size(boards.len() as u64 * targets.len() as u64)?;

    let detail = if options.has(&LENGTHS) { SweepDetail::Length } else { SweepDetail::Winner };
    let winners = WinnersTable { sweep: Sweep::new(options, budget)?, detail, compare };
    let legend = winners.legend();
    let columns: &[&str] = if compare {
        &["board", "animal", "result", "moves", "reason", "plane"]
    } else {
        &["board", "animal", "result", "moves", "reason"]
    };
    let cells = 0..boards.len() * targets.len();
    let row = move |cell: usize| {
        winners.row(boards[cell / targets.len()], &targets[cell % targets.len()])
    };
    Ok(Table { legend: Some(legend), shape: super::shape, ..Table::computed(columns, cells, row) })
}

/// The boards that the options ask for, each with this `surface`.
fn boards(options: &TableOptions, surface: Surface) -> Result<Vec<GtttBoard>, Text> {
    options.not_both(&BOARDS, &UP_TO)?;
    if let Some((width, height)) = options.get(&UP_TO, sweep::size)? {
        let mut boards = Vec::new();
        for columns in 1..=width.max(height) {
            let most_rows = columns.min(width).min(height);
            boards.extend((1..=most_rows).map(|rows| GtttBoard::new(columns, rows, surface)));
        }
        return Ok(boards);
    }
    let read_list = |text: &str| text.split(',').map(|word| board(word, surface)).collect();
    options.get(&BOARDS, read_list)?.ok_or_else(|| options.missing(&BOARDS))
}

/// Reads the size of a board, or the word `infinite`.
fn board(text: &str, surface: Surface) -> Result<GtttBoard, Text> {
    match text.trim() {
        "infinite" if surface == Surface::Plane => Ok(GtttBoard::Infinite),
        "infinite" => Err(text!(
            "the infinite board has no edges to join",
            "無限の盤には、つなぐ辺がありません"
        )),
        size => {
            let (width, height) = sweep::size(size)?;
            Ok(GtttBoard::new(width, height, surface))
        }
    }
}

impl WinnersTable {
    /// Solves one game, and gives both its row of data and its sign, such as `W` or `7!`, for the
    /// grid of boards and animals.
    fn row(&self, board: GtttBoard, target: &Target) -> Row {
        let outcome = self.sweep.solve(board, target, self.detail);
        // The column `board` gives only the size, which is how a plane board is written.
        let plane = match board.size() {
            Some((width, height)) => GtttBoard::plane(width, height),
            None => board,
        };
        let mut data = vec![
            Datum::word(plane),
            Datum::word(sweep::label(target)),
            Datum::word(outcome.result.word()),
            outcome.moves_datum(),
            outcome.reason.map_or(Datum::Blank, Datum::word),
        ];
        let mut sign = sign(&outcome);
        let mut is_decided = outcome.is_complete;
        if self.compare {
            let on_the_plane = self.sweep.solve(plane, target, SweepDetail::Winner).result;
            data.push(Datum::word(on_the_plane.word()));
            sign += difference_mark(outcome.result, on_the_plane);
            is_decided &= on_the_plane != GameResult::Undecided;
        }
        Row { data, sign: Some(sign), is_decided }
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

/// What stands for a game in the grid of boards and animals.
fn sign(outcome: &SweepOutcome) -> String {
    match (outcome.result, outcome.moves) {
        (GameResult::Win, Some(moves)) => moves.to_string(),
        (GameResult::Win, None) => "W".to_owned(),
        (GameResult::Loss, Some(moves)) => format!("L{moves}"),
        (GameResult::Loss, None) => "L".to_owned(),
        (GameResult::Draw, _) => ".".to_owned(),
        (GameResult::Undefined, _) => String::new(),
        (GameResult::Undecided, _) => "?".to_owned(),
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
