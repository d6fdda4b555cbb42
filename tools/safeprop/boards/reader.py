"""Reads one board file into its settings, forgiving what can mean only one thing."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from safeprop.boards.settings import SETTINGS, BadValue, match_name, shown
from safeprop.errors import UserError, suggest
from safeprop.textfile import read_text

MAX_BYTES = 64 * 1024

_SECTIONS = list(dict.fromkeys(key.split(".")[0] for key in SETTINGS if "." in key))
_WORD = r"""[^\s"'\#=,\[\]{}]+"""
_TOKEN = re.compile(
    rf"""\#.* | "[^"\n]*" | '[^'\n]*' | (?P<words>{_WORD}(?:[ \t]+{_WORD})*) | [\s\S]""", re.VERBOSE
)


def read_settings(path: Path) -> dict[str, Any]:
    """The file's own values by dotted key, such as {"extends": "pico", "buzzer.pin": 17}."""
    entries = list(_entries(_parse(path)))
    # A newer format is the likely cause of any other fault, so it is reported first.
    entries.sort(key=lambda entry: entry[0].lower() != "format")
    settings: dict[str, Any] = {}
    for written, value in entries:
        key = match_name(written, list(SETTINGS))
        if key is None:
            if value == {} and match_name(written, _SECTIONS):
                continue
            raise UserError(f"{path}: {_unknown(written, value)}")
        if key in settings:
            raise UserError(f"{path}: {key} is set twice. Keep one of them.")
        try:
            settings[key] = SETTINGS[key](value)
        except BadValue as error:
            raise UserError(f"{path}: {key} = {shown(value)} {error}") from None
    return settings


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path, "board file", MAX_BYTES)
    text = re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", text)  # copied with its Markdown fence
    try:
        return tomllib.loads(_as_toml(text) + "\n")
    except tomllib.TOMLDecodeError as error:
        raise UserError(_syntax_message(path, text, str(error))) from None
    except (RecursionError, ValueError):
        raise UserError(f"{path}: a value is far too long or deep. Shorten it.") from None


def _as_toml(text: str) -> str:
    """Quotes bare words (GP17, TRUE) and keeps the backslashes of Windows paths."""
    pieces = []
    in_value = False
    brackets: list[str] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "=":
            in_value = True
        elif token in "[{":
            brackets.append(token)
            in_value &= token == "["
        elif token in "]}":
            del brackets[-1:]
        elif (token == "\n" and not brackets) or (token == "," and brackets[-1:] == ["{"]):
            in_value = False
        elif match["words"] and not in_value:
            token = re.sub(r"(?<=\w)[ \t]+(?=\w)", "_", token)
        elif match["words"] and not _is_toml_value(token):
            token = json.dumps(token, ensure_ascii=False)
        elif token.startswith('"'):
            token = re.sub(r"\\\\?", r"\\\\", token)
        pieces.append(token)
    return "".join(pieces)


def _is_toml_value(word: str) -> bool:
    try:
        tomllib.loads(f"value = {word}")
    except ValueError:
        return False
    return True


def _syntax_message(path: Path, text: str, error: str) -> str:
    lines = text.rstrip().split("\n")
    cause, _, place = error.rpartition(" (at ")
    found = re.search(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if cause.startswith("Cannot"):
        fix = "That is in the file already. Keep one of each section, and of each key in it."
    else:
        fix = (
            f"{cause}. Write a line as [section] or key = value, close each quote and bracket, "
            "and start a comment with #."
        )
    line = "".join(filter(str.isprintable, lines[number - 1].strip()))[:60]
    return f"{path}, line {number}: cannot read `{line}`. {fix}"


def _entries(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, dict) and value:
            yield from ((f"{name}.{key}", inner) for key, inner in value.items())
        else:
            yield name, value


def _unknown(written: str, value: Any) -> str:
    """What is wrong with a key that is not a setting, and what was probably meant."""
    written = shown(written.lower())[1:].removesuffix('"')
    head, _, key = written.partition(".")
    section = match_name(head, _SECTIONS)
    top_level = [name for name in SETTINGS if "." not in name]
    if section is None and (key or value == {}):
        return f"there is no section [{head}]. {suggest(head, _SECTIONS)}"
    if section is None:
        if homes := [name for name in _SECTIONS if f"{name}.{head}" in SETTINGS]:
            return f"'{head}' is outside any section. Put it under [{'] or ['.join(homes)}]."
        return f"there is no key '{head}'. {suggest(head, top_level + _SECTIONS)}"
    keys = [name.split(".")[1] for name in SETTINGS if name.startswith(f"{section}.")]
    if not key:
        return f"'{section}' is a section. Write [{section}], and under it: {', '.join(keys)}."
    if key in top_level and not difflib.get_close_matches(key, keys):
        return f"'{key}' is under [{section}]. Move it to the top, above every section."
    return f"[{section}] has no key '{key}'. {suggest(key, keys)}"
