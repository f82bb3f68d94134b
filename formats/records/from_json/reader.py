"""A JSON object as a scoresheet. It is put as a record's tags, so the same checks hold for both."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import starmap
from typing import Any, TypeVar

from ....engine.cards import ONE_PACK, UNKNOWN
from ....engine.dealing.reachable import is_as_dealt
from ....engine.dealing.shuffle import clean_seed
from ....engine.errors import PatienceError, RuleFileError
from ....engine.games.register import bare_name, game_from_source
from ....engine.referee.position import Position
from ....engine.referee.variant import Variant
from ....engine.rules.game import Game
from ....engine.rules.options import UNLIMITED
from ....engine.translation import _, quote
from ...errors import NotationError
from ...notation.cards import read_card
from ...notation.piles import SEEN
from ..own_rules import carried_lines, flagged_game
from ..reader import read_passage
from ..scoresheet import Given, Scoresheet
from ..text.lines import TAG
from ..text.splitting import Passage
from ..text.tags import COMPOSED, KNOWN, SHUFFLE_KEY, says_composed, tag_name
from ..writer import tag_line

_Kind = TypeVar("_Kind")

_decode = json.JSONDecoder().raw_decode

_CARDS = frozenset([*ONE_PACK, UNKNOWN])
_FEW_CARDS = 4  # More cards than this, lying where a seed deals them, confirm that seed.
_BLANKS = re.compile(r"\s*+")
_WORD = re.compile(r"[\w-]+")
_NOT_IN_A_LINE = re.compile("[\0\n\r\ud800-\udfff]")


def read_objects(passage: Passage, given: Given) -> Iterator[Scoresheet]:
    """Yield a sheet for each object of the passage. Its faults are placed at its opening brace."""
    if passage.refusal:
        yield _refused(passage, passage.refusal.reason, 0)
        return
    text, end = passage.text, 0
    while (at := _skip_blanks(text, end)) < len(text):
        try:
            data, end = _decode(text, at)
        except json.JSONDecodeError as error:
            place = min(error.pos, len(text.rstrip()))
            yield _refused(passage, _("this is not valid JSON from here on"), place)
            return
        except (ValueError, RecursionError):
            yield _refused(passage, _("this JSON is too deep, or has too long a number"), at)
            return
        if isinstance(data, dict) and {"seeds", "deals"} <= data.keys() and "seed" not in data:
            continue  # the totals that end `stats --each`
        try:
            sheet = _ObjectReader(data, given).read()
        except PatienceError as error:
            yield _refused(passage, getattr(error, "reason", None) or str(error), at)
            continue
        sheet.passage, sheet.tag_at = passage, dict.fromkeys(sheet.tag_at, at)
        sheet.doubts = [doubt._replace(at=at) for doubt in sheet.doubts]
        yield sheet


def _skip_blanks(text: str, at: int) -> int:
    blanks = _BLANKS.match(text, at)
    assert blanks
    return blanks.end()


def _refused(passage: Passage, reason: str, at: int) -> Scoresheet:
    sheet = Scoresheet()
    sheet.passage, sheet.fault = passage, passage.fault("syntax", reason, at)
    return sheet


def _wrong(key: str, value: object) -> NotationError:
    shown = json.dumps(value, ensure_ascii=False) if not isinstance(value, list | dict) else "..."
    reason = _("in this JSON, {key} cannot be {value}")
    return NotationError(reason.format(key=quote(key), value=quote(shown)))


def _checked(key: str, value: object, kind: type[_Kind]) -> _Kind:
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise _wrong(key, value)
    return value


class _ObjectReader:
    def __init__(self, data: object, given: Given) -> None:
        if not isinstance(data, dict):
            raise NotationError(_("this JSON names no deal; keep its keys game, rules and seed"))
        self.data: dict[str, Any] = data
        self.given = given
        if data.get("error") is not None and "ok" in data:
            raise NotationError(_("this line reports a record with a fault, and gives no deal"))
        self.moves = self._get("moves", int)
        self.piles = self._piles()
        self.face_down = self._face_down()
        self.seen = self._seen()
        self.tags = self._tags()
        self.heading = [*self._game_lines(), *self._rules_line()]

    def _get(self, key: str, kind: type[_Kind]) -> _Kind | None:
        """Return a key's value, checked for its type. Null counts as absent, as jq writes it so."""
        value = self.data.get(key)
        return None if value is None else _checked(key, value, kind)

    def read(self) -> Scoresheet:
        sheet = self._deal()
        assert sheet.variant
        # A user's game may have an option that is named like one of our keys.
        options = sheet.variant.options if sheet.variant.game.is_shipped else {}
        astray = (key for key, value in options.items() if self.data.get(key, value) != value)
        if key := "options" if self.data.get("options") else next(astray, None):
            reason = _("the key {key} would not count; options go inside the key rules")
            sheet.doubt(reason.format(key=quote(key)), 0)
        return sheet

    def _deal(self) -> Scoresheet:
        seed = self._seed()
        if self.piles is None:
            if self.moves:
                reason = _(
                    "this line is about a position after moves, and has no piles; show --json "
                    "gives those, and for the deal itself leave out the key moves"
                )
                raise NotationError(reason)
            if seed is None and self.given.seed is None:
                raise NotationError(_("this JSON gives no deal: it has neither a seed nor piles"))
            return self._sheet([] if seed is None else [f"seed: {seed}"])
        if seed is None or self.moves:
            return self._position()
        dealt = self._sheet([f"seed: {seed}"])
        assert dealt.start
        if not (key := self._differs_from(dealt.start)):
            dealt.shows_its_deal = sum(map(len, self.piles.values())) > _FEW_CARDS
            return dealt
        reason = _(
            "{key} is not as the seed {seed} deals it; set seed to null to mean this "
            "position, or keep only game, rules and seed to mean the deal"
        ).format(key=quote(key), seed=quote(seed))
        if self.moves == 0:
            raise NotationError(reason)
        sheet = self._position()
        sheet.doubt(reason, 0)
        return sheet

    def _read(self, lines: list[str], given: Given) -> Scoresheet:
        text = "".join(line + "\n" for line in [*self.heading, *lines])
        sheet = read_passage(Passage(text, 1, 0), given)
        if sheet.fault:
            raise sheet.fault
        return sheet

    def _sheet(self, deal: list[str]) -> Scoresheet:
        sheet = self._read([*deal, *(tag_line(*tag) for tag in self.tags.items())], self.given)
        for name, value in self.tags.items():
            if sheet.tags.get(name) != value:
                raise _wrong(f"tags.{name}", value)
        return sheet

    def _position(self) -> Scoresheet:
        # Any seed will do, to learn the rules.
        variant = self._read(["seed: 1"], self.given._replace(seed=None)).variant
        assert variant
        if variant.turned and self.face_down is None:
            raise NotationError(_("a position of this game needs the key face_down too"))
        sheet = self._sheet([*self._pile_lines(variant), *self._state_lines(variant)])
        assert sheet.start
        is_unsaid = variant.redeals and "redeals_left" not in self.data
        if is_unsaid and (self.moves or self.seen or not is_as_dealt(sheet.start)):
            sheet.doubt(_("a position past the deal needs the key redeals_left too"), 0)
        return sheet

    def _pile_lines(self, variant: Variant) -> Iterator[str]:
        piles, face_down = self.piles or {}, self.face_down or {}
        for name in [*piles, *face_down, *self.seen]:
            if name not in variant.kinds:
                reason = _("{game} has no pile {pile}")
                raise NotationError(reason.format(game=variant.game.name, pile=quote(name)))
        for name, kind in variant.kinds.items():
            hidden = face_down.get(name, 0)
            if hidden and kind.facing == "up":
                raise _wrong(f"face_down.{name}", hidden)
            # In other piles, what is hidden follows from where the cards lie.
            hidden = hidden if kind.facing == "turned" else 0
            seen = self.seen.get(name, ())
            marked = (
                SEEN * (depth in seen and card != UNKNOWN) + card
                for depth, card in enumerate(piles.get(name, ()))
            )
            cards = [
                f"<{card}>" if row <= hidden and row not in kind.face_up_rows else card
                for row, card in enumerate(marked, 1)
            ]
            yield f"{name}: {' '.join(cards)}"

    def _state_lines(self, variant: Variant) -> Iterator[str]:
        left = self._get("redeals_left", int) if "redeals_left" in self.data else variant.redeals
        yield f"redeals-left: {UNLIMITED if left is None else left}"
        if self._get("composed", bool) and not any(starmap(says_composed, self.tags.items())):
            yield f"{COMPOSED}: yes"
        if variant.shuffles and (key := self._get("shuffle_key", str)) is not None:
            if not _WORD.fullmatch(key):
                raise _wrong("shuffle_key", key)
            yield f"{SHUFFLE_KEY}: {key}"
        if self._get("paired", bool):
            yield "paired: yes"

    def _differs_from(self, deal: Position) -> str | None:
        """Return the first key whose value differs from this deal's, if any does."""
        for name, pile in (self.piles or {}).items():
            if deal.piles.get(name) != pile:
                return f"piles.{name}"
        if self.face_down not in (None, deal.face_down()):
            return "face_down"
        if self.data.get("redeals_left", deal.redeals_left) != deal.redeals_left:
            return "redeals_left"
        if deal.variant.shuffles and self.data.get("shuffle_key") not in (None, deal.shuffle_key()):
            return "shuffle_key"
        return "paired" if self._get("paired", bool) else None

    def _seed(self) -> str | None:
        seed = self.data.get("seed")
        if seed is None:
            return None
        return clean_seed(str(seed) if type(seed) is int else _checked("seed", seed, str))

    def _piles(self) -> dict[str, list[str]] | None:
        if (piles := self._get("piles", dict)) is None:
            return None
        return {name: _cards(f"piles.{name}", pile) for name, pile in piles.items()}

    def _face_down(self) -> dict[str, int] | None:
        if (counts := self._get("face_down", dict)) is None:
            return None
        return {name: n for name, n in counts.items() if _checked(f"face_down.{name}", n, int)}

    def _seen(self) -> dict[str, set[int]]:
        return {
            name: {_checked(f"seen.{name}[]", at, int) for at in _checked(f"seen.{name}", of, list)}
            for name, of in (self._get("seen", dict) or {}).items()
        }

    def _tags(self) -> dict[str, str]:
        tags = {}
        for written, value in (self._get("tags", dict) or {}).items():
            if value is None:
                continue
            name, tag = tag_name(written), TAG.match(written + ":")
            if not tag or tag["value"] or name in KNOWN or name in tags:
                raise NotationError(_("{name} cannot name a tag").format(name=quote(written)))
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            if _NOT_IN_A_LINE.search(text):
                raise _wrong(f"tags.{name}", value)
            tags[name] = text.strip()
        return tags

    def _game_lines(self) -> Iterator[str]:
        name = self._get("game", str)
        if name is not None and ("#" in name or _NOT_IN_A_LINE.search(name)):
            raise _wrong("game", name)
        game = self._users_game(name)
        if game := game or (flagged_game(self.given) if name is None else None):
            name = name or game.name
        if name is None:
            raise NotationError(_("this JSON names no game; keep its key game, or give --game"))
        yield f"game: {name}"
        if game and not game.is_shipped:
            yield from carried_lines(game)

    def _users_game(self, name: str | None) -> Game | None:
        """Return the user's game that the object is of, or None if it is of a shipped game."""
        if (source := self._get("rule_file", str)) is not None:
            return _game_of(source)
        if not self._get("own_rules", bool):
            return None
        game = flagged_game(self.given)
        if not game or game.is_shipped or bare_name(name or game.name) != bare_name(game.name):
            reason = _(
                "this is a user's game, and the line has no rule_file; give --game FILE.toml"
            )
            raise NotationError(reason)
        return game

    def _rules_line(self) -> Iterator[str]:
        options = []
        for name, value in (self._get("rules", dict) or {}).items():
            word = ("yes" if value else "no") if isinstance(value, bool) else value
            if not (type(word) in (str, int) and all(map(_WORD.fullmatch, (name, str(word))))):
                raise _wrong(f"rules.{name}", value)
            options.append(f"{name}={word}")
        if options:
            yield "rules: " + ", ".join(options)


def _cards(key: str, pile: object) -> list[str]:
    cards = [_checked(f"{key}[]", card, str) for card in _checked(key, pile, list)]
    return [card if card in _CARDS else read_card(card) for card in cards]


def _game_of(source: str) -> Game:
    from ....engine.games.user_files import tidied

    if re.search("[\0\ud800-\udfff]", source):
        raise _wrong("rule_file", source)
    try:
        return game_from_source(tidied(source))
    except RuleFileError as error:
        reason = _("in the rules that this record carries: {fault}")
        raise NotationError(reason.format(fault=RuleFileError(error.reason, error.key))) from None
