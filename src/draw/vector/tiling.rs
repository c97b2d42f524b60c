//! Draws named cells as squares, hexagons, triangles, points or a list, with their stones.

use std::collections::BTreeMap;

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, Rect, longest, point};
use super::grid::StonePaint;
use super::paint::{LineCap, OUTLINE, Paint, SHADE, THIN};
use crate::draw::{Highlight, Stone, Tile, TileShape, Tiling, shortened};
use crate::syntax::{Colour, Place};

/// The width of a square or a hexagon, and that of the largest circle in a triangle.
const WIDTH: f64 = 58.0;
/// The distance between the two points that are nearest.
const PITCH: f64 = 72.0;
const STONE_RADIUS: f64 = 24.0;
/// The room for a name or a number on a stone.
const WIDTH_ON_STONE: f64 = 36.0;
/// The side of the square that can be tapped in a cell. Those of two triangles do not overlap.
const TAP_SIDE: f64 = 50.0;
/// The room around the cells for the thickest line.
const BLEED: f64 = 4.0;
const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// The corners of the polygon that stands for a point's circle in the outline of a set.
const CORNERS_OF_A_CIRCLE: usize = 36;

const NAME: Paint = Paint::filled(0x55);
const NAME_ON_BLACK: Paint = Paint::filled(0xCC);
const SET_LINE: Paint = Paint::line(0x77, 2.0);
const COMPLETED: Paint = Paint::line(0x00, 5.0).capped(LineCap::Round);
const THREATENED: Paint = Paint::line(0x66, 3.0).dashed(&[3, 3]);

/// Draws a tiling. No row or column has a label, so every cell shows its name, even on a stone.
pub(super) fn tiling(tiling: &Tiling) -> Drawing {
    let layout = TileLayout::new(tiling);
    let corners = layout.outlines.iter().flatten();
    let width = longest(corners.clone().map(|corner| corner.x)) + BLEED;
    let height = longest(corners.map(|corner| corner.y)) + BLEED;
    let mut drawing = Drawing::new(width, height);

    // A set's line comes back to its start, which shows only if its cells are not in a row.
    let round_trip = |set: &Vec<usize>| layout.path(&[set, &set[..1]].concat());
    drawing.strokes(tiling.lines.iter().map(round_trip), SET_LINE);
    layout.draw_cells(&mut drawing);
    drawing.strokes(tiling.threatened.iter().map(|set| layout.path(set)), THREATENED);
    for (index, (tile, &centre)) in tiling.tiles.iter().zip(&layout.centres).enumerate() {
        match tile.spot.stone {
            Some(stone) => {
                draw_stone(&mut drawing, tile, stone, centre, tiling.played == Some(index));
            }
            None => draw_empty(&mut drawing, tile, centre),
        }
        drawing.target(Rect::around(centre, TAP_SIDE, TAP_SIDE), Place::Name(tile.name.clone()));
    }
    drawing.strokes(layout.outline_of_completed_set(), COMPLETED);
    drawing
}

/// Draws a stone with its cell's name. Above the name is its number, or a cross if it `is_played`.
fn draw_stone(drawing: &mut Drawing, tile: &Tile, stone: Stone, centre: Point, is_played: bool) {
    StonePaint::of(stone.colour).draw(drawing, centre, STONE_RADIUS, None);
    let is_black = stone.colour == Colour::Black;
    let grey = if is_black { 0xFF } else { 0x00 };
    let mut name_at = centre.moved(0.0, 11.0);
    let above = centre.moved(0.0, -7.0);
    if is_played {
        draw_cross(drawing, above, grey);
    } else if let Some(number) = stone.number {
        let style = TextStyle::centred(18.0).painted(Paint::filled(grey));
        draw_within(drawing, above, &number.to_string(), style, WIDTH_ON_STONE);
    } else {
        name_at = centre;
    }
    let style = TextStyle::centred(11.0).painted(if is_black { NAME_ON_BLACK } else { NAME });
    draw_within(drawing, name_at, &shortened(&tile.name), style, WIDTH_ON_STONE);
}

/// Draws the name of an empty cell, below any cross for a threat or label of a pair.
fn draw_empty(drawing: &mut Drawing, tile: &Tile, centre: Point) {
    let mut name_at = centre.moved(0.0, 13.0);
    let above = centre.moved(0.0, -7.0);
    if tile.spot.mark == Some(Highlight::Threat) {
        draw_cross(drawing, above, 0x00);
    } else if let Some(label) = tile.spot.pair_label {
        drawing.text(above, &label.to_string(), TextStyle::centred(22.0));
    } else {
        name_at = centre;
    }
    let style = TextStyle::centred(14.0).painted(NAME);
    draw_within(drawing, name_at, &shortened(&tile.name), style, TAP_SIDE - 2.0);
}

/// Draws `text`, smaller than `style` says if it would be wider than `width`.
fn draw_within(drawing: &mut Drawing, centre: Point, text: &str, style: TextStyle, width: f64) {
    let size = style.size.min(width / text_width(text, 1.0));
    drawing.text(centre, text, TextStyle { size, ..style });
}

fn draw_cross(drawing: &mut Drawing, centre: Point, grey: u8) {
    let arms = [8.0, -8.0].map(|dy| [centre.moved(-8.0, -dy), centre.moved(8.0, dy)]);
    drawing.strokes(arms, Paint::line(grey, 4.0).capped(LineCap::Round));
}

/// Where each tile of a tiling lies.
struct TileLayout<'a> {
    tiling: &'a Tiling,
    centres: Vec<Point>,
    /// The corners of each tile, with the first again at the end.
    outlines: Vec<Vec<Point>>,
}

impl<'a> TileLayout<'a> {
    fn new(tiling: &'a Tiling) -> Self {
        let scale = match tiling.shape {
            TileShape::Points => PITCH / least_distance(&tiling.tiles),
            TileShape::List => WIDTH + 8.0,
            _ => WIDTH,
        };
        let mut centres =
            Vec::from_iter(tiling.tiles.iter().map(|tile| centre(tile, tiling.shape, scale)));
        let tiles = tiling.tiles.iter().zip(&centres);
        let mut outlines =
            Vec::from_iter(tiles.map(|(tile, &centre)| outline(tile, tiling.shape, centre)));

        // The cells are moved so that they start at the drawing's top left corner.
        let least = |coordinate: fn(&Point) -> f64| {
            outlines.iter().flatten().map(coordinate).fold(f64::MAX, f64::min)
        };
        let dx = BLEED - least(|corner| corner.x);
        let dy = BLEED - least(|corner| corner.y);
        for place in centres.iter_mut().chain(outlines.iter_mut().flatten()) {
            *place = place.moved(dx, dy);
        }
        Self { tiling, centres, outlines }
    }

    /// The centres of some tiles, in their order.
    fn path(&self, indices: &[usize]) -> Vec<Point> {
        indices.iter().map(|&index| self.centres[index]).collect()
    }

    /// Draws each cell with no stone on it. A highlighted one is shaded, unless it has a cross.
    fn draw_cells(&self, drawing: &mut Drawing) {
        let is_shaded = |tile: &Tile| !matches!(tile.spot.mark, None | Some(Highlight::Threat));
        if self.tiling.shape == TileShape::Points {
            for (tile, &centre) in self.tiling.tiles.iter().zip(&self.centres) {
                let paint = if is_shaded(tile) { SHADE } else { OUTLINE };
                drawing.circle(centre, WIDTH / 2.0, paint.edged(0x77, 1.0));
            }
            return;
        }
        let shaded =
            self.tiling.tiles.iter().zip(&self.outlines).filter(|(tile, _)| is_shaded(tile));
        drawing.strokes(shaded.map(|(_, outline)| outline.clone()), SHADE);
        drawing.strokes(self.outlines.clone(), THIN);
    }

    /// Each side that a cell of the completed set does not share with another.
    fn outline_of_completed_set(&self) -> Vec<[Point; 2]> {
        // Two sides are one if they have the same middle, to a tenth of a pixel.
        let mut sides: BTreeMap<(i64, i64), [Point; 2]> = BTreeMap::new();
        for (tile, outline) in self.tiling.tiles.iter().zip(&self.outlines) {
            if !tile.spot.mark.is_some_and(Highlight::is_of_completed_set) {
                continue;
            }
            for ends in outline.windows(2) {
                let tenths = |one: f64, other: f64| ((one + other) * 5.0 + 0.25).floor() as i64;
                let middle = (tenths(ends[0].x, ends[1].x), tenths(ends[0].y, ends[1].y));
                if sides.remove(&middle).is_none() {
                    sides.insert(middle, [ends[0], ends[1]]);
                }
            }
        }
        sides.into_values().collect()
    }
}

/// The least distance between the places of two tiles, or 1 if there is only one.
fn least_distance(tiles: &[Tile]) -> f64 {
    let squared = |one: &Tile, other: &Tile| {
        (one.place.x - other.place.x).pow(2) + (one.place.y - other.place.y).pow(2)
    };
    let to_earlier =
        |index: usize| tiles[..index].iter().map(move |other| squared(&tiles[index], other));
    ((0..tiles.len()).flat_map(to_earlier).min().unwrap_or(1) as f64).sqrt()
}

/// The centre of a tile. `scale` is the distance between two columns, except among triangles.
fn centre(tile: &Tile, shape: TileShape, scale: f64) -> Point {
    let x = tile.place.x as f64;
    let y = tile.place.y as f64;
    match shape {
        TileShape::Squares | TileShape::Points | TileShape::List => point(x * scale, y * scale),
        TileShape::Hexagons => point((x + y / 2.0) * scale, y * scale * ROOT_3 / 2.0),
        TileShape::Triangles => {
            // A triangle's centre is a third of its height from its level side.
            let height = 1.5 * WIDTH;
            let depth = if tile.points_up() { 2.0 / 3.0 } else { 1.0 / 3.0 };
            point(x * height / ROOT_3, (y + depth) * height)
        }
    }
}

/// The corners of a tile, which is a regular polygon round a circle as wide as [`WIDTH`].
fn outline(tile: &Tile, shape: TileShape, centre: Point) -> Vec<Point> {
    // The first corner's angle is in degrees, clockwise from straight up.
    let (corners, first_angle): (usize, f64) = match shape {
        TileShape::Squares | TileShape::List => (4, 45.0),
        TileShape::Hexagons => (6, 0.0),
        TileShape::Triangles => (3, if tile.points_up() { 0.0 } else { 180.0 }),
        TileShape::Points => (CORNERS_OF_A_CIRCLE, 0.0),
    };
    let step = 360.0 / corners as f64;
    let radius = WIDTH / 2.0 / (step / 2.0).to_radians().cos();
    let corner = |index: usize| {
        let angle = (first_angle + step * index as f64).to_radians();
        centre.moved(radius * angle.sin(), -radius * angle.cos())
    };
    (0..=corners).map(corner).collect()
}
