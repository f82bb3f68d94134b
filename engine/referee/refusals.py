"""The referee's objections, put into words. No reason gives away a hidden card."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..cards import ONE_PACK, RANKS, SUITS, face, faces, rank_face
from ..moves import Move
from ..rules.phrases import action_word, any_of_piles, condition_phrase, how_it_builds
from ..rules.piles import ANY_RANK, DOWN, STOCK, WASTE, partners, value_of
from ..rules.routes import Condition
from ..translation import Text, _, either, in_language, joined, keeps_english, ngettext
from .conditions import pile_before
from .goals import is_won
from .legality import Foul, Objection, card_moves, free_space, longest_run
from .position import Position


def game_over(position: Position) -> str | None:
    if is_won(position):
        return _("the game is already won, and no move follows a win")
    if position.ended:
        return _("the pairing has ended the game")
    return None


@keeps_english
def explain(position: Position, move: Move, objection: Objection) -> str:
    if reason := game_over(position):
        return reason
    # This comes first, so that a right guess at a face-down card is answered as a wrong one is.
    if move.source and position.piles[move.source] and _has_other_cover(position, move):
        return not_free(position, move.card, move.source)
    if not isinstance(objection, Foul):
        return _unmet(position, move, objection)
    if move.action:
        return _action_foul(position, move, objection)
    return _card_foul(position, move, objection)


def _has_other_cover(position: Position, move: Move) -> bool:
    """Whether the source is covered by more than a card that it might pair with."""
    variant = position.variant
    partner = move.target if variant.leaving.home.with_cover else ""
    return any(position.piles[n] for n in variant.kinds[move.source].covered_by if n != partner)


def _in_own_words(why: Text, move: Move, blocker: str = "") -> str:
    """Fill in a rule file's own refusal. `format` would fail on other braces in a user's text."""
    fields = {
        "card": face(move.card) if move.card else _("the card"),
        "source": move.source,
        "target": move.target,
        "blocker": blocker,
    }
    return re.sub(r"\{(\w+)\}", lambda name: fields.get(name[1], name[0]), in_language(why))


def _unmet(position: Position, move: Move, condition: Condition) -> str:
    if reason := _too_few_to_fill(position, move, condition):
        return reason
    if condition.why:
        pile = next((name for name in condition.piles if position.piles[name]), None)
        showing = position.piles[pile][position.hidden(pile) :] if pile else []
        blocker = face(showing[-1]) if showing else _("a face-down card")
        return _in_own_words(condition.why, move, blocker)
    if condition.test == "uncovered":
        return _covered(position, move.target)
    if condition.test == "from-base":
        return _across_the_base(position, move)
    if reason := _usual_words(position, move, condition) or _by_others(position, move, condition):
        return reason
    needs = condition_phrase(condition, move.source, move.target)
    if move.action:
        return _("{action} is allowed only if {condition}").format(
            action=action_word(move.action), condition=needs
        )
    if position.variant.ways[move.source][move.target].route.pairs_to:
        return _("{card} may pair with the card of {target} only if {condition}").format(
            card=face(move.card), target=move.target, condition=needs
        )
    return _("{card} may go from {source} to {target} only if {condition}").format(
        card=face(move.card), source=move.source, target=move.target, condition=needs
    )


def _too_few_to_fill(position: Position, move: Move, condition: Condition) -> str | None:
    """Explain an action that needs a card on more piles than there are cards left in play."""
    needed, ways = len(condition.piles), position.variant.ways
    if not (move.action and condition.test == "occupied" and needed > 1):
        return None
    in_play = (
        pile for name, pile in position.piles.items() if ways[name] or name in condition.piles
    )
    if (count := sum(map(len, in_play))) >= needed:
        return None
    return _(
        "{action} is allowed only if {condition}, and too few cards are in play to fill them: "
        "{count} of {needed}"
    ).format(
        action=action_word(move.action),
        condition=condition_phrase(condition, move.source, move.target),
        count=count,
        needed=needed,
    )


def _covered(position: Position, name: str) -> str:
    """Say which cards cover this pile. A face-down card is called by its pile alone."""

    def called(pile: str) -> str:
        cards = position.showing(pile)
        return _("{card} on {pile}").format(card=face(cards[-1]), pile=pile) if cards else pile

    covers = [
        called(pile) for pile in position.variant.kinds[name].covered_by if position.piles[pile]
    ]
    if not position.piles[name]:
        return _("{pile} is empty").format(pile=name)
    if position.hidden(name):
        reason = _("the card on {card} lies face down, covered by {covers}")
    else:
        reason = _("{card} is covered by {covers}")
    return reason.format(card=called(name), covers=joined(_(" and "), covers))


def _across_the_base(position: Position, move: Move) -> str:
    build = position.variant.kinds[move.target].build
    if build and build.steps == DOWN:
        reason = _("{card} cannot go on {top}: nothing goes on a card of the base rank, {rank}")
    else:
        reason = _("{card} cannot go on {top}: the base rank, {rank}, counts as the lowest")
    top, rank = position.piles[move.target][-1], position.base_rank()
    return reason.format(card=face(move.card), top=face(top), rank=rank_face(rank))


def _usual_words(position: Position, move: Move, condition: Condition) -> str | None:
    """Word a condition that comes with a draw, a redeal or a kind of foundation, if this is one."""
    if move.action:
        usual: dict[tuple[str, str, tuple[str, ...]], str] = {
            ("draw", "occupied", (STOCK,)): _("the stock is empty"),
            ("redeal", "empty", (STOCK,)): _("a redeal must wait until the stock is empty"),
            ("redeal", "occupied", (WASTE,)): _("the waste has no card to turn over"),
        }
        return usual.get((move.action, condition.test, condition.piles))
    target = position.variant.kinds[move.target]
    words = {"card": face(move.card), "target": move.target, "closer": target.closer}
    last = target.capacity - 1
    if condition.test == "in-order":
        reason = _(
            "foundations are started from the left, and the one before {target} is still empty"
        )
    elif condition.test == "full-suit":
        reason = _("only a full suit goes to a foundation, and {card} does not head one")
    elif target.closer and condition == Condition("target-holds", least=last, most=last):
        reason = ngettext(
            "{card} is the last card of {target}, and waits until that holds {count} card",
            "{card} is the last card of {target}, and waits until that holds {count} cards",
            last,
        )
    elif target.closer and condition == Condition("target-holds", most=last - 1):
        reason = ngettext(
            "{target} has its {count} card, and only the card on {closer} closes it",
            "{target} has its {count} cards, and only the card on {closer} closes it",
            last,
        )
    else:
        return None
    return reason.format(count=last, **words)


def _by_others(position: Position, move: Move, condition: Condition) -> str | None:
    """Word a condition on the other cards of the table, if this is one."""
    test, piles = condition.test, position.piles
    if test == "can-close":
        return _("there is no space to close up, or to fill from the stock")
    if test == "follows-left":
        return _not_after_left(position, move)
    if test == "to-left":
        reason = _("a move goes left by {distances}, and {target} is not so placed from {source}")
        distances = either(map(str, condition.distances))
        return reason.format(distances=distances, target=move.target, source=move.source)
    if test == "not-on":
        reason = _("{card} may not go on {top}")
        return reason.format(card=face(move.card), top=face(piles[move.target][-1]))
    if test == "one-or-all":
        reason = _("only the top card of {pile} moves, or else the whole pile")
        return reason.format(pile=move.source)
    if test == "outranked":
        reason = _("{card} stays, as no higher card of its suit is on top of {piles}")
        return reason.format(card=face(move.card), piles=any_of_piles(condition.piles))
    if test == "rank-in-previous":
        return _("{card} must wait until {pile} holds a card of rank {rank}").format(
            card=face(move.card), pile=pile_before(move.target), rank=rank_face(move.card[0])
        )
    return None


def _not_after_left(position: Position, move: Move) -> str:
    if reason := why_gap_takes_none(position, move.target):
        return reason
    left = position.piles[position.variant.kinds[move.target].left]
    wanted = position.next_for(move.target).intersection(position.variant.rules.cards)
    return _("{card} cannot go to {pile}: the gap after {left} takes only {cards}").format(
        card=face(move.card), pile=move.target, left=face(left[-1]), cards=_any_of(wanted)
    )


def why_gap_takes_none(position: Position, name: str) -> str | None:
    """Say why no card of the game fits this empty pile, if it is a gap and none does."""
    left = position.variant.kinds[name].left
    if not left or position.next_for(name).intersection(position.variant.rules.cards):
        return None
    if not position.piles[left]:
        return _("{pile} lies after a gap, so it takes no card").format(pile=name)
    reason = _("{pile} lies after {left}, which no card follows")
    return reason.format(pile=name, left=face(position.piles[left][-1]))


def why_no_gap_takes(position: Position, card: str) -> str | None:
    """Say which gap a card of the rows is waiting for, if the game has gaps and none takes it."""
    variant = position.variant
    if not variant.has_gaps or any(card in position.next_for(name) for name in variant.tableau):
        return None
    first, second = variant.tableau[:2]
    before = {each for each in variant.rules.cards if card in variant.takes[second][each]}
    if bool(before) == (card[0] in variant.kinds[first].first):
        return None
    if before:
        reason = _("{card} goes only to a gap after {cards}, and there is none")
        return reason.format(card=face(card), cards=_any_of(before))
    reason = _("{card} goes only to a gap at the start of a row, and there is none")
    return reason.format(card=face(card))


def _action_foul(position: Position, move: Move, foul: Foul) -> str:
    variant = position.variant
    if foul is Foul.NO_ACTION:
        return _("{game} has no {action}").format(
            game=variant.game.name, action=action_word(move.action)
        )
    if foul is Foul.NOT_STUCK:
        reason = _("{action} is allowed only when no card can move, and {move} is still possible")
        return reason.format(action=action_word(move.action), move=next(card_moves(position)))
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
    variant = position.variant
    is_paired = source in variant.leaving.partner_piles and variant.ways[source]
    if is_paired and foul in (Foul.NO_ROUTE, Foul.MISFIT):
        return _no_pair(position, move, foul)
    if foul is Foul.NO_ROUTE:
        return _no_route(position, move)
    if foul is Foul.NO_CARD:
        return _("{pile} is empty").format(pile=source)
    if foul is Foul.NOT_FREE:
        return not_free(position, card, source)
    if foul is Foul.FULL:
        return _full(position, target)
    if foul is Foul.MISFIT:
        return _misfit(position, move) if position.piles[target] else _no_start(position, move)
    run = position.piles[source][position.depth_of(card, source) :]
    way = position.variant.ways[source][target]
    if foul is Foul.LONG_RUN:
        reason = _(
            "the run from {card} is too long: its length is {length}, and there is room to move "
            "{room}"
        )
        room = longest_run(position, way, target)
        cells, spaces = free_space(position, target)
        counts = _("empty cells: {cells}").format(cells=cells)
        if way.route.room == "cells-and-spaces":
            counts += _(", other empty piles: {spaces}").format(spaces=spaces)
        return reason.format(card=face(card), length=len(run), room=room) + f" ({counts})"
    if way.route.load == "suit-runs":
        reason = _("{cards} on {pile} is not a run in one suit, so it cannot move as one")
    else:
        reason = _("{cards} on {pile} is not a run, so it cannot move as one")
    return reason.format(cards=faces(run), pile=source)


def _no_pair(position: Position, move: Move, foul: Foul) -> str:
    card, source, target, _action = move
    variant, piles = position.variant, position.piles
    home = variant.leaving.home
    if not piles[source]:
        return _("{pile} is empty").format(pile=source)
    if source == target:
        return _("a pair is the top cards of two different piles")
    if foul is Foul.NO_ROUTE and target != home.name:
        return _no_route(position, move)
    if piles[source][-1] != card:
        return not_free(position, card, source)
    if card[0] in home.first:
        return _("{card} has no partner: it leaves alone, as {move}").format(
            card=face(card), move=Move(card, source, home.name)
        )
    if target == home.name:
        return _not_alone(position, card, source)
    if not piles[target]:
        reason = _("{pile} is empty, so it has no partner for {card}")
        reason = reason.format(pile=target, card=face(card))
    elif home.total:
        reason = _("{card} and {other} add up to {sum}, not {total}").format(
            card=face(card),
            other=face(piles[target][-1]),
            sum=value_of(card[0]) + value_of(piles[target][-1][0]),
            total=home.total,
        )
    else:
        reason = _("{card} and {other} are not of one rank")
        reason = reason.format(card=face(card), other=face(piles[target][-1]))
    if (source, target) == (STOCK, WASTE) and "draw" in variant.actions:
        reason += "; " + _("a card goes from the stock to the waste only by draw")
    return reason


def _not_alone(position: Position, card: str, source: str) -> str:
    if pairs := list(card_moves(position, [source])):
        reason = _("{card} cannot leave alone; name its partner's pile, as {moves}")
        return reason.format(card=face(card), moves=either(map(str, pairs)))
    total = position.variant.kinds[position.variant.foundations[0]].total
    rank = min(partners(total)[card])[0]
    reason = _("{card} cannot leave alone, and no card of rank {rank} can pair with it now")
    return reason.format(card=face(card), rank=rank_face(rank))


def _full(position: Position, target: str) -> str:
    capacity = position.variant.kinds[target].capacity
    if position.variant.has_gaps and target in position.variant.tableau:
        return _("{pile} is not a gap").format(pile=target)
    if len(position.piles[target]) < capacity:
        reason = ngettext(
            "{pile} holds at most {count} card", "{pile} holds at most {count} cards", capacity
        )
    else:
        reason = ngettext(
            "{pile} is full: it holds {count} card",
            "{pile} is full: it holds {count} cards",
            capacity,
        )
    return reason.format(pile=target, count=capacity)


def not_free(position: Position, card: str, source: str) -> str:
    pile = position.piles[source]
    if position.is_covered(source):
        return _covered(position, source)
    if position.hidden(source) == len(pile):
        return _("the cards of {pile} lie face down").format(pile=source)
    words = {"card": face(card), "pile": source, "top": face(pile[-1])}
    if card in pile[position.hidden(source) :]:
        return _("{card} is covered on {pile}: only the top card, {top}, can go").format(**words)
    if card in position.showing(source):
        return _("{card} lies beneath a face-down card on {pile}, so it cannot move").format(
            **words
        )
    return _("the top card of {pile} is {top}, not {card}").format(**words)


def _no_route(position: Position, move: Move) -> str:
    variant = position.variant
    if move.source == move.target:
        return _("a card cannot go onto its own pile")
    for sources, targets, why in variant.rules.refusals:
        if move.source in sources and move.target in targets:
            return _in_own_words(why, move)
    ways = variant.ways[move.source]
    if move.source == STOCK and (draw := variant.actions.get("draw")):
        if not ways:
            return _("cards leave the stock only by draw")
        if move.target == draw.pile == WASTE:
            return _("a card goes from the stock to the waste only by draw")
    if reason := variant.leaving.why_no_route(move):
        return reason
    if variant.roles[move.source] == "foundation" and not ways:
        own = "take-back" if variant.game.is_shipped else ""  # some add it as extra moves
        for option in variant.game.options:
            if option.sets == "foundations.take-back" or option.name == own:
                reason = _("with {option}=no, a card never leaves a foundation")
                return reason.format(option=option.name)
        return _("a card never leaves a foundation")
    words = {"source": move.source, "target": move.target}
    if not any(move.target in each for each in variant.ways.values()):
        return _("no card is ever moved onto {target}").format(**words)
    if not ways:
        return _("no card is ever moved from {source}").format(**words)
    return _("a card from {source} cannot go to {target}, only to {piles}").format(
        piles=any_of_piles([name for name in variant.kinds if name in ways]), **words
    )


def _misfit(position: Position, move: Move) -> str:
    way = position.variant.ways[move.source][move.target]
    build = position.variant.kinds[move.target].build
    top = position.piles[move.target][-1]
    words = {"card": face(move.card), "top": face(top), "pile": move.target}
    follows = position.next_for(move.target) if build and build.from_base else way.followers[top]
    if build and build.from_base and not follows:
        return _across_the_base(position, move)
    if build and build.match == "suit-or-rank":
        return _("{card} cannot go on {top}: they match in neither suit nor rank").format(**words)
    if build and not build.steps and way.first:
        return _(
            "{card} cannot go on {top}: nothing is built on {pile}, which takes a card only when "
            "it is empty"
        ).format(**words)
    if wanted := follows.intersection(position.variant.rules.pack):
        reason = _("{card} cannot go on {top}; {pile} takes only {cards}")
        reason = reason.format(cards=_any_of(wanted), **words)
    else:
        reason = _("{card} cannot go on {top}; no card follows it on {pile}").format(**words)
    if build and build.steps not in ((), ANY_RANK):
        reason += " (" + _("it builds {how}").format(how=how_it_builds(build)) + ")"
    if way.route.uncovering:
        reason += "; " + _(
            "another suit will do only if the card uncovered could go to a foundation"
        )
    return reason


def no_foundation_takes(position: Position, card: str) -> str | None:
    """Name the ranks that the foundations want, where they go by rank in orders of their own."""
    homes = position.variant.foundations
    builds = [position.variant.kinds[name].build for name in homes]
    wanted = {each for name in homes for each in position.next_for(name)}
    if card in wanted or not wanted or not any(build and build.is_own_order for build in builds):
        return None
    reason = _("no foundation takes {card}: they now take only {cards}")
    return reason.format(card=face(card), cards=_any_of(wanted))


def _no_start(position: Position, move: Move) -> str:
    words = {"card": face(move.card), "pile": move.target}
    if wanted := position.next_for(move.target):
        reason = _("{card} cannot go on the empty {pile}, which takes only {cards}")
        return reason.format(cards=_any_of(wanted), **words)
    return _("{card} cannot go on {pile}: an empty pile is never filled").format(**words)


def _any_of(wanted: Iterable[str]) -> str:
    cards = sorted(wanted, key=ONE_PACK.index)
    ranks = list(dict.fromkeys(card[0] for card in cards))
    if len(cards) == len(SUITS) * len(ranks):
        return _("a card of rank {rank}").format(rank=either(map(rank_face, ranks)))
    if len(cards) == len(ranks) == len(RANKS) and cards[0][1] == cards[-1][1]:
        return _("a card of the suit {suit}").format(suit=face(cards[0])[-1])
    return either(map(face, cards))
