"""Checks that rules which can be read also make a game: the cards fit, and it can be won."""

from __future__ import annotations

from collections import Counter
from itertools import product

from ....cards import ONE_PACK, SUITS, face, is_red, rank_face
from ....translation import _
from ...actions import DealStep, turns_of
from ...game import Rules
from ...goals import Couples, OnePile, OrderedRows
from ...leaving import FullSuits, Leaving, Pairs
from ...piles import ANY_RANK, DOWN, NO_LIMIT, STOCK, UP_OR_DOWN, WASTE, Pile, partners
from ..sections import KeyFault, Section
from .groups import PileGroups


def _misfit(card: str, pile: Pile) -> str:
    if card[1] in pile.suits:
        reason = _("this step may give {pile} {card}, and its start does not allow that rank")
    else:
        reason = _("this step may give {pile} {card}, and that pile is kept for another suit")
    return reason.format(pile=pile.name, card=face(card))


def _start_is_not_fixed(pile: Pile) -> str:
    reason = _("another card decides which rank starts {pile}, and this step may give it any rank")
    return reason.format(pile=pile.name)


class Checks:
    def __init__(self, top: Section, rules: Rules, groups: PileGroups, dealt: Counter[str]) -> None:
        self.top, self.rules, self.groups, self.dealt = top, rules, groups, dealt
        self.piles = {pile.name: pile for pile in rules.piles}
        self.homes = [pile for pile in rules.piles if pile.role == "foundation"]
        self.sources = {name for route in rules.routes if route.targets for name in route.sources}
        self.targets = {name for route in rules.routes if route.sources for name in route.targets}

    def run(self) -> None:
        for pile in self.rules.piles:
            self._check_dealt(pile)
        self._check_steps()
        self._check_looking()
        self._check_left_out()
        self._check_moves()
        self._check_stock()
        self._check_cells()
        self._check_closers()
        self._check_conditions()
        self._check_actions()
        self._check_gaps()
        self._check_spreads()
        self._check_goal()

    def _section(self, pile: Pile) -> Section:
        return next(group.section for group in self.groups.all if pile.name in group.names)

    def _fault(self, pile: Pile, key: str | None, reason: str) -> KeyFault:
        section = self._section(pile)
        return section.fault(key if key and key in section.keys else None, reason)

    def _check_dealt(self, pile: Pile) -> None:
        dealt = self.dealt[pile.name]
        if dealt > pile.capacity:
            reason = _("the deal puts {count} cards on {pile}, which holds {most}")
            reason = reason.format(count=dealt, pile=pile.name, most=pile.capacity)
            raise self._fault(pile, "capacity", reason)
        if not dealt and "shape" in self._section(pile):
            reason = _("no card ever comes to {pile}: the deal gives it none")
            raise self._fault(pile, "shape", reason.format(pile=pile.name))
        if 0 < pile.face_down < NO_LIMIT and pile.face_down >= dealt:
            reason = _("the deal puts {count} cards on {pile}, and the top one lies face up")
            key = "face-down-rows" if "face-down-rows" in self._section(pile) else "face-down"
            raise self._fault(pile, key, reason.format(count=dealt, pile=pile.name))
        if pile.closer and (self.dealt[pile.closer] != 1 or pile.capacity != len(self._ranks)):
            reason = _("each of these piles needs one card, and each foundation every rank")
            raise self._fault(pile, "closed-by", reason)
        if pile.closer and sum(each.closer == pile.closer for each in self.homes) > 1:
            raise self._fault(pile, "closed-by", _("that card must stay to close its foundation"))

    @property
    def _ranks(self) -> str:
        return self.groups.pack.ranks

    def _check_steps(self) -> None:
        bases = [step for step in self.rules.deal if step.how in ("base-card", "base-rank")]
        based = [pile for pile in self.homes if pile.start == "base"]
        for pile in self.rules.piles:
            is_below = pile.start == "below-base"
            if (is_below or (pile.build and pile.build.from_base)) and not based:
                reason = _('there is no base rank; give the foundations start = "base"')
                raise self._fault(pile, "spaces" if is_below else "wrap", reason)
        if based and len(bases) != 1:
            reason = _('the deal needs one step with how = "base-card"')
            raise self._fault(based[0], "start", reason)
        for entry, step in zip(self.top.entries("deal"), self.rules.deal, strict=False):
            for place, name in enumerate(step.piles):
                if cause := self._why_not_dealt(self.piles[name], step, place):
                    raise entry.fault("to", cause)
            suits = "".join(self.piles[name].suits for name in step.piles)
            if step.how == "base-card" and not set(self.groups.pack.suits) <= set(suits):
                raise entry.fault("to", _("the base card needs a foundation of every suit"))
            if step.how == "base-rank" and not (
                1 < len(based) == len(self.rules.pack) // len(self._ranks)
                and len({len(pile.suits) for pile in based}) == 1
            ):
                reason = _("it needs a foundation for each card of a rank, and two or more")
                raise entry.fault("how", reason)

    def _check_looking(self) -> None:
        """A deal that looks at its cards must show them, and may leave a pile without any."""
        for entry, step in zip(self.top.entries("deal"), self.rules.deal, strict=False):
            may_miss = step.sends_home or bool(self.rules.discards)
            for pile in map(self.piles.__getitem__, step.piles):
                if (may_miss or step.looks_at_cards) and (
                    pile.facing != "up" or pile.role == "foundation"
                ):
                    reason = _(
                        "a step that looks at the cards deals them face up, and not to a foundation"
                    )
                    raise entry.fault(None, reason)
                is_closer = any(pile.name == home.closer for home in self.homes)
                if may_miss and (is_closer or "shape" in self._section(pile)):
                    reason = _("{pile} needs a card, and this step may leave it none")
                    raise entry.fault(None, reason.format(pile=pile.name))
            later = self.rules.deal[self.rules.deal.index(step) + 1 :]
            if step.sends_home and any(
                self.piles[name].role == "foundation" for each in later for name in each.piles
            ):
                raise entry.fault("send-home", _("deal to the foundations before this step"))
            if step.sends_home and any(home.closer for home in self.homes):
                raise entry.fault(
                    "send-home", _("it needs foundations that are built card by card")
                )

    def _check_left_out(self) -> None:
        is_unseen = any(pile.facing != "up" for pile in self.rules.piles) or any(
            action.shuffles for action in self.rules.actions.values()
        )
        if self.rules.left_out and (is_unseen or self.rules.goal.fills):
            reason = _(
                "cards can be left out only of a game that hides and shuffles none, and need not "
                "fill its foundations"
            )
            raise self.top.fault("undealt", reason)
        if self.rules.discards and not self.groups.leaving.is_built:
            raise self.top.fault("deal", _("no card is discarded in a game of pairs or full suits"))

    def _check_moves(self) -> None:
        for route in self.rules.routes:
            if WASTE in route.refill and WASTE in route.targets and not route.pairs_to:
                reason = _(
                    "a card that goes to the waste would come straight back to fill its pile"
                )
                raise self._fault(self.piles[route.sources[0]], "refill", reason)
        first = self.rules.piles[0]
        if first.with_cover and any(pile.facing == "uncovered" for pile in self.rules.piles):
            raise self._fault(first, "with-cover", _("this would tell what a hidden card is"))

    def _why_not_dealt(self, pile: Pile, step: DealStep, place: int) -> str | None:
        if step.how == "base-card" or (step.how == "base-rank" and place):
            needs = _('{pile} gets the base card, so it needs start = "base"')
            return None if pile.start == "base" else needs.format(pile=pile.name)
        if pile.role == "foundation" and not self.groups.leaving.is_built:
            reason = _("{pile} takes only pairs or full suits, so no card is dealt or drawn to it")
            return reason.format(pile=pile.name)
        is_home = pile.role == "foundation"
        if is_home and pile.start != "fixed":
            return _start_is_not_fixed(pile)
        cards = [c for c in self.rules.pack if not step.ranks or c[0] == step.ranks[place]]
        for card in [step.taken[place]] if step.taken else cards:
            if card[1] not in pile.suits or (is_home and card[0] not in pile.first):
                return _misfit(card, pile)
        if is_home and self.dealt[pile.name] > 1:
            reason = _(
                "the deal gives {pile} several cards, and a foundation may be dealt only one"
            )
            return reason.format(pile=pile.name)
        return None

    def _check_stock(self) -> None:
        rules = self.rules
        redeal = rules.actions.get("redeal")
        has_way_out = (
            "draw" in rules.actions
            or STOCK in self.sources
            or any(STOCK in route.refill for route in rules.routes)
            or (redeal is not None and redeal.effect in ("deal", "repeat", "close-up"))
        )
        if STOCK in self.piles and not has_way_out:
            if not (self.rules.deal or self.groups.names("tableau")):
                self.top.need("tableau")
            reason = _(
                "the deal leaves {count} cards in the stock, and nothing brings them into play; "
                "deal them all, or add a [draw]"
            )
            raise self.top.fault("deal", reason.format(count=self.dealt[STOCK]))
        is_restocked = redeal is not None and redeal.effect in ("deal", "repeat", "restock")
        if STOCK in self.sources and not (self.dealt[STOCK] or is_restocked):
            reason = _("the deal leaves no card in the stock; to deal none at all, write deal = []")
            raise self._fault(self.piles[STOCK], "top-shows", reason)
        if WASTE in self.piles and WASTE not in self.targets and not self._is_drawn_to(WASTE):
            raise self.top.fault("waste", _("no card ever comes to the waste"))

    def _check_cells(self) -> None:
        cells = self.groups.names("cell")
        entered = {name for name in cells if self.dealt[name]}
        for route in self.rules.routes:
            if any(name not in cells or self.dealt[name] for name in route.sources):
                entered.update(route.targets)
        for pile in self.rules.piles:
            if pile.role == "cell" and pile.name not in entered:
                reason = _("no card ever comes to {pile}: no move leads there")
                raise self._fault(pile, None, reason.format(pile=pile.name))

    def _check_closers(self) -> None:
        """A closing card may go elsewhere only before its foundation starts, and if replaced."""
        for home, route in product(self.homes, self.rules.routes):
            for target in route.targets if home.closer in route.sources and route.refill else ():
                guards = {
                    (each.condition.test, pile)
                    for each in self.rules.restrictions
                    if home.closer in each.sources and target in each.targets
                    for pile in each.condition.piles
                }
                needed = {("empty", home.name), ("occupied", route.refill[0])}
                if target not in (home.name, home.closer) and not needed <= guards:
                    reason = _(
                        "{closer} may give up its card only under restrictions that {pile} is "
                        "empty and {refill} is occupied"
                    ).format(closer=home.closer, pile=home.name, refill=route.refill[0])
                    raise self.top.fault("moves", reason)

    def _check_conditions(self) -> None:
        for name, action in self.rules.actions.items():
            empty, occupied = (
                {pile for each in action.conditions if each.test == test for pile in each.piles}
                for test in ("empty", "occupied")
            )
            if both := empty & occupied:
                reason = _("{action} could never be made: {pile} must be both empty and not")
                raise self.top.fault("restrictions", reason.format(action=name, pile=min(both)))

    def _is_drawn_to(self, name: str) -> bool:
        draw = self.rules.actions.get("draw")
        return draw is not None and (draw.pile == name or (name == WASTE and draw.effect == "sort"))

    def _check_actions(self) -> None:
        tableau = [pile for pile in self.rules.piles if pile.role == "tableau"]
        fixed = sum(self.dealt[name] for name in self.piles if name not in self.sources)
        in_play = self._count - fixed + self.dealt[STOCK] * (STOCK not in self.sources)
        in_play += sum(self.dealt[pile.name] for pile in tableau if pile.name not in self.sources)
        for name, action in self.rules.actions.items():
            is_gathered = action.effect in ("deal", "bottom-to-top", "restock")
            if is_gathered and any(pile.facing == "turned" for pile in tableau):
                reason = _("a tableau with cards dealt face down cannot be gathered")
                raise self.top.fault(name, reason)
            if action.deal and any(pile.face_up_rows or pile.covered_by for pile in tableau):
                reason = _("a deal with a shape or with face-down-rows cannot be repeated")
                raise self.top.fault(name, reason)
            sizes = Counter(turns_of(action.steps, in_play))
            if action.steps and sizes.total() < in_play and STOCK not in self.piles:
                reason = _(
                    "it deals {count} cards, but may gather {most}, and there is no stock for the "
                    "rest; deal more, or add a [stock]"
                ).format(count=sizes.total(), most=in_play)
                raise self.top.table(name).fault("cards" if action.step else "how", reason)
            if action.effect == "row" or action.starters:
                sizes = Counter(dict.fromkeys(action.piles or [p.name for p in tableau], NO_LIMIT))
            if any(home.closer in action.piles for home in self.homes):
                reason = _("that card must stay to close its foundation")
                raise self.top.table(name).fault("to", reason)
            if action.pile:
                sizes[action.pile] = len(self.rules.pack)
            for pile in map(self.piles.__getitem__, sizes):
                if sizes[pile.name] > pile.capacity:
                    reason = _("{action} may put more cards on {pile} than it holds")
                    raise self._fault(pile, "capacity", reason.format(action=name, pile=pile.name))
            home = self.piles.get(action.pile)
            if home and home.role == "foundation" and home.start != "fixed":
                raise self.top.table(name).fault("to", _start_is_not_fixed(home))
            if home and home.role == "foundation" and home.suits != SUITS:
                card = next(card for card in ONE_PACK if card[1] not in home.suits)
                raise self.top.table(name).fault("to", _misfit(card, home))

    @property
    def _count(self) -> int:
        """This is the number of cards in the game."""
        return len(self.rules.cards) - self.rules.left_out

    def _check_gaps(self) -> None:
        tableau = [pile for pile in self.rules.piles if pile.role == "tableau"]
        has_gaps = any(pile.left for pile in tableau)
        redeal = self.rules.actions.get("redeal")
        effect = redeal.effect if redeal else None
        if isinstance(self.rules.goal, OrderedRows) and not has_gaps:
            raise self.top.fault("goal", _("it needs a tableau with gaps"))
        if effect == "gaps" and not has_gaps:
            raise self.top.table("redeal").fault("how", _("it needs a tableau with gaps"))
        if effect == "gaps" and (
            STOCK in self.piles or self._count > sum(bool(pile.left) for pile in tableau)
        ):
            reason = _("it needs room on the tableau for every card and a gap a row, and no stock")
            raise self.top.table("redeal").fault("how", reason)

    def _check_spreads(self) -> None:
        draw = self.rules.actions.get("draw")
        for place in self.rules.layout:
            most = self.piles[place.pile].capacity
            if draw and draw.aside and draw.pile == place.pile:
                most = self.dealt[place.pile] + sum(c[0] in draw.aside for c in self.rules.pack)
            if place.spread == "apart" and most > place.room:
                reason = _("{pile} may hold more cards than it has room to lay apart")
                raise self.top.fault("layout", reason.format(pile=place.pile))

    def _check_goal(self) -> None:
        """Check that the game can be won, by its goal's own test or else by how its cards leave."""
        checks = {
            Couples: self._check_couples,
            OnePile: self._check_one_pile,
            OrderedRows: self._check_rows,
            Leaving: self._check_foundations if self.rules.goal.fills else self._check_clearing,
            Pairs: self._check_pairs,
            FullSuits: self._check_full_suits,
        }
        checks.get(self.groups.goal, checks[self.groups.leaving])()

    def _check_couples(self) -> None:
        step = self.rules.actions["pair"].step
        if step and self.rules.goal.least > min(len(step.piles), len(self.rules.pack) // 2):
            raise self.top.table("pair").fault("couples", _("there cannot be so many couples"))

    def _check_one_pile(self) -> None:
        tableau = self.groups.names("tableau")
        if len(tableau) < 2 or len(self.sources.intersection(tableau)) < len(tableau) - 1:
            raise self.top.fault(
                "goal", _("it needs two tableau piles or more, which cards can leave")
            )

    def _check_rows(self) -> None:
        first, *others = self.rules.goal.piles
        rows, ranks = 1 + sum(not pile.left for pile in others), {c[0] for c in self.rules.cards}
        assert first.build
        longest = (1 + len(others)) // rows
        if not first.build.wrap and first.build.steps != UP_OR_DOWN:
            order = first.build.ranks[:: first.build.steps[0]]
            starts = [at for at, rank in enumerate(order) if rank in first.first and rank in ranks]
            longest = min(
                longest, len(ranks.intersection(order[min(starts, default=len(order)) :]))
            )
        if self.targets <= set(self.groups.names("tableau")) and rows * longest < self._count:
            reason = _("the rows can hold only {most} cards in sequence, and there are {count}")
            raise self.top.fault("goal", reason.format(most=rows * longest, count=self._count))

    def _check_full_suits(self) -> None:
        self._check_suit_building()
        if self.rules.goal.fills:
            self._check_supply(len(self.rules.pack))
        else:
            self._check_clearing()

    def _check_supply(self, count: int) -> None:
        if (needed := sum(pile.capacity for pile in self.homes)) > count:
            reason = _("full foundations hold {needed} cards, and only {count} can reach them")
            raise self._fault(self.homes[0], "piles", reason.format(needed=needed, count=count))

    def _check_pairs(self) -> None:
        home, pack = self.homes[0], self.rules.pack
        for card in pack:
            mates = sum(other in partners(home.total)[card] for other in pack)
            is_odd = card in partners(home.total)[card] and mates % 2 and self.rules.goal.fills
            if card[0] not in home.first and (not mates or is_odd):
                reason = _("a card of rank {rank} would have no partner")
                raise self._fault(home, "pairs", reason.format(rank=rank_face(card[0])))

    def _check_suit_building(self) -> None:
        """Some pile must be able to hold a full suit, and show it."""
        faults = []
        for pile in (each for each in self.rules.piles if each.role == "tableau"):
            build = pile.build
            if build and DOWN[0] not in build.steps and build.steps != ANY_RANK:
                key, reason = "build", _("a full suit runs downwards, so none could be built")
            elif build and build.match == "alternate":
                key, reason = "match", _("a run in alternating colours is never of one suit")
            elif build and build.match == "other-suit":
                key, reason = "match", _("a run that changes suit is never of one suit")
            elif pile.capacity < len(self._ranks):
                key, reason = "capacity", _("no pile has room for a full suit")
            elif pile.facing == "top":
                key, reason = "only-top-shows", _("a full suit leaves only when all of it shows")
            else:
                return
            faults.append(self._fault(pile, key, reason))
        raise faults[0]

    def _check_clearing(self) -> None:
        cards = sum(self.dealt[name] for name in self.groups.names("tableau"))
        collectors = [] if self.groups.leaving.is_built else self.homes
        room = sum(
            self._most_cards(pile) - self.dealt[pile.name]
            for pile in self.rules.piles
            if (pile.name in self.targets and pile.role != "tableau") or pile in collectors
        )
        if not cards or room < cards:
            reason = _("the tableau is dealt {count} cards, and there is room for {room} elsewhere")
            raise self.top.fault("goal", reason.format(count=cards, room=min(room, cards)))

    def _most_cards(self, pile: Pile) -> int:
        build = pile.build
        if not build or self._is_drawn_to(pile.name):
            return pile.capacity
        if not build.wrap and build.steps != UP_OR_DOWN:
            return min(pile.capacity, len(build.ranks))
        suits = Counter(card[1] for card in self.rules.pack)
        return min(pile.capacity, max(suits.values()) if build.match == "suit" else suits.total())

    def _check_colours(self) -> None:
        reds = sum(map(is_red, self.rules.pack))
        fewer = min(reds, len(self.rules.pack) - reds)
        for pile in self.homes:
            if pile.build and pile.build.match == "alternate":
                fewer -= pile.capacity // 2
                if fewer < 0:
                    reason = _("the pack has too few cards of one colour to fill {pile}")
                    raise self._fault(pile, "match", reason.format(pile=pile.name))

    def _is_barred(self, rank: str, home: str) -> bool:
        """Whether restrictions keep this rank from every route to that foundation."""
        sources = {name for r in self.rules.routes if home in r.targets for name in r.sources}
        for each in self.rules.restrictions:
            if (
                home in each.targets
                and each.condition.test == "not-ranks"
                and rank in each.condition.ranks
            ):
                sources -= set(each.sources)
        return not sources - {home} and not self._is_drawn_to(home)

    def _check_foundations(self) -> None:
        pack = self.rules.cards
        stranded = self._never_gathered() - self.sources
        stranded &= set(self.groups.names("reserve", "tableau", "cell"))
        self._check_supply(len(pack) - sum(self.dealt[name] for name in stranded))
        self._check_colours()
        supply = Counter(pack) + Counter(card[0] for card in pack)
        for pile in self.homes:
            if pile.name not in self.targets and pile.capacity > self.dealt[pile.name]:
                reason = _("no move leads to {pile}, so it can never be filled")
                raise self._fault(pile, None, reason.format(pile=pile.name))
            ranks = self._ranks_needed(pile)
            barred = [rank for rank in ranks if self._is_barred(rank, pile.name)]
            if len(barred) > self.dealt[pile.name]:
                reason = _("they keep every card of rank {rank} from {pile}, which needs one")
                reason = reason.format(rank=rank_face(barred[-1]), pile=pile.name)
                raise self.top.fault("restrictions", reason)
            for rank in ranks:
                for item in (rank, rank + pile.suits)[: 1 + (len(pile.suits) == 1)]:
                    supply[item] -= 1
                    if supply[item] < 0:
                        reason = _("the pack has too few cards of rank {rank} to fill {pile}")
                        reason = reason.format(rank=rank_face(rank), pile=pile.name)
                        raise self._fault(pile, "piles", reason)

    def _never_gathered(self) -> set[str]:
        """Return the piles that neither a refill nor a redeal takes cards from."""
        taken = {name for route in self.rules.routes for name in route.refill}
        redeal = self.rules.actions.get("redeal")
        if redeal and redeal.effect in ("deal", "repeat", "restock"):
            taken.update(self.groups.names("tableau"))
        return self.piles.keys() - taken

    def _ranks_needed(self, pile: Pile) -> list[str]:
        """Return the ranks that a full foundation holds, as far as they are known beforehand."""
        build = pile.build
        assert build
        ranks = build.ranks
        if build.steps in (UP_OR_DOWN, ANY_RANK):
            return []
        firsts = [rank for rank in ranks if rank in pile.first]
        step = build.steps[0]
        if not build.wrap:
            firsts = [
                r for r in firsts if 0 <= ranks.index(r) + step * (pile.capacity - 1) < len(ranks)
            ]
        if not firsts:
            reason = _(
                "{pile} runs out of ranks before it holds {count} cards; is wrap = true meant?"
            )
            raise self._fault(pile, "start", reason.format(pile=pile.name, count=pile.capacity))
        if len(firsts) > 1:
            return list(ranks * (pile.capacity // len(ranks)))
        return [build.rank_after(firsts[0], step * height) for height in range(pile.capacity)]
