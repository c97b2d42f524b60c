"""What the program's commands do for netlists."""

import json
from dataclasses import dataclass, field
from typing import SupportsIndex, Unpack

from . import _engine
from ._errors import warned
from ._options import Options, Source, file_bytes, natural_number


@dataclass(frozen=True, kw_only=True)
class Circuit:
    """A quantum circuit that takes |x, 0, 0⟩ to |x, f(x), 0⟩, and has been simulated to do so."""

    qasm: str = field(repr=False)
    """The circuit in OpenQASM 2, with the registers `inputs`, `outputs` and `work`."""
    schedule: str | None = field(repr=False)
    """The circuit as a record of the pebble game, if that was asked for."""
    qubits: int
    """The qubits of all three registers."""
    work: int
    toffolis: int
    cnots: int


def compile(
    netlist: Source,
    *,
    work: SupportsIndex | None = None,
    measure: bool = False,
    schedule: bool = False,
    **options: Unpack[Options],
) -> Circuit:
    """The quantum circuit of a netlist: `.bench`, AIGER, BLIF, flat Verilog or Bristol Fashion.

    >>> compile("module m(input a, b, c, output y); assign y = a & b | c; endmodule")
    Circuit(qubits=5, work=1, toffolis=3, cnots=0)

    `work` is the most qubits beside the inputs and outputs. If no circuit is found with so few, it
    raises `Undecided`. With `measure`, qubits are cleaned by measuring them, which takes no Toffoli
    gate. With `schedule`, the result has the circuit as a record too.
    """
    request = {
        "work": None if work is None else natural_number("work", work),
        "measure": bool(measure),
        "schedule": bool(schedule),
    }
    return Circuit(**json.loads(warned(*_convert("compile", request, netlist, options))))


def import_graph(netlist: Source, *, gates: bool = False, **options: Unpack[Options]) -> str:
    """The record of a netlist, a DOT digraph or a `.pg` game.

    With `gates`, the nodes of a netlist have their functions.
    """
    return warned(*_convert("import", {"gates": bool(gates)}, netlist, options))


def _convert(tool: str, request: object, source: Source, options: Options) -> tuple[str, list[str]]:
    """Runs one of the engine's tools on another program's file, and gives its warnings too."""
    own = _engine.Options(**options)
    return _engine.convert(json.dumps({tool: request}), file_bytes(source), own)
