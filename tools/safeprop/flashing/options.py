"""Options that the commands which work on a board share."""

from pathlib import Path

import click

port_option = click.option(
    "--port",
    metavar="PORT",
    help="Such as /dev/ttyACM0, COM3 or a pyserial URL. Needed only with several boards.",
)
micropython_option = click.option(
    "--micropython",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="MicroPython's .uf2 or .bin. Without it, the official release is downloaded.",
)
