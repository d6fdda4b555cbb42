import random

import pytest

from safeprop.hil.check import Failed, Skipped
from safeprop.hil.clock import ClockCheck


class Bench:
    """A safe whose clock runs at `rate`, behind a link that takes `delay()` ms each way."""

    def __init__(self, rate, delay):
        self.rate = rate
        self.delay = delay
        self.host_ms = self.lost_ms = 0
        self.check = ClockCheck(self.read, self.wait, lambda: self.host_ms / 1000)

    def read(self):
        self.wait(self.delay())
        safe_ms = int(123_456 + self.host_ms * self.rate - self.lost_ms)
        self.wait(self.delay())
        return safe_ms

    def wait(self, ms):
        self.host_ms += ms


def busy(seed):
    chance = random.Random(seed)
    return lambda: 3 + chance.expovariate(1 / 60)


def test_a_crystal_passes_with_the_figure_and_its_doubt():
    bench = Bench(1.00003, lambda: 4)
    bench.wait(100_000)
    assert bench.check.run() == "it gained 3 ms in 101 s, give or take 9 ms"


@pytest.mark.parametrize(("rate", "verb"), [(1.005, "gained"), (0.995, "lost")])
def test_half_a_percent_fails(rate, verb):
    with pytest.raises(Failed, match=verb):
        Bench(rate, lambda: 4).check.run()


@pytest.mark.parametrize("seed", range(5))
def test_a_busy_host_neither_fails_a_good_clock_nor_passes_a_bad_one(seed):
    assert "give or take" in Bench(1, busy(seed)).check.run()
    with pytest.raises(Failed):
        Bench(0.99, busy(seed)).check.run()


def test_an_emulator_that_fell_behind_is_neither_passed_nor_blamed_on_its_crystal():
    bench = Bench(1, lambda: 4)
    bench.wait(100_000)
    bench.lost_ms = 4000
    with pytest.raises(Skipped, match="fits and starts"):
        bench.check.run()


def test_a_link_too_slow_to_judge_is_no_pass():
    with pytest.raises(Skipped, match="too rough"):
        Bench(1, lambda: 400).check.run()
