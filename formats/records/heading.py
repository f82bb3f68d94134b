"""What a record's tags say: the game, its options, the deal, the claim, and remarks."""

from __future__ import annotations

import re
from functools import lru_cache

from ...engine.dealing.start import read_seed
from ...engine.errors import PatienceError, RulesError
from ...engine.referee.variant import Variant, find_option, variant_of
from ...engine.rules.game import Game
from ...engine.rules.options import Value
from ...engine.rules.piles import STOCK
from ...engine.translation import _, clip, did_you_mean, quote
from ..errors import NotationError
from ..notation.cards import GAP, HYPHENS, WORD
from .cited_deals import cited_deal, deal_number_tag, take_deal
from .deal_tags import contradiction, doubt_position, read_deal
from .doubts.remarks import position_tag_doubt, remark_doubt
from .own_rules import carried_game, check_flagged_game, flagged_game, is_called, named_game
from .scoresheet import MOST_FAULTS, Given, Scoresheet, Tag
from .text.russian import RESULT_WORDS, RUSSIAN_OPTIONS, latin_values, position_tag
from .text.tags import (
    FORMAT,
    KNOWN,
    POSITION_TAGS,
    SHUFFLE_KEY,
    is_puzzle_move,
    says_composed,
    shown_tag,
    slip_in,
)

RESULTS = ("won", "lost", "unfinished")

_LONGEST_KEPT = 200

_RUSSIAN_RESULTS = {word: result for result, words in RESULT_WORDS.items() for word in words}


def option_pairs(text: str) -> dict[str, str]:
    """Read text such as `redeals=5, reach=any` into names and values, before the game is known."""
    pairs: dict[str, str] = {}
    text = re.sub(f"(?<!{GAP}){GAP}*+={GAP}*+", "=", re.sub(f"[{HYPHENS}_]", "-", text.lower()))
    for word in re.findall(WORD, text if text.isascii() else latin_values(text)):
        name, equals, value = word.partition("=")
        name = RUSSIAN_OPTIONS.get(name, name)
        if not equals:
            reason = _("an option is written name=value, such as redeals=2, and {text} is not")
            raise RulesError(reason.format(text=quote(word)))
        if pairs.setdefault(name, value) != value:
            raise RulesError(_("{option} is given two values").format(option=quote(name)))
    return pairs


def read_options(game: Game, text: str) -> dict[str, Value]:
    return (_options_kept if len(text) < _LONGEST_KEPT else _options)(game, text).copy()


def _options(game: Game, text: str) -> dict[str, Value]:
    options = ((find_option(game, name), value) for name, value in option_pairs(text).items())
    return {option.name: option.read(value) for option, value in options}


_options_kept = lru_cache(maxsize=64)(_options)  # a file's records mostly have the same


def read_result(text: str) -> str:
    if text in RESULTS:
        return text
    word = " ".join(text.lower().replace("ё", "е").split())
    word = _RUSSIAN_RESULTS.get(word, word)
    if word not in RESULTS:
        reason = _("a result is won, lost or unfinished, not {text}").format(text=quote(text))
        raise NotationError(reason + did_you_mean(word, [*RESULTS, *_RUSSIAN_RESULTS]))
    return word


@lru_cache(maxsize=1024)  # A player's or an event's name comes in record after record.
def _is_mere_remark(variant: Variant | None, name: str, value: str) -> bool:
    return not (
        slip_in(variant, name, value)
        or (variant and position_tag(variant, name))
        or remark_doubt(variant, name, value)
    )


class Heading:
    """Fills a scoresheet from its tags. Every tag is looked at, so that all faults are found."""

    def __init__(self, sheet: Scoresheet, given: Given) -> None:
        self.sheet = sheet
        self.given = given
        self.faults: list[tuple[int, str, str]] = []
        self.deal_tags: list[Tag] = []
        self.russian_tags: list[Tag] = []  # remarks, though they are named as a position's are
        # The game and its options were read, so the moves can be read too.
        self.knows_piles = False
        self.stock_tag = ""  # `stock` or `s`, whichever came first

    def read(self, tags: list[Tag], rule_lines: list[int]) -> None:
        sheet = self.sheet
        named = {tag.name: tag for tag in reversed(tags)}
        if "format" in named:
            self._check_format(named["format"])
        carried = carried_game(sheet.passage, rule_lines) if rule_lines else None
        if number := deal_number_tag(tags, self.given):
            self._follow(cited_deal(sheet, number, self.given), named, carried)
        else:
            self._name_game(named.get("game"), carried)
            self._choose_options(named.get("rules"))  # they decide which piles there are
        if self.given.game:
            self._check_flag(named.get("game"))
        self.knows_piles = sheet.variant is not None and not self.faults
        composed = next((tag for tag in tags if says_composed(tag.name, tag.value)), None)
        if composed and sum(tag.name == composed.name for tag in tags) > 1:
            tags = [tag for tag in tags if tag is not composed]  # the other is a remark
        for tag in tags:
            try:
                self._read_tag(tag)
            except PatienceError as error:
                self._note(tag.value_at, str(error), tag.value)
        if self.faults:
            for at, reason, text in sorted(self.faults):
                sheet.note_fault(sheet.passage.fault("syntax", reason, at, text))
            return
        if sheet.variant is None:
            reason = _("no game is named: begin with a line such as 'game: mill', or give --game")
            raise sheet.fault_at("syntax", reason)
        if number:
            take_deal(sheet, number, self.given)
        else:
            sheet.start = read_deal(sheet, sheet.variant, self.deal_tags, self.given)
        is_position = sheet.seed is None and not sheet.pack and not number
        if is_position and sheet.start:
            doubt_position(sheet, sheet.start, self.deal_tags, is_composed=composed is not None)
        for tag in self.russian_tags:
            sheet.doubt(position_tag_doubt(sheet.variant, tag, is_position), tag.at, tag.name)

    def _follow(self, deal: Scoresheet, named: dict[str, Tag], carried: Game | None) -> None:
        """Take the game and the options from the cited deal, where the tags give none."""
        assert deal.variant
        game, rules = named.get("game"), named.get("rules")
        if not (game and not carried and is_called(deal.variant.game, game.value)):
            self._name_game(game, carried)
        if self.sheet.variant is None or self.sheet.variant.game == deal.variant.game:
            self.sheet.variant = deal.variant
        self._choose_options(rules)

    def _note(self, at: int, reason: str, text: str) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append((at, reason, text))

    def _check_format(self, tag: Tag) -> None:
        """Refuse an unknown format.

        This comes first, as its other lines may mean something else.
        """
        if tag.value.lstrip("0") in map(str, range(1, FORMAT + 1)):
            return
        if tag.value.isascii() and tag.value.isdigit() and tag.value.strip("0"):
            reason = _(
                "this record is in format {found}; this patience reads {ours}, so upgrade it"
            )
        else:
            reason = _("format is the number of the record format, {ours}, not '{found}'")
        raise tag.fault(self.sheet, reason.format(found=clip(tag.value), ours=f"1..{FORMAT}"))

    def _name_game(self, tag: Tag | None, carried: Game | None) -> None:
        try:
            game = named_game(tag.value, carried, self.given) if tag else carried
            if game := game or flagged_game(self.given):
                self.sheet.variant = variant_of(game)
        except RulesError as error:
            self._blame(tag, error)

    def _check_flag(self, tag: Tag | None) -> None:
        """Refuse a `--game` that differs from the record's game under the record's options."""
        try:
            if (flagged := flagged_game(self.given)) and (variant := self.sheet.variant):
                check_flagged_game(flagged, variant, tag.value if tag else variant.game.name)
        except RulesError as error:
            self._blame(tag, error)

    def _blame(self, tag: Tag | None, error: RulesError) -> None:
        self._note(tag.value_at if tag else 0, str(error), tag.value if tag else "")

    def _choose_options(self, tag: Tag | None) -> None:
        if not self.sheet.variant or not (tag or self.given.rules):
            return
        game, cited = self.sheet.variant.game, self.sheet.variant.changed_options
        try:
            options = read_options(game, tag.value) if tag else {}
            for name, given in self.given.rules.items():
                option = find_option(game, name)
                if (stated := options.setdefault(option.name, option.read(given))) != option.read(
                    given
                ):
                    raise RulesError(
                        contradiction(
                            f"--rule {name}={given}",
                            shown_tag("rules") + f": {option.name}={stated}",
                        )
                    )
            self.sheet.variant = variant_of(game, {**cited, **options})
        except RulesError as error:
            at = tag.value_at if tag else self.sheet.passage.game_at or 0
            self._note(at, str(error), tag.value if tag else "")

    def _read_tag(self, tag: Tag) -> None:
        sheet, variant = self.sheet, self.sheet.variant
        name, value = tag.name, tag.value
        slot = STOCK if name == "stock" else name
        goes_on = name == "pack" or (name == "stock" and self.stock_tag == name)
        if slot == STOCK:
            self.stock_tag = self.stock_tag or name
        if slot in sheet.tag_at and not goes_on:
            reason = _("the tag {name} is given twice").format(name=quote(shown_tag(name) + ":"))
            return self._note(tag.at, reason, name + ":")
        sheet.tag_at.setdefault(slot, tag.at)
        is_key = name == SHUFFLE_KEY and variant and variant.shuffles
        if (
            is_key
            or name in ("seed", "pack", *POSITION_TAGS)
            or (variant and name in variant.kinds)
        ):
            self.deal_tags.append(tag)
            if name == "seed" and variant:
                sheet.seed = read_seed(variant, value)
        elif name == "result":
            sheet.result = read_result(value)
        elif name == "format":
            sheet.states_first_format = value.lstrip("0") == "1"
        elif is_puzzle_move(variant, name, value):
            sheet.tags[name] = value
        elif name not in KNOWN:
            self._read_remark(tag)
        return None

    def _read_remark(self, tag: Tag) -> None:
        sheet, variant = self.sheet, self.sheet.variant
        name, value = tag.name, tag.value
        if len(name) + len(value) < _LONGEST_KEPT and _is_mere_remark(variant, name, value):
            sheet.tags[name] = value
            return None
        if len(self.faults) < MOST_FAULTS and (slip := slip_in(variant, name, value)):
            from .doubts.migration import was_remark

            if not was_remark(variant, name, value):
                return self._note(tag.at, slip, name + ":")
            sheet.doubt(slip, tag.at, name)
        elif variant and position_tag(variant, name):
            self.russian_tags.append(tag)
        else:
            sheet.doubt(remark_doubt(variant, name, value), tag.at, name)
        sheet.tags[name] = value
        return None
