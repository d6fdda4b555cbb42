"""The list on a board of what Safeprop wrote there, by which it knows its own files later."""

import hashlib
import json
from collections.abc import Mapping

from safeprop.boards import Board
from safeprop.build import MAIN, board_files

MANIFEST = "safe/manifest.json"
DATA_FOLDER = "safe-data"

# Each path has more than one digest while an upgrade is under way.
Manifest = dict[str, list[str]]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def describe(files: Mapping[str, bytes]) -> Manifest:
    return {name: [digest(content)] for name, content in files.items()}


def encode(manifest: Manifest) -> bytes:
    return json.dumps(manifest, sort_keys=True, separators=(",", ":")).encode()


def decode(content: bytes) -> Manifest:
    """A damaged manifest claims nothing, so the worst it causes is a question."""
    try:
        claims = json.loads(content)
    except ValueError:
        return {}
    if not isinstance(claims, dict) or MAIN not in claims:
        return {}
    return {name: known for name, known in claims.items() if isinstance(known, list)}


def files_to_install(board: Board) -> dict[str, bytes]:
    """The build and its manifest, with main.py last: nothing runs until all the rest is there."""
    files = board_files(board)
    manifest = encode(describe(files))
    main = files.pop(MAIN)
    return {**files, MANIFEST: manifest, MAIN: main}
