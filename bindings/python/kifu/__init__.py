"""Game records that make claims, and exact solvers to check them.

kifu knows Bennett's reversible pebble game, on a line or any graph, generalized tic-tac-toe,
quantum reversi, and games of your own on any cells with any winning sets. Start from `Game` or
`check`. A search lets other threads run, and Ctrl-C stops it.
"""

from ._engine import __version__
from ._errors import Error, Message, Undecided
from ._game import Game
from ._netlists import Circuit, compile, import_graph
from ._tools import (
    Report,
    annotate,
    check,
    compose,
    draw,
    explain,
    export,
    find,
    format,
    mark,
    solve,
    table,
    verify,
)
from ._values import Best, Board, Colour, Move, Score, Size, YesNo

__all__ = [
    "Best",
    "Board",
    "Circuit",
    "Colour",
    "Error",
    "Game",
    "Message",
    "Move",
    "Report",
    "Score",
    "Size",
    "Undecided",
    "YesNo",
    "__version__",
    "annotate",
    "check",
    "compile",
    "compose",
    "draw",
    "explain",
    "export",
    "find",
    "format",
    "import_graph",
    "mark",
    "solve",
    "table",
    "verify",
]
