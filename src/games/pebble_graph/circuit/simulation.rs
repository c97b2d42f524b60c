//! Checks a circuit against the function that it is meant to compute.
//!
//! Each gate takes a basis state to a basis state, but for a phase. So the circuit is run on 64
//! samples of the inputs at once, each in one bit of a word. It is then right on any superposition of
//! the samples if each ends with the right qubits, and all end in the same phase.
//!
//! No outcome of a measurement changes a qubit, and each outcome has its own factor of the phase. So
//! checking that each factor is the same for all samples covers every way that measurements can fall.

use super::Network;
use super::gates::{Gate, QuantumCircuit};
use crate::search::{Decided, Undecided};
use crate::text::{Text, text};

/// With no more inputs than this, a circuit is run on every value of them.
const FEW_INPUTS: usize = 14;
/// The words of random samples on which a circuit with more inputs is run.
const RANDOM_WORDS: usize = 16;
/// The samples in a word, beside the one in its lowest bit. That one has 0 for every input, so that
/// the phases of different words can be compared with it.
const SAMPLES_PER_WORD: usize = 63;

/// Returns why no circuit is written, if kifu has made one that has this `flaw`.
pub(super) fn fault(flaw: &Text) -> Undecided {
    Undecided(text!(
        "the circuit failed its check, which is a fault in kifu: {flaw}",
        "回路が検査に通りませんでした。これは kifu の不具合です: {flaw}";
        flaw
    ))
}

/// Checks that `circuit` computes the outputs of `wanted`, keeps its inputs, cleans its work qubits
/// and leaves no phase.
pub(super) fn check(circuit: &QuantumCircuit, wanted: &Network) -> Decided<()> {
    for inputs in samples(circuit.inputs) {
        let qubits = run(circuit, &inputs).map_err(|flaw| fault(&flaw))?;
        let (kept_inputs, rest) = qubits.split_at(circuit.inputs);
        let (outputs, work) = rest.split_at(circuit.outputs);
        if kept_inputs != inputs {
            return Err(fault(&text!("an input is changed", "入力が変わっています")));
        }
        if outputs != wanted.evaluate(&inputs) {
            return Err(fault(&text!("an output is wrong", "出力が違います")));
        }
        if work.iter().any(|&qubit| qubit != 0) {
            return Err(fault(&text!(
                "a work qubit is not clean",
                "作業用の量子ビットが 0 に戻っていません"
            )));
        }
    }
    Ok(())
}

/// Returns the samples for so many `inputs`, as lists with a word for each input.
fn samples(inputs: usize) -> Box<dyn Iterator<Item = Vec<u64>>> {
    if inputs <= FEW_INPUTS {
        let word = move |first_value: usize, input: usize| {
            let bit = |sample: usize| ((first_value + sample) >> input) as u64 & 1;
            (1..=SAMPLES_PER_WORD).fold(0, |word, sample| word | bit(sample) << sample)
        };
        let first_values = (0..1 << inputs).step_by(SAMPLES_PER_WORD);
        return Box::new(
            first_values.map(move |first| (0..inputs).map(|input| word(first, input)).collect()),
        );
    }
    // Some samples are mostly zeros and some mostly ones, which wide ANDs and ORs need.
    let mut random = fastrand::Rng::with_seed(0);
    Box::new((0..RANDOM_WORDS).map(move |index| {
        let word = |_| {
            let [one, two, three] = [(); 3].map(|()| random.u64(..));
            let word = match index % 4 {
                0 => one & two & three,
                1 => one | two | three,
                _ => one,
            };
            word & !1
        };
        (0..inputs).map(word).collect()
    }))
}

/// Returns all the qubits after the circuit has run on these `inputs`, or else its flaw.
fn run(circuit: &QuantumCircuit, inputs: &[u64]) -> Result<Vec<u64>, Text> {
    let mut qubits = inputs.to_vec();
    qubits.resize(circuit.qubits(), 0);
    // For each bit, the samples whose phase is −1 if its latest outcome was 1.
    let mut phases = vec![0; circuit.bits];
    let check_phase = |phase: u64| match phase {
        0 | u64::MAX => Ok(()),
        _ => Err(text!("a measurement leaves a phase", "測定による位相が残っています")),
    };
    for &gate in &circuit.gates {
        let all_set =
            gate.controls().iter().fold(u64::MAX, |all, &qubit| all & qubits[qubit as usize]);
        match gate {
            Gate::Not(target) | Gate::Cnot { target, .. } | Gate::Toffoli { target, .. } => {
                if gate.controls().contains(&target) {
                    return Err(text!(
                        "a gate controls itself",
                        "自分自身を制御するゲートがあります"
                    ));
                }
                qubits[target as usize] ^= all_set;
            }
            Gate::Measure { qubit, bit } => {
                check_phase(phases[bit as usize])?;
                phases[bit as usize] = all_set;
                qubits[qubit as usize] = 0;
            }
            Gate::MendPhase { bit, .. } => phases[bit as usize] ^= all_set,
            Gate::Move { .. } | Gate::Finish => {}
        }
    }
    phases.into_iter().try_for_each(check_phase)?;
    Ok(qubits)
}
