//! Who wins, by board and animal.

use super::{NAMES, SIZE, animals};
use crate::games::gttt::Gttt;
use crate::games::gttt::animal::Animal;
use crate::games::gttt::board::{Board, Surface};
use crate::games::gttt::limits::LONGEST_SIDE;
use crate::model::{Arguments, Datum, Parameter, Row, Subject, Table, check_table_size};
use crate::search::Budget;
use crate::text::{Text, text};

const BOARDS: Parameter = Parameter {
    name: "boards",
    value: Some("SIZES"),
    about: || text!("Boards, such as 4x3,5x5", "盤の大きさ。4x3,5x5 など"),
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

const TORUS: Parameter = Parameter {
    name: "torus",
    value: None,
    about: || text!("Join opposite edges", "向かい合う辺をつなぐ"),
};

const WEAK: Parameter = Parameter {
    name: "weak",
    value: None,
    about: || text!("Let only Black win", "黒だけが勝てるものとする"),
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
            "Mark the torus wins that are draws on the plane; implies --torus",
            "平面では引き分けになるトーラスの勝ちに印を付ける（--torus を含む）"
        )
    },
};

pub(in crate::games::gttt) const WINNERS: Subject = Subject {
    name: "gttt",
    about: || {
        text!(
            "Who wins generalized tic-tac-toe, by board and animal",
            "盤と動物ごとの、一般化三並べの勝敗"
        )
    },
    example: "--boards 4x4,5x5 --torus --compare",
    parameters: &[BOARDS, UP_TO, TORUS, WEAK, LENGTHS, COMPARE, NAMES, SIZE],
    table,
    figure: None,
    left_out: None,
};

fn table(arguments: &Arguments, budget: &Budget) -> Result<Table, Text> {
    let (boards, animals, compare) =
        (boards(arguments)?, animals(arguments)?, arguments.has(&COMPARE));
    check_table_size(boards.len() as u64 * animals.len() as u64)?;
    let sweep = Sweep {
        surface: if compare || arguments.has(&TORUS) { Surface::Torus } else { Surface::Plane },
        weak: arguments.has(&WEAK),
        lengths: arguments.has(&LENGTHS),
        compare,
        budget: budget.clone(),
    };
    let (columns, legend) =
        (&["board", "animal", "result", "moves", "reason", "plane"], sweep.legend());
    let rows = (0..boards.len() * animals.len())
        .map(move |cell| sweep.row(boards[cell / animals.len()], &animals[cell % animals.len()]));
    Ok(Table { legend: Some(legend), ..Table::new(&columns[..if compare { 6 } else { 5 }], rows) })
}

fn boards(arguments: &Arguments) -> Result<Vec<(usize, usize)>, Text> {
    arguments.not_both(&BOARDS, &UP_TO)?;
    let Some((width, height)) = arguments.get(&UP_TO, size)? else {
        return arguments
            .get(&BOARDS, |text| text.split(',').map(size).collect())?
            .ok_or_else(|| BOARDS.missing());
    };
    Ok((1..=width.max(height))
        .flat_map(|m| (1..=m.min(width).min(height)).map(move |n| (m, n)))
        .collect())
}

fn size(text: &str) -> Result<(usize, usize), Text> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE as usize).contains(side))
    };
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| {
        text!(
            "expected a size such as 4x3, with sides from 1 to {LONGEST_SIDE}",
            "4x3 のように、各辺が 1 から {LONGEST_SIDE} までの大きさを書いてください"
        )
    })
}

/// How each game of the table is solved. Each has the whole budget.
struct Sweep {
    surface: Surface,
    weak: bool,
    lengths: bool,
    /// Whether to solve each torus win on the plane too.
    compare: bool,
    budget: Budget,
}

/// One game's result.
struct Finding {
    result: &'static str,
    moves: Option<u32>,
    reason: Option<&'static str>,
    is_complete: bool,
}

impl Sweep {
    fn row(&self, (width, height): (usize, usize), animal: &Animal) -> Row {
        let found = self.solve(self.surface.board(width, height), animal, self.lengths);
        let plane = (self.compare && found.result == "win")
            .then(|| self.solve(Board::plane(width, height), animal, false));
        let sign = match (found.result, found.moves) {
            (_, Some(moves)) => moves.to_string(),
            ("win", _) => "W".into(),
            ("draw", _) => ".".into(),
            ("undefined", _) => String::new(),
            _ => "?".into(),
        };
        let mark = match plane.as_ref().map(|plane| plane.result) {
            Some("draw") => "!",
            Some("undecided") => "?",
            _ => "",
        };
        let is_decided = found.is_complete && plane.as_ref().is_none_or(|plane| plane.is_complete);
        let mut data = vec![
            Datum::word(format!("{width}x{height}")),
            Datum::word(animal.label()),
            Datum::word(found.result),
            found.moves.map_or(Datum::Blank, |moves| Datum::Number(moves.into())),
            found.reason.map_or(Datum::Blank, Datum::word),
        ];
        data.extend(
            self.compare.then(|| plane.map_or(Datum::Blank, |plane| Datum::word(plane.result))),
        );
        Row { data, sign: Some(sign + mark), is_decided }
    }

    fn legend(&self) -> Text {
        let win = if self.lengths {
            text!("a number: ● wins in so many moves", "数: ● がその手数で勝つ")
        } else {
            text!("W: a win for the first player", "W: 先手の勝ち")
        };
        let compared = if self.compare {
            text!("; !: a draw on the plane", "、!: 平面では引き分け")
        } else {
            text!("", "")
        };
        text!(
            "{win}; a dot: draw; blank: undefined; ?: undecided{compared}",
            "{win}、点: 引き分け、空欄: 未定義、?: 未決定{compared}";
            win, compared
        )
    }

    fn solve(&self, board: Board, animal: &Animal, lengths: bool) -> Finding {
        let bare = |result, is_complete| Finding { result, moves: None, reason: None, is_complete };
        if board.undefined(animal).is_some() {
            return bare("undefined", true);
        }
        let game = Gttt::empty(board, animal.clone(), self.weak);
        let found = self.budget.clone().spend(|search| {
            search.report(|| Text::verbatim(format!("{board} {}", animal.label())));
            game.decide(lengths, search)
        });
        found.map_or(bare("undecided", false), |(decision, length)| Finding {
            result: if decision.winner.is_some() { "win" } else { "draw" },
            is_complete: !matches!(length, Some(Err(_))),
            moves: length.and_then(Result::ok),
            reason: Some(decision.reason.name()),
        })
    }
}
