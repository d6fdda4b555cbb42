"""Builds the static site: the panel over the firmware, on MicroPython's WebAssembly build."""
