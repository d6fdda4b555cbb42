"""The safe's parts, as a maker knows them."""

from safeprop_sim.rig import KEYS, Config, switch_pins

DISPLAY_WIRES = "the display's wires"
DISPLAY_SEGMENTS = "the display's segments"
CLOCK = "the clock"
KEY_SWITCHES = "the keys"
BUTTON_SWITCHES = "the buttons"
BUZZER = "the buzzer"
LAMPS = "the lamps"
LATCH = "the latch"
BATTERY = "the battery sense"


def fitted(config: Config) -> list[str]:
    optional = {
        LAMPS: bool(config["LAMP_PINS"]),
        LATCH: config["LATCH"] != "none",
        BATTERY: config["BATTERY_PIN"] is not None,
    }
    always = [DISPLAY_WIRES, CLOCK, DISPLAY_SEGMENTS, KEY_SWITCHES, BUTTON_SWITCHES, BUZZER]
    return always + [part for part, present in optional.items() if present]


def pin_name(config: Config, gpio: int) -> str:
    return f"{'GP' if config['CHIP'].startswith('rp') else 'GPIO'}{gpio}"


def label(switch: str) -> str:
    return f"key {switch[-1]}" if switch in KEYS else switch.upper()


def labels_with_pins(config: Config, switches: list[str]) -> str:
    pins = switch_pins(config)
    return " and ".join(f"{label(name)} ({pin_name(config, pins[name])})" for name in switches)
