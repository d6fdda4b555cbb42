import json
import shlex
import sys
from pathlib import Path

import click

from safeprop import __version__
from safeprop.boards import Board, board_option
from safeprop.errors import UserError
from safeprop.flashing.manifest import MANIFEST, files_to_install


@click.command()
@board_option(default=None)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A new folder, or one that holds an earlier package.",
)
def command(board: Board, out: Path) -> None:
    """Write a package for `mpremote mip install`."""
    files = files_to_install(board)
    if out.exists() and any(out.iterdir()) and not (out / "files" / MANIFEST).is_file():
        raise UserError(f"{out} holds other files. Give --out a new or empty folder.")
    for name, content in files.items():
        path = out / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    package = {"version": __version__, "urls": [[name, f"files/{name}"] for name in files]}
    index = out / "package.json"
    index.write_text(json.dumps(package, indent=1) + "\n")
    path_text = index.as_posix()  # mpremote refuses backslashes
    quoted = f'"{path_text}"' if sys.platform == "win32" else shlex.quote(path_text)
    click.echo("Install it with this command, which replaces any main.py on the board:")
    click.echo(f"  mpremote mip install --target / {quoted} + reset")
