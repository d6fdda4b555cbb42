"""The one error that people see."""

import difflib
from collections.abc import Iterable

import click


class UserError(click.ClickException):
    """A mistake that the user can mend: printed as one message, with no traceback."""

    exit_code = 2


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice to a misspelt word, or else all of them."""
    known = list(choices)
    close = difflib.get_close_matches(word, known, n=1)
    return f"Did you mean '{close[0]}'?" if close else f"Use one of: {', '.join(known)}."
