import re

import click

from safeprop import ports
from safeprop.flashing import remote
from safeprop.flashing.manifest import DATA_FOLDER
from safeprop.flashing.options import port_option

_LOG = f"{DATA_FOLDER}/crash.txt"


@click.command()
@port_option
def command(port: str | None) -> None:
    """Print the safe's crash log, and restart it."""
    with remote.connect(ports.find_port(port)) as board:
        log = board.read(_LOG) if board.is_file(_LOG) else b""
    # Damaged flash can hold anything, and a terminal would obey control codes.
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", log.decode(errors="replace")).strip()
    click.echo(text or "The safe has logged no crash.")
