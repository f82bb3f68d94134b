"""A game's rules in sentences, written from the rules themselves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..cards import ONE_PACK, RANKS, SUIT_SYMBOLS, faces, rank_face
from ..translation import _, either, in_language, ngettext
from .actions import Action, DealStep
from .game import Game, Rules
from .leaving import FullSuits, Leaving, Pairs, leaving_of
from .phrases import (
    action_word,
    all_of_piles,
    any_of_piles,
    any_of_ranks,
    condition_phrase,
    how_it_builds,
)
from .piles import ANY_RANK, DOWN, NO_LIMIT, STOCK, WASTE, Pile, span, spans
from .routes import Condition, Route, targets_by_source


def rules_text(game: Game, rules: Rules) -> list[str]:
    """Return the paragraphs of a game's rules page.

    A user's prose may have been copied from a game with other rules, so it never stands alone.
    """
    prose = list(map(in_language, game.text))
    if prose and game.is_shipped:
        return prose
    leaving = leaving_of(rules)
    foundation, moves, restrictions = _BY_LEAVING.get(type(leaving), _BY_LEAVING[Leaving])
    homes = (words for each in _alike(rules, "foundation") for words in foundation(rules, *each))
    routes = _single_routes(rules)
    reach = targets_by_source(routes, (pile.name for pile in rules.piles))
    loads = dict.fromkeys(words for route in routes for words in _route(rules, route))
    building = (*homes, *_building(rules))
    moving = (*moves(rules, reach), *loads, *restrictions(rules, reach))
    parts = (_deal(rules), building, moving, _actions(rules), _ending(rules, leaving))
    paragraphs = [text for sentences in parts if (text := " ".join(sentences))]
    if prose:
        paragraphs[0] = _("By its rule file:") + " " + paragraphs[0]
    return [*prose, *paragraphs]


def _alike(rules: Rules, *roles: str) -> Iterator[tuple[str, Pile]]:
    """Yield the names, and the first pile, of each stretch of piles that have the same rules."""
    piles = (pile for pile in rules.piles if pile.role in roles)

    def likeness(pile: Pile) -> Pile:
        pile = pile._replace(name=pile.name[0], closer="", suits="?" * len(pile.suits), face_down=0)
        return pile._replace(covered_by=(), facing="up") if pile.name == "t" else pile

    for _like, row in groupby(piles, likeness):
        first, *others = row
        yield all_of_piles([pile.name for pile in (first, *others)]), first


def _deal(rules: Rules) -> Iterator[str]:
    left = len(rules.pack)
    packs = left // len(ONE_PACK)
    if rules.pack == ONE_PACK * packs:
        yield (_("One pack."), _("Two packs."), _("Three packs."), _("Four packs."))[packs - 1]
    else:
        yield ngettext(
            "The pack has {count} card, of the ranks {ranks} and the suits {suits}.",
            "The pack has {count} cards, of the ranks {ranks} and the suits {suits}.",
            left,
        ).format(
            count=left,
            ranks=" ".join(dict.fromkeys(rank_face(card[0]) for card in rules.pack)),
            suits=" ".join(_suits(rules.pack)),
        )
    if rules.ace_high:
        yield _("The ace is the highest rank.")
    for step in rules.deal:
        count = step.sizes(left).total()
        yield _step(step, count)
        yield from _looking(step)
        left -= count
    if rules.discards:
        yield _("Then every card of rank {ranks} leaves the game.").format(
            ranks=either(map(rank_face, rules.discards))
        )
    yield from _covering(rules)
    yield from _facing(rules)
    if rules.left_out:
        yield _("The other cards are not used.")
    elif left:
        yield ngettext(
            "The {count} card left is the stock.", "The {count} cards left are the stock.", left
        ).format(count=left)
    if any(pile.name == STOCK and pile.facing == "top" for pile in rules.piles):
        yield _("The stock's top card lies face up.")


def _suits(pack: Sequence[str]) -> list[str]:
    """List each suit once, unless the pack has more of one suit than of another."""
    copies = Counter(card[1] for card in pack if card[0] == pack[0][0])
    suits = copies if len(set(copies.values())) == 1 else copies.elements()
    return [SUIT_SYMBOLS[suit] for suit in suits]


def _step(step: DealStep, count: int) -> str:
    if step.how == "take-out":
        sentence = _("Take out {cards} to {piles}.")
    elif step.how == "take-first":
        sentence = _("Take out the first card of each of the ranks {ranks} to {piles}.")
        ranks = " ".join(map(rank_face, step.ranks))
        return sentence.format(ranks=ranks, piles=all_of_piles(step.piles))
    elif step.how == "base-rank":
        return _(
            "The first card goes to {pile}, and sets the base rank. The other cards of that rank "
            "start the foundations."
        ).format(pile=step.piles[0])
    elif step.how == "base-card":
        sentence = _("The next card starts a foundation, and sets the base rank.")
    elif step.how == "staircase":
        sentence = _("Deal a card to each of {piles}, then to all but the first, and so on.")
    elif step.how == "packets":
        sentence = _("Deal to {piles} in packets of {size}.")
    elif len(step.piles) == 1:
        sentence = ngettext(
            "Deal {count} card to {piles}.", "Deal {count} cards to {piles}.", count
        )
    else:
        sentence = ngettext(
            "Deal {count} card in turn to {piles}.", "Deal {count} cards in turn to {piles}.", count
        )
    is_backwards = len(spans(step.piles[::-1])) == 1
    piles = span(step.piles) if is_backwards else all_of_piles(step.piles)
    return sentence.format(cards=faces(step.taken), piles=piles, size=step.cards, count=count)


def _looking(step: DealStep) -> Iterator[str]:
    if step.keeps_apart:
        yield _(
            "A card whose pile has that rank already goes under the pack, and the next is dealt."
        )
    if step.sends_home:
        yield _("A card that a foundation takes goes there instead, and its pile misses that turn.")
    if step.sinks:
        yield _("Then every card of rank {ranks} goes to the bottom of its pile.").format(
            ranks=either(map(rank_face, step.sinks))
        )


def _covering(rules: Rules) -> Iterator[str]:
    covered = [pile for pile in rules.piles if pile.covered_by]
    if pyramid := _pyramid(covered):
        yield _(
            "{piles} form a pyramid, numbered row by row from its peak. A card is free once the "
            "two that overlap it have gone."
        ).format(piles=all_of_piles(pyramid))
    elif covered:
        covers = (
            _("{pile} by {covers}").format(pile=pile.name, covers=", ".join(pile.covered_by))
            for pile in covered
        )
        sentence = _("A card is not free while another covers it. These are covered: {places}.")
        yield sentence.format(places="; ".join(covers))


def _pyramid(covered: Sequence[Pile]) -> list[str]:
    """Return the piles of a pyramid, if the covered piles are all but its last row."""
    every = [*(pile.name for pile in covered), *(n for pile in covered for n in pile.covered_by)]
    names = list(dict.fromkeys(every))
    covers: list[tuple[str, ...]] = []
    width = 0
    while len(covers) < len(covered):
        width += 1
        row = range(len(covers), len(covers) + width)
        covers += [tuple(names[at + width : at + width + 2]) for at in row]
    return names if covers == [pile.covered_by for pile in covered] else []


def _facing(rules: Rules) -> Iterator[str]:
    turned = [pile for pile in rules.piles if pile.facing == "turned"]
    if covered := [pile.name for pile in turned if pile.face_down == NO_LIMIT]:
        yield _("Only the top cards of {piles} lie face up.").format(piles=all_of_piles(covered))
    if counted := [p for p in turned if 0 < p.face_down < NO_LIMIT and not p.face_up_rows]:
        counts = ", ".join(_depths(counted))
        yield _("The bottom cards lie face down: {counts}.").format(counts=counts)
    in_rows = (pile for pile in turned if pile.face_up_rows)
    for rows, piles in groupby(in_rows, Pile.face_down_rows):
        yield _("In {piles}, these cards lie face down, counting from the bottom: {rows}.").format(
            piles=all_of_piles([pile.name for pile in piles]), rows=", ".join(map(str, rows))
        )
    if shaded := [pile.name for pile in rules.piles if pile.facing == "uncovered"]:
        yield _("The cards of {piles} lie face down.").format(piles=all_of_piles(shaded))
    if turned or shaded:
        yield _("A card turns up by itself when uncovered.")
    if any(pile.face_up_rows for pile in turned):
        yield _("No card moves while a face-down one lies above it.")
    if tops := [pile.name for pile in rules.piles if pile.facing == "top" and pile.name != STOCK]:
        yield _("Only the top cards of {piles} ever show.").format(piles=all_of_piles(tops))


def _depths(piles: Sequence[Pile]) -> Iterator[str]:
    for count, alike in groupby(piles, lambda pile: pile.face_down):
        names = [pile.name for pile in alike]
        phrase = _("{count} in each of {piles}") if names[1:] else _("{count} in {piles}")
        yield phrase.format(count=count, piles=all_of_piles(names))


def _building(rules: Rules) -> Iterator[str]:
    targets = {name for route in rules.routes if not route.pairs_to for name in route.targets}
    tableau = [pile for pile in rules.piles if pile.role == "tableau"]
    if any(pile.left for pile in tableau):
        yield from _rows(tableau)
    else:
        for names, pile in _alike(rules, "tableau"):
            if pile.name in targets:
                yield from _tableau(names, pile)
    if any(pile.closes_up for pile in tableau):
        yield _(
            "The tableau's piles move along at once to close any space, and are numbered again."
        )
    for names, pile in _alike(rules, "cell"):
        if len(pile.suits) == 1:
            yield _("Each cell, {piles}, holds one card of its own suit.").format(piles=names)
        else:
            yield _("Each cell, {piles}, holds any one card.").format(piles=names)


def _rows(tableau: Sequence[Pile]) -> Iterator[str]:
    first, rows = tableau[0], sum(not pile.left for pile in tableau)
    assert first.build
    yield _(
        "The tableau, {piles}, is single cards in rows of {count}. A gap takes only a card that "
        "builds {how} on the one to its left."
    ).format(
        piles=all_of_piles([pile.name for pile in tableau]),
        count=len(tableau) // rows,
        how=how_it_builds(first.build),
    )
    yield from _wrapping(first)
    if first.first == RANKS:
        yield _("The first place of a row takes any card.")
    else:
        yield _("The first place of a row takes only {rank}.").format(
            rank=any_of_ranks(first.first)
        )


def _foundation(rules: Rules, names: str, pile: Pile) -> Iterator[str]:
    assert pile.build
    if pile.start == "above":
        sentence = _(
            "Build the foundations, {piles}, {how}. Each starts one rank above its own card of "
            "{closers}, and that card, and no other, is its last."
        )
    elif pile.start == "base":
        sentence = _("Build the foundations, {piles}, {how} from the base rank.")
    elif pile.first == RANKS:
        sentence = _("Build the foundations, {piles}, {how} from any card.")
    else:
        sentence = _("Build the foundations, {piles}, {how} from {rank}.")
    closers = all_of_piles([each.closer for each in rules.piles if each.closer])
    how, rank = how_it_builds(pile.build), any_of_ranks(pile.first)
    yield sentence.format(piles=names, how=how, rank=rank, closers=closers)
    if pile.capacity not in (NO_LIMIT, len(pile.build.ranks)):
        yield ngettext(
            "A full one holds {count} card.", "A full one holds {count} cards.", pile.capacity
        ).format(count=pile.capacity)
    yield from _wrapping(pile)


def _pairs(rules: Rules, names: str, home: Pile) -> Iterator[str]:
    if home.total:
        yield _(
            "Two free cards that add up to {total} leave together for {pile}. An ace counts 1, a "
            "jack 11, a queen 12 and a king 13."
        ).format(total=home.total, pile=home.name)
    else:
        yield _("Two free cards of one rank leave together for {pile}.").format(pile=home.name)
    if home.first:
        yield _("{rank} leaves alone.").format(rank=any_of_ranks(home.first).capitalize())
    if home.with_cover:
        yield _("A card may also pair with the only card that covers it, if that one is free.")
    yield _("No move puts a card anywhere else.")


def _full_suits(rules: Rules, names: str, home: Pile) -> Iterator[str]:
    assert home.build
    sentence = _(
        "A full suit, from {high} down to {low}, that lies face up on top of a tableau pile leaves "
        "by itself for the first empty foundation of {piles}. No card goes there in any other way."
    )
    if home.by_hand:
        sentence = _(
            "A full suit, from {high} down to {low}, may be moved as one to an empty foundation of "
            "{piles}. No card goes there in any other way."
        )
    yield sentence.format(
        high=rank_face(home.build.ranks[-1]), low=rank_face(home.build.ranks[0]), piles=names
    )


def _wrapping(pile: Pile) -> Iterator[str]:
    if pile.build and pile.build.wrap and pile.build.steps != ANY_RANK:
        high, low = rank_face(pile.build.ranks[-1]), rank_face(pile.build.ranks[0])
        yield _("There, {high} and {low} are neighbours.").format(high=high, low=low)
    if pile.build and pile.build.from_base and pile.build.steps == DOWN:
        yield _("But nothing goes on a card of the base rank.")
    elif pile.build and pile.build.from_base:
        yield _("But the base rank and the one below it are not.")


def _tableau(names: str, pile: Pile) -> Iterator[str]:
    if pile.build is None:
        yield _("On the tableau, {piles}, any card goes on any other.").format(piles=names)
    elif pile.build.steps:
        sentence = _("Build the tableau, {piles}, {how}.")
        yield sentence.format(piles=names, how=how_it_builds(pile.build))
    else:
        yield _("The tableau, {piles}, does not build.").format(piles=names)
    yield from _wrapping(pile)
    if pile.start == "below-base":
        yield _("An empty pile takes only the rank below the base rank.")
    elif pile.first == RANKS:
        yield _("An empty pile takes any card.")
    elif pile.first:
        yield _("An empty pile takes only {rank}.").format(rank=any_of_ranks(pile.first))
    else:
        yield _("No move fills an empty pile.")
    if pile.capacity != NO_LIMIT:
        yield ngettext(
            "A pile holds at most {count} card.",
            "A pile holds at most {count} cards.",
            pile.capacity,
        ).format(count=pile.capacity)


def _single_routes(rules: Rules) -> list[Route]:
    """Return the routes but for the move of a full suit, which is told with its foundations."""
    by_hand = {pile.name for pile in rules.piles if pile.by_hand}
    return [
        route._replace(targets=others)
        for route in rules.routes
        if (others := tuple(name for name in route.targets if name not in by_hand))
    ]


def _free_cards(rules: Rules, reach: dict[str, set[str]]) -> Iterator[str]:
    sentence = _("The top card of {sources} is free.")
    if any(pile.covered_by for pile in rules.piles):
        sentence = _("The top card of {sources} is free, unless it is covered.")
    yield sentence.format(sources=any_of_piles([name for name in reach if reach[name]]))


def _moves(rules: Rules, reach: dict[str, set[str]]) -> Iterator[str]:
    closers = {pile.closer: {pile.name} for pile in rules.piles if pile.closer}
    senders: dict[frozenset[str], list[str]] = {}
    for source, targets in reach.items():
        if targets - {source} and targets != closers.get(source):
            senders.setdefault(frozenset(targets), []).append(source)
    for ends, sources in senders.items():
        if ends == set(sources):
            sentence = _("The top card of {sources} may go to another of these piles.")
        else:
            sentence = _("The top card of {sources} may go to {targets}.")
        yield sentence.format(
            sources=any_of_piles(sources), targets=any_of_piles([n for n in reach if n in ends])
        )
    if (homes := rules.names("foundation")) and not any(reach[name] for name in homes):
        yield _("No card comes back from a foundation.")


def _route(rules: Rules, route: Route) -> Iterator[str]:
    words = " ".join(_loads(route))
    if words and not route.sources == route.targets == rules.names("tableau"):
        words = _("From {sources} to {targets}: {rule}").format(
            sources=any_of_piles(route.sources), targets=any_of_piles(route.targets), rule=words
        )
    if words:
        yield words
    if route.refill:
        sentence = _("When a move empties {sources}, the top card of {pile} fills it at once.")
        yield sentence.format(sources=any_of_piles(route.sources), pile=route.refill[0])
    for empty, pile in pairwise(route.refill):
        yield _("If {empty} has no card, that of {pile} does.").format(empty=empty, pile=pile)


def _loads(route: Route) -> Iterator[str]:
    if route.load != "one":
        yield {
            "runs": _("A face-up run moves from pile to pile as one, if its first card fits."),
            "suit-runs": _(
                "A run in one suit moves from pile to pile as one, if its first card fits."
            ),
            "groups": _(
                "Any face-up card that fits moves from pile to pile, with all that lie on it."
            ),
        }[route.load]
    if route.whole_pile:
        yield _("A whole pile moves onto another, if its top card fits.")
    if route.room == "cells":
        yield _("It may be no longer than the empty cells plus one.")
    elif route.room == "cells-and-spaces":
        yield _(
            "It may be no longer than the empty cells plus one, doubled for every empty pile other "
            "than the one it goes to."
        )
    if route.uncovering:
        yield _(
            "A tableau card may ignore suit if the card that it uncovers could go to a foundation."
        )


def _restrictions(rules: Rules, reach: dict[str, set[str]]) -> Iterator[str]:
    closed = {pile.name: pile.capacity - 1 for pile in rules.piles if pile.closer}
    if any(each.condition.test == "in-order" for each in rules.restrictions):
        yield _("The foundations are started in order, from the left.")
    for sources, targets, condition in rules.restrictions:
        starts = [name for name in sources if reach[name].intersection(targets) - {name}]
        ends = [name for name in targets if any(name in reach[each] for each in starts)]
        last = closed.get(targets[0], -1) if len(targets) == 1 else -1
        is_closing = condition.test == "target-holds" and condition.most in (last, last - 1)
        if starts and condition.test != "in-order" and not is_closing:
            yield _("A card goes from {sources} to {targets} only if {condition}.").format(
                sources=any_of_piles(starts),
                targets=any_of_piles(ends),
                condition=condition_phrase(condition, _("its pile"), _("that pile")),
            )


def _restricted_pairs(rules: Rules, reach: dict[str, set[str]]) -> Iterator[str]:
    home, told = rules.piles[0], set()
    for sources, targets, condition in rules.restrictions:
        ones, others = (
            tuple(name for name in names if reach[name]) for names in (sources, targets)
        )
        needs = condition_phrase(condition, _("its pile"), home.name)
        if others and (others, ones, condition) not in told:
            yield _("A card of {sources} pairs with one of {targets} only if {condition}.").format(
                sources=any_of_piles(ones), targets=any_of_piles(others), condition=needs
            )
        if home.first and home.name in targets:
            yield _("A card goes from {sources} to {targets} only if {condition}.").format(
                sources=any_of_piles(ones), targets=home.name, condition=needs
            )
        told.add((ones, others, condition))


# For each way of leaving, the functions that word its foundations, its moves and its restrictions.
_BY_LEAVING = {
    Leaving: (_foundation, _moves, _restrictions),
    Pairs: (_pairs, _free_cards, _restricted_pairs),
    FullSuits: (_full_suits, _moves, _restrictions),
}


def _actions(rules: Rules) -> Iterator[str]:
    for name, action in rules.actions.items():
        if name == "redeal" and rules.redeals == 0:
            yield _("There is no redeal.")
            continue
        yield from _effect(name, action)
        obvious = Condition("occupied", (WASTE if action.effect == "turn-waste" else STOCK,))
        needs = [
            condition_phrase(each, "", "")
            for each in action.conditions
            if each != obvious or action.step
        ]
        needs += [_("no card can move")] * action.only_when_stuck
        if needs:
            yield _("It is allowed only if {condition}.").format(condition=_(", and ").join(needs))
        if name == "redeal" and rules.redeals is None:
            yield _("You may redeal as often as you like.")
        elif name == "redeal" and rules.redeals:
            yield ngettext(
                "There is {count} redeal.", "There are {count} redeals.", rules.redeals
            ).format(count=rules.redeals)


def _effect(name: str, action: Action) -> Iterator[str]:
    if action.effect in ("to-pile", "sort"):
        if action.effect == "to-pile" and action.pile != WASTE:
            yield _("draw turns a card from the stock onto {pile}.").format(pile=action.pile)
        elif action.cards == 1:
            yield _("draw turns a card from the stock onto the waste, w.")
        else:
            yield ngettext(
                "draw turns {count} card onto the waste, w, one by one.",
                "draw turns {count} cards onto the waste, w, one by one.",
                action.cards,
            ).format(count=action.cards)
        if action.aside:
            sentence = _("But {rank} goes to {pile}.")
            yield sentence.format(rank=any_of_ranks(action.aside), pile=action.pile)
        if action.starters:
            yield _(
                "If there is an empty tableau pile, {rank} starts it, and the whole waste is laid "
                "on that card."
            ).format(rank=any_of_ranks(action.starters))
    elif action.piles:
        sentence = _("draw deals a card to each of {piles}, while the stock lasts.")
        yield sentence.format(piles=all_of_piles(action.piles))
    elif action.steps:
        yield _dealt_again(name, action, action.steps[0])
    elif action.effect == "gaps":
        yield _(
            "redeal picks up the cards that are not in sequence from the start of a row, and deals "
            "them again, with a gap after each row's sequence."
        )
        if action.shuffles:
            yield _("They are shuffled first.")
    else:
        yield {
            "row": _("draw deals a card to each tableau pile, while the stock lasts."),
            "turn-waste": _("redeal turns the waste over to make a new stock."),
            "bottom-to-top": _("redeal brings the bottom card of every tableau pile to its top."),
            "restock": _("redeal stacks the tableau piles, and then the waste, into a new stock."),
            "close-up": _(
                "redeal moves the tableau's piles along to close its spaces, and then any stock "
                "fills the places at the end."
            ),
        }[action.effect]


def _dealt_again(name: str, action: Action, step: DealStep) -> str:
    if step.how == "packets":
        how = _("in packets of {size}")
    else:
        how = _("in turn") if step.cards == NO_LIMIT else _("in turn, up to {size} of them,")
    if action.deal:
        how = _("as they were at first")
    sentence = _(
        "{action} picks up any stock, then the tableau piles in order, each {end}, and deals the "
        "cards {how} to {piles}."
    )
    if action.shuffles:
        sentence = _(
            "{action} picks up any stock and the tableau, shuffles the cards, and deals them {how} "
            "to {piles}."
        )
    piles = dict.fromkeys(name for each in action.steps for name in each.piles)
    return sentence.format(
        action=action_word(name),
        end=_("from the top down") if action.top_first else _("from the bottom up"),
        how=how.format(size=step.cards),
        piles=all_of_piles(sorted(piles, key=lambda n: int(n[1:])) if action.deal else step.piles),
    )


def _ending(rules: Rules, leaving: Leaving) -> Iterator[str]:
    has_stock = any(pile.name == STOCK for pile in rules.piles)
    usual = leaving.sentence_with_stock if has_stock else leaving.sentence
    yield _(rules.goal.sentence or usual).format(count=rules.goal.least)
    if "ms" in rules.deal_numbers:
        yield _("The seeds ms:N give the numbered deals of Microsoft FreeCell.")
    if "pysol" in rules.deal_numbers:
        yield _("The seeds pysol:N give the numbered deals of PySolFC.")
