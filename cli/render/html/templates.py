"""Fills the templates of the pages. Every value is escaped unless it is marked as markup."""

from __future__ import annotations

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from ....engine.spelling.shown import shown_move, shown_text
from ....engine.translation import _, ngettext, pgettext, visible

_FOLDER = Path(__file__).parents[1]
_MOVE = r"(\b\w{2,3}[@/]\w{1,6}-\w{1,6}\b)"


def template(name: str) -> Template:
    """Return a template by its path within `cli/render`, such as `html/page.html`."""
    return _ENVIRONMENT.get_template(name)


def _in_sight(value: object) -> object:
    """Spell out the characters of a text that a browser would obey or hide."""
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _source(name: str) -> Markup:
    """Return one of our stylesheets or scripts as it stands."""
    return Markup((_FOLDER / name).read_text("utf-8"))


def _around_moves(sentence: str) -> list[str]:
    """Cut one of our sentences into pieces, of which every second one is a move."""
    return re.split(_MOVE, visible(shown_text(sentence)))


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    finalize=_in_sight,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
    optimized=False,  # A template is compiled on each run, and used about once.
)
_ENVIRONMENT.globals.update(_=_, ngettext=ngettext, pgettext=pgettext, source=_source)
_ENVIRONMENT.filters.update(
    around_moves=_around_moves, shown_move=shown_move, shown_text=shown_text
)
