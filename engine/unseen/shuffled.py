"""The names that decide the order of a redeal that shuffles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..cards import UNKNOWN, face
from ..errors import WrongNameError
from ..moves import Move
from ..referee import make
from ..referee.position import Position
from ..referee.unknown import NamedMove, unseen
from ..translation import _
from .showing import is_shuffle, shown_by_shuffle, shuffled_cards, wrong_count


def in_named_order(position: Position, move: Move, names: Sequence[str]) -> Move:
    """Let the names decide the order of a shuffle. Without a key, the last ones may wait."""
    shown, cards = shown_by_shuffle(position), shuffled_cards(position)
    if len(names) > len(shown) or (position.shuffles.key and len(names) < len(shown)):
        reason = wrong_count(len(shown), len(names))
        if len(names) < len(shown):
            reason += _("; name all of them, or none")
        raise WrongNameError(reason, min(len(shown), len(names) - 1))
    left, others = Counter(cards), unseen(position)
    for index, name in enumerate(names):
        is_unseen = not left[name] and others[name] > 0
        if name == UNKNOWN or left[UNKNOWN if is_unseen else name] < 1:
            reason = _("{card} is not among the cards that the redeal has left to deal")
            raise WrongNameError(reason.format(card=face(name)), index)
        left[UNKNOWN if is_unseen else name] -= 1
        others[name] -= is_unseen
    given = {each.lay[1]: name for each, name in zip(shown, names, strict=False)}
    rest = iter(position.shuffles.ordered(list(left.elements()), position.next_redeal()))
    named = NamedMove(*move)
    named.names, named.places = tuple(names), ()
    named.dealt = tuple(given.get(turn) or next(rest) for turn in range(len(cards)))
    return named


def with_named_shuffles(start: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """Name the cards of each redeal of a line whose order is not the key's, so that it replays."""
    if not start.shuffles.named:
        return tuple(line)
    position, named = start.copy(), list(line)
    for at, move in enumerate(line):
        if is_shuffle(position, move) and position.next_redeal() in position.shuffles.named:
            order = position.shuffles.ordered(shuffled_cards(position), position.next_redeal())
            names = [order[each.lay[1]] for each in shown_by_shuffle(position)]
            named[at] = in_named_order(position, move, names)
        make(position, move)
    return tuple(named)
