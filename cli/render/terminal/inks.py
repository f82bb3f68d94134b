"""How each ink looks in a terminal's sixteen colours, and in none."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.drawing.spans import Ink


class Look(NamedTuple):
    """In Rich's words."""

    colour: str | None = None
    ground: str | None = None
    effects: str = ""
    instead: str = ""  # the effects that stand in for its colours


# Cards bring their own white ground, so that black suits show on a dark terminal too.
LOOKS: dict[Ink, Look] = {
    "plain": Look(),
    "faint": Look(effects="dim"),
    "title": Look(effects="bold"),
    "name": Look(effects="bold"),
    "playing": Look(effects="bold"),
    "won": Look("green", effects="bold"),
    "stuck": Look("red", effects="bold"),
    "edge": Look("bright_black", "bright_white"),
    "red": Look("red", "bright_white"),
    "black": Look("black", "bright_white"),
    "back": Look("bright_white", "blue"),
    "moved": Look("black", "yellow"),
    "tag": Look("blue", "bright_white"),
    "chosen": Look("black", "bright_green", instead="reverse"),
    "chosen-red": Look("red", "bright_green", instead="reverse"),
    "cursor": Look("black", "bright_cyan", instead="bold underline"),
    "cursor-red": Look("red", "bright_cyan", instead="bold underline"),
    "target": Look("black", "bright_green", instead="reverse"),
}


def _toolkit_style(look: Look) -> str:
    if look.effects == "dim":  # which prompt_toolkit lacks before 3.0.52
        return "fg:ansibrightblack"
    colours = (
        # To prompt_toolkit, bright white is plain "white".
        f"{side}:ansi{name.replace('bright_white', 'white').replace('_', '')}"
        for side, name in (("fg", look.colour), ("bg", look.ground))
        if name
    )
    return " ".join([*colours, *look.effects.split()])


TOOLKIT_STYLES: dict[Ink, str] = {ink: _toolkit_style(look) for ink, look in LOOKS.items()}
PLAIN_STYLES: dict[Ink, str] = {
    ink: look.instead or look.effects.replace("dim", "") for ink, look in LOOKS.items()
}
