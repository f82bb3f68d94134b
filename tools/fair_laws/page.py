"""The manual's page of the figures that `make fair` saved."""

from .laws import is_broken

PAGE = """# The review's laws, measured

[The fair player](fair-player.md#how-true-it-is) states the laws, and `make fair` measures them, on
the seeds from 1, or 10001 in Gaps. A miss is measured again on fresh seeds, which follow "then".
Bold marks a law that was missed both times. A dash stands where the law does not apply, or no
blunder was found to plant. Whitehead and Demon are users' rule files. A game with no row has not
been measured.

{table}

- *Luck* is the mean that lies furthest from nothing, in standard errors, among the four players.
  Each played 300 games.
- *Blame* is the mean costs for the mean fall that is not luck, in points, over 60 games: of the
  player who only draws, the careless one and the simple one.
- *Chances* is the largest gap in points between a fifth's chance and its wins, in 2,000 positions.
- *Explained* is near 100% [by construction](fair-player.md#playouts-in-every-chance) where chances
  rest on playouts, and in Gaps and La Belle Lucie.
- *Blunders* counts those named within 8 points of their cost, of those named at all, of those
  planted. The search for them ends at 20, or after 60 million positions, so a slow game has few.
  A true cost is itself about 2 points out.
- *Seconds* is the CPU time of a review, on average and at most, over 60 games of each player.
"""
HEADINGS = ("Game", "Luck", "Blame", "Accuracy", "Chances", "Explained", "Blunders", "Seconds")


def _points(share):
    return round(100 * share)


def _cell(law, written):
    if law["holds"] is None:
        return "-"
    text = f"{written(law)}, then {written(law['again'])}" if "again" in law else written(law)
    return f"**{text}**" if is_broken(law) else text


def _errors(luck):
    return abs(luck["mean"]) / max(luck["error"], 0.001)


def _largest_gap(chances):
    return str(_points(max(abs(each["won"] - each["chance"]) for each in chances["fifths"])))


def _blame(blame):
    return f"{_points(blame['cost'])} for {_points(blame['fall'])}"


def row(label, found):
    lucks, blames = ([found[k] for k in found if k.startswith(word)] for word in ("luck", "blame"))
    worst_luck = max(lucks, key=lambda each: (is_broken(each), _errors(each)))
    return [
        label.removeprefix("fixtures/rules/").removesuffix(".toml"),
        _cell(worst_luck, lambda luck: f"{_errors(luck):.1f}"),
        "; ".join(_cell(each, _blame) for each in blames),
        _cell(found["accuracy"], "{0[accuracy]:.0%}".format),
        _cell(found["chances"], _largest_gap),
        _cell(found["explained"], "{0[share]:.0%}".format),
        _cell(found["blunders"], "{0[close]} of {0[named]} of {0[planted]}".format),
        "{mean:.1f}, {most:.1f}".format(**found["seconds"]),
    ]
