"""What `safeprop hil` says at the terminal, and what it asks."""

import shutil
import sys
import textwrap

import click

from safeprop.hil.check import Outcome
from safeprop.hil.guided import Answer
from safeprop_sim.scenario import Step

_INDENT = " " * 8
_MARKS = {
    "passed": ("ok", "green"),
    "failed": ("FAILED", "red"),
    "skipped": ("skipped", "yellow"),
}
_ANSWERS: dict[str, Answer] = {"y": "yes", "n": "no", "a": "again", "s": "skip"}


class Console:
    def __init__(self) -> None:
        self._width = min(100, shutil.get_terminal_size().columns - 1)
        self._passing = ""  # a line that the next will overwrite

    def say(self, text: str = "", indent: str = "") -> None:
        self._show_in_passing("")
        wrapper = textwrap.TextWrapper(
            self._width, indent, indent, break_long_words=False, break_on_hyphens=False
        )
        click.echo(wrapper.fill(text))

    def begin(self, number: int, count: int, name: str) -> None:
        self.say(f"{f'[{number}/{count}]':8}{name}")

    def step(self, step: Step) -> None:
        if sys.stdout.isatty():
            self._show_in_passing(f"{_INDENT}line {step.line}: {step.text}"[: self._width])

    def end(self, outcome: Outcome) -> None:
        mark, colour = _MARKS[outcome.verdict]
        remark = f": {outcome.remark}" if outcome.remark else ""
        self.say(click.style(mark, fg=colour) + remark, _INDENT)

    def tell(self, text: str) -> None:
        self.say(click.style(text, bold=True), _INDENT)

    def ask(self, question: str) -> Answer:
        prompt = f"{_INDENT}{click.style(question, bold=True)} [y]es, [n]o, [a]gain, [s]kip"
        while True:
            word = click.prompt(prompt).strip().lower()
            if (answer := _ANSWERS.get(word[:1])) and answer.startswith(word):
                return answer

    def _show_in_passing(self, text: str) -> None:
        if text or self._passing:
            click.echo(f"\r{text:{len(self._passing)}}\r", nl=False)
        self._passing = text
