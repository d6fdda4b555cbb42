"""Alarm as people play it with cards. It shares no code or layout with the firmware's rules."""

from dataclasses import dataclass

TREASURES = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9]
ROUNDS = 4
SLOTS = (1, 2, 3, 4)


@dataclass
class Treasure:
    owner: int
    round: int
    slot: int
    value: int
    hot: bool = False
    scorer: int | None = None  # None while it is in its safe
    lost: bool = False

    def score(self, player: int, lost: bool = False) -> None:
        assert self.scorer is None, f"{self} is scored twice"
        self.scorer, self.lost = player, lost


class AlarmModel:
    """Players, rounds and slots count from 1. Scores are added up from the treasures."""

    def __init__(self, players: int) -> None:
        self.players = range(1, players + 1)
        self.treasures: list[Treasure] = []
        self.round = 1
        self.thief = 1
        self.may_stop = False

    @property
    def over(self) -> bool:
        return self.round > ROUNDS

    @property
    def arming(self) -> int | None:
        """The player who must fill their safes next."""
        armed = {treasure.owner for treasure in self.treasures if treasure.round == self.round}
        return None if self.over else next((p for p in self.players if p not in armed), None)

    @property
    def victims(self) -> list[int]:
        """Whom the thief can rob, clockwise."""
        return [player for player in self._clockwise_from(self.thief) if self.closed(player)]

    @property
    def scores(self) -> list[int]:
        return [
            sum(-t.value if t.lost else t.value for t in self.treasures if t.scorer == player)
            for player in self.players
        ]

    @property
    def winners(self) -> list[int]:
        scores = self.scores
        return [player for player in self.players if scores[player - 1] == max(scores)]

    def closed(self, owner: int) -> dict[int, Treasure]:
        return {t.slot: t for t in self.treasures if t.owner == owner and t.scorer is None}

    def safes(self, owner: int) -> str:
        """As the panel shows them, such as `3_19`."""
        closed = self.closed(owner)
        return "".join(str(closed[slot].value) if slot in closed else "_" for slot in SLOTS)

    def arm(self, values: list[int], hot: int | None) -> None:
        """With `hot` unknown, the caller marks the treasure when the dog wakes."""
        owner = self.arming
        assert owner is not None, "everyone has armed"
        for slot, value in zip(SLOTS, values, strict=True):
            self.treasures.append(Treasure(owner, self.round, slot, value, slot == hot))

    def attempt(self, victim: int, slot: int) -> int:
        """Returns the thief's gain, which is negative for a bite."""
        assert self.arming is None and victim in self.victims
        treasure = self.closed(victim)[slot]
        treasure.score(self.thief, lost=treasure.hot)
        self.may_stop = True
        if treasure.hot:
            for other in self.closed(victim).values():
                other.score(victim)
        if treasure.hot or not self.victims:
            self.stop()
        return -treasure.value if treasure.hot else treasure.value

    def stop(self) -> None:
        assert self.may_stop, "the first attempt is compulsory"
        self.may_stop = False
        if not any(self.closed(player) for player in self.players):
            self.thief = self.players[self.round % len(self.players)]
            self.round += 1
            return
        self.thief = self._clockwise_from(self.thief)[0]
        if not self.victims:
            self.thief = self._clockwise_from(self.thief)[0]

    def check_complete(self) -> None:
        """Everyone's sixteen treasures were dealt, and each was scored."""
        assert self.over
        for player in self.players:
            dealt = sorted(t.value for t in self.treasures if t.owner == player)
            assert dealt == TREASURES, f"player {player} was dealt {dealt}"
        assert all(treasure.scorer is not None for treasure in self.treasures)

    def _clockwise_from(self, player: int) -> list[int]:
        return [*self.players[player:], *self.players[: player - 1]]
