"""What a reason calls a pile."""

from __future__ import annotations

from typing import Literal

from ....referee.position import Position
from ....rules.phrases import title_of
from ....translation import pgettext

# A language may change a pile's name after "in" and "from". An object, or "to", takes the third.
Case = Literal["in", "from", "object"]


def place(view: Position, name: str, case: Case = "object") -> str:
    """Return a pile's name as the game has it: "t3", "the coccyx", "r1 (backbone)"."""
    kind = view.variant.kinds[name]
    title = title_of(kind)
    is_alone = sum(title_of(each) == title for each in view.variant.kinds.values()) == 1
    if is_alone and (kind.title or kind.role in ("stock", "waste", "reserve")):
        forms = _forms(kind.title.en if kind.title else kind.role)
        return forms[("in", "from", "object").index(case)].format(title=title)
    return f"{name} ({title})" if kind.title and kind.role == "reserve" else name


def _forms(english: str) -> tuple[str, str, str]:
    """Return a title in each case. One that we cannot decline stands in a phrase that we can."""
    if english == "stock":
        return (
            pgettext("in", "the stock"),
            pgettext("from", "the stock"),
            pgettext("object", "the stock"),
        )
    if english == "waste":
        return (
            pgettext("in", "the waste"),
            pgettext("from", "the waste"),
            pgettext("object", "the waste"),
        )
    if english == "reserve":
        return (
            pgettext("in", "the reserve"),
            pgettext("from", "the reserve"),
            pgettext("object", "the reserve"),
        )
    if english == "coccyx":
        return (
            pgettext("in", "the coccyx"),
            pgettext("from", "the coccyx"),
            pgettext("object", "the coccyx"),
        )
    return (
        pgettext("in", "the {title}"),
        pgettext("from", "the {title}"),
        pgettext("object", "the {title}"),
    )
