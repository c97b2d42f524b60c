"""What the program's commands do, for texts."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import (
    Any,
    Literal,
    NamedTuple,
    SupportsIndex,
    TypeAlias,
    Unpack,
    cast,
    overload,
)

from . import _engine
from ._errors import Message, warned
from ._options import Options, Source, file_bytes, natural_number, seed_number, text
from ._values import Svg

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
    return [Report(**fields) for fields in _engine.check(text(records, own), own)]


def format(records: Source, **options: Unpack[Options]) -> str:
    """A text in the standard spelling. Its moves are not played."""
    own = _engine.Options(**options)
    return _engine.format(text(records, own), own)


def solve(records: Source, *, heuristic: bool = False, **options: Unpack[Options]) -> str:
    """Each record, going on with its `best` and best play, or with a problem's model answer.

    With `heuristic`, a graph of any size goes on with the best clearing that is found in `time`.
    """
    solved, _ = _call("solve", "heuristic" if heuristic else "exact", records, options)
    return solved


def explain(records: Source, *, last_move: bool = False, **options: Unpack[Options]) -> str:
    """For each record, one that says why its `best` holds, or the answer to its problem.

    >>> print(explain("game gttt board 3x3 line 3; b2 b1").splitlines()[1])
    # With best play, Black wins in 3 moves.

    Claims and variations bear out the comments, so `check` confirms the explanation. With
    `last_move`, it says instead why the record's last move is worse than the best. If `time` runs
    out once the value is known, the explanation stops short, and there is a warning.
    """
    return warned(*_call("explain", "last_move" if last_move else "end", records, options))


def annotate(records: Source, **options: Unpack[Options]) -> str:
    """Each record with a comment above each mistake, a better move, and how it is punished.

    >>> print(annotate("game gttt board 3x3 line 3; b2 b1"), end="")
    game gttt board 3x3 line 3; b2
    # Mistake: 2. ○ b1 turns draw into ● in 3.
    try { 2. ○ a1; expect best draw }
    try {  # This is how it is punished.
      2. ○ b1
      3. ● a1; expect threats [c3]
      4. ○ c3
      5. ● a3; expect threats [c1, a2]
      6. ○ c1
      7. ● a2; expect result ●
    }
    b1

    The notes of an earlier call are replaced. A record's moves share `time`. If that runs out, a
    last comment says which moves were not judged, and there is a warning.
    """
    return warned(*_call("annotate", {}, records, options))


def find(
    records: Source,
    where: str | Iterable[str] = (),
    *,
    anywhere: bool = False,
    symmetric: bool = False,
    tags: Mapping[str, str] | None = None,
    show: str | Iterable[str] = (),
    **options: Unpack[Options],
) -> list[Row]:
    """A row for each record at whose end the claims of `where` hold, and which has the `tags`.

    >>> find("game pebble cells 2; +1\\ngame pebble cells 3", "turns 0", show="best")
    [{'line': 2, 'turn': 0, 'best': '5', 'record': 'game pebble cells 3'}]

    With `anywhere` the claims may hold together at any turn, and `turn` is the first such. With
    `symmetric` a board may match turned or mirrored. Each fact of `show` is a column, with the
    value that the program's JSON gives. A record that is invalid or undecided gives a warning.
    """
    request = {
        "claims": _strings(where),
        "tags": list((tags or {}).items()),
        "anywhere": bool(anywhere),
        "symmetric": bool(symmetric),
        "shown": _strings(show),
    }
    return _rows(warned(*_call("find", request, records, options)))


def compose(
    template: Source,
    *,
    count: SupportsIndex = 1,
    seed: SupportsIndex = 0,
    **options: Unpack[Options],
) -> str:
    """New problems, from a record that ends with an `ask` or with goals.

    Each goes on from the template by more moves. They have titles, and run from easy to hard. In a
    game for two, a goal is `goal win`, `goal win in N` or `goal draw`, and has just one key move.
    The same seed gives the same problems. Each problem has `time` to itself. If fewer than `count`
    are found there is a warning, and if none is, it raises `Undecided`.
    """
    request = {"count": natural_number("count", count), "seed": seed_number(seed)}
    return warned(*_call("compose", request, template, options))


class DrawOptions(Options, total=False):
    """The options of `kifu draw`. Only one of the first four can be given."""

    turn: SupportsIndex | None
    """Draws the position after this many turns, and not the last one."""
    steps: bool
    """Draws a panel for each move, and for each stage of a collapse."""
    tree: bool
    """Draws the variations as a tree of small boards."""
    answers: bool
    """Draws a sheet of problems with the answers that follow them."""
    copies: bool
    """Draws a board with joined edges amid its copies."""
    width: str | None
    """The figure's width with its unit, such as `"8cm"`."""


@overload
def draw(
    records: Source, format: Literal["svg", "tex", "html"] = "svg", **options: Unpack[DrawOptions]
) -> str: ...
@overload
def draw(
    records: Source, format: Literal["pdf", "png"], **options: Unpack[DrawOptions]
) -> bytes: ...
def draw(records: Source, format: str = "svg", **options: Unpack[DrawOptions]) -> str | bytes:
    """The content of the file that `kifu draw` would write: a figure, a replay page or a handout.

    >>> draw("game gttt board 3x3 line 3; b2 b1", "png", turn=1, width="4cm")[1:4]
    b'PNG'

    `format` is the file's extension. A notebook shows an SVG as its picture. An error that stops
    play raises `Error`, but a record with a false claim is still drawn, with a warning.
    """
    turn = options.pop("turn", None)
    width = options.pop("width", None)
    request = {
        "format": format.lower(),
        "turn": None if turn is None else natural_number("turn", turn),
        "steps": bool(options.pop("steps", False)),
        "tree": bool(options.pop("tree", False)),
        "answers": bool(options.pop("answers", False)),
        "copies": bool(options.pop("copies", False)),
        "width": None if width is None else str(width),
    }
    own = _engine.Options(**cast(Options, options))
    file = warned(*_engine.draw(json.dumps(request), text(records, own), own))
    if request["format"] in ("pdf", "png"):
        return file
    return Svg(file.decode()) if request["format"] == "svg" else file.decode()


def export(records: Source, to: str = "moves", **options: Unpack[Options]) -> str:
    """Each record as plain numbered moves, or one record in a format of `kifu export --to`.

    >>> print(export("game pebble cells 2; for i in 1 to 2 { +i }"), end="")
    game pebble cells 2
    1. A 0
    2. A 1
    """
    return warned(*_call("export", {"format": to}, records, options))


def verify(proof: Source, **options: Unpack[Options]) -> str:
    """What a proof proves. One that is wrong raises `Error`.

    The check has no limit on its time unless `time` is given. If that runs out, it raises
    `Undecided`.
    """
    request = {"is_time_given": options.get("time") is not None}
    return warned(*_call("verify", request, proof, options))


def mark(
    problems: Source,
    answers: Mapping[str, Source] | Paths,
    *,
    roster: Source = "",
    columns: Mapping[str, str | Iterable[str]] | None = None,
    latest: bool = False,
    **options: Unpack[Options],
) -> list[Row]:
    """A class's marks, with a row for each student. A mark that is undecided is None.

    `answers` is the path of a file or a folder, a list of those, or each file's name with what it
    holds. A file that cannot be read gets a row that says so, and there is a warning wherever
    someone may have lost marks. `columns` gives the headings of a form's columns where they are not
    found, as in `{"name": "who", "Q1": "first"}`. With `latest`, the later of two different answers
    counts.
    """
    own = _engine.Options(**options)
    named = answers if isinstance(answers, Mapping) else {os.fspath(f): f for f in _files(answers)}
    files = [(name, file_bytes(source), _modified(source)) for name, source in named.items()]
    choices = [
        (role, heading)
        for role, headings in (columns or {}).items()
        for heading in ([headings] if isinstance(headings, str) else headings)
    ]
    marks = _engine.mark(text(problems, own), file_bytes(roster), files, choices, latest, own)
    return _rows(warned(*marks))


def _modified(source: Source) -> int:
    """When a file was last changed, in milliseconds. A text in memory counts as oldest."""
    if not isinstance(source, os.PathLike):
        return 0
    return max(0, os.stat(source).st_mtime_ns // 1_000_000)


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

    A cell that the solver leaves open says so in its row, and there is a warning. In place of
    records, `tradeoff` takes a netlist too.
    """
    options = {key: arguments.pop(key) for key in Options.__annotations__ if key in arguments}
    own = _engine.Options(**options)
    given = {
        key.replace("_", "-"): _argument(value)
        for key, value in arguments.items()
        if value is not None and value is not False
    }
    source = None if records is None else file_bytes(records)
    return _rows(warned(*_engine.table(subject, source, given, own)))


def _argument(value: object) -> str | None:
    """A value as it would follow the program's option. That of a switch is None."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return None if value is True else str(value)


def _call(tool: str, request: object, source: Source, options: Options) -> tuple[str, list[str]]:
    """Runs one of the engine's tools on a source, and gives its result and its warnings."""
    own = _engine.Options(**options)
    return _engine.call(json.dumps({tool: request}), text(source, own), own)


def _strings(given: str | Iterable[str]) -> list[str]:
    """One string, or several, as a list."""
    return [given] if isinstance(given, str) else list(given)


def _rows(lines: str) -> list[Row]:
    """Reads a row from each line of JSON."""
    return [json.loads(line) for line in lines.split("\n") if line]
