"""Unpredictable bytes for a shuffle."""

import os
from time import ticks_cpu


def gather() -> bytes:
    # The instant of a player's press backs up a generator that is weak with the radio off.
    return os.urandom(16) + str(ticks_cpu()).encode()
