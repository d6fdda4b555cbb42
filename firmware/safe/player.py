"""Decides which sound has the buzzer, and steps through it."""

from micropython import const

from safe.names import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.sounds import Tune

# Ranks. A lower sound never drops, delays or cuts short a higher one.
SILENT = 0
CLICK = 1  # dropped when outranked
KEY = 2  # waits when outranked
CUE = 3
ENDING = 4

_CLEARANCE_MS = const(20)


class Player:
    def __init__(self) -> None:
        self.hz = 0
        self.rank = SILENT
        self.due = NEVER
        self._tune: Tune = ()
        self._index = 0
        self._waiting: Tune = ()
        self._waiting_rank = SILENT
        self._waiting_ms = 0

    def play(self, tune: "Tune", rank: int) -> None:
        """The tune begins at the next `update`, if it may."""
        if rank >= CUE:
            if rank >= self.rank:
                self._begin(tune, rank)
            if rank == ENDING:
                self._waiting_rank = SILENT
        elif rank >= self._waiting_rank and self.rank != ENDING:
            self._waiting = tune
            self._waiting_rank = rank
            self._waiting_ms = sum(tune[index] for index in range(1, len(tune), 2))

    def stop(self) -> None:
        self._waiting_rank = SILENT
        self._begin((), SILENT)

    def update(self, now: int, next_cue: int) -> None:
        if now >= self.due:
            self._advance(now)
        rank = self._waiting_rank
        if rank:
            if rank >= self.rank and now + self._waiting_ms + _CLEARANCE_MS <= next_cue:
                self._begin(self._waiting, rank)
                self._advance(now)
                self._waiting_rank = SILENT
            elif rank == CLICK:
                self._waiting_rank = SILENT

    def _begin(self, tune: "Tune", rank: int) -> None:
        self._tune = tune
        self._index = 0
        self.rank = rank
        self.due = 0

    def _advance(self, now: int) -> None:
        # Each note ends at a deadline, so a tune keeps its tempo and a stall skips what it missed.
        tune = self._tune
        index = self._index
        due = self.due if index else now
        while due <= now:
            if index == len(tune):
                self.hz = 0
                self.rank = SILENT
                due = NEVER
            else:
                self.hz = tune[index]
                due += tune[index + 1]
                index += 2
        self._index = index
        self.due = due
