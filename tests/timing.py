"""The cues that the rules ask for, and ways to reach a moment of a simulated game."""

import pytest

TOLERANCE_MS = 3


def cues(minutes):
    """(seconds left, beeps) for a whole game, from the table in the players' guide."""
    on_minutes = [(m * 60, 2 if m % 5 == 0 else 1) for m in range(minutes - 1, 1, -1)]
    last_minute = [(s, 1) for s in range(60, 10, -1)] + [(s, 2) for s in range(10, 0, -1)]
    return [cue for cue in on_minutes + last_minute if cue[0] < minutes * 60]


def beep_times(minutes, deadline_ms):
    return [
        deadline_ms - left * 1000 + 160 * n for left, beeps in cues(minutes) for n in range(beeps)
    ]


def assert_beeps_at(beeps, times_ms):
    assert [beep.start_ms for beep in beeps] == pytest.approx(times_ms, abs=TOLERANCE_MS)
    assert [beep.length_ms for beep in beeps] == pytest.approx([80] * len(beeps), abs=TOLERANCE_MS)


def start(safe, minutes):
    """Start a game, and return when it will end: the start sound marks its beginning."""
    safe.set_minutes(minutes)
    safe.wait(500)
    pressed_ms = safe.now_ms
    safe.press("start")
    return safe.tones(pressed_ms)[0].start_ms + minutes * 60_000


def wait_until(safe, ms):
    safe.wait(ms - safe.now_ms)


def turn_to(safe, label):
    """Tap MENU until a page comes up."""
    for _ in range(10):
        safe.press("menu")
        if safe.display.startswith(label):
            return
    pytest.fail(f"the menu has no page {label}")
