"""The writer: a record in its one canonical form."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from itertools import starmap

from ...engine.cards import UNKNOWN
from ...engine.dealing.reachable import face_up_deal, why_unreachable
from ...engine.dealing.start import pack_of_seed
from ...engine.moves import Move, texts_of
from ...engine.referee.position import Position
from ...engine.referee.unknown import NamedMove
from ...engine.referee.variant import Variant
from ...engine.rules.options import UNLIMITED
from ...engine.rules.piles import STOCK
from ...engine.unseen.views import seen_depths
from ..notation.names import written_names
from ..notation.piles import REST, SEEN, pile_text
from .doubts.seeds import name_enough_cards, sheets_seed_doubt
from .own_rules import MARK, carried_lines
from .scoresheet import Comment, Scoresheet
from .text.tags import COMPOSED, FORMAT, SECOND_FORMAT, SHUFFLE_KEY, says_composed

WIDTH = 80

_CARDS_A_LINE = 13


def write_record(
    sheet: Scoresheet, moves: Sequence[Move] = (), spell: Callable[[Move], str] | None = None
) -> str:
    """Write a record in its canonical form.

    No blank line stands above a comment, or after `cat` the next record would take that comment.
    """
    if sheets_seed_doubt(sheet) and not name_enough_cards(moves):
        sheet = with_pack_for_seed(sheet)
    opening = deque(comment for comment in sheet.comments if not comment.after)
    marks = {number: mark for number, mark in sheet.marks.items() if 0 < number <= len(moves)}
    lines = [*_heading(sheet, opening, bool(marks))]
    lines += [line for comment in opening for line in comment.lines()]
    if moves:
        later = [comment for comment in sheet.comments if comment.after]
        lines += ("", *_lines_of_moves(_entries(moves, marks, spell), later))
    if sheet.result:
        lines.append(f"result: {sheet.result}")
    return "\n".join(lines) + "\n"


def write_position(position: Position, view: Position | None, tags: Mapping[str, str]) -> str:
    """Write a record that starts from here, pile by pile. The view is what its player has seen."""
    sheet = Scoresheet(position)
    sheet.tags, sheet.first_view = dict(tags), view
    return write_record(sheet)


def with_pack_for_seed(sheet: Scoresheet) -> Scoresheet:
    """Copy the sheet with its pack in place of a seed that would be refused, kept as a comment."""
    assert sheet.variant
    assert sheet.seed is not None
    packed = copy(sheet)
    packed.seed, packed.pack = None, pack_of_seed(sheet.variant, sheet.seed)
    packed.comments = [Comment(f"# seed: {sheet.seed}"), *sheet.comments]
    return packed


def needs_composed(sheet: Scoresheet, position: Position) -> bool:
    """Whether a position of this game opens, with the game's remarks, only if it gains that tag."""
    was_dealt = sheet.seed is not None or bool(sheet.pack)
    is_doubtful = face_up_deal(position) or (not was_dealt and why_unreachable(position))
    return bool(is_doubtful) and not any(starmap(says_composed, sheet.tags.items()))


def tag_line(name: str, value: str) -> str:
    # After a space, a value's own # would start a comment.
    return f"{name}:{value}" if value[:1] in ("#", "") else f"{name}: {value}"


def options_text(variant: Variant) -> str:
    """Write the options that differ from their defaults."""
    return ", ".join(f"{name}={value}" for name, value in variant.changed_options.items())


def _tags(sheet: Scoresheet, has_marks: bool) -> Iterator[tuple[str, str]]:
    assert sheet.start
    variant = sheet.start.variant
    seen = seen_depths(sheet.start, sheet.first_view) if sheet.first_view else {}
    yield "game", variant.game.name
    if seen or has_marks:
        yield "format", str(FORMAT)
    elif not variant.game.is_shipped or (sheet.seed is None and sheet.start.has_unknown()):
        yield "format", str(SECOND_FORMAT)
    elif sheet.states_first_format:
        yield "format", "1"
    if not variant.game.is_shipped:
        # These go above the deal's tags, so that none can be taken for the next record's title.
        yield from ((MARK, line) for line in carried_lines(variant.game))
    if sheet.seed is not None:
        yield "seed", sheet.seed
    if variant.changed_options:
        yield "rules", options_text(variant)
    yield from sheet.tags.items()
    for at in range(0, len(sheet.pack), _CARDS_A_LINE):
        yield "pack", " ".join(sheet.pack[at : at + _CARDS_A_LINE])
    if sheet.seed is None and not sheet.pack:
        if needs_composed(sheet, sheet.start):
            yield COMPOSED, "yes"
        yield from _position_tags(sheet.start, seen)


def _position_tags(position: Position, seen: Mapping[str, list[int]]) -> Iterator[tuple[str, str]]:
    for name, cards in position.piles.items():
        pile = [SEEN * (depth in seen.get(name, ())) + card for depth, card in enumerate(cards)]
        if name == STOCK and pile:
            hidden = position.hidden(name)
            is_unknown = set(pile[:hidden]) == {UNKNOWN}
            yield "stock", pile_text([*pile[hidden:], REST] if is_unknown else pile[::-1])
        elif pile:
            if position.variant.kinds[name].facing in ("turned", "uncovered"):
                for depth in position.hidden_depths(name):
                    pile[depth] = UNKNOWN if pile[depth] == UNKNOWN else f"<{pile[depth]}>"
            yield name, pile_text(pile)
    if position.variant.redeals != 0:
        left = position.redeals_left
        yield "redeals-left", UNLIMITED if left is None else str(left)
    if key := position.shuffle_key():
        yield SHUFFLE_KEY, key
    if position.ended:
        yield "paired", "yes"


def _heading(sheet: Scoresheet, comments: deque[Comment], has_marks: bool) -> Iterator[str]:
    """Yield the tags, `game:` first, with the comments that can stay by them in their order."""
    last_by = {comment.tag: place for place, comment in enumerate(comments, 1)}
    taken = 0
    for name, value in _tags(sheet, has_marks):
        if name == MARK:
            yield value
            continue
        line = tag_line(name, value)
        due = last_by.get(name, 0) - taken
        if name == "game" and not (due == 1 and comments[0].beside):
            due = 0
        for left in reversed(range(due)):
            comment = comments.popleft()
            taken += 1
            if comment.beside and not left:
                line += "  " + next(comment.lines())
            else:
                yield from comment.lines()
        yield line


def _entries(
    moves: Sequence[Move], marks: Mapping[int, str], spell: Callable[[Move], str] | None
) -> list[str]:
    """Write each move with its number, its mark, and the names of the cards that it turned up."""
    texts = map(spell, moves) if spell else texts_of(moves)
    entries = [f"{number}. {text}" for number, text in enumerate(texts, 1)]
    for number, mark in marks.items():
        entries[number - 1] += mark
    for at, move in enumerate(moves):
        if type(move) is NamedMove:
            entries[at] = " ".join([entries[at], *written_names(move.names)])
    return entries


def _lines_of_moves(entries: list[str], comments: list[Comment]) -> list[str]:
    lines: list[str] = []
    done = 0
    for comment in comments:
        if not done <= comment.after <= len(entries):
            break
        lines += _filled(entries[done : comment.after])
        if comment.beside and comment.after > done:
            lines[-1] += f"  {next(comment.lines())}"
        else:
            lines += comment.lines()
        done = comment.after
    return lines + _filled(entries[done:])


def _filled(entries: list[str]) -> list[str]:
    """Put as many entries on each line as it holds."""
    lines: list[str] = []
    line = ""
    for entry in entries:
        if line and len(line) + len(entry) + 2 <= WIDTH:
            line = f"{line}  {entry}"
            continue
        if line:
            lines.append(line)
        line = entry
        if len(line) > WIDTH:  # a redeal may turn up dozens of cards
            from textwrap import wrap

            *full, line = wrap(line, WIDTH, subsequent_indent="  ")
            lines += full
    return [*lines, line] if line else lines
