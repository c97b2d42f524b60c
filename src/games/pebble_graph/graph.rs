use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::syntax::Name;

pub(super) const MOST_NODES: u64 = 1_000_000;

pub(super) const FAMILIES: [&str; 3] = ["path", "tree", "pyramid"];

/// Nodes are numbered from 0, each after all that it needs.
#[derive(Debug)]
pub(super) struct Graph {
    pub(super) names: Arc<[Name]>,
    numbers: FxHashMap<Name, usize>,
    pub(super) needs: Lists,
    users: OnceLock<Lists>,
    pub(super) is_output: Vec<bool>,
    pub(super) outputs: u64,
    pub(super) most_needs: usize,
}

/// A list of nodes for each node.
#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    ends: Vec<u32>,
    entries: Vec<u32>,
}

impl Lists {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn of(
        &self,
        node: usize,
    ) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.entries[start as usize..self.ends[node] as usize].iter().map(|&entry| entry as usize)
    }

    /// For each node, those whose lists have it.
    pub(super) fn reversed(&self) -> Self {
        let mut lists = vec![Vec::new(); self.len()];
        (0..self.len()).for_each(|node| self.of(node).for_each(|entry| lists[entry].push(node)));
        lists.into_iter().collect()
    }

    /// Whether each node is in no list.
    pub(super) fn unlisted(&self) -> Vec<bool> {
        let mut unlisted = vec![true; self.len()];
        self.entries.iter().for_each(|&entry| unlisted[entry as usize] = false);
        unlisted
    }

    /// The nodes that can be reached from `roots` and that `is_new` lets in, each after those in
    /// its list. `is_new` must say so only once for a node.
    pub(super) fn postorder(
        &self,
        roots: impl IntoIterator<Item = usize>,
        mut is_new: impl FnMut(usize) -> bool,
    ) -> Vec<usize> {
        let (mut order, mut path) = (Vec::new(), Vec::new());
        for root in roots {
            path.extend(is_new(root).then(|| (root, self.of(root))));
            while let Some((node, rest)) = path.last_mut() {
                match rest.find(|&next| is_new(next)) {
                    Some(next) => path.push((next, self.of(next))),
                    None => {
                        order.push(*node);
                        path.pop();
                    }
                }
            }
        }
        order
    }
}

impl<L: IntoIterator<Item = usize>> FromIterator<L> for Lists {
    fn from_iter<I: IntoIterator<Item = L>>(all: I) -> Self {
        let mut lists = Self::default();
        for list in all {
            lists.entries.extend(list.into_iter().map(|entry| entry as u32));
            lists.ends.push(lists.entries.len() as u32);
        }
        lists
    }
}

/// The nodes of each level of a graph in one of the [`FAMILIES`], from the sources up.
pub(super) fn levels(family: &str, size: u64) -> impl Iterator<Item = u64> {
    (1..=size).rev().map(move |above| match family {
        "path" => 1,
        "tree" => 1 << (above - 1).min(60),
        _ => above,
    })
}

/// What each node of such a graph needs.
pub(super) fn family(family: &str, size: u64) -> Lists {
    let (stride, count) = (1 + usize::from(family == "tree"), 2 - usize::from(family == "path"));
    let (mut needs, mut below) = (Vec::new(), None);
    for width in levels(family, size) {
        let start = needs.len();
        let run = |place: usize| {
            below.map_or(0..0, |below| below + stride * place..below + stride * place + count)
        };
        needs.extend((0..width as usize).map(run));
        below = Some(start);
    }
    needs.into_iter().collect()
}

impl Graph {
    /// With the usual outputs: the nodes that nothing needs.
    pub(super) fn new(names: Vec<Name>, needs: Lists) -> Self {
        let (numbers, is_output) = (names.iter().copied().zip(0..).collect(), needs.unlisted());
        let most_needs = (0..needs.len()).map(|node| needs.of(node).len()).max().unwrap_or(0);
        let (names, users) = (names.into(), OnceLock::new());
        Self { names, numbers, needs, users, is_output: Vec::new(), outputs: 0, most_needs }
            .with_outputs(is_output)
    }

    pub(super) fn with_outputs(self, is_output: Vec<bool>) -> Self {
        Self {
            outputs: is_output.iter().filter(|&&is_output| is_output).count() as u64,
            is_output,
            ..self
        }
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub(super) fn number(&self, name: Name) -> Option<usize> {
        self.numbers.get(&name).copied()
    }

    /// For each node, those that need it.
    pub(super) fn users(&self) -> &Lists {
        self.users.get_or_init(|| self.needs.reversed())
    }
}
