"""The line protocol on the USB serial port: see docs/protocol.md."""

from micropython import const

from safe.drivers.serial import Serial
from safe.player import CUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.loop import Loop

_LOADING_MS = const(500)


class Link:
    """Waits for a first byte, and only then loads the session: most safes never see a host."""

    attached = False

    def __init__(self, loop: "Loop") -> None:
        self.loop = loop
        self.serial = Serial()

    def serve(self, now: int) -> bool:
        """Do a slice of work. Returns whether there was any."""
        if not (self.serial.waiting() and self.clear_of_cues(now, _LOADING_MS)):
            return False
        from safe.link.session import Session

        self.loop.link = Session(self.loop)
        return True

    def observe(self, now: int) -> None:
        """Called on every turn while `attached`."""

    def clear_of_cues(self, now: int, ms: int) -> bool:
        prop = self.loop.prop
        sounding = prop.player.rank == CUE and now + ms > prop.player.due
        return now + ms <= prop.page.cue and not sounding
