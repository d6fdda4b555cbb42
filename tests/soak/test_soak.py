"""A short soak, and proof that it can fail. `make soak` is the long one."""

import shutil
import subprocess
import sys
from collections import Counter

import pytest

from dev.soak.cuts import sweep_alarm, sweep_game
from dev.soak.evening import play_evening
from dev.soak.referee import Foul, beeps_due
from dev.soak.wear import games_until_worn
from safeprop.paths import FIRMWARE

SEEDS = range(12)
GAME = "games/break_the_safe.py"


@pytest.fixture
def mutant(tmp_path):
    def mutant(file, right, wrong):
        firmware = shutil.copytree(FIRMWARE, tmp_path / "firmware")
        path = firmware / "safe" / file
        source = path.read_text()
        assert right in source, "the firmware has changed: give this mutant a new line to spoil"
        path.write_text(source.replace(right, wrong))
        return firmware

    return mutant


@pytest.mark.parametrize("minutes, singles, doubles", [(30, 73, 15), (22, 66, 14), (15, 61, 12)])
def test_the_model_has_the_published_cues(minutes, singles, doubles):
    cues = Counter(beeps_due(seconds) for seconds in range(minutes * 60))
    assert (cues[1], cues[2]) == (singles, doubles)


def test_four_dozen_games_with_everything_going_wrong():
    outcomes = [play_evening(seed) for seed in SEEDS]
    assert {outcome.seed: outcome.foul for outcome in outcomes if outcome.foul} == {}
    counts = sum((outcome.counts for outcome in outcomes), Counter())
    assert counts["games"] == 48
    troubles = ("spikes", "stalls", "pauses", "power cuts", "slow erases", "close finishes")
    assert counts["cuts during a write"] >= 5
    assert all(counts[name] >= 10 for name in ("won", "lost", *troubles)), counts
    assert counts["cues"] > 1000


@pytest.mark.parametrize(
    "file, right, wrong, complaint",
    [
        (GAME, "_SETTLE_MS = const(30)", "_SETTLE_MS = const(0)", "lost with the fourth key"),
        (GAME, "_UNSAVED_MS = const(3000)", "_UNSAVED_MS = const(7000)", "back after a cut"),
        (
            GAME,
            "self._save(seconds * 1000)",
            "self._save(seconds * 1000 - 2000)",
            "after a cut|deadline",
        ),
        (GAME, "seconds <= 10 or", "seconds < 10 or", "the cue for 10 s left"),
        (GAME, "= self._deadline - prop.now\n", "= self._deadline - prop.now + 40\n", "deadline"),
        ("record.py", "self.won += 1", "self.won += 2", "the record is"),
        ("loop.py", "and self._may_write(now)", "", "cue|beep"),
    ],
    ids=[
        "a close finish goes by debouncing",
        "too few checkpoints",
        "a cut takes time away",
        "a wrong cue",
        "a pause gives time back",
        "a win counts twice",
        "a write lands on a cue",
    ],
)
def test_the_soak_catches(mutant, file, right, wrong, complaint):
    firmware = mutant(file, right, wrong)
    with pytest.raises(Foul, match=complaint):
        for seed in range(40):
            if foul := play_evening(seed, firmware).foul:
                raise Foul(foul)


def test_the_cut_points_catch_a_game_that_is_counted_twice(mutant):
    firmware = mutant(GAME, "if counted or ", "if ")
    with pytest.raises(Foul, match="an unfinished game changed the record"):
        sweep_game("pico", 1, "won", firmware)


def test_the_cut_points_catch_a_bite_that_shows_before_it_is_saved(mutant):
    firmware = mutant("games/alarm_panel.py", "self.prop.commit()  # before the first sign", "# ")
    with pytest.raises(Foul, match="after a cut"):
        sweep_alarm("pico", 2, firmware)


# The smallest flash is nearest the limit, so chance must have more games to even out.
@pytest.mark.parametrize("board, games", [("pico_w", 400), ("esp32", 60)])
def test_the_flash_outlasts_ten_thousand_games_and_its_relocations_move_no_cue(board, games):
    wear = games_until_worn(board, games)
    assert wear.writes_a_game >= 30 * 60 // 5
    assert wear.blocks_erased > 4
    assert wear.games > 10_000
    assert wear.relocations_timed >= 60 // 5
    assert wear.worst_cue_ms <= 3


def test_the_command_replays_a_seed():
    command = [sys.executable, "-m", "dev.soak", "--replay", "3"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "4 games" in output
    assert "1 of 1 seeds passed" in output
