//! Lays out a graph in layers, after Sugiyama, Tagawa and Toda: a line that passes a layer gets a
//! place in it, and each layer is sorted by where its neighbours are.

const SWEEPS: usize = 8;
/// The room between two places of a layer.
const GAP: f64 = 12.0;

/// A node, or a point on the trunk that carries a node's lines past a layer.
pub(super) struct Spot {
    pub(super) layer: usize,
    pub(super) x: f64,
    pub(super) width: f64,
    /// The spots that it is joined to in the layer below.
    pub(super) below: Vec<usize>,
}

/// Adds the trunks after the nodes, and gives every spot its `x`, from 0.
pub(super) fn arrange(spots: &mut Vec<Spot>) {
    let mut trunks = Vec::from_iter((0..spots.len()).map(|node| vec![node]));
    for node in 0..trunks.len() {
        for index in 0..spots[node].below.len() {
            let need = spots[node].below[index];
            let (trunk, foot, top) = (&mut trunks[need], spots[need].layer, spots[node].layer);
            for layer in foot + trunk.len()..top {
                spots.push(Spot {
                    layer,
                    x: 0.0,
                    width: 0.0,
                    below: vec![trunk[layer - 1 - foot]],
                });
                trunk.push(spots.len() - 1);
            }
            spots[node].below[index] = trunk[top - 1 - foot];
        }
    }
    let mut above = vec![Vec::new(); spots.len()];
    let mut rows = vec![Vec::new(); spots.iter().map(|spot| spot.layer + 1).max().unwrap_or(0)];
    for (index, spot) in spots.iter().enumerate() {
        spot.below.iter().for_each(|&below| above[below].push(index));
        rows[spot.layer].push(index);
    }
    rows.iter().for_each(|row| spread(row, spots));
    for sweep in 0..=SWEEPS {
        for row in &mut rows {
            for &index in row.iter() {
                let joined = if sweep % 2 == 0 { &spots[index].below } else { &above[index] };
                if !joined.is_empty() {
                    spots[index].x = joined.iter().map(|&other| spots[other].x).sum::<f64>()
                        / joined.len() as f64;
                }
            }
            row.sort_by(|&one, &other| spots[one].x.total_cmp(&spots[other].x));
            spread(row, spots);
        }
        rows.reverse();
    }
    let left = spots.iter().map(|spot| spot.x - spot.width / 2.0).fold(f64::MAX, f64::min);
    spots.iter_mut().for_each(|spot| spot.x -= left);
}

/// Moves a row's spots as little as keeps them in order and apart, by pooling adjacent violators.
fn spread(row: &[usize], spots: &mut [Spot]) {
    let (mut offsets, mut end) = (Vec::new(), 0.0);
    // Runs of spots that touch: the sum of where each would have the row begin, and their number.
    let mut runs = Vec::<(f64, usize)>::new();
    for spot in row.iter().map(|&index| &spots[index]) {
        offsets.push(end + spot.width / 2.0);
        let mut run = (spot.x - end - spot.width / 2.0, 1);
        while let Some(last) = runs.pop_if(|last| last.0 / last.1 as f64 > run.0 / run.1 as f64) {
            run = (run.0 + last.0, run.1 + last.1);
        }
        runs.push(run);
        end += spot.width + GAP;
    }
    let starts =
        runs.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for ((&index, offset), start) in row.iter().zip(offsets).zip(starts) {
        spots[index].x = start + offset;
    }
}
