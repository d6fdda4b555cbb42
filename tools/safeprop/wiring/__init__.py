"""Everything that a maker needs at the bench, drawn from a board file."""

from pathlib import Path

from safeprop.boards import Board
from safeprop.errors import UserError
from safeprop.wiring.circuit import Circuit
from safeprop.wiring.diagram import wiring_svg
from safeprop.wiring.panel import key_slot_svg, panel_svg
from safeprop.wiring.pen import MARK
from safeprop.wiring.tables import connections_md, parts_md
from safeprop.wiring.wokwi import diagram_json


def wiring_files(board: Board) -> dict[str, str]:
    """Each file's name, with its text."""
    circuit = Circuit(board)
    return {
        "wiring.svg": wiring_svg(circuit),
        "connections.md": connections_md(circuit),
        "parts.md": parts_md(circuit),
        "diagram.json": diagram_json(circuit),
        "panel.svg": panel_svg(board),
        "key-slot.svg": key_slot_svg(),
    }


def write_wiring(board: Board, out: Path) -> list[Path]:
    """Write the files into `out`, over earlier ones but never over somebody's own."""
    files = {out / name: text for name, text in wiring_files(board).items()}
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. Give --out a folder.")
    for path in files:
        if path.is_symlink() or (path.exists() and MARK.encode() not in path.read_bytes()):
            raise UserError(
                f"{path} is not from Safeprop, so nothing was written. "
                "Move it away, or give --out another folder."
            )
    out.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        path.write_bytes(text.encode())
    return list(files)
