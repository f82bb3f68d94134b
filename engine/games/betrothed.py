from ..cards import PIQUET_PACK
from ..rules.actions import Action, DealAgain
from ..rules.conditions import NotOfRank, TableauOnlyHolds
from ..rules.deal_steps import InRounds
from ..rules.game import Game, Rules
from ..rules.goals import Couples
from ..rules.layout import Place, line
from ..rules.options import Option, Options, redeals
from ..rules.piles import WASTE_PILE, numbered, tableau
from ..rules.routes import barred, route
from ..translation import N_

NOT_BETROTHED = NotOfRank("KQ", N_("{card} stays: kings and queens are never discarded"))
OTHERS_REMAIN = TableauOnlyHolds(
    "KQ", False, N_("only the kings and queens remain, so the one move left is pair")
)
COURT_ALONE = TableauOnlyHolds(
    "KQ", True, N_("the pairing must wait until only the kings and queens remain")
)

TABLE = (*line("t", numbered(5), 0, 0, "down"), Place("w", 5.5, 0, "few", 2))


def describe(options: Options) -> Rules:
    return Rules(
        pack=PIQUET_PACK,
        piles=(tableau(5)._replace(facing="top"), WASTE_PILE._replace(holds="A789TJ")),
        deal=(InRounds("t"),),
        routes=(
            route("t", "w", NOT_BETROTHED),
            barred("t w", "t", N_("the only card move is a discard from the tableau to the waste")),
        ),
        redeal=Action(DealAgain(InRounds("t"), top_first=True), (OTHERS_REMAIN,), True),
        pair=Action(DealAgain(InRounds("t", piles=4), top_first=True), (COURT_ALONE,)),
        goal=Couples(int(options["couples"])),
        table=TABLE,
    )


GAME = Game(
    name="betrothed",
    title=N_("Betrothed"),
    russian="Обручённые",
    summary=N_("Tell a fortune: sift out the kings and queens, then pair them."),
    text=(
        N_(
            "A pack of 32 cards, without the twos to sixes, is dealt in turn to five piles, t1 to "
            "t5. Only the top cards show. No choice changes the outcome: this game tells fortunes."
        ),
        N_(
            "Discard to the waste every top card that is not a king or a queen. When none is left, "
            "redeal gathers the piles, t1 first and each from the top down, and deals them in turn "
            "to the five piles again."
        ),
        N_(
            "When only the eight kings and queens remain, the first part has come out. Then pair "
            "gathers them in the same way, deals them face up to t1 to t4, and ends the game. It "
            "costs no redeal. Two cards of one suit in a pile are a couple, and enough couples win."
        ),
    ),
    reconstructed=N_(
        "The source deals the discards again, which could never leave the kings and queens alone, "
        "so here the cards that stay are dealt again. It gives no order of gathering and no number "
        "of couples, and cards side by side are taken to be cards in one pile."
    ),
    options=(
        redeals(3),
        Option("couples", 4, N_("How many couples win."), numbers=range(5)),
    ),
    describe=describe,
)
