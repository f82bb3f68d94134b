"""The sections that lay cards: the deal, and the actions `draw`, `redeal` and `pair`."""

from __future__ import annotations

import re
from collections import Counter

from ....translation import _, ngettext, quote
from ...actions import Action, DealStep
from ...leaving import FullSuits, Leaving
from ...options import UNLIMITED
from ...piles import NO_LIMIT, STOCK, WASTE, spans
from ...routes import Condition
from ..sections import Section
from ..values import listed_ranks, read_ranks
from .building import ranks_in_pack
from .groups import PileGroups


def read_deal(top: Section, groups: PileGroups) -> tuple[tuple[DealStep, ...], Counter[str]]:
    """Return the deal's steps, and how many cards they leave on each pile, the stock included."""
    cards = groups.pack.cards
    left, untaken = len(cards), Counter(cards)
    steps: list[DealStep] = []
    sizes: Counter[str] = Counter()
    for entry in top.entries("deal"):
        step = _looking(entry, groups, _step(entry, groups))
        if step.how == "base-rank" and steps:
            raise entry.fault("how", _("this must be the first step of the deal"))
        if step.how == "take-first":
            _check_firsts(entry, [*steps, step], untaken)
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
    if "deal" not in top and groups.names("tableau"):
        steps.append(DealStep("rounds", groups.names("tableau")))
        sizes, left = steps[0].sizes(left), 0
    sizes[STOCK] = left
    return tuple(steps), sizes


def read_discards(top: Section, groups: PileGroups, dealt: Counter[str]) -> str:
    """Return the ranks that leave the game once they are dealt."""
    entries = list(top.entries("deal"))
    for entry in (each for each in entries if "discard" in each):
        if entries[1:] or dealt[STOCK] or entry["send-home"]:
            reason = _(
                "it needs a deal of one step, which deals the whole pack and sends none home"
            )
            raise entry.fault("discard", reason)
        return ranks_in_pack(entry, "discard", groups.pack)
    return ""


def _check_firsts(entry: Section, steps: list[DealStep], untaken: Counter[str]) -> None:
    if not all(step.taken or step.ranks for step in steps):
        raise entry.fault("how", _("cards are taken out before any are dealt"))
    wanted = Counter("".join(step.ranks for step in steps))
    if lacking := wanted - Counter(card[0] for card in untaken.elements()):
        raise entry.fault(
            "take", _("the pack has no {card} left to take out").format(card=min(lacking))
        )


def _looking(entry: Section, groups: PileGroups, step: DealStep) -> DealStep:
    """Add to a step what it does with the cards that it looks at."""
    if step.how not in ("rounds", "packets", "staircase"):
        return step
    if entry["send-home"] and (groups.leaving is not Leaving or not groups.names("foundation")):
        raise entry.fault("send-home", _("it needs foundations that are built card by card"))
    return step._replace(
        sinks=ranks_in_pack(entry, "sink", groups.pack) if "sink" in entry else "",
        sends_home=entry["send-home"],
        keeps_apart=entry["ranks-apart"],
    )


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
    if how == "base-rank":
        entry.need("to")
        pile = groups.one_named_by(entry, "to", "tableau")
        return DealStep(how, (pile, *groups.names("foundation")))
    if "to" not in entry:
        is_home = how in ("take-out", "take-first", "base-card")
        piles = groups.names("foundation" if is_home else "tableau")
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
    if how == "take-first":
        ranks = listed_ranks(entry.need("take"))
        if len(ranks) not in (1, len(piles)):
            reason = _("it takes a rank, or one rank for each of the {count} piles, not {text}")
            raise entry.fault("take", reason.format(count=len(piles), text=quote(entry["take"])))
        return DealStep(how, piles, ranks=ranks * (len(piles) // len(ranks)))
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
        by_number = [rank + suits[(int(name[1:] or 1) - 1) % len(suits)] for name in piles]
        if Counter(by_number) <= Counter(groups.pack.cards):
            return tuple(by_number)
        return tuple(rank + suits[at % len(suits)] for at in range(len(piles)))
    if len(words) != len(piles) or not all(re.fullmatch("[2-9ATJQK][CDHS]", w) for w in words):
        reason = _("it takes a rank, or one card for each of the {count} piles, not {text}")
        raise entry.fault("take", reason.format(count=len(piles), text=quote(entry["take"])))
    return tuple(words)


def read_draw(section: Section, groups: PileGroups) -> Action:
    needs_card = (Condition("occupied", (STOCK,)),)
    if section["to"] == "tableau":
        groups.whole_tableau(section, "to")
        return Action("row", needs_card)
    if not isinstance(section["to"], str):
        if not (piles := groups.named_by(section, "to", "tableau", "reserve")):
            raise section.fault("to", _("there is no pile to deal to"))
        return Action("row", needs_card, piles=() if piles == groups.names("tableau") else piles)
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
    if starters:
        groups.whole_tableau(section, "starts-pile")
    if aside:
        section.need("aside")
    pile = groups.one_named_by(section, "aside", "reserve") if aside else ""
    return Action("sort", needs_card, pile=pile, aside=aside, starters=starters)


def read_redeal(section: Section, groups: PileGroups, deal: tuple[DealStep, ...]) -> Action:
    how, stuck = section["how"], section["when"] == "stuck"
    if how != "turn-waste":
        groups.whole_tableau(section, "how")
    if how in ("rounds", "packets", "repeat", "gaps"):
        return _dealing_again(section, groups, deal)._replace(only_when_stuck=stuck)
    if section["shuffle"]:
        raise section.fault("shuffle", _("only a redeal that deals the tableau again can shuffle"))
    if how == "close-up":
        groups.check_one_line(section, "how")
        return Action(how, (Condition("can-close"),), stuck)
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


def _dealing_again(section: Section, groups: PileGroups, deal: tuple[DealStep, ...]) -> Action:
    how, shuffles, tableau = section["how"], section["shuffle"], groups.names("tableau")
    if shuffles and section["times"] == UNLIMITED:
        raise section.fault("times", _("redeals that shuffle are counted, so give their number"))
    if shuffles and groups.leaving is FullSuits:
        raise section.fault("shuffle", _("a game of full suits has no redeal that shuffles"))
    if how == "gaps":
        return Action(how, shuffles=shuffles)
    top_first = not shuffles and section["gather"] == "top-first"
    if how != "repeat":
        cards = section.need("cards") if how == "packets" else section["cards"] or NO_LIMIT
        step = DealStep(how, tableau, cards)
        return Action("deal", step=step, top_first=top_first, shuffles=shuffles)
    steps = tuple(step for step in deal if set(step.piles) & set(tableau))
    if not steps or any(
        step.how not in ("rounds", "packets", "staircase")
        or step.looks_at_cards
        or not set(step.piles) <= set(tableau)
        for step in steps
    ):
        reason = _(
            "a deal can be repeated only if its steps to the tableau go to no other pile, and do "
            "not look at the cards"
        )
        raise section.fault("how", reason)
    return Action(how, deal=steps, top_first=top_first, shuffles=shuffles)


def read_pair(section: Section, groups: PileGroups) -> Action:
    piles = groups.named_by(section, "to", "tableau")
    if not piles:
        raise section.fault("to", _("there is no pile to deal to"))
    top_first = section["gather"] == "top-first"
    return Action("deal", ends_game=True, step=DealStep("rounds", piles), top_first=top_first)
