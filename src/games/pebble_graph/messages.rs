//! What the game says in words: its rules, the state of play, and why a move is illegal.
//!
//! A node *needs* the nodes that must have a pebble for it to gain one or give one back. The
//! *supply* is the pebbles that the setting `pebbles` allows.

use super::circuit::{Logic, NamedFormula};
use super::graph::MOST_NODES;
use super::rules::{BrokenGraphRule, GraphMove, IllegalGraphMove, PebbleGraph};
use crate::draw::Holding;
use crate::games::pebble::{EMPTY_SUPPLY, NO_PEBBLE};
use crate::model::{Descriptions, MoveAttempt, Notation, Rules};
use crate::syntax::Name;
use crate::text::{Code, Diagnostic, Kind, Span, Text, counted, joined, quoted, text};

const TOO_MANY_GHOSTS: Code = Code::new(Kind::Rule, "rule::too-many-ghosts");

/// The most legal moves that an error lists.
const MOST_LISTED: usize = 16;

/// The most inputs, nodes and outputs of a circuit whose functions are told with its rules.
const MOST_WIRES_TOLD: usize = 60;

/// The most names that are compared with an unknown one, to suggest what was meant.
const MOST_COMPARED: usize = 10_000;

impl Descriptions for PebbleGraph {
    /// Gives the rules for the REPL's help and the playground's list of games.
    fn rules() -> Text {
        text!(
        "`+c` puts a pebble on node c and `-c` takes it back; both need a pebble on every node that c needs.
With `ghosts 2`, `~c` turns c's pebble into a ghost and needs nothing, and `+c` turns it back.
The board is cleared when exactly the outputs have pebbles, and there is no ghost. In a terminal, `!` marks an output.
Settings: `node c(a, b)` for each node, or `graph pyramid 3`; and `pebbles 4` to limit the supply.
With `inputs [a, b]` and functions such as `node c = a & !b`, the moves are a quantum circuit.",
        "`+c` は頂点 c に石を置き、`-c` はそれを戻します。どちらも c が必要とするすべての頂点に石が必要です。
`ghosts 2` のとき、`~c` はいつでも c の石を幽霊に変え、`+c` はそれを石に戻します。
出力の頂点だけに石があり、幽霊がいなければクリアです。端末では出力に `!` が付きます。
設定は、頂点ごとの `node c(a, b)` か `graph pyramid 3` と、石の数を決める `pebbles 4` です。
`inputs [a, b]` と `node c = a & !b` のような関数を書くと、手順が量子回路になります。"
    )
    }

    /// Gives the settings in a few words, as in "6 nodes and 5 pebbles". The playground shows them
    /// as a label, and names an untitled record by them.
    fn brief(&self) -> Text {
        let nodes = counted(self.graph.len() as u64, "node", "頂点");
        let supply = match self.supply {
            Some(supply) => counted(supply, "pebble", "個の石"),
            None => text!("any number of pebbles", "石の数は無制限"),
        };
        if self.most_ghosts == 0 {
            return text!("{nodes} and {supply}", "{nodes}、{supply}"; nodes, supply);
        }
        let ghosts = counted(self.most_ghosts, "ghost", "個の幽霊");
        text!("{nodes}, {supply} and {ghosts}", "{nodes}、{supply}、{ghosts}"; nodes, supply, ghosts)
    }

    /// Gives the rules with these settings in one line, for someone who is set a problem. Handouts,
    /// replay pages, the REPL and the playground show it.
    fn summary(&self) -> Text {
        let ghosts = match self.most_ghosts {
            0 => text!("", ""),
            _ => text!(
                " `~c` turns its pebble into a ghost at any time, and `+c` turns that back.",
                "`~c` はいつでも石を幽霊に変え、`+c` で石に戻せます。"
            ),
        };
        let brief = self.brief();
        let functions = self.functions_in_words();
        text!(
            "The pebble game on a graph, with {brief}: `+c` puts a pebble on c and `-c` takes it back, if all that c needs have one.{ghosts} The board is cleared when the outputs have pebbles, and all else is empty.{functions}",
            "グラフ小石並べ（{brief}）。c が必要とする頂点すべてに石があるとき、`+c` で c に石を置き、`-c` で戻せます。{ghosts}出力だけに石があり、ほかが空ならクリアです。{functions}";
            brief, ghosts, functions
        )
    }

    fn objective(&self) -> Text {
        text!(
            "Leave pebbles on the double-ringed outputs and nothing elsewhere. A node needs pebbles on those below it.",
            "二重枠の出力だけに石を残します。頂点を変えるには、その下につながる頂点すべてに石が必要です。"
        )
    }

    fn move_in_words(&self, GraphMove { node, to }: GraphMove) -> Text {
        match to {
            Holding::Pebble => text!("put a pebble on {node}", "{node} に石を置く"),
            Holding::Nothing => text!("take the pebble off {node}", "{node} の石を戻す"),
            Holding::Ghost => {
                text!("turn the pebble on {node} into a ghost", "{node} の石を幽霊に変える")
            }
        }
    }

    /// Gives the line that the REPL, reports and the playground show with a position's picture, as
    /// in "not cleared, 2 of 5 pebbles in play, peak 3". Its `standing` says whether the board is
    /// cleared.
    fn status(&self) -> Text {
        let standing = self.standing();
        let pebbles = self.pebbles.now;
        let peak = self.pebbles.peak;
        let placed = match self.supply {
            Some(supply) => {
                text!(
                    "{pebbles} of {supply} pebbles in play",
                    "石 {supply} 個のうち {pebbles} 個を使用"
                )
            }
            None => counted(pebbles, "pebble", "個の石"),
        };
        let status = text!(
            "{standing}, {placed}, peak {peak}",
            "{standing}、{placed}、最大 {peak} 個";
            standing, placed
        );
        if self.most_ghosts == 0 {
            return status;
        }
        let ghosts = self.ghosts.now;
        let most = self.most_ghosts;
        text!("{status}, {ghosts} of {most} ghosts", "{status}、幽霊 {most} 個のうち {ghosts} 個"; status)
    }
}

impl PebbleGraph {
    /// Gives the inputs, functions and outputs of a small circuit, which its picture does not show. For
    /// any other graph it gives nothing.
    fn functions_in_words(&self) -> Text {
        let Some(Logic { network, .. }) = &self.graph.logic else { return text!("", "") };
        if network.wires() + network.outputs.len() > MOST_WIRES_TOLD {
            return text!("", "");
        }
        let inputs = joined(&network.inputs, ", ");
        let function =
            |gate: &NamedFormula| format!("`{} = {}`", gate.name, network.spelled(&gate.formula));
        let functions = joined(network.gates.iter().map(function), ", ");
        let outputs = joined(network.outputs.iter().map(|output| &output.name), ", ");
        text!(
            " The circuit has the inputs `[{inputs}]`, the functions {functions}, and the outputs `[{outputs}]`.",
            "回路の入力は `[{inputs}]`、関数は {functions}、出力は `[{outputs}]` です。"
        )
    }
}

/// Returns the error for a `name` that is none of the graph's `names`. If one of them is like it,
/// the error's fix replaces all of `span` with that. Moves and settings both use this, each with
/// its own `code`.
pub(super) fn no_such_node(code: Code, name: &Name, span: Span, names: &[Name]) -> Diagnostic {
    let written = quoted(name.as_str());
    let message = text!("there is no node called {written}", "{written} という頂点はありません");
    let candidates = Vec::from_iter(names.iter().take(MOST_COMPARED).map(Name::as_str));
    Diagnostic::new(code, span, message).one_of(name.as_str(), &candidates)
}

/// Returns the error for a graph that is too large, whether settings or an imported file give it.
pub(super) fn too_many_nodes(span: Span) -> Diagnostic {
    let message = text!(
        "a graph can have at most {MOST_NODES} nodes",
        "グラフの頂点は {MOST_NODES} 個までです"
    );
    Diagnostic::new(Code::LARGE_SETTING, span, message)
}

/// Says why a record is no circuit.
pub(super) fn no_functions() -> Text {
    text!(
        "a circuit needs a function for every node, as in `node c = a & b`",
        "回路にするには、`node c = a & b` のように、すべての頂点に関数が必要です"
    )
}

/// Says why `game` refused a move, and points to the earlier move that is to blame.
pub(super) fn explain(
    game: &PebbleGraph,
    IllegalGraphMove { node, reason }: IllegalGraphMove,
    at: &MoveAttempt<'_, GraphMove>,
) -> Diagnostic {
    let action = at.action;
    let last_move_on = |node: &Name| at.recent_moves.latest(game.turns(), |mv| mv.node == *node);
    let last_move_to =
        |holding: Holding| at.recent_moves.latest(game.turns(), |mv| mv.to == holding);
    let lacks_pebble = |node: &Name, message: Text| {
        let note = text!("it lost its pebble here", "その石はここでなくなりました");
        at.error(NO_PEBBLE, message).related(last_move_on(node), note)
    };
    let error = match reason {
        BrokenGraphRule::NoSuchNode => return move_on_unknown_node(game, node, at),
        BrokenGraphRule::Occupied => {
            let message = text!("{node} already has a pebble", "{node} にはすでに石があります");
            let note = text!("it was put there here", "その石はここで置かれました");
            at.error(Code::OCCUPIED, message).related(last_move_on(&node), note)
        }
        BrokenGraphRule::HasGhost => {
            let message = text!(
                "{node} has a ghost, which only `+{node}` can move",
                "{node} にあるのは幽霊で、`+{node}` でしか動かせません"
            );
            lacks_pebble(&node, message)
        }
        BrokenGraphRule::Vacant => {
            let message = text!(
                "{node} has no pebble for `{action}` to take",
                "{node} には `{action}` で取る石がありません"
            );
            lacks_pebble(&node, message)
        }
        BrokenGraphRule::Unsupported { need } => {
            let need = &game.graph.names[need];
            let message = text!(
                "{need} has no pebble, and `{action}` needs one there",
                "{need} に石がないので `{action}` はできません"
            );
            lacks_pebble(need, message)
        }
        BrokenGraphRule::EmptySupply => {
            let placed = game.pebbles.now;
            let message = text!(
                "the supply is empty: every pebble ({placed}) is on the board",
                "石置き場が空です。{placed} 個の石はすべて盤上にあります"
            );
            let note = text!("this used the last one", "最後の石はここで使われました");
            at.error(EMPTY_SUPPLY, message).related(last_move_to(Holding::Pebble), note)
        }
        BrokenGraphRule::TooManyGhosts if game.most_ghosts == 0 => {
            let message = text!("this game has no ghosts", "このゲームでは幽霊を使えません");
            let help =
                text!("the setting `ghosts 1` allows one", "`ghosts 1` の設定で一つ使えます");
            at.error(TOO_MANY_GHOSTS, message).help(help)
        }
        BrokenGraphRule::TooManyGhosts => {
            let most = game.most_ghosts;
            let message = text!(
                "there are already as many ghosts as `ghosts {most}` allows",
                "幽霊はすでに `ghosts {most}` の上限に達しています"
            );
            let note = text!("this made the last one", "最後の幽霊はここで生まれました");
            at.error(TOO_MANY_GHOSTS, message).related(last_move_to(Holding::Ghost), note)
        }
    };
    with_legal_moves(game, error)
}

/// Returns the error for a move on a `node` that the graph lacks. The error's span is the whole
/// move, so a suggested name gets the move's sign back: the fix is `+v1`, and not `v1`.
fn move_on_unknown_node(
    game: &PebbleGraph,
    node: Name,
    at: &MoveAttempt<'_, GraphMove>,
) -> Diagnostic {
    if game.graph.inputs.contains(&node) {
        let message = text!(
            "{node} is an input, which is always there and takes no pebble",
            "{node} は入力で、いつでも使えるので、石は置きません"
        );
        return at.error(Code::OFF_BOARD, message);
    }
    let mut error = no_such_node(Code::OFF_BOARD, &node, at.span, &game.graph.names);
    match error.fix.take() {
        Some(fix) => at.offer(error, format!("{}{}", at.action.form.prefix(), fix.replacement)),
        None => error,
    }
}

/// Adds the legal moves to `error` as its help, if there are only a few.
fn with_legal_moves(game: &PebbleGraph, error: Diagnostic) -> Diagnostic {
    let legal = game.legal_moves().unwrap_or_default();
    if legal.is_empty() || legal.len() > MOST_LISTED {
        return error;
    }
    let moves = joined(legal.into_iter().map(|mv| format!("`{}`", game.write(mv))), ", ");
    error.help(text!("the legal moves are {moves}", "合法手は {moves} です"))
}
