"""Writes docs/wiring from the board files: `make wiring`."""

import argparse
from dataclasses import replace
from pathlib import Path

from safeprop import paths
from safeprop.boards import load_board, shipped_boards
from safeprop.wiring import wiring_files
from safeprop.wiring.pen import MARK

FOLDER = paths.ROOT / "docs" / "wiring"

_SHARED = ("panel.svg", "key-slot.svg")  # the same for every board here
_LINKS = {
    "diagram": "wiring.svg",
    "connections": "connections.md",
    "parts": "parts.md",
    "Wokwi": "diagram.json",
}


def pages() -> dict[str, str]:
    """Each path under docs/wiring, with its text."""
    boards = [load_board(name) for name in shipped_boards()]
    for latch in ("servo", "solenoid"):
        boards.append(replace(boards[0], name=f"pico-{latch}", latch_type=latch))
    files = {}
    index = (
        f"<!-- {MARK} -->\n# Wiring\n\n"
        "`make wiring` draws these from the board files. For a board file of your own, run\n"
        "`safeprop wiring --board FILE --out DIR`.\n\n| Board | Files |\n| --- | --- |\n"
    )
    for board in boards:
        for name, text in wiring_files(board).items():
            files[name if name in _SHARED else f"{board.name}/{name}"] = text
        latch = "" if board.latch_type == "none" else f" with a {board.latch_type} latch"
        links = ", ".join(f"[{word}]({board.name}/{name})" for word, name in _LINKS.items())
        index += f"| {board.hardware.title}{latch} | {links} |\n"
    index += (
        "\nTo print at full size: the [front panel](panel.svg) and a [key slot](key-slot.svg).\n"
    )
    return files | {"README.md": index}


def stale(folder: Path) -> list[str]:
    """The files that are missing, out of date, or generated once and no longer wanted."""
    found = {
        path.relative_to(folder).as_posix(): path.read_text("utf-8", errors="replace")
        for path in folder.rglob("*")
        if path.is_file()
    }
    wanted = pages()
    leftover = [name for name, text in found.items() if name not in wanted and MARK in text]
    return sorted(leftover + [name for name, text in wanted.items() if found.get(name) != text])


def update(folder: Path) -> list[str]:
    wanted, changed = pages(), stale(folder)
    for name in changed:
        path = folder / name
        if name in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(wanted[name].encode())
        else:
            path.unlink()
    return changed


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"docs/wiring: {len(update(FOLDER))} files changed.")
