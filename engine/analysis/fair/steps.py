"""A line of play as far as a player can foresee it, and what each of its moves does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...cards import UNKNOWN
from ...moves import DRAW, REDEAL, Move
from ...referee import after, make
from ...referee.position import Position
from ...rules.piles import STOCK, WASTE, Role
from ...unseen.views import filled, make_seen, unseen_cards


class LineStep(NamedTuple):
    move: Move
    before: Position
    after: Position  # the cards that the move shows are still unknown in it
    shown: int  # how many those are

    @property
    def leaves(self) -> Role | None:
        return self.before.variant.roles.get(self.move.source)

    @property
    def reaches(self) -> Role | None:
        return self.before.variant.roles.get(self.move.target)

    @property
    def goes_home(self) -> bool:
        return self.reaches == "foundation" and self.leaves != "foundation"

    @property
    def partner(self) -> str:
        """The partner is the other card of a pair. It is empty for any other move."""
        is_one = self.before.variant.leaving.is_pair(self.move)
        return top_card(self.before, self.move.target) if is_one else ""

    @property
    def takes_off(self) -> bool:
        """Whether the move plays a pair, a card that leaves alone, or a card of a chain."""
        return self.before.variant.leaving.is_chosen and bool(self.goes_home or self.partner)

    @property
    def onto(self) -> str:
        """This is the card that the move covers. It is empty for a space, or in a game of pairs."""
        is_built = not self.before.variant.leaving.no_building
        return top_card(self.before, self.move.target) if is_built else ""

    @property
    def left(self) -> list[str]:
        """The cards that lay beneath those moved."""
        card, source, _target, action = self.move
        return [] if action else self.before.piles[source][: self.before.depth_of(card, source)]


def top_card(view: Position, name: str) -> str:
    """Return the pile's top card, or empty text if there is none or it has not been seen."""
    pile = view.piles.get(name)
    return pile[-1] if pile and pile[-1] != UNKNOWN else ""


def steps_of(view: Position, line: Iterable[Move]) -> list[LineStep]:
    """Return the line's steps up to the first that shows a card, on which the rest would depend."""
    unseen = unseen_cards(view)
    seen, world = view.copy(), filled(view, unseen)  # any cards will do until one shows
    steps: list[LineStep] = []
    for move in line:
        shown = len(unseen) - len(unseen_cards(seen)) if make_seen(seen, world, move) else 0
        then = after(view, move)
        if shown and view.variant.leaving.is_automatic:
            # A stand-in may have completed a suit, and so shown a card that the true one will not.
            shown = min(shown, sum(then.showing(name).count(UNKNOWN) for name in then.piles) or 1)
        steps.append(LineStep(move, view, then, shown))
        view = steps[-1].after
        if shown:
            break
    return steps


def within_reach(view: Position) -> set[str]:
    """Return the cards that draws and redeals alone bring to the top of the waste.

    The set is empty where a draw turns one card, for then all of them come up.
    """
    draw, redeal = map(view.variant.actions.get, (DRAW.action, REDEAL.action))
    if not draw or (draw.effect, draw.pile) != ("to-pile", WASTE) or draw.cards == 1:
        return set()
    view, cards = view.copy(), {top_card(view, WASTE)}
    for _pass in range(2):  # every later pass is like the second
        while view.piles[STOCK]:
            make(view, DRAW)
            cards.add(top_card(view, WASTE))
        if not redeal or view.redeals_left == 0:
            break
        if redeal.effect != "turn-waste":
            return set()
        make(view, REDEAL)
    return cards | set(unseen_cards(view))  # an unseen twin may come up
