"""Every key of a rule file. The reader checks files by this, and the manual is written from it."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from ..goals import GOALS
from ..options import UNLIMITED

FORMAT = 1
MOST_BYTES = 64 << 10
MOST_DEPTH = 16  # A key has at most so many parts, and brackets nest at most so deep.
MOST_PACKS = 4
MOST_PILES = 62  # With the stock and the waste, the kernel has bits for so many piles.
MOST_PILE_NAMES = 128  # One key may name every pile twice over.
MOST_ENTRIES = 64  # Each list, and the options, may have so many entries.
MOST_CHOICES = 100  # the values listed by all the options together, for each is tried
MOST_CARDS = 52 * MOST_PACKS
NUMBERING_PROGRAMS = ("ms", "pysol")  # `deal-numbers` may list these.

Form = Literal[
    "choice", "flag", "string", "text", "texts", "piles", "ranks", "measure", "list", "table",
    "tables", "named tables",
]  # fmt: skip


class Key(NamedTuple):
    form: Form
    about: str
    default: Any = None  # None: there is none, or `about` gives it
    words: tuple[str, ...] = ()  # taken beside whatever its form takes
    numbers: range = range(0)
    needed: bool = False


def _words(words: str, about: str, default: bool = True) -> Key:
    """Make a key that takes one of these words. Its default, if it has one, is the first."""
    return Key("choice", about, words.split()[0] if default else None, tuple(words.split()))


def _number(low: int, high: int, about: str, default: int | None = None) -> Key:
    return Key("choice", about, default, numbers=range(low, high + 1))


def _flag(about: str) -> Key:
    return Key("flag", about, False)


_IF = Key("string", 'Counts only under this option, as `"take-back=no"`.')
_TITLE = Key("text", "What these piles are called.")
_TO = Key(
    "piles",
    "Where their top cards may go. By default: the foundations, the cells, and the tableau if it "
    "takes cards.",
)
_LETTER = _words("c r h q", "The letter that moves call them by: `c` for cells, else `r`.", False)
_WRAP = _flag("King and ace are neighbours.")
_SEQUENCE = Key(
    "string",
    'In place of `build`: the ranks in the order that they are laid, as `"2468TQA3579JK"`. With '
    "`wrap`, the first follows the last.",
)
_FACING = {
    "face-down": Key(
        "list",
        "Cards dealt face down, which turn up when uncovered: all that are covered, so many at "
        "the bottom of each pile, or a list with a number for each pile.",
        words=("covered",),
        numbers=range(MOST_CARDS),
    ),
    "only-top-shows": _flag("Every covered card is hidden, even one that has been seen."),
}

FOUNDATIONS = {
    "piles": _number(1, 16, "How many. By default, one for each suit of each pack."),
    "title": _TITLE,
    "build": _words(
        "up down up-or-down any",
        "How the rank goes from a card to the next. With `any`, the ranks come in any order.",
    ),
    "sequence": _SEQUENCE,
    "match": _words(
        "suit any alternate colour other-suit",
        "How the suit goes. With `suit`, f1, f2 and so on take the pack's suits in turn, if they "
        "divide evenly among them.",
    ),
    "suited": Key("flag", "Without it, each is for the suit of whichever card starts it.", True),
    "wrap": _WRAP._replace(about=_WRAP.about + " Always so with a base rank or `closed-by`."),
    "start": Key(
        "ranks",
        "The ranks that start one; `base` is that of the deal's base card. By default the lowest, "
        "the highest when building down, or the first of a `sequence`.",
        words=("any", "base"),
    ),
    "closed-by": Key(
        "piles",
        "A reserve with one card for each foundation, which starts one rank above that card, and "
        "takes it as its last.",
    ),
    "order": _words("any ordered", "With `ordered`, they are started from the left."),
    "capacity": _number(
        1,
        MOST_CARDS,
        "The cards in a full one. By default, one of each rank; no limit if the goal is `tableau`.",
    ),
    "take-back": _flag(
        'A top card may come back to the tableau. With `start = "base"` or `closed-by`, a '
        "foundation's first card never does, so the base card cannot be taken back."
    ),
    "transfer": _flag("A top card may go to another foundation."),
    "pairs": Key(
        "choice",
        "In place of building: any two free cards leave together if they add up to this number, "
        "or are of one `rank`. A card that makes the number by itself leaves alone. There is then "
        "one foundation, and no card is put anywhere else.",
        words=("rank",),
        numbers=range(2, 27),
    ),
    "with-cover": _flag(
        "With `pairs` and a `shape`: a card may also pair with the only card that covers it."
    ),
    "full-suits": _flag(
        "In place of building: a suit that lies face up on top of a tableau pile, from its highest "
        "card down to its lowest, leaves by itself. No card comes in any other way."
    ),
    "by-hand": _flag("With `full-suits`: the suit stays until a move takes it, as `KS-f`."),
}
TABLEAU = {
    "piles": _number(1, MOST_PILES, "How many.")._replace(needed=True),
    "title": _TITLE,
    "build": _words(
        "down up up-or-down any none suit-or-rank",
        "How the rank goes from a card to the next. With `any`, any card goes on any other; with "
        "`suit-or-rank`, on one of its suit or its rank.",
    ),
    "sequence": _SEQUENCE,
    "match": _words(
        "alternate suit colour any suit-or-uncover other-suit",
        "How the suit goes. With `suit-or-uncover`, a tableau card may ignore suit if the card "
        "that it uncovers could go to a foundation.",
    ),
    "wrap": _WRAP._replace(
        about=_WRAP.about + " With `base` they are, but the base rank counts as the lowest: when "
        "building down, nothing goes on it.",
        words=("base",),
    ),
    "spaces": Key(
        "ranks",
        "The ranks that may fill an empty pile. By default `any`, or `none` if nothing builds. "
        "`below-base` is the rank below the base rank.",
        words=("any", "none", "below-base"),
    ),
    "gaps": _number(
        2,
        MOST_PILES,
        "The piles are single cards, in rows of so many. A gap takes only a card that builds on "
        "the one to its left; `spaces` says what a row's first place takes.",
    ),
    "close-up": _flag(
        "When a pile is emptied, the later ones move along at once, and are numbered again. Any "
        "`refill` then fills the places at the end."
    ),
    "move": _words(
        "one runs suit-runs groups pile",
        "What goes from pile to pile as one: the top card; a run; a run in one suit; any face-up "
        "card with all that lie on it; or the whole pile, if its top card fits.",
    ),
    "run-limit": _words(
        "none cells cells-and-spaces",
        "How many cards may go as one: the empty cells plus one; or that, doubled for each other "
        "empty pile.",
    ),
    "refill": Key(
        "piles",
        "The stock, the waste or a reserve pile, whose top card at once fills a space. Of several, "
        "the first that has a card does.",
    ),
    "capacity": _number(1, MOST_CARDS, "The most cards in a pile."),
    "shape": Key(
        "list",
        'Single cards that overlap, drawn as rows of text, as `["..x", ".x.x", "x.x.x"]`. Each `x` '
        "is a pile, and is covered by those of the next row that are beneath it or one place to "
        "either side. Only an uncovered card is free, and none is ever put there.",
    ),
    **_FACING,
    "face-down-rows": Key(
        "list",
        "In place of `face-down`: which cards of each pile are dealt so, counting from 1 at the "
        "bottom, as `[2, 4, 6]`.",
    ),
    "to": _TO,
}
CELLS = {
    "piles": _number(0, 16, "How many. Each holds one card.", 4),
    "title": _TITLE,
    "letter": _LETTER,
    "suited": _flag("They take the pack's suits in turn, each its own suit alone."),
    "to": _TO,
}
RESERVE = {
    "piles": _number(
        1,
        16,
        "How many. Only the deal or a draw puts cards there, and only the top one is free.",
        1,
    ),
    "title": _TITLE,
    "letter": _LETTER,
    **_FACING,
    "to": _TO._replace(about=_TO.about + " Nowhere, if they close the foundations."),
}
WASTE = {"title": _TITLE, "to": _TO}
STOCK = {
    "title": _TITLE,
    "top-shows": _flag("Its top card lies face up, and may be played like the waste's."),
    "to": _TO._replace(
        about="With `top-shows`: where that card may go; by default, as the waste's."
    ),
}
GROUPS = {"foundations": FOUNDATIONS, "tableau": TABLEAU, "cells": CELLS, "reserve": RESERVE}
MORE_PILES = {
    "kind": _words(
        " ".join(GROUPS), "Whose keys it takes. Piles of one letter are numbered on.", False
    )._replace(needed=True),
}

DEAL = {
    "to": Key(
        "piles",
        "The piles that get cards, in this order. By default the tableau; the foundations for "
        "`take-out`, `take-first` and `base-card`.",
    ),
    "how": _words(
        "rounds packets staircase take-out base-card take-first base-rank",
        "A card to each pile in turn; `cards` to each pile at once; a card to every pile, then to "
        "all but the first, and so on; the cards named by `take`; one card, to the foundation of "
        "its suit; the first cards in the pack of the ranks in `take`; or one card to a tableau "
        "pile, and the others of its rank to the foundations.",
    ),
    "cards": _number(
        1,
        MOST_CARDS,
        "For `rounds`, how many in all, not to each pile; by default, all that are left. For "
        "`packets`, how many to each pile.",
    ),
    "take": Key(
        "string",
        'A rank, as `"A"`: each pile gets one, of the suits in turn. Or cards, as `"AS KS"`. '
        'For `take-first`, a rank for each pile, as `"A 2 3 4"`.',
    ),
    "sink": Key("ranks", "Cards of these ranks then go to the bottom of their piles."),
    "send-home": _flag("A card that a foundation takes goes there, and its pile misses that turn."),
    "ranks-apart": _flag(
        "A card whose pile has that rank already goes under the pack, and the next is dealt. If no "
        "card left has another rank, the first is dealt."
    ),
    "discard": Key(
        "ranks", "Cards of these ranks then leave the game. It must deal the whole pack."
    ),
    "if": _IF,
}
DRAW = {
    "to": Key(
        "piles",
        "With `foundations`, a card goes onto the only one. With `tableau`, or any piles of the "
        "tableau and the reserve, a card goes to each.",
        "waste",
        ("waste", "tableau", "foundations"),
    ),
    "cards": _number(1, 13, "How many are turned onto the waste, one by one.", 1),
    "set-aside": Key("ranks", "Drawn cards of these ranks go to the pile `aside` instead."),
    "aside": Key("piles", "That pile: one of a reserve."),
    "starts-pile": Key(
        "ranks", "A drawn card of these ranks takes the first space, with the whole waste on it."
    ),
}
_GATHER = _words("bottom-first top-first", "The order in which each pile's cards are picked up.")
REDEAL = {
    "times": _number(0, 99, "How many redeals.", 1)._replace(words=(UNLIMITED,)),
    "how": _words(
        "turn-waste rounds packets bottom-to-top restock repeat gaps close-up",
        "Once the stock is out, the waste is turned over. Or any stock, then the tableau, is dealt "
        "to the tableau again, in rounds or packets. Or each pile's bottom card goes to its top. "
        "Or, once the stock is out, the tableau and then the waste are stacked into a new one. "
        "With `repeat`, any stock and the tableau are dealt by the deal's own steps. With `gaps`, "
        "the cards that are not in sequence are dealt again, with a gap after each row's sequence. "
        "With `close-up`, the piles move along to close the spaces, and the stock fills the rest.",
    ),
    "shuffle": _flag("For `rounds`, `packets`, `repeat` and `gaps`: the cards are shuffled first."),
    "cards": DEAL["cards"],
    "gather": _GATHER,
    "when": _words("any stuck", "With `stuck`, only when no card can move."),
}
PAIR = {
    "to": Key("piles", "The tableau piles that are dealt to, in rounds.", "tableau"),
    "gather": _GATHER,
    "couples": _number(0, MOST_PILES, "How many piles of two cards of one suit win.", 1),
}
MOVES = {
    "from": Key("piles", "These piles' top cards may go…", needed=True),
    "to": Key("piles", "…to these, where they fit.", needed=True),
    "refill": TABLEAU["refill"],
    "if": _IF,
}
RESTRICTIONS = {
    "from": Key("piles", "The sources of the moves that it restricts; by default, all."),
    "to": Key("piles", "Their targets; by default, all."),
    "action": _words("draw redeal pair", "The action that it restricts, in place of moves.", False),
    "empty": Key("piles", "These piles must be empty."),
    "occupied": Key("piles", "None of these may be empty."),
    "target-least": _number(1, MOST_CARDS, "The target must hold at least so many cards."),
    "target-most": _number(0, MOST_CARDS, "And at most so many."),
    "keep-first": _flag("The source's bottom card never leaves."),
    "not-ranks": Key("ranks", "Cards of these ranks may not make the move."),
    "next-to": _number(
        1,
        MOST_PILES,
        "The piles, laid in rows of so many, must be neighbours in a row or a column.",
    ),
    "corners": _flag("With `next-to`: piles that meet corner to corner are neighbours too."),
    "to-left": Key("list", "The target must be so many piles before the source, as `[1, 3]`."),
    "not-on": Key("ranks", "The card may not go on one of these ranks."),
    "one-or-all": _flag("Only a single card may move, or else a whole pile."),
    "outranked": Key("piles", "Another of these must have a higher card of the suit on top."),
    "rank-in-previous": _flag("The pile before the target, if any, must hold a card of that rank."),
    "fits-two": _flag("The card must fit two foundations."),
    "only-ranks": Key("ranks", "For an action: the tableau must hold no other ranks."),
    "not-only-ranks": Key("ranks", "For an action: it must hold some other rank."),
    "why": Key(
        "text",
        "The refusal, in your own words. It may name `{card}`, `{source}`, `{target}`, and "
        "`{blocker}`, the top card of a pile that should be empty.",
    ),
    "if": _IF,
}
REFUSALS = {
    "from": Key("piles", "When a card from these piles is sent…", needed=True),
    "to": Key("piles", "…to these, and no rule allows it…", needed=True),
    "why": Key("text", "…this is the reason given.", needed=True),
    "if": _IF,
}
LAYOUT = {
    "piles": Key(
        "piles",
        "The piles, from the first place on. A whole `shape`, given no step, lies as it is "
        "drawn, with its top left corner there.",
        needed=True,
    ),
    "x": Key("measure", "Card places from the left; the table is 13 wide.", 0),
    "y": Key("measure", "Card places from the top.", 0),
    "spread": _words(
        "squared down right left few apart across",
        "Only the top card shows; fanned down, right or left; the top three; side by side; or on "
        "its side.",
    ),
    "room": Key("measure", "How many places wide each pile may be.", 1),
    "step-x": Key("measure", "From one pile to the next, to the right; by default, `room`."),
    "step-y": Key("measure", "And down.", 0),
    "if": _IF,
}
OPTIONS = {
    "sets": Key(
        "string",
        'The key that takes its value, as `"draw.cards"`; the file\'s own value is the default. '
        "Without it, the option serves `if`, and its first value is the default.",
    ),
    "values": Key("list", "What it takes. By default, all that its key takes."),
    "range": Key("list", "The lowest and the highest number that it takes."),
    "about": Key("text", "What it means."),
}

TOP = {
    "format": _number(1, FORMAT, "The version of this file format.", FORMAT),
    "name": Key(
        "string",
        "What records call the game: letters, digits, spaces, hyphens and apostrophes.",
        needed=True,
    ),
    "title": Key("text", "The heading of its boards; by default, the name."),
    "summary": Key("text", "The game in one sentence."),
    "text": Key("texts", "Paragraphs for its rules page."),
    "reconstructed": Key("text", "What its sources leave open, and how you settled that."),
    "packs": _number(1, MOST_PACKS, "How many packs are shuffled together.", 1),
    "ranks": Key(
        "ranks", "The ranks of a pack, from the ace up. Building skips the others.", "A23456789TJQK"
    ),
    "ace": _words("low high", "Whether the ace ranks below the two, or above the king."),
    "suits": Key(
        "string",
        'The suits of a pack; `"SSHH"` has each spade and heart twice. The numbers 1 to 4 stand '
        'for `"SSSS"`, `"SHHS"`, `"SDHS"` and `"CDHS"`.',
        "CDHS",
        numbers=range(1, 5),
    ),
    "goal": _words(
        " ".join(GOALS),
        "Full foundations and an empty stock; an empty tableau; couples after `pair`; or, with an "
        "empty stock, one tableau pile left, or all the rows of `gaps` in sequence.",
    ),
    "undealt": _words(
        "stock out", "Whether what the deal leaves is the stock, or out of the game."
    ),
    "deal-numbers": Key(
        "list",
        'Of `"ms"` and `"pysol"`, those whose numbers may be seeds. The shuffle is theirs, '
        "and the steps of the deal are this file's.",
    ),
    "foundations": Key(
        "table", "The piles `f`. Four to a pack are there unless the goal is another."
    ),
    "tableau": Key("table", "The piles `t`, if the game has any."),
    "cells": Key("table", "Places for one card each."),
    "reserve": Key("table", "Piles that cards only leave."),
    "stock": Key("table", "The pile `s`: what the deal leaves. It is there when it is needed."),
    "waste": Key("table", "The pile `w`. It is there when a draw needs it, and takes any card."),
    "piles": Key("named tables", "More piles, each group under a name of your own."),
    "deal": Key(
        "tables",
        "The steps of the deal, in order. By default, all cards go to the tableau in rounds; "
        "`deal = []` deals none.",
    ),
    "draw": Key("table", "The action `draw`."),
    "redeal": Key("table", "The action `redeal`."),
    "pair": Key("table", "The action `pair`, which deals once more, face up, and ends the game."),
    "moves": Key("tables", "More moves of one card, between piles that `to` does not join."),
    "restrictions": Key("tables", "Conditions on moves or on an action."),
    "refusals": Key("tables", "Your own words for moves that the game lacks."),
    "layout": Key("tables", "Where every pile lies. Without it, the table is laid out by itself."),
    "options": Key("named tables", "What `--rule NAME=VALUE` may change."),
}

SECTIONS = {
    **GROUPS,
    "stock": STOCK,
    "waste": WASTE,
    "piles": MORE_PILES,
    "deal": DEAL,
    "draw": DRAW,
    "redeal": REDEAL,
    "pair": PAIR,
    "moves": MOVES,
    "restrictions": RESTRICTIONS,
    "refusals": REFUSALS,
    "layout": LAYOUT,
    "options": OPTIONS,
}
