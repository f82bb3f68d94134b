"""The numbers that the tables and the compiled code share.

setup.py runs this file to write `constants.pxd`, so it imports nothing of the package.
"""

from enum import IntEnum

MOST_PILES = 64
MOST_CARDS = 104
MOST_ROUTES = 64
MOST_TAKES = 32  # the different rules for what a pile takes
MORE_REFILLS = 2  # So many other piles may fill a space when the first has no card.
MOST_COLUMNS = 16  # The test of the last rows is for a tableau of at most so many piles.
MOST_SHUFFLED_TWINS = 4  # In the order of a shuffle, two bits tell a card from its twins.
MOST_MOVES = (MOST_CARDS + 1) * MOST_PILES  # each card to each pile, and the actions
UNKNOWN_CARD = 14  # in a view, any card that has not been seen
NO_CARD = 15  # lies under every pile, and is the top of an empty one

Start = IntEnum("Start", "FIXED BASE_RANK RANK_ABOVE BELOW_BASE AFTER_LEFT", start=0)
Runs = IntEnum("Runs", "NO WHOLE BY_CELLS BY_SPACE", start=0)
Win = IntEnum("Win", "FOUNDATIONS TABLEAU COUPLES ONE_PILE ROWS", start=0)
Collect = IntEnum("Collect", "CARDS PAIRS SUITS", start=0)
DeadEnd = IntEnum("DeadEnd", "NONE DIGGING NEIGHBOURS PAIRING ROOM DEADLOCK LAST_ROWS", start=0)
Effect = IntEnum(
    "Effect",
    "NONE TO_PILE TO_EACH_PILE SORT TURN_WASTE IN_ROUNDS IN_PACKETS BOTTOM_TO_TOP RESTOCK"
    " IN_TURNS WITH_GAPS CLOSE_UP",
    start=0,
)


def as_cython() -> str:
    """Return all the numbers as one C enum, in which `Effect.SORT` is `EFFECT_SORT`."""
    numbers = {name: value for name, value in globals().items() if name.isupper()}
    for enum in (Start, Runs, Win, Collect, DeadEnd, Effect):
        numbers |= {f"{enum.__name__.upper()}_{each.name}": each.value for each in enum}
    return "cdef enum:\n" + "".join(f"    {name} = {value}\n" for name, value in numbers.items())
