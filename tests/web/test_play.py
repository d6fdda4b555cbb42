"""`safeprop play` as its own process, with the simulator and with a safe on a serial link."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from web.player import Player


@contextmanager
def play(*options):
    command = [sys.executable, "-m", "safeprop", "play", "--no-browser", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, address[0]
        finally:
            process.kill()


def test_ctrl_c_ends_it_quietly_and_the_page_finds_the_next_run(context):
    with play() as (process, url):
        player = Player(context, url)
        player.start()
        player.insert(1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0
    expect(player.notice).to_contain_text("out of reach")
    expect(player.button("Start")).to_be_disabled()

    with play("--port", str(urlsplit(url).port), "--board", "esp32"):
        expect(player.notice).to_be_hidden()
        player.sees("30:00")
        expect(player.button("Key 1")).to_have_attribute("aria-pressed", "false")


def test_a_seed_repeats_the_deal(browser):
    def first_values(seed):
        with play("--seed", seed) as (_, url), browser.new_context() as context:
            player = Player(context, url)
            player.press("Menu", "Start")
            return player.until(r"() => spies.display().match(/^\d{4}$/)?.[0]")

    assert first_values("1") == first_values("1") != first_values("2")
