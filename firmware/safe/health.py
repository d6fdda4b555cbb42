"""Counts starts that went wrong, so that no fault becomes a reset loop."""

from micropython import const

from safe.store import HEALTH, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.drivers.latch import Latch

_MOST_HANGS = const(2)
_HANGS_FORGIVEN_MS = const(60_000)
_MOST_SERVO_TRIES = const(2)
_SERVO_PROVEN_MS = const(1500)


class KeepsHanging(Exception):
    code = 3  # on the display


def check(store: Store, watchdog_fired: bool, latch: "Latch") -> None:
    """Call at start-up, before the latch moves. The counts clear once the safe has stayed up."""
    stored = store.load(HEALTH)
    hangs, servo_tries = stored if len(stored) == 2 else (0, 0)
    hangs = hangs + 1 if watchdog_fired else 0
    if hangs > _MOST_HANGS:
        raise KeepsHanging("the watchdog fired %d times in a row" % hangs)
    if servo_tries >= _MOST_SERVO_TRIES:
        latch.shut = False  # its current seems to reset the chip, so leave it to the menu
    elif latch.shut:
        servo_tries += 1
    if hangs or servo_tries or any(stored):
        store.save(HEALTH, bytes((hangs, servo_tries)))
        store.flush()
        store.save(HEALTH, bytes(2), _HANGS_FORGIVEN_MS if hangs else _SERVO_PROVEN_MS)
