"""The `--board` option that the commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from safeprop.boards.board import Board
from safeprop.boards.loader import load_board

Command = TypeVar("Command", bound=Callable[..., Any])


def board_option(default: str | None = "pico") -> Callable[[Command], Command]:
    """Passes the command a checked `board: Board`. With no default, the option is required."""
    presence: dict[str, Any] = {"default": default} if default else {"required": True}
    return click.option(
        "--board",
        metavar="NAME|FILE",
        show_default=True,
        callback=_load,
        help="A board from `safeprop boards`, or your own board file.",
        **presence,
    )


def _load(_context: click.Context, _option: click.Parameter, value: str) -> Board:
    return load_board(value)
