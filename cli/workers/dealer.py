"""The deals of `play`, which its flags may ask to be winnable or of some grade.

With no seed, a game that hides no card gets a winnable deal if one is found quickly.
"""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from time import monotonic

from ...engine import Board, Limit, PatienceError
from ...engine.dealing.start import from_seed, random_seed
from ...engine.games.register import find_game
from ...engine.referee.variant import Variant, variant_of
from ...engine.translation import _
from ...formats import Record
from ..input.answers import Answers
from ..input.flags import Quarter, chosen_seed
from ..input.limits import SlowSearchNotice, chosen_limit
from ..input.records import dealt
from ..output.exits import UsageError
from ..render.findings import hides_cards

_SECONDS_FOR_A_DEAL = 1.0


class Dealer:
    """Deals the first game and each `new` one. It says once if a search will be the slow one."""

    def __init__(self, winnable: bool, grade: Quarter | None, answers: Answers) -> None:
        self._winnable, self._grade = winnable, grade
        self._answers, self._notice = answers, SlowSearchNotice()
        self.finding = ""  # This says what a search that nobody asked for found of the last deal.

    def first(self, variant: Variant, seed: str | None) -> Record | None:
        """Deal a game. If no deal fits the flags, say so and return None."""
        self.finding = ""
        if self._winnable or self._grade:
            from .winnable import WinnableDeals

            seeds = None if seed is None else [seed]
            deals = WinnableDeals(variant, seeds, self._notice, grade=self._grade)
            with closing(deals.winnable()) as winners:
                seed = next(winners, None)
            if seed is None:
                self._answers.note(deals.none_found())
                return None
        elif seed is None:
            seed = random_seed()
            if not hides_cards(from_seed(variant, seed)):
                seed = self._winnable_if_quick(variant)
        return Record._of(dealt(variant, seed))

    def _winnable_if_quick(self, variant: Variant) -> str:
        """Return a seed that a short search wins, or else one that it has not proved lost."""
        from ...engine import solve

        limit, end, undecided = chosen_limit(), monotonic() + _SECONDS_FOR_A_DEAL, None
        while (left := end - monotonic()) > 0:
            seed = random_seed()
            board = dealt(variant, seed).board()
            share = replace(limit, seconds=min(left, _SECONDS_FOR_A_DEAL / 3))
            verdict = solve(board, share, shorten=False).verdict
            if verdict == "winnable":
                self.finding = _("This deal can be won.")
                return seed
            if verdict == "unknown":
                undecided = seed
        self.finding = _("A short search found no winnable deal, so this one may not be.")
        return undecided or random_seed()

    def next(self, board: Board, game: str, seed: str | None) -> Record:
        """Deal the game that is named, or else the board's, for the word `new`.

        What would end a command here only refuses the word.
        """
        variant = variant_of(find_game(game)) if game else board._start.variant
        try:
            record = self.first(variant, seed and chosen_seed(variant, seed))
        except UsageError as error:
            raise PatienceError(str(error)) from None
        if not record:
            raise PatienceError(_("the game in play goes on"))
        return record

    def search_limit(self, board: Board, seconds: float) -> Limit:
        """Return the limit for a search of this board, which is about to begin."""
        limit = chosen_limit(seconds, threads=None)
        self._notice.before_searching(board._start.variant, limit)
        return limit
