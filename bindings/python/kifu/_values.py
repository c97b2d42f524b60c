"""Moves, and the values of facts. Each prints as the notation writes it."""

from enum import Enum
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Move(str):
    """A move or a choice, without its number and colour. It equals its standard spelling."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


class Colour(str, Enum):  # noqa: UP042 (a StrEnum would show its class in a list)
    """A player, or a stone."""

    BLACK = "●"
    WHITE = "○"

    def __str__(self) -> str:
        return self.value

    __repr__ = __str__


class YesNo(int, Enum):
    """The value of a fact that is true or false. It prints as `yes` or `no`."""

    NO = 0
    YES = 1

    def __str__(self) -> str:
        return self.name.lower()

    __repr__ = __str__


class Best(str):
    """The outcome of perfect play, such as `draw`, `● in 3` or `○ by 2`. It equals that text."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)

    @property
    def winner(self) -> Colour | None:
        """Who wins, if anyone does."""
        return next((colour for colour in Colour if self.startswith(colour)), None)

    @property
    def moves(self) -> int | None:
        """The 3 of `● in 3`: how many more moves of their own the winner needs."""
        return self._count(" in ")

    @property
    def lead(self) -> int | None:
        """The 2 of `○ by 2`: the winner's final lead."""
        return self._count(" by ")

    def _count(self, word: str) -> int | None:
        """The number after `word`, if the text has that word."""
        count = self.partition(word)[2]
        return int(count) if count else None


class Score(NamedTuple):
    """The number of each player's stones."""

    black: int
    white: int

    def __repr__(self) -> str:
        return f"{Colour.BLACK} {self.black} {Colour.WHITE} {self.white}"


class Size(NamedTuple):
    """A number of columns and a number of rows."""

    width: int
    height: int

    def __repr__(self) -> str:
        return f"{self.width}x{self.height}"


class Pair(NamedTuple):
    """The names of two cells that are paired with each other."""

    one: str
    other: str

    def __repr__(self) -> str:
        return f"{self.one}-{self.other}"


class List(list[T]):
    """A list of moves, numbers, names or pairs, which prints without quotes."""

    def __repr__(self) -> str:
        return f"[{', '.join(map(str, self))}]"


class Board(list[list[str]]):
    """The rows of a board, from the top. A cell is a `Colour`, `"empty"` or `"quantum"`."""

    def __repr__(self) -> str:
        letters = {Colour.BLACK: "B", Colour.WHITE: "W", "empty": ".", "quantum": "q"}
        rows = ("".join(letters[cell] for cell in row) for row in self)
        return '"' + "/".join(rows) + '"'


class Svg(str):
    """The text of an SVG document, which a notebook shows as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def word(text: str) -> str:
    """The value that one word stands for: a `Colour` for a stone, and otherwise the word itself."""
    return next((colour for colour in Colour if colour == text), text)
