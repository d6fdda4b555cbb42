"""Break the Safe: get four keys in before the clock runs out."""

from struct import pack, unpack

from micropython import const

from safe import player, settings, sounds
from safe.games.base import EndingPage, GamePage
from safe.menu import MenuPage
from safe.names import ALL_KEYS, DOWN, NEVER, START, UP
from safe.page import LABEL_MS, Page, minutes_and_seconds
from safe.record import PRESETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from safe.page import Script
    from safe.prop import Prop

TAG = b"B"
MINUTES = settings.define("minutes", 1, 99, 30)

_SAVED = "<BII"  # minutes, ms left, and the games played before this one
_UNSAVED_MS = const(3000)  # the next second after this is saved, so a power cut returns under 5 s
_STALE_MS = const(200)  # a cue that a stall has made later than this is dropped
_SETTLE_MS = const(30)  # the longest that the alarm waits for a fourth key
_NOTICE_MS = const(600)


def _face(prop: "Prop", seconds: int) -> str:
    if seconds and prop.settings.values[settings.FACE] == settings.CLASSIC_FACE:
        return "%2d" % ((seconds + 59) // 60) if seconds > 60 else "%4d" % seconds
    return minutes_and_seconds(seconds)


def _rounded_up(ms: int) -> int:
    return (ms + 999) // 1000


class Setup(MenuPage):
    """Ready."""

    state = "ready"
    leave_after = 0
    _refused = False

    def enter(self) -> None:
        self._refused = False
        self.draw()
        if self.prop.battery_low:
            from safe.low_battery import warn

            self.run(warn(self, self.prop.battery_low))

    def draw(self) -> None:
        self.text = _face(self.prop, self.prop.settings.values[MINUTES] * 60)

    def change(self, step: int, held: bool) -> None:
        prop = self.prop
        if not held:
            minutes = prop.settings.values[MINUTES]
            gaps = [(preset - minutes) * step for preset in PRESETS]
            step *= min([gap for gap in gaps if gap > 0] or [0])
        prop.adjust(MINUTES, step)
        self.draw()
        if self._refused:
            self.run(self.keys_to_take_out(2 * LABEL_MS))

    def start(self) -> None:
        self._refused = self.refuses_keys()
        if not self._refused:
            self._begin()

    def hold(self, button: int, count: int) -> bool:
        if button == START and count == 2 and self.prop.keys != ALL_KEYS:
            self._begin()  # a jammed key must not end the evening
            return True
        return super().hold(button, count)

    def _begin(self) -> None:
        prop = self.prop
        minutes = prop.settings.values[MINUTES]
        game = _Countdown(prop, minutes, minutes * 60_000)
        prop.go(game)
        game.resume()
        prop.player.play(sounds.START, player.KEY)


class _Countdown(GamePage):
    """It comes up paused."""

    def __init__(self, prop: "Prop", minutes: int, left_ms: int) -> None:
        super().__init__(prop)
        self._minutes = minutes
        self._left_ms = left_ms  # when the clock last stopped
        self._saved_ms = left_ms
        self._seconds = _rounded_up(left_ms)
        self._deadline = NEVER
        self._notice_until = 0

    def enter(self) -> None:
        self.state = "paused"
        self.beat = self.cue = NEVER
        self.run(self._paused(0))

    def draw(self) -> None:
        if self.prop.now >= self._notice_until:
            self.text = _face(self.prop, self._seconds)

    def resume(self) -> None:
        prop = self.prop
        self.state = "running"
        self.run(None)
        self._deadline = prop.now + self._left_ms
        self._notice_until = 0
        self._plan()
        self._save(self._left_ms)
        if prop.keys != ALL_KEYS:
            prop.latch.lock()

    def key(self, index: int, inserted: bool) -> None:
        if inserted:
            count = bin(self.prop.keys).count("1")
            self.prop.player.play(sounds.KEYS[count - 1], player.KEY)

    def press(self, button: int) -> None:
        if button != START:
            return
        prop = self.prop
        if self.state == "paused":
            self.resume()
        else:
            self.tick()  # what fell due before the press still happens
            if prop.page is not self or prop.now >= self._deadline:
                return
            self._left_ms = self._deadline - prop.now
            self._save(self._left_ms)
            self.enter()
        prop.click()

    def tap(self, button: int) -> None:
        if button == DOWN or button == UP:
            prop = self.prop
            prop.adjust(settings.VOLUME, 1 if button == UP else -1)
            prop.click()
            self.text = "UoL%d" % prop.settings.values[settings.VOLUME]
            if self.state == "paused":
                self.run(self._paused(LABEL_MS))
            else:
                self._notice_until = prop.now + _NOTICE_MS

    def tick(self) -> None:
        prop = self.prop
        if self.script is not None:
            super().tick()
        elif prop.keys == ALL_KEYS and prop.last_key_at < self._deadline:
            left_ms = min(self._deadline - prop.last_key_at, self._left_ms, self._seconds * 1000)
            self._finish(left_ms)
        elif prop.now >= self._deadline:
            self.due = self._deadline + _SETTLE_MS
            in_time = prop.last_key_at < self._deadline and prop.now < self.due
            if not (in_time and prop.keys | prop.keys_arriving == ALL_KEYS):
                self._finish(0)
        elif prop.now >= self.beat:
            self._count_down(self._deadline - prop.now)

    def _count_down(self, left_ms: int) -> None:
        self._seconds = seconds = _rounded_up(left_ms)
        if (seconds <= 60 or seconds % 60 == 0) and seconds * 1000 - left_ms <= _STALE_MS:
            double = seconds <= 10 or seconds % 300 == 0
            self.prop.player.play(sounds.DOUBLE_BEEP if double else sounds.BEEP, player.CUE)
        self._plan()
        if self._saved_ms - seconds * 1000 > _UNSAVED_MS:
            self._save(seconds * 1000)

    def _plan(self) -> None:
        following = self._seconds - 1
        self.due = self.beat = self._deadline - following * 1000
        self.cue = self.beat if following <= 60 else self._deadline - following // 60 * 60_000
        self.draw()

    def _paused(self, after_ms: int) -> "Script":
        yield after_ms
        yield from self.blink(_face(self.prop, self._seconds))

    def _save(self, left_ms: int) -> None:
        self._saved_ms = left_ms
        self.prop.save_game(TAG + pack(_SAVED, self._minutes, left_ms, self.prop.record.played))

    def _finish(self, left_ms: int) -> None:
        prop = self.prop
        prop.record.count(self._minutes, left_ms)
        prop.forget_game()
        page = _Won(prop) if left_ms else _Lost(prop)
        page.text = _face(prop, _rounded_up(left_ms))
        prop.go(page)


class _Won(EndingPage):
    state = "won"

    def enter(self) -> None:
        self.prop.commit()  # the latch's current may reset a weak supply
        self.prop.latch.open()
        self.sound(sounds.VICTORY)


class _Lost(EndingPage):
    state = "lost"

    def enter(self) -> None:
        self.sound(sounds.EXPLOSION)
        self.run(self._flash_lamps())

    def _flash_lamps(self) -> "Script":
        self.lamps = 0b1010
        while self.prop.player.rank == player.ENDING:
            self.lamps ^= ALL_KEYS
            yield 250
        self.lamps = 0


def restore(prop: "Prop", data: bytes) -> "Page | None":
    if len(data) != 9:
        return None
    minutes, left_ms, played_before = unpack(_SAVED, data)
    counted = prop.record.played == played_before + 1  # the power went just after it finished
    if counted or minutes > 99 or not 0 < left_ms <= minutes * 60_000:
        return None
    prop.settings.change(MINUTES, minutes, prop.now)
    return _Countdown(prop, minutes, left_ms)
