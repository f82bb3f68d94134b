"""What each group's section says of its piles: what they take, and how their cards lie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ....cards import RANKS, SUITS
from ....translation import _, quote
from ...actions import Action
from ...layout import Shape
from ...leaving import FullSuits, Leaving, Pairs
from ...piles import ANY_RANK, DOWN, NO_LIMIT, UP, UP_OR_DOWN, Build, Pile, partners, value_of
from ..sections import Section
from ..values import listed_ranks
from .groups import Pack, PileGroup, PileGroups
from .shapes import covers_of, read_shape

_STEPS = {"up": UP, "down": DOWN, "up-or-down": UP_OR_DOWN}
_MOST_ROWS = 64  # The kernel has bits for so many rows.


def read_piles(
    group: PileGroup, groups: PileGroups, dealt: Counter[str], draw: Action | None
) -> Iterator[Pile]:
    section = group.section
    like = Pile("", group.role, section["title"])
    if group.role == "foundation":
        like = like._replace(collects=groups.leaving.collects)
        yield from _FOUNDATIONS[groups.leaving](group, groups, like)
        return
    no_building = _(groups.leaving.no_building)
    if group.role == "cell" and no_building:
        raise section.fault(None, no_building)
    if shape := read_shape(group):
        yield from _overlapping(section, groups.pack, like, shape)
        return
    if group.role == "tableau" and no_building:
        like = _without_building(section, groups.pack, like, no_building)
    elif group.role == "tableau":
        like = _tableau(section, groups, like)
    if group.role == "tableau" and section["close-up"]:
        like = _closing(section, groups, like)
    elif group.role == "tableau" and not no_building and "gaps" in section:
        yield from _with_gaps(group, groups, like)
        return
    if rows := _face_down_rows(group):
        face_up = tuple(row for row in range(1, rows[-1]) if row not in rows)
        like = like._replace(facing="turned", face_down=rows[-1], face_up_rows=face_up)
        yield from (like._replace(name=name) for name in group.names)
        return
    is_suited = group.role == "cell" and section["suited"]
    depths = _face_down(group) if group.role in ("tableau", "reserve") else None
    for place, name in enumerate(group.names):
        pile = like._replace(name=name, suits=_suit_of(name, groups.pack) if is_suited else SUITS)
        if group.role == "cell":
            pile = pile._replace(capacity=1)
        elif group.role == "stock":
            pile = pile._replace(facing="top" if section["top-shows"] else "down")
        elif group.role == "reserve" and not (draw and name in (draw.pile, *draw.piles)):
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


def _sequence(section: Section, pack: Pack) -> str:
    """Return a group's own order of ranks, or empty text if it has none."""
    if "sequence" not in section:
        return ""
    ranks = listed_ranks(section["sequence"])
    if len(ranks) < 2 or len(set(ranks)) < len(ranks):
        reason = _(
            "it takes two ranks or more, each only once, not {text}; to go through them again, "
            "add wrap = true"
        )
        raise section.fault("sequence", reason.format(text=quote(section["sequence"])))
    if lacking := set(ranks) - set(pack.ranks):
        raise section.fault("sequence", _("the pack has no rank {rank}").format(rank=min(lacking)))
    return ranks


def _foundations(group: PileGroup, groups: PileGroups, like: Pile) -> Iterator[Pile]:
    section, pack = group.section, groups.pack
    order = _sequence(section, pack)
    steps = UP if order else _STEPS.get(section["build"], ANY_RANK)
    ranks = order or pack.ranks
    if order and ("closed-by" in section or section["start"] == "base"):
        raise section.fault(
            "sequence", _("a sequence cannot start from a rank that the deal picks")
        )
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
        like = like._replace(first={DOWN: ranks[-1], ANY_RANK: RANKS}.get(steps, ranks[0]))
    elif section["start"] != "any":
        like = like._replace(first=ranks_in_pack(section, "start", pack))
        if not set(like.first) <= set(ranks):
            raise section.fault("start", _("the sequence lacks this rank"))
    elif order:
        like = like._replace(first=RANKS if len(order) == len(pack.ranks) else order)
    # Such a foundation must turn the corner, so only `wrap = true` is of any use there.
    wrap = steps == ANY_RANK or (
        section["wrap"] if like.start == "fixed" or section.peek("wrap") else True
    )
    like = like._replace(
        build=Build(steps, section["match"], wrap, ranks, is_own_order=bool(order)),
        capacity=section["capacity"] or (len(ranks) if groups.goal.fills else NO_LIMIT),
    )
    is_suited = section["match"] == "suit" and not len(group.names) % len(pack.suits)
    is_suited = is_suited and section["suited"]
    for name, closer in zip(group.names, closers, strict=True):
        suits = _suit_of(name, pack) if is_suited else SUITS
        yield like._replace(name=name, closer=closer, suits=suits)


def _for_suits(group: PileGroup, groups: PileGroups, like: Pile) -> Iterator[Pile]:
    ranks, by_hand = groups.pack.ranks, bool(group.section["by-hand"])
    like = like._replace(build=Build(DOWN, ranks=ranks), capacity=len(ranks), by_hand=by_hand)
    return (like._replace(name=name, first=ranks[-1] * by_hand) for name in group.names)


def _for_pairs(group: PileGroup, groups: PileGroups, like: Pile) -> Iterator[Pile]:
    section, pack = group.section, groups.pack
    total = 0 if section["pairs"] == "rank" else section["pairs"]
    alone = "".join(rank for rank in pack.ranks if value_of(rank) == total)
    if not any(partners(total)[card].intersection(pack.cards) for card in pack.cards):
        raise section.fault("pairs", _("no two cards of the pack add up to this number"))
    capacity = len(pack.cards) if groups.goal.fills else NO_LIMIT
    if any(map(read_shape, groups.all)):
        like = like._replace(with_cover=section["with-cover"])
    return (like._replace(name=n, first=alone, total=total, capacity=capacity) for n in group.names)


_FOUNDATIONS = {Leaving: _foundations, Pairs: _for_pairs, FullSuits: _for_suits}


def _overlapping(section: Section, pack: Pack, like: Pile, shape: Shape) -> Iterator[Pile]:
    like = _without_building(section, pack, like, _("no card is ever put on a shape"))
    if section["face-down"] not in (None, "covered"):
        raise section.fault("face-down", _('with a shape, it takes only "covered"'))
    for name in shape:
        covers = covers_of(name, shape)
        facing = "uncovered" if covers and section["face-down"] else like.facing
        yield like._replace(name=name, capacity=1, covered_by=covers, facing=facing)


def _without_building(section: Section, pack: Pack, like: Pile, reason: str) -> Pile:
    for key in ("build", "spaces"):
        if key in section and section[key] != "none":
            raise section.fault(key, reason)
    return like._replace(build=Build((), "any", ranks=pack.ranks), first="")


def _tableau(section: Section, groups: PileGroups, like: Pile) -> Pile:
    order, spaces, pack = _sequence(section, groups.pack), section["spaces"], groups.pack
    how = "up" if order else section["build"]
    build = None if how == "any" else Build((), "any", ranks=pack.ranks)
    if how == "suit-or-rank":
        build = Build(ANY_RANK, "suit-or-rank", True, pack.ranks)
    if how in _STEPS:
        match = section["match"].removesuffix("-or-uncover")
        wrap = section["wrap"]
        if order and wrap == "base":
            raise section.fault(
                "wrap", _("a sequence cannot start from a rank that the deal picks")
            )
        ranks = order or pack.ranks
        build = Build(_STEPS[how], match, bool(wrap), ranks, wrap == "base", bool(order))
    if spaces == "below-base":
        like, first = like._replace(start=spaces), RANKS
    elif spaces in (None, "any", "none"):
        first = RANKS if spaces == "any" or (spaces is None and how != "none") else ""
    else:
        first = ranks_in_pack(section, "spaces", pack)
    return like._replace(build=build, first=first, capacity=section["capacity"] or NO_LIMIT)


def _closing(section: Section, groups: PileGroups, like: Pile) -> Pile:
    groups.check_one_line(section, "close-up")
    if "gaps" in section or section["spaces"] not in (None, "none"):
        raise section.fault("close-up", _("a tableau that closes up has no space to fill"))
    return like._replace(closes_up=True, first="")


def _with_gaps(group: PileGroup, groups: PileGroups, like: Pile) -> Iterator[Pile]:
    section, width, build = group.section, group.section["gaps"], like.build
    groups.check_one_line(section, "gaps")
    if len(group.names) % width:
        reason = _("{count} piles do not make whole rows of {width}")
        raise section.fault("gaps", reason.format(count=len(group.names), width=width))
    if not build or build.steps not in _STEPS.values() or build.from_base:
        reason = _('a gap needs a rank to follow: write build = "up" or "down", and no base rank')
        raise section.fault("gaps", reason)
    if like.start != "fixed" or not like.first:
        raise section.fault("spaces", _("with gaps, it takes the ranks that start a row"))
    if like.capacity not in (1, NO_LIMIT) or section["move"] != "one":
        raise section.fault("gaps", _("with gaps, each pile is a single card"))
    for at, name in enumerate(group.names):
        pile = like._replace(name=name, capacity=1)
        yield pile._replace(left=group.names[at - 1], first=RANKS) if at % width else pile


def _face_down_rows(group: PileGroup) -> list[int]:
    section = group.section
    if group.role != "tableau" or (rows := section["face-down-rows"]) is None:
        return []
    if not rows or not all(type(row) is int and 0 < row < _MOST_ROWS for row in rows):
        reason = _("it takes a list of numbers from 1 to {most}").format(most=_MOST_ROWS - 1)
        raise section.fault("face-down-rows", reason)
    return sorted(rows)


def _face_down(group: PileGroup) -> list[int] | None:
    given, count = group.section["face-down"], len(group.names)
    if not isinstance(given, list):
        return [NO_LIMIT if given == "covered" else given] * count if given else None
    if len(given) != count or not all(type(n) is int and 0 <= n < NO_LIMIT for n in given):
        reason = _("the list needs a number for each of the {count} piles")
        raise group.section.fault("face-down", reason.format(count=count))
    return given
