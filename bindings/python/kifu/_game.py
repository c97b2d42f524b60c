"""A game in progress."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, Unpack, cast

from . import _engine
from ._graph import Node, graph_record
from ._options import Budget, Options, Source, text
from ._values import Colour, Move


class Game:
    """A game in progress, and its record. Whatever fails changes nothing.

    >>> game = Game("game gttt board 3x3 line 3")
    >>> game.play("b2 b1")
    >>> game.fact("best")
    ● in 3

    It starts from the end of a record, or of the first of several. Its options hold for every
    later call, unless that call is given its own.
    """

    __slots__ = ("_engine", "_options")
    __module__ = "kifu"

    def __init__(self, record: Source, **options: Unpack[Options]) -> None:
        self._options = options
        own = self._within({})
        self._engine = _engine.Game(text(record, own), own)

    @classmethod
    def from_graph(
        cls,
        needs: Mapping[Node, Iterable[Node]],
        *,
        outputs: Iterable[Node] | None = None,
        pebbles: int | None = None,
        ghosts: int | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """The pebble game on a graph, given what each node needs, in any order.

        >>> Game.from_graph({"c": ["a", "b"], "d": ["c"]}).fact("fewest-pebbles")
        4

        A node is a name of the notation, or a number: 7 is named `n7`. One that is only needed
        needs nothing.
        """
        return cls(graph_record(needs, outputs, pebbles=pebbles, ghosts=ghosts), **options)

    def _within(self, budget: Budget) -> _engine.Options:
        return _engine.Options(**cast(Options, {**self._options, **budget}))

    def play(self, moves: str, **budget: Unpack[Budget]) -> None:
        """Plays a move, or any statements of the notation, claims and strategies among them."""
        if budget or not self._engine.make(moves):
            self._engine.play(moves, self._within(budget))

    def undo(self) -> bool:
        """Takes back the last move, choice or call of a strategy, and says if there was one."""
        return self._engine.undo(self._within({}))

    def copy(self) -> Self:
        """Another game, which goes its own way from here."""
        other = object.__new__(type(self))
        other._engine, other._options = self._engine.copy(), self._options
        return other

    @property
    def is_over(self) -> bool:
        """Whether the game has been won, drawn or cleared."""
        return self._engine.is_over()

    @property
    def result(self) -> str:
        """The winner's `Colour`, or `"draw"`, `"cleared"` or `"open"`."""
        return self._engine.result()

    @property
    def to_move(self) -> Colour | None:
        """Who makes the next move or choice; None at the end, and in a game for one."""
        return self._engine.to_move()

    def legal_moves(self) -> list[Move]:
        """The legal moves or choices, in a fixed order. On an infinite board it is an `Error`."""
        moves = self._engine.legal_moves()
        return self.fact("moves") if moves is None else moves

    def fact(self, name: str, **budget: Unpack[Budget]) -> Any:
        """The value of a fact, named as after `show`: `turns`, `best` or `at b2`.

        A number is an `int`, and every value prints as the notation writes it. A fact that the
        solver cannot settle raises `Undecided`.
        """
        return self._engine.fact(name, self._within(budget))

    def best_moves(self, **budget: Unpack[Budget]) -> list[Move]:
        """The legal moves that keep `best`, or else it raises `Undecided`."""
        return list(self.fact("best-moves", **budget))

    def choose_move(self, *, seed: int = 0, **budget: Unpack[Budget]) -> Move:
        """The move that kifu's opponent would make. It is not played.

        That is a best move if one is proved in `time`, by default about a second, and otherwise a
        guess. The seed picks among best moves, and leads the random games behind a guess.
        """
        return self._engine.choose_move(seed % 2**64, budget.get("time"), self._within(budget))

    def proof(self, **budget: Unpack[Budget]) -> str:
        """A proof of who wins from here, for `verify`."""
        return self._engine.proof(self._within(budget))

    def record(self) -> str:
        """The record so far, in the standard spelling."""
        return self._engine.record()

    def svg(self) -> str:
        """The position as an SVG document."""
        return self._engine.svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return self._engine.board()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[str, Options]:
        return self.record(), self._options

    def __setstate__(self, state: tuple[str, Options]) -> None:
        record, self._options = state
        self._engine = _engine.Game.resume(record, self._within({}))
