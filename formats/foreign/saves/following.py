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
from ..converted import Converted, game_and_options
from .saved_game import HOME, ForeignSave, Piles, Snapshot
from .steps import StepFinder, broken_rule, groups_sent_home


class _Failure(NamedTuple):
    steps: int  # So many steps were followed before it.
    error: RecordError


def follow_save(saved: ForeignSave, game: str | None = None, rules: str = "") -> list[Converted]:
    """Return the save's record, or several if it has a move that our game lacks.

    `game` and `rules` are the user's, and decide where they are given.
    """
    counterparts = [each for each in saved.counterparts if game in (None, each.game)]
    if not counterparts:
        reason = _("this is {title}, not {game}").format(title=saved.title, game=game)
        raise RecordError("syntax", reason)
    failures = []
    for name, options, rival in counterparts:
        if rival and not game:
            reason = _(
                "the save does not show whether this is {game} or {rival}, which we do not have; "
                "if it is the first, add --game {game}"
            )
            raise RecordError("syntax", reason.format(game=name, rival=rival))
        variant = variant_of(name, {**options, **read_options(variant_of(name).game, rules)})
        found = _follow(saved, variant, has_users_rules=bool(rules))
        if not isinstance(found, _Failure):
            for number, record in enumerate(found):
                _add_notes(record, saved, goes_on=number > 0)
            return found
        failures.append(found)
    raise max(failures, key=lambda failure: failure.steps).error


def _add_notes(record: Converted, saved: ForeignSave, *, goes_on: bool) -> None:
    if goes_on:
        record.note(
            _(
                "the game goes on in a new record, after a group of cards went to a foundation in "
                "one move, which a record cannot write"
            )
        )
    elif saved.difference:
        record.note(_(saved.difference))
    if saved.hides_rules:
        record.note(
            _(
                "the save does not say which rules were chosen, so it is read as {game}; --rule "
                "decides"
            ).format(game=game_and_options(record.start.variant))
        )


def _follow(
    saved: ForeignSave, variant: Variant, *, has_users_rules: bool
) -> list[Converted] | _Failure:
    try:
        start = laid_out(variant, _before_the_draw(saved.deal), saved.face_down)
    except DealError as error:
        reason = _("the deal of {title} does not fit {game}: {cause}")
        reason = reason.format(title=saved.title, game=game_and_options(variant), cause=error)
        return _Failure(-1, RecordError("syntax", reason))
    position, finder = start.copy(), StepFinder()
    parts: list[tuple[Position, list[Move]]] = [(start, [])]
    for number, snapshot in enumerate([Snapshot(saved.deal), *saved.history]):
        if is_won(position):  # a program may go on to clear the stock away
            break
        found = finder.moves_to(position, snapshot)
        for later in groups_sent_home(position) if saved.sends_groups_home else ():
            if found is None and (found := finder.moves_to(later, snapshot)) is not None:
                position = later.copy()
                parts.append((later, []))
        if found is None:
            made = sum(len(moves) + 1 for _start, moves in parts) - 1
            reason = _why_unfollowed(saved, position, snapshot, made)
            # Under rules that were only assumed, the fault may be ours and not the player's.
            is_illegal = has_users_rules or not saved.hides_rules
            return _Failure(number, RecordError("illegal" if is_illegal else "syntax", reason))
        for move in found:
            make(position, move)
        parts[-1][1].extend(found)
    return [Converted(first, moves, _seed_of(first, saved)) for first, moves in parts]


def _before_the_draw(deal: Piles) -> Piles:
    """Undo the draw that a program makes as it deals, since that is our first move."""
    if not deal.get(WASTE):
        return deal
    return {**deal, WASTE: (), STOCK: [*deal.get(STOCK, ()), *reversed(deal[WASTE])]}


def laid_out(variant: Variant, piles: Piles, face_down: Mapping[str, int]) -> Position:
    """Make a position of these piles. Each foundation takes the first of ours that suits it."""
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
    for name in variant.tableau:
        if face_down.get(name) and variant.kinds[name].facing == "up":
            raise DealError(
                _("{pile} has cards face down, and that game has none").format(pile=name)
            )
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


def _why_unfollowed(saved: ForeignSave, position: Position, snapshot: Snapshot, made: int) -> str:
    reason = _("move {number} of {title} is not legal in {game}").format(
        number=made + 1, title=saved.title, game=game_and_options(position.variant)
    )
    if rule := broken_rule(position, snapshot):
        reason += f": {rule}"
    if saved.hides_rules:
        reason += "; " + _("it may be a variant that we do not have, for the save does not say")
    return reason
