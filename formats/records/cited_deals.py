"""`deal: 3`, by which a contest's entry cites one of the deals to play in place of its seed."""

from __future__ import annotations

import re

from ...engine.translation import _, quote
from .own_rules import game_phrase
from .scoresheet import Given, Scoresheet, Tag
from .text.tags import DEAL_TAGS, POSITION_TAGS


def deal_number_tag(tags: list[Tag], given: Given) -> Tag | None:
    """Return the tag that cites a deal.

    Outside a contest, or beside another deal, it is a remark.
    """
    if not given.deals or given.seed is not None or any(map(_gives_cards, tags)):
        return None
    return next((tag for tag in tags if tag.name in DEAL_TAGS), None)


def _gives_cards(tag: Tag) -> bool:
    return tag.name in ("seed", "pack", *POSITION_TAGS) or bool(re.fullmatch(r"\w\d*", tag.name))


def cited_deal(sheet: Scoresheet, tag: Tag, given: Given) -> Scoresheet:
    beside = (each.text for each in sheet.comments if each.beside and each.tag == tag.name)
    text = tag.value or next(beside, "")  # `deal: #3` has its number in a comment
    number = re.fullmatch(r"[#№]? *0*([0-9]+(?:\.[0-9]+)?)\.?", text)
    if not number or number[1] not in given.deals:
        reason = _("there is no deal {text}; the deals to play are numbered from 1 to {last}")
        last = sum(map(str.isdigit, given.deals))
        raise tag.fault(sheet, reason.format(text=quote(text), last=last))
    return given.deals[number[1]]


def take_deal(sheet: Scoresheet, tag: Tag, given: Given) -> None:
    """Give the sheet the cited deal's cards, unless its tags name other rules."""
    deal = cited_deal(sheet, tag, given)
    assert sheet.variant
    assert deal.variant
    if sheet.variant.substance != deal.variant.substance:
        reason = _("that deal is of {game}, and this record names another game or other options")
        raise sheet.passage.fault("deal", reason.format(game=game_phrase(deal.variant)), tag.at)
    sheet.variant, sheet.start = deal.variant, deal.start
    sheet.pack = deal.pack
