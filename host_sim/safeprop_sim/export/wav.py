"""What the buzzer plays, as a WAV file."""

import wave
from collections.abc import Sequence
from itertools import pairwise
from math import pi, sin
from typing import IO

from safeprop_sim.rig import Event

_RATE = 22_050
_SILENCE = 128  # 8-bit samples are unsigned
_LOUDEST = 60


def _square(hz: int, duty: int, count: int) -> bytes:
    # A narrow pulse is quieter by its fundamental. Harmonics past half the rate would alias.
    level = _LOUDEST * sin(pi * duty / 65536)
    harmonics = range(1, min(40, _RATE // 2 // hz) + 1, 2)
    cycle = [sum(sin(2 * pi * n * phase / 256) / n for n in harmonics) for phase in range(256)]
    table = bytes(_SILENCE + round(level * sample) for sample in cycle)
    return bytes(table[index * hz * 256 // _RATE & 255] for index in range(count))


def write_wav(events: Sequence[Event], end_us: int, file: IO[bytes]) -> None:
    """The file keeps the trace's time, silences included."""
    tones = [event for event in events if event["kind"] == "tone"]
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, _RATE, end_us * _RATE // 10**6, "NONE", ""))
        for tone, after in pairwise([{"us": 0, "hz": 0}, *tones, {"us": end_us}]):
            count = after["us"] * _RATE // 10**6 - tone["us"] * _RATE // 10**6
            if tone["hz"]:
                sound.writeframesraw(_square(tone["hz"], tone["duty"], count))
            else:
                sound.writeframesraw(bytes([_SILENCE]) * count)
