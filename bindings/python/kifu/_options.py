"""What every call takes: a text, and a budget."""

import operator
import os
from typing import Literal, SupportsIndex, TypeAlias, TypedDict

from . import _engine
from ._errors import Error

Source: TypeAlias = str | bytes | os.PathLike[str]
"""A text; its bytes, in any encoding that the program reads; or the `Path` of its file."""


class Budget(TypedDict, total=False):
    """How hard to try. These are the program's options, and have its defaults."""

    time: float
    """The solver's seconds for one record, question or cell of a table."""
    memory: SupportsIndex
    """The solver's memory, in MiB."""
    threads: SupportsIndex
    """The most threads that a search may use."""
    max_steps: SupportsIndex
    """The most moves, calls and turns of loops that playing one record may take."""


class Options(Budget, total=False):
    """A budget, and the language of messages."""

    lang: Literal["en", "ja"]


def seed_number(seed: SupportsIndex) -> int:
    """Any integer, such as one of NumPy's, as the 64 bits of a seed."""
    return operator.index(seed) % 2**64


def natural_number(name: str, number: SupportsIndex) -> int:
    """Any integer as an `int` that the engine can hold. `name` is its keyword."""
    value = operator.index(number)
    if not 0 <= value < 2**64:
        raise Error(f"`{name}=` cannot be {value}")
    return value


def content(source: Source) -> str | bytes:
    """What a source holds. A `str` is never taken for the name of a file."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read()
    return source


def file_bytes(source: Source) -> bytes:
    """What a source holds, as a file would hold it."""
    held = content(source)
    return held.encode() if isinstance(held, str) else held


def text(source: Source, options: _engine.Options) -> str:
    """A source's text."""
    held = content(source)
    return _engine.decode(held, options) if isinstance(held, bytes) else held
