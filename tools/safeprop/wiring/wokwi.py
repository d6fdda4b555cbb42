"""The circuit as a diagram.json for the Wokwi simulator."""

import json
from typing import Any

from safeprop.boards.models import gpio_of
from safeprop.wiring.circuit import LAMP_OHMS, LEFT, Branch, Circuit, Pad
from safeprop.wiring.pen import MARK

_BOARD_TYPES = {
    "pico": "wokwi-pi-pico",
    "pico_w": "board-pi-pico-w",
    "pico2": "board-pi-pico-2",
    "esp32": "board-esp32-devkit-c-v4",
    "esp32s3": "board-esp32-s3-devkitc-1",
}
_ROWS = {"lamp": 110, "key": 240, "button": 330, "buzzer": -10}  # top edges, laid out as the panel


def diagram_json(circuit: Circuit) -> str:
    sheet = _Sheet(circuit)
    sheet.place("board", _BOARD_TYPES[circuit.model.name], 0, 80)
    if not circuit.model.is_pico:
        sheet.join("board:TX", "$serialMonitor:RX", "")
        sheet.join("board:RX", "$serialMonitor:TX", "")
    sheet.place("display", "wokwi-tm1637-7segment", 330, -20, color="red")
    if circuit.board.display_upside_down:
        sheet.parts[-1]["rotate"] = 180
    for name, pad in circuit.display.items():
        sheet.join(f"display:{name}", sheet.pin(pad))
    for index, branch in enumerate(circuit.branches):
        left = 600 if branch.kind == "buzzer" else 240 + 120 * (index % 4)
        _branch(sheet, branch, left, _ROWS[branch.kind])
    _latch(sheet, circuit)
    _battery(sheet, circuit)
    diagram = {
        "version": 1,
        "author": MARK,
        "editor": "wokwi",
        "parts": sheet.parts,
        "connections": sheet.connections,
    }
    # One part or wire a line, as Wokwi's editor writes them.
    entries = (
        f'  "{key}": [\n    ' + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
        if isinstance(value, list)
        else f'  "{key}": {json.dumps(value)}'
        for key, value in diagram.items()
    )
    return "{\n" + ",\n".join(entries) + "\n}\n"


class _Sheet:
    def __init__(self, circuit: Circuit) -> None:
        self._model = circuit.model
        self.parts: list[dict[str, Any]] = []
        self.connections: list[list[Any]] = []

    def place(self, name: str, kind: str, left: int, top: int, **attrs: str) -> None:
        self.parts.append({"id": name, "type": kind, "left": left, "top": top, "attrs": attrs})

    def join(self, one: str, other: str, colour: str = "green") -> None:
        if other.startswith(("board:GND", "board:3V3", "board:5V", "board:VBUS")):
            colour = "black" if "GND" in other else "red"
        self.connections.append([one, other, colour, []])

    def pin(self, pad: Pad) -> str:
        """Wokwi's name for a header pin."""
        if pad.label == "GND":
            return "board:GND.1"
        if pad.label == "3V3":
            return "board:3V3.1" if self._model.chip == "esp32s3" else "board:3V3"
        if self._model.is_pico or "/" in pad.label:
            return f"board:{pad.label.partition('/')[0]}"
        return f"board:{gpio_of(pad.label)}"


def _branch(sheet: _Sheet, branch: Branch, left: int, top: int) -> None:
    name = branch.name.lower().replace(" ", "")
    pin = sheet.pin(branch.pad)
    if branch.resistor:
        sheet.place(f"{name}_r", "wokwi-resistor", left, top + 85, value=str(branch.resistor))
        sheet.join(f"{name}_r:1", pin)
        pin = f"{name}_r:2"
    if branch.kind == "lamp":
        sheet.place(name, "wokwi-led", left, top, color="red", label=branch.name)
        legs = ("A", "C")
    elif branch.kind == "buzzer":
        sheet.place(name, "wokwi-buzzer", left, top, volume="0.2")
        legs = ("2", "1")
    elif branch.kind == "button" and not branch.normally_closed:
        sheet.place(name, "wokwi-pushbutton", left, top, color="green", label=branch.name)
        legs = ("1.l", "2.l")
    else:
        # A slide switch starts with 1 joined to 2; sliding it joins 2 to 3.
        sheet.place(name, "wokwi-slide-switch", left, top)
        sheet.place(f"{name}_label", "wokwi-text", left, top + 45, text=branch.name)
        legs = ("2", "1" if branch.normally_closed else "3")
    near, far = reversed(legs) if branch.inverted else legs
    sheet.join(f"{name}:{near}", pin)
    sheet.join(f"{name}:{far}", sheet.pin(branch.end))


def _latch(sheet: _Sheet, circuit: Circuit) -> None:
    if not circuit.latch:
        return
    inverted, ground = circuit.board.latch_inverted, circuit.ground_near(circuit.latch)
    if circuit.board.latch_type == "solenoid":  # Wokwi has none, so an LED shows the pulse
        end = circuit.three_volts if inverted else ground
        _branch(sheet, Branch("Solenoid", "lamp", circuit.latch, end, LAMP_OHMS), 740, 110)
        return
    signal = sheet.pin(circuit.latch)
    if inverted:
        sheet.place("inverter", "wokwi-gate-not", 740, 240)
        sheet.join("inverter:IN", signal)
        signal = "inverter:OUT"
    sheet.place("servo", "wokwi-servo", 740, 110)
    sheet.join("servo:PWM", signal)
    sheet.join("servo:V+", "board:VBUS" if circuit.model.is_pico else "board:5V")
    sheet.join("servo:GND", sheet.pin(ground))


def _battery(sheet: _Sheet, circuit: Circuit) -> None:
    """A knob stands in for the divider and the cells. It starts full."""
    if not circuit.divider:
        return
    sheet.place("battery", "wokwi-potentiometer", 740, 310, value="1023")
    sheet.join("battery:SIG", sheet.pin(circuit.divider))
    sheet.join("battery:VCC", sheet.pin(circuit.three_volts))
    sheet.join("battery:GND", sheet.pin(circuit.grounds(LEFT)[0]))
