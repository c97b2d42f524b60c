//! Holds each step of the compiler to the netlist's function, and the whole to known costs.

use super::super::circuit::Network;
use super::super::circuit::tests::random_network;
use super::folding::fold;
use super::rewriting::with_fewer_ands;
use super::xag::Xag;
use super::*;
use crate::search::Budget;

fn compiled(netlist: &str, most_work: Option<usize>, may_measure: bool) -> Option<CircuitSize> {
    let options = CompileOptions { most_work, may_measure, wants_schedule: false };
    let search = Budget::default().search();
    let compiled = PebbleGraph::compile(&ForeignFile::of_text(netlist), options, &search);
    compiled.ok().map(|compiled| compiled.size)
}

/// Returns a ripple-carry adder of so many `bits` that has no XOR gate.
fn adder(bits: usize) -> String {
    let last = bits - 1;
    let mut text =
        format!("module add(input [{last}:0] a, b, output [{last}:0] s); assign c0 = 0;\n");
    for bit in 0..bits {
        let next = bit + 1;
        text += &format!("assign p{bit} = a[{bit}] & ~b[{bit}] | ~a[{bit}] & b[{bit}];\n");
        text += &format!("assign s[{bit}] = p{bit} & ~c{bit} | ~p{bit} & c{bit};\n");
        text += &format!("assign c{next} = a[{bit}] & b[{bit}] | p{bit} & c{bit};\n");
    }
    text + "endmodule"
}

#[test]
fn rewriting_and_folding_keep_the_function() {
    let search = Budget::default().search();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let netlist = random_network(&mut random, 40);
        let plain = Xag::of(&netlist);
        let rewritten = with_fewer_ands(plain.clone(), &search);
        assert!(rewritten.ands() <= plain.ands());
        let inputs = Vec::from_iter(netlist.inputs.iter().map(|_| random.u64(..)));
        for (xag, widest) in [(&plain, 3), (&plain, 64), (&rewritten, 3), (&rewritten, 64)] {
            let mut folded = fold(xag, widest);
            folded.merge(xag.inputs, widest);
            let network = folded.network(xag, &netlist);
            assert_eq!(network.evaluate(&inputs), netlist.evaluate(&inputs));
            assert_names_are_true(&network, &netlist, &inputs);
        }
    }
}

/// Checks that each node that bears a name from the `netlist` has the value of that wire.
fn assert_names_are_true(network: &Network, netlist: &Network, inputs: &[u64]) {
    let values = |network: &Network| {
        let mut probed = network.clone();
        probed.outputs.extend(network.gates.iter().cloned());
        let names = Vec::from_iter(probed.outputs.iter().map(|output| output.name.clone()));
        Vec::from_iter(names.into_iter().zip(probed.evaluate(inputs)))
    };
    let true_values = values(netlist);
    for named in values(network).iter().filter(|(name, _)| !name.starts_with('t')) {
        assert!(true_values.contains(named), "{}", named.0);
    }
}

#[test]
fn every_plan_passes_the_simulation_with_the_qubits_that_it_counted() {
    let search = Budget::default().search();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let netlist = random_network(&mut random, 25);
        let planner = Planner::new(&netlist, random.bool(), &search);
        let plan = planner.plan(None, &search).unwrap();
        let size = planner.circuit(&plan, &search).unwrap().size();
        assert_eq!((size.work, size.toffolis as u64), (plan.work, plan.toffolis()));
    }
}

#[test]
fn an_adder_takes_one_toffoli_gate_for_each_carry_and_no_work_qubit() {
    let size = compiled(&adder(16), None, false).unwrap();
    assert_eq!((size.toffolis, size.work, size.qubits), (15, 0, 48));
}

#[test]
fn xors_take_no_work_qubit_and_build_on_earlier_outputs() {
    let parity =
        compiled("module m(input [999:0] x, output y); assign y = ^x; endmodule", None, false)
            .unwrap();
    assert_eq!((parity.toffolis, parity.work, parity.cnots), (0, 0, 1000));
    let sums =
        "module m(input [99:0] x, output [99:0] y); assign y = x ^ {y[98:0], 1'b0}; endmodule";
    let sums = compiled(sums, None, false).unwrap();
    assert_eq!((sums.toffolis, sums.work, sums.cnots), (0, 0, 199));
}

#[test]
#[ignore = "slow"]
fn fewer_qubits_cost_more_gates_and_measurement_fewer() {
    let and_of_nine = "module m(input [8:0] x, output y); assign y = &x; endmodule";
    let toffolis =
        |work, may_measure| compiled(and_of_nine, work, may_measure).map(|size| size.toffolis);
    // Its eight ANDs are a path, for which these are the fewest turns.
    assert_eq!(
        [None, Some(4), Some(3)].map(|work| toffolis(work, false)),
        [Some(15), Some(21), Some(25)]
    );
    assert_eq!(toffolis(None, true), Some(8));
    assert_eq!(toffolis(Some(2), false), None);
    assert!(toffolis(Some(2), true).is_some());
}
