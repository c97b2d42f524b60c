"""A game in progress."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, Self, SupportsIndex, TypeAlias, Unpack, cast

from . import _engine
from ._graph import Digraph, Node, graph_record
from ._options import Budget, Options, Source, seed_number, text
from ._sets import Cell, Point, SetRules, Tiling, sets_record
from ._values import Colour, Move

_Attributes: TypeAlias = tuple[dict[str, Any], dict[str, Any]]
"""What a subclass has added to a game: the entries of its `__dict__`, and its own slots."""

_State: TypeAlias = tuple[str, Options] | tuple[str, Options, _Attributes]
"""A pickled game: its record, its options, and any attributes of a subclass."""


class Game:
    """A game in progress, and its record. Whatever fails changes nothing.

    >>> game = Game("game gttt board 3x3 line 3")
    >>> game.play("b2 b1")
    >>> game.fact("best")
    ● in 3

    It starts from the end of a record, or of the first of several. Its options hold for every
    later call, unless that call is given its own. A subclass keeps its attributes when it is
    copied or pickled.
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
        needs: Mapping[Node, Iterable[Node]] | Digraph[Node],
        *,
        outputs: Iterable[Node] | None = None,
        pebbles: SupportsIndex | None = None,
        ghosts: SupportsIndex | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """The pebble game on a graph, given what each node needs, in any order.

        >>> Game.from_graph({"c": ["a", "b"], "d": ["c"]}).fact("fewest-pebbles")
        4

        A node is a name of the notation, or a number: 7 is named `n7`. One that is only needed
        needs nothing. The graph may also be a `networkx.DiGraph`, in which an edge from `a` to `c`
        means that `c` needs `a`.
        """
        return cls(graph_record(needs, outputs, pebbles=pebbles, ghosts=ghosts), **options)

    @classmethod
    def from_sets(
        cls,
        sets: Iterable[Iterable[Cell]] = (),
        *,
        black: Iterable[Iterable[Cell]] = (),
        white: Iterable[Iterable[Cell]] = (),
        cells: Iterable[Cell] | None = None,
        avoid: bool = False,
        stones: SupportsIndex | tuple[SupportsIndex, SupportsIndex] | None = None,
        opening: SupportsIndex | None = None,
        first: Colour | None = None,
        tiling: Tiling | None = None,
        places: Mapping[Cell, Point] | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """The positional game that is won by holding every cell of one of the `sets`.

        >>> Game.from_sets([[1, 2], [1, 3]]).best_moves()
        [c1]

        The sets of `black` and of `white` are theirs alone. With `avoid`, completing a set loses,
        and `stones=(1, 2)` gives White two stones a turn. A cell is a name such as `"a1"`, a
        number, or a tuple of numbers: 7 is named `c7`, and (3, -2) is `c3_m2`. If every cell is a
        pair, it is drawn in that column and row, unless `places` says where.
        """
        rules = SetRules(avoid=avoid, stones=stones, opening=opening, first=first, tiling=tiling)
        sets_by_owner = {None: sets, Colour.BLACK: black, Colour.WHITE: white}
        return cls(sets_record(sets_by_owner, cells, places, rules), **options)

    def _within(self, budget: Budget) -> _engine.Options:
        """The options for one call: the game's own, overruled by that call's budget."""
        return _engine.Options(**cast(Options, {**self._options, **budget}))

    def play(self, moves: str, **budget: Unpack[Budget]) -> None:
        """Plays a move, or any statements of the notation, claims and strategies among them."""
        if budget or not self._engine.make(moves):
            self._engine.play(moves, self._within(budget))

    def undo(self) -> bool:
        """Takes back the last move, choice or call of a strategy, and says if there was one."""
        return self._engine.undo(self._within({}))

    def copy(self) -> Self:
        """Another game, which goes its own way from here.

        It shares the values of a subclass's attributes; `copy.deepcopy` copies those too.
        """
        other = object.__new__(type(self))
        other._engine = self._engine.copy()
        other._options = self._options
        if type(self) is not Game:
            _set_attributes(other, _attributes(self))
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

    def choose_move(self, *, seed: SupportsIndex = 0, **budget: Unpack[Budget]) -> Move:
        """The move that kifu's opponent would make. It is not played.

        That is a best move if one is proved in `time`, by default about a second, and otherwise a
        guess. The seed picks among best moves, and leads the random games behind a guess.
        """
        return self._engine.choose_move(seed_number(seed), budget.get("time"), self._within(budget))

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

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        other = self.copy()
        # An attribute may lead back to this game, as a node's children do in a search tree.
        memo[id(self)] = other
        _set_attributes(other, deepcopy(_attributes(self), memo))
        return other

    def __getstate__(self) -> _State:
        attributes = _attributes(self)
        if any(attributes):
            return self.record(), self._options, attributes
        return self.record(), self._options

    def __setstate__(self, state: _State) -> None:
        self._options = state[1]
        self._engine = _engine.Game.resume(state[0], self._within({}))
        if len(state) == 3:
            _set_attributes(self, state[2])


def _attributes(game: Game) -> _Attributes:
    """The attributes that a subclass has given a game."""
    entries, slots = cast(tuple[dict[str, Any] | None, dict[str, Any]], object.__getstate__(game))
    own_slots = {name: value for name, value in slots.items() if name not in Game.__slots__}
    return entries or {}, own_slots


def _set_attributes(game: Game, attributes: _Attributes) -> None:
    entries, slots = attributes
    if entries:
        vars(game).update(entries)
    for name, value in slots.items():
        object.__setattr__(game, name, value)
