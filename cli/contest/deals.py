"""The deals of `--against`, and which of them an entry plays."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from ...engine.cards import UNKNOWN
from ...engine.referee.position import Position
from ...engine.translation import _
from ...formats.errors import RecordError
from ...formats.records.checking import Played, other_deal
from ...formats.records.own_rules import game_phrase
from ...formats.records.scoresheet import Given, Scoresheet
from ..input.answers import Answers
from ..input.records import file_entries


class DealsToPlay:
    """A deal that is given twice counts once."""

    def __init__(self, sheets: Iterable[Scoresheet]) -> None:
        self.sheets: list[Scoresheet] = []
        self._by_cards: dict[Hashable, list[Scoresheet]] = {}
        self._by_game: dict[Hashable, list[Scoresheet]] = {}
        for sheet in sheets:
            if not self._played_by(sheet):
                start = start_of(sheet)
                self.sheets.append(sheet)
                self._by_cards.setdefault(_cards(start), []).append(sheet)
                self._by_game.setdefault(_game(start), []).append(sheet)

    def check(self, played: Played) -> tuple[Played, Scoresheet | None]:
        """The entry, refused if it plays none of these; and the deal that it plays."""
        sheet = played.sheet
        if sheet.start is None:
            return played, None
        if deal := self._played_by(sheet):
            return played, deal
        return Played(sheet, sheet.start, [], self._refusal(sheet)), None

    def _played_by(self, sheet: Scoresheet) -> Scoresheet | None:
        alike = self._by_cards.get(_cards(start_of(sheet)), ())
        return next((deal for deal in alike if not other_deal(sheet, start_of(deal))), None)

    def _refusal(self, sheet: Scoresheet) -> RecordError | None:
        """How it differs from the deal that was probably meant, if there is such a one."""
        start = start_of(sheet)
        if len(self.sheets) == 1:
            return other_deal(sheet, start_of(self.sheets[0]))
        if not (deals := self._by_game.get(_game(start))):
            games = (game_phrase(start_of(each[0]).variant) for each in self._by_game.values())
            reason = _("this is a game of {found}, but the deals to play are of {wanted}")
            return sheet.fault_at(
                "deal", reason.format(found=game_phrase(start.variant), wanted=", ".join(games))
            )
        for deal in deals:
            wanted = start_of(deal)
            if wanted.piles == start.piles or (sheet.seed is not None and sheet.seed == deal.seed):
                return other_deal(sheet, wanted)
            if start.has_unknown() and not wanted.has_unknown() and _may_be(start, wanted):
                reason = _(
                    "this looks like deal {number}, but has unknown cards; "
                    "put that deal's own lines in place of the piles"
                )
                return sheet.fault_at("deal", reason.format(number=deal.number))
        reason = _("this starts from another position than any of the deals to play")
        return sheet.fault_at("deal", reason, "seed", "pack")


def read_deals(path: str, encoding: str | None, answers: Answers) -> list[Scoresheet]:
    """Empty if any cannot be read, as its entries would be blamed for that. Moves are ignored."""
    sheets = []
    for entry in file_entries([path], Given(encoding=encoding)):
        answers.heed_warnings(entry)
        sheets.append(entry.played.sheet)
        if entry.played.sheet.fault:
            answers.complain(entry, with_board=False)
    return [] if any(sheet.fault for sheet in sheets) else sheets


def start_of(sheet: Scoresheet) -> Position:
    assert sheet.start
    return sheet.start


def _game(start: Position) -> Hashable:
    return start.variant.game.name, start.variant.game.is_shipped


def _cards(start: Position) -> Hashable:
    return frozenset((name, "".join(pile)) for name, pile in start.piles.items())


def _may_be(view: Position, deal: Position) -> bool:
    return view.piles.keys() == deal.piles.keys() and all(
        len(pile) == len(deal.piles[name])
        and all(card in (UNKNOWN, real) for card, real in zip(pile, deal.piles[name], strict=True))
        for name, pile in view.piles.items()
    )
