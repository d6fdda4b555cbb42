"""The one clock. The tick counter's wrap is dealt with here and nowhere else."""

from time import sleep_ms, sleep_us

from adafruit_ticks import ticks_diff, ticks_ms

__all__ = ("Clock", "sleep_ms", "sleep_us", "stamp")

stamp = ticks_ms  # safe in an interrupt; only Clock.when can read it


class Clock:
    """Milliseconds since start-up, as a plain integer that only goes up."""

    def __init__(self) -> None:
        self._ticks = ticks_ms()
        self._ms = 0

    def now(self) -> int:
        ticks = ticks_ms()
        self._ms = ms = self._ms + ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return ms

    def when(self, stamped: int) -> int:
        return self._ms + ticks_diff(stamped, self._ticks)

    def skip(self, ms: int) -> None:
        self._ms += ms

    def forget(self) -> None:
        """Leave out the time since the last reading.

        A dozing safe does, or after twelve days on its times would be long integers, and every
        sum would allocate.
        """
        self._ticks = ticks_ms()
