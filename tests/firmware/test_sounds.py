import pytest

from timing import assert_beeps_at, start, turn_to, wait_until

THEME = """
    rest Bb4 Eb5 F5 G5 F5 Eb5 F5 G5:2 Eb5:2 Eb5:4
    rest Bb4 Eb5 F5 G5 F5 Eb5 F5 G5:2 Eb5:2 Eb5:4
    rest C5 F5 G5 F5 C5 Ab4 C5 F5 C5 Ab4 C5 F5:4
    rest Bb4 Eb5 F5 Eb5 Bb4 G4 Bb4 Eb5 Bb4 G4 Bb4 Eb5:4
"""
SEMITONES_FROM_A4 = {"G4": -2, "Ab4": -1, "Bb4": 1, "C5": 3, "Eb5": 6, "F5": 8, "G5": 10}
EIGHTH_MS = 60_000 / 144 / 2


def win(safe):
    safe.start()
    for key in (1, 2, 3):
        safe.wait(300)
        safe.insert(key)
    safe.wait(300)
    won_at = safe.now_ms
    safe.insert(4)
    return won_at


def test_the_key_sounds_rise_and_are_played_again_on_a_win(safe):
    won_at = win(safe)
    safe.wait(1000)
    going_in = [tone for tone in safe.tones() if tone.start_ms < won_at][-3:]
    again = safe.tones(won_at)[:4]
    assert [tone.hz for tone in going_in] == [tone.hz for tone in again[:3]]
    assert again[0].hz < again[1].hz < again[2].hz < again[3].hz
    assert [tone.length_ms for tone in going_in + again] == pytest.approx([150] * 7, abs=10)


def test_the_victory_theme_has_its_pitches_and_rhythm_at_the_pin(safe):
    won_at = win(safe)
    safe.wait(seconds=20)
    played = safe.tones(won_at)[4:]
    notes, eighths = [], 0
    for word in THEME.split():
        name, _, length = word.partition(":")
        if name != "rest":
            notes.append((440 * 2 ** (SEMITONES_FROM_A4[name] / 12), eighths, int(length or 1)))
        eighths += int(length or 1)
    two_octaves = 4
    assert [tone.hz for tone in played] == pytest.approx([two_octaves * n[0] for n in notes], abs=1)
    for tone, (_, begins, length) in zip(played, notes, strict=True):
        due_ms = (begins - 1) * EIGHTH_MS
        assert tone.start_ms - played[0].start_ms == pytest.approx(due_ms, rel=0.005, abs=1)
        assert 10 <= length * EIGHTH_MS - tone.length_ms <= 40


def test_the_explosion_is_a_siren_and_then_a_falling_blast(safe):
    deadline = start(safe, 1)
    wait_until(safe, deadline + 10_000)
    tones = safe.tones(deadline - 3)
    assert 4000 <= tones[-1].start_ms + tones[-1].length_ms - deadline <= 8000
    assert tones[0].hz == tones[2].hz != tones[1].hz == tones[3].hz >= 2000
    assert max(tone.hz for tone in tones[-10:]) < 300
    assert not safe.sounding


def test_a_key_just_before_a_cue_sounds_after_it(safe):
    deadline = start(safe, 15)
    wait_until(safe, deadline - 300_020)
    safe.insert(1)
    safe.wait(900)
    *cue, key = safe.tones(deadline - 300_020)
    assert_beeps_at(cue, [deadline - 300_000, deadline - 299_840])
    assert key.length_ms == pytest.approx(150, abs=10)


def test_a_click_that_would_meet_a_cue_is_dropped(safe):
    deadline = start(safe, 2)
    wait_until(safe, deadline - 60_040)
    safe.press("up")
    safe.wait(800)
    assert_beeps_at(safe.tones(deadline - 60_040), [deadline - 60_000])


def test_a_key_as_the_alarm_starts_leaves_it_whole(make_safe):
    heard = []
    for keys in ([], [1]):
        safe = make_safe()
        deadline = start(safe, 1)
        wait_until(safe, deadline - 5)
        safe.insert(*keys)
        wait_until(safe, deadline + 10_000)
        heard.append([(t.hz, round(t.start_ms - deadline, -1)) for t in safe.tones(deadline - 5)])
    assert [hz for hz, _ in heard[0]] == [hz for hz, _ in heard[1]]
    assert [ms for _, ms in heard[0]] == pytest.approx([ms for _, ms in heard[1]], abs=10)


def test_a_button_silences_the_ending_after_a_second_and_the_next_returns(safe):
    won_at = win(safe)
    safe.wait(500)
    safe.press("start")
    wait_until(safe, won_at + 3000)
    assert safe.tones(won_at + 2500)
    safe.move("up", True)
    safe.wait(20)
    silenced_at = safe.now_ms
    safe.move("up", False)
    safe.wait(3000)
    assert (safe.state, safe.sounding, safe.tones(silenced_at)) == ("won", False, [])
    safe.press("down")
    assert (safe.state, safe.display) == ("ready", "30:00")


def test_once_the_ending_is_over_one_press_returns(safe):
    win(safe)
    safe.wait(seconds=20)
    safe.remove(1, 2, 3, 4)
    safe.hold("start", 3000)
    assert safe.state == "ready"


def test_each_volume_is_quieter_and_at_zero_the_pin_stays_low(safe):
    turn_to(safe, "UoL")
    duties = []
    for button in ("up", "down", "down"):
        safe.press(button)
        duties.append(safe.last("tone")["duty"])
        safe.wait(200)
    assert duties[0] > duties[1] > duties[2] > 0
    safe.press("down")
    safe.hold("menu", 1000)
    levels = set()
    safe.rig.bench.pads[safe.rig.config["BUZZER_PIN"]].watchers.append(lambda p: levels.add(p.duty))
    safe.start(minutes=1)
    safe.wait(seconds=70)
    assert (safe.state, safe.sounding) == ("lost", False)
    assert levels <= {0}
