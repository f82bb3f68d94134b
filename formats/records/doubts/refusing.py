"""Refuses a record that could be read, but would then not be what its author meant."""

from __future__ import annotations

from ....engine.translation import _
from ...errors import RecordError, RecordWarning
from ..scoresheet import MOST_FAULTS, Scoresheet
from .remarks import misread_line
from .seeds import name_enough_cards, sheets_seed_doubt


def with_migration_named(reason: str) -> str:
    advice = _("{reason} (patience fmt --as-written keeps the literal reading of a stored record)")
    return advice.format(reason=reason)


def refuse_doubts(sheet: Scoresheet) -> None:
    """Refuse a record that has doubts.

    A seed that the record itself confirms gets only a warning.
    """
    if reason := sheets_seed_doubt(sheet):
        at = sheet.offset_of("seed")
        if _is_seed_confirmed(sheet):
            sheet.warnings.append(RecordWarning(*sheet.passage.place(at), reason))
        else:
            sheet.doubt(reason, at)
    if sheet.doubts:
        doubts = sorted(sheet.doubts)[:MOST_FAULTS]
        fault = sheet.passage.fault
        _refuse(sheet, [fault("syntax", with_migration_named(d.reason), d.at) for d in doubts])


def refuse_harmful_guess(sheet: Scoresheet) -> None:
    """Refuse a record whose meaning would change if its encoding had been guessed wrongly."""
    passage = sheet.passage
    if sheet.seed is not None and "seed" in sheet.tag_at and not sheet.seed.isascii():
        reason = _(
            "the file is not Unicode, and one misread letter of this seed would deal other cards; "
            "name its encoding, as in patience fmt --as-written --encoding {encoding}"
        )
        at = sheet.offset_of("seed")
        _refuse(sheet, [passage.fault("syntax", reason.format(encoding=passage.encoding), at)])
    elif not sheet.fault and (found := misread_line(passage.text, passage.encoding)):
        _refuse(sheet, [passage.fault("syntax", *found)])


def _is_seed_confirmed(sheet: Scoresheet) -> bool:
    if sheet.shows_its_deal:
        return True
    if sheet.start is None or not name_enough_cards(sheet.written):
        return False
    from ..checking import play_through

    return len(play_through(sheet).moves) == len(sheet.written)


def _refuse(sheet: Scoresheet, faults: list[RecordError]) -> None:
    """Note the faults and drop the sheet's deal, so that no command answers about it."""
    faults += [sheet.fault, *sheet.later_faults] if sheet.fault else []
    faults.sort(key=lambda fault: (fault.line or 0, fault.column or 0))
    sheet.fault, *sheet.later_faults = faults[:MOST_FAULTS]
    sheet.start = None
