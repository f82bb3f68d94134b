from ..cards import ONE_PACK
from ..rules.actions import TURN_WASTE, ToWaste, drawing
from ..rules.building import DOWN, KING, Build
from ..rules.deal_steps import Staircase
from ..rules.game import Game, Rules
from ..rules.layout import line, stock_and_waste
from ..rules.options import TAKE_BACK, UNLIMITED, Options, choice, redeals
from ..rules.piles import STOCK_PILE, WASTE_PILE, foundations, numbered, tableau
from ..rules.routes import Route, route, taking_back
from ..translation import N_
from . import tuning

TABLE = (
    *stock_and_waste(0, 0),
    *line("f", numbered(4), 3.75, 0, room=1.25),
    *line("t", numbered(7), 0, 1, "down", room=1.25),
)


def describe(options: Options) -> Rules:
    return Rules(
        pack=ONE_PACK,
        piles=(
            foundations(4),
            tableau(7)._replace(build=Build(DOWN, "alternate"), start=KING, facing="turned"),
            STOCK_PILE,
            WASTE_PILE,
        ),
        deal=(Staircase("t"),),
        routes=(
            route("t", "f"),
            route("w", "f t"),
            Route("t", "t", runs="whole"),
            taking_back(options),
        ),
        draw=drawing(ToWaste(int(options["draw"]))),
        redeal=TURN_WASTE,
        table=TABLE,
        tactics=tuning.KLONDIKE,
    )


GAME = Game(
    name="klondike",
    title=N_("Klondike"),
    russian="Косынка",
    summary=N_("The game that most people call solitaire."),
    text=(
        N_(
            "One pack. Seven piles, t1 to t7, get one to seven cards. Only their tops lie face up, "
            "and a card turns up by itself when uncovered. The other 24 are the stock."
        ),
        N_(
            "Build the four foundations up in suit from ace to king, and the tableau down in "
            "alternating colours. Any face-up run moves as one. An empty pile takes only a king, "
            "or a run that starts with one. A foundation's top card may come back to the tableau."
        ),
        N_(
            "draw turns three cards onto the waste, one by one, and the top one is in play. When "
            "the stock is out, redeal turns the waste over to make a new stock."
        ),
        N_("The seeds pysol:N give the numbered deals of PySolFC."),
    ),
    options=(
        choice("draw", 3, 1, about=N_("How many cards a draw turns.")),
        redeals(UNLIMITED),
        TAKE_BACK,
    ),
    describe=describe,
    deal_numbers=("pysol",),
)
