"""The watchdog. MicroPython has no call to stop it, and it must not fire at the REPL."""

import machine
from micropython import const

from safe import config

_TIMEOUT_MS = const(5000)
_WEEK_MS = const(604_800_000)

# The rp2 watchdog's registers, where there are any.
_BASE = {"rp2040": 0x40058000, "rp2350": 0x400D8000}.get(config.CHIP, 0)
_CLEAR_BITS = const(0x3000)
_SCRATCH_4 = const(0x1C)
_ENABLE = 1 << 30
_ARMED_MARK = 0x6AB73121


def fired() -> bool:
    """Whether it caused this start. Ask before arming."""
    if machine.reset_cause() != machine.WDT_RESET:
        return False
    # rp2 reports machine.reset() as a watchdog reset too, but wipes the mark.
    return not _BASE or machine.mem32[_BASE + _SCRATCH_4] == _ARMED_MARK


def arm() -> machine.WDT:
    return machine.WDT(timeout=_TIMEOUT_MS)


def disarm() -> None:
    if _BASE:
        machine.mem32[_BASE + _CLEAR_BITS] = _ENABLE
        machine.mem32[_BASE + _SCRATCH_4] = 0
    else:
        machine.WDT(timeout=_WEEK_MS).feed()
