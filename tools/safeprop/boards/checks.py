"""Finds wiring that cannot work, and a pin that would."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from safeprop.boards.board import BUTTONS, MOST_UNREGULATED_MV, Board
from safeprop.boards.models import Model

# Inside the ESP32's linear range, and leaves a fresh battery room below 3.3 V.
_MAX_WARNING_MV_AT_PIN = 2400


@dataclass(frozen=True)
class Fault:
    key: str  # of the board file
    message: str


@dataclass(frozen=True)
class _Use:
    """One job for one pin."""

    key: str
    part: str  # in words, such as "key 1"
    kind: str  # switch, lamp, buzzer, display, servo, solenoid or battery
    gpio: int
    pulls_high: bool = False  # the part holds its pin high while the chip starts


def find_fault(board: Board, usual: Board) -> Fault | None:
    """The first mistake. Of two pins that clash, the one moved from `usual` gets the blame."""
    uses = list(_uses(board))
    unmoved = {(use.part, use.gpio) for use in _uses(replace(usual, latch_type=board.latch_type))}
    for use in sorted(reversed(uses), key=lambda use: (use.part, use.gpio) in unmoved):
        if reason := _reason(board.hardware, use, uses):
            pin = board.hardware.pin_name(use.gpio)
            return Fault(use.key, f"{pin}, for {use.part}, {reason}. {_remedy(board, use, uses)}")
    return _value_fault(board)


def _uses(board: Board) -> Iterator[_Use]:
    for number, gpio in enumerate(board.keys_pins, 1):
        yield _Use("keys.pins", f"key {number}", "switch", gpio)
    for name, gpio in zip(BUTTONS, board.button_pins, strict=True):
        yield _Use(f"buttons.{name}", f"the {name.upper()} button", "switch", gpio)
    for number, gpio in enumerate(board.lamp_pins, 1):
        yield _Use("lamps.pins", f"lamp {number}", "lamp", gpio, board.lamps_inverted)
    yield _Use("buzzer.pin", "the buzzer", "buzzer", board.buzzer_pin, board.buzzer_inverted)
    yield _Use("display.clk", "the display's CLK", "display", board.display_clk, True)
    yield _Use("display.dio", "the display's DIO", "display", board.display_dio, True)
    if (latch := board.latch_type) != "none":
        yield _Use("latch.pin", f"the {latch}", latch, board.latch_pin, board.latch_inverted)
    if board.battery_enabled:
        yield _Use("battery.pin", "the battery sense", "battery", board.battery_pin)


def _reason(model: Model, use: _Use, uses: list[_Use]) -> str | None:
    """Why the pin cannot do this job, as the end of a sentence."""
    if reason := _unfit(model, use):
        return reason
    for other in uses:
        if other.part == use.part:
            continue
        if other.gpio == use.gpio:
            return f"is used twice: {other.part} has it too ({other.key})"
        both_pwm = {use.kind, other.kind} == {"buzzer", "servo"}
        if model.is_pico and both_pwm and _slice(use.gpio) == _slice(other.gpio):
            return (
                f"shares PWM slice {_slice(use.gpio)} with {other.part} on "
                f"{model.pin_name(other.gpio)}, and a slice has only one frequency"
            )
    return None


def _slice(gpio: int) -> int:
    return gpio >> 1 & 7


def _unfit(model: Model, use: _Use) -> str | None:
    gpio = use.gpio
    if gpio not in model.gpios:
        counted = " (count GPIOs, not places on the header)" if model.is_pico and gpio <= 40 else ""
        return f"does not exist on the {model.title}{counted}"
    if use.kind == "battery" and gpio == model.supply_sense:
        return None
    if gpio in model.reserved:
        return model.reserved[gpio]
    if use.kind == "battery":
        adc = "ADC" if model.is_pico else "ADC1"
        return None if gpio in model.analog else f"is not an {adc} pin, so cannot read a voltage"
    if gpio in model.input_only:
        lack = "has no pull-up for a switch" if use.kind == "switch" else "cannot drive anything"
        return f"is input-only and {lack}"
    if use.pulls_high and gpio in model.must_start_low:
        return f"{model.must_start_low[gpio]}, and this part would hold it high"
    if use.kind in ("servo", "solenoid") and gpio in model.restless:
        return f"{model.restless[gpio]}, which could move the latch"
    return None


def _remedy(board: Board, use: _Use, uses: list[_Use]) -> str:
    model = board.hardware
    second_best = {*model.restless, *model.must_start_low, board.latch_pin, board.battery_pin}
    for gpio in sorted(model.header_gpios, key=lambda g: (g in second_best, abs(g - use.gpio))):
        if not _reason(model, replace(use, gpio=gpio), uses):
            return f"{model.pin_name(gpio)} is free and would work."
    # No free pin suits, so see whether another part can give up its own.
    for other in uses:
        rest = [each for each in uses if each not in (use, other)]
        moved = replace(use, gpio=other.gpio)
        if other == use or _reason(model, moved, rest):
            continue
        for gpio in model.header_gpios:
            if not _reason(model, replace(other, gpio=gpio), [*rest, moved]):
                return (
                    f"{model.pin_name(other.gpio)} would work, if {other.part} moves to "
                    f"{model.pin_name(gpio)} ({other.key})."
                )
    return "No other pin suits it. Free some by leaving out the lamps: pins = [] under [lamps]."


def _value_fault(board: Board) -> Fault | None:
    if board.latch_type == "servo" and board.latch_open_us == board.latch_locked_us:
        return Fault(
            "latch.open_us",
            "it equals latch.locked_us, so the servo would never move. Try 2000 and 1000.",
        )
    return _battery_fault(board) if board.battery_enabled else None


def _battery_fault(board: Board) -> Fault | None:
    model = board.hardware
    if board.battery_low_mv > MOST_UNREGULATED_MV and not board.has_own_divider:
        uses = list(_uses(board))
        sense = next(use for use in uses if use.kind == "battery")
        return Fault(
            "battery.pin",
            f"{model.pin_name(sense.gpio)} reads {model.supply}, which cannot take so big a "
            f"battery. Fit a regulator and your own divider. {_remedy(board, sense, uses)}",
        )
    if board.battery_low_mv >= model.cells_mv and not board.needs_regulator:
        return Fault(
            "battery.low_mv",
            f"{model.cells} give the board about {model.cells_mv} mV, so the warning would never "
            f"stop. Lower it. For a bigger battery and a regulator, exceed {MOST_UNREGULATED_MV}.",
        )
    if not board.has_own_divider and board.battery_scale != 3000:
        return Fault(
            "battery.scale",
            f"the board's own divider on {model.pin_name(board.battery_pin)} divides by three. "
            "Write 3000, or give the pin of your own divider.",
        )
    at_pin = board.battery_low_mv * 1000 // board.battery_scale
    if at_pin > _MAX_WARNING_MV_AT_PIN:
        ratio = -(-board.battery_low_mv // _MAX_WARNING_MV_AT_PIN)
        return Fault(
            "battery.low_mv",
            f"a low battery would put {at_pin} mV on the pin, and a fresh one more than it can "
            f"take. Lower it, or fit a divider by {ratio} and set battery.scale = {ratio}000.",
        )
    return None
