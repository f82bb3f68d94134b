"""MinimalKlondike's deck, of three digits a card, and its moves, of two letters each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ....engine.cards import RANKS, SUITS
from ....engine.dealing.start import from_pack, from_piles, from_seed
from ....engine.errors import DealError
from ....engine.moves import DRAW, REDEAL
from ....engine.referee.position import Position
from ....engine.referee.short_forms import Shorthand, Written
from ....engine.referee.variant import Variant, variant_of
from ....engine.rules.game import Game
from ....engine.rules.piles import STOCK, WASTE
from ....engine.translation import _, quote
from ...errors import RecordError
from ...records.heading import read_options
from ..asked import Asked
from ..converted import Converted
from ..fc_solve.lines import Line, pasted_lines
from .playing import below_tags, moves_apart, played

GAME = "klondike"

_FOUNDATION_SUITS = dict(zip("BCDE", "CDSH", strict=True))
_PILES = "FGHIJKL"
_DRAWS = (3, 1)

_DECK = r"[0-9]{40,}+|(?:[0-9]{3}[ ,]++){13,}+(?:[0-9]{3}\b)?"
_DECK_LINE = rf"(?im)^[ \t]*+(?:(?:deal|deck|pack|seed) *: *)?({_DECK})[ \t]*+$"
_WRAPPED_DECK = r"(?<![0-9])(?=[0-9]{40,155}+[ \t]*+\n)(?:[0-9](?:[ \t]*+\n[ \t]*+)?){155}[0-9]\b"
_MOVE = "@|[A-L]{2}"
_MOVES_LABEL = r"\s*[Mm]oves *:"
_LINE = rf"(?:{_MOVES_LABEL})?[\s,;]*+(?:(?:{_MOVE})[\s,;]*+)++"
_TAG = r"(?im)^\s*(?:game|seed|pack|игра|сид|колода) *:"
_SUMMARY = r"\s*(?:\(Deal State:|Done\b)"


@dataclass
class _Game:
    deck: Line | None = None
    words: list[Line] = field(default_factory=list)
    draw: str = ""  # from the command line that is quoted, if one is


def read_minimal_klondike(text: str, asked: Asked) -> Iterator[Converted | RecordError]:
    if asked.game:
        _check_game(asked.game)
    text = re.sub(_WRAPPED_DECK, _unwrapped, text)
    if re.search(_TAG, text):
        words, tags = moves_apart(re.sub(_DECK_LINE, _as_pack, text), _LINE, _MOVE)
        yield below_tags(tags, words, _meaning, GAME, asked)
        return
    games = _games(pasted_lines(text))
    if not games:
        raise RecordError("syntax", _("there is no board and no move in it"))
    for game in games:
        try:
            yield _converted(game, asked)
        except RecordError as error:
            yield error


def _unwrapped(deck: re.Match[str]) -> str:
    """Join the deck's lines, and leave the lines below it at their numbers."""
    return "".join(deck[0].split()) + "\n" * deck[0].count("\n")


def _as_pack(line: re.Match[str]) -> str:
    number = line.string.count("\n", 0, line.start()) + 1
    return "pack: " + " ".join(_cards(Line(number, line[1], line.start(1) - line.start())))


def _check_game(game: Game) -> None:
    if (game.name, game.is_shipped) != (GAME, True):
        reason = _("this is {title}, not {game}")
        title = _("a game of MinimalKlondike's")
        raise RecordError("syntax", reason.format(title=title, game=game.name))


def _games(lines: list[Line]) -> list[_Game]:
    """Cut the text at each deck. The board that the solver prints above `Moves:` is passed over."""
    parts: list[list[Line]] = []
    for line in lines:
        if line.words() and not line.aside and not re.match(_SUMMARY, line.text):
            if re.search(_DECK, line.text) or not parts:
                parts.append([])
            parts[-1].append(line)
    if len(parts) == 2 and not re.search(_DECK, parts[0][0].text):  # the moves came first
        parts = [parts[1] + parts[0]]
    return list(map(_game, parts))


def _game(lines: list[Line]) -> _Game:
    game, first = _Game(), lines[0]
    if deck := re.search(_DECK, first.text):
        game.deck, lines = Line(first.number, deck[0], first.margin + deck.start()), lines[1:]
        rest = first.text.replace(deck[0], " " * len(deck[0]))
        game.draw = draw[1] if (draw := re.search(r"-D +([0-9]+)", rest)) else ""
        # What is left of a label, or of a command line, is moves.
        rest = re.sub(r"(?i)\b(?:deal|deck) *:|^.*klondike\S*|-[DS] +[0-9]+|-M\b", _blank, rest)
        game.words += _words(first._replace(text=rest))
    labelled = (at for at, line in enumerate(lines) if re.match(_MOVES_LABEL, line.text))
    start = next(labelled, 0)
    is_board = bool(lines) and lines[0].text.split()[:2] == ["A", "B"]
    for line in lines[start if is_board else 0 :]:
        game.words += _words(line)
    return game


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _words(line: Line) -> Iterator[Line]:
    for word in line._replace(text=re.sub(_MOVES_LABEL, _blank, line.text)).words():
        if not re.fullmatch(f"(?:{_MOVE})++", word[0]):
            reason = _("{text} is not a move of MinimalKlondike's: two letters from A to L, or @")
            raise line.fault(reason.format(text=quote(word[0])), word.start() + 1)
        for move in re.finditer(_MOVE, word[0]):
            yield Line(line.number, move[0], line.margin + word.start() + move.start())


def _converted(game: _Game, asked: Asked) -> Converted:
    """The solver does not print how many cards it draws, so the moves must tell."""
    given = dict(read_options(variant_of(GAME).game, asked.rules))
    if game.draw:
        given = {"draw": game.draw, **given}
    is_open = "draw" not in given and any(word.text == "@" for word in game.words)
    readings, faults = [], []
    for options in [{**given, "draw": draw} for draw in _DRAWS] if is_open else [given]:
        start, pack = _start(game, variant_of(GAME, options), asked)
        try:
            readings.append(Converted(start, played(start, game.words, _meaning), asked.seed))
        except RecordError as error:
            faults.append(error)
    if not readings:
        raise max(faults, key=lambda fault: fault.move or 0)
    found, *others = [each for each in readings if each.sheet.result] or readings
    if others:
        reason = _("these moves are legal by ones and by threes; add --rule draw=1 or draw=3")
        raise game.words[0].fault(reason)
    found.sheet.pack = pack
    found.note_assumed_rules(asked)
    return found


def _start(game: _Game, variant: Variant, asked: Asked) -> tuple[Position, list[str]]:
    """Return the first position, and its pack if the text gives one."""
    if game.deck and asked.has_deal:
        raise game.deck.fault(_("this file has its own deal; leave out --seed and --board"))
    if game.deck:
        pack = list(_cards(game.deck))
        try:
            return from_pack(variant, pack), pack
        except DealError as error:
            raise game.deck.fault(str(error)) from None
    if asked.seed is not None:
        return from_seed(variant, asked.seed), []
    if board := asked.board:
        return from_piles(variant, board.piles, board.unturned, variant.redeals, False), []
    raise RecordError("syntax", _("these moves come with no board; give --seed or --board"))


def _cards(deck: Line) -> Iterator[str]:
    for card in re.finditer("[0-9]{1,3}", deck.text):
        if not re.fullmatch("(?:0[1-9]|1[0-3])[1-4]", card[0]):
            reason = _("{text} is not a card: a rank from 01 to 13, then a suit from 1 to 4")
            raise deck.fault(reason.format(text=quote(card[0])), card.start() + 1)
        yield RANKS[int(card[0][:2]) - 1] + SUITS[int(card[0][2]) - 1]


def _meaning(position: Position, word: str) -> Iterator[Written]:
    _check_game(position.variant.game)  # A record's tags may name any game.
    if word != "@":
        source, target = (_pile(position.variant, letter) for letter in word)
        yield Shorthand("", source, (target,))
        return
    if not position.piles[STOCK]:
        yield REDEAL
    yield DRAW


def _pile(variant: Variant, letter: str) -> str:
    if suit := _FOUNDATION_SUITS.get(letter):
        return next(name for name in variant.foundations if variant.kinds[name].suits == suit)
    return variant.tableau[_PILES.index(letter)] if letter in _PILES else WASTE
