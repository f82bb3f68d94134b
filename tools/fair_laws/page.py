"""The manual's page of the figures that `make fair` saved."""

PAGE = """# The review's laws, measured

[The fair player](fair-player.md#how-true-it-is) states the laws, and `make fair` measures them. A
figure in bold misses its law, and a dash stands where the law does not apply or no blunder was
planted. Whitehead and Demon are users' rule files. A game with no row has not been measured on
today's evaluation. Each is measured on the seeds from 1, and Gaps on those from 10001.

{table}

- *Games* is how many each of the four players played. Blame and time are measured on the first 60.
- *Luck* is the mean that lies furthest from nothing, in standard errors.
- *Blame* is the mean costs for the mean fall that is not luck, in points: of the player who only
  draws, the careless one and the simple one.
- *Chances* is the largest gap in points between a fifth's chance and its wins, and the number of
  positions.
- *Blunders* counts those named within 8 points of their cost, those named at all, and those
  planted. The search for them ends at 20, or after 60 million positions, so a slow game has few.
  A true cost is itself 3 or 4 points out.
- *Explained* is near 100% [by construction](fair-player.md#playouts-in-every-chance) where chances
  rest on playouts, and in Gaps and La Belle Lucie.
- *Seconds* is the CPU time of a review, on average and at most.
"""
HEADINGS = (
    "Game", "Games", "Luck", "Blame", "Accuracy", "Chances", "Explained", "Blunders", "Seconds",
)  # fmt: skip


def _points(share):
    return round(100 * share)


def _marked(text, *laws):
    if all(law["holds"] is None for law in laws):
        return "-"
    return f"**{text}**" if any(law["holds"] is False for law in laws) else text


def row(label, found):
    lucks, blames = ([found[k] for k in found if k.startswith(word)] for word in ("luck", "blame"))
    chances, blunders, seconds = found["chances"], found["blunders"], found["seconds"]
    luck = max(abs(each["mean"]) / max(each["error"], 0.001) for each in lucks)
    gap = max(abs(each["won"] - each["chance"]) for each in chances["fifths"])
    return [
        label.removeprefix("fixtures/rules/").removesuffix(".toml"),
        seconds["games"],
        _marked(f"{luck:.1f}", *lucks),
        ", ".join(_marked(f"{_points(b['cost'])} for {_points(b['fall'])}", b) for b in blames),
        _marked(f"{found['accuracy']['accuracy']:.0%}", found["accuracy"]),
        _marked(f"{100 * gap:.0f} in {chances['positions']:,}", chances),
        _marked(f"{found['explained']['share']:.0%}", found["explained"]),
        _marked("{close}, {named}, {planted}".format(**blunders), blunders),
        f"{seconds['mean']:.1f}, {seconds['most']:.1f}",
    ]
