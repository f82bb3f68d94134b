from ..cards import TWO_PACKS
from ..rules.actions import ToEachPile, drawing
from ..rules.building import UP, Build, RankAbove
from ..rules.conditions import Emptied, Occupied, StartedInOrder, TargetHolds
from ..rules.deal_steps import InRounds
from ..rules.game import Game, Rules
from ..rules.layout import Place, line
from ..rules.options import Options, choice
from ..rules.piles import STOCK_PILE, Piles, foundations, numbered, tableau
from ..rules.routes import STAYS_HOME, barred, route
from ..translation import N_
from . import tuning

FROM_THE_LEFT = StartedInOrder(
    N_("foundations are started from the left, and the one before {target} is still empty")
)
STILL_OPEN = TargetHolds(
    0, 11, N_("{target} has its 12 cards, and only its own card of the upper row closes it")
)
READY_TO_CLOSE = TargetHolds(
    12, 12, N_("{card} is the last card of {target}, and waits until that holds 12 cards")
)
LAST_CARD_IS_FREE = (
    Emptied("f8", N_("r8 is free only while f8 is empty")),
    Occupied("s", N_("r8 is free only while the stock has a card to take its place")),
)

TABLE = (
    *line("r", numbered(8), 0, 0),
    *line("f", numbered(8), 0, 1),
    *line("t", numbered(8), 0, 2, "down"),
    Place("s", 8.5, 2),
)


def describe(options: Options) -> Rules:
    building = (STILL_OPEN, FROM_THE_LEFT if options["start"] == "ordered" else None)
    last_card = route("r8", "f", *LAST_CARD_IS_FREE, *building)._replace(refills=True)
    return Rules(
        pack=TWO_PACKS,
        piles=(
            foundations(8)._replace(
                build=Build(UP, "any", wrap=True), start=RankAbove("r"), suited=False
            ),
            Piles("r", N_("upper row"), numbered(8), capacity=1),
            tableau(8)._replace(title=N_("lower row")),
            STOCK_PILE,
        ),
        deal=(InRounds("r", 8), InRounds("t", 8)),
        routes=(
            route("t", "f", *building),
            barred("t", "t", N_("a card of the lower row goes only to a foundation")),
            barred(
                "r", "f t", N_("a card of the upper row moves only to close its own foundation")
            ),
            *([last_card] if options["last-card"] == "free" else []),
            *(route(f"r{number}", f"f{number}", READY_TO_CLOSE) for number in numbered(8)),
            STAYS_HOME,
        ),
        draw=drawing(ToEachPile()),
        table=TABLE,
        tactics=tuning.FIRST_AND_LAST,
    )


GAME = Game(
    name="first-and-last",
    title=N_("First and Last"),
    russian="Первые и последние",
    summary=N_("Each card of the upper row opens a foundation, and is the last to go on it."),
    text=(
        N_(
            "Two packs. Eight cards make the upper row, r1 to r8, and eight the lower, t1 to t8. "
            "The other 88 are the stock."
        ),
        N_(
            "Each foundation starts one rank above its card in the upper row, and builds up in any "
            "suit, ace after king. When it holds 12 cards, that card, and no other, closes it. The "
            "foundations are started in order, from the left."
        ),
        N_(
            "The top cards of the lower row go only to foundations, and nothing is moved into an "
            "empty pile. draw, whenever you like, deals a card onto each of the eight piles. There "
            "is no redeal."
        ),
        N_(
            "While f8 is empty and the stock is not, r8 may go to another foundation like a card "
            "of the lower row, and the stock at once replaces it. With start=any and "
            "last-card=fixed, this is the game known as Interregnum."
        ),
    ),
    reconstructed=N_(
        "The source breaks off before it says how the lower row changes or how the game ends; "
        "those parts are Interregnum's, which agrees with all the rest. It says only that the last "
        "card of the upper row may move: when it may, and its refill, are the least that keeps "
        "the game winnable."
    ),
    options=(
        choice(
            "start", "ordered", "any", about=N_("With any, foundations are started in any order.")
        ),
        choice("last-card", "free", "fixed", about=N_("With fixed, r8 only ever closes f8.")),
    ),
    describe=describe,
)
