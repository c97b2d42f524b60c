//! The games that the table of winners is about: each of some targets on each of some boards.
//!
//! A *target* is what wins a game: an animal, any of several animals, or a line.

use super::sweep;
use crate::games::gttt::board::surface_named;
use crate::games::gttt::{GtttBoard, Surface, Target};
use crate::model::{Parameter, TableOptions, check_table_size};
use crate::text::{Text, text};

pub(super) const BOARDS: Parameter = Parameter {
    name: "boards",
    value: Some("SIZES"),
    about: || text!("Boards, such as 4x3,5x5,infinite", "盤の大きさ。4x3,5x5,infinite など"),
};

pub(super) const UP_TO: Parameter = Parameter {
    name: "up-to",
    value: Some("SIZE"),
    about: || {
        text!(
            "Every board m x n with n <= m, up to this one",
            "この大きさまでの、n <= m であるすべての m x n の盤"
        )
    },
};

pub(super) const PLANE: Parameter = sweep::switch("plane", || {
    text!(
        "Join no edges; where several surfaces are named, each board has a line for each",
        "辺をつながない。曲面を複数指定すると、盤ごとにその数だけ行ができる"
    )
});
pub(super) const TORUS: Parameter =
    sweep::switch("torus", || text!("Join opposite edges", "向かい合う辺をつなぐ"));
pub(super) const CYLINDER: Parameter =
    sweep::switch("cylinder", || text!("Join left to right", "左右の辺をつなぐ"));
pub(super) const MOBIUS: Parameter = sweep::switch("mobius", || {
    text!("Join left to right, upside down", "左右の辺を上下逆につなぐ")
});
pub(super) const KLEIN: Parameter = sweep::switch("klein", || {
    text!(
        "Join left to right upside down, and top to bottom",
        "左右の辺を上下逆につなぎ、上下の辺もつなぐ"
    )
});

/// The switch of each surface. Its name is also the surface's word in a table.
const SURFACES: [Parameter; 5] = [PLANE, TORUS, CYLINDER, MOBIUS, KLEIN];

/// Some boards and some targets. Each board has a line of the table, and each target a column.
pub(super) struct GameGrid {
    boards: Vec<GtttBoard>,
    targets: Vec<Target>,
    /// The name of each target.
    labels: Vec<String>,
    pub(super) has_several_surfaces: bool,
}

impl GameGrid {
    /// The games that the options ask for, on the `default` surface if they name none.
    pub(super) fn new(options: &TableOptions, default: Surface) -> Result<Self, Text> {
        let named = SURFACES.iter().filter(|switch| options.has(switch));
        let mut surfaces = Vec::from_iter(named.map(surface_of));
        if surfaces.is_empty() {
            surfaces.push(default);
        }
        let boards = boards(options, &surfaces)?;
        let targets = sweep::targets(options)?;
        check_table_size(boards.len() as u64 * targets.len() as u64)?;
        let labels = targets.iter().map(sweep::label).collect();
        Ok(Self { boards, targets, labels, has_several_surfaces: surfaces.len() > 1 })
    }

    /// The number of games. Each has a *place* below it, counted along each line in turn.
    pub(super) fn len(&self) -> usize {
        self.boards.len() * self.targets.len()
    }

    /// The game that has this `place`.
    pub(super) fn game(&self, place: usize) -> (GtttBoard, &Target) {
        (self.boards[place / self.targets.len()], &self.targets[place % self.targets.len()])
    }

    /// The place of the game that a row names by these words, if it is one of these games.
    pub(super) fn place_of(&self, size: &str, surface: &str, label: &str) -> Option<usize> {
        let switch = SURFACES.iter().find(|switch| switch.name == surface)?;
        let board = *boards_of_size(size, &[surface_of(switch)]).ok()?.first()?;
        let line = self.boards.iter().position(|&known| known == board)?;
        let column = self.labels.iter().position(|known| known == label)?;
        Some(line * self.targets.len() + column)
    }
}

fn surface_of(switch: &Parameter) -> Surface {
    surface_named(switch.name).unwrap_or(Surface::Plane)
}

/// The word for the surface of `board`.
pub(super) fn surface_word(board: GtttBoard) -> &'static str {
    let switch = SURFACES.iter().find(|switch| surface_of(switch) == board.surface());
    switch.expect("every surface has a switch").name
}

/// The boards that the options ask for, each once: every size on each of the `surfaces`.
fn boards(options: &TableOptions, surfaces: &[Surface]) -> Result<Vec<GtttBoard>, Text> {
    options.not_both(&BOARDS, &UP_TO)?;
    let mut boards = Vec::new();
    if let Some((width, height)) = options.get(&UP_TO, sweep::size)? {
        for columns in 1..=width.max(height) {
            for rows in 1..=columns.min(width).min(height) {
                boards.extend(surfaces.iter().map(|&on| GtttBoard::new(columns, rows, on)));
            }
        }
        return Ok(boards);
    }

    let read_list = |text: &str| -> Result<Vec<_>, Text> {
        text.split(',').map(|size| boards_of_size(size, surfaces)).collect()
    };
    let listed = options.get(&BOARDS, read_list)?.ok_or_else(|| options.missing(&BOARDS))?;
    for board in listed.into_iter().flatten() {
        if !boards.contains(&board) {
            boards.push(board);
        }
    }
    Ok(boards)
}

/// Reads the size of a board, and gives it on each of the `surfaces`. The word `infinite` is a size
/// that only the plane has.
fn boards_of_size(text: &str, surfaces: &[Surface]) -> Result<Vec<GtttBoard>, Text> {
    match text.trim() {
        "infinite" if surfaces.contains(&Surface::Plane) => Ok(vec![GtttBoard::Infinite]),
        "infinite" => Err(text!(
            "the infinite board has no edges to join",
            "無限の盤には、つなぐ辺がありません"
        )),
        size => {
            let (width, height) = sweep::size(size)?;
            Ok(surfaces.iter().map(|&surface| GtttBoard::new(width, height, surface)).collect())
        }
    }
}
