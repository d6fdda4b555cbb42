"""Reads seven-segment patterns as a person would. It shares no table with the firmware.

 a
f b
 g
e c
 d
"""

# Digits come first: where a letter looks the same (S and 5), the digit is the reading.
_STROKES = (
    "0:abcdef 1:bc 2:abdeg 3:abcdg 4:bcfg 5:acdfg 6:acdefg 7:abc 8:abcdefg 9:abcdfg "
    "A:abcefg b:cdefg C:adef c:deg d:bcdeg E:adefg F:aefg G:acdef H:bcefg h:cefg i:c J:bcde "
    "L:def M:abcef n:ceg o:cdeg P:abefg r:eg t:defg U:bcdef u:cde Y:bcdfg -:g _:d"
)
_READINGS = {0: " "}
for _entry in _STROKES.split():
    _READINGS[sum(1 << "abcdefg".index(stroke) for stroke in _entry[2:])] = _entry[0]


def read(segments: "list[int]", separator: str = ":") -> str:
    """The text of four digits, without the blanks at either end. An unknown pattern is "?"."""
    marks = [_READINGS.get(pattern & 0x7F, "?") for pattern in segments]
    for place in range(3):
        if marks[place] == "5" and marks[place + 1].isalpha():
            marks[place] = "S"
    if segments[1] & 0x80:
        marks.insert(2, separator)
    return "".join(marks).strip()


def upside_down(segments: "list[int]") -> "list[int]":
    """Four digits turned round: a, b and c change places with d, e and f, and the colon stays."""
    order = (3, 4, 5, 0, 1, 2, 6)
    turned = [
        sum((pattern >> was & 1) << now for now, was in enumerate(order))
        for pattern in reversed(segments)
    ]
    turned[1] |= segments[1] & 0x80
    return turned
