"""A lamp for each key, where the board has them."""

from machine import Pin

from safe import config


class Lamps:
    def __init__(self) -> None:
        self._off = int(config.LAMPS_INVERTED)
        self._pins = [Pin(gpio, Pin.OUT, value=self._off) for gpio in config.LAMP_PINS]
        self.lit = 0

    def show(self, mask: int) -> None:
        if mask != self.lit and self._pins:
            self.lit = mask
            for index in range(4):
                self._pins[index](mask >> index & 1 ^ self._off)
