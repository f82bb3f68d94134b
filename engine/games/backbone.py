from ..cards import TWO_PACKS
from ..rules.actions import TURN_WASTE, ToWaste, drawing
from ..rules.building import DOWN, Build
from ..rules.conditions import Emptied, TargetHolds
from ..rules.deal_steps import InRounds
from ..rules.game import Game, Rules
from ..rules.layout import Place, line, stock_and_waste
from ..rules.options import TAKE_BACK, Options, choice, redeals
from ..rules.piles import NO_LIMIT, STOCK_PILE, WASTE_PILE, Piles, foundations, numbered, tableau
from ..rules.routes import barred, route, taking_back
from ..translation import N_
from . import tuning

UNLOCKED = Emptied("c", N_("the backbone is locked until the coccyx, {blocker}, is played"))
NOT_INTO_SPACE = TargetHolds(
    1,
    NO_LIMIT,
    N_("with reserve-to-space=no, an empty pile takes no card of the backbone or the coccyx"),
)

TABLE = (
    *stock_and_waste(0, 0),
    *line("f", numbered(8), 4, 0),
    *line("t", numbered(4), 3.25, 1, "left", room=4.25, step=(0, 1)),
    *line("r", numbered(2), 5, 1, "down"),
    Place("c", 5, 3.9, "across", 2),
    *line("t", numbered(8, first=5), 7.75, 1, "right", room=4.25, step=(0, 1)),
)


def describe(options: Options) -> Rules:
    spaces = NOT_INTO_SPACE if options["reserve-to-space"] == "no" else None
    return Rules(
        pack=TWO_PACKS,
        piles=(
            foundations(8),
            Piles("r", N_("backbone"), numbered(2), capacity=10),
            Piles("c", N_("coccyx"), capacity=1),
            tableau(8)._replace(build=Build(DOWN)),
            STOCK_PILE,
            WASTE_PILE,
        ),
        deal=(InRounds("r", 20), InRounds("c", 1), InRounds("t", 8)),
        routes=(
            route("t w", "f t"),
            route("c", "f"),
            route("c", "t", spaces),
            route("r", "f", UNLOCKED),
            route("r", "t", UNLOCKED, spaces),
            taking_back(options),
            barred("f r c t w", "r c", N_("nothing is ever put on the backbone or the coccyx")),
        ),
        draw=drawing(ToWaste()),
        redeal=TURN_WASTE,
        table=TABLE,
        tactics=tuning.BACKBONE,
    )


GAME = Game(
    name="backbone",
    title=N_("Backbone"),
    russian="Позвоночник",
    summary=N_("Free the coccyx to unlock a backbone of twenty cards."),
    text=(
        N_(
            "Two packs. Twenty cards, dealt in turn to r1 and r2, make the backbone; the next, c, "
            "is the coccyx. Eight more start the tableau, t1 to t8. All lie face up, and the other "
            "75 are the stock."
        ),
        N_(
            "Build the eight foundations up in suit from ace to king. Build the tableau down in "
            "suit, one card at a time; nothing goes on an ace. An empty pile takes any card."
        ),
        N_(
            "You may play the coccyx and the top cards of the tableau and the waste, and, once the "
            "coccyx is gone, the top cards of the backbone. A foundation's top card, even its ace, "
            "may come back to the tableau. Nothing is put on the backbone or the coccyx."
        ),
        N_(
            "draw turns one card onto the waste. When the stock is out, redeal turns the waste "
            "over to make a new stock."
        ),
    ),
    options=(
        redeals(1),
        choice(
            "reserve-to-space",
            "yes",
            "no",
            about=N_("Whether the backbone and the coccyx may fill an empty pile."),
        ),
        TAKE_BACK,
    ),
    describe=describe,
)
