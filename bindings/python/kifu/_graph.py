"""The record of a graph to pebble."""

import operator
from collections.abc import Hashable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Protocol, SupportsIndex, TypeVar

from ._errors import Error

Node = TypeVar("Node", bound=Hashable)


class Digraph(Protocol[Node]):
    """A directed graph as networkx has it. kifu itself does not need that package."""

    @property
    def pred(self) -> Mapping[Node, Iterable[Node]]:
        """For each node, the nodes from which an edge leads to it."""


def graph_record(
    graph: Mapping[Node, Iterable[Node]] | Digraph[Node],
    outputs: Iterable[Node] | None,
    **counts: SupportsIndex | None,
) -> str:
    """The record that sets up a graph. A count that is None is left out."""
    names = _NodeNames()
    needs = {names.of(node): names.of_all(needed) for node, needed in _needs(graph).items()}
    try:
        # The notation declares each node after those that it needs.
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise Error(f"the graph has a cycle: {' -> '.join(error.args[1])}") from None

    lines = ["game pebble-graph"]
    for setting, count in counts.items():
        if count is not None:
            lines.append(f"{setting} {operator.index(count)}")
    for node in order:
        needed = ", ".join(needs.get(node, ()))
        lines.append(f"node {node}({needed})" if needed else f"node {node}")
    if outputs is not None:
        lines.append(f"outputs [{', '.join(names.of_all(outputs))}]")
    return "\n".join(lines)


def _needs(graph: Mapping[Node, Iterable[Node]] | Digraph[Node]) -> Mapping[Node, Iterable[Node]]:
    """What each node of a graph needs. Anything with `items` serves as a mapping."""
    if hasattr(graph, "pred") and not isinstance(graph, Mapping):
        return graph.pred
    if hasattr(graph, "items"):
        return graph
    if hasattr(graph, "is_directed"):
        raise Error("the graph must be directed, to say which node of an edge needs the other")
    raise TypeError(
        f"expected a dict of what each node needs, or a networkx.DiGraph, "
        f"and not {type(graph).__name__}"
    )


class _NodeNames:
    """Names nodes in the notation, and refuses two that would share a name."""

    def __init__(self) -> None:
        self._nodes_by_name: dict[str, object] = {}

    def of(self, node: object) -> str:
        """The name of one node: the string itself, or `n7` for the number 7."""
        name = f"n{operator.index(node)}" if isinstance(node, SupportsIndex) else node
        if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
            raise Error(f"{node!r} cannot name a node: use a number, or letters, digits and _")
        owner = self._nodes_by_name.setdefault(name, node)
        if owner != node:
            raise Error(f"{node!r} and {owner!r} would have one name")
        return name

    def of_all(self, nodes: Iterable[object]) -> list[str]:
        """The names of some nodes. They are sorted, so that a set always gives the same record."""
        if isinstance(nodes, str):
            raise TypeError(f"expected some nodes, such as [{nodes!r}], and not a str")
        return sorted({self.of(node) for node in nodes})
