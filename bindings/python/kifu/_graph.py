"""The record of a graph to pebble."""

import operator
from collections.abc import Hashable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import SupportsIndex, TypeVar

from ._errors import Error

Node = TypeVar("Node", bound=Hashable)


def graph_record(
    needs: Mapping[Node, Iterable[Node]], outputs: Iterable[Node] | None, **counts: int | None
) -> str:
    """Each node is declared after those that it needs. A count that is None is left out."""
    owners: dict[str, object] = {}

    def name(node: object) -> str:
        named = f"n{operator.index(node)}" if isinstance(node, SupportsIndex) else node
        if not (isinstance(named, str) and named.isascii() and named.isidentifier()):
            raise Error(f"{node!r} cannot name a node: use a number, or letters, digits and _")
        if owners.setdefault(named, node) != node:
            raise Error(f"{node!r} and {owners[named]!r} would have one name")
        return named

    def names(nodes: Iterable[object]) -> list[str]:
        """Sorted, so that a set gives the same record every time."""
        if isinstance(nodes, str):
            raise TypeError(f"expected some nodes, such as [{nodes!r}], and not a str")
        return sorted(set(map(name, nodes)))

    graph = {name(node): names(needed) for node, needed in needs.items()}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise Error(f"the graph has a cycle: {' -> '.join(error.args[1])}") from None
    lines = ["game pebble-graph"]
    lines += [f"{key} {operator.index(n)}" for key, n in counts.items() if n is not None]
    for node in order:
        needed = ", ".join(graph.get(node, ()))
        lines.append(f"node {node}({needed})" if needed else f"node {node}")
    if outputs is not None:
        lines.append(f"outputs [{', '.join(names(outputs))}]")
    return "\n".join(lines)
