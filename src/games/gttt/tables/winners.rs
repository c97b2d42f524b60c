//! Who wins, by board and animal.

use super::sweep::{self, Sweep, Verdict};
use super::{NAMES, SIZE};
use crate::games::gttt::rules::Target;
use crate::games::gttt::{Board, Surface, Turns};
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
            "Solve each game on the plane too, and mark where the two differ; with no other surface, implies --torus",
            "平面でも解き、結果が違うところに印を付ける（曲面を指定しなければ --torus を含む）"
        )
    },
};

pub(in crate::games::gttt) const WINNERS: TableSubject = TableSubject {
    name: "gttt",
    about: || {
        text!(
            "Who wins generalized tic-tac-toe, by board and animal",
            "盤と動物ごとの、一般化三並べの勝敗"
        )
    },
    example: "--boards 4x4,5x5 --torus --compare",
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

struct Winners {
    sweep: Sweep,
    lengths: bool,
    compare: bool,
}

fn table(arguments: &TableOptions, budget: &Budget) -> Result<Table, Text> {
    let (lengths, compare) = (arguments.has(&LENGTHS), arguments.has(&COMPARE));
    let surface =
        sweep::surface(arguments)?.unwrap_or(if compare { Surface::Torus } else { Surface::Plane });
    let (boards, targets) = (boards(arguments, surface)?, sweep::targets(arguments)?);
    check_table_size(boards.len() as u64 * targets.len() as u64)?;
    let winners = Winners { sweep: Sweep::new(arguments, budget)?, lengths, compare };
    let (columns, legend) =
        (&["board", "animal", "result", "moves", "reason", "plane"], winners.legend());
    let cells = 0..boards.len() * targets.len();
    let row = move |cell: usize| {
        winners.row(boards[cell / targets.len()], &targets[cell % targets.len()])
    };
    Ok(Table {
        legend: Some(legend),
        shape: super::shape,
        ..Table::computed(&columns[..if compare { 6 } else { 5 }], cells, row)
    })
}

fn boards(arguments: &TableOptions, surface: Surface) -> Result<Vec<Board>, Text> {
    arguments.not_both(&BOARDS, &UP_TO)?;
    let board = |text: &str| match text.trim() {
        "infinite" if surface == Surface::Plane => Ok(Board::Infinite),
        "infinite" => Err(text!(
            "the infinite board has no edges to join",
            "無限の盤には、つなぐ辺がありません"
        )),
        size => sweep::size(size).map(|(width, height)| Board::new(width, height, surface)),
    };
    let Some((width, height)) = arguments.get(&UP_TO, sweep::size)? else {
        return arguments
            .get(&BOARDS, |text| text.split(',').map(board).collect())?
            .ok_or_else(|| BOARDS.missing());
    };
    let sides = |m: usize| (1..=m.min(width).min(height)).map(move |n| Board::new(m, n, surface));
    Ok((1..=width.max(height)).flat_map(sides).collect())
}

impl Winners {
    fn row(&self, board: Board, target: &Target) -> Row {
        let found = self.sweep.solve(board, target, self.lengths);
        let flat = board.size().map_or(board, |(width, height)| Board::plane(width, height));
        let plane = self.compare.then(|| self.sweep.solve(flat, target, false).verdict);
        let sign = match (found.verdict, found.moves) {
            (Verdict::Win, moves) => moves.map_or("W".into(), |moves| moves.to_string()),
            (Verdict::Loss, moves) => moves.map_or("L".into(), |moves| format!("L{moves}")),
            (Verdict::Draw, _) => ".".into(),
            (Verdict::Undefined, _) => String::new(),
            (Verdict::Undecided, _) => "?".into(),
        };
        let mark = match (found.verdict, plane) {
            (Verdict::Undecided, _) | (_, None) => "",
            (_, Some(Verdict::Undecided)) => "?",
            (here, Some(plane)) if here == plane => "",
            (Verdict::Draw, _) => "*",
            _ => "!",
        };
        let mut data = vec![
            Datum::word(flat),
            Datum::word(sweep::label(target)),
            Datum::word(found.verdict.word()),
            found.moves.map_or(Datum::Blank, |moves| Datum::Number(moves.into())),
            found.reason.map_or(Datum::Blank, Datum::word),
        ];
        data.extend(plane.map(|plane| Datum::word(plane.word())));
        Row {
            data,
            sign: Some(sign + mark),
            is_decided: found.is_complete && plane != Some(Verdict::Undecided),
        }
    }

    fn legend(&self) -> Text {
        let win = match self.lengths {
            true => text!("a number: ● wins in so many moves", "数: ● がその手数で勝つ"),
            false => text!("W: a win for the first player", "W: 先手の勝ち"),
        };
        let loss = (self.sweep.turns != Turns::PLAIN).then(|| text!("L: ○ wins", "L: ○ の勝ち"));
        let others = text!(
            "a dot: draw; blank: undefined; ?: undecided",
            "点: 引き分け、空欄: 未定義、?: 未決定"
        );
        let compared = self.compare.then(|| {
            text!(
                "!: not that win on the plane; *: a win on the plane",
                "!: 平面ではその勝ちにならない、*: 平面では勝負がつく"
            )
        });
        loss.into_iter()
            .chain([others])
            .chain(compared)
            .fold(win, |all, next| text!("{all}; {next}", "{all}、{next}"; all, next))
    }
}
