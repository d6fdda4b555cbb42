"""Players of Alarm who know only what the display tells them, and hold it to the model."""

import re
from copy import deepcopy
from dataclasses import dataclass

from dev.soak.alarm_model import SLOTS, AlarmModel
from dev.soak.bench import PatientSafe
from dev.soak.referee import Foul, require

Deal = dict[tuple[int, int], str]  # the four values, by round and player

_VALUES = r"[1-9_]{4}"
_PROMPT = rf"{_VALUES}|AL \d|\d\d:\d\d"
_KEY_MS = 350  # the safe waits a moment for a second key
_LONGEST_STORY_MS = 40_000


@dataclass
class Move:
    """From `began_ms` the game may be as `before` or as one of `afters`, until a sign tells."""

    began_ms: float
    before: AlarmModel
    afters: list[AlarmModel]
    sign_ms: float = float("inf")


class AlarmTable:
    """`mischief` is the chance, at each move, of a mistake and of a power cut."""

    def __init__(self, safe: PatientSafe, model: AlarmModel, mischief: float = 0) -> None:
        self.safe = safe
        self.model = model
        self.deal: Deal = {}
        self.moves: list[Move] = []
        self.hints = self.cuts = 0
        self._mischief = mischief
        self._dice = safe.dice
        self._victim = 0
        self._since_ms = safe.now_ms

    def begin(self) -> None:
        """From Ready."""
        safe, players = self.safe, len(self.model.players)
        safe.tap("menu")
        for _ in range(3):
            if (shown := int(safe.display[-1])) != players:
                safe.tap("up" if shown < players else "down")
        require(safe.display == f"AL {players}", f"the menu shows {safe.display!r}")
        self._press("start")
        self._check_prompt()

    def play_out(self) -> None:
        for _ in range(400):
            if self.model.over:
                self.model.check_complete()
                return
            if self._dice.random() < self._mischief:
                self._blunder()
            self.move()
        raise Foul("the game does not end")

    def move(self) -> None:
        if self.model.arming is not None:
            self._arm()
        elif self.model.may_stop and self._dice.random() < 0.35:
            after = deepcopy(self.model)
            after.stop()
            self._make("start", [after])
        else:
            if self._dice.random() < 0.3:
                self._change_victim()
            self._attempt()

    def resume(self, candidates: list[AlarmModel]) -> None:
        """After a power cut, the game must be one of the `candidates`."""
        safe = self.safe
        if safe.state == "ready" and candidates[-1].over:
            raise Foul("the game was forgotten before its winners were shown")
        expected = f"AL {len(self.model.players)}"
        require(safe.display == expected, f"after a cut the safe shows {safe.display!r}")
        self._press("start")
        story = self._story()
        over = safe.state == "alarm-over"
        scores = _scores_in(story[:-1], self.model) if over else self._ask_scores()
        fouls = []
        # Ending a turn can leave the panel as it was. The later candidate allows less, so is safe.
        for candidate in reversed(candidates):
            self.model = candidate
            try:
                require(scores == candidate.scores, f"scores {scores}, not {candidate.scores}")
                self._check_prompt(any_victim=True)
            except Foul as foul:
                fouls.append(str(foul))
            else:
                return
        raise Foul("after a cut: " + "; or ".join(fouls))

    def _arm(self) -> None:
        hot = self._dice.choice((*SLOTS, None))
        after = deepcopy(self.model)
        after.arm([int(digit) for digit in self.safe.display], hot)
        self._make("start" if hot is None else f"key{hot}", [after])

    def _attempt(self) -> None:
        victim = self._victim
        closed = self.model.closed(victim)
        slot = self._dice.choice(list(closed))
        if any(treasure.hot for treasure in closed.values()):
            possible = [closed[slot].hot]
        else:  # the safe chose, and nobody knows
            possible = [True, False] if len(closed) > 1 else [True]
        afters = {}
        for hot in possible:
            after = deepcopy(self.model)
            after.closed(victim)[slot].hot = hot
            afters[str(after.attempt(victim, slot))] = after
        self._make(f"key{slot}", list(afters.values()), gains=list(afters))

    def _make(self, switch: str, afters: list[AlarmModel], gains: list[str] | None = None) -> None:
        safe = self.safe
        move = Move(safe.now_ms, self.model, afters)
        self.moves.append(move)
        self._since_ms = safe.now_ms
        safe.flip(switch, True)
        if self._dice.random() < self._mischief:
            self._cut_short(move, switch, gains)
            return
        safe.wait(_KEY_MS if switch != "start" else 0)
        safe.settle()
        safe.flip(switch, False)
        story = self._story()
        if gains:
            require(story[0] == "----" and story[1] in gains, f"{story} is not one of {gains}")
            move.afters = [afters[gains.index(story[1])]]
        move.sign_ms = self._first_sign(move, switch)
        thief, self.model = self.model.thief, move.afters[0]
        stays = gains and self.model.may_stop and self.model.thief == thief
        self._check_prompt(self._victim if stays else 0)

    def _first_sign(self, move: Move, switch: str) -> float:
        """When the safe first let on that it had taken a key, beyond its click and lamp."""
        if switch == "start" and move.before.arming is None:
            return self.safe.now_ms  # ending a turn gives nothing away, and is saved soon after
        frames = [event["us"] / 1000 for event in self.safe.events("display", move.began_ms)]
        tones = [
            t.start_ms for t in self.safe.tones(move.began_ms) if t.start_ms > move.began_ms + 100
        ]
        return float(min(frames + tones, default=float("inf")))

    def _cut_short(self, move: Move, switch: str, gains: list[str] | None) -> None:
        safe = self.safe
        safe.wait(self._dice.choice((self._dice.uniform(0, 3500), self._dice.uniform(250, 300))))
        ending_turn = switch == "start" and move.before.arming is None
        seen = not ending_turn and self._first_sign(move, switch) <= safe.now_ms
        told = [gain for gain in gains or [] if gain in safe.shown(move.began_ms)]
        afters = [move.afters[gains.index(told[0])]] if gains and told else move.afters
        safe.rig.power(False)
        safe.flip(switch, False)
        safe.power_cycle()
        self.cuts += 1
        self.resume(afters if seen else [move.before, *afters])

    def _change_victim(self) -> None:
        victims = self.model.victims
        step = self._dice.choice((1, -1))
        chosen = victims[(victims.index(self._victim) + step) % len(victims)]
        self._press("up" if step == 1 else "down")
        self._check_prompt(chosen)

    def _blunder(self) -> None:
        """A mistake gets a hint, and costs nothing."""
        safe, model = self.safe, self.model
        mistakes = {"onE": [f"key{slot}" for slot in self._dice.sample(SLOTS, 2)]}
        if model.arming is None:
            opened = [slot for slot in SLOTS if slot not in model.closed(self._victim)]
            if opened:
                mistakes["oPEn"] = [f"key{self._dice.choice(opened)}"]
            if not model.may_stop and not self._cut_hides_the_turn():
                mistakes["trY"] = ["start"]
        hint = self._dice.choice(list(mistakes))
        self._since_ms = safe.now_ms
        for switch in mistakes[hint]:
            safe.flip(switch, True)
            safe.wait(self._dice.uniform(0, 100))
        left_in = hint != "trY" and self._dice.random() < 0.3
        safe.wait(3000 if left_in else _KEY_MS)
        safe.settle()
        require(not left_in or safe.display == "out", f"a key left in shows {safe.display!r}")
        for switch in mistakes[hint]:
            safe.flip(switch, False)
        require(hint in self._story(), f"no hint {hint!r} in {safe.shown(self._since_ms)}")
        self._check_prompt(self._victim)
        scores = self._ask_scores()
        require(scores == model.scores, f"the scores are {scores}, not {model.scores}")
        self._check_prompt(self._victim)
        self.hints += 1

    def _cut_hides_the_turn(self) -> bool:
        """Whether a cut may have undone the end of a turn that came back to the same thief."""
        last = self.moves[-1]
        return last.sign_ms == float("inf") and last.before.thief == self.model.thief

    def _press(self, button: str) -> None:
        self._since_ms = self.safe.now_ms
        self.safe.tap(button)

    def _ask_scores(self) -> list[int]:
        self._press("menu")
        return _scores_in(self._story()[:-2], self.model)

    def _story(self) -> list[str]:
        """What the display shows after a move, up to the next prompt or the first winner."""
        safe = self.safe
        while safe.now_ms - self._since_ms < _LONGEST_STORY_MS:
            story = [text for text in safe.shown(self._since_ms) if text]
            if safe.state == "alarm-over":
                safe.settle()
                return [text for text in safe.shown(self._since_ms) if text]
            if story and re.fullmatch(_PROMPT, story[-1]):
                return story
            safe.wait(500)
        safe.require_no_crash()
        raise Foul(f"no prompt follows {safe.shown(self._since_ms)}")

    def _check_prompt(self, victim: int = 0, any_victim: bool = False) -> None:
        model, story = self.model, self._story()
        if model.over:
            self._check_ending(story)
            return
        label, values = story[-2:]
        if model.arming is not None:
            require(label == f"P{model.arming}", f"{label} is asked to arm, not P{model.arming}")
            dealt = self.deal.setdefault((model.round, model.arming), values)
            require(values == dealt, f"{label} is dealt {values}, and before it was {dealt}")
            return
        victims = model.victims
        allowed = victims if any_victim else [victim if victim in victims else victims[0]]
        labels = [f"{model.thief}--{player}" for player in allowed]
        require(label in labels, f"the turn is {label}, not one of {labels}")
        self._victim = int(label[-1])
        safes = model.safes(self._victim)
        require(values == safes, f"{label} shows {values}, not {safes}")

    def _check_ending(self, story: list[str]) -> None:
        safe, model = self.safe, self.model
        require(safe.state == "alarm-over", f"the game is over, but the safe shows {story}")
        scores = _scores_in(story[:-1], model)
        require(scores == model.scores, f"the final scores are {scores}, not {model.scores}")
        crowned = {safe.display}
        for _ in model.players:
            safe.wait(1000)
            crowned.add(safe.display)
        winners = {f"P{player}" for player in model.winners}
        require(crowned == winners, f"{crowned} are crowned, not {winners}")


def _scores_in(story: list[str], model: AlarmModel) -> list[int]:
    """The story ends with each player's label and score."""
    tail = story[-2 * len(model.players) :]
    require(tail[::2] == [f"P{player}" for player in model.players], f"no scores end {story}")
    return [int(number) for number in tail[1::2]]
