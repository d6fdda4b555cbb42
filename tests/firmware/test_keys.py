from itertools import permutations

import pytest

from timing import start, wait_until


@pytest.mark.parametrize("order", list(permutations([1, 2, 3, 4]))[::5])
def test_four_keys_win_in_any_order(safe, order):
    safe.start(minutes=15)
    safe.wait(seconds=61)
    for count, key in enumerate(order):
        assert safe.running
        safe.insert(key)
        assert safe.lamps == sorted(order[: count + 1])
    safe.wait(minutes=1)
    assert (safe.state, safe.display) == ("won", "13:59")


def test_a_key_taken_out_no_longer_counts(safe):
    safe.start(minutes=15)
    safe.insert(1, 2, 3)
    safe.remove(1)
    safe.insert(4)
    assert safe.running
    assert safe.lamps == [2, 3, 4]


def test_keys_cannot_win_while_paused_but_do_on_resuming(safe):
    safe.start()
    safe.wait(seconds=5)
    safe.press("start")
    safe.insert(1, 2, 3, 4)
    safe.wait(seconds=30)
    assert safe.state == "paused"
    safe.press("start")
    assert (safe.state, safe.display) == ("won", "29:55")


@pytest.mark.parametrize("bounce_ms", [0, 10])
@pytest.mark.parametrize(
    ("early_ms", "verdict"), [(30, "won"), (8, "won"), (2, "won"), (-2, "lost")]
)
def test_a_close_finish_goes_by_when_the_switch_closed(safe, early_ms, verdict, bounce_ms):
    deadline = start(safe, 1)
    safe.insert(1, 2, 3)
    wait_until(safe, deadline - early_ms)
    safe.bounce_ms = bounce_ms
    safe.insert(4)
    safe.wait(100)
    assert (safe.state, safe.display) == (verdict, "00:01" if verdict == "won" else "00:00")


@pytest.mark.parametrize(("keys_in", "latest_ms"), [((1, 2, 3), 35), ((1, 2), 3)])
def test_the_alarm_waits_only_for_a_fourth_key(safe, keys_in, latest_ms):
    deadline = start(safe, 1)
    safe.insert(*keys_in)
    wait_until(safe, deadline - 3)
    for _ in range(20):  # a contact that never settles
        safe.rig.pulse("key4", 2)
        safe.wait(2)
    assert safe.state == "lost"
    assert -1 <= safe.tones(deadline - 3)[0].start_ms - deadline <= latest_ms


def test_keys_do_not_change_a_result(safe):
    deadline = start(safe, 1)
    wait_until(safe, deadline + 100)
    safe.insert(1, 2, 3, 4)
    assert safe.state == "lost"


def test_a_chattering_key_is_one_event_each_way(safe):
    safe.start()
    safe.wait(1000)
    began = safe.now_ms
    safe.bounce_ms = 10
    safe.insert(2)
    safe.wait(300)
    safe.remove(2)
    assert [event["lit"] for event in safe.events("lamps", began)] == [[2], []]
    assert len(safe.tones(began)) == 1


@pytest.mark.parametrize("switch", ["key1", "start", "menu", "down"])
@pytest.mark.parametrize("period_ms", [6, 12, 13, 50])
def test_spikes_are_never_an_input_whatever_their_rhythm(safe, switch, period_ms):
    for _ in range(100):
        safe.rig.pulse(switch, 2)
        safe.wait(period_ms - 2)
    assert (safe.shown(), safe.tones(), safe.events("lamps")) == (["30:00"], [], [])


def test_a_steady_change_counts_within_15_ms(safe):
    safe.start()
    for closed in [True, False] * 20:
        safe.wait(137.3)
        moved_us = safe.rig.now_us
        safe.move("key3", closed)
        safe.wait(40)
        assert 0 < safe.last("lamps")["us"] - moved_us <= 15_000


@pytest.mark.parametrize("jammed", ["key1", "down", "up", "start"])
@pytest.mark.parametrize("since_power_on", [True, False])
def test_one_jammed_switch_leaves_the_menu_within_reach(safe, jammed, since_power_on):
    safe.move(jammed, True)
    if since_power_on:
        safe.power_cycle()
    safe.wait(3000)
    if safe.running:
        safe.hold("menu", 2000)
    safe.press("menu", "menu")
    safe.wait(2000)
    assert safe.display == "UoL3"


def test_a_jammed_down_does_not_undo_up(safe):
    safe.move("down", True)
    safe.wait(10_000)
    safe.press("up")
    safe.wait(2000)
    assert safe.display == "15:00"


def test_down_and_up_together_stand_in_for_menu(safe):
    safe.move("down", True)
    safe.wait(20)
    safe.press("up")
    safe.move("down", False)
    safe.wait(50)
    assert safe.shown() == ["30:00", "AL 3"]
