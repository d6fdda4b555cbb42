"""What a game may ask of the door latch. Each kind enforces its own limits."""

from safe import config
from safe.names import NEVER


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


def fitted() -> Latch:
    if config.LATCH == "servo":
        from safe.drivers.servo import Servo

        return Servo()
    if config.LATCH == "solenoid":
        from safe.drivers.solenoid import Solenoid

        return Solenoid()
    return Latch()
