"""The self-test: it works every output, then asks for each switch and names any that fails."""

from micropython import const

from safe import config, player, sounds
from safe.names import ALL_KEYS, MENU
from safe.page import FOLLOW_KEYS, LABEL_MS, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from safe.page import Script

_NAMES = ("in 1", "in 2", "in 3", "in 4", "MEnU", "dn", "UP", "Strt")
_NO_DISPLAY = (660, 600, 0, 250) * 3
_SCALE = (1047, 200, 1319, 200, 1568, 200, 2093, 200, 0, 100, config.BEEP_HZ, 400)
_PATIENCE_MS = const(10_000)
_POLL_MS = const(10)


class SelfTest(Page):
    state = "self-test"
    volume = 3
    _finished = False

    def enter(self) -> None:
        self.run(self._test())

    def press(self, button: int) -> None:
        if self._finished:
            self.prop.home()

    def _test(self) -> "Script":
        faults = []
        yield from self._outputs()
        for number, name in enumerate(_NAMES):
            fault = yield from self._switch(number)
            if fault:
                faults += [fault, name]
        self._finished = True
        if not self.prop.display_answers:
            self.prop.player.play(_NO_DISPLAY, player.ENDING)
        else:
            self.prop.player.play(sounds.ERROR if faults else sounds.START, player.KEY)
        self.text = "Good"
        while faults:
            for self.text in faults:
                yield LABEL_MS

    def _outputs(self) -> "Script":
        prop = self.prop
        self.text = "88:88"
        self.lamps = ALL_KEYS
        yield 1500
        if not prop.display_answers:
            prop.player.play(_NO_DISPLAY, player.ENDING)
            yield 3000
        for index in range(len(config.LAMP_PINS)):
            self.text = "L  %d" % (index + 1)
            self.lamps = 1 << index
            yield 700
        self.lamps = FOLLOW_KEYS
        self.text = "bEEP"
        prop.player.play(_SCALE, player.ENDING)
        yield 1600
        if config.LATCH != "none":
            self.text = "door"
            prop.latch.lock()
            yield 1200
            prop.latch.open()
            yield 1200

    def _switch(self, number: int) -> "Generator[int, None, str]":
        """The fault's label, or nothing if the switch both closes and opens."""
        name = _NAMES[number]
        if not (yield from self._await(number, 1, name)):
            self.prop.player.play(sounds.ERROR, player.KEY)
            return "dEAd"
        self.prop.player.play(sounds.KEYS[number & 3], player.KEY)
        if not (yield from self._await(number, 0, "out" + name[3] if number < MENU else name)):
            self.prop.player.play(sounds.ERROR, player.KEY)
            return "StUc"
        return ""

    def _await(self, number: int, closed: int, prompt: str) -> "Generator[int, None, bool]":
        prop = self.prop
        deadline = prop.now + _PATIENCE_MS
        before = prop.switches
        stray = 0
        while prop.switches >> number & 1 != closed:
            if prop.now >= deadline:
                return False
            # Another switch shows its own name while it is closed, which exposes crossed wires.
            stray = prop.switches & (stray | ~before)
            before = prop.switches
            self.text = prompt
            for other in range(8):
                if stray >> other & 1:
                    self.text = _NAMES[other]
            yield _POLL_MS
        return True
