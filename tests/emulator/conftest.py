import contextlib
import threading

import pytest

from safeprop.boards import load_board
from safeprop_sim.rp2040.rig import Rp2040Rig
from safeprop_sim.rp2040.server import SerialServer
from safeprop_sim.safe import Safe


@pytest.fixture(autouse=True)
def uf2(request):
    return request.config.getoption("--uf2") or pytest.skip(
        "the emulator needs MicroPython for the Pico: make test-rp2040 UF2=FILE"
    )


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def emulate(uf2, closing):
    """Makes a safe in lock step, with no host on its link."""

    def make(board="pico", **options):
        return Safe(
            closing.enter_context(Rp2040Rig(load_board(board), uf2, watch=False, **options))
        )

    return make


@pytest.fixture
def serve(closing):
    """Runs a Pico by the wall clock, with its serial port at the returned server's `url`."""

    def start(pico):
        server = SerialServer(pico)
        stop = threading.Event()
        thread = threading.Thread(target=server.serve, args=[stop])
        thread.start()
        closing.callback(thread.join)
        closing.callback(stop.set)
        return server

    return start
