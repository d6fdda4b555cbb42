"""Makes the files that go in a board's root."""

import functools
import subprocess
import tempfile
import zlib
from pathlib import Path

import mpy_cross

from safeprop import paths
from safeprop.boards import Board
from safeprop.errors import UserError

MAIN = "main.py"
CONFIG = "safe/config.py"
TICKS = "adafruit_ticks.py"
TICKS_LICENCE = "adafruit_ticks.LICENSE"

_MPY_MAGIC = b"M\x06"


def config_source(board: Board) -> str:
    """The firmware's `safe.config` module for this board."""
    return "".join(f"{name} = {value!r}\n" for name, value in board.config().items())


def board_files(board: Board) -> dict[str, bytes]:
    """Each path under the board's root, with its content. The same sources give the same bytes."""
    sources = {
        file.relative_to(paths.FIRMWARE).as_posix(): file.read_bytes()
        for file in paths.FIRMWARE.rglob("*.py")
    }
    sources = {name: text for name, text in sources.items() if "/." not in f"/{name}"}
    sources[CONFIG] = config_source(board).encode()
    sources[TICKS] = paths.ticks_file(TICKS).read_bytes()
    files = {TICKS_LICENCE: paths.ticks_file("LICENSE").read_bytes()}
    if MAIN in sources:  # MicroPython runs it only as source
        files[MAIN] = sources.pop(MAIN).replace(b"\r\n", b"\n")
    for name, source in sources.items():
        # No traceback shows the config's source name, so it can vouch for this build's main.py.
        label = f"{name} {_stamp(files.get(MAIN, b''))}" if name == CONFIG else name
        files[name.removesuffix(".py") + ".mpy"] = _compile(label, source)
    return dict(sorted(files.items()))


def write_build(board: Board, out: Path) -> dict[str, bytes]:
    """Make `out` hold exactly the board's files, and return them.

    The folder is copied whole to a board, so it can hold no list of what a build wrote, and one
    with anybody else's files in it is refused before anything changes.
    """
    files = board_files(board)
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. Give --out a new or empty folder.")
    earlier = _earlier_build(out, files)
    for file in earlier:
        if file.relative_to(out).as_posix() not in files:
            file.unlink()
            for folder in file.relative_to(out).parents[:-1]:
                if not any((out / folder).iterdir()):
                    (out / folder).rmdir()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    return files


def _earlier_build(out: Path, files: dict[str, bytes]) -> list[Path]:
    """The files in `out`, once it is sure that a build wrote every one."""
    found = []
    for path in out.rglob("*"):
        if path.name in (".DS_Store", "Thumbs.db", "desktop.ini"):  # left by looking at a folder
            continue
        if path.is_dir() and not path.is_symlink():
            continue
        name = path.relative_to(out).as_posix()
        if path.is_symlink() or not path.is_file() or not _is_ours(out, name, files):
            raise UserError(
                f"{out} holds {name}, which is not from a Safeprop build, so nothing was written. "
                "Give --out a new or empty folder, or move that file away."
            )
        found.append(path)
    return found


def _is_ours(out: Path, name: str, files: dict[str, bytes]) -> bool:
    in_package = name.startswith("safe/") and name.endswith(".mpy")
    if not in_package and name not in files:
        return False
    content = (out / name).read_bytes()
    if name in files and files[name].startswith(content):  # whole, or cut short by a full disk
        return True
    if name == MAIN:
        config = out / CONFIG.replace(".py", ".mpy")
        return config.is_file() and _stamp(content).encode() in config.read_bytes()
    if name == TICKS_LICENCE:
        return b"Adafruit" in content
    return content.startswith(_MPY_MAGIC) and name.replace(".mpy", ".py").encode() in content


def _stamp(main: bytes) -> str:
    """Tells the main.py of an older build from one that somebody has edited."""
    return f"{zlib.crc32(main):08x}"


@functools.cache
def _compile(name: str, source: bytes) -> bytes:
    """Bytecode that names its source as the board would, so that no host path gets in."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source)
        process = mpy_cross.run(
            *("-s", name, "-o", "out.mpy", "in.py"),
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output = process.communicate()[0].decode(errors="replace")
        if process.returncode:
            detail = output.replace("in.py", name).strip()
            raise UserError(f"MicroPython cannot compile {name}:\n{detail}")
        return Path(folder, "out.mpy").read_bytes()
