"""Counts starts that went wrong, so that no fault becomes a reset loop."""

from micropython import const

from safe.settings import BRIGHTNESS
from safe.store import HEALTH, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.loop import Loop

_MOST_HANGS = const(2)
_HANGS_FORGIVEN_MS = const(60_000)
_MOST_SERVO_TRIES = const(2)
_SERVO_PROVEN_MS = const(1500)


class KeepsHanging(Exception):
    code = 3  # on the display


def start(loop: "Loop", store: Store, watchdog_fired: bool) -> None:
    """Load the store, and count this start before the latch moves. Staying up clears the counts."""
    latch = loop.latch
    stored = store.load(HEALTH)
    hangs, servo_tries = stored if len(stored) == 2 else (0, 0)
    hangs = hangs + 1 if watchdog_fired else 0
    if hangs > _MOST_HANGS:
        raise KeepsHanging("the watchdog fired %d times in a row" % hangs)
    if servo_tries >= _MOST_SERVO_TRIES:
        latch.shut = False  # its current seems to reset the chip, so leave it to the menu
    elif latch.shut:
        servo_tries += 1
    loop.load(store)
    if hangs or servo_tries or any(stored):
        _show_first_frame(loop)  # the write may have to erase
        store.save(HEALTH, bytes((hangs, servo_tries)))
        store.flush()
        store.save(HEALTH, bytes(2), _HANGS_FORGIVEN_MS if hangs else _SERVO_PROVEN_MS)


def _show_first_frame(loop: "Loop") -> None:
    prop = loop.prop
    prop.page.tick()
    loop.display.show(prop.page.text, prop.settings.values[BRIGHTNESS], prop.now)
    while loop.display.busy:
        loop.display.send()
