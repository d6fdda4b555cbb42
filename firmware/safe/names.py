"""Constants that the games and the drivers share."""

# Switches 0 to 3 are the keys. Switch n is bit n of a mask.
MENU = 4
DOWN = 5
UP = 6
START = 7
ALL_KEYS = 0b1111

# A deadline that never comes. It is a long integer, so compare with it, but do no sums: they
# would allocate.
NEVER = 1 << 60
