"""The words above and below a board, as phrases that each picture joins in its own way."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .. import referee
from ..cards import rank_face
from ..moves import PAIR, REDEAL
from ..referee.position import Position
from ..referee.unknown import waiting
from ..rules.piles import STOCK, spans
from ..spelling.shown import shown_text
from ..translation import N_, _, in_language, ngettext, visible
from .scene import Scene

# Translators: how a game stands: still going on, won, or left with no move.
_STATUS_WORDS = {"playing": N_("playing"), "won": N_("won"), "stuck": N_("stuck")}


class Captions(NamedTuple):
    title: str
    deal: list[str]  # the seed, and the options that are not the default
    status: referee.Status
    status_word: str
    counts: list[str]
    # These tell of a game in two parts, or of the cards that wait for their names.
    outcomes: list[str]


def captions_of(scene: Scene, spell: Callable[[str], str] = shown_text) -> Captions:
    """Word a scene's captions. `spell` gives their cards and piles the letters to be shown."""
    position = scene.position
    variant = position.variant
    deal = [f"{name}={value}" for name, value in variant.changed_options.items()]
    if not variant.game.is_shipped:  # its title may be that of the game that it was copied from
        is_named = in_language(variant.game.title) == variant.game.name
        deal.insert(0, _("own rules") + ("" if is_named else f": {variant.game.name}"))
    if scene.seed is not None:
        deal.insert(0, _("seed {seed}").format(seed=visible(scene.seed)))
    status = referee.status(position)
    piles = waiting(position)
    outcomes = [waiting_phrase(piles)] if piles else _outcomes(position, status)
    return Captions(
        in_language(variant.game.title),
        deal,
        status,
        _(_STATUS_WORDS[status]),
        list(map(spell, _counts(scene))),
        list(map(spell, outcomes)),
    )


def waiting_phrase(piles: tuple[str, ...]) -> str:
    words = ngettext("a card to name on {piles}", "cards to name on {piles}", len(piles))
    return words.format(piles=", ".join(spans(piles)))


def stock_phrase(position: Position) -> str:
    return _("stock {count}").format(count=len(position.piles[STOCK]))


def _counts(scene: Scene) -> list[str]:
    position, moves = scene.position, scene.moves
    variant, left = position.variant, position.redeals_left
    played = ngettext("{count} move", "{count} moves", moves).format(count=moves)
    counts = [played] if scene.has_past else []
    if STOCK in position.piles:
        counts.append(stock_phrase(position))
    if left is None:
        counts.append(_("unlimited redeals"))
    elif REDEAL.action in variant.actions:
        words = ngettext("{count} redeal left", "{count} redeals left", left)
        counts.append(words.format(count=left))
    counts += variant.leaving.progress(position.piles)
    counts += _next_ranks(position)
    based = (name for name in variant.foundations if variant.kinds[name].start == "base")
    if (name := next(based, None)) and (rank := position.first_ranks(name)):
        counts.append(_("base rank {rank}").format(rank=rank_face(rank)))
    return counts


def _next_ranks(position: Position) -> list[str]:
    """Name the rank that each foundation takes next, where all count in orders of their own."""
    kinds = [position.variant.kinds[name] for name in position.variant.foundations]
    if not all(kind.build and kind.build.is_own_order for kind in kinds):
        return []
    wanted = [sorted({card[0] for card in position.next_for(kind.name)}) for kind in kinds]
    ranks = " ".join("/".join(map(rank_face, each)) or "-" for each in wanted)
    return [_("next ranks {ranks}").format(ranks=ranks)] if any(wanted) else []


def _outcomes(position: Position, status: referee.Status) -> list[str]:
    stage = "may-end" if referee.objection(position, PAIR) is None else status
    tableau = position.row(position.variant.tableau)
    return position.variant.goal.progress(tableau, "ended" if position.ended else stage)
