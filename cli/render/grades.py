"""Grades in words."""

from __future__ import annotations

from ...engine.translation import N_, _

_WORDS = {
    "easy": N_("easy"),
    "medium": N_("medium"),
    "hard": N_("hard"),
    "expert": N_("expert"),
    "unwinnable": N_("unwinnable"),
    "unknown": N_("unknown"),
}


def grade_word(grade: str) -> str:
    return _(_WORDS[grade])
