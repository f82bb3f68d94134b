"""The deals of `--against`, and which of them an entry plays."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ...engine.cards import UNKNOWN
from ...engine.referee.position import Position
from ...engine.translation import _, either, joined
from ...formats.errors import RecordError
from ...formats.records.checking import Played, other_deal, play_through
from ...formats.records.doubts.refusing import refuse_doubts, refuse_harmful_guess
from ...formats.records.own_rules import game_phrase
from ...formats.records.reader import read_passage
from ...formats.records.scoresheet import Given, Scoresheet
from ...formats.records.text.tags import DEAL_TAGS
from ..input.answers import Answers
from ..input.records import Entry, beside, file_entries, source_name
from ..output.progress import Progress
from .files import folder_entries


class Deal(NamedTuple):
    label: str  # its number in its file; among several files, 2.3 is the second file's third
    sheet: Scoresheet


class DealsToPlay:
    """The deals in the files of `--against`. A deal that is given twice counts once."""

    def __init__(self, files: dict[str, list[Scoresheet]]) -> None:
        self.deals: list[Deal] = []
        self._paths = list(files)
        self._numbered = [
            {
                label: each
                for each in sheets
                for label in (f"{each.number}", f"{place}.{each.number}")
            }
            for place, sheets in enumerate(files.values(), 1)
        ]
        self._by_cards: dict[Hashable, list[Deal]] = {}
        self._by_game: dict[Hashable, list[Scoresheet]] = {}
        for place, sheets in enumerate(files.values(), 1):
            for sheet in sheets:
                if not self._played_by(sheet):
                    start = start_of(sheet)
                    deal = Deal(f"{place}." * (len(files) > 1) + str(sheet.number), sheet)
                    self.deals.append(deal)
                    self._by_cards.setdefault(_cards(start), []).append(deal)
                    self._by_game.setdefault(_game(start), []).append(sheet)

    def entries(
        self,
        files: list[str] | None,
        given: Given,
        progress: Progress,
        *,
        require_win: bool = False,
        keeps_named: bool = False,
    ) -> Iterator[tuple[Entry, Deal | None]]:
        """Yield each entry with the deal that it plays. An entry that plays none is refused."""
        given = given._replace(deals=dict(ChainMap(*self._numbered)))
        for source, played in folder_entries(
            files,
            given,
            progress,
            require_win=require_win,
            against=self._paths,
            keeps_named=keeps_named,
        ):
            sheet = played.sheet
            if len(self._numbered) > 1 and sheet.seed is None and not sheet.passage.is_json:
                played = self._among_files(played, beside(source, given), require_win)
                sheet = played.sheet
            deal = self._played_by(sheet) if sheet.start else None
            if sheet.start and not deal:
                played = Played(sheet, sheet.start, [], self._refusal(sheet))
            yield Entry(source, played), deal

    def _among_files(self, played: Played, given: Given, require_win: bool) -> Played:
        """Read an entry that cites a deal against each file, and refuse it if several fit.

        Each file may have a deal 3, so the game and rules of `deal: 3` must fit only one.
        """
        sheet = played.sheet
        if sheet.tags.keys().isdisjoint(DEAL_TAGS):
            return played
        readings = (read_passage(sheet.passage, given._replace(deals=n)) for n in self._numbered)
        fitting = {
            deal.label: reading
            for reading in readings
            if reading.start and (deal := self._played_by(reading))
        }
        if len(fitting) > 1:
            reason = _(
                "several files of --against have a deal of this number; write {labels}, or check "
                "this entry against its own file alone"
            ).format(labels=either(f"'deal: {label}'" for label in fitting))
            return Played(sheet, None, [], sheet.fault_at("ambiguous", reason, *DEAL_TAGS))
        for reading in fitting.values():
            reading.number = sheet.number
            if sheet.encoding_in_doubt:
                refuse_harmful_guess(reading)
            refuse_doubts(reading)
            played = play_through(reading, require_win=require_win)
        return played

    def _played_by(self, sheet: Scoresheet) -> Deal | None:
        alike = self._by_cards.get(_cards(start_of(sheet)), ())
        return next((each for each in alike if not other_deal(sheet, start_of(each.sheet))), None)

    def _refusal(self, sheet: Scoresheet) -> RecordError | None:
        """Say how an entry differs from the deal that it probably meant, if there is one."""
        start = start_of(sheet)
        for deal in self._by_game.get(_game(start), ()) if start.has_unknown() else ():
            if _may_be(start, start_of(deal)):
                reason = _(
                    "this looks like deal {number}, but has unknown cards; "
                    "write 'deal: {number}' in place of the piles"
                )
                return sheet.fault_at("deal", reason.format(number=deal.number))
        if len(self.deals) == 1:
            return other_deal(sheet, start_of(self.deals[0].sheet))
        if not (deals := self._by_game.get(_game(start))):
            games = (game_phrase(start_of(each[0]).variant) for each in self._by_game.values())
            reason = _("this is a game of {found}, but the deals to play are of {wanted}")
            return sheet.fault_at(
                "deal", reason.format(found=game_phrase(start.variant), wanted=joined(", ", games))
            )
        for deal in deals:
            wanted = start_of(deal)
            if wanted.piles == start.piles or (sheet.seed is not None and sheet.seed == deal.seed):
                return other_deal(sheet, wanted)
        reason = _("this starts from another position than any of the deals to play")
        return sheet.fault_at("deal", reason, "seed", "pack")


def deals_to_play(
    paths: Sequence[str], encoding: str | None, answers: Answers
) -> DealsToPlay | None:
    """Return None if a deal is unreadable, or has unknown cards, which an entry could invent."""
    files = {path: read_deals(path, encoding, answers) for path in dict.fromkeys(paths)}
    is_sound = all(files.values())
    for path, sheets in files.items():
        for sheet in sheets:
            if start_of(sheet).has_unknown():
                reason = _(
                    "this deal has unknown cards, so an entry could name any cards for them; "
                    "write every card of a deal to play"
                )
                fault = sheet.fault_at("syntax", reason)
                answers.complain(Entry(source_name(path), Played(sheet, None, [], fault)))
                is_sound = False
    return DealsToPlay(files) if is_sound else None


def read_deals(path: str, encoding: str | None, answers: Answers) -> list[Scoresheet]:
    """Read a file's deals, ignoring moves. If any is unreadable, report it and return none."""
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
