from ..cards import ONE_PACK
from ..rules.actions import Action, DealAgain
from ..rules.building import DOWN, NO_CARD, Build
from ..rules.conditions import Neighbours
from ..rules.deal_steps import InPackets, TakeOut
from ..rules.game import Game, Rules
from ..rules.layout import line
from ..rules.options import REDEAL_WHEN, Options, choice, redeals
from ..rules.piles import foundations, numbered, tableau
from ..rules.routes import STAYS_HOME, route
from ..translation import N_
from . import tuning

IN_FOURS = InPackets("t", 4)
ADJACENT = Neighbours(
    4, N_("with reach=adjacent a card goes only to a pile next to its own, and {target} is not")
)

TABLE = (
    *line("f", numbered(4), 3.25, 0),
    *line("t", numbered(4), 0, 1, "right", room=2.75),
    *line("t", numbered(8, first=5), 0, 2, "right", room=2.75),
    *line("t", numbered(12, first=9), 0, 3, "right", room=2.75),
)


def describe(options: Options) -> Rules:
    return Rules(
        pack=ONE_PACK,
        piles=(
            foundations(4)._replace(dealt_first_card=True),
            tableau(12)._replace(build=Build(DOWN), start=NO_CARD),
        ),
        deal=(TakeOut("A", numbered(4)), IN_FOURS),
        routes=(
            route("t", "f"),
            route("t", "t", ADJACENT if options["reach"] == "adjacent" else None),
            STAYS_HOME,
        ),
        redeal=Action(DealAgain(IN_FOURS), only_when_stuck=options["redeal-when"] == "stuck"),
        table=TABLE,
        tactics=tuning.MILL,
    )


GAME = Game(
    name="mill",
    title=N_("Mill"),
    russian="Мельница",
    summary=N_("Twelve piles of four, gathered and dealt again without a shuffle."),
    text=(
        N_(
            "One pack. The aces start the four foundations. The other cards are dealt face up, "
            "four at a time, to twelve piles, t1 to t12, in three rows."
        ),
        N_(
            "Build the foundations up in suit to the king. A pile's top card may also go onto the "
            "next higher card of its suit on another pile. An empty pile stays empty."
        ),
        N_(
            "When no card can move, redeal picks up the piles in order, each from the bottom up, "
            "and deals the cards in fours again. With redeal-when=any and redeals=unlimited, this "
            "is the game known as Cruel."
        ),
    ),
    reconstructed=N_(
        "The source counts its piles in two ways that disagree, and gives no order of gathering. "
        "Both follow an older Russian book, as does playing to any pile: with neighbouring piles "
        "only, as the source has it, hardly a deal can be won."
    ),
    options=(
        redeals(3),
        REDEAL_WHEN,
        choice(
            "reach",
            "any",
            "adjacent",
            about=N_("With adjacent, a card goes only to the pile left, right, above or below."),
        ),
    ),
    describe=describe,
)
