"""Rule files that nobody has seen, each made from a seed.

A file begins as one of a few usual kinds of game, and is then changed at random, so that many lie
just inside or just outside what a pruning is proved for. Most have so few cards that a search ends.

A negative seed makes a file with some of the rarer words too, which the fair player's kernel lacks.
"""

import copy
import json
import random

from patience.engine.cards import RANKS
from patience.engine.errors import RulesError
from patience.engine.rules.file.reader import read_game
from patience.engine.rules.file.sections import KeyFault

SPREADS = ("squared", "down", "right", "left", "few", "across")
SUITS_BY_NUMBER = {1: "SSSS", 2: "SHHS", 3: "SDHS", 4: "CDHS"}
SHAPES = (
    [".x", "x.x"],
    ["..x", ".x.x", "x.x.x"],
    ["..x", ".x.x", "x.x.x"],
    [".x...x", "x.x.x.x"],
    [".x.x", "x.x.x"],
    ["x.x.x", ".x.x", "..x"],
    ["x.x", "x.x", "x"],
    ["...x", "..x.x", ".x.x.x", "x.x.x.x"],
)


def random_rules(seed):
    """The text of a file that the reader accepts."""
    chance = random.Random(seed)
    is_rare_kind = seed < 0 and seed % 3 != 0
    while not (draft := Draft(chance).begun(RARE_KINDS if is_rare_kind else KINDS)).is_accepted():
        pass
    for _ in range(chance.choice((0, 1, 1, 2, 2, 3, 5, 8, 14))):
        draft = _changed(draft, CHANGES)
    for _ in range((chance.choice((0, 1, 3)) if is_rare_kind else 5) if seed < 0 else 0):
        draft = _changed(draft, RARE_CHANGES)
    return as_toml(draft.file())


def _changed(draft, changes):
    changed = draft.copy()
    draft.chance.choices(list(changes), list(changes.values()))[0](changed)
    return changed if changed.is_accepted() else draft


def as_toml(data):
    return "".join(f"{key} = {_value(value)}\n" for key, value in data.items())


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value)


class Draft:
    """A file's keys. The deal is worked out last, to suit whatever piles there then are."""

    def __init__(self, chance):
        self.chance = chance
        self.data = {"name": "random"}
        self.how = "rounds"  # the tableau is dealt
        self.share = chance.uniform(0.3, 0.8)  # of the cards, where there is a stock
        self.depth = chance.randint(1, 3)  # of a reserve
        self.to_cells = chance.random() < 0.2
        self.first_card = None  # how the foundations get one
        self.looking = {}  # more keys for the deal's last step

    def copy(self):
        twin = copy.copy(self)
        twin.data = copy.deepcopy(self.data)
        return twin

    def pick(self, *choices):
        return self.chance.choice(choices)

    def number(self, low, high):
        return self.chance.randint(low, high)

    def maybe(self, odds=0.5):
        return self.chance.random() < odds

    def table(self, name):
        return self.data.setdefault(name, {})

    def add(self, name, entry):
        self.data.setdefault(name, []).append(entry)

    @property
    def ranks(self):
        return self.data.get("ranks", RANKS)

    @property
    def suits(self):
        suits = self.data.get("suits", "CDHS")
        return SUITS_BY_NUMBER.get(suits, suits) * self.data.get("packs", 1)

    def some_ranks(self):
        return "".join(self.chance.sample(self.ranks, self.pick(1, 1, 2)))

    def groups(self, *kinds):
        """Each as its label and its keys."""
        found = [(kind, self.data[kind]) for kind in kinds if kind in self.data]
        more = self.data.get("piles", {}).items()
        return found + [(label, keys) for label, keys in more if keys["kind"] in kinds]

    def group(self, *kinds):
        return self.pick(*self.groups(*kinds) or [("", {})])[1]

    def some_piles(self):
        labels = [label for label, _ in self.groups("foundations", "tableau", "cells", "reserve")]
        labels += ["waste", "stock"] * ("draw" in self.data)
        return self.pick(*labels, *labels, "tableau", "t1", "t2", "t1..t2", "f1")

    def begun(self, kinds):
        if self.maybe(0.85):
            self.data["suits"] = self.pick("CDHS", "CDHS", "CDHS", "CDS", "HS", "HS", "S", "SSHH")
            self.data["packs"] = self.pick(1, 1, 1, 1, 2) if len(self.suits) < 4 else 1
            self.data["ranks"] = RANKS[: min(max(self.number(10, 21) // len(self.suits), 3), 9)]
        else:
            self.data["packs"] = self.pick(1, 1, 1, 2)
        self.data["foundations"] = {}
        self.data["tableau"] = {"piles": self.number(2, 4) if "ranks" in self.data else 7}
        self.chance.choices(list(kinds), list(kinds.values()))[0](self)
        return self

    def file(self):
        deal, left = [], len(self.ranks) * len(self.suits)
        homes = self.data.get("foundations", {})
        if self.first_card == "base-rank":
            deal.append({"how": "base-rank", "to": "t1"})
            left -= len(self.suits)
        elif self.first_card == "take-first":
            deal.append({"to": "f1", "how": "take-first", "take": homes.get("sequence", "A")[0]})
            left -= 1
        elif any(keys.get("start") == "base" for _, keys in self.groups("foundations")):
            deal.append({"how": "base-card"})
            left -= 1
        elif self.first_card == "take-out":
            deal.append({"to": "foundations", "how": "take-out", "take": self.ranks[0]})
            left -= homes.get("piles", len(self.suits))
        elif self.first_card:
            deal.append({"to": "foundations", "cards": 1})
            left -= 1
        for label, keys in self.groups("reserve", *["cells"] * self.to_cells):
            depth = 1 if "closed-by" in homes or label == "cells" else self.depth
            if keys.get("letter") != "q" and (cards := keys.get("piles", 1) * depth):
                deal.append({"to": label, "cards": cards})
                left -= cards
        plain = [label for label, keys in self.groups("tableau") if "shape" not in keys]
        piles = sum(keys["piles"] for _, keys in self.groups("tableau"))
        places = sum(keys["piles"] for _, keys in self.groups("tableau") if "shape" in keys)
        if not self.data["tableau"]["piles"]:
            return {key: keys for key, keys in self.data.items() if key != "tableau"} | {
                "deal": deal
            }
        has_stock = "draw" in self.data or self.data["tableau"].get("refill") == "stock"
        cards = max(int(left * self.share), 1) if has_stock else left
        cards = min(cards, piles * self.data["tableau"].get("capacity", cards))
        if places:
            deal.append({"to": "tableau", "cards": piles})
            if plain and cards > piles:
                to = [label for label in plain if label != "tableau"]
                to = to or [f"t1..t{self.data['tableau']['piles']}"]
                deal.append({"to": to, "cards": cards - piles})
        elif self.how == "rounds":
            deal.append({"to": "tableau", "cards": cards})
        elif self.how == "packets":
            deal.append({"how": "packets", "cards": -(-cards // piles)})
        elif self.how == "staircase":
            deal += [{"how": "staircase"}, *[{}] * (not has_stock)]
        elif self.how == "singly":
            deal.append({"how": "packets", "cards": 1})
        deal[-1:] = [step | self.looking for step in deal[-1:]]
        if "options" in self.data and deal:  # the same step either way
            deal += [
                {**step, "if": f"hard={way}"} for step in [deal.pop()] for way in ("yes", "no")
            ]
        return {**self.data, "deal": deal}

    def is_accepted(self):
        """A key that has no effect is dropped first."""
        while True:
            try:
                read_game(as_toml(self.file()))
            except RulesError as error:
                fault = error.__context__
                is_idle = isinstance(fault, KeyFault) and "no effect" in str(error)
                if not is_idle or fault.path[0] == "deal":
                    return False
                keys = self.data
                for step in fault.path[:-1]:
                    keys = keys[step]
                del keys[fault.path[-1]]
            else:
                return True


def like_klondike(draft):
    tableau = {"move": "runs", "spaces": draft.ranks[-1], "face-down": "covered"}
    draft.data["tableau"] |= tableau
    draft.data["draw"] = {"cards": draft.pick(1, 1, 2, 3)}
    draft.data["redeal"] = {"times": draft.pick(0, 1, 2, "unlimited", "unlimited")}
    draft.data["foundations"]["take-back"] = draft.maybe()
    draft.how = draft.pick("staircase", "rounds")


def like_freecell(draft):
    draft.data["cells"] = {"piles": draft.number(0, 2)}
    draft.data["tableau"]["match"] = draft.pick("alternate", "suit", "any")
    runs(draft)


def like_forty_thieves(draft):
    draft.data["tableau"]["match"] = draft.pick("suit", "suit", "suit-or-uncover")
    draft.data["draw"] = {}


def like_phalanx(draft):
    draft.data["tableau"] |= {"build": "none", "capacity": 1, "refill": "stock"}
    draft.data["tableau"]["piles"] *= 2
    draft.data["foundations"]["start"] = draft.pick("base", draft.ranks[0])


def like_betrothed(draft):
    del draft.data["foundations"]
    kept = draft.ranks[-2:]
    draft.data["tableau"] |= {"build": "none", "to": "waste"}
    draft.data |= {"goal": "couples", "waste": {"to": []}}
    draft.data["redeal"] = {"times": draft.number(1, 3), "how": "rounds", "when": "stuck"}
    draft.data["pair"] = {"couples": draft.number(0, 1), "to": draft.pick("tableau", "t1..t2")}
    draft.add("restrictions", {"to": "waste", "not-ranks": kept})
    draft.add("restrictions", {"action": "pair", "only-ranks": kept})
    if draft.maybe(0.3):
        action_restriction(draft)
    elif draft.maybe(0.3):
        condition = draft.pick({"empty": "t2"}, {"not-only-ranks": kept[-1]})
        draft.add("restrictions", {"action": "pair", **condition})


def like_gallery(draft):
    draft.data["foundations"] = {"capacity": len(draft.ranks) - 2, "take-back": draft.maybe()}
    draft.data["tableau"] = {"piles": len(draft.suits), "build": "any", "spaces": "none"}
    draft.data["reserve"] = {"letter": "q", "to": []}
    draft.data["draw"] = {"set-aside": draft.ranks[-2], "aside": "q"}
    draft.data["draw"]["starts-pile"] = draft.ranks[-1]
    draft.add("restrictions", {"from": "tableau", "keep-first": True})
    draft.add("restrictions", {"to": "tableau", "target-least": 1, "target-most": 1})
    draft.how, draft.first_card = None, "take-out"


def like_first_and_last(draft):
    draft.data["foundations"] = {"match": "any", "closed-by": "reserve"}
    draft.data["reserve"] = {"piles": len(draft.suits)}
    draft.data["tableau"] |= draft.pick({"build": "none"}, {"match": "any"})
    draft.data["draw"] = {"to": "tableau"}


def like_golf(draft):
    home = {"piles": 1, "build": "up-or-down", "match": "any", "start": "any"}
    draft.data |= {"goal": "tableau", "foundations": home, "draw": {"to": "foundations"}}
    draft.data["tableau"]["build"] = "none"
    draft.first_card = "rounds"
    home["wrap"] = draft.maybe()
    if draft.maybe(0.4):
        del draft.data["draw"]
        draft.data["tableau"]["piles"] += draft.number(1, 3)
        draft.first_card = draft.pick("rounds", "take-out")


def like_tripeaks(draft):
    if draft.maybe(0.7):
        like_golf(draft)
        draft.data["draw"] = {"to": "foundations"}
    else:
        draft.data["draw"] = {}
        draft.data |= draft.pick({"cells": {"piles": 2}}, {"redeal": {"times": 2}})
        if draft.maybe():
            draft.table("piles")["more"] = {"kind": "tableau", "piles": 2}
    shape(draft)


def like_pyramid(draft):
    ranks = draft.ranks
    total = draft.pick("rank", len(ranks), len(ranks) + 1)
    draft.data |= {"goal": draft.pick("tableau", "tableau", "foundations")}
    draft.data["foundations"] = {"pairs": total}
    draft.data["tableau"]["piles"] += draft.number(0, 3)
    if draft.maybe(0.8):
        draft.data["draw"] = draft.pick({}, {}, {}, {"cards": 2}, {"cards": 3}, {"to": "tableau"})
        if "to" not in draft.data["draw"]:
            draft.data["redeal"] = {"times": draft.pick(0, 1, 2, "unlimited")}
        draft.data["stock"] = {"top-shows": draft.maybe()}
    if "draw" in draft.data and draft.maybe(0.6):
        shape(draft)
    elif draft.maybe():
        draft.pick(refill, facing, face_down_rows)(draft)
    if draft.maybe(0.2):
        draft.data.setdefault("reserve", {"piles": draft.number(1, 2)})


def like_spider(draft):
    """With so few ranks that suits are soon complete."""
    draft.data["foundations"] = {"full-suits": True}
    keys = draft.data["tableau"]
    keys |= {"piles": draft.number(3, 5), "face-down": draft.pick("covered", "covered", 1, 0)}
    draft.data |= {"ranks": RANKS[: draft.number(2, 5)], "packs": 1}
    if draft.maybe(0.3):
        draft.data["suits"] = draft.pick("CDHS", "CDS")
        keys |= {"match": "suit", "move": "groups", "spaces": draft.pick("any", draft.ranks[-1])}
    else:
        draft.data["suits"] = draft.pick(1, 2, 2, 3, 4)
        keys |= {"match": "any", "move": draft.pick("suit-runs", "suit-runs", "runs", "one")}
    if draft.maybe(0.8):
        draft.data["draw"] = draft.pick({"to": "tableau"}, {"to": "tableau"}, {"to": "tableau"}, {})
        if draft.maybe(0.4):
            draft.add("restrictions", {"action": "draw", "occupied": "tableau"})
    if draft.maybe(0.2):
        draft.data["cells"] = {"piles": 1}
    if keys["move"] != "one" and draft.maybe(0.3):
        draft.data["foundations"]["by-hand"] = True


def like_canfield(draft):
    draft.data["reserve"] = {"face-down": draft.pick("covered", "covered", 0)}
    draft.data["tableau"] |= {"move": "runs", "refill": "reserve"}
    draft.data["draw"] = {"cards": draft.pick(1, 2, 3)}
    draft.data["redeal"] = {"times": draft.pick(0, 1, "unlimited", "unlimited")}
    draft.depth, draft.share = draft.number(2, 5), draft.share * 0.7
    if draft.maybe(0.8):
        base_rank(draft)


def like_easthaven(draft):
    draft.data["tableau"] |= {"move": "runs", "face-down": "covered"}
    draft.data["draw"] = {"to": "tableau"}
    draft.data["foundations"]["take-back"] = draft.maybe(0.7)


def like_alternation(draft):
    draft.data["tableau"]["move"] = draft.pick("runs", "runs", "groups", "one")
    draft.data["draw"] = {}
    draft.share = draft.chance.uniform(0.7, 0.9)
    face_down_rows(draft)


def like_mill(draft):
    draft.data["tableau"] |= {"match": "suit", "spaces": draft.pick("none", "any")}
    draft.first_card = draft.pick("take-out", None)
    redeal(draft)


# With how often each is begun from.
KINDS = {
    like_klondike: 8, like_freecell: 4, like_forty_thieves: 4, like_phalanx: 2, like_betrothed: 2,
    like_gallery: 2, like_first_and_last: 2, like_mill: 2, like_golf: 3, like_tripeaks: 2,
    like_pyramid: 5, like_spider: 4, like_canfield: 3, like_easthaven: 3, like_alternation: 2,
}  # fmt: skip


def pack(draft):
    if draft.maybe():
        draft.data["ranks"] = "".join(sorted(draft.chance.sample(RANKS, 4), key=RANKS.index))
        for _, keys in draft.groups("tableau"):
            keys["spaces"] = draft.ranks[-1]
    elif draft.maybe():
        draft.data |= {"suits": draft.pick("S", "S", "HS"), "packs": draft.number(2, 4)}
    else:
        draft.data |= draft.pick({"packs": draft.number(1, 4)}, {"suits": "SSSH"}, {"suits": "CS"})


def foundations(draft):
    draft.group("foundations").update(
        draft.pick(
            {"build": draft.pick("down", "up-or-down")},
            {"match": draft.pick("any", "any", "alternate", "colour")},
            {"start": draft.pick("base", "base", "any", draft.some_ranks()), "wrap": True},
            {"capacity": draft.number(1, len(draft.ranks))},
            {"piles": draft.number(1, len(draft.suits))},
            {
                "piles": max(len(draft.suits) // 2, 1),
                "capacity": 2 * len(draft.ranks),
                "wrap": True,
            },
            {"order": "ordered"},
            {"take-back": True},
            {"transfer": True},
        )
    )


def unlike_foundations(draft):
    """Two that may take one card, and differ in what can follow."""
    if draft.maybe():
        draft.add("moves", {"from": draft.pick("f1", "f2"), "to": "tableau"})
        draft.data |= {"suits": draft.pick("S", "HS"), "packs": 2, "ranks": draft.ranks[:5]}
        draft.table("foundations").pop("take-back", None)
    else:
        keys = {"piles": max(len(draft.suits) // 2, 1), "match": draft.pick("colour", "any")}
        draft.table("foundations").update(keys)
        draft.table("piles")["down"] = {"kind": "foundations", "build": "down", **keys}


def tableau(draft):
    draft.group("tableau").update(
        draft.pick(
            {"build": draft.pick("down", "up", "up-or-down", "any", "none")},
            {"match": draft.pick("alternate", "suit", "colour", "any", "suit-or-uncover")},
            {"wrap": True},
            {"spaces": draft.pick("any", "none", draft.some_ranks())},
            {"capacity": draft.number(1, 7)},
            {"piles": draft.number(1, 6)},
        )
    )


def runs(draft):
    keys = draft.group("tableau")
    keys["move"] = draft.pick("one", "runs", "runs", "suit-runs", "groups")
    keys["run-limit"] = draft.pick("none", "cells", "cells-and-spaces")


def facing(draft):
    keys = draft.group("tableau", "reserve")
    depths = [draft.number(0, 1) for _ in range(keys.get("piles", 1))]
    keys["face-down"] = draft.pick("covered", 0, 1, depths)
    keys["only-top-shows"] = not keys["face-down"] and draft.maybe()


def face_down_rows(draft):
    keys = draft.group("tableau")
    keys.pop("face-down", None)
    keys["face-down-rows"] = draft.pick([2], [2], [2, 4], [1, 3], [3], [2, 3])


def shape(draft):
    keys, rows = (
        draft.group("tableau") if draft.maybe(0.2) else draft.data["tableau"],
        draft.pick(*SHAPES),
    )
    for key in ("build", "spaces", "refill", "face-down"):
        keys.pop(key, None)
    keys |= {"shape": rows, "piles": "".join(rows).count("x")}
    if draft.maybe():
        keys["face-down"] = "covered"


def base_rank(draft):
    draft.group("foundations")["start"] = "base"
    draft.group("tableau")["wrap"] = "base"


def open_stock(draft):
    draft.table("stock")["top-shows"] = True
    if draft.maybe(0.3):
        draft.data["stock"]["to"] = draft.some_piles()


def collect(draft):
    total = draft.pick("rank", len(draft.ranks), len(draft.ranks) + 1)
    draft.data["foundations"] = draft.pick({"pairs": total}, {"full-suits": True})
    draft.first_card = None
    if "pairs" in draft.data["foundations"]:
        for _, keys in draft.groups("tableau"):
            keys.pop("build", None)
            keys.pop("spaces", None)


def more_piles(draft):
    kind = draft.pick("cells", "cells", "reserve", "reserve", "tableau", "foundations")
    keys = {"piles": draft.number(1, 2)}
    if kind == "cells":
        keys |= {"suited": draft.maybe(0.3), "letter": draft.pick("c", "h")}
    elif kind == "foundations" and (half := len(draft.suits) // 2):
        draft.table("foundations")["piles"] = half
        keys = {"piles": half, "build": draft.pick("up", "down")}
    elif kind == "tableau" and draft.maybe():
        keys = {**draft.data["tableau"], **keys}
    if kind in draft.data:
        draft.table("piles")[draft.pick("more", "other")] = {"kind": kind, **keys}
    else:
        draft.data[kind] = keys


def refill(draft):
    if draft.maybe():
        draft.data.setdefault("reserve", {"face-down": draft.pick("covered", 0)})
    draft.group("tableau")["refill"] = draft.pick("stock", "r", "r1")


def draw(draft):
    sorting = {"starts-pile": draft.some_ranks()} if draft.maybe(0.7) else {}
    if draft.maybe():
        sorting |= {"set-aside": draft.some_ranks(), "aside": "q"}
    several = {"cards": draft.number(1, 4)}
    draft.data["draw"] = draft.pick(several, several, {"to": "tableau"}, sorting)
    if "aside" in draft.data["draw"]:
        draft.table("piles")["aside"] = {"kind": "reserve", "letter": "q"}


def redeal(draft):
    draft.data["redeal"] = keys = {
        "times": draft.pick(0, 1, 1, 2, "unlimited"),
        "how": draft.pick("turn-waste", "rounds", "packets", "bottom-to-top", "restock"),
        "gather": draft.pick("bottom-first", "top-first"),
        "when": draft.pick("any", "stuck"),
    }
    if keys["how"] == "packets" or (keys["how"] == "rounds" and draft.maybe()):
        keys["cards"] = draft.number(2, 8)
        draft.table("stock")


def when_stuck(draft):
    draft.table("redeal")["when"] = draft.pick("stuck", "stuck", "any")


def goal(draft):
    if draft.maybe(0.7):
        draft.data["goal"] = "tableau"
    else:
        draft.data.pop("foundations", None)
        draft.data["goal"] = "couples"
        draft.data["pair"] = {"to": draft.pick("tableau", "t1..t2", "t2..t1", "t2")}
        draft.data["pair"]["gather"] = draft.pick("bottom-first", "top-first")


def targets(draft):
    keys = draft.group("tableau", "cells", "reserve") if draft.maybe(0.7) else draft.table("waste")
    keys["to"] = [draft.some_piles() for _ in range(draft.number(1, 3))]


def moves(draft):
    entry = {"from": draft.some_piles(), "to": draft.pick(draft.some_piles(), "waste")}
    if entry["to"] == "waste":
        draft.table("waste")
    if draft.maybe(0.2):
        entry["refill"] = draft.pick("stock", "r")
    draft.add("moves", entry)


def move_restriction(draft):
    entry = {key: draft.some_piles() for key in ("from", "to") if draft.maybe(0.6)}
    entry |= draft.pick(
        {"empty": draft.some_piles(), "why": "{blocker} is in the way of {card}"},
        {"occupied": draft.some_piles()},
        {"target-least": draft.number(1, 2)},
        {"target-most": draft.number(0, 3)},
        {"keep-first": True},
        {"not-ranks": draft.some_ranks()},
        {"next-to": draft.number(1, 3)},
        {"fits-two": True},
    )
    draft.add("restrictions", entry)


def action_restriction(draft):
    action = draft.pick(
        *[name for name in ("draw", "redeal", "pair") if name in draft.data] or [""]
    )
    condition = draft.pick(
        {draft.pick("empty", "occupied"): draft.some_piles()},
        {draft.pick("only-ranks", "not-only-ranks"): draft.ranks[draft.number(1, 2) :]},
    )
    draft.add("restrictions", {"action": action, **condition})


def deal(draft):
    draft.how = draft.pick("rounds", "packets", "staircase")
    draft.first_card = draft.pick(None, "take-out")


def prose(draft):
    draft.data |= {"format": 1, "title": "A <b> & {c}", "summary": {"en": "One.", "ru": "Раз."}}
    draft.data |= {"text": ["A paragraph."], "reconstructed": "By chance."}
    for name in ("foundations", "tableau", "cells", "reserve"):
        draft.data.get(name, {})["title"] = "Heaps"
    if draft.data.get("draw") == {}:
        draft.data |= {"stock": {"title": "Hand"}, "waste": {"title": "Heap"}}
    if "ranks" not in draft.data:
        draft.data["deal-numbers"] = ["ms", "pysol"]


def options(draft):
    draft.data["options"] = {
        "spaces": {"sets": "tableau.spaces", "values": ["any", "none"]},
        "hard": {"values": ["yes", "no"], "about": "A little harder."},
    }
    draft.data["tableau"]["spaces"] = "any"
    if "redeal" in draft.data:
        draft.data["redeal"]["times"] = 1
        draft.data["options"]["redeals"] = {"sets": "redeal.times", "range": [0, 2]}
    draft.add("restrictions", {"from": "t1", "not-ranks": draft.some_ranks(), "if": "hard=yes"})
    draft.add("moves", {"from": "f1", "to": "t1", "if": "hard=no"})
    draft.add("refusals", {"from": "f", "to": "f", "why": "it stays there", "if": "hard=yes"})
    if draft.maybe():
        layout(draft)


def layout(draft):
    draft.data.pop("layout", None)
    labels = [label for label, _ in draft.groups("foundations", "tableau", "cells", "reserve")]
    labels += ["stock", "waste"] * ("draw" in draft.data)
    for row, label in enumerate(labels):
        place = {"piles": label, "x": draft.number(0, 2), "y": 3 * row, "room": draft.pick(2, 2.5)}
        place |= {"spread": draft.pick(*SPREADS), "step-x": 1.5, "step-y": draft.pick(0, 0.1)}
        ways = ({"if": "hard=yes"}, {"if": "hard=no"}) if "options" in draft.data else ({},)
        for way in ways:
            draft.add("layout", place | way)


# With how often each is tried.
CHANGES = {
    pack: 3, foundations: 6, tableau: 6, runs: 3, facing: 2, more_piles: 5, refill: 3, draw: 3,
    redeal: 4, when_stuck: 2, goal: 2, targets: 2, moves: 3, move_restriction: 7,
    action_restriction: 2, deal: 2, prose: 1, options: 3, layout: 1, unlike_foundations: 4,
    face_down_rows: 2, shape: 1, base_rank: 1, open_stock: 3, collect: 2,
}  # fmt: skip


def like_gaps(draft):
    width = min(len(draft.ranks), 4)
    draft.data |= {
        "ranks": RANKS[:width],
        "suits": draft.pick("HS", "CHS", "CDHS", "SS"),
        "packs": 1,
    }
    del draft.data["foundations"]
    keys = {"piles": width * len(draft.suits), "gaps": width, "build": "up", "spaces": "2"}
    draft.data |= {"goal": "rows", "tableau": keys | {"match": draft.pick("suit", "suit", "any")}}
    draft.looking = {"discard": "A"}
    if draft.maybe(0.7):
        draft.data["redeal"] = {
            "how": "gaps",
            "times": draft.number(1, 2),
            "shuffle": draft.maybe(),
        }
        when_stuck(draft)


def like_accordion(draft):
    del draft.data["foundations"]
    keys = {"piles": draft.number(4, 9), "build": "suit-or-rank", "move": "pile"}
    draft.data |= {"goal": "one-pile", "undealt": "out", "tableau": keys}
    keys["close-up"], draft.how = draft.maybe(0.8), "singly"
    if draft.maybe(0.8):
        draft.add("restrictions", {"to-left": draft.pick([1, 3], [1, 3], [1, 2])})


def like_aces_up(draft):
    home = {"piles": 1, "build": "any", "match": "any"}
    home["capacity"] = (len(draft.ranks) - 1) * len(draft.suits)
    draft.data |= {"ace": draft.pick("high", "low"), "foundations": home, "draw": {"to": "tableau"}}
    draft.data["tableau"] |= {"build": "none", "spaces": "any"}
    draft.add("restrictions", {"to": "foundations", "outranked": "tableau"})


def like_calculation(draft):
    order = "".join(draft.chance.sample(draft.ranks, len(draft.ranks)))
    draft.data["foundations"] = {"sequence": order, "match": draft.pick("any", "suit")}
    draft.data["tableau"] = {"piles": draft.number(1, 3), "build": "any", "to": "foundations"}
    draft.data["stock"] = {"top-shows": True}
    draft.how, draft.first_card = None, draft.pick("take-first", None)


def like_tomb(draft):
    draft.data["foundations"] = {"match": "any", "piles": 1, "sequence": draft.ranks[::-1]}
    draft.data["foundations"] |= {"wrap": True, "capacity": len(draft.ranks) * len(draft.suits)}
    draft.data |= {"tableau": {"piles": 0}, "cells": {"piles": draft.number(1, 4)}, "draw": {}}
    if draft.maybe():
        draft.data["redeal"] = {"times": draft.number(1, 2)}


def like_lucie(draft):
    draft.data["tableau"] = {"piles": draft.number(4, 6), "match": "suit", "spaces": "none"}
    draft.data["redeal"] = {"how": draft.pick("rounds", "repeat"), "times": 2, "shuffle": True}


def like_grandfather(draft):
    draft.data["tableau"] |= {
        "match": "suit",
        "move": "groups",
        "face-down": draft.pick(1, "covered"),
    }
    draft.data["redeal"] = {"how": "repeat", "times": draft.number(1, 2), "shuffle": draft.maybe()}
    draft.how = draft.pick("staircase", "rounds")


def like_monte_carlo(draft):
    draft.data |= {"foundations": {"pairs": "rank"}, "tableau": {"piles": draft.pick(6, 9)}}
    draft.add("restrictions", {"next-to": 3, "corners": True})
    draft.how = "singly"
    if draft.maybe():
        draft.data["redeal"] = {"how": "close-up", "times": draft.pick("unlimited", 3)}
    else:
        draft.data["tableau"] |= {"close-up": True, "refill": "stock"}


def like_osmosis(draft):
    draft.data["foundations"] = {"build": "any", "start": "base", "suited": False}
    draft.data |= {"tableau": {"piles": 0}, "reserve": {"piles": 2}, "draw": {"cards": 2}}
    draft.data["redeal"] = {"times": draft.pick(1, "unlimited")}
    draft.add("restrictions", {"to": "foundations", "rank-in-previous": True})


def like_penguin(draft):
    draft.data["foundations"] = {"start": "base"}
    draft.data["tableau"] |= {"match": "suit", "spaces": "below-base", "move": "runs"}
    draft.data["tableau"]["wrap"] = draft.pick(True, "base")
    draft.data["cells"], draft.first_card = {"piles": draft.number(1, 3)}, "base-rank"


def like_covered_pyramid(draft):
    like_pyramid(draft)
    draft.data.setdefault("draw", {})
    shape(draft)
    draft.data["tableau"].pop("face-down", None)
    draft.data["foundations"]["with-cover"] = True


RARE_KINDS = {
    like_gaps: 4, like_accordion: 3, like_aces_up: 2, like_calculation: 2, like_tomb: 2,
    like_lucie: 2, like_grandfather: 2, like_monte_carlo: 3, like_osmosis: 2, like_penguin: 2,
    like_covered_pyramid: 2,
}  # fmt: skip


def looking_deal(draft):
    more = draft.pick({"sink": draft.some_ranks()}, {"send-home": True}, {"ranks-apart": True})
    draft.looking = draft.looking | more


def own_order(draft):
    if draft.maybe():
        draft.data["ace"] = "high"
    else:
        keys = draft.group("tableau", "foundations")
        keys.pop("build", None)
        keys["sequence"] = "".join(draft.chance.sample(draft.ranks, len(draft.ranks)))


def other_build(draft):
    if draft.maybe(0.7):
        draft.group("tableau", "tableau", "foundations")["match"] = "other-suit"
    else:
        draft.group("tableau")["build"] = "suit-or-rank"


def draw_to_piles(draft):
    draft.data.setdefault("reserve", {"piles": 2})
    draft.data["draw"] = {"to": draft.pick("reserve", "t2", "t2..t1", "reserve t1")}


def several_refills(draft):
    draft.data.setdefault("draw", {})
    draft.group("tableau")["refill"] = draft.pick("waste", "waste stock", "r waste", "stock r")


def rare_redeal(draft):
    keys = draft.table("redeal")
    keys["how"] = draft.pick("rounds", "repeat", "repeat", "close-up")
    keys["shuffle"] = keys["how"] != "close-up" and draft.maybe()


def rare_tableau(draft):
    draft.group("tableau").update(draft.pick({"move": "pile"}, {"close-up": True}))
    if draft.maybe(0.2):
        draft.data["goal"] = "one-pile"


def rare_restriction(draft):
    entry = {key: draft.some_piles() for key in ("from", "to") if draft.maybe(0.4)}
    entry |= draft.pick(
        {"not-on": draft.some_ranks()},
        {"one-or-all": True},
        {"one-or-all": True},
        {"outranked": draft.some_piles()},
        {"rank-in-previous": True, "to": "foundations"},
        {"to-left": [1, 2], "to": "tableau"},
        {"next-to": 2, "corners": True},
    )
    draft.add("restrictions", entry)


RARE_CHANGES = {
    looking_deal: 3, own_order: 3, other_build: 2, draw_to_piles: 2, several_refills: 3,
    rare_redeal: 2, rare_tableau: 2, rare_restriction: 5,
}  # fmt: skip
