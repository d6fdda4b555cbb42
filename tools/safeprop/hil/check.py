"""What a check is, and how it can end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["passed", "failed", "skipped", "error"]


class Failed(Exception):
    """The safe is at fault. The text says what was found, and what to look at."""


class Skipped(Exception):
    """Nothing was learnt. The text says why."""


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[], str]  # returns a remark, or raises Failed or Skipped
    part: str = ""  # the real part that a pass vouches for, if any


@dataclass(frozen=True)
class Outcome:
    check: Check
    verdict: Verdict
    remark: str
    seconds: float
