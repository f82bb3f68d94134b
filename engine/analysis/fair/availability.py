"""Whether the fair player can play, and who plays under rules that it does not cover."""

from __future__ import annotations

from ...errors import PatienceError
from ...referee import is_won
from ...referee.position import Position
from ...solver.outcome import Limits
from ...solver.search import backend, how_to_get_kernel
from ...solver.tables.coverage import suits_fair_kernel
from ...translation import _
from ...unseen.views import hides_nothing
from ..results import PlayedBy
from .evaluation.shuffling import redeal_chances


def player_for(view: Position, limits: Limits) -> PlayedBy:
    """Say who plays on from this view, or refuse if the fair player needs a kernel that it lacks.

    With no card unseen the player is the search, whose proofs hold with either back end.
    """
    variant = view.variant
    if hides_nothing(view) or is_won(view):
        return "fair"
    if variant.looks_at_hidden_cards:
        # The one shipped game of this kind leaves no choice, so all players fare alike in it.
        return "fair" if variant.game.is_shipped else "simple"
    if backend() != "compiled":
        raise PatienceError(
            _(
                "with cards unseen, fair play needs the compiled search, which was not built. "
                "{remedy}"
            ).format(remedy=how_to_get_kernel())
        )
    is_covered = suits_fair_kernel(variant) or redeal_chances(variant)
    if backend(variant=variant) != "compiled" or not is_covered:
        return "simple"
    if limits.plain:
        raise PatienceError(
            _(
                "with cards unseen, fair play needs the compiled search; unset PATIENCE_BACKEND, "
                "or in Python leave out plain=True"
            )
        )
    return "fair"
