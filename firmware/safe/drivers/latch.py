"""The door latch. These drivers enforce their own limits, whatever a game asks of them."""

from machine import PWM, Pin, Timer
from micropython import const

from safe import config
from safe.names import NEVER

_SERVO_PERIOD_US = const(20_000)
_SERVO_TRAVEL_MS = const(700)
_COIL_LONGEST_MS = const(500)
_COIL_REST_MS = const(5000)


class Latch:
    """No latch at all. Requests take effect in `update`."""

    def __init__(self) -> None:
        self.state = "released"
        self.due = NEVER
        self.shut = False  # whether only the firmware can open the door

    def lock(self) -> None:
        """The clock starts or resumes."""

    def open(self) -> None:
        """A win, or a request from the menu."""

    def update(self, now: int) -> None:
        """Called when `due` has come."""

    def stop(self) -> None:
        """Give up the PWM or the timer."""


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
            self._pwm.duty_u16(self._rest ^ pulse_us * 65535 // _SERVO_PERIOD_US)
            self.state = "locked" if self.shut else "open"
            self.due = now + _SERVO_TRAVEL_MS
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


class Solenoid(Latch):
    def __init__(self) -> None:
        super().__init__()
        self._off = int(config.LATCH_INVERTED)
        self._pin = Pin(config.LATCH_PIN, Pin.OUT, value=self._off)
        self._timer = Timer(-1 if config.CHIP.startswith("rp") else 0)
        self._rested_at = 0

    def open(self) -> None:
        if self.state == "released":
            self.due = self._rested_at

    def update(self, now: int) -> None:
        if self.state == "released":
            pulse_ms = min(config.SOLENOID_PULSE_MS, _COIL_LONGEST_MS)
            # The timer cuts the coil even if the loop hangs.
            self._timer.init(mode=Timer.ONE_SHOT, period=pulse_ms, callback=self._cut)
            self._pin(1 - self._off)
            self.state = "pulled"
            self.due = now + pulse_ms
        else:
            self._cut(self._timer)
            self.state = "released"
            self.due = NEVER
            self._rested_at = now + _COIL_REST_MS

    def stop(self) -> None:
        self._cut(self._timer)
        self._timer.deinit()

    def _cut(self, _timer: Timer) -> None:
        self._pin(self._off)


def fitted() -> Latch:
    return {"none": Latch, "servo": Servo, "solenoid": Solenoid}[config.LATCH]()
