"""What the link says of the safe: one value for each kind of event."""

from binascii import hexlify

from safe.names import ALL_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.loop import Loop

KINDS = ("state", "display", "tone", "lamps", "latch", "switches")


def _switches(loop: "Loop") -> int:
    return loop.inputs.closed & ~ALL_KEYS if loop.prop.page.secret else loop.inputs.closed


def fingerprint(loop: "Loop", kind: int) -> "int | str":
    """Something that changes when the kind's value does, and is had without allocating."""
    if kind == 0:
        return "dozing" if loop.dozing else loop.prop.page.state
    if kind == 1:
        return loop.display.frames << 1 | loop.display.answers
    if kind == 2:
        return loop.buzzer.hz << 16 | loop.buzzer.duty
    if kind == 3:
        return loop.lamps.lit
    return loop.latch.state if kind == 4 else _switches(loop)


def value(loop: "Loop", kind: int) -> str:
    if kind == 0 and not loop.dozing:
        return ",".join([loop.prop.page.state] + [str(n) for n in loop.prop.page.players])
    if kind == 1:
        display = loop.display
        digits = hexlify(bytes(display.digits)).decode()
        return "%s,%d,%d" % (digits, display.brightness, display.answers)
    if kind == 2:
        return "%d,%d" % (loop.buzzer.hz, loop.buzzer.duty)
    return str(fingerprint(loop, kind))
