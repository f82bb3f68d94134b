from ..cards import ONE_PACK
from ..rules.building import DOWN, Build
from ..rules.deal_steps import InRounds
from ..rules.game import Game, Rules
from ..rules.layout import Table, line
from ..rules.options import Option, Options, choice
from ..rules.piles import Piles, foundations, numbered, tableau
from ..rules.routes import STAYS_HOME, Route, route
from ..translation import N_
from . import tuning


def table(cells: int) -> Table:
    more = max(cells - 4, 0)
    return (
        *line("c", numbered(cells), 0, 0),
        *line("f", numbered(4), 4.5 + more, 0),
        *line("t", numbered(8), 0.25 + more / 2, 1, "down"),
    )


def describe(options: Options) -> Rules:
    return Rules(
        pack=ONE_PACK,
        piles=(
            foundations(4),
            Piles("c", N_("cells"), numbered(int(options["cells"])), capacity=1),
            tableau(8)._replace(
                build=Build(DOWN, "suit" if options["build"] == "suit" else "alternate")
            ),
        ),
        deal=(InRounds("t"),),
        routes=(
            route("c t", "f c"),
            route("c", "t"),
            Route("t", "t", runs="by-space"),
            STAYS_HOME._replace(targets="f c t"),
        ),
        table=table(int(options["cells"])),
        tactics=tuning.FREECELL,
    )


GAME = Game(
    name="freecell",
    title=N_("FreeCell"),
    russian="Свободная ячейка",
    summary=N_("Every card in sight, and four cells to work with."),
    text=(
        N_("One pack, all dealt in turn, face up, to eight piles, t1 to t8."),
        N_(
            "Build the four foundations up in suit from ace to king, and the tableau down in "
            "alternating colours. An empty cell holds any one card; an empty pile takes any card "
            "or run. No card comes back from a foundation."
        ),
        N_(
            "A run moves as one if it is no longer than the empty cells plus one, doubled for "
            "every empty pile other than the one it goes to."
        ),
        N_("The seeds ms:N and pysol:N give the numbered deals of Microsoft FreeCell and PySolFC."),
    ),
    options=(
        Option("cells", 4, N_("How many cells there are."), numbers=range(9)),
        choice(
            "build",
            "alternate",
            "suit",
            about=N_("With suit, the tableau builds down in suit: that is Baker's Game."),
        ),
    ),
    describe=describe,
    deal_numbers=("ms", "pysol"),
)
