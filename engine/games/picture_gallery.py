from ..cards import TWO_PACKS
from ..rules.actions import STOCK_IS_OUT, Action, Restock, SortingCourts, drawing
from ..rules.building import NO_CARD, UP, Build
from ..rules.conditions import LeavesFirstCard, TargetHolds
from ..rules.deal_steps import TakeOut
from ..rules.game import Game, Rules
from ..rules.layout import Place, line, stock_and_waste
from ..rules.options import Options, choice, redeals
from ..rules.piles import STOCK_PILE, WASTE_PILE, Piles, foundations, numbered, tableau
from ..rules.routes import barred, route
from ..translation import N_
from . import tuning

BELOW_QUEEN = "23456789TJ"
ON_BARE_KING = TargetHolds(1, 1, N_("only a bare king may be covered, and {target} is not one"))
NOT_THE_KING = LeavesFirstCard(N_("kings never move"))
NOT_THE_ACE = LeavesFirstCard(N_("an ace never leaves its foundation"))

TABLE = (
    *line("f", numbered(8), 0, 0),
    Place("q", 0, 1, "apart", 8),
    *line("t", numbered(8), 0, 2, "down"),
    *stock_and_waste(8.5, 0),
)


def describe(options: Options) -> Rules:
    in_suit = options["build"] == "suit"
    return Rules(
        pack=TWO_PACKS,
        piles=(
            foundations(8)._replace(
                build=Build(UP, "suit" if in_suit else "any"),
                suited=in_suit,
                capacity=11,
                dealt_first_card=True,
            ),
            tableau(8)._replace(title=N_("kings"), start=NO_CARD, founder="K", holds=BELOW_QUEEN),
            Piles("q", N_("queens"), holds="Q"),
            STOCK_PILE,
            WASTE_PILE._replace(holds=BELOW_QUEEN),
        ),
        deal=(TakeOut("A", numbered(8)),),
        routes=(
            route("w", "f"),
            route("t", "f", NOT_THE_KING),
            route("w", "t", ON_BARE_KING),
            route("t", "t", NOT_THE_KING, ON_BARE_KING),
            route("f", "t", NOT_THE_ACE, ON_BARE_KING),
            barred("q", "f t w", N_("the queens stay in their row for good")),
        ),
        draw=drawing(SortingCourts(queens="q")),
        redeal=Action(Restock(), (STOCK_IS_OUT,)),
        table=TABLE,
        tactics=tuning.PICTURE_GALLERY,
    )


GAME = Game(
    name="picture-gallery",
    title=N_("Picture Gallery"),
    russian="Картинная галерея",
    summary=N_("Build to the jacks, and end with rows of jacks, queens and kings."),
    text=(
        N_(
            "Two packs. The eight aces start the foundations, and the other 96 cards are the "
            "stock. This is a relative of Salic Law, not the Western game of the same name."
        ),
        N_(
            "draw turns one card. A queen joins her row, q, for good. A king starts the next "
            "tableau pile, and the whole waste is laid on him. Any other card goes to the waste."
        ),
        N_(
            "Build the foundations up in suit to the jack, from the tops of the tableau and the "
            "waste. Kings never move, and the tableau does not build; but a bare king may be "
            "covered with the top card of the waste, of another pile or of a foundation "
            "(never its ace)."
        ),
        N_(
            "When the stock is out, redeal stacks t1 to t8 and then the waste into a new stock, so "
            "that the waste's top card is drawn first. The queens stay. You win when every "
            "foundation shows its jack and the stock is empty."
        ),
    ),
    reconstructed=N_(
        "The source wants no king left bare, yet all are bare at the win, so covering one is a "
        "right and not a duty. That right stands for its rules on two kings in a row and on "
        "borrowing from a foundation. A redeal waits for an empty stock, not for the last move, "
        "as cards can shuttle between kings."
    ),
    options=(
        redeals(2),
        choice("build", "suit", "any", about=N_("With any, the foundations ignore suits.")),
    ),
    describe=describe,
)
