"""Saves what power it can without cutting off the serial port."""

import machine
from micropython import const

from safe import config

_SLEEP_MS = const(30)  # pins cannot wake the chip, so it looks this often: less than a tap lasts


class LowPower:
    """Slows the processor until `end`. On rp2 a PWM's pitch follows it, so all must be still."""

    def __init__(self) -> None:
        self._usb = None
        if config.USB_SENSE_PIN is not None:
            self._usb = machine.Pin(config.USB_SENSE_PIN, machine.Pin.IN)
        self._full_speed = machine.freq()
        # USB and the UART still work at these speeds.
        machine.freq(64_000_000 if config.CHIP.startswith("rp") else 80_000_000)

    def sleep(self) -> bool:
        """Light sleep can drop USB or lose a Ctrl-C, so it needs proof that no cable is in."""
        if self._usb is None or self._usb():
            return False
        machine.lightsleep(_SLEEP_MS)
        return True

    def end(self) -> None:
        machine.freq(self._full_speed)
