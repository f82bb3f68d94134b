"""A contest's entries, each either counted for its player or refused."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...formats.errors import RecordError
from ..input.answers import Answers
from ..input.records import Entry
from ..output.exits import of_fault
from .deals import Deal
from .machine_moves import machine_moves
from .players import Players, Signature, signature_of
from .ranking import RankedPlayer, Ranking, Score, score_of


class RefusedEntry(NamedTuple):
    source: str
    player: str  # empty unless a tag names one
    fault: RecordError
    may_hide_cards: bool  # false only if its game is known, and shows every card


class Results(NamedTuple):
    rows: list[RankedPlayer]
    refused: list[RefusedEntry]
    entries: int


def results_of(entries: Iterable[tuple[Entry, Deal | None]], answers: Answers) -> Results:
    """Rank the players, and report each refusal.

    An entry is counted only after all have been read, as a later one may put its name in doubt.
    """
    players, refused = Players(), []
    legal: list[tuple[Signature, Deal, Score]] = []
    for (source, played), deal in entries:
        sheet = played.sheet
        signature = signature_of(source, sheet)
        if fault := played.fault or machine_moves(sheet):
            players.note_refused(signature, sheet)
            may_hide_cards = not sheet.variant or bool(sheet.variant.hiding)
            refused.append(RefusedEntry(source, signature.tagged, fault, may_hide_cards))
            answers.complain(Entry(source, played._replace(fault=fault)), with_board=False)
        else:
            assert deal
            players.note(signature)
            legal.append((signature, deal, score_of(played)))
    ranking, count = Ranking(), len(legal) + len(refused)
    for signature, deal, score in legal:
        if fault := players.doubt(signature):
            refused.append(RefusedEntry(signature.source, signature.tagged, fault, False))
            answers.note(of_fault(fault))
            answers.screen.fault(signature.source, fault)
        else:
            ranking.add(signature.name, deal.label, score, is_tagged=bool(signature.tagged))
    return Results(ranking.rows(), refused, count)
