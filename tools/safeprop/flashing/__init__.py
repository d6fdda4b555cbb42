"""Puts MicroPython and the safe on a board, or into a file for one."""
