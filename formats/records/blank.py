"""A form to fill in from real cards: a position, with its instructions in comments."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from ...engine.cards import SUIT_SYMBOLS, rank_face
from ...engine.dealing.contents import fixed_first_card
from ...engine.dealing.start import sample_deal
from ...engine.referee.position import Position
from ...engine.referee.variant import Variant
from ...engine.rules.phrases import all_of_piles, title_of
from ...engine.rules.piles import Pile
from ...engine.spelling.russian import pile_words, russian_card, russian_pile, speaks_russian
from ...engine.spelling.shown import shown_text
from ...engine.translation import N_, Text, _, either, in_language, ngettext
from ...engine.unseen.views import first_view
from ..notation.piles import pile_text
from .own_rules import carried_lines
from .text.tags import SECOND_FORMAT, shown_tag
from .writer import WIDTH, options_text

_OPENING = (
    N_(
        "Write down the cards as they lay before your first move: after each pile's name, its "
        "cards from the bottom one to the top one, with spaces between. A card is its rank (A 2 3 "
        "4 5 6 7 8 9 10 J Q K), then its suit (C D H S), such as 10H. `patience rules {game}` "
        "shows which pile is which."
    ),
    N_(
        "If you noted the order of the whole shuffled pack instead, replace the piles with one "
        "line that starts with `pack:` and lists it, the first card dealt first."
    ),
)
_UNKNOWN = N_(
    "You need not look at a card that lies face down: write ?? for it, or ??*5 for five. Then name "
    "each card after the move that turns it up, as in {move} +7C; or run `patience play` on this "
    "file, which asks for them."
)
_CLOSING = N_(
    "Write your moves below, such as {moves}. Then run `patience verify` on this file: it "
    "names any card that is missing or doubled."
)


def blank_form(variant: Variant) -> str:
    sample, game, russian = sample_deal(variant), variant.game, speaks_russian()
    lines = [f"игра: {game.title.ru}" if russian and game.is_shipped else f"game: {game.name}"]
    if not game.is_shipped:
        lines += [f"format: {SECOND_FORMAT}", *carried_lines(game)]
    if variant.changed_options:
        lines.append(f"{'правила' if russian else 'rules'}: {options_text(variant)}")
    for paragraph in _OPENING:
        lines += _comment(_(paragraph).format(game=game.name if game.is_shipped else "FILE.toml"))
    if sample.face_down():
        move = shown_text("draw") if "draw" in variant.actions else _examples(variant)[0]
        lines += _comment(_(_UNKNOWN).format(move=move))
    for _like, row in groupby(variant.rules.piles, _likeness):
        lines += _section(sample, list(row))
    lines += ["#", *_comment(_(_CLOSING).format(moves=either(_examples(variant))))]
    if russian:
        piles = [_explained(variant, letter, word) for letter, word in pile_words(variant)]
        actions = [shown_text(action) for action in variant.actions]
        labels = f"На столе они подписаны латиницей: {', '.join(variant.rows)}."
        lines += _comment(f"Стопки в ходах: {'; '.join(piles)}. {labels}")
        lines += _comment(f"Ходы без карты: {', '.join(actions)}.") if actions else []
    return "\n".join(lines) + "\n"


def _examples(variant: Variant) -> list[str]:
    """Return examples of moves that this game has a route for."""
    sources = dict.fromkeys([*variant.tableau, *variant.ways])
    ways = [(source, target) for source in sources for target in variant.ways[source]]
    if not ways:
        return [shown_text(action) for action in variant.actions] or ["…"]
    source, target = max(ways, key=lambda way: way[1] in variant.foundations)
    target = target[0] if target in variant.foundations else target
    moves = [f"{_pile(variant, source)}-{_pile(variant, target)}"]
    if variant.leaving.partner_piles:
        moves.append(in_language(Text("6D-7C", "6б-7т")))
    elif variant.has_gaps:
        moves = [in_language(Text("10H-9H", "10ч-9ч")), *moves]
    elif any(target in variant.tableau for _source, target in ways):
        moves.append(in_language(Text("9H-10H", "9ч-10ч")))
    return moves


def _explained(variant: Variant, letter: str, word: str) -> str:
    kinds = [variant.kinds[name] for name in variant.rows[letter]]
    is_mixed = len({kind.title for kind in kinds}) > 1
    title = title_of(kinds[0]._replace(title=None) if is_mixed else kinds[0])
    return word if word == title else f"{word} — {title}"


def _pile(variant: Variant, name: str) -> str:
    return russian_pile(variant, name) if speaks_russian() else name


def _typed(cards: list[str]) -> list[str]:
    return list(map(russian_card, cards)) if speaks_russian() else cards


def _comment(text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _likeness(pile: Pile) -> object:
    return pile.name[0], pile.title, pile.build, pile.facing.replace("uncovered", "up")


def _section(sample: Position, row: list[Pile]) -> Iterator[str]:
    variant = sample.variant
    kind, names = row[0], [pile.name for pile in row]
    sizes = [len(sample.piles[name]) for name in names]
    if not any(sizes):
        return
    is_fixed = all(fixed_first_card(variant, name) for name in names)
    if is_fixed:
        advice = _("these are the same in every deal")
    elif kind.start == "base":
        by_suit = {pile.suits: pile.name for pile in reversed(row)}
        names = [name for name in names if name in by_suit.values()]
        suits = " ".join(variant.kinds[name].suits for name in names)
        suits = suits.translate(str.maketrans(SUIT_SYMBOLS)) if speaks_russian() else suits
        advice = _("the base card alone")
        advice += _(", on its suit's pile ({suits})").format(suits=suits) * (len(names) > 1)
    elif kind.role == "stock":
        advice = _("{cards}, the first one drawn first; or, if you have not seen them, ")
        advice = advice.format(cards=_count(sizes[0]))
        advice += _("the top card and then ") * (kind.facing == "top") + _("the word unknown")
    elif variant.rules.discards:
        advice = _("write each card that stays, and leave out those of rank {ranks}")
        advice = advice.format(ranks=either(map(rank_face, variant.rules.discards)))
    elif len(set(sizes)) > 1:
        advice = _("{counts} cards").format(counts=", ".join(map(str, sizes)))
    elif len(sizes) == 1:
        advice = _count(sizes[0])
    else:
        advice = _("{cards} each").format(cards=_count(sizes[0]))
    if any(pile.covered_by for pile in row):
        advice += _(", row by row from the farthest, and each row from the left")
    if covered := [_pile(variant, pile.name) for pile in row if pile.facing == "uncovered"]:
        sentence = _(". Those of {piles} lie face down, and may be written ??")
        advice += sentence.format(piles=all_of_piles(covered))
    if kind.facing == "turned":
        advice += _("; write each face-down card in angle brackets, as <7H>")
    hiding = [name for name in names if kind.role != "stock" and sample.hidden(name)]
    if hiding and not covered:
        cards = pile_text(_typed(first_view(sample).piles[hiding[-1]]))
        sentence = _(". With those face down unknown, {pile} might be `{cards}`")
        advice += sentence.format(pile=_pile(variant, hiding[-1]), cards=cards)
    yield "#"
    sentence = _("The {piles}: {advice}.").format(piles=title_of(kind), advice=advice)
    yield from _comment(sentence[0].upper() + sentence[1:])
    for name in names:
        tag = shown_tag("stock") if kind.role == "stock" else _pile(variant, name)
        yield " ".join([f"{tag}:", *(_typed(sample.piles[name]) if is_fixed else ())])


def _count(cards: int) -> str:
    if cards == 1:
        return _("one card")
    return ngettext("{count} card", "{count} cards", cards).format(count=cards)
