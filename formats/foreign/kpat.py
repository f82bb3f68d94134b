"""A `.kpat` file, or KPat's `savedstate.xml`: the deal, and then where cards went at each step."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple
from xml.parsers import expat

from ...engine.cards import RANKS, SUITS, is_red
from ...engine.rules.piles import STOCK, WASTE
from ...engine.translation import N_, _, clip, visible
from ..errors import RecordError
from .saves.packing import check_size
from .saves.saved_game import (
    HOME,
    Counterpart,
    ForeignSave,
    Piles,
    Snapshot,
    check_length,
    damaged,
    no_such_game,
    title_of,
)

PROGRAM = "KPat"

_NESTING = ("kpat-game", "state", "move", "card")
_MOST_CARDS = 156  # three packs
_SUITS = dict(zip(("clubs", "diamonds", "hearts", "spades"), SUITS, strict=True))
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
_PILE = re.compile("([a-z]{1,12})([0-9]{0,2})")
_ROWS = {"play": "t", "store": "t", "stack": "t", "freecell": "c", "target": HOME, "legs": HOME}
_SINGLES = {"talon": STOCK, "pile": WASTE, "waste": HOME, "away": HOME}
_SPIDER_STOCK = "redeals"  # five piles, of which the first is dealt first
_GAMES = ("klondike", "spider", "freecell", "castle", "yukon", "golf", "acesup")
_YUKON_DIFFERENCE = N_(
    "KPat sends an ascending group of one suit to a foundation in one move, and our Yukon does "
    "not, so a game that is lost here might be won there"
)


class _Place(NamedTuple):
    pile: str
    depth: int
    card: str


class _Reader:
    """Takes the elements as they come, so that nothing is kept but a table for each step."""

    def __init__(self) -> None:
        self.heading: Mapping[str, str] = {}
        self.title = ""
        self.tables: list[Piles] = []
        self.face_down: dict[str, int] = {}
        self._places: dict[str, _Place] = {}  # by the card's id
        self._pile, self._depth = "", 0
        self._nesting = 0
        self._is_current = self._is_past_current = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._nesting:
            self._begin(name, attributes)
        elif (name,) != _NESTING[self._nesting : self._nesting + 1]:
            raise damaged(PROGRAM, _("it has an element out of place"))
        elif name == "state":
            self._is_current = attributes.get("current") == "true"
        elif name == "move":
            self._pile, depth = attributes.get("pile", ""), attributes.get("position", "")
            if not (_PILE.fullmatch(self._pile) and re.fullmatch("[0-9]{1,3}", depth)):
                raise damaged(PROGRAM, _("a move has no pile, or no position"))
            self._depth = int(depth)
        elif not self._is_past_current:
            self._place(attributes)
        self._nesting += 1

    def end(self, name: str) -> None:
        self._nesting -= 1
        if name == "state" and not self._is_past_current:  # those after it were undone
            check_length(len(self.tables))
            self.tables.append(self._table())
            self._is_past_current = self._is_current

    def _begin(self, name: str, attributes: dict[str, str]) -> None:
        if name == "dealer":
            reason = _("this save is in KPat's old format; open it in KPat and save it as .kpat")
            raise RecordError("syntax", reason)
        if name != _NESTING[0] or "game-type" not in attributes:
            raise _not_a_save()
        self.heading, game = attributes, attributes["game-type"]
        name = visible(clip(game)).replace("acesup", "aces up").replace("_", " ")
        self.title = title_of(PROGRAM, name.title())
        if game not in _GAMES:
            raise no_such_game(self.title)

    def _place(self, attributes: dict[str, str]) -> None:
        rank, suit = _RANKS.get(attributes.get("rank", "")), _SUITS.get(attributes.get("suit", ""))
        key = attributes.get("id", "").lstrip("0")
        is_new = key not in self._places
        if not (rank and suit) or (is_new and (self.tables or len(self._places) >= _MOST_CARDS)):
            raise damaged(PROGRAM, _("it has a card that is not in the pack"))
        self._places[key] = _Place(self._pile, self._depth, rank + suit)
        self._depth += 1
        if not self.tables and attributes.get("turn") == "face-down":
            name = _our_name(self._pile)
            self.face_down[name] = max(self.face_down.get(name, 0), self._depth)

    def _table(self) -> Piles:
        theirs: dict[str, list[str]] = {}
        for pile, depth, card in sorted(self._places.values()):
            if depth != len(theirs.setdefault(pile, [])):
                raise damaged(PROGRAM, _("a card lies on a gap, or in another's place"))
            theirs[pile].append(card)
        ours: dict[str, list[str]] = {}
        for pile in reversed(theirs):
            ours.setdefault(_our_name(pile), []).extend(theirs[pile])
        return ours


def _our_name(pile: str) -> str:
    row = pile.rstrip("0123456789")
    if row in _ROWS and row != pile:
        return f"{_ROWS[row]}{int(pile.removeprefix(row)) + 1}"
    return STOCK if row == _SPIDER_STOCK else _SINGLES.get(pile, pile)


def read_kpat_save(data: bytes) -> ForeignSave:
    check_size(data)
    reader = _Reader()
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.StartDoctypeDeclHandler = _check_doctype
    xml = data.lstrip()  # a paste may begin with a blank line, and XML may not
    if b"<" not in xml:
        raise _not_a_save()
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        if isinstance(error, RecordError):
            raise
        cause = _("its XML breaks off, or is wrong, in line {line}")
        line = parser.ErrorLineNumber + data.count(b"\n", 0, len(data) - len(xml))
        raise damaged(PROGRAM, cause.format(line=line)) from None
    if not reader.tables:
        raise damaged(PROGRAM, _("it has no deal"))
    deal, *later = reader.tables
    game, number = reader.heading["game-type"], reader.heading.get("deal-number", "")
    counterparts = _counterparts(game, reader.heading.get("game-type-options", ""), reader.tables)
    if not counterparts:
        raise no_such_game(_("a variant of {title}").format(title=reader.title))
    seeds = [f"ms:{number}"] if re.fullmatch("[0-9]{1,10}", number) else []
    history = list(map(Snapshot, later))
    return ForeignSave(
        reader.title,
        counterparts,
        deal,
        reader.face_down,
        history,
        seeds,
        hides_rules=game in ("freecell", "castle"),
        difference=_YUKON_DIFFERENCE if game == "yukon" else "",
        sends_groups_home=game == "yukon",
    )


def _not_a_save() -> RecordError:
    return RecordError("syntax", _("this is not a game saved by {program}").format(program=PROGRAM))


def _check_doctype(_name: str, system: str | None, public: str | None, has_subset: int) -> None:
    """Refuse a DOCTYPE that could declare entities, so that none is ever expanded or fetched."""
    if system or public or has_subset:
        raise damaged(PROGRAM, _("it declares XML entities, and KPat never does"))


def _counterparts(game: str, option: str, tables: Sequence[Piles]) -> list[Counterpart]:
    if game == "klondike":  # it allows taking back only when it draws one
        klondike = Counterpart(game, {"draw": 1} if option == "1" else {"take-back": "no"})
        return [klondike] if option in ("1", "3") else []
    if game == "spider":
        rules = {"suits": option, "deal-to-space": "yes"}
        both = [Counterpart(game, rules), Counterpart(game, {**rules, "by-hand": "yes"})]
        return both if option in ("1", "2", "4") else []
    if game in ("yukon", "golf"):
        return [Counterpart(game, {})]
    if game == "acesup":
        return [Counterpart("aces-up", {})]
    # These save none of their options, so the deal and the moves must tell.
    deal = tables[0]
    columns, filled = (len(_numbers([deal], letter)) for letter in "tc")
    cells = max(_numbers(tables, "c"), default=0)
    home = sum(len(cards) for name, cards in deal.items() if name.startswith(HOME))
    if game == "castle":
        rules = {"aces": "out" if home else "in", "take-back": "yes"}
        is_ours = (columns, cells) == (8, 0) and home in (0, len(SUITS))
        return [Counterpart("beleaguered-castle", rules)] * is_ours
    if (columns, filled) == (8, 0) and cells <= 8:
        builds = ("alternate", "suit")
        return [Counterpart(game, {"cells": max(cells, 4), "build": build}) for build in builds]
    if (columns, filled) == (8, 4) and cells <= 8:
        return [_eight_off(tables, cells)]
    return [Counterpart("seahaven-towers", {})] * ((columns, filled) == (10, 2) and cells <= 4)


def _eight_off(tables: Sequence[Piles], cells: int) -> Counterpart:
    """Tell Eight Off from Forecell, which has the same deal, four cells and alternating colours."""
    forecell = title_of(PROGRAM, "Forecell")
    built = _neighbours(tables[1:]) - _neighbours(tables[:1])
    if cells <= 4 and built and all(is_red(under) != is_red(card) for under, card in built):
        raise no_such_game(forecell)
    return Counterpart("eight-off", {}, rival="" if cells > 4 or built else forecell)


def _neighbours(tables: Sequence[Piles]) -> set[tuple[str, str]]:
    """Return each pair of cards of which the second ever lies on the first in the tableau."""
    piles = (cards for table in tables for name, cards in table.items() if name.startswith("t"))
    return {pair for cards in piles for pair in pairwise(cards)}


def _numbers(tables: Sequence[Piles], letter: str) -> set[int]:
    """Return the numbers of the piles of this row that ever hold a card."""
    names = {name for table in tables for name in table}
    return {int(name[1:]) for name in names if name[0] == letter and name[1:].isdigit()}
