"""Bare cards in dealing order: on a line, or as a picture of the deal above its stock."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ....engine.cards import RANKS, UNKNOWN
from ....engine.dealing.start import from_pack, sample_deal
from ....engine.errors import DealError
from ....engine.referee.variant import Variant
from ....engine.rules.actions import DealStep
from ....engine.rules.piles import STOCK
from ....engine.translation import _
from ...errors import NotationError, RecordError
from ...notation.cards import CARD_SHAPE
from ...notation.piles import read_pile_word
from ..asked import Asked
from ..converted import Converted
from ..fc_solve.lines import SEPARATORS, Line, card_at, card_of, pasted_lines

_LIST_MARKS = str.maketrans("[]'", "   ")  # as a program prints a list
_PACK_LABEL = r"(?i)\s*+(?:deck|колода) *:[^:]*+\Z"
_STOCK_LABEL = r"(?im)^[ \t]*+(?:stock|deck|колода) *:"
_JOINED = rf"(?i)(?:{CARD_SHAPE}){{2,}}+"
_MOST_LENGTHS_SHOWN = 12
_WRAP_SLACK = 3  # Lines that are wrapped at one width differ by so many cards, as a ten is wider.


class _Row(NamedTuple):
    line: Line
    cards: list[str]

    def gaps(self) -> list[int]:
        """Measure the space before each word. A separator counts as an empty place would."""
        ends = [0, *(word.end() for word in self.line.words())]
        gaps = (
            self.line.text[at : w.start()] for at, w in zip(ends, self.line.words(), strict=False)
        )
        return [len(gap) + 3 * sum(map(gap.count, SEPARATORS)) for gap in gaps]


def is_bare_cards(text: str) -> bool:
    """Whether the text is cards with no label but the stock's, allowing for a few slips."""
    lines = _lines(text)
    if any(re.search("[:<]", line.text) for line in lines):
        return False
    words = [word[0] for line in lines for word in line.words()]
    cards = [w for w in words if card_of(w) or w.startswith(UNKNOWN) or re.fullmatch(_JOINED, w)]
    return bool(cards) and 10 * len(cards) >= 9 * len(words)


def read_in_dealing_order(
    text: str, variant: Variant, asked: Asked
) -> list[Converted | RecordError]:
    """Read one deal, or one from each line if most lines hold a whole pack."""
    lines = _lines(text)
    # At the top, a deck is the whole pack.
    if (label := re.search(_STOCK_LABEL, text)) and not re.match(_PACK_LABEL, text):
        _check_stock(lines, text.count("\n", 0, label.start()) + 1, variant)
    sizes = (max(len(line.words()), len(re.findall(CARD_SHAPE, line.text, re.I))) for line in lines)
    whole = sum(size == len(variant.rules.pack) for size in sizes)
    if 2 * whole <= len(lines):
        return [_deal(lines, variant, asked)]
    found: list[Converted | RecordError] = []
    for line in lines:
        try:
            found.append(_deal([line], variant, asked))
        except RecordError as error:
            found.append(error)
    return found


def _check_stock(lines: Sequence[Line], number: int, variant: Variant) -> None:
    """Refuse a label, on the line of that number, that does not stand where the stock begins."""
    rows = [_Row(line, list(_cards(line))) for line in lines]
    if sum(len(row.cards) for row in rows if row.line.number >= number) != _stock_size(variant):
        raise _in_doubt(rows, variant)


def _lines(text: str) -> list[Line]:
    plain = re.sub(_STOCK_LABEL, lambda label: " " * len(label[0]), text).translate(_LIST_MARKS)
    lines = pasted_lines(plain)
    return [line for line in lines if line.words() and not line.aside]


def _cards(line: Line) -> Iterator[str]:
    for word in line.words():
        if re.fullmatch(_JOINED, word[0]):
            yield from (card_at(line, each) for each in re.finditer(CARD_SHAPE, word[0], re.I))
        elif word[0].startswith("?"):
            try:
                yield from read_pile_word(word[0], "pack")
            except NotationError as error:
                raise line.fault(str(error), word.start() + 1) from None
        else:
            yield card_at(line, word)


def _deal(lines: Sequence[Line], variant: Variant, asked: Asked) -> Converted:
    rows = [_Row(line, list(_cards(line))) for line in lines]
    taken = [card for step in variant.rules.deal for card in step.taken]
    if len(taken) > 1 and Counter(rows[-1].cards) == Counter(taken):  # drawn below the picture
        rows.insert(0, rows.pop())
    cards = [card for row in rows for card in row.cards]
    # The cards that the deal takes out may be left out.
    pack = taken + cards if len(taken + cards) == len(variant.rules.pack) else cards
    is_picture = len(rows) > 1 and _is_picture(rows, variant, taken, len(pack) - len(cards))
    if not (is_picture or _is_one_line(rows, variant)):
        raise _in_doubt(rows, variant)
    try:
        found = Converted(from_pack(variant, pack))
    except DealError as error:
        raise lines[0].fault(str(error)) from None
    found.sheet.pack = pack
    found.note_assumed_rules(asked)
    if _may_be_dealt_otherwise(variant, is_picture):
        found.note(
            _(
                "the cards are dealt in the order given, as patience rules describes; programs "
                "differ in that, so compare the board with yours"
            )
        )
    return found


def _in_doubt(rows: Sequence[_Row], variant: Variant) -> RecordError:
    lengths = [str(len(row.cards)) for row in rows]
    reason = _(
        "these lines, whose cards number {lengths}, may not be in the dealing order of {game}; "
        "if they are, join them into one, and otherwise write each pile after its name, as t1:"
    ).format(
        lengths=", ".join(lengths[:_MOST_LENGTHS_SHOWN]) + "…" * (len(rows) > _MOST_LENGTHS_SHOWN),
        game=variant.game.name,
    )
    return RecordError("syntax", reason, rows[0].line.number, 1)


def _may_be_dealt_otherwise(variant: Variant, is_picture: bool) -> bool:
    """A line shows neither rows nor groups of piles, and a picture does not label its reserve."""
    if is_picture:
        return bool(variant.rules.names("reserve"))
    return _deepest(variant) > 1 or sum(not step.taken for step in variant.rules.deal) > 1


def _stock_size(variant: Variant) -> int:
    return len(sample_deal(variant).piles.get(STOCK, ()))


def _deepest(variant: Variant) -> int:
    return max(map(len, sample_deal(variant).row(variant.tableau)), default=0)


def _is_one_line(rows: Sequence[_Row], variant: Variant) -> bool:
    """Whether this is a line, even a wrapped one. Lines as short as the piles could be those."""
    *full, last = (len(row.cards) for row in rows)
    if not full or max(*full, last) == 1:
        return True
    if full == [_stock_size(variant)]:  # This may be the stock, above the rest.
        return False
    if any(step.how == "packets" and len(step.piles) == full[-1] for step in variant.rules.deal):
        return False  # These may be rows across piles that are dealt one after another.
    slack = _WRAP_SLACK if min(full) >= len(RANKS) else 0
    is_even = max(full) - min(full) <= slack and last <= max(full)
    return is_even and min(full) > _deepest(variant) and not _may_end_on_foundation(rows, variant)


def _may_end_on_foundation(rows: Sequence[_Row], variant: Variant) -> bool:
    """Whether a last card, alone on its line, could be the one that is dealt to a foundation."""
    steps = (step for step in variant.rules.deal if not step.taken)
    return len(rows[-1].cards) == 1 and any(s.piles[0] in variant.foundations for s in steps)


def _is_picture(rows: Sequence[_Row], variant: Variant, taken: list[str], supplied: int) -> bool:
    """Whether the lines end only where the deal's rows do. Those of the stock may end anywhere."""
    cards = [card for row in rows for card in row.cards]
    if not supplied and Counter(cards[: len(taken)]) != Counter(taken):
        return False
    starts = accumulate((len(row.cards) for row in rows), initial=supplied)
    row_at = dict(zip(starts, [*rows, None], strict=True))
    at = len(taken)
    stock_starts = {at}
    for step in (step for step in variant.rules.deal if not step.taken):
        firsts = "".join(card[0] for card in cards[at - supplied :][: len(step.ranks)])
        if step.sends_home or step.how == "base-rank" or firsts != step.ranks:
            return False  # The cards do not lie in the order in which they were dealt.
        sizes = step.sizes(len(variant.rules.pack) - at)
        lengths = _row_lengths(step, sizes, variant)
        ends = list(accumulate(lengths, initial=at))
        if any(at < start < ends[-1] for start in row_at):
            if [start for start in row_at if at <= start <= ends[-1]] != ends:
                return False
            laid = [row for end in ends[:-1] if (row := row_at[end])]
            if _may_mean_otherwise(step, sizes, laid):
                return False
        # A card that is dealt by itself, as to Golf's foundation, may begin the stock's line.
        stock_starts = {at, ends[-1]} if ends[-1] == at + 1 else {ends[-1]}
        at = ends[-1]
    return not stock_starts.isdisjoint(row_at) and not _may_end_on_foundation(rows, variant)


def _row_lengths(step: DealStep, sizes: Counter[str], variant: Variant) -> list[int]:
    if step.how == "packets" or len(step.piles) == 1:
        return list(sizes.values())
    places = [place for place in variant.rules.layout if place.pile in step.piles]
    if all(place.shape for place in places) and sizes.total() == len(places):
        heights = {place.pile: place.y for place in places}
        return list(Counter(heights[name] for name in step.piles).values())
    return [sum(size > row for size in sizes.values()) for row in range(max(sizes.values()))]


def _may_mean_otherwise(step: DealStep, sizes: Counter[str], rows: Sequence[_Row]) -> bool:
    """Whether the lines could as well be piles, or a short last row be meant for other piles."""
    if step.how == "packets" or max(sizes.values()) == 1:
        return False
    if step.how == "staircase":
        return not all(upper.gaps()[0] < lower.gaps()[0] for upper, lower in pairwise(rows))
    if sorted(len(row.cards) for row in rows) == sorted(sizes.values()):
        return True
    full, last = rows[-2].gaps(), rows[-1].gaps()
    is_spread = last[0] > full[0] + 1 or max(last[1:], default=0) > max(full[1:], default=0) + 1
    return len(last) < len(full) and is_spread
