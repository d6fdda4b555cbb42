"""The emulator's process, in lock step: emulated time passes only inside `run`."""

import base64
import json
import os
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from safeprop.errors import UserError
from safeprop_sim.rig import Config, Event
from safeprop_sim.rp2040 import INSTALLED, SCRIPTS
from safeprop_sim.rp2040.parts import Parts

PortMode = Literal["open", "unread", "closed"]
Stop = Literal["serial", "digits", "pin", "erase", "program"]

VBUS_PIN = 24
# A module's 10 k pull-up charges its 10 nF to a valid high in about this long.
SLOW_RISE_US = 90
_UF2_START = b"UF2\nWQ]\x9e"
_RP2040_FAMILY = (0xE48BFF56).to_bytes(4, "little")


@dataclass(frozen=True)
class Status:
    """Totals since the emulator started, and what the chip is doing now."""

    awake_us: int  # neither asleep in WFE or WFI, nor waiting for the flash
    flash_us: int  # waiting for an erase or a program
    erases: int  # of 4 kB sectors
    programs: int  # of 256-byte pages
    writing: str | None  # "erase" or "program", while one is under way
    unsent: int  # serial bytes that the board has not taken yet
    clock_hz: int


def start_script(name: str) -> "subprocess.Popen[bytes]":
    """Start one of the package's scripts under Node, with pipes to it."""
    node = shutil.which("node")
    if not node:
        raise UserError("The RP2040 emulator needs Node.js 18 or later. Install it.")
    if not (INSTALLED / "bootrom.bin").is_file():
        raise UserError("The RP2040 emulator is not installed. Run: python -m dev.emulator_setup")
    return subprocess.Popen(
        [node, str(SCRIPTS / name)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "SAFEPROP_EMULATOR": str(INSTALLED)},
    )


class Pico:
    """A Pico with `uf2` in its flash and the parts of `wiring` on its pins. It starts unpowered.

    With `usb` false it runs as on batteries: no computer enumerates it, and GP24 is low.
    """

    def __init__(
        self,
        uf2: Path,
        wiring: Config,
        erase_ms: float = 45,
        *,
        usb: bool = True,
        rise_us: float = SLOW_RISE_US,
        seed: int = 0,
    ) -> None:
        with uf2.open("rb") as file:
            header = file.read(32)
        if not (header.startswith(_UF2_START) and header.endswith(_RP2040_FAMILY)):
            raise UserError(f"{uf2} is not a UF2 file for the RP2040.")
        self.now_us = 0
        self.parts = Parts(wiring)
        self.events: list[Event] = self.parts.events
        self._received = bytearray()
        self._lock = threading.Lock()  # a test may work a switch while a server runs the Pico
        self._process = start_script("main.js")
        pins = {
            "clk": wiring["DISPLAY_CLK"],
            "dio": wiring["DISPLAY_DIO"],
            "rise_us": rise_us,
            "outputs": self.parts.output_pins,
            "switches": list(self.parts.switch_pins.values()),
        }
        self._send("start", uf2=str(uf2), wiring=pins, erase_ms=erase_ms, seed=seed, usb=usb)
        self.set_usb_power(usb)
        self.set_battery(max(4500, wiring["BATTERY_LOW_MV"] * 5 // 4))
        for name in self.parts.switch_pins:
            self.set_switch(name, False)

    def _send(self, command: str, **arguments: Any) -> None:
        assert self._process.stdin and self._process.stdout
        message = json.dumps({"command": command, **arguments})
        with self._lock:
            self._process.stdin.write(message.encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline()
            if not line:
                raise RuntimeError(f"the emulator ended, with status {self._process.wait()}")
            report = json.loads(line)
            self.now_us = report["us"]
            self.status = Status(**report["status"])
            self._received += base64.b64decode(report["serial"])
            for event in report["events"]:
                self.parts.observe(event)

    @property
    def now_ms(self) -> float:
        return self.now_us / 1000

    def run(self, ms: float, stop: Stop | None = None) -> None:
        """Let `ms` pass, or less if `stop` happens first."""
        self._send("run", until_us=self.now_us + max(1, round(ms * 1000)), stop=stop)

    def power(self, on: bool) -> None:
        """A cut tears any flash write that is under way."""
        self._send("power", on=on)

    def stall(self, ms: float) -> None:
        """Freeze the processor. Timers, PWM and the watchdog go on."""
        self._send("stall", us=round(ms * 1000))

    def set_switch(self, name: str, closed: bool) -> None:
        level = False if self.parts.grounds(name, closed) else None
        self._send("hold", pin=self.parts.switch_pins[name], level=level)

    def set_usb_power(self, present: bool) -> None:
        """Set GP24 alone. The serial port goes on working."""
        self._send("hold", pin=VBUS_PIN, level=present)

    def set_battery(self, millivolts: int) -> None:
        wiring = self.parts.wiring
        if wiring["BATTERY_PIN"] is not None:
            volts = millivolts / wiring["BATTERY_SCALE"]
            self._send("analog", pin=wiring["BATTERY_PIN"], volts=volts)

    def plug_display(self, plugged: bool) -> None:
        self._send("plug_display", plugged=plugged)

    def set_port(self, mode: PortMode) -> None:
        """What the computer does with the serial port. "unread" is open, with nobody reading."""
        self._send("port", mode=mode)

    def write(self, data: bytes) -> None:
        """Queue bytes for the serial port, which takes them as time passes."""
        self._send("write", data=base64.b64encode(data).decode())

    def read(self, wait_ms: float = 0) -> bytes:
        """What the serial port has sent, running for up to `wait_ms` if that is nothing."""
        if wait_ms and not self._received:
            self.run(wait_ms, stop="serial")
        data = bytes(self._received)
        self._received.clear()
        return data

    def close(self) -> None:
        self._process.kill()
        with self._process:
            pass
