"""Reads the files that people write, however their editor saved them."""

import codecs
import re
from pathlib import Path

from safeprop.errors import UserError

# Word processors and web pages put these in place of plain spaces and quotes.
_PLAIN = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\x1a": None}
    | {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"'}
)


def read_text(path: Path, what: str, max_bytes: int) -> str:
    """The file's text with LF line ends. `what` names its kind in errors, such as "scenario"."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise UserError(f"{path}: there is no such {what}. Check the name and folder.") from None
    except OSError as error:
        raise UserError(f"{path}: cannot read this {what}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise UserError(f"{path}: a {what} may be {max_bytes // 1024} kB at most. Shorten it.")
    text = _decode(data)
    if "\0" in text:
        raise UserError(f"{path}: this is not a text file. Save the {what} as plain text.")
    return re.sub(r"\r+\n|\r", "\n", text).translate(_PLAIN)


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # Notepad's "ANSI"
