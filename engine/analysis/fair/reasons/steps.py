"""A line of play as far as a player can foresee it, and what each of its moves does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....cards import UNKNOWN
from ....moves import DRAW, REDEAL, Move
from ....referee import after, make, objection
from ....referee.position import Position
from ....rules.piles import STOCK, WASTE, Role
from ....unseen.views import any_world, filled, make_seen, unseen_cards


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

    @property
    def turns_up(self) -> bool:
        """Whether the move shows the card that lay beneath those moved."""
        return bool(self.shown) and self.left[-1:] == [UNKNOWN]

    @property
    def depth(self) -> int:
        """This is the number of unseen cards in the tableau pile that the move opens, if any."""
        return self.left.count(UNKNOWN) if self.turns_up and self.leaves == "tableau" else 0


def top_card(view: Position, name: str) -> str:
    """Return the pile's top card, or empty text if there is none or it has not been seen."""
    pile = view.piles.get(name)
    return pile[-1] if pile and pile[-1] != UNKNOWN else ""


def taken_by(view: Position, names: Iterable[str]) -> set[str]:
    """Return the cards that these piles would take. A pile whose top is unseen takes none."""
    return set().union(*(view.next_for(n) for n in names if view.piles[n][-1:] != [UNKNOWN]))


def steps_of(view: Position, line: Iterable[Move]) -> list[LineStep]:
    """Return the line's steps up to the first that shows a card or shuffles.

    The rest would depend on how that turns out.
    """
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
        if shown or (move == REDEAL and view.variant.shuffles):
            break
    return steps


def later_steps(steps: Sequence[LineStep], played: LineStep | None) -> list[tuple[int, LineStep]]:
    """Return the steps after a line's first, each with its number in the line.

    Those are left out that the move `played` in its place makes itself, or leads to just as well.
    """
    later = list(enumerate(steps, start=1))[1:]
    if not played:
        return later
    view = any_world(played.after)
    while later and objection(view, later[0][1].move) is None:
        make(view, later.pop(0)[1].move)
    return [(count, step) for count, step in later if step.move[:2] != played.move[:2]]


def stock_comes_round(view: Position) -> bool:
    """Whether draws and a redeal lead back to this very position, and so cost nothing."""
    draw, redeal = map(view.variant.actions.get, (DRAW.action, REDEAL.action))
    if not (draw and redeal and redeal.effect == "turn-waste" and view.redeals_left is None):
        return False
    start = any_world(view)
    world = start.copy()
    for _turn in range(len(view.piles[STOCK]) + len(view.piles[WASTE]) + 1):
        move = DRAW if world.piles[STOCK] else REDEAL
        if objection(world, move) is not None:
            return False
        make(world, move)
        if world.piles == start.piles:
            return True
    return False


def is_free_look(view: Position, line: Sequence[Move]) -> bool:
    """Whether the line only turns the stock to see new cards, and that costs nothing."""
    is_turning = all(move in (DRAW, REDEAL) for move in line) and stock_comes_round(view)
    return is_turning and UNKNOWN in view.piles[STOCK] and steps_of(view, line)[-1].shown > 0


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
