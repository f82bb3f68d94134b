from ..cards import TWO_PACKS
from ..rules.actions import Action, DealAgain
from ..rules.deal_steps import BaseCard, InRounds
from ..rules.game import Game, Rules
from ..rules.layout import Place, line
from ..rules.options import REDEAL_WHEN, Options, redeals
from ..rules.piles import BASE_RANK_FOUNDATIONS, STOCK_PILE, tableau
from ..rules.routes import STAYS_HOME, Route, barred
from ..translation import N_

PHALANX = InRounds("t", 45)

ROWS = [range(n * (n - 1) // 2 + 1, n * (n + 1) // 2 + 1) for n in range(1, 10)]
TABLE = (
    *line("f", (1, 2), 0, 0),
    *line("f", (3, 4), 0, 1),
    *line("f", (5, 6), 7, 0),
    *line("f", (7, 8), 7, 1),
    Place("s", 0, 2.5),
    *(place for y, row in enumerate(ROWS) for place in line("t", row, 4 - y / 2, y)),
)


def describe(options: Options) -> Rules:
    return Rules(
        pack=TWO_PACKS,
        piles=(
            BASE_RANK_FOUNDATIONS,
            tableau(45)._replace(title=N_("phalanx"), capacity=1),
            STOCK_PILE,
        ),
        deal=(PHALANX, BaseCard()),
        routes=(
            Route("t", "f", refills=True),
            barred("t", "t", N_("a card leaves the phalanx only for a foundation")),
            barred("s", "f t", N_("the stock only refills the phalanx, and does so by itself")),
            STAYS_HOME,
        ),
        redeal=Action(DealAgain(PHALANX), only_when_stuck=options["redeal-when"] == "stuck"),
        table=TABLE,
    )


GAME = Game(
    name="macedonian-phalanx",
    title=N_("Macedonian Phalanx"),
    russian="Македонская фаланга",
    summary=N_("Pick cards from a triangle of 45 that the stock keeps full."),
    text=(
        N_(
            "Two packs. Forty-five cards, t1 to t45, lie face up in rows of one to nine; none "
            "covers another. The next card goes to a foundation and sets the base rank. The other "
            "58 are the stock."
        ),
        N_(
            "Build each foundation up in suit from the base rank, ace after king, to 13 cards. Any "
            "card of the phalanx may go to a foundation, and the stock fills its place at once. "
            "There is no other card move, and no draw."
        ),
        N_(
            "When no card can move, redeal puts the cards of the phalanx, in order, after those of "
            "the stock, and lays out the phalanx again from the front."
        ),
    ),
    reconstructed=N_(
        "The source gives no order of gathering. The stock comes first, or the redeal would lay "
        "out the same 45 cards."
    ),
    options=(redeals(1), REDEAL_WHEN),
    describe=describe,
)
