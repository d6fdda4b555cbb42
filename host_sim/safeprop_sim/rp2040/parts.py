"""Turns what the emulator sees on the pins into a rig's events."""

from safeprop_sim.fake import glyphs
from safeprop_sim.rig import KEYS, Config, Event, switch_pins

# The firmware sets its lamps one after another, far faster than an eye can tell.
_SAME_MOMENT_US = 1000
_SERVO_TOLERANCE_US = 20


class Parts:
    """The display, buzzer, lamps, latch and switches that `wiring` describes."""

    def __init__(self, wiring: Config) -> None:
        self.wiring = wiring
        self.events: list[Event] = []
        self.faults: list[str] = []  # what would harm or halt a real board
        self.waves: dict[int, Event] = {}  # each output's hz, and its share high (None: floating)
        self.switch_pins = switch_pins(wiring)
        latch = [] if wiring["LATCH"] == "none" else [wiring["LATCH_PIN"]]
        self.output_pins: list[int] = [wiring["BUZZER_PIN"], *wiring["LAMP_PINS"], *latch]
        self._shown: dict[str, Event] = {
            "display": {"text": "", "segments": [0, 0, 0, 0], "brightness": 0},
            "tone": {"hz": 0, "duty": 0},
            "lamps": {"lit": []},
            "latch": {"state": "released"},
        }

    def grounds(self, switch: str, closed: bool) -> bool:
        group = "KEYS" if switch in KEYS else "BUTTONS"
        return closed != bool(self.wiring[f"{group}_NORMALLY_CLOSED"])

    def observe(self, seen: Event) -> None:
        if seen["kind"] == "digits":
            self._show(seen["us"], "display", self._display(seen["digits"], seen["control"]))
        elif seen["kind"] == "pin":
            pin = seen["pin"]
            self.waves[pin] = seen
            if pin == self.wiring["BUZZER_PIN"]:
                self._show(seen["us"], "tone", self._tone(seen))
            elif pin in self.wiring["LAMP_PINS"]:
                self._show(seen["us"], "lamps", self._lamps())
            else:
                self._show(seen["us"], "latch", {"state": self._latch(seen)})
        elif seen["kind"] == "fault":
            self.faults.append(seen["text"])
        else:
            self.events.append(seen)

    def _show(self, us: int, kind: str, fields: Event) -> None:
        if fields == self._shown[kind]:
            return
        self._shown[kind] = fields
        last = self.events[-1] if self.events else None
        if last and kind == last["kind"] == "lamps" and us - last["us"] < _SAME_MOMENT_US:
            last.update(fields)
        else:
            self.events.append({"us": us, "kind": kind, **fields})

    def _active_share(self, wave: Event | None, inverted: str) -> float:
        if wave is None or wave["high"] is None:
            return 0
        return float(1 - wave["high"] if self.wiring[inverted] else wave["high"])

    def _display(self, digits: list[int], control: int) -> Event:
        if not control & 8:
            digits = [0, 0, 0, 0]
        if self.wiring["DISPLAY_UPSIDE_DOWN"]:
            digits = glyphs.upside_down(digits)
        text = glyphs.read(digits, "." if self.wiring["DISPLAY_DOTS"] else ":")
        return {"text": text, "segments": digits, "brightness": control & 7 if control & 8 else 0}

    def _tone(self, wave: Event) -> Event:
        if not wave["hz"]:
            return {"hz": 0, "duty": 0}
        duty = round(self._active_share(wave, "BUZZER_INVERTED") * 65536)
        return {"hz": round(wave["hz"]), "duty": duty}

    def _lamps(self) -> Event:
        waves = enumerate(map(self.waves.get, self.wiring["LAMP_PINS"]), 1)
        return {"lit": [lamp for lamp, wave in waves if self._active_share(wave, "LAMPS_INVERTED")]}

    def _latch(self, wave: Event) -> str:
        share = self._active_share(wave, "LATCH_INVERTED")
        if self.wiring["LATCH"] == "solenoid":
            return "pulled" if share else "released"
        if not wave["hz"]:
            return "released"
        pulse_us = share * 1e6 / wave["hz"]
        for position in ("open", "locked"):
            error_us = abs(pulse_us - self.wiring[f"SERVO_{position.upper()}_US"])
            if 40 <= wave["hz"] <= 60 and error_us <= _SERVO_TOLERANCE_US:
                return position
        return "astray"
