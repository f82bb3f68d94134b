"""What a record's tags say: the game, its options, the deal, the claim, and remarks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..engine.deals import from_pack, from_piles, from_seed, read_seed
from ..engine.errors import DealError, PatienceError, RulesError
from ..engine.games import find_game
from ..engine.language import _, clip, did_you_mean, quote
from ..engine.options import UNLIMITED, Value
from ..engine.piles import STOCK
from ..engine.position import Position
from ..engine.rules import Game
from ..engine.variant import Variant, find_option, variant_of
from .faults import NotationError, RecordError
from .scoresheet import Given, Scoresheet
from .spelling import GAP, GAPS, HYPHENS, WORD, alphabet_note, other_readings, read_card
from .tags import FORMAT, KNOWN, POSITION_TAGS, slip_in

RESULTS = ("won", "lost", "unfinished")

_RUSSIAN_RESULTS = {
    word: result
    for result, words in {
        "won": ("сошелся", "победа", "выигрыш"),
        "lost": ("не сошелся", "поражение", "проигрыш"),
        "unfinished": ("не окончен", "не окончена", "не закончен", "не закончена"),
    }.items()
    for word in words
}


class Tag(NamedTuple):
    name: str
    value: str
    at: int
    value_at: int


def option_pairs(text: str) -> dict[str, str]:
    """From `redeals=5, reach=any`, before the game is known."""
    pairs: dict[str, str] = {}
    text = re.sub(f"(?<!{GAP}){GAP}*+={GAP}*+", "=", re.sub(f"[{HYPHENS}_]", "-", text.lower()))
    for word in re.findall(WORD, text):
        name, equals, value = word.partition("=")
        if not equals:
            reason = _("an option is written name=value, such as redeals=2, and {text} is not")
            raise RulesError(reason.format(text=quote(word)))
        if pairs.setdefault(name, value) != value:
            raise RulesError(_("{option} is given two values").format(option=quote(name)))
    return pairs


def read_options(game: Game, text: str) -> dict[str, Value]:
    options = ((find_option(game, name), value) for name, value in option_pairs(text).items())
    return {option.name: option.read(value) for option, value in options}


def read_result(text: str) -> str:
    word = " ".join(text.lower().replace("ё", "е").split())
    word = _RUSSIAN_RESULTS.get(word, word)
    if word not in RESULTS:
        reason = _("a result is won, lost or unfinished, not {text}").format(text=quote(text))
        raise NotationError(reason + did_you_mean(word, RESULTS))
    return word


class Heading:
    """Fills a scoresheet from its tags. Every tag is looked at, so the first fault is found."""

    def __init__(self, sheet: Scoresheet, given: Given) -> None:
        self.sheet = sheet
        self.given = given
        self.faults: list[tuple[int, str, str]] = []
        self.deal_tags: list[Tag] = []

    def read(self, tags: list[Tag]) -> None:
        sheet = self.sheet
        named = {tag.name: tag for tag in reversed(tags)}
        if "format" in named:
            self._check_format(named["format"])
        self._name_game(named.get("game"))
        self._choose_options(named.get("rules"))  # they decide which piles there are
        for tag in tags:
            try:
                self._read_tag(tag)
            except PatienceError as error:
                self._note(tag.value_at, str(error), tag.value)
        if self.faults:
            at, reason, text = min(self.faults)
            raise sheet.passage.fault("syntax", reason, at, text)
        if sheet.variant is None:
            reason = _("no game is named: begin with a line such as 'game: mill', or give --game")
            raise sheet.fault_at("syntax", reason)
        sheet.start = self._deal(sheet.variant)

    def _note(self, at: int, reason: str, text: str) -> None:
        self.faults = [min([*self.faults, (at, reason, text)])]

    def _fault(self, reason: str, tag: Tag) -> RecordError:
        return self.sheet.passage.fault("syntax", reason, tag.at, tag.name + ":")

    def _check_format(self, tag: Tag) -> None:
        """First of all: a later format may mean something else by every other line."""
        if tag.value.lstrip("0") == str(FORMAT):
            return
        if tag.value.isascii() and tag.value.isdigit() and tag.value.strip("0"):
            reason = _(
                "this record is in format {found}; this patience reads {ours}, so upgrade it"
            )
        else:
            reason = _("format is the number of the record format, {ours}, not '{found}'")
        raise self._fault(reason.format(found=clip(tag.value), ours=FORMAT), tag)

    def _name_game(self, tag: Tag | None) -> None:
        name = tag.value if tag else self.given.game
        if name is None:
            return
        try:
            self.sheet.variant = variant = variant_of(name)
            if self.given.game and find_game(self.given.game) is not variant.game:
                raise RulesError(_contradiction(f"--game {self.given.game}", f"game: {name}"))
        except RulesError as error:
            self._note(tag.value_at if tag else 0, str(error), name)

    def _choose_options(self, tag: Tag | None) -> None:
        if not self.sheet.variant or not (tag or self.given.rules):
            return
        game = self.sheet.variant.game
        try:
            options = read_options(game, tag.value) if tag else {}
            for name, given in self.given.rules.items():
                option = find_option(game, name)
                if (stated := options.setdefault(option.name, option.read(given))) != option.read(
                    given
                ):
                    raise RulesError(
                        _contradiction(f"--rule {name}={given}", f"rules: {option.name}={stated}")
                    )
            self.sheet.variant = variant_of(game.name, options)
        except RulesError as error:
            at = tag.value_at if tag else self.sheet.passage.game_at or 0
            self._note(at, str(error), tag.value if tag else "")

    def _read_tag(self, tag: Tag) -> None:
        sheet, variant = self.sheet, self.sheet.variant
        name, value = tag.name, tag.value
        slot = STOCK if name == "stock" else name
        if slot in sheet.tag_at and name != "pack":
            reason = _("the tag {name} is given twice").format(name=quote(name + ":"))
            return self._note(tag.at, reason, name + ":")
        sheet.tag_at.setdefault(slot, tag.at)
        if name in ("seed", "pack", *POSITION_TAGS) or (variant and name in variant.kinds):
            self.deal_tags.append(tag)
            if name == "seed" and variant:
                sheet.seed = read_seed(variant, value)
        elif name == "result":
            sheet.result = read_result(value)
        elif name == "format":
            sheet.states_format = True
        elif name not in KNOWN:
            if not self.faults and (slip := slip_in(variant, name, value)):
                return self._note(tag.at, slip, name + ":")
            sheet.tags[name] = value
        return None

    def _deal(self, variant: Variant) -> Position:
        sheet, tags = self.sheet, self.deal_tags
        ways = [tag.name if tag.name in ("seed", "pack") else "position" for tag in tags]
        for tag, way in zip(tags, ways, strict=True):
            if way != ways[0]:
                reason = _(
                    "{name}: cannot stand beside {other}: as a deal is given in one way only, "
                    "by a seed, a pack or a position"
                )
                raise self._fault(reason.format(name=tag.name, other=tags[0].name), tag)
        if not tags or ways[0] == "seed":
            return self._seeded(variant)
        if self.given.seed is not None:
            raise self._fault(_("--seed cannot stand beside a pack or a position"), tags[0])
        deal = self._packed if ways[0] == "pack" else self._laid_out
        try:
            return deal(variant, tags)
        except DealError as error:
            reason = str(error)
            for reading in _other_readings(tags):
                with suppress(PatienceError):
                    deal(variant, reading)
                    hint = _("; {note}, and read the other way the cards would be right")
                    reason += hint.format(note=alphabet_note())
                    break
            sheet.pack = []
            at = sheet.tag_at.get(error._pile or "", tags[0].at)
            raise sheet.passage.fault("syntax", reason, at) from None

    def _seeded(self, variant: Variant) -> Position:
        sheet = self.sheet
        if self.given.seed is not None:
            try:
                given = read_seed(variant, self.given.seed)
                if sheet.seed not in (None, given):
                    raise DealError(_contradiction(f"--seed {given}", f"seed: {sheet.seed}"))
            except DealError as error:
                raise sheet.fault_at("syntax", str(error), "seed") from None
            sheet.seed = given
        if sheet.seed is None:
            reason = _("there is no deal: add a seed: line, a pack: or a position, or give --seed")
            raise sheet.fault_at("syntax", reason)
        return from_seed(variant, sheet.seed)

    def _packed(self, variant: Variant, tags: list[Tag]) -> Position:
        self.sheet.pack = [card for tag in tags for card in self._cards(tag, False)[0]]
        return from_pack(variant, self.sheet.pack)

    def _laid_out(self, variant: Variant, tags: list[Tag]) -> Position:
        piles, unturned = {}, {}
        redeals_left, paired = variant.redeals, False
        for tag in tags:
            word = tag.value.lower()
            if tag.name == "redeals-left":
                if word != UNLIMITED and not re.fullmatch("[0-9]{1,2}", word):
                    raise self._fault(_("redeals-left takes 0 to 99, or unlimited"), tag)
                redeals_left = None if word == UNLIMITED else int(word)
            elif tag.name == "paired":
                if word not in ("yes", "no"):
                    raise self._fault(_("paired takes yes or no"), tag)
                paired = word == "yes"
            elif tag.name in ("stock", STOCK):
                if STOCK not in variant.kinds:
                    raise self._fault(_("{game} has no stock").format(game=variant.game.name), tag)
                cards = self._cards(tag, True)[0]
                piles[STOCK] = cards[::-1] if tag.name == "stock" else cards
            else:
                piles[tag.name], hidden = self._cards(tag, tag.name in variant.turned)
                if hidden:
                    unturned[tag.name] = hidden
        return from_piles(variant, piles, unturned, redeals_left, paired)

    def _cards(self, tag: Tag, may_hide: bool) -> tuple[list[str], int]:
        """The cards, and how many of them are written face down."""
        cards: list[str] = []
        hidden = 0
        for match in re.finditer(WORD, tag.value):
            word = match[0]
            try:
                if word[0] == "<" and word[-1] == ">":
                    if not may_hide:
                        raise NotationError(_("no card is written face down here"))
                    if hidden < len(cards) and tag.name not in ("stock", STOCK):
                        raise NotationError(_("a face-down card cannot lie on a face-up one"))
                    hidden += 1
                    word = word[1:-1].strip(GAPS)
                cards.append(read_card(word))
            except NotationError as error:
                at = tag.value_at + match.start()
                raise self.sheet.passage.fault("syntax", str(error), at, match[0]) from None
        return cards, hidden


def _contradiction(flag: str, tag: str) -> str:
    return _("{flag} contradicts the record's {tag}").format(flag=clip(flag), tag=quote(tag))


def _other_readings(tags: list[Tag]) -> Iterator[list[Tag]]:
    """The same tags, with `T♥` or `Т♥` taken for the other alphabet's."""
    text = "\n".join(tag.value for tag in tags)
    for reading in other_readings(text) if len(text) < 2000 else ():
        values = reading.split("\n")
        yield [tag._replace(value=value) for tag, value in zip(tags, values, strict=True)]
