"""Games that a user might write."""

from patience.engine.games.register import find_game


def edited(game, *changes):
    """A shipped game's file, with the first of each old text replaced by the new."""
    text = find_game(game).source
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


OURS = edited(
    "klondike",
    ('name = "klondike"', 'name = "Наша косынка"'),
    ("cards = 3", "cards = 2"),
    ("range = [1, 13]", "values = [2, 1]"),
    ('spaces = "K"', 'spaces = "any"'),
)

# Small enough for the plain search.
THREE_PACKS = """\
name = "three packs"
packs = 3
ranks = "A23"
suits = "SH"
[tableau]
piles = 4
[cells]
piles = 2
"""

# The kernel has room for one looser build, and this has two.
PLAIN_ONLY = THREE_PACKS.replace("piles = 4", 'piles = 3\nmatch = "suit-or-uncover"') + (
    '[piles.rising]\nkind = "tableau"\npiles = 1\nbuild = "up"\nmatch = "suit-or-uncover"\n'
)

GOLF = """\
name = "golf"
goal = "tableau"
[foundations]
piles = 1
build = "up-or-down"
match = "any"
start = "any"
[tableau]
piles = 7
build = "none"
[[deal]]
cards = 35
[draw]
to = "foundations"
"""

# Cards go to the waste and come back.
DISCARDS = """\
name = "discards"
ranks = "A2345"
[tableau]
piles = 4
match = "any"
to = ["foundations", "tableau", "waste"]
[[deal]]
cards = 12
[draw]
cards = 1
"""

# Each drawn card must be placed before the next is drawn.
PLACING = """\
name = "placing"
ranks = "A234"
[foundations]
match = "any"
[tableau]
piles = 4
build = "any"
to = ["foundations"]
[[deal]]
cards = 4
[draw]
cards = 1
[[restrictions]]
action = "draw"
empty = "waste"
"""

EVERY_GAME = {
    "ours": OURS,
    "three-packs": THREE_PACKS,
    "golf": GOLF,
    "discards": DISCARDS,
    "placing": PLACING,
}
