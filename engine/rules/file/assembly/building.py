"""What each group's section says of its piles: what they take, and how their cards lie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ....cards import RANKS, SUITS
from ....translation import _
from ...actions import Action
from ...piles import DOWN, NO_LIMIT, UP, UP_OR_DOWN, Build, Pile
from ..sections import Section
from .groups import Pack, PileGroup, PileGroups

_STEPS = {"up": UP, "down": DOWN, "up-or-down": UP_OR_DOWN}


def read_piles(
    group: PileGroup, groups: PileGroups, goal: str, dealt: Counter[str], draw: Action | None
) -> Iterator[Pile]:
    section = group.section
    like = Pile("", group.role, section["title"])
    if group.role == "foundation":
        yield from _foundations(group, groups, like, goal)
        return
    if group.role == "tableau":
        like = _tableau(section, groups.pack, like)
    is_suited = group.role == "cell" and section["suited"]
    depths = _face_down(group) if group.role in ("tableau", "reserve") else None
    for place, name in enumerate(group.names):
        pile = like._replace(name=name, suits=_suit_of(name, groups.pack) if is_suited else SUITS)
        if group.role == "cell":
            pile = pile._replace(capacity=1)
        elif group.role == "stock":
            pile = pile._replace(facing="down")
        elif group.role == "reserve" and not (draw and draw.pile == name):
            if not dealt[name]:
                reason = _("no card ever comes to {pile}: the deal gives it none")
                raise section.fault(None, reason.format(pile=name))
            pile = pile._replace(capacity=dealt[name])
        if depths:
            pile = pile._replace(facing="turned", face_down=depths[place])
        elif group.role in ("tableau", "reserve") and section["only-top-shows"]:
            pile = pile._replace(facing="top")
        yield pile


def ranks_in_pack(section: Section, key: str, pack: Pack) -> str:
    ranks: str = section[key]
    if lacking := set(ranks) - set(pack.ranks):
        raise section.fault(key, _("the pack has no rank {rank}").format(rank=min(lacking)))
    return "".join(rank for rank in pack.ranks if rank in ranks)


def _suit_of(name: str, pack: Pack) -> str:
    return pack.suits[(int(name[1:] or 1) - 1) % len(pack.suits)]


def _foundations(group: PileGroup, groups: PileGroups, like: Pile, goal: str) -> Iterator[Pile]:
    section, pack = group.section, groups.pack
    steps = _STEPS[section["build"]]
    closers = ("",) * len(group.names)
    if "closed-by" in section:
        like = like._replace(start="above")
        closers = groups.named_by(section, "closed-by", "reserve")
        if len(closers) != len(group.names) or steps != UP or section["match"] != "any":
            reason = _('it needs a pile for each foundation, build = "up" and match = "any"')
            raise section.fault("closed-by", reason)
    elif section["start"] == "base":
        like = like._replace(start="base")
    elif section["start"] is None:
        like = like._replace(first=pack.ranks[-1] if steps == DOWN else pack.ranks[0])
    elif section["start"] != "any":
        like = like._replace(first=ranks_in_pack(section, "start", pack))
    # Such a foundation must turn the corner, so only `wrap = true` is of any use there.
    wrap = section["wrap"] if like.start == "fixed" or section.peek("wrap") else True
    like = like._replace(
        build=Build(steps, section["match"], wrap, pack.ranks),
        capacity=section["capacity"] or (NO_LIMIT if goal == "tableau" else len(pack.ranks)),
    )
    is_suited = section["match"] == "suit" and not len(group.names) % len(pack.suits)
    for name, closer in zip(group.names, closers, strict=True):
        suits = _suit_of(name, pack) if is_suited else SUITS
        yield like._replace(name=name, closer=closer, suits=suits)


def _tableau(section: Section, pack: Pack, like: Pile) -> Pile:
    how, spaces = section["build"], section["spaces"]
    build = None if how == "any" else Build((), "any", ranks=pack.ranks)
    if how in _STEPS:
        match = section["match"].removesuffix("-or-uncover")
        build = Build(_STEPS[how], match, section["wrap"], pack.ranks)
    if spaces in (None, "any", "none"):
        first = RANKS if spaces == "any" or (spaces is None and how != "none") else ""
    else:
        first = ranks_in_pack(section, "spaces", pack)
    return like._replace(build=build, first=first, capacity=section["capacity"] or NO_LIMIT)


def _face_down(group: PileGroup) -> list[int] | None:
    given, count = group.section["face-down"], len(group.names)
    if not isinstance(given, list):
        return [NO_LIMIT if given == "covered" else given] * count if given else None
    if len(given) != count or not all(type(n) is int and 0 <= n < NO_LIMIT for n in given):
        reason = _("the list needs a number for each of the {count} piles")
        raise group.section.fault("face-down", reason.format(count=count))
    return given
