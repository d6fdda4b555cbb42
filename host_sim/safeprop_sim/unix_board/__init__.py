"""MicroPython's unix port, dressed as a board on a loopback socket. Needs a pty."""

from safeprop_sim.unix_board.bridge import UnixBoard

__all__ = ["UnixBoard"]
