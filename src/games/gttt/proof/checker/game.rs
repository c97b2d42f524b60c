//! The game that a proof is about, and its placements.

use std::collections::{BTreeMap, BTreeSet};

use super::{Player, other};

/// Each animal of the torus paper: its short name, its other name, and its shape.
pub(in crate::games::gttt) const NAMED: [(&str, &str, &str); 22] = [
    ("I1", "Monomino", "X"),
    ("I2", "Domino", "XX"),
    ("I3", "Tic", "XXX"),
    ("L3", "El", "XX/X."),
    ("I4", "Skinny", "XXXX"),
    ("L4", "Elly", "XXX/X.."),
    ("T4", "Knobby", "XXX/.X."),
    ("S4", "Tippy", "XX./.XX"),
    ("O4", "Fatty", "XX/XX"),
    ("F5", "F", ".XX/XX./.X."),
    ("I5", "I", "XXXXX"),
    ("L5", "L", "XXXX/X..."),
    ("N5", "N", "XXX./..XX"),
    ("P5", "P", "XXX/XX."),
    ("T5", "T", "XXX/.X./.X."),
    ("U5", "U", "XXX/X.X"),
    ("V5", "V", "XXX/X../X.."),
    ("W5", "W", "XX./.XX/..X"),
    ("X5", "X", ".X./XXX/.X."),
    ("Y5", "Y", "XXXX/.X.."),
    ("Z5", "Z", "XX./.X./.XX"),
    ("Snaky", "Snaky", "XXXX./...XX"),
];

/// The most cells of a figure, figures of a game, stones of a turn, and cells along a pairing's
/// tile.
const MOST: usize = 64;

/// A cell's column and row, counted from 0.
pub(super) type Point = (i64, i64);

pub(in crate::games::gttt::proof) struct Game {
    /// `None` for the infinite board.
    pub(super) size: Option<Point>,
    surface: String,
    /// The shapes that win, in each orientation, and with each of their cells at (0, 0) in turn.
    shapes: BTreeSet<Vec<Point>>,
    /// Whether only Black can win.
    pub(super) is_weak: bool,
    /// The stones of each turn after the first.
    stones: u64,
    /// The starting position, and whose turn it is there.
    pub(super) setup: BTreeMap<Point, Player>,
    pub(super) first: Turn,
}

/// A player, and how many stones their turn still has.
pub(super) type Turn = (Player, u64);

/// One of the eight ways to turn or mirror the plane.
pub(super) fn turn(kind: u8, (x, y): Point) -> Point {
    let (x, y) = (if kind & 1 == 0 { x } else { -x }, if kind & 2 == 0 { y } else { -y });
    if kind & 4 == 0 { (x, y) } else { (y, x) }
}

fn number(word: &str, most: usize) -> Option<i64> {
    word.parse().ok().filter(|number| (1..=most as i64).contains(number))
}

fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix('"')?.strip_suffix('"')
}

/// The cells of a named animal, or of a quoted shape.
fn figure(word: &str) -> Option<Vec<Point>> {
    let named = NAMED.iter().find(|(short, other, _)| [*short, *other].contains(&word));
    let shape = named.map(|named| named.2).or(unquoted(word))?;
    let rows = shape.split('/').zip(0..);
    let cells: Vec<_> =
        rows.flat_map(|(row, y)| row.match_indices('X').map(move |(x, _)| (x as i64, y))).collect();
    (shape.chars().all(|c| "X./".contains(c)) && (1..=MOST).contains(&cells.len())).then_some(cells)
}

/// The stones of rows that have `/` between them.
pub(super) fn stones_in(rows: &str) -> impl Iterator<Item = (Point, Player)> {
    let cells = rows
        .split('/')
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(c, x)| ((x, y), c)));
    cells.filter(|(_, c)| *c != '.')
}

impl Game {
    /// Reads a line of just this form:
    ///
    /// ```text
    /// game gttt [board infinite | board WxH [torus | cylinder | mobius | klein]]
    ///     (line N | animal A [or A]…) [rules weak] [stones P opening Q] [setup "ROWS"] [first W]
    /// ```
    pub(in crate::games::gttt::proof) fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.strip_prefix("game gttt ")?.split(' ').collect();
        let sides =
            |size: &str| size.split_once('x').and_then(|(x, y)| number(x, 26).zip(number(y, 26)));
        let (size, surface, rest) = match &words[..] {
            ["board", "infinite", rest @ ..] => (None, "", rest),
            ["board", size, surface @ ("torus" | "cylinder" | "mobius" | "klein"), rest @ ..] => {
                (Some(sides(size)?), *surface, rest)
            }
            ["board", size, rest @ ..] => (Some(sides(size)?), "", rest),
            rest => (None, "", rest),
        };
        let (figures, rest) = match rest {
            ["line", length, rest @ ..] => {
                let cells = 0..number(length, MOST)?;
                ([0, 1].map(|slope| cells.clone().map(|n| (n, n * slope)).collect()).into(), rest)
            }
            ["animal", first, rest @ ..] => {
                let (mut figures, mut rest) = (vec![figure(first)?], rest);
                while let ["or", next, further @ ..] = rest
                    && figures.len() < MOST
                {
                    figures.push(figure(next)?);
                    rest = further;
                }
                (figures, rest)
            }
            _ => return None,
        };
        let (is_weak, rest) =
            rest.strip_prefix(&["rules", "weak"]).map_or((false, rest), |rest| (true, rest));
        let (stones, opening, rest) = match rest {
            ["stones", stones, "opening", opening, rest @ ..] => {
                (number(stones, MOST)? as u64, number(opening, MOST)? as u64, rest)
            }
            rest => (1, 1, rest),
        };
        let (rows, rest) = match rest {
            ["setup", rows, rest @ ..] => (Some(unquoted(rows)?), rest),
            rest => (None, rest),
        };
        let first = match rest {
            [] => ('B', opening),
            ["first", "W"] => ('W', opening),
            _ => return None,
        };
        let shapes = figures.iter().flat_map(|figure: &Vec<Point>| {
            let pose = move |kind, (x, y): Point| {
                BTreeSet::from_iter(figure.iter().map(|cell| turn(kind, (cell.0 - x, cell.1 - y))))
            };
            (0..8).flat_map(move |kind| {
                figure.iter().map(move |&cell| Vec::from_iter(pose(kind, cell)))
            })
        });
        let (surface, shapes) = (surface.to_owned(), shapes.collect());
        let mut game =
            Self { size, surface, shapes, is_weak, stones, setup: BTreeMap::new(), first };
        if let Some(rows) = rows {
            game.setup = game.is_board(rows).then(|| stones_in(rows).collect())?;
        }
        Some(game)
    }

    /// Whether `rows` are stones and dots of the board's size, if it has one.
    pub(super) fn is_board(&self, rows: &str) -> bool {
        let own = || (rows.find('/').unwrap_or(rows.len()) as i64, rows.split('/').count() as i64);
        let (width, height) = self.size.unwrap_or_else(own);
        let is_row = |row: &str| {
            row.len() == width as usize && row.bytes().all(|byte| b".BW".contains(&byte))
        };
        rows.split('/').count() == height as usize && rows.split('/').all(is_row)
    }

    /// The turn after one more stone.
    pub(super) fn next(&self, (player, left): Turn) -> Turn {
        if left > 1 { (player, left - 1) } else { (other(player), self.stones) }
    }

    /// Whether the players alternate from this turn on.
    pub(super) fn is_plain(&self, (_, left): Turn) -> bool {
        left == 1 && self.stones == 1
    }

    /// Whether they do so from an empty board.
    pub(super) fn is_fresh(&self) -> bool {
        self.setup.is_empty() && self.is_plain(self.first)
    }

    pub(super) fn can_win(&self, player: Player) -> bool {
        player == 'B' || !self.is_weak
    }

    /// The cell of the board that a point is, or is a copy of.
    pub(super) fn locate(&self, (x, y): Point) -> Option<Point> {
        let Some((width, height)) = self.size else { return Some((x, y)) };
        let twisted = if x.div_euclid(width) % 2 == 0 { y } else { height - 1 - y };
        let (x, y) = match &*self.surface {
            "torus" => (x.rem_euclid(width), y.rem_euclid(height)),
            "cylinder" => (x.rem_euclid(width), y),
            "mobius" => (x.rem_euclid(width), twisted),
            "klein" => (x.rem_euclid(width), twisted.rem_euclid(height)),
            _ => (x, y),
        };
        ((0..width).contains(&x) && (0..height).contains(&y)).then_some((x, y))
    }

    /// The cells of the smallest placement.
    pub(super) fn least_size(&self) -> u64 {
        self.shapes.iter().map(|shape| shape.len() as u64).min().unwrap_or(0)
    }

    /// A shape laid from a cell of the board, unless it leaves the board or overlaps itself.
    fn place(&self, shape: &[Point], (x, y): Point) -> Option<Vec<Point>> {
        let mut cells: Vec<_> =
            shape.iter().map(|(dx, dy)| self.locate((x + dx, y + dy))).collect::<Option<_>>()?;
        cells.sort_unstable();
        cells.windows(2).all(|pair| pair[0] != pair[1]).then_some(cells)
    }

    /// Every placement through a cell of the board.
    pub(super) fn through(&self, cell: Point) -> impl Iterator<Item = Vec<Point>> {
        self.shapes.iter().filter_map(move |shape| self.place(shape, cell))
    }

    /// Every placement of a finite board. Of the infinite one, a copy of each, moved by whole
    /// `tile`s.
    pub(super) fn placements(&self, tile: Point) -> impl Iterator<Item = Vec<Point>> {
        let (width, height) = self.size.unwrap_or(tile);
        let shapes = self.shapes.iter().filter(|shape| shape[0] == (0, 0));
        shapes.flat_map(move |shape| {
            (0..width * height)
                .filter_map(move |index| self.place(shape, (index % width, index / width)))
        })
    }

    /// Whether every placement has three cells side by side in a row, so that Lemma 1 applies.
    pub(super) fn needs_three_in_a_row(&self) -> bool {
        self.placements((1, 1)).all(|cells| {
            let run = |&(x, y): &Point| {
                (0..3).filter_map(|n| self.locate((x + n, y))).collect::<BTreeSet<_>>()
            };
            cells
                .iter()
                .map(run)
                .any(|run| run.len() == 3 && run.iter().all(|cell| cells.contains(cell)))
        })
    }

    /// Whether `tile`, repeated, puts two cells that point at each other in every placement.
    pub(super) fn is_blocked_by(&self, tile: &str) -> bool {
        let tile: Vec<_> = tile.split('/').map(|row| Vec::from_iter(row.chars())).collect();
        if tile.len() > MOST
            || tile.iter().any(|row| !(1..=MOST).contains(&row.len()) || row.len() != tile[0].len())
        {
            return false;
        }
        let (width, height) = (tile[0].len() as i64, tile.len() as i64);
        let partner = |(x, y): Point| {
            let arrow = tile[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize];
            let index = "↖^↗<.>↙v↘".chars().position(|known| known == arrow)? as i64;
            self.locate((x + index % 3 - 1, y + index / 3 - 1))
        };
        let is_pair = |one: Point, other: Point| one != other && partner(other) == Some(one);
        self.placements((width, height)).all(|cells| {
            cells.iter().any(|&one| {
                partner(one).is_some_and(|other| cells.contains(&other) && is_pair(one, other))
            })
        })
    }
}
