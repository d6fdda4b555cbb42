"""A Pico emulated by rp2040js, running a real UF2 and watched at its pins."""

from pathlib import Path

from safeprop.paths import ROOT

SCRIPTS = Path(__file__).parent / "js"
INSTALLED = ROOT / ".tools" / "rp2040"  # filled by `python -m dev.emulator_setup`
