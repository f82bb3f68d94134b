"""The referee's objections, put into words. No reason gives away a hidden card."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..cards import ONE_PACK, RANKS, SUITS, face, faces, rank_face
from ..moves import Move
from ..rules.building import DOWN, UP, UP_OR_DOWN, Build
from ..rules.conditions import Condition, Emptied
from ..rules.piles import STOCK
from ..translation import N_, _, either, ngettext
from .legality import Foul, Objection, card_moves, free_space, is_won, longest_run
from .position import Position

_BUILDS = {
    (UP, "suit"): N_("it builds up in suit"),
    (UP, "any"): N_("it builds up in any suit"),
    (DOWN, "suit"): N_("it builds down in suit"),
    (DOWN, "any"): N_("it builds down in any suit"),
    (DOWN, "alternate"): N_("it builds down in alternating colours"),
    (UP_OR_DOWN, "suit"): N_("it builds up or down in suit"),
}


def game_over(position: Position) -> str | None:
    if is_won(position):
        return _("the game is already won, and no move follows a win")
    if position.paired:
        return _("the pairing has ended the game")
    return None


def explain(position: Position, move: Move, objection: Objection) -> str:
    if reason := game_over(position):
        return reason
    if not isinstance(objection, Foul):
        return _in_own_words(position, move, objection)
    if move.action:
        return _action_foul(position, move, objection)
    return _card_foul(position, move, objection)


def span(names: Sequence[str]) -> str:
    """Consecutive piles of one letter, shortly: `t1-t8` would read as a move."""
    return names[0] if len(names) == 1 else f"{names[0]}..{names[-1]}"


def _in_own_words(position: Position, move: Move, condition: Condition) -> str:
    blocker = position.piles[condition.pile][-1:] if isinstance(condition, Emptied) else []
    return _(condition.why).format(
        card=face(move.card) if move.card else "",
        source=move.source,
        target=move.target,
        blocker=faces(blocker),
    )


def _action_foul(position: Position, move: Move, foul: Foul) -> str:
    variant = position.variant
    if foul is Foul.NO_ACTION:
        return _("{game} has no {action}").format(game=variant.game.name, action=move.action)
    if foul is Foul.NOT_STUCK:
        reason = _("{action} is allowed only when no card can move, and {move} is still possible")
        return reason.format(action=move.action, move=next(card_moves(position)))
    if variant.redeals is None:  # only a written position can put a bound on unlimited redeals
        return _("no redeal is left")
    if not variant.redeals:
        return _("these rules give no redeal")
    return ngettext(
        "no redeal is left: the rules give {count} redeal",
        "no redeal is left: the rules give {count} redeals",
        variant.redeals,
    ).format(count=variant.redeals)


def _card_foul(position: Position, move: Move, foul: Foul) -> str:
    card, source, target, _action = move
    if foul is Foul.NO_ROUTE:
        return _no_route(position, move)
    if foul is Foul.NO_CARD:
        return _("{pile} is empty").format(pile=source)
    if foul is Foul.NOT_FREE:
        return not_free(position, card, source)
    if foul is Foul.FULL:
        capacity = position.variant.kinds[target].capacity
        return ngettext(
            "{pile} is full: it holds {count} card",
            "{pile} is full: it holds {count} cards",
            capacity,
        ).format(pile=target, count=capacity)
    if foul is Foul.MISFIT:
        return _misfit(position, move) if position.piles[target] else _no_start(position, move)
    giver = position.piles[source]
    run = giver[giver.index(card) :]
    if foul is Foul.BROKEN_RUN:
        return _("{cards} on {pile} is not a run, so it cannot move as one").format(
            cards=faces(run), pile=source
        )
    cells, spaces = free_space(position, target)
    return _(
        "the run from {card} is too long: its length is {length}, and there is room to move "
        "{room} (empty cells: {cells}, other empty piles: {spaces})"
    ).format(
        card=face(card),
        length=len(run),
        room=longest_run(position, target),
        cells=cells,
        spaces=spaces,
    )


def not_free(position: Position, card: str, source: str) -> str:
    pile = position.piles[source]
    words = {"card": face(card), "pile": source, "top": face(pile[-1])}
    if card in pile[position.hidden(source) :]:
        return _("{card} is covered on {pile}: only the top card, {top}, can go").format(**words)
    return _("the top card of {pile} is {top}, not {card}").format(**words)


def _no_route(position: Position, move: Move) -> str:
    variant = position.variant
    if move.source == move.target:
        return _("a card cannot go onto its own pile")
    if barred := variant.routes[move.source].get(move.target):
        return _in_own_words(position, move, barred.conditions[0])
    if move.source == STOCK and "draw" in variant.actions:
        return _("cards leave the stock only by draw")
    words = {"source": move.source, "target": move.target}
    if not any(move.target in ways for ways in variant.ways.values()):
        return _("no card is ever moved onto {target}").format(**words)
    if not (ways := variant.ways[move.source]):
        return _("no card is ever moved from {source}").format(**words)
    rows = ([name for name in row if name in ways] for row in variant.rows.values())
    return _("a card from {source} cannot go to {target}, only to {piles}").format(
        piles=either(span(row) for row in rows if row), **words
    )


def _misfit(position: Position, move: Move) -> str:
    way = position.variant.ways[move.source][move.target]
    top = position.piles[move.target][-1]
    words = {"card": face(move.card), "top": face(top), "pile": move.target}
    if wanted := way.followers[top]:
        reason = _("{card} cannot go on {top}; {pile} takes only {cards}")
        reason = reason.format(cards=_any_of(wanted), **words)
    else:
        reason = _("{card} cannot go on {top}; no card follows it on {pile}").format(**words)
    if way.build:
        reason += f" ({_how_it_builds(way.build)})"
    if way.route.exception:
        reason += "; " + _(way.route.exception.why)
    return reason


def _how_it_builds(build: Build) -> str:
    return _(_BUILDS[build.steps, build.suits])


def _no_start(position: Position, move: Move) -> str:
    words = {"card": face(move.card), "pile": move.target}
    if wanted := position.next_for(move.target):
        reason = _("{card} cannot go on the empty {pile}, which takes only {cards}")
        return reason.format(cards=_any_of(wanted), **words)
    return _("{card} cannot go on {pile}: an empty pile is never filled").format(**words)


def _any_of(wanted: Iterable[str]) -> str:
    cards = sorted(wanted, key=ONE_PACK.index)
    if len(cards) == len(SUITS) and len({card[0] for card in cards}) == 1:
        return _("a card of rank {rank}").format(rank=rank_face(cards[0][0]))
    if len(cards) == len(RANKS):
        return _("a card of the suit {suit}").format(suit=face(cards[0])[-1])
    return either(map(face, cards))
