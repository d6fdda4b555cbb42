"""Saves what power it can without cutting off the serial port."""

import machine
from micropython import const

from safe import config

_SLEEP_MS = const(30)  # pins cannot wake the chip, so it looks this often: less than a tap lasts


class Power:
    def __init__(self) -> None:
        self._full_speed = machine.freq()
        self._usb = None
        if config.USB_SENSE_PIN is not None:
            self._usb = machine.Pin(config.USB_SENSE_PIN, machine.Pin.IN)
        self.saving = False

    def save(self, saving: bool) -> None:
        """PWM pitch follows the processor's speed on rp2, so only save while all is still."""
        if saving != self.saving:
            self.saving = saving
            # The slowest at which USB and the UART still work.
            slow = 64_000_000 if config.CHIP.startswith("rp") else 80_000_000
            machine.freq(slow if saving else self._full_speed)

    def sleep(self) -> bool:
        """Light sleep can drop USB or lose a Ctrl-C, so it needs proof that no cable is in."""
        if self._usb is None or self._usb():
            return False
        machine.lightsleep(_SLEEP_MS)
        return True
