"""The sections that lay cards: the deal, and the actions `draw`, `redeal` and `pair`."""

from __future__ import annotations

import re
from collections import Counter

from ....translation import _, ngettext, quote
from ...actions import Action, DealStep
from ...piles import NO_LIMIT, STOCK, WASTE, spans
from ...routes import Condition
from ..sections import Section
from ..values import read_ranks
from .building import ranks_in_pack
from .groups import PileGroups


def read_deal(top: Section, groups: PileGroups) -> tuple[tuple[DealStep, ...], Counter[str]]:
    """Return the deal's steps, and how many cards they leave on each pile, the stock included."""
    cards = groups.pack.cards
    left, untaken = len(cards), Counter(cards)
    steps = []
    sizes: Counter[str] = Counter()
    for entry in top.entries("deal"):
        step = _step(entry, groups)
        if step.how == "take-out":
            if left < untaken.total():
                raise entry.fault("how", _("cards are taken out before any are dealt"))
            untaken.subtract(step.taken)
            if lacking := next((card for card in step.taken if untaken[card] < 0), None):
                reason = _("the pack has no {card} left to take out")
                raise entry.fault("take", reason.format(card=lacking))
        needs = _needs(step)
        if needs > left:
            reason = ngettext(
                "this step deals {count} card, and only {left} of the {pack} are left",
                "this step deals {count} cards, and only {left} of the {pack} are left",
                needs,
            ).format(count=needs, left=left, pack=len(cards))
            raise entry.fault("cards" if "cards" in entry else "to", reason)
        laid = step.sizes(left)
        sizes.update(laid)
        left -= laid.total()
        steps.append(step)
    if "deal" not in top:
        steps.append(DealStep("rounds", groups.names("tableau")))
        sizes, left = steps[0].sizes(left), 0
    sizes[STOCK] = left
    return tuple(steps), sizes


def _needs(step: DealStep) -> int:
    """Return the fewest cards that the step can be dealt from.

    Only the last packet may be short.
    """
    if step.how == "rounds":
        return 1 if step.cards == NO_LIMIT else step.cards
    if step.how == "packets":
        return step.cards * (len(step.piles) - 1) + 1
    return step.sizes(NO_LIMIT).total()


def _step(entry: Section, groups: PileGroups) -> DealStep:
    how = entry["how"]
    if "to" not in entry:
        piles = groups.names("foundation" if how in ("take-out", "base-card") else "tableau")
    elif how == "base-card":
        piles = groups.named_by(entry, "to", "foundation")
    else:
        piles = groups.named_by(entry, "to", "foundation", "tableau", "cell", "reserve")
        if len(set(entry["to"])) < len(entry["to"]):
            raise entry.fault("to", _("a pile is named twice; add another step for its next card"))
    if not piles:
        raise entry.fault("to", _("there is no pile to deal to"))
    if isinstance(entry.data.get("cards"), list):
        reason = _(
            "it takes one number; for piles of different sizes, write a step for each size, or "
            'use how = "staircase"'
        )
        raise entry.fault("cards", reason)
    if how == "rounds":
        if (entry["cards"] or NO_LIMIT) < len(piles):
            raise entry.fault("cards", _too_few(entry["cards"], piles, groups))
        return DealStep(how, piles, entry["cards"] or NO_LIMIT)
    if how == "packets":
        return DealStep(how, piles, entry.need("cards"))
    return DealStep(how, piles, taken=_taken(entry, piles, groups) if how == "take-out" else ())


def _too_few(cards: int, piles: tuple[str, ...], groups: PileGroups) -> str:
    """Offer both things that may be meant, but the second only if the piles and pack allow it."""
    reason = _(
        "this counts the cards in all, and is too few for {count} piles; to leave the others "
        'empty, write to = "{first}"'
    ).format(count=len(piles), first=" ".join(spans(piles[:cards])))
    needed = cards * len(piles)
    if cards > 1 and (needed > len(groups.pack.cards) or set(piles) & set(groups.names("cell"))):
        return reason
    return reason + _("; for so many in each pile, write cards = {all}").format(all=needed)


def _taken(entry: Section, piles: tuple[str, ...], groups: PileGroups) -> tuple[str, ...]:
    words = entry.need("take").upper().replace("10", "T").replace(",", " ").split()
    suits = groups.pack.suits
    if len(rank := read_ranks(entry["take"]) or "") == 1:
        if 0 < (copies := sum(card[0] == rank for card in groups.pack.cards)) < len(piles):
            reason = _(
                "each of the {count} piles would get a card of this rank, and the pack has "
                "{copies}; deal to fewer piles"
            )
            raise entry.fault("take", reason.format(count=len(piles), copies=copies))
        return tuple(rank + suits[(int(name[1:] or 1) - 1) % len(suits)] for name in piles)
    if len(words) != len(piles) or not all(re.fullmatch("[2-9ATJQK][CDHS]", w) for w in words):
        reason = _("it takes a rank, or one card for each of the {count} piles, not {text}")
        raise entry.fault("take", reason.format(count=len(piles), text=quote(entry["take"])))
    return tuple(words)


def read_draw(section: Section, groups: PileGroups) -> Action:
    needs_card = (Condition("occupied", (STOCK,)),)
    if section["to"] == "tableau":
        return Action("row", needs_card)
    if section["to"] == "foundations":
        if len(homes := groups.names("foundation")) != 1:
            raise section.fault("to", _("a draw goes to the foundations only if there is just one"))
        if not groups.leaving.is_built:
            reason = _("{pile} takes only pairs or full suits, so no card is dealt or drawn to it")
            raise section.fault("to", reason.format(pile=homes[0]))
        return Action("to-pile", needs_card, pile=homes[0])
    if "set-aside" not in section and "starts-pile" not in section:
        return Action("to-pile", needs_card, cards=section["cards"], pile=WASTE)
    if section["cards"] > 1:
        raise section.fault("cards", _("a draw that sorts its cards turns one at a time"))
    aside, starters = (
        ranks_in_pack(section, key, groups.pack) if key in section else ""
        for key in ("set-aside", "starts-pile")
    )
    if set(aside) & set(starters):
        raise section.fault("starts-pile", _("these ranks are set aside already"))
    if aside:
        section.need("aside")
    pile = groups.one_named_by(section, "aside", "reserve") if aside else ""
    return Action("sort", needs_card, pile=pile, aside=aside, starters=starters)


def read_redeal(section: Section, groups: PileGroups) -> Action:
    how, stuck = section["how"], section["when"] == "stuck"
    if how in ("rounds", "packets"):
        cards = section.need("cards") if how == "packets" else section["cards"] or NO_LIMIT
        step = DealStep(how, groups.names("tableau"), cards)
        return Action("deal", (), stuck, step=step, top_first=section["gather"] == "top-first")
    if how == "bottom-to-top":
        return Action(how, (), stuck)
    piles = groups.names()
    if STOCK not in piles or WASTE not in piles:
        reason = _(
            "{how} needs a [draw] that goes to the waste; choose another kind of redeal, or none"
        )
        raise section.fault("how", reason.format(how=how))
    conditions = [Condition("empty", (STOCK,))]
    conditions += [Condition("occupied", (WASTE,))] * (how == "turn-waste")
    return Action(how, tuple(conditions), stuck)


def read_pair(section: Section, groups: PileGroups) -> Action:
    piles = groups.named_by(section, "to", "tableau")
    if not piles:
        raise section.fault("to", _("there is no pile to deal to"))
    top_first = section["gather"] == "top-first"
    return Action("deal", ends_game=True, step=DealStep("rounds", piles), top_first=top_first)
