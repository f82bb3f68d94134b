"""The board, the help and the analysis of a game in play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ....engine import Board, Move, PatienceError, UnnamedCardError
from ....engine.cards import face
from ....engine.drawing.scene import Scene
from ....engine.moves import REDEAL
from ....engine.rules.piles import spans
from ....engine.spelling.shown import shown_move
from ....engine.translation import _, clip, either
from ....formats import Record, RecordError
from ....formats.errors import UncheckedMoveError, kind_of
from ....formats.notation.moves import example_moves
from ..findings import findings, hides_cards
from ..rules_page import rules_page
from ..screen import Screen, choices

if TYPE_CHECKING:
    from ....engine import AnalysisResult, FairAnalysisResult


def scene_of(board: Board) -> Scene:
    """Return a scene of the board that later moves do not change."""
    history = board._history
    count = len(history.moves)
    last, before = (history.moves[-1], history.at(count - 1)) if count else (None, None)
    return Scene(history.position.copy(), board.seed, count, last, before=before)


def move_text(move: Move) -> str:
    return shown_move(move)


def card_text(card: str) -> str:
    return face(card)


def piles_text(piles: Iterable[str]) -> str:
    return ", ".join(spans(list(piles)))


def legal_moves_text(board: Board) -> str:
    return choices(board._position)


def rules_text(board: Board, screen: Screen) -> str:
    return rules_page(board._start.variant, screen)


def analysis_sentences(record: Record, analysis: AnalysisResult) -> Iterable[str]:
    return findings(record._played, analysis)


def review_text(record: Record, review: FairAnalysisResult, screen: Screen) -> str:
    from ..review.terminal import review_screen

    return review_screen(record._played, review, screen)


def word_fault(error: PatienceError, line: int, column: int, move: int, text: str) -> RecordError:
    """Return the refusal of a typed word in the form that a record's fault has."""
    fault = UncheckedMoveError if isinstance(error, UnnamedCardError) else RecordError
    return fault(kind_of(error), str(error), line, column, move, clip(text))


def how_to_move(board: Board) -> Iterator[str]:
    """Give the sentences of the help that say how this game's moves are typed."""
    variant = board._start.variant
    yield _(
        "Type moves, several to a line if you like, as {forms}. A card or a pile alone plays its "
        "one sensible move."
    ).format(forms=either(example_moves(variant)))
    if board.next_draw:
        redeal = variant.actions.get(REDEAL.action)
        if not redeal or variant.redeals == 0:
            yield _("d draws.")
        elif redeal.effect == "turn-waste":
            yield _("d draws, and turns the waste over when the stock is out.")
        else:
            yield _("d draws, and redeals when the stock is out.")
    if variant.leaving.partner_piles:
        yield _("A pair is one move, with either card first: 6D-7C, or t22-t27.")
    if board.has_unknown_cards:
        yield _(
            "Name each card as it turns up, with a plus: +7C. +?? passes over a covered "
            "card of a draw. To mend a wrong name, undo the move and make it again."
        )


def about_finish(board: Board) -> str | None:
    """Return the help on `finish`, unless this game draws and gathers its cards one by one."""
    if words := board._start.variant.leaving.finish_help:
        return _(words)
    return (
        None if board.next_draw else _("play out a game that needs only moves to the foundations")
    )


def is_open_game(board: Board) -> bool:
    return not hides_cards(board._start)
