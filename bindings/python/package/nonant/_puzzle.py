"""Puzzles and solutions."""

from __future__ import annotations

import json
import os
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._errors import InvalidInput
from ._request import request

PuzzleLike: TypeAlias = "Puzzle | str | bytes | os.PathLike[str] | dict[str, Any] | ArrayLike"


def as_bytes(source: object) -> bytes:
    """Anything that stands for a puzzle or an answer, as bytes for the engine's reader."""
    if isinstance(source, bytes):
        return source
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    if isinstance(source, str | Solution):
        return str(source).encode()
    if isinstance(source, Puzzle):
        return source._file.encode()
    try:
        return json.dumps(source, default=lambda array: array.tolist()).encode()
    except AttributeError:
        raise TypeError(f"a puzzle is text, bytes, a path, a dict or an array, not {type(source).__name__}") from None


class Puzzle:
    """One puzzle, classic or variant. It never changes, and a notebook shows it as a picture.

    `source` is text or bytes in any form that nonant reads, a `pathlib.Path`, a puzzle file as a dict, or an array
    with 0 for a blank. `box` ("2x3"), `alphabet` ("0-F") and `form` ("killer") say what the content may not show.
    Whatever the reader ignored or assumed is raised as a warning.
    """

    __slots__ = ("_alphabet", "_cols", "_file")

    def __init__(
        self, source: PuzzleLike, *, box: str | None = None, alphabet: str | None = None, form: str | None = None
    ) -> None:
        if isinstance(source, Puzzle):
            alphabet = alphabet or source._alphabet
        reply = request("read", as_bytes(source), box=box, alphabet=alphabet, **{"from": form})
        if reply["count"] > 1:
            raise InvalidInput(f"there are {reply['count']} puzzles, and one was expected")
        for warning in reply["warnings"]:
            warnings.warn(warning, stacklevel=2)
        symbols: list[str] = reply["symbols"]
        is_lettered = len(symbols) >= 4 and all(len(symbol) == 1 for symbol in symbols)
        self._alphabet: str = "".join(symbols) if is_lettered else "numbers"
        self._cols: int = reply["side"]
        self._file: str = json.dumps(reply["puzzle"], sort_keys=True)

    def to_dict(self) -> dict[str, Any]:
        """The puzzle file, with all of its rules. `Puzzle` takes it back."""
        file: dict[str, Any] = json.loads(self._file)
        return file

    @property
    def givens(self) -> NDArray[np.uint8]:
        """The givens by row and column, with 0 for a blank and 1 for the lowest digit."""
        return np.array(self.to_dict()["givens"], dtype=np.uint8).reshape(-1, self._cols)

    @property
    def title(self) -> str | None:
        """The title, if it has one."""
        return self.to_dict().get("title")

    def __str__(self) -> str:
        return _native.line(self._file, self._alphabet)

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._file == other._file if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._file)

    def _repr_svg_(self) -> str:
        return _native.svg(self._file)


def as_puzzle(source: PuzzleLike) -> Puzzle:
    return source if isinstance(source, Puzzle) else Puzzle(source)


@dataclass(frozen=True, repr=False)
class Solution:
    """A solved grid. `str` gives it as a line in the puzzle's own symbols, and `numpy.array` by row and column."""

    puzzle: Puzzle
    digits: tuple[int, ...]
    """In reading order, with 1 for the lowest digit."""
    layers: dict[str, list[int]] = field(default_factory=dict, hash=False)
    """What each of the puzzle's layers holds, such as a shading."""

    def __str__(self) -> str:
        alphabet = self.puzzle._alphabet
        if alphabet == "numbers":
            return " ".join(str(digit or ".") for digit in self.digits)
        return "".join(f".{alphabet}"[digit] for digit in self.digits)

    def __repr__(self) -> str:
        return f"Solution({str(self)!r})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.digits, dtype=dtype or np.uint8).reshape(-1, self.puzzle._cols)

    def _repr_svg_(self) -> str:
        file = self.puzzle.to_dict()
        file.pop("entries", None)
        return _native.svg(json.dumps({**file, "givens": self.digits}))
