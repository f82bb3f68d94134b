"""Phrases for the parts of a game's rules, which its refusals and its rules page share."""

from __future__ import annotations

from collections.abc import Sequence

from ..cards import rank_face
from ..translation import N_, Text, _, either, in_language, ngettext
from .piles import ANY_RANK, DOWN, NO_LIMIT, STOCK, UP, UP_OR_DOWN, Build, Pile, spans
from .routes import Condition

_TITLES = {
    "foundation": N_("foundations"),
    "tableau": N_("tableau"),
    "cell": N_("cells"),
    "reserve": N_("reserve"),
    "stock": N_("stock"),
    "waste": N_("waste"),
}
_DIRECTIONS: dict[tuple[int, ...], str] = {
    UP: N_("up"),
    DOWN: N_("down"),
    UP_OR_DOWN: N_("up or down"),
    ANY_RANK: N_("in any order"),
}
_MATCHES = {
    "suit": N_("in suit"),
    "alternate": N_("in alternating colours"),
    "colour": N_("in one colour"),
    "other-suit": N_("in any other suit"),
    "any": N_("in any suit"),
}
_RANKS = {
    "A": N_("an ace"),
    "8": N_("an 8"),
    "J": N_("a jack"),
    "Q": N_("a queen"),
    "K": N_("a king"),
}
_OTHER_RANK = N_("a {rank}")
_RUSSIAN_ACTIONS = {"draw": "сдать", "redeal": "пересдача", "pair": "пары"}


def title_of(pile: Pile) -> str:
    """What its row is called."""
    return in_language(pile.title) if pile.title else _(_TITLES[pile.role])


def action_word(name: str) -> str:
    """In a sentence, as the reader would type it."""
    return in_language(Text(name, _RUSSIAN_ACTIONS[name]))


def how_it_builds(build: Build) -> str:
    if build.match == "suit-or-rank":
        return _("in suit or in rank")
    if build.is_own_order:
        return _("{match}, in the order {ranks}").format(
            match=_(_MATCHES[build.match]), ranks=" ".join(map(rank_face, build.ranks))
        )
    return f"{_(_DIRECTIONS[build.steps])} {_(_MATCHES[build.match])}"


def any_of_piles(names: Sequence[str]) -> str:
    return either(spans(names))


def all_of_piles(names: Sequence[str]) -> str:
    return ", ".join(spans(names))


def any_of_ranks(ranks: str) -> str:
    return either(_(_RANKS.get(rank, _OTHER_RANK)).format(rank=rank_face(rank)) for rank in ranks)


def condition_phrase(condition: Condition, source: str, target: str) -> str:
    """What must be so, to follow "only if". The source and the target may be spans."""
    test, count = condition.test, len(condition.piles)
    if test == "empty" and condition.piles == (STOCK,):
        phrase = _("the stock is empty")
    elif test in ("empty", "uncovered"):
        phrase = _("{piles} is empty") if count == 1 else _("{piles} are all empty")
    elif test == "occupied":
        phrase = _("{piles} has a card") if count == 1 else _("none of {piles} is empty")
    elif test == "target-holds":
        phrase = _size_phrase(condition.least, condition.most)
    else:
        phrase = {
            "keep-first": _("the card is not the bottom one of {source}"),
            "not-ranks": _("the card is not {ranks}"),
            "next-to": _("the two piles are neighbours in a row or a column, in rows of {most}"),
            "fits-two": _("the card fits two foundations"),
            "full-suit": _("the card heads a full suit"),
            "in-order": _("the foundation before it has been started"),
            "from-base": _("the base rank is taken for the lowest"),
            "only-ranks": _("every card of the tableau is {ranks}"),
            "not-only-ranks": _("some card of the tableau is not {ranks}"),
            "not-on": _("the card beneath it would not be {ranks}"),
            "touching": _("the two piles touch at a side or a corner, in rows of {most}"),
            "to-left": _("it goes left by {distances}"),
            "one-or-all": _("it moves alone, or with the whole pile"),
            "outranked": _("a higher card of its suit is on top of {any_pile}"),
            "rank-in-previous": _("the pile before that one holds a card of its rank"),
            "can-close": _("it would move a card"),
        }[test]
    return phrase.format(
        piles=all_of_piles(condition.piles),
        ranks=any_of_ranks(condition.ranks) if condition.ranks else "",
        any_pile=any_of_piles(condition.piles) if condition.piles else "",
        distances=either(map(str, condition.distances)) if condition.distances else "",
        least=condition.least,
        most=condition.most,
        source=source,
        target=target,
    )


def _size_phrase(least: int, most: int) -> str:
    if not most:
        return _("{target} is empty")
    if least == most:
        return ngettext("{target} holds {most} card", "{target} holds {most} cards", most)
    if most == NO_LIMIT:
        return ngettext(
            "{target} holds {least} card or more", "{target} holds {least} cards or more", least
        )
    return ngettext(
        "{target} holds {least} to {most} card", "{target} holds {least} to {most} cards", most
    )
