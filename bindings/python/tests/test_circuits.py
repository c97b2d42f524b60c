"""Compiled circuits, as Qiskit reads them."""

import pickle
from pathlib import Path

import pytest
from qiskit import QuantumCircuit, qasm2
from qiskit.quantum_info import Statevector

import kifu

CIRCUITS = Path(__file__).parents[3] / "examples/circuits"


def run(circuit, state, seed):
    """The state after a circuit that may measure, and apply gates by the outcomes."""
    bits = {}
    for step, instruction in enumerate(circuit.data):
        operation = instruction.operation
        qubits = [circuit.find_bit(qubit).index for qubit in instruction.qubits]
        state.seed(1000 * seed + step)
        if operation.name == "measure":
            bits[instruction.clbits[0]], state = state.measure(qubits)
        elif operation.name == "reset":
            state = state.reset(qubits)
        elif operation.name != "if_else":
            state = state.evolve(operation, qubits)
        elif bits[operation.condition[0][0]] == "1":
            state = state.evolve(operation.blocks[0], qubits)
    return state


@pytest.mark.parametrize("work", [2, 3])
@pytest.mark.parametrize("measure", [False, True])
def test_a_circuit_is_right_on_a_superposition(work, measure):
    netlist = "module m(input [4:0] x, output y); assign y = (&x[3:0] ^ x[0]) | x[4]; endmodule"
    compiled = kifu.compile(netlist, work=work, measure=measure, time=0.5)
    circuit = qasm2.loads(compiled.qasm)
    assert circuit.num_qubits == compiled.qubits == 6 + compiled.work <= 6 + work
    assert circuit.count_ops()["ccx"] == compiled.toffolis
    assert ("measure" in circuit.count_ops()) == measure

    spread = QuantumCircuit(circuit.num_qubits)
    spread.h(range(5))
    wanted = [0] * 2**circuit.num_qubits
    for x in range(32):
        y = ((x & 15 == 15) ^ (x & 1)) | x >> 4
        wanted[x + 32 * y] = 32**-0.5
    for seed in range(8):
        assert run(circuit, Statevector(spread), seed).equiv(Statevector(wanted))


def test_binary_aiger_is_taken_as_bytes():
    netlist = b"aig 3 2 0 1 1\n7\n\x02\x02"
    assert kifu.compile(netlist).toffolis == 1
    assert "node n3 = i0 & i1" in kifu.import_graph(netlist, gates=True)
    assert kifu.table("tradeoff", netlist) == [
        {"qubits": 3, "work": 0, "toffolis": 1, "cnots": 0, "title": None}
    ]


def test_the_schedule_is_a_game():
    compiled = kifu.compile(CIRCUITS / "adder.v", schedule=True)
    assert kifu.Game(compiled.schedule).fact("toffolis") == compiled.toffolis == 3
    assert kifu.export(compiled.schedule, "qasm").count("ccx") == 3
    assert pickle.loads(pickle.dumps(compiled)) == compiled


def test_refusals():
    with pytest.raises(kifu.Error, match="behavioural") as raised:
        kifu.compile(CIRCUITS / "multiplier.v")
    assert raised.value.line == 3
    with pytest.raises(kifu.Undecided, match="`time=`"):
        kifu.compile(CIRCUITS / "colouring.v", work=0, time=0.1)
    with pytest.raises(kifu.Error, match="`work=`"):
        kifu.compile(CIRCUITS / "colouring.v", work=-1)
