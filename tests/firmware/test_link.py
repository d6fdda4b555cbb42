"""The firmware's end of the serial link, on the simulator's model of each port."""

import random

import pytest

from timing import assert_beeps_at, beep_times, start

PORTS = ["pico", "esp32", "esp32s3"]


def heard(safe):
    received = safe.rig.bench.console.received
    lines = received.decode().splitlines()
    received.clear()
    return lines


def send(safe, data, ms=700):
    safe.rig.bench.console.send(data)
    safe.wait(ms)
    return heard(safe)


def ask(safe, request):
    (reply,) = [line for line in send(safe, request.encode() + b"\n") if line[0] != "!"]
    assert reply.startswith("ok "), reply
    return dict(field.split("=") for field in reply.split()[1:])


def test_it_says_nothing_until_asked(safe):
    safe.start(minutes=1)
    safe.wait(seconds=70)
    assert heard(safe) == []


def test_hello_identifies_the_safe(safe, board):
    hello = ask(safe, " HELLO\r")
    assert (hello["protocol"], hello["board"]) == ("1", board)
    assert hello["version"] == safe.rig.config["VERSION"]


def test_state_agrees_with_the_pins(safe):
    safe.insert(1, 3)
    state = ask(safe, "state")
    assert (state["state"], state["lamps"], state["switches"]) == ("ready", "5", "5")
    assert state["display"] == "4fbf3f3f,5,1"


def test_events_follow_the_pins_in_time(safe):
    ask(safe, "watch")
    began = safe.now_ms
    lines = [line.split() for line in send(safe, b"close start 60\n", 1500)]
    tones = [(int(line[1]), line[3]) for line in lines if line[2:3] == ["tone"]]
    at_pin = safe.events("tone", began)
    assert [value for _, value in tones] == [f"{e['hz']},{e['duty']}" for e in at_pin]
    offsets = [event["us"] / 1000 - ms for (ms, _), event in zip(tones, at_pin, strict=True)]
    assert max(offsets) - min(offsets) < 2
    assert ["state", "running"] in [line[2:] for line in lines]


def test_a_switch_is_closed_at_its_pad_and_let_go_when_the_host_falls_silent(safe):
    pad = safe.rig.bench.pads[safe.rig.config["KEY_PINS"][1]]
    ask(safe, "close key2")
    assert (pad.mode, pad.level(), safe.lamps) == ("open drain", 0, [2])
    safe.wait(5500)
    assert (pad.mode, pad.level(), safe.lamps) == ("in", 1, [])


def test_a_button_that_a_vanished_host_held_is_no_tap(safe):
    ask(safe, "close menu")
    safe.wait(6000)
    assert safe.display == "30:00"


def test_a_normally_closed_switch_can_be_worked_too(make_safe):
    safe = make_safe(KEYS_NORMALLY_CLOSED=True)
    ask(safe, "close key4")
    assert safe.lamps == [4]
    ask(safe, "bye")
    assert safe.lamps == []


def test_skip_moves_the_clock_and_is_not_counted_as_lateness(safe):
    safe.start()
    ask(safe, "skip 600000")
    assert safe.display == "20:00"
    assert int(ask(safe, "stats")["late"]) <= 3


def test_settings_can_be_read_and_changed(safe):
    ask(safe, "set minutes 7")
    assert (safe.display, ask(safe, "get")["minutes"]) == ("07:00", "7")


@pytest.mark.parametrize("leaving", ["bye", "silence", "power"])
def test_a_sandbox_leaves_the_owners_data_as_it_was(safe, leaving):
    safe.start(minutes=15)
    safe.wait(seconds=10)
    safe.press("start")
    safe.wait(1000)
    files = dict(safe.rig.bench.flash.files)
    ask(safe, "sandbox")
    assert safe.display == "30:00"
    ask(safe, "set volume 1")
    safe.start()
    safe.insert(1, 2, 3, 4)
    safe.remove(1, 2, 3, 4)
    assert ask(safe, "record")["won"] == "1"
    {
        "bye": lambda: ask(safe, "bye"),
        "silence": lambda: safe.wait(6000),
        "power": safe.power_cycle,
    }[leaving]()
    assert (safe.state, safe.display) == ("paused", "14:50")
    assert safe.rig.bench.flash.files == files


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"dance\n", "unknown"),
        (b"\xff\xfe\x00\x80\n", "unknown"),
        (b"close\n", "argument"),
        (b"close key5\n", "argument"),
        (b"skip -1\n", "argument"),
        (b"set volume 4\n", "argument"),
        (b"ping pong\n", "argument"),
        (b"x" * 200 + b"\n", "long"),
        (b"hel", "partial"),
    ],
)
def test_a_bad_line_gets_one_error_and_spoils_nothing(safe, data, code):
    assert [line.split()[:2] for line in send(safe, data, 6000)] == [["error", code]]
    assert "t" in ask(safe, "ping")


def test_its_own_lines_echoed_back_get_no_reply(safe):
    assert send(safe, b"ok t=5\nerror unknown\n! 5 lamps 0\n\n") == []


@pytest.mark.parametrize("reads", [True, False])
@pytest.mark.parametrize("board", PORTS)
def test_no_cue_is_late_under_a_flood_read_or_unread(safe, reads):
    console = safe.rig.bench.console
    console.host_reads = reads
    deadline = start(safe, 1)
    noise = random.Random(1)
    while safe.now_ms < deadline:
        garbage = bytes(byte for byte in noise.randbytes(60) if byte != 3)
        console.send(b"\nwatch\nstate\nstats\nhello\n" + garbage)
        safe.wait(40)
    assert_beeps_at(safe.beeps(), beep_times(1, deadline))
    assert safe.tones(deadline - 3)[0].start_ms == pytest.approx(deadline, abs=3)
    assert heard(safe)


@pytest.mark.parametrize("board", PORTS)
def test_ctrl_c_gets_through_a_flood(safe):
    safe.rig.bench.console.host_reads = False
    safe.start()
    send(safe, b"state\n" * 1000 + b"\x03", 5000)
    assert safe.state == "stopped"


def test_a_host_that_stopped_reading_is_told_what_it_lost(make_safe):
    safe = make_safe()
    deadline = start(safe, 1)
    safe.wait(deadline + 2500 - safe.now_ms)
    ask(safe, "watch")
    safe.rig.bench.console.host_reads = False
    safe.wait(3000)  # the blast is a flurry of tones
    safe.rig.bench.console.host_reads = True
    kinds = [line.split()[2] for line in send(safe, b"\n", 1000) if line.startswith("!")]
    assert "state" in kinds[kinds.index("lost") :]


def test_the_link_keeps_an_arming_key_secret(safe):
    safe.press("menu", "start")
    safe.wait(2500)
    safe.insert(3)
    assert ask(safe, "state")["switches"] == "0"


def test_the_last_arming_key_stays_secret_through_a_power_cut(safe):
    safe.press("menu", "down", "start")
    safe.wait(2500)
    safe.press("start")
    safe.wait(2500)
    safe.insert(3)
    safe.wait(1000)
    safe.power_cycle()
    safe.press("start")
    assert (safe.display, ask(safe, "state")["switches"]) == ("out", "0")


def test_a_new_host_hears_nothing_that_was_meant_for_the_last(make_safe):
    safe = make_safe()
    console = safe.rig.bench.console
    console.host_reads = False
    send(safe, b"state\n" * 8, 10_000)
    console.host_reads = True
    assert send(safe, b"") == []
