import pytest

from timing import turn_to

PROMPTS = {"in 1": "key1", "in 2": "key2", "in 3": "key3", "in 4": "key4"}
PROMPTS |= {"MEnU": "menu", "dn": "down", "UP": "up", "Strt": "start"}


def begin(safe):
    turn_to(safe, "tESt")
    safe.press("start")


def await_display(safe, text):
    for _ in range(300):
        if safe.display == text:
            return
        safe.wait(100)
    pytest.fail(f"{text} never came")


def follow_prompts(safe, broken=""):
    """Returns what the verdict shows, in order."""
    for prompt, switch in PROMPTS.items():
        await_display(safe, prompt)
        if switch != broken:
            safe.hold(switch, 200)
    safe.wait(seconds=21)
    began = safe.now_ms
    safe.wait(2000)
    return sorted(safe.shown(began)) or [safe.display]


def test_a_sound_safe_works_every_part_and_passes(make_safe, board):
    safe = make_safe(board, LATCH="servo")
    begin(safe)
    began = safe.now_ms
    assert safe.last("display")["segments"] == [0x7F, 0xFF, 0x7F, 0x7F]
    await_display(safe, "in 1")
    assert [event["lit"] for event in safe.events("lamps", began) if len(event["lit"]) == 1][
        -4:
    ] == [[1], [2], [3], [4]]
    assert len({tone.hz for tone in safe.tones(began)}) >= 4
    assert [e["state"] for e in safe.events("latch", began)][-4:] == [
        "locked",
        "released",
        "open",
        "released",
    ]
    assert follow_prompts(safe) == ["Good"]
    safe.press("start")
    assert safe.state == "ready"


@pytest.mark.parametrize("name", ["in 3", "dn"])
def test_it_names_a_dead_switch(safe, name):
    begin(safe)
    assert follow_prompts(safe, broken=PROMPTS[name]) == sorted(["dEAd", name])


@pytest.mark.parametrize("name", ["in 4", "UP"])
def test_it_names_a_stuck_switch(safe, name):
    safe.move(PROMPTS[name], True)
    safe.power_cycle()
    begin(safe)
    for prompt, switch in PROMPTS.items():
        if prompt != name:
            await_display(safe, prompt)
            safe.hold(switch, 200)
    began = safe.now_ms - 100
    safe.wait(1500)
    assert safe.shown(began)[-2:] == ["StUc", name]


def test_crossed_wires_show_the_other_key(make_safe):
    safe = make_safe(wiring={"KEY_PINS": (3, 2, 4, 5)})
    begin(safe)
    await_display(safe, "in 1")
    safe.insert(1)
    assert safe.display == "in 2"


@pytest.mark.parametrize(("connected", "long_tones"), [(True, 0), (False, 3)])
def test_a_missing_display_is_three_long_low_tones(make_safe, connected, long_tones):
    safe = make_safe(wiring={"DISPLAY_CONNECTED": connected})
    safe.press(*["menu"] * 6, "start")
    safe.wait(seconds=8)
    assert sum(tone.hz < 1000 and tone.length_ms > 500 for tone in safe.tones()) == long_tones


def test_it_can_be_heard_on_a_safe_that_is_set_to_silent(safe):
    turn_to(safe, "UoL")
    safe.press("down", "down", "down")
    begin(safe)
    began = safe.now_ms
    await_display(safe, "in 1")
    assert len(safe.tones(began)) >= 4
