"""The deal that a record's tags give: by a seed, a pack or a position."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ...engine.cards import UNKNOWN
from ...engine.dealing.start import from_pack, from_piles, from_seed, read_seed
from ...engine.errors import DealError, PatienceError
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.rules.options import UNLIMITED
from ...engine.rules.piles import STOCK, Pile
from ...engine.translation import _, clip, quote
from ..errors import NotationError
from ..notation.cards import GAPS, WORD, alphabet_note, other_readings
from ..notation.piles import GONE, REST, read_pile_word, up_to, with_the_rest, with_those_gone
from .doubts import seed_doubt
from .scoresheet import Given, Scoresheet, Tag
from .text.russian import UNLIMITED_WORDS, YES_AND_NO
from .text.tags import shown_tag


def read_deal(sheet: Scoresheet, variant: Variant, tags: list[Tag], given: Given) -> Position:
    ways = [tag.name if tag.name in ("seed", "pack") else "position" for tag in tags]
    for tag, way in zip(tags, ways, strict=True):
        if way != ways[0]:
            reason = _(
                "{name}: cannot stand beside {other}: as a deal is given in one way only, "
                "by a seed, a pack or a position"
            )
            raise tag.fault(
                sheet, reason.format(name=shown_tag(tag.name), other=shown_tag(tags[0].name))
            )
    if not tags or ways[0] == "seed":
        return _seeded(sheet, variant, given.seed)
    if given.seed is not None:
        raise tags[0].fault(sheet, _("--seed cannot stand beside a pack or a position"))
    deal = _packed if ways[0] == "pack" else _laid_out
    try:
        start = deal(sheet, variant, tags)
    except DealError as error:
        reason = str(error)
        for reading in _other_readings(tags):
            with suppress(PatienceError):
                deal(sheet, variant, reading)
                hint = _("; {note}, and read the other way the cards would be right")
                reason += hint.format(note=alphabet_note())
                break
        sheet.pack = []
        at = sheet.tag_at.get(error._pile or "", tags[0].at)
        raise sheet.passage.fault("syntax", reason, at) from None
    if ways[0] == "position":
        _doubt_position(sheet, start, tags)
    return start


def _doubt_position(sheet: Scoresheet, start: Position, tags: list[Tag]) -> None:
    from ...engine.dealing.reachable import why_unreachable

    for tag in tags:
        # Small suit letters under a capital one.
        if tag.name in start.unturned and re.match(
            r"[^<(]*\w[cdhs]\b.*\w[CDHS]$", tag.value[-300:]
        ):
            reason = _(
                "a small suit letter does not turn a card face down; write each face-down card in "
                "angle brackets, as <7H>"
            )
            return sheet.warn(reason, tag.at)
    if found := why_unreachable(start):
        reason = _("play cannot reach this position: {reason}").format(reason=found[1])
        sheet.warn(reason, sheet.offset_of(found[0]))
    return None


def _seeded(sheet: Scoresheet, variant: Variant, flag: str | None) -> Position:
    if flag is not None:
        try:
            given = read_seed(variant, flag)
            if sheet.seed not in (None, given):
                raise DealError(
                    contradiction(f"--seed {given}", f"{shown_tag('seed')}: {sheet.seed}")
                )
        except DealError as error:
            raise sheet.fault_at("syntax", str(error), "seed") from None
        sheet.seed = given
    if sheet.seed is None:
        reason = _("there is no deal: add a seed: line, a pack: or a position, or give --seed")
        raise sheet.fault_at("syntax", reason)
    sheet.warn(seed_doubt(variant, sheet.seed), sheet.offset_of("seed"))
    return from_seed(variant, sheet.seed)


def _packed(sheet: Scoresheet, variant: Variant, tags: list[Tag]) -> Position:
    sheet.pack = [card for tag in tags for card in _cards(sheet, tag)[0]]
    return from_pack(variant, sheet.pack)


def _laid_out(sheet: Scoresheet, variant: Variant, tags: list[Tag]) -> Position:
    piles: dict[str, list[str]] = {}
    face_down = {}
    redeals_left, paired = variant.redeals, False
    for tag in tags:
        word = tag.value.lower()
        if tag.name == "redeals-left":
            word = UNLIMITED if " ".join(word.split()) in UNLIMITED_WORDS else word
            if word != UNLIMITED and not re.fullmatch("[0-9]{1,2}", word):
                raise tag.fault(sheet, _("redeals-left takes 0 to 99, or unlimited"))
            redeals_left = None if word == UNLIMITED else int(word)
        elif tag.name == "paired":
            word = YES_AND_NO.get(word, word)
            if word not in ("yes", "no"):
                raise tag.fault(sheet, _("paired takes yes or no"))
            paired = word == "yes"
        elif tag.name in ("stock", STOCK):
            if STOCK not in variant.kinds:
                raise tag.fault(sheet, _("{game} has no stock").format(game=variant.game.name))
            cards = _cards(sheet, tag, variant.kinds[STOCK])[0]
            piles[STOCK] = cards[::-1] + piles.get(STOCK, []) if tag.name == "stock" else cards
            if piles[STOCK].count(REST) > 1:
                raise tag.fault(sheet, _("the stock is said to be unknown twice"))
        else:
            piles[tag.name], hidden = _cards(sheet, tag, variant.kinds[tag.name])
            if hidden:
                face_down[tag.name] = hidden
    _fill_out(variant, piles)
    unturned = {name: height for name, height in face_down.items() if name in variant.turned}
    position = from_piles(variant, piles, unturned, redeals_left, paired)
    for name in face_down:
        if name not in unturned and not position.hidden(name):
            raise DealError(_("the top card of {pile} must be face up").format(pile=name), name)
    return position


def _fill_out(variant: Variant, piles: dict[str, list[str]]) -> None:
    """Foundations that are given shortly, and then an unknown stock."""
    for name in [name for name, pile in piles.items() if GONE in pile]:
        piles[name] = with_those_gone(variant, name, piles)
    cards = [card for pile in piles.values() for card in pile]
    # With every card written out, a lone card on a foundation is a slip, and refused as one.
    if len(cards) < len(variant.rules.pack) or UNKNOWN in cards or REST in cards:
        for name in variant.foundations:
            if len(pile := piles.get(name, [])) == 1:
                piles[name] = up_to(variant, name, pile[0])
    if REST in cards:
        piles[STOCK] = with_the_rest(piles[STOCK], variant, piles.values())


def _cards(sheet: Scoresheet, tag: Tag, kind: Pile | None = None) -> tuple[list[str], int]:
    """The cards, and the height of the top one that is written face down."""
    cards: list[str] = []
    hidden = 0
    may_hide = kind is not None and (kind.name == STOCK or kind.facing in ("turned", "uncovered"))
    for match in re.finditer(WORD, tag.value):
        word = match[0]
        try:
            is_hidden = word[0] + word[-1] in ("<>", "()")  # a Russian keyboard has no < >
            if is_hidden and not may_hide:
                raise NotationError(_("no card is written face down here"))
            found = read_pile_word(word[1:-1].strip(GAPS) if is_hidden else word, tag.name)
            if kind and (is_hidden or (may_hide and UNKNOWN in found)):
                if kind.name != STOCK:
                    _check_rows(kind, hidden, len(cards), len(found))
                hidden = len(cards) + len(found)
            cards += found
        except NotationError as error:
            at = tag.value_at + match.start()
            raise sheet.passage.fault("syntax", str(error), at, match[0]) from None
    return cards, hidden


def _check_rows(kind: Pile, hidden: int, height: int, count: int) -> None:
    """So many face-down cards come at this height, and those from `hidden` up to it lie face up."""
    from ...engine.dealing.validate import face_up_row  # here, so that a seeded deal starts sooner

    for row in range(height + 1, height + count + 1):
        if row in kind.face_up_rows:
            raise NotationError(face_up_row(kind.name, row))
    for row in range(hidden + 1, height + 1):
        if not kind.face_up_rows:
            raise NotationError(_("a face-down card cannot lie on a face-up one"))
        if row not in kind.face_up_rows:
            reason = _("card {row} of {pile} lies beneath this one, so it must be face down too")
            raise NotationError(reason.format(row=row, pile=kind.name))


def contradiction(flag: str, tag: str) -> str:
    return _("{flag} contradicts the record's {tag}").format(flag=clip(flag), tag=quote(tag))


def _other_readings(tags: list[Tag]) -> Iterator[list[Tag]]:
    """The same tags, with `T♥` or `Т♥` taken for the other alphabet's."""
    text = "\n".join(tag.value for tag in tags)
    for reading in other_readings(text) if len(text) < 2000 else ():
        values = reading.split("\n")
        yield [tag._replace(value=value) for tag, value in zip(tags, values, strict=True)]
