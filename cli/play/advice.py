"""The searches that a player asks for, and the help."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ... import engine
from ...engine.analysis.finishing import Hindrance, finishing_moves
from ...engine.errors import IllegalMoveError, PatienceError
from ...engine.moves import DRAW, Move
from ...engine.referee.position import Position
from ...engine.translation import N_, _, either
from ...formats.notation.moves import example_moves
from ...formats.notation.russian import pile_words, speaks_russian
from ..input.limits import REVIEW_TIME, SlowSearchNotice, chosen_limit
from ..render.fair_hint import fair_advice
from ..render.findings import advice, findings
from .console import Console
from .game import GameInPlay
from .words import VERBS, spoken

if TYPE_CHECKING:
    from ...engine import FairAnalysisResult

_SEARCH_SECONDS = 5.0


class Adviser:
    def __init__(self, console: Console, notice: SlowSearchNotice) -> None:
        self._console = console
        self._notice = notice

    def _limit(self, game: GameInPlay, seconds: float) -> engine.Limit:
        limit = chosen_limit(seconds)
        self._notice.before_searching(game.position.variant, limit)
        return limit

    def hint(self, game: GameInPlay, *, fair: bool) -> Move | None:
        if game.board.has_unknown_cards and not fair:
            raise PatienceError(_("peek needs every card, and some here are unknown; try hint"))
        game.board._ask_for_cards()
        limit = self._limit(game, _SEARCH_SECONDS)
        with self._console.progress(_("searching")):
            found = engine.hint(game.board, limit, fair=fair)
        if game.board.status == "playing":
            game.count_hint()
        self._console.tell(fair_advice(found) if fair else advice(found))
        return found.move

    def analyze(self, game: GameInPlay) -> dict[int, str]:
        """Gives the losing move's number, or the likeliest, and what to say on going back to it."""
        if game.board.has_unknown_cards:
            return self.review(game)
        limit = self._limit(game, _SEARCH_SECONDS * 2)
        with self._console.progress(_("analysing")):
            analysis = engine.analyze(game.board, limit)
        for sentence in findings(game.played(), analysis):
            self._console.tell(sentence)
        if analysis.likely_move:
            return {analysis.likely_move: _("It most likely lost the game; that is not proved.")}
        return {analysis.losing_move: _("It lost the game.")} if analysis.losing_move else {}

    def review(self, game: GameInPlay) -> dict[int, str]:
        """Gives each mistake's number, and what to say on going back to it."""
        from ..render.review.terminal import review_screen
        from ..render.review.wording import cost_in_words

        limit = self._limit(game, REVIEW_TIME)
        with self._console.progress(_("analysing"), is_measured=True) as progress:
            found: FairAnalysisResult = engine.analyze(
                game.board, limit, fair=True, progress=progress
            )
        self._console.show(review_screen(game.played(), found, self._console.screen))
        sentence = _("That move {cost}.")
        return {each.move: sentence.format(cost=cost_in_words(each)) for each in found.mistakes}


def finishing(game: GameInPlay) -> list[Move]:
    game.board._ask_for_cards()
    moves = finishing_moves(game.board.view()._position, game.position)
    if isinstance(moves, str):
        raise IllegalMoveError(_why_unfinished(game.position, moves))
    return moves


def _why_unfinished(position: Position, hindrance: Hindrance) -> str:
    if hindrance == "too-many":
        return _("too many choices are left for finish; play on, or ask for a hint")
    if position.variant.collects == "suits":
        return _("joining the cards in sight by suit does not win from here")
    if position.variant.collects == "pairs":
        return _("taking the pairs in sight does not win from here")
    if hindrance == "unseen":
        return _("moves of the known cards to the foundations do not win from here")
    return _("moves to the foundations alone do not win from here")


def tell_help(game: GameInPlay, console: Console) -> None:
    variant = game.position.variant
    sentence = _(
        "Type moves, several to a line if you like, as {forms}. A card or a pile alone plays its "
        "one sensible move."
    )
    console.tell(sentence.format(forms=either(example_moves(variant))))
    if DRAW.action in variant.actions:
        console.tell(_("d draws, and turns the waste over when the stock is out."))
    if speaks_russian():
        names = ", ".join(f"{latin} = {russian}" for latin, russian in pile_words(variant))
        console.tell(_("The piles in Russian: {names}.").format(names=names))
    if variant.collects == "pairs":
        console.tell(_("A pair is one move, with either card first: 6D-7C, or t22-t27."))
    if game.board.has_unknown_cards:
        console.tell(
            _(
                "Name each card as it turns up, with a plus: +7C. +?? passes over a covered "
                "card of a draw. To mend a wrong name, undo the move and make it again."
            )
        )
    for sentence in console.controls():
        console.tell(sentence)
    abouts = {name: verb.about for name, verb in VERBS.items()}
    abouts["finish"] = _FINISHES.get(variant.collects, abouts["finish"])
    forms = {name: f"{spoken(name)} {_(verb.takes)}" for name, verb in VERBS.items()}
    column = max(map(len, forms.values())) + 1
    for name, about in abouts.items():
        console.tell(f"  {forms[name]:{column}}{_(about)}", " " * (column + 2))


_FINISHES = {
    "suits": N_("play out a game that needs only joins in suit"),
    "pairs": N_("play out a game that needs only the pairs in sight"),
}
