"""The legal moves that lead from a position to the next table of a save."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ....engine.cards import RANKS
from ....engine.dealing.start import from_piles
from ....engine.errors import IllegalMoveError
from ....engine.moves import ACTIONS, REDEAL, Move
from ....engine.referee import after, card_moves, objection
from ....engine.referee.position import Position
from ....engine.referee.refusals import explain
from ....engine.referee.variant import Variant
from ....engine.rules.piles import WASTE
from ....engine.unseen.naming import with_names
from ....engine.unseen.showing import is_shuffle, shown_by_shuffle
from ..fc_solve.supermoves import card_by_card
from .saved_game import HOME, Piles, Snapshot

_MOST_MOVES = 8  # One step may hold so many moves. A quick player makes two or three.
_MOST_TRIES = 150_000  # A whole game gets so many tries. A step usually takes under ten.
_MOST_TRIES_A_STEP = 5000


class _Table:
    """A snapshot as our game would have it."""

    def __init__(self, variant: Variant, piles: Piles) -> None:
        self.variant = variant
        homes = [list(cards) for name, cards in piles.items() if name.startswith(HOME)]
        self.piles = {
            name: list(piles.get(name, ()))
            for name in variant.kinds
            if name not in variant.foundations
        }
        suits = variant.leaving.full_suits if variant.leaving.is_automatic else {}
        for pile in map(self.piles.__getitem__, variant.tableau):
            while pile and pile[-len(suit := suits.get(pile[-1], [""])) :] == suit:
                homes.append(suit)
                del pile[-len(suit) :]
        self.homes = self._in_any_order(homes)

    def _in_any_order(self, homes: Sequence[list[str]]) -> list[list[str]]:
        """Sort the foundations, so that a card which crosses between two of them has not moved."""
        is_heap = not self.variant.leaving.keeps_order
        return sorted(sorted(pile) if is_heap else pile for pile in homes if pile)

    def differences(self, position: Position) -> list[str]:
        # Where whole piles move, a program may keep only their top cards.
        foot = -1 if position.lookups().moves_piles else 0
        piles = position.piles
        names = [name for name, cards in self.piles.items() if piles[name][foot:] != cards[foot:]]
        if self._in_any_order(position.row(self.variant.foundations)) != self.homes:
            names += self.variant.foundations
        return names


class StepFinder:
    """This finds the moves for each step of one game, and counts all its tries together."""

    def __init__(self) -> None:
        self.tries = 0

    def moves_to(self, start: Position, snapshot: Snapshot) -> list[Move] | None:
        """Return the fewest moves that lead to the snapshot, or None if none are found."""
        table = _Table(start.variant, snapshot.piles)

        def has_arrived(position: Position, line: list[Move]) -> bool:
            return snapshot.redeals in (None, line.count(REDEAL)) and not table.differences(
                position
            )

        if has_arrived(start, []):
            return []
        most = min(self.tries + _MOST_TRIES_A_STEP, _MOST_TRIES)
        queue: deque[tuple[Position, list[Move], int]] = deque([(start, [], 1)])
        seen = {start.key()}
        while queue and self.tries < most:
            position, line, depth = queue.popleft()
            for moves in _likely_moves(position, table):
                self.tries += 1
                reached = after(position, *moves)
                if has_arrived(reached, line + moves):
                    return line + moves
                if depth < _MOST_MOVES and (key := reached.key()) not in seen:
                    seen.add(key)
                    queue.append((reached, line + moves, depth + 1))
        return None


def _likely_moves(position: Position, table: _Table) -> Iterator[list[Move]]:
    """Yield the actions, and the moves between piles that are not yet as they should be."""
    for action in ACTIONS:
        if objection(position, action) is None:
            with suppress(IllegalMoveError):
                yield [with_names(position, action, _shuffled_order(position, action, table))]
    changed = table.differences(position)
    if WASTE in position.piles and WASTE not in changed:  # a card may be drawn and played
        changed.append(WASTE)
    for route in position.variant.rules.routes:  # a card's twin may have taken its place
        if not set(route.refill).isdisjoint(changed):
            changed += (name for name in route.sources if name not in changed)
    sources = [name for name in changed if name in position.variant.targets]
    yield from ([move] for move in card_moves(position, sources) if move.target in changed)
    for source, target, count in _shifts(position, table):
        if run := card_by_card(position, source, target, count):
            yield run


def _shuffled_order(position: Position, action: Move, table: _Table) -> list[str]:
    """Return the cards that a redeal shows, as the table has them, if it is one that shuffles."""
    if not is_shuffle(position, action):
        return []
    counts = Counter(each.pile for each in shown_by_shuffle(position))
    return [card for name, count in counts.items() for card in table.piles[name][-count:]]


def _shifts(position: Position, table: _Table) -> Iterator[tuple[str, str, int]]:
    """Yield the source, target and count of cards that seem to have gone from pile to pile."""
    piles = position.piles
    for source, left in table.piles.items():
        if gone := piles[source][len(left) :]:
            for target, cards in table.piles.items():
                if cards[len(piles[target]) :][: len(gone)] == gone:
                    yield source, target, len(gone)


def groups_sent_home(position: Position) -> list[Position]:
    """Return each position left when a pile's top cards, ascending in suit, go to a foundation."""
    found = []
    for source in position.variant.tableau:
        pile = position.piles[source]
        for foot in range(position.unturned.get(source, 0), len(pile) - 1):
            rank, suit = pile[foot][0], pile[foot][1]
            ascending = [each + suit for each in RANKS[RANKS.index(rank) :]]
            if pile[foot:] == ascending[: len(pile) - foot]:
                for home in position.homes_for(pile[foot]):
                    piles = {
                        **position.piles,
                        source: pile[:foot],
                        home: position.piles[home] + pile[foot:],
                    }
                    unturned = dict(position.unturned)
                    unturned[source] = min(unturned.get(source, 0), max(foot - 1, 0))
                    found.append(
                        from_piles(position.variant, piles, unturned, position.redeals_left, False)
                    )
    return found


def broken_rule(position: Position, snapshot: Snapshot) -> str | None:
    """Name the rule that a step breaks, if no legal moves make it and it looks like one move."""
    table, piles = _Table(position.variant, snapshot.piles), position.piles
    moves = [Move(piles[one][-count], one, two) for one, two, count in _shifts(position, table)]
    if len(moves) > 2:  # a row was dealt
        return None
    for home in position.variant.foundations:
        if piles[home] and piles[home] not in table.homes:
            moves += (
                Move(piles[home][-1], home, name)
                for name, cards in table.piles.items()
                if cards == [*piles[name], piles[home][-1]]
            )
    for move in moves:
        if (found := objection(position, move)) is not None:
            return f"{move}: {explain(position, move, found)}"
    return None
