"""A fault in words, with the kind by which such mistakes are counted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..review_results import MistakeKind

Fault = tuple[MistakeKind, str]


def of_kind(kind: MistakeKind, phrases: Iterable[str]) -> Iterator[Fault]:
    return ((kind, phrase) for phrase in phrases)
