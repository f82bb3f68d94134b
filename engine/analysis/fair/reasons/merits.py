"""What is good in a move, in words. Each phrase follows the move's name: "sends 5♥ home"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....cards import UNKNOWN, face
from ....moves import DRAW, REDEAL, Move
from ....referee import card_moves, is_won, objection
from ....referee.position import Position
from ....rules.phrases import title_of
from ....rules.piles import STOCK, WASTE
from ....translation import _, ngettext
from ....unseen.views import any_world
from .clearing import clearing_merits, taking
from .places import place
from .steps import LineStep, later_steps, taken_by, top_card, within_reach
from .suits import suit_aims, suit_merits
from .terms import own_terms


def merits(steps: Sequence[LineStep], played: LineStep | None = None) -> list[str]:
    """Return the merits of a line's first move, the weightiest first.

    There is at least one, but those are left out that a move `played` in its place has too.
    """
    found = _merits(steps, played)
    shared = {plainly(played), *_merits([played], None), *_uncovers(played)} if played else set()
    return [each for each in found if each not in shared]


def _merits(steps: Sequence[LineStep], played: LineStep | None) -> list[str]:
    first = steps[0]
    is_for_suits = bool(first.before.variant.leaving.full_suits)
    found = [*suit_merits(steps, played)] if is_for_suits else []
    if not first.after.ended and is_won(first.after):
        return [found[0] if found else plainly(first), _("wins the game")]
    if own := _in_own_terms(steps):
        return own
    if first.takes_off:
        return [taking(first), *clearing_merits(steps, played), *_shortens_reserve(first, played)]
    aim = next(_brings_up(steps) if first.move.action else _opens(steps, played), "")
    found += _gains(first, played)
    aims = [*suit_aims(steps, played)] if is_for_suits else []
    if not found and (is_for_suits or not aim):
        found = [aim or next(_uncovers(first), "") or plainly(first), *aims]
    else:
        found += filter(None, [*aims, aim])
    return [*found, *_leads_to(steps, aim, played)]


def _in_own_terms(steps: Sequence[LineStep]) -> list[str]:
    terms = own_terms(steps[0].before.variant)
    return list(terms.merits(steps)) if terms and steps[0].move.card else []


def plainly(step: LineStep) -> str:
    """Describe what the move does, for when it has no merit to name."""
    move, view = step.move, step.before
    if move.action:
        return _action(step)
    if own := _in_own_terms([step]):
        return own[0]
    if step.takes_off:
        return taking(step)
    if step.goes_home:
        phrase = _("sends {card} home")
    elif step.leaves == "foundation" and step.reaches != "foundation":
        phrase = _("takes {card} back from its foundation")
    elif step.reaches == "cell":
        phrase = _("parks {card} in {target}")
    elif step.onto:
        phrase = _("plays {card} from {source} onto {other}")
    else:
        phrase = _("moves {card} from {source} to {target}")
    return phrase.format(
        card=face(move.card),
        source=place(view, move.source, "from"),
        target=place(view, move.target),
        other=face(step.onto or UNKNOWN),
    )


def _action(step: LineStep) -> str:
    action = step.before.variant.actions[step.move.action]
    if action.ends_game:
        return _("ends the game")
    if step.move == DRAW and step.shown == 1:
        return _("turns up a new card from the stock")
    if step.move == DRAW and step.shown:
        return ngettext(
            "turns up {count} new card from the stock",
            "turns up {count} new cards from the stock",
            step.shown,
        ).format(count=step.shown)
    if step.move == DRAW:
        pile = STOCK if STOCK in step.before.variant.targets else action.pile
        if action.effect == "to-pile" and (card := top_card(step.after, pile)):
            return _("brings up {card}").format(card=face(card))
        return _("goes on through the stock")
    if action.effect == "turn-waste":
        return _("turns the waste over for another pass")
    if action.effect == "bottom-to-top":
        return _("brings the bottom card of each pile to its top")
    if action.effect == "close-up":
        return _("closes up the tableau")
    return _("gathers the cards to deal them again")


def _gains(step: LineStep, played: LineStep | None) -> Iterator[str]:
    """Say what the move gains at once, such as a card sent home or turned up."""
    if not step.move.source:
        return
    if step.goes_home:
        yield _("sends {card} home").format(card=face(step.move.card))
    if played and played.move[:2] == step.move[:2]:
        return  # Either move leaves the same cards behind.
    yield from _turns_up(step, played)
    yield from _shortens_reserve(step, played)
    yield from _frees(step, played)


def _turns_up(step: LineStep, played: LineStep | None) -> Iterator[str]:
    view, source = step.before, step.move.source
    words = {"card": face(step.move.card), "pile": place(view, source, "in")}
    if played and played.shown and played.move.card and step.shown:
        yield from _opens_deeper(step, played)
    elif step.turns_up and step.goes_home:
        yield _("turns up a card in {pile}").format(**words)
    elif step.turns_up:
        yield _("turns up a card in {pile}, under {card}").format(**words)
    elif not step.left and step.after.piles[source] == [UNKNOWN] and step.shown:
        yield _("turns up a card to take the place of {card} in {pile}").format(**words)
    elif not step.goes_home and (filler := _filler(step)):
        phrase = _("moves {card} so that {other} takes its place in {pile}")
        yield phrase.format(other=face(filler), **words)


def _opens_deeper(step: LineStep, played: LineStep) -> Iterator[str]:
    if 0 < played.depth < step.depth:
        yield ngettext(
            "opens a deeper pile, with {count} card face down in {pile} against {fewer} in {other}",
            "opens a deeper pile, with {count} cards face down in {pile} "
            "against {fewer} in {other}",
            step.depth,
        ).format(
            pile=place(step.before, step.move.source, "in"),
            count=step.depth,
            fewer=played.depth,
            other=place(step.before, played.move.source, "in"),
        )


def _frees(step: LineStep, played: LineStep | None) -> Iterator[str]:
    words = {"card": face(step.move.card), "pile": place(step.before, step.move.source)}
    if locked := _unlocked(step):
        if step.goes_home:
            phrase = _("frees {pile}, which unlocks {piles}")
        else:
            phrase = _("frees {pile}, {card}, which unlocks {piles}")
        yield phrase.format(piles=locked, **words)
    elif _makes_room(step) and not (
        played and played.leaves == step.leaves and _makes_room(played)
    ):
        if step.leaves == "cell":
            yield _("frees the cell {pile} of {card}").format(**words)
        elif step.goes_home:
            yield _("empties {pile}").format(**words)
        else:
            yield _("empties {pile} by moving {card}").format(**words)


def _filler(step: LineStep) -> str:
    """Return the card of a reserve that fills the space which the move makes."""
    variant, source = step.before.variant, step.move.source
    refill = variant.ways[source][step.move.target].route.refill
    giver = next(filter(step.before.piles.__getitem__, refill), "")
    is_filled = not step.left and variant.roles.get(giver) == "reserve"
    return top_card(step.after, source) if is_filled else ""


def _shortens_reserve(step: LineStep, played: LineStep | None) -> Iterator[str]:
    """Say so if the move takes a card from a reserve that refills the spaces."""
    variant = step.before.variant
    for name in dict.fromkeys(name for route in variant.rules.routes for name in route.refill):
        if variant.roles.get(name) != "reserve":
            continue
        left = len(step.after.piles[name])
        if left >= len((played.after if played else step.before).piles[name]):
            continue
        if left:
            yield ngettext(
                "leaves {count} card in {pile}", "leaves {count} cards in {pile}", left
            ).format(count=left, pile=place(step.before, name, "in"))
        else:
            yield _("takes the last card from {pile}").format(pile=place(step.before, name, "from"))


def _makes_room(step: LineStep) -> bool:
    """Whether the move empties a pile, and that is new room that can be used.

    Moving a whole pile to an empty one of its kind makes no room.
    """
    if step.after.piles[step.move.source]:
        return False
    is_swap = step.leaves == step.reaches and not step.before.piles[step.move.target]
    is_of_use = (
        step.after.next_for(step.move.source) or step.after.variant.goal.empties == "tableau"
    )
    return step.leaves in ("tableau", "cell") and bool(is_of_use) and not is_swap


def _unlocked(step: LineStep) -> str:
    """Name the piles whose cards could not move until this move emptied its source."""
    view, source = step.after, step.move.source
    if len(step.before.piles[source]) > 1:
        return ""
    for sources, targets, condition in view.variant.rules.restrictions:
        waiting = [name for name in sources if view.piles[name]]
        if (
            condition.test == "empty"
            and source in condition.piles
            and not any(view.row(condition.piles))
            and waiting
            and all(view.variant.ways[name].keys() <= set(targets) for name in waiting)
        ):
            kinds = view.variant.kinds
            title = kinds[waiting[0]].title
            if title and {name for name in kinds if kinds[name].title == title} == set(sources):
                return _("the {title}").format(title=title_of(kinds[waiting[0]]))
            return ", ".join(waiting)
    return ""


def _opens(steps: Sequence[LineStep], played: LineStep | None) -> Iterator[str]:
    """Say which moves the first one makes possible, beginning with those that the line makes."""
    first = steps[0]
    if first.shown:
        return
    view, then = first.before, first.after
    others = [view, any_world(played.after)] if played else [view]
    old = {gist for each in others for move in card_moves(each) for gist in _gists(each, move)}
    if played and played.move.card:
        old |= _gists(view, played.move)
    new = [
        move
        for move in card_moves(then)
        if move.card != first.move.card and old.isdisjoint(_gists(then, move))
    ]
    later = [s for _n, s in later_steps(steps, played) if s.move.card not in ("", first.move.card)]
    for step in later:
        if step.move in new and step.reaches != "cell":
            yield _lets(first, step.move)
    for step in later:
        yield from _prepares(first, step, played)
    homes = view.variant.foundations
    yield from (
        _lets(first, move) for move in new if move.target in homes and move.source not in homes
    )


def _gists(view: Position, move: Move) -> set[tuple[str, str]]:
    """Return the move's card paired with what it goes on, and with the pile that it goes to.

    Two moves that share such a pair would be described alike.
    """
    role = view.variant.roles[move.target]
    onto = role if role == "foundation" else top_card(view, move.target) or role
    return {(move.card, onto), (move.card, move.target)}


def _lets(first: LineStep, move: Move) -> str:
    view = first.after
    other, roles = top_card(view, move.target), view.variant.roles
    if roles[move.target] == "foundation" and roles[move.source] != "foundation":
        if move.source == first.move.source and first.left[-1:] == [move.card]:
            phrase = _("uncovers {card}, which can go home")
        else:
            phrase = _("lets {card} go home")
    elif other:
        phrase = _("lets {card} go from {source} onto {other}")
    else:
        phrase = _("lets {card} go from {source} to {target}")
    return phrase.format(
        card=face(move.card),
        source=place(view, move.source, "from"),
        target=place(view, move.target),
        other=other and face(other),
    )


def _prepares(first: LineStep, step: LineStep, played: LineStep | None) -> Iterator[str]:
    """Say how the first move prepares for a later step, whose card is not yet free."""
    view, then = first.before, first.after
    card, source, target, _action = step.move
    if source == WASTE and card in then.piles.get(STOCK, ()):
        source = STOCK
    if card not in then.piles[source]:
        return
    words = {
        "card": face(card),
        "source": place(view, source, "from"),
        "target": place(view, target, "in"),
    }
    otherwise = played.after if played else view
    piles = [target, played.move.target] if played and played.move.card else [target]
    if (
        card in then.next_for(target) - view.next_for(target)
        and card not in taken_by(otherwise, piles)
        and step.before.piles[target] == then.piles[target]
    ):
        if step.reaches == "tableau":
            yield _("makes a place in {target} for {card}, now in {source}").format(**words)
        elif step.goes_home and source == STOCK and not view.homes_for(card):
            yield _("makes a foundation ready for {card}, now in {source}").format(**words)
    if first.move.source == step.move.source == WASTE and (
        card in within_reach(then) - within_reach(view) - within_reach(otherwise)
    ):
        yield _("shifts the waste so that {card} comes up").format(**words)


def _uncovers(step: LineStep) -> Iterator[str]:
    if step.left and step.left[-1] != UNKNOWN and step.leaves not in ("foundation", "waste"):
        yield _("uncovers {other} in {pile} by moving {card}").format(
            other=face(step.left[-1]),
            pile=place(step.before, step.move.source, "in"),
            card=face(step.move.card),
        )


def _brings_up(steps: Sequence[LineStep]) -> Iterator[str]:
    """Name the card that the line's opening draws and redeals bring up, and its use."""
    count, step = next(((n, each) for n, each in enumerate(steps) if each.move.card), (0, steps[0]))
    move, view = step.move, steps[0].before
    card, other = move.card, step.partner or step.onto
    # A card that shows on the stock is in play already, so a draw does not bring it up.
    free = {top_card(view, name) for name in (move.source, STOCK) if name in view.variant.targets}
    if step.partner and card in free:
        card, other = other, card
        free = {top_card(view, name) for name in view.variant.targets}
    if not count or card in free or move.card != top_card(step.before, move.source):
        return
    if step.partner:
        aim = _("{card}, which can pair with {other}")
    elif step.goes_home:
        aim = _("{card}, which can go home")
    elif step.onto:
        aim = _("{card}, which can go on {other}")
    else:
        aim = _("{card}, which can go to {target}")
    aim = aim.format(card=face(card), other=other and face(other), target=place(view, move.target))
    if count == 1:
        yield _("brings up {card}").format(card=aim)
    elif all(each.move in (DRAW, REDEAL) for each in steps[:count]):
        yield ngettext(
            "is the first of {count} move that brings up {card}",
            "is the first of {count} moves that bring up {card}",
            count,
        ).format(count=count, card=aim)


def _leads_to(steps: Sequence[LineStep], aim: str, played: LineStep | None) -> Iterator[str]:
    """Name the best that the rest of the line achieves, apart from the `aim` already named."""
    later = later_steps(steps, played)
    view = steps[0].before
    for count, step in later:
        if step.turns_up and played and played.turns_up:
            if 0 < played.depth < step.depth:
                yield ngettext(
                    "leads in {count} move to a new card in {pile}, a deeper pile",
                    "leads in {count} moves to a new card in {pile}, a deeper pile",
                    count,
                ).format(count=count, pile=place(view, step.move.source, "in"))
        elif step.turns_up:
            yield ngettext(
                "leads in {count} move to a new card in {pile}",
                "leads in {count} moves to a new card in {pile}",
                count,
            ).format(count=count, pile=place(view, step.move.source, "in"))
            return
    for count, step in later:
        if step.move.card and _unlocked(step) and face(step.move.card) not in aim:
            yield ngettext(
                "leads in {count} move to freeing {pile}, {card}",
                "leads in {count} moves to freeing {pile}, {card}",
                count,
            ).format(count=count, pile=place(view, step.move.source), card=face(step.move.card))
            return
    if steps[0].goes_home or aim or view.variant.leaving.is_chosen:
        return
    for count, step in later:
        move = step.move
        if played and played.goes_home and played.move.card == move.card:
            continue
        if step.goes_home and not (
            move.card in view.piles[move.source] and not objection(view, move)
        ):
            yield ngettext(
                "leads in {count} move to {card} going home",
                "leads in {count} moves to {card} going home",
                count,
            ).format(count=count, card=face(move.card))
            return
