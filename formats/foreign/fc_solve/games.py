"""Which games these formats can hold, and what such a game calls their piles."""

from __future__ import annotations

from functools import lru_cache

from ....engine.cards import ONE_PACK, RANKS, SUITS
from ....engine.referee.variant import Variant
from ....engine.rules.piles import UP, Pile
from ....engine.translation import _
from ...records.own_rules import game_phrase
from .rows import COLUMNS

USUAL_GAME = "freecell"
MOST_CELLS = 8
SEAHAVEN_COLUMNS = 10

# Until the game is known, piles are called as FreeCell calls them.
FOUNDATION, CELLS, TABLEAU = "f", "c", "t"


def why_not_convertible(variant: Variant) -> str | None:
    if lack := _lack(variant):
        reason = _("{game} cannot be converted: fc-solve's formats need {need}")
        return reason.format(game=game_phrase(variant), need=lack)
    return None


def _lack(variant: Variant) -> str | None:
    homes = [variant.kinds[name] for name in variant.foundations]
    if sorted(variant.rules.pack) != sorted(ONE_PACK):
        return _("one pack of 52 cards")
    if set(variant.roles.values()) - {"foundation", "tableau", "cell"}:
        return _("a game with no stock, waste or reserve")
    if len(variant.tableau) not in (COLUMNS, SEAHAVEN_COLUMNS):
        return _("eight tableau piles, or ten")
    if len(variant.cells) > MOST_CELLS:
        return _("at most eight cells")
    if sorted(home.suits for home in homes) != list(SUITS) or not all(map(_is_ace_to_king, homes)):
        return _("a foundation for each suit, built up from ace to king")
    if variant.hiding:
        return _("every card face up")
    if any(name != "redeal" or variant.redeals != 0 for name in variant.actions):
        return _("a game with no redeal")
    return None


def _is_ace_to_king(home: Pile) -> bool:
    starts = (home.start, home.first) == ("fixed", RANKS[0])
    builds = home.build is not None and (home.build.steps, home.build.match) == (UP, "suit")
    return starts and builds and home.capacity >= len(RANKS)


@lru_cache(maxsize=64)
def own_names(variant: Variant) -> dict[str, str]:
    """From FreeCell's name for each pile to this game's. Its cells may have another letter."""
    homes = sorted(variant.foundations, key=lambda name: variant.kinds[name].suits)
    rows = {FOUNDATION: homes, CELLS: variant.cells, TABLEAU: variant.tableau}
    return {
        f"{letter}{number}": name
        for letter, names in rows.items()
        for number, name in enumerate(names, 1)
    }
