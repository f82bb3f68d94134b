"""Each clause of a reason is read back, and checked against the true cards by the referee alone."""

import random
import re
from collections import Counter
from itertools import accumulate, chain
from typing import get_args

from patience.engine import GAMES, Board, analyze
from patience.engine.analysis.fair.reasons import kind_of_fault, reason_for, why_worse
from patience.engine.analysis.fair.review_results import MistakeKind
from patience.engine.cards import ONE_PACK, face
from patience.engine.dealing.start import from_seed
from patience.engine.games.register import game_from_source
from patience.engine.moves import DRAW, REDEAL, Move
from patience.engine.referee import after, is_won, legal_moves
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.rules.phrases import title_of
from patience.engine.rules.piles import followers, partners
from patience.engine.unseen.views import first_view, make_seen, views_along
from patience.formats import parse_move
from random_rules import random_rules
from support import FIXTURES, position_text, random_play, sheet_of

FILES = 80
RANK_PAIRS = """
name = "twins"
packs = 2
foundations.pairs = "rank"
tableau.piles = 4
"""
TWO_TENS = "game: klondike\nseed: 6\n\n9C@t5-t4 draw draw draw 5C@w-t1 4H@t5-t1 JS@w-t5"
GREEDY = "game: klondike\nseed: 3\n\nTD@t3-t7 JS@t7-t4 AS@t7-f4 2S@t1-f4 9C@t7-t4 8S@t7-t2 draw"
CARDS = {face(card): card for card in ONE_PACK}
CARD = r"(?:10|[A2-9JQK])[♣♦♥♠]"


class Scene:
    """A line played on the true cards. `now` is before its first move, and `then` after it."""

    def __init__(self, view, world, line, seen_after, better=()):
        self.better = better
        self.instead = None  # This is the scene of the move that was played in this one's place.
        self.view, self.line, self.move = view, line, line[0]
        self.worlds = list(accumulate(line, after, initial=world))
        self.now, self.then = self.worlds[:2]
        self.variant = world.variant
        self.source, self.target = self.move.source, self.move.target
        self.new_cards = unknown(view) - unknown(seen_after)

    def role(self, pile):
        return self.variant.roles.get(pile)

    def is_home(self, move):
        return self.role(move.target) == "foundation"

    def moves(self, world, card, *, source=None, target=None, onto=None, home=False):
        return [
            move
            for move in legal_moves(world)
            if move.card == card
            and source in (None, move.source)
            and target in (None, move.target)
            and onto in (None, top(world, move.target))
            and (not home or self.is_home(move))
        ]

    def opens(self, card, source=None, **where):
        could = self.moves(self.now, card, **where)
        return self.moves(self.then, card, source=source, **where) and not could

    def takes(self, card, source=None, target=None, onto=None):
        return self.move in self.moves(self.now, card, source=source, target=target, onto=onto)

    def beneath(self, world, move):
        if move.action:
            return []
        return world.piles[move.source][: world.depth_of(move.card, move.source)]

    def turns_up(self, pile, count=1):
        move, world = self.line[count - 1], self.worlds[count - 1]
        depth = len(self.beneath(world, move)) - 1
        return move.source == pile and depth >= 0 and self.view.piles[pile][depth] == "??"

    def brings_up(self, card, count=1, **where):
        world = self.worlds[count]
        moves = self.moves(world, card, **where)
        return all(move.action for move in self.line[:count]) and any(
            top(world, move.source) == card != top(self.now, move.source) for move in moves
        )

    def passes(self, card, **where):
        could = self.moves(self.now, card, **where)
        piles = [move.source for move in could if top(self.now, move.source) == card]
        piles += [move.target for move in could if self.is_home(move)]  # as in Golf
        return self.move.action and any(self.then.piles[p] != self.now.piles[p] for p in piles)

    def buries(self, other, card, pile):
        return self.takes(card, target=pile) and other in self.now.piles[pile]

    def wanted(self, card, pile):
        """The better line's moves of it; one that is never legal, if there is none."""
        return [m for m in self.better if (m.card, m.source) == (card, pile)] or [None]

    def room(self, role, left):
        """The move uses one empty pile of the role, and leaves none or some."""
        piles = [name for name in self.now.piles if self.role(name) == role]
        before, now = (world.row(piles).count([]) for world in (self.now, self.then))
        return now == before - 1 and bool(now) == left

    def unlocks(self, piles):
        ways = (way for name in piles for way in self.variant.ways[name].values())
        rules = [rule for way in ways for rule in way.conditions if self.source in rule.piles]
        could = any(move.source in piles for move in legal_moves(self.now))
        return not could and any(not any(self.then.row(rule.piles)) for rule in rules)

    def pairs(self, world, card, other):
        return self.variant.leaving.collects == "pairs" and [
            move for move in self.moves(world, card, onto=other) if not self.is_home(move)
        ]

    def takes_pair(self, card, other):
        return self.move in self.pairs(self.now, card, other) + self.pairs(self.now, other, card)

    def pairs_later(self, card, other):
        worlds = accumulate(self.better, after, initial=self.now)
        return any(self.pairs(world, card, other) for world in worlds)

    def frees(self, pile):
        """The card on top of it was covered, and is no longer."""
        depth = len(self.then.piles[pile]) - 1
        was_covered = len(self.now.piles[pile]) > depth + 1 or self.now.is_covered(pile)
        return depth >= 0 and was_covered and not self.then.is_covered(pile)

    def frees_unseen(self, pile):
        return self.frees(pile) and self.view.piles[pile][len(self.then.piles[pile]) - 1] == "??"

    def frees_card(self, card):
        return any(top(self.then, pile) == card and self.frees(pile) for pile in self.then.piles)

    def is_stranded(self, card):
        """As far as random play can tell, it never leaves the tableau."""
        count = sum(pile.count(card) for pile in self.then.row(self.variant.tableau))
        for seed in range(3):
            world = self.then.copy()
            for _move in random_play(world, seed, 80):
                pass
            if not any(card in pile for pile in world.row(self.variant.tableau)):
                return False
        return count > 0

    def run_with(self, card):
        """The cards in suit and in order, in the target pile, of which this is one."""
        pile = self.then.piles[self.target][self.then.hidden(self.target) :]
        at = len(self.now.piles[self.target]) - self.then.hidden(self.target)
        cuts = [n for n in range(1, len(pile)) if not self.in_suit(pile[n], pile[n - 1])]
        start = max((n for n in cuts if n <= at), default=0)
        return pile[at] == card and pile[start : min((n for n in cuts if n > at), default=None)]

    def in_suit(self, upper, lower):
        return upper in followers(self.variant.kinds[self.variant.foundations[0]].build)[lower]

    def unseen(self):
        cards = (
            zip(self.view.piles[name], pile, strict=True) for name, pile in self.now.piles.items()
        )
        return [card for seen, card in chain(*cards) if seen == "??"]

    def face_down(self, pile):
        return self.view.piles[pile].count("??")

    def takes_base_home(self, card, other):
        ways = (each for ways in self.variant.ways.values() for each in ways.items())
        fits = any(
            other in way.followers[card] or way.route.uncovering
            for target, way in ways
            if self.role(target) == "tableau"
        )
        return self.takes(card) and self.is_home(self.move) and fits

    def loses_its_place(self, card):
        """The card fitted the move's target, and now fits no pile whose top had been seen."""
        seen = after(self.view, self.move)
        piles = [
            p for p in (*self.variant.tableau, *self.variant.foundations) if top(seen, p) != "??"
        ]
        fits = any(card in self.then.next_for(pile) for pile in piles)
        return card in self.now.next_for(self.target) and not fits

    def spends(self, role, card, rival):
        """The move fills an empty pile of the role, as the better line does with the rival."""
        worlds = accumulate(self.better, after, initial=self.now)
        fillers = [
            move.card
            for move, world in zip(self.better, worlds, strict=False)
            if self.role(move.target) == role and not world.piles[move.target]
        ]
        return self.takes(card, onto="") and self.role(self.target) == role and rival in fillers

    def partners(self, world, card, pile):
        """Count the cards in play that could pair with it, but for those above or below it."""

        def covers(name):
            near = [each for each in self.variant.kinds[name].covered_by if world.piles[each]]
            return {*near}.union(*map(covers, near))

        others = Counter(
            other
            for name, cards in world.piles.items()
            if self.role(name) != "foundation"
            and name not in covers(pile)
            and pile not in covers(name)
            for other in cards
        )
        others[card] -= 1
        return sum(others[other] for other in partners(self.variant.leaving.home.total)[card])

    def skips_look(self, count):
        """Draws and one redeal lead back to this position, and use nothing up."""
        world = self.now
        for _ in range(200):
            world = after(world, DRAW if world.piles["s"] else REDEAL)
            if world.key() == self.now.key():
                return count == self.face_down("s")
        return False

    def builds_later(self, card, other):
        steps = zip(self.better, accumulate(self.better, after, initial=self.now), strict=False)
        return any(move.card == card and top(world, move.target) == other for move, world in steps)

    def rival(self, card):
        return any(move.card == card and move.target == self.target for move in self.better)


def top(world, pile):
    return (world.piles[pile] or [""])[-1]


def unknown(view):
    return sum(pile.count("??") for pile in view.piles.values())


def longest_chain(world):
    moves = (move for move in legal_moves(world) if move.target in world.variant.foundations)
    return max((1 + longest_chain(after(world, move)) for move in moves), default=0)


def comes_up(world, card):
    for _ in range(200):
        moves = legal_moves(world)
        if top(world, "w") == card or not {DRAW, REDEAL} & {*moves}:
            break
        world = after(world, DRAW if DRAW in moves else REDEAL)
    return top(world, "w") == card


def could_come_up(world, card):
    """Whatever else a draw or a redeal has to wait for."""
    world = world.copy()
    for _ in range(200):
        if top(world, "w") == card:
            return True
        if not world.piles["s"] and (
            "redeal" not in world.variant.actions or world.redeals_left == 0
        ):
            break
        world = after(world, DRAW if world.piles["s"] else REDEAL)
    return False


def aims(opening, check):
    return {
        f"{opening}, which can go home": lambda s, *a: check(s, *a, home=True),
        f"{opening}, which can go on CARD": lambda s, *a: check(s, *a[:-1], onto=a[-1]),
        f"{opening}, which can pair with CARD": lambda s, *a: (
            s.variant.leaving.collects == "pairs" and check(s, *a[:-1], onto=a[-1])
        ),
        f"{opening}, which can go to PILE": lambda s, *a: check(s, *a[:-1], target=a[-1]),
    }


def in_order(world):
    """Count the cards that lie in sequence from the start of their rows."""
    row = world.row(world.variant.tableau)
    return sum(map(len, row)) - world.variant.goal.shortfall(row)


def left_of(s, pile):
    return top(s.now, name) if (name := s.variant.kinds[pile].left) else ""


def better_steps(s):
    """Return each card move of the better line, with the card that it goes on."""
    worlds = accumulate(s.better, after, initial=s.now)
    return [(m, top(w, m.target)) for m, w in zip(s.better, worlds, strict=False) if m.card]


def distances(s, card, other):
    """Return, for each foundation that still needs both, how far the other follows the card."""
    found = {}
    for name in s.variant.foundations:
        build, pile = s.variant.kinds[name].build, s.now.piles[name]
        ranks = build.ranks[build.ranks.index(pile[-1][0]) + 1 :] if pile else build.ranks
        if card[0] in ranks and other[0] in ranks:
            found[name] = ranks.index(other[0]) - ranks.index(card[0])
    return found


def can_go_home(s, card):
    return s.moves(s.now, card, home=True)


OWN_TERMS = {
    "starts a row with CARD": lambda s, c: s.takes(c) and not s.variant.kinds[s.target].left,
    "adds CARD to its row's sequence": lambda s, c: (
        s.takes(c) and in_order(s.then) > in_order(s.now)
    ),
    "puts CARD in the gap after CARD": lambda s, c, o: s.takes(c) and left_of(s, s.target) == o,
    "leads to COUNT more cards in sequence": lambda s, n: (
        in_order(s.then) + n in map(in_order, s.worlds[2:])
    ),
    "opens a gap for CARD": lambda s, c: s.move.card and c in s.then.next_for(s.source),
    "takes CARD out of its row's sequence": lambda s, c: (
        s.takes(c) and in_order(s.then) < in_order(s.now)
    ),
    "puts CARD in PILE, though it could have had PILE": lambda s, c, p, o: (
        s.takes(c, target=p) and any((m.card, m.target) == (c, o) for m in s.better)
    ),
    "fills the gap in PILE with CARD, where CARD could have gone": lambda s, p, c, r: (
        s.takes(c, target=p) and any((m.card, m.target) == (r, p) for m in s.better)
    ),
    "moves CARD away before CARD has followed it": lambda s, c, r: (
        s.takes(c) and any(m.card == r and left_of(s, m.target) == c for m in s.better)
    ),
    "opens a gap after CARD, which takes no card": lambda s, o: (
        left_of(s, s.source) == o and not s.then.next_for(s.source)
    ),
    "opens the gap after CARD before that card has moved": lambda s, o: (
        left_of(s, s.source) == o and any(m.card == o for m in s.better)
    ),
    "puts CARD on CARD": lambda s, c, o: s.takes(c, onto=o),
    "leaves COUNT piles?": lambda s, n: sum(map(bool, s.then.row(s.variant.tableau))) == n,
    "covers CARD, which could have gone on CARD": lambda s, o, r: (
        top(s.now, s.target) == o and any((m.card, on) == (o, r) for m, on in better_steps(s))
    ),
    "puts CARD on CARD too soon": lambda s, c, o: (
        s.takes(c, onto=o) and any((m.card, on) == (c, o) for m, on in better_steps(s))
    ),
    "discards CARD": lambda s, c: s.takes(c) and s.is_home(s.move),
    "moves CARD to the space in PILE": lambda s, c, p: s.takes(c, target=p, onto=""),
    "leads to COUNT more discards?": lambda s, n: sum(map(s.is_home, s.line[1:])) >= n,
    "deals a row while CARD could be discarded": lambda s, c: s.move == DRAW and can_go_home(s, c),
    "deals a row before CARD is moved to the space in PILE": lambda s, c, p: (
        s.move == DRAW and not s.now.piles[p] and any(m[:3:2] == (c, p) for m in s.better)
    ),
    "discards CARD too soon": lambda s, c: s.takes(c) and any(m.card == c for m in s.better),
    "discards CARD, which could have stayed to outrank a lower card": lambda s, c: (
        s.takes(c) and s.is_home(s.move) and c[0] != s.variant.rules.ranks[0]
    ),
    "spends the space in PILE on CARD, which could be discarded": lambda s, p, c: (
        s.takes(c, target=p, onto="") and can_go_home(s, c)
    ),
    "plays CARD to PILE": lambda s, c, p: s.takes(c, target=p) and s.is_home(s.move),
    "starts PILE with CARD": lambda s, p, c: s.takes(c, target=p, onto=""),
    "lays CARD on CARD, which comes next after it on PILE": lambda s, c, o, p: (
        s.takes(c, onto=o) and distances(s, c, o)[p] == 1
    ),
    "lays CARD on CARD, which comes soon after it on PILE": lambda s, c, o, p: (
        s.takes(c, onto=o) and distances(s, c, o)[p] in (2, 3)
    ),
    "lays CARD on CARD, which is not needed until long after it": lambda s, c, o: (
        s.takes(c, onto=o) and min(distances(s, c, o).values()) > 3
    ),
    "lays CARD on CARD in PILE": lambda s, c, o, p: s.takes(c, target=p, onto=o),
    "plays CARD to PILE rather than PILE": lambda s, c, p, o: (
        s.takes(c, target=p) and any((m.card, m.target) == (c, o) for m in s.better)
    ),
    "plays CARD to PILE now, though it has a later use": lambda s, c, p: (
        s.takes(c, target=p) and len(distances(s, c, c)) > 1
    ),
    "lays CARD in PILE, though it could have gone home": lambda s, c, p: (
        s.takes(c, target=p) and any(m.card == c and s.is_home(m) for m in s.better)
    ),
    "buries CARD under CARD, which no foundation needs before it": lambda s, o, c: (
        s.buries(o, c, s.target) and max(distances(s, c, o).values()) < 0
    ),
}
CLAUSES = {
    **OWN_TERMS,
    "wins the game": lambda s: is_won(s.then),
    "ends the game": lambda s: s.then.ended,
    "sends CARD home": lambda s, c: s.takes(c) and s.is_home(s.move),
    "takes CARD back from its foundation": lambda s, c: (
        s.takes(c) and s.role(s.source) == "foundation"
    ),
    "parks CARD in PILE": lambda s, c, p: s.takes(c, target=p) and s.role(p) == "cell",
    "plays CARD from PILE onto CARD": lambda s, c, p, o: s.takes(c, p, onto=o),
    "moves CARD from PILE to PILE": lambda s, c, p, t: s.takes(c, p, t),
    "turns up a new card from the stock": lambda s: s.move == DRAW and s.new_cards == 1,
    "turns up COUNT new cards from the stock": lambda s, n: s.move == DRAW and s.new_cards == n,
    "goes on through the stock": lambda s: s.move == DRAW,
    "turns the waste over for another pass": lambda s: (
        s.then.piles["s"] == s.now.piles["s"] + s.now.piles["w"][::-1]
    ),
    "brings the bottom card of each pile to its top": lambda s: all(
        s.then.piles[name][-1:] == s.now.piles[name][:1] for name in s.variant.tableau
    ),
    "gathers the cards to deal them again": lambda s: s.move == REDEAL,
    "turns up a card in PILE": lambda s, p: s.frees_unseen(p) and s.new_cards,
    "turns up a card in PILE, under CARD": lambda s, p, c: (
        s.takes(c) and s.turns_up(p) and s.new_cards
    ),
    "turns up a card to take the place of CARD in PILE": lambda s, c, p: (
        s.takes(c, p) and s.new_cards and after(s.view, s.move).piles[p] == ["??"]
    ),
    "frees PILE, CARD, which unlocks PILES": lambda s, p, c, piles: (
        s.takes(c, p) and s.unlocks(piles)
    ),
    "frees PILE, which unlocks PILES": lambda s, p, piles: s.source == p and s.unlocks(piles),
    "frees the cell PILE of CARD": lambda s, p, c: s.takes(c, p) and not s.then.piles[p],
    "empties PILE": lambda s, p: s.now.piles[p] and not s.then.piles[p],
    "empties PILE by moving CARD": lambda s, p, c: s.takes(c, p) and not s.then.piles[p],
    "uncovers CARD in PILE by moving CARD": lambda s, o, p, c: (
        s.takes(c, p) and top(s.then, p) == o
    ),
    "uncovers CARD, which can go home": lambda s, c: (
        s.beneath(s.now, s.move)[-1:] == [c] and s.opens(c, s.source, home=True)
    ),
    "lets CARD go home": lambda s, c: s.opens(c, home=True),
    "lets CARD go from PILE onto CARD": lambda s, c, p, o: (
        s.moves(s.then, c, source=p, onto=o)
        and not [m for m in s.moves(s.now, c, onto=o) if not s.is_home(m)]
    ),
    "lets CARD go from PILE to PILE": lambda s, c, p, t: s.opens(c, p, target=t),
    "makes a place in PILE for CARD, now in PILE": lambda s, t, c, p: (
        c in s.then.piles[p] and c in s.then.next_for(t) and c not in s.now.next_for(t)
    ),
    "makes a foundation ready for CARD, now in PILE": lambda s, c, p: (
        c in s.then.piles[p] and s.then.homes_for(c) and not s.now.homes_for(c)
    ),
    "shifts the waste so that CARD comes up": lambda s, c: (
        could_come_up(s.then, c) and not comes_up(s.now, c)
    ),
    "brings up CARD": lambda s, c: (
        s.move == DRAW
        and c
        == top(
            s.then, "s" if s.variant.kinds["s"].facing == "top" else s.variant.actions["draw"].pile
        )
    ),
    **aims("brings up CARD", Scene.brings_up),
    **aims(
        "is the first of COUNT moves that bring up CARD",
        lambda s, n, c, **where: s.brings_up(c, n, **where),
    ),
    "leads in COUNT moves to a new card in PILE": lambda s, n, p: s.turns_up(p, n),
    "leads in COUNT moves to freeing PILE, CARD": lambda s, n, p, c: (
        s.line[n - 1][:2] == (c, p) and not s.worlds[n].piles[p]
    ),
    "leads in COUNT moves to CARD going home": lambda s, n, c: (
        s.line[n - 1].card == c and s.is_home(s.line[n - 1])
    ),
    "pairs CARD with CARD": lambda s, c, o: s.takes(c) and s.takes_pair(c, o),
    "takes CARD off alone": lambda s, c: s.takes(c) and s.is_home(s.move),
    "plays CARD on CARD": lambda s, c, o: s.takes(c, onto=o) and s.is_home(s.move),
    "starts a foundation with CARD": lambda s, c: s.takes(c, onto="") and s.is_home(s.move),
    "begins a chain of COUNT cards, up to CARD": lambda s, n, c: (
        {move.target for move in s.line[:n]} == {s.target}
        and [m.card for m in s.line[n - 1 : n]] == [c]
    ),
    "turns up the cards in PILES": lambda s, piles: (
        len(piles) <= s.new_cards and all(map(s.frees_unseen, piles))
    ),
    "uncovers CARDS": lambda s, cards: all(map(s.frees_card, cards)),
    "lets CARD pair with CARD": lambda s, c, o: s.pairs(s.then, c, o) and not s.pairs(s.now, c, o),
    "clears PILE": lambda s, p: s.now.piles[p] and not s.then.piles[p],
    "passes over CARD, which could pair with CARD": lambda s, c, o: (
        s.move.action and s.pairs(s.now, c, o) and (s.new_cards or not s.pairs(s.then, c, o))
    ),
    "leaves CARD with no partner that it can meet": Scene.is_stranded,
    "leaves no card that CARD could go on": Scene.is_stranded,
    "spends CARD on CARD, when it could pair with CARD": lambda s, c, o, r: (
        s.takes_pair(c, o) and s.pairs(s.now, c, r) + s.pairs(s.now, r, c)
    ),
    "spends CARD on CARD, when it could have paired with CARD later": lambda s, c, o, r: (
        s.takes_pair(c, o) and (s.pairs_later(c, r) or s.pairs_later(r, c))
    ),
    "ends the chain with CARD": lambda s, c: s.takes(c) and not longest_chain(s.then),
    "plays CARD, after which the chain can take only COUNT more cards": lambda s, c, n: (
        s.takes(c) and longest_chain(s.then) == n
    ),
    "sends off a full suit, CARD to CARD": lambda s, first, last: any(
        s.then.piles[f][:1] + s.then.piles[f][-1:] == [first, last] and not s.now.piles[f]
        for f in s.variant.foundations
    ),
    "joins CARD to CARD, for a run of COUNT cards in suit": lambda s, c, o, n: (
        s.takes(c, onto=o) and s.in_suit(c, o) and len(s.run_with(c)) == n
    ),
    "fills PILE with CARD, so that a row can be dealt": lambda s, p, c: (
        s.takes(c, target=p, onto="") and DRAW not in legal_moves(s.now) and s.line[1] == DRAW
    ),
    "leads in COUNT moves to a full suit": lambda s, n: (
        s.worlds[n].cards_home() > s.worlds[n - 1].cards_home()
    ),
    "leads in COUNT moves to a space in PILE": lambda s, n, p: (
        s.now.piles[p] and s.then.piles[p] and not s.worlds[n].piles[p]
    ),
    "breaks a run in suit, taking CARD off CARD": lambda s, c, o: (
        s.takes(c) and s.beneath(s.now, s.move)[-1] == o and s.in_suit(c, o)
    ),
    "puts CARD on CARD, out of suit": lambda s, c, o: s.takes(c, onto=o) and c[1] != o[1],
    "deals a row before CARD is put on CARD": lambda s, c, o: (
        s.move == DRAW and s.moves(s.now, c, onto=o)
    ),
    "moves CARD so that CARD takes its place in PILE": lambda s, c, o, p: (
        s.takes(c, p) and s.then.piles[p] == [o]
    ),
    "leaves COUNT cards in PILE": lambda s, n, p: len(s.now.piles[p]) > len(s.then.piles[p]) == n,
    "takes the last card from PILE": lambda s, p: s.now.piles[p] and not s.then.piles[p],
    "leaves no legal move": lambda s: not legal_moves(s.then) and not is_won(s.then),
    "spends the last redeal": lambda s: (s.now.redeals_left, s.then.redeals_left) == (1, 0),
    "spends a redeal, with COUNT more left": lambda s, n: (
        s.then.redeals_left == n == s.now.redeals_left - 1
    ),
    "may cover CARD, which could be played": lambda s, c: (
        s.move == DRAW and s.moves(s.now, c, source="w")
    ),
    "passes over CARD, which could go home": lambda s, c: s.passes(c, home=True),
    "passes over CARD, which could go on CARD": lambda s, c, o: s.passes(c, onto=o),
    "passes over CARD, which could go to PILE": lambda s, c, p: s.passes(c, target=p),
    "covers CARD in PILE": lambda s, c, p: top(s.now, p) == c and c in s.then.piles[p][:-1],
    "takes the place in PILE that the other CARD, in PILE, could have": lambda s, t, c, p: (
        s.takes(c, target=t) and c in s.then.piles[p] and s.rival(c)
    ),
    "puts CARD on CARD, where CARD could go": lambda s, c, o, r: (
        s.takes(c, onto=o) and s.moves(s.now, r, target=s.target)
    ),
    "puts CARD on CARD, where CARD could have gone later": lambda s, c, o, r: (
        s.takes(c, onto=o) and (s.rival(r) or s.builds_later(r, o))
    ),
    "fills PILE with CARD, where CARD could go": lambda s, p, c, r: (
        s.takes(c, target=p, onto="") and s.moves(s.now, r, target=p)
    ),
    "fills PILE with CARD, where CARD could have gone later": lambda s, p, c, r: (
        s.takes(c, target=p, onto="") and s.rival(r)
    ),
    "buries CARD in PILE under CARD": lambda s, o, p, c: (
        s.buries(o, c, p) and not all(s.moves(s.then, o, source=p).count(m) for m in s.wanted(o, p))
    ),
    "buries CARD, which a foundation needs next, under CARD in PILE": lambda s, o, c, p: (
        s.buries(o, c, p) and s.now.homes_for(o)
    ),
    "uses the place on CARD in PILE for CARD": lambda s, o, p, c: s.takes(c, target=p, onto=o),
    "spends a free cell on CARD": lambda s, c: s.takes(c) and s.room("cell", True),
    "spends the last free cell on CARD": lambda s, c: s.takes(c) and s.room("cell", False),
    "spends the space in PILE on CARD": lambda s, p, c: (
        s.takes(c, target=p) and s.room("tableau", True)
    ),
    "spends the last space, PILE, on CARD": lambda s, p, c: (
        s.takes(c, target=p) and s.room("tableau", False)
    ),
    "takes CARD out of the waste, so that the draws no longer bring up CARD": lambda s, c, o: (
        s.takes(c, "w") and could_come_up(s.now, o) and not comes_up(s.then, o)
    ),
    "sends CARD home, though CARD may need it to lie on": Scene.takes_base_home,
    "sends CARD home, though an unseen card may need it to lie on": lambda s, c: any(
        s.takes_base_home(c, other) for other in s.unseen()
    ),
    "passes over CARD, which the draws will not bring up again": lambda s, c: (
        s.move.action and top(s.now, "w") == c and not comes_up(s.then, c)
    ),
    "leaves CARD no way onto CARD": lambda s, c, o: (
        s.moves(s.now, c, onto=o) and not s.moves(s.then, c, onto=o)
    ),
    "puts CARD on CARD, the only place in sight for CARD from PILE": lambda s, c, o, r, p: (
        s.takes(c, onto=o) and r in s.then.piles[p] and s.loses_its_place(r)
    ),
    "uses up the place on CARD for CARD, though an unseen card may need it": lambda s, o, c: (
        s.takes(c, onto=o) and any(map(s.loses_its_place, s.unseen()))
    ),
    "uses up the place on CARD to empty PILE, with no card to put there": lambda s, o, p: (
        s.takes(s.move.card, p, onto=o)
        and not s.then.piles[p]
        and not any(
            move.target == p and (s.role(move.source) != "tableau" or s.beneath(s.then, move))
            for move in legal_moves(s.then)
        )
    ),
    "spends a free cell on CARD, though CARD needs one": lambda s, c, r: s.spends("cell", c, r),
    "spends a space on CARD, though CARD needs one": lambda s, c, r: s.spends("tableau", c, r),
    "opens PILE, with COUNT cards face down, before PILE, with COUNT": lambda s, p, n, o, more: (
        s.turns_up(p)
        and s.face_down(p) == n < more == s.face_down(o)
        and o in [move.source for move in s.better]
    ),
    "opens a deeper pile, with COUNT cards face down in PILE against COUNT in PILE": (
        lambda s, n, p, fewer, o: (
            s.turns_up(p)
            and s.instead.turns_up(o)
            and s.face_down(p) == n > fewer == s.face_down(o)
        )
    ),
    "leads in COUNT moves to a new card in PILE, a deeper pile": lambda s, n, p: (
        s.turns_up(p, n) and s.face_down(p) > s.face_down(s.instead.source)
    ),
    "spends CARD on CARD, which leaves CARD in PILE only COUNT partners": lambda s, c, o, r, p, n: (
        s.takes_pair(c, o) and s.partners(s.now, r, p) > s.partners(s.then, r, p) == n
    ),
    "moves CARD before a free look at the stock's COUNT unseen cards": lambda s, c, n: (
        s.takes(c) and s.skips_look(n)
    ),
    "does so before a free look at the stock's COUNT unseen cards": Scene.skips_look,
}
BLANKS = {
    "CARDS": f"({CARD}(?:, {CARD})*)",
    "CARD": f"({CARD})",
    "COUNT": r"(\d+)",
    "PILES": "(.+)",
    "PILE": r"(the [^,]+?|\w+(?: \(.+?\))?)",
}
PATTERNS = {
    clause: re.compile(
        re.sub("|".join(BLANKS), lambda word: BLANKS[word[0]], clause)
        .replace(" cards", " cards?")
        .replace(" partners", " partners?")
    )
    for clause in CLAUSES
}


def meaning(blank, text, variant):
    if blank == "CARDS":
        return [CARDS[each] for each in text.split(", ")]
    if blank in ("CARD", "COUNT"):
        return CARDS[text] if blank == "CARD" else int(text)
    titled = [name for name, kind in variant.kinds.items() if text == f"the {title_of(kind)}"]
    if blank == "PILES":
        return titled or [meaning("PILE", each, variant) for each in text.split(", ")]
    (pile,) = titled or text.split()[:1]
    return pile


def holds(part, scene):
    """Return the clause that the words are, and whether it is true of the scene."""
    clause = max((each for each in CLAUSES if PATTERNS[each].fullmatch(part)), key=len)
    blanks = re.findall("|".join(BLANKS), clause)
    texts = PATTERNS[clause].fullmatch(part).groups()
    values = [meaning(*pair, scene.variant) for pair in zip(blanks, texts, strict=True)]
    return clause, CLAUSES[clause](scene, *values)


def check(words, scene, heard):
    seen = {card for pile in scene.view.piles.values() for card in pile}
    assert {CARDS[name] for name in re.findall(CARD, words)} <= seen, words
    for part in words.split(", and "):
        clause, is_true = holds(part, scene)
        assert is_true, f"{scene.move} {part}\n{scene.now.piles}"
        heard[clause] += 1
        # The better move is credited with nothing that the played one did too.
        if scene.instead and "COUNT moves" not in clause and "deeper" not in clause:
            assert not holds(part, scene.instead)[1], f"{scene.instead.move} too {part}"


def seen_after(view, world, move):
    seen = view.copy()
    make_seen(seen, world.copy(), move)
    return seen


def check_comparison(view, world, played, line, heard):
    words, kind = why_worse(view, played, line), kind_of_fault(view, played, line)
    worse = Scene(view, world, [played], seen_after(view, world, played), line)
    better = Scene(view, world, line, seen_after(view, world, line[0]))
    better.instead = worse
    fault, *merits = re.split(f"(?:, while|;) {line[0]} ", words)
    assert (kind == "other") == fault.startswith("no simple reason") == ("evaluation" in words)
    if kind != "other":
        check(fault.removeprefix("it "), worse, heard)
    for merit in merits:
        check(merit, better, heard)
    heard[kind] += 1


def check_game(start, moves, count, heard):
    """At some moves of a game: its own line, and another move against it."""
    chance = random.Random(len(moves))
    views = list(views_along(start, moves))
    worlds = list(accumulate(moves, after, initial=start))
    some = chance.sample(range(len(moves)), min(count, len(moves)))
    for at in sorted({*some, len(moves) - 1} - {-1}):
        view, world, line = views[at], worlds[at], moves[at : at + 40]
        merit = reason_for(view, line)
        check(merit, Scene(view, world, line, views[at + 1]), heard)
        others = [move for move in legal_moves(world) if move != line[0]]
        rare = [move for move in others if move.action or move.source in ("w", "c")]
        for played in rare[:3] + chance.sample(others, len(others[:1])):
            check_comparison(view, world, played, line, heard)
            if played in rare:
                scene = Scene(view, world, [played], seen_after(view, world, played))
                check(reason_for(view, [played]), scene, heard)


def check_random_play(variant, seed, length, count, heard):
    start = from_seed(variant, str(seed))
    check_game(start, list(random_play(start.copy(), seed, length)), count, heard)


def check_rare_clauses(heard):
    for line in ("AD-f2", "t1-f4 AD-f2", "3D-4D"):
        card = line.split()[-1][:2]
        piles = {"c": card, "r1": "5C 9H", "t1": "KS AS", "t3": "4D"}
        played = sheet_of(position_text("backbone", "s", **piles) + line)
        check_game(played.sheet.start, played.moves, 3, heard)
    # With A♦ gone, the next pass brings up 7♣ and 5♠, and no longer A♥.
    talon = {"w": "9C 8C 7C AD", "s": "5S AH 5C", "t1": "KS"}
    check_open("klondike", "t1", talon, "AD@w-f2", "draw redeal draw draw AH@w-f3", heard)
    # 7♣ needs the last six, which the five would cover.
    sixes = {"f": "6C", "t1": "7C", "t2": "4C", "t3": "5D"}
    check_open("black-hole", "f", sixes, "5D@t3-f", "7C@t1-f", heard)
    reserve = {"f1": "5C", "r": "KD", "t1": "9H", "t2": "TS"}
    check_open("canfield", "s", reserve, "draw", "9H@t1-t2", heard)
    twins = {"t1": "AS", "t2": "AH", "t3": "AH", "t4": "AD"}
    check_open(game_from_source(RANK_PAIRS), "t4", twins, "AS@t1-t2", "AS@t1-t3", heard)
    row = {f"t{n}": f"{rank}S" for n, rank in enumerate("KKQQ9977", 2)} | {"t1": "2H 5D"}
    check_open("spider", "s", row, "QS@t4-t2", "5D@t1-t10 draw", heard)
    check_open("golf", "s", {"t1": "5C", "t2": "6C"}, "draw", "5C@t1-f", heard)
    check_open("aces-up", "s", {"t1": "KS 5H", "t2": "9H"}, "5H@t1-t3", "5H@t1-f", heard)
    six = {"f1": "AC", "f2": "2C", "f3": "3C", "f4": "4C", "t1": "KS", "s": "6H"}
    check_open("calculation", "s", six, "6H@s-t1", "6H@s-t2", heard)
    clubs = {"t1": "2C", "t2": "3C", "t4": "4C"}
    check_open("gaps", "t52", clubs, "2C@t1-t14", "4C@t4-t3", heard)
    for played in ("TD@t3-t7", "AS@t7-f4"):
        check_against_a_draw(GREEDY.partition(played)[0], played, heard)
    check_against_a_draw(GREEDY, "3S@w-f4", heard)
    fours = position_text("klondike", "s", f2="AD 2D 3D", t1="4D", t2="KS", t3="QH")
    check_against_a_draw(fours, "4D@t1-f2", heard)


def view_of(record):
    played = sheet_of(record)
    *_earlier, view = views_along(played.sheet.start, played.moves)
    return view, played.position


def move_of(word):
    return Move(*re.split("[@-]", word)) if "@" in word else Move(action=word)


def check_against_a_draw(record, played, heard):
    check_comparison(*view_of(record), move_of(played), [DRAW], heard)


def check_open(game, rest, piles, played, better, heard):
    """In a position with every card known, of which the others lie at the bottom of `rest`."""
    world = Position(variant_of(game))
    world.piles |= {name: cards.split() for name, cards in piles.items()}
    others = Counter(world.variant.rules.pack) - Counter(chain(*world.piles.values()))
    world.piles[rest][:0] = sorted(others.elements())
    played, *line = map(move_of, (played, *better.split()))
    check_comparison(world, world, played, line, heard)
    check(reason_for(world, line), Scene(world, world, line, world), heard)


def test_every_clause_is_true():
    heard = Counter()
    for game in GAMES:
        played = sheet_of((FIXTURES / "won" / f"{game}.txt").read_bytes())
        check_game(played.sheet.start, played.moves, 60, heard)
        check_random_play(variant_of(game), 0, 150, 20, heard)
    check_rare_clauses(heard)
    for seed in range(FILES):
        text = random_rules(seed)
        try:
            check_random_play(variant_of(game_from_source(text)), seed, 40, 8, heard)
        except Exception as error:
            error.add_note(f"# seed {seed}\n{text}")
            raise
    assert {*CLAUSES, *get_args(MistakeKind)} - heard.keys() == set()


def board_of(text):
    return sheet_of(text).board()


def test_a_reason_uses_the_games_own_words():
    board = board_of(position_text("backbone", "s", c="AD", r1="5C 9H", r2="7S"))
    move = parse_move(board, "AD-f2")
    assert reason_for(first_view(board._position), [move]) == (
        "sends A♦ home, and frees the coccyx, which unlocks the backbone"
    )


def test_the_wrong_ten_gives_up_the_deeper_pile():
    view, _world = view_of(TWO_TENS)
    assert why_worse(view, move_of("TH@t4-t5"), [move_of("TD@t7-t5")]) == (
        "it puts 10♥ on J♠, where 10♦ could go, while TD@t7-t5 opens a deeper pile, "
        "with 6 cards face down in t7 against 3 in t4"
    )


def test_a_three_sent_home_leaves_a_two_with_no_place():
    view, _world = view_of(GREEDY)
    assert why_worse(view, move_of("3S@w-f4"), [DRAW]) == (
        "it sends 3♠ home, though 2♦ may need it to lie on, "
        "and does so before a free look at the stock's 21 unseen cards"
    )


def test_a_card_is_passed_over_though_its_twin_shows_where_it_cannot_move():
    view, _world = view_of("game: first-and-last\nseed: 2\n\n9H@t7-f1 draw")
    assert why_worse(view, DRAW, [move_of("7C@t4-f2")]).startswith("it passes over 7♣")


def test_a_look_is_not_free_if_the_next_pass_will_differ():
    view, _world = view_of(TWO_TENS)  # The waste holds seven cards, and a draw turns three.
    assert kind_of_fault(view, move_of("TH@t4-t5"), [DRAW]) == "place-taken"


def test_the_losing_move_has_a_reason():
    found = analyze(board_of((FIXTURES / "lost/mill.txt").read_bytes()))
    assert found.reason.startswith(f"it buries J♥ in t2 under 10♥, while {found.better_move} ")
    assert analyze(Board("mill", seed=6)).reason is None
