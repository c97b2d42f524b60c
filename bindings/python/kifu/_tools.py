"""What the program's commands do, for texts."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, Unpack

from . import _engine
from ._errors import Message, with_keywords
from ._options import Options, Source, content, text

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Row: TypeAlias = dict[str, Any]
"""A row by the names of its columns. `pandas.DataFrame` takes a list of them."""


class Report(NamedTuple):
    """What `check` found in one record."""

    line: int
    """The record's first line, counted from 1."""
    game: str | None
    title: str | None
    valid: bool
    """Whether there is no error. A claim may still be undecided."""
    undecided: bool
    """Whether the solver left some claim open."""
    messages: list[Message]


def check(records: Source, **options: Unpack[Options]) -> list[Report]:
    """Checks each record of a text, and its claims.

    >>> print(check("game pebble cells 8; bennett(2, 3); expect turns 25")[0].messages[0].message)
    `turns` is 27, not 25
    """
    own = _engine.Options(**options)
    return [Report(*report) for report in _engine.check(text(records, own), own)]


def format(records: Source, **options: Unpack[Options]) -> str:
    """A text in the standard spelling. Its moves are not played."""
    own = _engine.Options(**options)
    return _engine.format(text(records, own), own)


def solve(records: Source, *, heuristic: bool = False, **options: Unpack[Options]) -> str:
    """Each record, going on with its `best` and best play, or with a problem's model answer.

    With `heuristic`, a graph of any size goes on with the best clearing that is found in `time`.
    """
    own = _engine.Options(**options)
    return _engine.solve(text(records, own), heuristic, own)


def verify(proof: Source, **options: Unpack[Options]) -> str:
    """What a proof proves. One that is wrong raises `Error`."""
    own = _engine.Options(**options)
    return _engine.verify(text(proof, own), own)


def import_graph(netlist: Source, **options: Unpack[Options]) -> str:
    """The record of a `.bench` netlist or a DOT digraph."""
    own = _engine.Options(**options)
    return _warned(*_engine.import_graph(text(netlist, own), own))


def mark(
    problems: Source,
    answers: Mapping[str, Source] | Paths,
    *,
    roster: Source = "",
    **options: Unpack[Options],
) -> list[Row]:
    """A class's marks, with a row for each student. A mark that is undecided is None.

    `answers` is the path of a file or a folder, a list of those, or each file's name with what it
    holds. A file that is not text gets a row that says so.
    """
    own = _engine.Options(**options)
    named = answers if isinstance(answers, Mapping) else {os.fspath(f): f for f in _files(answers)}
    held = ((name, content(source)) for name, source in named.items())
    papers = [(name, paper.encode() if isinstance(paper, str) else paper) for name, paper in held]
    return _rows(_warned(*_engine.mark(text(problems, own), text(roster, own), papers, own)))


def _files(paths: Paths) -> Iterator[Path]:
    """Hidden files and folders are passed over, unless they are named."""
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if path.is_dir():
            yield from _files(sorted(inner for inner in path.iterdir() if inner.name[0] != "."))
        else:
            yield path


def table(subject: str, records: Source | None = None, **arguments: Any) -> list[Row]:
    """The rows of `kifu table SUBJECT`, whose options are keyword arguments here.

    >>> table("pebble", cells=8, pebbles=range(4, 6))
    [{'cells': 8, 'pebbles': 4, 'turns': 25}, {'cells': 8, 'pebbles': 5, 'turns': 21}]

    A cell that the solver leaves open says so in its row, and there is a warning.
    """
    options = {key: arguments.pop(key) for key in Options.__annotations__ if key in arguments}
    own = _engine.Options(**options)
    given = {
        key.replace("_", "-"): _argument(value)
        for key, value in arguments.items()
        if value is not None and value is not False
    }
    source = None if records is None else text(records, own)
    return _rows(_warned(*_engine.table(subject, source, given, own)))


def _argument(value: object) -> str | None:
    """As it would follow the option; None for a switch."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return None if value is True else str(value)


def _rows(lines: str) -> list[Row]:
    return [json.loads(line) for line in lines.split("\n") if line]


def _warned(result: str, notes: list[str]) -> str:
    for note in notes:
        warnings.warn(with_keywords(note), stacklevel=3)
    return result
