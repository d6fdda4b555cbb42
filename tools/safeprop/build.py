"""Makes the files that go in a board's root."""

import functools
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from safeprop import paths
from safeprop.boards import Board
from safeprop.errors import UserError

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
    for name, source in sources.items():
        if name == "main.py":  # MicroPython runs it only as source
            files[name] = source.replace(b"\r\n", b"\n")
        else:
            files[name.removesuffix(".py") + ".mpy"] = _compile(name, source)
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
            if not any(file.parent.iterdir()):
                file.parent.rmdir()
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
        if path.is_symlink() or not path.is_file() or not _is_ours(name, path, files):
            raise UserError(
                f"{out} holds {name}, which is not from a Safeprop build, so nothing was written. "
                "Give --out a new or empty folder, or move that file away."
            )
        found.append(path)
    return found


def _is_ours(name: str, path: Path, files: dict[str, bytes]) -> bool:
    if name in (TICKS_LICENCE, "main.py"):
        return path.read_bytes() == files.get(name)
    if name == "adafruit_ticks.mpy" or (name.startswith("safe/") and name.endswith(".mpy")):
        content = path.read_bytes()
        return content.startswith(_MPY_MAGIC) and f"{name[:-4]}.py".encode() in content
    return False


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
