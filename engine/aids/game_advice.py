"""Advice on the Russian games. `tools/advice.py` measures each piece of it.

It is kept out of the rule files, since a user's copy of one may have other rules.
"""

from __future__ import annotations

from ..referee.variant import Variant
from ..translation import N_, _

_ADVICE = {
    "backbone": (
        N_(
            "Do not fill each empty pile from the waste as soon as you can: that habit alone loses "
            "most games."
        ),
        N_(
            "Build the waste's card on the tableau whenever it fits: that costs little. To send "
            "every card home at once loses some games."
        ),
    ),
    "betrothed": (
        N_("Discard in any order: the deal alone decides, and about one in 300 comes out in full."),
        N_(
            "For a kinder fortune, ask for less. The first part comes out in half of all deals, "
            "and with couples=1 you win one in five."
        ),
    ),
    "mill": (
        N_("Send a card home as soon as it fits: that costs next to nothing."),
        N_(
            "The game lies in the moves between piles, so look ahead before each. If you always "
            "make the first that you see, you will hardly ever win."
        ),
        N_(
            "Think twice before you put a pile's last card on another pile. Doing so whenever you "
            "can throws away over a third of the wins."
        ),
    ),
    "egyptian-pyramid": (
        N_(
            "Build the waste's card on the tableau when it fits: that is nearly always right. If "
            "you only send cards home and draw, you will hardly ever win."
        ),
        N_(
            "Save an empty pile for a card that is worth it. Filling each from the waste at once "
            "loses nearly every game."
        ),
        N_("Do not send every card home the moment that it fits: that costs many wins."),
    ),
    "macedonian-phalanx": (
        N_(
            "Take any card that fits, and do not ponder. That wins over nine deals in ten, and "
            "careful play wins only one more in a hundred."
        ),
        N_("Do not lose heart when the first layout stops: two deals in three need the redeal."),
    ),
    "crescent": (
        N_(
            "Do not redeal just because nothing goes home; first see what moves between the piles "
            "would uncover. Redealing at once loses most games."
        ),
        N_(
            "Look ahead before you send a card home or to a holding place. Doing either at every "
            "chance costs about one win in six."
        ),
    ),
    "picture-gallery": (
        N_(
            "A bare king is your only spare place, so do not spend him lightly. "
            "Covering him as soon as you can loses nearly every game."
        ),
        N_("Send a card home as soon as it fits: that costs next to nothing."),
    ),
    "first-and-last": (
        N_(
            "Choose which card goes home, and to which foundation. If you always play the first "
            "that fits, you will hardly ever win."
        ),
        N_("Start a new foundation as soon as the lower row lets you."),
        N_("Play between the draws. If you deal the whole stock first, you will seldom win."),
    ),
}


def advice_on(variant: Variant) -> list[str]:
    """Return the advice on a game. It was measured under the usual rules, so others get none."""
    is_usual = variant.game.is_shipped and not variant.changed_options
    return [_(each) for each in _ADVICE.get(variant.game.name, ()) if is_usual]
