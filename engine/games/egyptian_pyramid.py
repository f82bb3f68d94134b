from ..cards import TWO_PACKS
from ..rules.actions import ToWaste, drawing
from ..rules.building import DOWN, Build
from ..rules.conditions import TargetHolds, Uncovering
from ..rules.deal_steps import BaseCard, InRounds
from ..rules.game import Game, Rules
from ..rules.layout import line, stock_and_waste
from ..rules.options import Options, choice
from ..rules.piles import BASE_RANK_FOUNDATIONS, NO_LIMIT, STOCK_PILE, WASTE_PILE, numbered, tableau
from ..rules.routes import STAYS_HOME, route
from ..translation import N_
from . import tuning

IN_SUIT = Build(DOWN, wrap=True)
ANY_SUIT = Build(DOWN, "any", wrap=True)
TO_UNCOVER = Uncovering(
    ANY_SUIT, N_("another suit will do only if the card uncovered could go to a foundation")
)
NOT_INTO_SPACE = TargetHolds(
    1, NO_LIMIT, N_("with spaces=waste, only the waste fills an empty pile")
)

TABLE = (
    *line("f", numbered(4), 3, 0, step=(-1, 1)),
    *line("t", (1, 2), 2.5, 2, "down", step=(1, -1)),
    *line("t", (3, 4, 5, 6), 4.5, 0, "down"),
    *line("t", (7, 8), 8.5, 1, "down", step=(1, 1)),
    *line("f", numbered(8, first=5), 9, 0, step=(1, 1)),
    *stock_and_waste(5, 2.25),
)


def describe(options: Options) -> Rules:
    shifting = route("t", "t", NOT_INTO_SPACE if options["spaces"] == "waste" else None)
    return Rules(
        pack=TWO_PACKS,
        piles=(
            BASE_RANK_FOUNDATIONS,
            tableau(8)._replace(build=ANY_SUIT if options["build"] == "any" else IN_SUIT),
            STOCK_PILE,
            WASTE_PILE,
        ),
        deal=(BaseCard(), InRounds("t", 8)),
        routes=(
            route("t", "f"),
            route("w", "f t"),
            shifting._replace(
                exception=TO_UNCOVER if options["build"] == "suit-or-uncover" else None
            ),
            STAYS_HOME,
        ),
        draw=drawing(ToWaste()),
        table=TABLE,
        tactics=tuning.EGYPTIAN_PYRAMID,
    )


GAME = Game(
    name="egyptian-pyramid",
    title=N_("Egyptian Pyramid"),
    russian="Египетская пирамида",
    summary=N_("One pass through two packs, building from a rank that the deal picks."),
    text=(
        N_(
            "Two packs. The first card goes to a foundation and sets the base rank. Eight cards "
            "start the tableau, t1 to t8, and the other 95 are the stock. draw turns one card onto "
            "the waste; there is no redeal."
        ),
        N_(
            "Build each foundation up in suit from the base rank, ace after king, to 13 cards. "
            "Build the tableau down in suit, king on ace. The top cards of the tableau and the "
            "waste are in play, and any of them may fill an empty pile."
        ),
        N_(
            "A tableau card may go on the next higher rank of another suit if the card that it "
            "uncovers could go to a foundation at that moment."
        ),
        N_("For an easier game, try build=any, where the tableau ignores suits altogether."),
    ),
    reconstructed=N_(
        "The source asks for building in suit, then shows a move that ignores suit to free a card; "
        "the default keeps both true. It names only the waste as filling a space, but forbids "
        "nothing else. King on ace follows from the way the foundations turn the corner."
    ),
    options=(
        choice(
            "build",
            "suit-or-uncover",
            "suit",
            "any",
            about=N_("With suit, there is no exception; with any, the tableau ignores suits."),
        ),
        choice(
            "spaces", "any", "waste", about=N_("With waste, only the waste fills an empty pile.")
        ),
    ),
    describe=describe,
)
