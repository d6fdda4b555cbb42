import pytest


def test_after_ten_idle_minutes_the_safe_goes_dark_and_slows(safe):
    safe.insert(1)
    safe.wait(minutes=9, seconds=58)
    assert (safe.display, safe.lamps) == ("30:00", [1])
    safe.wait(seconds=3)
    chip = safe.rig.bench.chip
    assert (safe.display, safe.lamps, safe.rig.bench.parts.display.on) == ("", [], False)
    assert chip.hz < chip.full_hz


@pytest.mark.parametrize("usb", [True, False])
@pytest.mark.parametrize("button", ["menu", "down", "up", "start"])
def test_any_button_wakes_it_and_does_nothing_else(safe, button, usb):
    safe.rig.bench.parts.set_usb(usb)
    safe.press("down")
    safe.wait(minutes=12)
    woken_at = safe.now_ms
    safe.hold(button, 2500 if usb else 60)
    safe.wait(1000)
    assert (safe.state, safe.shown(woken_at), safe.tones(woken_at)) == ("ready", ["22:00"], [])
    safe.start()
    assert safe.running


@pytest.mark.parametrize(("usb", "least", "most"), [(True, 0, 0), (False, 58, 61)])
def test_a_pico_uses_light_sleep_only_with_no_usb_cable(make_safe, usb, least, most):
    safe = make_safe()
    safe.rig.bench.parts.set_usb(usb)
    safe.wait(minutes=11)
    assert least <= safe.rig.bench.chip.light_sleep_us / 1e6 <= most
    assert safe.events("reset") == []


def test_a_running_game_never_dozes_and_its_ending_gets_ten_minutes(safe):
    safe.start()
    safe.wait(minutes=39)
    assert "" not in safe.shown()
    safe.wait(minutes=2)
    assert safe.state == "dozing"


def test_a_paused_game_dozes_and_wakes_as_it_was(safe):
    safe.start()
    safe.wait(seconds=20)
    safe.press("start")
    safe.wait(minutes=20)
    assert safe.state == "dozing"
    safe.press("start")
    safe.wait(1000)
    assert (safe.state, safe.display) == ("paused", "29:40")


def test_weeks_of_dozing_do_not_push_the_clock_into_long_integers(make_safe):
    safe = make_safe()
    safe.wait(minutes=11)
    for _ in range(20):
        safe.skip(minutes=24 * 60)
    safe.press("start", "start")
    safe.wait(1000)
    assert safe.display == "29:59"
    assert safe.rig.bench.firmware().prop.now < 2**30


@pytest.mark.parametrize(("millivolts", "warned"), [(4500, False), (3200, True), (0, False)])
def test_a_low_battery_is_announced_before_a_game_and_stops_none(
    make_safe, board, millivolts, warned
):
    pin = {"pico": 29, "esp32": 35}[board]
    safe = make_safe(board, BATTERY_PIN=pin, BATTERY_SCALE=3000, BATTERY_LOW_MV=3300)
    safe.rig.bench.parts.set_battery(millivolts)
    safe.wait(1000)
    assert (safe.display == "bAtt", bool(safe.tones())) == (warned, warned)
    safe.press("start")
    began = safe.now_ms
    safe.wait(seconds=10)
    assert safe.running
    assert "bAtt" not in safe.shown(began)
