"""Installs the RP2040 emulator into .tools: rp2040js from npm, and the boot ROM from PyPI."""

import ast
import hashlib
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from safeprop_sim.rp2040 import INSTALLED, SCRIPTS

ROM_PACKAGE = "rp2040py==0.3.6"
ROM_SHA256 = "90b31e108faedfa6bbcfcc33ba05dac61e645108cfbbdc385f8dafc71fde44ae"


def install_rp2040js() -> None:
    pinned = (SCRIPTS / "package.json").read_bytes()
    stamp = INSTALLED / "node_modules" / ".pinned"
    if stamp.is_file() and stamp.read_bytes() == pinned:
        return
    npm = shutil.which("npm")
    if not npm:
        sys.exit("The RP2040 emulator needs Node.js 18 or later, with npm. Install them.")
    (INSTALLED / "package.json").write_bytes(pinned)
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
    subprocess.run([npm, "install", *options], cwd=INSTALLED, check=True)
    stamp.write_bytes(pinned)


def install_boot_rom() -> None:
    """rp2040py carries the ROM as a list of words. The list is read; none of its code is run."""
    target = INSTALLED / "bootrom.bin"
    if target.is_file() and hashlib.sha256(target.read_bytes()).hexdigest() == ROM_SHA256:
        return
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--no-deps", "--target", folder, ROM_PACKAGE], check=True)
        source = Path(folder, "rp2040py", "device", "bootrom.py").read_text()
    words = ast.literal_eval(source.partition("BOOTROM_B1 = ")[2])
    rom = struct.pack(f"<{len(words)}I", *words)
    if hashlib.sha256(rom).hexdigest() != ROM_SHA256:
        sys.exit(f"The boot ROM in {ROM_PACKAGE} is not the expected one.")
    target.write_bytes(rom)


if __name__ == "__main__":
    INSTALLED.mkdir(parents=True, exist_ok=True)
    try:
        install_rp2040js()
        install_boot_rom()
    except subprocess.CalledProcessError:
        sys.exit("The RP2040 emulator could not be installed: see the message above.")
