"""The safeprop command: board files, building, flashing and wiring."""

__version__ = "0.1.0"
