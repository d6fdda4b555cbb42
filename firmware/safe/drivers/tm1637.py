"""The TM1637 display. A frame takes up to 15 ms, so it is sent a byte at a time."""

from time import sleep_us

from machine import Pin
from micropython import const

from safe import config
from safe.drivers import font

_STEP_US = const(100)  # many modules put 10 nF on each line, which rises this slowly
_WRITE_DIGITS = const(0x40)
_FIRST_ADDRESS = const(0xC0)
_OFF = const(0x80)
_ON = const(0x88)
_REFRESH_MS = const(5000)  # a module whose supply dipped is blank, and does not say so
_RETRY_MS = const(500)


class Display:
    def __init__(self) -> None:
        # With no module the pull-up reads as "no answer".
        self._clk = Pin(config.DISPLAY_CLK, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        self._dio = Pin(config.DISPLAY_DIO, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        sleep_us(2 * _STEP_US)
        self._text = ""
        self._module = bytearray(4)  # what the module holds, in its own order
        self._frame = bytearray(7)
        self._length = self._sent = 0
        self._framed_at = self._refresh_at = 0
        self._acknowledged = True
        self.digits = bytearray(4)  # as a player sees them
        self.brightness = 0
        self.busy = False
        self.answers = True
        self.frames = 0  # counts those that changed something, modulo 256

    def show(self, text: str, brightness: int, now: int) -> None:
        """Begin a frame if one is needed and none is under way. No text turns the module off."""
        if self.busy:
            return
        if text != self._text or brightness != self.brightness:
            self._text = text
            self.brightness = brightness
            font.draw(text, self.digits)
            self.frames = (self.frames + 1) & 0xFF
        elif now < self._refresh_at:
            return
        self._compose(now >= self._refresh_at or not self.answers, now)

    def send(self) -> None:
        """Send the frame's next byte, which takes under 3 ms."""
        clk = self._clk
        dio = self._dio
        index = self._sent
        last = self._length - 1
        if index <= 1 or index == last:  # start condition
            dio(0)
            sleep_us(_STEP_US)
        bits = self._frame[index] | 0x100  # the ninth bit frees DIO for the module's answer
        while bits:
            clk(0)
            dio(bits & 1)
            sleep_us(_STEP_US)
            clk(1)
            sleep_us(_STEP_US)
            bits >>= 1
        if dio():
            self._acknowledged = False
        clk(0)
        if index == 0 or index >= last - 1:  # stop condition
            dio(0)
            sleep_us(_STEP_US)
            clk(1)
            sleep_us(_STEP_US)
            dio(1)
            sleep_us(_STEP_US)
        self._sent = index + 1
        if index == last:
            self.busy = False
            self.answers = self._acknowledged
            if not self.answers:
                self._refresh_at = self._framed_at + _RETRY_MS

    def _compose(self, whole: bool, now: int) -> None:
        module = self._module
        first = 0 if whole else 3
        last = 3 if whole else 0
        for address in range(4):
            pattern = self.digits[address]
            if config.DISPLAY_UPSIDE_DOWN:
                turned = self.digits[3 - address]
                pattern = (turned & 7) << 3 | turned >> 3 & 7 | turned & 0x40 | pattern & 0x80
            if pattern != module[address]:
                module[address] = pattern
                first = min(first, address)
                last = max(last, address)
        frame = self._frame
        frame[0] = _WRITE_DIGITS
        frame[1] = _FIRST_ADDRESS + first
        length = 2
        for address in range(first, max(first, last) + 1):
            frame[length] = module[address]
            length += 1
        frame[length] = _ON + self.brightness if self._text else _OFF
        self._length = length + 1
        self._sent = 0
        self._framed_at = now
        self._acknowledged = self.busy = True
        if whole:
            self._refresh_at = now + _REFRESH_MS
