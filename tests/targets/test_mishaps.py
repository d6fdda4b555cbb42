"""What needs a target that can place an edge exactly, stall the processor or cut the power."""

from itertools import pairwise

import pytest

from safeprop_sim.rig import Ability


def start_and_go_to(safe, seconds_left):
    """Returns when time will run out, to within the debouncing of START."""
    deadline_ms = safe.now_ms + 30 * 60_000
    safe.start()
    safe.skip(deadline_ms - safe.now_ms - seconds_left * 1000)
    return deadline_ms


def test_the_last_minutes_beeps_are_a_second_apart(safe):
    safe.rig.require(Ability.EXACT_TIME)
    start_and_go_to(safe, 20.5)
    since_ms = safe.now_ms
    safe.wait(seconds=9)
    beeps = safe.beeps(since_ms)
    gaps = [later.start_ms - beep.start_ms for beep, later in pairwise(beeps)]
    assert gaps == pytest.approx([1000] * 8, abs=3)
    assert [beep.length_ms for beep in beeps] == pytest.approx([80] * 9, abs=3)


def test_a_bouncing_key_sounds_once(safe):
    safe.start()
    safe.wait(300)
    since_ms = safe.now_ms
    safe.bounce_ms = 10
    safe.insert(1)
    safe.wait(300)
    safe.remove(1)
    assert len(safe.tones(since_ms)) == 1


def test_a_spike_is_not_a_press(safe):
    safe.rig.require(Ability.EXACT_TIME)
    safe.rig.pulse("start", 2)
    safe.wait(200)
    assert safe.state == "ready"


def test_a_fourth_key_that_closes_just_in_time_wins(safe):
    safe.rig.require(Ability.EXACT_TIME)
    start_and_go_to(safe, 2.5)
    safe.insert(1, 2, 3)
    safe.wait(800)
    two_seconds_left_ms = safe.beeps(safe.now_ms - 800)[0].start_ms
    safe.wait(two_seconds_left_ms + 2000 - 4 - safe.now_ms)
    safe.insert(4)
    safe.wait(200)
    assert safe.state == "won"


def test_a_stall_across_the_deadline_still_loses_at_zero(safe):
    start_and_go_to(safe, 1.2)
    safe.rig.stall(3200)
    safe.wait(3400)
    assert (safe.state, safe.display.replace(".", ":")) == ("lost", "00:00")
    assert safe.sounding


def test_a_hang_is_restarted_with_the_game_intact(safe):
    start_and_go_to(safe, 600)
    safe.wait(2500)
    safe.rig.stall(8000)
    safe.wait(8200)
    assert [event["cause"] for event in safe.events("reset")] == ["watchdog"]
    assert safe.state == "paused"
    assert "09:58" <= safe.display.replace(".", ":") <= "10:03"


def test_the_chosen_time_outlasts_a_power_cut(safe):
    safe.press("down")
    safe.wait(seconds=1)
    safe.power_cycle()
    assert safe.display.replace(".", ":") == "22:00"
