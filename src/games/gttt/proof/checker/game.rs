//! The game that a proof is about, and its placements.

use std::collections::BTreeSet;

use super::Player;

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

/// The most cells of a figure, figures of a game, and cells along a pairing's tile.
const MOST: usize = 64;

/// A cell's column and row, counted from 0.
pub(super) type Point = (i64, i64);

pub(in crate::games::gttt::proof) struct Game {
    /// `None` for the infinite board.
    pub(super) size: Option<Point>,
    is_torus: bool,
    /// The shapes that win, each in one orientation.
    figures: Vec<Vec<Point>>,
    /// Whether only Black can win.
    pub(super) is_weak: bool,
    /// The rows of the starting position, with `/` between them; `None` if the line gives none.
    pub(super) setup: Option<String>,
    pub(super) first: Player,
}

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

impl Game {
    /// Reads a line of just this form:
    ///
    /// ```text
    /// game gttt [board infinite | board WxH [torus]] (line N | animal A [or A]…)
    ///     [rules weak] [setup "ROWS"] [first W]
    /// ```
    pub(in crate::games::gttt::proof) fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.strip_prefix("game gttt ")?.split(' ').collect();
        let sides =
            |size: &str| size.split_once('x').and_then(|(x, y)| number(x, 26).zip(number(y, 26)));
        let (size, is_torus, rest) = match &words[..] {
            ["board", "infinite", rest @ ..] => (None, false, rest),
            ["board", size, "torus", rest @ ..] => (Some(sides(size)?), true, rest),
            ["board", size, rest @ ..] => (Some(sides(size)?), false, rest),
            rest => (None, false, rest),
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
        let (setup, rest) = match rest {
            ["setup", rows, rest @ ..] if size.is_some() => {
                (Some(unquoted(rows)?.to_owned()), rest)
            }
            rest => (None, rest),
        };
        let first = match rest {
            [] => 'B',
            ["first", "W"] => 'W',
            _ => return None,
        };
        let game = Self { size, is_torus, figures, is_weak, setup, first };
        game.setup.as_deref().is_none_or(|rows| game.is_board(rows)).then_some(game)
    }

    /// Whether `rows` are stones and dots of the board's size.
    pub(super) fn is_board(&self, rows: &str) -> bool {
        let Some((width, height)) = self.size else { return false };
        let is_row = |row: &str| {
            row.len() == width as usize && row.bytes().all(|byte| b".BW".contains(&byte))
        };
        rows.split('/').count() == height as usize && rows.split('/').all(is_row)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.setup.as_deref().is_none_or(|rows| !rows.contains(['B', 'W']))
    }

    pub(super) fn can_win(&self, player: Player) -> bool {
        player == 'B' || !self.is_weak
    }

    /// The cell of the board that a point is, or is a copy of.
    pub(super) fn locate(&self, (x, y): Point) -> Option<Point> {
        match self.size {
            Some((width, height)) if self.is_torus => {
                Some((x.rem_euclid(width), y.rem_euclid(height)))
            }
            Some((width, height)) => {
                ((0..width).contains(&x) && (0..height).contains(&y)).then_some((x, y))
            }
            None => Some((x, y)),
        }
    }

    /// Every placement whose first cell lies in the board or, on the infinite one, in `tile`.
    pub(super) fn placements(&self, tile: Point) -> impl Iterator<Item = BTreeSet<Point>> {
        let (width, height) = self.size.unwrap_or(tile);
        let poses = (0..width * height)
            .flat_map(move |index| (0..8).map(move |kind| (index % width, index / width, kind)));
        poses.flat_map(move |(x, y, kind)| {
            self.figures.iter().filter_map(move |figure| {
                let turned = figure
                    .iter()
                    .map(|cell| turn(kind, (cell.0 - figure[0].0, cell.1 - figure[0].1)));
                let cells: BTreeSet<_> =
                    turned.map(|(dx, dy)| self.locate((x + dx, y + dy))).collect::<Option<_>>()?;
                (cells.len() == figure.len()).then_some(cells)
            })
        })
    }

    /// Whether every placement has three cells side by side in a row, so that Lemma 1 applies.
    pub(super) fn needs_three_in_a_row(&self) -> bool {
        self.placements((1, 1)).all(|cells| {
            let run = |&(x, y): &Point| {
                (0..3).filter_map(|n| self.locate((x + n, y))).collect::<BTreeSet<_>>()
            };
            cells.iter().map(run).any(|run| run.len() == 3 && run.is_subset(&cells))
        })
    }

    /// Whether `tile`, repeated, is made of dominoes and puts one in every placement.
    pub(super) fn is_blocked_by(&self, tile: &str) -> bool {
        let tile: Vec<_> = tile.split('/').map(str::as_bytes).collect();
        if tile.len() > MOST
            || tile.iter().any(|row| !(1..=MOST).contains(&row.len()) || row.len() != tile[0].len())
        {
            return false;
        }
        let (width, height) = (tile[0].len() as i64, tile.len() as i64);
        let partner = |(x, y): Point| match tile[y.rem_euclid(height) as usize]
            .get(x.rem_euclid(width) as usize)
        {
            Some(b'>') => self.locate((x + 1, y)),
            Some(b'<') => self.locate((x - 1, y)),
            Some(b'^') => self.locate((x, y - 1)),
            Some(b'v') => self.locate((x, y + 1)),
            _ => None,
        };
        let is_domino = |one: Point, other: Point| one != other && partner(other) == Some(one);
        self.placements((width, height)).all(|cells| {
            cells.iter().any(|&one| {
                partner(one).is_some_and(|other| cells.contains(&other) && is_domino(one, other))
            })
        })
    }
}
