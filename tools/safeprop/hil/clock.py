"""Compares the safe's clock with this computer's."""

import time
from collections.abc import Callable
from typing import NamedTuple

from safeprop.hil.check import Failed, Skipped

TOLERANCE = 0.002  # 3.6 s in a 30-minute game; a crystal is fifty times better

_SAMPLES = 12
_SHORTEST_MS = 20_000
_TRIES = 4
_RETRY_MS = 10_000


class _Reading(NamedTuple):
    host_ms: float
    lead_ms: float  # the safe's clock is at least this far ahead of the host's,
    doubt_ms: float  # and at most this much more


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

    def run(self) -> str:
        self._wait(max(0, self._first.host_ms + _SHORTEST_MS - self._host_seconds() * 1000))
        for tries_left in reversed(range(_TRIES)):
            first, last = self._first, self._read()
            span_ms = last.host_ms - first.host_ms
            gain_ms = last.lead_ms - first.lead_ms + (last.doubt_ms - first.doubt_ms) / 2
            doubt_ms = (first.doubt_ms + last.doubt_ms) / 2
            found = (
                f"it {'gained' if gain_ms > 0 else 'lost'} {abs(gain_ms):.0f} ms in "
                f"{span_ms / 1000:.0f} s, give or take {doubt_ms:.0f} ms"
            )
            if abs(gain_ms) + doubt_ms <= TOLERANCE * span_ms:
                return found
            if tries_left:
                self._wait(_RETRY_MS)
        if abs(gain_ms) - doubt_ms > TOLERANCE * span_ms:
            raise Failed(f"{found}, which is over {TOLERANCE:.1%}. Suspect the board's crystal.")
        raise Skipped(f"{found}, which is too rough to judge. Try with this computer less busy.")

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
