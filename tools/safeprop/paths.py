"""Where the firmware and the board files are, in a checkout or in an installed package."""

import importlib.metadata
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "data"

ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[1]
FIRMWARE = ROOT / "firmware"
BOARDS = ROOT / "boards"


def ticks_file(name: str) -> Path:
    """A file of the installed adafruit-circuitpython-ticks: "adafruit_ticks.py" or "LICENSE"."""
    files = importlib.metadata.files("adafruit-circuitpython-ticks") or []
    return Path(next(file for file in files if file.name == name).locate())
