"""The frame of a page that has no script and needs no other file."""

from __future__ import annotations

from html import escape
from importlib.resources import files

from ....engine.translation import _, visible

CLOSING = "</main>\n</body>\n</html>\n"


def opening(title: str, stylesheet: str) -> str:
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    style = files(__package__).joinpath(stylesheet).read_text("utf-8")
    language = _("en")
    return (
        f'<!DOCTYPE html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<link rel="icon" href="data:,">\n'
        f"{tagged('title', title)}\n<style>\n{style}</style>\n</head>\n<body>\n<main>"
    )


def tagged(name: str, text: str, attributes: str = "") -> str:
    """An element whose text is never read as markup."""
    return f"<{name}{' ' * bool(attributes)}{attributes}>{escape(visible(text))}</{name}>"
