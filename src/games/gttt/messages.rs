use super::animal::Animal;
use super::limits::COORDINATE;
use super::rules::{Gttt, Refusal, Target};
use super::{Board, Reason, Surface};
use crate::model::{Attempt, Notation, game_over};
use crate::syntax::Cell;
use crate::text::{Code, Diagnostic, Kind, Text, joined, text};

const TOO_FAR: Code = Code::new(Kind::Limit, "limit::coordinate");

pub(super) fn rules() -> Text {
    text!(
        "Players take turns to put a stone on an empty cell, written `c2` or `(3, 2)`.
The first whose stones cover the animal, turned or mirrored, wins. A full board is a draw.
On a torus, opposite edges are joined. Under weak rules, only ● can win.
Settings: `board 4x3`, `board 4x3 torus` or `board infinite`; `animal Tippy`, `animal \"XX./.XX\"`
or `line 3`; `rules weak`, `setup`, `first ○`, `pairing`.",
        "空いたマスに交互に石を置きます。マスは `c2` または `(3, 2)` と書きます。
回転や裏返しを許して、先に自分の石で動物を作ったほうが勝ちです。盤が埋まれば引き分けです。
トーラスでは向かい合う辺がつながります。weak ルールで勝てるのは ● だけです。
設定は `board 4x3`、`board 4x3 torus`、`board infinite` のどれかと、`animal Tippy`、`animal \"XX./.XX\"`、
`line 3` のどれか、それに `rules weak`、`setup`、`first ○`、`pairing` です。"
    )
}

fn names(animals: &[Animal]) -> Text {
    let name = |animal: &Animal| {
        animal.known_as().map_or_else(|| animal.shape(), |(_, name)| name.to_owned())
    };
    Text::new(joined(animals.iter().map(name), " or "), joined(animals.iter().map(name), " か "))
}

pub(super) fn brief(game: &Gttt) -> Text {
    let board = match game.terms.board {
        Board::Infinite => text!("infinite board", "無限の盤"),
        Board::Finite { width, height, surface: Surface::Plane } => {
            text!("{width}x{height} plane", "{width}x{height} の平面")
        }
        Board::Finite { width, height, surface: Surface::Torus } => {
            text!("{width}x{height} torus", "{width}x{height} のトーラス")
        }
    };
    let target = match &game.terms.target {
        Target::Line(length) => text!("{length} in a row", "{length} 目並べ"),
        Target::Animals(animals) => names(animals),
    };
    let weak = if game.terms.weak {
        text!(", only ● can win", "、勝てるのは ● だけ")
    } else {
        text!("", "")
    };
    text!("{target}, {board}{weak}", "{target}、{board}{weak}"; target, board, weak)
}

pub(super) fn summary(game: &Gttt) -> Text {
    let board = match game.terms.board {
        Board::Infinite => text!("an infinite board", "無限の盤"),
        Board::Finite { width, height, surface: Surface::Plane } => {
            text!("a {width}x{height} board", "{width}x{height} の盤")
        }
        Board::Finite { width, height, surface: Surface::Torus } => text!(
            "a {width}x{height} torus, whose opposite edges are joined",
            "向かい合う辺がつながった {width}x{height} のトーラス"
        ),
    };
    let target = match &game.terms.target {
        Target::Line(length) => {
            text!("{length} in a row, diagonals too", "縦横斜めのどれかに {length} 個の列")
        }
        Target::Animals(animals) => {
            let names = names(animals);
            text!("the animal {names}, turned or mirrored", "動物 {names}（回転・裏返し可）"; names)
        }
    };
    let weak = if game.terms.weak {
        text!(" Only ● can win.", "勝てるのは ● だけです。")
    } else {
        text!("", "")
    };
    text!(
        "Tic-tac-toe on {board}: the first to make {target}, wins.{weak}",
        "一般化三並べ（{board}）。先に{target}を作ったほうが勝ちです。{weak}";
        board, target, weak
    )
}

pub(super) fn explain(game: &Gttt, refusal: Refusal, at: &Attempt<'_, Cell>) -> Diagnostic {
    let written = at.action;
    match (refusal, game.terms.board) {
        (Refusal::GameOver, _) => game_over(game, at),
        (Refusal::OffBoard { cell }, Board::Finite { width, height, surface: Surface::Torus }) => {
            let original = cell.wrapped(width, height);
            let message = text!(
                "{written} is outside the {width}x{height} torus: it is the copy of {original}",
                "{written} は {width}x{height} のトーラスの外で、{original} の写しです"
            );
            let help = text!(
                "stones go on the board itself, so write `{original}`",
                "石は盤の中に置くので、`{original}` と書いてください"
            );
            at.offer(at.error(Code::OFF_BOARD, message).help(help), original)
        }
        (Refusal::OffBoard { .. }, board) => {
            let last = board.cells().last().unwrap_or(Cell::new(1, 1));
            at.error(
                Code::OFF_BOARD,
                text!(
                    "{written} is off the board, which runs from a1 to {last}",
                    "{written} は盤の外です。盤は a1 から {last} までです"
                ),
            )
            .help(text!("the column comes first, then the row", "列、行の順に書きます"))
        }
        (Refusal::TooFar, _) => at.error(
            TOO_FAR,
            text!(
                "coordinates run from -{COORDINATE} to {COORDINATE}",
                "座標は -{COORDINATE} から {COORDINATE} までです"
            ),
        ),
        (Refusal::Occupied { colour, since }, _) => {
            let message = match since {
                0 => text!(
                    "{written} already holds a {colour} stone, from the setup",
                    "{written} には初期配置の {colour} があります"
                ),
                _ => text!(
                    "{written} already holds a {colour} stone, from move {since}",
                    "{written} には {since} 手目の {colour} があります"
                ),
            };
            at.error(Code::OCCUPIED, message).related(
                at.trail.turn(since),
                text!("it was put there here", "その石はここで置かれました"),
            )
        }
    }
}

pub(super) fn escape(game: &Gttt, cells: &[Cell]) -> Text {
    let cells = joined(cells.iter().map(|&cell| game.write(cell)), " ");
    text!(
        "the placement {cells} covers no whole domino",
        "{cells} の置き方はドミノを一つも含みません"
    )
}

pub(super) fn reason(reason: &Reason) -> Text {
    match reason {
        Reason::Search => text!("proved by search", "探索による"),
        Reason::Pairing(pairing) => {
            text!("proved by the pairing \"{pairing}\"", "ペアリング \"{pairing}\" による")
        }
        Reason::Both => text!(
            "proved for each player by a pairing or by Theorem 2",
            "先手・後手それぞれ、ペアリングか定理 2 による"
        ),
        Reason::Theorem2 => text!(
            "proved by Theorem 2: every placement has three cells in a row, which can be prevented",
            "定理 2 による: どの置き方も横に 3 マス連続しており、それは阻止できます"
        ),
        Reason::Window(side) => {
            text!(
                "proved by search inside a {side}x{side} window",
                "{side}x{side} の範囲内の探索による"
            )
        }
    }
}
