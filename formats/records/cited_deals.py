"""`deal: 3`, by which a contest's entry cites one of the deals to play in place of its seed."""

from __future__ import annotations

import re

from ...engine.games.register import bare_name
from ...engine.rules.game import Game
from ...engine.translation import _, quote
from .scoresheet import Given, Scoresheet, Tag
from .text.tags import POSITION_TAGS

DEAL_TAGS = ("deal", "расклад")


def deal_number_tag(tags: list[Tag], given: Given) -> Tag | None:
    """The tag that cites a deal. Outside a contest, or beside another deal, it is a mere remark."""
    if not given.deals or given.seed is not None or any(map(_gives_cards, tags)):
        return None
    return next((tag for tag in tags if tag.name in DEAL_TAGS), None)


def _gives_cards(tag: Tag) -> bool:
    return tag.name in ("seed", "pack", *POSITION_TAGS) or bool(re.fullmatch(r"\w\d*", tag.name))


def cited_deal(sheet: Scoresheet, tag: Tag, given: Given) -> Scoresheet:
    number = re.fullmatch(r"[#№]? *([0-9]{1,9})\.?", tag.value)
    if not number or int(number[1]) not in given.deals:
        reason = _("there is no deal {text}; the deals to play are numbered from 1 to {last}")
        raise tag.fault(sheet, reason.format(text=quote(tag.value), last=max(given.deals)))
    return given.deals[int(number[1])]


def is_called(game: Game, name: str) -> bool:
    """Whether this name is that of a user's game, whose rules the entry then need not carry."""
    return not game.is_shipped and bare_name(name) in map(bare_name, (game.name, *game.title))


def take_deal(sheet: Scoresheet, tag: Tag, given: Given) -> None:
    """Give the sheet the cited deal's cards, unless its tags name other rules."""
    deal = cited_deal(sheet, tag, given)
    assert sheet.variant
    assert deal.variant
    if sheet.variant.substance != deal.variant.substance:
        reason = _("deal {number} is played by other rules than this record names")
        raise sheet.passage.fault("deal", reason.format(number=tag.value), tag.at)
    sheet.variant, sheet.start = deal.variant, deal.start
    sheet.pack = deal.pack
