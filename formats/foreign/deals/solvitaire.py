"""Solvitaire's deal: a JSON object of piles, which does not name its game."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ....engine.cards import RANKS, rank_after
from ....engine.dealing.reachable import face_up_deal, is_as_dealt
from ....engine.errors import DealError, PatienceError
from ....engine.games.register import all_games
from ....engine.referee.position import Position
from ....engine.referee.variant import Variant, variant_of
from ....engine.rules.game import Game
from ....engine.rules.piles import STOCK, WASTE
from ....engine.translation import _, either, quote
from ...errors import RecordError
from ...notation.cards import read_card
from ...records.heading import read_options
from ..asked import Asked
from ..converted import Converted
from ..fit import why_no_play_gives
from ..saves.following import laid_out
from ..saves.saved_game import HOME

_TABLEAU = "tableau piles"
_SEQUENCES, _ACCORDION = "sequences", "accordion"
_KEYS = (
    _TABLEAU,
    _SEQUENCES,
    _ACCORDION,
    "stock",
    "waste",
    "cells",
    "reserve",
    "foundations",
    "hole",
)
_NUMBERED_RANKS = {str(number): rank for number, rank in enumerate(RANKS, 1)}

Deal = dict[str, Any]


def read_solvitaire(text: str, asked: Asked) -> Iterator[Converted | RecordError]:
    for line, deal in _objects(text):
        try:
            yield _converted(deal, asked)
        except PatienceError as error:
            yield RecordError("syntax", str(error), line, 1)


def _objects(text: str) -> Iterator[tuple[int, Deal]]:
    """Yield each of the objects that follow one another in the text, with its first line."""
    decoder, at, line, start = json.JSONDecoder(), 0, 1, 0
    reason = _("this is not a deal in Solvitaire's JSON")
    if not text.strip():
        raise RecordError("syntax", reason)
    while opening := re.compile(r"\S").search(text, at):
        line, start = line + text.count("\n", start, opening.start()), opening.start()
        try:
            deal, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise RecordError("syntax", reason, error.lineno, error.colno) from None
        except (RecursionError, ValueError):
            deal = None
        if not isinstance(deal, dict):
            raise RecordError("syntax", reason, line, 1)
        yield line, deal


def _converted(deal: Deal, asked: Asked) -> Converted:
    for key in deal:
        if key not in _KEYS:
            raise DealError(_("no game of ours has a place for {key}").format(key=quote(key)))
    if not asked.game:
        raise DealError(_which_game(deal))
    variant = _variant(deal, asked.game, asked.rules)
    try:
        start, is_mirrored = _start(deal, variant)
    except DealError as error:
        reason = _("this board does not fit {game}: {cause}; --game names another")
        raise DealError(reason.format(game=variant.game.name, cause=error)) from None
    found = Converted(start)
    found.note_assumed_rules(asked)
    if is_mirrored:
        found.note(_("the piles are listed from the deepest, so the last of them is t1"))
    return found


def _which_game(deal: Deal) -> str:
    """Solvitaire plays many games of one shape, so even a deal that fits one of ours is refused."""
    fitting = []
    _piles_in(deal, _TABLEAU)  # a fault of form is not one of the game
    for game in all_games():
        with suppress(PatienceError):
            if is_as_dealt(_start(deal, _variant(deal, game, ""))[0]):
                fitting.append(game.name)
    reason = _("Solvitaire's deal does not name its game; add {flags}")
    return reason.format(flags=either([f"--game {name}" for name in fitting or ["GAME"]]))


def _variant(deal: Deal, game: Game, rules: str) -> Variant:
    """Solvitaire lists either every cell or none, so a list tells their number; so does a line."""
    keys = {"cells.piles": "cells", "tableau.piles": _ACCORDION}
    counts = {sets: len(_words(deal.get(key, []), key)) for sets, key in keys.items()}
    counted = {each.name: counts[each.sets] for each in game.options if counts.get(each.sets)}
    return variant_of(game, {**counted, **read_options(game, rules)})


def _start(deal: Deal, variant: Variant) -> tuple[Position, bool]:
    """Return the position, and whether its piles had to be taken from right to left."""
    columns = _columns(deal, variant)
    if len(columns) != len(variant.tableau):
        reason = _("its tableau piles number {found}, and the game's {needed}")
        raise DealError(reason.format(found=len(columns), needed=len(variant.tableau)))
    start = _position(deal, columns, variant)
    if face_up_deal(start):
        raise DealError(_("no card is face down; give each that is a small suit letter, as 7h"))
    if not (cause := why_no_play_gives(start)):
        return start, False
    with suppress(DealError):
        mirrored = _position(deal, columns[::-1], variant)
        if not why_no_play_gives(mirrored):
            return mirrored, True
    raise DealError(cause)


def _columns(deal: Deal, variant: Variant) -> list[list[str]]:
    """Return the tableau's piles, which Solvitaire keeps under a key for each kind of tableau."""
    own = _SEQUENCES if variant.has_gaps else _TABLEAU
    own = _ACCORDION if any(route.whole_pile for route in variant.rules.routes) else own
    for key in (_TABLEAU, _SEQUENCES, _ACCORDION):
        if key != own and deal.get(key):
            raise DealError(_("that game has no place for {key}").format(key=quote(key)))
    piles = _piles_in(deal, own)
    if own == _TABLEAU:
        return piles
    if own == _SEQUENCES and any(len(row) * len(piles) != len(variant.tableau) for row in piles):
        raise DealError(_("its rows must list every place, with an empty text for a gap"))
    gone = variant.rules.discards  # Solvitaire may write a gap as an ace.
    return [[word] if word and _card(word)[0] not in gone else [] for row in piles for word in row]


def _position(deal: Deal, columns: list[list[str]], variant: Variant) -> Position:
    tableau = dict(zip(variant.tableau, columns, strict=True))
    written = {**tableau, **_other_piles(deal, variant)}
    piles = {name: [_card(word) for word in words if word] for name, words in written.items()}
    homes = [_card(word) for pile in _piles_in(deal, "foundations") for word in pile]
    placed = Counter(homes + [card for pile in piles.values() for card in pile])
    # Solvitaire supplies the cards that a game starts its foundations with.
    for step in variant.rules.deal if not homes else ():
        for name, card in zip(step.piles, step.taken, strict=False):
            if placed[card] < variant.rules.pack.count(card) and not piles.get(HOME):
                piles[name] = [card, *piles.get(name, ())]
    for number, pile in enumerate(_foundations(homes)):
        piles[f"{HOME}{number}"] = pile[::-1] if variant.leaving.full_suits else pile
    # Solvitaire shows all of a reserve, and our rules say how it lies.
    face_down = {
        name: _face_down(tableau[name], name, variant)
        if name in tableau
        else min(variant.kinds[name].face_down, max(len(piles.get(name, ())) - 1, 0))
        for name in variant.turned
    }
    return laid_out(variant, piles, face_down)


def _other_piles(deal: Deal, variant: Variant) -> dict[str, list[str]]:
    stock, waste, cells, reserve = (
        _words(deal.get(key, []), key) for key in ("stock", "waste", "cells", "reserve")
    )
    piles = {STOCK: stock, WASTE: waste, HOME: _words([deal.get("hole", "")], "hole")}
    reserves = variant.rules.names("reserve")
    for letter, names, row in (
        ("c", variant.cells, [[word] for word in cells]),
        ("r", reserves, [reserve] if len(reserves) == 1 else [[word] for word in reserve]),
    ):
        for at, words in enumerate(row):
            piles[names[at] if at < len(names) else f"{letter}{at + 1}"] = words
    return piles


def _foundations(cards: list[str]) -> list[list[str]]:
    """Sort the cards of all the foundations, which are listed together, into their piles."""
    piles: list[list[str]] = []
    for card in cards:
        unfinished = (pile for pile in piles if len(pile) < len(RANKS))
        for pile in unfinished:
            if rank_after(pile[-1][0]) + pile[-1][1] == card:
                pile.append(card)
                break
        else:
            piles.append([card])
    return piles


def _face_down(words: list[str], name: str, variant: Variant) -> int:
    """Return how high the top face-down card lies."""
    rows = [row for row, word in enumerate(words, 1) if word[-1:].islower()]
    height = max(rows, default=0)
    if set(range(1, height)) - {*rows, *variant.kinds[name].face_up_rows}:
        raise DealError(_("a face-down card cannot lie on a face-up one"))
    return height


def _piles_in(deal: Deal, key: str) -> list[list[str]]:
    """The foundations may be one list of cards, or a list of piles as the tableau is."""
    piles = deal.get(key, [])
    if key != _TABLEAU and isinstance(piles, list) and all(isinstance(p, str) for p in piles):
        return [piles]
    return [_words(pile, key) for pile in (piles if isinstance(piles, list) else [piles])]


def _words(value: object, key: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
        raise DealError(
            _("{key} does not hold cards as Solvitaire lists them").format(key=quote(key))
        )
    return value


def _card(word: str) -> str:
    return read_card(_NUMBERED_RANKS.get(word[:-1], word[:-1]) + word[-1:])
