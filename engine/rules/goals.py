"""What wins a game. Each goal is a class, listed in `GOALS` by its word in a rule file."""

from __future__ import annotations

from itertools import compress
from typing import NamedTuple

from ..cards import SUITS
from ..translation import N_, _, ngettext
from .piles import Pile, Role, in_sequence


class _Terms(NamedTuple):
    kind: str
    least: int = 0  # how many are needed of whatever the goal counts
    piles: tuple[Pile, ...] = ()  # those of the tableau, if the goal depends on their rules


class Goal(_Terms):
    """Every foundation is full, and the stock is empty. Each subclass says how it differs."""

    fills: Role | None = "foundation"  # the piles of this role must be full
    empties: Role | None = "stock"  # the piles of this role must be empty
    needs_ending = False  # an action must have ended the game
    sentence = ""  # for a rules page; without one, the way that cards leave words the goal

    def is_met(self, tableau: list[list[str]]) -> bool:
        """Whether a game that meets the three conditions above is won."""
        return True

    def shortfall(self, tableau: list[list[str]]) -> int:
        """Count what the tableau lacks for `is_met`, if play can bring that nearer step by step."""
        return 0

    def cards_needed(self, capacity: int) -> int | None:
        """Return how many cards win on foundations of this capacity, if their number tells."""
        return None if self.empties == "tableau" else capacity

    def progress(self, tableau: list[list[str]], stage: str) -> list[str]:
        """Return the phrases that say, beneath a board, how near the goal is.

        The stage is `ended`, `may-end` if an action could end the game now, or else its status.
        """
        return []


class EmptyTableau(Goal):
    fills, empties = None, "tableau"
    sentence = N_("You win when the tableau is empty.")


class Couples(Goal):
    """`pair` has ended the game, and enough piles are two cards of one suit."""

    fills = empties = None
    needs_ending = True
    sentence = N_(
        "pair ends the game. A pile of two cards of one suit is a couple, and the number of "
        "couples that wins is {count}."
    )

    def is_met(self, tableau: list[list[str]]) -> bool:
        return _couples(tableau) >= self.least

    def progress(self, tableau: list[list[str]], stage: str) -> list[str]:
        made, words = _couples(tableau), _("no couples made, {needed} needed")
        if stage == "ended":
            words = ngettext(
                "{count} couple, {needed} needed", "{count} couples, {needed} needed", made
            )
        if stage in ("ended", "may-end"):
            first = _("the first part came out")
        elif stage == "stuck":
            first = _("the first part did not come out")
        else:
            first = _("the first part is not out yet")
        return [first, words.format(count=made, needed=self.least)]


def _couples(tableau: list[list[str]]) -> int:
    return sum(len(pile) == 2 and pile[0][1] == pile[1][1] in SUITS for pile in tableau)


class Arrangement(Goal):
    """The stock is empty, and the cards lie on the tableau as a subclass asks."""

    fills = None

    def is_met(self, tableau: list[list[str]]) -> bool:
        return not self.shortfall(tableau)

    def cards_needed(self, capacity: int) -> int | None:
        return None


class OnePile(Arrangement):
    sentence = N_("You win when only one pile is left.")

    def shortfall(self, tableau: list[list[str]]) -> int:
        return max(sum(map(bool, tableau)) - 1, 0)

    def progress(self, tableau: list[list[str]], stage: str) -> list[str]:
        count = sum(map(bool, tableau))
        return [ngettext("{count} pile left", "{count} piles left", count).format(count=count)]


class OrderedRows(Arrangement):
    sentence = N_("You win when every card is in sequence from the start of its row.")

    def is_met(self, tableau: list[list[str]]) -> bool:
        """Every ruling asks this, so it stops at the first card that is out of sequence."""
        return all(compress(in_sequence(self.piles, tableau), tableau))

    def shortfall(self, tableau: list[list[str]]) -> int:
        return sum(map(len, tableau)) - sum(in_sequence(self.piles, tableau))

    def progress(self, tableau: list[list[str]], stage: str) -> list[str]:
        cards = sum(map(len, tableau))
        words = _("in sequence {count} of {needed}")
        return [words.format(count=cards - self.shortfall(tableau), needed=cards)]


GOALS = {
    "foundations": Goal,
    "tableau": EmptyTableau,
    "couples": Couples,
    "one-pile": OnePile,
    "rows": OrderedRows,
}
