use super::dialect::{DIALECT, GHOSTS, HAUNT, NODE, OUTPUTS, PEBBLES, PUT, TAKE};
use super::rules::{IllegalGraphMove, PebbleGraph, Step, Turned};
use super::{import, messages, settings, tradeoff};
use crate::draw::{Change, Holding, Picture};
use crate::model::{
    Abilities, Content, Descriptions, Fact, FactKind, FactValue, Facts, Imported, Imports,
    MoveAttempt, Notation, Pictures, Playable, Reasoned, Row, Settings, Spelling, TableOptions,
    TableSubject, Tables, ValueShape,
};
use crate::search::Budget;
use crate::syntax::{Action, Colour, Dialect, Literal, MoveForm, Operand, Place};
use crate::text::{Diagnostic, Text, joined, text};

/// Each form of move, and what it leaves on its node.
static FORMS: [(&MoveForm, Holding); 3] =
    [(&PUT, Holding::Counter), (&TAKE, Holding::Nothing), (&HAUNT, Holding::Ghost)];

const CONTENT: ValueShape = ValueShape::Spelled(&Spelling {
    examples: "`●`, `empty`, `ghost`",
    words: &[FactValue::Content(Content::Empty), FactValue::Content(Content::Ghost)],
    read: |literal| match *literal {
        Literal::Colour(colour) => Some(FactValue::Content(Content::Stone(colour))),
        _ => None,
    },
});

impl Playable for PebbleGraph {
    const ABILITIES: Abilities<Self> = Abilities::NONE.with_imports().with_tables();
}

impl Notation for PebbleGraph {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        settings::set_up(settings)
    }

    /// The order in which nodes are declared makes no difference.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let graph = &self.graph;
        let sorted = |mut entries: Vec<String>| {
            entries.sort_unstable();
            joined(entries, ", ")
        };
        let names = |nodes: &mut dyn Iterator<Item = usize>| {
            sorted(nodes.map(|node| graph.names[node].to_string()).collect())
        };
        let node =
            |node: usize| format!("{}({})", graph.names[node], names(&mut graph.needs.of(node)));
        vec![
            (NODE.name, sorted((0..graph.len()).map(node).collect())),
            (OUTPUTS.name, names(&mut (0..graph.len()).filter(|&node| graph.is_output[node]))),
            (PEBBLES.name, self.supply.map(|supply| supply.to_string()).unwrap_or_default()),
            (GHOSTS.name, self.most_ghosts.to_string()),
        ]
    }

    #[inline]
    fn read(action: Action) -> Option<Step> {
        let Operand::Name(node) = action.operands[0] else { return None };
        FORMS.iter().find(|(form, _)| action.is(form)).map(|&(_, to)| Step { node, to })
    }

    fn write(&self, step: Step) -> Action {
        let form = FORMS.iter().find(|(_, to)| *to == step.to).map_or(&PUT, |found| found.0);
        Action::new(form, Operand::Name(step.node))
    }

    fn explain(&self, refusal: (Step, IllegalGraphMove), at: &MoveAttempt<'_, Step>) -> Diagnostic {
        messages::explain(self, refusal, at)
    }
}

impl Facts for PebbleGraph {
    const FACTS: &'static [Fact<Self>] = &[
        Fact::TURNS,
        Fact::RESULT,
        Fact::<Self>::new(
            "board",
            ValueShape::Names,
            || text!("the nodes that hold a pebble", "石のある頂点の一覧"),
            |game, _| {
                let nodes = game.graph.names.iter().zip(&game.nodes);
                FactValue::Names(
                    nodes
                        .filter(|(_, holds)| **holds == Holding::Counter)
                        .map(|(name, _)| *name)
                        .collect(),
                )
            },
        )
        .reported(),
        Fact {
            shape: CONTENT, about: || text!("what a node holds", "頂点にあるもの"), ..Fact::AT
        },
        Fact::<Self>::new(
            "peak",
            ValueShape::Count,
            || {
                text!(
                    "the most pebbles on the board at once so far",
                    "これまでに同時に置いた石の最大数"
                )
            },
            |game, _| FactValue::Count(game.pebbles.peak),
        )
        .reported()
        .of(FactKind::Growing),
        Fact::<Self>::new(
            "peak-ghosts",
            ValueShape::Count,
            || text!("the most ghosts at once so far", "これまでに同時にいた幽霊の最大数"),
            |game, _| FactValue::Count(game.ghosts.peak),
        )
        .reported()
        .of(FactKind::Growing),
        Fact::<Self>::optimal(|game, inquiry| {
            Ok(Reasoned::plain(FactValue::YesNo(game.is_optimal(inquiry.search)?)))
        }),
        Fact::MOVES,
        Fact::FEWEST_TURNS,
        Fact::BEST_MOVES,
        Fact::<Self>::solved(
            "fewest-pebbles",
            ValueShape::Count,
            || {
                text!(
                    "the least supply that clears the empty board, with these ghosts",
                    "最初の状態からクリアするのに必要な、最少の石の数"
                )
            },
            |game, inquiry| {
                Ok(Reasoned::plain(FactValue::Count(game.fewest_pebbles(inquiry.search)?)))
            },
        ),
    ];

    fn content(&self, place: Place) -> Option<Content> {
        let Place::Name(name) = place else { return None };
        Some(match self.nodes[self.graph.number(name)?] {
            Holding::Nothing => Content::Empty,
            Holding::Counter => Content::Stone(Colour::Black),
            Holding::Ghost => Content::Ghost,
        })
    }
}

impl Pictures for PebbleGraph {
    fn picture(&self, events: &[Turned]) -> Picture {
        Picture::Network(self.network(events.last().map(|turned| turned.node)))
    }

    fn tapped(&self, places: &[Place]) -> Vec<Step> {
        let [Place::Name(node)] = *places else { return Vec::new() };
        let ways: &[Holding] = match self.content(places[0]) {
            Some(Content::Stone(_)) => &[Holding::Nothing, Holding::Ghost],
            _ => &[Holding::Counter],
        };
        ways.iter().map(|&to| Step { node, to }).collect()
    }

    fn trace(turned: &Turned) -> Option<Change> {
        let [counters, ghosts] = [Holding::Counter, Holding::Ghost].map(|of| turned.gain(of));
        Some(Change { cell: turned.node as u64 + 1, counters, ghosts })
    }
}

impl Descriptions for PebbleGraph {
    fn rules() -> Text {
        messages::rules()
    }

    fn brief(&self) -> Text {
        messages::brief(self)
    }

    fn summary(&self) -> Text {
        messages::summary(self)
    }

    fn status(&self) -> Text {
        messages::status(self)
    }
}

impl Imports for PebbleGraph {
    fn formats() -> Text {
        text!("`.bench` netlists and DOT digraphs", "`.bench` のネットリストと DOT の有向グラフ")
    }

    fn recognises(text: &str) -> bool {
        import::recognises(text)
    }

    fn import(text: &str) -> Result<Imported, Diagnostic> {
        let (record, warnings) = import::record(text)?;
        Ok(Imported { record, warnings })
    }
}

impl Tables for PebbleGraph {
    const TABLES: &'static [TableSubject] = &[tradeoff::TRADEOFF];

    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        arguments: &TableOptions,
        budget: &Budget,
    ) -> Option<Vec<Row>> {
        (subject == tradeoff::TRADEOFF.name).then(|| tradeoff::rows(self, title, arguments, budget))
    }
}
