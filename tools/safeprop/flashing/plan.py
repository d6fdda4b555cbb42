"""Looks at a board's files and works out what an install has to change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from safeprop.build import MAIN
from safeprop.flashing import manifest
from safeprop.flashing.manifest import DATA_FOLDER, MANIFEST, Manifest
from safeprop.flashing.remote import Remote

PACKAGE = "safe"
SCRATCH = f"{PACKAGE}/incoming.part"

_CONFIG = f"{PACKAGE}/config.mpy"


@dataclass(frozen=True)
class Plan:
    keep: dict[str, str]  # the owner's files that are in the way, and the names they move to
    remove: list[str]  # Safeprop's own, which this version no longer has
    remove_folders: list[str]  # left with nothing in them, deepest first
    write: list[str]  # in order
    folders: list[str]  # to make, parents first
    claims: Manifest  # what is Safeprop's at any moment of the install


def make_plan(remote: Remote, files: Mapping[str, bytes]) -> Plan:
    entries = remote.list("")
    unlisted = [PACKAGE] if entries.get(PACKAGE) else []
    while unlisted:
        inside = remote.list(unlisted.pop())
        entries |= inside
        unlisted += [path for path, is_folder in inside.items() if is_folder]
    present = {path for path, is_folder in entries.items() if not is_folder}

    known = manifest.decode(remote.read(MANIFEST)) if MANIFEST in present else {}
    digests = {path: remote.digest(path) for path in sorted(present & {*files, *known})}
    wanted = {path: manifest.digest(content) for path, content in files.items()}
    # A safe that was copied on by hand has no manifest, but it has its wiring.
    was_safe = bool(known) or (_CONFIG in present and b"KEY_PINS" in remote.read(_CONFIG))
    # Bytecode here counts as Safeprop's from now on, so anyone else's has to move.
    bytecode = {
        path
        for path in present
        if path.endswith(".mpy") and (path in files or path.startswith(f"{PACKAGE}/"))
    }

    def is_ours(path: str) -> bool:
        if path in digests and digests[path] in (wanted.get(path), *known.get(path, ())):
            return True
        if path in (MANIFEST, SCRATCH):
            return was_safe or path == SCRATCH
        return was_safe and path in bytecode

    ours = {path for path in present if is_ours(path)}
    folders = _parents(files) | {DATA_FOLDER}
    remove = sorted(ours - files.keys())
    occupied = folders | _parents(present.difference(remove))
    inner = {path for path in entries.keys() - present if path.startswith(f"{PACKAGE}/")}
    emptied = inner - occupied if was_safe else set()

    # An import takes a folder first, then a .py, and only then a .mpy.
    modules = [path.removesuffix(".mpy") for path in files if path.endswith(".mpy")]
    in_the_way = (
        (entries.keys() & {*files, *(f"{module}.py" for module in modules)})
        | {module for module in modules if entries.get(module)}
        | (present & folders)
        | bytecode
    ) - (ours | emptied)
    in_the_way = {path for path in in_the_way if not _parents([path]) & in_the_way}

    write = [path for path in files if digests.get(path) != wanted[path]]
    if MAIN not in write and (write or remove or in_the_way):
        write.append(MAIN)
    claims = {path: [digests[path]] for path in ours & digests.keys()}
    for path, digest in wanted.items():
        claims.setdefault(path, []).append(digest)
    del claims[MANIFEST]
    return Plan(
        keep={path: _spare_name(path, entries) for path in sorted(in_the_way)},
        remove=remove,
        remove_folders=sorted(emptied, reverse=True),
        write=write,
        folders=sorted(folder for folder in folders if not entries.get(folder)),
        claims=claims,
    )


def _parents(paths: Iterable[str]) -> set[str]:
    return {str(parent) for path in paths for parent in PurePosixPath(path).parents} - {"."}


def _spare_name(path: str, taken: Mapping[str, bool]) -> str:
    name, number = f"{path}.bak", 1
    while name in taken:
        number += 1
        name = f"{path}.bak{number}"
    return name
