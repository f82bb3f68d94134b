"""The message catalogues. The locale is never asked: English is the default everywhere."""

from __future__ import annotations

from ...engine.translation import LANGUAGES, Catalogue, quote
from .exits import UsageError


def language_code(language: str) -> str:
    """Of a language, or of a locale's name such as ru_RU.UTF-8."""
    code = language.strip().lower().replace("-", "_").replace(".", "_").partition("_")[0] or "en"
    if code not in LANGUAGES:
        raise UsageError(f"--lang and PATIENCE_LANG take en or ru, not {quote(language)}")
    return code


def catalogue(language: str) -> Catalogue | None:
    """None for English."""
    if (code := language_code(language)) == "en":
        return None
    from gettext import GNUTranslations
    from pathlib import Path

    with open(Path(__file__).parents[1] / f"locale/{code}/LC_MESSAGES/patience.mo", "rb") as file:
        return GNUTranslations(file)
