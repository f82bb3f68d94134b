"""A game in progress, as programs see it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import referee
from .cards import ONE_PACK, UNKNOWN
from .dealing.shuffle import seed_text
from .dealing.start import from_seed, random_seed, read_seed
from .errors import IllegalMoveError
from .moves import ACTIONS, DRAW, REDEAL, Move
from .pictured import Pictured
from .referee.history import History
from .referee.legality import free_cards
from .referee.position import Position
from .referee.short_forms import resolve
from .referee.unknown import as_kept, bare, names_of, shuffle_names, waiting
from .referee.variant import variant_of
from .rule_file import AnyGame, RuleFile, name_or_game
from .rules.piles import STOCK
from .translation import _, quote
from .view import View

if TYPE_CHECKING:
    from random import Random

    from .drawing.scene import Scene


class _Snapshot(NamedTuple):
    moves: tuple[Move, ...]
    position: Position


class PileState(NamedTuple):
    """One pile as it lies now. Cards are counted from the bottom, from 0."""

    cards: tuple[str, ...]  # Hidden cards are here too, as in `Board.piles`.
    role: str  # It is `foundation`, `tableau`, `cell`, `reserve`, `stock` or `waste`.
    face_down: tuple[int, ...]  # These are the indexes of the cards that do not show.
    free: int  # So many cards from the top show, and could each be lifted with those on it.
    is_covered: bool  # Cards of other piles lie over it, as in Pyramid.


class CardToName(NamedTuple):
    """An unknown card that the last move turned up."""

    pile: str
    is_covered: bool  # Another card of the same draw lies on it, so `??` may pass over it.


class Board(Pictured):
    """A deal and the moves played on it. A card is its two-letter name, such as `TH`."""

    _has_unknown = False
    # This is set where the player has seen more at the start than shows.
    _first_view: Position | None = None
    # These are the views of the game's first so many positions. None of them is ever changed.
    _kept_views: list[Position] | None = None
    # These are the keys of the game's first so many positions.
    _kept_keys: list[str] | None = None

    def __init__(
        self,
        game: AnyGame,
        seed: str | int | None = None,
        rules: Mapping[str, int | str] | None = None,
    ) -> None:
        """Deal a game, given by its name, its rule file's path, or a `RuleFile`.

        With no seed, one is picked. Options left out keep their defaults.
        """
        variant = variant_of(name_or_game(game), rules)
        seed = read_seed(variant, random_seed() if seed is None else seed_text(seed))
        start = from_seed(variant, seed)
        self._set_up(start, seed, (), start)

    @classmethod
    def _at(
        cls,
        start: Position,
        seed: str | None,
        moves: Sequence[Move],
        end: Position,
        first_view: Position | None = None,
    ) -> Board:
        """Make a board from legal moves that lead to `end`. No given position is ever changed."""
        board = cls.__new__(cls)
        board._set_up(start, seed, moves, end)
        board._first_view = first_view
        return board

    def _set_up(
        self, start: Position, seed: str | None, moves: Sequence[Move], end: Position
    ) -> None:
        self._start = start
        self._seed = seed
        self._has_unknown = seed is None and start.has_unknown()
        self._played: History | _Snapshot = _Snapshot(tuple(moves), end)

    @property
    def _history(self) -> History:
        """The history is built on first use, since many boards are only looked at."""
        if isinstance(self._played, _Snapshot):
            self._played = History(self._start, self._played.moves)
        return self._played

    @property
    def _position(self) -> Position:
        return self._played.position

    def _start_as_played(self) -> Position:
        """Return the first position, from which the bare moves shuffle just as they did."""
        start = self._start.copy()
        start.shuffles = self._position.shuffles
        return start

    def _views(self) -> list[Position]:
        """Return what the player knew before the first move and after each, for reading only."""
        return self._views_so_far().copy()

    def _views_so_far(self) -> list[Position]:
        from .unseen.views import first_view, make_seen

        if self._kept_views is None:
            first = self._start if self._has_unknown else self._first_view
            self._kept_views = [first or first_view(self._start)]
        views, moves = self._kept_views, self._played.moves
        if (done := len(views) - 1) < len(moves):
            world = self._history.at(done) if done else self._start.copy()
            for move in moves[done:]:
                if self._has_unknown:  # The position is then what the player knows.
                    referee.make(world, move)
                    views.append(world.copy())
                else:
                    views.append(views[-1].copy())
                    make_seen(views[-1], world, move)
        return views

    def view(self) -> View:
        """Return what the player knows now, and nothing else."""
        return View._of(self._position if self._has_unknown else self._views_so_far()[-1])

    @classmethod
    def sample(cls, view: View, seed: str | int | Random | None = None) -> Board:
        """Return a full board that looks like this view, with no move played.

        One seed always gives one board. A `Random` is drawn from, so each call gives another.
        """
        from random import Random

        from .unseen.naming import ask_for_names
        from .unseen.views import sample

        if not isinstance(view, View):
            raise TypeError(f"sample takes a View, from Board.view(), not {type(view).__name__}")
        ask_for_names(view._position)
        if not isinstance(seed, Random):
            seed = Random(None if seed is None else seed_text(seed))
        world = sample(view._position, seed)
        return cls._at(world, None, (), world, view._position)

    @property
    def has_unknown_cards(self) -> bool:
        """Whether the deal was given with `??` in it, so that only fair searches can be made."""
        return self._has_unknown

    @property
    def waiting(self) -> tuple[str, ...]:
        """The piles where a card has turned up that must be named before play goes on."""
        return waiting(self._position) if self._has_unknown else ()

    @property
    def to_name(self) -> list[CardToName]:
        """The cards that wait for their names, in the order that `name_cards` takes them."""
        if not (self.waiting and (moves := self._played.moves)):
            return []
        from .unseen.naming import still_to_name

        shown = still_to_name(self._history.at(len(moves) - 1), moves[-1])
        return [CardToName(card.pile, card.is_covered) for card in shown]

    def _ask_for_cards(self) -> None:
        """Raise `UnnamedCardError` if any card waits to be named."""
        if self._has_unknown:
            from .unseen.naming import ask_for_names

            ask_for_names(self._position)

    def __repr__(self) -> str:
        moves = len(self._played.moves)
        return f"<Board {self.game} seed={self.seed!r} moves={moves} {self.status}>"

    def _scene(self) -> Scene:
        from .drawing.marks import needs_before
        from .drawing.scene import Scene

        moves = self._played.moves
        last = moves[-1] if moves else None
        before = self._history.at(len(moves) - 1) if needs_before(self._position, last) else None
        return Scene(self._position, self._seed, len(moves), last, before=before)

    def __eq__(self, other: object) -> bool:
        """Boards are equal if they have the same game, rules, deal and moves, whatever the seed."""
        if not isinstance(other, Board):
            return NotImplemented
        return (
            len(self._played.moves) == len(other._played.moves)
            and self.played() == other.played()
            and self._deal() == other._deal()
        )

    def __hash__(self) -> int:
        """Only the deal counts, so a board that is a key of a dict is still found after a move."""
        from .position_key import position_key

        return hash(position_key(self._start))

    def _deal(self) -> tuple[object, ...]:
        """Return the game, its options, the first position, and what the player knew of that."""
        from .position_key import position_key
        from .unseen.views import first_view

        start = self._start
        known = start if self._has_unknown else self._first_view or first_view(start)
        return start.variant.game, self.rules, position_key(start), position_key(known)

    def __getstate__(self) -> dict[str, Any]:
        """Give `pickle` and `copy` a state that shares no history with this board."""
        played = _Snapshot(tuple(self._played.moves), self._position.copy())
        return {**vars(self), "_played": played, "_kept_views": None, "_kept_keys": None}

    @property
    def game(self) -> str:
        """The game's name. A user's game may have a shipped one's: see `own_rules`."""
        return self._start.variant.game.name

    @property
    def own_rules(self) -> bool:
        """Whether the game is a user's."""
        return not self._start.variant.game.is_shipped

    @property
    def rule_file(self) -> RuleFile | None:
        """The rule file of a user's game, or None for a shipped game."""
        return RuleFile._of(self._start.variant.game) if self.own_rules else None

    @property
    def seed(self) -> str | None:
        """The deal's seed, or None for a game that began from a pack or a position."""
        return self._seed

    @property
    def rules(self) -> dict[str, int | str]:
        """Every option, with its value."""
        return dict(self._start.variant.options)

    @property
    def piles(self) -> dict[str, list[str]]:
        """A copy of every pile, bottom card first, hidden cards too; an unknown one is `??`."""
        return self._position.copy().piles

    def pile(self, name: str) -> PileState:
        """Describe one pile. A name that is not in `piles` raises `KeyError`."""
        position = self._position
        cards = position.piles[name]
        free = min(len(free_cards(position, name)), len(cards) - position.hidden(name))
        face_down = tuple(position.hidden_depths(name))
        role = position.variant.roles[name]
        return PileState(tuple(cards), role, face_down, free, position.is_covered(name))

    @property
    def face_down(self) -> dict[str, int]:
        """For each pile that hides cards, the height of its topmost hidden card."""
        return self._position.face_down()

    @property
    def face_up_beneath(self) -> dict[str, list[int]]:
        """For each pile, the indexes of any cards that show beneath a hidden one."""
        return self._position.face_up_beneath()

    @property
    def redeals_left(self) -> int | None:
        """The number of redeals left, or None when they are unlimited."""
        return self._position.redeals_left

    @property
    def cards_home(self) -> int:
        """The number of cards on the foundations."""
        return self._position.cards_home()

    @property
    def status(self) -> referee.Status:
        """Whether the game is `playing`, `won` or `stuck`."""
        return referee.status(self._position)

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that are legal however any unknown cards lie. While a card waits, none is."""
        if self._has_unknown and self.waiting:
            return []
        return referee.legal_moves(self._played.position)

    @property
    def next_draw(self) -> Move | None:
        """A draw, or the redeal once the stock is out. It need not be legal.

        It is None in a game that has no draw.
        """
        actions = self._start.variant.actions
        if DRAW.action not in actions:
            return None
        return REDEAL if REDEAL.action in actions and not self._position.piles[STOCK] else DRAW

    @property
    def move_stack(self) -> list[Move]:
        """A copy of the moves played so far."""
        moves = self._played.moves
        return list(
            map(bare, moves) if self._has_unknown or self._start.variant.shuffles else moves
        )

    @property
    def name_stack(self) -> list[tuple[str, ...]]:
        """For each move played, the names given to the unknown cards that it turned up."""
        return list(map(names_of, self._played.moves))

    def played(self, start: int = 0) -> list[tuple[Move, tuple[str, ...]]]:
        """Return the moves from this index on, each with its names. Earlier ones cost no time."""
        return [(bare(move), names_of(move)) for move in self._played.moves[start:]]

    def key(self) -> Hashable:
        """Return a key that is equal exactly for the same position under the same rules."""
        from .position_key import position_key

        return position_key(self._position)

    def is_repetition(self, count: int = 2) -> bool:
        """Whether this position has now arisen at least so many times in the game, by its `key`."""
        from .position_key import position_key

        if self._kept_keys is None:
            self._kept_keys = [position_key(self._start)]
        keys, moves = self._kept_keys, self._played.moves
        if len(keys) < len(moves):
            position = self._history.at(len(keys) - 1)
            for move in moves[len(keys) - 1 : -1]:
                referee.make(position, move)
                keys.append(position_key(position))
        if len(keys) == len(moves):
            keys.append(position_key(self._position))
        return keys.count(keys[-1]) >= count

    def is_legal(self, move: Move) -> bool:
        """Whether the move may be played now. Like `push`, it raises `TypeError` for text."""
        if not isinstance(move, tuple):  # A plain tuple is equal to the `Move` of its fields.
            raise _not_a_move("is_legal")
        return move in self.legal_moves

    def push(self, move: Move, *cards: str) -> None:
        """Play a move, and name the cards that it turns up, if they are unknown.

        After a redeal that shuffles, the names decide the order of the cards.
        An illegal move, or a name that cannot be, raises `IllegalMoveError` and changes nothing.
        """
        played = self._played
        is_plain = type(move) is Move and not cards and not self._has_unknown
        if is_plain and type(played) is History and referee.is_legal(played.position, move):
            played.push(move)
            return
        self._check_names(move)
        cards = cards or shuffle_names(move)
        if cards or self._has_unknown:
            self._history.push(self._named(move, cards))
        else:
            resolve(self._position, move)
            self._history.push(bare(move))

    def name_cards(self, *cards: str) -> None:
        """Name cards that the last move turned up, after any that have been named already."""
        if not self._played.moves:
            raise IllegalMoveError(_("a card is named after the move that turned it up"))
        last = self._played.moves[-1]
        self.pop()
        try:
            last = self._named(last, (*names_of(last), *cards))
        finally:
            self._history.push(last)

    def _named(self, move: Move, cards: Sequence[str]) -> Move:
        from .unseen.hindsight import first_disproved
        from .unseen.naming import with_names

        for card in cards:
            if card != UNKNOWN and card not in ONE_PACK:
                reason = _("{text} is not a card's name, such as TH")
                raise IllegalMoveError(reason.format(text=quote(str(card))))
        self._ask_for_cards()
        resolve(self._position.hopeful(), move)
        move = with_names(self._position, move, cards)
        if not self._has_unknown:
            return as_kept(move, has_unknown=False)
        if self._start.variant.looks_at_hidden_cards and (
            found := first_disproved(self._start, [*self._played.moves, move])
        ):
            reason = _("with these cards, move {number} is illegal: {reason}")
            raise IllegalMoveError(reason.format(number=found[0] + 1, reason=found[1]))
        return move

    def pop(self) -> Move:
        """Take back the last move and return it. With no move played, raise `IndexError`."""
        move = self._history.pop()
        if self._kept_views:
            del self._kept_views[len(self._played.moves) + 1 :]
        if self._kept_keys:
            del self._kept_keys[len(self._played.moves) + 1 :]
        return bare(move)

    def copy(self) -> Board:
        twin = Board._at(self._start, self._seed, (), self._start, self._first_view)
        twin._played = self._history.copy()
        twin._kept_views = self._kept_views and self._kept_views.copy()
        twin._kept_keys = self._kept_keys and self._kept_keys.copy()
        return twin

    def _check_names(self, move: Move) -> None:
        if not isinstance(move, Move):
            raise _not_a_move("push")
        if move.action:
            known = move in ACTIONS
        else:
            known = move.card in ONE_PACK and {move.source, move.target} <= self._start.piles.keys()
        if not known:
            reason = _("{move} is not a move of {game}")
            raise IllegalMoveError(reason.format(move=quote(str(move)), game=self.game))


def _not_a_move(method: str) -> TypeError:
    return TypeError(f"{method} takes a Move; patience.formats.parse_move reads one from text")


def require_board(board: object) -> None:
    """Raise `TypeError` for anything but a board, such as a `View`."""
    if not isinstance(board, Board):
        raise TypeError(f"this function takes a Board, not {type(board).__name__}")
