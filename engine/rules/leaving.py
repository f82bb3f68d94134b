"""The ways in which cards leave the table. Each is a class, and `Variant.leaving` is a game's own.

Other code asks that object what it needs to know. Where a higher layer has work of its own for some
way, such as the reasons for moves, it chooses that work from a table keyed by class.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

from ..cards import SUITS, face, rank_face
from ..moves import Move
from ..translation import N_, Text, _
from .game import Rules
from .piles import ANY_RANK, STOCK, UP_OR_DOWN, Collects, partners


class Leaving:
    """Cards are built on the foundations one by one. Each subclass says how it differs."""

    collects: Collects = "cards"  # the name of this way in a `Pile`, the proofs and the kernel
    is_built = True  # a card leaves alone, when it fits the top card of a foundation
    is_chosen = False  # the game lies in choosing which cards to take off
    is_automatic = False  # cards leave with no move of their own, even as one of them turns up
    keeps_order = True  # the order in which cards left can matter
    heaps: tuple[str, ...] = ()  # the foundations where any card may lie on any other
    partner_piles: tuple[str, ...] = ()  # their top card leaves with a card that is moved there
    full_suits: Mapping[str, list[str]] = {}  # each by its last card, from its highest card down
    links: frozenset[tuple[str, str]] = frozenset()  # each two neighbours in a full suit
    label = ""  # what an empty foundation shows, unless it is built on

    examples = (Text("t3-t5", "т3-т5"), Text("9H-f", "9ч-ф"))
    sentence = N_("You win when the foundations are full.")
    sentence_with_stock = N_("You win when the foundations are full and the stock is empty.")
    no_taker = N_("none of {piles} takes {card}; for example, {reason}")
    finish_help = finish_refusal = ""  # what `finish` does and why it may not, if that is unusual
    # Each of these says why the rules cannot have such a thing. It is empty where they can.
    no_building = no_refill = no_return = ""

    def __init__(self, rules: Rules) -> None:
        self.homes = rules.names("foundation")
        self.home = rules.piles[0]  # the first foundation, if there is one
        self.heaps = tuple(
            pile.name
            for pile in rules.piles[: len(self.homes)]
            if pile.build and (pile.build.steps, pile.build.match) == (ANY_RANK, "any")
        )

    def is_pair(self, move: Move) -> bool:
        return move.target in self.partner_piles

    def takes_off(self, move: Move) -> tuple[str, ...]:
        """Return the piles whose top cards this move puts on a foundation."""
        if self.is_pair(move):
            return move.source, move.target
        return (move.source,) if move.target in self.homes and move.source not in self.homes else ()

    def in_standard_order(self, cards: list[str]) -> list[str]:
        """Return a foundation's cards sorted, but for a top card that says what may follow."""
        return sorted(cards[:-1]) + cards[-1:] if self.keeps_order else sorted(cards)

    def faults(self, name: str, cards: list[str]) -> Iterator[str]:
        """Say why these cards cannot be those of a foundation that is not built on."""
        return iter(())

    def why_no_route(self, move: Move) -> str:
        """Say why no route joins this move's piles, if that follows from the way cards leave."""
        return _(self.no_return) if move.source in self.homes else ""

    def progress(self, piles: Mapping[str, list[str]]) -> list[str]:
        """Return the phrases that count, beneath a board, what has left it."""
        return []


class Staying(Leaving):
    """The game has no foundations, as in Betrothed."""

    examples = (Text("t3-t5", "т3-т5"), Text("9H-TH", "9ч-10ч"))
    finish_refusal = N_("this game has no foundations, so finish has nothing to gather")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        if any(pile.left for pile in rules.piles):  # A card goes after its neighbour, not on it.
            self.examples = (self.examples[0], Text("TH-9H", "10ч-9ч"))


class Chains(Leaving):
    """Each card that leaves decides which may follow it, as in Golf."""

    is_chosen = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        build = self.home.build
        takes_any = build and (build.steps, build.match) == (UP_OR_DOWN, "any")
        if len(self.homes) == 1 and (takes_any or _draws_home(rules)):
            self.heaps = self.homes


class Pairs(Leaving):
    """Two free cards that match leave together for the one foundation, as in Pyramid."""

    collects = "pairs"
    is_built = keeps_order = False
    is_chosen = True
    examples = (Text("6D-7C", "6б-7т"), Text("t3-t5", "т3-т5"))
    sentence = sentence_with_stock = N_("You win when every card is on the foundation.")
    no_taker = N_("{card} can pair with no card of {piles} now")
    finish_help = N_("play out a game that needs only the pairs in sight")
    finish_refusal = N_("taking the pairs in sight does not win from here")
    no_building = N_("with pairs, no card is put anywhere but on the foundation")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.heaps, self.label = self.homes, str(self.home.total or "")
        self.partner_piles = tuple(pile.name for pile in rules.piles[1:])

    def faults(self, name: str, cards: list[str]) -> Iterator[str]:
        single: list[str] = []
        for card in cards:
            if mate := next((c for c in single if c in partners(self.home.total)[card]), None):
                single.remove(mate)
            elif card[0] not in self.home.first:
                single.append(card)
        reason = _("cards come to {pile} in pairs, and {card} has no partner there")
        return (reason.format(pile=name, card=face(card)) for card in single)

    def why_no_route(self, move: Move) -> str:
        is_hidden = move.target == STOCK and move.source not in self.homes
        return _("the cards of {pile} lie face down").format(pile=STOCK) if is_hidden else ""


class FullSuits(Leaving):
    """A whole suit that was built on the tableau leaves as one, as in Spider."""

    collects = "suits"
    is_built = False
    examples = Staying.examples
    finish_help = N_("play out a game that needs only joins in suit")
    finish_refusal = N_("joining the cards in sight by suit does not win from here")
    no_refill = N_("a tableau that full suits leave is not refilled")
    no_return = N_("a full suit stays on its foundation")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.is_automatic = not self.home.by_hand
        cards = sorted(set(rules.pack), key=lambda card: -rules.ranks.index(card[0]))
        suits = [suit for each in SUITS if (suit := [card for card in cards if card[1] == each])]
        self.full_suits = {suit[-1]: suit for suit in suits}
        self.links = frozenset(link for suit in suits for link in pairwise(suit))
        self.label = f"{rank_face(cards[0][0])}-{rank_face(cards[-1][0])}"

    def faults(self, name: str, cards: list[str]) -> Iterator[str]:
        if cards and cards != self.full_suits.get(cards[-1]):
            reason = _("{pile} holds a full suit, from its highest card down, or nothing")
            yield reason.format(pile=name)

    def why_no_route(self, move: Move) -> str:
        if self.is_automatic and move.target in self.homes and move.source not in self.homes:
            return _("no card is played to a foundation: a full suit goes there by itself")
        return super().why_no_route(move)

    def progress(self, piles: Mapping[str, list[str]]) -> list[str]:
        count = sum(bool(piles[name]) for name in self.homes)
        return [_("full suits {count} of {needed}").format(count=count, needed=len(self.homes))]


def _draws_home(rules: Rules) -> bool:
    return "draw" in rules.actions and rules.actions["draw"].pile == rules.piles[0].name


def leaving_of(rules: Rules) -> Leaving:
    homes = [pile for pile in rules.piles if pile.role == "foundation"]
    if not homes:
        return Staying(rules)
    if _draws_home(rules) or any(pile.build and pile.build.steps == UP_OR_DOWN for pile in homes):
        return Chains(rules)
    return {way.collects: way for way in (Leaving, Pairs, FullSuits)}[homes[0].collects](rules)
