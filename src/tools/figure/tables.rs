use std::collections::BTreeMap;

use crate::draw::svg::{self, Drawing, Plot, Series};
use crate::games::gttt::Animal;
use crate::text::{Language, Text, counted, text};
use crate::tools::report::{Datum, Table};

/// The most lines of one plot.
const SERIES: usize = 32;

fn pebbles_title() -> Text {
    text!("pebbles", "石の数")
}

/// The fewest turns, with a line for each number of cells, or for each number of pebbles if those
/// are fewer.
pub(crate) fn turns_plot(table: &Table, language: Language) -> Result<String, Text> {
    let lines = |by: usize| {
        let mut lines: BTreeMap<u64, Vec<(u64, u64)>> = BTreeMap::new();
        for row in &table.rows {
            if let (&Datum::Number(line), &Datum::Number(x), &Datum::Number(turns)) =
                (&row[by], &row[1 - by], &row[2])
            {
                lines.entry(line).or_default().push((x, turns));
            }
        }
        lines
    };
    let (by_cells, by_pebbles) = (lines(0), lines(1));
    let (lines, noun, counter, across) = match by_cells.len() <= by_pebbles.len() {
        true => (by_cells, "cell", "マス", pebbles_title()),
        false => (by_pebbles, "pebble", "個", text!("cells", "マスの数")),
    };
    if !(1..=SERIES).contains(&lines.len()) {
        let count = lines.len();
        return Err(text!(
            "a plot has from 1 to {SERIES} lines, and this would have {count}",
            "グラフの線は 1 本から {SERIES} 本までですが、これは {count} 本になります"
        ));
    }
    let series = lines.into_iter().map(|(line, points)| Series {
        label: counted(line, noun, counter).get(language).to_owned(),
        points,
    });
    let titles =
        [across, text!("fewest turns", "最少ターン数")].map(|title| title.get(language).to_owned());
    Ok(Plot { titles, series: series.collect() }.draw().document())
}

pub(crate) fn reach_plot(table: &Table, language: Language) -> String {
    let points = table.rows.iter().filter_map(|row| match row[..] {
        [Datum::Number(pebbles), Datum::Number(cells)] => Some((pebbles, cells)),
        _ => None,
    });
    let titles =
        [pebbles_title(), text!("highest cell that can be cleared", "クリアできる最大のマス")]
            .map(|title| title.get(language).to_owned());
    Plot { titles, series: vec![Series { label: String::new(), points: points.collect() }] }
        .draw()
        .document()
}

pub(crate) fn animals(animals: &[Animal]) -> String {
    let panel = |(animal, number): (&Animal, usize)| {
        (
            animal.known_as().map_or_else(|| number.to_string(), |(_, name)| name.to_owned()),
            svg::shape(&animal.cells, animal.size()),
        )
    };
    Drawing::panels(&animals.iter().zip(1..).map(panel).collect::<Vec<_>>()).document()
}
