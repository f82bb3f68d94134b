"""The pack, and the groups of piles that a rule file names."""

from __future__ import annotations

import re
from collections import Counter
from sys import intern
from typing import NamedTuple

from ....cards import RANKS, SUITS
from ....translation import _, did_you_mean, quote
from ...goals import GOALS
from ...leaving import FullSuits, Leaving, Pairs
from ...piles import STOCK, WASTE, Role, span
from ..keys import MOST_PILES, TOP
from ..sections import Section

_ROLES: dict[str, Role] = {
    "foundations": "foundation",
    "tableau": "tableau",
    "cells": "cell",
    "reserve": "reserve",
}
_LETTERS = {"foundation": "f", "tableau": "t", "cell": "c", "reserve": "r"}
_SUITS_BY_NUMBER = {1: "SSSS", 2: "SHHS", 3: "SDHS", 4: SUITS}


class Pack(NamedTuple):
    ranks: str  # from the lowest up
    suits: str  # of one pack; a suit may be repeated
    packs: int

    @property
    def cards(self) -> tuple[str, ...]:
        ranks = sorted(self.ranks, key=RANKS.index)  # A high ace changes no seed's cards.
        return tuple(intern(rank + suit) for suit in self.suits for rank in ranks) * self.packs

    @property
    def has_twins(self) -> bool:
        return self.packs > 1 or len(set(self.suits)) < len(self.suits)


def read_pack(top: Section) -> Pack:
    given = _SUITS_BY_NUMBER.get(top["suits"], top["suits"])
    suits = re.sub("[ ,]", "", given.upper()).translate(str.maketrans("♣♦♥♠", SUITS))
    if not 0 < len(suits) <= len(SUITS) or not set(suits) <= set(SUITS):
        reason = _("it takes one to four of the letters C, D, H and S, not {text}")
        raise top.fault("suits", reason.format(text=quote(top["suits"])))
    if len(top["ranks"]) < 2:
        raise top.fault("ranks", _("a pack needs two ranks or more"))
    if list(top["ranks"]) != sorted(top["ranks"], key=RANKS.index):
        reason = _("ranks always go from ace up to king, so list them so")
        if "A" in top["ranks"][1:]:
            reason += _('; to make the ace the highest, add ace = "high"')
        raise top.fault("ranks", reason)
    ranks = top["ranks"]
    if ranks[0] == "A" and top["ace"] == "high":
        ranks = ranks[1:] + ranks[0]
    return Pack(ranks, suits, top["packs"])


class PileGroup(NamedTuple):
    """The piles that one section describes."""

    label: str
    role: Role
    section: Section
    names: tuple[str, ...]


class PileGroups:
    """The groups are in the file's order, but with foundations first and stock and waste last."""

    def __init__(self, top: Section, pack: Pack) -> None:
        self.pack = pack
        self.all = _numbered(top, pack)
        self.goal = GOALS[top["goal"]]
        homes = [group for group in self.all if group.role == "foundation"]
        if self.goal.needs_ending and any(group.names for group in homes):
            raise top.fault("foundations", _("a game of couples has no foundations"))
        self.leaving = _leaving(homes)
        if not self.names("tableau") and (not self.goal.fills or self.leaving is FullSuits):
            raise top.fault("tableau", _("this game cannot be won without a [tableau]"))

    def add_single(self, top: Section, role: Role) -> None:
        """Add the stock or the waste."""
        name = STOCK if role == "stock" else WASTE
        self.all.append(PileGroup(role, role, top.table(role), (name,)))
        self.all.sort(key=lambda group: (group.role == "waste", group.role == "stock"))

    def names(self, *roles: Role) -> tuple[str, ...]:
        """Return the piles of these roles, or every pile if no role is given."""
        return tuple(n for each in self.all if each.role in roles or not roles for n in each.names)

    def named_by(self, section: Section, key: str, *roles: Role) -> tuple[str, ...]:
        """Return the piles that a key's words name. Each must have one of any roles given."""
        words = dict.fromkeys(section[key])
        found = [name for word in words for name in self._meant(section, key, word)]
        allowed = self.names(*roles)
        if other := next((name for name in dict.fromkeys(found) if name not in allowed), None):
            reason = _("{pile} cannot stand here; the piles that can are {piles}")
            piles = " ".join(allowed) or "-"
            raise section.fault(key, reason.format(pile=other, piles=piles))
        return tuple(dict.fromkeys(found))

    def one_named_by(self, section: Section, key: str, *roles: Role) -> str:
        names = self.named_by(section, key, *roles)
        if len(names) != 1:
            raise section.fault(key, _("it takes just one pile"))
        return names[0]

    def whole_tableau(self, section: Section, key: str) -> tuple[str, ...]:
        """Return the piles of the tableau, for a key that needs one."""
        if not (names := self.names("tableau")):
            raise section.fault(key, _("this game has no tableau"))
        return names

    def check_one_line(self, section: Section, key: str) -> None:
        """Refuse a key that treats the tableau as one line of like piles, if it is not."""
        self.whole_tableau(section, key)
        first, *others = (group.section for group in self.all if group.role == "tableau")
        hides = first.peek("face-down") or "face-down-rows" in first
        if others or hides or "shape" in first or self.leaving is FullSuits:
            reason = _(
                "it needs a tableau of one group of piles, with no shape, no card dealt face down "
                "and no full suits"
            )
            raise section.fault(key, reason)

    def _meant(self, section: Section, key: str, word: str) -> tuple[str, ...]:
        names = self.names()
        if word in _ROLES:  # all of that kind, under whatever names
            if any(group.role == _ROLES[word] for group in self.all):
                return self.names(_ROLES[word])
        elif group := next((each for each in self.all if each.label == word), None):
            return group.names
        if row := tuple(name for name in names if word in (name, name[0])):
            return row
        first, _dots, last = word.partition("..")
        if first in names and last in names and first[0] == last[0]:
            start, end = names.index(first), names.index(last)
            return names[start : end + 1] if start <= end else names[end : start + 1][::-1]
        labels = [group.label for group in self.all]
        reason = _("this game has no piles {name} (it has {piles})").format(
            name=quote(word),
            piles=", ".join(f"{each.label} {span(each.names)}" for each in self.all if each.names),
        )
        raise section.fault(key, reason + did_you_mean(word, [*labels, *names]))


def _leaving(homes: list[PileGroup]) -> type[Leaving]:
    for group in homes:
        section = group.section
        key = "pairs" if "pairs" in section else "full-suits" if section["full-suits"] else ""
        if key and len(homes) > 1:
            raise section.fault(key, _("a game with this key has no other group of foundations"))
        if key == "pairs" and len(group.names) > 1:
            raise section.fault("piles", _("pairs all go to one foundation"))
        if key:
            return Pairs if key == "pairs" else FullSuits
    return Leaving


def _sections(top: Section) -> list[tuple[str, Role, Section]]:
    found = []
    more = list(top.named("piles"))
    has_homes = "foundations" in top or any(each["kind"] == "foundations" for _n, each in more)
    needs_homes = not has_homes and GOALS[top["goal"]].fills == "foundation"
    for label in [*(["foundations"] * needs_homes), *top.data]:
        if label in _ROLES:
            found.append((label, _ROLES[label], top.table(label)))
        for own, section in more if label == "piles" else ():
            if own in TOP or not re.fullmatch("[a-z][a-z-]{2,30}", own):
                reason = _("name a group by 3 or more small letters, and not as a section is named")
                raise section.fault(None, reason)
            found.append((own, _ROLES[section["kind"]], section))
    return sorted(found, key=lambda each: each[1] != "foundation")


def _numbered(top: Section, pack: Pack) -> list[PileGroup]:
    rows: dict[str, list[tuple[str, Role, Section, int]]] = {}
    for label, role, section in _sections(top):
        letter = ("letter" in section.keys and section["letter"]) or _LETTERS[role]
        usual = 1 if "pairs" in section else len(pack.suits) * pack.packs
        count = usual if section["piles"] is None else section["piles"]
        row = rows.setdefault(letter, [])
        if row and row[0][1] != role:
            reason = _("{other} has the letter {letter} already; give one of them another")
            raise section.fault("letter", reason.format(other=row[0][0], letter=letter))
        row.append((label, role, section, count))
    groups = []
    used: Counter[str] = Counter()
    for letter, row in rows.items():
        for label, role, section, count in row:
            numbers = range(used[letter] + 1, used[letter] + count + 1)
            used[letter] += count
            is_single = len(row) == count == 1 and role in ("foundation", "reserve")
            names = (letter,) if is_single else tuple(intern(f"{letter}{n}") for n in numbers)
            groups.append(PileGroup(label, role, section, names))
            if used.total() > MOST_PILES:
                reason = _("a game may have at most {most} piles, beside its stock and waste")
                raise section.fault("piles", reason.format(most=MOST_PILES))
    return groups
