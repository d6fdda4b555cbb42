"""Finds a board file, follows its `extends` and makes a checked Board."""

import os
from dataclasses import MISSING, fields, replace
from pathlib import Path
from typing import Any

from safeprop import paths
from safeprop.boards.board import Board
from safeprop.boards.checks import find_fault
from safeprop.boards.models import MODELS
from safeprop.boards.reader import read_settings
from safeprop.boards.settings import board_name, match_name
from safeprop.errors import UserError, suggest


def shipped_boards() -> list[str]:
    return list(MODELS)


def load_board(name_or_path: str | Path) -> Board:
    """A shipped board by its name, or a maker's file. A fault in it raises UserError."""
    path = _find(str(name_or_path))
    settings, makers_files, files = _inherit(path)
    if "model" not in settings:
        raise UserError(
            f'{path}: it does not say which board it is for. Put extends = "pico" at the top, '
            f"or another of: {', '.join(MODELS)}."
        )
    if "latch.type" not in makers_files and any(key.startswith("latch.") for key in makers_files):
        raise UserError(
            f"{path}: latch.type is missing, so the latch would stay off. "
            'Under [latch], write type = "servo", "solenoid" or "none".'
        )
    usual, _, _ = _inherit(_shipped_file(settings["model"]))
    # A file without `extends` need not describe the parts that it lacks.
    spare = {key: usual[key] for key in ("latch.pin", "battery.pin", "battery.low_mv")}
    board = _board(path, spare | settings)
    if fault := find_fault(board, _board(path, usual)):
        raise UserError(f"{makers_files.get(fault.key, path)}: {fault.key}: {fault.message}")
    return replace(board, files=tuple(files))


def _board(path: Path, settings: dict[str, Any]) -> Board:
    values = {key.replace(".", "_"): value for key, value in settings.items()}
    values["name"] = values.get("name") or board_name(path.stem) or "custom"
    missing = [
        field.name.replace("_", ".", 1)
        for field in fields(Board)
        if field.default is MISSING and field.name not in values
    ]
    if missing:
        raise UserError(
            f"{path}: it does not give {', '.join(missing)}. Add what is missing, or start from "
            f'the usual pins with extends = "{settings["model"]}".'
        )
    return Board(**values)


def _shipped_file(name: str) -> Path:
    return paths.BOARDS / f"{name}.toml"


def _find(reference: str, child: Path | None = None) -> Path:
    """The file that `--board` names, or that the `extends` of `child` names."""
    if name := match_name(reference, shipped_boards()):
        return _shipped_file(name)
    path = Path(os.path.expanduser(reference.replace("\\", "/") if child else reference))
    if child:
        path = child.parent / path
    # Notepad adds .txt to a name unless it is told not to.
    for suffix in ("", ".toml", ".txt"):
        if found := _file_in_any_case(Path(f"{path}{suffix}")):
            return found
    if os.path.exists(path) and reference and not child:
        return path  # a pipe can be read, and a folder gets the reader's own message
    where = f"{child}: extends" if child else "--board"
    if path.suffix or len(Path(reference).parts) > 1:
        raise UserError(f"{where}: there is no board file {path}. Check the name and folder.")
    raise UserError(
        f"{where}: there is no board or file called {reference!r}. "
        f"{suggest(reference.lower(), shipped_boards())}"
    )


def _file_in_any_case(path: Path) -> Path | None:
    if os.path.isfile(path):
        return path
    try:
        alike = [file for file in path.parent.iterdir() if file.name.lower() == path.name.lower()]
    except OSError:
        return None
    return alike[0] if len(alike) == 1 and alike[0].is_file() else None


def _inherit(path: Path) -> tuple[dict[str, Any], dict[str, Path], list[Path]]:
    """The settings laid over those that it extends, where the maker wrote each, and every file."""
    makers_files: dict[str, Path] = {}
    chain = [path]
    settings: dict[str, Any] = {}
    while True:
        own = read_settings(chain[-1])
        parent = own.pop("extends", None)
        own.pop("format", None)
        if len(chain) > 1:
            own.pop("name", None)
        for part in ("lamps", "battery"):  # to describe a part is to have one
            if any(key.startswith(f"{part}.") for key in own):
                own.setdefault(f"{part}.enabled", True)
        settings = own | settings
        if chain[-1].parent != paths.BOARDS or chain[-1].stem not in MODELS:
            makers_files = dict.fromkeys(own, chain[-1]) | makers_files
        if parent is None:
            return settings, makers_files, chain
        chain.append(_find(parent, chain[-1]))
        if any(chain[-1].samefile(earlier) for earlier in chain[:-1]):
            raise UserError(
                f"{path}: extends goes round in a loop: {' -> '.join(p.name for p in chain)}. "
                f'Make {chain[-2].name} extend a shipped board, such as "pico".'
            )
