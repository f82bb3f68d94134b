"""A `.pso` file. It holds the last position and the history, so the deal is found by undoing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....engine.cards import RANKS
from ....engine.dealing.numbered_deals import PYSOL_ODD_DEAL
from ....engine.referee.variant import variant_of
from ....engine.translation import _, quote
from ...errors import RecordError
from ...records.text.other_programs import is_pysolfc_save
from ..saves.packing import check_size
from ..saves.saved_game import (
    ForeignSave,
    Piles,
    Snapshot,
    check_length,
    damaged,
    no_such_game,
    title_of,
)
from .games import GAMES, name_of
from .pickles import PickleError, Pickles, StandIn

PROGRAM = "PySolFC"

_MOST_ID = 10**9
_MOST_ACTS = 500_000  # the small steps of a whole history; a redeal of Crescent makes 200
_MICROSOFT = 1 << 1000  # set in the number of a deal that was asked for as Microsoft's
_HIGHEST_SEED = 10**20

_TURNS_A_CARD = ("AFlipMove", "ASingleFlipMove")
_MOVES_NO_CARD = ("AUpdateStackMove", "ASaveSeedMove", "ASaveStateMove")
_REDEAL = "ANextRoundMove"


class _Card(NamedTuple):
    name: str
    is_face_up: bool

    def turned(self) -> _Card:
        return _Card(self.name, not self.is_face_up)


def read_pysolfc_save(data: bytes) -> ForeignSave:
    check_size(data)
    if not is_pysolfc_save(data):
        raise RecordError(
            "syntax", _("this is not a game saved by {program}").format(program=PROGRAM)
        )
    try:
        return _read(Pickles(data))
    except PickleError as error:
        raise damaged(PROGRAM, str(error)) from None


def _read(pickles: Pickles) -> ForeignSave:
    _skip(pickles, 3)  # the program's name, and its version twice
    is_bookmark = _number(pickles.next(), 2) == 2
    _skip(pickles, 1)  # the version of the game's rules
    game_id = _number(pickles.next(), _MOST_ID)
    title = title_of(PROGRAM, name_of(game_id))
    if game_id not in GAMES:
        raise no_such_game(title)
    game = GAMES[game_id]
    seed = pickles.next()
    _skip(pickles, 1)  # the state of the random numbers
    names, size = game.pile_names(), len(variant_of(game.game).rules.pack)
    if _number(pickles.next(), _MOST_ID) != len(names):
        raise PickleError(_("its piles are not those of {title}").format(title=title))
    piles = [list(_pile(pickles, game.suits, size)) for _name in names]
    if sum(map(len, piles)) != size:
        raise PickleError(_("its piles are not those of {title}").format(title=title))
    _skip(pickles, 2 if is_bookmark else 4)  # the round, whether it is over, and notes on the save

    def table() -> Piles:
        theirs = ([card.name for card in pile] for pile in piles)
        return game.as_ours(dict(zip(names, theirs, strict=True)))

    history = []
    for acts in reversed(_played(pickles.next())):
        history.append(Snapshot(table(), sum(act.name == _REDEAL for act in acts)))
        for act in reversed(acts):
            _undo(act, piles, game.suits)
    face_down = {
        name: max((at for at, card in enumerate(pile, 1) if not card.is_face_up), default=0)
        for name, pile in zip(names, piles, strict=True)
    }
    return ForeignSave(
        title,
        game.counterparts(),
        table(),
        face_down,
        history[::-1],
        _seeds(seed),
        difference=game.difference(sum(each.redeals or 0 for each in history)),
    )


def _skip(pickles: Pickles, count: int) -> None:
    for _each in range(count):
        pickles.next()


def _number(value: object, most: int) -> int:
    if not isinstance(value, int) or not 0 <= value <= most:
        raise PickleError(_("a number is missing, or out of range"))
    return int(value)


def _pile(pickles: Pickles, suits: str, size: int) -> Iterator[_Card]:
    for _each in range(_number(pickles.next(), size)):
        name = _name(_number(pickles.next(), size - 1), suits)
        yield _Card(name, bool(_number(pickles.next(), 1)))


def _name(card_id: int, suits: str) -> str:
    suit, rank = divmod(card_id, len(RANKS))
    return RANKS[rank] + suits[suit % len(suits)]


def _seeds(seed: object) -> list[str]:
    if not isinstance(seed, int) or not 0 < (number := seed & ~_MICROSOFT) <= _HIGHEST_SEED:
        return []
    return [seed for seed in (f"ms:{number}", f"pysol:{number}") if seed != str(PYSOL_ODD_DEAL)]


def _played(moves: object) -> Sequence[Sequence[StandIn]]:
    """Return the steps that were not undone, each as a list of PySolFC's small ones."""
    fields = moves.fields if isinstance(moves, StandIn) else {}
    history = fields.get("history")
    if not isinstance(history, list):
        raise PickleError(_("it has no history"))
    played = history[: _number(fields.get("index"), len(history))]
    check_length(len(played))
    if not all(isinstance(acts, list) for acts in played):
        raise PickleError(_("it has no history"))
    if sum(map(len, played)) > _MOST_ACTS:
        raise PickleError(_("it holds too many objects"))
    if not all(isinstance(act, StandIn) for acts in played for act in acts):
        raise PickleError(_("it has no history"))
    return played


def _undo(act: StandIn, piles: list[list[_Card]], suits: str) -> None:
    def pile(field: str, least: int = 0) -> list[_Card]:
        found = piles[_number(act.fields.get(field), len(piles) - 1)]
        if len(found) < least:
            raise PickleError(_("its history does not lead to its position"))
        return found

    if act.name in _TURNS_A_CARD:
        cards = pile("stack_id", 1)
        cards[-1] = cards[-1].turned()
    elif act.name == "AMoveMove":
        count = _number(act.fields.get("ncards"), _MOST_ID)
        cards = pile("to_stack_id", count)
        moved = [cards.pop() for _each in range(count)]
        pile("from_stack_id").extend(reversed(moved))
    elif act.name == "AFlipAndMoveMove":
        pile("from_stack_id").append(pile("to_stack_id", 1).pop().turned())
    elif act.name == "ATurnStackMove":
        cards = pile("to_stack_id")
        moved = [cards.pop().turned() for _each in range(len(cards))]
        pile("from_stack_id").extend(moved)
    elif act.name == "AShuffleStackMove":
        cards, ids = pile("stack_id"), act.fields.get("card_ids")
        ids = ids if isinstance(ids, list) and len(ids) == len(cards) else []
        order = [_name(_number(each, _MOST_ID), suits) for each in ids]
        if sorted(order) != sorted(card.name for card in cards):
            raise PickleError(_("its history does not lead to its position"))
        places = {name: at for at, name in enumerate(order)}
        cards.sort(key=lambda card: places[card.name])
    elif act.name not in (_REDEAL, *_MOVES_NO_CARD):
        raise PickleError(_("its history has an unknown step, {name}").format(name=quote(act.name)))
