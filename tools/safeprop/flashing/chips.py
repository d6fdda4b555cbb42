"""What flashing needs to know about each chip and about MicroPython's builds for it."""

import re

from safeprop.errors import UserError

Version = tuple[int, int, int]

SECTOR = 4096

_TITLES = {"esp32s3": "ESP32-S3"}

# How the official builds name the two boards that share a chip but not their pins.
PICO_NAMES = {"pico": "Raspberry Pi Pico", "pico_w": "Raspberry Pi Pico W"}


def is_pico(chip: str) -> bool:
    return chip.startswith("rp2")


def oldest_micropython(chip: str) -> Version:
    # In 1.24.0 the ESP32-S3's PWM stops short of 2.5 kHz, which is below the beep.
    return (1, 24, 1) if chip == "esp32s3" else (1, 24, 0)


def title(chip: str) -> str:
    return _TITLES.get(chip, chip.upper())


def chip_named(name: str) -> str:
    """The chip in a name such as "ESP32-S3", "RP2350-RISCV" or "ESP32-D2WD"."""
    plain = name.lower().replace("-", "")
    known = re.match(r"rp2\d{3}|esp32([schp]\d+)?", plain)
    return known[0] if known else plain


def wrong_chip(where: object, found: str, wanted: str) -> UserError:
    return UserError(
        f"The chip at {where} is {title(found)}, but the chosen board has {title(wanted)}. "
        "Nothing was written. Give the right --board: `safeprop boards` lists them."
    )


def find_version(text: str) -> Version | None:
    found = re.search(r"(\d+)\.(\d+)(?:\.(\d+))?", text)
    return (int(found[1]), int(found[2]), int(found[3] or 0)) if found else None


def dotted(version: Version) -> str:
    return ".".join(map(str, version))
