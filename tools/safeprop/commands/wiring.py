from pathlib import Path

import click

from safeprop.boards import Board, board_option
from safeprop.wiring import write_wiring


@click.command()
@board_option()
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where to write."
)
def command(board: Board, out: Path) -> None:
    """Draw the wiring diagram, parts list and front panel."""
    for path in write_wiring(board, out):
        click.echo(path)
