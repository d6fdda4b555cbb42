"""Starts the safe, and leaves it harmless and reachable however it stops."""

import gc
import io
import sys

from micropython import const

from safe import config
from safe.drivers import outputs, watchdog
from safe.drivers.clock import Clock, sleep_ms
from safe.drivers.flash import Flash
from safe.drivers.serial import Serial
from safe.drivers.switches import Switches
from safe.drivers.tm1637 import Display
from safe.health import KeepsHanging
from safe.names import MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from safe.loop import Loop

_JAMMED_MS = const(10_000)
_LOG_BYTES = const(1000)

loop: "Loop | None" = None
_switches: "Switches | None" = None


def run() -> None:
    """Play until Ctrl-C or a crash, then return to the REPL."""
    crash = None
    try:
        for ms in naps():
            sleep_ms(ms)
    except Exception as error:
        crash = error
        raise
    finally:
        while True:
            try:
                stop(crash)
                break
            except KeyboardInterrupt:
                pass  # Thonny sends several, and the watchdog must still be stopped


def naps() -> "Iterator[int]":
    """The whole life of the safe, for a caller that does the sleeping."""
    global loop, _switches
    outputs.off()
    clock = Clock()
    _switches = Switches()
    if _switches.all[MENU].closed and (yield from _repl_wanted(clock, _switches)):
        return
    from safe.loop import Loop  # only now, so that a broken install is reported like any crash

    loop = Loop(clock, _switches)
    yield from loop.naps()


def stop(crash: "Exception | None") -> None:
    global loop
    outputs.off()
    watchdog.disarm()
    if _switches is not None:
        _switches.stop()
    stopped, loop = loop, None
    if stopped is not None:
        stopped.stop()
        outputs.off()  # giving up a PWM can change its pin's level
    if crash is None:
        Display().show_now("rEPL")
    else:
        _report(crash)
    if stopped is not None:
        stopped.prop.store.flush()


def _repl_wanted(clock: Clock, switches: Switches) -> "Generator[int, None, bool]":
    """MENU is down at power-on. Letting go asks for the REPL; a jammed button does not."""
    yield 20
    menu = switches.all[MENU]
    menu.poll(clock, clock.now())
    if not menu.closed:
        return False
    Display().show_now("rEPL")
    serial = Serial()
    while clock.now() < _JAMMED_MS:
        menu.poll(clock, clock.now())
        if not menu.closed or serial.waiting():
            return True
        yield 10
    return False


def _report(crash: Exception) -> None:
    gc.collect()
    code = 2 if isinstance(crash, MemoryError) else 3 if isinstance(crash, KeepsHanging) else 1
    Display().show_now("Er %d" % code)
    log = io.StringIO()
    log.write("Safeprop crash log 1: Er %d, %s on %s\n" % (code, config.VERSION, config.BOARD))
    sys.print_exception(crash, log)  # type: ignore[arg-type]
    Flash().replace("crash.txt", log.getvalue().encode()[:_LOG_BYTES])
