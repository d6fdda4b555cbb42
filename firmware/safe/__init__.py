"""The firmware of the safe."""

import sys

# MicroPython searches the flash at every import of a built-in module, unless it is listed here.
if sys.implementation.name == "micropython":
    for _name in ("machine", "os", "struct", "time"):
        sys.modules[_name] = __import__(_name)
