"""The deal that a record's tags give: by a seed, a pack or a position."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, count
from typing import NamedTuple

from ...engine.cards import UNKNOWN
from ...engine.dealing.start import from_pack, from_piles, from_seed, read_seed
from ...engine.errors import DealError, PatienceError
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.rules.options import UNLIMITED
from ...engine.rules.piles import STOCK, Pile
from ...engine.rules.shuffles import KEY_DIGITS, Shuffles
from ...engine.translation import _, clip, quote
from ...engine.unseen.views import view_with_seen
from ..errors import NotationError, RecordError
from ..notation.cards import GAPS, WORD, alphabet_note, other_readings, read_card
from ..notation.piles import GONE, REST, SEEN, read_pile_word, up_to, with_the_rest, with_those_gone
from .scoresheet import MOST_FAULTS, Given, Scoresheet, Tag
from .text.russian import UNLIMITED_WORDS, YES_AND_NO
from .text.tags import DEAL_TAGS, SHUFFLE_KEY, shown_tag


class _UnreadableCardsError(PatienceError):
    def __init__(self, faults: list[RecordError]) -> None:
        self.faults = faults


def read_deal(
    sheet: Scoresheet, variant: Variant, tags: list[Tag], given: Given
) -> Position | None:
    """Return the starting position.

    If its cards are wrong, note that on the sheet and return None.
    """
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
        return deal(sheet, variant, tags)
    except _UnreadableCardsError as error:
        for fault in error.faults:
            sheet.note_fault(fault)
        return None
    except DealError as error:
        reason = str(error)
        for reading in _other_readings(tags):
            with suppress(PatienceError):
                deal(sheet, variant, reading)
                hint = _("; {note}, and read the other way the cards would be right")
                reason += hint.format(note=alphabet_note())
                break
        sheet.pack, sheet.first_view = [], None
        at = sheet.tag_at.get(error._pile or "", tags[0].at)
        sheet.note_fault(sheet.passage.fault("syntax", reason, at))
        return None


def doubt_position(sheet: Scoresheet, start: Position, tags: list[Tag], is_composed: bool) -> None:
    """Note what suggests that the position was mistyped, or that it leaves something unsaid."""
    from ...engine.dealing.reachable import face_up_deal, is_as_dealt, why_unreachable

    is_unsaid = start.variant.redeals and "redeals-left" not in sheet.tag_at
    if is_unsaid and (sheet.first_view or not is_as_dealt(start)):
        reason = _(
            "this position is past the deal, and redeals are counted; add a line such as "
            "{tag}: {count}, with the number that are left"
        )
        tag_name = shown_tag("redeals-left")
        sheet.doubt(reason.format(tag=tag_name, count=start.variant.redeals), tags[0].at)
    for tag in tags:
        # Small suit letters under a capital one.
        if tag.name in start.unturned and re.match(
            r"[^<(]*\w[cdhs]\b.*\w[CDHS]$", tag.value[-300:]
        ):
            reason = _(
                "a small suit letter does not turn a card face down; write each face-down card in "
                "angle brackets, as <7H>"
            )
            return sheet.doubt(reason, tag.at)
    if not is_composed and (found := face_up_deal(start) or why_unreachable(start)):
        reason = _("play cannot reach this position: {reason}; if it is made up, add composed: yes")
        sheet.doubt(reason.format(reason=found[1]), sheet.offset_of(found[0]))
    return None


def _seeded(sheet: Scoresheet, variant: Variant, flag: str | None) -> Position:
    if flag is not None:
        try:
            given = read_seed(variant, flag)
            if sheet.seed not in (None, given):
                raise DealError(
                    contradiction(f"--seed {given}", shown_tag("seed") + f": {sheet.seed}")
                )
        except DealError as error:
            raise sheet.fault_at("syntax", str(error), "seed") from None
        sheet.seed = given
    if sheet.seed is None:
        reason = _("there is no deal: add a seed: line, a pack: or a position, or give --seed")
        if not sheet.tags.keys().isdisjoint(DEAL_TAGS):
            reason += _("; a deal's number counts only under verify or rank --against")
        raise sheet.fault_at("syntax", reason)
    return from_seed(variant, sheet.seed)


def _packed(sheet: Scoresheet, variant: Variant, tags: list[Tag]) -> Position:
    faults: list[RecordError] = []
    cards = [card for tag in tags for card in _read_pile(sheet, tag, faults).cards]
    if faults:
        raise _UnreadableCardsError(faults)
    sheet.pack = cards
    return from_pack(variant, sheet.pack)


def _laid_out(sheet: Scoresheet, variant: Variant, tags: list[Tag]) -> Position:
    piles: dict[str, list[str]] = {}
    face_down = {}
    seen: dict[str, list[bool]] = {}
    faults: list[RecordError] = []
    redeals_left, paired, key = variant.redeals, False, ""
    for tag in tags:
        word = tag.value.lower()
        if tag.name == "redeals-left":
            word = UNLIMITED if " ".join(word.split()) in UNLIMITED_WORDS else word
            if word != UNLIMITED and not re.fullmatch("[0-9]{1,2}", word):
                raise tag.fault(sheet, _("redeals-left takes 0 to 99, or unlimited"))
            redeals_left = None if word == UNLIMITED else int(word)
        elif tag.name == SHUFFLE_KEY:
            if not re.fullmatch(f"[0-9]{{{KEY_DIGITS}}}", key := word):
                reason = _("shuffle-key takes {count} digits")
                raise tag.fault(sheet, reason.format(count=KEY_DIGITS))
        elif tag.name == "paired":
            word = YES_AND_NO.get(word, word)
            if word not in ("yes", "no"):
                raise tag.fault(sheet, _("paired takes yes or no"))
            paired = word == "yes"
        elif tag.name in ("stock", STOCK):
            if STOCK not in variant.kinds:
                raise tag.fault(sheet, _("{game} has no stock").format(game=variant.game.name))
            cards, _hidden, marks = _read_pile(sheet, tag, faults, variant.kinds[STOCK])
            if tag.name == "stock":
                cards, marks = cards[::-1] + piles.get(STOCK, []), marks[::-1] + seen.get(STOCK, [])
            piles[STOCK], seen[STOCK] = cards, marks
            if piles[STOCK].count(REST) > 1:
                raise tag.fault(sheet, _("the stock is said to be unknown twice"))
        else:
            kind = variant.kinds[tag.name]
            piles[tag.name], hidden, seen[tag.name] = _read_pile(sheet, tag, faults, kind)
            if hidden:
                face_down[tag.name] = hidden
    if faults:
        raise _UnreadableCardsError(faults)
    _fill_out(variant, piles)
    unturned = {name: height for name, height in face_down.items() if name in variant.turned}
    position = from_piles(variant, piles, unturned, redeals_left, paired)
    if key and position.has_unknown():
        reason = _("beside unknown cards a redeal's cards are named, so delete shuffle-key")
        raise DealError(reason, SHUFFLE_KEY)
    if key:
        position.shuffles = Shuffles(key)
    for name in face_down:
        if name not in unturned and not position.hidden(name):
            raise DealError(_("the top card of {pile} must be face up").format(pile=name), name)
    if any(map(any, seen.values())) and not position.has_unknown():
        depths = {name: list(compress(count(), marks)) for name, marks in seen.items()}
        sheet.first_view = view_with_seen(position, depths)
    return position


def _fill_out(variant: Variant, piles: dict[str, list[str]]) -> None:
    """Write out the foundations that are given in short, and then an unknown stock."""
    for name in [name for name, pile in piles.items() if GONE in pile]:
        piles[name] = with_those_gone(variant, name, piles)
    cards = [card for pile in piles.values() for card in pile]
    # With every card written out, a lone card on a foundation is a slip, and refused as one.
    if (
        len(cards) < len(variant.rules.cards) - variant.rules.left_out
        or UNKNOWN in cards
        or REST in cards
    ):
        for name in variant.foundations:
            if len(pile := piles.get(name, [])) == 1:
                piles[name] = up_to(variant, name, pile[0])
    if REST in cards:
        piles[STOCK] = with_the_rest(piles[STOCK], variant, piles.values())


class _WrittenPile(NamedTuple):
    cards: list[str]
    hidden: int  # the height of the top card that is written face down
    seen: list[bool]  # for each card, whether it is marked as one that the player has seen


def _read_pile(
    sheet: Scoresheet, tag: Tag, faults: list[RecordError], kind: Pile | None = None
) -> _WrittenPile:
    """Read a tag's cards. A word that cannot be read is added to `faults`, and reading goes on."""
    cards: list[str] = []
    seen: list[bool] = []
    hidden = 0
    may_hide = kind is not None and (kind.name == STOCK or kind.facing in ("turned", "uncovered"))
    for match in re.finditer(WORD, tag.value):
        if len(faults) >= MOST_FAULTS:
            break
        if any(fault.text == match[0] for fault in faults):
            continue  # a word that is repeated is refused once
        word = match[0]
        try:
            is_hidden = word[0] + word[-1] in ("<>", "()")  # a Russian keyboard has no < >
            if is_hidden and not may_hide:
                raise NotationError(_("no card is written face down here"))
            word = word[1:-1].strip(GAPS) if is_hidden else word
            is_seen = kind is not None and word.startswith(SEEN)
            found = [read_card(word[1:])] if is_seen else read_pile_word(word, tag.name)
            if kind and (is_hidden or (may_hide and UNKNOWN in found)):
                if kind.name != STOCK and not faults:
                    _check_rows(kind, hidden, len(cards), len(found))
                hidden = len(cards) + len(found)
            cards += found
            seen += [is_seen] * len(found)
        except NotationError as error:
            at = tag.value_at + match.start()
            faults.append(sheet.passage.fault("syntax", str(error), at, match[0]))
    return _WrittenPile(cards, hidden, seen)


def _check_rows(kind: Pile, hidden: int, height: int, count: int) -> None:
    """Refuse `count` face-down cards at this height, if the deal could not have left them so.

    The cards between `hidden` and that height were written face up.
    """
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
    """Yield the same tags, with `T♥` or `Т♥` taken for the other alphabet's."""
    text = "\n".join(tag.value for tag in tags)
    for reading in other_readings(text) if len(text) < 2000 else ():
        values = reading.split("\n")
        yield [tag._replace(value=value) for tag, value in zip(tags, values, strict=True)]
