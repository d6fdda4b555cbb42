"""Debounced switches to ground.

An interrupt notes the time of every edge, so no bounce or spike slips between two readings, and
the loop need not read the pins while nothing moves.
"""

from time import sleep_ms

from machine import Pin
from micropython import const

from safe import config
from safe.drivers.clock import Clock, stamp

_STEADY_MS = const(12)  # nearly all contacts have stopped bouncing after 10


class Switch:
    def __init__(self, bank: "Switches", gpio: int, normally_closed: bool) -> None:
        self._bank = bank
        self.pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        self._active_level = int(normally_closed)
        self._forced = False
        self._first_edge = self._last_edge = 0
        self.moving = False
        self.settles_at = 0
        self.touched_at = 0  # the first edge of the change that is under way, or was last made
        self.closed = False

    def listen(self) -> None:
        self.closed = self._read()
        if config.CHIP.startswith("rp"):
            self.pin.irq(self._edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)  # type: ignore[call-arg]
        else:
            self.pin.irq(self._edge, Pin.IRQ_FALLING | Pin.IRQ_RISING)

    def poll(self, clock: Clock, now: int) -> bool:
        """Whether `closed` has just changed."""
        closed = self._read()  # before the edge times, which then vouch for it
        if not self.moving:
            if closed == self.closed:
                return False
            self._edge(self.pin)  # the interrupt was lost, as in light sleep
        if not self.closed:
            self.touched_at = clock.when(self._first_edge)
        self.settles_at = clock.when(self._last_edge) + _STEADY_MS
        if now < self.settles_at:
            return False
        self.moving = False
        changed = closed != self.closed
        self.closed = closed
        return changed

    def force(self, closed: bool) -> None:
        """Operate the switch from within, or let it go. The pin is never driven high."""
        if self._active_level:
            # A normally closed contact holds its pin low, so only the reading can be changed.
            self._forced = closed
            self._bank.stirred = True
        elif closed:
            self.pin.init(Pin.OPEN_DRAIN, Pin.PULL_UP, value=0)
        else:
            self.pin.init(Pin.IN, Pin.PULL_UP)

    def _read(self) -> bool:
        return self.pin() == self._active_level or self._forced

    def _edge(self, _pin: Pin) -> None:
        # A hard interrupt on rp2: nothing here may allocate.
        self._last_edge = stamp()
        if not self.moving:
            self._first_edge = self._last_edge
            self.moving = True
        self._bank.stirred = True


class Switches:
    """Keys 1 to 4, then MENU, DOWN, UP and START."""

    def __init__(self) -> None:
        self.stirred = False
        self.all = [Switch(self, gpio, config.KEYS_NORMALLY_CLOSED) for gpio in config.KEY_PINS]
        for gpio in config.BUTTON_PINS:
            self.all.append(Switch(self, gpio, config.BUTTONS_NORMALLY_CLOSED))
        sleep_ms(2)  # the pull-ups need a moment to charge long wires
        for switch in self.all:
            switch.listen()

    def stop(self) -> None:
        for switch in self.all:
            switch.pin.irq(None)
            switch.force(False)
