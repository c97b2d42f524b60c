//! What the tables of results share: which games to solve, and solving one.

use super::{NAMES, SIZE, animal, animals};
use crate::games::gttt::board::SURFACES;
use crate::games::gttt::limits::{LONGEST_SIDE, MOST_STONES, SHAPE};
use crate::games::gttt::rules::{Target, Terms};
use crate::games::gttt::{Animal, Board, Gttt, Surface, Turns};
use crate::model::{Parameter, TableOptions};
use crate::search::Budget;
use crate::syntax::Colour;
use crate::text::{Text, joined, text};

const fn switch(name: &'static str, about: fn() -> Text) -> Parameter {
    Parameter { name, value: None, about }
}

pub(super) const TORUS: Parameter =
    switch("torus", || text!("Join opposite edges", "向かい合う辺をつなぐ"));
pub(super) const CYLINDER: Parameter =
    switch("cylinder", || text!("Join left to right", "左右の辺をつなぐ"));
pub(super) const MOBIUS: Parameter =
    switch("mobius", || text!("Join left to right, upside down", "左右の辺を上下逆につなぐ"));
pub(super) const KLEIN: Parameter = switch("klein", || {
    text!("As --mobius, and join top to bottom", "--mobius に加えて、上下の辺をつなぐ")
});
pub(super) const WEAK: Parameter =
    switch("weak", || text!("Let only Black win", "黒だけが勝てるものとする"));

pub(super) const STONES: Parameter = Parameter {
    name: "stones",
    value: Some("N"),
    about: || text!("The stones of each turn [default: 1]", "一回の手番で置く石の数 [既定: 1]"),
};

pub(super) const OPENING: Parameter = Parameter {
    name: "opening",
    value: Some("N"),
    about: || {
        text!(
            "The stones of the first turn [default: as --stones]",
            "最初の手番で置く石の数 [既定: --stones と同じ]"
        )
    },
};

pub(super) const LINES: Parameter = Parameter {
    name: "lines",
    value: Some("LENGTHS"),
    about: || {
        text!(
            "Lines of these lengths, such as 3,4,5, instead of the animals or after those given",
            "この長さの列（3,4,5 など）。動物を指定すれば、その後に加える"
        )
    },
};

pub(super) fn count(text: &str, most: u64) -> Result<u64, Text> {
    let count = text.trim().parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| {
        text!("expected a number from 1 to {most}", "1 から {most} までの数を書いてください")
    })
}

pub(super) fn size(text: &str) -> Result<(usize, usize), Text> {
    let side = |text| count(text, LONGEST_SIDE).ok().map(|side| side as usize);
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| {
        text!(
            "expected a size such as 4x3, with sides from 1 to {LONGEST_SIDE}",
            "4x3 のように、各辺が 1 から {LONGEST_SIDE} までの大きさを書いてください"
        )
    })
}

/// The surface that the arguments name, if they name one.
pub(super) fn surface(arguments: &TableOptions) -> Result<Option<Surface>, Text> {
    let switches = [TORUS, CYLINDER, MOBIUS, KLEIN];
    let mut given = switches.iter().filter(|switch| arguments.has(switch));
    let Some(first) = given.next() else { return Ok(None) };
    given.try_for_each(|other| arguments.not_both(first, other))?;
    Ok(SURFACES.iter().find(|named| named.0 == first.name).map(|named| named.1))
}

/// The targets that the arguments ask for, each once. Animals with `+` or `or` between them are
/// one.
pub(super) fn targets(arguments: &TableOptions) -> Result<Vec<Target>, Text> {
    arguments.not_both(&NAMES, &SIZE)?;
    let set = |text: &str| {
        let members: Vec<_> = text
            .split(" or ")
            .flat_map(|part| part.split('+'))
            .map(animal)
            .collect::<Result<_, _>>()?;
        (members.len() <= SHAPE).then_some(Target::Animals(members)).ok_or_else(|| {
            text!("a set has at most {SHAPE} animals", "一組の動物は {SHAPE} 種までです")
        })
    };
    let line = |text: &str| Ok(Target::Line(count(text, SHAPE as u64)? as usize));
    let lines: Option<Vec<_>> =
        arguments.get(&LINES, |text| text.split(',').map(line).collect())?;
    let mut all: Vec<_> = match arguments.get(&NAMES, |text| text.split(',').map(set).collect())? {
        Some(named) => named,
        None if lines.is_some() && !arguments.has(&SIZE) => Vec::new(),
        None => {
            animals(arguments)?.into_iter().map(|animal| Target::Animals(vec![animal])).collect()
        }
    };
    all.extend(lines.into_iter().flatten());
    let mut seen = std::collections::BTreeSet::new();
    all.retain(|target| seen.insert(label(target)));
    Ok(all)
}

pub(super) fn label(target: &Target) -> String {
    match target {
        Target::Animals(animals) => joined(animals.iter().map(Animal::label), " or "),
        Target::Line(length) => format!("line {length}"),
    }
}

/// How each game of a table is solved. Each has the whole budget.
pub(super) struct Sweep {
    weak: bool,
    pub(super) turns: Turns,
    budget: Budget,
}

/// A game's result, for the first player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Win,
    Loss,
    Draw,
    Undefined,
    Undecided,
}

pub(super) struct Finding {
    pub(super) verdict: Verdict,
    /// The winner's.
    pub(super) moves: Option<u32>,
    pub(super) reason: Option<&'static str>,
    pub(super) is_complete: bool,
}

impl Verdict {
    pub(super) fn word(self) -> &'static str {
        ["win", "loss", "draw", "undefined", "undecided"][self as usize]
    }
}

impl Sweep {
    pub(super) fn new(arguments: &TableOptions, budget: &Budget) -> Result<Self, Text> {
        let read =
            |parameter| arguments.get(parameter, |text| Ok(count(text, MOST_STONES)? as u32));
        let stones = read(&STONES)?.unwrap_or(1);
        let turns = Turns { stones, opening: read(&OPENING)?.unwrap_or(stones) };
        Ok(Self { weak: arguments.has(&WEAK), turns, budget: budget.clone() })
    }

    pub(super) fn solve(&self, board: Board, target: &Target, lengths: bool) -> Finding {
        let bare = |verdict| Finding {
            verdict,
            moves: None,
            reason: None,
            is_complete: verdict != Verdict::Undecided,
        };
        if target.figures().iter().all(|figure| board.undefined(figure, self.turns).is_some()) {
            return bare(Verdict::Undefined);
        }
        let game = Gttt::blank(
            Terms { turns: self.turns, ..Terms::new(board, target.clone(), self.weak) },
            Colour::Black,
        );
        let found = self.budget.clone().spend(|search| {
            search.report(|| Text::verbatim(format!("{board} {}", label(target))));
            game.decide(lengths, search)
        });
        found.map_or(bare(Verdict::Undecided), |(decision, length)| Finding {
            verdict: decision.winner.map_or(Verdict::Draw, |winner| {
                if winner == Colour::Black { Verdict::Win } else { Verdict::Loss }
            }),
            is_complete: !matches!(length, Some(Err(_))),
            moves: length.and_then(Result::ok),
            reason: Some(decision.reason.name()),
        })
    }
}
