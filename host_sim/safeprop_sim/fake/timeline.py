"""Virtual time, which jumps from one deadline to the next."""

from heapq import heappop, heappush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FAR_US = 1 << 60


class Timeline:
    def __init__(self) -> None:
        self.us = 0
        self.next_us = _FAR_US
        self._alarms: list[tuple[int, int, Callable[[], object]]] = []
        self._count = 0

    def at(self, us: int, action: "Callable[[], object]") -> None:
        """Actions for the same moment run in the order in which they were set."""
        self._count += 1
        heappush(self._alarms, (us, self._count, action))
        self.next_us = self._alarms[0][0]

    def run_next(self) -> None:
        us, _, action = heappop(self._alarms)
        self.next_us = self._alarms[0][0] if self._alarms else _FAR_US
        self.us = max(self.us, us)
        action()
