"""The record of a positional game: some cells, and the sets of them that win."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Literal, SupportsIndex, TypeAlias, TypedDict, TypeVar

from ._errors import Error
from ._values import Colour

Cell = TypeVar("Cell", bound=str | SupportsIndex | tuple[SupportsIndex, ...])

Tiling: TypeAlias = Literal["squares", "hexagons", "triangles", "points"]
Point: TypeAlias = tuple[SupportsIndex, SupportsIndex]

_CELL_NAME = re.compile(r"[A-Za-z][A-Za-z_]*[0-9][A-Za-z0-9_]*")


class SetRules(TypedDict):
    """The settings of a positional game that name no cell. One that is None is left out."""

    avoid: bool
    stones: SupportsIndex | tuple[SupportsIndex, SupportsIndex] | None
    opening: SupportsIndex | None
    first: Colour | None
    tiling: Tiling | None


def sets_record(
    sets_by_owner: Mapping[Colour | None, Iterable[Iterable[Cell]]],
    cells: Iterable[Cell] | None,
    places: Mapping[Cell, Point] | None,
    rules: SetRules,
) -> str:
    """The record that sets up a game. The sets whose owner is None are both players'."""
    names = _CellNames()
    lines = [" ".join(["game positional", *_settings(rules)])]
    if cells is not None:
        lines.append(f"cells {names.listed(cells)}")
    for owner, sets in sets_by_owner.items():
        keyword = "set" if owner is None else f"set {owner}"
        lines.extend(f"{keyword} {names.listed(one_set)}" for one_set in sets)

    named_places = {names.of(cell): place for cell, place in (places or {}).items()}
    for name, (column, row) in (named_places or names.own_places()).items():
        lines.append(f"place {name} ({operator.index(column)}, {operator.index(row)})")
    return "\n".join(lines)


def _settings(rules: SetRules) -> list[str]:
    settings = []
    if rules["avoid"]:
        settings.append("rules avoid")
    stones = rules["stones"]
    if isinstance(stones, tuple):
        black, white = stones
        settings.append(f"stones ● {operator.index(black)} ○ {operator.index(white)}")
    elif stones is not None:
        settings.append(f"stones {operator.index(stones)}")
    if rules["opening"] is not None:
        settings.append(f"opening {operator.index(rules['opening'])}")
    if rules["first"] is not None:
        settings.append(f"first {Colour(rules['first'])}")
    tiling = rules["tiling"]
    if tiling is not None:
        if not tiling.isalpha():
            raise Error(f"{tiling!r} is no tiling; give squares, hexagons, triangles or points")
        settings.append(f"tiling {tiling}")
    return settings


class _CellNames:
    """Names cells in the notation, and refuses two that would share a name."""

    def __init__(self) -> None:
        self._cells_by_name: dict[str, object] = {}

    def of(self, cell: object) -> str:
        """The name of one cell: the string itself, `c7` for 7, or `c3_m2` for (3, -2)."""
        if isinstance(cell, SupportsIndex | tuple):
            numbers = cell if isinstance(cell, tuple) else (cell,)
            name = "c" + "_".join(str(operator.index(number)) for number in numbers)
            name = name.replace("-", "m")
        else:
            name = str(cell)
        if not _CELL_NAME.fullmatch(name):
            raise Error(
                f"{cell!r} cannot be a cell, which is a number, a tuple of numbers, or a name that "
                f"starts with a letter and has a digit, such as 'a1'"
            )
        earlier = self._cells_by_name.setdefault(name, cell)
        if earlier != cell:
            raise Error(f"the cells {earlier!r} and {cell!r} would both be called {name}")
        return name

    def listed(self, cells: Iterable[object]) -> str:
        """Some cells as a list of the notation. Those of a Python `set` are sorted."""
        if isinstance(cells, str):
            raise TypeError(f"expected a list of cells, and not the one string {cells!r}")
        names = [self.of(cell) for cell in cells]
        if isinstance(cells, set | frozenset):
            names.sort()
        return f"[{', '.join(names)}]"

    def own_places(self) -> dict[str, Point]:
        """The place of each cell so far, if every one is a pair of numbers, and otherwise none."""
        places: dict[str, Point] = {}
        for name, cell in self._cells_by_name.items():
            if not (isinstance(cell, tuple) and len(cell) == 2):
                return {}
            places[name] = cell
        return places
