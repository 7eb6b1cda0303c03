"""What the calls on one puzzle return."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ._request import Reply


class Candidate(NamedTuple):
    """A digit in a cell. Rows and columns count from 1."""

    row: int
    col: int
    digit: int


@dataclass(frozen=True)
class Step:
    """One deduction. `str` gives its sentence."""

    technique: str
    rating: float
    text: str
    place: tuple[Candidate, ...]
    remove: tuple[Candidate, ...]
    details: tuple[str, ...]
    """A long chain or a what-if, inference by inference."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation:
    """Steps from a position. `str` gives a line a step."""

    status: str
    """`solved`, `stuck`, `step` for a hint, or `mistake` if an entry is wrong."""
    steps: tuple[Step, ...]
    mistakes: tuple[str, ...]
    """The cells with a wrong entry, such as `r3c7`."""
    message: str | None

    def __str__(self) -> str:
        return "\n".join([*map(str, self.steps), *filter(None, [self.message])])


def explanation_of(reply: Reply) -> Explanation:
    def step_of(step: Reply) -> Step:
        place, remove = (tuple(Candidate(**each) for each in step[key]) for key in ("place", "remove"))
        return Step(step["technique"], step["rating"], step["text"], place, remove, tuple(step["details"]))

    steps = tuple(map(step_of, reply["steps"]))
    return Explanation(reply["status"], steps, tuple(reply["mistakes"]), reply.get("message"))


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is."""

    level: str
    rating: float | None
    """On the Sudoku Explainer scale. Only a classic 9x9 has one."""
    technique: str | None
    """The hardest that it needs."""


@dataclass(frozen=True)
class Report:
    """The result of `check` or `verify`. It is true if the puzzle is proper, or the answer right."""

    status: str
    message: str | None
    """What is amiss, in words."""
    details: dict[str, Any] = field(repr=False, hash=False)
    """The whole JSON reply, as the manual describes it."""

    def __bool__(self) -> bool:
        return self.status in ("unique", "right")

    def __str__(self) -> str:
        return self.message or self.status
