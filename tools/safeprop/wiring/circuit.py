"""What is joined to what. The diagram, the tables and the Wokwi file are all views of this."""

from dataclasses import dataclass
from functools import cached_property

from safeprop.boards import Board
from safeprop.boards.board import BUTTONS
from safeprop.boards.models import gpio_of

LEFT, RIGHT = -1, 1

LAMP_OHMS = 330  # about 4 mA through a red LED
BUZZER_OHMS = 220  # a piezo is a capacitor: this limits the current at each edge
GATE_OHMS = 220
PULL_OHMS = 10_000
DIVIDER_LOWER_OHMS = 10_000


def ohms(value: int) -> str:
    return f"{value} Ω" if value < 1000 else f"{value / 1000:g} kΩ"


@dataclass(frozen=True)
class Pad:
    """A pin of the header."""

    label: str
    side: int
    row: int  # from 0, at the USB end
    number: int  # as the Pico's are numbered; on an ESP32, counted along each side
    place: str

    def __str__(self) -> str:
        return f"{self.label} ({self.place})"


@dataclass(frozen=True)
class Branch:
    """A two-legged part, with its resistor, between a GPIO and a power pin."""

    name: str
    kind: str  # key, button, lamp or buzzer
    pad: Pad
    end: Pad
    resistor: int = 0
    normally_closed: bool = False

    @property
    def inverted(self) -> bool:
        return self.end.label == "3V3"


class Circuit:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.model = board.hardware

    @cached_property
    def pads(self) -> list[Pad]:
        pads = []
        for side, labels in ((LEFT, self.model.left), (RIGHT, self.model.right)):
            for row, label in enumerate(labels):
                if self.model.is_pico:
                    number = row + 1 if side == LEFT else 2 * len(labels) - row
                    place = f"pin {number}"
                else:
                    number = row + 1
                    place = f"{'left' if side == LEFT else 'right'} {number}"
                pads.append(Pad(label, side, row, number, place))
        return pads

    def pad(self, gpio: int) -> Pad:
        return next(pad for pad in self.pads if gpio_of(pad.label) == gpio)

    def _labelled(self, label: str) -> list[Pad]:
        return [pad for pad in self.pads if pad.label == label]

    @property
    def three_volts(self) -> Pad:
        return self._labelled("3V3")[-1]

    @property
    def supply(self) -> Pad:
        return self._labelled(self.model.supply)[0]

    def grounds(self, side: int) -> list[Pad]:
        return [pad for pad in self._labelled("GND") if pad.side == side]

    def ground_near(self, pad: Pad) -> Pad:
        return min(self.grounds(pad.side), key=lambda ground: abs(ground.row - pad.row))

    @cached_property
    def branches(self) -> list[Branch]:
        board = self.board

        def branch(
            name: str, kind: str, gpio: int, resistor: int = 0, reverse: bool = False
        ) -> Branch:
            pad = self.pad(gpio)
            # The parts on one side share one ground wire.
            ground = self.grounds(pad.side)[(len(self.grounds(pad.side)) - 1) // 2]
            if resistor:
                return Branch(name, kind, pad, self.three_volts if reverse else ground, resistor)
            return Branch(name, kind, pad, ground, normally_closed=reverse)

        keys = [
            branch(f"Key {number}", "key", gpio, reverse=board.keys_normally_closed)
            for number, gpio in enumerate(board.keys_pins, 1)
        ]
        buttons = [
            branch(name.upper(), "button", gpio, reverse=board.buttons_normally_closed)
            for name, gpio in zip(BUTTONS, board.button_pins, strict=True)
        ]
        lamps = [
            branch(f"Lamp {number}", "lamp", gpio, LAMP_OHMS, board.lamps_inverted)
            for number, gpio in enumerate(board.lamp_pins, 1)
        ]
        buzzer = branch("Buzzer", "buzzer", board.buzzer_pin, BUZZER_OHMS, board.buzzer_inverted)
        return [*keys, *buttons, *lamps, buzzer]

    @property
    def display(self) -> dict[str, Pad]:
        """The pad for each of the display's terminals."""
        clk = self.pad(self.board.display_clk)
        return {
            "CLK": clk,
            "DIO": self.pad(self.board.display_dio),
            "VCC": self.three_volts,
            "GND": self.grounds(clk.side)[-1],
        }

    @property
    def latch(self) -> Pad | None:
        return None if self.board.latch_type == "none" else self.pad(self.board.latch_pin)

    @property
    def divider(self) -> Pad | None:
        """The pad that reads the maker's own battery divider, if there is one."""
        return self.pad(self.board.battery_pin) if self.board.has_own_divider else None

    @property
    def divider_upper_ohms(self) -> int:
        return DIVIDER_LOWER_OHMS * (self.board.battery_scale - 1000) // 1000

    @property
    def battery(self) -> str:
        return "Your battery" if self.board.needs_regulator else self.model.cells

    def summary(self) -> list[tuple[str, str]]:
        """Each part, and the GPIO that it has."""
        rows = [(branch.name, str(branch.pad)) for branch in self.branches]
        rows += [(f"Display {name}", str(self.display[name])) for name in ("CLK", "DIO")]
        if self.latch:
            rows.append((self.board.latch_type.capitalize(), str(self.latch)))
        if self.board.battery_enabled:
            built_in = f"{self.model.pin_name(self.board.battery_pin)} (on the board: no wire)"
            rows.append(("Battery sense", str(self.divider or built_in)))
        return rows
