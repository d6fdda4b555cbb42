import pytest


def test_a_new_safe_shows_thirty_minutes_with_no_splash_or_sound(safe):
    safe.wait(3000)
    assert safe.shown() == ["30:00"]
    assert safe.tones() == []


def test_taps_step_through_the_presets_and_stop_at_the_ends(safe):
    seen = []
    for button in ["up", "down", "down", "down", "up", "up"]:
        safe.press(button)
        seen.append(safe.display)
    assert seen == ["30:00", "22:00", "15:00", "15:00", "22:00", "30:00"]


@pytest.mark.parametrize(
    ("minutes", "button", "expected"),
    [
        (25, "down", "22:00"),
        (25, "up", "30:00"),
        (40, "down", "30:00"),
        (40, "up", "40:00"),
        (5, "up", "15:00"),
        (5, "down", "05:00"),
    ],
)
def test_a_tap_goes_from_any_time_to_the_next_preset(safe, minutes, button, expected):
    safe.set_minutes(minutes)
    safe.press(button)
    assert safe.display == expected


def test_a_tap_acts_on_release(safe):
    safe.move("down", True)
    safe.wait(400)
    assert safe.display == "30:00"
    safe.move("down", False)
    safe.wait(50)
    assert safe.display == "22:00"


def test_holding_steps_by_minutes_five_times_a_second(safe):
    safe.hold("up", 500)
    assert safe.display == "31:00"
    safe.hold("up", 2600)
    assert safe.display == "42:00"


@pytest.mark.parametrize(("button", "limit"), [("up", "99:00"), ("down", "01:00")])
def test_holding_stops_at_the_limit(safe, button, limit):
    safe.hold(button, 30_000)
    assert safe.display == limit


def test_start_acts_as_it_is_pressed(safe):
    safe.move("start", True)
    safe.wait(35)
    assert safe.running
    assert safe.sounding


def test_start_is_refused_until_the_keys_are_out(safe):
    safe.insert(1, 3)
    safe.press("start")
    assert (safe.state, safe.display, safe.sounding) == ("ready", "1-3-", True)
    safe.wait(10_000)
    safe.remove(1)
    assert safe.display == "--3-"
    safe.remove(3)
    assert (safe.state, safe.display) == ("ready", "30:00")


def test_holding_start_begins_with_three_keys_in_and_they_count(safe):
    safe.insert(1, 2, 3)
    safe.hold("start", 1900)
    assert not safe.running
    safe.hold("start", 2000)
    assert safe.running
    safe.insert(4)
    assert safe.state == "won"


def test_holding_start_never_begins_with_four_keys_in(safe):
    safe.insert(1, 2, 3, 4)
    safe.hold("start", 5000)
    assert (safe.state, safe.display) == ("ready", "1234")


def test_the_time_and_the_menu_can_be_reached_while_keys_are_refused(safe):
    safe.insert(2)
    safe.press("start", "down")
    assert safe.display == "22:00"
    safe.wait(3000)
    assert safe.display == "-2--"
    safe.press("menu")
    assert safe.display == "AL 3"
