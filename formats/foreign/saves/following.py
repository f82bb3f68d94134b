"""A saved game as one of ours: its deal, and its history with each move ruled on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ....engine.cards import face
from ....engine.dealing.start import from_piles, from_seed
from ....engine.errors import DealError
from ....engine.moves import Move
from ....engine.referee import is_won, make
from ....engine.referee.position import Position
from ....engine.referee.variant import Variant, variant_of
from ....engine.rules.piles import STOCK, WASTE
from ....engine.translation import _
from ...errors import RecordError
from ...records.heading import read_options
from ...records.scoresheet import Scoresheet
from ...records.writer import options_text
from .saved_game import HOME, ForeignSave, Piles, Snapshot
from .steps import StepFinder, broken_rule


class Converted(NamedTuple):
    sheet: Scoresheet
    moves: list[Move]
    note: str = ""  # what was supplied or assumed, for the user to know


class _Failure(NamedTuple):
    steps: int  # that were followed before it
    error: RecordError


def follow_save(saved: ForeignSave, game: str | None = None, rules: str = "") -> Converted:
    """`game` and `rules` are the user's, and decide where they are given."""
    counterparts = [each for each in saved.counterparts if game in (None, each.game)]
    if not counterparts:
        reason = _("this is {title}, not {game}").format(title=saved.title, game=game)
        raise RecordError("syntax", reason)
    failures = []
    for name, options in counterparts:
        variant = variant_of(name, {**options, **read_options(variant_of(name).game, rules)})
        found = _follow(saved, variant)
        if isinstance(found, Converted):
            return found
        failures.append(found)
    raise max(failures, key=lambda failure: failure.steps).error


def game_and_options(variant: Variant) -> str:
    return variant.game.name + (f" ({options_text(variant)})" if variant.changed_options else "")


def _follow(saved: ForeignSave, variant: Variant) -> Converted | _Failure:
    try:
        start = laid_out(variant, _before_the_draw(saved.deal), saved.face_down)
    except DealError as error:
        reason = _("the deal of {title} does not fit {game}: {cause}")
        reason = reason.format(title=saved.title, game=game_and_options(variant), cause=error)
        return _Failure(-1, RecordError("syntax", reason))
    position, finder = start.copy(), StepFinder()
    moves: list[Move] = []
    is_built_on = False  # until then, little tells one variant from another
    for number, snapshot in enumerate([Snapshot(saved.deal), *saved.history]):
        if is_won(position):  # a program may go on to clear the stock away
            break
        found = finder.moves_to(position, snapshot)
        if found is None:
            return _Failure(number, _unfollowed(saved, position, snapshot, len(moves)))
        for move in found:
            is_built_on |= move.target in variant.tableau and bool(position.piles[move.target])
            make(position, move)
        moves += found
    sheet = Scoresheet(start, _seed_of(start, saved))
    sheet.result = "won" if is_won(position) else None
    if not saved.hides_rules or is_built_on:
        return Converted(sheet, moves)
    note = _("the save does not say which rules were chosen, and is read as {game}")
    return Converted(sheet, moves, note.format(game=game_and_options(variant)))


def _before_the_draw(deal: Piles) -> Piles:
    """Where a program turns the stock as it deals, that is our first move."""
    if not deal.get(WASTE):
        return deal
    return {**deal, WASTE: (), STOCK: [*deal.get(STOCK, ()), *reversed(deal[WASTE])]}


def laid_out(variant: Variant, piles: Piles, face_down: Mapping[str, int]) -> Position:
    """Each of their foundations takes the first of ours that suits it."""
    ours: dict[str, Sequence[str]] = {}
    for name, cards in piles.items():
        if cards and name.startswith(HOME):
            free = [each for each in variant.foundations if each not in ours]
            name = next((each for each in free if _may_start(variant, each, cards[0])), "")
            if not name:
                raise DealError(_("no foundation begins with {card}").format(card=face(cards[0])))
        if cards and name not in variant.kinds:
            raise DealError(_("the rules give no pile {pile}").format(pile=name))
        if cards:
            ours[name] = cards
    unturned = {name: face_down.get(name, 0) for name in variant.turned}
    return from_piles(variant, ours, unturned, variant.redeals, False)


def _may_start(variant: Variant, home: str, card: str) -> bool:
    kind = variant.kinds[home]
    return card[1] in kind.suits and (kind.start != "fixed" or card[0] in kind.first)


def _seed_of(start: Position, saved: ForeignSave) -> str | None:
    for seed in saved.seeds:
        with suppress(DealError):
            if from_seed(start.variant, seed).is_same(start):
                return seed
    return None


def _unfollowed(
    saved: ForeignSave, position: Position, snapshot: Snapshot, made: int
) -> RecordError:
    reason = _("move {number} of {title} is not legal in {game}").format(
        number=made + 1, title=saved.title, game=game_and_options(position.variant)
    )
    if rule := broken_rule(position, snapshot):
        reason += f": {rule}"
    if saved.hides_rules:
        reason += "; " + _("it may be a variant that we do not have, for the save does not say")
    return RecordError("illegal", reason)
