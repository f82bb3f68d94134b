"""Which rules the kernel plays. All others go to the plain search.

A game's rules are first put as *words*, such as `route.load=runs`. These are read off the fields of
the rules' own tuples, so a field or a value that is added later makes a new word by itself. The
kernel and each pruning list the words that they are proved for, and a new word is on no list.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from ...cards import RANKS
from ...profiles import profile_for
from ...referee.variant import Variant
from ...rules.actions import Action, DealStep
from ...rules.game import Rules
from ...rules.goals import GOALS
from ...rules.leaving import Chains, FullSuits, Leaving, Pairs, Staying
from ...rules.piles import ANY_RANK, WASTE, Build, Pile
from ...rules.routes import Condition, Restriction, Route
from .constants import MORE_REFILLS, MOST_CARDS, MOST_PILES, MOST_SHUFFLED_TWINS

Words = frozenset[str]

# The fields whose every value is a word of its own.
_CHOICES = frozenset(
    {
        "role", "start", "facing", "collects", "steps", "match", "load", "room", "test", "effect",
        "how", "kind",
    }
)  # fmt: skip
# The fields that make no word: they do not bear on play, or the tables hold any value of theirs.
_NO_WORD: Mapping[type, set[str]] = {
    Rules: {"pack", "deal", "refusals", "redeals", "layout", "deal_numbers"},
    Pile: {"name", "title", "first", "closer", "capacity", "suits", "face_down", "total"},
    Build: {"ranks"},
    Route: {"sources", "targets"},
    Restriction: {"sources", "targets"},
    Condition: {"piles", "ranks", "least", "most", "why", "distances"},
    Action: {"cards", "pile", "top_first"},
    DealStep: {"piles", "cards"},
    **{goal: {"least", "piles"} for goal in GOALS.values()},
}
_PREFIXES: Mapping[type, str] = {
    Pile: "pile",
    Build: "build",
    Route: "route",
    Restriction: "restriction",
}


def words(**by_prefix: str) -> Words:
    return frozenset(
        f"{prefix}.{word}" for prefix, text in by_prefix.items() for word in text.split()
    )


_ACTION_TESTS = "test=empty test=occupied test=only-ranks test=not-only-ranks"
# The fair player's kernel plays these words too.
USUAL_WORDS = words(
    pile="role=foundation role=tableau role=cell role=reserve role=stock role=waste"
    " start=fixed start=base start=above facing=up facing=down facing=top facing=turned build"
    " facing=uncovered covered_by face_up_rows collects=cards collects=pairs collects=suits"
    " by_hand",
    stock="top-shows",
    build="steps= steps=1 steps=-1 steps=1,-1 match=suit match=alternate match=colour match=any"
    " wrap from_base",
    route="load=one load=runs load=suit-runs load=groups"
    " room=none room=cells room=cells-and-spaces refill uncovering pairs_to",
    restriction="test=empty test=occupied test=target-holds test=keep-first test=not-ranks"
    " test=next-to test=fits-two test=in-order test=full-suit",
    draw=f"effect=to-pile effect=sort effect=row aside starters {_ACTION_TESTS}",
    redeal="effect=turn-waste effect=deal effect=bottom-to-top effect=restock"
    f" step how=rounds how=packets only_when_stuck {_ACTION_TESTS}",
    pair=f"effect=deal ends_game step how=rounds {_ACTION_TESTS}",
    goal="kind=foundations kind=tableau kind=couples",
)
# It plays these as well, under rules whose network reads the set of inputs that tells of them.
_WORDS_BY_INPUTS = {
    "sequences": words(rules="no-tableau", build="is_own_order"),
    "outranking": words(rules="ace_high", build="steps=any", restriction="test=outranked"),
}
KERNEL_WORDS = USUAL_WORDS | words(
    rules="ace_high discards left_out no-tableau",
    pile="start=below-base left closes_up with_cover",
    build="steps=any match=other-suit match=suit-or-rank is_own_order",
    route="whole_pile refill=several",
    restriction="test=not-on test=touching test=to-left test=one-or-all test=outranked"
    " test=rank-in-previous",
    draw="piles",
    redeal="effect=repeat deal effect=gaps effect=close-up test=can-close shuffles",
    goal="kind=one-pile kind=rows",
)


def words_of(rules: Rules) -> Words:
    # Other piles may show only their tops, but no other is drawn from and played from at once.
    is_open = any(pile.role == "stock" and pile.facing != "down" for pile in rules.piles)
    refills = [route.refill for route in rules.routes]
    return frozenset(_words("rules", rules)) | words(
        stock="top-shows" * is_open,
        rules="no-tableau" * (not rules.names("tableau")),
        route="refill=several" * any(each[1:] or WASTE in each for each in refills),
    )


@lru_cache(maxsize=64)
def suits_fair_kernel(variant: Variant) -> bool:
    """Whether the fair player's kernel plays these rules, given that the solver's does."""
    if not (rarer := words_of(variant.rules) - USUAL_WORDS):
        return True
    inputs = profile_for(variant, "player").read("player")["chosen"].get("inputs")
    return rarer <= _WORDS_BY_INPUTS.get(inputs, frozenset())


def _words(prefix: str, part: Any) -> Iterator[str]:
    prefix = _PREFIXES.get(type(part), prefix)
    for field, value in part._asdict().items():
        if field in _NO_WORD.get(type(part), ()):
            continue
        if field in _CHOICES:
            spelt = ",".join(map(str, value)) if isinstance(value, tuple) else value
            yield f"{prefix}.{field}={'any' if value == ANY_RANK else spelt}"
        elif field == "actions":
            for name, action in value.items():
                yield from _words(name, action)
        elif field in ("routes", "restrictions", "conditions") or (field, prefix) == (
            "piles",
            "rules",
        ):
            for each in value:
                yield from _words(prefix, each)
        elif field in ("goal", "condition"):
            yield from _words(field if field == "goal" else prefix, value)
        elif field not in part._field_defaults or value != part._field_defaults[field]:
            yield f"{prefix}.{field}"
            if hasattr(value, "_asdict"):
                yield from _words(prefix, value)


def is_covered(variant: Variant) -> bool:
    """Whether the rules have only the kernel's words, and combine them as it can play them."""
    rules, tableau = variant.rules, variant.tableau
    take_runs = {*tableau, *(pile.name for pile in rules.piles if pile.by_hand)}
    return (
        words_of(rules) <= KERNEL_WORDS
        and type(variant.leaving) in (Leaving, Staying, Chains, Pairs, FullSuits)
        and len(rules.pack) <= MOST_CARDS
        and len(rules.piles) <= MOST_PILES
        and len({route.uncovering for route in rules.routes} - {None}) <= 1
        and all(
            route.load == "one"
            or ({*route.sources} <= {*tableau} and {*route.targets} <= take_runs)
            for route in rules.routes
        )
        and all(_is_action_covered(action, variant) for action in rules.actions.values())
        and _are_rarer_words_covered(variant)
        and (not variant.run_builds_by_base or _names_no_rank(rules))
        and (not variant.leaving.full_suits or all(_shows_runs(variant.kinds[t]) for t in tableau))
    )


def _are_rarer_words_covered(variant: Variant) -> bool:
    rules = variant.rules
    refills = max((len(route.refill) for route in rules.routes), default=0)
    closes_up = any(pile.closes_up for pile in rules.piles)
    effects = {action.effect for action in rules.actions.values()}
    return (
        refills <= 1 + MORE_REFILLS
        and (not closes_up or effects <= {"to-pile", "turn-waste", "close-up"})
        and not (variant.leaving.full_suits and (rules.ace_high or refills > 1))
        and (not variant.shuffles or max(Counter(rules.pack).values()) <= MOST_SHUFFLED_TWINS)
    )


def _shows_runs(pile: Pile) -> bool:
    """Whether its face-down cards are just those that have never shown, all at the bottom."""
    return pile.facing != "top" and not pile.face_up_rows


def _names_no_rank(rules: Rules) -> bool:
    """Whether the game stays the same when all ranks are moved round, the base rank with them."""
    actions = rules.actions.values()
    conditions = [each.condition for each in rules.restrictions]
    conditions += [each for action in actions for each in action.conditions]
    return (
        all(pile.start != "fixed" or pile.first in ("", RANKS) for pile in rules.piles)
        and all(pile.build.wrap for pile in rules.piles if pile.build and pile.build.steps)
        and not any(route.uncovering for route in rules.routes)
        and not any(each.ranks for each in conditions)
        and not any(action.aside or action.starters for action in actions)
        and not any(step.taken for step in rules.deal)
        and not (rules.ace_high or rules.discards)
        and not any(pile.build and pile.build.is_own_order for pile in rules.piles)
        and not any(each.test == "outranked" for each in conditions)
    )


def _is_action_covered(action: Action, variant: Variant) -> bool:
    tests = [condition.test for condition in action.conditions]
    leaves_tableau = action.effect in ("to-pile", "sort", "row", "turn-waste")
    return (
        (leaves_tableau or bool(action.deal) or set(variant.turned).isdisjoint(variant.tableau))
        and (leaves_tableau or not variant.leaving.full_suits)
        and (not action.step or action.step.piles == variant.tableau[: len(action.step.piles)])
        and tests.count("only-ranks") <= 1
        and tests.count("not-only-ranks") <= 1
    )
