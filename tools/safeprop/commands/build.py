from pathlib import Path

import click

from safeprop.boards import Board, board_option
from safeprop.build import write_build


@click.command()
@board_option()
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A new folder, or one that holds an earlier build.",
)
def command(board: Board, out: Path) -> None:
    """Write the files for the board's root, precompiled."""
    files = write_build(board, out)
    size = sum(map(len, files.values()))
    click.echo(f"Built {board.name} in {out}: {len(files)} files, {size / 1000:.0f} kB.")
