use std::sync::Arc;

use crate::syntax::Name;
use crate::text::{Text, text};

/// Nodes that need one another, and hold counters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    /// Those of all the nodes, shown or not.
    pub(crate) names: Arc<[Name]>,
    /// Each after all that it needs.
    pub(crate) shown: Vec<Vertex>,
    /// One of those shown.
    pub(crate) changed: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vertex {
    pub(crate) name: Name,
    pub(crate) holds: Holding,
    pub(crate) is_output: bool,
    /// Among those shown.
    pub(crate) needs: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Holding {
    Nothing,
    Counter,
    Ghost,
}

impl Network {
    /// Each vertex's layer, from the bottom. A source stands just below the first that needs it.
    pub(super) fn layers(&self) -> Vec<usize> {
        let (mut layers, mut ceilings) = (Vec::<usize>::new(), vec![usize::MAX; self.shown.len()]);
        for Vertex { needs, .. } in &self.shown {
            let layer = needs.iter().map(|&need| layers[need] + 1).max().unwrap_or(0);
            needs.iter().for_each(|&need| ceilings[need] = ceilings[need].min(layer - 1));
            layers.push(layer);
        }
        let lifted =
            |(layer, ceiling)| if layer == 0 && ceiling < usize::MAX { ceiling } else { layer };
        layers.into_iter().zip(ceilings).map(lifted).collect()
    }

    pub(super) fn further(&self) -> Option<Text> {
        let hidden = self.names.len() - self.shown.len();
        (hidden > 0).then(|| {
            text!("and {hidden} nodes further away", "ほかに遠くの頂点が {hidden} 個あります")
        })
    }
}
