"""Converts another program's file, of any format, to records."""

from __future__ import annotations

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...engine.errors import DealError, PatienceError, RulesError
from ...engine.referee.variant import Variant, variant_of
from ...engine.translation import _
from ..errors import RecordError
from ..records.heading import read_options
from ..records.text.decoding import RECORD_LIMIT, whole_text
from ..records.text.other_programs import (
    holds_digit_deck,
    is_pysolfc_save,
    is_solvitaires,
    other_file,
    unread_moves_advice,
)
from .asked import Asked, Source
from .converted import Converted
from .deals.counted_moves import holds_counted_moves, read_counted_moves
from .deals.dealing_order import is_bare_cards, read_in_dealing_order
from .deals.minimal_klondike import read_minimal_klondike
from .deals.solvitaire import read_solvitaire
from .fc_solve.games import why_not_convertible
from .freecell import NoSolutionError, players_solutions, solvers_output
from .kpat import read_kpat_save
from .pysolfc.board import read_pysolfc_board
from .pysolfc.save import read_pysolfc_save
from .recognition import source_of_save, source_of_text
from .saves.following import follow_save
from .saves.packing import gathered, unpacked

__all__ = ["Asked", "NoSolutionError", "UnknownFormatError", "imported"]


class UnknownFormatError(PatienceError):
    """No format was named, and the file is in none that is known."""


def imported(chunks: Iterable[bytes], asked: Asked) -> Iterator[Converted | RecordError]:
    """Yield each record in the file, or its fault.

    Raise `UnknownFormatError` or `NoSolutionError`.
    """
    try:
        yield from _imported(unpacked(gathered(chunks, RECORD_LIMIT)), asked)
    except RecordError as error:
        yield error
    except (RulesError, DealError) as error:  # a flag that does not suit this file's game
        yield RecordError("syntax", str(error))


def _imported(data: bytes, asked: Asked) -> Iterator[Converted | RecordError]:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # as PowerShell's `>` writes any text
        recoded = data.decode("utf-16", "replace").encode()
        data = recoded if source_of_save(recoded) == "kpat" else data
    saved_by = source_of_save(data)
    if saved_by:
        _check_source(saved_by, asked)
    if saved_by or asked.source == "kpat":
        saved = (read_pysolfc_save if is_pysolfc_save(data) else read_kpat_save)(data)
        _refuse_a_deal(asked)
        if asked.game and not asked.game.is_shipped:
            raise RecordError("syntax", _("a saved game cannot be read by a rule file"))
        yield from follow_save(saved, asked.game.name if asked.game else None, asked.rules)
        return
    yield from _from_text(whole_text([data], asked.encoding), asked)


def _from_text(text: str, asked: Asked) -> Iterator[Converted | RecordError]:
    if holds_digit_deck(text):
        _check_source("minimal-klondike", asked)
    if is_solvitaires(text) or asked.source == "solvitaire":
        _check_source("solvitaire", asked)
        _refuse_a_deal(asked)
        yield from read_solvitaire(text, asked)
        return
    if advice := other_file(text):
        raise RecordError("syntax", advice)
    if not asked.source and holds_counted_moves(text):
        yield read_counted_moves(text, asked)
    elif asked.game and not (asked.source or asked.has_deal) and is_bare_cards(text):
        variant = variant_of(asked.game, read_options(asked.game, asked.rules))
        yield from _bare_cards(text, variant, asked)
    else:
        yield from _boards_or_moves(text, asked)


def _bare_cards(text: str, variant: Variant, asked: Asked) -> list[Converted | RecordError]:
    """Read the cards in dealing order, unless their lines make a board of a game like FreeCell."""
    if why_not_convertible(variant) or "\n" not in text.strip():
        return read_in_dealing_order(text, variant, asked)
    try:
        return list(_boards_or_moves(text, asked))
    except (RecordError, UnknownFormatError):
        with suppress(RecordError):
            return read_in_dealing_order(text, variant, asked)
        raise


def _boards_or_moves(text: str, asked: Asked) -> Iterator[Converted | RecordError]:
    source = asked.source or source_of_text(text, asked)
    if source == "standard":
        yield from players_solutions(text, asked)
    elif source == "fc-solve":
        yield solvers_output(text, asked)
    elif source == "minimal-klondike":
        yield from read_minimal_klondike(text, asked)
    elif source == "pysolfc":
        _refuse_a_deal(asked)
        yield read_pysolfc_board(text, asked)
    elif advice := unread_moves_advice(text):
        raise RecordError("syntax", advice)
    else:
        raise UnknownFormatError(_("this is in no other program's format that convert knows"))


def _check_source(found: Source, asked: Asked) -> None:
    if asked.source not in (None, found):
        reason = _("this file is for --from {found}, not --from {named}")
        raise RecordError("syntax", reason.format(found=found, named=asked.source))


def _refuse_a_deal(asked: Asked) -> None:
    if asked.has_deal:
        raise RecordError("syntax", _("this file has its own deal; leave out --seed and --board"))
