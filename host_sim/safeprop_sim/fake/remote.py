"""A bench on MicroPython's unix port, run in lock-step by JSON lines on stdin and stdout."""

import json
import sys

from safeprop_sim.fake.bench import Bench
from safeprop_sim.fake.native import NativeInterpreter


def serve() -> Bench:
    """The first line is [config, seed]. Each later one is a bench method and its arguments."""
    config, seed = json.loads(sys.stdin.readline())
    bench = Bench(config, NativeInterpreter(), seed)

    def obey() -> None:
        while True:
            print(json.dumps(bench.take_events()))
            line = sys.stdin.readline()
            if not line:
                sys.exit()
            request = json.loads(line)
            if request[0] == "run_until":
                bench.timeline.at(request[1], obey)
                return
            getattr(bench, request[0])(*request[1:])

    bench.timeline.at(0, obey)
    return bench
