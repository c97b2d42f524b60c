//! How the game is written: its grammar, settings and forms of move.

use super::graph::GraphFamily;
use crate::syntax::{Dialect, MoveForm, SettingForm, SettingKey, grammar};
use crate::text::text;

/// The most that `pebbles` and `ghosts` can be. More than one for each node is the same as no
/// limit.
const MOST_PIECES: u64 = 1_000_000_000_000;

pub(super) static DIALECT: Dialect = Dialect {
    name: "pebble-graph",
    title: || text!("the pebble game on a graph", "グラフ小石並べ"),
    grammar: grammar!("../grammar/pebble-graph.pest" with formulas {
        put => Role::Move(&PUT),
        take => Role::Move(&TAKE),
        make_ghost => Role::Move(&MAKE_GHOST),
        node => Role::Setting(&NODE),
        inputs => Role::Setting(&INPUTS),
        outputs => Role::Setting(&OUTPUTS),
        graph => Role::Setting(&GRAPH),
        pebbles => Role::Setting(&PEBBLES),
        ghosts => Role::Setting(&GHOSTS),
        needs => Role::Unseen,
    }),
    settings: &[&GRAPH, &INPUTS, &NODE, &OUTPUTS, &PEBBLES, &GHOSTS],
    moves: &[&PUT, &TAKE, &MAKE_GHOST],
    constants: &[],
    sample_header: "game pebble-graph graph pyramid 3 pebbles 5",
    sample_move: "+v1",
    #[cfg(test)]
    other_samples: &[
        "game pebble-graph node v1 node v2(v1) node v3 node v4(v1, v3) outputs [v2] ghosts 2",
        "game pebble-graph inputs [a, b] node v1 = a & b node v2 = (v1 | a) & !b outputs [!v2, 1]",
    ],
};

pub(super) static GRAPH: SettingKey =
    SettingKey::new("graph", "graph tree 3", SettingForm::Family(&GraphFamily::NAMES), || {
        text!(
            "instead of nodes: a path of so many, or a tree or pyramid of so many levels",
            "頂点を書く代わりに、その長さの道、またはその段数の二分木やピラミッド"
        )
    });

pub(super) static INPUTS: SettingKey =
    SettingKey::new("inputs", "inputs [a, b]", SettingForm::Names, || {
        text!(
            "a circuit's inputs, which take no pebble, for the nodes' functions",
            "頂点の関数に使う、回路の入力。石は置かない"
        )
    });

pub(super) static NODE: SettingKey =
    SettingKey::new("node", "node c(a, b)", SettingForm::Declaration, || {
        text!(
            "a node, and the earlier ones that it needs; or its function, as in `node c = a & !b`",
            "頂点と、それが必要とする宣言済みの頂点。または `node c = a & !b` のような関数"
        )
    });

pub(super) static OUTPUTS: SettingKey =
    SettingKey::new("outputs", "outputs [c, d]", SettingForm::Formulas, || {
        text!(
            "the nodes that must end with a pebble; without it, those that nothing needs",
            "最後に石を残す頂点。書かなければ、どこからも必要とされない頂点"
        )
    });

pub(super) static PEBBLES: SettingKey =
    SettingKey::new("pebbles", "pebbles 4", SettingForm::Count(MOST_PIECES), || {
        text!("the supply; without it there is no limit", "石の数。書かなければ無制限")
    });

pub(super) static GHOSTS: SettingKey =
    SettingKey::new("ghosts", "ghosts 2", SettingForm::Count(MOST_PIECES), || {
        text!("the most ghosts at once", "同時に置ける幽霊の数")
    })
    .by_default("0");

/// `+c` puts a pebble on the node c, or turns its ghost back into one.
pub(super) static PUT: MoveForm = MoveForm::turn("+{}");
/// `-c` takes the pebble back.
pub(super) static TAKE: MoveForm = MoveForm::turn("-{}");
/// `~c` turns the pebble into a ghost.
pub(super) static MAKE_GHOST: MoveForm = MoveForm::turn("~{}");
