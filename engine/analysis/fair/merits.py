"""What is good in a move, in words. Each phrase follows the move's name: "sends 5♥ home"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...cards import UNKNOWN, face
from ...moves import DRAW, REDEAL
from ...referee import is_won, objection
from ...referee.position import Position
from ...rules.phrases import title_of
from ...rules.piles import WASTE
from ...translation import _, ngettext
from .steps import LineStep, top_card

_FORESIGHT = 12  # moves; a gain further off says little about the first


def place(view: Position, name: str) -> str:
    """A pile as the game calls it: "t3", "the coccyx", "r1 (backbone)"."""
    kind = view.variant.kinds[name]
    title = title_of(kind)
    is_alone = sum(title_of(each) == title for each in view.variant.kinds.values()) == 1
    if is_alone and (kind.title or kind.role in ("stock", "waste", "reserve")):
        return _("the {title}").format(title=title)
    return f"{name} ({title})" if kind.title and kind.role == "reserve" else name


def merits(steps: Sequence[LineStep]) -> list[str]:
    """Of the first move of a line, the weightiest first. There is always one."""
    first = steps[0]
    if not first.shown and not first.after.ended and is_won(first.after):
        if first.goes_home:
            return [_("sends {card} home").format(card=face(first.move.card)), _("wins the game")]
        return [plainly(first), _("wins the game")]
    found = [*_brings_up(steps)] if first.move.action else [*_gains(first), *_opens(steps)]
    if not found:
        found = [*_uncovers(first)] or [plainly(first)]
    return found if first.shown else [*found, *_leads_to(steps)]


def plainly(step: LineStep) -> str:
    """What the move does, where nothing more can be said."""
    move, view = step.move, step.before
    if move.action:
        return _action(step)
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
        source=place(view, move.source),
        target=place(view, move.target),
        other=step.onto and face(step.onto),
    )


def _action(step: LineStep) -> str:
    action = step.before.variant.actions[step.move.action]
    if action.ends_game:
        return _("ends the game")
    if step.move == DRAW and step.shown:
        return ngettext(
            "turns up {count} new card from the stock",
            "turns up {count} new cards from the stock",
            step.shown,
        ).format(count=step.shown)
    if step.move == DRAW:
        if action.effect == "to-pile" and (card := top_card(step.after, action.pile)):
            return _("brings up {card}").format(card=face(card))
        return _("goes on through the stock")
    if action.effect == "turn-waste":
        return _("turns the waste over for another pass")
    if action.effect == "bottom-to-top":
        return _("brings the bottom card of each pile to its top")
    return _("gathers the cards to deal them again")


def _gains(step: LineStep) -> Iterator[str]:
    """What the move itself wins."""
    view, source = step.before, step.move.source
    words = {"card": face(step.move.card), "pile": place(view, source)}
    if step.goes_home:
        yield _("sends {card} home").format(**words)
    if step.shown and step.left[-1:] == [UNKNOWN]:
        if step.goes_home:
            yield _("turns up a card in {pile}").format(**words)
        else:
            yield _("turns up a card in {pile}, under {card}").format(**words)
    elif step.shown and not step.left and step.after.piles[source]:
        yield _("moves {card} out of {pile}, which is refilled").format(**words)
    if locked := _unlocked(step):
        phrase = _("frees {pile}, {card}, which unlocks {piles}")
        yield phrase.format(piles=locked, **words)
    elif not step.after.piles[source] and _makes_room(step):
        if step.leaves == "cell":
            yield _("frees the cell {pile} of {card}").format(**words)
        elif step.goes_home:
            yield _("empties {pile}").format(**words)
        else:
            yield _("empties {pile} by moving {card}").format(**words)


def _makes_room(step: LineStep) -> bool:
    """A whole pile that moves to an empty one makes none."""
    is_swap = step.leaves == step.reaches and not step.before.piles[step.move.target]
    return step.leaves in ("tableau", "cell") and not is_swap


def _unlocked(step: LineStep) -> str:
    """The piles whose cards had to wait until this move emptied its own."""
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


def _opens(steps: Sequence[LineStep]) -> Iterator[str]:
    """The next move of the line that this one makes possible."""
    first = steps[0]
    view = first.before
    for step in steps[1:_FORESIGHT]:
        move = step.move
        if move.action or move.card == first.move.card:
            continue
        words = {
            "card": face(move.card),
            "source": place(view, move.source),
            "target": place(view, move.target),
            "other": step.onto and face(step.onto),
        }
        is_in_place = move.card in view.piles[move.source]
        if is_in_place and objection(view, move) and objection(first.after, move) is None:
            if step.goes_home:
                yield _("lets {card} go home").format(**words)
            elif step.onto and step.onto == top_card(first.after, move.target):
                yield _("lets {card} go from {source} onto {other}").format(**words)
            elif step.reaches == "cell":
                continue
            else:
                yield _("lets {card} go from {source} to {target}").format(**words)
            return
        if (
            move.source == WASTE
            and move.card != top_card(first.after, WASTE)
            and move.card in first.after.piles[WASTE] + first.after.piles.get("s", [])
            and move.card in first.after.next_for(move.target) - view.next_for(move.target)
            and step.before.piles[move.target] == first.after.piles[move.target]
        ):
            yield _("makes a place in {target} for {card}, from the stock").format(**words)
            return


def _uncovers(step: LineStep) -> Iterator[str]:
    if step.left and step.left[-1] != UNKNOWN and step.leaves not in ("foundation", "waste"):
        yield _("uncovers {other} in {pile} by moving {card}").format(
            other=face(step.left[-1]),
            pile=place(step.before, step.move.source),
            card=face(step.move.card),
        )


def _brings_up(steps: Sequence[LineStep]) -> Iterator[str]:
    """The card that a row of draws and redeals is made for."""
    count, step = next(((n, each) for n, each in enumerate(steps) if each.move.card), (0, steps[0]))
    move, view = step.move, steps[0].before
    if not count or (move.card in view.piles[move.source] and objection(view, move) is None):
        return
    if step.goes_home:
        aim = _("{card}, which can go home")
    elif step.onto:
        aim = _("{card}, which can go on {other}")
    else:
        aim = _("{card}, which can go to {target}")
    aim = aim.format(
        card=face(move.card), other=step.onto and face(step.onto), target=place(view, move.target)
    )
    if count == 1:
        yield _("brings up {card}").format(card=aim)
    elif all(each.move in (DRAW, REDEAL) for each in steps[:count]):
        yield ngettext(
            "is the first of {count} move that brings up {card}",
            "is the first of {count} moves that bring up {card}",
            count,
        ).format(count=count, card=aim)


def _leads_to(steps: Sequence[LineStep]) -> Iterator[str]:
    """The best that the rest of the line comes to."""
    later = list(enumerate(steps[:_FORESIGHT], start=1))[1:]
    view = steps[0].before
    for count, step in later:
        if step.shown and step.left[-1:] == [UNKNOWN]:
            yield ngettext(
                "leads in {count} move to a new card in {pile}",
                "leads in {count} moves to a new card in {pile}",
                count,
            ).format(count=count, pile=place(view, step.move.source))
            return
    for count, step in later:
        if step.move.card and _unlocked(step):
            yield ngettext(
                "leads in {count} move to freeing {pile}, {card}",
                "leads in {count} moves to freeing {pile}, {card}",
                count,
            ).format(count=count, pile=place(view, step.move.source), card=face(step.move.card))
            return
    if steps[0].goes_home or any(_opens(steps) if steps[0].move.card else _brings_up(steps)):
        return
    for count, step in later:
        move = step.move
        if step.goes_home and not (
            move.card in view.piles[move.source] and not objection(view, move)
        ):
            yield ngettext(
                "leads in {count} move to {card} going home",
                "leads in {count} moves to {card} going home",
                count,
            ).format(count=count, card=face(move.card))
            return
