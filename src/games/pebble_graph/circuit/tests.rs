//! Holds circuits to their formulas and to their tallies, and the simulation to flawed circuits.

use std::sync::Arc;

use super::super::graph::Graph;
use super::super::import::wire_names;
use super::gates::Gate;
use super::*;
use crate::search::Budget;
use crate::syntax::{Connective, Formula};

/// Returns a formula of the first so many `wires`, of which it favours the latest.
fn random_formula(random: &mut fastrand::Rng, wires: usize, depth: usize) -> Formula<usize> {
    let formula = if depth > 0 {
        let connective = [Connective::And, Connective::Xor, Connective::Or][random.usize(..3)];
        let term = |_| {
            let depth = random.usize(..depth);
            random_formula(random, wires, depth)
        };
        Formula::Joined(connective, (0..2 + depth % 2).map(term).collect())
    } else if random.u8(..20) == 0 {
        Formula::Constant(true)
    } else {
        Formula::Variable(random.usize(wires.saturating_sub(8)..wires))
    };
    formula.negated_if(random.bool())
}

/// Returns a network whose last gate is an output, and whose other outputs are anything.
pub(in super::super) fn random_network(random: &mut fastrand::Rng, most_gates: usize) -> Network {
    let inputs = (0..random.usize(1..=7)).map(|input| format!("x{input}")).collect();
    let mut network = Network { inputs, ..Network::default() };
    for gate in 0..random.usize(1..=most_gates) {
        let depth = random.usize(..4);
        let formula = random_formula(random, network.wires(), depth);
        network.gates.push(NamedFormula { name: format!("g{gate}"), formula });
    }
    let mut outputs = vec![Formula::Variable(network.wires() - 1)];
    for _ in 0..random.usize(..5) {
        let wires = random.usize(1..=network.wires());
        outputs.push(random_formula(random, wires, 0));
    }
    let named = |(index, formula)| NamedFormula { name: format!("y{index}"), formula };
    network.outputs = outputs.into_iter().enumerate().map(named).collect();
    network
}

/// Plays some random moves and then a best clearing, and returns the end and the checked circuit.
fn random_circuit(random: &mut fastrand::Rng, ghosts: u64) -> (PebbleGraph, QuantumCircuit) {
    use crate::model::Solver;

    let network = random_network(random, 6);
    let names = wire_names(&network);
    let mut game = PebbleGraph::new(Arc::new(Graph::of_network(network, names)), None, ghosts);
    let search = Budget::default().search();
    let mut moves = Vec::new();
    for _ in 0..random.usize(..20) {
        let mv = random.choice(game.legal_moves().unwrap()).unwrap();
        game = game.after(mv.clone()).unwrap();
        moves.push(mv);
    }
    for mv in game.best_play(&search).unwrap().unwrap() {
        game = game.after(mv.clone()).unwrap();
        moves.push(mv);
    }
    let logic = game.graph.logic.as_ref().unwrap();
    let circuit = game.circuit(logic, moves.into_iter(), &logic.network, &search).unwrap();
    (game, circuit)
}

#[test]
fn any_clearing_gives_a_right_circuit_of_the_size_that_the_facts_say() {
    let mut random = fastrand::Rng::with_seed(1);
    for ghosts in (0..3).cycle().take(600) {
        let (end, circuit) = random_circuit(&mut random, ghosts);
        let qubits = end.tally.qubits(end.graph.logic.as_ref().unwrap());
        assert_eq!(
            (circuit.size().toffolis as u64, circuit.qubits() as u64),
            (end.tally.toffolis, qubits)
        );
        assert!(ghosts > 0 || circuit.bits == 0);
    }
}

#[test]
fn the_simulation_finds_each_kind_of_flaw() {
    let and = Formula::Joined(Connective::And, vec![Formula::Variable(0), Formula::Variable(1)]);
    let network = Network {
        inputs: vec!["a".into(), "b".into()],
        gates: vec![NamedFormula { name: "y".into(), formula: and }],
        outputs: vec![NamedFormula { name: "y".into(), formula: Formula::Variable(2) }],
    };
    let right = [
        Gate::Toffoli { controls: [0, 1], target: 3 },
        Gate::Cnot { control: 3, target: 2 },
        Gate::Measure { qubit: 3, bit: 0 },
        Gate::MendPhase { bit: 0, qubits: [0, 1] },
    ];
    let verdict = |gates: Vec<Gate>| {
        let circuit = QuantumCircuit { inputs: 2, outputs: 1, work: 1, bits: 1, gates };
        let checked = simulation::check(&circuit, &network);
        checked
            .err()
            .map(|why| why.0.get(crate::text::Language::English).to_owned())
            .unwrap_or_default()
    };
    let followed_by = |extra: &[Gate]| verdict([&right, extra].concat());
    assert_eq!(followed_by(&[]), "");
    assert!(followed_by(&[Gate::Not(0)]).contains("input"));
    assert!(followed_by(&[Gate::Cnot { control: 0, target: 2 }]).contains("output"));
    assert!(followed_by(&right[..1]).contains("work"));
    assert!(verdict(right[..3].to_vec()).contains("phase"));
    // The outcomes of two measurements need not agree, so their phases do not cancel.
    assert!(followed_by(&[right[0], right[2], right[0], right[2]]).contains("phase"));
}

#[test]
fn gates_cancel_only_where_nothing_comes_between() {
    let cnot = |control, target| Gate::Cnot { control, target };
    let left = |gates: &[Gate]| cancellation::cancelled(gates.to_vec(), 3).len();
    assert_eq!(left(&[cnot(0, 2), cnot(1, 2), Gate::Not(2), cnot(0, 2)]), 2);
    assert_eq!(left(&[cnot(0, 1), cnot(1, 2), cnot(1, 2), cnot(0, 1)]), 0);
    assert_eq!(left(&[cnot(0, 1), cnot(1, 2), cnot(0, 1)]), 3);
    assert_eq!(left(&[cnot(0, 1), Gate::Not(0), cnot(0, 1)]), 3);
}
