use super::rules::{IllegalGraphMove, PebbleGraph, Step};
use crate::draw::Holding;
use crate::games::pebble::{EMPTY_SUPPLY, NO_PEBBLE};
use crate::model::{Descriptions, MoveAttempt, Notation, Rules};
use crate::syntax::Name;
use crate::text::{Code, Diagnostic, Kind, Span, Text, counted, joined, quoted, text};

const TOO_MANY_GHOSTS: Code = Code::new(Kind::Rule, "rule::too-many-ghosts");

/// The most legal moves that an error lists.
const LISTED: usize = 16;

pub(super) fn rules() -> Text {
    text!(
        "`+c` puts a pebble on node c and `-c` takes it back; both need a pebble on every node that c needs.
With `ghosts 2`, `~c` turns c's pebble into a ghost and needs nothing, and `+c` turns it back.
The board is cleared when exactly the outputs have pebbles, and there is no ghost. In a terminal, `!` marks an output.
Settings: `node c(a, b)` for each node, or `graph pyramid 3`; and `pebbles 4` to limit the supply.",
        "`+c` は頂点 c に石を置き、`-c` はそれを戻します。どちらも c が必要とするすべての頂点に石が必要です。
`ghosts 2` のとき、`~c` はいつでも c の石を幽霊に変え、`+c` はそれを石に戻します。
出力の頂点だけに石があり、幽霊がいなければクリアです。端末では出力に `!` が付きます。
設定は、頂点ごとの `node c(a, b)` か `graph pyramid 3` と、石の数を決める `pebbles 4` です。"
    )
}

/// `span` is that of the name alone.
pub(super) fn no_such_node(code: Code, name: Name, span: Span, names: &[Name]) -> Diagnostic {
    let written = quoted(name.as_str());
    let error = Diagnostic::new(
        code,
        span,
        text!("there is no node called {written}", "{written} という頂点はありません"),
    );
    error.one_of(name.as_str(), &Vec::from_iter(names.iter().take(10_000).map(Name::as_str)))
}

pub(super) fn explain(
    game: &PebbleGraph,
    (step, refusal): (Step, IllegalGraphMove),
    at: &MoveAttempt<'_, Step>,
) -> Diagnostic {
    let (action, node) = (at.action, step.node);
    let last_change = |node: Name| at.trail.latest(game.turns(), |step| step.node == node);
    let last_gain = |of: Holding| at.trail.latest(game.turns(), |step| step.to == of);
    let lost = || text!("it lost its pebble here", "その石はここでなくなりました");
    let error = match refusal {
        IllegalGraphMove::NoSuchNode => {
            let mut error = no_such_node(Code::OFF_BOARD, node, at.span, &game.graph.names);
            return match error.fix.take() {
                Some(fix) => at.offer(error, action.form.prefix().to_owned() + &fix.replacement),
                None => error,
            };
        }
        IllegalGraphMove::Occupied => at
            .error(
                Code::OCCUPIED,
                text!("{node} already has a pebble", "{node} にはすでに石があります"),
            )
            .related(
                last_change(node),
                text!("it was put there here", "その石はここで置かれました"),
            ),
        IllegalGraphMove::Vacant(Holding::Ghost) => {
            let message = text!(
                "{node} has a ghost, which only `+{node}` can move",
                "{node} にあるのは幽霊で、`+{node}` でしか動かせません"
            );
            at.error(NO_PEBBLE, message).related(last_change(node), lost())
        }
        IllegalGraphMove::Vacant(_) => {
            let message = text!(
                "{node} has no pebble for `{action}` to take",
                "{node} には `{action}` で取る石がありません"
            );
            at.error(NO_PEBBLE, message).related(last_change(node), lost())
        }
        IllegalGraphMove::Unsupported(need) => {
            let need = game.graph.names[need];
            let message = text!(
                "{need} has no pebble, and `{action}` needs one there",
                "{need} に石がないので `{action}` はできません"
            );
            at.error(NO_PEBBLE, message).related(last_change(need), lost())
        }
        IllegalGraphMove::EmptySupply => {
            let placed = game.pebbles.now;
            let message = text!(
                "the supply is empty: every pebble ({placed}) is on the board",
                "石置き場が空です。{placed} 個の石はすべて盤上にあります"
            );
            at.error(EMPTY_SUPPLY, message).related(
                last_gain(Holding::Counter),
                text!("this used the last one", "最後の石はここで使われました"),
            )
        }
        IllegalGraphMove::TooManyGhosts if game.most_ghosts == 0 => at
            .error(
                TOO_MANY_GHOSTS,
                text!("this game has no ghosts", "このゲームでは幽霊を使えません"),
            )
            .help(text!("the setting `ghosts 1` allows one", "`ghosts 1` の設定で一つ使えます")),
        IllegalGraphMove::TooManyGhosts => {
            let most = game.most_ghosts;
            let message = text!(
                "there are already as many ghosts as `ghosts {most}` allows",
                "幽霊はすでに `ghosts {most}` の上限に達しています"
            );
            at.error(TOO_MANY_GHOSTS, message).related(
                last_gain(Holding::Ghost),
                text!("this made the last one", "最後の幽霊はここで生まれました"),
            )
        }
    };
    match game.legal_moves().filter(|steps| (1..=LISTED).contains(&steps.len())) {
        Some(steps) => {
            let moves =
                joined(steps.into_iter().map(|step| format!("`{}`", game.write(step))), ", ");
            error.help(text!("the legal moves are {moves}", "合法手は {moves} です"))
        }
        None => error,
    }
}

pub(super) fn brief(game: &PebbleGraph) -> Text {
    let nodes = counted(game.graph.len() as u64, "node", "頂点");
    let supply = game.supply.map_or_else(
        || text!("any number of pebbles", "石の数は無制限"),
        |supply| counted(supply, "pebble", "個の石"),
    );
    let ghosts = counted(game.most_ghosts, "ghost", "個の幽霊");
    match game.most_ghosts {
        0 => text!("{nodes} and {supply}", "{nodes}、{supply}"; nodes, supply),
        _ => {
            text!("{nodes}, {supply} and {ghosts}", "{nodes}、{supply}、{ghosts}"; nodes, supply, ghosts)
        }
    }
}

pub(super) fn summary(game: &PebbleGraph) -> Text {
    let ghosts = match game.most_ghosts {
        0 => text!("", ""),
        _ => text!(
            " `~c` turns its pebble into a ghost at any time, and `+c` turns that back.",
            "`~c` はいつでも石を幽霊に変え、`+c` で石に戻せます。"
        ),
    };
    let brief = brief(game);
    text!(
        "The pebble game on a graph, with {brief}: `+c` puts a pebble on c and `-c` takes it back, if all that c needs have one.{ghosts} The board is cleared when the outputs have pebbles, and all else is empty.",
        "グラフ小石並べ（{brief}）。c が必要とする頂点すべてに石があるとき、`+c` で c に石を置き、`-c` で戻せます。{ghosts}出力だけに石があり、ほかが空ならクリアです。";
        brief, ghosts
    )
}

pub(super) fn status(game: &PebbleGraph) -> Text {
    let (standing, now, peak) = (game.standing(), game.pebbles.now, game.pebbles.peak);
    let placed = match game.supply {
        Some(supply) => {
            text!("{now} of {supply} pebbles in play", "石 {supply} 個のうち {now} 個を使用")
        }
        None => counted(now, "pebble", "個の石"),
    };
    let status = text!("{standing}, {placed}, peak {peak}", "{standing}、{placed}、最大 {peak} 個"; standing, placed);
    match (game.ghosts.now, game.most_ghosts) {
        (_, 0) => status,
        (now, most) => {
            text!("{status}, {now} of {most} ghosts", "{status}、幽霊 {most} 個のうち {now} 個"; status)
        }
    }
}
