"""The searches that a player asks for, and the help."""

from __future__ import annotations

from ... import engine
from ...engine import Move, PatienceError
from ...engine.translation import _
from ..render.fair_hint import fair_advice
from ..render.findings import advice
from ..render.play.game import about_finish, analysis_sentences, how_to_move, review_text
from ..workers.dealer import Dealer
from .console import Console
from .game import GameInPlay
from .words import VERBS, spoken

_SEARCH_SECONDS = 5.0


class Adviser:
    def __init__(self, console: Console, dealer: Dealer) -> None:
        self._console = console
        self._limit = dealer.search_limit

    def hint(self, game: GameInPlay, *, fair: bool) -> Move | None:
        if game.board.has_unknown_cards and not fair:
            raise PatienceError(_("peek needs every card, and some here are unknown; try hint"))
        limit = self._limit(game.board, _SEARCH_SECONDS)
        with self._console.progress(_("searching")):
            found = engine.hint(game.board, limit, fair=fair)
        if game.board.status == "playing":
            game.count_hint()
        self._console.tell(fair_advice(found) if fair else advice(found))
        return found.move

    def analyze(self, game: GameInPlay) -> dict[int, str]:
        """Tell the analysis. Return what to say on going back to the losing move, by its number."""
        if game.board.has_unknown_cards:
            return self.review(game)
        limit = self._limit(game.board, _SEARCH_SECONDS * 2)
        with self._console.progress(_("analysing")):
            analysis = engine.analyze(game.board, limit)
        for sentence in analysis_sentences(game.record(), analysis):
            self._console.tell(sentence)
        if analysis.likely_move:
            return {analysis.likely_move: _("It most likely lost the game; that is not proved.")}
        return {analysis.losing_move: _("It lost the game.")} if analysis.losing_move else {}

    def review(self, game: GameInPlay) -> dict[int, str]:
        """Tell the review. Return what to say on going back to each mistake, by its number."""
        from ..render.review.wording import cost_in_words

        limit = self._limit(game.board, _SEARCH_SECONDS * 2)
        with self._console.progress(_("analysing"), is_measured=True) as progress:
            found = engine.analyze(game.board, limit, fair=True, progress=progress)
        self._console.show(review_text(game.record(), found, self._console.screen))
        sentence = _("That move {cost}.")
        return {each.move: sentence.format(cost=cost_in_words(each)) for each in found.mistakes}


def tell_help(game: GameInPlay, console: Console) -> None:
    for sentence in (*how_to_move(game.board), *console.controls()):
        console.tell(sentence)
    abouts = {name: _(verb.about) for name, verb in VERBS.items()}
    abouts["finish"] = about_finish(game.board) or abouts["finish"]
    forms = {name: f"{spoken(name)} {_(verb.takes)}" for name, verb in VERBS.items()}
    column = max(map(len, forms.values())) + 1
    for name, about in abouts.items():
        console.tell(f"  {forms[name]:{column}}{about}", " " * (column + 2))
