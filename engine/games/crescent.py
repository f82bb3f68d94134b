from ..cards import TWO_PACKS
from ..rules.actions import Action, BottomToTop
from ..rules.building import DOWN, KING, NO_CARD, UP_OR_DOWN, Build
from ..rules.conditions import FitsBothFoundations, LeavesFirstCard
from ..rules.deal_steps import InRounds, TakeOut
from ..rules.game import Game, Rules
from ..rules.layout import Place, line
from ..rules.options import Options, choice, redeals
from ..rules.piles import Piles, foundations, numbered, tableau
from ..rules.routes import STAYS_HOME, barred, route
from ..translation import N_
from . import tuning

ACES = foundations(4)._replace(dealt_first_card=True)
KINGS = ACES._replace(numbers=numbered(8, first=5), build=Build(DOWN), start=KING)
FITS_BOTH = FitsBothFoundations(
    N_("{card} may wait in a holding place only if it fits both foundations of its suit")
)
TRANSFER = (
    route("f", "f", LeavesFirstCard(N_("a foundation's first card never leaves it"))),
    barred("f", "t h", N_("a foundation's card goes only to the other foundation of its suit")),
)

ARC = (3, 3, 3, 3.15, 3.3, 3.65, 4.3, 5.3)  # how far in each pile lies, from horn to crown
TABLE = (
    *(Place(f"t{1 + n}", x, 7 - n, "left", x + 1) for n, x in enumerate(ARC)),
    *(Place(f"t{16 - n}", 12 - x, 7 - n, "right", x + 1) for n, x in enumerate(ARC)),
    *line("f", numbered(4), 4.5, 3.1),
    *line("h", numbered(4), 4.5, 4.3),
    *line("f", numbered(8, first=5), 4.5, 5.5),
)


def describe(options: Options) -> Rules:
    return Rules(
        pack=TWO_PACKS,
        piles=(
            ACES,
            KINGS,
            tableau(16)._replace(
                build=Build(UP_OR_DOWN, wrap=options["wrap"] == "yes"), start=NO_CARD
            ),
            Piles("h", N_("holding places"), numbered(4), capacity=1, suited=True),
        ),
        deal=(TakeOut("A", numbered(4)), TakeOut("K", numbered(8, first=5)), InRounds("t")),
        routes=(
            route("t", "f t"),
            route("t", "h", FITS_BOTH),
            route("h", "f"),
            barred("h", "t h", N_("a card leaves its holding place only for a foundation")),
            *(TRANSFER if options["transfer"] == "yes" else (STAYS_HOME,)),
        ),
        redeal=Action(BottomToTop()),
        table=TABLE,
        tactics=tuning.CRESCENT,
    )


GAME = Game(
    name="crescent",
    title=N_("Crescent"),
    russian="Полумесяц",
    summary=N_("Build up from the aces and down from the kings, out of an arc of sixteen piles."),
    text=(
        N_(
            "Two packs. An ace of each suit starts f1 to f4, and a king of each f5 to f8. The "
            "other 96 cards are dealt in turn, face up, to sixteen piles, t1 to t16."
        ),
        N_(
            "Build the aces up in suit and the kings down in suit. A pile's top card may also go "
            "onto a card of its suit one rank higher or lower on another pile; king and ace are "
            "neighbours. An empty pile stays empty."
        ),
        N_(
            "A tableau card that fits both foundations of its suit may wait between them, in that "
            "suit's holding place, h1 to h4. From there it goes only to a foundation."
        ),
        N_("redeal, whenever you like, brings the bottom card of every pile to its top."),
    ),
    reconstructed=N_(
        "The source says nothing of king on ace or of empty piles; both follow the Western game. "
        "It redeals only when no move is left, which cannot be enforced where cards can shuttle "
        "for ever. Playing to the foundations first is taken as advice."
    ),
    options=(
        redeals(3),
        choice(
            "wrap", "yes", "no", about=N_("Whether king and ace are neighbours in the tableau.")
        ),
        choice(
            "transfer",
            "no",
            "yes",
            about=N_(
                "Whether a foundation's top card, unless it is its first, may cross to the other "
                "foundation of its suit."
            ),
        ),
    ),
    describe=describe,
)
