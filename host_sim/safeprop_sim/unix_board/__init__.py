"""MicroPython's unix port, dressed as a board on a loopback socket. Needs Linux or macOS."""

from safeprop_sim.unix_board.bridge import UnixBoard

__all__ = ["UnixBoard"]
