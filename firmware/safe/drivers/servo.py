"""A servo that turns a bolt."""

from machine import PWM, Pin
from micropython import const

from safe import config
from safe.drivers.latch import Latch
from safe.names import NEVER

_PERIOD_US = const(20_000)
_TRAVEL_MS = const(700)


class Servo(Latch):
    def __init__(self) -> None:
        super().__init__()
        self.shut = True  # for all we know
        self._rest = 65535 if config.LATCH_INVERTED else 0
        self._pwm = PWM(Pin(config.LATCH_PIN), freq=50, duty_u16=self._rest)
        self._asked = False

    def lock(self) -> None:
        if not self.shut:
            self._move(True)

    def open(self) -> None:
        self._move(False)

    def update(self, now: int) -> None:
        if self._asked:
            self._asked = False
            pulse_us = config.SERVO_LOCKED_US if self.shut else config.SERVO_OPEN_US
            self._pwm.duty_u16(self._rest ^ pulse_us * 65535 // _PERIOD_US)
            self.state = "locked" if self.shut else "open"
            self.due = now + _TRAVEL_MS
        else:
            self._pwm.duty_u16(self._rest)  # a held servo hums, and drains the batteries
            self.state = "released"
            self.due = NEVER

    def stop(self) -> None:
        self._pwm.deinit()

    def _move(self, shut: bool) -> None:
        self.shut = shut
        self._asked = True
        self.due = 0
