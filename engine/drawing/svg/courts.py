"""The upper half of each court figure, 32 wide and 40 high. It is robed in its suit's colour."""

from __future__ import annotations

GOLD = "#d9a425"
_BLUE, _SKIN, _LINE = "#2f62a8", "#fbdcbc", "#3a2c1c"
_WHITE, _GREY, _AUBURN = "#fffefa", "#d5d8dc", "#9a5420"
_ROBE = "currentColor"


def _figure(*shapes: tuple[str, str]) -> str:
    paths = "".join(f'<path fill="{fill}" d="{outline}"/>' for fill, outline in shapes)
    return f'<g stroke="{_LINE}" stroke-width=".5" stroke-linejoin="round">{paths}</g>'


def _disc(x: float, y: float, radius: float) -> str:
    return f"M{x - radius:g} {y}a{radius} {radius} 0 1 0 0-.01z"


_SHOULDERS = (_ROBE, "M-16 0V-7Q-14-14-5-15H5Q14-14 16-7V0Z")
_HEAD = (_SKIN, "M-5.5-29V-22Q-5-15.5 0-15Q5-15.5 5.5-22V-29Z")
_EYES = (_LINE, _disc(-2.4, -24.4, 0.45) + _disc(2.4, -24.4, 0.45))
_NOSE = ("none", "M0-24L-.7-21.4H.4M-3.8-26H-1.2M1.2-26H3.8")
_MOUTH = ("#c2454f", "M-1.6-19.2Q0-17.6 1.6-19.2Z")

COURTS = {
    "K": _figure(
        _SHOULDERS,
        (_BLUE, "M-6-15H6L4 0H-4Z"),
        (_WHITE, "M-5-15L-10-14-7 0H-3ZM5-15L10-14 7 0H3Z"),
        (_GREY, "M-6-29Q-10-22-8-16H8Q10-22 6-29Z"),
        _HEAD,
        (_GREY, "M-5.5-22Q-3-19 0-20.6Q3-19 5.5-22Q6-13 0-9Q-6-13-5.5-22Z"),
        _EYES,
        _NOSE,
        _MOUTH,
        (_ROBE, "M-6-31Q-6-37 0-37Q6-37 6-31Z"),
        (GOLD, "M-6.5-28L-8.5-37-3.6-32.5 0-38.6 3.6-32.5 8.5-37 6.5-28Z"),
        (_BLUE, _disc(0, -30.8, 1.2)),
        (_GREY, "M11.4-12V-32L12.6-35 13.8-32V-12Z"),
        (GOLD, "M9.4-13H15.8V-11H13.6V-4H11.6V-11H9.4Z"),
    ),
    "Q": _figure(
        (GOLD, "M-5-30Q-10-27-9-20Q-12-14-8-11H8Q12-14 9-20Q10-27 5-30Z"),
        (_ROBE, "M-16 0Q-15-12-4-14H4Q15-12 16 0Z"),
        (_BLUE, "M-9-12.6L-4 0H4L9-12.6Z"),
        (_SKIN, "M-2-17V-14L-6-13Q0-4 6-13L2-14V-17Z"),
        (_WHITE, "".join(_disc(x, y, 0.9) for x, y in ((-2.4, -12.6), (0, -11.4), (2.4, -12.6)))),
        (_SKIN, "M0-29Q-2-26.6-5.2-26Q-5.6-17 0-15.6Q5.6-17 5.2-26Q2-26.6 0-29Z"),
        _EYES,
        ("none", "M0-23.4L-.6-21.4H.4"),
        _MOUTH,
        (_ROBE, "M-5.6-29L-7-34.6-3-32.4 0-36 3-32.4 7-34.6 5.6-29Q0-31-5.6-29Z"),
        (_WHITE, _disc(-7, -35, 1.1) + _disc(0, -36.8, 1.2) + _disc(7, -35, 1.1)),
        ("#4d8a4a", "M12.2-19H13V-12Q15-15 15.6-13Q15-10 13-10V-4H12.2Z"),
        (_ROBE, "M12.6-18Q9.4-19 10-24.6L11.6-23 12.6-25.4 13.6-23 15.2-24.6Q15.8-19 12.6-18Z"),
    ),
    "J": _figure(
        _SHOULDERS,
        (GOLD, "M-7-14.6H7L6 0H-6Z"),
        (_BLUE, "M-13-11.6L-9-14 9 0H2Z"),
        (_AUBURN, "M-6-29Q-9-24-8.4-18.6Q-6-17-4-19H4Q6-17 8.4-18.6Q9-24 6-29Z"),
        (_WHITE, "M-4-17L-7-14-3-11 0-13.4 3-11 7-14 4-17Z"),
        _HEAD,
        _EYES,
        _NOSE,
        _MOUTH,
        (_WHITE, "M-3-32Q-7-40-14-37.6Q-12-32-3-32Z"),
        (_ROBE, "M-6.5-29Q-11-33-3-34.6Q9-37 9-32Q8.6-30 6.5-29Z"),
        (GOLD, "M-6.6-30H6.6V-27.8H-6.6Z"),
        (_AUBURN, "M12-28H13.2V-3H12Z"),
        (_GREY, "M12.6-37Q16-30 12.6-26.6Q9.2-30 12.6-37Z"),
    ),
}
