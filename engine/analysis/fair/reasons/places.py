"""What a reason calls a pile."""

from __future__ import annotations

from ....referee.position import Position
from ....rules.phrases import title_of
from ....translation import _


def place(view: Position, name: str) -> str:
    """A pile as the game calls it: "t3", "the coccyx", "r1 (backbone)"."""
    kind = view.variant.kinds[name]
    title = title_of(kind)
    is_alone = sum(title_of(each) == title for each in view.variant.kinds.values()) == 1
    if is_alone and (kind.title or kind.role in ("stock", "waste", "reserve")):
        return _("the {title}").format(title=title)
    return f"{name} ({title})" if kind.title and kind.role == "reserve" else name
