"""What each network is trained on, and for how long."""

from collections.abc import Mapping
from typing import NamedTuple

from patience.engine.fair.limits import PlanLimits


class Stage(NamedTuple):
    """Some rounds of training. Each pair is a value in the first round and in the last."""

    rounds: int
    rates: tuple[float, float]
    noises: tuple[int, int]
    credits: tuple[float, float]
    trace: float = 0.7  # This is the λ of temporal-difference learning.
    averaging: float = 0.01  # Each step has this weight in the running mean of the network.
    batch: int = 2048  # Each step learns from so many positions.
    kept: int = 3  # The games of each round are learnt from so many times.
    units: int = 0  # A first further stage may make the hidden layer anew, with so many units.
    damping: float = 0  # With this, the optimizer is `Whitened` and not Adam. More is gentler.
    on_the_way: float = 1  # It learns from this share of the positions on the way to a leaf.
    changes: Mapping = {}  # A further stage replaces these fields of its plan.


class Evolution(NamedTuple):
    """A further stage in which an evolution strategy tunes the network for wins."""

    rounds: int  # In each, one deal is played twice.
    game: str
    directions: int  # The weights change in only so many directions.
    size: float  # A trial goes about so far in each direction, in log-odds.
    rate: float  # A step is this share of the trial, times the gap between its two games' scores.
    limits: PlanLimits


class Levelling(NamedTuple):
    """A further stage that plays no game, and mends the levels of a Spider network."""

    suits: int  # It mends those that serve a pack of so many suits.
    flat: bool = False  # The count of face-down cards then makes no difference to the level.


class TrainingPlan(NamedTuple):
    games: list  # These are played in turn, and the wins in the first are printed.
    rounds: int
    polish: int  # So many more rounds follow, with smaller steps.
    limits: PlanLimits  # These are shorter than in play, so that more games are played.
    rate: float = 0.002  # This is the rate of learning in the first round.
    rows: int = 16_000  # Each round gives so many positions to learn from.
    credit: tuple[float, float] = (0.2, 0.02)  # A lost game's progress earns this, first and last.
    by_turning: bool = False  # Progress is the face-down cards turned, where there are any.
    noises: tuple[int, int] = (20, 8)  # The play is varied by so much, first and last.
    move_cost: int = 12  # This replaces the profile's, as Spider learns better with more.
    careless: float = 0  # In this share of the games, a careless player makes the first moves.
    hasty: float = 0.1  # In this share the stock is not turned first, though that costs nothing.
    # These follow. `--resume` runs only the new ones.
    further: tuple[Stage | Evolution | Levelling, ...] = ()
    first_inputs: str = ""  # Before them the network reads this set, which begins its profile's.


def _settling(rounds, rows, credit, rate=0.0003, noise=8, **changes):
    """Return a further stage whose running mean takes in about the last quarter of its steps."""
    stage = Stage(rounds, (rate, rate / 3), (noise, 0.6 * noise), (credit, credit), 0.5, kept=2)
    steps = rounds * stage.kept * rows / stage.batch
    return stage._replace(averaging=4 / steps, changes={"rows": rows, "careless": 0.03, **changes})


def _whitened(rounds, rates, noises, credits, damping, **changes):
    """Return a further stage for `Whitened`, whose running mean takes in about its last quarter."""
    stage = Stage(rounds, rates, noises, credits, 0.6, batch=4096, damping=damping, on_the_way=0.3)
    steps = rounds * stage.kept * 4
    return stage._replace(
        averaging=4 / steps, changes={"rows": 30_000, "careless": 0.03, **changes}
    )


_SPIDER = TrainingPlan(
    [*["spider suits=2"] * 2, "spider"],
    rounds=40,
    polish=0,
    limits=PlanLimits(150, 1500, 2000, 1000, 40),
    rate=0.0015,
    rows=8000,
    credit=(0.9, 0.7),
    by_turning=True,
    noises=(90, 50),
)
_SPIDER_LIMITS = PlanLimits(150, 3000, 3000, 1500, crowd=60, space=400)
_TWO_SUITS = {"games": ["spider suits=2"], "move_cost": 3}

TRAINING_PLANS = {
    "klondike": TrainingPlan(
        [
            *["klondike"] * 12, "klondike redeals=2", "klondike redeals=0",
            "klondike take-back=no", "klondike-by-twos",
        ],
        rounds=600,
        polish=200,
        limits=PlanLimits(100, 1200, 2000, 600),
        further=(
            _settling(100, 80_000, 0.01),
            _settling(40, 80_000, 0.01, 0.0002, 6, hasty=0.3, careless=0.1),
        ),
    ),
    "klondike-by-ones": TrainingPlan(
        [*["klondike draw=1"] * 5, "klondike draw=1 redeals=2", "klondike draw=1 redeals=0"],
        rounds=120,
        polish=40,
        limits=PlanLimits(100, 1200, 2000, 600),
        further=(
            _whitened(
                40, (0.02, 0.007), (8, 6), (0.02, 0.02), 0.005,
                games=["klondike draw=1"], hasty=0.3, careless=0.1,
            ),
        ),
    ),
    "klondike-few-passes": TrainingPlan(
        [
            "klondike redeals=2", "klondike draw=1 redeals=0", "klondike draw=1 redeals=2",
            "klondike redeals=0",
        ],
        rounds=70,
        polish=0,
        limits=PlanLimits(100, 1200, 2000, 600),
        rate=0.0005,
        credit=(0.8, 0.4),
        by_turning=True,
    ),
    "klondike-one-pass": TrainingPlan(
        ["klondike draw=1 redeals=0"],
        rounds=40,
        polish=0,
        limits=PlanLimits(100, 1200, 2000, 600),
        rate=0.0002,
        credit=(0.03, 0.01),
        by_turning=True,
    ),
    "egyptian-pyramid": TrainingPlan(
        ["egyptian-pyramid"],
        rounds=230,
        polish=90,
        limits=PlanLimits(120, 1200, 5000, 600),
        credit=(1, 0.5),
        further=(
            Stage(
                100, (0.001, 0.0002), (10, 5), (0.4, 0.1), trace=0.6, kept=5, units=32,
                changes={
                    "rows": 30_000, "careless": 0.05, "limits": PlanLimits(80, 1000, 3000, 600)
                },
            ),
            Stage(
                80, (0.0003, 0.0002), (6, 4), (0.15, 0.1), trace=0.5, averaging=0.0007,
                changes={
                    "rows": 30_000, "careless": 0.05, "limits": PlanLimits(80, 1000, 8000, 600)
                },
            ),
            Stage(
                130, (0.0003, 0.0001), (6, 4), (0.1, 0.05), 0.5, 0.0014, kept=1, on_the_way=0.3,
                changes={
                    "rows": 60_000, "careless": 0.05,
                    "limits": PlanLimits(80, 3000, 8000, 600, crowd=250, space=300),
                },
            ),
        ),
        first_inputs="building",
    ),
    # Nearly every game is won, so it learns from how far a very short search of the ending gets.
    "backbone": TrainingPlan(
        ["backbone"],
        rounds=40,
        polish=0,
        limits=PlanLimits(150, 1200, 500, 600),
        rate=0.0003,
        credit=(1, 1),
        further=(
            _whitened(
                30, (0.02, 0.007), (8, 6), (0.8, 0.8), 0.02,
                careless=0.8, limits=PlanLimits(100, 1200, 2000, 600),
            ),
        ),
    ),
    "forty-thieves": TrainingPlan(
        [*["forty-thieves"] * 10, "forty-thieves redeals=1", "napoleons-square"],
        rounds=130,
        polish=100,
        rate=0.0006,
        limits=PlanLimits(200, 1200, 6000, 600),
        credit=(0.6, 0.2),
    ),
    "picture-gallery": TrainingPlan(  # Nearly every game is won, as in Backbone.
        ["picture-gallery"],
        rounds=60,
        polish=0,
        limits=PlanLimits(150, 1200, 700, 600),
        rate=0.0004,
        credit=(1, 1),
    ),
    "first-and-last": TrainingPlan(
        [*["first-and-last"] * 7, "first-and-last start=any last-card=fixed"],
        rounds=130,
        polish=40,
        limits=PlanLimits(150, 1500, 5000, 600),
        rows=6000,
        further=(
            Stage(
                40, (0.001, 0.0002), (10, 5), (0.1, 0.02), trace=0.5, kept=4, units=32,
                changes={
                    "rows": 30_000, "careless": 0.05, "limits": PlanLimits(100, 1200, 2000, 600)
                },
            ),
            _settling(20, 30_000, 0.02, limits=PlanLimits(300, 1800, 10_000, 600)),
        ),
        first_inputs="building",
    ),
    "macedonian-phalanx": TrainingPlan(
        ["macedonian-phalanx"],
        rounds=30,
        polish=20,
        rate=0.0006,
        limits=PlanLimits(100, 1200, 3000, 600),
    ),
    "spider": _SPIDER._replace(
        further=(
            Evolution(20_000, "spider", 50, 0.02, 0.04, _SPIDER_LIMITS),
            Evolution(25_000, "spider", 80, 0.02, 0.03, _SPIDER_LIMITS),
            Evolution(20_000, "spider", 60, 0.02, 0.015, _SPIDER_LIMITS._replace(positions=500)),
            Levelling(suits=4, flat=True),
        ),
        first_inputs="suits",
    ),
    "spider-two-suits": _SPIDER._replace(
        further=(
            _whitened(50, (0.03, 0.01), (12, 8), (0.5, 0.3), 0.001, **_TWO_SUITS),
            _whitened(40, (0.015, 0.007), (45, 35), (0.4, 0.4), 0.01, **_TWO_SUITS),
            _whitened(100, (0.008, 0.004), (25, 15), (0.4, 0.4), 0.01, **_TWO_SUITS),
            Evolution(20_000, "spider suits=2", 50, 0.02, 0.018, _SPIDER_LIMITS),
            Evolution(30_000, "spider suits=2", 80, 0.02, 0.015, _SPIDER_LIMITS),
            Evolution(
                28_000, "spider suits=2", 60, 0.02, 0.01, _SPIDER_LIMITS._replace(positions=500)
            ),
            Levelling(suits=2),
        ),
        first_inputs="suits",
    ),
    "scorpion": TrainingPlan(
        ["scorpion"],
        rounds=35,
        polish=0,
        limits=PlanLimits(100, 2000, 2000, 600),
        rate=0.001,
        rows=8000,
        credit=(0.8, 0.5),
        by_turning=True,
        noises=(120, 60),
    ),
    "pyramid": TrainingPlan(
        ["pyramid"],
        rounds=25,
        polish=0,
        limits=PlanLimits(60, 2000, 5000, 600),
        rate=0.001,
        credit=(0.3, 0.1),
        further=(_settling(30, 40_000, 0.05, 0.001),),
    ),
    "tripeaks": TrainingPlan(
        ["tripeaks"],
        rounds=80,
        polish=30,
        limits=PlanLimits(100, 2000, 2000, 600),
        rate=0.0015,
        credit=(0.4, 0.05),
    ),
    "golf": TrainingPlan(
        [*["golf"] * 2, "golf wrap=yes"],
        rounds=80,
        polish=25,
        limits=PlanLimits(100, 2000, 2000, 600),
        rate=0.0015,
        credit=(0.6, 0.1),
    ),
    "yukon": TrainingPlan(
        [*["yukon"] * 7, "yukon build=suit"],
        rounds=60,
        polish=15,
        limits=PlanLimits(150, 1500, 3000, 600),
        rate=0.0008,
        rows=12_000,
        credit=(0.4, 0.1),
        by_turning=True,
    ),
    "easthaven": TrainingPlan(
        ["easthaven"],
        rounds=35,
        polish=0,
        limits=PlanLimits(150, 1500, 2000, 600),
        rate=0.0006,
        rows=8000,
        credit=(0.7, 0.4),
        by_turning=True,
        noises=(80, 40),
    ),
    "alternation": TrainingPlan(
        ["alternation"],
        rounds=30,
        polish=0,
        limits=PlanLimits(100, 1200, 1000, 600),
        rate=0.0006,
        rows=12_000,
        credit=(0.9, 0.7),
        by_turning=True,
    ),
    "canfield": TrainingPlan(
        [*["canfield"] * 2, "canfield draw=1"],
        rounds=50,
        polish=0,
        limits=PlanLimits(100, 1200, 2000, 600),
        rate=0.0006,
        credit=(0.4, 0.1),
    ),
    "canfield-few-passes": TrainingPlan(
        [*["canfield draw=1 redeals=2"] * 2, "canfield redeals=2"],
        rounds=60,
        polish=0,
        limits=PlanLimits(100, 1200, 2000, 600),
        rate=0.0008,
        rows=12_000,
        credit=(0.7, 0.3),
        noises=(40, 15),
    ),
    "napoleons-square": TrainingPlan(  # Nearly every game is won, as in Backbone.
        ["napoleons-square"],
        rounds=30,
        polish=0,
        limits=PlanLimits(100, 1200, 500, 600),
        rate=0.0004,
        rows=12_000,
        credit=(1, 1),
    ),
    "twenty": TrainingPlan(
        ["twenty"],
        rounds=50,
        polish=0,
        limits=PlanLimits(100, 1500, 4000, 600),
        rate=0.001,
        rows=12_000,
        credit=(0.6, 0.3),
        further=(_settling(30, 30_000, 0.1, 0.001),),
    ),
    "calculation": TrainingPlan(
        ["calculation"],
        rounds=70,
        polish=15,
        limits=PlanLimits(40, 1500, 2000, 600),
        credit=(0.6, 0.1),
        hasty=0,
        careless=0.03,
    ),
    "napoleons-tomb": TrainingPlan(
        ["napoleons-tomb"],
        rounds=70,
        polish=12,
        limits=PlanLimits(40, 1500, 2000, 600),
        credit=(0.6, 0.1),
        hasty=0,
    ),
    "aces-up": TrainingPlan(
        ["aces-up"],
        rounds=35,
        polish=8,
        limits=PlanLimits(60, 2000, 2000, 600),
        credit=(0.5, 0.05),
        hasty=0,
    ),
    "default": TrainingPlan(
        [
            "canfield", "easthaven", "whitehead", "napoleons-square", "klondike",
            "klondike draw=1 redeals=0", "forty-thieves", "backbone redeals=0",
            "egyptian-pyramid build=any", "blind-freecell", "picture-gallery redeals=1",
            "first-and-last", *["fixtures/rules/golf.toml"] * 2, *["easthaven"] * 2,
            "fixtures/rules/yukon.toml",
        ],
        rounds=60,
        polish=0,
        limits=PlanLimits(80, 1200, 1000, 600),
        rate=0.0003,
        credit=(0.9, 0.9),
        by_turning=True,
    ),
}  # fmt: skip
