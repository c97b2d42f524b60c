"""What kifu raises, and how it warns."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Message(NamedTuple):
    """An error or a warning about a text. Lines and columns count from 1."""

    severity: str
    """`error`, which makes a record invalid, or `warning`."""
    kind: str
    """`syntax`, `rule`, `claim`, `limit`, `undecided` or `notice`."""
    code: str
    """A name that never changes, such as `claim::false`."""
    line: int
    column: int
    message: str
    help: str | None

    def __str__(self) -> str:
        head = f"{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"
        return head if self.help is None else f"{head}\n  {self.help}"


class _KifuError(Exception):
    """What `Error` and `Undecided` share: their messages, and the place of the first error."""

    def __init__(self, why: str = "", messages: Iterable[Message] = ()) -> None:
        self.messages = tuple(messages)
        """All that was found. The other attributes are those of the first error, or else None."""
        first = min(self.messages, key=lambda found: found.severity != "error", default=None)
        self.code = first.code if first else None
        self.line = first.line if first else None
        self.column = first.column if first else None
        super().__init__(why or "\n".join(map(str, self.messages)))


class Error(_KifuError, ValueError):
    """kifu refused a text, a move or an argument, and changed nothing."""

    __module__ = "kifu"


class Undecided(_KifuError):
    """Nothing is wrong, but the solver could not settle the question within its budget."""

    __module__ = "kifu"


def warned(result: Result, notes: list[str]) -> Result:
    """Warns the caller of the public function of each note, and passes the result on."""
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return result
