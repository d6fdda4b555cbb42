"""The safe that the site's backend.js drives. It runs on MicroPython, in the browser."""

import binascii
import json

from safeprop_sim.fake.stepped import Stepped
from safeprop_sim.panel.edges import Edges


class PageSafe:
    """Takes and gives only numbers and text, which cross to JavaScript cheaply."""

    def __init__(self, seed: int, saved: str) -> None:
        config = __import__("site_config").CONFIG
        files, self._keys_before = _unpack(saved)
        self._chip = Stepped(config, seed, files)
        self._edges = Edges()
        self._keys: list[str] = []
        self._saved: object = None
        self._target_us = self._chip.now_us

    def set_switch(self, name: str, closed: bool, momentary: bool) -> None:
        self._edges.add(name, closed)
        self._keys = [key for key in self._keys if key != name]
        if closed and not momentary:
            self._keys.append(name)

    def turn(self, frozen_ms: int, running_ms: int) -> str:
        """Let time pass. Returns a batch for the panel, with `saved` if that has changed."""
        chip = self._chip
        if frozen_ms:
            chip.suspend(frozen_ms)
            self._target_us = chip.now_us
        self._target_us += running_ms * 1000
        chip.run_until(self._edges.next_stop(chip.now_us, self._target_us))
        edge = self._edges.due(chip.now_us)
        if edge:
            chip.set_switch(*edge)
        events = chip.take_events()
        for event in events:
            if event["kind"] == "state":
                self._put_keys_back(event["name"])
        batch: dict[str, object] = {"us": chip.now_us, "events": events}
        if self._saved != (chip.writes, self._keys):
            self._saved = (chip.writes, self._keys)
            batch["saved"] = _pack(chip.files, self._keys)
        return json.dumps(batch)

    def _put_keys_back(self, state: str) -> None:
        """Real keys stay in through a power cut, so these do if the game comes back."""
        if state == "paused":
            for key in self._keys_before:
                self.set_switch(key, True, False)
        self._keys_before = []


def _pack(files: "dict[str, bytes]", keys: "list[str]") -> str:
    as_text = {path: binascii.hexlify(data).decode() for path, data in files.items()}
    return json.dumps({"files": as_text, "keys": keys})


def _unpack(saved: str) -> "tuple[dict[str, bytes], list[str]]":
    try:
        found = json.loads(saved)
        files = {path: binascii.unhexlify(text) for path, text in found["files"].items()}
        return files, [key for key in ("key1", "key2", "key3", "key4") if key in found["keys"]]
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}, []  # nothing, or nothing of ours: a new safe
