"""What every call takes: a text, and a budget."""

import os
from typing import Literal, TypeAlias, TypedDict

from . import _engine

Source: TypeAlias = str | bytes | os.PathLike[str]
"""A text; its bytes, in any encoding that the program reads; or the `Path` of its file."""


class Budget(TypedDict, total=False):
    """How hard to try. These are the program's options, and have its defaults."""

    time: float
    """The solver's seconds for one record, question or cell of a table."""
    memory: int
    """The solver's memory, in MiB."""
    threads: int
    max_steps: int


class Options(Budget, total=False):
    """A budget, and the language of messages."""

    lang: Literal["en", "ja"]


def content(source: Source) -> str | bytes:
    """What a source holds. A `str` is never taken for the name of a file."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read()
    return source


def text(source: Source, options: _engine.Options) -> str:
    """A source's text."""
    held = content(source)
    return _engine.decode(held, options) if isinstance(held, bytes) else held
