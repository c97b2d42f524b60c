//! Gives wires names that the notation can have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::circuit::Network;
use crate::syntax::Name;

/// Returns a different legal name for each wire of `network`.
pub(crate) fn wire_names(network: &Network) -> Vec<Name> {
    legal_names(&Vec::from_iter((0..network.wires()).map(|wire| network.name(wire))))
}

/// Returns a different legal name for each of a file's `own_names`. The first wire that has a legal
/// name keeps it. For example, `a[0]` becomes `a_0_` and `22` becomes `n22`, or `n22_2` if that is
/// taken.
pub(super) fn legal_names(own_names: &[&str]) -> Vec<Name> {
    let legal = own_names.iter().filter(|name| is_legal_name(name));
    let mut taken = FxHashSet::from_iter(legal.map(|name| Name::new(name)));
    let mut unclaimed = taken.clone();
    // How many names have been tried for each stem.
    let mut tries: FxHashMap<String, usize> = FxHashMap::default();
    let mut names = Vec::with_capacity(own_names.len());
    for own in own_names {
        if let Some(name) = unclaimed.take(&Name::new(own)) {
            names.push(name);
            continue;
        }
        let mut stem = own.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !is_legal_name(&stem) {
            stem.insert(0, 'n');
        }
        let count = tries.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let name =
                Name::new(&if *count == 1 { stem.clone() } else { format!("{stem}_{count}") });
            if taken.insert(name.clone()) {
                names.push(name);
                break;
            }
        }
    }
    names
}

/// Returns whether the notation can have `name` for a node.
fn is_legal_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
