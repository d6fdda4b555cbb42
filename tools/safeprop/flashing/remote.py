"""A board's REPL and files, through mpremote."""

import ast
import contextlib
import io
import struct
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from safeprop import ports
from safeprop.errors import UserError

ANSWER_SECONDS = 12.0  # an ESP32 may reset as its port opens, and formats its flash at first

_TRY_SECONDS = 4.0
_CHUNK_BYTES = 1024
_LINK_ERRORS = (OSError, TransportError, struct.error)

# This runs on any MicroPython, so that one too old for the safe can still say so.
_IDENTIFY = """
import os, sys
u = os.uname()
print(repr((sys.implementation.name, u.release, u.machine, getattr(sys.implementation, '_mpy', 0))))
"""
_DEFINE_HELPERS = """
import os, binascii, hashlib
def _digest(path):
    h = hashlib.sha256()
    with open(path, 'rb') as f:
        while True:
            b = f.read(512)
            if not b:
                return binascii.hexlify(h.digest()).decode()[:16]
            h.update(b)
def _is_file(path):
    try:
        return not os.stat(path)[0] & 0x4000
    except OSError:
        return False
"""

# MicroPython has no call for it. rp2 has an enable bit, written here through its clearing alias.
_STOP_WATCHDOG = {
    "rp2040": "machine.mem32[0x4005B000] = 1 << 30",
    "rp2350": "machine.mem32[0x400DB000] = 1 << 30",
}
_POSTPONE_WATCHDOG = "machine.WDT(timeout=86400000).feed()"


class NoAnswer(UserError):
    """The port opened, but no MicroPython prompt came."""


@dataclass(frozen=True)
class Identity:
    implementation: str
    release: str
    machine: str  # such as "Raspberry Pi Pico W with RP2040"
    mpy_version: int


class Remote:
    """A board that is stopped at its raw REPL. Paths are from its root, with no leading slash."""

    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        self._has_helpers = False
        self.farewell = "machine.reset()"

    def identify(self) -> Identity:
        name, release, machine, mpy = ast.literal_eval(self._transport.exec(_IDENTIFY).decode())
        return Identity(name, release, machine, mpy & 0xFF)

    def stop_watchdog(self, chip: str) -> None:
        """The safe stops its own on Ctrl-C, but another program's would fire in mid-copy."""
        self._transport.exec(f"import machine\n{_STOP_WATCHDOG.get(chip, _POSTPONE_WATCHDOG)}")

    def is_file(self, path: str) -> bool:
        return bool(self._call("_is_file", path))

    def digest(self, path: str) -> str:
        """As `manifest.digest`, worked out on the board."""
        return str(self._call("_digest", path))

    def list(self, folder: str) -> dict[str, bool]:
        """Each path directly in the folder ("" for the root), and whether it is a folder."""
        prefix = f"{folder}/" if folder else ""
        entries = self._transport.fs_listdir(f"/{folder}")
        return {prefix + entry.name: bool(entry.st_mode & 0x4000) for entry in entries}

    def read(self, path: str) -> bytes:
        return bytes(self._transport.fs_readfile(f"/{path}", chunk_size=_CHUNK_BYTES))

    def write(self, path: str, content: bytes, progress: Callable[[int, int], None]) -> None:
        self._transport.fs_writefile(f"/{path}", content, _CHUNK_BYTES, progress)

    def make_folder(self, path: str) -> None:
        self._call("os.mkdir", path)

    def remove(self, path: str) -> None:
        self._call("os.remove", path)

    def remove_folder(self, path: str) -> None:
        self._call("os.rmdir", path)

    def rename(self, old: str, new: str) -> None:
        """Atomic, and replaces `new`."""
        self._call("os.rename", old, new)

    def _call(self, function: str, *paths: str) -> Any:
        if not self._has_helpers:
            self._transport.exec(_DEFINE_HELPERS)
            self._has_helpers = True
        return self._transport.eval(f"{function}({', '.join(repr(f'/{path}') for path in paths)})")


@contextlib.contextmanager
def connect(port: str) -> Iterator[Remote]:
    """Stop whatever the board runs, and restart it afterwards, also after a refusal."""
    # mpremote cannot say why a port does not open, so it is handed one that is open already.
    transport = SerialTransport("loop://")
    transport.serial = link = ports.open_port(port)
    link.timeout = 10
    remote = Remote(transport)
    try:
        _stop_program(transport, port)
        try:
            yield remote
        finally:
            _restart(transport, remote.farewell)
    except _LINK_ERRORS as error:
        raise _explain(port, error) from error
    finally:
        ports.close_port(link)


def _stop_program(transport: SerialTransport, port: str) -> None:
    deadline = time.monotonic() + ANSWER_SECONDS
    while (left := deadline - time.monotonic()) > 0:
        # mpremote sends one Ctrl-C, which a board that is starting up misses, and prints its input.
        with contextlib.suppress(TransportError), contextlib.redirect_stdout(io.StringIO()):
            transport.enter_raw_repl(timeout_overall=min(left, _TRY_SECONDS))
            return
    raise NoAnswer(
        f"No MicroPython answers on {port}. If this is a safe, unplug it, hold MENU as you plug "
        "it in, let go, and try again."
    )


def _restart(transport: SerialTransport, farewell: str) -> None:
    with contextlib.suppress(*_LINK_ERRORS):
        # Ctrl-C abandons a command that was cut short, and Ctrl-A brings a fresh prompt.
        transport.serial.write(b"\x03\x01")
        transport.read_until(1, b"raw REPL; CTRL-B to exit\r\n", timeout_overall=_TRY_SECONDS)
        transport.exec_raw_no_follow(f"import machine, time\ntime.sleep_ms(100)\n{farewell}")


def _explain(port: str, error: Exception) -> UserError:
    said = error.error_output if isinstance(error, TransportExecError) else ""
    if getattr(error, "errno", None) == 28 or said.rstrip().endswith(("OSError: 28", "ENOSPC")):
        return UserError(
            "The board's flash is full. Remove some of your own files with Thonny or "
            "`mpremote rm`, and run this again."
        )
    if said:
        return UserError(f"The board on {port} reported an error:\n{said.strip()}")
    return UserError(
        f"The board on {port} stopped answering ({error}). Check the cable and run this again."
    )
