"""Fair random numbers that are the same on every port for one seed, as `random`'s are not."""

from hashlib import sha256


class Dice:
    def __init__(self, seed: bytes) -> None:
        self._pool = seed

    def below(self, limit: int) -> int:
        while True:
            self._pool = sha256(self._pool).digest()
            if self._pool[0] < 256 - 256 % limit:  # the rest would favour low numbers
                return self._pool[0] % limit

    def shuffled(self, cards: bytes) -> bytes:
        deck = bytearray(cards)
        for place in range(len(deck) - 1, 0, -1):
            other = self.below(place + 1)
            deck[place], deck[other] = deck[other], deck[place]
        return bytes(deck)
