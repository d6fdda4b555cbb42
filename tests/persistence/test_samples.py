"""Each sample opens whole. Never change a sample: a new format gets a folder of its own."""

from dev.soak.alarm_model import AlarmModel
from dev.soak.alarm_table import AlarmTable
from dev.soak.bench import DATA, Tally, flash_for, switched_on


def safe_with(files, board="pico"):
    flash = flash_for(board)
    flash.put({f"{DATA}/{name}": content for name, content in files.items()})
    return switched_on(board, flash)


def test_settings(samples):
    with safe_with({"settings": samples["settings"]}) as safe:
        assert safe.display == "22:00"
        assert safe.last("display")["brightness"] == 2
        expected = dict(brightness=2, deals=41, face=1, minutes=22, players=4, volume=1)
        assert safe.ask("get").items() >= expected.items()


def test_record(samples):
    with safe_with({"record": samples["record"]}) as safe:
        assert safe.ask("record") == dict(played=12, won=7, best15=61_500, best22=0, best30=754_321)


def test_a_game_of_break_the_safe(samples):
    with safe_with({"game": samples["game-break-the-safe"], "record": samples["record"]}) as safe:
        assert (safe.state, safe.display) == ("paused", "12:35")
        resumed = safe.tap("start")
        safe.wait(resumed.low + 10_000 - safe.now_ms)
        for key in (1, 2, 3, 4):
            safe.flip(f"key{key}", True)
        safe.settle()
        record = safe.ask("record")
        assert (record["played"], record["won"]) == (13, 8)
        assert abs(record["best22"] - 744_250) <= 35


def test_a_game_that_the_record_has_counted_stays_finished(samples):
    with safe_with({"game": samples["game-break-the-safe"], "record": samples["record"]}) as safe:
        safe.tap("start")
        safe.skip(minutes=13)
        safe.wait(seconds=2)
        safe.rig.power(False)
        safe.wait(1)
        safe.flash.put({f"{DATA}/game": samples["game-break-the-safe"]})
        safe.power_cycle()
        assert (safe.state, safe.tally()) == ("ready", Tally(played=13, won=7))


def test_a_game_of_alarm(samples):
    model = AlarmModel(2)
    model.arm([3, 7, 1, 9], hot=4)
    model.arm([5, 1, 4, 2], hot=1)
    model.attempt(2, 1)
    model.attempt(1, 1)
    model.attempt(1, 4)
    model.arm([1, 2, 5, 6], hot=2)
    model.arm([9, 3, 6, 7], hot=3)
    model.attempt(1, 4)
    assert model.scores == [3, 7]
    with safe_with({"game": samples["game-alarm"]}) as safe:
        table = AlarmTable(safe, model)
        table.deal = {(3, 1): "2345", (4, 1): "4678", (3, 2): "1278", (4, 2): "3456"}
        table.resume([model])
        assert safe.shown()[-2:] == ["2--1", "125_"]
        safe.tap("start")  # allowed, as the thief has made an attempt
        assert safe.display == "1--2"
        model.stop()
        safe.power_cycle()
        table.resume([model])
        table.play_out()


def test_health_has_counted_two_hangs(samples):
    with safe_with({}) as safe:
        safe.rig.stall(20_000)
        safe.wait(100)
        safe.flash.put({f"{DATA}/health": samples["health"]})
        safe.wait(10_000)
        assert safe.display == "Er 3"


def test_health_has_counted_two_resets_by_the_servo(samples, tmp_path):
    board = tmp_path / "servo.toml"
    board.write_text('extends = "pico"\n[latch]\ntype = "servo"\n')
    for files, latch in [({}, "open"), ({"health": samples["health"]}, "")]:
        with safe_with(files, str(board)) as safe:
            safe.wait(1000)
            assert safe.latch == latch


def test_a_crash_log_stays_until_the_next_crash_which_is_written_alike(samples):
    old = samples["crash.txt"].decode().splitlines()
    assert old[0] == "Safeprop crash log 1: Er 2, 0.1.0 on pico"
    assert old[-1] == "MemoryError: memory allocation failed"
    with safe_with({"crash.txt": samples["crash.txt"]}) as safe:
        safe.tap("start")
        safe.wait(5000)
        assert flash_for("pico", safe.flash.image).get(DATA)["crash.txt"] == samples["crash.txt"]
        safe.rig.bench.chip.pending_error = ValueError("oops")
        safe.wait(10)
        safe.wait(1000)
        version = safe.rig.config["VERSION"]
    new = safe.flash.get(DATA)["crash.txt"].decode().splitlines()
    assert new[0] == f"Safeprop crash log 1: Er 1, {version} on pico"
    assert new[-1] == "ValueError: oops"
