"""Makes one set: fits it from each starting point in turn, until a fit is accepted."""

from patience.engine.games.register import GAMES

from .acceptance import LENGTH_SLACK, fault_in, is_clear_gain, play_match
from .plan import ROUND_NUMBERS, UNSEEN_GAMES
from .spsa import FIXED, fit
from .store import hand_made, table_of
from .trials import variant_named

# Weights that are good already need smaller steps, or noise alone makes them worse.
RATES = {"round-numbers": 0.015, "default": 0.03, "hand-made": 0.015}


def starting_point(start, old, default):
    if start == "default":
        # Only the evaluation is the default's: how the search goes on is the hand-made set's.
        settings = (*FIXED.intersection(old._fields), "greed", "grain", "width")
        return default._replace(**{name: getattr(old, name) for name in settings})
    return old if start == "hand-made" else ROUND_NUMBERS


def objection(family, old, new):
    """Why `new` may not replace `old`, or None."""
    games = family.fitted_on if family.traits else UNSEEN_GAMES
    games = list(dict.fromkeys((*games, *family.checked_on)))
    matches = []
    for game in games:
        matches.append(match := play_match(game, old, new, family.budget // len(games)))
        print(f"  {match}", flush=True)
        fault = fault_in(match, 1 if family.keep_length else LENGTH_SLACK)
        if fault and game.split()[0] in GAMES:
            return f"{fault} in {game}"
    if sum(match.new.decided - match.old.decided for match in matches) < 0:
        return "decides fewer deals in all"
    return None if is_clear_gain(matches) else "gains no more than chance would"


def tune(label, family, default):
    """The set's entry in the weights file."""
    old = hand_made()[label]
    variants = [variant_named(game) for game in family.fitted_on]
    entry = {
        "traits": family.traits,
        "command": f"tools/tune.py {label} --steps {family.steps} "
        f"--positions {family.positions} --budget {family.budget}",
        "origin": "hand-made, unchanged: no fit was accepted",
        "rejected": [],
        "weights": table_of(old),
    }
    for start in family.starts:
        print(f"{label}: fitting from the {start} weights", flush=True)
        first = starting_point(start, old, default)
        new = fit(first, variants, family.steps, family.positions, RATES[start])
        reason = objection(family, old, new)
        print(f"  rejected: it {reason}" if reason else "  accepted", flush=True)
        if not reason:
            return entry | {"origin": f"fitted from the {start} weights", "weights": table_of(new)}
        entry["rejected"].append(f"from {start}: {reason}")
    return entry
