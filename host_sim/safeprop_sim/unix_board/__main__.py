"""`python -m safeprop_sim.unix_board FOLDER`: a board to try the tools on."""

import contextlib
from pathlib import Path

import click

from safeprop.boards import Board, board_option
from safeprop_sim.unix_board import UnixBoard


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@board_option()
@click.option("--port", type=click.IntRange(0, 65535), default=4000, show_default=True)
def main(folder: Path, board: Board, port: int) -> None:
    """Serve real MicroPython with simulated pins on loopback. FOLDER is the board's flash.

    Any program on this computer can connect, and run code as you.
    """
    with UnixBoard(folder, board.config(), port=port) as served:
        click.echo(f"A board is at --port {served.url}. Ctrl-C unplugs it.")
        with contextlib.suppress(KeyboardInterrupt):
            served.wait()


if __name__ == "__main__":
    main()
