"""The wiring diagram: the board as it lies on the bench, with each part level with its pin."""

from safeprop.wiring import insets
from safeprop.wiring.circuit import LEFT, RIGHT, Branch, Circuit, Pad
from safeprop.wiring.pen import AMBER, BLUE, FAINT, GREEN, INK, PAPER, PURPLE, RED, TEAL, Pen, Point

WIDTH = 1280
_CENTRE = WIDTH // 2
_TOP = 205  # the first row of pins
_PITCH = 38

# Distances from the centre line.
_PAD, _EDGE, _LANE = 100, 114, 152
_RESISTOR, _PART, _WORDS = 245, 318, 364
_POWER_RAIL, _GROUND_RAIL = 595, 617

_COLOURS = {"key": BLUE, "button": GREEN, "lamp": AMBER, "buzzer": PURPLE}
_DISPLAY_COLOURS = {"CLK": TEAL, "DIO": "#bf3989", "VCC": RED, "GND": INK}


def wiring_svg(circuit: Circuit) -> str:
    model = circuit.model
    display_top = _TOP + len(model.left) * _PITCH + 30
    insets_top = display_top + 215
    drawn = [insets.latch, insets.batteries] if circuit.latch else [insets.batteries]
    title = f"Safeprop wiring: {circuit.board.name}"
    pen = Pen(WIDTH, insets_top + len(drawn) * insets.HEIGHT, title)
    _heading(pen, circuit, title)
    for branch in circuit.branches:
        _branch(pen, branch)
    tags = _tags(pen, circuit)
    for side in (LEFT, RIGHT):
        _ground_rail(pen, circuit, side)
    lanes = _display(pen, circuit, display_top)
    _power_rails(pen, circuit, lanes["VCC"], display_top + 190)
    used = {pad for branch in circuit.branches for pad in (branch.pad, branch.end)}
    _board(pen, circuit, used | tags | set(circuit.display.values()))
    for index, inset in enumerate(drawn):
        inset(pen, circuit, insets_top + index * insets.HEIGHT, WIDTH)
    return pen.svg()


def _at(pad: Pad, distance: float) -> Point:
    return _CENTRE + pad.side * distance, _TOP + pad.row * _PITCH


def _outward(side: int) -> str:
    """The anchor for words that run away from the board."""
    return "start" if side == RIGHT else "end"


def _heading(pen: Pen, circuit: Circuit, title: str) -> None:
    pen.text((28, 44), title, 26, "start", bold=True)
    numbers = (
        "The grey numbers are the Pico's own pin numbers."
        if circuit.model.is_pico
        else "The grey numbers count pins from the USB end. On a look-alike, go by the labels."
    )
    pen.notes(
        (28, 72),
        [
            f"{circuit.model.title}, seen from above: chips up, USB at the top. {numbers}",
            "Wires join only at a dot. All GND pins are joined inside the board, so any will do. "
            "Switches are drawn at rest, with no key in.",
            "Unplug the USB cable and the batteries while you wire.",
        ],
        15,
    )


def _board(pen: Pen, circuit: Circuit, used: set[Pad]) -> None:
    model = circuit.model
    height = len(model.left) * _PITCH + 22
    fill = "#14683c" if model.is_pico else "#2d333b"
    pen.box(_CENTRE - _EDGE, _TOP - 34, 2 * _EDGE, height, fill, rx=10)
    sockets = {"USB": -38, "UART": 38} if model.chip == "esp32s3" else {"USB": 0}
    for name, shift in sockets.items():
        pen.box(_CENTRE + shift - 28, _TOP - 54, 56, 38, "#d0d7de", rx=4)
        pen.text((_CENTRE + shift, _TOP - 30), name, bold=True)
    for pad in circuit.pads:
        live = pad in used
        pen.circle(_at(pad, _PAD), 8, "#ffd33d" if live else fill, "#d4b95e")
        x, y = _at(pad, _PAD - 15)
        colour = PAPER if live else "#b9c4bf"
        pen.text((x, y + 5), pad.label, 14 if live else 12, _outward(-pad.side), colour, live)
        x, y = _at(pad, _EDGE + 6)
        pen.text(
            (x, y - 6 if live else y + 5), str(pad.number), 13, _outward(pad.side), FAINT, live
        )


def _branch(pen: Pen, branch: Branch) -> None:
    pad, colour = branch.pad, _COLOURS[branch.kind]
    part = _at(pad, _PART)
    pen.wire(_at(pad, _PAD), part, colour=colour)
    rail = _POWER_RAIL if branch.inverted else _GROUND_RAIL
    pen.wire(part, _at(pad, rail), colour=RED if branch.inverted else INK)
    if branch.resistor:
        pen.resistor(_at(pad, _RESISTOR), branch.resistor)
        pen.polarity(part, pad.side if branch.inverted else -pad.side)
        (pen.led if branch.kind == "lamp" else pen.piezo)(part)
    else:
        pen.switch(part, branch.normally_closed, push=branch.kind == "button")
    hint = {
        "key": "a key opens it" if branch.normally_closed else "a key closes it",
        "button": "normally closed" if branch.normally_closed else "push button",
        "lamp": "LED (+ is its long leg)",
        "buzzer": "passive piezo",
    }[branch.kind]
    x, y = _at(pad, _WORDS)
    pen.text((x, y - 8), f"{branch.name}: {hint}", 15, _outward(pad.side), colour, bold=True)


def _tags(pen: Pen, circuit: Circuit) -> set[Pad]:
    """Wires that go on in an inset."""
    tagged = [
        (circuit.latch, f"to the {circuit.board.latch_type}: see below", insets.LATCH_COLOUR),
        (circuit.divider, "to the divider: see below", insets.SENSE_COLOUR),
        (circuit.supply, "batteries, if any: see below", RED),
    ]
    for pad, words, colour in tagged:
        if pad:
            pen.wire(_at(pad, _PAD), _at(pad, _RESISTOR - 29), colour=colour)
            pen.tag(_at(pad, _RESISTOR - 29), words, colour, pad.side)
    return {pad for pad, _, _ in tagged if pad}


def _ground_rail(pen: Pen, circuit: Circuit, side: int) -> None:
    branches = [each for each in circuit.branches if each.pad.side == side and not each.inverted]
    if not branches:
        return
    ground = branches[0].end
    pen.wire(_at(ground, _PAD), _at(ground, _GROUND_RAIL))
    x, y = _at(ground, _WORDS)
    pen.text((x, y - 8), "Ground wire", 15, _outward(side), bold=True)
    points = sorted(_at(pad, _GROUND_RAIL) for pad in [ground, *(each.pad for each in branches)])
    pen.wire(points[0], points[-1])
    for point in points:
        pen.joint(point)


def _display(pen: Pen, circuit: Circuit, top: float) -> dict[str, Point]:
    """Draws the display under the board. Returns the last corner of each of its wires."""
    corners = {}
    for side in (LEFT, RIGHT):
        wires = [(name, pad) for name, pad in circuit.display.items() if pad.side == side]
        # The lowest pin takes the innermost lane and the top terminal, so that none cross.
        for index, (name, pad) in enumerate(sorted(wires, key=lambda wire: -wire[1].row)):
            colour, y = _DISPLAY_COLOURS[name], top + 22 + 26 * index
            turn = _at(pad, _LANE + 16 * index)
            corners[name] = (turn[0], y)
            pen.wire(_at(pad, _PAD), turn, corners[name], (_CENTRE, y), colour=colour)
            if name == "GND" and any(branch.end == pad for branch in circuit.branches):
                pen.joint(turn)
    pen.box(_CENTRE - 130, top, 260, 122, "#1f4e9c", rx=6)
    pen.box(_CENTRE - 68, top + 30, 136, 62, "#0d1117", rx=3)
    pen.text((_CENTRE, top + 76), "30:00", 42, colour="#ff5a4d", bold=True)
    for name, pad in circuit.display.items():
        y = corners[name][1]
        pen.circle((_CENTRE + pad.side * 130, y), 5, "#ffd33d")
        pen.text((_CENTRE + pad.side * 120, y + 5), name, 14, _outward(-pad.side), PAPER, True)
    pen.text((_CENTRE, top + 144), "TM1637 display, on 3.3 V", 15, bold=True)
    pen.text((_CENTRE, top + 164), "Pin order varies: go by the labels on yours.", 13, colour=FAINT)
    return corners


def _power_rails(pen: Pen, circuit: Circuit, source: Point, bottom: float) -> None:
    """Carries 3.3 V from the display's wire, under the display, to the inverted parts."""
    for side in (LEFT, RIGHT):
        pads = [each.pad for each in circuit.branches if each.pad.side == side and each.inverted]
        if not pads:
            continue
        points = sorted(_at(pad, _POWER_RAIL) for pad in pads)
        route = ((source[0], bottom), (points[0][0], bottom), points[0])
        pen.wire(source, *route, colour=RED)
        pen.text((points[0][0] - side * 12, bottom - 8), "3.3 V", 15, _outward(-side), RED, True)
        for point in (*points, source, route[0]):
            pen.joint(point, RED)
