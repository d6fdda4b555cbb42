"""Board files: the one description of a safe's wiring, from which everything else is made."""

from safeprop.boards.board import Board
from safeprop.boards.loader import load_board, shipped_boards
from safeprop.boards.option import board_option

__all__ = ["Board", "board_option", "load_board", "shipped_boards"]
