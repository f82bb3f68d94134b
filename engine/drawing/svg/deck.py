"""The pack as SVG drawings, each about its own centre, to be placed with `<use>`."""

from __future__ import annotations

from collections.abc import Iterable

from ...cards import is_red, rank_face
from ...spelling.shown import shown_ranks
from .courts import COURTS, GOLD

WIDTH, HEIGHT = 70, 98

_RED, _BLACK, _BLUE = "#c21f30", "#1c2028", "#28508c"
_OUTLINE = f'x="{-WIDTH // 2}" y="{-HEIGHT // 2}" width="{WIDTH}" height="{HEIGHT}" rx="6"'
_HALO = 'x="-37" y="-51" width="74" height="102" rx="8"'
_INSET = 'x="-31" y="-45" width="62" height="90" rx="3"'

# Each is 20 high.
_SUITS = {
    "C": "M-2.6-1.6A4.7 4.7 0 1 1 2.6-1.6A4.7 4.7 0 1 1 .9 4.6Q1.2 8 3.8 10H-3.8"
    "Q-1.2 8-.9 4.6A4.7 4.7 0 1 1-2.6-1.6Z",
    "D": "M0-10Q3.4-4.4 8 0Q3.4 4.4 0 10Q-3.4 4.4-8 0Q-3.4-4.4 0-10Z",
    "H": "M0 10C-3 5-9.4 1-9.4-4.4C-9.4-10.4-1.6-11.4 0-5C1.6-11.4 9.4-10.4 9.4-4.4"
    "C9.4 1 3 5 0 10Z",
    "S": "M0-10C3-5.4 9-2.4 9 2.4C9 7.2 3 8 .9 4.2Q1.2 8 3.8 10H-3.8Q-1.2 8-.9 4.2"
    "C-3 8-9 7.2-9 2.4C-9-2.4-3-5.4 0-10Z",
}

# How far down the pips lie: in each of the two side columns, and in the middle one.
_PIPS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (-28, 28)),
    "3": ((), (-28, 0, 28)),
    "4": ((-27, 27), ()),
    "5": ((-27, 27), (0,)),
    "6": ((-27, 0, 27), ()),
    "7": ((-27, 0, 27), (-14,)),
    "8": ((-27, 0, 27), (-14, 14)),
    "9": ((-28, -9, 9, 28), (0,)),
    "T": ((-28, -9, 9, 28), (-19, 19)),
}

_LATTICE = "".join(
    f"M{x} {y - 6}l5 6-5 6-5-6z" for y in range(-36, 37, 12) for x in range(-20, 21, 10)
)
_FITTINGS = (
    f'<rect id="blank" {_OUTLINE} fill="#fffefa" stroke="#7c837e"/>'
    f'<g id="back"><use href="#blank"/><rect {_INSET} fill="{_BLUE}"/>'
    f'<path d="{_LATTICE}" fill="#4a73b0"/>'
    f'<circle r="12" fill="{_BLUE}" stroke="{GOLD}" stroke-width="1.5"/>'
    f'<path d="M0-9Q1-1 9 0Q1 1 0 9Q-1 1-9 0Q-1-1 0-9Z" fill="{GOLD}"/></g>'
    f'<rect id="space" {_OUTLINE} fill="currentColor" fill-opacity=".06" stroke="currentColor" '
    'stroke-opacity=".45" stroke-dasharray="5 4"/>'
    f'<rect id="revealed" {_OUTLINE} fill="{_BLUE}" fill-opacity=".2" stroke="{_BLUE}" '
    'stroke-width="2" stroke-dasharray="4 3"/>'
    f'<g id="moved" fill="none"><rect {_HALO} stroke="#4a3200" stroke-width="6"/>'
    f'<rect {_HALO} stroke="#ffc928" stroke-width="4"/></g>'
)


def definitions(cards: Iterable[str], hints: Iterable[str]) -> str:
    """`card-9H` for just these cards, `wants-H` for these hints, and what any table needs."""
    names = sorted(set(cards))
    ranks = {name[0] for name in names}
    return "\n".join(
        [
            "<defs>",
            *(f'<path id="suit-{suit}" d="{path}"/>' for suit, path in _SUITS.items()),
            _FITTINGS,
            *(f'<g id="court-{rank}">{art}</g>' for rank, art in COURTS.items() if rank in ranks),
            *(_hint(hint) for hint in sorted(set(hints) - {""})),
            *(_card(name) for name in names),
            "</defs>",
        ]
    )


def _pip(suit: str, x: int, y: int, size: float) -> str:
    scale = size if y <= 0 else -size
    return f'<use href="#suit-{suit}" transform="translate({x} {y})scale({scale})"/>'


def _rank(rank: str, x: int, y: int, size: int, more: str = "") -> str:
    return (
        f'<text x="{x}" y="{y}" font-family="sans-serif" font-size="{size}" font-weight="bold" '
        f'text-anchor="middle"{more}>{shown_ranks(rank_face(rank))}</text>'
    )


def _hint(hint: str) -> str:
    sign = _pip(hint, 0, 0, 1.4) if hint in _SUITS else _rank(hint, 0, 10, 28)
    return f'<g id="wants-{hint}" fill="currentColor" opacity=".4">{sign}</g>'


def _card(name: str) -> str:
    rank, suit = name[0], name[1]
    ink = _RED if is_red(name) else _BLACK
    narrowed = ' textLength="16" lengthAdjust="spacingAndGlyphs"' if rank == "T" else ""
    # The suit is both under the rank and across from it, so that either kind of fan shows it.
    index = _rank(rank, -25, -31, 18, narrowed) + _pip(suit, -26, -22, 0.48)
    face = f'<use href="#index-{name}" transform="scale(-1)"/>{_middle(rank, suit)}'
    return (
        f'<g id="card-{name}" fill="{ink}" color="{ink}"><use href="#blank"/>'
        f'<g id="index-{name}">{index}</g>{_pip(suit, 26, -38, 0.58)}{face}</g>'
    )


def _middle(rank: str, suit: str) -> str:
    if rank in COURTS:
        return (
            f'<path d="M-16-40H16V40H-16Z" fill="#fbf1d3" stroke="{GOLD}"/>'
            f'<use href="#court-{rank}"/><use href="#court-{rank}" transform="scale(-1)"/>'
            f'<circle r="6.5" fill="#fffefa" stroke="{GOLD}"/>{_pip(suit, 0, 0, 0.42)}'
        )
    if rank not in _PIPS:
        return _pip(suit, 0, 0, 1.8)
    sides, middle = _PIPS[rank]
    spots = [(x, y) for y in sides for x in (-11, 11)] + [(0, y) for y in middle]
    return "".join(_pip(suit, x, y, 0.64 if len(spots) > 6 else 0.72) for x, y in spots)
