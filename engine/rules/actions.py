"""What `draw`, `redeal` and `pair` do."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..translation import N_
from .conditions import Condition, Emptied, Occupied
from .deal_steps import InPackets, InRounds
from .piles import STOCK, TABLEAU, WASTE

if TYPE_CHECKING:
    from ..referee.position import Position


class ToWaste(NamedTuple):
    """Turn so many cards onto the waste, one by one."""

    cards: int = 1

    def perform(self, position: Position) -> None:
        stock, waste = position.piles[STOCK], position.piles[WASTE]
        waste.append(stock.pop())
        if self.cards > 1:
            waste += [stock.pop() for _ in stock[: self.cards - 1]]


class ToEachPile(NamedTuple):
    """Deal a card to each tableau pile, while the stock lasts."""

    def perform(self, position: Position) -> None:
        stock = position.piles[STOCK]
        for pile in position.row(TABLEAU)[: len(stock)]:
            pile.append(stock.pop())


class SortingCourts(NamedTuple):
    """A queen goes to her own pile; a king starts a tableau pile and takes the waste on him."""

    queens: str

    def perform(self, position: Position) -> None:
        piles = position.piles
        card = piles[STOCK].pop()
        if card[0] == "K":
            space = next(pile for pile in position.row(TABLEAU) if not pile)
            space += [card, *piles[WASTE]]
            piles[WASTE].clear()
        else:
            piles[self.queens if card[0] == "Q" else WASTE].append(card)


class TurnWaste(NamedTuple):
    def perform(self, position: Position) -> None:
        piles = position.piles
        piles[STOCK] += reversed(piles[WASTE])
        piles[WASTE].clear()


class DealAgain(NamedTuple):
    """List any stock in drawing order, then the tableau pile by pile, and deal that."""

    step: InRounds | InPackets
    top_first: bool = False

    def perform(self, position: Position) -> None:
        stock = position.piles.get(STOCK, [])
        cards = stock[::-1]
        for pile in position.row(TABLEAU):
            cards += pile[::-1] if self.top_first else pile
            pile.clear()
        stock[:] = self.step.lay(position, cards)[::-1]


class BottomToTop(NamedTuple):
    def perform(self, position: Position) -> None:
        for pile in position.row(TABLEAU):
            if pile:
                pile.append(pile.pop(0))


class Restock(NamedTuple):
    """Stack the tableau piles, then the waste, as they lie: that is the new stock."""

    def perform(self, position: Position) -> None:
        for pile in (*position.row(TABLEAU), position.piles[WASTE]):
            position.piles[STOCK] += pile
            pile.clear()


Effect = ToWaste | ToEachPile | SortingCourts | TurnWaste | DealAgain | BottomToTop | Restock


class Action(NamedTuple):
    effect: Effect
    conditions: tuple[Condition, ...] = ()
    only_when_stuck: bool = False  # that is, when no card can move


def drawing(effect: Effect) -> Action:
    return Action(effect, (Occupied(STOCK, N_("the stock is empty")),))


STOCK_IS_OUT = Emptied(STOCK, N_("a redeal must wait until the stock is empty"))
TURN_WASTE = Action(
    TurnWaste(), (STOCK_IS_OUT, Occupied(WASTE, N_("the waste has no card to turn over")))
)
