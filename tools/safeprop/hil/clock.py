"""Compares the safe's clock with this computer's."""

import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from safeprop.hil.check import Failed, Skipped

TOLERANCE = 0.002  # 3.6 s in a 30-minute game; a crystal is fifty times better

_SAMPLES = 12
_SHORTEST_MS = 20_000
_TRIES = 4
_SETTLING_TRIES = 8
_RETRY_MS = 10_000


class _Reading(NamedTuple):
    host_ms: float
    lead_ms: float  # the safe's clock is at least this far ahead of the host's,
    doubt_ms: float  # and at most this much more


class _Drift(NamedTuple):
    span_ms: float
    rate: float  # the share of the span that the safe gained
    doubt: float

    @classmethod
    def between(cls, first: _Reading, last: _Reading) -> "_Drift":
        span_ms = last.host_ms - first.host_ms
        gain_ms = last.lead_ms - first.lead_ms + (last.doubt_ms - first.doubt_ms) / 2
        return cls(span_ms, gain_ms / span_ms, (first.doubt_ms + last.doubt_ms) / 2 / span_ms)

    def __str__(self) -> str:
        return (
            f"it {'lost' if self.rate < 0 else 'gained'} {abs(self.rate) * self.span_ms:.0f} ms in "
            f"{self.span_ms / 1000:.0f} s, give or take {self.doubt * self.span_ms:.0f} ms"
        )


class ClockCheck:
    """It takes one reading when it is made, and another when it is run.

    The safe reads its clock between a request and its reply, which bounds the error of a reading.
    So a busy computer can make the result uncertain, and is then told so, but not wrong.
    """

    def __init__(
        self,
        read_safe_ms: Callable[[], int],
        wait: Callable[[float], None],
        host_seconds: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._read_safe_ms = read_safe_ms
        self._wait = wait
        self._host_seconds = host_seconds
        self._first = self._read()
        for _ in range(_SETTLING_TRIES):  # an emulator that has just started is still catching up
            earlier, self._first = self._first, self._read()
            if self._first.lead_ms <= earlier.lead_ms + earlier.doubt_ms:
                break

    def run(self) -> str:
        self._wait(max(0, self._first.host_ms + _SHORTEST_MS - self._host_seconds() * 1000))
        readings: list[_Reading] = []
        for _ in range(_TRIES):
            self._wait(_RETRY_MS if readings else 0)
            readings.append(self._read())
            whole = _Drift.between(self._first, readings[-1])
            if abs(whole.rate) + whole.doubt <= TOLERANCE:
                return str(whole)
        if abs(whole.rate) - whole.doubt <= TOLERANCE:
            raise Skipped(
                f"{whole}, which is too rough to judge. Try with this computer less busy."
            )
        # A crystal is wrong by the same share all the time.
        stretches = [_Drift.between(*pair) for pair in pairwise([self._first, *readings])]
        if any(abs(part.rate - whole.rate) > part.doubt + whole.doubt for part in stretches):
            raise Skipped(
                f"{whole}, but by fits and starts, as an emulator does on a busy computer. On a "
                "real safe, run this again."
            )
        raise Failed(f"{whole}, which is over {TOLERANCE:.1%}. Suspect the board's crystal.")

    def _read(self) -> _Reading:
        """The sample that was held up least."""
        samples = []
        for _ in range(_SAMPLES):
            asked_ms = self._host_seconds() * 1000
            safe_ms = self._read_safe_ms()
            answered_ms = self._host_seconds() * 1000
            samples.append(_Reading(answered_ms, safe_ms - answered_ms, answered_ms - asked_ms + 1))
            self._wait(60)
        return max(samples, key=lambda sample: sample.lead_ms)
