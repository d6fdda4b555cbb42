"""The fake chip and parts. This folder also runs on MicroPython, so it keeps to that subset."""
