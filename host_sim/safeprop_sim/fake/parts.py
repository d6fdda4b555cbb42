"""What is wired to the pins. It reports what a person at the table would see and hear."""

from safeprop_sim.fake import glyphs
from safeprop_sim.fake.pad import PWM
from safeprop_sim.fake.tm1637 import Tm1637

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from safeprop_sim.fake.pad import Pad
    from safeprop_sim.fake.timeline import Timeline

SWITCHES = ("key1", "key2", "key3", "key4", "menu", "down", "up", "start")
_FRESH_BATTERY_MV = 4500
_SERVO_TOLERANCE_US = 20


def _active_duty(pad: "Pad", inverted: bool) -> int:
    driven = pad.driven()
    if driven is None:
        return 0
    duty = pad.duty if pad.mode == PWM else driven * 65535
    return 65535 - duty if inverted else duty


class Parts:
    """Wired as `config` says, but for the `mistakes`, which may also set DISPLAY_CONNECTED."""

    def __init__(
        self,
        config: "Mapping[str, Any]",
        mistakes: "Mapping[str, Any] | None",
        timeline: "Timeline",
        pads: "dict[int, Pad]",
        emit: "Callable[[str, dict[str, Any]], None]",
    ) -> None:
        self._wiring = wiring = dict(config)
        wiring.update(mistakes or {})
        self._pads = pads
        self._emit = emit
        self._reported: dict[str, dict[str, Any]] = {
            "display": {"text": "", "segments": [0, 0, 0, 0], "brightness": 0},
            "tone": {"hz": 0, "duty": 0},
            "lamps": {"lit": []},
            "latch": {"state": "released"},
        }
        self.switch_pads: dict[str, Pad] = {}
        for name, gpio in zip(SWITCHES, list(wiring["KEY_PINS"]) + list(wiring["BUTTON_PINS"])):
            self.switch_pads[name] = pads[gpio]
            pads[gpio].has_switch = True
            self.set_switch(name, False)
        for gpio in wiring["LAMP_PINS"]:
            pads[gpio].watchers.append(self._lamps)
        pads[wiring["BUZZER_PIN"]].watchers.append(self._buzzer)
        if wiring["LATCH"] != "none":
            pads[wiring["LATCH_PIN"]].watchers.append(self._latch)
        clk, dio = pads[wiring["DISPLAY_CLK"]], pads[wiring["DISPLAY_DIO"]]
        self.display = Tm1637(timeline, clk, dio, self._digits)
        self.display.connected = wiring.get("DISPLAY_CONNECTED", True)
        self.set_battery(max(_FRESH_BATTERY_MV, wiring["BATTERY_LOW_MV"] * 5 // 4))
        self.set_usb(True)

    def set_switch(self, name: str, closed: bool) -> None:
        kind = "KEYS" if name.startswith("key") else "BUTTONS"
        pad = self.switch_pads[name]
        pad.grounded = closed != self._wiring[kind + "_NORMALLY_CLOSED"]
        pad.changed()

    def set_battery(self, millivolts: int) -> None:
        if self._wiring["BATTERY_PIN"] is not None:
            at_pin = millivolts * 1000 // self._wiring["BATTERY_SCALE"]
            self._pads[self._wiring["BATTERY_PIN"]].millivolts = at_pin

    def set_usb(self, plugged: bool) -> None:
        if self._wiring["USB_SENSE_PIN"] is not None:
            self._pads[self._wiring["USB_SENSE_PIN"]].millivolts = 3200 if plugged else 0

    def connect_display(self, connected: bool) -> None:
        """A loose module loses its supply too, and so all that it held."""
        self.display.connected = connected
        self.display.reset()
        self._digits()

    def _report(self, kind: str, fields: "dict[str, Any]") -> None:
        if fields != self._reported[kind]:
            self._reported[kind] = fields
            self._emit(kind, fields)

    def _digits(self) -> None:
        module = self.display
        segments = module.digits[:4] if module.on else [0, 0, 0, 0]
        if self._wiring["DISPLAY_UPSIDE_DOWN"]:
            segments = glyphs.upside_down(segments)
        brightness = module.brightness if module.on else 0
        shown = self._reported["display"]
        if segments != shown["segments"] or brightness != shown["brightness"]:
            text = glyphs.read(segments, "." if self._wiring["DISPLAY_DOTS"] else ":")
            self._report("display", {"text": text, "segments": segments, "brightness": brightness})

    def _lamps(self, _: "Pad") -> None:
        inverted = self._wiring["LAMPS_INVERTED"]
        duties = [_active_duty(self._pads[gpio], inverted) for gpio in self._wiring["LAMP_PINS"]]
        self._report("lamps", {"lit": [n + 1 for n, duty in enumerate(duties) if duty]})

    def _buzzer(self, pad: "Pad") -> None:
        duty = _active_duty(pad, self._wiring["BUZZER_INVERTED"])
        sounding = 0 < duty < 65535
        self._report("tone", {"hz": pad.hz if sounding else 0, "duty": duty if sounding else 0})

    def _latch(self, pad: "Pad") -> None:
        wiring = self._wiring
        duty = _active_duty(pad, wiring["LATCH_INVERTED"])
        state = "released"
        if wiring["LATCH"] == "solenoid":
            state = "pulled" if duty else state
        elif 0 < duty < 65535:
            pulse_us = duty * 1_000_000 // (65535 * pad.hz)
            state = "astray"
            for position, key in (("open", "SERVO_OPEN_US"), ("locked", "SERVO_LOCKED_US")):
                if 40 <= pad.hz <= 60 and abs(pulse_us - wiring[key]) <= _SERVO_TOLERANCE_US:
                    state = position
        self._report("latch", {"state": state})
