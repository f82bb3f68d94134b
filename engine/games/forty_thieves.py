from ..cards import TWO_PACKS
from ..rules.actions import TURN_WASTE, ToWaste, drawing
from ..rules.building import DOWN, Build
from ..rules.deal_steps import InRounds
from ..rules.game import Game, Rules
from ..rules.layout import line, stock_and_waste
from ..rules.options import Options, redeals
from ..rules.piles import STOCK_PILE, WASTE_PILE, foundations, numbered, tableau
from ..rules.routes import STAYS_HOME, route
from ..translation import N_
from . import tuning

TABLE = (
    *stock_and_waste(0, 0),
    *line("f", numbered(8), 4, 0),
    *line("t", numbered(10), 0.75, 1, "down", step=(7 / 6, 0)),
)


def describe(options: Options) -> Rules:
    return Rules(
        pack=TWO_PACKS,
        piles=(foundations(8), tableau(10)._replace(build=Build(DOWN)), STOCK_PILE, WASTE_PILE),
        deal=(InRounds("t", 40),),
        routes=(route("t w", "f t"), STAYS_HOME),
        draw=drawing(ToWaste()),
        redeal=TURN_WASTE,
        table=TABLE,
        tactics=tuning.FORTY_THIEVES,
    )


GAME = Game(
    name="forty-thieves",
    title=N_("Forty Thieves"),
    russian="Сорок разбойников",
    summary=N_("Backbone's stern relative: ten piles of four, and one pass through the stock."),
    text=(
        N_(
            "Two packs. Forty cards are dealt in turn, face up, to ten piles, t1 to t10. The other "
            "64 are the stock."
        ),
        N_(
            "Build the eight foundations up in suit from ace to king, and the tableau down in "
            "suit, one card at a time. The top cards of the tableau and the waste are in play, and "
            "any of them may fill an empty pile. No card comes back from a foundation."
        ),
        N_(
            "draw turns one card onto the waste. If you allow yourself redeals, each turns the "
            "waste over once the stock is out."
        ),
    ),
    options=(redeals(0),),
    describe=describe,
)
