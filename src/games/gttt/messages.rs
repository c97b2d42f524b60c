//! What kifu says about this game, in English and in Japanese.
//!
//! The rules and the solver know no words. `notation.rs`, `facts.rs` and the solver call these
//! functions to describe a game, a refused move or a result.

use super::limits::COORDINATE;
use super::rules::IllegalGtttMove;
use super::{Animal, Gttt, GtttBoard, Reason, StoneRules, Surface, Target};
use crate::hypergraph::StoneGame;
use crate::hypergraph::messages::{by_search, occupied, turn_sentence, turn_sizes};
use crate::model::{MoveAttempt, Notation, game_over};
use crate::syntax::Cell;
use crate::text::{Code, Diagnostic, Kind, Text, joined, text};

const TOO_FAR: Code = Code::new(Kind::Limit, "limit::coordinate");

/// The rules, for any settings.
pub(super) fn rules() -> Text {
    text!(
        "Players take turns to put a stone on an empty cell, written `c2` or `(3, 2)`.
The first whose stones cover the animal, turned or mirrored, wins. A full board is a draw.
On a torus, opposite edges are joined; on a cylinder, only the left and the right.
A Möbius strip joins those two upside down, and a Klein bottle adds the top and the bottom.
Under `rules weak` only ● can win, and under `rules avoid` covering the animal loses.
With `stones 2` a turn is two moves, and `opening 1` changes the first.
The target is `animal Tippy`, `animal \"XX./.XX\"` or `line 3`, and the board as in `board 4x3 torus`.",
        "空いたマスに交互に石を置きます。マスは `c2` または `(3, 2)` と書きます。
回転や裏返しを許して、先に自分の石で動物を作ったほうが勝ちです。盤が埋まれば引き分けです。
トーラスでは向かい合う辺が、円筒では左右の辺だけがつながります。
メビウスの帯では左右の辺が上下逆につながり、クラインの壺ではさらに上下の辺もつながります。
`rules weak` で勝てるのは ● だけで、`rules avoid` では動物を作ったほうが負けです。
`stones 2` なら一回に二手打ち、最初の手番の手数は `opening 1` で変えられます。
目標は `animal Tippy`、`animal \"XX./.XX\"`、`line 3`、盤は `board 4x3 torus` のように書きます。"
    )
}

/// The animals by their names or shapes, with "or" between them.
fn names(animals: &[Animal]) -> Text {
    let name = |animal: &Animal| match animal.known_as() {
        Some(named) => named.name.to_owned(),
        None => animal.shape(),
    };
    Text::new(joined(animals.iter().map(name), " or "), joined(animals.iter().map(name), " か "))
}

fn board_name(board: GtttBoard) -> Text {
    let Some((width, height)) = board.size() else {
        return text!("infinite board", "無限の盤");
    };
    let surface = match board.surface() {
        Surface::Plane => text!("board", "盤"),
        Surface::Torus => text!("torus", "トーラス"),
        Surface::Cylinder => text!("cylinder", "円筒"),
        Surface::Mobius => text!("Möbius strip", "メビウスの帯"),
        Surface::Klein => text!("Klein bottle", "クラインの壺"),
    };
    text!("{width}x{height} {surface}", "{width}x{height} の{surface}"; surface)
}

/// The game's settings in a few words.
pub(super) fn brief(game: &Gttt) -> Text {
    let mut brief = match &game.terms.target {
        Target::Line(length) => text!("{length} in a row", "{length} 目並べ"),
        Target::Animals(animals) => names(animals),
    };
    let mut details = vec![board_name(game.terms.board)];
    details.extend(turn_sizes(game));
    match game.terms.rules {
        StoneRules::Strong => {}
        StoneRules::Weak => details.push(text!("only ● can win", "勝てるのは ● だけ")),
        StoneRules::Avoid => details.push(text!("making it loses", "作ると負け")),
    }
    for detail in details {
        brief = text!("{brief}, {detail}", "{brief}、{detail}"; brief, detail);
    }
    brief
}

/// The board's name, and how its edges are joined.
fn board_description(board: GtttBoard) -> Text {
    let name = board_name(board);
    match board.surface() {
        Surface::Plane => text!("the {name}", "{name}"; name),
        Surface::Torus => {
            text!("the {name}, whose opposite edges are joined", "向かい合う辺がつながった {name}"; name)
        }
        Surface::Cylinder => {
            text!("the {name}, whose sides are joined", "左右の辺がつながった {name}"; name)
        }
        Surface::Mobius => {
            text!("the {name}, whose sides are joined upside down", "左右の辺が上下逆につながった {name}"; name)
        }
        Surface::Klein => text!(
            "the {name}, whose sides are joined upside down, and whose top meets its bottom",
            "左右の辺が上下逆に、上下の辺がそのままつながった {name}";
            name
        ),
    }
}

/// The game's settings in whole sentences, for a student.
pub(super) fn summary(game: &Gttt) -> Text {
    let board = board_description(game.terms.board);
    let turns = turn_sentence(game);
    let target = match &game.terms.target {
        Target::Line(length) => {
            text!("{length} in a row, diagonals too", "縦・横・斜めのどれかの {length} 個の並び")
        }
        Target::Animals(animals) => {
            let names = names(animals);
            text!("the animal {names}, turned or mirrored", "動物 {names}（回転・裏返し可）"; names)
        }
    };
    let ending = match game.terms.rules {
        StoneRules::Strong | StoneRules::Weak => text!("wins", "勝ち"),
        StoneRules::Avoid => text!("loses", "負け"),
    };
    let weak = if game.has_same_sets() {
        text!("", "")
    } else {
        text!(" Only ● can win.", "勝てるのは ● だけです。")
    };
    text!(
        "Tic-tac-toe on {board}: the first to make {target}, {ending}.{turns}{weak}",
        "一般化三並べ（{board}）。先に{target}を作ったほうが{ending}です。{turns}{weak}";
        board, target, ending, turns, weak
    )
}

/// What a player must make. An animal is drawn beside this sentence.
pub(super) fn objective(game: &Gttt) -> Text {
    let target = match &game.terms.target {
        Target::Line(length) => text!("{length} in a row", "{length} 個の並び"),
        Target::Animals(animals) if animals.len() == 1 => {
            text!("this shape, turned or mirrored", "この形（回転・裏返し可）")
        }
        Target::Animals(_) => {
            text!("one of these shapes, turned or mirrored", "どれかの形（回転・裏返し可）")
        }
    };
    match game.terms.rules {
        StoneRules::Strong => {
            text!("Be the first to make {target}.", "先に{target}を作れば勝ちです。"; target)
        }
        StoneRules::Weak => text!(
            "Black must make {target}, and White must stop that.",
            "黒は{target}を作り、白はそれを防ぎます。";
            target
        ),
        StoneRules::Avoid => {
            text!("You lose if you make {target}.", "{target}を作ると負けです。"; target)
        }
    }
}

/// The error for a move that the rules have refused.
pub(super) fn explain(
    game: &Gttt,
    refusal: IllegalGtttMove,
    at: &MoveAttempt<'_, Cell>,
) -> Diagnostic {
    match refusal {
        IllegalGtttMove::GameOver => game_over(game, at),
        IllegalGtttMove::OffBoard { cell } => off_board(game.terms.board, cell, at),
        IllegalGtttMove::TooFar => at.error(
            TOO_FAR,
            text!(
                "coordinates run from -{COORDINATE} to {COORDINATE}",
                "座標は -{COORDINATE} から {COORDINATE} までです"
            ),
        ),
        IllegalGtttMove::Occupied { colour, since } => occupied(colour, since, at),
    }
}

/// The error for a move on a `cell` that is off the board. If it is a copy of one across joined
/// edges, the error offers that one.
fn off_board(board: GtttBoard, cell: Cell, at: &MoveAttempt<'_, Cell>) -> Diagnostic {
    let written = at.action;
    let Some(original) = board.locate(cell) else {
        let last = board.cells().last().unwrap_or(Cell::new(1, 1));
        let message = text!(
            "{written} is off the board, which runs from a1 to {last}",
            "{written} は盤の外です。盤は a1 から {last} までです"
        );
        let help = text!("the column comes first, then the row", "列、行の順に書きます");
        return at.error(Code::OFF_BOARD, message).help(help);
    };
    let board = board_name(board);
    let message = text!(
        "{written} is outside the {board}: it is the copy of {original}",
        "{written} は {board}の外で、{original} の写しです";
        board
    );
    let help = text!(
        "stones go on the board itself, so write `{original}`",
        "石は盤の中に置くので、`{original}` と書いてください"
    );
    at.offer(at.error(Code::OFF_BOARD, message).help(help), original)
}

/// Says that a pairing misses the placement that has these `cells`. It is the reason that is given
/// when the fact `blocked` is false.
pub(super) fn unblocked(game: &Gttt, cells: &[Cell]) -> Text {
    let cells = joined(cells.iter().map(|&cell| game.write(cell)), " ");
    text!("the placement {cells} covers no whole pair", "{cells} の置き方は組を一つも含みません")
}

/// Says which argument decided a position.
pub(super) fn reason(reason: &Reason) -> Text {
    match reason {
        Reason::Search => by_search(),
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
    }
}
